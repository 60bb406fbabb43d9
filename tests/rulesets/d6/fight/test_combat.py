import pytest

from tests.rulesets.d6.staging import (
    befall,
    dummy,
    fight,
    foe,
    hero,
    hold,
    meeting,
    monster,
    pause,
    spent,
)
from undercroft.adventure import effects as fx
from undercroft.rulesets.d6 import RULESET, events

HALL = [(x, 1) for x in range(-8, 2)]
"""100 ft long, so the sides start 20 m apart."""


def blows(scene):
    return scene.events(events.Struck)


def test_initiative_is_one_acumen_roll_for_each_character_and_each_kind():
    scene = meeting(hero(), hero("Faro"), foes=dummy(2, acumen="2D"))
    scene.script(2, 2, 2, 5, 5, 5, 4, 4, 1, 1).play("attack:them")
    assert scene.state.fight.order == ["2", "foe-1", "foe-2", "1"]


def test_a_surprised_side_goes_last_whatever_it_rolls():
    scene = meeting(group={"alert": False, "asleep": True}).script(1, 1, 1, 5).play("attack:them")
    assert scene.state.fight.order == ["1", "foe-1"]


def test_initiative_can_be_rolled_every_round():
    scene = hold(fight(house={"initiative": "round"}))
    assert len(pause(scene, 5, 5, 5, 2).events(events.Initiative)) == 2


def test_a_passive_target_is_hit_on_five_for_weapon_and_strength_less_armour():
    scene = hold(fight(foes=dummy(armour="1D+1"))).script(2, 2, 1, 3, 3, 3, 4).play("attack:foe-1")
    assert foe(scene).body == 100 - (3 + 3 + 3 + 2) + (4 + 1)
    assert blows(scene)[0].difficulty == 5 and spent(scene)


def test_each_action_after_the_first_costs_a_die():
    scene = hold(fight(hero(skills={"melee combat": "5D"})))
    scene.script(*[1, 1, 1] * 3).play("flurry")
    assert len(blows(scene)) == 3 and spent(scene)


def test_blows_left_over_go_to_the_next_foe():
    scene = hold(fight(hero(skills={"melee combat": "5D"}), foes=dummy(4, body=5), then=3))
    assert [blow.target for blow in blows(scene.play("flurry"))] == [
        "dummy 1",
        "dummy 2",
        "dummy 3",
    ]


def test_a_full_defence_adds_ten_and_holds_until_the_next_turn():
    scene = fight().script(3, 3, 3, 4, 4, 5).play("defend")
    assert (blows(scene)[0].difficulty, blows(scene)[0].how) == (19 - 5, "missed")
    assert scene.heroes[0].stance.defence is None


def test_a_partial_defence_replaces_the_ten_even_when_lower_but_never_goes_under_three():
    scene = fight().script(2, 2, 1, 1, 1, 1, 1).play("guarded")
    assert blows(scene)[1].difficulty == 3 and spent(scene)


def test_a_great_dodger_has_a_better_passive_defence():
    assert [hero(skills={"dodge": f"{n}D"}).passive_defence for n in (4, 5, 6, 7)] == [
        10,
        11,
        11,
        12,
    ]


@pytest.mark.parametrize(
    ("choices", "difficulty", "damage_dice"),
    [
        (["all-out"], 8, 4),
        (["more", "called-shot"], 17, 4),
        (["more", "sweep"], 8, 0),
        (["more", "lunge"], 17, 2),
    ],
)
def test_manoeuvres_trade_difficulty_for_damage(choices, difficulty, damage_dice):
    scene = hold(fight(then=5))
    foe(scene).stance.defence, scene.state.fight.gap = 19, 0
    scene.script(5, 6, 6).refresh().play(*choices)
    assert (blows(scene)[0].difficulty, blows(scene)[0].damage) == (difficulty, 5 * damage_dice + 2)


def test_a_tripped_foe_is_easy_to_hit_then_rises_and_strikes_at_three_dice_less():
    scene = (
        fight(hero(), hero("Faro"), foes=dummy(attack="5D")).script(4, 4, 3).play("more", "trip")
    )
    scene.script(1, 1, 1, 1, 1, 1).play("attack:foe-1")
    assert [blow.difficulty for blow in blows(scene)] == [11, 3, 5]
    assert foe(scene).body == 100 and spent(scene)


def test_a_push_takes_two_dice_from_the_next_attack():
    scene = fight().script(3, 3, 2, 4).play("more", "push")
    assert [blow.total for blow in blows(scene)] == [8, 4] and spent(scene)


@pytest.mark.parametrize(("dice", "attacks"), [([3, 3, 3, 2, 2], 1), ([4, 4, 3, 3, 2, 1, 1], 2)])
def test_a_held_foe_must_win_free_and_a_tie_is_enough(dice, attacks):
    scene = fight().script(4, 4, 3, *dice).play("more", "grab")
    assert len(blows(scene)) == attacks and spent(scene)


@pytest.mark.parametrize(("gap", "difficulty"), [(3, 5), (10, 10), (11, 15), (101, 20)])
def test_range(gap, difficulty):
    scene = hold(fight(hero(gear=["long bow"]), then=1))
    scene.state.fight.gap = gap
    assert blows(scene.play("attack:foe-1"))[0].difficulty == difficulty


def test_half_a_move_is_free_a_whole_one_is_an_action_and_more_takes_the_turn():
    scene = hold(fight(cells=HALL))
    assert "attack:foe-1" not in scene.options
    assert hold(scene.play("advance")).state.fight.gap == 10
    assert spent(scene.script(1, 1).play("attack:foe-1")) and scene.state.fight.gap == 0


def test_a_crossbow_has_no_strength_damage_and_a_heavy_one_takes_a_round_to_load():
    scene = hold(fight(hero(gear=["heavy crossbow"]), then=4)).play("attack:foe-1")
    assert blows(scene)[0].damage == 17 and "attack:foe-1" not in scene.options
    assert "attack:foe-1" in hold(scene).play("reload").options


def test_aiming_adds_a_die():
    scene = hold(hold(fight(hero(gear=["sling"]))).play("more", "aim"))
    assert spent(scene.script(2, 1, 1, 1).play("attack:foe-1"))


def test_drawing_another_weapon_is_an_action():
    scene = hold(fight(hero(gear=["sling", "mace"]))).script(2, 1).play("more", "draw:mace")
    assert scene.heroes[0].weapons[0] == "mace" and spent(scene)


def test_scale_makes_the_larger_miss_more_and_hit_and_resist_harder():
    scene = fight(foes=dummy(scale=6)).script(1, 1, 1, 4, 4, 4, 4, 4, 4, 2, 2).play("attack:foe-1")
    mine, its = blows(scene)
    assert (mine.total, mine.damage, mine.resistance) == (1 + 6, 14, 6)
    assert (its.difficulty, its.damage) == (5 + 6, 4 + 6)


def test_a_shield_faces_one_foe_a_round():
    scene = fight(hero(gear=["mace", "soft leather", "small shield"]), foes=dummy(2), then=3)
    assert [blow.resistance for blow in blows(pause(scene))] == [8, 2]


@pytest.mark.parametrize(
    ("rule", "gear", "resistance"),
    [("no-shields", "mace", 2), ("no-armour", "mace", 6), ("slow", "battle axe", 2)],
)
def test_a_room_or_a_two_handed_weapon_can_rule_out_protection(rule, gear, resistance):
    scene = fight(hero(gear=[gear, "soft leather", "small shield"]), rules=[rule], then=3)
    assert blows(pause(scene))[0].resistance == resistance


@pytest.mark.parametrize(
    ("rule", "weapon"), [("no-large-weapons", "spear"), ("no-missiles", "sling")]
)
def test_a_room_can_rule_out_a_weapon(rule, weapon):
    assert (
        fight(hero(gear=[weapon, "dagger"]), rules=[rule]).options["attack:foe-1"].about[1]
        == "dagger"
    )
    assert fight(hero(gear=[weapon]), rules=[rule]).options["attack:foe-1"].about[1:] == (
        "fists",
        "2D",
    )


def test_armour_is_capped_at_six_dice():
    knight = hero(gear=["mace", "plate", "large shield", "amulet"])
    assert blows(pause(fight(knight, then=3)))[0].resistance == 18


def test_darkness_adds_twelve_for_whoever_cannot_see():
    scene = meeting(foes=dummy(specials=["darkvision"]), lit=False, then=2).play(
        "douse", "attack:them"
    )
    assert [blow.difficulty for blow in blows(scene.play("attack:foe-1"))] == [17, 5]


def test_knowing_the_enemy_is_worth_five_each_way():
    scene = befall(meeting(then=2), fx.Edge(target="g")).play("attack:them", "attack:foe-1")
    assert (blows(scene)[0].total, blows(scene)[1].difficulty) == (11, 10)


def test_the_optional_rules_for_long_weapons_and_good_hits():
    scene = hold(
        fight(hero(gear=["spear"]), house={"unwieldy": True, "damage_bonus": True}, then=2)
    )
    blow = blows(scene.script(5, 6, 5).play("attack:foe-1"))[0]
    assert (blow.difficulty, blow.damage) == (10, 8 + 2)


def test_foes_on_foot_strike_the_front_rank_until_it_is_crowded():
    scene = fight(hero(), hero("Faro", rank="back"), foes=dummy(4), between=True, then=2)
    assert [blow.target for blow in blows(pause(scene))] == ["Ansa"] * 3 + ["Faro"]


def test_a_fate_point_doubles_skill_and_strength_for_a_round_once_in_a_fight():
    scene = hold(fight(hero(fate=2), then=2)).play("fate", "attack:foe-1")
    assert (blows(scene)[0].total, blows(scene)[0].damage) == (12, 2 * (4 + 1) + 2)
    assert "fate" not in scene.options and scene.options["attack:foe-1"].about[2] == "3D+2"


def test_a_point_can_be_put_on_damage_beforehand():
    scene = hold(fight(hero(points=1), then=2)).play("more", "wager", "attack:foe-1")
    assert blows(scene)[0].damage == 8 + 2 and scene.heroes[0].points == 0


@pytest.mark.parametrize("climax", [False, True])
def test_a_near_miss_asks_for_a_point_only_in_the_finale(climax):
    scene = hold(fight(hero(points=3), group={"numbers": {"climax": climax}}))
    assert bool(scene.script(2, 1, 1).play("attack:foe-1").question) == climax


def test_points_can_turn_a_killing_blow():
    scene = pause(
        fight(hero(body=6, points=1), answers={"point-life": "yes"}, then=5), 3, 3, 3, 3, 3, 4
    )
    assert scene.heroes[0].body == 4


def test_a_fate_point_brings_physique_to_bear_on_a_killing_blow():
    scene = pause(fight(hero(body=8, fate=1), answers={"fate-life": "yes"}), 3, 3, 3, 5, 5, 3, 3, 3)
    assert scene.heroes[0].body == 7


def test_a_foe_spends_its_own_points_to_live():
    scene = hold(fight(foes=dummy(body=10, points=2, mind="mindless"), then=3)).play("attack:foe-1")
    assert (foe(scene).body, foe(scene).points) == (2, 1)


def test_a_champion_spends_fate_to_live():
    scene = hold(fight(foes=dummy(body=10, fate=1), then=3)).play("attack:foe-1")
    assert (foe(scene).body, foe(scene).fate) == (5, 0)


def test_a_wounded_foe_rolls_fewer_dice():
    scene = fight(foes=dummy(body=20)).script(3, 3, 3, 3, 3, 3, 2, 2).play("attack:foe-1")
    assert blows(scene)[1].total == 4 and spent(scene)


def test_a_stunning_hit_costs_a_die_this_round_and_the_next():
    scene = pause(fight(), 3, 3, 3, 4, 4)
    assert spent(hold(scene).script(2, 1).play("attack:foe-1"))
    assert spent(hold(scene).script(2, 1, 1).play("attack:foe-1"))


def test_whoever_falls_gets_no_turn_and_the_next_acts_once():
    scene = fight(
        hero(body=6), hero("Faro", rank="back"), between=True, house={"wound_levels": False}
    )
    pause(scene, 3, 3, 3, 4, 4)
    assert scene.view.battle.turn == "2"
    assert hold(scene).script(1, 1, 1).play("attack:foe-1").view.battle.turn == "2"
    assert scene.state.fight.round == 2


@pytest.mark.parametrize(("mettle", "over"), [([5, 5], False), ([5, 4], True)])
def test_the_enemy_rolls_mettle_when_half_are_down(mettle, over):
    scene = (
        hold(fight(foes=dummy(2, body=5), answers={"spare": "no"}))
        .script(*[3] * 6, *mettle)
        .play("attack:foe-1")
    )
    assert (scene.state.fight is None) == over


def test_whoever_runs_too_slowly_is_attacked_once():
    scene = fight()
    scene.state.fight.gap = 0
    scene.script(3, 3, 3, 3, 3, 3, 2, 2).play("flee")
    assert scene.heroes[0].body == 26 and "You get away" in scene.story


def test_fight_on_stops_when_someone_is_wounded():
    scene = fight(foes=dummy(body=500), then=4).play("fight-on")
    assert scene.heroes[0].wounds == "wounded" and scene.state.fight.autoplay is None


def test_a_referee_can_add_change_and_remove_foes():
    scene, combat = fight(), RULESET.combat
    scene.run(lambda delve: combat.add_foe(delve, delve.state.fight, monster("Oni")))
    scene.run(lambda delve: combat.set_number(delve, delve.state.fight, "foe-1", "body_points", 0))
    assert combat.numbers(scene.state.fight) == {
        "foe-2": {"body_points": 36, "character_points": 0, "fate_points": 0}
    }
    scene.run(lambda delve: combat.remove_foe(delve, delve.state.fight, "foe-2"))
    assert "The fight is won" in scene.story


def test_a_side_closes_by_one_move_a_round_however_many_it_has():
    scene = pause(fight(foes=dummy(6, move=4), cells=HALL))
    assert scene.state.fight.gap == 16 and not blows(scene)


def test_a_large_foe_is_harder_to_trip():
    scene = hold(fight(foes=dummy(scale=6), then=4)).play("more", "trip")
    assert (blows(scene)[0].total, blows(scene)[0].difficulty) == (12, 17)


def test_whoever_attacks_lets_go():
    scene = hold(fight(then=4)).play("more", "grab")
    assert foe(scene).stance.held_by
    assert not foe(hold(scene).play("attack:foe-1")).stance.held_by


def test_the_slain_are_not_there_when_the_party_comes_back():
    scene = hold(fight(foes=dummy(3, body=5), then=4)).play("attack:foe-1", "flee", "attack:them")
    assert len(scene.state.fight.foes) == 2


def test_outlasting_a_foe_does_not_get_the_party_past_it():
    scene = hold(fight())
    scene.state.fight.round = 25
    assert pause(scene).view.facing


def test_a_table_can_ask_to_be_offered_points_on_everything():
    scene = fight(hero(points=3), house={"ask_always": True}, then=3).script(1, 1, 1)
    assert scene.play("attack:foe-1").question.topic == "point-attack"
    assert scene.play("no").question.topic == "point-wound"
    assert scene.play("yes", "no").heroes[0].body == 27


@pytest.mark.parametrize(("threat", "runs"), [("overwhelming", True), ("stronger", False)])
def test_a_hurt_bot_runs_from_what_it_was_warned_of(threat, runs):
    scene = fight(hero(body=25), group={"threat": threat, "warning": "Bones."})
    choice = RULESET.tactics.fight(scene.view, list(scene.options.values()), "careful")
    assert (choice.verb == "flee") == runs
