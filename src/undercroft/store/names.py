"""A name is a label. A file is named once, after its first label, and keeps that name for good."""

import unicodedata
from collections.abc import Callable
from hashlib import sha256
from itertools import count

from undercroft import english, limits
from undercroft.errors import OptionError

_PLAIN_LENGTH = 50


def clean(name: str) -> str:
    """A shell can hand over bytes that are not text, and no file could hold those."""
    return name.encode(errors="replace").decode()


def checked(name: str) -> str:
    """As it is stored."""
    limits.within(len(name), limits.NAME_LENGTH, "characters in a name")
    if not name.strip():
        raise OptionError("The name is empty. Type one.")
    return clean(name).strip()


def folded(name: str) -> str:
    """Two names are one if they differ only in capitals, spacing or how an accent is encoded."""
    return unicodedata.normalize("NFC", " ".join(clean(name).lower().split()))


def file_stem(name: str) -> str:
    """Safe on any disk and in a URL. Where it cannot show much of the name, it ends in a digest."""
    from pathvalidate import sanitize_filename

    stem = sanitize_filename(english.slug(name), platform="universal", max_len=120)
    if name.replace("’", "'").isascii() and len(name) <= _PLAIN_LENGTH:
        return stem
    return f"{stem.rstrip('-')}-{sha256(folded(name).encode()).hexdigest()[:6]}"


def first_free(name: str, joint: str, taken: Callable[[str], bool]) -> str:
    """`name`, with a number after it if need be."""
    numbered = (name if n == 1 else f"{name}{joint}{n}" for n in count(1))
    return next(candidate for candidate in numbered if not taken(candidate))
