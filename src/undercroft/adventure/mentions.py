"""Text that names a room, a person or a thing follows it when it changes.

The generator writes patterns, such as "{Group:7-group} {group:7-group|waits/wait} in {room:7}".
Each text field holds the words that its pattern comes to, so that any program can read it, and
the pattern stands beside it in `mentions`. A text that is not among them is never reworded, so
whatever a person types stays as they typed it, in the editor or in the file.
"""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from undercroft import english, limits
from undercroft.adventure.contents import Creatures
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, retellings, texts_of, within
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part, Worded

P = TypeVar("P", bound=Part)

_KINDS = "room sense tip group others creature creatures kind name thing chief cast price fee title"
_EITHER_CASE = "|".join(f"[{kind[0]}{kind[0].upper()}]{kind[1:]}" for kind in _KINDS.split())
BARE_SLOT = re.compile(rf"\{{({_EITHER_CASE}):([^{{}}|]+)(?:\|([^{{}}]*))?\}}")
"""With no article, which makes it many times quicker to search for."""
SLOT = re.compile(rf"(\b[Aa]n? )?{BARE_SLOT.pattern}")
_ARTICLE = re.compile(r"\b[Aa]n? \Z")
SENTENCE_GAP = re.compile(r"(?<=[.!?]) +|(?<=[.!?][”’]) +")
_DEEPEST = 4


def capital(pattern: str) -> str:
    """With a capital first letter, even if it starts with a slot."""
    first = 2 if BARE_SLOT.match(pattern) else 1
    return pattern[:first].upper() + pattern[first:]


def noted(part: P) -> P:
    """Newly generated text, with its patterns entered in `mentions`. `reworded` words them."""

    def note(inner: P) -> P:
        if not (isinstance(inner, Worded) and (found := _patterns_in(inner))):
            return inner
        return inner.model_copy(update={"mentions": (*inner.mentions, *found)})

    return note(remade(part, note, Worded))


def _patterns_in(part: Worded) -> list[tuple[str, str]]:
    """Those of its texts that have yet to be worded, as mentions."""
    patterns = [text for text in texts_of(part) if "{" in text and BARE_SLOT.search(text)]
    return [(pattern, pattern) for pattern in dict.fromkeys(patterns)] if patterns else []


def reworded(adventure: Adventure, *, new: bool = False) -> Adventure:
    """With every mention true again. A sentence about something that is gone is dropped.

    All the text of a `new` adventure was generated, and need not have been `noted`.
    """
    wording = _Wording(adventure, new)

    def reword(part: Worded) -> Worded:
        if not (held := wording.mentions(part)):
            return part
        fresh = {text: wording.words(pattern) for text, pattern in held}
        if not new and all(old == words for old, words in fresh.items()):
            return part
        used: set[str] = set()

        def change(text: str) -> str:
            used.add(text)
            return fresh.get(text, text)

        texts = retellings(part, change, sparing=part.written)
        mentions = {fresh[text]: pattern for text, pattern in held if text in used}
        mentions.pop("", None)
        return part.model_copy(update={**texts, "mentions": tuple(mentions.items())})

    return remade(adventure, reword, Worded)


def pattern_of(part: Worded, text: str) -> str:
    """What one of a part's texts was made from. It is the text itself if nothing."""
    return next((pattern for words, pattern in part.mentions if words == text), text)


def mentioned(part: Part) -> set[tuple[str, str]]:
    """The kind and the id of each slot in a part, however deep."""
    return {
        (kind.lower(), target)
        for inner in within(part, Worded)
        if isinstance(inner, Worded)
        for _, pattern in inner.mentions
        for _, kind, target, _ in SLOT.findall(pattern)
    }


def fixed_texts(part: Part) -> list[str]:
    """Those in a part, however deep, that rewording will not change."""
    fixed: list[str] = []
    for inner in within(part, Worded):
        if isinstance(inner, Worded):
            following = {text for text, _ in inner.mentions}
            fixed += (text for text in texts_of(inner) if text not in following)
    return fixed


def room_name(name: str) -> str:
    """As a sentence has it: "the Laundry"."""
    return f"the {name.removeprefix('The ')}" if name else "a passage"


def others(kind: Creatures) -> str:
    """All but the first: "two more goblins"."""
    if kind.count < 3:
        return f"{'another' if kind.count == 2 else 'no other'} {kind.singular}"
    return f"{english.number(kind.count - 1)} more {kind.plural}"


_OF_CREATURES: dict[str, Callable[[Creatures], str]] = {
    "group": lambda kind: english.some(kind.count, kind.singular, kind.plural),
    "others": others,
    "creature": lambda kind: kind.singular,
    "creatures": lambda kind: kind.plural,
    "kind": lambda kind: kind.singular if kind.count == 1 else kind.plural,
}


class _Wording:
    def __init__(self, adventure: Adventure, new: bool) -> None:
        self.adventure, self.site, self._new = adventure, Site(adventure), new
        self._known: dict[tuple[str, str], str] = {}
        self._slots: dict[str, str] = {}

    def mentions(self, part: Worded) -> Sequence[tuple[str, str]]:
        return (*part.mentions, *_patterns_in(part)) if self._new else part.mentions

    def words(self, pattern: str, depth: int = 0) -> str:
        try:
            return self._filled(pattern, depth)
        except LookupError:
            sentences = SENTENCE_GAP.split(pattern)
            kept = (self.words(one, depth) for one in sentences) if sentences[1:] else ()
            return " ".join(filter(None, kept))[: limits.TEXT_LENGTH]

    def _filled(self, pattern: str, depth: int) -> str:
        filled, end = "", 0
        for slot in BARE_SLOT.finditer(pattern):
            start = slot.start()
            if article := _ARTICLE.search(pattern, max(end, start - 3), start):
                start = article.start()
            whole = pattern[start : slot.end()]
            if whole not in self._slots:
                self._slots[whole] = self._slot(article[0] if article else "", slot, depth)
            if len(filled) < limits.TEXT_LENGTH:
                filled += pattern[end:start] + self._slots[whole]
            end = slot.end()
        return (filled + pattern[end:])[: limits.TEXT_LENGTH]

    def _slot(self, article: str, slot: re.Match[str], depth: int) -> str:
        kind, target, forms = slot.groups()
        if forms is not None:
            one, _, many = forms.partition("/")
            count = self.site.groups[target].members[0].count - (kind.lower() == "others")
            words = article + (one if count <= 1 else many)
        else:
            words = self._named(kind.lower(), target, depth)
            words = english.a(words) if article else words
        return english.capital(words) if (article or kind)[0].isupper() else words

    def _named(self, kind: str, target: str, depth: int) -> str:
        if (kind, target) not in self._known:
            part, text = self._source(kind, target)
            pattern = text if part is None else pattern_of(part, text)
            follows = part and (self._new or (text, pattern) in part.mentions)
            if follows and depth < _DEEPEST:
                text = self.words(pattern, depth + 1)
            self._known[kind, target] = room_name(text) if kind == "room" else text
        return self._known[kind, target]

    def _source(self, kind: str, target: str) -> tuple[Worded | None, str]:
        """The words of a slot, and the part that holds them if they may have a pattern too."""
        site = self.site
        if kind in _OF_CREATURES:
            return None, _OF_CREATURES[kind](site.groups[target].members[0])
        match kind:
            case "room" | "sense" | "tip":
                area = site.areas[target]
                return area, getattr(area, "name" if kind == "room" else kind)
            case "name" if group := site.groups.get(target):
                return group, group.leader or group.name
            case "name" if feature := site.features.get(target):
                return feature, feature.name
            case "name":
                named = site.items.get(target) or site.people.get(target) or site.factions[target]
                return named, named.name
            case "thing":
                return site.clues[target], site.clues[target].thing or "a scrap of writing"
            case "chief":
                return site.factions[target], site.factions[target].leader
            case "cast":
                return None, self.adventure.story.names[target]
            case "price" | "fee":
                return None, getattr({str(n): f for n, f in site.floors.items()}[target], kind)
        return None, self.adventure.title
