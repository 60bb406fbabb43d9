"""Which rooms hold a floor's money: a few uneven hoards, each where it would fit."""

from collections.abc import Sequence

from undercroft.engine.streams import Stream
from undercroft.generator.planning.holdings import SHARES_A_FLOOR, has_chest, share_of
from undercroft.generator.planning.scene_picker import ScenePicker

_ROOMS_A_HOARD = 5


def share_out(picker: ScenePicker, stream: Stream, rooms: Sequence[str]) -> None:
    """Scenes that tell of money have it. The bulk of it lies in chests, so one is found."""
    design = picker.design

    def tells(room: str) -> bool:
        return any(s.pays or (s.kind == "finale" and not s.at) for s in picker.scenes(room))

    def roomy(room: str) -> bool:
        return any(map(has_chest, picker.scenes(room)))

    def appeal(room: str) -> float:
        return share_of(picker.scenes(room)) * (1 + picker.dungeon.is_dead_end(room)) * luck[room]

    luck = {room: stream.random() for room in rooms}
    paying = [room for room in rooms if tells(room)]
    others = sorted((room for room in rooms if not tells(room)), key=appeal, reverse=True)
    if not design.truth:
        # A story with truths says whose all its money is.
        wanted = max(1, round(len(rooms) / _ROOMS_A_HOARD)) - sum(bool(appeal(r)) for r in paying)
        paying += others[: max(0, wanted)]
    story = picker.content.stories[design.story]
    # A patron's fee stands in for a chest that would be a stranger in the story.
    paid = design.truth and story.promises_a_fee and picker.dungeon.goal in rooms
    if rooms and not (any(map(roomy, paying)) or story.bare or paid):
        chest = None if design.truth else next(filter(roomy, others), None)
        paying.append(chest or _hide_a_chest(picker, stream, rooms, paying))
    for room in paying:
        design.rooms[room].share = share_of(picker.scenes(room))
    chests = [room for room in dict.fromkeys(paying) if roomy(room)]
    lacking = max(0, SHARES_A_FLOOR - sum(design.rooms[room].share for room in rooms))
    for room in chests:
        design.rooms[room].share += lacking / len(chests)


def _hide_a_chest(
    picker: ScenePicker, stream: Stream, rooms: Sequence[str], paying: Sequence[str]
) -> str:
    """In a room that is well inside, and has as little else in it as any."""
    dungeon = picker.dungeon

    def appeal(room: str) -> tuple[object, ...]:
        scenes = picker.scenes(room)
        stashes = sum(bool(f.stash) for scene in scenes for f in scene.feature.values())
        inside = room not in (dungeon.first_room, dungeon.goal) and room in dungeon.in_plain_reach
        quiet = not any(scene.encounters for scene in scenes)
        spare = not any(scene.at and not scene.extra for scene in scenes)
        deep = dungeon.progress[room] + stream.random()
        return inside, room not in paying, spare, -stashes, quiet, deep

    room = max(rooms, key=appeal)
    add_chest(picker, stream, room)
    return room


def add_chest(picker: ScenePicker, stream: Stream, area: str) -> None:
    cards = [card for card in picker.deck("cache") if card.scene.pays and has_chest(card.scene)]
    cards = [card for card in cards if picker.groups.can_be_worded(card.scene)]
    picker.add(stream, area, picker.choose(stream, area, cards) or stream.pick(cards))
