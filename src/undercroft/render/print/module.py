"""The module as a PDF. Its parts are measured first, so that each page can be planned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from undercroft.adventure.site import Site
from undercroft.render.key import Entry, FloorKey, Section
from undercroft.render.print import cuts, pictures
from undercroft.render.print.booklet import Booklet, Chapter
from undercroft.render.print.paging import Page, Sheet, paginate
from undercroft.render.print.pictures import Picture
from undercroft.render.print.spread import SCALES, Spread, plan_spread
from undercroft.render.print.typesetting import Pdf, PrintStyle, measure, typeset

_LEGIBLE_CELL = 9
"""In points. A map that the spread shows smaller than this has a page of its own as well."""
_ALL_IN_A_CUT = 2
"""A floor of so few rooms needs no other map."""


@dataclass(frozen=True, slots=True)
class Unit:
    """What keeps to one page."""

    entry: Entry | None = None
    section: Section | None = None


@dataclass(frozen=True, slots=True)
class Parts:
    title: str
    keyed: tuple[str, ...]
    dice: bool
    """Whether a table names the die to roll on it."""
    briefing: tuple[Section, ...]
    sections: tuple[Section, ...]
    units: tuple[tuple[Unit, ...], ...]
    scales: tuple[float, ...] = SCALES


@dataclass(frozen=True, slots=True)
class Measures:
    sheet: Sheet
    briefing: float
    sections: list[list[float]]
    units: list[list[float]]


@dataclass(frozen=True, slots=True)
class KeyPage:
    columns: tuple[tuple[Unit, ...], ...]
    whole: bool
    cut: tuple[tuple[cuts.Piece, ...], ...]
    cut_column: int
    rooms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PrintedFloor:
    number: int
    title: str
    maps: tuple[Picture, ...]
    """Each takes a page."""
    pages: tuple[KeyPage, ...]


@dataclass(frozen=True, slots=True)
class Module:
    title: str
    keyed: tuple[str, ...]
    dice: bool
    book: Booklet
    cover: Picture
    spread: Spread
    map: Picture | None
    """On the spread."""
    floors: tuple[PrintedFloor, ...]


def module_pdf(site: Site, book: Booklet, look: PrintStyle) -> Pdf:
    units = tuple(tuple(_units(chapter.key)) for chapter in book.chapters)
    keyed = tuple(entry.id for chapter in book.chapters for entry in chapter.key.entries)
    parts = Parts(book.title, keyed, book.has_figures, book.briefing, book.sections, units)
    sizes = measure("measuring", parts, look, Measures)
    first = book.chapters[0].map
    needed = [section.title not in book.extras for section in book.sections]
    shape = first.height / first.width
    spread = plan_spread(sizes.sections, needed, sizes.briefing, shape, sizes.sheet)
    if book.player:
        spread = replace(spread, left=(0,), right=(), map_height=0, one_page=False)
    floors = [
        _floor(site, chapter, own, heights, sizes.sheet, look, player=book.player)
        for chapter, own, heights in zip(book.chapters, units, sizes.units, strict=True)
    ]
    if pictures.cell_size(first, spread.map_height) >= _LEGIBLE_CELL:
        floors[0] = replace(floors[0], maps=floors[0].maps[1:])
    module = Module(
        title=book.title,
        keyed=keyed,
        dice=book.has_figures,
        book=replace(book, chapters=()),
        cover=pictures.cover(site, look.style),
        spread=spread,
        map=first if spread.map_height else None,
        floors=tuple(floors),
    )
    return typeset("module", module, look)


def _units(floor: FloorKey) -> Iterator[Unit]:
    if floor.entries and (floor.notes or floor.prose):
        notes = (floor.notes,) * bool(floor.notes)
        yield Unit(section=Section("", paragraphs=notes, bullets=floor.prose))
    entries = [replace(entry, exits=(), summary=(), gist=()) for entry in floor.entries]
    yield from (Unit(entry) for entry in entries if entry.kind != "thoroughfare")
    for number, way in enumerate(entry for entry in entries if entry.kind == "thoroughfare"):
        yield Unit(way, None if number else Section("Empty passages"))
    if floor.wanderers:
        yield Unit(section=Section("Wandering monsters", bullets=floor.wanderers, numbered=True))


def _floor(
    site: Site,
    chapter: Chapter,
    units: Sequence[Unit],
    heights: Sequence[float],
    sheet: Sheet,
    look: PrintStyle,
    *,
    player: bool,
) -> PrintedFloor:
    places = [u.entry.id if u.entry and u.entry.kind != "thoroughfare" else "" for u in units]

    def key_page(page: Page) -> KeyPage:
        areas = [places[n] for column in page.columns for n in column if places[n]]
        tall = page.cut_height - sheet.gap
        return KeyPage(
            columns=tuple(tuple(units[n] for n in column) for column in page.columns),
            whole=page.whole,
            cut=cuts.cut(site, areas, sheet.column, tall, look.style) if page.cut_height else (),
            cut_column=page.cut_column,
            rooms=tuple(area for area in areas if site.areas[area].kind == "room"),
        )

    floor = chapter.key
    parts = () if player else pictures.floor_parts(site, floor.number, look.style)
    pages = paginate(heights, list(map(bool, places)), sheet)
    maps = (chapter.map, *parts)
    if len(pages) == 1 and pages[0].cut_height and len(floor.entries) <= _ALL_IN_A_CUT:
        maps = ()
    return PrintedFloor(floor.number, floor.title, maps, tuple(map(key_page, pages)))
