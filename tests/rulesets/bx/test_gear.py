"""Ammunition, curses, and what the dead leave."""

import pytest

from tests.rulesets.bx.staging import dummy, fight, hero, meeting, monster, room, take
from undercroft.crawl import clock, inventory
from undercroft.rulesets.bx import RULESET, health, market, treasure

DAY = 24 * 60


def archer(gear):
    made = hero(name="Bo", gear=gear)
    made.rank = "back"
    return made


def finds(scene, name):
    return scene.run(inventory.gain, [treasure.find(name)])


def test_a_quiver_runs_out_and_is_filled_in_town():
    bo = archer("dagger +1, short bow")
    bo.gear, bo.charges = ("sword", *bo.gear[1:]), {"arrows": 18}
    scene = fight(bo, hero())
    take(scene, "shoot:foe-1 attack:foe-1 shoot:foe-1 attack:foe-1")
    assert "Bo has no more of these: arrows" in scene.story
    assert "shoot:foe-1" not in scene.options
    (fill,) = (move for move in market.moves(scene.delve) if move.verb == "fletcher")
    scene.run(fill.act, *fill.args)
    assert (fill.price.amount, scene.heroes[0].gear[-1]) == (5, "arrows")


def test_each_dagger_is_thrown_once_in_a_fight():
    scene = take(fight(archer("2 daggers"), hero()), "shoot:foe-1 attack:foe-1 " * 2)
    assert "shoot:foe-1" not in scene.options
    assert scene.heroes[0].gear == ("dagger", "dagger")


@pytest.mark.parametrize(("foe", "silver", "plain"), [("Werewolf", 1, 0), ("Ogre", 2, 1)])
def test_silver_arrows_are_kept_for_what_needs_them(foe, silver, plain):
    bo = archer("short bow, 20 arrows, 2 silver arrows")
    (bo, _) = take(fight(bo, hero(), foes=monster(foe)), "shoot:foe-1").heroes
    assert (bo.gear.count("silver arrow"), bo.charges.get("arrows", 0)) == (silver, plain)


def test_cursed_mail_passes_for_magic_until_a_fight_and_then_gives_ac_9():
    scene = finds(meeting(hero(gear="sword, chainmail")), "cursed chainmail")
    assert scene.heroes[0].figures.ac == 15
    assert "curse" not in (scene.story + repr(scene.view.sheet(scene.heroes[0]))).lower()
    assert take(scene, "attack:them").heroes[0].figures.ac == 10


def test_a_cursed_sword_must_be_used_until_the_curse_is_removed():
    cleric = hero("Cleric", "Bo", level=6, spells="Remove Curse")
    scene = finds(meeting(hero(gear="sword"), cleric, foes=dummy(hp=1)), "cursed sword -1")
    (blow,) = take(scene, "attack:them").heroes[0].figures.melee
    assert (blow.to_hit, str(blow.dice)) == (-1, "1d8-1")
    take(take(scene, "attack:foe-1", 20), "hand-over 1")
    assert list(scene.options) == ["sword", "never-mind"]
    take(scene, f"never-mind cast:remove-curse:{scene.heroes[0].id}")
    assert (scene.heroes[0].gear, scene.heroes[0].conditions) == (("sword",), [])


def test_a_hidden_curse_goes_with_the_thing():
    scene = finds(meeting(hero(), hero(name="Bo")), "cursed sword -1")
    scene.run(lambda delve: health.kill(delve, delve.state.heroes[0]))
    assert take(scene, "attack:them").heroes[1].gear == ("dagger", "cursed sword -1")


def test_a_curse_that_never_took_hold_is_thrown_away_at_the_end():
    scene = finds(room(), "cursed shield -2").run(RULESET.town.ending)
    assert scene.heroes[0].gear == ("dagger",)


def test_a_ring_or_a_scroll_takes_hold_at_once():
    scene = finds(finds(room(), "ring of weakness"), "cursed scroll")
    scene.heroes[0].hp = 10
    scene.run(lambda delve: health.restore(delve, delve.state.heroes[0], 6))
    assert (scene.heroes[0].figures.scores["STR"], scene.heroes[0].hp) == (3, 13)


def test_the_key_tells_of_a_curse_under_the_name_that_players_hear():
    item = treasure.find("cursed sword -1", "a cursed sword -1")
    assert item.name == "a sword +1"
    assert "cursed" in RULESET.reference.gear(item)
    assert "Cursed" in RULESET.reference.plain_gear(item)[1]


def test_magic_that_nobody_is_left_to_carry_is_a_legacy():
    scene = room(hero(gear="sword +1, shield"))
    scene.run(lambda delve: health.kill(delve, delve.state.heroes[0]))
    (legacy,) = scene.state.world.legacies
    assert (legacy.item.numbers, "Hild" in legacy.story) == ({"gear": "sword +1"}, True)


@pytest.mark.parametrize(
    ("calling", "hp", "fate"),
    [("Fighter", 16, "up"), ("Fighter", 15, "retired"), ("Elf", 15, "dead")],
)
def test_over_half_lost_to_a_werewolf_is_lycanthropy_in_2d12_days(calling, hp, fate):
    scene = fight(hero(calling, hp=hp), hero(name="Bo"), foes=monster("Werewolf"))
    take(scene, "fall-back", then=1).state.fight.front = [scene.heroes[0].id]
    take(scene.refresh(), "wait", 20, 4, 4, 1, 2)
    scene.state.fight = None
    assert scene.run(clock.spend, 3 * DAY - 1).heroes[0].status == "up"
    assert scene.run(clock.spend, 1).heroes[0].status == fate


@pytest.mark.parametrize(
    ("name", "dice", "after"),
    [
        ("Ochre Jelly", (20, 2), [(9, "1d6")] * 3),
        ("Black Pudding", (20,), [(45, "3d8"), (9, "1d8")]),
    ],
)
def test_a_blade_only_divides_an_ooze(name, dice, after):
    scene = take(fight(hero(), hero(name="Bo"), foes=monster(name)), "hack:foe-1", *dice)
    assert [(foe.hp, str(foe.stats.melee[0].dice)) for foe in scene.state.fight.foes] == after
