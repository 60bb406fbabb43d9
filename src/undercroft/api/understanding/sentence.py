"""One thing that a player says they do, taken apart."""

import re
from itertools import pairwise

from undercroft.adventure.vocabulary import DIRECTIONS
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import GRAMMAR, PRONOUNS, Term, pattern
from undercroft.api.understanding.scene import Scene

_LIGHT = frozenset(map(lexicon.stem, GRAMMAR["light"].split()))
_IDIOMS = [(re.compile(idiom), plainly) for idiom, plainly in GRAMMAR["idioms"]]
_BIDDING = ("have", "let", "get", "tell", "ask", "make", "order")
"""In "have Edda open it", Edda is who does it."""
_HELPERS = ("to", "will", "should", "can", "could", "you", "please", ",", "tries", "wants")
_CALLINGS = ("n:wizard", "n:priest", "n:thief", "n:fighter")
_KINDS = ("dwarf", "elf", "halfling", "bard", "ranger", "healer", "merchant", "wanderer", "slayer")


class Sentence:
    def __init__(self, text: str, scene: Scene) -> None:
        self.text = text
        spelt = lexicon.words_of(re.sub(r"[.!?]+\s+", ", ", text))
        self.plain = " ".join(lexicon.respelt(spelt, scene.words)).strip(" ,")
        """In small letters, with its slips mended."""
        self.actor = ""
        words = self._without_actor(_unpadded(_remarks_last(self.plain, scene)).split(), scene)
        self.bare = _unpadded(" ".join(words))
        """And without its courtesies, or whoever is to do it."""
        self.negated = bool(pattern("negation").match(self.bare))
        self.mundane = bool(pattern("mundane").search(self.plain))
        self.conditional = bool(pattern("conditional").search(self.plain))
        words = pattern("instead").sub("", self.bare).split() or self.bare.split()
        words = _with_callings_as_names(words, scene)
        self.words = frozenset(words)
        self.spoken = bool(pattern("spoken").search(self.plain))
        """It is said in character, to whoever is here."""
        self.others = [hero for word in words if (hero := _hero(word, scene))]
        """The characters that it is done to."""
        if {"himself", "herself", "themselves", "myself", "self"} & {*words}:
            asked = lexicon.words_of(scene.prompt.question) * scene.prompt.interrupts
            doers = (self.actor, *(_hero(word, scene) for word in asked))
            self.others += [hero for hero in doers if hero][:1]
        self.pronoun = not PRONOUNS.isdisjoint(words)
        self.personal = not {"him", "her", "them", "his", "their", "you"}.isdisjoint(words)
        self.terms = lexicon.terms_of([word for word in words if not _hero(word, scene)])
        self.headings = {w for w in words if w in DIRECTIONS[:4] or w in scene.headings}
        for heading in sorted(self.headings - set(DIRECTIONS[:4])):
            self.terms += [Term(heading, heading, {heading: 1}, False, "")] * (len(words) < 4)
        stems = [
            lexicon.stem(w) for w in words if not _hero(w, scene) and w not in ("the", "a", ",")
        ]
        self.cues = {*stems, *map(" ".join, pairwise(["^", *stems, "$"]))}
        """Its words and pairs of words, however slight."""
        self.profile = lexicon.profile_of(self.terms)
        self.numbers = [int(t.word) for t in self.terms if t.word.isdecimal() and len(t.word) < 9]
        reasons = [n for n, word in enumerate(words) if word in GRAMMAR["purpose"].split()]
        self.afterthought = {*words[reasons[0] :]} - {*words[: reasons[0]]} if reasons else set()
        main = " ".join(words[: reasons[0]] if reasons else words)
        self.denied = bool(pattern("denial").search(main))
        """There is a "not" somewhere in it, besides in its reasons."""
        self.verbs = [t for t in self.terms if t.verb]
        if any(term.word not in self.afterthought for term in self.verbs):
            self.verbs = [term for term in self.verbs if term.word not in self.afterthought]
        strong = [t for t in self.verbs if t.root not in _LIGHT and not t.word.endswith("ly")]
        self.head = next(iter(strong or self.verbs), None)
        """The verb that says most about what is done."""
        if not self.head and words[1:] and self.terms and self.terms[0].word == words[0]:
            unknown = len(self.terms[0].keys) == 1 and words[0] not in scene.words
            self.head = self.terms[0] if unknown and words[1] in lexicon.SLIGHT else None
        self.light = self.head is not None and self.head.root in _LIGHT
        self.nouns = [term for term in self.terms if not term.verb and term is not self.head]
        later = self.terms[self.terms.index(self.head) + 1 :] if self.head else []
        self.object = next((t for t in later[:1] if not t.word.endswith("ly")), None)

    def _without_actor(self, words: list[str], scene: Scene) -> list[str]:
        start = int(bool(words[1:]) and words[0] in _BIDDING)
        if words[start : start + 1] == ["the"] or words[start : start + 1] == ["our"]:
            if words[start + 2 :] and (hero := _by_calling(words[start + 1], scene)):
                self.actor, start = hero, start + 2
        else:
            while start < len(words) and (hero := _hero(words[start], scene)):
                self.actor, start = self.actor or hero, start + 1
        if not self.actor:
            if words[-2:-1] in ([","], ["please"]) and (hero := _hero(words[-1], scene)):
                self.actor, words = hero, words[:-1]
            return words
        while start < len(words) and words[start] in _HELPERS:
            start += 1
        return words[start:]


def _remarks_last(text: str, scene: Scene) -> str:
    """In "it is made of iron, melt it", the first part is only a reason for the second."""
    clauses = text.split(" , ")

    def is_a_remark(clause: str) -> bool:
        first, _, rest = clause.partition(" ")
        subject = "he" if first in scene.heroes else "hes" if _hero(first, scene) else first
        return bool(pattern("remark").match(f"{subject} {rest}"))

    remarks = [clause for clause in clauses if is_a_remark(clause)]
    deeds = " , ".join(clause for clause in clauses if clause not in remarks)
    if remarks and _hero(name := remarks[0].partition(" ")[0], scene):
        deeds = re.sub(r"^s?he\b|\b(?:him|her)\b", name, deeds, count=1)
    padding = pattern("opening").fullmatch(f"{deeds} ")
    return text if not (remarks and deeds) or padding else f"{deeds} because {' '.join(remarks)}"


def _unpadded(text: str) -> str:
    opening = pattern("opening").match(f"{text} ")
    rest = text[opening.end() :] if opening else text
    text = rest or text
    for idiom, plainly in _IDIOMS:
        text = idiom.sub(plainly, text) or text
    return text


def _hero(word: str, scene: Scene) -> str:
    return scene.heroes.get(word) or scene.heroes.get(word.removesuffix("s"), "")


def _with_callings_as_names(words: list[str], scene: Scene) -> list[str]:
    """In "heal the wizard", unless there is another wizard here."""
    named = list(words)
    for n, word in enumerate(words[1:], 1):
        hero = words[n - 1] in ("the", "our") and _by_calling(word, scene)
        if hero and (scene.prompt.interrupts or lexicon.stem(word) not in scene.mentioned):
            named[n] = next(name for name, one in scene.heroes.items() if one == hero)
    return named


def _by_calling(word: str, scene: Scene) -> str:
    """The one character whom "the wizard" can mean."""
    senses = [key for key in lexicon.named(word) if key in _CALLINGS]
    found: list[str] = []
    for keys in ([lexicon.stem(word)], senses) if senses or word in _KINDS else ():
        found = found or [hero for hero, own in scene.callings.items() if own.keys() & set(keys)]
    return found[0] if len(found) == 1 else ""
