"""Finding the way in and the goal on an imported map, and saying what had to be assumed."""

from collections.abc import Mapping

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.generator.layouts.numbering import numbered, tour
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, depths, in_plain_sight


def orient(sketch: Sketch, marked_goal: Cell | None = None) -> None:
    choose_entrance(sketch)
    choose_goal(sketch, marked_goal)


def choose_entrance(sketch: Sketch, first_room: Space | None = None) -> None:
    """Put first an entrance from which much of the map is open with no secret door."""
    parts: list[list[Space]] = []
    part_of: dict[Space, list[Space]] = {}
    for space in sketch.spaces:
        if space not in part_of:
            parts.append(list(depths(space, in_plain_sight)))
            part_of.update(dict.fromkeys(parts[-1], parts[-1]))
    largest = max(parts, key=_floor_in)
    entrances = [stair for stair in sketch.stairs if stair.kind == "entrance"]
    sizes = {id(part): _floor_in(part) for part in parts}
    reach = [sizes[id(part_of[stair.space])] for stair in entrances]
    # A few cells and a secret door are no way in; half of what another entrance offers will do.
    enough = max(max(reach, default=0) / 2, sizes[id(largest)] / 8)
    main = next((s for s, size in zip(entrances, reach, strict=True) if size >= enough), None)
    if main is None:
        main = southern_stair([first_room] if first_room and first_room in largest else largest)
        fault = (
            "The map's entrance leads almost nowhere" if entrances else "The map has no entrance"
        )
        sketch.warnings.append(f"{fault}, so one was put in the south wall of the first area.")
    sketch.stairs = [main, *(stair for stair in sketch.stairs if stair.cell != main.cell)]


def _floor_in(part: list[Space]) -> int:
    return sum(len(space.cells) for space in part)


def southern_stair(part: list[Space]) -> Stair:
    """On a cell that is floor already, so that the map is not changed."""
    space = max(part, key=lambda space: max(y for _, y in space.cells) + 3 * space.is_room)
    doorsteps = {end for way in space.ways for end in way.ends}
    cells = [cell for cell in space.cells if cell not in doorsteps] or space.cells
    bottom = max(y for _, y in cells)
    row = sorted(cell for cell in cells if cell[1] == bottom)
    return Stair(space, row[len(row) // 2], (0, 1))


def choose_goal(sketch: Sketch, marked: Cell | None) -> None:
    """The room that the map marks, or else a large one, far in, that leads nowhere else."""
    in_sight = depths(sketch.entrance, in_plain_sight)
    distance = _distances(sketch.entrance)
    rooms = [space for space in in_sight if space.is_room and space is not sketch.entrance]
    if marked:
        sketch.goal = next((room for room in rooms if marked in room.cells), None)
        if sketch.goal:
            return
        sketch.warnings.append(
            "The map's last room is at the entrance, or cannot be reached without a secret door, "
            "so the goal is in another."
        )
    if not rooms:
        sketch.goal = sketch.entrance
        if not sketch.entrance.is_room:
            sketch.goal = max(in_sight, key=distance.__getitem__)
            sketch.goal.kind = "room"
            sketch.warnings.append(
                "No room is in plain sight, so the farthest passage counts as one."
            )
        return
    farthest = max(distance[room] for room in rooms)
    ways_in = {stair.space for stair in sketch.stairs if stair.kind == "entrance"}

    def grandeur(room: Space) -> float:
        exits = sum(map(in_plain_sight, room.ways))
        size = min(len(room.cells), 49) * (0.3 if room in ways_in else 1)
        return size * distance[room] / (exits + 1)

    sketch.goal = max((room for room in rooms if distance[room] >= farthest * 2 / 3), key=grandeur)


def _distances(start: Space) -> dict[Space, int]:
    found = {start: 0}
    queue = [start]
    for space in queue:
        for way in space.ways:
            if (other := way.beyond(space)) not in found:
                found[other] = found[space] + 1
                queue.append(other)
    return found


def finish(
    sketch: Sketch,
    name: str,
    floor: int = 1,
    ids: Mapping[Space, str] | None = None,
    order: list[Space] | None = None,
) -> Plan:
    texts = [sketch.title, sketch.story, sketch.notes]
    texts += [text for space in sketch.spaces for text in (space.name, space.note)]
    texts += [text for way in sketch.ways for text in (way.name, way.notes)]
    limits.within(max(map(len, texts)), limits.TEXT_LENGTH, "characters in one note", name)
    order = order or tour(sketch)
    plan = numbered(sketch, "imported", floor=floor, order=order, ids=ids)
    reached = depths(sketch.entrance)
    for stair in sketch.stairs if floor > 1 else ():
        if stair.space not in reached:
            reached |= depths(stair.space)
    cut_off = [a for space, a in zip(order, plan.areas, strict=True) if space not in reached]
    if not cut_off:
        return plan
    names = [area.id for area in cut_off[:8]]
    if len(cut_off) > len(names):
        names.append(f"{len(cut_off) - len(names):,} more")
    cells = english.counted(sum(len(area.cells) for area in cut_off), "cell")
    warning = (
        f"Nothing joins {'area' if len(cut_off) == 1 else 'areas'} {english.listed(names)} "
        f"({cells}) to the entrance. That part is drawn, but the party cannot get there."
    )
    return plan.model_copy(update={"warnings": (*plan.warnings, warning)})
