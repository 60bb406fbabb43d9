"""How likely each reading of a sentence is, from its measures.

Its log-odds are a weighted sum of them, and of a few rectified sums that catch how they combine.
`scripts/fit-understanding.py` sets the weights from the development phrases.
"""

from collections.abc import Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from undercroft.api.understanding import lexicon
from undercroft.api.understanding.invention import Invention
from undercroft.api.understanding.measures import Measures, Reading, kind_of, restates
from undercroft.api.understanding.ranking import Fit
from undercroft.api.understanding.sentence import Sentence

WEIGHTS: dict[str, list[float]] = lexicon.read("weights")
"""By measure: its own weight, and then its weight in each sum. `sums` has the sums' weights."""
CUES: dict[str, dict[str, float]] = lexicon.read("cues")
"""By kind of reading, the words and pairs of words that tell for it or against it."""
_MUCH_THE_SAME = [set(verbs.split()) for verbs in lexicon.MEANINGS["much_the_same"]]


class Weighed(NamedTuple):
    chance: float
    reading: Reading


def _log_odds(measures: Measures) -> float:
    present = [
        (value, WEIGHTS[name]) for name, value in measures.items() if value and name in WEIGHTS
    ]
    values, rows = zip(*present, strict=True)
    plain, *sums = (sum(map(mul, values, column)) for column in zip(*rows, strict=True))
    return float(
        plain + sum(w * one for w, one in zip(WEIGHTS["sums"], sums, strict=True) if one > 0)
    )


def _cued(said: Sentence, reading: Reading) -> float:
    cues = CUES.get(kind_of(reading), {})
    return sum(cues[cue] for cue in sorted(said.cues & cues.keys()))


def weighed(said: Sentence, found: Sequence[tuple[Reading, Measures]]) -> list[Weighed]:
    """The likeliest first."""
    odds = [exp(_log_odds(measures) + _cued(said, one)) for one, measures in found]
    chances = (Weighed(one / sum(odds), pair[0]) for one, pair in zip(odds, found, strict=True))
    return sorted(chances, key=lambda one: -round(one.chance, 6))


def pooled(said: Sentence, readings: Sequence[Weighed], astray: Sequence[Fit]) -> list[Weighed]:
    """Doubt between readings that come to the same is no reason to ask, so they count as one.

    An option stands for any idea that only puts it in other words, unless it is `astray`.
    """

    def alike(one: Reading, two: Reading) -> bool:
        an_idea = isinstance(one, Invention) or isinstance(two, Invention)
        apart = an_idea and any(fit is one or fit is two for fit in astray)
        return not apart and _alike(said, one, two)

    pools: list[Weighed] = []
    for chance, reading in readings:
        at = next((n for n, pool in enumerate(pools) if alike(pool.reading, reading)), None)
        if at is None or (
            isinstance(pools[at].reading, Invention) and chance < pools[at].chance / 4
        ):
            pools.append(Weighed(chance, reading))
        else:
            first = pools[at].reading
            pools[at] = Weighed(
                pools[at].chance + chance, first if isinstance(first, Fit) else reading
            )
    return sorted(pools, key=lambda one: -round(one.chance, 6))


def _alike(said: Sentence, one: Reading, two: Reading) -> bool:
    if isinstance(one, Fit) and isinstance(two, Fit):
        return _as_good_as(said, one, two)
    if isinstance(one, Fit) and isinstance(two, Invention):
        return restates(one, two)
    return isinstance(one, Invention) and isinstance(two, Fit) and restates(two, one)


def _as_good_as(said: Sentence, best: Fit, other: Fit) -> bool:
    """With no foe singled out, any will do."""
    one, two = best.candidate.choice, other.candidate.choice
    if one.target and two.target and one.target.kind == two.target.kind == "foe":
        singled = said.numbers or lexicon.pattern("singling").search(said.bare)
        return one.verb == two.verb and not singled
    if (
        best.candidate.meant.choice == other.candidate.meant.choice
        and not best.candidate.meant.answer
    ):
        return True
    if best.candidate.heroes and best.candidate.heroes[-1:] == other.candidate.heroes[-1:]:
        healing = all("v:heal" in fit.candidate.deed for fit in (best, other))
        if healing and said.head and said.head.root == "heal" and not said.nouns:
            return True
    same = not one.target or bool(two.target and one.target.id == two.target.id)
    return same and one.verb != two.verb and any({one.verb, two.verb} <= v for v in _MUCH_THE_SAME)
