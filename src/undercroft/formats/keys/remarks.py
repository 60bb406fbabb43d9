"""What the reader says of a key's lines."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["fault", "warning", "played", "printed", "suggestion"]


class Remark(NamedTuple):
    line: int
    """0 if it is about no one line."""
    kind: Kind
    text: str
    last: int = 0
    """Of several lines."""

    @property
    def place(self) -> str:
        return f"Lines {self.line}–{self.last}" if self.last > self.line else f"Line {self.line}"

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.line else self.text


class UnplayableError(Exception):
    """A line cannot be played. The message is the cause and the cure."""


def in_order(remarks: Iterable[Remark]) -> tuple[Remark, ...]:
    """By line, with one remark for each run of lines that are only printed."""
    merged: list[Remark] = []
    for remark in sorted(dict.fromkeys(remarks), key=lambda remark: remark.line):
        if merged and remark.kind == merged[-1].kind == "printed":
            merged[-1] = merged[-1]._replace(last=remark.line)
        else:
            merged.append(remark)
    return tuple(merged)


def quoted(words: str, most: int = 60) -> str:
    return f"“{words if len(words) <= most else words[: most - 1].rstrip() + '…'}”"
