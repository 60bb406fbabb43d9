"""Who a browser is at a table."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from undercroft.errors import UndercroftError
from undercroft.web import tokens
from undercroft.web.house import House
from undercroft.web.refusals import DepartedError, ForbiddenError
from undercroft.web.tables.live import LiveTable
from undercroft.web.tables.seating import HOST

UNINVITED = "You have no seat at this table. Ask the host for an invitation."


async def seated(request: HTTPConnection, house: House, key: str) -> tuple[LiveTable, str]:
    """The table, and who this browser is there."""
    if request.state.owner:
        return await house.table(house.game_key(key)), HOST
    with suppress(ForbiddenError):
        live = await hosted(house, key)
        if guest := live.table.seating.bearer(request.cookies.get(seat_cookie(live))):
            return live, guest.id
    held = {tokens.digest(token) for token in request.cookies.values()}
    for digest, why in reversed(house.memory.departed.items()):
        if digest in held:
            raise DepartedError(why)
    raise ForbiddenError(UNINVITED)


async def hosted(house: House, key: str) -> LiveTable:
    """A stranger cannot tell a closed game, a damaged one and a missing one apart."""
    if key in house.memory.hosted:
        with suppress(UndercroftError):
            return await house.table(key)
    raise ForbiddenError(UNINVITED)


def whereabouts(request: HTTPConnection, house: House, key: str) -> str:
    """Guests and shared screens follow a table that has moved. Its host may look back."""
    stays = request.state.owner and request.query_params.get("view") != "map"
    return key if stays or key in house.memory.hosted else house.memory.moved.get(key, key)


def seat_cookie(live: LiveTable) -> str:
    return tokens.cookie_name(live.table.seating.began_at or live.key)
