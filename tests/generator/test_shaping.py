"""What the options and the books ask of an adventure's shape."""

from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean

import pytest

import undercroft
from undercroft.adventure.site import Site, effects_in
from undercroft.content import bundled
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.errors import LimitError, OptionError
from undercroft.generator.layouts import lay_out
from undercroft.generator.options import Options
from undercroft.generator.planning.concept import choose_concept, choose_content
from undercroft.generator.planning.groups import THREATS

MILL = Path(__file__).with_name("homebrew") / "mill.toml"
"""A theme whose story has no truths, and leaves its factions and its hook to the generator."""


def rooms_of(adventure):
    return [area for area in adventure.areas if area.kind == "room"]


def given_in(area):
    return {i for es in effects_in(area) for e in es if e.do == "gain" for i in e.items}


def learnt_in(area):
    return {e.clue for es in effects_in(area) for e in es if e.do == "learn"}


@cache
def slogs():
    return [undercroft.generate(seed=seed, floors=3, theme="prison") for seed in range(5)]


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize(("hours", "floors"), [(0.5, 1), (3, 1), (4, 2)])
def test_there_are_three_encounters_an_hour_with_empty_rooms_between(rules, hours, floors):
    for seed in range(3):
        adventure = undercroft.generate(rules=rules, seed=seed, hours=hours, floors=floors)
        busy = [area for area in adventure.areas if area.encounters]
        assert len(busy) == int(hours * 3 + 0.5) < len(rooms_of(adventure))
        assert not adventure.warnings


@pytest.mark.parametrize("rules", ruleset_names())
def test_each_rule_set_has_its_own_layout(rules):
    adventure = undercroft.generate(rules=rules, seed=1)
    assert adventure.floors[0].layout == find_ruleset(rules).stocking.layout


@pytest.mark.parametrize("kind", ["combat", "skill", "roleplay"])
def test_the_last_room_is_of_the_kind_that_was_asked_for(kind):
    adventure = undercroft.generate(seed=kind, finale=kind, rooms=5)
    assert kind in Site(adventure).areas[adventure.goal].encounters


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"rooms": 0}, "1 to 2,000"),
        ({"rooms": 2.5}, "whole number"),
        ({"rooms": 4, "hours": 3}, "1.3 hours or less, or 9 rooms or more"),
        ({"rooms": 3, "hours": 3}, "for 1 hour or less"),
        ({"hours": 0}, "Try 1 to 4"),
        ({"hours": float("nan")}, "Try 1 to 4"),
        ({"hours": 5000}, "fewer hours or more floors"),
        ({"hours": 1, "floors": 5}, "3 floors, or 2 hours"),
        ({"floors": 0}, "1 to 100"),
        ({"theme": "bouncy-castle"}, "prison"),
        ({"theme": "shared"}, "prison"),
        ({"layout": "hex"}, "spiral"),
        ({"rules": "chess"}, "realms"),
        ({"party_size": 0}, "1 to 12"),
        ({"level": 99}, "Use 1"),
        ({"difficulty": "nightmare"}, "deadly"),
        ({"finale": "musical"}, "roleplay"),
        ({"house_rules": {"nonsense": "on"}}, "no house rule"),
    ],
)
def test_an_impossible_option_is_told_what_would_work(options, cure):
    with pytest.raises(OptionError, match=cure):
        undercroft.generate(**options)


@pytest.mark.parametrize("options", [{"rooms": 2001}, {"floors": 101}, {"party_size": 13}])
def test_a_size_past_its_limit_is_refused(options):
    with pytest.raises(LimitError):
        undercroft.generate(**options)


def test_a_slog_floor_has_ten_to_fifteen_rooms_and_monsters_in_about_half():
    for adventure in slogs():
        assert all(area.kind == "room" for area in adventure.areas)
        for floor in adventure.floors:
            rooms = [area for area in adventure.areas if area.floor == floor.number]
            assert 10 <= len(rooms) <= 15
            own = [g for r in rooms for g in r.groups[:1] if not g.id.startswith("rules-")]
            assert 0.4 <= len(own) / len(rooms) <= 0.6


def test_the_slogs_stairs_are_sealed_and_often_guarded_and_their_key_is_on_that_floor():
    guarded = []
    for adventure in slogs():
        site = Site(adventure)
        for stairs in (link for link in adventure.links if link.kind == "stairs"):
            (door,) = (link for link in site.links_at[stairs.a] if link is not stairs)
            floor = [a for a in adventure.areas if a.floor == site.areas[stairs.a].floor]
            holders = [area.id for area in floor if door.keys[0] in given_in(area)]
            assert door.kind == "sealed" and holders and stairs.a not in holders
            guarded.append(any(g.threat == "stronger" for g in site.areas[stairs.a].groups))
    assert mean(guarded) >= 0.4
    assert any(link.kind == "trapdoor" for adventure in slogs() for link in adventure.links)


def test_most_treasure_is_hidden():
    coins = Counter()
    for area in (area for adventure in slogs() for area in adventure.areas):
        carried = (effect for group in area.groups for effect in group.loot)
        coins["carried"] += sum(effect.coins for effect in carried if effect.do == "gain")
        stashed = (effect for f in area.features for effect in (*f.on_search, *f.reward))
        coins["hidden"] += sum(effect.coins for effect in stashed if effect.do == "gain")
    assert coins["hidden"] > 2 * coins["carried"] > 0


def test_a_story_runs_through_every_floor():
    for adventure in slogs():
        own = f"/{adventure.story.id}-"
        told = {a.floor for a in adventure.areas if any("chapter" in c for c in learnt_in(a))}
        told |= {a.floor for a in adventure.areas if any(own in scene for scene in a.scenes)}
        assert told == {1, 2, 3}


def test_a_floor_that_has_none_of_the_storys_core_may_be_haunted():
    adventure = undercroft.generate(story="hatch", seed=1, floors=9, rooms=9)
    haunted = {floor.number for floor in adventure.floors if floor.notes}
    peopled = {Site(adventure).areas[member.area].floor for member in adventure.story.cast}
    assert haunted and not haunted & peopled
    for floor in haunted:
        here = [area for area in adventure.areas if area.floor == floor]
        assert sum(any("mystery" in clue for clue in learnt_in(area)) for area in here) >= 2
        shut = [e.link for a in here for t in a.triggers for e in t.effects if e.do == "close"]
        opened = [e.link for a in here for g in a.groups for e in g.reward if e.do == "open"]
        assert opened and set(opened) <= set(shut)


def test_fights_grow_tougher_towards_the_end():
    halves = {True: [], False: []}
    for seed in range(8):
        for area in undercroft.generate(seed=seed, rooms=24, layout="spiral", theme="prison").areas:
            for group in (group for group in area.groups if group.casting):
                halves[int(area.id) > 12].append(THREATS.index(group.casting.threat))
    assert mean(halves[True]) > mean(halves[False])


def test_a_people_holds_each_bank_of_the_caves():
    adventure = undercroft.generate(seed=3, rooms=14, layout="caves", pack=MILL)
    banks = lay_out("caves", Stream("3", "layout", 1), 14).banks
    for faction, own, other in zip(adventure.factions, banks, banks[::-1], strict=True):
        assert set(faction.territory) & set(own) and not set(faction.territory) & set(other)


def test_purposes_keep_their_printed_odds_wherever_a_theme_serves_them():
    served = {p for name in bundled.theme_names() for p in bundled.heading(name).purposes}
    designs = []
    for seed in range(600):
        options = Options(seed=str(seed))
        designs.append(choose_concept(options, choose_content(options), 12))
    singles = Counter(design.purposes[0] for design in designs if len(design.purposes) == 1)
    assert 70 <= sum(len(design.purposes) == 2 for design in designs) <= 130
    assert 70 <= sum(len(design.locations) == 2 for design in designs) <= 130
    assert all(singles[purpose] >= 70 for purpose in served)


@pytest.mark.parametrize("theme", bundled.theme_names())
def test_a_second_purpose_has_a_room_of_its_own_that_was_written_for_the_theme(theme):
    content = content_for(theme)
    seeds = (s for s in range(99) if choose_concept(Options(seed=str(s)), content, 14).purposes[1:])
    seed = next(seeds)
    adventure = undercroft.generate(seed=seed, rooms=14, theme=theme)
    cards = [content.cards[scene] for area in adventure.areas for scene in area.scenes]
    assert adventure.purposes[1] in {c.room.serves for c in cards if c.room and c.native}
    assert not undercroft.generate(seed=seed, rooms=2, theme=theme).purposes[1:]


def test_the_rule_sets_frame_opens_the_hook():
    rules = find_ruleset("realms")
    adventure = undercroft.generate(seed=1, rooms=3, pack=MILL)
    hooks = rules.stocking.frame(rules.house({})).hooks
    openings = tuple(hook.partition("{place}")[0] for hook in hooks)
    assert adventure.story.hook.startswith(openings)


def test_scenes_that_a_player_has_met_are_avoided():
    first = undercroft.generate(seed=1, rooms=8, theme="prison")
    met = {scene for area in first.areas for scene in area.scenes}
    again = undercroft.generate(seed=1, rooms=8, theme="prison", avoid=met)
    assert len(met & {scene for area in again.areas for scene in area.scenes}) < len(met) * 0.7


def test_an_adventure_has_both_realistic_and_fantastic_encounters():
    cards = content_for("prison").cards
    for adventure in slogs():
        scenes = [cards[scene].scene for area in adventure.areas for scene in area.scenes]
        assert {scene.fantastic for scene in scenes if scene.encounters} == {True, False}


def test_some_of_the_slogs_monsters_are_in_a_standoff_over_a_prisoner():
    cards = content_for("prison").cards
    scenes = [cards[s].scene for slog in slogs() for area in slog.areas for s in area.scenes]
    assert sum(bool(scene.rivals and scene.person) for scene in scenes) >= 2


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_factions_people_go_by_its_own_word_for_them(rules):
    adventures = (undercroft.generate(rules=rules, theme="drowned", seed=n) for n in range(30))
    divers = next(
        groups
        for adventure in adventures
        if (
            groups := [
                g for a in adventure.areas for g in a.groups if g.faction == "faction-divers"
            ]
        )
    )
    assert {group.members[0].plural for group in divers} == {"divers"}


def test_rooms_of_one_kind_are_told_apart_by_various_words():
    names = [area.name for area in rooms_of(undercroft.generate(theme="tomb", seed=1, floors=4))]
    repeats = [name.split()[0] for name in names if name.partition(" ")[2] in names]
    assert len(repeats) >= 6
    assert len(set(repeats)) > 3
