"""Typing a key, with its map and its check beside it."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Request, UploadFile
from markupsafe import Markup, escape
from pydantic import BaseModel
from starlette.responses import Response

from undercroft import english, limits
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.places import Plan
from undercroft.adventure.site import Site
from undercroft.api import keys, reading, writing
from undercroft.api.drafting import Draft
from undercroft.errors import FileError, UndercroftError
from undercroft.formats.importers.maps import load_map
from undercroft.formats.keys.bestiary import listed
from undercroft.web import pages, tokens
from undercroft.web.advice import with_names
from undercroft.web.house import House, OwnersHouse
from undercroft.web.routes.adventures import bench_page

router = APIRouter()


class Typed(BaseModel):
    do: Literal["type", "stock", "fit", "undo", "redo"]
    text: str = ""
    base: str = ""
    """The digest of the text that was typed over."""


@router.post("/write")
async def begin(request: Request, house: OwnersHouse, rules: str = "realms") -> Response:
    def add() -> str:
        """One that was begun and never typed in serves again."""
        starter = writing.read(writing.starter(rules), None, house.packs.find).adventure
        for item in house.library.listing("adventure"):
            untouched = item.name == starter.title and not item.fault
            if untouched and house.draft(item.key).adventure == starter:
                return item.key
        return house.library.import_adventure(starter)

    return pages.go_to(pages.path_to("adventures", await house.once(request, add), "write"))


@router.get("/adventures/{key}/write")
async def desk(
    request: Request, house: OwnersHouse, key: str, floor: int | None = None
) -> Response:
    """The page, or with `floor` what fills it."""
    shown = await house.once(request, lambda: _shown(house, house.draft(key), floor or 0))
    if floor is not None:
        return Response(shown, media_type="application/json")
    return await bench_page(house, key, "write/desk")


@router.post("/adventures/{key}/write")
async def change(
    request: Request, house: OwnersHouse, key: str, typed: Typed, floor: int = 0
) -> Response:
    def carry_out() -> str:
        draft, said = house.draft(key), ""
        if typed.do in ("undo", "redo"):
            (draft.undo if typed.do == "undo" else draft.redo)()
            return _shown(house, draft, floor)
        was = writing.opened(draft.adventure, house.packs.find)
        if typed.do == "stock":
            said = _retype(house, draft, was, writing.stocked(was), was.plan)
        elif typed.do == "fit":
            said = _retype(house, draft, was, was.text, None)
        elif typed.text != was.text and typed.base != _digest(was.text):
            mine = writing.read(typed.text, was.plan, house.packs.find).adventure
            copy = house.library.import_adventure(mine)
            return json.dumps({"copy": pages.path_to("adventures", copy, "write")})
        elif typed.text != was.text:
            said = _retype(house, draft, was, typed.text, was.plan)
        return _shown(house, draft, floor, said)

    return Response(await house.once(request, carry_out), media_type="application/json")


@router.post("/adventures/{key}/write/map")
async def use_map(request: Request, house: OwnersHouse, key: str, file: UploadFile) -> Response:
    def carry_out() -> str:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "map")).write_bytes(file.file.read(limits.FILE_BYTES + 1))
            try:
                plan = load_map(path)
            except UndercroftError as error:
                raise FileError(str(error).replace(str(path), file.filename or "Map")) from None
        was = writing.opened((draft := house.draft(key)).adventure, house.packs.find)
        return _shown(house, draft, 0, _retype(house, draft, was, was.text, plan))

    return Response(await house.once(request, carry_out), media_type="application/json")


@router.get("/adventures/{key}/write/text")
def text_file(house: OwnersHouse, key: str) -> Response:
    adventure = reading.load(house.adventure_path(key))
    text = writing.opened(adventure, house.packs.find).text
    return pages.download(f"{english.slug(adventure.title)}.md", text)


def _retype(house: House, draft: Draft, was: writing.Opened, text: str, plan: Plan | None) -> str:
    """Returns anything that the user should be told."""
    new, said = writing.read(text, plan, house.packs.find).adventure, ""
    if was.changed_besides:
        copy = house.library.adventures.item(house.library.import_adventure(draft.adventure))
        said = f"The version with your other changes is in the library, as “{copy.name}”."
    draft.step(writing.carried_over(draft.adventure, was, new))
    return said


def _digest(text: str) -> str:
    return tokens.digest(text)[:16]


def _worded(site: Site, text: str) -> Markup:
    words = english.capital(with_names(site, [text])[0])
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(words))))


def _offered(remark: keys.Remark) -> str:
    """The line that a suggestion would have added."""
    found = re.fullmatch(r"to play \w+, add `(.+)`\.", remark.text)
    return found[1] if found and remark.kind == "suggestion" else ""


def _shown(house: House, draft: Draft, floor: int, said: str = "") -> str:
    was = writing.opened(draft.adventure, house.packs.find)
    adventure = was.reading.adventure
    site = Site(adventure)
    floor = floor if floor in site.floors else site.areas[adventure.entrance].floor
    remarks = [*keys.checked(was.reading), *writing.unkeyed(was.reading)]
    worded = [(remark, _worded(site, remark.text), _offered(remark)) for remark in remarks]
    rooms = was.reading.lines
    return json.dumps(
        {
            "text": was.text,
            "base": _digest(was.text),
            "title": draft.adventure.title,
            "floor": floor,
            "floors": pages.macro("parts", "floors")(list(site.floors), floor),
            "map": pages.drawn(referee_chart(site, floor)),
            "rooms": [(line, room, site.areas[room].floor) for room, line in rooms.items()],
            "marks": [(r.line, r.last or r.line, r.kind) for r in remarks if r.line],
            "verdict": pages.macro("write/panels", "verdict")(remarks),
            "remarks": pages.macro("write/panels", "remarks")(worded, set(rooms.values())),
            "bestiary": pages.macro("write/panels", "bestiary")(listed(adventure.rules)),
            "mapped": was.plan is not None,
            "besides": was.changed_besides,
            "undo": bool(draft.past),
            "redo": bool(draft.future),
            "said": said,
        }
    )
