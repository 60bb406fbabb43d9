"""Hanging doors, and giving them keys."""

from typing import Literal

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Feature, Group, Item
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, replaced, signed
from undercroft.adventure.places import Link, LinkKind
from undercroft.adventure.removing import given, without
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import OPPOSITE, Cell, Part
from undercroft.drawing.canvas import Canvas, Drawn, Ground, fresh_id, ids_in
from undercroft.drawing.splitting import cut
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import across, ahead, beside, pieces

DoorKind = Literal[
    "door", "double", "arch", "opening", "stuck", "locked", "sealed", "portcullis", "secret",
    "one-way",
]  # fmt: skip
"""The kinds of link that stand in a wall, and two styles that users think of as kinds."""

KEYED: tuple[LinkKind, ...] = ("locked", "sealed")
_STYLED = {"double": "door", "arch": "opening"}
_NICHE = "key-niche"


def kind_of(link: Link) -> str:
    return link.style if _STYLED.get(link.style) == link.kind else link.kind


def place_door(adventure: Adventure, floor: int, cell: Cell, kind: DoorKind) -> Drawn:
    """In a doorway, in a wall between two areas or across a corridor, at the cell or next to it."""
    canvas = Canvas(adventure)
    ground = canvas.ground(floor)
    for near in (cell, *beside(cell)):
        link = (
            _link_at(canvas, ground, near)
            or _through_a_wall(canvas, ground, near)
            or (near == cell and _across_a_corridor(canvas, ground, near))
        )
        if link:
            return change_door(canvas.adventure(), link, kind)
    raise OptionError(
        "A door goes in a wall between two rooms, or across a straight corridor. "
        "To join rooms that are further apart, use Corridor."
    )


def _link_at(canvas: Canvas, ground: Ground, cell: Cell) -> str:
    if cell in ground.doorways:
        return ground.doorways[cell].id
    area = ground.owner.get(cell, "")
    gaps = (k for k in canvas.links_at(area) if not k.cell and canvas.is_level(k))
    narrow = (k.id for k in gaps if cell in k.ends and len(canvas.contact(k.a, k.b)) == 1)
    return next(narrow, "")


def _through_a_wall(canvas: Canvas, ground: Ground, cell: Cell) -> str:
    for step in ((1, 0), (0, 1)):
        cells = [ahead(cell, step, n) for n in (-1, 0, 1)]
        a, b = ground.owner.get(cells[0]), ground.owner.get(cells[2])
        if a and b and a != b and ground.is_wall(cell, step):
            return _hung(canvas, a, b, cells)
    return ""


def _across_a_corridor(canvas: Canvas, ground: Ground, cell: Cell) -> str:
    area = ground.owner.get(cell)
    if not area or canvas.is_room(area):
        return ""
    left = set(canvas.areas[area].cells) - {cell}
    for step in ((1, 0), (0, 1)):
        cells = [ahead(cell, step, n) for n in (-1, 0, 1)]
        walled = all(ahead(cell, across(step), n) not in ground.taken for n in (-1, 1))
        if walled and left.issuperset(cells[::2]) and len(pieces(left)) == 2:
            cut(canvas, area, [cell])
            owner = canvas.ground(canvas.areas[area].floor).owner
            return _hung(canvas, owner[cells[0]], owner[cells[2]], cells)
    return ""


def _hung(canvas: Canvas, a: str, b: str, cells: list[Cell]) -> str:
    """A one-way door will lead away from the entrance."""
    depths = canvas.depths()
    turned = depths.get(b, len(depths)) < depths.get(a, len(depths))
    link = canvas.new_link(b, a) if turned else canvas.new_link(a, b)
    canvas.hang(link, a, b, cells)
    return link.id


def change_door(adventure: Adventure, link: str, kind: DoorKind) -> Drawn:
    old = _door(adventure, link)
    if kind_of(old) == kind:
        return Drawn(adventure, f"link/{link}")
    changes = {
        "kind": _STYLED.get(kind, kind),
        "style": kind if kind in _STYLED else "plain",
        "keys": old.keys if kind in KEYED else (),
        # "An oak door" may no longer describe it.
        "name": old.name if "name" in old.written else "",
    }
    return Drawn(replaced(adventure, old.model_copy(update=changes)), f"link/{link}")


def turn_door(adventure: Adventure, link: str) -> Drawn:
    """A one-way door then opens from its other side."""
    old = _door(adventure, link)
    changes = {"a": old.b, "b": old.a, "ends": old.ends[::-1], "hints": old.hints[::-1]}
    turned = old.model_copy(update={**changes, "direction": OPPOSITE[old.direction]})
    return Drawn(replaced(adventure, turned), f"link/{link}")


def use_key(adventure: Adventure, link: str, key: str) -> Drawn:
    """The door is opened by a key that the adventure has already, or by none."""
    old = _door(adventure, link)
    if key and all(item.id != key for item in adventure.items):
        raise OptionError(f"There is no key {key[:80]!r}. Choose one from the list.")
    changes = {"keys": (key,) if key else (), "kind": old.kind if old.kind in KEYED else "locked"}
    return Drawn(replaced(adventure, old.model_copy(update=changes)), f"link/{link}")


def place_key(adventure: Adventure, link: str, name: str, holder: str) -> Drawn:
    """Makes the door's key, or moves the one that it has, to an area, a feature or a group."""
    site, door, name = Site(adventure), _door(adventure, link), name.strip()
    if not name:
        raise OptionError("The key has no name. Type one, such as “an iron key”.")
    if holder not in site.areas and holder not in site.home:
        raise OptionError(f"There is no {holder[:80]!r} to keep the key. Choose from the list.")
    if len(door.keys) == 1:
        key = site.items[door.keys[0]]
        adventure = replaced(adventure, key if name == key.name else signed(key, name=name))
    else:
        key = signed(Item(id=fresh_id("key", ids_in(adventure)), name=name, kind="key"), name=name)
        adventure = adventure.model_copy(update={"items": (*adventure.items, key)})
        adventure = use_key(adventure, link, key.id).adventure
    if holder_of(site, key.id) != holder:
        adventure = _kept_by(_taken_up(adventure, key.id, sparing=holder), key.id, holder)
    return Drawn(adventure, f"link/{link}")


def holder_of(site: Site, key: str) -> str:
    """The feature or group that gives a key, or the area if it lies in a niche of its own."""
    for area in site.adventure.areas:
        for thing in area.things:
            if key in given([thing]):
                return area.id if thing.id.startswith(_NICHE) else thing.id
    return ""


def _taken_up(adventure: Adventure, key: str, sparing: str) -> Adventure:
    only = fx.Gain(items=(key,))
    niches = [
        feature.id
        for feature in Site(adventure).features.values()
        if feature.id.startswith(_NICHE) and feature.id != sparing
        if feature.on_search == (only,) and not feature.written
    ]

    def without_it(part: Part) -> Part | None:
        if not isinstance(part, fx.Gain) or key not in part.items:
            return part
        left = tuple(item for item in part.items if item != key)
        return None if part == only else part.model_copy(update={"items": left})

    return remade(without(adventure, niches), without_it)


def _kept_by(adventure: Adventure, key: str, holder: str) -> Adventure:
    site, gain = Site(adventure), fx.Gain(items=(key,))
    if area := site.areas.get(holder):
        niche = Feature(
            id=fresh_id(_NICHE, ids_in(adventure)),
            name="a niche in the wall",
            kind="container",
            on_search=(gain,),
        )
        return replaced(adventure, area.model_copy(update={"features": (*area.features, niche)}))
    thing = site.groups.get(holder) or site.features[holder]
    field = "loot" if isinstance(thing, Group) else "on_search"
    return replaced(adventure, thing.model_copy(update={field: (*getattr(thing, field), gain)}))


def _door(adventure: Adventure, link: str) -> Link:
    canvas = Canvas(adventure)
    if not canvas.is_level(found := canvas.link(link)):
        raise OptionError("That leads to another floor, and is not a door. Choose a door.")
    return found
