"""Turns our SVG into PNG and PDF."""

import re
import unicodedata

# The picture goes in as data, so nothing in it is ever read as markup.
_PAGE = b"""
#let (width, height) = ("width", "height").map(side => float(sys.inputs.at(side)) * 1pt)
#set document(date: none)
#set page(width: width, height: height, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "stretch")
"""
_SPECIMENS = b"""
#set page(width: 24pt, height: 24pt, margin: 2pt)
#sys.inputs.letters.codepoints().map(letter => text(16pt, letter)).join(pagebreak())
"""
_IN_NO_FONT = "\U000ffffe"
_LONGEST_PAGE = 14_400
"""In points: the most that PDF readers accept."""


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height of the view box."""
    found = re.search(r'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
    if not found:
        raise ValueError("The SVG has no viewBox.")
    return float(found[1]), float(found[2])


def svg_to_png(svg: str, width: int, height: int) -> bytes:
    """A picture of exactly `width` by `height` pixels."""
    import typst

    png = typst.compile(_PAGE, format="png", ppi=72, sys_inputs=_inputs(svg, width, height))
    assert isinstance(png, bytes)
    return png


def svg_to_pdf(svg: str) -> bytes:
    """One page in the shape of the picture, with a map's cell a quarter of an inch wide."""
    import typst

    width, height = svg_size(svg)
    scale = min(0.18, _LONGEST_PAGE / max(width, height))
    pdf = typst.compile(_PAGE, format="pdf", sys_inputs=_inputs(svg, width * scale, height * scale))
    assert isinstance(pdf, bytes)
    return pdf


def unprintable(words: str) -> str:
    """The letters in `words` that no font on this machine has, once each."""
    letters = [
        letter
        for letter in dict.fromkeys(words)
        if letter > "ſ" and unicodedata.category(letter).startswith(("L", "N", "P", "S", "Co"))
    ]
    if not letters:
        return ""
    import typst

    # Typst does not report a missing letter, but it draws the same box for each.
    specimens = {"letters": _IN_NO_FONT + "".join(letters)}
    pages = typst.compile(_SPECIMENS, format="png", ppi=72, sys_inputs=specimens)
    assert isinstance(pages, list)
    return "".join(c for c, page in zip(letters, pages[1:], strict=True) if page == pages[0])


def font_warnings(words: str) -> tuple[str, ...]:
    if not (missing := unprintable(words)):
        return ()
    listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:8])
    more = f" and {len(missing) - 8} more" if missing[8:] else ""
    return (
        f"No font on this machine has {listed}{more}, so a box is printed instead."
        " Install a font that does, such as one of the Noto family, and export again.",
    )


def _inputs(svg: str, width: float, height: float) -> dict[str, str]:
    return {"svg": svg, "width": str(width), "height": str(height)}
