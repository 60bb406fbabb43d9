"""Reading a key in a test, and what each format prints of it."""

import html
import io
import re
from collections import Counter
from textwrap import dedent

from pypdf import PdfReader
from rich.console import Console

from undercroft.api import exporting, keys, reading
from undercroft.render.key.terminal import key_lines


def read(text, **settings):
    return keys.read(dedent(text).lstrip("\n"), "key.md", **settings)


def said(reading, kind):
    return [str(remark) for remark in keys.checked(reading) if remark.kind == kind]


def rooms(adventure):
    return {area.id: area for area in adventure.areas if area.kind == "room"}


def printed(adventure, to="terminal"):
    if to == "terminal":
        lines = key_lines(reading.key(adventure), Console(), 100)
        return "\n".join(line.plain for line in lines)
    files = exporting.export(adventure, to).files
    data = next(data for name, data in files.items() if name.endswith(to))
    if to == "pdf":
        text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
        return text.replace("\u200b", "")
    text = data.decode()
    return html.unescape(re.sub(r"<[^>]*>", " ", text)) if to == "html" else text.replace("\\", "")


def words(text):
    return re.findall(r"[^\W\d_]+", text.lower())


def missing(source, text):
    return Counter(words(source)) - Counter(words(text))


def in_order(wanted, text):
    """The first of the `wanted` words that does not come in its turn, with those before it."""
    rest = iter(words(text))
    return next(
        (wanted[max(0, n - 5) : n + 1] for n, w in enumerate(wanted) if w not in rest), None
    )
