"""How often each difficulty should be won, and whether a number of runs bears that out."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Literal

from undercroft.adventure.model import Adventure
from undercroft.adventure.vocabulary import Difficulty
from undercroft.playtesting.runs import Run

Band = tuple[float, float]

WIN_BANDS: dict[Difficulty, Band] = {
    "easy": (0.97, 1.0),
    "fair": (0.85, 0.97),
    "hard": (0.60, 0.85),
    "deadly": (0.25, 0.60),
}
"""For the careful bot, in an adventure of one floor."""
FEWEST_WHOLE: dict[Difficulty, float] = {"easy": 0.9, "fair": 0.35, "hard": 0.15, "deadly": 0}
"""If no more parties than this come through with nobody dead, it is hard enough, whoever wins."""
CAMPAIGN_FLOORS = 10
CAMPAIGN_BAND = (0.55, 0.80)
"""For ten floors at fair."""
_Z = 1.96


def band(adventure: Adventure) -> Band:
    """Risk adds up, so the band sinks with each floor, to meet the campaign's at ten."""
    low, high = WIN_BANDS[adventure.difficulty]
    fair_low, fair_high = WIN_BANDS["fair"]
    depth = (len(adventure.floors) - 1) / (CAMPAIGN_FLOORS - 1)
    return (
        low * (CAMPAIGN_BAND[0] / fair_low) ** depth,
        high * (CAMPAIGN_BAND[1] / fair_high) ** depth if high < 1 else high,
    )


def wilson(successes: int, trials: int) -> Band:
    """The 95% interval for a proportion. Unlike the normal one, it holds up near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    share, pull = successes / trials, _Z**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    spread = _Z * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def clearly_outside(
    runs: Sequence[Run], difficulty: Difficulty, aim: Band
) -> Literal["easier", "harder"] | None:
    """None while the runs could be those of an adventure within the band."""
    low, high = wilson(sum(run.outcome == "won" for run in runs), len(runs))
    mild = fmean(run.all_survived for run in runs) > FEWEST_WHOLE[difficulty]
    return "harder" if high < aim[0] else "easier" if low > aim[1] and mild else None
