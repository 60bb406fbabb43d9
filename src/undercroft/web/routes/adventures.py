"""Preparing an adventure: making it, changing it, testing it and exporting it."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, get_args
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Request, UploadFile
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from undercroft import english, limits
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.model import Adventure
from undercroft.adventure.proof import Verdict, prove
from undercroft.adventure.proof.verdict import areas_named
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Difficulty, Encounter
from undercroft.api import drafting, editing, exporting, making, reading, testing, writing
from undercroft.api.campaigns import overviews
from undercroft.api.editing.leftovers import Leftover
from undercroft.api.parties import PartyText
from undercroft.crawl.protocol.ruleset import spoken
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.generator.layouts import LAYOUTS
from undercroft.playtesting import report
from undercroft.web import pages, tokens, uploads
from undercroft.web.advice import for_browser, with_names
from undercroft.web.house import House, OwnersHouse
from undercroft.web.refusals import UnsureError

router = APIRouter()
_MOST_RUNS = 2000


class NewAdventure(BaseModel):
    rules: str = pages.DEFAULT_RULES
    seed: str = ""
    hours: float | Literal[""] = ""
    rooms: int | Literal[""] = ""
    floors: int = 1
    layout: str = ""
    theme: str = ""
    party_size: int = 4
    level: int = 1
    difficulty: Difficulty = "fair"
    finale: Encounter | Literal[""] = ""
    untested: bool = False
    house: list[str] = []
    pack: list[str] = []
    map: UploadFile | str = ""
    party: UploadFile | str = ""


class ExportChoice(BaseModel):
    to: str
    """A format, a tabletop's preset, or json for the adventure's own file."""
    player: bool = False
    paper: str = "a4"
    style: str = ""
    area: str = ""
    stats: str = "full"


class ExportForm(ExportChoice):
    party: UploadFile | str = ""


class Edit(BaseModel):
    do: Literal["change", "reroll", "lock", "undo", "redo"]
    area: str = ""
    """Empty stands for the story in a change, and for every unlocked room in a reroll."""
    fields: dict[str, str] = {}
    shown: dict[str, str] = {}
    """What each of `fields` said before it was typed in."""
    locked: bool = True
    agreed: str = ""
    """The question to which the user has said yes."""


@router.get("/prepare")
def prepare(house: OwnersHouse, pack: str = "", rules: str = "") -> Response:
    def named(values: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(value, english.capital(value)) for value in values]

    return pages.page(
        "prepare/form",
        themes=[(name, english.capital(title)) for name, title in making.themes().items()],
        packs=house.packs.usable(),
        ticked=pack,
        chosen_rules=rules,
        difficulties=named(get_args(Difficulty)),
        layouts=named(LAYOUTS),
        finales=named(get_args(Encounter)),
        limits=limits,
        spoken=spoken,
    )


@router.get("/progress")
async def progress(house: OwnersHouse) -> float:
    return house.progress


@router.post("/adventures")
async def make(
    request: Request, house: OwnersHouse, new: Annotated[NewAdventure, Form()]
) -> Response:
    key = await house.once(request, lambda: house.library.add_adventure(_made(house, new)))
    return pages.go_to(pages.path_to("adventures", key))


def _made(house: House, new: NewAdventure) -> Adventure:
    packs, party = house.packs.chosen(new.pack), uploads.party(new.party)
    with ExitStack() as cleanup:
        drawn, name = None, ""
        if not isinstance(new.map, str) and new.map.filename:
            folder = cleanup.enter_context(TemporaryDirectory())
            drawn, name = Path(folder, "map"), new.map.filename
            drawn.write_bytes(new.map.file.read())
        try:
            return making.generate(
                rules=new.rules,
                seed=new.seed or None,
                hours=None if new.hours == "" else new.hours,
                rooms=None if new.rooms == "" else new.rooms,
                floors=new.floors,
                layout=new.layout or None,
                theme=new.theme or None,
                party=party,
                party_size=None if party else new.party_size,
                level=None if party else new.level,
                difficulty=new.difficulty,
                finale=new.finale or None,
                house_rules=dict(rule.partition("=")[::2] for rule in new.house if rule),
                map=drawn,
                pack=packs,
                library=house.library.home,
                tune=not new.untested,
                progress=house.advance,
            )
        except UndercroftError as error:
            if not drawn:
                raise
            raise FileError(str(error).replace(str(drawn), name)) from None


def _revision(adventure: Adventure) -> str:
    return tokens.digest(adventure.to_json())[:16]


@router.get("/adventures/{key}")
async def workbench(
    request: Request, house: OwnersHouse, key: str, floor: int | None = None
) -> Response:
    """The page, or with `floor` the panels that fill it."""
    if floor is not None:
        panels = await house.once(request, lambda: _panels(house.draft(key), floor))
        return Response(panels, media_type="application/json")
    return await bench_page(house, key, "prepare/workbench")


async def bench_page(house: House, key: str, template: str) -> Response:
    """A page that can playtest, export and play an adventure."""
    adventure = await house.adventure(key)
    return pages.page(
        template,
        key=key,
        title=adventure.title,
        writable=writing.can_write(adventure),
        formats=exporting.FORMATS | exporting.PRESETS,
        tempers=testing.BOT_STYLES,
        most_runs=_MOST_RUNS,
        campaigns=await run_in_threadpool(overviews, house.library),
    )


def _panels(
    draft: drafting.Draft, floor: int, said: str = "", left: Sequence[Leftover] = ()
) -> str:
    adventure, site = draft.adventure, Site(draft.adventure)
    floor = floor if floor in site.floors else site.areas[adventure.entrance].floor
    faults, warnings = prove(adventure)
    warnings = tuple(dict.fromkeys((*adventure.warnings, *warnings)))
    verdict = Verdict(with_names(site, faults), with_names(site, warnings))
    locked = {area.id for area in adventure.areas if area.locked}
    return json.dumps(
        {
            "revision": _revision(adventure),
            "title": adventure.title,
            "floor": floor,
            "floors": pages.macro("parts", "floors")(list(site.floors), floor),
            "map": pages.drawn(referee_chart(site, floor)),
            "key": pages.macro("prepare/panels", "key")(reading.key(adventure), locked),
            "verdict": pages.macro("prepare/panels", "verdict")(verdict),
            "leftovers": pages.macro("prepare/panels", "leftovers")(left).strip(),
            "undo": bool(draft.past),
            "redo": bool(draft.future),
            "said": said,
        }
    )


@router.post("/adventures/{key}")
async def edit(
    request: Request, house: OwnersHouse, key: str, edit: Edit, floor: int = 0
) -> Response:
    def carry_out() -> str:
        draft = house.draft(key)
        before, said = draft.adventure, _edit(house, draft, edit)
        left = [] if edit.do == "undo" else editing.leftovers(before, draft.adventure)
        return _panels(draft, floor, said, left)

    return Response(await house.once(request, carry_out), media_type="application/json")


def _edit(house: House, draft: drafting.Draft, edit: Edit) -> str:
    """Returns anything that the user should be told."""
    adventure = draft.adventure
    if edit.do == "undo":
        draft.undo()
    elif edit.do == "redo":
        draft.redo()
    elif edit.do == "change":
        area = edit.area or None
        draft.step(editing.change(adventure, area, edit.fields, edit.shown, house.packs.sound()))
    elif edit.do == "lock":
        draft.step(editing.set_locked(adventure, edit.area, edit.locked))
    elif edit.area:
        _ask_first(adventure, edit)
        draft.step(making.reroll(adventure, edit.area))
        if len({Site(one).areas[edit.area].scenes for one in (adventure, draft.adventure)}) == 1:
            return f"The story rests on area {edit.area}, so only its creatures and tests are new."
    else:
        rerolled, spared = editing.reroll_unlocked(adventure)
        draft.step(rerolled)
        if spared:
            return f"Your own writing is in {areas_named(spared)}, so the reroll left that alone."
    return ""


def _ask_first(adventure: Adventure, edit: Edit) -> None:
    area = Site(adventure).areas.get(edit.area)
    if area and not area.locked and (going := editing.at_stake(adventure, area)):
        lines = "".join(f"• {one}\n" for one in going)
        question = (
            f"Rerolling area {area.id} replaces what you wrote there:\n{lines}"
            "Reroll it? Undo will bring it back."
        )
        if for_browser(question) != edit.agreed:
            raise UnsureError(question)


@router.get("/adventures/{key}/fields")
def fields(house: OwnersHouse, key: str, area: str = "") -> Response:
    adventure = reading.load(house.adventure_path(key))
    sections = editing.worksheet(adventure, area or None, house.packs.sound())
    return HTMLResponse(pages.macro("prepare/panels", "editor")(sections, area, adventure.seed))


@router.get("/adventures/{key}/playtest")
def playtest(house: OwnersHouse, key: str, bot: str = "careful", runs: int = 100) -> Response:
    if runs > _MOST_RUNS:
        raise OptionError(f"Bots play at most {_MOST_RUNS:,} games here. Ask for fewer.")
    adventure = reading.load(house.adventure_path(key))
    summary = testing.playtest(adventure, runs, bot).summary()
    html = for_browser(report.as_html(Site(adventure), summary, page=False))
    return HTMLResponse(f'<div data-revision="{_revision(adventure)}">{html}</div>')


@router.get("/adventures/{key}/export")
def export(house: OwnersHouse, key: str, choice: Annotated[ExportChoice, Query()]) -> Response:
    return _exported(house, key, choice, None)


@router.post("/adventures/{key}/export")
def export_with_party(
    house: OwnersHouse, key: str, form: Annotated[ExportForm, Form()]
) -> Response:
    # The file stays chosen in the dialog while other formats, which have no characters, are saved.
    wanted = form.to in exporting.WITH_CHARACTERS and form.stats != "none"
    return _exported(house, key, form, uploads.party(form.party) if wanted else None)


def _exported(house: House, key: str, choice: ExportChoice, party: PartyText | None) -> Response:
    to, player = choice.to, choice.player
    adventure = reading.load(house.adventure_path(key))
    stem = english.slug(adventure.title)
    if to == "json":
        if player:
            raise OptionError(
                "The adventure’s own file holds every secret. Choose another format for players, "
                "or untick “For players”."
            )
        # This copy is for other people, so it has no undo history to give away deleted text.
        return pages.download(f"{stem}.json", adventure.to_json())
    preset = to if to in exporting.PRESETS else None
    made = exporting.export(
        adventure,
        "png" if preset else to,
        player=player,
        paper=choice.paper,
        style=choice.style or None,
        party=party,
        stats=choice.stats,
        areas=choice.area.replace(",", " ").split(),
        preset=preset,
    )
    reply = pages.download_all(f"{stem}-{to}", made.files)
    if made.warnings:
        reply.headers["Undercroft-Warnings"] = quote(for_browser(" ".join(made.warnings))[:1000])
    return reply
