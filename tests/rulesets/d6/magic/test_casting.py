import pytest

from tests.rulesets.d6.staging import (
    befall,
    caster,
    dummy,
    fight,
    foe,
    hero,
    hold,
    pause,
    room,
    spent,
)
from undercroft.adventure import effects as fx
from undercroft.crawl import events as crawl_events
from undercroft.english import slug
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.catalogue import QUALITIES, SPELLS
from undercroft.rulesets.d6.magic import casting


def just(name, over=0):
    """Four dice, none of them a Wild 1 or 6, that come to the spell's difficulty and `over`."""
    total = SPELLS[name].difficulty + over
    return [(total + n) // 4 for n in range(4)]


def at_the_ready(name, *dice, over=0, others=(), **options):
    scene = hold(fight(caster(SPELLS[name].power), *others, **options))
    return scene.script(*just(name, over), *dice).play(f"cast:{slug(name)}")


def obstacle(tag, *heroes, **options):
    feature = {"id": "f", "name": "the thing", "kind": "obstacle", "tags": [tag]}
    return room(*heroes, features=[feature], **options)


@pytest.mark.parametrize(("name", "boost"), [("Mystic Bolt", 1), ("Spiritual Bolt", 2)])
def test_a_bolt_is_cast_then_aimed_and_its_margin_adds_pips(name, boost):
    scene = at_the_ready(name, 4, 4, 4, 3, 3, 3, 3, over=2)
    assert foe(scene).body == 100 - 12 - boost and spent(scene)
    assert scene.events(crawl_events.Used) == [crawl_events.Used(name)]


def test_a_failed_casting_does_nothing():
    scene = at_the_ready("Mystic Bolt", over=-1)
    assert spent(scene) and not scene.events(crawl_events.Used)


@pytest.mark.parametrize(("resisted", "out"), [([5, 3], False), ([5, 2], True)])
def test_any_stun_damage_past_physique_knocks_a_foe_out(resisted, out):
    scene = at_the_ready(
        "Stunned Senseless", 4, 4, 4, 2, 1, 1, 1, 1, 1, *resisted, foes=dummy(physique="2D+1")
    )
    assert (scene.state.fight is None) == out


def test_the_mindless_cannot_be_stunned():
    assert (
        "cast:stunned-senseless" not in fight(caster("magic"), foes=dummy(mind="mindless")).options
    )


@pytest.mark.parametrize(
    ("name", "resistance"), [("Mystical Shield", 12), ("Spiritual Shield", 11), ("Bless Armor", 4)]
)
def test_wards_are_armour(name, resistance):
    assert pause(at_the_ready(name, then=2)).events(events.Struck)[0].resistance == resistance


def test_a_ward_fades_after_five_rounds():
    scene = at_the_ready("Mystical Shield")
    for _ in range(4):
        assert scene.heroes[0].stance.boons
        pause(hold(scene))
    assert not scene.heroes[0].stance.boons


def test_bless_weapon_adds_two_dice_of_damage():
    assert at_the_ready("Bless Weapon").options["attack:foe-1"].about[2] == "5D+2"


def test_bless_person_adds_a_die_of_agility():
    assert spent(hold(at_the_ready("Bless Person")).script(1, 1, 1, 1).play("attack:foe-1"))


def test_a_cursed_foe_loses_a_turn_for_a_wild_one():
    scene = pause(pause(at_the_ready("Curse"), 1, 1, 1))
    assert len(scene.events(events.Struck)) == 1 and scene.state.fight.round == 4


def test_countermagic_stops_spells_that_do_not_beat_29():
    sorcerer = dummy(
        specials=["sorcery"], ranged={"weapon": "bolt", "attack": "6D", "damage": "4D"}
    )
    scene = pause(at_the_ready("Countermagic", foes=sorcerer), 5, 5, 5, 5, 5, 4)
    assert "comes apart" in scene.story and not scene.events(events.Struck)


def test_healing_is_a_healing_roll_once_for_each_patient():
    scene = room(caster("miracles"), hero("Faro", body=10))
    scene.script(2, 2, 2, 1, *[3] * 5, 4, 4, 4).play("cast:healing:2")
    assert scene.heroes[1].body == 22 and "cast:healing:2" not in scene.options


def test_healing_in_a_fight_gets_the_fallen_up():
    fallen = hero("Faro", body=2, status="down")
    scene = fight(caster("miracles"), then=4)
    fallen.id = "2"
    scene.heroes.append(fallen)
    assert hold(scene).refresh().play("cast:healing").heroes[1].status == "up"


def test_a_miracle_that_fails_on_a_wild_one_is_barred_until_a_rest():
    scene = room(caster("miracles", body=20), then=2).script(1, 1, 1, 1).play("cast:healing:1")
    assert "cast:healing:1" not in scene.options
    assert "cast:healing:1" in scene.play("rest").options


def test_each_casting_after_the_fifth_is_harder():
    scene = room(*(caster("magic", castings=n) for n in (4, 5, 6)))
    assert [casting.terms(scene.delve, h, "Mystic Bolt")[1] for h in scene.heroes] == [10, 11, 12]


def test_cleansing_ends_a_curse():
    scene = befall(room(caster("miracles")), fx.Afflict(condition="cursed"))
    assert not scene.script(*just("Cleansing")).play("cast:cleansing:1").heroes[0].conditions


@pytest.mark.parametrize(("dice", "minutes"), [([3, 3, 3, 3], 10), ([5, 5, 6, 6], 100)])
def test_a_glow_stone_lasts_longer_for_a_good_roll(dice, minutes):
    scene = room(caster("magic"), lit=False).script(*dice).play("cast:glow-stone")
    assert scene.view.light == "glow" and scene.state.glow_until == minutes


@pytest.mark.parametrize("name", ["Second Sight", "Omen"])
def test_divination_uncovers_what_is_hidden(name):
    scene = room(
        caster(SPELLS[name].power), features=[{"id": "f", "name": "a niche", "hidden": True}]
    )
    assert "f" in scene.script(*just(name)).play(f"cast:{slug(name)}").delve.world.found


@pytest.mark.parametrize(("band", "offered"), [("difficult", True), ("very difficult", False)])
def test_open_lock_opens_locks_up_to_18(band, offered):
    links = [{"kind": "locked", "band": band}]
    scene = room(caster("magic"), adventure={"links": links}, then=2).play("go:east-1")
    assert ("work:open-lock:east-1" in scene.options) == offered
    if offered:
        assert scene.play("work:open-lock:east-1", "go:east-1").state.area == "2"


@pytest.mark.parametrize(("name", "tag"), [(n, tag) for n, s in SPELLS.items() for tag in s.solves])
def test_spells_solve_features_by_their_tags(name, tag):
    scene = obstacle(tag, caster(SPELLS[name].power), then=5)
    assert "go:east-1" in scene.play(f"work:{slug(name)}:thing").options


@pytest.mark.parametrize(
    ("name", "tag"), [(n, tag) for n, q in QUALITIES.items() for tag in q.solves]
)
def test_special_abilities_solve_features_by_their_tags(name, tag):
    assert (
        "go:east-1"
        in obstacle(tag, hero(qualities=[name])).play(f"knack:{slug(name)}:thing").options
    )


def test_nothing_can_be_cast_where_magic_fails():
    scene = obstacle("lock", caster("magic"), caster("miracles", body=9), rules=["no-magic"])
    assert not [option for option in scene.options if option.startswith(("cast", "work"))]
    assert not scene.delve.with_trait("arcane")


def test_a_thing_breaks_when_ten_points_have_got_past_its_toughness():
    scene = obstacle("wood").script(*[3, 3, 3, 4, 4] * 3).play("smash:thing")
    assert "9 of 10" in scene.story
    assert "go:east-1" in scene.script(3, 3, 3, 5, 5).play("smash:thing").options
