"""Fills each floor from its purpose outwards: the last room, the courts, encounters, the rest."""

from collections.abc import Sequence

from undercroft.content.scenes import Kind
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.options import Size
from undercroft.generator.planning import fixtures, territory
from undercroft.generator.planning.encounter_rolls import roll_encounters, something_to_flee
from undercroft.generator.planning.fitting import can_overwhelm
from undercroft.generator.planning.floor_to_fill import FloorToFill, share_the_time
from undercroft.generator.planning.room_scenes import (
    choose_finale,
    fill_encounter_room,
    fill_quiet_room,
    harden_finale,
)
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.story_rooms import (
    place_core,
    place_extra,
    seat_leaders,
    send_patrol,
)

_OF_ONE_ROOM: tuple[Kind, ...] = ("story", "room", "encounter", "premade")
_ROOMS_A_TRAP, _MOST_TRAPS = 6, 2
_NEAR_ENOUGH = 0.5
"""Of the whole adventure, how far a room may stray from its depth to join its neighbour."""


def populate(
    picker: ScenePicker,
    stream: Stream,
    sizes: Sequence[Size],
    inhabited: float,
    insisted: Sequence[SceneCard] = (),
) -> None:
    """`inhabited` is the rule set's share of rooms with creatures. `insisted` go in if they can."""
    design, dungeon = picker.design, picker.dungeon
    picker.follow(inhabited)
    picker.groups.flees |= any(can_overwhelm(card.scene) for card in insisted)
    floors = [
        FloorToFill(picker, stream.branch(number), number, size, inhabited)
        for number, size in enumerate(sizes, 1)
    ]
    for floor in floors:
        fixtures.roll_premade(floor)
    # Scenes speak of the courts, so those are sited first.
    if design.truth:
        place_core(picker, stream.branch("story"), sum(size.encounters or 0 for size in sizes))
        share_the_time(floors)
        seat_leaders(picker)
    fixtures.assign_mysteries(picker, stream, floors, insisted)
    for floor in floors:
        territory.divide_territory(floor)
    if not design.truth:
        seats = territory.seats(picker, floors)
        _finale(floors[-1], insisted)
        for floor, area, side in seats:
            territory.hold_court(floor, area, side, insisted)
    for floor in floors:
        _fill(floor, insisted)
    seat_leaders(picker)
    harden_finale(picker)
    _forget_the_unhoused(picker)
    something_to_flee(picker)
    roads = [card for card in picker.deck("wayside") if picker.groups.can_be_filled(card.scene)]
    roads = sorted(stream.shuffled(roads), key=lambda card: card not in insisted)
    design.wayside = [picker.placing(stream, card, 0, "weaker") for card in roads[:2]]
    design.rooms = {area: design.rooms[area] for area in dungeon.areas if area in design.rooms}


def _fill(floor: FloorToFill, insisted: Sequence[SceneCard]) -> None:
    picker, stream = floor.picker, floor.stream
    floor.make_time()
    fixtures.guardian(floor, insisted)
    fixtures.haunting(floor)
    for card in insisted:
        if not picker.used[card.id] and card in picker.deck(*_OF_ONE_ROOM):
            floor.somewhere([card], floor.free()[::-1])
    fixtures.annexes(floor)
    fixtures.lair(floor)
    if not picker.by_the_book:
        fixtures.set_piece(floor)
    fixtures.premade(floor)
    _relied_on(floor)
    _traps(floor)
    _next_door(floor)
    _first_choice(floor)
    # Where only the length is asked for, any encounter of the story's is better than a stranger.
    loosely = floor.timed and not picker.by_the_book
    for area, encounter in roll_encounters(floor):
        fill_encounter_room(picker, stream.branch(area), area, encounter, loosely=loosely)
    if picker.by_the_book:
        fixtures.premade(floor, again=True)  # For any that has to come after a fight.
    _quiet_extras(floor)
    empty = floor.free()
    tinkering = stream.pick(empty[1:]) if empty[1:] else ""
    for area in empty:
        fill_quiet_room(picker, stream.branch(area), area, curious=area == tinkering)
    groups = (g for room in floor.rooms for s in picker.scenes(room) for g in s.sides.values())
    floor.storey.groups = max(1, sum(group.mood != "friendly" for group in groups))
    fixtures.wanderers(floor, insisted)
    send_patrol(picker, stream.branch("patrol"), floor.number)


def _finale(floor: FloorToFill, insisted: Sequence[SceneCard]) -> None:
    cards = floor.picker.deck("finale")
    asked = [card for card in insisted if card in cards]
    choose_finale(floor.picker, floor.stream, asked[:1] or cards)


def _relied_on(floor: FloorToFill) -> None:
    """The story's extra rooms that the rest of it needs, while there is space and time."""
    picker, tried = floor.picker, set[str]()
    cards = {card.scene.local: card for card in picker.deck("story")}
    while left := [
        name
        for name in picker.reliance.wanted(floor.design.story_rooms)
        if name in cards and name not in tried and not picker.used[cards[name].id]
    ]:
        tried.add(left[0])
        if floor.has_room_for(cards[left[0]].scene):
            place_extra(picker, floor.stream, cards[left[0]], floor.free())


def _traps(floor: FloorToFill) -> None:
    """The story's own, which the dice would often pass over."""
    picker, rooms = floor.picker, floor.rooms
    lacking = min(_MOST_TRAPS, len(rooms) // _ROOMS_A_TRAP)
    lacking -= sum(scene.has_trap for room in rooms for scene in picker.scenes(room))
    for card in floor.stream.shuffled(card for card in floor.extras() if card.scene.has_trap):
        if lacking > 0 and card.id not in picker.avoided and floor.has_room_for(card.scene):
            lacking -= place_extra(picker, floor.stream, card, floor.free())


def _next_door(floor: FloorToFill) -> None:
    """The story's rooms that belong beside one that is placed, before others take the space."""
    picker, near = floor.picker, floor.picker.neighbours
    free = floor.free()
    for card in floor.extras():
        if picker.by_the_book and "roleplay" in card.scene.encounters:
            continue  # A story has more talk than the chapter's table as it is.
        rooms = [room for room in free if near.belongs_by(card, near.beside(room))]
        rooms = [room for room in rooms if picker.misplacing(card.scene, room) <= _NEAR_ENOUGH]
        if rooms and card.id not in picker.avoided and floor.has_room_for(card.scene):
            place_extra(picker, floor.stream, card, rooms)
            free = floor.free()


def _first_choice(floor: FloorToFill) -> None:
    """The story's rooms that the dice would pass over, or leave only the outer rooms for."""
    picker = floor.picker
    for card in floor.extras():
        scene = card.scene
        # The chapter's table has a place for all of a story's fights and tests, but not its talk.
        tabled = picker.by_the_book and not floor.timed and "roleplay" not in scene.encounters
        wanted = tabled if scene.encounters else scene.at == "late" and not floor.counts_creatures
        if wanted and card.id not in picker.avoided and floor.has_room_for(scene):
            place_extra(picker, floor.stream, card, floor.free())


def _quiet_extras(floor: FloorToFill) -> None:
    picker = floor.picker
    _relied_on(floor)
    for card in floor.stream.shuffled(card for card in picker.quiet if card.scene.at):
        if not picker.used[card.id] and card.id not in picker.avoided:
            place_extra(picker, floor.stream, card, floor.free())


def _forget_the_unhoused(picker: ScenePicker) -> None:
    """A second purpose or location that no room shows is not told of."""
    design, cards = picker.design, picker.content.cards
    rooms = (cards[placing.scene].room for _, placing in design.placings())
    served = {room.serves for room in rooms if room}
    design.purposes[1:] = (purpose for purpose in design.purposes[1:] if purpose in served)
    design.locations[1:] = (place for place in design.locations[1:] if place in served)
