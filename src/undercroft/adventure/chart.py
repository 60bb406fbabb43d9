"""What may be drawn of one floor. Every map is drawn from a chart and from nothing else.

A chart is built up from what its reader may know, so a renderer has no secret to leak.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from undercroft.adventure.furniture.arranging import glyph_of
from undercroft.adventure.furniture.kinds import Fitting, Piece
from undercroft.adventure.furniture.placing import arranged
from undercroft.adventure.looks import Look, look_for
from undercroft.adventure.marks import Mark, Route, marks, patrols
from undercroft.adventure.places import Area, Link, LinkKind, Mouth, Shape
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell, Direction, Form, Glyph


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    """Empty for an area that the reader knows only from someone else's map."""
    kind: Literal["room", "passage"]
    cells: tuple[Cell, ...]
    shape: Shape
    label: str = ""
    note: str = ""
    lit: bool = False
    apse: Direction | None = None
    form: Form | None = None
    name: str = ""


@dataclass(frozen=True, slots=True)
class Doorway:
    kind: LinkKind
    style: str
    cell: Cell | None
    """Its own cell; None where two areas touch, and for stairs and trapdoors between floors."""
    near: Cell
    """The known cell beside it, or the one that holds the stairs or trapdoor."""
    direction: Direction
    """Away from `near`."""
    far_known: bool
    exit: str = ""
    """In play: the exit's id, if it leads from where the party is."""


@dataclass(frozen=True, slots=True)
class Furniture:
    glyph: Glyph | Fitting
    cell: Cell
    at: tuple[float, float]
    """Its middle, in cells."""
    size: tuple[float, float]
    """From west to east and from north to south, in cells."""
    turn: int = 0
    scale: float = 1
    keyed: bool = False
    """It is a feature, where the rest are props and fittings."""


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    floor: int
    floor_name: str
    """Empty in an adventure of one floor."""
    regions: tuple[Region, ...]
    doorways: tuple[Doorway, ...]
    mouths: tuple[Mouth, ...]
    furniture: tuple[Furniture, ...]
    water: tuple[Cell, ...]
    chasm: tuple[Cell, ...]
    columns: tuple[tuple[float, float], ...]
    party: tuple[str, ...] = ()
    """The areas where characters stand, those who are acting first."""
    look: Look = field(default_factory=Look)
    marks: tuple[Mark, ...] = ()
    patrols: tuple[Route, ...] = ()

    def cells(self) -> set[Cell]:
        """All the floor that it shows."""
        cells = {cell for region in self.regions for cell in region.cells}
        cells.update(door.cell for door in self.doorways if door.cell)
        cells.update(mouth.cell for mouth in self.mouths)
        return cells


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What a player knows of the place."""

    entered: Container[str]
    found: Container[str] = ()
    """Secret doors and hidden features."""
    tried: Container[str] = ()
    """Doors whose true kind is known, and traps that are known for what they are."""
    mapped: Mapping[str, str] = field(default_factory=dict)
    """Areas known only from a map, with its notes."""
    exits: Mapping[str, str] = field(default_factory=dict)
    """The exit id of each link that leads from where the party is."""
    party: tuple[str, ...] = ()
    unlit: Container[str] = ()
    """Areas that have only been groped through."""
    doors: Mapping[str, str] = field(default_factory=dict)
    """Links that have been opened or closed since the adventure began."""
    numbered: bool = True
    referee: bool = False
    """The reader has the key: rooms are named, and creatures and treasure are marked."""
    moved: Mapping[str, str] = field(default_factory=dict)
    """For the referee: the area of each group that has left its own, or "" if it is gone."""


def referee_chart(site: Site, floor: int) -> Chart:
    """Everything."""
    secrets = {*site.links, *site.features}
    return chart(site, floor, Knowledge(site.areas, found=secrets, tried=secrets, referee=True))


def handout_chart(site: Site, floor: int) -> Chart:
    """The player's map: no secret doors or what lies only behind them, no traps, no numbers."""
    return chart(site, floor, Knowledge(handout_areas(site), numbered=False))


def handout_areas(site: Site) -> dict[str, None]:
    """Those that can be reached with no secret door, nearest first."""
    reached = dict.fromkeys([site.adventure.entrance])
    frontier = list(reached)
    for area in frontier:
        for link in site.exits(area):
            if not link.secret and link.beyond(area) not in reached:
                reached[link.beyond(area)] = None
                frontier.append(link.beyond(area))
    return reached


def chart(site: Site, floor: int, known: Knowledge) -> Chart:
    plan = site.floors[floor]
    areas = {
        area.id: area
        for area in site.adventure.areas
        if area.floor == floor and (area.id in known.entered or area.id in known.mapped)
    }
    doorways = tuple(
        _doorway(link, side, areas, known)
        for link in site.adventure.links
        if not link.secret or link.id in known.found
        for side in _sides_shown(link, areas)
    )
    mouths = tuple(
        mouth for mouth in plan.mouths if mouth.area in areas and mouth.area in known.entered
    )
    cells = {cell for area in areas.values() for cell in area.cells}
    cells.update(door.cell for door in doorways if door.cell)
    seen = [a for a in areas.values() if a.id in known.entered and a.id not in known.unlit]
    fitted = [arranged(site, area).fittings for area in seen if area.form]
    return Chart(
        title=site.adventure.title,
        floor=floor,
        floor_name=(plan.name or f"Floor {floor}") if len(site.floors) > 1 else "",
        regions=tuple(_region(area, known) for area in areas.values()),
        doorways=doorways,
        mouths=mouths,
        furniture=tuple(piece for area in seen for piece in _furniture(site, area, known)),
        water=(*(c for c in plan.water if c in cells), *(c for f in fitted for c in f.water)),
        chasm=(*(c for c in plan.chasm if c in cells), *(c for f in fitted for c in f.chasm)),
        columns=tuple((x, y) for x, y in plan.columns if (x // 1, y // 1) in cells),
        party=tuple(area for area in known.party if area in areas),
        look=site.adventure.look or look_for(site.adventure.theme),
        marks=tuple(marks(site, areas, known.moved)) if known.referee else (),
        patrols=tuple(patrols(site, areas)) if known.referee else (),
    )


def _sides_shown(link: Link, areas: Container[str]) -> list[str]:
    """A door is drawn once. Stairs that stay on one floor are drawn at each end."""
    sides = [side for side in (link.a, link.b)[: 1 + (link.kind != "trapdoor")] if side in areas]
    return sides if link.direction in ("up", "down") else sides[:1]


def _region(area: Area, known: Knowledge) -> Region:
    outline = Region("", area.kind, area.cells, area.shape, apse=area.apse)
    if area.id not in known.entered:
        return replace(outline, note=known.mapped[area.id])
    seen = replace(outline, lit=area.lit, form=area.form)
    if not known.numbered:
        return seen
    # A label on a passage would tell players that it holds something.
    keyed = area.kind == "room" or (
        known.referee and (area.features or area.groups or area.read_aloud)
    )
    name = area.name if known.referee and area.kind == "room" else ""
    return replace(seen, id=area.id, label=area.id if keyed else "", name=name)


def _doorway(link: Link, side: str, areas: Container[str], known: Knowledge) -> Doorway:
    kind = link.kind if link.id in known.tried else apparent_kind(link)
    if link.cell and link.id in known.tried and link.id in known.doors:
        if known.doors[link.id] != "open":
            kind = "stuck"
        elif kind in ("stuck", "locked", "sealed"):
            kind = "door"
    return Doorway(
        kind=kind,
        style=link.style,
        cell=link.cell,
        near=link.ends[side != link.a],
        direction=link.heading(side),
        far_known=link.beyond(side) in areas,
        exit=known.exits.get(link.id, ""),
    )


def apparent_kind(link: Link) -> LinkKind:
    """What a link looks like to someone who has not tried it."""
    return "door" if link.kind in ("stuck", "locked", "one-way") else link.kind


def _furniture(site: Site, area: Area, known: Knowledge) -> Iterator[Furniture]:
    if not (area.features or area.props or area.form or (area.kind == "room" and area.read_aloud)):
        return
    shown = {f.id for f in area.features if not f.hidden or f.id in known.found}
    traps = {f.id for f in area.features if f.kind == "trap" and f.id in known.tried} & shown
    shown -= {f.id for f in area.features if glyph_of(f) == "trap"} - traps
    for piece in arranged(site, area).pieces(shown):
        yield _drawn(piece)
        if piece.feature in traps and piece.glyph != "trap":
            yield _drawn(piece._replace(glyph="trap", turn=0, scale=0.7))


def _drawn(piece: Piece) -> Furniture:
    (width, height), at = piece.size, (piece.x / 10, piece.y / 10)
    turn, size = 0 if piece.glyph == "trap" else piece.turn, (width / 10, height / 10)
    return Furniture(piece.glyph, piece.cell, at, size, turn, piece.scale, bool(piece.feature))
