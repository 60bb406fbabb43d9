"""A dice expression as words and signs, each of which knows where it was typed."""

import re
import unicodedata
from typing import NamedTuple, NoReturn

from undercroft.errors import LimitError, OptionError, UndercroftError

LARGEST_TOTAL = 10**15

_SPELLINGS = str.maketrans("−–—‐‑×·⋅÷", "-----***/")
_SYNONYMS = {"≤": "<=", "≥": ">=", "[": "(", "]": ")", "x": "*", "rr": "r"}
_TOKEN = re.compile(
    r"[0-9]+|floor|ceil|round(?:ed|ing)?|down|up|nearest"
    r"|k[hl]?|d[hl]?|-\s*[hl]|r[or]?|cs|!!|[<>]=?|\S"
)
# What a chat box has around the dice: a command before them, and a comment after.
_CHAT = re.compile(r"^\s*[/!]r(?:oll)?|\s#.*", re.DOTALL)
_LABEL = re.compile(r"\[(?![-+*/()\s\d]*d[-+*/()\s\dd]*\])[^][]*\]")
_SHOWN = 30


class Token(NamedTuple):
    text: str
    at: int


def _plain(character: str) -> str:
    """One character for one, so that the caret stays in place."""
    if character in "\ufeff\u200b":
        return " "
    # Full-width forms are folded, but not superscripts: 2d6² is not 2d62.
    wide = unicodedata.east_asian_width(character) == "F"
    folded = (unicodedata.normalize("NFKC", character) if wide else character).lower()
    return folded if len(folded) == 1 else character


class Tokens:
    """Read from left to right. The last is empty."""

    def __init__(self, text: str) -> None:
        self._text = text
        plain = "".join(map(_plain, text)).translate(_SPELLINGS)
        self._plain = _CHAT.sub(lambda chat: " " * len(chat[0]), plain)
        self._left = [
            Token(_SYNONYMS.get(found[0], "".join(found[0].split())), found.start())
            for found in _TOKEN.finditer(self._plain)
        ]
        self._left.append(Token("", len(text.rstrip())))
        self._left.reverse()

    @property
    def next(self) -> Token:
        return self._left[-1]

    def take(self, *wanted: str) -> Token | None:
        return self._left.pop() if self.next.text in wanted else None

    def number(self) -> int | None:
        token = self.next
        if not (token.text.isascii() and token.text.isdigit()):
            return None
        self._left.pop()
        if int(token.text) > LARGEST_TOTAL:
            self.refuse(token, f"this is over the limit of {LARGEST_TOTAL:,}.", LimitError)
        return int(token.text)

    def ahead(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches what was typed from the next token on, and takes nothing."""
        return pattern.match(self._plain, self.next.at)

    def skip_labels(self) -> None:
        """Such as [fire]. Dice alone in square brackets are no label, but a missing sign."""
        while label := self.ahead(_LABEL):
            while self.next.text and self.next.at < label.end():
                self._left.pop()

    def refuse(self, at: Token, why: str, kind: type[UndercroftError] = OptionError) -> NoReturn:
        start = max(0, at.at - _SHOWN)
        shown = "".join(c if c.isprintable() else " " for c in self._text[start : at.at + _SHOWN])
        raise kind(f"At character {at.at + 1}: {why}\n  {shown}\n  {' ' * (at.at - start)}^")
