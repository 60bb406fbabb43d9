"""An old-school monster's figures, from a sheet or a line, in the terms of any rule set."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from undercroft.adventure.vocabulary import Power
from undercroft.content.blanks import blanks_of
from undercroft.crawl.protocol.old_school import OldMonster
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.generator.homebrew.old_attacks import powers_in, routines

DOUBTFUL_AC = range(7, 10)
"""Poor armour if it is ascending, and little or none if it is descending."""

_MOST_HIT_DICE = 40
_HIT_DICE = re.compile(
    r"([0-9]{1,4})(?: ?d([0-9]{1,2}))?\**(?: ?([-+]|to) ?([0-9]{1,3})(?:[-d][0-9])?)?\+?"
    r"(?: ?(hp|hit points?))?(?: each)?"
)
_PART_OF_A_DIE = re.compile(r"1/[2-8]|0?[.,](?:5|25)0?|0|<1")
_DATE = re.compile(r"[a-z]{3}-[0-9]+|[0-9]+-[a-z]{3}\b.*|[0-9]+[-/.][0-9]+[-/.][0-9]+")
_ARMOURS = {"plate": 16, "chain": 14, "leather": 12, "unarm": 10, "none": 10}
_PRINTED = ("hp", "thac0", "bonus", "saves", "alignment", "xp", "treasure")


class FigureError(ValueError):
    def __init__(self, figure: str, cure: str) -> None:
        super().__init__(cure)
        self.figure = figure


class Converted(NamedTuple):
    figures: dict[str, str]
    unplayed: list[str]
    """Its special abilities that these rules have no form of."""
    warning: str
    unread: dict[str, str]


def converted(
    rules: Ruleset, written: Mapping[str, str], *, descending: bool = True
) -> Converted | None:
    """`descending` is how to take a `DOUBTFUL_AC`. Raises `FigureError`."""
    form = rules.stocking.species
    if form is None:
        return None
    blank = blanks_of(form).get("specials")
    own, rest = [], []
    for phrase in re.split(r"[,;|/\n](?![^()]{0,200}\))", written.get("special", "")):
        if (phrase := phrase.strip(" .")) and phrase.lower() not in ("-", "none", "nil", "n"):
            typed = blank.read(phrase) if blank else None
            if blank and isinstance(typed, list) and typed and typed[0] in blank.choices:
                own.append(typed[0])
            else:
                rest.append(phrase)
    made = rules.stocking.converted(_monster(written, rest, descending=descending))
    if made is None:
        return None
    figures = {key: value for key, value in made.figures.items() if value}
    specials = dict.fromkeys(filter(None, (*own, *figures.get("specials", "").split(", "))))
    if specials:
        figures["specials"] = ", ".join(specials)
    # Two words only name a power. More have something to tell the referee as well.
    unplayed = [phrase for phrase in rest if not powers_in(phrase) or len(phrase.split()) > 2]
    return Converted(figures, unplayed, made.warning, dict(made.unread))


def _monster(written: Mapping[str, str], specials: list[str], *, descending: bool) -> OldMonster:
    try:
        attacks = routines(written.get("attacks", ""), written.get("damage", ""))
    except ValueError as error:
        raise FigureError("attacks", f"{error}.") from None
    every = [attack for routine in attacks for attack in routine]
    powers = _powers((*specials, *(f"{attack.name} {attack.rider}" for attack in every)))
    powers += ["missile"] * any(attack.ranged for attack in every)
    printed = {name: written[name] for name in _PRINTED if name in written}
    if hp := re.search(r"(?:\(|^)([0-9]+) ?hp|\(hp ?([0-9]+)", written["hit_dice"].lower()):
        printed.setdefault("hp", hp[1] or hp[2])
    morale = _number(written.get("morale", ""))
    if morale and morale > 12:
        morale = round(12 * morale / (20 if morale <= 20 else 100))
    return OldMonster(
        *_hit_dice(written["hit_dice"]),
        stars=written["hit_dice"].count("*"),
        ac=armour_class(written, descending=descending),
        routines=attacks,
        move=_move(written.get("move", "")),
        morale=morale and min(12, max(2, morale)),
        powers=tuple(dict.fromkeys(powers)),
        printed=printed,
    )


def _powers(phrases: Iterable[str]) -> list[Power]:
    return [power for phrase in phrases for power in powers_in(phrase)]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text[:200]).lower().replace("⁄", "/")
    return re.sub(r"[−–—]", "-", text).strip()


def _number(text: str) -> int | None:
    """None in a spreadsheet's error, such as "#DIV/0!"."""
    found = re.search(r"-?[0-9]{1,5}", re.sub(r"^(?:#|err:).*", "", _tidy(text)))
    return int(found[0]) if found else None


def _hit_dice(written: str) -> tuple[int, int]:
    """The dice and the plus. Of a range such as "3-7", the least."""
    text = re.split(r" ?[(\[,]| or ", _tidy(written))[0].rstrip("* ")
    if _PART_OF_A_DIE.fullmatch(text):
        return 0, 0
    if re.fullmatch(r"0?1-jan|jan-0?1", text):  # what a spreadsheet makes of 1-1
        return 1, -1
    if _DATE.fullmatch(text):
        cure = "is a date. Make it a column of text in the spreadsheet, and type it again."
        raise FigureError("hit_dice", f"{written[:60]!r} {cure}")
    found = _HIT_DICE.fullmatch(re.sub(r"[.,]0+$", "", text))
    if found and found[5] and not found[2] and found[3] != "+":
        points = int(found[4] or found[1])
        return (0, 0) if points <= 4 else (min(_MOST_HIT_DICE, round(points / 4.5)), 0)
    if not found or not 0 < int(found[1]) <= _MOST_HIT_DICE:
        cure = f"Write them like 2, 1-1, 3+1* or 1/2, and no more than {_MOST_HIT_DICE}."
        raise FigureError("hit_dice", f"{written[:60]!r} will not do. {cure}")
    dice, other = int(found[1]), int(found[4] or 0)
    if dice == 1 and found[2] and int(found[2]) <= 4:
        return 0, 0
    if found[3] == "to" or (found[3] == "-" and other > dice and not found[2]):
        return dice, 0
    return dice, -other if found[3] == "-" else other


def bare_ac(written: Mapping[str, str]) -> int | None:
    """Its armour class as written, if nothing but its size shows which way it runs."""
    text = _tidy(written.get("ac", ""))
    if "ascending" in written or "descending" in written or _both_ways(text):
        return None
    return _number(text)


def _both_ways(text: str) -> int | None:
    """The 13 of "6 [13]" or "13/6". The second of "14 (11)" is only its armour taken off."""
    found = re.match(r"(-?[0-9]{1,2}) ?[\[(/] ?(-?[0-9]{1,2})", text)
    pair = [int(number) for number in found.groups()] if found else []
    return max(pair) if pair and 18 <= sum(pair) <= 21 and min(pair) <= 10 <= max(pair) else None


def armour_class(written: Mapping[str, str], *, descending: bool = True) -> int | None:
    """Ascending, where 10 is no armour."""
    kind = next((name for name in ("ascending", "descending", "ac") if name in written), None)
    if kind is None:
        return None
    text = _tidy(written[kind])
    if both := _both_ways(text):
        return both
    if (ac := _number(text)) is None:
        ac = next((ac for word, ac in _ARMOURS.items() if word in text), None)
        if ac is not None:
            return ac + ("shield" in text)
    if ac is None or not -10 <= ac <= 30:
        cure = "Write it like 6, 13 or 6 [13]."
        raise FigureError("ac", f"{written[kind][:60]!r} will not do. {cure}")
    falls = ac < DOUBTFUL_AC.start or (descending and ac in DOUBTFUL_AC)
    return 19 - ac if kind == "descending" or (kind == "ac" and falls) else ac


def _move(written: str) -> int | None:
    """An inch, marked or not, is ten feet. A figure in brackets alone is for a round."""
    if (move := _number(written)) is None or move < 0:
        return None
    if written.lstrip().startswith("("):
        return min(1000, 3 * move)
    feet = re.search(r"[0-9] ?(?:['’′](?!['’′])|ft|feet)", written)
    return min(
        1000, move if feet or (move >= 30 and not re.search('["”″]', written)) else 10 * move
    )
