"""Text as runs with a style each. A run is never markup: each output escapes it in its own way."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal, NamedTuple, Union

from undercroft.adventure.proof.wording import AREA_REFERENCE

Style = Literal["plain", "bold", "italic", "told", "area", "treasure"]
"""`told` is for the players' ears, and is set in italics. The text of an `area` run is its id."""


class Run(NamedTuple):
    text: str
    style: Style = "plain"


Line = tuple[Run, ...]
Words = Union[str, Run, Iterable["Words"]]  # noqa: UP007 (it refers to itself)
"""A line in the making. Empty parts vanish."""

_CLOSERS = "\"'”’)"


def bold(text: str) -> Run:
    return Run(text, "bold")


def treasure(text: str) -> Run:
    return Run(text, "treasure")


def area(area_id: str) -> Run:
    return Run(area_id, "area")


def told(text: str) -> list[Run]:
    return sentence(Run(text, "told"))


def flat(*words: Words) -> list[Run]:
    return list(_runs(words))


def _runs(words: Words) -> Iterator[Run]:
    if isinstance(words, Run):
        if words.text:
            yield words
    elif isinstance(words, str):
        if words:
            yield Run(words)
    else:
        for part in words:
            yield from _runs(part)


def joined(parts: Iterable[Words], between: str = " ", last: str = "") -> list[Run]:
    kept = [runs for part in parts if (runs := flat(part))]
    whole: list[Run] = []
    for number, runs in enumerate(kept):
        if number:
            whole.append(Run(last if last and number == len(kept) - 1 else between))
        whole += runs
    return whole


def listed(parts: Iterable[Words], last: str = "and") -> list[Run]:
    return joined(parts, ", ", f" {last} ")


def spans(areas: Iterable[str]) -> list[Run]:
    """Areas that are in order, with runs of numbers shortened: "2, 4–9 and p1"."""
    rows: list[list[str]] = []
    for name in areas:
        if rows and rows[-1][-1].isdecimal() and name == str(int(rows[-1][-1]) + 1):
            rows[-1].append(name)
        else:
            rows.append([name])
    parts: list[Words] = []
    for row in rows:
        parts += [(area(row[0]), "–", area(row[-1]))] if len(row) > 2 else map(area, row)
    return listed(parts)


def around(before: Words, words: Words, after: Words = "") -> list[Run]:
    """`words` between the other two, or nothing at all if there are none."""
    runs = flat(words)
    return flat(before, runs, after) if runs else []


def aside(*parts: Words) -> list[Run]:
    return around(" (", joined(parts, "; "), ")")


def sentence(*words: Words) -> list[Run]:
    """With a capital and a full stop, unless it is empty."""
    runs = flat(words)
    if not "".join(run.text for run in runs).strip():
        return []
    if runs[0].style != "area":
        text = runs[0].text.lstrip()
        runs[0] = runs[0]._replace(text=text[:1].upper() + text[1:])
    text, style = runs[-1].text.rstrip(), runs[-1].style
    if style == "area":
        return [*runs, Run(".")]
    ended = text.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))
    runs[-1] = Run(text if ended else f"{text}.", style)
    return runs


def finish(words: Words, areas: Container[str]) -> Line:
    """Turn each `[[7]]` into a reference, and merge neighbours of one style."""
    line: list[Run] = []
    for run in _runs(words):
        for piece in _split(run, areas) if "[[" in run.text else (run,):
            if (
                piece.style == "told"
                and len(line) > 1
                and line[-1].text == " "
                and line[-2].style == "told"
            ):
                piece = Run(line.pop().text + piece.text, "told")
            if line and piece.style == line[-1].style != "area":
                line[-1] = Run(line[-1].text + piece.text, piece.style)
            elif piece.text:
                line.append(piece)
    return tuple(line)


def _split(run: Run, areas: Container[str]) -> Iterator[Run]:
    start = 0
    for match in AREA_REFERENCE.finditer(run.text):
        if match[1] in areas:
            yield Run(run.text[start : match.start()], run.style)
            yield area(match[1])
            start = match.end()
    yield Run(run.text[start:], run.style)


def plain(line: Iterable[Run]) -> str:
    return "".join(run.text for run in line)
