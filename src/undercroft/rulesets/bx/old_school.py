"""A monster from a stat block or a sheet. Its figures are these rules' own, so they are kept."""

from pydantic import ValidationError

from undercroft.adventure.vocabulary import Power
from undercroft.crawl.toolkit import Conversion, OldMonster

from . import dice, stat_blocks
from .bestiary import Block
from .catalogue import TABLES

_IN_FULL: dict[Power, str] = {
    "poison": "poison",
    "disease": "disease",
    "drain": "energy drain",
    "paralyse": "paralysis",
    "breath": "fire breath",
    "regenerate": "regeneration",
}


def converted(monster: OldMonster) -> Conversion:
    printed = dict(monster.printed)
    printed["xp"] = printed.get("xp", "").rpartition("/")[2]  # Some put a challenge level first.
    hit_dice = dice.HitDice(monster.dice, monster.plus, monster.stars)
    if (bonus := printed.pop("bonus", "").lstrip("+")).isdecimal() and len(bonus) < 3:
        printed.setdefault("thac0", str(19 - int(bonus)))
    given = printed | {
        "hit_dice": str(hit_dice),
        "ac": monster.ac and max(10, monster.ac),
        "attacks": _attacks(monster),
        "move": monster.move,
        "morale": monster.morale,
    }
    figures = {key: str(value) for key, value in given.items() if value not in (None, "")}
    unread = {key: figures[key] for key in _unread(figures)}
    figures = {"hit_dice": str(hit_dice._replace(plus=0, stars=0))} | {
        key: value for key, value in figures.items() if key not in unread
    }
    had = " ".join(stat_blocks.with_implied(figures.get("attacks", "1d6"), ()))
    lacking = (p for p in monster.powers if not any(form in had for form in TABLES.forms[p]))
    figures["specials"] = ", ".join(_IN_FULL.get(p, TABLES.forms[p][0]) for p in lacking)
    warning = f"the usual figure was taken where {' or '.join(unread)} could not be read, for"
    return Conversion(figures, warning * bool(unread), (*unread.items(),))


def _attacks(monster: OldMonster) -> str:
    """Breath, as a second choice, has its own rule for damage."""
    return " or ".join(
        ", ".join(a.name if place and "breath" in a.name else str(a) for a in routine)
        for place, routine in enumerate(monster.routines)
    )


def _unread(figures: dict[str, str]) -> list[str]:
    try:
        Block.model_validate(figures)
    except ValidationError as error:
        return sorted({str(fault["loc"][0]) for fault in error.errors()})
    return []
