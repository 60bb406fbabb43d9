"""All that one running server holds: a library, its open tables and its drafts."""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

from undercroft.api.drafting import Draft
from undercroft.store.library import Library
from undercroft.web import tokens
from undercroft.web.memory import Memory
from undercroft.web.network import Network
from undercroft.web.packs import Packs
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables.live import LiveTable

_IDLE_SECONDS = 600
_REQUESTS_REMEMBERED = 20


class House:
    app: ASGIApp

    def __init__(self, library: Library, network: Network) -> None:
        self.library, self.network = library, network
        self.token = tokens.owner_token(library.home)
        self.cookie = tokens.cookie_name(library.home)
        self.memory = Memory.read(library)
        self.packs = Packs(library.home)
        self.drafts: dict[str, Draft] = {}
        self._tables: dict[str, LiveTable] = {}
        self._opening = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._done: dict[str, str] = {}

    @property
    def owner_url(self) -> str:
        return f"{self.network.own_url}/?token={self.token}"

    async def once(self, request: HTTPConnection, change: Callable[[], str]) -> str:
        """Change the library, off the event loop. A repeated request gets the first's result."""
        changes = request.scope["method"] != "GET"
        request_id = request.headers.get("idempotency-key", "") if changes else ""
        async with self._writing:
            if request_id in self._done:
                return self._done[request_id]
            result = await asyncio.to_thread(change)
            if request_id:
                self._done[request_id] = result
                self._done = dict(list(self._done.items())[-_REQUESTS_REMEMBERED:])
            return result

    async def table(self, key: str) -> LiveTable:
        if key not in self._tables:
            async with self._opening:
                for other, live in list(self._tables.items()):
                    if not live.viewers and time.monotonic() - live.used > _IDLE_SECONDS:
                        await self.clear_table(other)
                if key not in self._tables:
                    self._tables[key] = await LiveTable.open(self.library, key, self.network)
        self._tables[key].used = time.monotonic()
        return self._tables[key]

    async def clear_table(self, key: str) -> None:
        if live := self._tables.pop(key, None):
            await live.close()

    def set_hosted(self, key: str, hosted: bool) -> None:
        others = [other for other in self.memory.hosted if other != key]
        self.memory.hosted = [*others, key] if hosted else others
        self.memory.keep(self.library)
        self.mind_the_door()

    def mind_the_door(self) -> None:
        """The network is listened to for just as long as some table is open to guests."""
        if self.memory.hosted:
            self.network.open(self.app)
        else:
            self.network.close()

    async def renew_token(self) -> None:
        self.token = tokens.renew_owner_token(self.library.home)
        await self.close()

    async def close(self) -> None:
        for key in list(self._tables):
            await self.clear_table(key)


async def _house(request: HTTPConnection) -> House:
    house: House = request.app.state.house
    return house


def check_owner(request: HTTPConnection) -> None:
    if not request.state.owner:
        raise ForbiddenError(
            "If this is your Undercroft, open the link that it printed when it started. "
            "If you are joining a game, ask the host for an invitation."
        )


async def _owners_house(request: HTTPConnection) -> House:
    check_owner(request)
    return await _house(request)


AnyonesHouse = Annotated[House, Depends(_house)]
OwnersHouse = Annotated[House, Depends(_owners_house)]
