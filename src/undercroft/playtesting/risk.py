"""What a few runs say of the chance of losing, carried from one stocking to the next."""

from math import exp, log

from undercroft.playtesting.bands import Band

_ODDS = [step / 5 for step in range(-40, 21)]
"""The logarithms of the odds on losing that are told apart."""
_CHANCES = [1 / (1 + exp(-odds)) for odds in _ODDS]
_SLOPE = 2.0
"""The odds on losing grow as about this power of the pressure."""
_AT_FIRST, _ON_RESTOCKING = 1.5, 0.3
"""How far out those logarithms may be."""
_SURELY = 0.005


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURELY), 1 - _SURELY)
    return log(chance / (1 - chance))


class Risk:
    """A belief about the odds, which Bayes' rule sharpens and each restocking shifts and blurs."""

    def __init__(self, won: Band) -> None:
        self._least, self._most = 1 - won[1], 1 - won[0]
        self._aim = (_log_odds(self._least) + _log_odds(self._most)) / 2
        self._belief = _scaled([_bell(odds - self._aim, _AT_FIRST) for odds in _ODDS])

    def observe(self, lost: int, runs: int) -> None:
        likelihoods = (chance**lost * (1 - chance) ** (runs - lost) for chance in _CHANCES)
        self._belief = _scaled([a * b for a, b in zip(self._belief, likelihoods, strict=True)])

    @property
    def in_band(self) -> float:
        """The chance that it is."""
        pairs = zip(self._belief, _CHANCES, strict=True)
        return sum(weight for weight, chance in pairs if self._least <= chance <= self._most)

    @property
    def remedy(self) -> float:
        """What to multiply the pressure by, to reach the middle of the band."""
        mean = sum(a * b for a, b in zip(self._belief, _ODDS, strict=True))
        return exp((self._aim - mean) / _SLOPE)

    def restock(self, factor: float) -> None:
        shift = _SLOPE * log(factor)
        blur = _ON_RESTOCKING + abs(shift) / 2
        before = list(zip(self._belief, _ODDS, strict=True))
        self._belief = _scaled(
            [sum(w * _bell(now - was - shift, blur) for w, was in before) for now in _ODDS]
        )


def _bell(distance: float, width: float) -> float:
    return exp(-((distance / width) ** 2) / 2)


def _scaled(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
