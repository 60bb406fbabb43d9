"""The player's own words for a deed, as they would follow "you"."""

import re

from undercroft import english
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.sentence import Sentence

_LONGEST = 140
_ASIDE = re.compile(
    r"[.!?;:]|,| (?:because|hoping|then|since|please|instead)\b",
    re.IGNORECASE,
)
_YOURS = {
    "i": "you", "we": "you", "me": "you", "us": "you", "my": "your", "our": "your",
    "mine": "yours", "ours": "yours", "myself": "yourself", "ourselves": "yourselves",
    "we're": "you are", "i'm": "you are", "we'll": "you will", "i'll": "you will",
    "we've": "you have", "i've": "you have", "em": "them", "thru": "through", "teh": "the",
}  # fmt: skip
_THEIRS = {"my": "their", "our": "their", "myself": "themself", "me": "them", "us": "the party"}


def of(said: Sentence, *, by_one: bool = False) -> str:
    """Empty if they cannot be trusted to read well. With `by_one`, they follow a name."""
    first = next(iter(said.verbs), said.head)
    words = said.text.replace("’", "'").split()
    bare = ["".join(english.bare_words(word)) for word in words]
    if first is None or first.word not in bare:
        return ""
    start = bare.index(first.word)
    if bare[0] == "let" and start > 1 and not said.actor and bare[1] not in ("me", "us", "s"):
        start = 0  # it is somebody else who does it
    words = _ASIDE.split(" ".join(words[start:]), maxsplit=1)[0].split()
    verbs = {term.word for term in said.verbs}
    told = []
    for n, word in enumerate(words):
        small = word.lower()
        if small in verbs and (n == 0 or words[n - 1] == "and"):
            word = _plain_form(small)
        if small == "mine" and words[n - 1].lower() in lexicon.POINTERS:  # "the mine"
            told.append(word)
            continue
        told.append(_THEIRS.get(small, word) if by_one else _YOURS.get(small, word))
    text = re.sub("^try (?=the|your|a )", "use ", re.sub("^try (?:to|and) ", "", " ".join(told)))
    # Slips are not told back, except in a stunt, which is hard to tell in any other words.
    slips = {*lexicon.words_of(" ".join(words))} - {*said.plain.split()}
    mended = all(word in said.plain.replace(" ", "") for word in slips) or by_one
    return text if mended and told[1:] and len(text) <= _LONGEST and text.isprintable() else ""


def _plain_form(verb: str) -> str:
    if verb in lexicon.VERBS.whole:
        return verb
    return {"has": "have", "goes": "go"}.get(verb) or lexicon.VERBS.spelt.get(
        lexicon.stem(verb), verb
    )
