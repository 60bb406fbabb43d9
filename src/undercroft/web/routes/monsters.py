"""The form that builds a monster, tries it against a party and saves it into a pack."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from undercroft import limits
from undercroft.api import homebrew
from undercroft.content.blanks import MonsterBlank
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.species import Species
from undercroft.web import pages
from undercroft.web.house import OwnersHouse

router = APIRouter(prefix="/monsters")
_MOST_FIGHTS = 1000
_FOLDS = _FIGURES, _POWERS, _NATURE = "Figures", "Powers", "Nature and wording"


class TrialForm(BaseModel):
    rules: str
    count: int = 1
    party_size: int = 4
    level: int = 1
    fights: int = Field(100, ge=1, le=_MOST_FIGHTS)


@router.get("")
def form(house: OwnersHouse, rules: str = pages.DEFAULT_RULES, pack: str = "") -> Response:
    blanks = homebrew.monster_form(rules)
    folded: dict[str, list[MonsterBlank]] = {title: [] for title in _FOLDS}
    for blank in blanks:
        if not blank.required:
            folded[_fold_for(blank)].append(blank)
    return pages.page(
        "homebrew/monster",
        rules=find_ruleset(rules),
        first=[blank for blank in blanks if blank.required],
        folded=folded,
        pack=pack,
        packs=house.packs.usable(),
        limits=limits,
        most_fights=_MOST_FIGHTS,
    )


def _fold_for(blank: MonsterBlank) -> str:
    if blank.key in Species.model_fields:
        return _NATURE
    if blank.shape in ("choices", "switch"):
        return _POWERS
    is_dice = str(blank.default)[:1].isdigit() or blank.default is None
    return _FIGURES if blank.shape == "number" or (blank.shape == "text" and is_dice) else _NATURE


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


@router.post("/read")
def read(
    house: OwnersHouse, rules: Annotated[str, Form()], text: Annotated[str, Form()] = ""
) -> dict[str, object]:
    return homebrew.pasted_monster(rules, text)


@router.post("/playtest")
async def playtest(
    request: Request, house: OwnersHouse, trial: Annotated[TrialForm, Form()]
) -> Response:
    typed = await _typed(request, trial.rules)
    return HTMLResponse(await run_in_threadpool(_outcome, trial, typed))


def _outcome(trial: TrialForm, typed: dict[str, str | list[str]]) -> str:
    pack = homebrew.parse("trial", {"monster.toml": homebrew.monster_text(trial.rules, typed)})
    name = " ".join(str(typed["name"]).split())
    tried = homebrew.try_monster(
        pack,
        trial.rules,
        name,
        count=trial.count,
        level=trial.level,
        party_size=trial.party_size,
        runs=trial.fights,
    )
    # One spell can decide a fight, which the figures alone would hide.
    used = [spell for spell, _ in Counter(tried.summary["used"]).most_common(4) if spell != name]
    return pages.macro("homebrew/parts", "outcome")(trial, tried, used)


async def _typed(request: Request, rules: str) -> dict[str, str | list[str]]:
    """What was put in each of the rule set's blanks."""
    sent, typed = await request.form(), dict[str, str | list[str]]()
    for blank in homebrew.monster_form(rules):
        values = [v for v in sent.getlist(f"monster.{blank.key}") if isinstance(v, str)]
        if values:
            # A tick follows a hidden field that says no.
            typed[blank.key] = values if blank.shape == "choices" else values[-1]
    return typed
