import pytest

import undercroft
from tests.rulesets.d6.staging import befall, hero, room, spent
from undercroft.adventure import effects as fx
from undercroft.crawl.protocol.trials import Trial
from undercroft.rulesets.d6 import RULESET, codes, events
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.trials import rolls


def ledge(*heroes, skill="climbing", band="moderate", kind="obstacle", **options):
    way = {"label": "Go", "test": {"skill": skill, "band": band}, "repeatable": True}
    feature = {"id": "f", "name": "the ledge", "kind": kind, "approaches": [way]}
    return room(*heroes, features=[feature], **options)


def terms(scene, skill, band="moderate", **trial):
    prospect = RULESET.trials.prospect(scene.delve, Trial(skill, band, **trial))
    return RULESET.narrator.words(prospect.note).split(": ")[1]


@pytest.mark.parametrize(
    ("code", "dice", "total"),
    [
        ("1D", [6, 6, 3], 15),
        ("1D", [1], 0),
        ("1D+2", [1], 2),
        ("1D", [6, 1], 7),
        ("4D+2", [1, 3, 5, 2], 7),
        ("3D", [2, 6, 1], 9),
        ("+2", [], 2),
    ],
)
def test_the_wild_die(code, dice, total):
    totals = []
    scene = room().script(*dice)
    scene.run(lambda delve: totals.append(rolls.throw(delve, "test", codes.read(code))))
    assert totals == [total] and spent(scene)


@pytest.mark.parametrize("dice", [1, 2, 3, 5, 8])
def test_the_chances_shown_are_the_exact_odds(dice):
    exact = undercroft.odds(f"{dice}D+1")
    for total in range(45):
        assert codes.chance(Code(dice, 1), total) == pytest.approx(exact.at_least(total), abs=1e-8)


@pytest.mark.parametrize(("dice", "passed"), [([3, 4, 4], True), ([3, 3, 4], False)])
def test_meeting_the_difficulty_succeeds(dice, passed):
    scene = ledge().script(*dice).play("do:ledge:go")
    assert ("f" in scene.delve.world.overcome) == passed


def test_a_pool_cut_to_no_dice_is_not_offered_and_fails_without_a_roll():
    scene = ledge(hero(body=4))
    assert "do:ledge:go" not in scene.options
    scene.run(RULESET.trials.attempt, Trial("climbing", "easy"), scene.heroes[0])
    assert "no dice left for climbing" in scene.story


def test_a_schooled_skill_is_five_harder_untrained():
    assert terms(room(), "traps") == "traps 3D against 16"
    assert terms(room(), "search") == "search 3D against 11"
    assert terms(room(hero(skills={"traps": "3D+1"})), "traps") == "traps 3D+1 against 11"


def test_a_veteran_party_meets_harder_tests():
    assert terms(room(adventure={"level": 10}), "search", "easy") == "search 3D against 12"


@pytest.mark.parametrize(
    ("help_", "total"), [([4, 4, 4, 4], 12), ([2, 2, 2, 2], 7), ([2, 3, 3, 3], 10)]
)
def test_a_helper_adds_or_costs_half_the_margin(help_, total):
    climbers = hero(skills={"climbing": "5D"}), hero("Faro", skills={"climbing": "4D"})
    scene = ledge(*climbers).script(*help_, 2, 2, 2, 2, 1).play("do:ledge:go")
    assert scene.events(events.Tested)[-1].total == total


def test_a_character_point_adds_a_die_that_explodes_and_whose_one_is_harmless():
    scene = ledge(hero(points=5)).script(2, 2, 3, 1, 6, 2).play("do:ledge:go", "yes", "yes")
    assert scene.events(events.Tested)[-1].total == 7 + 1 + 8
    assert scene.heroes[0].points == 3


@pytest.mark.parametrize(("limit", "left"), [(2, 3), (5, 0)])
def test_points_on_one_roll_are_limited(limit, left):
    scene = ledge(hero(points=5), house={"point_limit": limit}, then=1)
    scene.script(2, 2, 3 if limit == 2 else 1).play("do:ledge:go", "always")
    assert scene.heroes[0].points == left


def test_nobody_is_asked_for_points_that_could_hardly_help_or_for_a_search():
    assert not ledge(hero(points=5)).script(1, 1, 1).play("do:ledge:go").question
    assert not room(hero(points=5)).script(3, 3, 4).play("search").question


def test_a_fate_point_doubles_own_dice_and_pips_but_not_gear():
    climber = hero(skills={"climbing": "4D+2"}, gear=["rope and grapnel"], fate=1, points=5)
    scene = ledge(climber, band="very difficult").script(*[2] * 9).play("do:ledge:go", "yes")
    assert scene.events(events.Tested)[-1].code == "9D+4"
    assert scene.heroes[0].fate == 0 and not scene.question


def test_fate_is_offered_for_an_ordinary_test_only_at_the_goal():
    assert not ledge(hero(fate=1), band="difficult", then=2).play("do:ledge:go").question
    scene = ledge(hero(fate=1), band="difficult", kind="goal").play("do:ledge:go")
    assert scene.question.topic == "fate-goal"


def test_an_edge_adds_five():
    scene = befall(ledge(), fx.Edge(target="f")).script(2, 2, 2).play("do:ledge:go")
    assert "f" in scene.delve.world.overcome


@pytest.mark.parametrize(
    ("condition", "skill", "expected"),
    [
        ("hindered", "jumping", "3D against 13"),
        ("marked", "persuasion", "3D against 14"),
        ("poisoned", "throwing", "2D against 11"),
        ("diseased", "stamina", "2D against 11"),
        ("hungry", "lifting", "3D against 13"),
        ("gifted", "gambling", "4D against 11"),
        ("dulled", "gambling", "2D against 11"),
        ("shrunk", "stealth", "3D against 5"),
        ("enlarged", "lifting", "3D against 8"),
    ],
)
def test_each_affliction_changes_a_roll(condition, skill, expected):
    named = skill if condition in ("gifted", "dulled") else None
    scene = room()
    scene.state.rations = 0
    befall(scene, fx.Afflict(condition=condition, skill=named))
    assert terms(scene, skill) == f"{skill} {expected}"
    assert terms(scene, "mettle") == "mettle 3D against 11"


def test_a_curse_turns_a_wild_one_into_an_hour_without_exploding_sixes():
    scene = befall(ledge(), fx.Afflict(condition="cursed"))
    scene.script(1, 2, 2, 6, 1, 1).play("do:ledge:go", "do:ledge:go")
    assert scene.events(events.Tested)[-1].total == 8 and spent(scene)


@pytest.mark.parametrize(
    ("rule", "skill", "difficulty"),
    [
        ("no-sight", "search", 17),
        ("no-hearing", "command", 17),
        ("no-touch", "lockpicking", 22),
        ("slow", "running", 16),
        ("weightless", "lifting", 1),
        ("wet", "jumping", 14),
    ],
)
def test_each_rule_of_a_room_changes_a_difficulty(rule, skill, difficulty):
    assert terms(room(rules=[rule]), skill) == f"{skill} 3D against {difficulty}"


def test_darkness_adds_twelve_to_a_search():
    assert terms(room(lit=False).play("douse"), "search") == "search 3D against 23"


def test_a_lock_needs_a_tool_and_lockpicks_help_only_the_trained():
    pick = Trial("lockpicking", "moderate", "pick")
    assert RULESET.trials.prospect(room().delve, pick) is None
    assert terms(room(hero(gear=["lockpicks"])), "lockpicking") == "lockpicking 3D against 16"
    thief = hero(gear=["lockpicks"], skills={"lockpicking": "4D"})
    assert terms(room(thief), "lockpicking") == "lockpicking 5D against 11"


def test_heavy_armour_and_a_crowd_make_sneaking_harder():
    scene = room(hero(gear=["plate"]), hero("Faro", gear=["plate"]))
    assert terms(scene, "stealth", purpose="sneak") == "stealth 3D against 16"
