"""The vocabulary, and text as terms that can be compared."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import snowballstemmer  # type: ignore[import-untyped]
from rapidfuzz import process
from rapidfuzz.distance import OSA

from undercroft import english

SYNONYM, AKIN, WEAK = 0.88, 0.45, 0.62
"""How well a word is matched by one of its sense, by one of its field, and by a weak hint."""
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"

Profile = dict[str, float]
"""How strongly something answers to each stem, sense ("v:take", "n:door") and field ("f:arms")."""


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8"))


GRAMMAR, MEANINGS = read("grammar"), read("meanings")
SLIGHT, POINTERS, PRONOUNS, PARTICLES, JOINS = (
    frozenset(GRAMMAR[name].split())
    for name in ("slight", "pointers", "pronouns", "particles", "joins")
)
PLACINGS = frozenset(GRAMMAR["placings"].split())
_AFTER_A_PARTICLE = JOINS | frozenset(GRAMMAR["after_a_particle"].split())
_WHOLE = frozenset(GRAMMAR["whole"].split())
_SPELLINGS: dict[str, str] = GRAMMAR["spellings"] | {
    word: figure for figure, words in GRAMMAR["numbers"].items() for word in words.split()
}


compiled = cache(re.compile)


def pattern(name: str) -> re.Pattern[str]:
    return compiled(GRAMMAR[name])


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """A stemmer holds the word that it is at work on, so threads cannot share one."""
    if "_" in word:
        return " ".join(stem(_SPELLINGS.get(part, part)) for part in word.split("_"))
    return word if word in _WHOLE else str(snowballstemmer.stemmer("english").stemWord(word))


class _Thesaurus:
    def __init__(self, name: str) -> None:
        table, mark = read(name), name[0]
        self.names = frozenset(table["senses"])
        self.words: set[str] = set()
        self.whole: set[str] = set()
        """Those that are not only part of a phrase."""
        self.spelt: dict[str, str] = {}
        """Each word or phrase as it is written, by its stem."""
        self.senses: dict[str, list[str]] = defaultdict(list)
        """By stem."""
        self.fields: dict[str, list[str]] = defaultdict(list)
        """By sense."""
        for sense, words in table["senses"].items():
            for word in (sense, *words.split()):
                self.words.update(word.split("_"))
                self.whole.add(word.partition("_")[0])
                self.spelt.setdefault(stem(word), word.replace("_", " "))
                self.senses[stem(word)].append(f"{mark}:{sense}")
        for field, senses in table["fields"].items():
            for sense in senses.split():
                self.fields[f"{mark}:{sense}"].append(f"f:{field}")

    def keys(self, root: str) -> Profile:
        senses = self.senses.get(root, ())
        fields = (field for sense in senses for field in self.fields.get(sense, ()))
        return dict.fromkeys(fields, AKIN) | dict.fromkeys(senses, SYNONYM)


VERBS, NOUNS = _Thesaurus("verbs"), _Thesaurus("nouns")
_PHRASES = frozenset(
    root
    for root in (
        *VERBS.senses,
        *NOUNS.senses,
        *(stem(w) for words in MEANINGS["options"].values() for w in words.split() if "_" in w),
    )
    if " " in root
)
_ASKED = re.findall("[a-z]{4,}", str(GRAMMAR["questions"]).replace("\\b", " "))
_GRAMMATICAL = re.findall("[a-z]{4,}", f"{GRAMMAR} {MEANINGS}".replace("\\b", " "))
_SPELT = sorted(word for word in {*VERBS.whole, *_ASKED, *_SPELLINGS.values()} if len(word) > 3)
_KNOWN = frozenset(map(stem, (*VERBS.words, *NOUNS.words, *SLIGHT, *_GRAMMATICAL)))


def _topics() -> dict[str, set[str]]:
    topics: dict[str, set[str]] = defaultdict(set)
    for topic, words in read("topics")["topics"].items():
        for word in words.split():
            for key in (stem(word), f"v:{word}", f"n:{word}"):
                topics[key].add(topic)
    return topics


_TOPICS = _topics()


@lru_cache(maxsize=20_000)
def topics_of(root: str, word: str) -> frozenset[str]:
    keys = (root, stem(word), *VERBS.senses.get(root, ()), *NOUNS.senses.get(root, ()))
    return frozenset(topic for key in keys for topic in _TOPICS.get(key, ()))


class Term(NamedTuple):
    word: str
    root: str
    keys: Profile
    verb: bool
    """It stands where a verb would."""
    after: str
    """The nearest word before it that is no article."""
    pointed: bool = False
    """An article, or a word like "my", stands just before it."""

    def fit(self, profile: Profile) -> float:
        best = 0.0
        for key, strength in self.keys.items():
            if key in profile and (found := strength * profile[key]) > best:
                best = found
        return best

    def means(self, *senses: str) -> bool:
        return any(sense in self.keys for sense in senses)


def words_of(text: str) -> list[str]:
    """With each comma or colon as a word of its own."""
    words: list[str] = []
    for part in re.split("[,:;]", text):
        words += [*(_SPELLINGS.get(word, word) for word in english.bare_words(part)), ","]
    return words[:-1]


def respelt(words: Iterable[str], in_sight: Collection[str]) -> list[str]:
    """With typing slips mended. What is in sight is likelier to be meant than any other word."""
    roots = {stem(word) for word in in_sight}
    mended: list[str] = []
    for word in words:
        if mended and mended[-1] + word in in_sight and word not in SLIGHT:
            mended[-1] += word  # "long bow"
            continue
        if 3 < len(word) < 20 and word.isalpha() and not ({stem(word)} & roots or _is_known(word)):
            seen = _nearest(word, sorted(in_sight))
            word = (
                seen
                or _nearest(word, _SPELT)
                or _parted(word, roots)
                or _as_two(word, in_sight)
                or word
            )
        mended += word.split()
    return mended


def _parted(word: str, in_sight: Collection[str]) -> str:
    """A "toolbox" is a "tool box"."""
    for at in range(3, len(word) - 2):
        halves = word[:at], word[at:]
        if all(stem(half) in in_sight or stem(half) in NOUNS.senses for half in halves):
            return " ".join(halves)
    return ""


def _as_two(word: str, in_sight: Collection[str]) -> str:
    """Two words in sight that have been run together, with a slip as well."""
    firsts = [one for one in in_sight if len(one) > 2 and one[:3] == word[:3]]
    lasts = [one for one in in_sight if len(one) > 2 and one[-3:] == word[-3:]]
    pairs = {one + two: f"{one} {two}" for one in sorted(firsts) for two in sorted(lasts)}
    return pairs.get(_nearest(word, list(pairs)), "")


def _is_known(word: str) -> bool:
    return stem(word) in _KNOWN or stem(word) in _TOPICS


def _nearest(word: str, among: Sequence[str]) -> str:
    most = 1 if len(word) < 9 else 2
    for other, _, _ in process.extract(word, among, scorer=OSA.distance, score_cutoff=most):
        changed = [a + b for a, b in zip(word, other, strict=False) if a != b]
        # A short word with one letter changed is another word, unless the keys are neighbours.
        if len(word) == len(other) < 6 and len(changed) == 1:
            if changed[0] not in _KEYBOARD and changed[0][::-1] not in _KEYBOARD:
                continue
        elif other[0] != word[0] and sorted(other) != sorted(word):
            continue
        return other
    return ""


def terms_of(words: Sequence[str], *, naming: bool = False) -> list[Term]:
    """`naming` is for the name of a thing, in which nothing is a verb."""
    words, terms, at = list(words), list[Term](), 0
    expects_verb, after = not naming, ""
    while at < len(words):
        word, roots = words[at], [stem(one) for one in words[at : at + 5]]
        named = naming or (at > 0 and words[at - 1] in POINTERS)
        # "The well" is a thing.
        after_the = words[at - 1] == "the" if at else naming and len(words) == 1
        size = next((n for n in (5, 4, 3, 2) if " ".join(roots[:n]) in _PHRASES), 1)
        size = min(size, len(roots))
        root = " ".join(roots[:size])
        if named and root not in NOUNS.senses:
            size, root = 1, roots[0]
        if size == 1 and expects_verb and not named and (later := _particle(words, at)):
            root = f"{root} {stem(words.pop(later))}"
        at += size
        if (
            root == roots[0]
            and (word == "," or word in SLIGHT)
            and not (after_the and root in NOUNS.senses)
            and not (expects_verb and word == "get")
        ):
            expects_verb = not naming and (word in JOINS or (expects_verb and word not in POINTERS))
            after = after if word in POINTERS else word
            continue
        verb = expects_verb and not named and root in VERBS.senses
        terms.append(Term(word, root, _keys(root, verb, named), verb, after, named and not naming))
        expects_verb &= word.endswith("ly") or not (verb or named)
        after = words[at - 1]
    return terms


def _particle(words: Sequence[str], at: int) -> int:
    """Where the rest of a parted verb is, as in "pick the key up". 0 if it has none."""
    for later in range(at + 2, min(at + 7, len(words))):
        if words[later - 1] in JOINS:
            break
        following = words[later + 1] if words[later + 1 :] else ","
        closes = following in _AFTER_A_PARTICLE or (words[later] == "off" and following in POINTERS)
        if words[later] in PARTICLES and closes and stem(f"{words[at]}_{words[later]}") in _PHRASES:
            return later
    return 0


@lru_cache(maxsize=20_000)
def _keys(root: str, verb: bool, named: bool) -> Profile:
    verbs, nouns = VERBS.keys(root), NOUNS.keys(root)
    if verb:
        nouns = {key: 0.7 * strength for key, strength in nouns.items()}
    elif named or nouns:
        verbs = {key: (0.5 if nouns else 0.8) * strength for key, strength in verbs.items()}
    first = root.partition(" ")[0]
    parts = {} if first == root else {k: 0.5 * v for k, v in VERBS.keys(first).items()}
    return parts | {first: 0.6} | verbs | nouns | {root: 1.0}


def add(profile: Profile, other: Profile, weight: float = 1) -> Profile:
    for key, strength in other.items():
        if strength * weight > profile.get(key, 0):
            profile[key] = strength * weight
    return profile


@lru_cache(maxsize=4096)
def terms_in(text: str, naming: bool = False) -> list[Term]:
    return terms_of(words_of(text), naming=naming)


def profile_of(terms: Iterable[Term]) -> Profile:
    """A sense counts in full here, since the word that is said has been discounted already."""
    profile: Profile = {}
    for term in terms:
        add(profile, {key: min(1, v / _FULL.get(key[:2], 1)) for key, v in term.keys.items()})
    return profile


_FULL = {"v:": SYNONYM, "n:": SYNONYM, "f:": AKIN}


@lru_cache(maxsize=4096)
def named(text: str) -> Profile:
    return profile_of(terms_in(text, True))


_GLOSSES: dict[str, str] = read("glosses")


@lru_cache(maxsize=1024)
def glossed(label: str) -> Profile:
    """Other words for one of a story's own options."""
    words = _GLOSSES.get(english.slug(label), "").split()
    return profile_of(term for word in words for term in terms_in(word))


@lru_cache(maxsize=1024)
def listed(entries: str) -> Profile:
    """From a line of `meanings.toml`."""
    profile: Profile = {}
    for entry in entries.split():
        word, weight = entry.lstrip("~="), WEAK if entry[0] == "~" else 1
        senses = [f"v:{word}"] * (word in VERBS.names) + [f"n:{word}"] * (word in NOUNS.names)
        add(profile, dict.fromkeys((stem(word), *senses * ("=" not in entry)), weight))
    return profile
