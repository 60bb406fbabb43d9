"""Playtests an adventure, and adjusts it until it plays as its difficulty says."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from math import inf, log
from statistics import fmean

from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.adventure.tested import Tested
from undercroft.adventure.vocabulary import Difficulty
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.playtesting import findings, pacing, workers
from undercroft.playtesting.bands import FEWEST_WHOLE, band, clearly_outside
from undercroft.playtesting.risk import Risk
from undercroft.playtesting.runs import Run, Series

Restock = Callable[[Adventure, float], Adventure]
"""Gives the same scenes at another pressure."""
Progress = Callable[[float], object]
"""Is told the share of the work that has been done."""

BATCH, BATCHES = 24, 8
_USUAL_ROOMS, _SMALLEST_BATCH = 25, 4
_FEWEST_BATCHES = 2
_SURE = 0.83
_PRESSURES = tuple(round(1.12**step, 2) for step in range(-20, 17))
_LIKELY, _RELUCTANCE = 0.95, 0.01
"""Of the pressures that are as likely as that to suit, the nearest to the usual one is best."""
_HOPE = 0.12
"""What a pressure that has not been tried gains by what can be learnt from it."""


def tune(
    adventure: Adventure,
    restock: Restock | None,
    *,
    party: Sequence[object] | None = None,
    cores: int = 1,
    progress: Progress = lambda share: None,
) -> Adventure:
    """With no `restock` it is only played. The result does not depend on the `cores`.

    If it cannot be brought into its band, it says so in a warning.
    """
    rooms = sum(area.kind == "room" for area in adventure.areas)
    size = max(_SMALLEST_BATCH, min(BATCH, BATCH * _USUAL_ROOMS // max(1, rooms)))
    risk = Risk(band(adventure))
    tried: dict[float, tuple[Adventure, list[Run]]] = {}
    whole: dict[float, list[bool]] = defaultdict(list)
    runs: list[Run] = []
    with workers.pool_if_cheap(min(cores, size // 2)) as executor:
        for left in reversed(range(BATCHES)):
            fresh = _play(adventure, f"tuning {left}", size, party, executor)
            risk.observe(adventure.pressure, fresh)
            whole[adventure.pressure] += (run.all_survived for run in fresh)
            runs = runs + fresh
            progress(1 - left / BATCHES)
            if restock and left >= _FEWEST_BATCHES:
                paced = pacing.rerouted(pacing.retimed(adventure, runs), runs)
                adventure, runs = paced, runs if paced is adventure else []
            tried[adventure.pressure] = adventure, runs
            ceiling = _ceiling(whole, adventure.difficulty) if restock else inf
            settled = not restock or risk.in_band(adventure.pressure) > _SURE
            if settled and len(runs) >= _FEWEST_BATCHES * size and adventure.pressure <= ceiling:
                break
            if restock:
                known = [pressure for pressure, (_, kept) in tried.items() if kept or left]
                untried = _PRESSURES if left > 1 else ()
                pressure = _next(risk, known, untried, ceiling)
                adventure, runs = tried.get(pressure) or (restock(adventure, pressure), [])
    progress(1)
    return _with_result(adventure, runs, warn=restock is not None)


def _next(risk: Risk, tried: Sequence[float], untried: Sequence[float], ceiling: float) -> float:
    allowed = [pressure for pressure in (*tried, *untried) if pressure <= ceiling] or tried

    def appeal(pressure: float) -> float:
        likely = min(_LIKELY, risk.in_band(pressure) + _HOPE * (pressure not in tried))
        return likely + risk.in_band(pressure) / 100 - _RELUCTANCE * abs(log(pressure))

    return max(allowed, key=appeal)


def _ceiling(whole: Mapping[float, list[bool]], difficulty: Difficulty) -> float:
    """Where wins come anyway, more pressure would only kill more characters on the way."""
    fewest, limits = FEWEST_WHOLE[difficulty], [inf]
    for pressure, outcomes in whole.items():
        if (share := fmean(outcomes)) < fewest:
            limits.append(pressure * 0.99 if pressure > 1 and share < 0.7 * fewest else pressure)
    return min(limits)


def _series(adventure: Adventure, seed: str, party: Sequence[object] | None = None) -> Series:
    return Series(Site(adventure), find_ruleset(adventure.rules), "careful", seed, party)


def _play(
    adventure: Adventure,
    seed: str,
    size: int,
    party: Sequence[object] | None,
    executor: Executor | None,
) -> list[Run]:
    played = workers.play(_series(adventure, seed, party), size, executor=executor)
    return sorted(played, key=lambda run: run.number)


def _with_result(adventure: Adventure, runs: Sequence[Run], *, warn: bool) -> Adventure:
    series, won = _series(adventure, ""), sum(run.outcome == "won" for run in runs)
    low, high = band(adventure)
    rooms = {area.id for area in adventure.areas if area.kind == "room"}
    deaths = Counter(area for run in runs for area in run.deaths if area in rooms)
    worst = [area for area, count in deaths.most_common(1) if 2 * count > deaths.total()]
    tested = Tested(
        runs=len(runs),
        won=won,
        all_survived=sum(run.all_survived for run in runs),
        endings=dict(Counter(run.rank for run in runs if run.rank)),
        playing_minutes=findings.playing_minutes(series, runs),
        deadliest=worst[0] if worst else None,
        fingerprint=adventure.fingerprint(),
    )
    warnings = adventure.warnings
    if warn and (way := clearly_outside(runs, adventure.difficulty, (low, high))):
        warnings += (
            f"It is {way} than “{adventure.difficulty}” should be: the bots won "
            f"{won / len(runs):.0%} of their games, and the aim is {low:.0%} to {high:.0%}. "
            "Another seed may do better.",
        )
    return adventure.model_copy(update={"playtest": tested, "warnings": warnings})
