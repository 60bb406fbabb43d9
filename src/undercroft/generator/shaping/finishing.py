"""The last pass over a new adventure's map, once it is known what every room is."""

from collections.abc import Collection

from undercroft.adventure.contents import Feature
from undercroft.adventure.furniture import nouns
from undercroft.adventure.furniture.floor_space import FloorSpace
from undercroft.adventure.furniture.kinds import Box
from undercroft.adventure.furniture.placing import with_cells
from undercroft.adventure.furniture.room import Room
from undercroft.adventure.looks import Look, look_for, looks
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Cell
from undercroft.content.theme_content import ThemeContent
from undercroft.generator.layouts import LAYOUTS
from undercroft.generator.shaping.door_names import named
from undercroft.generator.shaping.locks import relocked
from undercroft.generator.shaping.outlines import FloorShaper


def shaped(adventure: Adventure, content: ThemeContent) -> Adventure:
    """In its theme's look, with its shapes, doors and furniture. A person's map keeps its lines."""
    look, site = _look(content), Site(adventure)
    areas, floors, redrawn = dict(site.areas), [], set[str]()
    for floor in adventure.floors:
        if floor.layout in LAYOUTS:
            shaper = FloorShaper(site, floor, look)
            shaper.shape()
            areas |= shaper.areas
            redrawn.update(shaper.areas)
            floor = floor.model_copy(update={"columns": tuple(shaper.columns)})
        floors.append(floor)
    changes = {"look": look, "areas": tuple(areas.values()), "floors": tuple(floors)}
    site = Site(adventure.model_copy(update=changes))
    dug = {floor.number for floor in floors if floor.layout in LAYOUTS}
    links = relocked(site, dug) if adventure.story.truth else list(adventure.links)
    links = [_refitted(site, link, redrawn) for link in named(site, links, content, dug)]
    return furnished(site.adventure.model_copy(update={"links": tuple(links)}), areas)


def furnished(adventure: Adventure, areas: Collection[str]) -> Adventure:
    """In these areas, each feature that can be drawn and has no place is given one."""
    site = Site(adventure)
    placed = (with_cells(site, _with_glyphs(a)) if a.id in areas else a for a in adventure.areas)
    return adventure.model_copy(update={"areas": tuple(placed)})


def _look(content: ThemeContent) -> Look:
    natural = content.name not in looks() and content.theme.purposes[0] == "natural"
    return content.theme.style or look_for("caves" if natural else content.name)


def _with_glyphs(area: Area) -> Area:
    def drawn(feature: Feature) -> Feature:
        glyph = not (feature.glyph or feature.written) and nouns.glyph_named(feature.name)
        return feature.model_copy(update={"glyph": glyph}) if glyph else feature

    if not area.features:
        return area
    return area.model_copy(update={"features": tuple(map(drawn, area.features))})


def _refitted(site: Site, link: Link, redrawn: Collection[str]) -> Link:
    a, b = site.areas[link.a], site.areas[link.b]
    if a.floor != b.floor:
        pairs = zip((a, b), link.ends, strict=True)
        ends = (_stairhead(site, area) if area.id in redrawn else end for area, end in pairs)
        return link.model_copy(update={"ends": tuple(ends)})
    if link.a in redrawn and link.style == "arch" and a.shape == b.shape == "cave":
        return link.model_copy(update={"style": "plain"})
    return link


def _stairhead(site: Site, area: Area) -> Cell:
    """The whole, dry cell that is furthest from the doors."""
    room = Room(site, area)
    room.stairs = set()
    space = FloorSpace(room)
    doors = [k.ends[k.a != area.id] for k in site.links_at[area.id] if k.direction != "down"]
    doors += (way.cell for way in room.ways)

    def fitness(cell: Cell) -> tuple[bool, bool, int]:
        gap = min((abs(cell[0] - x) + abs(cell[1] - y) for x, y in doors), default=1)
        return gap > 0, space.fits(Box.of(cell, 2)) and cell not in room.apse, gap

    return max(sorted(room.body - room.water - room.chasm or room.body), key=fitness)
