"""The words around a typed map: its title and story, its legend and its list of rooms."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from undercroft.formats.importers.typed.lines import Line

_SECTION = re.compile(
    r"(?:map |room )?(?P<word>legend|key|symbols|rooms|areas|map)\b[*_]*(?::[*_]*\s*|$)",
    re.IGNORECASE,
)
_ROOM = re.compile(
    r"(?:(?P<word>[Rr]oom|[Aa]rea) )?[(\[]?(?P<label>[A-Z]?\d{1,4}[a-z]?|[A-Za-z])"
    r"(?P<mark> ?[-–—.):=|\]]+ ?| )(?P<text>\D.*)"
)
_SIGN = re.compile(r"""[`'"]?(?P<sign>\S)[`'"]?(?P<mark> ?[=:] ?| [-–—] | )(?P<meaning>\w.*)""")
_NEXT_SIGN = re.compile(r"(?:[,;]\s+|\s{2,})(?=\S{1,3}(?: ?[=:]|\s+\w))|\s(?=\S ?= ?\w)")
_PLAIN_MEANING = re.compile(
    r"(?:(?:solid|stone|open|secret|locked|stairs?|way) )?(?:walls?|rock|floor|doors?|corridors?"
    r"|passages?|up|down|stairs?|entrance|water|pillars?)(?: \w+)?",
    re.IGNORECASE,
)
_END_OF_NAME = re.compile(r": | [-–—] |(?<=\w{3})\. | \| ")
_LONGEST_NAME = 60


@dataclass(slots=True)
class Entry:
    """A line in the list of rooms."""

    line: int
    label: str
    name: str
    note: str


@dataclass(slots=True)
class Captions:
    prose: list[str] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)
    """What the author says that each sign means."""
    entries: list[Entry] = field(default_factory=list)


def read_captions(lines: Sequence[Line], drawn: Container[str]) -> Captions:
    """`drawn` holds the signs and the numbers that are on the map."""
    captions = Captions()
    in_legend, entry = False, None
    for number, typed in lines:
        text = typed.strip()
        if not any(map(str.isalpha, text)):
            entry = None
            continue
        if section := _SECTION.match(bare := text.lstrip("#*_ ")):
            in_legend = section["word"].lower() in ("legend", "key", "symbols")
            text, entry = bare[section.end() :], None
        if not text:
            continue
        if legend := _legend(text, drawn, expected=in_legend):
            captions.legend |= legend
        elif found := _entry(number, text, drawn):
            captions.entries.append(entry := found)
        elif entry and typed[0].isspace():
            entry.note = f"{entry.note} {text}".strip()
        else:
            captions.prose.append(" ".join(text.lstrip("#> ").strip("*=_ ").split()))
    return captions


def _legend(text: str, drawn: Container[str], *, expected: bool) -> dict[str, str]:
    legend = {}
    text = re.sub(r"^[-*] (?=\S{1,3} )(?!\w\w)", "", text)
    for part in _NEXT_SIGN.split(re.sub(r"(?<!\S)(\S)\s{2,}", r"\1 ", text)):
        found = _SIGN.fullmatch(" ".join(part.split()))
        if not found or found["sign"].isdigit():
            return {}
        sign, meaning = found["sign"], found["meaning"].rstrip(".,;")
        # These start a heading, a bullet, a quotation or a sentence as often as a legend.
        doubtful = sign in "#-*>AI" or sign not in drawn
        if sign.isalpha() and found["mark"].strip() not in ("=", ""):
            doubtful = True
        if doubtful and not (expected or "=" in found["mark"] or _PLAIN_MEANING.fullmatch(meaning)):
            return {}
        legend[sign] = meaning
    return legend


def _entry(number: int, text: str, drawn: Container[str]) -> Entry | None:
    found = _ROOM.fullmatch(" ".join(text.replace("**", "").strip("#-*| ").split()))
    if not found:
        return None
    label = found["label"].lstrip("0") or "0"
    marked = bool(found["mark"].strip() or found["word"])
    if not ((marked or label in drawn) if label[-1].isdigit() else marked and label in drawn):
        return None
    name, *rest = _END_OF_NAME.split(found["text"], maxsplit=1)
    if len(name) > _LONGEST_NAME:
        return Entry(number, label, "", found["text"])
    return Entry(number, label, name.strip(" .:"), "".join(rest))
