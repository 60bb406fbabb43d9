"""What a few runs at some pressures say of the chance of losing at each, by Bayes' rule.

The odds on losing grow as some power of the pressure. Monsters come whole, so each stocking lies
some way off that line. Defeats are few, so deaths are counted too: the odds that a game has one
are some multiple of the odds on losing it.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import exp, log, sqrt
from operator import mul
from statistics import NormalDist

from undercroft.playtesting.bands import Band
from undercroft.playtesting.runs import Run

_POWERS = (1.2, 2.2, 3.5, 6.0)
_STARTS = [step / 3 for step in range(-12, 13)]
"""At a pressure of 1, how far the logarithm of the odds may lie from the middle of the band."""
_DEADLIER = {0.1: 0.04, 0.7: 0.1, 1.3: 0.22, 1.9: 0.26, 2.6: 0.18, 3.4: 0.12, 4.5: 0.08}
"""The logarithm of the multiple, and how likely each is."""
_START_SPREAD, _STOCKING_SPREAD = 1.3, 0.45
_SURELY = 0.005
_REPLAYED = 150
"""A chance suits as far as so many more games would bear the band out, so its middle suits best."""
_GRAIN, _FURTHEST = 4, 100
"""Logarithms of odds are taken to the nearest 1/4, so that little has to be worked out twice."""


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURELY), 1 - _SURELY)
    return log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _bell(distance: float, width: float) -> float:
    return exp(-((distance / width) ** 2) / 2)


_OFF_THE_LINE = {step: _bell(step / _GRAIN, _STOCKING_SPREAD) for step in range(-4, 5)}
_ALL_OFF = sum(_OFF_THE_LINE.values())
_PRIOR = [
    _bell(start, _START_SPREAD) * _DEADLIER[deadlier]
    for start, _, deadlier in product(_STARTS, _POWERS, _DEADLIER)
]


def _blurred(values: Iterable[float]) -> float:
    """Their mean, given one for each distance that a stocking may lie off the line."""
    return float(sum(map(mul, _OFF_THE_LINE.values(), values)) / _ALL_OFF)


@lru_cache(maxsize=64)
def _steps(pressure: float) -> list[int]:
    """How far from the middle of the band each line lies here, in grains."""
    lines = product(_STARTS, _POWERS)
    return [round(_GRAIN * (start + power * log(pressure))) for start, power in lines]


class Risk:
    def __init__(self, won: Band) -> None:
        least, most = 1 - won[1], 1 - won[0]
        self._middle = _log_odds((least + most) / 2)
        self._suits = {
            step: _borne_out(_chance(self._middle + step / _GRAIN), least, most)
            for step in range(-_FURTHEST, _FURTHEST + 1)
        }
        self._suits_unplayed = {
            step: _blurred(self._suits.get(step + off, 0) for off in _OFF_THE_LINE)
            for step in self._suits
        }
        self._lines: list[float] = []
        """How likely each is, whatever the multiple."""
        self._counts: dict[float, Counter[str]] = {}
        self._fits: dict[float, tuple[list[float], list[float]]] = {}

    def observe(self, pressure: float, runs: Iterable[Run]) -> None:
        self._counts.setdefault(pressure, Counter()).update(
            "lost" if run.outcome != "won" else "whole" if run.all_survived else "bloody"
            for run in runs
        )
        self._fits[pressure] = self._fit(pressure)
        weights, each = self._weights(), len(_DEADLIER)
        whole = sum(weights) or 1
        self._lines = [sum(weights[n : n + each]) / whole for n in range(0, len(weights), each)]

    def in_band(self, pressure: float) -> float:
        """The chance that the adventure will be found so, when it is stocked at this pressure."""
        if pressure in self._counts:
            weights, (fits, inside) = self._weights(but=pressure), self._fits[pressure]
            whole = sum(map(mul, weights, fits))
            return float(sum(map(mul, weights, inside)) / whole) if whole else 0
        suits = map(self._suits_unplayed.__getitem__, _steps(pressure))
        return float(sum(map(mul, self._lines, suits)))

    def _weights(self, but: float | None = None) -> list[float]:
        """Of each line with each multiple."""
        weights = _PRIOR
        for pressure, (fits, _) in self._fits.items():
            if pressure != but:
                weights = list(map(mul, weights, fits))
        return weights

    def _fit(self, pressure: float) -> tuple[list[float], list[float]]:
        """How well each of them fits the runs here, and how much of that is in the band."""
        steps, counts, found = _steps(pressure), self._counts[pressure], {}
        span = range(min(steps) + min(_OFF_THE_LINE), max(steps) + max(_OFF_THE_LINE) + 1)
        for deadlier in _DEADLIER:
            likely = [self._likelihood(step, deadlier, counts) for step in span]
            inside = [chance * self._suits[step] for step, chance in zip(span, likely, strict=True)]
            for step in set(steps):
                near = slice(step - min(steps), step - min(steps) + len(_OFF_THE_LINE))
                found[step, deadlier] = _blurred(likely[near]), _blurred(inside[near])
        fits = [found[key] for key in product(steps, _DEADLIER)]
        return [fit for fit, _ in fits], [inside for _, inside in fits]

    def _likelihood(self, step: int, deadlier: float, counts: Counter[str]) -> float:
        log_odds = self._middle + step / _GRAIN
        lost, marred = _chance(log_odds), _chance(log_odds + deadlier)
        return float(
            lost ** counts["lost"]
            * (marred - lost) ** counts["bloody"]
            * (1 - marred) ** counts["whole"]
        )


def _borne_out(chance: float, least: float, most: float) -> float:
    spread = NormalDist(chance, sqrt(chance * (1 - chance) / _REPLAYED))
    return spread.cdf(most) - (spread.cdf(least) if least else 0)
