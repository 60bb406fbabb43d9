"""What a few runs at some pressures say of the chance of losing at each, by Bayes' rule.

The odds on losing grow as some power of the pressure. Monsters come whole, so each stocking lies
some way off that line.
"""

from math import exp, log

from undercroft.playtesting.bands import Band

_POWERS = (1.2, 2.2, 4.0)
_STARTS = [step / 3 for step in range(-12, 13)]
"""At a pressure of 1, how far the logarithm of the odds may lie from the middle of the band."""
_OFF_THE_LINE = [step / 4 for step in range(-4, 5)]
_START_SPREAD, _STOCKING_SPREAD = 1.3, 0.45
_SURELY = 0.005


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURELY), 1 - _SURELY)
    return log(chance / (1 - chance))


def _bell(distance: float, width: float) -> float:
    return exp(-((distance / width) ** 2) / 2)


class Risk:
    def __init__(self, won: Band) -> None:
        self._least, self._most = 1 - won[1], 1 - won[0]
        middle = (_log_odds(self._least) + _log_odds(self._most)) / 2
        self._lines = [(middle + start, power) for start in _STARTS for power in _POWERS]
        self._prior = [_bell(start, _START_SPREAD) for start in _STARTS for _ in _POWERS]
        self._counts: dict[float, tuple[int, int]] = {}
        self._fits: dict[float, list[tuple[float, float]]] = {}

    def observe(self, pressure: float, lost: int, runs: int) -> None:
        was_lost, were = self._counts.get(pressure, (0, 0))
        self._counts[pressure] = was_lost + lost, were + runs
        self._fits.pop(pressure, None)

    def in_band(self, pressure: float) -> float:
        """The chance that the adventure is, when it is stocked at this pressure."""
        weights = self._prior
        for other in (other for other in self._counts if other != pressure):
            weights = [w * fit for w, (fit, _) in zip(weights, self._fit(other), strict=True)]
        pairs = list(zip(weights, self._fit(pressure), strict=True))
        whole = sum(weight * fit for weight, (fit, _) in pairs)
        return sum(weight * inside for weight, (_, inside) in pairs) / whole if whole else 0

    def _fit(self, pressure: float) -> list[tuple[float, float]]:
        """For each line, how well it fits the runs here, and how much of that is in the band."""
        if pressure not in self._fits:
            self._fits[pressure] = [
                self._explained(start + power * log(pressure), *self._counts.get(pressure, (0, 0)))
                for start, power in self._lines
            ]
        return self._fits[pressure]

    def _explained(self, log_odds: float, lost: int, runs: int) -> tuple[float, float]:
        whole = inside = 0.0
        for off in _OFF_THE_LINE:
            chance = 1 / (1 + exp(-log_odds - off))
            weight = _bell(off, _STOCKING_SPREAD) * chance**lost * (1 - chance) ** (runs - lost)
            whole += weight
            inside += weight * (self._least <= chance <= self._most)
        return whole, inside
