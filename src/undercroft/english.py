"""Small points of English grammar, for text that is put together from parts."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|eu|ewe|one\b|one-)[aeiou]|hour|hon[eo]|heir|8|1[18]\b")


def a(noun: str) -> str:
    """`noun` with its indefinite article: "an ogre"."""
    return f"an {noun}" if _VOWEL_SOUND.match(noun.lower()) else f"a {noun}"


def the(noun: str) -> str:
    """Something that has been mentioned: "an oak door" becomes "the oak door"."""
    return re.sub(r"^an? (few )?", "the ", noun)


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def counted(count: float, singular: str, plural: str = "") -> str:
    """In figures: "1 torch", "3 torches"."""
    return f"{count:,.15g} {singular if count == 1 else plural or singular + 's'}"


def some(count: int, singular: str, plural: str = "") -> str:
    """In words: "an ogre", "three ogres"."""
    return a(singular) if count == 1 else f"{number(count)} {plural or singular + 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    """In a row: "rope, a pole and two torches"."""
    *most, final = list(things) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capital(text: str) -> str:
    """`text` with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def duration(minutes: int) -> str:
    days, hours = divmod(minutes // 60, 24)
    parts = ((days, "day"), (hours, "hour"), (minutes % 60, "minute"))
    return listed(counted(count, unit) for count, unit in parts if count) or "no time"


@lru_cache(maxsize=4096)
def bare_words(text: str) -> list[str]:
    """In lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub(r"['’]", "", text.lower()))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Lower-case words joined by hyphens, with no leading article: for ids and file names."""
    words = bare_words(text)
    if len(words) > 1 and words[0] in ("a", "an", "the"):
        del words[0]
    return "-".join(words)[:60].strip("-") or "unnamed"


def sentence(text: str) -> str:
    """`text` with a capital and a full stop, if it lacks them."""
    text = capital(text.strip())
    return text if not text or text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{text}."


def printable(text: str) -> str:
    """With no character by which a stranger's text could drive a terminal or break a page."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
