"""Characters and battles for scripted tests. Past the script, every die shows 1: all miss."""

from tests.scenes import Scene, row
from undercroft.adventure.contents import Group
from undercroft.crawl.moves import reactions
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import kinds as bestiary
from undercroft.rulesets.realms.kit.gear import Armour, Weapon

HIT = (6, 6, 6)
MISS = (1, 1, 1)
SAVED = (4, 3)
UNSAVED = (3, 3)
_DECLINED = ("luck-check", "luck-attack", "luck-dodge", "lucky-strike", "spare")


def character(name, career, weapon, armour=None, **sheet):
    return Adventurer(
        id="",
        name=name,
        career=career,
        weapon=Weapon(weapon) if isinstance(weapon, str) else weapon,
        armour=Armour(armour) if isinstance(armour, str) else armour,
        **{"hit_points": 40} | sheet,
    )


def warrior(weapon="longsword", name="Wulf", **sheet):
    return character(name, "warrior", weapon, **sheet)


def priest(level=9, **sheet):
    return character("Edda", "priest", "mace", level=level, **sheet)


def wizard(level=9, **sheet):
    return character("Odo", "wizard", "dagger", level=level, **{"rank": "back"} | sheet)


def group(*kinds, **fields):
    """Each kind is a bestiary name, or a name and a count."""
    counted = [(kind, 1) if isinstance(kind, str) else kind for kind in kinds]
    members = [bestiary()[name].creatures(count) for name, count in counted]
    return Group(**{"id": "foes", "name": "the foes", "folk": "raiders"} | fields, members=members)


def place(heroes, *rooms, answers=None, house=None, **adventure):
    heroes = heroes if isinstance(heroes, list) else [heroes]
    answers = dict.fromkeys(_DECLINED, "no") | (answers or {})
    rooms = rooms or ({}, {})
    site = row(*rooms, rules="realms", **adventure)
    return Scene(RULESET, site, heroes, then=1, answers=answers, **(house or {}))


def battle(heroes, *kinds, room=None, foes=None, dice=None, nerve=False, **options):
    """Foes have six hit points a die. The party goes first, unless the foes are given `dice`.

    They fight to the end, unless their `nerve` is to be tested.
    """
    enemy = group(*kinds, **(foes or {}))
    scene = place(heroes, {}, {"groups": [enemy]} | (room or {}), {}, **options)
    scene.play("go:east-1")
    hit_dice = sum(bestiary()[kind.name].hit_dice * kind.count for kind in enemy.members)
    scene.script(*[6] * hit_dice, *(dice or ()))
    scene.run(reactions.provoke, enemy, "foes" if dice is None else "party")
    if scene.state.fight:
        scene.state.fight.shaken = not nerve
    return scene


def foe(scene, number=1):
    return scene.state.fight.creatures[number - 1]


def conditions(who):
    return [condition.name for condition in who.conditions]


def cast(scene, spell, *aim, dice=()):
    """By the first character who has it, in a fight or out of one."""
    scene.script(*dice)
    direct = [key for key in scene.options if key.split(":")[:2] == ["cast", spell]]
    if direct:
        return scene.play(direct[0], *aim)
    return scene.play(next(key for key in scene.options if key.startswith("magic:")), spell, *aim)


def obstacle(*tags):
    return {"features": [{"id": "it", "name": "the problem", "kind": "obstacle", "tags": tags}]}
