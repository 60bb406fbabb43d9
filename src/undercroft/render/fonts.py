"""The fonts that typst may use, and the letters that none of them has."""

import unicodedata
from functools import cache

import typst

_SPECIMENS = b"""
#set page(width: 24pt, height: 24pt, margin: 2pt)
#sys.inputs.letters.codepoints().map(letter => text(16pt, letter)).join(pagebreak())
"""
_IN_NO_FONT = "\U000ffffe"


@cache
def installed() -> typst.Fonts:
    """Finding the machine's fonts takes longer than setting a page, so it is done once."""
    return typst.Fonts()


def warnings(words: str) -> tuple[str, ...]:
    if not (missing := _missing(words)):
        return ()
    listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:8])
    more = f" and {len(missing) - 8} more" if missing[8:] else ""
    return (
        f"No font on this machine has {listed}{more}, so a box is printed instead."
        " Install a font that does, such as one of the Noto family, and export again.",
    )


def _missing(words: str) -> str:
    letters = [
        letter
        for letter in dict.fromkeys(words)
        if letter > "ſ" and unicodedata.category(letter).startswith(("L", "N", "P", "S", "Co"))
    ]
    if not letters:
        return ""
    # Typst does not report a missing letter, but it draws the same box for each.
    inputs = {"letters": _IN_NO_FONT + "".join(letters)}
    pages = typst.compile(
        _SPECIMENS, format="png", ppi=72, font_paths=installed(), sys_inputs=inputs
    )
    assert isinstance(pages, list)
    return "".join(c for c, page in zip(letters, pages[1:], strict=True) if page == pages[0])
