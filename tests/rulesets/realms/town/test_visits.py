import pytest

from tests.rulesets.realms.staging import HIT, MISS, battle, foe, place, priest, warrior, wizard
from tests.scenes import row
from undercroft.adventure.contents import Item
from undercroft.adventure.site import Site
from undercroft.crawl import clock, endings, inventory, party
from undercroft.crawl.campaign import Campaign, conclude, next_delve
from undercroft.crawl.codec import to_plain
from undercroft.crawl.game import CRAWL
from undercroft.crawl.state import Condition
from undercroft.engine.runner import Progress, Runner
from undercroft.rulesets.realms import RULESET, events
from undercroft.rulesets.realms.kit.gear import Armour, MagicItem, Weapon, as_item
from undercroft.rulesets.realms.party import experience

DAY = 24 * 60
BITER = Weapon("axe", name="Biter", favourite=True)


def in_town(heroes, coins=1000, **options):
    scene = place(heroes, **options)
    scene.state.coins = coins
    return scene.refresh().play("town")


def test_the_inn_heals_wounds_and_the_healer_cures_for_a_fee():
    scene = in_town(
        wizard(wounds=9, fatigue=9, conditions=[Condition("poisoned"), Condition("cursed")])
    )
    assert scene.heroes[0].hp == 40
    assert (scene.play("cure:1", "uncurse:1").heroes[0].conditions, scene.state.coins) == ([], 880)


def test_the_healer_raises_the_dead():
    scene = in_town([warrior(), warrior(level=2, status="dead")]).play("raise:2")
    assert (scene.heroes[1].status, scene.state.coins) == ("up", 200)


def test_buying_armour_puts_the_old_suit_up_for_sale():
    scene = in_town(warrior(armour="leather")).play("shop:1", "half-plate", "sell-gear")
    assert (scene.heroes[0].armour, scene.state.coins) == (Armour("half plate"), 1000 - 320 + 10)
    assert "half plate" in scene.story


def test_the_smith_sells_nobody_what_they_may_not_use():
    wares = in_town(wizard()).play("shop:1").options
    assert ("staff" in wares, "mail" in wares, "axe" in wares, "shield" in wares) == (
        True,
        False,
        False,
        False,
    )


def test_the_smith_repairs_and_refits():
    scene = in_town(warrior(Weapon("axe", corroded=True)))
    scene.state.world.pack.append(as_item(Armour("mail", 2), "suit"))
    hero = scene.refresh().play("shop:1", "repair", "shop:1", "refit-suit").heroes[0]
    assert (hero.weapon, hero.armour, scene.state.coins) == (Weapon("axe"), Armour("mail", 2), 940)


def test_small_gear_is_free_unless_it_is_tracked_and_then_is_bought_with_pence():
    assert "rope" in in_town(warrior()).heroes[0].kit
    scene = in_town(warrior(), house={"small_gear": True}).play("shop:1", "rope", "shop:1", "pole")
    assert (scene.heroes[0].kit, scene.heroes[0].pence, scene.state.coins) == (
        ["rope", "pole"],
        20,
        999,
    )


@pytest.mark.parametrize(("dice", "price"), [(MISS, 400), (HIT, 300)])
def test_art_and_gems_are_sold_with_an_understanding_check(dice, price):
    scene = in_town(warrior(), coins=0)
    scene.state.world.pack.append(Item(id="gem", name="a garnet", value=400))
    assert scene.refresh().script(*dice).play("sell").state.coins == price


def test_with_training_a_level_is_gained_only_at_the_guild():
    scene = in_town(warrior(level=2, experience=200), house={"training": True})
    assert scene.heroes[0].level == 2
    assert (scene.play("train:1").heroes[0].level, scene.state.coins) == (3, 900)


def test_hired_help_is_rolled_paid_weekly_and_takes_half_a_share():
    scene = in_town(warrior(), coins=200).script(1, 3, 4).play("hire:footman")
    assert (scene.heroes[1].hit_points, scene.state.coins) == (7, 200 - 80 - 16 - 20)
    assert scene.run(experience.award, 300).heroes[0].experience == 200
    assert (scene.run(clock.spend, 7 * DAY).state.coins, scene.heroes[1].status) == (4, "up")
    assert scene.run(clock.spend, 7 * DAY).heroes[1].status == "retired"


def test_two_hirelings_are_the_most_and_they_fight_by_themselves():
    scene = in_town(warrior()).play("hire:bearer", "hire:sergeant")
    assert "hire:footman" not in scene.options
    fight = battle(scene.heroes, "Ogre").script(*HIT, 5).play("hold")
    assert foe(fight).wounds == 5


def test_an_elf_changes_career_in_town_and_keeps_levels_in_both():
    elf = warrior(race="elf", level=3, armour="mail", spares=[Weapon("staff")])
    scene = in_town(elf, answers={"focus": ["light", "breeze"]}).play("change-career:1")
    elf = scene.heroes[0]
    assert (elf.career, elf.career_level, elf.armour, elf.weapon.kind) == (
        "wizard",
        1,
        None,
        "staff",
    )
    for level in (3, 4):
        scene.heroes[0].experience = 100 * level
        scene.run(experience.take_stock)
    RULESET.characters.vet(scene.heroes[0], {})
    assert (scene.heroes[0].level, scene.heroes[0].career_level, len(scene.heroes[0].focus)) == (
        5,
        2,
        2,
    )
    elf = scene.play("change-career:1").heroes[0]
    assert (elf.career_level, elf.armour, elf.weapon.kind) == (3, Armour("mail"), "longsword")


def test_an_elf_chooses_a_career_for_the_next_adventure():
    scene = place(warrior(race="elf"), answers={"focus": "light"}).play("withdraw")
    assert scene.state.over is None
    assert (scene.play("wizard").heroes[0].career, scene.state.over) == ("wizard", "withdrew")


@pytest.mark.parametrize(
    ("hero", "gold"), [(priest(seat="church"), 90), (wizard(seat="university"), 60)]
)
def test_tithes_and_fees_come_monthly_and_wait_in_town(hero, gold):
    scene = place(hero).run(clock.spend, 30 * DAY).script(3, 3, 3).play("town")
    assert scene.state.coins == 16 * gold


def test_the_towers_portal_opens_at_dusk():
    scene = place(wizard(seat="tower")).play("portal:1")
    assert (scene.state.phase, scene.state.minutes, scene.heroes[0].fatigue) == ("town", 600, 0)


def test_the_stone_needs_an_ingredient_from_each_level_past_the_fifth():
    def after_six_hoards(level):
        scene = place(wizard(level, seat="university" * (level == 9)), house={"training": True})
        for _ in range(6):
            scene.run(inventory.gain, [], 100)
        return scene

    assert [len(after_six_hoards(n).heroes[0].ingredients) for n in (5, 6, 8)] == [0, 1, 3]
    scene = after_six_hoards(9).play("town", "make-stone:1").script(2, 2, 2).play("transmute:1")
    assert scene.state.coins == 660 + 60 * 16
    assert [wonder.kind for wonder in scene.heroes[0].wonders] == ["stone", "elixir"]
    assert "transmute:1" not in scene.options


def test_a_newcomer_comes_at_once_at_the_same_level_or_a_hireling_is_promoted():
    scene = place([priest(4), wizard(4, status="dead", wonders=[MagicItem("bag")])]).play(
        "recruit:2", "newcomer"
    )
    hero = scene.heroes[2]
    assert (hero.career, hero.level, hero.wonders) == ("wizard", 4, [MagicItem("bag")])
    hand = warrior(name="Hob", hired=True, job="footman")
    hero = place([priest(4), wizard(4, status="dead"), hand]).play("recruit:2", "hired:3").heroes[2]
    assert (hero.name, hero.career, hero.level, hero.hired) == ("Hob", "warrior", 4, False)


def test_a_friend_can_take_up_a_dead_warriors_weapon_at_its_full_power():
    scene = place([priest(), warrior(BITER, level=7, status="dead")]).play("gear", "1", "take:1")
    assert scene.heroes[0].weapon == Weapon("axe", 2, "Biter")


def next_game(scene, heroes=None):
    """The campaign's next adventure, after a step into its second room."""
    campaign = conclude(Campaign("saga", "realms"), scene.delve, "first")
    delve = next_delve(
        Site(row({}, {}, {}, rules="realms", party=[to_plain(warrior())])),
        RULESET,
        campaign,
        heroes,
    )
    runner = Runner(CRAWL, delve, Progress("second"))
    runner.play("go:east-1")
    return runner.world.state.heroes, " ".join(
        RULESET.narrator.event(e) for e, _ in runner.told if type(e).__name__ != "Rolled"
    )


def test_a_dead_warriors_weapon_is_found_by_name_in_the_next_game():
    scene = place(warrior(BITER, level=9))
    heroes, story = next_game(scene.run(party.bury, scene.heroes[0]), [priest(1)])
    assert heroes[0].weapon == Weapon("axe", 3, "Biter")
    assert "which Wulf bore to the death in The Test" in story


def test_a_dead_priest_leaves_a_relic_that_wards_off_evil():
    scene = place(priest(1))
    heroes, story = next_game(scene.run(party.bury, scene.heroes[0]), [warrior()])
    assert "of Saint Edda" in story
    assert battle(heroes[0], "Skeleton", dice=()).events(events.Attack)[0].total == 3 - 4 - 2


def test_a_retiring_wizard_leaves_a_spell_that_any_wizard_can_learn():
    answers = {"retire": "yes", "heirloom": "1", "more-heirlooms": "no-more"}
    scene = place(wizard(10, focus=["Magic Bolt"]), answers=answers).run(endings.finish, "won")
    pupil = wizard(1)
    pupil.name = "Ilse"
    heroes, story = next_game(scene, [pupil])
    assert "Odo's Magic Bolt" in story
    assert battle(heroes[0], "Ogre").options["cast:magic-bolt"].about[1] == 3


def test_survivors_go_on_healed():
    scene = place(warrior(level=3, wounds=20, experience=40)).play("withdraw")
    hero = next_game(scene)[0][0]
    assert (hero.name, hero.level, hero.experience, hero.wounds) == ("Wulf", 3, 40, 0)


def test_with_ageing_the_old_weaken_and_then_retire():
    def after(age, **house):
        return (
            place(warrior(age=age), answers={"heirloom": "1"}, house=house)
            .play("withdraw")
            .heroes[0]
        )

    assert (after(59).age, after(59, ageing=True).might) == (59, 9)
    assert after(64, ageing=True).status == "retired"


def test_spares_and_the_armour_of_the_dead_can_be_passed_on():
    party = [priest(spares=[Weapon("axe", 2)]), warrior(armour="full plate", status="dead")]
    scene = place(party).play("gear", "1", "pack:2", "gear", "1", "take:2")
    assert [item.name for item in scene.state.world.pack] == ["a +2 axe"]
    assert scene.heroes[0].armour == Armour("full plate")
    assert {"sell-gear", "sell-gear:1"} & set(scene.play("town").options) == {"sell-gear:1"}
