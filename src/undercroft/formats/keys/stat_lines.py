"""A monster from one line of figures in its rule set's own terms: "HD 2, AC 12, undead"."""

import re

from pydantic import ValidationError

from undercroft import english
from undercroft.content.blanks import blanks_of
from undercroft.content.cures import cures, key_of
from undercroft.crawl.protocol.species import Species
from undercroft.formats.keys.phrases import parted
from undercroft.formats.keys.remarks import UnplayableError, quoted
from undercroft.generator.homebrew.monsters import field_of

_PAIR = re.compile(r"([^\W\d][\w .]*?) ?[:=]? ?([-+−]?[0-9].*)|([\w .]+) ?[:=] ?(.+)")
_REVERSED = re.compile(r"([0-9]\S*) ([^\W\d][\w ]*)")
_NEXT_HEADING = r"[,;]|(?<=[0-9]) (?=[A-Z]{2}\b)"


def figures_in(form: type[Species] | None, line: str) -> tuple[dict[str, str], list[str]]:
    """The fields that the line gives, and its parts that give none."""
    if form is None:
        return {}, parted(line)
    if (own := form.read_stat_line(line)) is not None:
        return own, []
    parts = parted(line, _NEXT_HEADING)
    figures = dict(pair for part in parts if (pair := _pair(form, part)))
    if not figures:
        return {}, parts
    others = []
    for part in (part for part in parts if not _pair(form, part)):
        fields = list(_choices(form, part.lower().strip(" .")).items())
        others += [] if fields else [part]
        for name, value in fields:
            several = name in figures and blanks_of(form)[name].shape == "choices"
            figures[name] = f"{figures[name]}, {value}" if several else figures.get(name, value)
    return figures, others


def _pair(form: type[Species], part: str) -> tuple[str, str] | None:
    part = part.strip(" .")
    if found := _PAIR.fullmatch(part):
        heading, value = found[1] or found[3], found[2] or found[4]
    elif found := _REVERSED.fullmatch(part):
        value, heading = found.groups()
    else:
        return None
    name = field_of(form, heading)
    return (name, value) if name in blanks_of(form) and name not in ("name", "source") else None


def _choices(form: type[Species], word: str) -> dict[str, str]:
    """A bare word may be a switch, or a value of any number of fields: "undead", "flies"."""
    blanks = blanks_of(form).values()
    switches = {b.key: "x" for b in blanks if b.shape == "switch" and b.key == word}
    return switches | {b.key: word for b in blanks if word in b.choices and b.key != "source"}


def species_of(
    form: type[Species], name: str, figures: dict[str, str], known: Species | None
) -> Species:
    """A monster that is `known` keeps whatever figures the line does not give."""
    blanks = blanks_of(form)
    values: dict[str, object] = known.model_dump(exclude_unset=True) if known else {}
    values["name"] = english.capital(name[:60])
    tables: dict[str, dict[str, object]] = {}
    for key, text in figures.items():
        if (value := blanks[key].read(text) if key in blanks else text) is not None:
            table, _, inner = key.rpartition(".")
            (tables.setdefault(table, {}) if table else values)[inner] = value
    try:
        return form.model_validate(values | tables)
    except ValidationError as error:
        steps, cure = next(cures(error, blanks))
        heading = key_of(steps).replace("_", " ") or "figures"
        if cure.startswith("this is missing"):
            cure = "Add it, with its figure."
        raise UnplayableError(f"check the {heading} of {quoted(name)}. {cure}") from None
