"""Drawing an adventure's map."""

import json
from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel
from starlette.responses import HTMLResponse, Response

from undercroft import english, limits
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Glyph
from undercroft.api import drawing, making, writing
from undercroft.api.drafting import Draft
from undercroft.drawing.steps import Step
from undercroft.web import drawing_board, pages, tokens
from undercroft.web.house import OwnersHouse
from undercroft.web.refusals import StaleError, UnsureError

router = APIRouter()


class Blank(BaseModel):
    title: str = ""
    rules: str = pages.DEFAULT_RULES
    theme: str = ""
    party_size: int = 4
    level: int = 1


class Stroke(BaseModel):
    revision: str
    """That of the adventure as the page showed it."""
    step: Step | Literal["undo", "redo"]
    sure: bool = False
    """The user has agreed to lose words of their own."""


@router.get("/draw")
def ask_for_blank(house: OwnersHouse) -> Response:
    themes = [(name, english.capital(title)) for name, title in making.themes().items()]
    return pages.page("draw/form", themes=themes, limits=limits)


@router.post("/draw")
async def begin(request: Request, house: OwnersHouse, new: Annotated[Blank, Form()]) -> Response:
    def add() -> str:
        adventure = drawing.blank(
            new.title,
            rules=new.rules,
            theme=new.theme or None,
            party_size=new.party_size,
            level=new.level,
        )
        return house.library.add_adventure(adventure)

    return pages.go_to(pages.path_to("adventures", await house.once(request, add), "draw"))


@router.get("/adventures/{key}/draw")
async def board(
    request: Request, house: OwnersHouse, key: str, floor: int | None = None, chosen: str = ""
) -> Response:
    """The page, or with `floor` what fills it."""
    if floor is not None:
        shown = await house.once(request, lambda: _shown(house.draft(key), floor, chosen))
        return Response(shown, media_type="application/json")
    adventure = await house.adventure(key)
    return pages.page(
        "draw/board",
        key=key,
        title=adventure.title,
        writable=writing.can_write(adventure),
        doors=drawing_board.DOORS,
        glyphs={glyph: drawing_board.picture(glyph) for glyph in get_args(Glyph)},
    )


@router.get("/adventures/{key}/draw/chosen")
async def panel(request: Request, house: OwnersHouse, key: str, chosen: str = "") -> Response:
    def made() -> str:
        return drawing_board.panel(Site(house.draft(key).adventure), chosen)

    return HTMLResponse(await house.once(request, made))


@router.post("/adventures/{key}/draw")
async def take_step(
    request: Request, house: OwnersHouse, key: str, stroke: Stroke, floor: int, chosen: str = ""
) -> Response:
    def carry_out() -> str:
        draft = house.draft(key)
        if stroke.revision != _revision(draft):
            raise StaleError("The adventure was changed elsewhere. Look it over, and try again.")
        if isinstance(stroke.step, str):
            (draft.undo if stroke.step == "undo" else draft.redo)()
            return _shown(draft, floor, chosen)
        outcome = drawing.draw(draft.adventure, stroke.step)
        if outcome.question and not stroke.sure:
            raise UnsureError(outcome.question)
        draft.step(outcome.adventure)
        return _shown(draft, floor, outcome.chosen, outcome.said)

    return Response(await house.once(request, carry_out), media_type="application/json")


def _revision(draft: Draft) -> str:
    return tokens.digest(draft.adventure.to_json())[:16]


def _shown(draft: Draft, floor: int, chosen: str, said: str = "") -> str:
    site = Site(draft.adventure)
    floors = drawing_board.floors_of(site, chosen)
    if floor not in (floors or site.floors):
        floor = floors[0] if floors else site.areas[site.adventure.entrance].floor
    return json.dumps(
        {
            "revision": _revision(draft),
            "title": draft.adventure.title,
            "floor": floor,
            "floors": pages.macro("draw/panels", "floors")(list(site.floors), floor),
            "map": pages.drawn(referee_chart(site, floor), interactive=False),
            "plan": drawing_board.plan(site, floor),
            "chosen": chosen if floors else "",
            "panel": drawing_board.panel(site, chosen),
            "verdict": drawing_board.verdict(site),
            "undo": bool(draft.past),
            "redo": bool(draft.future),
            "said": said,
        }
    )
