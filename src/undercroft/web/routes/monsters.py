"""The form that builds a monster, tries it against a party and saves it into a pack."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from undercroft import limits
from undercroft.api import homebrew
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.web import pages
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/monsters")
_MOST_FIGHTS = 1000


class Trial(BaseModel):
    rules: str
    count: int = 1
    party_size: int = 4
    level: int = 1
    fights: int = Field(100, ge=1, le=_MOST_FIGHTS)


@router.get("")
def form(house: OwnersHouse, rules: str = pages.DEFAULT_RULES, pack: str = "") -> Response:
    return pages.page(
        "homebrew/monster",
        rules=find_ruleset(rules),
        blanks=homebrew.monster_form(rules),
        pack=pack,
        packs=house.packs.usable(),
        limits=limits,
        most_fights=_MOST_FIGHTS,
    )


@router.post("")
async def save(
    request: Request,
    house: OwnersHouse,
    rules: Annotated[str, Form()],
    pack: Annotated[str, Form()] = "",
) -> Response:
    typed = await _typed(request, rules)
    key = await house.once(
        request, lambda: house.packs.add_monster(pack, homebrew.monster_text(rules, typed))
    )
    return pages.go_to(pages.path_to("packs", key))


@router.post("/playtest")
async def playtest(
    request: Request, house: OwnersHouse, trial: Annotated[Trial, Form()]
) -> Response:
    typed = await _typed(request, trial.rules)
    return HTMLResponse(await run_in_threadpool(_outcome, trial, typed))


def _outcome(trial: Trial, typed: dict[str, str | list[str]]) -> str:
    pack = homebrew.parse("trial", {"monster.toml": homebrew.monster_text(trial.rules, typed)})
    tried = homebrew.try_monster(
        pack,
        trial.rules,
        str(typed["name"]),
        count=trial.count,
        level=trial.level,
        party_size=trial.party_size,
        runs=trial.fights,
    )
    return pages.macro("homebrew/parts", "outcome")(trial, tried)


async def _typed(request: Request, rules: str) -> dict[str, str | list[str]]:
    """What was put in each of the rule set's blanks."""
    sent, typed = await request.form(), dict[str, str | list[str]]()
    for blank in homebrew.monster_form(rules):
        values = [v for v in sent.getlist(f"monster.{blank.key}") if isinstance(v, str)]
        if values:
            # A tick follows a hidden field that says no.
            typed[blank.key] = values if blank.shape == "choices" else values[-1]
    return typed
