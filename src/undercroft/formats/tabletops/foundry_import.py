"""A whole adventure for Foundry in one file: a macro, which holds its scenes, pictures and journal.

A scene's own file can hold neither a picture nor a journal, and a pin with no journal behind it
would be seen by the players. The macro's script is always the same, and the adventure is its data.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from undercroft.english import printable
from undercroft.formats.export import Export
from undercroft.formats.tabletops.limits import plain_name
from undercroft.formats.tabletops.scene import TabletopScene
from undercroft.render.key import Bullet, Key, Line, Section

_SCRIPT = Path(__file__).with_suffix(".js")
_HTML = 1
_REFEREE_ONLY = {"default": 0}
_TAGS = {"bold": "strong", "treasure": "strong", "area": "strong", "told": "em", "italic": "em"}
_ENRICHED = re.compile(r"(?<=[@\[&])(?=[\w\[])")
"""Foundry reads `@Macro[...]` and `[[...]]` in a page as links and rolls."""


def foundry_import(
    key: Key, floors: Sequence[tuple[TabletopScene, Export]], *, stem: str
) -> Export:
    """Each of `floors` is a scene with its pins, and what `foundry` made of it."""
    pinned = {area for scene, _ in floors for area in scene.pins}
    entries = [entry for floor in key.floors for entry in floor.entries if entry.id in pinned]
    ids = {entry.id: _digest(entry.id.encode()) for entry in entries}
    scenes, pictures = [], []
    for scene, made in floors:
        text, picture = made.files.values()
        document = json.loads(text)
        pixels = document["grid"]["size"]
        # Named for what it shows, so that it never replaces another adventure's picture.
        document["background"]["src"] = f"undercroft-{_digest(picture)}.png"
        document["notes"] = [
            {
                "pageId": ids[area],
                "x": round(x * pixels),
                "y": round(y * pixels),
                "iconSize": max(32, round(0.6 * pixels)),
                "texture": {"src": "icons/svg/book.svg"},
            }
            for area, (x, y) in scene.pins.items()
            if area in ids
        ]
        del document["_stats"]
        scenes.append(document)
        pictures.append(base64.b64encode(picture).decode("ascii"))
    pages = [
        {
            "_id": page,
            "name": title,
            "type": "text",
            "sort": 1000 * number,
            "text": {"format": _HTML, "content": html},
        }
        for number, (page, title, html) in enumerate(_Journal(ids).pages(key), 1)
    ]
    name = printable(key.title).strip() or "Adventure"
    journal = {"name": name, "ownership": _REFEREE_ONLY, "pages": pages}
    contents: dict[str, Any] = {"name": name, "journal": journal, "scenes": scenes}
    macro = {
        "name": f"Import {name}",
        "type": "script",
        "scope": "global",
        "command": _SCRIPT.read_text(encoding="utf-8"),
        "flags": {"undercroft": contents | {"pictures": pictures}},
        "_stats": {"coreVersion": "13.350"},
    }
    data = json.dumps(macro, separators=(",", ":")).encode("ascii")
    return Export({f"{plain_name(stem)}-import.json": data})


def _digest(data: bytes) -> str:
    """Sixteen letters and digits, as Foundry's ids are."""
    return hashlib.sha256(data).hexdigest()[:16]


class _Journal:
    def __init__(self, ids: Mapping[str, str]) -> None:
        self.ids = ids

    def pages(self, key: Key) -> Iterator[tuple[str, str, str]]:
        """The id, title and HTML of each."""
        yield "theAdventure0000", "The adventure", self._sections(key.sections)
        for floor in key.floors:
            entries = [entry for entry in floor.entries if entry.id in self.ids]
            about = [Section("", paragraphs=(floor.notes,), bullets=floor.prose)]
            if floor.wanderers:
                about.append(Section("Wandering monsters", bullets=floor.wanderers, numbered=True))
            if entries and (floor.notes or floor.prose or floor.wanderers):
                title = floor.title or f"Floor {floor.number}"
                yield f"floor{floor.number:011}", printable(title), self._sections(about)
            for entry in entries:
                html = f"<p>{_text(' · '.join(entry.tags))}</p>" + _aloud(entry.read_aloud)
                title = printable(f"{entry.id}. {entry.name}")
                yield self.ids[entry.id], title, html + self._bullets(entry.bullets)
        if key.appendices:
            yield "theAppendix00000", "Appendix", self._sections(key.appendices)

    def _sections(self, sections: Sequence[Section]) -> str:
        return "".join(
            f"<h2>{_text(section.title)}</h2>" * bool(section.title)
            + _aloud(section.read_aloud)
            + "".join(f"<p>{self._line(line)}</p>" for line in section.paragraphs if line)
            + self._bullets(section.bullets, "ol" if section.numbered else "ul")
            for section in sections
        )

    def _bullets(self, bullets: Sequence[Bullet], tag: str = "ul") -> str:
        items = "".join(
            f"<li><p>{self._line(bullet.text)}</p>"
            + "".join(f"<p><code>{_text(row)}</code></p>" for row in bullet.stats)
            + self._bullets([Bullet(line) for line in bullet.details])
            + "</li>"
            for bullet in bullets
        )
        return f"<{tag}>{items}</{tag}>" if items else ""

    def _line(self, line: Line) -> str:
        parts = []
        for text, style in line:
            if style == "area" and text in self.ids:
                parts.append(f"@UUID[.{self.ids[text]}]{{{_text(text)}}}")
            elif tag := _TAGS.get(style):
                parts.append(f"<{tag}>{_text(text)}</{tag}>")
            else:
                parts.append(_text(text))
        return "".join(parts)


def _aloud(text: str) -> str:
    parts = "".join(f"<p><em>{_text(part)}</em></p>" for part in text.split("\n\n") if part.strip())
    return f"<blockquote>{parts}</blockquote>" if parts else ""


def _text(words: str) -> str:
    return escape(_ENRICHED.sub("\u200b", printable(words)), quote=False)
