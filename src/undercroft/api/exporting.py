"""An adventure as files: for paper, for reading, and for virtual tabletops."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar, get_args

from undercroft import english
from undercroft.adventure.chart import handout_areas
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.api.parties import Party, read_party
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.crawl.state import Hero
from undercroft.errors import OptionError
from undercroft.formats import tabletops
from undercroft.formats.export import Export
from undercroft.formats.tabletops import TabletopScene, whole_floor
from undercroft.render import map as maps
from undercroft.render.charts import area_chart, floor_chart
from undercroft.render.key import Section, make_key
from undercroft.render.key.index import has_entry, in_key_order
from undercroft.render.neutral import figures_left, without_system
from undercroft.render.print.booklet import make_booklet
from undercroft.render.print.cards import cards_pdf
from undercroft.render.print.handouts import handouts_pdf
from undercroft.render.print.markdown import module_markdown
from undercroft.render.print.module import module_pdf
from undercroft.render.print.onepage import onepage_pdf
from undercroft.render.print.tiles import battlefields, tiles_pdf
from undercroft.render.print.typesetting import Paper, PrintStyle
from undercroft.render.print.webpage import module_html

__all__ = ["FORMATS", "PRESETS", "TABLETOP_FORMATS", "Export", "export", "map_svg"]

FORMATS = {
    "pdf": "The whole module, to print",
    "onepage": "Each floor on one sheet",
    "cards": "An index card for each room",
    "handouts": "The hook and the evidence, as slips to hand over",
    "tiles": "Rooms as battle maps, at an inch to five feet",
    "png": "The map, as a picture",
    "svg": "The map, as a drawing that scales to any size",
    "html": "The whole module, as one web page",
    "md": "The whole module, for note apps",
    "dd2vtt": "The map with its walls, doors and lights, for most virtual tabletops",
    "foundry": "One import for Foundry, with scenes, journal, pins and hidden tokens",
}
PRESETS = {
    "roll20": "A picture sized for Roll20's grid, and its walls",
    "owlbear": "A picture sized for Owlbear Rodeo's grid",
}
TABLETOP_FORMATS = ("dd2vtt", "foundry")
WITH_CHARACTERS = ("pdf", "html", "md")
STATS = ("full", "none")
_WITH_A_KEY = (*WITH_CHARACTERS, "onepage", "cards", "foundry")
_BY_FLOOR = ("svg", "png", "dd2vtt", "foundry")
_FLAG_FORMATS = {
    "--area": ("svg", "png", "cards", "tiles"),
    "--preset": ("png",),
    "--pixels": ("png", "dd2vtt", "foundry"),
    "--paper 4x6": ("cards",),
    "--party": WITH_CHARACTERS,
}

Choice = TypeVar("Choice", bound=str)


def map_svg(adventure: Adventure, floor: int = 1, player: bool = False) -> str:
    """A floor's map. The player's has no secret doors, nothing behind them, and no numbers."""
    site = Site(adventure)
    _require_floor(site, floor)
    return maps.map_svg(floor_chart(site, floor, player=player))


@dataclass(frozen=True, slots=True)
class _Job:
    site: Site
    rules: Ruleset
    to: str
    floors: Sequence[int]
    areas: Sequence[str]
    player: bool
    look: PrintStyle
    stem: str
    party: Sequence[Hero]


def export(
    adventure: Adventure,
    to: str,
    *,
    floor: int | None = None,
    areas: Sequence[str] = (),
    player: bool = False,
    paper: str = "a4",
    style: str | None = None,
    preset: str | None = None,
    pixels: int | None = None,
    stem: str | None = None,
    report: Sequence[Section] = (),
    party: Party | None = None,
    stats: str = "full",
) -> Export:
    """The files of one of `FORMATS`, by name, and any warnings. Nothing is written.

    `stem` starts each name. `report` is a playtest's findings, for pdf, html and md to include,
    and `party` is a group's own characters for them to print. `style` is "colour" for a tabletop,
    and otherwise "ink". With `stats` of "none", the words belong to no game, and there is no
    playtest and no party.
    """
    to = _one_of("format", to, tuple(FORMATS))
    style = style or ("colour" if preset or to in TABLETOP_FORMATS else "ink")
    look = PrintStyle(
        _one_of("paper", paper, get_args(Paper)), _one_of("style", style, get_args(maps.Style))
    )
    given = (
        bool(areas),
        preset is not None,
        pixels is not None,
        look.paper == "4x6",
        party is not None,
    )
    for (flag, formats), used in zip(_FLAG_FORMATS.items(), given, strict=True):
        if used and to not in formats:
            raise OptionError(f"{flag} is for {english.listed(formats)}, not {to}. Leave it out.")
    rules, plain = find_ruleset(adventure.rules), _one_of("kind of stats", stats, STATS) == "none"
    if plain and party is not None:
        raise OptionError("Characters belong to a game, so none print with no system. Choose one.")
    if plain:
        (adventure, rules), report = without_system(adventure), ()
    site = Site(adventure)
    if stem is None:
        kind = (
            f"-{to}" if to in ("onepage", "cards", "tiles", "handouts") else ""
        ) + "-player" * player
        stem = english.slug(adventure.title) + kind
    areas = list(dict.fromkeys(areas))
    heroes = read_party(adventure, party) or ()
    floors = _floors(site, floor, areas, player)
    job = _Job(site, rules, to, floors, areas, player, look, stem, heroes)
    if to in _BY_FLOOR:
        made = _maps(job, preset, pixels)
    else:
        made = _module(job, report) if to in WITH_CHARACTERS else _table_aid(job)
    if plain and to in _WITH_A_KEY and not player and (left := figures_left(adventure)):
        return Export(made.files, (*made.warnings, left))
    return made


def _one_of(what: str, chosen: str, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if choice == chosen.lower():
            return choice
    raise OptionError(f"There is no {what} {chosen!r}. Use {english.listed(choices, 'or')}.")


def _require_floor(site: Site, floor: int) -> None:
    if floor not in site.floors:
        numbers = ", ".join(map(str, site.floors))
        raise OptionError(f"There is no floor {floor}. Choose from {numbers}.")


def _floors(site: Site, floor: int | None, areas: Sequence[str], player: bool) -> list[int]:
    if floor is not None:
        _require_floor(site, floor)
    for area in areas:
        if area not in site.areas:
            raise OptionError(f"There is no area {area!r}. `undercroft show` lists them.")
        if floor not in (None, site.areas[area].floor):
            raise OptionError(f"Area {area} is not on floor {floor}. Leave out --floor.")
    shown = areas or (handout_areas(site) if player else site.areas)
    floors = sorted({site.areas[area].floor for area in shown})
    if floor is not None and floor not in floors:
        raise OptionError(
            f"Floor {floor} has nothing to show{' to players' * player}. Choose another."
        )
    return floors if floor is None else [floor]


def _maps(job: _Job, preset: str | None, pixels: int | None) -> Export:
    site, style = job.site, job.look.style
    if job.player and job.to in TABLETOP_FORMATS:
        site = tabletops.without_secret_doors(site)
    parts: list[tuple[int, str | None, str]] = [
        (site.areas[area].floor, area, f"area-{english.slug(area)}") for area in job.areas
    ]
    parts = parts or [(floor, None, f"floor-{floor}") for floor in job.floors]
    files: dict[str, bytes] = {}
    warnings: list[str] = []
    scenes: list[tuple[TabletopScene, Export]] = []
    for floor, area, suffix in parts:
        stem = f"{job.stem}-{suffix}" if len(parts) > 1 else job.stem
        if job.to in ("svg", "png"):
            made = _picture(job, floor, area, stem, preset, pixels)
        elif job.to == "dd2vtt":
            made = tabletops.dd2vtt(whole_floor(site, floor), stem=stem, style=style, pixels=pixels)
        else:
            scene = whole_floor(site, floor)
            if not job.player:
                scene.people(area for area in site.adventure.areas if area.floor == floor)
            made = tabletops.foundry(scene, stem=stem, style=style, pixels=pixels)
            scenes.append((scene, made))
        files |= made.files
        warnings += made.warnings
    if scenes and not job.player:
        key = make_key(site, job.rules)
        files |= tabletops.foundry_import(key, scenes, stem=job.stem).files
    return Export(files, tuple(dict.fromkeys(warnings)))


def _picture(
    job: _Job, floor: int, area: str | None, stem: str, preset: str | None, pixels: int | None
) -> Export:
    site, style = job.site, job.look.style
    # A tabletop's picture is seen by the players, whoever exports it.
    player = job.player or preset is not None
    drawn = (
        area_chart(site, area, player=player) if area else floor_chart(site, floor, player=player)
    )
    if job.to == "svg":
        return Export({f"{stem}.svg": maps.map_svg(drawn, style=style).encode()})
    if preset is None:
        return tabletops.framed_png(drawn, stem=stem, style=style, pixels=pixels)
    scene = TabletopScene(drawn, drawn) if job.player or area else whole_floor(site, floor)
    return tabletops.preset_png(scene, preset, stem=stem, style=style, pixels=pixels)


def _module(job: _Job, report: Sequence[Section]) -> Export:
    booklet = make_booklet(
        job.site,
        job.rules,
        job.floors,
        player=job.player,
        style=job.look.style,
        report=report,
        interactive=job.to == "html",
        party=job.party,
    )
    if job.to == "pdf":
        pdf = module_pdf(job.site, booklet, job.look)
        return Export({f"{job.stem}.pdf": pdf.data}, pdf.warnings)
    if job.to == "html":
        return Export({f"{job.stem}.html": module_html(booklet).encode()})
    names = {c.key.number: f"{job.stem}-floor-{c.key.number}.svg" for c in booklet.chapters}
    drawings = {names[c.key.number]: c.map.svg.encode() for c in booklet.chapters}
    return Export({f"{job.stem}.md": module_markdown(booklet, names).encode(), **drawings})


def _table_aid(job: _Job) -> Export:
    site, ruleset = job.site, job.rules
    shown = handout_areas(site) if job.player else site.areas
    keyed = [
        area.id
        for area in in_key_order(site.adventure.areas)
        if area.floor in job.floors
        and area.id in shown
        # Whether a passage has an entry would tell players that there is something in it.
        and (area.kind == "room" or (not job.player and has_entry(site, area)))
    ] or [next(area for area in shown if site.areas[area].floor in job.floors)]
    notes: list[str] = []
    if job.to == "onepage":
        pdf = onepage_pdf(site, ruleset, job.floors, job.look, player=job.player)
    elif job.to == "handouts":
        pdf = handouts_pdf(site, job.look, player=job.player)
    elif job.to == "cards":
        pdf = cards_pdf(site, ruleset, job.areas or keyed, job.look, player=job.player)
    else:
        rooms = job.areas or battlefields(site, keyed)
        if not job.areas:
            notes.append(f"These are tiles of {english.listed(rooms)}. Choose others with --area.")
        pdf = tiles_pdf(site, rooms, job.look, player=job.player)
    return Export({f"{job.stem}.pdf": pdf.data}, (*notes, *pdf.warnings))
