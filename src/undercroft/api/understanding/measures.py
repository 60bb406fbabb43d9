"""What can be said for and against each reading of a sentence: an option, an idea, or neither."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from undercroft.api.understanding import deeds, leftovers, lexicon
from undercroft.api.understanding.invention import Invention
from undercroft.api.understanding.ranking import FAIR, Fit
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves.travelling import WALKING

Measures = dict[str, float]
Reading = Fit | Invention | None
LOOKING = ("look", "search", "look-around", "search-area")
_ON_THE_MENU: dict[str, str] = lexicon.MEANINGS["as_on_the_menu"]
_MOST_WEIGHED = 12
"""Besides the story's own options."""


def measured(
    said: Sentence, fits: Sequence[Fit], invention: Invention | None, scene: Scene
) -> list[tuple[Reading, Measures]]:
    fits = [fit for n, fit in enumerate(fits) if n < _MOST_WEIGHED or fit.is_own]
    rivals = _Rivals(said, fits, scene)
    found: list[tuple[Reading, Measures]] = [
        (fit, _of_an_option(said, fit, scene) | rivals.beside(n) | _beside_the_idea(fit, invention))
        for n, fit in enumerate(fits)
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


class _Rivals:
    """A word tells for an option in so far as it fits no other."""

    def __init__(self, said: Sentence, fits: Sequence[Fit], scene: Scene) -> None:
        self.said, self.fits = said, fits
        self.best = [max((f.terms[n] for f in fits), default=0) for n in range(len(said.terms))]
        self.deeds = [[term.fit(fit.candidate.deed) for term in said.terms] for fit in fits]
        self.claims = [sum(fit**2 for fit in column) for column in zip(*self.deeds, strict=True)]
        self.spoken = [lexicon.topics_of(term.root, term.word) for term in said.terms]
        self.topics = [
            {topic for t in fit.candidate.core for topic in lexicon.topics_of(t.root, t.word)}
            for fit in fits
        ]
        own = (topics for fit, topics in zip(fits, self.topics, strict=True) if fit.is_own)
        self.shared = Counter(topic for topics in own for topic in topics)
        self.context = [scene.context(fit.candidate) if fit.is_own else {} for fit in fits]

    def beside(self, n: int) -> Measures:
        fit, terms = self.fits[n], self.said.terms
        others = [other for other in self.fits if other is not fit]
        shares = [f**3 / (claim or 1) for f, claim in zip(self.deeds[n], self.claims, strict=True)]
        rival = max((other.score for other in others), default=0)
        alone = [
            max(0, own - max((other.terms[at] for other in others), default=0))
            for at, own in enumerate(fit.terms)
        ]
        measures: Measures = {
            "lead": max(0, min(0.3, fit.score - rival)) / 0.3,
            "lag": max(0, rival - fit.score),
            "left-over": sum(
                max(0, a - b - 0.15) for a, b in zip(self.best, fit.terms, strict=True)
            ),
            "share-of-verbs": sum(s for s, t in zip(shares, terms, strict=True) if t.verb),
            "share-of-nouns": sum(s for s, t in zip(shares, terms, strict=True) if not t.verb),
            "alone": min(2, sum(alone)),
            "explains": sum(fit.terms) / (sum(self.best) or 1),
        }
        if not fit.is_own:
            return measures
        own = [other for other in others if other.is_own]
        topical = [
            max((1 / self.shared[topic] for topic in topics & self.topics[n]), default=0)
            for topics in self.spoken
        ]
        unmatched = [(t, f < 0.5) for t, f in zip(terms, fit.terms, strict=True)]
        return measures | {
            "own-alone": not own,
            "own-lead": max(-0.3, min(0.3, fit.score - max((o.score for o in own), default=0)))
            / 0.3,
            "own-topics": min(3, sum(topical)) / 2,
            "own-new-topics": min(
                2, sum(x for x, (_, new) in zip(topical, unmatched, strict=True) if new)
            ),
            "own-context": min(2, sum(t.fit(self.context[n]) for t, new in unmatched if new)),
        }


def _of_an_option(said: Sentence, fit: Fit, scene: Scene) -> Measures:
    candidate, choice = fit.candidate, fit.candidate.choice
    sight = scene.sights.get(choice.target.id) if choice.target else None
    name = lexicon.named(choice.target.name) if choice.target else {}
    label = lexicon.profile_of(candidate.core)
    # A word of the label that is not just the target's name tells the most.
    telling = sum(f for t in said.nouns if (f := t.fit(label)) > 0.4 and t.fit(name) < 0.8)
    aimed = max((noun.fit(sight.names) for noun in said.nouns), default=0) if sight else 0
    personal = sight and sight.thing.target.kind == "group" and said.personal
    verb = fit.verb if said.head else 0
    recalled = [min(1, term.fit(said.profile)) for term in candidate.core]
    measures: Measures = {
        "score": fit.score,
        "score-squared": fit.score**2,
        "verb": verb,
        "head": said.head.fit(candidate.deed) if said.head else 0,
        "any-verb": max((term.fit(candidate.deed) for term in said.verbs), default=0),
        "idiom": any(" " in t.root and t.fit(candidate.deed) > 0.8 for t in said.terms),
        "no-verb": said.head is None,
        "light": said.light,
        "telling": min(telling, 1.5),
        "aimed": min(1, aimed),
        "named": max((noun.fit(name) for noun in said.nouns), default=0),
        "pronoun": said.pronoun and choice.target is not None,
        "recalled": sum(recalled) / len(recalled) if recalled else 0,
        "for-a-hero": bool(said.others) and choice.verb in ("gear", "hand-over", "ranks", "split"),
        "hero": (fit.heroes > 1) - (fit.heroes < 1),
        "folded": choice.folded,
        "final": candidate.meant.final,
        "behind-a-menu": bool(candidate.meant.answer),
        "elsewhere": _elsewhere(said, fit, scene),
        "clash": clashes(said, fit),
        "object-missed": bool(said.object and fit.terms[said.terms.index(said.object)] < 0.4),
        "words-missed": min(3, sum(one < 0.3 for one in fit.terms)) / 2,
        "very-words": min(2, sum(t.root in label for t in said.terms if t.root not in name)) / 2,
        "means-named": max((t.fit(lexicon.named(choice.means)) for t in said.terms), default=0),
        "all-said": min(fit.terms, default=0),
        "length": min(len(said.terms), 6) / 3,
    }
    measures |= leftovers.measured(said, fit, scene)
    if fit.is_own:
        kind = "own"
        first = lexicon.profile_of(candidate.core[:1])
        gloss = lexicon.glossed(choice.label)
        pairs = {(one.root, two.root) for one, two in pairwise(candidate.core)}
        measures |= {
            "own-aimed": min(1, max(aimed, bool(personal))),
            "own-telling": min(telling, 1),
            "own-first-verb": max((t.fit(first) for t in said.verbs), default=0),
            "own-words": min(3, sum(t.fit(label) > 0.8 for t in said.terms)) / 2,
            "own-gloss": min(2, sum(t.fit(gloss) > 0.8 > t.fit(label) for t in said.terms)) / 2,
            "own-unglossed": not gloss,
            "own-pair": any((one.root, two.root) in pairs for one, two in pairwise(said.terms)),
            "own-particle": bool(lexicon.PLACINGS & said.words & {*choice.label.lower().split()}),
            "own-strange-verb": said.head is not None and len(said.head.keys) < 2,
            "own-length": min(len(said.terms), 5) / 3,
            "own-speech": said.spoken and bool(sight and sight.thing.target.kind == "group"),
            "own-in-the-way": choice.target in scene.view.barring,
        }
    elif scene.prompt.interrupts:
        kind = "answer"
    elif choice.verb in LOOKING:
        kind = "looking"
    elif choice.verb in (*WALKING, "travel"):
        kind = "walking"
        measures["way-out"] = candidate.meant.choice == "travel out"
        measures["way-back"] = bool(choice.target and choice.target.id == scene.way_back)
        measures["journey"] = choice.verb == "travel"
        measures["heading"] = bool(
            choice.target and choice.target.id.partition("-")[0] in said.headings
        )
    else:
        kind = "fighting" if scene.view.fighting else "other"
    return measures | {
        kind: 1,
        f"is-{choice.verb}": choice.verb in lexicon.MEANINGS["options"],
        f"{kind}-verb": verb,
        f"{kind}-words-missed": measures["words-missed"],
        f"{kind}-score": fit.score,
        f"{kind}-no-verb": said.head is None,
    }


def kind_of(reading: Reading) -> str:
    """Under which the words that tell for it are kept."""
    if isinstance(reading, Fit):
        return reading.candidate.choice.verb
    return "neither" if reading is None else "stunt-idea" if reading.stunt else "idea"


def clashes(said: Sentence, fit: Fit) -> bool:
    """The sentence has a verb with a sense of its own, and the option has nothing like it."""
    return said.head is not None and said.head.verb and not said.light and fit.verb < 0.35


def _elsewhere(said: Sentence, fit: Fit, scene: Scene) -> float:
    """How much better a word names something else in the room than anything of this option's."""
    if scene.view.fighting:
        return 0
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
    return max([0, *(noun.fit(name) - noun.fit(own) for name in others for noun in said.nouns)])


def _beside_the_idea(fit: Fit, invention: Invention | None) -> Measures:
    choice = fit.candidate.choice
    return {
        "as-the-idea": bool(invention and choice.target and choice.target.id == invention.on),
        "same-deed": bool(invention and fit.is_own and invention.deed in _deeds_of(fit)),
        "restates-the-idea": bool(invention and restates(fit, invention)),
    }


def restates(fit: Fit, invention: Invention) -> bool:
    """It is the idea in other words: much the same deed, done to the same thing."""
    choice = fit.candidate.choice
    if invention.stunt:
        same_thing = (
            bool(choice.target and choice.target.kind == "feature") and max(fit.terms) > 0.8
        )
        return choice.verb in lexicon.MEANINGS["tricks"].split() and (
            fit.score >= 0.5 or same_thing
        )
    if not invention.on:
        if choice.verb in _ON_THE_MENU.get(invention.deed, "").split():
            return True
        return fit.is_own and fit.verb > 0.7 and bool(invention.options)
    aimed = not choice.target or choice.target.id == invention.on
    if aimed and choice.verb in _ON_THE_MENU.get(invention.deed, "").split() and invention.unaided:
        return fit.score >= FAIR or invention.deed == "persuade"
    if not choice.target or choice.verb in WALKING:
        by_the_way = invention.described and invention.deed in ("cross", "climb")
        return choice.verb in WALKING and by_the_way and fit.score >= 0.35
    same = choice.target.id == invention.on or any(
        term.fit(fit.candidate.names) > 0.6 for term in lexicon.terms_in(invention.on, True)
    )
    if choice.verb in LOOKING:
        part = any(t.fit(fit.candidate.names) > 0.45 for t in lexicon.terms_in(invention.on, True))
        return (same or part) and invention.deed in ("understand", "peek")
    if invention.deed == "wedge" and choice.target.id != invention.on:
        return False
    if invention.topic:
        return same and fit.is_own and fit.verb > 0.7 and fit.score >= 0.6
    if same and fit.is_own and invention.deed in _deeds_of(fit) and fit.score >= FAIR:
        return True
    return same and (fit.verb > 0.7 or (fit.is_own and fit.score >= 0.55))


def _deeds_of(fit: Fit) -> set[str]:
    return {deed for term in fit.candidate.core if term.verb and (deed := deeds.as_a_deed(term))}


def _of_an_idea(said: Sentence, invention: Invention, fits: Sequence[Fit]) -> Measures:
    own = [fit for fit in fits if fit.is_own]
    target = lexicon.terms_in(invention.on, True)
    strange = [all(f.terms[n] < 0.5 for f in fits) for n in range(len(said.terms))]
    return {
        "idea": 1,
        f"idea-to-{invention.deed}": bool(invention.deed),
        "idea-stunt": invention.stunt,
        "idea-stunt-shaped": invention.stunt and invention.named,
        "idea-stunt-equipped": invention.stunt and invention.equipped,
        "idea-named": invention.named,
        "idea-on-the-floor": invention.on == "floor",
        "idea-on-ours": invention.on.startswith("item:"),
        "idea-with-a-hero": bool(said.others),
        "idea-described": invention.described,
        "idea-equipped": invention.equipped,
        "idea-refused": not invention.options,
        "idea-with-no-target": not (invention.on or invention.options),
        "idea-unaimed": bool(invention.options) and not invention.on,
        "idea-beside-own": any(
            f.candidate.choice.target and f.candidate.choice.target.id == invention.on for f in own
        ),
        "idea-with-no-own": not own,
        "idea-on-the-menu": max((fit.score * fit.verb for fit in fits), default=0),
        "idea-restated": any(restates(fit, invention) for fit in fits),
        "idea-own-score": max((fit.score for fit in own), default=0),
        "idea-near-own": max((t.fit(f.candidate.names) for f in own for t in target), default=0),
        "idea-strange-words": min(3, sum(strange)) / 2,
        "idea-idle": invention.idle,
        "idea-literal": invention.literal,
        "idea-asking": bool(invention.topic),
        "idea-light": said.light,
        "idea-vague": invention.vague,
        "idea-speech": said.spoken,
        "idea-length": min(len(said.terms), 6) / 3,
    }
