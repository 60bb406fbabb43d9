"""How well each option fits a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft import english
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import Term
from undercroft.api.understanding.scene import Candidate, Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves.travelling import WALKING

FAIR, GOOD, PLAIN = 0.2, 0.5, 0.8
"""The scores of an option that has something to it, that fits, and that needs no second look."""
_MATCHED = 0.5
_UNAIMED = ("search-area", "look-around")
_BY_NAME_ALONE = (*WALKING, "travel", "look")
"""What is meant by a thing's name with no verb."""


class Fit(NamedTuple):
    score: float
    candidate: Candidate
    verb: float
    """How well the sentence's verbs are matched. 1 if it has none."""
    terms: Sequence[float]
    """How well each of its terms is."""
    heroes: float
    """More than 1 if it has the characters that are named, and less if it has others."""

    @property
    def is_own(self) -> bool:
        """It is one of the story's own options."""
        return self.candidate.choice.verb == "do"


def ranked(said: Sentence, candidates: Sequence[Candidate], scene: Scene) -> list[Fit]:
    """The best first. Words that fit nothing in sight count for little."""
    table = [[_fit(term, candidate, said) for term in said.terms] for candidate in candidates]
    weights = []
    for n, term in enumerate(said.terms):
        best = max((row[n] for row in table), default=0)
        best = max([best, *(term.fit(sight.names) for sight in scene.sights.values())])
        weight = 0.3 + 0.7 * min(1, best / lexicon.SYNONYM) ** 2
        if term is said.head:
            weight = 0.6 if said.light else 1.2
        elif said.head and term is said.object:
            weight = max(weight, 0.6)
        elif term.word.endswith("ly") and best < _MATCHED:
            weight = 0.1
        weights.append(weight / 3 if term.word in said.afterthought else weight)
    spoken = said.profile
    fits = []
    for candidate, row in zip(candidates, table, strict=True):
        covered = sum(w * fit for w, fit in zip(weights, row, strict=True)) / (sum(weights) or 1)
        if {said.actor, *said.others} & set(_involved(candidate)):
            covered = (covered * sum(weights) + 0.45) / (sum(weights) + 0.5)
        if covered or candidate.choice.verb == "do":
            verb, heroes = _verb(said, candidate), _for_heroes(said, candidate)
            score = covered * (0.7 + 0.3 * _recalled(said, spoken, candidate))
            score *= _for_verb(said, candidate, verb) * heroes
            score *= _for_place(said, candidate, scene) * _for_magic(said, candidate)
            score *= 0.95 if candidate.choice.costs else 1
            fits.append(Fit(score, candidate, verb, row, heroes))
    return sorted(fits, key=lambda fit: -round(fit.score, 3))


def _fit(term: Term, candidate: Candidate, said: Sentence) -> float:
    as_name = min(1, term.fit(candidate.names)) * (0.6 if term is said.head else 1)
    return max(term.fit(candidate.deed), as_name)


def _verb(said: Sentence, candidate: Candidate) -> float:
    if said.head is None:
        return 1
    others = (
        0.9 * term.fit(candidate.deed)
        for term in said.terms
        if (term.verb and term.after in ("and", "to")) or (" " in term.root and not term.verb)
    )
    best = max([said.head.fit(candidate.deed), *others])
    if said.light:
        return max([best, *(0.85 * term.fit(candidate.deed) for term in said.nouns)])
    return best


def _for_verb(said: Sentence, candidate: Candidate, verb: float) -> float:
    if said.head is None:
        told = any(term.fit(candidate.deed) > _MATCHED for term in said.terms)
        usual = candidate.choice.verb in _BY_NAME_ALONE or not candidate.choice.subject
        return 1 if usual else 0.95 if told else 0.7
    least = 0.7 if candidate.choice.verb == "do" or not candidate.choice.subject else 0.45
    return least + (1 - least) * min(1, verb / 0.75)


def _recalled(said: Sentence, spoken: lexicon.Profile, candidate: Candidate) -> float:
    """How much of the option the sentence has."""
    choice = candidate.choice
    label = [min(1, term.fit(spoken)) for term in candidate.core if not term.word.isdigit()]
    share = sum(label) / len(label) if label else 1
    if choice.verb == "do":
        return share
    if choice.verb in lexicon.MEANINGS["options"] and not choice.means:
        share = max(share, 0.85 * max((t.fit(candidate.deed) for t in said.terms), default=0))
    if choice.target is None or choice.target.kind == "hero":
        return share
    named = max((term.fit(candidate.names) for term in said.nouns), default=0)
    return 0.7 * share + 0.3 * min(1, max(named, 0.8 * said.pronoun))


def _involved(candidate: Candidate) -> list[str]:
    choice = candidate.choice
    patient = [choice.target.id] if choice.target and choice.target.kind == "hero" else []
    return [*filter(None, (choice.who, choice.actor)), *candidate.heroes, *patient]


def _for_heroes(said: Sentence, candidate: Candidate) -> float:
    choice, involved, factor = candidate.choice, _involved(candidate), 1.0
    if said.actor and said.actor in involved:
        factor = 1.08 if len(set(candidate.heroes)) < 2 or involved[0] == said.actor else 0.9
    elif said.actor and (choice.who or candidate.heroes):
        factor = 0.6
    if said.others and not (choice.target and choice.target.kind == "foe"):
        last = involved[-1:] == said.others[-1:]
        factor *= 1.08 if last else 0.8 if said.others[-1] in involved else 0.55
    return factor


def _for_magic(said: Sentence, candidate: Candidate) -> float:
    """A spell is meant only if it is named, or magic is."""
    wanted = any(term.keys.get("v:cast", 0) > 0.6 for term in said.terms)
    if "v:cast" in candidate.deed or candidate.choice.verb == "solve":
        if said.mundane:
            return 0.2
        name = dict(lexicon.named(candidate.choice.means))
        for word in english.bare_words(candidate.choice.means):
            lexicon.add(name, lexicon.listed(lexicon.MEANINGS["powers"].get(word, "")))
        return 1 if wanted or any(term.fit(name) > _MATCHED for term in said.terms) else 0.82
    throws = said.head is not None and said.head.root == "cast" and candidate.choice.verb == "do"
    return 0.75 if wanted and not throws else 1


def _for_place(said: Sentence, candidate: Candidate, scene: Scene) -> float:
    choice, target, factor = candidate.choice, candidate.choice.target, 1.0
    if choice.verb == "try" and said.words.isdisjoint(("else", "improvise", "idea", "different")):
        return 0.2
    if said.pronoun and choice.verb in _UNAIMED and not said.nouns:
        return 0.6
    if said.head and said.head.root == "go through" and choice.verb.startswith("search"):
        return 0.5 if any(noun.means("f:ways") for noun in said.nouns) else 1
    if target is None:
        return 1
    if target.kind == "exit":
        if said.headings and target.id.partition("-")[0] not in said.headings:
            factor = 0.4
        elif "known" in choice.tags and not said.headings:
            factor = 0.86
    if target.kind == "foe" and said.numbers:
        factor = 1 if str(said.numbers[0]) in candidate.names else 0.7
    if target.kind == "foe" and scene.battle:
        me = [scene.battle.turn or ""] * bool({"me", "us"} & {*said.bare.split()})
        if after := scene.going_for(said.others or me):
            factor *= 1.1 if target.id in after else 0.6
    focus = scene.play.focus
    if said.pronoun and not said.nouns and focus and focus.id == target.id:
        factor *= 1.15
    return factor
