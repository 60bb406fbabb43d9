"""Who a browser is at a table."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from undercroft.errors import UndercroftError
from undercroft.web import tokens
from undercroft.web.house import House
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables.live import LiveTable
from undercroft.web.tables.seating import HOST

UNINVITED = "You have no seat at this table. Ask the host for an invitation."


async def seated(request: HTTPConnection, house: House, key: str) -> tuple[LiveTable, str]:
    """The table, and who this browser is there."""
    if request.state.owner:
        return await house.table(house.library.path("game", key).stem), HOST
    live = await hosted(house, key)
    if guest := live.table.seating.bearer(request.cookies.get(tokens.cookie_name(key))):
        return live, guest.id
    raise ForbiddenError(UNINVITED)


async def hosted(house: House, key: str) -> LiveTable:
    """A stranger cannot tell a closed game, a damaged one and a missing one apart."""
    if key in house.memory.hosted:
        with suppress(UndercroftError):
            return await house.table(key)
    raise ForbiddenError(UNINVITED)
