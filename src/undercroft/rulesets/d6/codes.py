"""Die codes such as 4D+2, and the chance that one reaches a total."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from undercroft.errors import RuleError

PIPS_IN_A_DIE = 3
PATTERN = r"^\+?(?:([0-9]{1,2})[dD](?:\+([0-9]{1,2}))?|([0-9]{1,2}))$"
_SIXES_FOLLOWED = 12


class Code(NamedTuple):
    dice: int = 0
    pips: int = 0

    def plus(self, other: "Code") -> "Code":
        """As a bonus adds: pips stay pips, however many there are."""
        return Code(self.dice + other.dice, self.pips + other.pips)

    @lru_cache(maxsize=1024)  # noqa: B019 - fights ask for the same few, and a code is tiny
    def shifted(self, dice: int) -> "Code":
        return Code(self.dice + dice, self.pips)

    @property
    def score(self) -> int:
        """In pips, as attributes and skills are kept."""
        return PIPS_IN_A_DIE * self.dice + self.pips

    @property
    def mean(self) -> float:
        """Near enough: the Wild Die's sixes and ones all but cancel."""
        return 3.45 * self.dice + self.pips

    @lru_cache(maxsize=1024)  # noqa: B019 - likewise
    def __str__(self) -> str:
        pips = f"+{self.pips}" if self.pips else ""
        return f"{self.dice}D{pips}" if self.dice else pips or "0"


NOTHING = Code()


@cache
def of_score(score: int) -> Code:
    return Code(*divmod(score, PIPS_IN_A_DIE))


@lru_cache(maxsize=1024)
def read(text: str) -> Code:
    if not (match := re.fullmatch(PATTERN, "".join(text.split()))):
        raise RuleError(f"{text[:40]!r} is not a die code. Write one like 3D or 4D+2.")
    return Code(int(match[1] or 0), int(match[2] or match[3] or 0))


@lru_cache(maxsize=4096)
def chance(code: Code, total: int) -> float:
    """Of rolling `total` or more. With no dice, a skill cannot be used at all."""
    if code.dice < 1:
        return 0.0
    table, needed = _at_least(code.dice), total - code.pips
    return 1.0 if needed <= 0 else table[needed] if needed < len(table) else 0.0


@cache
def _at_least(dice: int) -> list[float]:
    """`dice.odds` gives the same exactly, but would make every game wait for icepool."""
    shares = [0.0] * (6 * (dice + _SIXES_FOLLOWED))
    wild = {
        6 * sixes + face: 6.0 ** -(sixes + 1)
        for sixes in range(_SIXES_FOLLOWED)
        for face in range(1 if sixes else 2, 6)
    }
    for (total, highest), share in _ordinary(dice - 1).items():
        shares[total - highest] += share / 6
        for face, its_share in wild.items():
            shares[total + face] += share * its_share
    return list(accumulate(reversed(shares)))[::-1]


@cache
def _ordinary(dice: int) -> dict[tuple[int, int], float]:
    """The chance of each total together with its highest face."""
    if not dice:
        return {(0, 0): 1.0}
    shares: dict[tuple[int, int], float] = {}
    for (total, highest), share in _ordinary(dice - 1).items():
        for face in range(1, 7):
            key = total + face, max(highest, face)
            shares[key] = shares.get(key, 0.0) + share / 6
    return shares
