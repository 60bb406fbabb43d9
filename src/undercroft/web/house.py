"""All that one running server holds: a library, its open tables and its drafts."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

from undercroft.adventure.model import Adventure
from undercroft.api.drafting import Draft
from undercroft.errors import FileError, UndercroftError
from undercroft.store.library import Kind, Library
from undercroft.web import tokens
from undercroft.web.memory import Memory
from undercroft.web.network import Network
from undercroft.web.packs import Packs
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables import orders
from undercroft.web.tables.live import LiveTable
from undercroft.web.tables.seating import HOST

_IDLE_SECONDS = 600
_REQUESTS_REMEMBERED = 20


class House:
    app: ASGIApp

    def __init__(self, library: Library, network: Network) -> None:
        self.library, self.network = library, network
        self.token = tokens.owner_token(library.home)
        self.cookie = tokens.cookie_name(library.home)
        self.memory = Memory.read(library)
        self.memory.hand_over_locks(library)
        self.packs = Packs(library.home)
        self.progress = 0.0
        """The share that is done of the change under way."""
        self.drafts: dict[str, Draft] = {}
        self._tables: dict[str, LiveTable] = {}
        self._opening = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._moving = asyncio.Lock()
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
            try:
                result = await asyncio.to_thread(change)
            finally:
                self.progress = 0.0
            if request_id:
                self._done[request_id] = result
                self._done = dict(list(self._done.items())[-_REQUESTS_REMEMBERED:])
            return result

    def advance(self, share: float) -> None:
        self.progress = share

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

    async def put_away(self, key: str) -> None:
        """Before a game is deleted: its guests are told that the table has closed."""
        if key in self.memory.hosted:
            with suppress(UndercroftError):
                await (live := await self.table(key)).order(HOST, orders.Close())
                self.note_departures(live)
        self.set_hosted(key, False)
        await self.clear_table(key)

    def game_key(self, given: str) -> str:
        return given if given in self._tables else self.key("game", given)

    def adventure_path(self, given: str) -> Path:
        return self.library.adventure_path(self.key("adventure", given))

    def draft(self, given: str) -> Draft:
        """An adventure to change. Use it only inside `once`."""
        path = self.adventure_path(given)
        if path.stem not in self.drafts:
            self.drafts[path.stem] = Draft(path)
        self.drafts[path.stem].catch_up()
        return self.drafts[path.stem]

    async def adventure(self, given: str) -> Adventure:
        async with self._writing:
            return (await asyncio.to_thread(self.draft, given)).adventure

    def key(self, kind: Kind, given: str) -> str:
        """A URL holds a key, or else a name."""
        shelf = self.library.shelf(kind)
        with suppress(FileError):
            return shelf.existing(given).stem
        return shelf.find(given).key

    async def gather_table(self, key: str) -> None:
        """Guests who wait at the end of a campaign's last game come on to this, its next."""
        if key in self.memory.hosted or not self.memory.hosted:
            return
        if waiting := await asyncio.to_thread(self._waiting_for, key):
            await self.move_table(waiting, key)

    def _waiting_for(self, key: str) -> str | None:
        saved = {game.key: game for game in self.library.listing("game")}
        game = saved.get(key)
        if game and game.campaign and not game.ending:
            for other in (saved[other] for other in self.memory.hosted if other in saved):
                if other.ending and other.campaign == game.campaign:
                    return other.key if self.library.campaign_of(key) else None
        return None

    async def move_table(self, old: str, new: str) -> None:
        """Its seats, its invitation and its shared screen go on to another game."""
        before, after = await self.table(old), await self.table(new)
        async with self._moving:
            if self.memory.moved.get(old) == new or after.table.seating.guests:
                return
            await before.hand_over(after)
            self.memory.move(old, new)
            self.memory.hosted = [key for key in self.memory.hosted if key != old]
            self.set_hosted(new, after.table.seating.invitation is not None)
            before.send_on(new)
        await after.refresh()

    def note_departures(self, live: LiveTable) -> None:
        self.memory.departed |= {guest.digest: why for guest, why in live.table.departures}
        self.memory.keep(self.library)

    def set_hosted(self, key: str, hosted: bool) -> None:
        others = [other for other in self.memory.hosted if other != key]
        self.memory.hosted = [*others, key] if hosted else others
        if hosted:
            self.memory.moved.pop(key, None)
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
