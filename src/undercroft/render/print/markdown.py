"""The module as Markdown for note apps, with its maps beside it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote

from undercroft.english import printable
from undercroft.render.key import Bullet, Line, Section, plain
from undercroft.render.print.booklet import Booklet, Character

# Dollars, per cents, carets and doubled equals signs mean something to Obsidian and its like.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&^]|%(?=%)|=(?==)|\{(?=[{%])")
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_MARKS = {"plain": "", "bold": "**", "italic": "*", "told": "*", "area": "**", "treasure": "**"}
_SIGNS = {"creatures": "◆ ", "trap": "▲ ", "obstacle": "■ ", "goal": "○ ", "treasure": "● "}


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", printable(text)))


def module_markdown(booklet: Booklet, maps: Mapping[int, str]) -> str:
    """`maps` has the file name of each floor's picture."""
    return "\n\n".join(filter(None, _Writer(booklet).blocks(maps))) + "\n"


class _Writer:
    def __init__(self, booklet: Booklet) -> None:
        self.book = booklet
        # Apps disagree on how to link to a heading with spaces or stops in it. So a room's heading
        # is its bare number, which all of them can find.
        self.anchors = {
            entry.id: entry.id
            for chapter in booklet.chapters
            for entry in chapter.key.entries
            if re.fullmatch(r"[a-z0-9]+", entry.id)
        }

    def blocks(self, maps: Mapping[int, str]) -> Iterator[str]:
        book = self.book
        yield f"# {escaped(book.title)}"
        yield unlisted(escaped(book.subtitle))
        for section in (
            *book.briefing,
            *sorted(book.sections, key=lambda s: s.title in book.extras),
        ):
            yield from self._section(section, "##")
        for chapter in book.chapters:
            floor = chapter.key
            yield f"## {escaped(floor.title)}"
            yield f"![The map]({quote(maps[floor.number])})"
            yield unlisted(self._line(floor.notes))
            yield self._bullets(floor.prose)
            for entry in floor.entries:
                yield f"### {escaped(entry.id)}"
                yield _styled(entry.name, "**") + f" ({', '.join(entry.tags)})" * bool(entry.tags)
                yield _aloud(entry.read_aloud)
                yield self._bullets(entry.bullets)
            if floor.wanderers:
                yield "### Wandering monsters"
                yield self._bullets(floor.wanderers, numbered=True)
        for section in book.appendices:
            yield from self._section(section, "##")
        for title, sections in (
            ("Playtest report", book.report),
            (book.rules_title, book.rules),
        ):
            if sections:
                yield f"## {title}"
            for section in sections:
                yield from self._section(section, "###")
        if book.characters:
            yield "## The party" if book.own_party else "## Ready-made characters"
        for character in book.characters:
            yield from _character(character)
        for section in book.abilities:
            yield from self._section(section, "###")
        yield "## Handouts" * bool(book.handouts)
        for slip in book.handouts:
            yield f"{_styled(slip.title, '**')} ({escaped(slip.note)})".strip()
            yield _aloud(slip.text)
        if book.notice:
            yield "---"
            yield from (unlisted(escaped(part)) for part in book.notice.split("\n\n"))

    def _section(self, section: Section, level: str) -> Iterator[str]:
        yield f"{level} {escaped(section.title)}" * bool(section.title)
        yield _aloud(section.read_aloud)
        yield from (unlisted(self._line(paragraph)) for paragraph in section.paragraphs)
        yield self._bullets(section.bullets, numbered=section.numbered)
        yield _table(section.table)

    def _bullets(self, bullets: Sequence[Bullet], *, numbered: bool = False) -> str:
        rows = []
        for number, bullet in enumerate(bullets, 1):
            mark = f"{number}. " if numbered else f"{bullet.number or '-'} "
            if bullet.form in (None, "item"):
                mark = "    " * bullet.depth + mark
                rows.append(mark + _SIGNS.get(bullet.kind, "") + unlisted(self._line(bullet.text)))
            else:
                mark = ""
                rows += ("", self._typed(bullet), "")
            under = (*map(escaped, bullet.stats), *map(self._line, bullet.details))
            rows += (f"{' ' * len(mark)}- {unlisted(text)}" for text in under)
        return re.sub(r"\n{3,}", "\n\n", "\n".join(rows)).strip("\n")

    def _typed(self, bullet: Bullet) -> str:
        if bullet.form == "table":
            head, *rows = (f"| {' | '.join(map(self._line, row))} |" for row in bullet.rows)
            return "\n".join([head, "|---" * len(bullet.rows[0]) + "|", *rows])
        if bullet.form == "code":
            lines = printable(plain(bullet.text)).split("\n")
            return "  \n".join(unlisted(escaped(line)) for line in lines)
        mark = {"heading": "#### ", "quote": "> "}.get(bullet.form or "", "")
        return mark + unlisted(self._line(bullet.text))

    def _line(self, line: Line) -> str:
        return "".join(
            f"[{text}](#{self.anchors[text]})"
            if style == "area" and text in self.anchors
            else _styled(text, _MARKS[style])
            for text, style in line
        )


def _styled(text: str, mark: str) -> str:
    """Emphasis does not take if there is a space just inside it."""
    words = escaped(text)
    core = words.strip()
    return words.replace(core, f"{mark}{core}{mark}", 1) if core else words


def unlisted(text: str) -> str:
    """Keep "1. " or "- " at the start from making a list."""
    return _LIST_MARK.sub(r"\1\\", text.strip())


def _aloud(text: str) -> str:
    return "\n>\n".join(
        f"> {_styled(part.strip(), '*')}" for part in text.split("\n\n") if part.strip()
    )


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) if rows else ""


def _character(character: Character) -> Iterator[str]:
    sheet = character.sheet
    yield f"### {escaped(character.name)}"
    yield unlisted(escaped(sheet.calling))
    figures = [(m.name, f"{m.value} of {m.maximum}") for m in sheet.meters] + sheet.stats
    yield _table(list(zip(*figures, strict=True)))
    yield "\n".join(
        f"- {_styled(title + ':', '**')} {escaped('; '.join(lines))}"
        for title, lines in sheet.sections
        if lines
    )
