"""Crossing one of these rooms takes a minute, and a patrol stops for ten in each of its own."""

from tests.crawl.pluck_scenes import do, lurkers, scene, thing
from undercroft.crawl import clock, events
from undercroft.crawl.moves import fighting, reactions

GANG = {"factions": [{"id": "gang", "name": "the Gang", "folk": "raiders"}]}


def den(name="g", **fields):
    return {"groups": [lurkers(id=name, **fields)], "afterwards": "Dice lie on a drum."}


def where(game, group="g"):
    return game.state.world.whereabouts.get(group) or game.delve.site.home[group]


def watched(game, minutes):
    """Where the group is after each minute."""
    return "".join(where(game.run(clock.spend, 1)) for _ in range(minutes))


def test_a_patrol_walks_its_round_through_the_rooms_between():
    game = scene({}, {}, {}, den(round=["4", "2"]))
    assert watched(game, 24) == "4" * 9 + "3" + "2" * 11 + "3" + "44"


def test_a_patrol_does_not_pass_a_door_that_is_shut_for_good():
    game = scene({}, {}, den(round=["3", "2"]))
    game.runner.rule('{"do": "door", "id": "l2", "open": false}')
    assert set(watched(game, 40)) == {"3"}


def approaching(**dice):
    return scene({}, den(round=["2", "1"], sound="boots"), **dice).run(clock.spend, 300)


def test_a_patrol_is_heard_before_it_comes_in_however_long_the_wait():
    game = approaching()
    assert game.story.endswith("Something is coming, by the way east. Boots.")
    assert game.view.groups == [] and "rest" not in game.options
    game.play("await")
    assert game.view.facing.name == "the lurkers"
    assert len(game.events(events.CrossedPaths)) == 1


def test_a_party_that_hides_is_passed_by_and_one_that_fails_is_found():
    hidden, found = approaching(then=6).play("lie-low"), approaching(then=1).play("lie-low")
    assert (where(hidden), hidden.view.groups) == ("2", [])
    assert found.view.facing.aware


def test_a_patrol_that_is_beaten_comes_no_more():
    game = approaching(then=6).play("await", "attack:lurkers")
    game.run(fighting.end, "won").run(clock.spend, 100)
    assert (game.view.groups, game.view.hears_someone) == ([], False)
    assert game.state.world.slain == {"g"}


def test_a_noise_brings_the_nearest_group_which_looks_round_and_goes_home():
    game = scene({}, {}, {}, den(answers=True), den("far", answers=True))
    game.play("go:east-1").run(reactions.noise).play("go:west-1")
    # Five minutes to gather, and one to cross each of two rooms. One has gone in walking away.
    assert watched(game, 19) == "4444" + "3" + "2" * 11 + "3" + "44"
    assert where(game, "far") == "5" and game.state.world.errands == {}


def test_a_room_is_told_as_empty_while_its_creatures_are_out():
    game = scene({}, den(round=["3", "4"]), {}, {}).run(clock.spend, 15).play("go:east-1")
    assert "Dice lie on a drum.\nWhoever belongs here is somewhere else." in game.story
    assert "This is room 2" not in game.story and game.view.groups == []


def test_nobody_comes_through_a_secret_door():
    game = scene({}, den(answers=True), links=[{"kind": "secret"}]).run(reactions.noise)
    assert set(watched(game, 20)) == {"2"} and "stirs" not in game.story


def test_a_noise_is_seen_to_wake_sleepers_next_door():
    game = scene({}, den(asleep=True)).run(reactions.noise).play("go:east-1")
    assert "Beyond the way east, something stirs." in game.story
    assert "The noise has woken the lurkers." in game.story


def test_a_noise_sets_off_sentry_geese_who_wake_the_room_beyond():
    tiptoe = {"label": "Tiptoe", "test": {"skill": "stealth"}, "failure": [do("noise")]}
    geese = thing("geese", kind="obstacle", tags=["watcher"], approaches=[tiptoe])
    game = scene({}, {"features": [geese]}, den()).run(reactions.noise)
    assert "sets off an alarm" in game.story and game.state.world.aware == {"g"}


def beaten(game, outcome):
    return game.play("go:east-1", "attack:lurkers").run(fighting.end, outcome)


def test_runaways_warn_their_own_faction_and_not_its_neighbours():
    rooms = {}, den(faction="gang"), {}, den("other"), den("friends", faction="gang")
    game = beaten(scene(*rooms, then=1, **GANG), "routed")
    assert "They run east, raising the alarm." in game.story
    assert game.state.world.aware == {"g", "friends"} and not game.state.world.slain


def test_a_faction_takes_an_emptied_room_while_the_party_is_away():
    rooms = {}, den(), *[{}] * 7, den("heirs", faction="gang", answers=True), {}
    game = beaten(scene(*rooms, then=1, **GANG), "won").play("go:west-1", "town")
    game.run(clock.spend, 480).play("return", "go:east-1")
    assert where(game, "heirs") == "2" and game.view.facing


def test_a_faction_turns_on_a_party_that_fell_on_its_peaceful_members():
    mild = {"faction": "gang", "attitude": "neutral"}
    rooms = {}, den(**mild), {}, den("kin", **mild), den("dire", threat="overwhelming", **mild)
    game = beaten(scene(*rooms, then=1, **GANG), "won")
    assert "kin" not in game.state.world.attitudes
    game.run(clock.spend, 240)
    assert "You have made enemies of the Gang." in game.story
    assert game.state.world.attitudes == {"g": "hostile", "kin": "hostile"}


def test_a_deed_that_turns_a_group_or_moves_a_door_elsewhere_is_announced():
    pull = {"label": "Pull", "success": [do("sway", group="g", attitude="hostile")]}
    pull["success"].append(do("close", link="l2"))
    rooms = {"features": [thing("lever", approaches=[pull])]}, {}, den(attitude="neutral")
    story = scene(*rooms).play("do:lever:pull").story
    assert "You have made an enemy of the lurkers.\nSomewhere else in the place" in story
