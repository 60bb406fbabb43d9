"""What the drawing page shows: the things that can be picked, and a panel for the one that is."""

from collections.abc import Iterator

from markupsafe import Markup

from undercroft import english, limits
from undercroft.adventure.places import Area, Link
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell, Glyph
from undercroft.drawing.canvas import Canvas
from undercroft.drawing.doors import KEYED, DoorKind, holder_of, kind_of
from undercroft.generator.layouts.grid import bounds
from undercroft.generator.rerolling import is_blank
from undercroft.render.map import pen, pieces
from undercroft.web import pages
from undercroft.web.advice import with_names

DOORS: dict[DoorKind, str] = {
    "door": "Door",
    "locked": "Locked door",
    "secret": "Secret door",
    "stuck": "Stuck door",
    "sealed": "Sealed door",
    "one-way": "One-way door",
    "portcullis": "Portcullis",
    "double": "Double door",
    "arch": "Archway",
    "opening": "Opening",
}


def picture(glyph: Glyph) -> Markup:
    return Markup(pen.uncoloured(pieces.DRAWINGS[glyph]))


def plan(site: Site, floor: int) -> list[dict[str, object]]:
    """All that can be picked on a floor. Of two things in one cell, the later is on top."""
    adventure, reached = site.adventure, Canvas(site.adventure).depths()
    areas = [area for area in adventure.areas if area.floor == floor]
    things: list[dict[str, object]] = [
        {
            "id": f"area/{area.id}",
            "kind": area.kind,
            "name": _title(area),
            "cells": area.cells,
            "goal": area.id == adventure.goal and site.has_goal,
            "unjoined": area.id not in reached,
        }
        for area in areas
    ]
    for link in adventure.links:
        if cells := _cells(site, link, floor):
            name = _link_title(link)
            things.append({"id": f"link/{link.id}", "kind": "link", "name": name, "cells": cells})
    things += (
        {"id": f"feature/{f.id}", "kind": "feature", "name": f.name, "cells": [f.cell]}
        for area in areas
        for f in area.features
        if f.cell
    )
    return things


def _cells(site: Site, link: Link, floor: int) -> list[Cell]:
    ends = zip((link.a, link.b), link.ends, strict=True)
    here = [end for area, end in ends if site.areas[area].floor == floor]
    if len(here) < 2:
        return here
    if link.cell or link.kind == "opening":
        return [link.cell] if link.cell else []
    return [link.ends[site.areas[link.a].kind == "room"]]


def floors_of(site: Site, chosen: str) -> list[int]:
    """Those on which it can be seen. None if it is no longer there."""
    kind, _, name = chosen.partition("/")
    areas: tuple[str, ...] = ()
    if kind == "area" and name in site.areas:
        areas = (name,)
    elif kind == "link" and name in site.links:
        areas = site.links[name].a, site.links[name].b
    elif kind == "feature" and name in site.features:
        areas = (site.home[name],)
    return [site.areas[area].floor for area in areas]


def panel(site: Site, chosen: str) -> Markup:
    kind, _, name = chosen.partition("/")
    rooms = {a.id: _title(a) for a in site.adventure.areas if a.kind == "room"}
    if not floors_of(site, chosen):
        blank = sum(is_blank(area) and not area.locked for area in site.adventure.areas)
        return pages.macro("draw/panels", "overview")(rooms, blank)
    if kind == "feature":
        return pages.macro("draw/panels", "feature")(site.features[name], site.home[name])
    if kind == "link":
        return _link_panel(site, site.links[name])
    area = site.areas[name]
    return pages.macro("draw/panels", "area")(
        area,
        box=bounds(area.cells),
        rooms=rooms,
        ways={k.id: _way(k, area.id) for k in site.links_at[name]},
        blank=is_blank(area) and not area.locked,
        entrance=name == site.adventure.entrance,
        goal=name == site.adventure.goal and site.has_goal,
        needs_prize=not site.has_goal,
        limits=limits,
    )


def _link_panel(site: Site, link: Link) -> Markup:
    keyed = link.kind in KEYED
    keys = {i.id: i.name for i in site.adventure.items if i.kind == "key" or i.id in link.keys}
    return pages.macro("draw/panels", "link")(
        link,
        title=_link_title(link),
        ends=[_title(site.areas[end]) for end in (link.a, link.b)],
        doors=DOORS if link.kind not in ("stairs", "trapdoor") else {},
        kind=kind_of(link),
        keys=keys if keyed else None,
        holders=dict(_holders(site)) if keyed else {},
        holder=holder_of(site, link.keys[0]) if len(link.keys) == 1 else "",
    )


def _holders(site: Site) -> Iterator[tuple[str, str]]:
    for area in site.adventure.areas:
        if area.kind == "room" or area.things:
            yield area.id, _title(area)
            yield from ((g.id, f"{area.id}, carried by {g.name}") for g in area.groups)
            yield from ((f.id, f"{area.id}, in {f.name}") for f in area.features)


def verdict(site: Site) -> Markup:
    faults, warnings = prove(site.adventure)
    if not site.has_goal:
        rest = (fault for fault in faults if not fault.startswith("The goal"))
        faults = (*rest, "There is no goal yet. Select a room, and make it the goal.")
    return pages.macro("draw/panels", "verdict")(with_names(site, (*faults, *warnings)))


def _title(area: Area) -> str:
    plain = f"{'Room' if area.kind == 'room' else 'Corridor'} {area.id}"
    return f"{plain}: {area.name}" if area.name else plain


def _link_title(link: Link) -> str:
    names = {str(kind): name for kind, name in DOORS.items()}
    return names.get(kind_of(link)) or english.capital(link.kind)


def _way(link: Link, area: str) -> str:
    heading = english.capital(link.heading(area))
    return f"{heading}: {_link_title(link).lower()} to {link.beyond(area)}"
