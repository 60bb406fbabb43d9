"""Turns a sketch into a `Plan`, with its areas numbered as a party would meet them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from undercroft.adventure.places import Area, Floor, Link, Mouth, Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.generator.layouts.grid import HEADING, bounds, in_reading_order, towards
from undercroft.generator.layouts.sketch import Sketch, Space, any_way, in_plain_sight


def tour(sketch: Sketch) -> list[Space]:
    """Every space, as met by a party that sees out each side branch and the goal last."""
    parents: dict[Space, Space] = {}
    found = [sketch.entrance]
    for passable in (in_plain_sight, any_way):
        for space in found:
            for way in space.ways:
                other = way.beyond(space)
                if other not in parents and other is not sketch.entrance and passable(way):
                    parents[other] = space
                    found.append(other)
    weight = dict.fromkeys(found, 1)
    if sketch.goal in weight:
        weight[sketch.goal] += len(found)
    children: dict[Space, list[Space]] = {space: [] for space in found}
    for space in reversed(found[1:]):
        weight[parents[space]] += weight[space]
        children[parents[space]].append(space)
    order, stack = [], [sketch.entrance]
    while stack:
        order.append(stack.pop())
        stack += sorted(children[order[-1]], key=weight.__getitem__, reverse=True)
    order += [space for space in sketch.spaces if space not in weight]
    return sorted(order, key=lambda space: space is sketch.goal)


def numbered(
    sketch: Sketch,
    layout: str,
    *,
    floor: int = 1,
    first_room: int = 1,
    first_passage: int = 1,
    order: list[Space] | None = None,
    ids: Mapping[Space, str] | None = None,
) -> Plan:
    """Number everything, in the order of the `tour` unless another is given."""
    order = order or tour(sketch)
    rooms = (space for space in order if space.is_room)
    passages = (space for space in order if not space.is_room)
    ids = ids or {
        **{space: str(number) for number, space in enumerate(rooms, first_room)},
        **{space: f"p{number}" for number, space in enumerate(passages, first_passage)},
    }
    # An imported map keeps its own coordinates; ours start at the origin.
    cells = [cell for space in order for cell in space.cells]
    cells += [stair.cell for stair in sketch.stairs]
    left, top = (0, 0) if layout == "imported" else bounds(cells)[:2]

    def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple([(x - left, y - top) for x, y in cells])

    links = []
    uses: Counter[str] = Counter()
    for way in dict.fromkeys(way for space in order for way in space.ways):
        name = f"{ids[way.a]}-{ids[way.b]}"
        uses[name] += 1
        near, far = moved(way.ends)
        link = Link(
            id=name if uses[name] == 1 else f"{name}-{uses[name]}",
            a=ids[way.a],
            b=ids[way.b],
            kind=way.kind,
            direction=HEADING[towards(near, far)],
            ends=(near, far),
            cell=way.cell and moved([way.cell])[0],
            style=way.style,
            name=way.name,
            keys=way.keys,
            band=way.band,
            notes=way.notes,
        )
        links.append(link)
    mouths = (
        Mouth(area=ids[s.space], cell=moved([s.cell])[0], direction=HEADING[s.step], kind=s.kind)
        for s in sketch.stairs
    )
    areas = (
        Area(
            id=ids[space],
            floor=floor,
            kind=space.kind,
            cells=moved(in_reading_order(set(space.cells))),
            shape=space.shape,
            name=space.name,
            map_note=space.note,
        )
        for space in order
    )
    return Plan(
        floor=Floor(
            number=floor,
            layout=layout,
            notes=sketch.notes,
            mouths=tuple(mouths),
            water=moved(sketch.water),
            chasm=moved(sketch.chasm),
            columns=tuple((round(x - left, 3), round(y - top, 3)) for x, y in sketch.columns),
        ),
        areas=tuple(areas),
        links=tuple(links),
        entrance=ids[sketch.entrance],
        goal=ids[sketch.goal or sketch.entrance],
        keys={key: ids[space] for key, space in sketch.keys.items()},
        path=tuple(ids[space] for space in sketch.path),
        banks=tuple(tuple(ids[space] for space in bank) for bank in sketch.banks),
        title=sketch.title,
        story=sketch.story,
        warnings=tuple(sketch.warnings),
    )
