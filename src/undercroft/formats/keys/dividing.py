"""Divides a key's blocks among its title, its opening, its floors, its rooms and its appendices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, groupby

from undercroft import english, limits
from undercroft.adventure import prose
from undercroft.adventure.manuscript import Block
from undercroft.formats.keys.phrases import label_of, one_label_each
from undercroft.formats.keys.remarks import Remark
from undercroft.formats.keys.room_titles import Title, caption_of, is_floor

_NO_TITLE = re.compile(
    r"(the )?(header|setting|background|intro\w*|overview|summary|hooks?|key|rooms|legend"
    r"|truths|clock|cast|endings|rumou?rs|wandering monsters)",
    re.IGNORECASE,
)


@dataclass(eq=False, slots=True)
class Room:
    label: str
    name: str
    line: int
    blocks: list[Block]
    id: str = ""
    floor: int = 1
    """As the key's headings have it."""
    floor_name: str = ""
    lead: list[Block] = field(default_factory=list)
    """What comes between its floor's heading and itself."""
    trailer: list[Block] = field(default_factory=list)
    """What comes between it and the next room, and belongs to neither."""


@dataclass(slots=True)
class Division:
    title: str
    before: list[Block]
    rooms: list[Room]
    after: list[Block]

    @property
    def outside(self) -> list[tuple[Room | None, list[Block]]]:
        """Each run of blocks that is in no room. One on a floor comes with a room of that floor."""
        between = ((room, run) for room in self.rooms for run in (room.lead, room.trailer) if run)
        return [(None, self.before), *between, (None, self.after)]


def divided(blocks: Sequence[Block], titles: Sequence[Title], remarks: list[Remark]) -> Division:
    rooms: list[Room] = []
    before = gap = list(blocks[: titles[0].block])
    floors = sum(map(is_floor, blocks))
    for title, end in zip(titles, [*(t.block for t in titles[1:]), len(blocks)], strict=True):
        first, body = blocks[title.block], list(blocks[title.block + 1 : end])
        cut = _end_of_room(first, body, rooms, last=end == len(blocks))
        own = [Block(markdown=title.rest, line=first.line)] * bool(title.rest)
        own += (_outdented(block) if first.kind == "item" else block for block in body[:cut])
        own = [part for block in own for part in one_label_each(block)]
        room = Room(title.label, title.name[: limits.TEXT_LENGTH], first.line, own)
        heads = [n for n, block in enumerate(gap) if is_floor(block) and (rooms or floors > 1)]
        if heads:
            room.floor_name = caption_of(gap[heads[-1]])[: limits.TEXT_LENGTH].rstrip(":")
            room.lead = gap[heads[-1] + 1 :]
            del gap[heads[-1] :]
        if rooms:
            rooms[-1].trailer = gap
            again = room.label == rooms[0].label and rooms[-1].label != room.label
            room.floor = min(rooms[-1].floor + bool(heads or again), limits.FLOORS)
        rooms.append(room)
        gap = body[cut:]
    _identify(rooms, remarks)
    return Division(_title(before), before, rooms, gap)


def _outdented(block: Block) -> Block:
    if block.kind == "heading" or not block.depth:
        return block
    return block.model_copy(update={"depth": block.depth - 1})


def _end_of_room(first: Block, body: Sequence[Block], rooms: Sequence[Room], *, last: bool) -> int:
    level = first.depth if first.kind == "heading" else 6
    breaks = (
        index
        for index, block in enumerate(body)
        if is_floor(block) or (block.kind == "heading" and block.depth <= level)
    )
    end = next(breaks, len(body))
    if first.kind == "heading" or not last:
        return end
    # With no heading to end it, the last room ends at emphasis of a kind that no other room has.
    usual = {prose.bold_lead(block.markdown)[0] for room in rooms for block in room.blocks} - {""}
    played = max((index for index in range(end) if label_of(body[index])[0]), default=-1)
    for index in range(played + 1, end):
        block, above = body[index], body[index - 1] if index else first
        apart = block.kind == "paragraph" and not block.depth and block.line > above.line + 1
        marked = block.markdown.startswith(("*", "_"))
        if apart and marked and prose.bold_lead(block.markdown)[0] not in usual:
            return index
    return end


def _identify(rooms: Sequence[Room], remarks: list[Remark]) -> None:
    """A floor that starts its numbers again has them as a typed map does: 201, 202."""
    taken: dict[str, Room] = {}
    for floor, together in groupby(rooms, key=lambda room: room.floor):
        own = list(together)
        again = any(room.label in taken for room in own)
        for room in own:
            room.id = f"{floor}{room.label.zfill(2)}" if again else room.label
            if other := taken.get(room.id):
                room.id = next(i for n in count(2) if (i := f"{other.id}-{n}") not in taken)
                cure = f"line {other.line} has room {room.label} too. Give this one its own number."
                remarks.append(Remark(room.line, "fault", cure))
            taken[room.id] = room
        if again:
            text = f"this floor's numbers are used above, so room {own[0].label} is {own[0].id}."
            remarks.append(Remark(own[0].line, "warning", text))


def _title(before: list[Block]) -> str:
    """A line that is nothing but the title is taken out of `before`."""
    for index, block in enumerate(before[:12]):
        words, caption = prose.words_of(block.markdown), caption_of(block)
        if len(words) > limits.NAME_LENGTH:
            continue
        if words.lower().startswith("title:"):
            return words[6:].strip(' "“”')
        if english.slug(words) == "header" and before[index + 1 :]:
            named = prose.words_of(before[index + 1].markdown).partition("|")[0]
            return named.strip(' "“”')[: limits.NAME_LENGTH]
        alone = block.kind == "paragraph" and len(words) < 60 and not re.search(r"[.:!?]", words)
        first = not index and (caption or alone) and not words.endswith(":")
        if (block.kind == "heading" and block.depth == 1) or (
            first and not _NO_TITLE.fullmatch(words)
        ):
            del before[index]
            return words
    return ""
