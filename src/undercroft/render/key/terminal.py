"""The key for a terminal, wrapped with hanging indents."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from undercroft.english import printable
from undercroft.render.key.runs import Line, Run, joined
from undercroft.render.key.structure import Bullet, Key, Section

_STYLES = {
    "plain": "",
    "bold": "bold",
    "italic": "italic",
    "told": "italic",
    "area": "bold cyan",
    "treasure": "bold yellow",
}


def key_lines(key: Key, console: Console, width: int) -> Iterator[Text]:
    def wrapped(line: Line, lead: str = "", style: str = "") -> Iterator[Text]:
        text = Text(style=style)
        for run in line:
            words = printable(run.text)
            # Without italics, as in a pipe, the players' words need some other mark.
            if run.style == "told" and not console.is_terminal:
                words = f"_{words}_"
            text.append(words, _STYLES[run.style])
        for number, row in enumerate(text.wrap(console, max(20, width - len(lead)))):
            row.rstrip()
            yield Text(" " * len(lead) if number else lead) + row

    def heading(title: str, style: str = "bold underline", after: str = "") -> Iterator[Text]:
        yield Text()
        yield Text.assemble((printable(title), style), (after, "dim"))

    def typed(bullet: Bullet, above: Bullet | None) -> Iterator[Text]:
        indent = "  " * (bullet.depth + 1)
        if above and not (above.form == bullet.form == "item"):
            yield Text()
        if bullet.form == "table":
            for number, row in enumerate(bullet.rows):
                yield from wrapped(tuple(joined(row, " | ")), indent, "" if number else "bold")
        else:
            marks = {"item": f"{bullet.number or '-'} ", "quote": "> "}
            style = {"heading": "bold", "quote": "italic"}.get(bullet.form or "", "")
            yield from wrapped(bullet.text, indent + marks.get(bullet.form or "", ""), style)

    def bullets(items: Sequence[Bullet], numbered: bool = False) -> Iterator[Text]:
        for number, bullet in enumerate(items, 1):
            if bullet.form:
                yield from typed(bullet, items[number - 2] if number > 1 else None)
            else:
                yield from wrapped(bullet.text, f"{number:>2}. " if numbered else "  - ")
            for stats in bullet.stats:
                yield from wrapped((Run(stats),), "    | ", "dim")
            for detail in bullet.details:
                yield from wrapped(detail, "    > ")

    def aloud(text: str) -> Iterator[Text]:
        return wrapped((Run(text, "told"),), "  ") if text else iter(())

    def sections(parts: Sequence[Section]) -> Iterator[Text]:
        for section in parts:
            yield from heading(section.title) if section.title else [Text()]
            yield from aloud(section.read_aloud)
            for paragraph in section.paragraphs:
                yield from wrapped(paragraph, "  ")
            yield from bullets(section.bullets, section.numbered)

    yield Text(printable(key.title), "bold")
    yield from wrapped((Run(key.subtitle),))
    yield from sections(key.sections)
    for floor in key.floors:
        yield from heading(floor.title)
        if floor.notes:
            yield from wrapped(floor.notes, "  ")
        yield from bullets(floor.prose)
        for entry in floor.entries:
            yield from heading(
                f"{entry.id}. {entry.name}",
                "bold cyan",
                f"  ({', '.join(entry.tags)})" * bool(entry.tags),
            )
            yield from aloud(entry.read_aloud)
            yield from bullets(entry.bullets)
        if floor.wanderers:
            yield from heading("Wandering monsters")
            yield from bullets(floor.wanderers, numbered=True)
    yield from sections(key.appendices)
