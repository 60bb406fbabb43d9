"""Runs our typst templates. All text reaches them as JSON, so none of it is ever markup."""

import json
import re
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import msgspec
import typst

from undercroft.english import printable
from undercroft.render import fonts
from undercroft.render.map import Style

Paper = Literal["a4", "letter", "a5", "a3", "4x6"]
Report = TypeVar("Report")
TEMPLATES = Path(__file__).parent / "templates"

_TAGGED_LETTERS = 1_000_000
"""Tags for screen readers cost too much memory in a document of hundreds of pages."""
_GAP = re.compile(r"\n{3,}")
_LONG_WORD = re.compile(r"\S{32,}")
_PAGES = re.compile(rb"/Type\s*/Pages\b.*?/Count (\d+)", re.DOTALL)


class PrintStyle(NamedTuple):
    paper: Paper = "a4"
    style: Style = "ink"


class Pdf(NamedTuple):
    data: bytes
    warnings: tuple[str, ...]

    @property
    def pages(self) -> int:
        found = _PAGES.search(self.data)
        return int(found[1]) if found else 0


def typeset(template: str, content: object, look: PrintStyle) -> Pdf:
    """`content` is dataclasses and the like. Fields called `svg` and `pictures` hold SVG."""
    inputs = _inputs(content, look)
    text = inputs["content"]
    data = typst.compile(
        TEMPLATES / f"{template}.typ",
        format="pdf",
        font_paths=fonts.installed(),
        pdf_tags=len(text) < _TAGGED_LETTERS,
        sys_inputs=inputs,
    )
    assert isinstance(data, bytes)
    return Pdf(data, fonts.warnings(text))


def measure(template: str, content: object, look: PrintStyle, report: type[Report]) -> Report:
    """What a template puts in its metadata, under the label `measures`."""
    found = typst.query(
        TEMPLATES / f"{template}.typ",
        "<measures>",
        field="value",
        one=True,
        font_paths=fonts.installed(),
        sys_inputs=_inputs(content, look),
    )
    return msgspec.json.decode(found, type=report)


def _inputs(content: object, look: PrintStyle) -> dict[str, str]:
    text = json.dumps(_settable(msgspec.to_builtins(content)), ensure_ascii=False)
    return {"content": text, "paper": look.paper, "style": look.style}


def _settable(value: object) -> object:
    if isinstance(value, str):
        # A word wider than its column would run off the page, unless it has places to break.
        return _LONG_WORD.sub(lambda word: _breakable(word[0]), _GAP.sub("\n\n", printable(value)))
    if isinstance(value, dict):
        return {
            name: part if name in ("svg", "pictures") else _settable(part)
            for name, part in value.items()
        }
    if isinstance(value, list | tuple):
        return [_settable(part) for part in value]
    return value


def _breakable(word: str) -> str:
    return "\u200b".join(word[start : start + 8] for start in range(0, len(word), 8))
