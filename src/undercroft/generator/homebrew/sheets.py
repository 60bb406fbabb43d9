"""A spreadsheet of monsters: whose game it is for, and what is told of the rows that fail."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from undercroft import english
from undercroft.content.packs import Figures
from undercroft.content.sources import Fault, Source, Spot
from undercroft.content.stat_blocks import HEADINGS
from undercroft.generator.homebrew.old_school import DOUBTFUL_AC, bare_ac

OLD_GAMES = re.compile(
    r"b-?x|osr|ose|old-school.*|basic.*|becmi|[ao]?d-?d(-[12]e)?|[012]e|osric|bfrpg|ll|s-w"
    r"|labyrinth-lord|swords-(and-)?wizardry|lotfp"
)
_OTHER_GAMES = ("cr", "challenge", "challenge_rating", "proficiency_bonus")
_NOTHING = ("-", "–", "—", "n/a", "none", "nil", "?")
_SHOWN = 5
_TYPES = {
    "undead": {"folk": "undead"},
    "construct|golem": {"folk": "constructs", "mind": "mindless"},
    "dragon": {"folk": "dragons"},
    "insect|vermin": {"folk": "vermin", "mind": "animal"},
    "animal|beast": {"folk": "beasts", "mind": "animal"},
    "giant": {"folk": "giants"},
    "demon|devil|fiend|spirit|elemental": {"folk": "spirits"},
    "ooze|slime": {"folk": "horrors", "mind": "mindless"},
    "human\\b": {"folk": "outlaws"},
}
TYPE_HEADINGS = ("type", "monster_type", "creature_type", "category")


def figure_under(heading: str) -> str:
    """Which old-school figure a column holds, if any."""
    words = heading.replace("_", " ").strip()
    return {"treasure": "treasure", "level": "unused"}.get(words) or HEADINGS.get(words, "")


def old_figures(cells: Mapping[str, str]) -> dict[str, str]:
    figures: dict[str, str] = {}
    for heading, cell in cells.items():
        if (name := figure_under(heading)) and cell.lower() not in _NOTHING:
            several = name == "special" and name in figures
            figures[name] = f"{figures[name]}, {cell}" if several else figures.get(name, cell)
    if re.fullmatch(r"[-+−][0-9]+", figures.get("attacks", "")):
        figures["bonus"] = figures.pop("attacks")
    return figures


def nature_of(cells: Mapping[str, str]) -> dict[str, str]:
    """The folk and the mind that a column of types suggests."""
    said = " ".join(cells.get(heading, "") for heading in TYPE_HEADINGS).lower()
    return next((nature for words, nature in _TYPES.items() if re.search(words, said)), {})


def is_for_another_game(rows: Sequence[Figures]) -> bool:
    return all(any(heading in row.values for heading in _OTHER_GAMES) for row in rows[:3])


def descends(rows: Sequence[Mapping[str, str]]) -> bool | None:
    """Whether its armour classes of 7 to 9 are descending. None if they could be either."""
    bare = [ac for row in rows if (ac := bare_ac(row)) is not None]
    falling = any(ac < DOUBTFUL_AC.start for ac in bare)
    rising = any(ac > DOUBTFUL_AC.stop for ac in bare)
    if falling != rising or not any(ac in DOUBTFUL_AC for ac in bare):
        return falling
    return True if not rising and any("thac0" in row for row in rows) else None


class RowFaults:
    """Those of one sheet, with like ones counted together."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._alike: dict[tuple[str, str], dict[int, Fault]] = defaultdict(dict)

    def add(self, spot: Spot, key: str, cure: str) -> None:
        kind = re.sub(r"^(['\"]).*\1(?= (will|is))", "", cure)
        self._alike[key, kind].setdefault(spot.row, spot.fault(key, cure))

    def told(self, *, left_out: bool) -> list[Fault]:
        faults = []
        for rows in self._alike.values():
            first, *others = rows
            text = rows[first].text
            if others:
                count = english.counted(len(others), "more row")
                text += f" So it is in {count}: {some_of([str(row) for row in others])}."
            if left_out:
                text += " They were left out." if others else " The row was left out."
            faults.append(rows[first]._replace(text=text))
        return faults


def some_of(things: Sequence[str]) -> str:
    more = len(things) - _SHOWN
    return english.listed(
        [*(thing[:60] for thing in things[:_SHOWN]), *[f"{more:,} more"] * (more > 0)]
    )
