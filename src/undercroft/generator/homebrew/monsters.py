"""A pack's monsters, as the rule sets read them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from undercroft import english
from undercroft.content.blanks import blanks_of
from undercroft.content.cures import nearest
from undercroft.content.packs import Figures, Pack
from undercroft.content.sources import Fault, Source
from undercroft.content.spreadsheet import SURPLUS
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.species import Species
from undercroft.generator.homebrew import old_school, sheets
from undercroft.generator.homebrew.forms import (
    RULES_KEYS,
    UnsoundError,
    all_forms,
    field_of,
    fits_of,
    form_of,
    game_named,
    has_all_required,
    monster_of,
    rule_set_of,
)


class Bestiaries(NamedTuple):
    monsters: dict[str, dict[str, Species]]
    """By rule set and name."""
    faults: list[Fault]
    notes: list[Fault]
    """What was passed over, or read in one of two ways."""
    changes: dict[str, list[Fault]]
    """By rule set, what it could not keep of the monsters that were converted for it."""
    unplayed: dict[tuple[str, str], dict[str, None]]
    """By sheet and rule set, the specials that are only printed."""

    def told(self, rules: str | None = None) -> Iterator[Fault]:
        """The notes for one who plays by `rules`, or else by any."""
        yield from self.notes
        for name, notes in self.changes.items():
            yield from notes if rules in (None, name) else ()
        words: dict[str, dict[str, None]] = {}
        for (path, name), own in self.unplayed.items():
            words[path] = words.get(path, {}) | (own if rules in (None, name) else {})
        for path, own in words.items():
            if own:
                said = sheets.some_of([repr(word) for word in own])
                cure = f"a special that a game cannot play is printed for the referee: {said}."
                yield Fault(path, cure)


@lru_cache(maxsize=32)
def bestiaries(pack: Pack) -> Bestiaries:
    read = Bestiaries({}, [], [], {}, {})
    converted: dict[str, dict[str, Species]] = {}
    for source, listed in groupby(pack.monsters, key=lambda entry: entry.spot.source):
        entries = list(listed)
        if entries[0].spot.row:
            _Sheet(source, entries, read, converted).load()
            continue
        for entry in entries:
            try:
                rules = rule_set_of(entry.values)
                _enter(read.monsters, rules, monster_of(form_of(rules), entry.values, strict=True))
            except UnsoundError as error:
                read.faults.extend(entry.spot.fault(*fault) for fault in error.args)
    for rules, monsters in converted.items():
        # One that was written for these rules stands before one that was converted.
        read.monsters[rules] = monsters | read.monsters.get(rules, {})
    return read


def _enter(shelf: dict[str, dict[str, Species]], rules: str, monster: Species) -> None:
    if shelf.setdefault(rules, {}).setdefault(monster.name, monster) is not monster:
        raise UnsoundError(("name", "the pack has one already. Give each its own name."))


class _Sheet:
    """A bad row is left out. Only a sheet that gives no monster at all is at fault."""

    def __init__(
        self,
        source: Source,
        rows: Sequence[Figures],
        read: Bestiaries,
        converted: dict[str, dict[str, Species]],
    ) -> None:
        self.path, self.rows, self.read, self.converted = source.path, rows, read, converted
        self.faults = sheets.RowFaults(source)
        self.unused: dict[str, type[Species]] = {}
        self.changed: dict[tuple[str, str], list[str]] = {}

    def load(self) -> None:
        old = {row.spot.row: sheets.old_figures(row.values) for row in self.rows if _is_old(row)}
        descending = sheets.descends(list(old.values()))
        if refusal := self._refusal(old, descending):
            self.read.faults.append(Fault(self.path, refusal))
            return
        loaded = 0
        for row in self.rows:
            try:
                if row.values.get(SURPLUS):
                    raise UnsoundError(("", row.values[SURPLUS]))
                if row.spot.row in old:
                    self._convert(row.values, old[row.spot.row], descending=bool(descending))
                else:
                    self._take(row.values)
                loaded += 1
            except old_school.FigureError as error:
                self.faults.add(row.spot, error.figure, str(error))
            except UnsoundError as error:
                self.faults.add(row.spot, *error.args[0])
        if not loaded:
            self.read.faults.extend(self.faults.told(left_out=False))
            return
        self.read.notes.extend(self.faults.told(left_out=True))
        self.read.notes.extend(Fault(self.path, note) for note in self._notes(bool(descending)))
        for (rules, warning), names in self.changed.items():
            note = Fault(self.path, f"under {rules}, {warning}: {sheets.some_of(names)}.")
            self.read.changes.setdefault(rules, []).append(note)

    def _refusal(self, old: Mapping[int, object], descending: bool | None) -> str:
        named = any(game_named(row.values) is not None for row in self.rows)
        shown = old or named or any(_is_complete(row.values) for row in self.rows)
        if sheets.is_for_another_game(self.rows) or not shown:
            games = english.listed(all_forms(), "or")
            return (
                "this sheet is for a game that Undercroft does not play. It needs old-school "
                f"figures, with a column headed `HD`, or those of {games}."
            )
        if descending is None:
            return (
                "its armour classes could be ascending or descending. Which is it? Head the "
                "column `Ascending AC` or `Descending AC`."
            )
        return ""

    def _take(self, cells: Mapping[str, str]) -> None:
        form = form_of(rules := rule_set_of(cells))
        values: dict[str, object] = dict(cells)
        blank = blanks_of(form).get("specials")
        for heading in (h for h in cells if blank and field_of(form, h) == "specials"):
            assert blank
            typed = blank.read(cells[heading])
            words = typed if isinstance(typed, list) else []
            values[heading] = [word for word in words if word in blank.choices]
            values |= self._for_the_referee(rules, [w for w in words if w not in blank.choices])
        _enter(self.read.monsters, rules, monster_of(form, values, strict=False))
        self.unused |= {h: form for h in cells if not field_of(form, h) and h not in RULES_KEYS}

    def _convert(self, cells: Mapping[str, str], old: dict[str, str], *, descending: bool) -> None:
        if "hit_dice" not in old:
            raise UnsoundError(("hit_dice", "this is missing. Fill it in."))
        if twice := next((h for h in cells if h.endswith(" ") and _is_single(h)), None):
            raise UnsoundError((twice.strip(), "two columns have this heading. Keep one."))
        common = {h: cell for h, cell in cells.items() if field_of(Species, h)}
        values = sheets.nature_of(cells) | common
        made = {}
        for rules, form in all_forms().items():
            if own := old_school.converted(find_ruleset(rules), old, descending=descending):
                told = self._for_the_referee(rules, own.unplayed)
                made[rules] = (
                    monster_of(form, values | own.figures | told, strict=False),
                    own.warning,
                )
        for rules, (monster, warning) in made.items():
            _enter(self.converted, rules, monster)
            if warning:
                self.changed.setdefault((rules, warning), []).append(monster.name)
        known = (*common, *RULES_KEYS, *sheets.TYPE_HEADINGS)
        self.unused |= {h: Species for h in cells if h not in known and not sheets.figure_under(h)}

    def _for_the_referee(self, rules: str, words: Sequence[str]) -> dict[str, str]:
        self.read.unplayed.setdefault((self.path, rules), {}).update(dict.fromkeys(words))
        # The spaces keep its heading apart from any column's.
        return {" text ": english.sentence("; ".join(words))} if words else {}

    def _notes(self, descending: bool) -> Iterator[str]:
        if descending:
            yield "armour classes below 10 were read as descending, so that 2 is 17 ascending."
        if self.unused:
            hints = (nearest(h, blanks_of(form), " ").strip() for h, form in self.unused.items())
            names = sheets.some_of(list(dict.fromkeys(f"`{h.strip()}`" for h in self.unused)))
            hint = next(filter(None, hints), "")
            yield f"a column that is not a figure was left out: {names}. {hint}".strip()


def _is_single(heading: str) -> bool:
    return sheets.figure_under(heading) in ("ac", "hit_dice")


def _is_complete(cells: Mapping[str, str]) -> bool:
    """Whether it has some figure of a game's, and all that the game needs."""
    best = max((fits := fits_of(cells)).values())
    return any(has_all_required(form_of(n), cells) for n, fit in fits.items() if fit == best > 0)


def _is_old(row: Figures) -> bool:
    """Whether it has hit dice, and no rule set of ours knows more of its columns."""
    cells = row.values
    if (said := game_named(cells)) is not None:
        return bool(sheets.OLD_GAMES.fullmatch(english.slug(str(said))))
    figures = [sheets.figure_under(heading) for heading in cells]
    known = sum(map(bool, figures))
    if "damage" not in figures and cells.get("attack", "").lstrip("+-−").isdecimal():
        known -= 1  # alone, it is a bonus to attack
    return "hit_dice" in figures and known >= max(fits_of(cells).values())
