"""A short written key wastes no page."""

import io

from pypdf import PdfReader

from tests.formats.keys.keyed import read
from undercroft.api import exporting

ROOMS = "".join(f"## {number}. Cellar\nIt is damp.\n" for number in range(1, 6))


def test_a_short_introduction_has_the_map_under_it_and_a_short_appendix_has_the_rules():
    adventure = read(f"# The Well\nNobody draws from it.\n{ROOMS}## Credits\nBy Anon.\n").adventure
    (data,) = exporting.export(adventure, "pdf").files.values()
    _, first, key, last, *_ = (page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    assert "Nobody draws" in first and "One square" in first
    assert "It is damp" in key
    assert "By Anon" in last and "rules in brief" in last
