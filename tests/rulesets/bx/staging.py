"""Plain characters and monsters, and rooms to put them in."""

from tests.scenes import Scene, ScriptedDice, row
from undercroft.adventure.contents import Creatures
from undercroft.rulesets.bx import RULESET, bestiary


def hero(calling="Fighter", name="Hild", **lines):
    """10 in every ability, and 30 hit points."""
    sheet = {"name": name, "class": calling, "hp": 30, "gear": "dagger"} | lines
    if calling == "Cleric":
        sheet["gear"] = lines.get("gear", "mace, holy symbol")
    made = RULESET.characters.from_paper({key: str(value) for key, value in sheet.items()}, {})
    made.rank = "front"
    return made


def dummy(count=1, **numbers):
    plain = {"ac": 10, "hit_dice": "1", "hp": 100, "morale": 12, "nature": "person"}
    return Creatures(
        name="Dummy", singular="dummy", plural="dummies", count=count, numbers=plain | numbers
    )


def monster(name, count=1):
    return bestiary.monsters()[name].creatures(count)


def room(*heroes, then=None, answers=None, house=None, floor=None, beyond=None, **area):
    adventure = row(area, beyond or {}, {}, rules="bx", floor=floor)
    return Scene(RULESET, adventure, heroes or [hero()], then=then, answers=answers, **house or {})


def meeting(*heroes, foes=None, group=None, **area):
    them = {"id": "g", "name": "them", "folk": "raiders", "members": [foes or dummy()]}
    return room(*heroes, groups=[them | {"alert": True} | (group or {})], **area)


def ambush(*heroes, foes):
    """They wait in the room to the east, and attack on sight."""
    them = {"id": "g", "name": "them", "folk": "raiders", "members": [foes]}
    return room(*heroes, beyond={"groups": [them | {"alert": True, "attacks": True}]})


def fight(*heroes, foes=None, **area):
    """At the first character's turn, with the initiative won. Foes go for the first character."""
    scene = meeting(*heroes, foes=foes, **area).script(6, 1)
    then, scene.dice.then = scene.dice.then, 1
    scene.play("attack:them").dice.then = then
    return scene


def foe(scene, number=0):
    return scene.state.fight.foes[number]


class _Rigged(ScriptedDice):
    """Past the end of the script, two dice are 6 and 1, so that the party wins each initiative."""

    __slots__ = ()

    def faces(self, count, sides):
        if self.drawn >= len(self.script) and (count, sides) == (2, 6):
            self.script += [6, 1]
        return super().faces(count, sides)


def take(scene, moves, *dice, then=1):
    """Play these moves with these dice. Any other die shows `then`."""
    scene.dice.__class__, scene.dice.then = _Rigged, then
    return scene.script(*dice).play(*moves.split())
