"""Characters, foes and scenes for the Diceless tests. No scene has any dice unless it says so."""

from tests.scenes import Scene, row
from undercroft.adventure.contents import Group
from undercroft.crawl import consequences, events
from undercroft.crawl.moves import reactions
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.bestiary import bestiary

HALL = [(x, y) for x in range(4, 7) for y in range(-2, 4)]
"""Cells that make the second room 60 ft long."""


def hero(name="Bjorn", talents=(), gear=(), **sheet):
    gear = [Gear.new(thing) if isinstance(thing, str) else thing for thing in gear]
    return Adventurer(id="", name=name, talents=list(talents), gear=gear, **sheet)


def apprentice(gear=(), **sheet):
    return hero("Wenna", ["Bookish"], gear, apprentice=True, **sheet)


def foes(kind="Brigands", rounds=3, bonus=(), count=2, plan=None, **fields):
    monster = bestiary()[kind] if isinstance(kind, str) else kind
    return Group.model_validate(
        {
            "id": "foes",
            "name": "the foes",
            "members": [monster.creatures(count)],
            "folk": monster.folk[0],
            "mind": monster.mind,
            "evil": monster.evil,
            "alert": "watchful" in monster.specials,
            "numbers": {"rounds": rounds, "bonus": list(bonus), **(plan or {})},
        }
        | fields
    )


def scene(heroes, *rooms, answers=None, dice=(), house=None, **adventure):
    paper = {"name": "Odo", "talents": "Mighty, Frugal, Healthy"}
    place = row(*rooms, house_rules=house or {}, party=[paper], **adventure)
    return Scene(RULESET, place, heroes, dice, answers={"spare": "no"} | (answers or {}))


def meeting(heroes, group, room=None, **options):
    """The party has walked in on `group`, in the second of three rooms."""
    return scene(heroes, {}, {"groups": [group], **(room or {})}, {}, **options).play("go:east-1")


def fight(heroes, group, room=None, surprised=None, **options):
    return meeting(heroes, group, room, **options).run(reactions.provoke, group, surprised)


def finish(game):
    """Trade blows to the end, sharing the wounds evenly."""
    while game.state.fight:
        game.play("always-share" if game.question else "attack")
    return game


def befall(game, *effects):
    return game.run(consequences.apply, effects)


def obstacle(*tags, skill=None, band="moderate"):
    approaches = [{"label": "Try", "test": {"skill": skill, "band": band}}] if skill else []
    feature = {"id": "bar", "name": "the bar", "kind": "obstacle", "tags": tags}
    return {"features": [feature | {"approaches": approaches}]}


def wounds(game):
    return [hero.wounds for hero in game.heroes]


def used(game):
    return [event.name for event in game.events(events.Used)]


def rounds_fought(game):
    return game.events(events.FightEnded)[-1].rounds


def brief(size):
    house = RULESET.house({})
    return Brief(
        RULESET.characters.ready_made(Stream(size), size, 1, house), 1, "fair", 1, 1, 6, house
    )
