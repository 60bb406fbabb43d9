"""Every spell, item and special does something."""

import pytest

from tests.rulesets.bx.staging import ambush, dummy, fight, foe, hero, meeting, monster, room, take
from undercroft.crawl.codec import to_plain
from undercroft.crawl.state import Condition
from undercroft.rulesets.bx import bestiary
from undercroft.rulesets.bx.catalogue import CONDITIONS, GEAR, POWERS, SLUGS, SPECIALS, SPELLS

CASTING = [*SPELLS, *(name for name, g in GEAR.items() if g.casts and "scroll of" not in name)]


def bearer(name):
    """Wounded, and suffering from whatever it cures."""
    if name in SPELLS:
        memory = SPELLS[name].reverses or name
        made = hero(next(iter(SPELLS[memory].levels)), level=6, spells=memory)
        made.spells, made.gear, power = [memory], (*made.gear, "mule"), SPELLS[name]
    else:
        made = hero(next(iter(GEAR[name].magic), "Fighter"), level=6)
        made.gear, power = (*made.gear, "shield", name), POWERS[GEAR[name].casts]
    made.hp = 10
    mild = [cure for cure in power.cures if not CONDITIONS[cure].flags & {"idle"}]
    made.conditions = [Condition(cure, 999) for cure in mild[:1] if not power.heals]
    return made, power


def first(scene, name, ending=""):
    keys = (f"cast:{SLUGS[name]}{ending}", f"use:{SLUGS[name]}{ending}")
    return next(key for key in keys if key in scene.options)


@pytest.mark.parametrize("name", CASTING)
def test_each_use_of_a_spell_or_an_item_changes_the_game(name):
    _, power = bearer(name)
    uses = 0
    if power.targets not in ("", "beasts") and "peaceful" not in power.flags:
        foes = dummy(nature=next(iter(power.only), "person"))
        scene = fight(bearer(name)[0], hero(name="Bo"), foes=foes, answers={"spare": "no"})

        def state():
            caster = scene.heroes[0]
            return to_plain([*scene.state.fight.foes, *caster.conditions]), caster.hp

        before = state()
        take(scene, first(scene, name), *[20] * bool(power.touch))
        if scene.question:
            take(scene, "1")
        assert not scene.state.fight or state() != before
        uses += 1
    for tag in power.solves:
        tags = [tag, *(["writing"] if power.needs == "writing" else [])]
        thing = {"id": "t", "name": "the thing", "kind": "obstacle", "tags": tags}
        scene = room(bearer(name)[0], features=[thing])
        assert "t" in take(scene, first(scene, name, ":thing")).state.world.overcome
        uses += 1
    if power.meets:
        scene = meeting(bearer(name)[0], group={"mind": "animal"})
        take(scene, first(scene, name, ":them"))
        assert "g" in {*scene.state.slipped, *scene.state.world.edges, *scene.state.world.overcome}
        uses += 1
    if power.explores and power.explores != "doors":
        things = [
            {"id": "h", "name": "a cache", "hidden": True, "tags": power.senses},
            {"id": "p", "name": "a slab", "kind": "trap"},
        ]
        scene = room(bearer(name)[0], features=things)

        def known():
            world = scene.state.world
            found = len(world.found), len(world.examined), len(world.mapped)
            return found, scene.state.glow_until, scene.state.rations

        before = known()
        take(scene, first(scene, name))
        assert known() != before
        uses += 1
    assert uses or power.explores == "doors"


@pytest.mark.parametrize("name", SPECIALS)
def test_each_special_changes_a_fight(name):
    """Against the same figures and dice, whether the dice run high or low."""
    power = SPECIALS[name]
    element = next((f.removeprefix("immune-") for f in power.flags if "immune" in f), "cold")
    wand = {"fire": "fire balls", "cold": "cold", "lightning": "lightning bolts"}[element]

    def played(specials, face, rolls):
        attacks = "2 × claw (1d4+60)" if name == "lycanthropy" else "2 × claw (1d4)"
        foes = dummy(
            hit_dice="4", hp=8 if name == "heads" else 90, attacks=attacks, specials=specials
        )
        mage = hero("Magic-User", "Bo", gear=f"dagger, wand of {wand}")
        party, mage.rank = [hero(gear="sword, chainmail", hp=200), mage], "back"
        scene = ambush(*party, foes=foes)
        script = iter(rolls * 99)

        def faces(count, sides):
            if (count, sides) == (2, 6):
                return (1, 6) if face % 2 else (6, 1)
            return tuple(next(script) if sides == 20 else min(face, sides) for _ in range(count))

        scene.runner._dice = type("Dice", (), {"faces": staticmethod(faces), "drawn": 0})()
        scene.play("go:east-1")
        for _ in range(4):
            if scene.state.fight and not scene.question:
                scene.play(min(scene.options, key=lambda key: not key.startswith("use")))
        figures = [(h.hp, h.level, h.gear, h.conditions) for h in scene.heroes]
        return figures, scene.state.fight and foe(scene).hp, scene.story.count("by surprise")

    dice = [(face, rolls) for face in range(1, 6) for rolls in ([19, 1, 1], [19], [10], [12], [15])]
    assert any(played([name], *each) != played([], *each) for each in dice)


def test_every_special_and_condition_that_the_data_names_exists():
    for power in (*POWERS.values(), *SPECIALS.values()):
        assert CONDITIONS.keys() >= {*power.cures, *filter(None, [power.condition])}
    for kind in bestiary.monsters().values():
        stats = kind.stats()
        assert stats.specials == kind.specials, kind.name
        assert stats.melee or any(SPECIALS[name].when == "action" for name in stats.specials)


def test_sleep_takes_2d8_hit_dice_and_never_the_undead():
    scene = fight(hero("Magic-User"), hero(name="Bo"), foes=monster("Gnoll", 4))
    take(scene, "cast:sleep", 2, 3)
    assert [bool(one.condition("asleep")) for one in scene.state.fight.foes] == [1, 1, 0, 0]
    assert "cast:sleep" not in fight(hero("Magic-User"), foes=monster("Skeleton")).options


def test_a_fire_ball_is_a_die_a_level_and_half_on_a_save():
    mage = hero("Magic-User", level=5, spells="Fire Ball")
    scene = take(fight(mage, hero(name="Bo"), foes=dummy(2)), "cast:fire-ball", *[4] * 5, 15, 16)
    assert [one.hp for one in scene.state.fight.foes] == [80, 90]


def test_conjured_snakes_fight_and_can_be_grown():
    cleric = hero("Cleric", level=6, spells="Sticks to Snakes, Growth of Animal")
    scene = take(fight(cleric), "cast:sticks-to-snakes", 1, 1, 6)
    take(scene, "cast:growth-of-animal", 1, 20, 3, 20, 2)
    assert foe(scene).hp == 100 - 2 * (3 + 2)


def test_slow_poison_kills_when_its_time_is_up_unless_it_is_drawn():
    for cured, status in ((False, "dead"), (True, "up")):
        victim, cleric = hero(), hero("Cleric", "Bo", level=6, spells="Neutralize Poison")
        victim.conditions = [Condition("envenomed", 10)]
        scene = room(victim, cleric)
        take(scene, "cast:neutralize-poison:1 search" if cured else "search")
        take(scene, "go:east-1")
        assert scene.heroes[0].status == status
