"""A story with truths is one situation, at any size and on any map."""

from functools import cache
from statistics import median

import pytest

import undercroft
from undercroft.adventure.effects import Gain
from undercroft.adventure.parts import within
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import given
from undercroft.adventure.site import Site
from undercroft.api import making
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import OptionError
from undercroft.generator.layouts import LAYOUTS

STORIES = list(bundled.story_themes())


@cache
def hatch(**options):
    return undercroft.generate(story="hatch", **{"seed": 1} | options)


def rooms(adventure):
    return [area for area in adventure.areas if area.kind == "room"]


@pytest.mark.parametrize("story", STORIES)
def test_every_story_is_sound_when_short_and_under_each_rule_set(story):
    turn = STORIES.index(story)
    for rules, size in zip(ruleset_names(), (5, 13, 20), strict=False):
        layout = LAYOUTS[(turn := turn + 1) % len(LAYOUTS)]
        made = undercroft.generate(story=story, rules=rules, rooms=size, layout=layout, seed=turn)
        assert prove(made).faults == (), (rules, size, layout, turn)
        assert made.story.id == story and made.story.truth
        assert all(len(room.scenes) == 1 for room in rooms(made))
        assert {ending.rank for ending in made.story.endings} >= {"best", "poor"}


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_story_with_too_few_rooms_keeps_its_evidence_and_its_best_ending(size):
    made = hatch(rooms=size)
    assert prove(made).faults == ()
    evidence = {clue.id for clue in made.clues if clue.fits}
    assert len(evidence) == 3 and evidence <= given(made.areas)
    assert any(ending.rank == "best" for ending in made.story.endings)
    assert '"absent"' not in made.to_json()


def test_the_truth_changes_the_evidence_and_nothing_that_is_seen_without_it(monkeypatch):
    from undercroft.generator.planning import concept

    choose, made = concept.choose_concept, []
    for truth in ("robbed", "sham"):

        def rigged(*args, truth=truth, **keywords):
            design = choose(*args, **keywords)
            design.truth = truth
            return design

        monkeypatch.setattr("undercroft.generator.making.choose_concept", rigged)
        made.append(undercroft.generate(story="hatch", seed=1))
    one, other = made
    assert one.story.hook == other.story.hook and one.areas == other.areas
    assert [c.text for c in one.story.conclusions] == [c.text for c in other.story.conclusions]
    assert [c.text for c in one.clues if c.fits] != [c.text for c in other.clues if c.fits]


def test_each_truth_is_drawn():
    drawn = {hatch(seed=seed, rooms=5).story.truth for seed in range(12)}
    assert drawn == {"robbed", "sham", "bargain"}


def test_the_storys_rooms_are_spread_through_a_deep_adventure():
    made = hatch(floors=4, rooms=8)
    floors = {a.floor for a in made.areas if any("/hatch-" in scene for scene in a.scenes)}
    assert floors == {1, 2, 3, 4} and prove(made).faults == ()


def test_only_a_story_that_says_so_ends_behind_a_sealed_door():
    made = hatch(layout="slog")
    assert not any(link.kind == "sealed" for link in made.links)


def test_few_rooms_hold_money():
    for rules in ruleset_names():
        made = hatch(rules=rules, hours=3)
        paying = [a for a in made.areas if any(type(p) is Gain and p.share for p in within(a))]
        assert 1 <= len(paying) <= len(rooms(made)) / 3


def test_rerolling_keeps_the_story_whole():
    old = hatch(hours=3)
    for new in (
        making.reroll_all(old, [room.id for room in rooms(old)], seed=1),
        *(making.reroll(old, room.id, seed=1) for room in rooms(old)),
    ):
        assert prove(new).faults == ()
        assert new.story.cast == old.story.cast
        assert {clue.id for clue in old.clues if clue.fits} <= given(new.areas)
        assert Site(new).areas[old.goal].scenes == Site(old).areas[old.goal].scenes


def test_a_story_converts_with_its_cast_and_clock():
    old = hatch(hours=3)
    new = making.convert(old, "diceless")
    assert prove(new).faults == ()
    assert (new.story.cast, new.story.truth) == (old.story.cast, old.story.truth)
    assert "shilling" in old.story.hook and "silver" in new.story.hook


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ({"story": "hatc"}, "hatch"),
        ({"story": "hatch", "theme": "tomb"}, "of the theme prison"),
        ({"story": "hatch", "finale": "skill"}, "no skill finale"),
    ],
)
def test_a_story_that_cannot_be_had_says_why(options, cure):
    with pytest.raises(OptionError, match=cure):
        undercroft.generate(**options)


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_rule_set_adds_no_second_idea_to_a_room(rules):
    for seed in range(4):
        for room in rooms(hatch(rules=rules, seed=seed)):
            assert not [thing.id for thing in room.things if thing.id.startswith("rules-")]


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_fee_that_the_hook_names_is_paid_as_a_fee(rules):
    made = hatch(rules=rules, hours=3)
    (fee,) = (part for part in within(made) if type(part) is Gain and part.fee)
    assert find_ruleset(rules).reference.money(fee.coins) in made.story.hook


@pytest.mark.parametrize("rules", ruleset_names())
def test_goods_are_never_worth_more_than_the_coins_that_they_lie_with(rules):
    for made in (hatch(rules=rules, seed=seed) for seed in range(4)):
        worth = {item.id: item.value for item in made.items if item.kind == "goods"}
        for hoard in (part for part in within(made) if type(part) is Gain and part.share > 1):
            assert sum(worth.get(item, 0) for item in hoard.items) <= hoard.coins


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_key_is_terse(rules):
    areas = undercroft.outline(hatch(rules=rules, hours=3))["areas"]
    texts = [f"{area['read_aloud']} {area['notes']}" for area in areas if area["kind"] == "room"]
    assert median(len(text.split()) for text in texts) <= 150


def test_a_room_has_no_two_doors_of_one_name_while_there_are_others():
    site = Site(hatch(rules="d6"))
    for links in site.links_at.values():
        names = [link.name for link in links if link.name not in ("", "a barred door")]
        assert len(set(names)) == len(names)
