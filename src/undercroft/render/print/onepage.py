"""A floor on one sheet: the map, the secret, the factions and a line a room."""

from collections.abc import Sequence
from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.charts import floor_chart
from undercroft.render.key import Entry, FloorKey, Line, Run, make_key, situation, story
from undercroft.render.key.runs import Words, area, around, bold, finish, joined, sentence, told
from undercroft.render.map import map_svg
from undercroft.render.print import pictures
from undercroft.render.print.booklet import players_part
from undercroft.render.print.typesetting import Pdf, PrintStyle, typeset

_MOST_DOORS = 12
_UNBARRED = ("opening", "door", "stairs")


@dataclass(frozen=True, slots=True)
class RoomLine:
    id: str
    name: str
    wordings: tuple[Line, ...]
    """From the fullest to the briefest. The sheet takes the first that lets the floor fit."""


@dataclass(frozen=True, slots=True)
class FloorSheet:
    title: str
    map: pictures.Picture
    story: tuple[Line, ...]
    rooms: tuple[RoomLine, ...]
    stats: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class FloorSheets:
    title: str
    subtitle: str
    sheets: tuple[FloorSheet, ...]
    notice: str


def onepage_pdf(
    site: Site,
    ruleset: Ruleset,
    floors: Sequence[int],
    look: PrintStyle,
    *,
    player: bool = False,
) -> Pdf:
    key = make_key(site, ruleset)
    if player:
        key = players_part(key, site)
    tale = site.adventure.story
    lines = [joined([bold("Hook."), told(tale.hook), sentence(bold(tale.task))])]
    for section in key.sections:
        if section.title == story.SECRET and section.paragraphs:
            # The false conclusions, and the rules for stating one, are left to the module.
            told_in_full = section.paragraphs[:1] if tale.conclusions else section.paragraphs
            lines.append(joined([bold("The secret."), *told_in_full]))
            lines += (list(bullet.text) for bullet in section.bullets[: len(site.evidence)])
        elif section.title == situation.SITUATION:
            lines += map(list, section.paragraphs)
        elif section.title == situation.CLOCK:
            lines += (list(bullet.text) for bullet in section.bullets)
        elif section.title in (story.PATROLS, situation.ENDINGS):
            unspoken = ([r for r in b.text if r.style != "told"] for b in section.bullets)
            lines.append([bold(f"{section.title}. "), *joined(unspoken)])
        elif section.title == story.FACTIONS:
            lines += (list(bullet.text) for bullet in section.bullets)
    sheets = []
    for floor in key.floors:
        drawn = floor_chart(site, floor.number, player=player)
        if floor.number in floors and drawn.regions:
            sheets.append(
                FloorSheet(
                    title=key.title + (f", floor {floor.number}" if len(site.floors) > 1 else ""),
                    map=pictures.picture(map_svg(drawn, style=look.style, framed=False)),
                    story=tuple(
                        finish(line, site.areas)
                        for line in (*lines, floor.notes, _doors(site, floor))
                        if line
                    ),
                    rooms=tuple(
                        _room(entry)
                        for entry in floor.entries
                        if entry.summary or site.areas[entry.id].kind == "room"
                    ),
                    stats=_stats(floor),
                )
            )
    notice = "" if player else ruleset.reference.notice()
    pdf = typeset("onepage", FloorSheets(key.title, key.subtitle, tuple(sheets), notice), look)
    if pdf.pages <= len(sheets):
        return pdf
    warning = (
        f"There is too much here for one page a floor, so it takes {pdf.pages} pages."
        " The pdf format suits an adventure of this size better."
    )
    return pdf._replace(warnings=(*pdf.warnings, warning))


def _room(entry: Entry) -> RoomLine:
    opening, stop, _ = entry.read_aloud.partition(". ")
    wordings = (
        joined([Run(entry.read_aloud, "told"), entry.summary]),
        joined([Run(opening + stop.strip(), "told"), entry.summary]),
        list(entry.summary) or told(opening),
        list(entry.gist),
    )
    return RoomLine(entry.id, entry.name, tuple(map(tuple, wordings)))


def _doors(site: Site, floor: FloorKey) -> list[Run]:
    """The sheet has no space for a legend, so it lists the doors that will not simply open."""
    doors: dict[str, dict[str, Words]] = {}
    for entry in floor.entries:
        for way in entry.exits:
            if way.link and (kind := site.links[way.link].kind) not in _UNBARRED:
                place = area(entry.id), f" {way.direction}"
                doors.setdefault(kind, {}).setdefault(way.link, place)
    kinds = []
    for name, ways in doors.items():
        named = joined(list(ways.values())[:_MOST_DOORS], ", ")
        kinds.append(sentence(name, ": ", named, " and others" * (len(ways) > _MOST_DOORS)))
    return around([bold("Doors."), " "], joined(kinds))


def _stats(floor: FloorKey) -> tuple[Line, ...]:
    """Each stat block once, after the rooms that need it."""
    rooms: dict[str, list[str]] = {}
    for entry in floor.entries:
        for bullet in entry.bullets:
            if bullet.stats:
                rooms.setdefault(" ".join(map(english.sentence, bullet.stats)), []).append(entry.id)
    return tuple(
        (Run("In "), *joined(map(area, ids), ", "), Run(f": {stats}"))
        for stats, ids in rooms.items()
    )
