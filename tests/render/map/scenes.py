"""Small hand-drawn places for the map tests."""

from typing import get_args

from undercroft.adventure.contents import Feature
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Link, Mouth
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import STEPS, Glyph

AWKWARD = '<b>#panic("x")</b> & $5 *Æthel* 竜'


def block(left, top, width, height):
    return tuple((x, y) for y in range(top, top + height) for x in range(left, left + width))


def link(a, b, near, direction, kind="door", *, touching=False, style="plain"):
    dx, dy = STEPS[direction]
    beside = (near[0] + dx, near[1] + dy)
    return Link(
        id=f"{a}-{b}",
        a=a,
        b=b,
        kind=kind,
        style=style,
        direction=direction,
        cell=None if touching else beside,
        ends=(near, beside if touching else (beside[0] + dx, beside[1] + dy)),
    )


def thing(glyph, cell):
    return Feature.model_construct(id=f"{glyph}{cell}", name=glyph, glyph=glyph, cell=cell)


def site(areas, links=(), title="The Proving Ground", **floor):
    return Site(
        Adventure.model_construct(
            title=title,
            rules="realms",
            entrance=areas[0].id,
            floors=(Floor(**floor),),
            areas=tuple(areas),
            links=tuple(links),
        )
    )


def vault(*, secret=True, title="The Proving Ground"):
    """Every shape of room, with its top-left cell at (7, -3). Room 6 is behind a secret door."""
    cave = set(block(15, 5, 7, 6)) - {(15, 5), (21, 5), (20, 5), (21, 10), (15, 10), (18, 8)}
    hall = (thing("altar", (9, -3)), thing("brazier", (7, -3)), thing("statue", (9, -1)))
    areas = [
        Area(id="1", cells=block(7, -3, 5, 5), features=hall, lit=True),
        Area(id="2", cells=block(15, -3, 5, 5), shape="round", features=(thing("well", (15, -3)),)),
        Area(id="3", cells=tuple(sorted(cave)), shape="cave"),
        Area(id="4", cells=block(7, 5, 5, 5), features=(thing("bridge", (9, 7)),)),
        Area(id="5", cells=block(13, 7, 1, 1), features=(thing("cage", (13, 7)),)),
        Area(id="p1", kind="passage", cells=block(13, -1, 1, 1)),
        Area(id="p2", kind="passage", cells=block(9, 3, 1, 2)),
        Area(id="p3", kind="passage", cells=block(18, 3, 1, 1)),
    ]
    links = [
        link("1", "p1", (11, -1), "east"),
        link("p1", "2", (13, -1), "east", "opening", style="arch"),
        link("1", "p2", (9, 1), "south", "locked"),
        link("p2", "4", (9, 4), "south", "opening", touching=True),
        link("2", "p3", (18, 1), "south", "portcullis"),
        link("p3", "3", (18, 3), "south", "opening"),
        link("4", "5", (11, 7), "east", "stuck"),
    ]
    if secret:
        areas.append(Area(id="6", cells=block(21, -3, 3, 3), features=(thing("coffin", (22, -2)),)))
        links.append(link("2", "6", (19, -2), "east", "secret"))
        links.append(link("5", "3", (13, 7), "east", "secret"))
    return site(
        areas,
        links,
        title,
        mouths=(Mouth(area="4", cell=(8, 10), direction="south"),),
        water=(*block(19, 7, 3, 3), (18, 9), (18, 10), (19, 10), (20, 10)),
        chasm=block(7, 7, 4, 1),
        columns=((8, -1), (11, 1), (8, 1), (11, -2)),
    )


def showroom():
    """Every glyph, and every kind of door in every style."""
    glyphs = get_args(Glyph)
    things = tuple(thing(glyph, (n % 14 * 2, 2 - n // 14 * 2)) for n, glyph in enumerate(glyphs))
    areas = [Area(id="1", cells=block(0, -14, 28, 18), features=things)]
    links = []
    kinds = ("opening", "door", "stuck", "locked", "sealed", "portcullis", "secret", "one-way")
    for column, kind in enumerate(kinds):
        above = "1"
        for row, style in enumerate(("plain", "arch", "steps", "double", "barred")):
            x, y = column * 3 + 2, row * 2 + 5
            areas.append(Area(id=f"p{column}{row}", kind="passage", cells=((x, y),)))
            links.append(link(above, areas[-1].id, (x, y - 2), "south", kind, style=style))
            above = areas[-1].id
    return site(areas, links, AWKWARD)
