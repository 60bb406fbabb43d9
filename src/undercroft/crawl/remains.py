"""The party's dead: left where they fell, carried or buried, and how they are remembered."""

from undercroft.crawl import clock, events, informing
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Hero, Remains
from undercroft.engine.choices import Move, Phrase, Price

BURIAL_MINUTES = 60
ROAD_MINUTES = 120
"""That a body adds to the road to town."""
_SUBJECT = Phrase("the-fallen")


def of(delve: Delve, hero: Hero) -> Remains:
    """A game that was saved before bodies had a place carried all its dead."""
    return delve.world.remains.get(hero.id, "carried")


def fall(delve: Delve, hero: Hero) -> None:
    phase = delve.state.phase
    inside = phase == "dungeon"
    delve.world.remains[hero.id] = "lying" if inside else "home" if phase == "town" else "carried"


def at_hand(delve: Delve, hero: Hero) -> bool:
    """Whether the party has this dead character's body before it."""
    state, remains = delve.state, of(delve, hero)
    if remains == "lying":
        return state.phase == "dungeon" and hero.area == state.area
    return remains == "carried" or (remains == "home" and state.phase == "town")


def carried(delve: Delve) -> list[Hero]:
    if not (remains := delve.world.remains):
        return []
    dead = (hero for hero in delve.state.heroes if hero.status == "dead")
    return [hero for hero in dead if remains.get(hero.id) == "carried"]


def moves(delve: Delve) -> list[Move]:
    """Each body needs a bearer, and someone must have their hands free."""
    offered: list[Move] = []
    for hero in delve.state.heroes:
        if hero.status != "dead" or not at_hand(delve, hero):
            continue
        bury = _move("bury", hero, "buried")
        bury.price, bury.note = Price(BURIAL_MINUTES, "minutes"), Phrase("takes", (BURIAL_MINUTES,))
        if of(delve, hero) == "carried":
            bury.tags = ("aside",)
            offered.append(lay := _move("lay-down", hero, "lying"))
            lay.tags = ("aside",)
        elif len(delve.able()) > len(carried(delve)) + 1:
            offered.append(carry := _move("carry", hero, "carried"))
            carry.note = Phrase("a-burden")
        offered.append(bury)
    return offered


def _move(verb: str, hero: Hero, remains: Remains) -> Move:
    key, args = f"{verb}:{hero.id}", (hero, remains)
    return Move(key, verb, (hero.name,), _SUBJECT, target=hero.as_target, act=_see_to, args=args)


def _see_to(delve: Delve, hero: Hero, remains: Remains) -> None:
    delve.world.remains[hero.id], hero.area, hero.waiting = remains, delve.state.area, False
    delve.table.tell(events.Tended(remains, hero.name))
    if remains == "buried":
        clock.spend(delve, BURIAL_MINUTES)


def bring_home(delve: Delve) -> None:
    """The party has come into town."""
    if bodies := carried(delve):
        for hero in bodies:
            delve.world.remains[hero.id] = "home"
            delve.table.tell(events.Tended("home", hero.name))
        clock.spend(delve, ROAD_MINUTES, burning=False)


def fate(delve: Delve, hero: Hero) -> Phrase:
    """Of a dead character, once the game is over. Survivors take along whoever is at hand."""
    remains = of(delve, hero)
    if remains == "home" or (at_hand(delve, hero) and delve.living()):
        return Phrase("fate-home")
    place = informing.name_of(delve.site.areas.get(hero.area) or delve.area)
    return Phrase("fate-buried" if remains == "buried" else "fate-left", (place,))


def epitaphs(delve: Delve) -> list[str]:
    """For each of the dead: "Edda, buried in the Crypt"."""
    words = delve.rules.narrator.words
    dead = (hero for hero in delve.state.heroes if hero.status == "dead")
    return [f"{hero.name}, {words(fate(delve, hero))}" for hero in dead]


def remember(delve: Delve) -> None:
    for hero in delve.state.heroes if delve.living() else ():
        if hero.status == "dead":
            delve.table.tell(events.Remembered(hero.name, fate(delve, hero)))
