from typing import get_args

import pytest

from tests.rulesets.realms.staging import (
    HIT,
    MISS,
    SAVED,
    UNSAVED,
    battle,
    conditions,
    foe,
    group,
    obstacle,
    place,
    priest,
    warrior,
    wizard,
)
from undercroft.adventure.contents import Item
from undercroft.adventure.effects import Afflict, Gain, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import Affliction
from undercroft.crawl import clock, consequences, inventory
from undercroft.crawl.moves import reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Condition
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.catalogue import ALL_SPELLS, POWERS
from undercroft.rulesets.realms.kit import burden
from undercroft.rulesets.realms.kit.gear import Armour, MagicItem, Weapon, as_item
from undercroft.rulesets.realms.odds import at_most
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.trials import checks

DAY = 24 * 60
TRAP = {
    "features": [
        {
            "id": "t",
            "name": "the flagstone",
            "kind": "trap",
            "tags": ["mechanism"],
            "sprung": [{"do": "harm", "severity": "serious"}],
        }
    ]
}


def suffer(hero, *effects, dice=(), **options):
    scene = place(hero, **options).script(*dice).run(consequences.apply, effects)
    assert scene.story
    return scene


def chance(hero, skill, purpose="approach", room=None, **trial):
    scene = place(hero, room or {})
    scene.heroes[0].conditions = hero.conditions  # The hungry have been fed on the way in.
    return RULESET.trials.prospect(scene.delve, Trial(skill, "very easy", purpose, **trial)).chance


def test_a_check_succeeds_on_the_score_or_less_and_luck_may_reroll_it():
    results = []
    scene = place(warrior(level=5), answers={"luck-check": ["no", "yes"]})
    for dice in ((3, 3, 4), (3, 4, 4), (3, 4, 4, 1, 1, 1, 3, 3, 4)):
        scene.script(*dice).run(
            lambda d: results.append(checks.check(d, d.state.heroes[0], "might"))
        )
    assert results == [True, False, True]


@pytest.mark.parametrize(
    ("hero", "skill", "purpose", "target"),
    [
        (warrior(might=14), "lifting", "force", 16),
        (warrior(agility=6), "lockpicking", "pick", 6),
        (warrior(understanding=12), "persuasion", "parley", 13),
        (warrior(race="dwarf"), "traps", "approach", 13),
        (warrior(race="dwarf"), "search", "search", 13),
        (warrior(race="dwarf"), "navigation", "approach", 18),
        (warrior(race="elf"), "search", "search", 13),
        (warrior(race="elf"), "stealth", "sneak", 12),
        (warrior(race="halfling"), "stealth", "sneak", 13),
        (warrior(title="Hero"), "persuasion", "parley", 12),
        (wizard(1), "scholar", "approach", 13),
        (priest(1), "healing", "approach", 13),
        (warrior(conditions=[Condition("disguised")]), "bluff", "approach", 15),
    ],
)
def test_which_ability_a_skill_uses_and_who_has_a_knack(hero, skill, purpose, target):
    assert chance(hero, skill, purpose) == at_most(target)


def test_an_edge_is_worth_two():
    assert chance(warrior(), "climbing", edge=True) == at_most(13)


@pytest.mark.parametrize(
    ("rule", "skill"),
    [
        ("no-sight", "search"),
        ("no-hearing", "persuasion"),
        ("no-touch", "lockpicking"),
        ("slow", "running"),
        ("wet", "climbing"),
        ("weightless", "running"),
    ],
)
def test_area_rules_that_hinder_a_skill(rule, skill):
    assert chance(warrior(), skill, room={"rules": [{"rule": rule}]}) == at_most(9)


def test_a_dwarf_sees_in_the_dark():
    assert place(warrior(race="dwarf"), {"lit": False}).play("douse").view.light == "darkvision"


@pytest.mark.parametrize("name", [a for a in get_args(Affliction) if a not in health.SICKNESS])
def test_every_affliction_changes_some_test(name):
    skills = ("climbing", "persuasion", "lifting")
    scene = place(warrior())
    scene.state.rations = 0
    hero = scene.run(consequences.apply, (Afflict(condition=name, skill="climbing"),)).heroes[0]
    assert [chance(hero, s) for s in skills] != [chance(warrior(), s) for s in skills]


def test_poison_takes_two_might_on_each_failed_day_and_kills_at_none():
    scene = suffer([warrior(might=4), priest()], *[Afflict(condition="poisoned")] * 2)
    assert scene.script(*SAVED, *UNSAVED).run(clock.spend, 2 * DAY).heroes[0].score("might") == 2
    assert scene.script(*UNSAVED).run(clock.spend, DAY).heroes[0].status == "dead"


def test_disease_takes_a_point_of_might_and_of_understanding():
    hero = suffer(warrior(), Afflict(condition="diseased")).run(clock.spend, DAY).heroes[0]
    assert (hero.score("might"), hero.score("understanding"), hero.score("agility")) == (9, 9, 10)


def test_a_trapdoor_is_a_fall_of_1d6():
    scene = place(warrior(), links=[{"kind": "trapdoor"}]).script(6).play("go:east-1")
    assert scene.heroes[0].wounds == 6


def test_a_trap_attacks_as_a_monster_of_the_floors_level():
    dart = Harm(severity="serious", cause="blade", avoidable=True)
    assert suffer(warrior(armour="leather"), dart, dice=(6, 5, 5, 4)).heroes[0].wounds == 4
    assert suffer(warrior(armour="leather"), dart, dice=(5, 5, 5, 4)).heroes[0].wounds == 0


def test_healing_places_and_rest_each_mend_their_own_kind_of_loss():
    hero = suffer(wizard(wounds=10, fatigue=6), Heal(), dice=(6, 6)).heroes[0]
    assert (hero.wounds, hero.fatigue) == (0, 6)
    hero = place(wizard(wounds=10, fatigue=6)).play("rest").heroes[0]
    assert (hero.wounds, hero.fatigue) == (10, 0)


def test_the_third_rest_on_a_floor_brings_wanderers():
    scene = place(warrior(), floor={"wanderers": [group("Kobold")]}).play("rest", "rest")
    assert scene.state.visitor is None
    scene.heroes[0].fatigue = 4
    assert (scene.refresh().play("rest").state.visitor, scene.heroes[0].fatigue) == ("foes", 4)


def test_an_hours_study_eases_a_point_of_fatigue_a_level():
    scene = place(priest(3, fatigue=8, wounds=5)).play("study")
    assert (scene.heroes[0].fatigue, scene.heroes[0].wounds, scene.state.minutes) == (5, 5, 60)


@pytest.mark.parametrize(("level", "healed"), [(3, 3), (6, 4), (9, 6)])
def test_field_dressing_heals_that_fights_wounds_once(level, healed):
    scene = battle(warrior(level=level, wounds=9), "Kobold", dice=(*HIT, 6))
    scene.script(*HIT, 6).play("attack:foe-1").script(5, 6).play("dress")
    assert scene.heroes[0].wounds == 15 - healed
    assert "dress" not in scene.options


def test_a_second_level_warrior_cannot_dress_wounds():
    assert "dress" not in place(warrior(level=2, wounds=3, undressed=3)).options


def test_the_tome_deciphers_magical_writing():
    assert "decipher:problem" not in place(priest(), obstacle("writing", "magic"), {}).options
    scene = place(wizard(1), obstacle("writing", "magic"), {}).play("decipher:problem")
    assert ("go:east-1" in scene.options, scene.heroes[0].fatigue) == (True, 0)


def test_a_pole_finds_a_trap_and_sets_it_off_safely():
    assert "probe" not in place(warrior(), TRAP, {}).options
    scene = place(warrior(kit=["pole"]), TRAP, {}).play("probe", "prod:flagstone", "go:east-1")
    assert (scene.state.area, scene.heroes[0].wounds) == ("2", 0)


def test_a_hireling_who_is_sent_ahead_takes_the_trap():
    bearer = warrior(hired=True, job="bearer")
    scene = place([warrior(), bearer], TRAP, {}).script(5).play("send", "go:east-1")
    assert [hero.wounds for hero in scene.heroes] == [0, 5]


def test_foes_are_worth_ten_a_hit_die_once_however_they_are_overcome():
    ogres = group(("Ogre", 2))
    scene = place(warrior(), {"groups": [ogres]}).run(reactions.slip_past, ogres)
    assert scene.run(reactions.overcome, ogres).heroes[0].experience == 100


def test_ten_shillings_make_a_point_and_luck_finds_a_little_more():
    scene = suffer(warrior(luck=12), Gain(coins=500))
    assert (scene.state.coins, scene.heroes[0].experience) == (560, 56)
    assert suffer(warrior(), Gain(coins=500), house={"luck_finds_coin": False}).state.coins == 500


def test_a_heavy_load_slows_the_party_unless_it_has_a_magic_bag():
    statue = Item(id="statue", name="a statue", pounds=200)
    for wonders, minutes in (([], 2), ([MagicItem("bag")], 1)):
        scene = place(warrior(wonders=wonders)).run(inventory.gain, [statue]).play("go:east-1")
        assert scene.state.minutes == minutes
    assert (
        burden.capacity(place([warrior(), warrior(hired=True, job="bearer", might=3)]).delve) == 300
    )


@pytest.mark.parametrize(("dice", "fits"), [(MISS, True), (HIT, False)])
def test_found_armour_fits_on_a_luck_check(dice, fits):
    scene = place(warrior()).script(*dice).run(inventory.gain, [as_item(Armour("mail", 1))])
    assert (scene.heroes[0].armour is not None, not scene.state.world.pack) == (fits, fits)


def test_a_found_weapon_goes_to_someone_who_may_use_it():
    scene = place([wizard(), warrior()]).run(inventory.gain, [as_item(Weapon("axe", 1))])
    assert [str(hero.weapon) for hero in scene.heroes] == ["dagger", "+1 axe"]


def test_weapons_can_be_paired_and_things_handed_about():
    scene = place(
        [warrior("dagger", spares=[Weapon("rapier")]), priest(wonders=[MagicItem("bag")])]
    )
    scene.play("gear", "1", "pair:3", "gear", "1", "take:2")
    assert (scene.heroes[0].paired, scene.heroes[0].wonders) == (True, [MagicItem("bag")])


def test_the_cursed_ring_curses_whoever_takes_it():
    hero = place(warrior()).run(inventory.gain, [as_item(MagicItem("ring"))]).heroes[0]
    assert (conditions(hero), checks.luck_chance(hero)) == (["cursed"], 0)


def test_a_potion_of_healing_and_an_elixir():
    ill = warrior(
        wounds=30,
        wonders=[MagicItem("healing"), MagicItem("elixir")],
        conditions=[Condition("poisoned")],
    )
    scene = place(ill).script(3, 4).play("use:healing:1")
    assert scene.heroes[0].wounds == 21
    assert (scene.play("use:elixir:1").heroes[0].wounds, scene.heroes[0].conditions) == (0, [])


def test_only_a_wizard_reads_a_scroll_and_it_costs_nothing():
    scroll = MagicItem("scroll", "Magic Bolt", 5)
    assert "use:scroll-magic-bolt" not in battle(warrior(wonders=[scroll]), "Ogre").options
    scene = battle(wizard(1, wonders=[scroll]), "Ogre").script(*HIT, 3, 3)
    scene.play("use:scroll-magic-bolt", "foe-1:ac")
    assert (foe(scene).wounds, scene.heroes[0].fatigue, scene.heroes[0].wonders) == (6, 0, [])


@pytest.mark.parametrize(("kind", "condition"), [("harp", "asleep"), ("horn", "terrified")])
def test_instruments_lull_or_rout_for_a_charge(kind, condition):
    scene = battle(warrior(wonders=[MagicItem(kind, charges=3)]), "Ogre").script(*HIT)
    scene.play(f"use:{kind}", "understanding")
    assert (conditions(foe(scene)), scene.heroes[0].wonders[0].charges) == ([condition], 2)


def test_wands_find_traps_and_treasure_and_a_scroll_maps_the_floor():
    things = [
        MagicItem("trap-wand", charges=1),
        MagicItem("treasure-wand", charges=1),
        MagicItem("map"),
    ]
    hoard = {
        "features": [{"id": "c", "name": "a chest", "on_search": [{"do": "gain", "coins": 5}]}]
    }
    scene = place(warrior(wonders=things), TRAP, hoard, {}, links=[{}, {"kind": "secret"}])
    scene.play("use:trap-wand:1", "use:treasure-wand:1", "use:map:1")
    assert scene.view.features[0].bars
    assert "tugs east" in scene.story
    assert (list(scene.state.world.mapped), scene.heroes[0].wonders) == (["1", "2"], [])


def test_the_food_pouch_keeps_hunger_off():
    for wonders, state in (([], ["hungry"]), ([MagicItem("pouch")], [])):
        assert (
            conditions(place(warrior(wonders=wonders)).run(clock.spend, 9 * DAY).heroes[0]) == state
        )


def test_each_kind_of_gear_can_be_spoiled():
    hero = priest(armour="mail", kit=["rope"], wonders=[MagicItem("map")])
    spoils = [Spoil(gear=gear) for gear in ("weapon", "armour", "paper", "kit")]
    hero = suffer(hero, *spoils).heroes[0]
    assert (hero.weapon.corroded, hero.defence("ac"), hero.wonders, hero.kit) == (True, 14, [], [])
    assert (hero.armour.rating, conditions(hero)) == (13, ["smudged"])
    magical = warrior(Weapon("axe", 1))
    assert not suffer(magical, spoils[0], dice=SAVED).heroes[0].weapon.corroded


def test_rooms_touch_flaws_gifts_and_ties():
    assert conditions(suffer(warrior(), Touch(what="flaw"), dice=(1, *HIT)).heroes[0]) == ["shaken"]
    party = [warrior(), warrior(race="dwarf")]
    assert conditions(suffer(party, Touch(what="gift")).heroes[1]) == ["heartened"]
    assert suffer(warrior(), Touch(what="tie")).heroes[0].experience == 20


def test_a_warrior_can_be_taught_one_spell_for_experience():
    scene = suffer(warrior(), Touch(what="magic"), answers={"lesson": "1:light"})
    assert scene.play("magic:1", "light").state.glow_until == 60
    assert scene.heroes[0].experience == -50


@pytest.mark.parametrize(
    ("name", "tag"), [(w.name, t) for w in ALL_SPELLS.values() for t in w.solves]
)
def test_spells_and_powers_solve_features_by_their_tags(name, tag):
    scene = place(priest() if name in POWERS else wizard(), obstacle(tag), {})
    assert "go:east-1" not in scene.options
    scene.play(
        next(k for k, o in scene.options.items() if o.verb == "solve" and o.about[0] == name)
    )
    assert "go:east-1" in scene.options
    assert scene.heroes[0].fatigue == 2 * ALL_SPELLS[name].level
    assert ALL_SPELLS[name].solves[tag] in scene.story
