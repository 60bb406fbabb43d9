"""Finds the monster that an author means, in the singular or the plural."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from undercroft import english
from undercroft.adventure.manuscript import Block
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.species import noun_forms
from undercroft.crawl.protocol.stocking import Brief
from undercroft.formats.keys.pasted import pasted_in
from undercroft.formats.keys.phrases import COUNT

_ENDINGS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("es", ""), ("s", ""), ("i", "us"))


class Bestiary:
    """The rule set's names and those of the key's packs."""

    def __init__(self, rules: str, brief: Brief[Any], blocks: Iterable[Block] = ()) -> None:
        """`blocks` are the key's, where stat blocks may stand."""
        self._figures: dict[str, str] = {}
        for pasted in (pasted for block in blocks for pasted in pasted_in(block)):
            name = re.sub(rf"(?i)^(?:{COUNT}|the) (?:[x×] )?| ?\(.*| [x×] ?[0-9].*", "", pasted.who)
            for form in _forms(noun_forms(name)[0]):
                self._figures.setdefault(form, pasted.figures)
        self.names = [*listed(rules), *brief.homebrew]
        self._forms = {form: name for name in self.names for form in _forms(name)}
        for name, species in brief.homebrew.items():
            self._forms |= {_bare(word): name for word in (species.singular, species.plural)}

    def exactly(self, words: str) -> str:
        return next((self._forms[form] for form in _forms(words) if form in self._forms), "")

    def figures_for(self, words: str) -> str:
        """The first stat block that the key gives for these creatures, anywhere."""
        return next((self._figures[form] for form in _forms(words) if form in self._figures), "")

    def named(self, words: str) -> str:
        """Words in front are taken as description: "hungry goblins" are goblins."""
        parts = words.split()
        endings = (" ".join(parts[start:]) for start in range(len(parts)))
        return next(filter(None, map(self.exactly, endings)), "")


@cache
def listed(rules: str) -> list[str]:
    return [str(row["name"]) for row in find_ruleset(rules).reference.listing()["monsters"]]


def _bare(words: str) -> str:
    return " ".join(english.bare_words(words))


def _forms(words: str) -> Iterator[str]:
    """As it is, and every singular that it might be the plural of."""
    head, of, rest = _bare(words).partition(" of ")
    yield head + of + rest
    for plural, singular in _ENDINGS:
        if head.endswith(plural):
            yield re.sub(f"{plural}$", singular, head) + of + rest
