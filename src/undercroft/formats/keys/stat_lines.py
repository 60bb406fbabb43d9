"""A monster from one line of figures, old-school or its rule set's own: "HD 2, AC 12, undead"."""

import re

from pydantic import ValidationError

from undercroft import english
from undercroft.content.blanks import blanks_of
from undercroft.content.cures import cures, key_of
from undercroft.content.stat_blocks import figures_of, spans_in
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.species import Species
from undercroft.errors import OptionError
from undercroft.formats.keys.phrases import parted
from undercroft.formats.keys.remarks import UnplayableError, quoted
from undercroft.generator.homebrew import old_school
from undercroft.generator.homebrew.forms import field_of
from undercroft.generator.homebrew.old_attacks import powers_in

EXAMPLE = "AC 6 [13], HD 1-1, Att 1 x spear (1d6), ML 7"
_PAIR = re.compile(r"([^\W\d][\w .]*?) ?[:=]? ?([-+−]?[0-9].*)|([\w .]+) ?[:=] ?(.+)")
_REVERSED = re.compile(r"([0-9]\S*) ([^\W\d][\w ]*)")
_NEXT_HEADING = r"[,;]|(?<=[0-9]) (?=[A-Z]{2}\b)"


def figures_in(rules: Ruleset, line: str) -> tuple[dict[str, str], list[str]]:
    """The fields that the line gives, and its parts that give none."""
    form = rules.stocking.species
    written, others = figures_of(line)
    try:
        made = old_school.converted(rules, written) if "hit_dice" in written else None
        if made is None or form is None:
            figures, others = _own_figures(form, line)
            if "ac" in figures and (ac := old_school.armour_class(written)):
                figures["ac"] = str(ac)
            return figures, others
    except old_school.FigureError as error:
        raise UnplayableError(f"check the {error.figure.replace('_', ' ')}. {error}") from None
    # What could not be read goes back in, for the checks on a monster to say what is wrong.
    figures, asides = made.figures | made.unread, list[str]()
    for part in (*made.unplayed, *others):
        pair = _pair(form, part)
        fields = dict([pair]) if pair else _choices(form, part.lower())
        if not fields and len(part.split()) <= 2 and powers_in(part):
            again = old_school.converted(rules, written | {"special": part})
            fields = {k: v for k, v in (again or made).figures.items() if made.figures.get(k) != v}
        asides += [] if fields else [part]
        figures |= {name: _with(form, figures, name, value) for name, value in fields.items()}
    return figures, asides


def _with(form: type[Species], figures: dict[str, str], name: str, value: str) -> str:
    """A list gains the value, and any other field is replaced."""
    if name not in figures or blanks_of(form)[name].shape != "choices":
        return value
    return ", ".join(dict.fromkeys(f"{figures[name]}, {value}".split(", ")))


def has_figures(rules: Ruleset, line: str) -> bool:
    return bool(any(spans_in(line)) or _own_figures(rules.stocking.species, line)[0])


def pasted(rules: Ruleset, text: str) -> dict[str, str]:
    """The fields of a stat block by itself, with its name if that comes first."""
    text = re.sub(r"(?<!\w)(\*\*|__)(?=\w)(.+?)\1", r"\2", text.strip())
    start = next(spans_in(text), (0, 0))[0]
    name, line = text[:start], text[start:]
    if not start and (named := re.match(r"([^\d:(]+)[:(]", text)) and not any(spans_in(text)):
        name, line = named[0], text[named.end() :]
    line = line.rstrip(". ").removesuffix(")") if name.endswith("(") else line
    name, _, about = name.strip().partition("\n")
    name = re.sub(r"^[0-9d-]+ | ?\([0-9d-]+\)", "", name).strip(" :.,;(–—-")
    try:
        figures, asides = figures_in(rules, line)
    except UnplayableError as error:
        raise OptionError(english.capital(str(error))) from None
    if not figures:
        raise OptionError(f"There are no figures in that. Paste a line such as {EXAMPLE}.")
    told = english.sentence("; ".join(filter(None, (about.strip(" .\r\n"), *asides))))
    return {key: value for key, value in (("name", name), ("text", told)) if value} | figures


def _own_figures(form: type[Species] | None, line: str) -> tuple[dict[str, str], list[str]]:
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
