"""What is put to a player whose words could mean several things."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.api.understanding.meant import Meant
from undercroft.api.understanding.ranking import FAIR, GOOD, Fit
from undercroft.api.understanding.scene import Candidate
from undercroft.api.understanding.sentence import Sentence
from undercroft.api.understanding.weighing import Weighed
from undercroft.crawl.moves import improvising

SLIM, REAL, _WORTH_GUESSING = 0.002, 0.0167, 0.05
"""Chances."""
_PLACES = 3
_MOST_BOUGHT = 20


def offered(said: Sentence, readings: Sequence[Weighed], least: float = SLIM) -> list[Meant]:
    """An idea that is plain enough keeps a place. It has more only if no option needs them."""
    found: list[Meant] = []
    for chance, reading in readings:
        if isinstance(reading, Fit):
            worth = chance >= least or (reading.is_own and len(said.terms) > 2 and least < REAL)
            if worth and not is_loose(said, reading):
                found.append(_counted(said, reading.candidate))
        elif reading and reading.options and (chance >= least or reading.evident):
            if chance >= _WORTH_GUESSING / (4 if reading.evident else 1):
                found[_PLACES - 1 :] = []
            rivals = sum(isinstance(one, Fit) and its >= REAL for its, one in readings)
            found += reading.options[: 1 if found else max(1, _PLACES - rivals)]
    return list(dict.fromkeys(found))[:_PLACES]


def topped_up(said: Sentence, found: Sequence[Meant], readings: Sequence[Weighed]) -> list[Meant]:
    """Spare places go to any option that has a chance. A final one is never put alone."""
    fits = [one for chance, one in readings if isinstance(one, Fit) and chance >= SLIM]
    spare = [_counted(said, fit.candidate) for fit in fits if not is_loose(said, fit)]
    if (found or spare) and said.terms[1:]:
        spare += (f.candidate.meant for f in fits if f.candidate.meant.final and f.heroes >= 1)
    return list(dict.fromkeys((*found, *spare)))[:_PLACES]


def is_loose(said: Sentence, fit: Fit) -> bool:
    """A stray word or a name does not so much as suggest a final move, or one that it misses."""
    if fit.candidate.choice.verb == improvising.VERB:
        return fit.score < FAIR
    if not fit.score:
        return len(said.terms) < 2
    meant, is_a_move = fit.candidate.meant, bool(fit.candidate.choice.subject)
    if said.actor and fit.heroes > 1 and any(t.fit(fit.candidate.deed) > 0.8 for t in said.terms):
        return False
    return meant.final and (fit.score < GOOD or (is_a_move and not (said.head or meant.answer)))


def _counted(said: Sentence, candidate: Candidate) -> Meant:
    """Six torches, where they come in threes, are two purchases."""
    meant, lot = candidate.meant, re.match(r"Buy (\d+) ", candidate.meant.label)
    if not (said.numbers and lot) or meant.answer:
        return meant
    times = max(1, min(-(-said.numbers[0] // int(lot[1])), _MOST_BOUGHT))
    return replace(meant, times=times, label=meant.label + f", {times} times over" * (times > 1))
