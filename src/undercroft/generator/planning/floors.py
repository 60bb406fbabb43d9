"""Lays out each floor, and joins them with stairs and trapdoors."""

from collections.abc import Sequence
from itertools import pairwise

from undercroft.adventure.places import Area, Floor, Link, Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.content.theme_content import ThemeContent
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import lay_out
from undercroft.generator.planning.design import Design
from undercroft.generator.planning.doorways import resealed, settled, unbuilt
from undercroft.generator.planning.dungeon import BareDungeon, inner_cells

_TRAPDOORS = {"slog": 0.6, "rooms": 0.3, "caves": 0.3}
"""The chance of one on each floor. A layout with one true path allows no such shortcut."""


def lay_out_floors(
    design: Design,
    layout: str,
    rooms: Sequence[int],
    content: ThemeContent,
    imported: Plan | None = None,
    encounters: int = 0,
) -> BareDungeon:
    seed, plans = design.options.seed, list(imported.floors) if imported else []
    drawn = len(plans)
    for floor in range(len(plans) + 1, len(rooms) + 1):
        ids = [area.id for plan in plans for area in plan.areas]
        plans.append(
            lay_out(
                layout,
                Stream(seed, "layout", floor),
                rooms[floor - 1],
                floor=floor,
                first_room=1 + max((int(room) for room in ids if room.isdecimal()), default=0),
                first_passage=1 + sum(a.kind == "passage" for plan in plans for a in plan.areas),
            )
        )
    plans[drawn:] = (
        settled(Stream(seed, "locks", plan.floor.number), plan, lived_in=bool(design.truth))
        for plan in plans[drawn:]
    )
    if design.truth and plans[drawn:]:
        whole = content.holds_whole(design.story, sum(rooms), encounters)
        seal = content.stories[design.story].seal
        plans[-1] = resealed(plans[-1], seal if whole else None)
    wild = design.purposes[:1] == ["natural"] or content.theme.outdoors
    links = [link for plan in plans[:drawn] for link in plan.links]
    links += (unbuilt(link) if wild else link for plan in plans[drawn:] for link in plan.links)
    for upper, lower in pairwise(plans):
        descent = Stream(seed, "descent", upper.floor.number)
        links += lower.stairs or _ways_down(descent, upper, lower)
    return BareDungeon(
        [_floor(plan.floor, len(plans), content) for plan in plans],
        [area for plan in plans for area in plan.areas],
        links,
        plans[0].entrance,
        plans[-1].goal,
        plans,
    )


def _floor(floor: Floor, floors: int, content: ThemeContent) -> Floor:
    if floors == 1:
        return floor
    names = [name for name in content.words["floors"] if "{" not in name]
    # The list runs from the top down, so the last floor takes the last name.
    if floors <= len(names):
        name = names[(floor.number - 1) * (len(names) - 1) // (floors - 1)]
    else:
        name = names[(floor.number - 1) * len(names) // floors] if names else ""
    mouths = floor.mouths if floor.number == 1 or floor.layout == "imported" else ()
    return floor.model_copy(update={"name": floor.name or name, "mouths": mouths})


def _ways_down(stream: Stream, upper: Plan, lower: Plan) -> list[Link]:
    above = {area.id: area for area in upper.areas}
    below = {area.id: area for area in lower.areas}
    ways = [(above[upper.goal], below[lower.entrance], "stairs")]
    if stream.chance(_TRAPDOORS.get(upper.floor.layout, 0)):
        tops, landings = _plain_rooms(upper), _plain_rooms(lower)
        if tops and landings:
            ways.append((stream.pick(tops), stream.pick(landings[:4]), "trapdoor"))
    return [
        Link.model_validate(
            {
                "id": f"{top.id}-{foot.id}",
                "a": top.id,
                "b": foot.id,
                "kind": kind,
                "direction": "down",
                "ends": (_clear_cell(top, upper), _clear_cell(foot, lower)),
            }
        )
        for top, foot, kind in ways
    ]


def _plain_rooms(plan: Plan) -> list[Area]:
    """Those that a trapdoor can join: no door that matters lies between them and the way in."""
    dungeon = BareDungeon([plan.floor], plan.areas, plan.links, plan.entrance, plan.goal)
    if any(link.one_way for link in plan.links):
        return []
    return [
        dungeon.areas[room]
        for room in dungeon.rooms[plan.floor.number]
        if room in dungeon.in_plain_reach and room not in (plan.entrance, plan.goal)
    ]


def _clear_cell(area: Area, plan: Plan) -> Cell:
    """The cell that is furthest from the doors, and dry."""
    doors = [link.ends[link.a != area.id] for link in plan.links if area.id in (link.a, link.b)]
    wet = {*plan.floor.water, *plan.floor.chasm}

    def room_round(cell: Cell) -> tuple[bool, int]:
        gaps = (abs(cell[0] - x) + abs(cell[1] - y) for x, y in doors)
        return cell not in wet, min(gaps, default=0)

    return max(inner_cells(area), key=room_round)
