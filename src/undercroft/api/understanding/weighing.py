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
    {"smash", "batter"},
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
        (fit, _of_an_option(said, fit, explained, scene) | _beside(fit, fits, invention))
        for fit in fits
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
        "elsewhere": _elsewhere(said, fit, scene),
        "clash": clashes(said, fit),
        "object-missed": bool(said.object and fit.terms[said.terms.index(said.object)] < 0.4),
        "words-missed": min(3, sum(one < 0.3 for one in fit.terms)) / 2,
        "very-words": min(2, sum(t.root in label for t in said.terms if t.root not in name)) / 2,
        "means-named": max((t.fit(lexicon.named(choice.means)) for t in said.terms), default=0),
        "all-said": min(fit.terms, default=0),
    }
    if choice.verb == "do":
        kind = "own"
        measures |= {
            "own-aimed": min(1, max(aimed, bool(personal))),
            "own-telling": min(telling, 1),
            "own-first-verb": max(
                (t.fit(lexicon.profile_of(candidate.core[:1])) for t in said.verbs), default=0
            ),
            "own-words": min(3, sum(t.fit(label) > 0.8 for t in said.terms)) / 2,
            "own-strange-verb": said.head is not None and len(said.head.keys) < 2,
            "own-length": min(len(said.terms), 5) / 3,
        }
    elif choice.verb in ("look", "search", "look-around", "search-area"):
        kind = "looking"
    else:
        kind = "walking" if choice.verb in (*WALKING, "travel") else "other"
        kind = "answer" if scene.prompt.interrupts else kind
    return measures | {
        kind: 1,
        f"{kind}-verb": verb,
        f"{kind}-words-missed": measures["words-missed"],
        f"{kind}-score": fit.score,
        f"{kind}-no-verb": said.head is None,
    }


def clashes(said: Sentence, fit: Fit) -> bool:
    """The sentence has a verb with a sense of its own, and the option has nothing like it."""
    return said.head is not None and said.head.verb and not said.light and fit.verb < 0.35


def _elsewhere(said: Sentence, fit: Fit, scene: Scene) -> float:
    """How much better a word names something else in the room than anything of this option's."""
    choice = fit.candidate.choice
    own = lexicon.profile_of(fit.candidate.core)
    lexicon.add(own, lexicon.named(choice.target.name if choice.target else ""))
    if choice.verb in WALKING and said.head and said.head.means("v:go", "v:return", "v:follow"):
        lexicon.add(own, fit.candidate.names)
    others = (
        lexicon.named(sight.thing.target.name)
        for key, sight in scene.sights.items()
        if sight.thing.target.kind != "exit" and not (choice.target and choice.target.id == key)
    )
    gaps = (noun.fit(name) - noun.fit(own) for name in others for noun in said.nouns)
    return max([0, *gaps]) * (not scene.view.fighting)


def _beside(fit: Fit, fits: Sequence[Fit], invention: Invention | None) -> Measures:
    """How it stands among its rivals."""
    choice = fit.candidate.choice
    rival = max((f.score for f in fits if f is not fit), default=0)
    on = invention.on if invention else ""
    return {
        "lead": max(0, min(0.3, fit.score - rival)) / 0.3,
        "own-as-the-idea": choice.verb == "do" and bool(choice.target and choice.target.id == on),
    }


def restates(fit: Fit, invention: Invention) -> bool:
    """It is the idea in other words: much the same deed, done to the same thing."""
    choice = fit.candidate.choice
    if not invention.on:
        return choice.verb == "do" and fit.verb > 0.7 and bool(invention.options)
    if not choice.target or choice.verb in (*WALKING, "look", "search"):
        return choice.verb == "divert" and fit.verb > 0.7
    same = choice.target.id == invention.on or any(
        term.fit(fit.candidate.names) > 0.6 for term in lexicon.terms_in(invention.on, True)
    )
    if invention.topic:
        return same and choice.verb == "do" and fit.verb > 0.7 and fit.score >= 0.6
    return same and (fit.verb > 0.7 or (choice.verb == "do" and fit.score >= 0.55))


def _of_an_idea(said: Sentence, invention: Invention, fits: Sequence[Fit]) -> Measures:
    own = [fit.candidate.choice for fit in fits if fit.candidate.choice.verb == "do"]
    target = lexicon.terms_in(invention.on, True)
    return {
        "idea": 1,
        "idea-named": invention.named,
        "idea-equipped": invention.equipped,
        "idea-refused": not invention.options,
        "idea-with-no-target": not (invention.on or invention.options),
        "idea-unaimed": bool(invention.options) and not invention.on,
        "idea-beside-own": any(c.target and c.target.id == invention.on for c in own),
        "idea-on-the-menu": max((fit.score * fit.verb for fit in fits), default=0),
        "idea-restated": any(restates(fit, invention) for fit in fits),
        "idea-own-score": max(
            (f.score for f in fits if f.candidate.choice.verb == "do"), default=0
        ),
        "idea-near-own": max(
            (t.fit(f.candidate.names) for f in fits if f.candidate.choice in own for t in target),
            default=0,
        ),
        "idea-idle": invention.idle,
        "idea-literal": invention.literal,
        "idea-asking": bool(invention.topic),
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
    alike = [c for c, one in readings[1:] if isinstance(one, Fit) and _as_good_as(said, best, one)]
    alike += (c for c, one in readings if isinstance(one, Invention) and restates(best, one))
    # Where its verb fits, the alternative of doing nothing at all is half as weighty.
    idle = sum(c for c, one in readings if not (isinstance(one, Fit) or (one and one.options)))
    return min(1, (readings[0].chance + sum(alike)) / (1 - idle / 2 * (best.verb > 0.75)))


def _as_good_as(said: Sentence, best: Fit, other: Fit) -> bool:
    """With no foe singled out, any will do."""
    one, two = best.candidate.choice, other.candidate.choice
    if one.target and two.target and one.target.kind == two.target.kind == "foe":
        singled = said.numbers or lexicon.pattern("singling").search(said.bare)
        return one.verb == two.verb and not singled
    if best.candidate.heroes and best.candidate.heroes[-1:] == other.candidate.heroes[-1:]:
        healing = all("v:heal" in fit.candidate.deed for fit in (best, other))
        if healing and said.head and said.head.root == "heal":
            return True
    same = not one.target or bool(two.target and one.target.id == two.target.id)
    return same and one.verb != two.verb and any({one.verb, two.verb} <= v for v in _MUCH_THE_SAME)
