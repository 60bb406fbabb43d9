"""Which faction holds each room, and where its chief holds court."""

from collections.abc import Sequence

from undercroft.content.theme_content import SceneCard
from undercroft.generator.planning.floor_to_fill import FloorToFill
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll

_ENCOUNTERS_FOR_COURTS = 4


def divide_territory(floor: FloorToFill) -> None:
    """Each side holds the rooms nearest its own heart, or one bank of the river."""
    dungeon, sides = floor.dungeon, len(floor.design.sides)
    inner = [room for room in floor.rooms[1:] if room in dungeon.depth and room != floor.last]
    first = floor.stream.pick(inner[: len(inner) // 2 + 1] or floor.rooms)
    courts = [side.court for side in floor.design.sides if side.court in floor.rooms]
    seats = courts if len(courts) == sides > 0 else [first]
    hearts = [dict(dungeon.across_floor(seat)) for seat in seats]
    while inner and len(hearts) < sides:
        furthest = max(inner, key=lambda room: min(heart.get(room, 0) for heart in hearts))
        hearts.append(dict(dungeon.across_floor(furthest)))
    for room in floor.rooms:
        side = min(range(len(hearts)), key=lambda side: hearts[side].get(room, 0))
        floor.design.rooms[room].side = side
    for side, bank in enumerate(dungeon.plans[floor.number - 1].banks[: min(2, sides)]):
        for room in bank:
            held = floor.design.rooms.get(room)
            if held and held.side < 2:
                held.side = side


def seats(picker: ScenePicker, floors: Sequence[FloorToFill]) -> list[tuple[FloorToFill, str, int]]:
    """Where each chief holds court: all of them, or none if the adventure is too short."""
    sides, found = picker.design.sides, []
    spare = {floor.number: floor.wanted - 1 for floor in floors}
    if sum(floor.wanted for floor in floors) < _ENCOUNTERS_FOR_COURTS + len(sides) - 2:
        return []
    taken: set[str] = set()
    for side in range(len(sides)):
        start = side * min(len(floors), 4) // len(sides)
        for floor in (*floors[start:], *floors[:start]):
            area = _seat(floor, side, taken) if spare[floor.number] > 0 else None
            if area:
                spare[floor.number] -= 1
                taken.add(area)
                found.append((floor, area, side))
                break
        else:
            return []
    for _, area, side in found:
        sides[side].court, picker.design.rooms[area].side = area, side
    return found


def _seat(floor: FloorToFill, side: int, taken: set[str]) -> str | None:
    dungeon = floor.dungeon
    rooms = [r for r in floor.free() if r not in (floor.rooms[0], floor.last, *taken)]
    rooms = [r for r in rooms if r in dungeon.in_plain_reach and r not in dungeon.terrain]

    def appeal(room: str) -> tuple[bool, float]:
        # The side that bargains is met first, while its offer is still worth something.
        ideal = 0.35 if side == 0 else 0.75
        space = 0.15 * (dungeon.size(room) == "large")
        return floor.design.rooms[room].side == side, space - abs(dungeon.progress[room] - ideal)

    return max(rooms, key=appeal, default=None)


def hold_court(floor: FloorToFill, area: str, side: int, insisted: Sequence[SceneCard]) -> None:
    cards = floor.picker.courts(side)
    cards = [card for card in cards if card in insisted] or cards
    card = floor.picker.choose(floor.stream, area, cards) or floor.stream.pick(cards)
    floor.picker.furnish(floor.stream, area, card, EncounterRoll(Combat("equal", "territory")))
