"""Walking from one of these rooms to the next takes a minute."""

from pluck import RULESET

from tests.crawl.pluck_scenes import KEY, do, lurkers, pluck, scene, thing
from undercroft.crawl import clock, endings
from undercroft.crawl.moves import reactions
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names

BELL = {"id": "bell", "minutes": 60, "sign": "A bell tolls."}
FLOOD = {"id": "flood", "minutes": 240, "sign": "Water roars."}
WET = {"flag": "bell", "text": "Water is over your ankles."}


def timed(*rooms, steps=(BELL,), **fields):
    return scene(*(rooms or ({}, {})), story={"clock": steps}, **fields)


def test_a_step_comes_once_on_the_minute_and_sets_its_flag():
    game = timed().run(clock.spend, 59)
    assert "tolls" not in game.story
    game.run(clock.spend, 1).run(clock.spend, 500)
    assert game.story.count("A bell tolls.") == 1
    assert "bell" in game.state.world.flags


def test_a_step_whose_needs_fail_passes_with_no_sign():
    game = timed(steps=[BELL | {"needs": {"flags": ["rope"]}}]).run(clock.spend, 60)
    assert "tolls" not in game.story
    assert "bell" not in game.state.world.flags


def test_a_delay_puts_off_the_steps_to_come():
    game = timed(steps=[FLOOD, BELL | {"effects": [do("delay", minutes=30)]}])
    assert "roars" not in game.run(clock.spend, 269).story
    assert "roars" in game.run(clock.spend, 1).story


def test_steps_fall_in_town_and_are_told_on_return_without_their_harm():
    steps = [BELL | {"effects": [do("harm", who="party"), do("close", link="l1")]}]
    game = timed(steps=steps)
    before = pluck(game)
    game.play("town").run(clock.spend, 60)
    assert game.state.world.doors == {"l1": "jammed"}
    assert "tolls" not in game.story and "is shut" not in game.story
    assert game.view.lateness.signs == []
    game.play("return")
    assert "while you were away.\nA bell tolls." in game.story
    assert pluck(game) == before


def test_a_change_happens_unseen_and_is_told_once_on_the_next_visit():
    change = WET | {"effects": [do("harm"), do("say", text="Crash."), do("remove", feature="box")]}
    game = timed({}, {"changes": [change], "features": [thing("box")]})
    before = pluck(game)
    game.play("go:east-1", "go:west-1").run(clock.spend, 60)
    assert "ankles" not in game.story
    game.play("go:east-1", "go:west-1", "go:east-1")
    assert game.story.count("ankles") == 1
    assert ("Crash" in game.story, pluck(game), game.view.features) == (False, before, [])


def test_a_change_falls_on_a_party_that_is_there():
    game = timed({"changes": [WET | {"effects": [do("harm")]}]}, {})
    before = pluck(game)
    assert "ankles" in game.run(clock.spend, 60).story
    assert pluck(game)[0] < before[0]


def test_a_change_can_replace_a_description_and_begin_a_rule():
    room = {"changes": [WET | {"instead": True}], "rules": [{"rule": "wet", "since": "bell"}]}
    assert not timed({}, room).play("go:east-1").delve.ruled("wet")
    game = timed({}, room).run(clock.spend, 60).play("go:east-1")
    assert game.story.count("ankles") == 1 and "This is room 2" not in game.story
    assert game.delve.ruled("wet")


def test_those_whom_the_clock_takes_away_leave_no_reward():
    room = {"groups": [lurkers(reward=[do("gain", items=["key"])])]}
    game = timed({}, room, steps=[BELL | {"effects": [do("dismiss", group="g")]}], items=[KEY])
    game.run(clock.spend, 60)
    assert (game.state.world.gone, game.view.pack) == ({"g"}, [])


def test_the_party_knows_roughly_how_long_it_has_and_not_what_is_coming():
    game = timed(steps=[BELL, FLOOD]).run(clock.spend, 70)
    late = game.view.lateness
    assert (late.signs, late.minutes_left) == (["A bell tolls."], 120)
    assert "roars" not in repr(late)
    assert game.run(clock.spend, 170).view.lateness.minutes_left is None


def test_a_house_rule_stops_the_clock_under_any_rules():
    game = timed(house_rules={"clock": "off"}).run(clock.spend, 1000)
    assert "tolls" not in game.story and game.view.lateness is None
    for rules in (RULESET, *map(find_ruleset, ruleset_names())):
        assert (rules.house({})["clock"], rules.house({"clock": "off"})["clock"]) == (True, False)


def test_on_paper_time_moves_the_clock_and_the_patrols_and_nobody_fights():
    patrol = lurkers(round=["2", "1"], attacks=True, alert=True)
    game = timed({}, {"groups": [patrol]}, steps=[BELL | {"minutes": 15, "effects": [do("harm")]}])
    before = pluck(game)
    game.runner.rule('{"do": "wait", "minutes": 15, "on_paper": true}')
    assert "A bell tolls." in game.story
    assert (game.state.world.whereabouts, game.state.fight) == ({"g": "1"}, None)
    assert pluck(game) == before


def test_a_step_lapses_once_those_who_would_take_it_are_beaten():
    def race():
        step = BELL | {"needs": {"unbeaten": ["g"]}, "effects": [do("send", group="g", area="3")]}
        return timed({}, {"groups": [lurkers()]}, {}, steps=[step])

    assert "tolls" in race().run(clock.spend, 60).story
    game = race().run(lambda delve: reactions.dismiss(delve, delve.site.groups["g"]))
    assert "tolls" not in game.run(clock.spend, 60).story


def test_a_party_that_is_shut_in_has_no_way_out_until_the_goal_is_reached():
    game = scene({}, {}, story={"shut_in": True, "escape": True})
    assert "town" not in game.options and game.view.way_out is None
    assert "no way out of here" in game.story
    assert "leave" in game.run(endings.reach_goal).options
