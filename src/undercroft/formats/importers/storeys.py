"""Joining the floors of an imported map by their stairs, and keeping their author's numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from math import dist
from typing import NamedTuple

from undercroft import limits
from undercroft.adventure.places import Link, Plan
from undercroft.adventure.vocabulary import Cell, Direction
from undercroft.formats.importers.entrance_and_goal import (
    choose_entrance,
    choose_goal,
    finish,
    southern_stair,
)
from undercroft.generator.layouts.numbering import tour
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, depths, in_plain_sight


@dataclass(eq=False, slots=True)
class Storey:
    sketch: Sketch
    name: str = ""
    labels: dict[Space, str] = field(default_factory=dict)
    """The number or letter that each room bears, if any."""
    ups: set[Cell] = field(default_factory=set)
    """The entrances that are stairs up, and not doors."""


class _Flight(NamedTuple):
    start: Stair
    end: Stair
    direction: Direction


def stacked(storeys: Sequence[Storey], name: str) -> Plan:
    """The first floor, with the rest below it in the order that a party comes to them."""
    flights = [_flights(upper, lower) for upper, lower in pairwise(storeys)]
    descents = [[s for s in each.sketch.stairs if s.kind == "descent"] for each in storeys]
    for number, storey in enumerate(storeys):
        arrivals = flights[number - 1] if number else []
        if number and not arrivals:
            upper = storeys[number - 1]
            starts = [stair for stair in descents[number - 1] if stair in upper.sketch.stairs]
            arrivals.append(_assumed_flight(upper, starts, storey, number + 1))
        _orient(storey, arrivals)
    ids = _ids(storeys)
    plans = []
    for number, storey in enumerate(storeys, 1):
        arrivals = flights[number - 2] if number > 1 else []
        order = sorted(tour(storey.sketch), key=lambda space: _place_in_key(ids[space]))
        plan = finish(storey.sketch, name, number, ids, order if storey.labels else None)
        mouths = plan.floor.mouths[len(arrivals) :]
        changes = {
            "floor": plan.floor.model_copy(update={"name": storey.name, "mouths": mouths}),
            "labels": {ids[room]: label for room, label in storey.labels.items()},
            "stairs": _links(arrivals, ids),
        }
        plans.append(plan.model_copy(update=changes))
    limits.within(sum(len(s.sketch.rooms) for s in storeys), limits.ROOMS, "rooms in all", name)
    warnings = [
        f"Floor {plan.floor.number}: {warning}" if len(plans) > 1 else warning
        for plan in plans
        for warning in plan.warnings
    ]
    return plans[0].model_copy(update={"below": tuple(plans[1:]), "warnings": tuple(warnings)})


def _flights(upper: Storey, lower: Storey) -> list[_Flight]:
    """Stairs that answer each other, which then no longer lead off the map. A tower's go up."""

    def stairs(storey: Storey, way: Direction) -> list[Stair]:
        return [
            stair
            for stair in storey.sketch.stairs[: limits.FLOORS]
            if (stair.kind == "descent" if way == "down" else stair.cell in storey.ups)
        ]

    flights: list[_Flight] = []
    ways: tuple[tuple[Direction, Direction], ...] = (("down", "up"), ("up", "down"))
    for way, back in ways:
        pairs = [(start, end) for start in stairs(upper, way) for end in stairs(lower, back)]
        for start, end in sorted(pairs, key=lambda pair: dist(pair[0].cell, pair[1].cell)):
            if start in upper.sketch.stairs and end in lower.sketch.stairs:
                flights.append(_Flight(_taken(start, upper), _taken(end, lower), way))
        if flights or stairs(upper, "down"):
            break
    return flights


def _taken(stair: Stair, storey: Storey) -> Stair:
    storey.sketch.stairs.remove(stair)
    if stair.cell not in stair.space.cells:
        stair.space.cells.append(stair.cell)
    return stair


def _assumed_flight(upper: Storey, starts: list[Stair], lower: Storey, number: int) -> _Flight:
    ends = [stair for stair in lower.sketch.stairs if stair.kind == "entrance"]
    last = upper.sketch.goal or upper.sketch.entrance
    start = _taken(starts[0], upper) if starts else southern_stair([last])
    first = _in_key_order(lower)[:1] or lower.sketch.spaces
    end = _taken(ends[0], lower) if ends else southern_stair(first)
    lower.sketch.warnings.append(
        f"No stairs were drawn at both ends between floors {number - 1} and {number}, so some "
        "were added. To place them, type > on the upper floor and < on the lower."
    )
    return _Flight(start, end, "down")


def _orient(storey: Storey, arrivals: list[_Flight]) -> None:
    """The author's first room is the way in, if none is drawn, and their last is the goal."""
    sketch, keyed = storey.sketch, _in_key_order(storey)
    if arrivals:
        arrivals.sort(key=lambda flight: -len(depths(flight.end.space, in_plain_sight)))
        sketch.stairs[:0] = [flight.end for flight in arrivals]
    else:
        choose_entrance(sketch, keyed[0] if keyed else None)
    last = keyed[-1] if keyed else sketch.entrance
    fit = last is not sketch.entrance and last in depths(sketch.entrance, in_plain_sight)
    choose_goal(sketch, last.cells[0] if fit and len(keyed) > 1 else None)


def _in_key_order(storey: Storey) -> list[Space]:
    return sorted(storey.labels, key=lambda room: _place_in_key(storey.labels[room]))


def _place_in_key(label: str) -> tuple[str, int, str]:
    before, digits, after = [*re.split(r"(\d+)", label, maxsplit=1), "0", ""][:3]
    return before, int(digits), after


def _ids(storeys: Sequence[Storey]) -> dict[Space, str]:
    """A floor that starts its numbers again has them as a hotel does: 201, 202."""
    ids: dict[Space, str] = {}
    typed = {label for storey in storeys for label in storey.labels.values()}
    for number, storey in enumerate(storeys, 1):
        labels = storey.labels
        if not set(ids.values()).isdisjoint(labels.values()):
            taken = typed | set(ids.values())
            choices = (
                {room: f"{number}{label.zfill(width)}" for room, label in labels.items()}
                for width in count(2)
            )
            labels = next(choice for choice in choices if taken.isdisjoint(choice.values()))
            room = _in_key_order(storey)[0]
            storey.sketch.warnings.append(
                f"Its numbers are used on another floor, so room {storey.labels[room]} is "
                f"{labels[room]}, and so on."
            )
        ids |= labels
    highest = max((int(label) for label in ids.values() if label.isdecimal()), default=0)
    rooms: Iterator[int] = count(highest + 1)
    passages = count(1)
    for storey in storeys:
        for space in tour(storey.sketch):
            if space not in ids:
                ids[space] = str(next(rooms)) if space.is_room else f"p{next(passages)}"
    return ids


def _links(flights: Sequence[_Flight], ids: dict[Space, str]) -> tuple[Link, ...]:
    """The main stairs come last, since that is where a floor is taken to begin."""
    return tuple(
        Link(
            id=f"{ids[start.space]}-{ids[end.space]}" + (f"-{number}" if number > 1 else ""),
            a=ids[start.space],
            b=ids[end.space],
            kind="stairs",
            direction=direction,
            ends=(start.cell, end.cell),
        )
        for number, (start, end, direction) in reversed(list(enumerate(flights, 1)))
    )
