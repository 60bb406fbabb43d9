"""Preparing an adventure: making it, changing it, testing it and exporting it."""

import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, get_args
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, UploadFile
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from undercroft import english, limits
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.model import Adventure
from undercroft.adventure.proof import Verdict, prove
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Difficulty, Encounter
from undercroft.api import drafting, editing, exporting, making, reading, testing
from undercroft.api.campaigns import overviews
from undercroft.api.worksheet import worksheet
from undercroft.crawl.protocol.ruleset import spoken
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.generator.layouts import LAYOUTS
from undercroft.playtesting import report
from undercroft.web import pages, tokens
from undercroft.web.house import House, OwnersHouse
from undercroft.web.refusals import StaleError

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
    house: list[str] = []
    pack: list[str] = []
    map: UploadFile | str = ""


class Edit(BaseModel):
    do: Literal["change", "reroll", "lock", "undo", "redo"]
    revision: str
    """That of the adventure as the page showed it."""
    area: str = ""
    """Empty stands for the story in a change, and for every unlocked room in a reroll."""
    fields: dict[str, str] = {}
    locked: bool = True


@router.get("/prepare")
def prepare(house: OwnersHouse, pack: str = "") -> Response:
    def named(values: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(value, english.capital(value)) for value in values]

    return pages.page(
        "prepare/form",
        themes=[(name, english.capital(title)) for name, title in making.themes().items()],
        packs=house.packs.usable(),
        ticked=pack,
        difficulties=named(get_args(Difficulty)),
        layouts=named(LAYOUTS),
        finales=named(get_args(Encounter)),
        limits=limits,
        spoken=spoken,
    )


@router.post("/adventures")
async def make(
    request: Request, house: OwnersHouse, new: Annotated[NewAdventure, Form()]
) -> Response:
    key = await house.once(request, lambda: house.library.add_adventure(_made(house, new)))
    return pages.go_to(pages.path_to("adventures", key))


def _made(house: House, new: NewAdventure) -> Adventure:
    packs = house.packs.chosen(new.pack)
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
                party_size=new.party_size,
                level=new.level,
                difficulty=new.difficulty,
                finale=new.finale or None,
                house_rules=dict(rule.partition("=")[::2] for rule in new.house if rule),
                map=drawn,
                pack=packs,
            )
        except UndercroftError as error:
            if not drawn:
                raise
            raise FileError(str(error).replace(str(drawn), name)) from None


def _draft(house: House, key: str) -> drafting.Draft:
    path = house.adventure_path(key)
    if path.stem not in house.drafts:
        house.drafts[path.stem] = drafting.Draft(path)
    house.drafts[path.stem].catch_up()
    return house.drafts[path.stem]


def _revision(adventure: Adventure) -> str:
    return tokens.digest(adventure.to_json())[:16]


@router.get("/adventures/{key}")
async def workbench(
    request: Request, house: OwnersHouse, key: str, floor: int | None = None
) -> Response:
    """The page, or with `floor` the panels that fill it."""
    if floor is not None:
        panels = await house.once(request, lambda: _panels(house, _draft(house, key), floor))
        return Response(panels, media_type="application/json")
    return pages.page(
        "prepare/workbench",
        key=key,
        title=await house.once(request, lambda: _draft(house, key).adventure.title),
        formats=exporting.FORMATS | exporting.PRESETS,
        tempers=testing.BOT_STYLES,
        most_runs=_MOST_RUNS,
        campaigns=await run_in_threadpool(overviews, house.library),
    )


def _panels(house: House, draft: drafting.Draft, floor: int, said: str = "") -> str:
    adventure, site = draft.adventure, Site(draft.adventure)
    floor = floor if floor in site.floors else site.areas[adventure.entrance].floor
    faults, warnings = prove(adventure)
    verdict = Verdict(faults, tuple(dict.fromkeys((*adventure.warnings, *warnings))))
    locked = house.memory.locked.get(draft.path.stem, [])
    return json.dumps(
        {
            "revision": _revision(adventure),
            "title": adventure.title,
            "floor": floor,
            "floors": pages.macro("parts", "floors")(list(site.floors), floor),
            "map": pages.drawn(referee_chart(site, floor)),
            "key": pages.macro("prepare/panels", "key")(reading.key(adventure), locked),
            "verdict": pages.macro("prepare/panels", "verdict")(verdict),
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
        draft = _draft(house, key)
        if edit.revision != _revision(draft.adventure):
            raise StaleError("The adventure was changed elsewhere. Look it over, and try again.")
        return _panels(house, draft, floor, _edit(house, draft, edit))

    return Response(await house.once(request, carry_out), media_type="application/json")


def _edit(house: House, draft: drafting.Draft, edit: Edit) -> str:
    """Returns anything that the user should be told."""
    locked = house.memory.locked.get(draft.path.stem, [])
    if edit.do == "undo":
        draft.undo()
    elif edit.do == "redo":
        draft.redo()
    elif edit.do == "change":
        draft.step(editing.change(draft.adventure, edit.area or None, edit.fields))
    elif edit.do == "lock":
        others = [area for area in locked if area != edit.area]
        house.memory.locked[draft.path.stem] = [*others, edit.area] if edit.locked else others
        house.memory.keep(house.library)
    elif edit.area:
        draft.step(drafting.reroll(draft.adventure, edit.area, locked))
    else:
        rerolled, kept = drafting.reroll_rest(draft.adventure, locked)
        draft.step(rerolled)
        if kept:
            return f"Rerolled all but {english.listed(kept)}, on which other rooms depend."
    return ""


@router.get("/adventures/{key}/fields")
def fields(house: OwnersHouse, key: str, area: str = "") -> Response:
    adventure = reading.load(house.adventure_path(key))
    parts = [part for part in worksheet(adventure, area or None) if part.fields]
    return HTMLResponse(pages.macro("prepare/panels", "editor")(parts, area, _revision(adventure)))


@router.get("/adventures/{key}/playtest")
def playtest(house: OwnersHouse, key: str, bot: str = "careful", runs: int = 100) -> Response:
    if runs > _MOST_RUNS:
        raise OptionError(f"Use `undercroft playtest` for more than {_MOST_RUNS:,} games.")
    adventure = reading.load(house.adventure_path(key))
    summary = testing.playtest(adventure, runs, bot).summary()
    return HTMLResponse(report.as_html(Site(adventure), summary, page=False))


@router.get("/adventures/{key}/export")
def export(
    house: OwnersHouse,
    key: str,
    to: str,
    player: bool = False,
    paper: str = "a4",
    style: str = "ink",
    area: str = "",
) -> Response:
    """`to` is a format, a tabletop's preset, or json for the adventure's own file."""
    adventure = reading.load(house.adventure_path(key))
    if to == "json":
        if player:
            raise OptionError(
                "The adventure’s own file holds every secret. Choose another format for players, "
                "or untick “For players”."
            )
        return pages.download_all(key, {f"{key}.json": adventure.to_json().encode()})
    preset = to if to in exporting.PRESETS else None
    made = exporting.export(
        adventure,
        "png" if preset else to,
        player=player,
        paper=paper,
        style=style,
        areas=area.replace(",", " ").split(),
        preset=preset,
    )
    reply = pages.download_all(f"{key}-{to}", made.files)
    if made.warnings:
        reply.headers["Undercroft-Warnings"] = quote(" ".join(made.warnings)[:1000])
    return reply
