"""Fire magic: energy."""

from collections.abc import Sequence
from functools import partial

from undercroft.crawl.toolkit import Option, Use, surroundings, torches, town, travelling
from undercroft.rulesets.realms.catalogue import Defence
from undercroft.rulesets.realms.events import Did, Fought
from undercroft.rulesets.realms.fight import aftermath
from undercroft.rulesets.realms.fight.damage import hurt, slay
from undercroft.rulesets.realms.fight.state import Creature, Delve
from undercroft.rulesets.realms.magic.casting import (
    HOUR,
    Cast,
    Uses,
    at_many,
    at_one_foe,
    burst,
    caught,
    lucky_strike,
    simply,
)

MOST_CARRIED = 11
"""The wizard and ten allies."""


def light(cast: Cast) -> list[Use]:
    delve, fight = cast.delve, cast.delve.state.fight

    def glow() -> None:
        delve.table.tell(Did("globe", cast.caster.name, count=HOUR * cast.level))
        torches.glow(delve, HOUR * cast.level)
        if fight:
            fight.dark = False

    trolls = [
        Use(Option(troll.id, "kindle", (troll.name,)), partial(slay, delve, troll, "burnt"))
        for troll in (fight.creatures if fight else ())
        if troll.status == "down"
    ]
    return [*trolls, simply("globe", glow)]


def _missile(dice: int, defences: Sequence[Defence], cast: Cast) -> list[Use]:
    def on_hit(foe: Creature) -> None:
        damage = cast.dice(dice)
        cast.delve.table.tell(Fought("seared", foe.name, count=damage))
        hurt(cast.delve, foe, damage + lucky_strike(cast, foe), "fire")

    return at_one_foe(cast, defences, on_hit)


def magic_blast(cast: Cast) -> list[Use]:
    if not cast.foes:
        return []
    targets = caught(cast, 20, spares_caster=False)
    return at_many(cast, targets, ("agility",), lambda d: burst(cast, targets, d, 3, "fire"))


def teleport(cast: Cast) -> list[Use]:
    delve = cast.delve
    if delve.state.phase != "dungeon" or len(delve.living()) > MOST_CARRIED:
        return []

    def go(area: str | None) -> None:
        delve.table.tell(Did("teleport"))
        if fight := delve.state.fight:
            delve.state.came_by = None  # there is no running back to do
            aftermath.close(delve, fight, "fled")
        if area is None:
            to_town(delve)
        else:
            travelling.enter(delve, area)

    uses = [
        Use(Option(f"place:{number}", "to-place", (name,)), partial(go, area))
        for number, (area, name) in enumerate(_destinations(delve).items(), 1)
    ]
    if len(delve.present()) == len(delve.living()) and not delve.shut_in:
        uses.insert(0, simply("to-town", partial(go, None)))
    return uses


def to_town(delve: Delve) -> None:
    """With no road to walk."""
    state = delve.state
    state.phase, state.slipped, state.torch_lit = "road-out", [], False
    town.arrive(delve)


def _destinations(delve: Delve) -> dict[str, str]:
    """The known rooms of this floor, and the first that was entered on each of the others."""
    world, areas = delve.world, delve.site.areas
    places, floors = {}, {delve.area.floor}
    for area in (areas[known] for known in world.entered if known != delve.state.area):
        if area.kind == "room" and (area.floor == delve.area.floor or area.floor not in floors):
            floors.add(area.floor)
            where = "" if area.floor == delve.area.floor else f", on floor {area.floor}"
            places[area.id] = surroundings.name_of(delve, area) + where
    unsealed = _unsealed(delve) if world.mapped else set()
    for known, note in world.mapped.items():
        if known not in world.entered and known in unsealed and areas[known].kind == "room":
            places[known] = f"a room on the map{f' ({note})' if note else ''}"
    return places


def _unsealed(delve: Delve) -> set[str]:
    """The seal on a stair room is proof against magic, and guards all that lies beyond it."""
    reached, frontier = set(delve.world.entered), list(delve.world.entered)
    for area in frontier:
        for link in delve.site.exits(area):
            beyond = link.beyond(area)
            if beyond not in reached and surroundings.barrier(delve, link, area) != "sealed":
                reached.add(beyond)
                frontier.append(beyond)
    return reached


USES: dict[str, Uses] = {
    "Light": light,
    "Magic Dart": partial(_missile, 1, ("agility",)),
    "Magic Bolt": partial(_missile, 2, ("ac", "agility")),
    "Magic Blast": magic_blast,
    "Teleport": teleport,
}
