"""Reading the lines of a paper character sheet, as people write them."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import TypeVar

from undercroft import english
from undercroft.errors import RuleError

T = TypeVar("T", bound=str)
LONGEST_NAME = 60


def short(written: str) -> str:
    """A name or the like, on one line."""
    words = " ".join(written.split())
    if len(words) > LONGEST_NAME:
        raise RuleError(
            f"“{words[:20]}…” has {len(words):,} characters, and the limit is {LONGEST_NAME}. "
            "Give a shorter one."
        )
    return words


def name(lines: Mapping[str, str]) -> str:
    if written := short(lines.get("name", "")):
        return written
    raise RuleError("A character needs a name.")


def number(
    lines: Mapping[str, str], line: str, default: int | None, low: int = 0, high: int = 999_999
) -> int:
    """`default` stands in for a blank line. A spreadsheet's "1,200" and "3.0" are whole."""
    written = lines.get(line, "").strip()
    if not written and default is not None:
        return default
    digits = written.replace(",", "").removesuffix(".0")
    if not (re.fullmatch(r"[0-9]{1,9}", digits) and low <= int(digits) <= high):
        raise RuleError(
            f"{english.capital(line.replace('_', ' '))} must be a whole number "
            f"from {low} to {high:,}, not {written[:20]!r}."
        )
    return int(digits)


def entries(written: str) -> list[str]:
    """Those of a list that is parted by commas, semicolons or lines."""
    return [entry.strip() for entry in re.split(r"[,;\n]", written) if entry.strip()]


def one_of(
    written: str, names: Collection[T], what: str, spellings: Mapping[str, T] | None = None
) -> T:
    """The name that is meant, whatever its capitals and punctuation, or by another spelling."""
    by_slug = {english.slug(name): name for name in names}
    others = {english.slug(word): name for word, name in (spellings or {}).items() if name in names}
    slug = english.slug(written)
    if meant := by_slug.get(slug) or others.get(slug):
        return meant
    close = get_close_matches(slug, by_slug, 3, 0.7)
    cure = f"Use {english.listed(names, 'or')}."
    if close:
        cure = f"Did you mean {english.listed((by_slug[each] for each in close), 'or')}?"
    raise RuleError(f"There is no {what} called {written.strip()[:40]!r}. {cure}")
