"""An `Exits:` line: "north to 2; 3 (locked, the cell key), 7 (stairs)"."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.manuscript import Block
from undercroft.adventure.places import LinkKind
from undercroft.adventure.vocabulary import DIRECTIONS, OPPOSITE, Direction
from undercroft.formats.keys.context import KeyContext
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import NOTHING, bracketed, parted, telling_words
from undercroft.formats.keys.remarks import quoted

_KINDS: dict[LinkKind, str] = {
    "sealed": "sealed",
    "secret": "secret|hidden|concealed",
    "locked": "locked",
    "stuck": "stuck|jammed|barred",
    "portcullis": "portcullis",
    "trapdoor": "drop|chute|pit",
    "one-way": "one.?way",
    "stairs": "stair\\w*|steps|ladder|trapdoor|shaft",
    "opening": "open|opening|arch|archway",
    "door": "door",
}
"""A way is played as the first of these that it is said to be."""
_BARS = ("sealed", "secret", "locked", "stuck", "portcullis", "one-way")
_NUMBER = re.compile(r"(?<![\w.])(?<!DC )([A-Z]?[0-9]{1,5}[a-z]?)\b(?! ?(?:ft|feet|foot|m\b|['’]))")
_RANGE = re.compile(r"\b([0-9]{1,3})[-–]([0-9]{1,3})\b")
_OUTSIDE = re.compile(r"\b(out|outside|surface|entrance|town)\b", re.IGNORECASE)
_COMPASS = re.compile(r"\b(north|south|east|west)|\b(up|down)(?:stairs)?\b|\b([nsew])[ew]?\b(?!-)")
_KEY_WORDS = re.compile(r"(?i)^(?:(?:locked|sealed|needs|with|by|opened|opens|key ?:) ?:? *)+")


@dataclass(eq=False, slots=True)
class Exit:
    a: str
    b: str
    block: Block | None = None
    """None for one that had to be assumed."""
    kind: LinkKind | None = None
    heading: Direction | None = None
    vertical: bool = False
    key: str = ""
    name: str = ""

    def reverse(self) -> None:
        self.a, self.b, self.heading = self.b, self.a, self.heading and OPPOSITE[self.heading]


def exits_in(context: KeyContext, room: Room, block: Block, text: str) -> list[Exit]:
    """Those that lead somewhere. Each of the others is a fault."""
    parts: list[str] = []
    for part in [] if NOTHING.fullmatch(text) else parted(text, r"[,;/]| and | & "):
        # "2, locked" is one exit, and so is "north, to 2".
        if parts and not _targets(context, part) and _kinds(part) and not _heading(part):
            parts[-1] += f" ({part})"
        elif parts and not _targets(context, parts[-1]) and part.startswith("to "):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    exits = []
    for part in parts:
        labels = _targets(context, part)
        if not labels and not _OUTSIDE.search(part):
            cure = "Write its number, such as `Exits: 2, 5 (secret)`."
            context.say(block, "fault", f"the exit {quoted(part)} names no room. {cure}")
        for label in labels:
            there = context.room_called(label, room)
            if there is room and (others := _namesakes(context, room)):
                there = others[0]
            if there is None or there is room:
                cause = "is this room" if there else "is not in the key"
                cure = "Use the number that begins another room, or add that room."
                context.say(
                    block, "fault", f"the exit to {label} is broken: room {label} {cause}. {cure}"
                )
            else:
                exits.append(_exit(context, Exit(room.id, there.id, block), part))
    return exits


def _namesakes(context: KeyContext, room: Room) -> list[Room]:
    return [r for r in context.rooms.values() if r.label == room.label and r.floor != room.floor]


def _targets(context: KeyContext, part: str) -> list[str]:
    outside, inside = bracketed(part)
    if on_floor := re.search(r"(?i)(?:level|floor) ([0-9]{1,2})\b", part):
        rest = _NUMBER.findall(part.replace(on_floor[0], ""))
        own = [room for room in context.rooms.values() if room.floor == int(on_floor[1])]
        return [room.id for room in own if room.label in rest or not rest][:1] or rest
    outside = _RANGE.sub(
        lambda r: " ".join(map(str, range(int(r[1]), int(r[2]) + 1)[:20])), outside
    )
    if labels := _NUMBER.findall(outside) or _NUMBER.findall(inside)[: "key" not in inside]:
        return labels
    words = telling_words(outside)
    named = (r for r in context.rooms.values() if r.name and telling_words(r.name) <= words)
    return [room.id for room in sorted(named, key=lambda room: -len(room.name))[:1]]


def _kinds(part: str) -> list[LinkKind]:
    return [kind for kind, words in _KINDS.items() if re.search(rf"(?i)\b({words})\b", part)]


def _heading(part: str) -> Direction | None:
    found = _COMPASS.search(re.sub(r"['’]", "", part.lower()))
    return next(
        (way for way in DIRECTIONS if found and way.startswith(found[found.lastindex or 0])), None
    )


def _exit(context: KeyContext, way: Exit, part: str) -> Exit:
    assert way.block
    details = parted(bracketed(part)[1], r"[,;]")
    names = [_KEY_WORDS.sub("", detail) for detail in details]
    locked = {"locked", "sealed"}.intersection(_kinds(part))
    keys = [
        n for n in names if "key" in telling_words(n) and not re.match(r"(?i)(the |no )?key\b", n)
    ]
    others = [name for name in names if locked and name and not (_kinds(name) or _heading(name))]
    way.key = (keys or others or [""])[0]
    said = part.replace(way.key, "") if way.key else part
    said = re.sub(re.escape(context.rooms[way.b].name), "", said, flags=re.IGNORECASE)
    kinds = _kinds(f"{said} locked" if keys and not locked else said)
    way.heading = _heading(said)
    way.vertical = way.heading in ("up", "down") or bool({"stairs", "trapdoor"} & set(kinds))
    way.kind = kinds[0] if kinds else None
    if len(bars := [kind for kind in kinds if kind in _BARS]) > 1 and way.kind != "trapdoor":
        text = (
            f"a door is played as one kind, so the one to {way.b} is {bars[0]} and not {bars[1]}."
        )
        context.say(way.block, "warning", text)
    if thing := re.search(r"(?i)\b(ladder|trapdoor|shaft|chute)\b", said):
        way.name = english.a(thing[1].lower()) * (way.kind != "secret")
    for word in english.bare_words(bracketed(said)[1]):
        if not _kinds(word) and (
            near := difflib.get_close_matches(word, [*_BARS, "stairs"], 1, 0.8)
        ):
            context.say(
                way.block, "fault", f"`{word}` is no kind of exit. Did you mean `{near[0]}`?"
            )
    return way


def merged(exits: Iterable[Exit]) -> list[Exit]:
    """One for each pair of rooms, with what either room says of it."""
    ranks = [*_KINDS, None]
    found: dict[frozenset[str], Exit] = {}
    for way in exits:
        first = found.setdefault(frozenset((way.a, way.b)), way)
        if first is way:
            continue
        if ranks.index(way.kind) < ranks.index(first.kind):
            first, way = way, first
            found[frozenset((way.a, way.b))] = first
        if way.a != first.a:
            way.reverse()
        first.heading, first.name = first.heading or way.heading, first.name or way.name
        first.key, first.vertical = first.key or way.key, first.vertical or way.vertical
    return list(found.values())
