"""Redraws the rooms of a floor, each in its own form."""

import math
from collections.abc import Callable, Iterator

from undercroft.adventure.furniture.kinds import KINDS
from undercroft.adventure.furniture.room import SIDES, Way, beside, way_of
from undercroft.adventure.looks import Look
from undercroft.adventure.places import Area, Floor, Shape
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import STEPS, Cell, Form
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import HEADING, in_reading_order, with_margin
from undercroft.generator.shaping.bodies import Body, Door, fitted

Point = tuple[float, float]

_SHAPES: dict[Form, Shape] = {
    "round": "round",
    "shaft": "octagon",
    "octagon": "octagon",
    "cave": "cave",
    "grove": "cave",
}
_FIRST = ("closet", "chamber", "gallery", "stair")
"""These mostly shrink, which leaves rock for the rest."""
_HOLLOWED: dict[Form, float] = {"closet": 0, "round": 0, "gallery": 0.25, "stair": 0.25}
"""The chance of a hollow in each side of a cave, where it is not the usual one."""
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class FloorShaper:
    def __init__(self, site: Site, floor: Floor, look: Look) -> None:
        self.site, self.floor, self.look = site, floor, look
        self.areas = {a.id: a for a in site.adventure.areas if a.floor == floor.number}
        self.owner = {cell: area.id for area in self.areas.values() for cell in area.cells}
        """Doorways, and the ground outside each way in, belong to no area."""
        for area in self.areas:
            self.owner.update((link.cell, "") for link in site.links_at[area] if link.cell)
        for mouth in floor.mouths:
            for distance in range(4):
                self.owner.setdefault(beside(mouth.cell, STEPS[mouth.direction], distance), "")
        self.wet = {*floor.water, *floor.chasm}
        self.columns: list[Point] = []

    def shape(self) -> None:
        """Leaves the new `areas` and `columns`."""
        adventure, forms = self.site.adventure, {}
        for area in self.areas.values():
            if area.kind == "room":
                forms[area.id] = area.form or self._usual_form(area.id)
            elif self.look.natural:
                self.areas[area.id] = area.model_copy(update={"shape": "cave"})
        for room in sorted(
            forms, key=lambda room: (forms[room] not in _FIRST, room != adventure.goal)
        ):
            area = self._reshaped(
                Stream(adventure.seed, "shape", room), self.areas[room], forms[room]
            )
            for cell in self.areas[room].cells:
                del self.owner[cell]
            self.owner.update(dict.fromkeys(area.cells, room))
            self.areas[room] = area

    def _usual_form(self, room: str) -> Form:
        adventure = self.site.adventure
        usual = Stream(adventure.seed, "form", room).pick(self.look.forms)
        return "hall" if room == adventure.goal and usual in _FIRST else usual

    def _reshaped(self, stream: Stream, area: Area, form: Form) -> Area:
        if area.shape == "cave" and (form not in _FIRST or not self.wet.isdisjoint(area.cells)):
            return area
        natural = self.look.natural or area.shape == "cave"
        hollows = _HOLLOWED.get(form, 0.55)
        if natural and form in ("round", "octagon", "cross", "nave", "shaft"):
            form = "pool" if form == "shaft" else "hall" if form in ("cross", "nave") else "grove"
        own, doors = set(area.cells), list(self._doors(area))

        def is_free(cell: Cell) -> bool:
            if cell in own:
                return True
            x, y = cell
            return all(self.owner.get((x + dx, y + dy), area.id) == area.id for dx, dy in _AROUND)

        least = _cells_needed(area) + 6 * (area.id == self.site.adventure.goal) + 2 * natural
        fit = fitted(stream, form, area.cells, doors, is_free, least)
        shape = "cave" if natural else _SHAPES.get(form, "square")
        if fit is None:
            if shape != "cave" and form in ("hall", "nave"):
                self.columns += (at for at in self.floor.columns if (at[0] // 1, at[1] // 1) in own)
            plain = area.shape if shape != "cave" else shape
            if plain == "round" and form in ("cell-block", "crypt"):
                plain = "square"
            return area.model_copy(update={"shape": plain})
        body, cells, necks = fit
        if shape == "cave":
            kept = with_margin(necks) | {door.way.cell for door in doors}
            cells = _eroded(stream, body, cells, kept, necks, is_free, hollows)
        else:
            self.columns += _columns(stream, body, form)
        changes = {
            "cells": tuple(in_reading_order(cells | necks)),
            "shape": shape,
            "apse": HEADING[body.apse] if body.apse else None,
        }
        return area.model_copy(update=changes)

    def _doors(self, area: Area) -> Iterator[Door]:
        for link in self.site.links_at[area.id]:
            if way := way_of(link, area.id):
                yield Door(way, link.secret)
        for mouth in self.floor.mouths:
            if mouth.area == area.id:
                step = STEPS[mouth.direction]
                yield Door(Way(beside(mouth.cell, step, -1), step), False)


def _cells_needed(area: Area) -> int:
    """For its furniture and its creatures, with floor to walk on."""
    kinds = [(KINDS[prop.glyph], prop.count) for prop in area.props]
    kinds += [(KINDS[feature.glyph], 1) for feature in area.features if feature.glyph]
    feet = sum(kind.width * kind.depth * min(8, count or kind.usual) for kind, count in kinds)
    creatures = sum(kind.count for group in area.groups for kind in group.members)
    return min(20, math.ceil(feet / 32 + (creatures + 4 * bool(creatures)) / 2))


def _eroded(
    stream: Stream,
    body: Body,
    cells: set[Cell],
    kept: set[Cell],
    necks: set[Cell],
    is_free: Callable[[Cell], bool],
    hollows: float,
) -> set[Cell]:
    """With its corners worn off and hollows in its sides."""
    cells = set(cells)
    for side in SIDES:
        (x, y), last = body.corners(side)
        along, length = (abs(side[1]), abs(side[0])), sum(last) - x - y + 1
        size = stream.between(2, max(2, length - 2))
        start = stream.between(0, length - size)
        hollow = {beside(beside((x, y), along, start + n), side) for n in range(size)}
        if (
            stream.chance(hollows)
            and all(map(is_free, hollow))
            and hollow.isdisjoint(with_margin(necks))
        ):
            cells |= hollow
            kept = kept | {beside(cell, side, -1) for cell in hollow}
    breadth = min(body.width, body.height)
    for x, y in body.corners() if breadth > 2 else ():
        dx, dy = (1 if x == body.left else -1), (1 if y == body.top else -1)
        if (x, y) not in kept and stream.chance(0.9 if breadth > 3 else 0.6):
            cells.remove((x, y))
            if breadth == 3:
                kept = kept | {(x + 2 * dx, y), (x, y + 2 * dy)}
            further = (x + dx, y) if stream.chance(0.5) else (x, y + dy)
            if breadth > 4 and further not in kept and stream.chance(0.6):
                cells.discard(further)
    return cells


def _columns(stream: Stream, body: Body, form: Form) -> list[Point]:
    left, top, width, height, apse = body
    if form == "round" and width >= 5 and stream.chance(0.4):
        turns = (math.tau * (n + 0.5) / 8 for n in range(8))
        x, y, radius = left + width / 2, top + height / 2, width / 2 - 0.9
        return [
            (round(x + radius * math.cos(a), 3), round(y + radius * math.sin(a), 3)) for a in turns
        ]
    if form not in ("hall", "nave") or min(width, height) < 4:
        return []
    xs, ys = range(left + 1, left + width), range(top + 1, top + height)
    lengthways = bool(apse[0]) if apse else width > height
    row, sides = (xs, ys) if lengthways else (ys, xs)
    if apse:
        row = row[:-1] if sum(apse) > 0 else row[1:]
    elif form == "hall" and len(row) % 2:
        row = row[::2]
    return [(a, b) if lengthways else (b, a) for a in row for b in (sides[0], sides[-1])]
