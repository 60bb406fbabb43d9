"""An adventure's undo history: its latest text, and the differences that lead away from that.

It lies beside the adventure's file. Since it holds a whole text of its own, whatever another
program does to that file is only one more step.
"""

import base64
import re
import zlib
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Struct

from undercroft import files, limits
from undercroft.errors import FileError

STEPS = 100
LENGTH = 5_000_000
"""Of all the differences together. The latest step is kept whatever its size."""
_PART_STARTS = re.compile(r'(?=\{"written":)')

Difference = tuple[tuple[int, int, str], ...]
"""The start and end of each stretch that is replaced, in order, and what replaces it."""


class History(Struct, frozen=True):
    text: str
    past: tuple[Difference, ...] = ()
    future: tuple[Difference, ...] = ()

    def then(self, text: str) -> "History":
        if text == self.text:
            return self
        past = (*self.past, _difference(text, self.text))[-STEPS:]
        lengths = accumulate(sum(len(new) for _, _, new in step) for step in reversed(past))
        return History(text, past[-max(1, sum(length <= LENGTH for length in lengths)) :])

    def undone(self) -> "History":
        text = _applied(self.text, self.past[-1])
        return History(text, self.past[:-1], (*self.future, _difference(text, self.text)))

    def redone(self) -> "History":
        text = _applied(self.text, self.future[-1])
        return History(text, (*self.past, _difference(text, self.text)), self.future[:-1])

    def packed(self) -> bytes:
        return zlib.compress(msgspec.json.encode(self))


def beside(adventure: Path) -> Path:
    return adventure.with_suffix(".history")


def read(adventure: Path) -> History | None:
    """None if there is none, or it is damaged: the adventure is whole without it."""
    with suppress(FileError):
        return _unpacked(files.read_bytes(beside(adventure)))
    return None


def write(adventure: Path, history: History) -> None:
    """The adventure's file and its history together."""
    data = history.text.encode()
    limits.within(len(data), limits.FILE_BYTES, "bytes in an adventure", str(adventure))
    files.write_all({adventure: data, beside(adventure): history.packed()}, overwrite=True)


def exported(adventure: Path) -> str:
    """The text of an adventure's file, with its history in it if there is room."""
    text, history = files.read_text(adventure), read(adventure)
    if history is None or not text.rstrip().endswith("}"):
        return text
    whole = f'{text.rstrip()[:-1]},"history":"{base64.b64encode(history.packed()).decode()}"}}\n'
    return whole if len(whole.encode()) <= limits.FILE_BYTES else text


def carried_by(text: str, name: str) -> History | None:
    """That which `exported` put into an adventure's text."""
    document = files.parse_json(text, name) if '"history"' in text and text[:1] == "{" else None
    if isinstance(document, dict) and isinstance(packed := document.get("history"), str):
        with suppress(ValueError):
            return _unpacked(base64.b64decode(packed))
    return None


def _unpacked(data: bytes) -> History | None:
    try:
        plain = zlib.decompressobj().decompress(data, 2 * limits.FILE_BYTES)
        return msgspec.json.decode(plain, type=History)
    except (zlib.error, msgspec.MsgspecError, UnicodeError):
        return None


def _difference(source: str, target: str) -> Difference:
    """Parts are matched whole, and then each stretch that differs is trimmed at both ends."""
    old, new = _PART_STARTS.split(source), _PART_STARTS.split(target)
    starts = [0, *accumulate(map(len, old))]
    stretches = []
    for how, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes():
        if how != "equal":
            was, now = "".join(old[first:last]), "".join(new[new_first:new_last])
            head = _shared(was, now)
            tail = _shared(was[head:][::-1], now[head:][::-1])
            end = starts[last] - tail
            stretches.append((starts[first] + head, end, now[head : len(now) - tail]))
    return tuple(stretches)


def _shared(one: str, other: str) -> int:
    """The length of the start that they have in common."""
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _applied(text: str, difference: Difference) -> str:
    pieces, done = list[str](), 0
    for start, end, new in difference:
        pieces += (text[done : max(done, start)], new)
        done = max(done, start, end)
    return "".join((*pieces, text[done:]))
