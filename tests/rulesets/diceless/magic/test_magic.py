import pytest

from tests.rulesets.diceless.staging import (
    apprentice,
    befall,
    fight,
    finish,
    foes,
    hero,
    meeting,
    obstacle,
    rounds_fought,
    scene,
    wounds,
)
from undercroft.adventure.effects import Gain, Harm, PassTime
from undercroft.crawl.state import Condition
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.adventurer import Gear
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS
from undercroft.rulesets.diceless.stocking import treasure

DEADLY = Harm(severity="deadly")


@pytest.mark.parametrize(
    ("spell", "told"),
    [("dowser", "drawn east"), ("inspired", "unholy is close by"), ("oracle", "slow procession")],
)
def test_a_borrowed_talent_costs_a_wound_and_lasts_a_turn(spell, told):
    room = {"groups": [foes("Zombies")], "rules": [{"rule": "wet"}]}
    game = scene([apprentice()], {}, room).play(f"cast:{spell}:1")
    assert told in game.story
    assert (wounds(game), game.heroes[0].has(spell.title())) == ([1], True)
    assert not befall(game, PassTime(minutes=6)).heroes[0].has(spell.title())


def test_a_borrowed_oracle_is_still_once_a_day():
    game = befall(scene([apprentice()]).play("cast:oracle:1"), PassTime(minutes=60))
    assert "cast:oracle:1" not in game.options


def test_a_borrowed_empathy_reads_a_foe():
    assert (
        "Bored." in meeting([apprentice()], foes(feeling="bored")).play("cast:empathetic:1").story
    )


def test_borrowed_night_eyes_show_a_dark_room():
    game = scene([apprentice()], {}, {"lit": False}).play("douse", "go:east-1")
    assert "This is room 2." not in game.story
    assert "This is room 2." in game.play("cast:nocturnal:1").story


@pytest.mark.parametrize("alert", [False, True])
def test_an_illusion_draws_off_all_but_the_alert(alert):
    game = meeting([apprentice()], foes(alert=alert)).play("cast:illusion:1")
    assert (bool(game.state.fight), bool(game.view.facing), wounds(game)) == (alert, alert, [1])


def test_an_illusion_covers_a_retreat():
    game = fight([apprentice()], foes("Bats", 8, [3])).play("cast:illusion:1")
    assert (game.state.area, wounds(game)) == ("1", [1])


def test_levitation_crosses_a_gap_and_breaks_a_fall():
    game = scene([apprentice()], obstacle("gap"), {}).play("solve:bar:levitation")
    assert "go:east-1" in game.options
    assert wounds(befall(game, Harm(cause="fall", severity="deadly"))) == [1]


def test_lightning_shatters_a_door():
    game = scene([apprentice()], {}, {}, links=[{"kind": "locked"}]).play("go:east-1")
    assert game.play("solve:east-1:lightning-bolt", "go:east-1").state.area == "2"


def test_seven_points_lengthen_an_apprentices_spells():
    game = scene([apprentice(skill_points=7)]).play("advance:1", "cast:dowser:1")
    assert befall(game, PassTime(minutes=10)).heroes[0].has("Dowser")
    assert game.heroes[0].skill_points == 0


def test_no_magic_works_where_magic_is_barred():
    party = [apprentice(gear=["remedy", Gear.new("ring", power="Mighty")], wounds=3)]
    options = scene(party, {"rules": [{"rule": "no-magic"}]}).options
    assert not [key for key in options if key.startswith(("cast:", "drink:", "ring:"))]


def test_an_amulet_stops_even_gas_once():
    gas = Harm(severity="deadly", cause="gas")
    assert befall(scene([hero(gear=["armour"])]), gas).state.over == "lost"
    game = befall(scene([hero(gear=["armour", "amulet"])]), gas)
    assert (game.heroes[0].status, [gear.key for gear in game.heroes[0].gear]) == ("up", ["armour"])


@pytest.mark.parametrize(("key", "bonus"), [("magic-armour", 3), ("magic-shield", 2)])
def test_magic_armour_adds_wounds_and_its_loss_never_kills(key, bonus):
    game = scene([hero(gear=[Gear.new(key, bonus)], wounds=9 + bonus), hero("Eld"), hero("Maud")])
    assert befall(game, Harm()).heroes[0].gear[0].broken is False
    wearer = befall(game, Harm()).heroes[0]
    assert (wearer.status, wearer.wounds, wearer.gear[0].broken) == ("up", 10, True)


@pytest.mark.parametrize(
    ("gear", "verb", "price"),
    [
        (Gear("armour", broken=True), "repair", 20),
        (Gear("magic-armour", 3, broken=True), "repair", 1500),
        (Gear("magic-shield", 1, broken=True), "repair", 500),
        (Gear("magic-weapon"), "repair", 750),
        (Gear("staff", charges=4), "recharge", 250),
        (Gear("bow"), "restock", 5),
    ],
)
def test_repairs_and_recharging_cost_what_the_book_says(gear, verb, price):
    game = scene([hero(gear=[gear])]).play("town")
    game.state.coins = 2000
    game.refresh().play(f"{verb}:1:0")
    assert (game.state.coins, game.heroes[0].gear) == (
        2000 - price,
        [Gear.new(gear.key, gear.bonus)],
    )


def test_a_magic_weapon_holds_one_save():
    game = finish(
        fight([hero(gear=["magic-weapon"])], foes("Basilisks"), answers={"weapon-save": "yes"})
    )
    assert (game.heroes[0].status, game.heroes[0].gear[0].charges) == ("up", 0)


def test_a_ring_lends_a_talent_for_a_wound():
    game = scene([hero(gear=[Gear.new("ring", power="Mighty")])], obstacle("heavy"), {})
    assert "go:east-1" in game.play("ring:1", "solve:bar:mighty").options
    assert wounds(game) == [1]


def test_a_ring_never_kills_but_its_last_wound_stops_healing():
    game = scene([hero(gear=[Gear.new("ring", power="Mighty")], wounds=9)]).play("ring:1", "rest")
    assert wounds(game) == [10]
    assert "ring:1" not in game.options


def test_only_the_bookish_read_a_scroll_and_only_once():
    scroll = Gear.new("scroll", power="Lightning Bolt")
    assert "read:lightning-bolt:1" not in fight([hero(gear=[scroll])], foes()).options
    game = fight([hero(talents=["Bookish"], gear=[scroll])], foes("Zealots", 2, count=1))
    game.play("read:lightning-bolt:1")
    assert (game.state.fight, wounds(game), game.heroes[0].gear) == (None, [0], [])


def test_a_staff_takes_five_wounds_for_an_apprentice():
    game = scene([apprentice(gear=["staff"])])
    for _ in range(6):
        befall(game.play("cast:inspired:1"), PassTime(minutes=6))
    assert (wounds(game), game.heroes[0].gear[0].charges) == ([1], 0)


def test_a_draught_passes_under_a_door():
    game = scene([hero(gear=["draught"])], {}, {}, links=[{"kind": "locked"}]).play("go:east-1")
    assert game.play("solve:east-1:draught", "go:east-1").state.area == "2"
    assert game.heroes[0].condition("shrunk").until == 50


@pytest.mark.parametrize("ill", ["diseased", "plague-stricken", "vampire-bitten", "wolf-bitten"])
def test_an_elixir_cures(ill):
    game = scene([hero("Bjorn", conditions=[Condition(ill)]), hero("Eld", gear=["elixir"])])
    game.play("drink:elixir:1")
    assert (game.heroes[0].conditions, game.heroes[1].gear) == ([], [])


@pytest.mark.parametrize(
    ("key", "works_on", "not_on"),
    [("holy-water", "Zombies", "Zealots"), ("poison", "Zealots", "Zombies")],
)
def test_holy_water_and_poison_each_lower_their_own_foes_once(key, works_on, not_on):
    assert f"use:{key}" not in fight([hero(gear=[key])], foes(not_on)).options
    game = fight([hero(gear=[key, key])], foes(works_on, 8)).play(f"use:{key}")
    assert f"use:{key}" not in game.options
    assert rounds_fought(finish(game)) == 5


@pytest.mark.parametrize(("kind", "seen"), [("Brigands", False), ("Zombies", True)])
def test_a_libation_hides_from_even_the_alert_but_not_the_uncanny(kind, seen):
    game = meeting([hero(gear=["libation"])], foes(kind, alert=True))
    assert bool(game.play("drink:libation:1", "sneak:foes").view.facing) == seen


def test_a_remedy_heals_three():
    assert wounds(scene([hero(gear=["remedy"], wounds=5)]).play("drink:remedy:1")) == [2]


def test_a_stimulant_outruns_bats():
    assert wounds(
        fight([hero(gear=["stimulant"])], foes("Bats", 8)).play("drink:stimulant:1", "flee")
    ) == [1]


def test_a_tincture_makes_the_drinker_mighty_for_ten_turns():
    game = scene([hero(gear=["tincture"])]).play("drink:tincture:1")
    assert befall(game, PassTime(minutes=49)).heroes[0].has("Mighty")
    assert not befall(game, PassTime(minutes=1)).heroes[0].has("Mighty")


def test_an_alchemist_charges_double_and_three_brews_in_four_have_a_side_effect():
    def afflicted(minutes):
        game = scene([hero(wounds=3)]).play("town")
        game.state.coins = 400
        assert game.refresh().play("alchemist", "remedy", "1").state.coins == 0
        return bool(
            befall(game, PassTime(minutes=minutes)).play("drink:remedy:1").heroes[0].conditions
        )

    assert sum(map(afflicted, range(4))) == 3


def test_found_magic_goes_to_whoever_can_use_it():
    finds = [treasure.item(Gear.new("staff")), treasure.item(Gear.new("magic-armour", 2))]
    game = befall(scene([apprentice(), hero()], items=finds), Gain(items=("staff", "magic-armour")))
    assert [[gear.name for gear in h.gear] for h in game.heroes] == [["staff"], ["magic armour +2"]]
    assert RULESET.reference.gear(finds[0]) == GEAR_KINDS["staff"].text


@pytest.mark.parametrize(
    ("key", "tag"), [(k, tag) for k, a in GEAR_KINDS.items() for tag in a.solves]
)
def test_gear_solves_what_it_suits(key, tag):
    game = scene([hero(gear=[key]), hero("Eld"), hero("Odo")], obstacle(tag), {})
    (solution,) = (option for option in game.options if option.startswith("solve:"))
    assert "go:east-1" in game.play(solution).options
    assert bool(game.heroes[0].gear) != (key in ("rope", "bedroll", "draught", "tincture"))
