import pytest

from tests.rulesets.d6.staging import befall, caster, hero, meeting, room, spent
from undercroft.adventure import effects as fx
from undercroft.crawl import clock, consequences, inventory
from undercroft.rulesets.d6.adventurer import wound_level
from undercroft.rulesets.d6.catalogue import QUALITIES
from undercroft.rulesets.d6.fight import arms
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.perils import dying, healing, wounds
from undercroft.rulesets.d6.stocking.treasure import find

POISON = fx.Harm(severity="serious", cause="poison")


@pytest.mark.parametrize(
    ("level", "highest", "lowest"),
    [
        ("bruised", 99, 81),
        ("stunned", 80, 60),
        ("wounded", 59, 40),
        ("severely wounded", 39, 20),
        ("incapacitated", 19, 10),
        ("mortally wounded", 9, 1),
        ("dead", 0, 0),
    ],
)
def test_wound_levels_follow_the_share_of_body_points_left(level, highest, lowest):
    assert wound_level(highest, 100) == wound_level(lowest, 100) == level


def test_armour_counts_against_a_blade_and_not_against_a_fall():
    scene = room(hero(gear=["padded leather"]), then=3)
    assert befall(scene, fx.Harm(severity="serious", cause="blade")).heroes[0].body == 24
    assert befall(scene, fx.Harm(severity="serious", cause="fall")).heroes[0].body == 15


@pytest.mark.parametrize(
    ("dice", "body"), [([4, 4, 3, 2, 2, 2], 30), ([4, 4, 3, 2, 2, 1, 4], 26), ([4, 3, 3, 4], 26)]
)
def test_whoever_beats_a_traps_speed_may_dodge(dice, body):
    scene = befall(room(), fx.Harm(avoidable=True), *dice)
    assert scene.heroes[0].body == body and spent(scene)


def test_water_weakens_fire_and_nobody_falls_without_weight():
    fire, fall = fx.Harm(severity="serious", cause="fire"), fx.Harm(cause="fall")
    assert befall(room(rules=["wet"], then=3), fire).heroes[0].body == 24
    assert befall(room(rules=["weightless"]), fall).heroes[0].body == 30


@pytest.mark.parametrize(("name", "cause"), [(n, c) for n, q in QUALITIES.items() for c in q.proof])
def test_some_abilities_are_proof_against_a_hazard(name, cause):
    assert befall(room(hero(qualities=[name])), fx.Harm(cause=cause)).heroes[0].body == 30


def test_the_incapacitated_stay_awake_on_fifteen():
    assert befall(room(hero(body=14)), POISON, 3, 3, 3, 5, 5, 5).heroes[0].status == "up"


def test_or_else_are_out_for_ten_dice_of_minutes():
    scene = befall(room(hero(body=14), hero("Faro"), then=3), POISON)
    assert scene.run(clock.spend, 29).heroes[0].status == "down"
    assert scene.run(clock.spend, 1).heroes[0].status == "up"


def test_someone_who_faints_alone_wakes_up():
    scene = befall(room(hero(body=14), then=3), POISON)
    assert (scene.heroes[0].status, scene.state.over, scene.state.minutes) == ("up", None, 30)


def test_friends_rescue_the_mortally_wounded():
    scene = befall(room(hero(body=11), hero("Faro"), then=3), POISON)
    assert scene.heroes[0].body == 5 and scene.heroes[0].condition("unconscious")


def test_the_dying_die_when_physique_falls_below_the_minutes():
    scene = befall(room(hero(body=11)), POISON, 3, 3, 3, 2, 1, 1, 1, 1, 1)
    assert "hangs on for 2 minutes" in scene.story and scene.state.over == "lost"


def test_a_late_rescue_costs_a_die_from_every_skill():
    patient = hero(body=1, most_body=100, status="down", skills={"dodge": "5D", "hide": "3D+2"})
    scene = room(hero("Faro"), patient, *(hero(str(n)) for n in range(4)))
    scene.dice.then = 3
    scene.script(*[3, 3, 3, 2, 1, 1] * 5).run(dying.see_to_the_fallen)
    assert (scene.heroes[1].body, scene.heroes[1].skills) == (11, {"dodge": 3})


def test_without_wound_levels_only_death_matters():
    scene = befall(room(hero(body=10), house={"wound_levels": False}), POISON, 3, 3, 3)
    assert scene.heroes[0].status == "up" and scene.options["search"].chance > 0.4


@pytest.mark.parametrize(
    ("total", "body"), [(0, 0), (5, 2), (6, 3), (15, 6), (16, 9), (30, 15), (45, 18)]
)
def test_the_healing_table(total, body):
    regained = []
    room(then=3).run(lambda delve: regained.append(healing.regained(delve, total)))
    assert regained == [body]


def test_a_healer_tries_each_patient_once_a_day_and_a_pack_adds_one():
    scene = room(hero(skills={"healing": "4D"}, gear=["healer's pack"]), hero("Faro", body=10))
    scene.script(2, 2, 3, 3, 4, 4).play("treat:2")
    assert scene.heroes[1].body == 18 and "treat:2" not in scene.options
    assert len(scene.heroes[0].kit) == 4


def test_a_draught_heals_no_further_than_the_maximum():
    scene = (
        room(hero(body=25), then=3).run(inventory.gain, [find("healing draught")]).play("dose:1")
    )
    assert (scene.heroes[0].body, scene.heroes[0].kit) == (30, [])


def test_a_fountain_heals_by_severity():
    assert befall(room(hero(body=10), then=3), fx.Heal()).heroes[0].body == 19
    assert befall(room(hero(body=10)), fx.Heal(severity="deadly")).heroes[0].body == 30


def test_a_rest_takes_a_ration_and_gives_a_physique_roll_with_a_die_more():
    scene = room(hero(body=10), then=3).play("rest")
    assert (scene.heroes[0].body, scene.state.rations) == (16, 4)


def test_the_hungry_do_not_heal_but_the_omnivorous_are_never_hungry():
    scene = room(hero(body=10), hero("Faro", body=10, qualities=["Omnivorous"]), then=3)
    scene.state.rations = 0
    assert [member.body for member in scene.play("rest").heroes] == [10, 16]


def test_spoilt_gear_works_worse_until_it_is_mended_in_town():
    scene = room(caster("magic", gear=["dagger", "hard leather", "mirror"], coins=50))
    for gear in ("weapon", "armour", "paper", "kit"):
        befall(scene, fx.Spoil(gear=gear))
    wizard = scene.heroes[0]
    assert (str(arms.damage(wizard, "dagger")), str(wounds.armour(scene.delve, wizard))) == (
        "2D",
        "+1",
    )
    assert scene.options["cast:second-sight"].chance < 0.25 and not wizard.kit
    assert not scene.play("town", "smith").heroes[0].conditions and scene.state.coins == 40


@pytest.mark.parametrize("name", [n for n, q in QUALITIES.items() if q.kind == "disadvantage"])
def test_a_room_sets_off_each_disadvantage_for_a_point(name):
    scene = befall(room(hero(qualities=[name]), then=2), fx.Touch(what="flaw"))
    victim = scene.heroes[0]
    assert victim.points == 1 and (victim.conditions or victim.body == 24)
    assert QUALITIES[name].scene.format(name="Ansa") in scene.story


def test_a_room_rewards_a_special_ability_even_if_nobody_knew_of_one():
    scene = room(features=[{"id": "f", "name": "a niche", "hidden": True}])
    world = befall(scene, fx.Touch(what="gift")).delve.world
    assert "f" in world.found and "f" in world.edges
    assert scene.heroes[0].qualities == ["Enhanced Sense"]


def test_a_patron_gives_fate_and_a_contact_points():
    tie = fx.Touch(what="tie")
    assert befall(room(hero(qualities=["Patron"])), tie).heroes[0].fate == 1
    assert befall(room(hero(qualities=["Contact"])), tie).heroes[0].points == 2


def test_all_points_go_to_a_new_power_until_twenty_are_paid():
    scene = befall(room(answers={"study": "miracles:1"}), fx.Touch(what="magic"))
    pupil = scene.run(lambda delve: advancement.award(delve, delve.present(), 19)).heroes[0]
    assert (pupil.power, pupil.points) == ("", 0)
    pupil = scene.run(lambda delve: advancement.award(delve, delve.present(), 3)).heroes[0]
    assert (pupil.power, pupil.points, str(pupil.code("favor"))) == ("miracles", 2, "1D")


def test_a_teacher_has_a_pip_for_someone_who_already_casts():
    scene = befall(room(caster("magic")), fx.Touch(what="magic"))
    assert str(scene.heroes[0].code("extranormal")) == "3D+1"


@pytest.mark.parametrize(
    ("group", "points"), [({}, 0), ({"threat": "equal"}, 1), ({"numbers": {"climax": True}}, 2)]
)
def test_groups_earn_points_however_they_are_overcome(group, points):
    assert meeting(group=group).run(consequences.overcome, "g").heroes[0].points == points


def test_winning_earns_five_points_and_a_fate_point():
    winner = befall(room(), fx.ReachGoal()).heroes[0]
    assert (winner.points, winner.fate) == (5, 1)


def test_a_pip_costs_the_skills_dice_once_each_visit():
    scene = room(hero(skills={"dodge": "4D+2"}, points=10)).play("town", "train:1", "dodge")
    assert (str(scene.heroes[0].code("dodge")), scene.heroes[0].points) == ("5D", 6)
    assert "dodge" not in scene.play("train:1").options
    assert "train:1" not in scene.play("never-mind", "return").options


def test_only_one_extranormal_skill_rises_at_a_time_at_twice_the_cost():
    scene = room(caster("magic", points=20)).play("town", "train:1", "conjuration", "train:1")
    assert scene.heroes[0].points == 12 and "alteration" not in scene.options


@pytest.mark.parametrize(
    ("limit", "code", "points", "body"), [(3, "4D", 0, 35), (2, "3D+2", 15, 30)]
)
def test_an_attribute_rises_unless_it_outrolls_four_dice(limit, code, points, body):
    athlete = hero(points=30)
    athlete.attributes["physique"] = 11
    scene = (
        room(athlete).play("town", "train:1").script(3, 3, 3, 3, *[limit] * 4, 5).play("physique")
    )
    athlete = scene.heroes[0]
    assert (str(athlete.code("physique")), athlete.points, athlete.most_body) == (
        code,
        points,
        body,
    )


def test_the_market_and_the_healer_take_from_the_common_purse():
    scene = room(hero(body=10, coins=150)).play("town", "shop:1", "chain-mail", "healer")
    assert (scene.heroes[0].armour, scene.heroes[0].body, scene.state.coins) == (
        "chain mail",
        30,
        10,
    )


def test_a_patron_pays_the_healer():
    assert room(hero(body=10, qualities=["Patron"])).play("town", "healer").heroes[0].body == 30


def test_an_amulet_outlives_its_bearer():
    scene = befall(room(hero(body=5, gear=["amulet"]), then=3), POISON)
    assert [legacy.item.numbers for legacy in scene.delve.world.legacies] == [{"kit": "amulet"}]


def test_a_cleric_prays_over_the_dying_even_after_a_days_tending():
    patient = hero(body=11, tended=["2", "Healing"])
    scene = befall(room(patient, caster("miracles"), then=3), POISON)
    assert scene.heroes[0].status == "up" and "casts Healing" in scene.story


def test_a_friend_carries_the_kit_of_the_dead():
    scene = befall(room(hero(body=5, gear=["amulet"]), hero("Faro"), then=3), POISON)
    assert scene.heroes[1].kit == ["amulet"] and not scene.delve.world.legacies


def test_a_draught_can_be_drunk_in_front_of_the_enemy():
    assert "dose:1" in meeting(hero(body=9, gear=["healing draught"])).options
