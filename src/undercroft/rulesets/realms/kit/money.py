"""Pence, shillings, pounds and gold. The crawl's coins are shillings."""

import re

from undercroft import english
from undercroft.errors import RuleError

PENCE_IN_SHILLING = 100
GOLD = 16
"""Shillings in a pound, which is also the worth of one gold coin."""

_PENCE_IN = {
    **dict.fromkeys(("d", "p", "penny", "pence", "pennies"), 1),
    **dict.fromkeys(("", "s", "shilling", "shillings"), PENCE_IN_SHILLING),
    **dict.fromkeys(
        ("g", "gp", "gold", "pound", "pounds", "ducats", "florins", "sovereigns"),
        GOLD * PENCE_IN_SHILLING,
    ),
}
_SUM = re.compile(r"([0-9]{1,7})\s*([a-z]*)\s*(?:,|and)?\s*")


def spoken(shillings: int) -> str:
    """Never in gold, however large, so that any sum can be set against any price."""
    return english.counted(shillings, "shilling")


def in_pence(pence: int) -> str:
    shillings, rest = divmod(pence, PENCE_IN_SHILLING)
    parts = [spoken(shillings)] if shillings else []
    if rest or not parts:
        parts.append(english.counted(rest, "penny", "pence"))
    return " ".join(parts)


def read_pence(text: str) -> int:
    """A sum as it is written on a sheet: "2 gold 5 s 30 pence". A bare number is shillings."""
    typed = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text.strip().lower())
    parts = _SUM.findall(typed)
    if _SUM.sub("", typed) or any(unit not in _PENCE_IN for _, unit in parts):
        raise RuleError(f"{text!r} is not a sum of money. Write it like '2 gold 5 shillings'.")
    return sum(int(count) * _PENCE_IN[unit] for count, unit in parts)
