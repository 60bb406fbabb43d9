"""What a floor has besides its rolled encounters, from its guardian to its wanderers."""

from collections.abc import Sequence

from undercroft.content.scenes import Kind
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.fitting import can_overwhelm
from undercroft.generator.planning.floor_to_fill import FloorToFill
from undercroft.generator.planning.room_scenes import (
    place_premade,
)
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll

_ROOMS_FOR_A_LAIR = 12
_WANDERERS = 3
_PREMADE = 0.3
"""Of the rooms that the story has no use for."""
_SPOKEN_FOR = 5
"""The fewest rooms on a floor that it has a use for."""


def assign_mysteries(
    picker: ScenePicker,
    stream: Stream,
    floors: Sequence[FloorToFill],
    insisted: Sequence[SceneCard],
) -> None:
    """About one floor in three, below the first, has a mystery of its own."""
    asked = [card.id for card in insisted if card.id in picker.content.mysteries]
    mysteries = asked or stream.shuffled(picker.content.mysteries)
    roomy = [floor for floor in floors[1:] if len(floor.rooms) >= 7 and floor.wanted >= 4]
    # A mystery renames its floor and shuts the stairs, which is not ours to do on a drawn one.
    roomy = [floor for floor in roomy if picker.dungeon.floors[floor.number].layout != "imported"]
    # Nor does it share a floor with the story's own rooms.
    roomy = [floor for floor in roomy if asked or floor.free() == floor.rooms]
    count = len(floors) // 3 or int(bool(asked) or stream.chance(0.5))
    for floor, mystery in zip(stream.shuffled(roomy)[:count], mysteries, strict=False):
        floor.storey.mystery = mystery


def guardian(floor: FloorToFill, insisted: Sequence[SceneCard]) -> None:
    if floor.last in floor.free():
        cards = floor.picker.deck("guardian")
        asked = [card for card in cards if card in insisted and not floor.picker.used[card.id]]
        slog = floor.dungeon.floors[floor.number].layout == "slog"
        if asked or floor.stream.chance(0.75 if slog else 0.4):
            floor.somewhere(
                asked or cards, [floor.last], EncounterRoll(Combat("stronger", "guarding"))
            )


def haunting(floor: FloorToFill) -> None:
    if floor.storey.mystery:
        reached = [room for room in floor.free()[1:] if room in floor.dungeon.in_plain_reach]
        card = floor.picker.content.cards[floor.storey.mystery]
        if floor.held() < floor.wanted:
            floor.somewhere([card], reached[::-1], EncounterRoll(Combat("equal", "revenge")))
        if not floor.picker.used[card.id]:
            floor.storey.mystery = ""


def annexes(floor: FloorToFill) -> None:
    """A room for each second purpose or location."""
    picker = floor.picker
    for served in (*floor.design.purposes[1:], *floor.design.locations[1:]):
        cards = [card for card in picker.quiet if card.room and card.room.serves == served]
        cards = [card for card in cards if card.native] or cards
        spare = len(floor.rooms) - floor.wanted >= 2
        if spare and not any(picker.used[card.id] for card in cards):
            dry = [room for room in floor.free() if room not in floor.dungeon.terrain]
            floor.somewhere(cards, dry[len(dry) // 3 :])


def lair(floor: FloorToFill) -> None:
    """Something to run from, in a room that nobody has to enter."""
    picker, stream = floor.picker, floor.stream
    roomy = len(floor.rooms) >= _ROOMS_FOR_A_LAIR and floor.spare_encounters() >= 1
    if picker.groups.flees and roomy and stream.chance(0.5):
        rooms = stream.shuffled(floor.free()[1:])
        rooms.sort(key=lambda room: not floor.dungeon.is_dead_end(room))
        area = next((room for room in rooms[:12] if picker.groups.optional(room)), None)
        cards = [card for card in _own(floor, "room", "encounter") if can_overwhelm(card.scene)]
        encounter = EncounterRoll(Combat("overwhelming", tables.combat(stream.die).reason))
        # So few scenes can do this that the usual weights would give the same one every time.
        for card in stream.shuffled(cards):
            if area and not floor.design.rooms[area].placings and not picker.used[card.id]:
                floor.somewhere([card], [area], encounter)


def set_piece(floor: FloorToFill) -> None:
    """The books' own favourites: a standoff over a prisoner, or someone who joins the party."""
    slog = floor.dungeon.floors[floor.number].layout == "slog"
    if floor.spare_encounters() >= 1 and floor.stream.chance(0.6 if slog else 0.35):
        standoff = floor.stream.chance(0.6 if slog else 0.3)
        cards = [
            card
            for card in _own(floor, "room", "encounter")
            if card.scene.group and card.scene.person and bool(card.scene.rivals) == standoff
        ]
        rooms = [room for room in floor.free()[1:] if room in floor.dungeon.in_plain_reach]
        encounter = EncounterRoll(roleplay=tables.roleplay(floor.stream.die))
        floor.somewhere(cards, floor.stream.shuffled(rooms)[:3], encounter)


def roll_premade(floor: FloorToFill) -> None:
    """Before the story's rooms are placed, since one of these must have a secret door."""
    own = len(floor.picker.content.story_cards(floor.design.story)) / len(floor.dungeon.floors)
    spare = max(0, len(floor.rooms) - max(own, _SPOKEN_FOR))
    rolls = range(int(spare * _PREMADE + floor.stream.random()))
    floor.premade = [tables.premade_room(floor.stream.die) for _ in rolls]
    premade(floor, only="1-3")


def premade(floor: FloorToFill, only: str = "", *, again: bool = False) -> None:
    for number in [number for number in floor.premade if only in ("", number)]:
        barred = {floor.dungeon.first_room, floor.last, *floor.dungeon.terrain}
        free = [room for room in floor.free() if room not in barred]
        busy = (again and not floor.timed) or floor.held() < floor.wanted
        if place_premade(floor.picker, floor.stream, number, free, busy=busy):
            floor.premade.remove(number)


def wanderers(floor: FloorToFill, insisted: Sequence[SceneCard]) -> None:
    picker, stream = floor.picker, floor.stream
    cards = [card for card in picker.deck("wanderer") if picker.groups.can_be_filled(card.scene)]
    own = [card for card in cards if card.scene.stories or card in insisted]
    if floor.design.truth and own and len(floor.dungeon.floors) == 1:
        cards = own
    for turn in range(min(_WANDERERS, len(cards))):
        area = floor.rooms[-1 - turn * len(floor.rooms) // _WANDERERS]
        asked = [card for card in cards if card in insisted and not picker.used[card.id]]
        if card := picker.choose(stream, area, asked or cards):
            cards.remove(card)
            side = floor.design.rooms[area].side
            placing = picker.placing(stream, card, side, "weaker")
            floor.storey.wanderers.append(placing)
            folk = placing.troops["group"].folk
            cards = [c for c in cards if c.scene.sides["group"].folk != (folk,) or c in insisted]


def _own(floor: FloorToFill, *kinds: Kind) -> list[SceneCard]:
    """A story with truths does without a set piece rather than take one from outside."""
    return [card for card in floor.picker.deck(*kinds) if card.native or not floor.design.truth]
