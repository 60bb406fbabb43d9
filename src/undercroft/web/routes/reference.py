"""The dice tray, and looking up a rule."""

from contextlib import suppress

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from undercroft.api import dice, lookup
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.errors import OptionError, UndercroftError
from undercroft.web import pages
from undercroft.web.admission import seated
from undercroft.web.house import AnyonesHouse, OwnersHouse, check_owner

router = APIRouter()


@router.get("/dice")
def tray(house: OwnersHouse, roll: str = "") -> Response:
    from undercroft.dice.chart import bars, percent  # slow to import, and few visits need it

    rolled, odds, fault = None, None, ""
    try:
        if roll.strip():
            rolled = dice.roll(roll)
            odds = dice.odds(roll)
    except UndercroftError as error:
        fault = str(error)
    return pages.page(
        "dice",
        expression=roll,
        rolled=rolled,
        odds=odds,
        bars=bars(odds) if odds else [],
        percent=percent,
        fault=fault,
    )


@router.get("/rules")
async def rule_book(
    request: Request,
    house: AnyonesHouse,
    rules: str = pages.DEFAULT_RULES,
    q: str = "",
    game: str = "",
) -> Response:
    """A guest may read the rules of the `game` that they are in."""
    if game:
        live, member = await seated(request, house, game)
        live.pace(member)
        rules = live.table.play.rules.name
    else:
        check_owner(request)
    return await run_in_threadpool(_rule_book, find_ruleset(rules), q.strip(), game)


def _rule_book(rules: Ruleset, query: str, game: str) -> Response:
    topics, entries = ([], {}) if query else (lookup.topics(rules), rules.reference.listing())
    if query:
        with suppress(OptionError):
            topics, entries = lookup.look_up(rules, query)
    return pages.page(
        "rules",
        rules=rules,
        query=query,
        game=game,
        topics=topics,
        entries=entries,
        figures=lookup.figures,
    )
