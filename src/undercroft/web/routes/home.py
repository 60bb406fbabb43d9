"""The owner's front page."""

from functools import cache

from fastapi import APIRouter, Request
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.responses import RedirectResponse, Response

from undercroft.adventure.chart import handout_chart
from undercroft.adventure.site import Site
from undercroft.api import making
from undercroft.api.campaigns import overviews
from undercroft.web import pages, tokens
from undercroft.web.house import AnyonesHouse, House, OwnersHouse, check_owner

router = APIRouter()
_LISTED = 12
"""Of each kind, until all are asked for."""


@router.get("/")
async def home(
    request: Request, house: AnyonesHouse, token: str = "", whole: bool = False
) -> Response:
    if tokens.same(token, house.token):
        # The token moves to a cookie, and out of the address bar.
        reply = RedirectResponse("/", 303)
        tokens.set_cookie(reply, request, house.cookie, token)
        return reply
    check_owner(request)
    return await run_in_threadpool(_home, house, whole)


def _home(house: House, whole: bool) -> Response:
    library, campaigns = house.library, overviews(house.library)
    return pages.page(
        "home",
        games=library.listing("game"),
        adventures=library.listing("adventure"),
        campaigns=campaigns,
        under_way={campaign.listing.key: campaign.under_way for campaign in campaigns},
        most=None if whole else _LISTED,
        packs=house.packs.usable(),
        hosted=house.memory.hosted,
        folder=library.home,
        cover=_cover(),
    )


@cache
def _cover() -> Markup:
    adventure = making.generate(seed="frontispiece", rooms=11, layout="rooms")
    return pages.drawn(handout_chart(Site(adventure), 1), interactive=False)


@router.post("/token")
async def renew_token(request: Request, house: OwnersHouse) -> Response:
    """Every other browser, and the link that was printed, stops working."""
    await house.renew_token()
    reply = pages.go_to("/")
    tokens.set_cookie(reply, request, house.cookie, house.token)
    return reply
