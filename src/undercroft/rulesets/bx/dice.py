"""Dice as the data and stat blocks write them, and a monster's Hit Dice."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from undercroft.crawl.toolkit import Table

from .catalogue import TABLES

_HIT_DICE = re.compile(r"(½|1[/⁄]2|0?\.5|40|[1-3]?[0-9])(?:d8)?(\**)([-+][0-9]{1,2})?(\**)")


class Dice(NamedTuple):
    number: int = 0
    sides: int = 6
    plus: int = 0

    def __str__(self) -> str:
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{self.number}d{self.sides}{plus}" if self.number else str(self.plus)

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.plus

    def roll(self, table: Table, purpose: str, who: str | None = None) -> int:
        number, sides, plus = self
        if number == 1:
            return table.die(purpose, sides, who) + plus
        return sum(table.roll(purpose, number, sides, who=who)) + plus if number else plus


@lru_cache(maxsize=1024)
def read(written: str, level: int = 1, hit_points: int = 0) -> Dice:
    """Such as 2d6+1. L stands for `level`, and H for `hit_points`."""
    terms = re.findall(
        r"[-+]?[^-+]+", written.replace("L", str(level)).replace("H", str(hit_points))
    )
    number, sides = next((term.split("d") for term in terms if "d" in term), ("0", "6"))
    return Dice(int(number or 1), int(sides), sum(int(term) for term in terms if "d" not in term))


class HitDice(NamedTuple):
    dice: int  # 0 is half a die
    plus: int
    stars: int

    def __str__(self) -> str:
        return f"{self.dice or '½'}{f'{self.plus:+}' if self.plus else ''}{'*' * self.stars}"

    @property
    def rank(self) -> float:
        return max(0.5, self.dice + 0.5 * ((self.plus > 0) - (self.plus < 0 and self.dice == 1)))

    def usual(self) -> tuple[int, int, int]:
        """The hit points, THAC0 and XP that follow from them."""
        base, each = next(row[1:] for row in TABLES.xp if self.rank <= row[0])
        xp = base + self.stars * each + (1 + self.stars) * 250 * max(0, self.dice - 21)
        hp = max(1, (9 * self.dice // 2 or 2) + self.plus)
        return hp, 19 - bisect_left(TABLES.attack, self.rank), xp


@lru_cache(maxsize=256)
def hit_dice(written: str) -> HitDice:
    if not (found := _HIT_DICE.fullmatch(re.sub("[−–]", "-", written.replace(" ", "")))):
        raise ValueError("write Hit Dice like 2, 1-1, 3+1* or ½, and no more than 40")
    number = int(found[1]) if found[1].isdecimal() else 0
    return HitDice(number, int(found[3] or 0), len(found[2] + found[4]))


def saves_as(hit_dice: int) -> tuple[int, ...]:
    return TABLES.saves[min((hit_dice + 2) // 3, len(TABLES.saves) - 1)]


def saves_text(saves: Iterable[int]) -> str:
    return " ".join(f"{letter}{save}" for letter, save in zip("DWPBS", saves, strict=True))
