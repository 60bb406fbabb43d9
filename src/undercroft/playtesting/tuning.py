"""Adjusts one adventure until the careful bot wins it as often as its difficulty says."""

from collections.abc import Callable

from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.playtesting.bands import band, clearly_outside
from undercroft.playtesting.runs import Series

_RUNS = 200
_BETWEEN_LOOKS = 25
_TRIES = 8
_STEP = 1.5


def tune(make: Callable[[float], Adventure]) -> Adventure:
    """`make` stocks the same adventure at a given pressure, of which 1 is the usual.

    If no pressure brings it into its band, the closest is returned, with a warning.
    """
    pressure, too_easy, too_hard = 1.0, None, None
    tried = []
    for _ in range(_TRIES):
        adventure = make(pressure)
        low, high = band(adventure)
        share = _share_won(adventure, low, high)
        if low <= share <= high:
            return adventure
        tried.append((max(low - share, share - high), share, adventure))
        too_easy, too_hard = (pressure, too_hard) if share > high else (too_easy, pressure)
        if too_easy and too_hard:
            pressure = (too_easy * too_hard) ** 0.5
        else:
            pressure *= _STEP if too_easy else 1 / _STEP
    _, share, closest = min(tried, key=lambda attempt: attempt[0])
    warning = (
        f"It could not be tuned to {closest.difficulty} ({low:.0%} to {high:.0%} won). "
        f"The closest that was found, and kept, is won about {share:.0%} of the time. "
        "Another seed may do better."
    )
    return closest.model_copy(update={"warnings": (*closest.warnings, warning)})


def _share_won(adventure: Adventure, low: float, high: float) -> float:
    """Over the runs that a default playtest makes, or enough of them to show a miss."""
    series = Series(Site(adventure), find_ruleset(adventure.rules), "careful", "1")
    won = 0
    for number in range(1, _RUNS + 1):
        won += series.run(number)[0].outcome == "won"
        if number % _BETWEEN_LOOKS == 0 and clearly_outside(won, number, (low, high)):
            break
    return won / number
