import pytest

from tests.rulesets.d6.staging import dummy, fight, foe, hero, hold, meeting, monster, pause, spent
from undercroft.crawl import clock
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.fight import turns

RANGED = {"weapon": "fire", "attack": "3D", "damage": "2D"}


def having(special, *heroes, count=1, **options):
    numbers = {"ranged": RANGED} if special in ("breath", "sorcery") else {}
    return fight(*heroes, foes=dummy(count, specials=[special], **numbers), **options)


def second_round(scene):
    scene.state.fight.round = 2
    return scene


def targets(scene):
    return [blow.target for blow in scene.events(events.Struck)]


def test_a_flier_reaches_the_back_rank():
    scene = having("flying", hero(), hero("Faro", rank="back"), between=True, then=2)
    assert targets(pause(scene)) == ["Faro"]


def test_a_swarm_attacks_once_with_five_for_every_ten():
    scene = pause(fight(foes=monster("Rats", 20), then=2))
    (blow,) = scene.events(events.Struck)
    assert (blow.total, blow.damage) == (8 + 9 + 10, 2 + 10)


def test_venom_needs_a_good_hit_and_takes_five_points_every_ten_minutes():
    assert not pause(having("venom"), 3, 3, 3, 1, 1).heroes[0].conditions
    scene = pause(having("venom", then=2), 3, 3, 4, 1, 1).run(turns.finish, "won")
    assert scene.heroes[0].body == 25
    scene.run(clock.spend, 60)
    assert scene.heroes[0].body == 15 and not scene.heroes[0].conditions


def test_very_difficult_stamina_ends_venom():
    scene = pause(having("venom"), 3, 3, 4, 1, 1).script(6, 5, 5, 5).run(turns.finish, "won")
    assert scene.heroes[0].body == 30 and not scene.heroes[0].conditions


def test_breath_strikes_the_whole_front_rank_past_shields():
    party = hero(gear=["mace", "small shield"]), hero("Faro"), hero("Ilse", rank="back")
    scene = pause(second_round(having("breath", *party, between=True, then=4)))
    assert [member.body for member in scene.heroes] == [22, 22, 30]


def test_a_sorcerer_must_cast_before_aiming_and_cannot_where_magic_fails():
    assert not targets(pause(having("sorcery"), 3, 3, 3))
    assert pause(having("sorcery", then=4)).events(events.Struck)[0].weapon == "fire"
    assert (
        pause(having("sorcery", rules=["no-magic"], then=4)).events(events.Struck)[0].weapon
        == "claws"
    )


def test_an_enchanted_weapon_adds_a_die_and_ignores_a_demons_armour():
    scene = hold(
        fight(hero(gear=["dagger", "runed whetstone"]), foes=monster("Minor Demon"), then=2)
    )
    assert foe(scene.play("attack:foe-1")).body == 24 - 8


def test_blessed_water_does_five_dice_to_evil_once():
    assert "water" not in fight(hero(gear=["blessed water"])).options
    scene = hold(fight(hero(gear=["blessed water"]), foes=dummy(evil=True, armour="2D"), then=4))
    assert foe(scene.play("water")).body == 80 and not scene.heroes[0].kit


def test_a_troll_regenerates():
    scene = having("regeneration", then=3).play("attack:foe-1")
    assert foe(scene).body == 100 - 11 + 3


def test_a_wraith_regains_half_of_what_it_takes():
    scene = having("drain", then=4).play("attack:foe-1")
    assert foe(scene).body == 100 - 14 + 4


def test_terror_costs_a_die_for_the_first_round():
    scene = meeting(foes=dummy(specials=["terror"])).script(3, 3, 3, 5, 5, 5, 2).play("attack:them")
    assert spent(hold(scene).script(2, 2).play("attack:foe-1"))


def test_a_riddle_costs_a_turn():
    scene = meeting(foes=dummy(specials=["riddle"]), then=2).play("attack:them")
    assert targets(scene) == ["Ansa"] and scene.state.fight.round == 2


def test_a_song_costs_a_turn_unless_nobody_can_hear():
    assert "Ansa loses the turn" in pause(second_round(having("song", then=2))).story
    assert "sing" not in pause(second_round(having("song", rules=["no-hearing"], then=2))).story


def test_a_whirlwind_throws_a_character_down():
    scene = pause(second_round(having("whirlwind")), 2, 2, 2)
    assert "Ansa gets up" in scene.story and "attack:foe-1" not in scene.options


def test_a_grip_holds_until_lifting_beats_physique():
    scene = pause(having("grip"), 3, 3, 3, 2, 2, 2, 2, 2, 4, 4, 4, 2, 2)
    assert "Ansa is held fast" in scene.story
    assert spent(hold(scene).script(2, 2).play("attack:foe-1"))


@pytest.mark.parametrize(("special", "condition"), [("plague", "diseased"), ("hex", "cursed")])
def test_a_wound_can_leave_something_behind(special, condition):
    assert pause(having(special, then=2)).heroes[0].condition(condition)
    assert not pause(having(special, then=5), 3, 3, 3, 2, 2).heroes[0].conditions


def test_a_good_dodger_dodges_as_one_of_its_actions():
    scene = pause(fight(foes=dummy(dodge="6D")), 3, 3, 3, 3, 3, 2, 2)
    assert foe(scene).stance.defence == 15 and spent(scene)


def test_foes_with_missiles_shoot_from_afar():
    scene = fight(foes=monster("Goblin"), then=2)
    scene.state.fight.gap = 20
    (blow,) = pause(scene).events(events.Struck)
    assert (blow.weapon, blow.difficulty) == ("sling", 15)
