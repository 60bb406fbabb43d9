"""How likely each reading of a sentence is: an option, an idea, or neither.

Each reading has a few measures, whose weighted sum is its log-odds. `scripts/fit-understanding.py`
sets the weights from the development phrases.
"""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from undercroft.api.understanding import lexicon
from undercroft.api.understanding.inventing import Invention
from undercroft.api.understanding.ranking import Fit
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves.travelling import WALKING

WEIGHTS: dict[str, float] = lexicon.read("weights")
_MUCH_THE_SAME = (
    {"look", "search"},
    {"force", "batter"},
    {"look-around", "search-area"},
    {"search", "search-area", "probe"},
    {"fight-round", "fight-on"},
    {"share", "always-share"},
)

Measures = dict[str, float]
Reading = Fit | Invention | None


class Weighed(NamedTuple):
    chance: float
    reading: Reading


def measured(
    said: Sentence, fits: Sequence[Fit], invention: Invention | None, scene: Scene
) -> list[tuple[Reading, Measures]]:
    explained = [max((fit.terms[n] for fit in fits), default=0) for n in range(len(said.terms))]
    found: list[tuple[Reading, Measures]] = [
        (fit, _of_an_option(said, fit, explained, scene)) for fit in fits
    ]
    if invention:
        found.append((invention, _of_an_idea(said, invention, fits)))
    neither: Measures = {
        "neither": 1,
        "neither-with-a-verb": said.head is not None,
        "neither-in-a-question": scene.prompt.interrupts,
        "neither-in-a-fight": scene.view.fighting,
        "neither-in-a-word": len(said.terms) < 2,
    }
    return [*found, (None, neither)]


def _of_an_option(said: Sentence, fit: Fit, explained: list[float], scene: Scene) -> Measures:
    candidate, choice = fit.candidate, fit.candidate.choice
    sight = scene.sights.get(choice.target.id) if choice.target else None
    name = lexicon.named(choice.target.name) if choice.target else {}
    label = lexicon.profile_of(candidate.core)
    # A word of the label that is not just the target's name tells the most.
    telling = sum(f for t in said.nouns if (f := t.fit(label)) > 0.4 and t.fit(name) < 0.8)
    aimed = max((noun.fit(sight.names) for noun in said.nouns), default=0) if sight else 0
    personal = sight and sight.thing.target.kind == "group" and said.personal
    verb = fit.verb if said.head else 0
    measures: Measures = {
        "score": fit.score,
        "score-squared": fit.score**2,
        "verb": verb,
        "no-verb": said.head is None,
        "telling": min(telling, 1.5),
        "left-over": sum(max(0, a - b - 0.15) for a, b in zip(explained, fit.terms, strict=True)),
        "hero": (fit.heroes > 1) - (fit.heroes < 1),
        "folded": choice.folded,
        "behind-a-menu": bool(candidate.meant.answer),
    }
    if choice.verb == "do":
        kind = "own"
        measures |= {
            "own-aimed": min(1, max(aimed, bool(personal))),
            "own-telling": min(telling, 1),
        }
    elif choice.verb in ("look", "search", "look-around", "search-area"):
        kind = "looking"
    else:
        kind = "walking" if choice.verb in (*WALKING, "travel") else "other"
        kind = "answer" if scene.prompt.interrupts else kind
    return measures | {
        kind: 1,
        f"{kind}-verb": verb,
        f"{kind}-score": fit.score,
        f"{kind}-no-verb": said.head is None,
    }


def _of_an_idea(said: Sentence, invention: Invention, fits: Sequence[Fit]) -> Measures:
    own = [fit.candidate.choice for fit in fits if fit.candidate.choice.verb == "do"]
    return {
        "idea": 1,
        "idea-named": invention.named,
        "idea-equipped": invention.equipped,
        "idea-refused": not invention.options,
        "idea-with-no-target": not (invention.on or invention.options),
        "idea-unaimed": bool(invention.options) and not invention.on,
        "idea-beside-own": any(c.target and c.target.id == invention.on for c in own),
        "idea-on-the-menu": max((fit.score * fit.verb for fit in fits), default=0),
        "idea-light": said.light,
        "idea-vague": invention.vague,
        "idea-length": min(len(said.terms), 6) / 3,
    }


def weighed(found: Sequence[tuple[Reading, Measures]]) -> list[Weighed]:
    """The likeliest first."""
    odds = [exp(sum(WEIGHTS.get(k, 0) * v for k, v in measures.items())) for _, measures in found]
    chances = (Weighed(one / sum(odds), pair[0]) for one, pair in zip(odds, found, strict=True))
    return sorted(chances, key=lambda one: -round(one.chance, 6))


def certainty(said: Sentence, readings: Sequence[Weighed]) -> float:
    """That the likeliest is meant, or something as good as it."""
    best = readings[0].reading
    if not isinstance(best, Fit):
        return readings[0].chance
    alike = (c for c, one in readings[1:] if isinstance(one, Fit) and _as_good_as(said, best, one))
    # Where its verb fits, the alternative of doing nothing at all is half as weighty.
    idle = sum(c for c, one in readings if not (isinstance(one, Fit) or (one and one.options)))
    return (readings[0].chance + sum(alike)) / (1 - idle / 2 * (best.verb > 0.75))


def _as_good_as(said: Sentence, best: Fit, other: Fit) -> bool:
    """With no foe singled out, any will do."""
    one, two = best.candidate.choice, other.candidate.choice
    if one.target and two.target and one.target.kind == two.target.kind == "foe":
        return one.verb == two.verb and not said.numbers
    same = one.target == two.target or not one.target
    return same and one.verb != two.verb and any({one.verb, two.verb} <= v for v in _MUCH_THE_SAME)
