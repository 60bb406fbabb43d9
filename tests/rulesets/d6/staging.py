"""Plain characters and foes, and rooms to put them in. The first die of a roll is the Wild Die."""

from tests.scenes import Scene, row
from undercroft.adventure.contents import Creatures
from undercroft.crawl import consequences
from undercroft.rulesets.d6 import RULESET, bestiary, codes
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import ATTRIBUTES
from undercroft.rulesets.d6.fight import turns

CLOSET = {"cells": [(0, 1), (1, 1)]}
"""So small that a fight in it starts within a free half Move."""


def hero(name="Ansa", skills=None, gear=("short sword",), power="", body=30, **fields):
    """3D in everything, 30 Body Points, and no points to spend. `skills` are whole codes."""
    made = Adventurer(
        id="",
        name=name,
        attributes=dict.fromkeys(ATTRIBUTES, 9) | ({"extranormal": 9} if power else {}),
        skills={skill: codes.read(code).score - 9 for skill, code in (skills or {}).items()},
        power=power,
        body=body,
        **{"most_body": 30, "points": 0, "fate": 0} | fields,
    )
    for thing in reversed(gear):
        made.take(thing)
    return made


def caster(power, **fields):
    """4D in every skill of the power."""
    skills = (
        ["alteration", "apportation", "conjuration"] if power == "magic" else ["favor", "strife"]
    )
    return hero(skills=dict.fromkeys([*skills, "divination"], "4D"), power=power, **fields)


def dummy(count=1, **numbers):
    plain = {"attack": "3D", "damage": "2D", "body": 100, "acumen": "1D"}
    return Creatures(
        name="Dummy", singular="dummy", plural="dummies", count=count, numbers=plain | numbers
    )


def monster(name, count=1):
    return bestiary.monsters()[name].creatures(count)


def room(*heroes, rules=(), then=None, answers=None, house=None, adventure=None, **area):
    area["rules"] = [{"rule": rule} for rule in rules]
    adventure = row(area, {}, rules="d6", **(adventure or {}))
    return Scene(RULESET, adventure, heroes or [hero()], then=then, answers=answers, **house or {})


def meeting(*heroes, foes=None, group=None, **area):
    foes = {
        "id": "g",
        "name": "them",
        "folk": "raiders",
        "members": [foes or dummy()],
        "alert": True,
    }
    return room(*heroes, groups=[foes | (group or {})], **CLOSET | area)


def fight(*heroes, foes=None, between=False, **area):
    """At its first turn. The foes go last, or `between` the first character and the rest."""
    scene = meeting(*heroes, foes=foes, **area)
    acumen = codes.read((foes or dummy()).numbers["acumen"]).dice
    later = [1, 1, 1] if between else [4, 4, 4]
    scene.script(5, 5, 5, *later * (len(scene.heroes) - 1), *[2] * acumen)
    then, scene.dice.then = scene.dice.then, scene.dice.then or 1  # for whom the foes go for
    scene.play("attack:them").dice.then = then
    return scene


def hold(scene):
    """Keep the foes from acting, so that a test can stop after one character's turn."""
    for foe in scene.state.fight.foes:
        foe.stance.balked = True
    return scene


def pause(scene, *dice):
    """The first character lets the turn go by with no defence, and these dice follow."""
    return scene.script(*dice).run(lambda delve: turns.end_turn(delve, delve.state.fight))


def befall(scene, effect, *dice):
    return scene.script(*dice).run(consequences.apply, (effect,))


def foe(scene, number=0):
    return scene.state.fight.foes[number]


def spent(scene):
    """Whether the rules rolled exactly the dice of the script."""
    return scene.dice.drawn == len(scene.dice.script)
