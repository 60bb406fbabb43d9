"""Where a story's own rooms go, and who patrols between them."""

from collections.abc import Sequence

from undercroft.content.story_names import body_of
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.groups import THREATS
from undercroft.generator.planning.room_scenes import choose_finale
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll
from undercroft.generator.shaping.reading import size_of

_ROOMS_FOR_A_PATROL = 7
_ROOMS_ON_A_ROUND = 3


def place_core(picker: ScenePicker, stream: Stream, encounters: int) -> None:
    """If there is too little space or time for all of them, those with evidence are kept.

    `encounters` is how many there is time for, or 0 if no length was asked for.
    """
    dungeon, design = picker.dungeon, picker.design
    cards = [card for card in picker.content.story_cards(design.story) if not card.scene.extra]
    choose_finale(picker, stream, [card for card in cards if card.scene.at == "last"])
    free = [room for room in picker.depth if room in dungeon.in_reach and not picker.scenes(room)]
    cards = [card for card in cards if card.scene.at != "last"]
    cards.sort(key=lambda card: "evidence" not in card.scene.verbs)
    late = [card for card in cards if card.scene.encounters][encounters - 1 :] if encounters else []
    kept = [card for card in cards if card not in late][: len(free)]
    on_the_way = {room for last in dungeon.last.values() for room in dungeon.rooms_before(last)}
    for card in sorted(kept, key=lambda c: (c.scene.at != "entrance", not c.scene.gate)):
        area = max(free, key=lambda room: _appeal(picker, stream, card, room, on_the_way))
        free.remove(area)
        picker.furnish(stream.branch(card.id), area, card)


def place_extra(picker: ScenePicker, stream: Stream, card: SceneCard, free: Sequence[str]) -> bool:
    """In whichever of the `free` rooms is best for it, if any will do."""
    rooms = [room for room in free if picker.is_within_its_stretch(card.scene, room)]
    rooms.sort(key=lambda room: _appeal(picker, stream, card, room, set()), reverse=True)
    if area := next((room for room in rooms if picker.suits(card, room)), None):
        picker.furnish(stream.branch(card.id), area, card, _roll(picker, stream, card, area))
    return bool(area)


def _roll(picker: ScenePicker, stream: Stream, card: SceneCard, area: str) -> EncounterRoll | None:
    """The tougher fights come later, as they do among the rooms that are rolled for."""
    if not card.scene.group:
        return None
    rolls = sorted((tables.combat(stream.die) for _ in range(3)), key=_strength)
    talk = None
    if picker.by_the_book and _lacks_hostile_talk(picker):
        talk = tables.roleplay(stream.die)._replace(attitude="hostile")
    return EncounterRoll(rolls[round(2 * picker.dungeon.progress[area])], roleplay=talk)


def _lacks_hostile_talk(picker: ScenePicker) -> bool:
    """The chapter has one in three of those who talk begin as enemies."""
    moods = [
        scene.group.mood
        for _, placing in picker.design.placings()
        for scene in [picker.content.cards[placing.scene].scene]
        if scene.group and (scene.group.parley or placing.talk)
    ]
    return 3 * moods.count("hostile") < len(moods) - 1


def _strength(roll: Combat) -> int:
    return THREATS.index(roll.strength)


def _appeal(
    picker: ScenePicker, stream: Stream, card: SceneCard, room: str, on_the_way: set[str]
) -> tuple[object, ...]:
    dungeon, scene = picker.dungeon, card.scene
    misplaced = picker.misplacing(scene, room)
    misplaced += 0.15 * (size_of(card) not in (None, dungeon.size(room)))
    misplaced += 0.1 * (room in picker.groups.key_rooms and not scene.has_sure_stash)
    misplaced += 0.3 * (dungeon.terrain.get(room) != scene.terrain)
    misplaced += 0.15 * picker.neighbours.is_out_of_place(card, room)
    misplaced -= 0.45 * picker.neighbours.belongs_by(card, picker.neighbours.beside(room))
    return (
        (room == dungeon.first_room) == (scene.at == "entrance"),
        room in dungeon.depth and room in dungeon.in_plain_reach,
        not scene.leads_on or dungeon.has_way_on(room),
        not scene.gate or room in on_the_way,
        -picker.disorder(scene, room),
        0.1 * stream.random() - misplaced,
    )


def seat_leaders(picker: ScenePicker) -> None:
    """A story's faction has its court wherever its leader is."""
    for side in picker.design.sides:
        for area in picker.design.story_rooms.values() if side.entry.leader else ():
            if any(body_of(scene, side.entry.leader or "") for scene in picker.scenes(area)):
                side.court = area


def send_patrol(picker: ScenePicker, stream: Stream, floor: int) -> None:
    """If nobody on a floor has a round, one ordinary band walks through the quiet rooms near it."""
    dungeon, rooms = picker.dungeon, picker.dungeon.rooms[floor]
    groups = {room: g for room in rooms for s in picker.scenes(room) if (g := s.group)}
    if len(rooms) < _ROOMS_FOR_A_PATROL or any(group.round for group in groups.values()):
        return
    able = [
        room
        for room, group in groups.items()
        if group.can_leave and room in dungeon.in_plain_reach and room not in dungeon.last.values()
    ]
    if able:
        home = stream.pick(able)
        near = (a for a, _ in dungeon.walk(home, lambda k: k.kind in ("door", "opening")))
        quiet = [room for room in near if dungeon.is_room(room) and room not in groups]
        stops = [room for room in quiet if room != dungeon.goal][: _ROOMS_ON_A_ROUND - 1]
        picker.design.rooms[home].round = [home, *stops] if stops else []
