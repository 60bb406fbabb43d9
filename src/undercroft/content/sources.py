"""A pack's files, and how to say where in them something is wrong."""

import os
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from undercroft import files, limits
from undercroft.errors import FileError

SUFFIXES = (".toml", ".csv", ".tsv")
_SHOWN = 40
_HEADING = re.compile(r"^[ \t]*\[\[[ \t]*([\w-]+)[ \t]*\]\]", re.MULTILINE)


class Fault(NamedTuple):
    place: str
    """The file, the line and the entry."""
    text: str
    """What is wrong, and the cure."""

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class PackError(FileError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        lines = [str(fault) for fault in faults[:_SHOWN]]
        if len(faults) > _SHOWN:
            lines.append(f"There are {len(faults) - _SHOWN:,} more.")
        super().__init__("\n".join(lines))
        self.faults = tuple(faults)


@dataclass(frozen=True)
class Source:
    path: str
    text: str

    @property
    def name(self) -> str:
        return Path(self.path).name

    @cached_property
    def _headings(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for found in _HEADING.finditer(self.text):
            starts.setdefault(found[1], []).append(found.start())
        return starts

    def count_before(self, table: str, other: str, index: int) -> int:
        """How many entries of `table` stand above that one of the `other`."""
        starts = self._headings.get(other, [])
        return bisect(self._headings.get(table, []), starts[index]) if index < len(starts) else 0

    def line(self, table: str, index: int | None, key: str) -> int:
        """Of `key` in one of the file's tables, or as near as can be found, or else 0."""
        starts = self._headings.get(table, [])
        if index is not None and index < len(starts):
            at, end = starts[index], (*starts, len(self.text))[index + 1]
            steps = key.split(".")
        else:
            at, end, steps = -1, len(self.text), [table, *key.split(".")]
        for step in filter(None, steps):
            named = rf"^[^#=\n]*?(?<![\w-]){re.escape(step)}[\"']?[ \t]*[.=\]]"
            start = self.text.rfind("\n", 0, max(at, 0)) + 1
            if found := re.compile(named, re.MULTILINE).search(self.text, start, end):
                at = found.start()
        return self.text.count("\n", 0, at) + 1 if at >= 0 else 0


class Spot(NamedTuple):
    """Where an entry stands."""

    source: Source
    table: str
    entry: str = ""
    number: int | None = None
    """Among the file's entries of that table."""
    row: int = 0
    """In a spreadsheet."""

    def fault(self, key: str, cure: str) -> Fault:
        line = 0 if self.row else self.source.line(self.table, self.number, key)
        parts = (
            self.source.path,
            f"row {self.row}" if self.row else line and f"line {line}",
            f"{self.table} {self.entry[:60]!r}" if self.entry else self.table[:60],
            key[:200],
        )
        return Fault(", ".join(part for part in parts if part), cure)


def files_of(path: str | os.PathLike[str]) -> Iterator[str]:
    """One file, or those of a folder and its subfolders."""
    if not os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        yield str(path)
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not _litter(name))
        for file in (Path(folder, name) for name in sorted(names) if not _litter(name)):
            if file.suffix.lower() in SUFFIXES:
                yield str(file)


def read_sources(path: str | os.PathLike[str]) -> list[Source]:
    texts: list[tuple[str, str]] = []
    for file in files_of(path):
        texts.append((file, files.read_text(file)))
        sources_of(texts)
    if not texts:
        raise FileError(
            f"{path}: this folder holds no .toml or .csv file. Name the pack's own folder."
        )
    return sources_of(texts)


def sources_of(texts: Sequence[tuple[str, str]]) -> list[Source]:
    """From the name and the text of each file."""
    where = texts[-1][0] if texts else ""
    limits.within(len(texts), limits.PACK_FILES, "files in a pack", where)
    size = sum(len(text) for _, text in texts)
    limits.within(size, limits.PACK_LENGTH, "characters in a pack", where)
    return [Source(*file) for file in texts]


def _litter(name: str) -> bool:
    """What editors, spreadsheets and archivers leave beside a user's files."""
    return name.startswith((".", "~$", "__MACOSX"))
