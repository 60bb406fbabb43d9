"""The suite that every installed rule set must pass. `-k NAME` runs it for one."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest

import undercroft
from tests.conformance.players import adventure, at_random, carefully, record, sent
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import BANDS, SKILLS, Folk, Threat
from undercroft.api.playing import begin
from undercroft.crawl.encounters.sparring import stage_fight
from undercroft.crawl.events import Happened
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream
from undercroft.errors import UndercroftError
from undercroft.playtesting.runs import Series

ROOT = Path(__file__).parents[2]
PLAYTHROUGHS = Path(__file__).with_name("playthroughs")
ORDINARY = {
    "go",
    "climb",
    "back",
    "unlock",
    "look",
    "do",
    "talk",
    "sneak",
    "attack",
    "loot",
    "batter",
}

pytestmark = pytest.mark.parametrize("name", ruleset_names())


@pytest.mark.parametrize("seed", range(4))
def test_random_play_always_ends(name, seed):
    play = begin(adventure(name, seed, rooms=4, party_size=1 + seed, level=1 + 3 * seed), seed)
    player = at_random(Stream(seed))
    for _ in range(30_000):
        if play.view.over:
            break
        play.choose(player(play))
        play.collect()
    assert play.view.over in ("won", "lost")
    assert play.prompt().choices == []


@pytest.mark.parametrize("gathering", [False, True])
def test_every_move_offered_is_accepted_and_worded(name, gathering):
    play = begin(adventure(name, 2, level=5), 2, [] if gathering else None)
    player = at_random(Stream("offered"))
    for _ in range(60 if gathering else 200):
        if play.view.over:
            break
        snapshot, choices = play.snapshot(), play.prompt().choices
        ids = [choice.id for choice in choices]
        assert len(set(ids)) == len(ids) > 0
        for choice in choices:
            assert " " not in choice.id
            assert "{" not in choice.label
            branch = Playthrough.restore(play.site, play.rules, snapshot, 0)
            branch.choose(choice.id)
            assert not any("{" in entry.text for entry in branch.collect())
        play.choose(player(play))


def test_a_refused_move_changes_nothing(name):
    play, player = begin(adventure(name), 3), at_random(Stream("refused"))
    stale = set()
    for _ in range(120):
        if play.view.over:
            break
        play.collect()
        before = play.snapshot(), play.revision, sent(play)
        offered = {choice.id for choice in play.prompt().choices}
        for wrong in ("", "nonsense", "travel nowhere-at-all", *sorted(stale - offered)[:3]):
            with pytest.raises(UndercroftError):
                play.choose(wrong)
        assert (play.snapshot(), play.revision, sent(play)) == before
        stale = offered
        play.choose(player(play))


def test_resuming_at_every_question_in_a_fresh_process_gives_the_same_game(name, tmp_path):
    game = adventure(name, 4, level=3)
    choices, shown, _ = record(game, at_random(Stream("resumed")), 250)
    play, steps = begin(game, 1), []
    for choice in choices:
        steps.append((play.snapshot().decode(), choice))
        play.choose(choice)
    job = tmp_path / "job.json"
    job.write_text(json.dumps({"adventure": str(game.save(tmp_path / "a.json")), "steps": steps}))
    resumed = subprocess.run(
        [sys.executable, "-m", "tests.conformance.players", job],
        env=os.environ | {"PYTHONHASHSEED": "4242"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert resumed.stdout.splitlines() == shown[1:], resumed.stderr


def with_other_secrets(game, world):
    """The same adventure as far as this party found out, and different in all else.

    What a sign or a clue points to is no longer wholly unseen, and nor is a group on the move,
    or one that came to a fight and has gone home.
    """
    moved = {*world.whereabouts, *world.errands, *world.gone, *world.losses}
    told = {clue.about for clue in game.clues if clue.id in world.clues}
    cued = {
        area.id
        for area in game.areas
        if area.id in world.entered
        if area.id in told or any({"hidden", "tracks"} & set(f.tags) for f in area.features)
    }

    def changed(area):
        update = {"notes": "Changed."}
        update["features"] = tuple(
            feature.model_copy(update={"secret": "Changed."})
            for feature in area.features
            if not feature.hidden or feature.id in world.found or area.id in cued
        )
        if area.id not in world.entered and area.id not in world.mapped:
            update |= {"name": "Changed", "read_aloud": "Changed.", "lit": not area.lit}
            update["groups"] = tuple(
                group
                if group.round or group.answers or group.id in moved
                else group.model_copy(update={"name": "changed", "asleep": not group.asleep})
                for group in area.groups
            )
        return area.model_copy(update=update)

    links = tuple(
        link
        for link in game.links
        if not link.secret or link.id in world.found or cued & {link.a, link.b}
    )
    story = game.story.model_copy(update={"secret": "Changed.", "background": "Changed."})
    areas = tuple(map(changed, game.areas))
    return game.model_copy(update={"areas": areas, "links": links, "story": story, "seed": "other"})


@pytest.mark.parametrize("seed", range(3))
def test_changing_an_unseen_secret_changes_nothing_that_a_player_is_sent(name, seed):
    game = adventure(name, seed, rooms=16, layout="rooms")
    choices, shown, play = record(game, at_random(Stream("secrets", seed), ORDINARY), 60)
    other = with_other_secrets(game, play.delve.world)
    assert other.areas != game.areas
    replies = iter(choices)
    _, other_shown, other_play = record(other, lambda _: next(replies, None), 60)
    assert other_shown == shown
    assert sent(other_play, picture=True) == sent(play, picture=True)


def test_a_bots_game_is_the_same_with_and_without_copying_the_state(name):
    series = Series(Site(adventure(name)), find_ruleset(name), "careful", "same")
    (quick, quick_runner), (safe, safe_runner) = series.run(1), series.run(1, disposable=False)
    assert quick == safe
    assert quick_runner.world.state == safe_runner.world.state


def test_every_order_for_creatures_is_met(name):
    rules, stream = find_ruleset(name), Stream("orders")
    for size, level in ((1, 1), (4, 5), (12, 10)):
        house = rules.house({})
        party = rules.characters.ready_made(stream, size, level, house)
        brief = Brief(party, level, "fair", 1, 1, 5, house)
        assert len({hero.name for hero in party}) == size
        for folk in get_args(Folk):
            for threat in get_args(Threat):
                one = rules.stocking.muster(stream, brief, Order(folk, threat, "one"))
                many = rules.stocking.muster(stream, brief, Order(folk, threat, "several"))
                assert one.members[0].count == 1 < many.members[0].count


def test_the_playthrough_in_the_repository_is_current(name):
    """After a change to the rules, run it with UPDATE_PLAYTHROUGHS=1 and read the difference.

    The adventure is kept beside the playthrough, so changes to the generator leave it alone.
    """
    source, path = PLAYTHROUGHS / f"{name}.json", PLAYTHROUGHS / f"{name}.txt"
    updating = os.environ.get("UPDATE_PLAYTHROUGHS")
    if updating and not source.exists():
        adventure(name, "playthrough", rooms=7).save(source)
    if not source.exists():
        pytest.skip(f"no playthrough is kept for {name}")
    play = begin(undercroft.load(source), 1)
    player, lines = carefully(play.rules, 1), []
    for _ in range(2000):
        lines += (entry.plain() for entry in play.collect() if entry.audience != ())
        if play.view.over:
            break
        choice = player(play)
        labels = {option.id: option.label for option in play.prompt().choices}
        lines.append(f"    > {labels[choice.split()[0]]}")
        play.choose(choice)
    if updating:
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert play.view.over
    assert lines == path.read_text("utf-8").splitlines()


def test_a_party_can_be_gathered_in_every_way(name):
    play = begin(adventure(name), 1, [])
    for way in ("add:1", "paper", "create"):
        play.choose(way)
        while play.prompt().interrupts:
            play.choose(play.prompt().choices[0].id)
    play.choose("drop:1")
    play.choose("begin")
    assert (play.view.phase, len({hero.id for hero in play.view.heroes})) == ("dungeon", 2)


def any_ruling(play, stream):
    delve, pick = play.delve, stream.pick
    rules, site, hero, fight = play.rules, play.site, pick(delve.state.heroes), delve.state.fight
    value = pick([-5, 0, 1, 3, 20, 1000])
    rulings = [
        {
            "do": "set",
            "who": hero.id,
            "name": pick(list(rules.characters.numbers(hero))),
            "value": value,
        },
        {"do": "status", "hero": hero.id, "status": pick(["up", "up", "down", "dead"])},
        {"do": "roll", "skill": pick(SKILLS), "band": pick(BANDS), "heroes": [hero.id]},
        {"do": pick(["reveal", "hide"]), "id": pick([*site.areas, *site.links, *site.features])},
        {"do": "door", "id": pick(list(site.links)), "open": stream.chance(0.5)},
        {"do": "go", "area": pick(list(site.areas))},
        {"do": "overcome", "id": pick(list(site.home))},
        {"do": "attack", "id": pick(list(site.groups))},
        {"do": "give", "name": pick([*site.items, "a fish"])},
        {"do": "wait", "minutes": 2000},
    ]
    if fight and (foes := rules.combat.numbers(fight)):
        foe = pick(list(foes))
        rulings += [
            {
                "do": "set",
                "who": f"foe:{foe}",
                "name": pick(list(foes[foe]) or ["none"]),
                "value": value,
            },
            {"do": "addfoe", "kind": pick(rules.reference.listing()["monsters"])["name"]},
            {"do": "removefoe", "id": foe},
            {"do": "truce"},
        ]
    return json.dumps(pick(rulings))


@pytest.mark.parametrize("seed", range(int(os.environ.get("REFEREE_SEEDS", "6"))))
def test_play_goes_on_whatever_a_human_referee_does(name, seed):
    play, stream = begin(adventure(name, seed % 3), seed), Stream("referee", seed)
    player = at_random(stream)
    for _ in range(120):
        if play.view.over:
            break
        assert play.prompt().choices
        if stream.chance(0.4):
            with suppress(UndercroftError):
                play.rule(any_ruling(play, stream))
        else:
            play.choose(player(play))
        sent(play)


def test_those_who_fell_in_one_fight_are_not_there_for_the_next(name):
    def foes(*fallen):
        play = begin(game, 1)
        play.delve.world.losses[group.id] = fallen
        play.rule(json.dumps({"do": "attack", "id": group.id}))
        return [foe.name for foe in play.view.battle.foes]

    game = adventure(name, 1, rooms=12)
    group = next(g for area in game.areas for g in area.groups if g.members[0].count > 2)
    assert foes(group.members[0].name) != foes()


def test_fight_on_always_does_something_when_it_is_offered(name):
    pressed = 0
    for seed in range(1, 5):
        play = begin(adventure(name, 3, level=7, difficulty="hard"), seed)
        for hero in play.delve.state.heroes[1:]:
            hero.status = "dead"
        area = next(area for area in play.site.adventure.areas if area.groups)
        stage_fight(play.delve, area.id)
        play.runner.resume()
        while play.view.fighting and play.revision < 30:
            ids = [choice.id for choice in play.prompt().choices]
            play.collect()
            play.choose("fight-on" if "fight-on" in ids else ids[0])
            if "fight-on" in ids:
                pressed += 1
                assert [event for event, _ in play.runner.told] != [Happened("decide")]
    assert pressed
