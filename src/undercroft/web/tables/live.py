"""A table with browsers attached. One writer changes it, and then tells each what it may know."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from undercroft import limits
from undercroft.engine.events import Seat
from undercroft.errors import UndercroftError
from undercroft.store.library import Library
from undercroft.web import pages
from undercroft.web.network import Network
from undercroft.web.refusals import FAREWELLS, ForbiddenError, StaleError, TooFastError
from undercroft.web.tables import hosting, orders
from undercroft.web.tables.panels import Outlook, Panels
from undercroft.web.tables.seating import BOT, HOST, Seating
from undercroft.web.tables.table import SeatedGame

T = TypeVar("T")
BOT_PAUSE = 0.4
"""Seconds before each move of a bot's, so that people can follow it."""
WATCH_PAUSE = 1
_ENTRIES_SHOWN = 300
_BACKLOG = 100
_WINDOWS_EACH = 12
RECONNECT, DISMISSED, CROWDED = 4000, 4001, 4002
"""Why a socket is closed."""


@dataclass(eq=False)
class Viewer:
    """One open page."""

    outlook: Outlook
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)
    """Updates, and last of all the reason for closing."""
    panels: dict[str, str] = field(default_factory=dict)
    facts: dict[str, object] = field(default_factory=dict)
    heard_as: Seat | None = None
    """Whose journal it holds. None if it needs the journal afresh."""


class LiveTable:
    def __init__(self, library: Library, key: str, network: Network) -> None:
        self._library, self.key, self._network = library, key, network
        self.table = SeatedGame(library.resume(key))
        self.viewers: list[Viewer] = []
        self.used = time.monotonic()
        self._lock = asyncio.Lock()
        self._closed = False
        self._moves: deque[str] = deque(maxlen=200)
        self._requests: dict[str, deque[float]] = {}
        self._bots: asyncio.Task[None] | None = None
        self._watch: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, library: Library, key: str, network: Network) -> "LiveTable":
        return await asyncio.to_thread(cls, library, key, network)

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            for viewer in list(self.viewers):
                self._drop(viewer, RECONNECT)
            self.table.game.close()

    async def read(self, look: Callable[[SeatedGame], T]) -> T:
        async with self._lock:
            self._check_open()
            return await asyncio.to_thread(look, self.table)

    async def change(self, change: Callable[[SeatedGame], T]) -> T:
        """It runs to its end even if whoever asked for it hangs up."""
        return await asyncio.shield(self._change(change))

    async def order(self, member: str, order: orders.Order, request: str = "") -> dict[str, object]:
        """A request that has been carried out already is not carried out again."""
        self.pace(member)
        request = request and f"{member}/{request[:64]}"

        def carry_out(table: SeatedGame) -> dict[str, object]:
            if not self._seated(member):
                raise ForbiddenError("You are no longer at this table.")
            if request in self._moves or request in table.seating.requests:
                return {}
            heard = hosting.carry_out(table, member, order, request)
            if request:
                self._moves.append(request)
            return heard

        return await self.change(carry_out)

    async def hand_over(self, successor: "LiveTable") -> None:
        """The seats are saved there before they are given up here, so a kill loses nobody."""

        def take_seats(table: SeatedGame) -> None:
            heroes = self.table.play.view.heroes, table.play.view.heroes
            own = table.seating
            table.seating = self.table.seating.for_next_game(self.key, *heroes)
            table.seating.invitation = table.seating.invitation or own.invitation
            table.keep()

        async with self._lock:
            self._check_open()
            await successor.change(take_seats)
            began_at = successor.table.seating.began_at
            self.table.seating = Seating(self.table.seating.referee, began_at=began_at)
            await asyncio.to_thread(self.table.keep)

    def send_on(self, key: str) -> None:
        """Every open page goes to the game that the table has moved to."""
        for viewer in list(self.viewers):
            moved = msgspec.json.encode({"moved": pages.path_to("games", key)})
            viewer.outbox.put_nowait(moved.decode())
            self._drop(viewer, DISMISSED)

    def pace(self, member: str) -> None:
        times = self._requests.setdefault(member, deque(maxlen=limits.REQUESTS_A_SECOND))
        now = time.monotonic()
        if len(times) == times.maxlen and now - times[0] < 1:
            raise TooFastError(f"That is over the limit of {times.maxlen} requests a second.")
        times.append(now)

    async def admit(self, outlook: Outlook) -> Viewer:
        viewer = Viewer(outlook)
        async with self._lock:
            self._check_open()
            theirs = [other for other in self.viewers if other.outlook.member == outlook.member]
            if len(theirs) >= _WINDOWS_EACH:
                self._drop(theirs[0], CROWDED)
            self.viewers.append(viewer)
        if not self._watch or self._watch.done():
            self._watch = asyncio.create_task(self._watch_the_file())
        await self.refresh()
        return viewer

    async def part(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)
            with suppress(StaleError):
                await self.refresh()

    async def refresh(self) -> None:
        await self.change(lambda table: None)

    async def catch_up(self) -> None:
        """While nobody was here, the game may have been played in a terminal."""

        def reopen(table: SeatedGame) -> None:
            if not self.viewers:
                self.table = SeatedGame(self._library.resume(self.key))
                table.game.close()

        await self.read(reopen)

    async def _change(self, change: Callable[[SeatedGame], T]) -> T:
        updates: list[tuple[Viewer, str]] = []

        def work(viewers: list[Viewer]) -> T:
            play = self.table.play
            try:
                result = change(self.table)
            except UndercroftError:
                if self.table.play is not play:  # it was read again from its file
                    self._retell()
                    updates.extend(self._updates(viewers))
                raise
            updates.extend(self._updates(viewers))
            return result

        async with self._lock:
            self._check_open()
            try:
                return await asyncio.to_thread(work, list(self.viewers))
            finally:
                self._post(updates)

    def _post(self, updates: list[tuple[Viewer, str]]) -> None:
        for viewer, update in updates:
            viewer.outbox.put_nowait(update)
        for viewer in list(self.viewers):
            if not self._seated(viewer.outlook.member):
                self._see_off(viewer)
            elif viewer.outbox.qsize() > _BACKLOG:
                self._drop(viewer, RECONNECT)
        if BOT in self.table.seating.holders.values() and (not self._bots or self._bots.done()):
            self._bots = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        with suppress(UndercroftError):
            while True:
                await asyncio.sleep(BOT_PAUSE)
                if not await self.change(SeatedGame.play_bot):
                    return

    async def _watch_the_file(self) -> None:
        """A page follows a game that is being played in another program."""
        with suppress(UndercroftError):
            while self.viewers:
                await asyncio.sleep(WATCH_PAUSE)
                if await self.read(lambda table: table.game.behind):
                    await self.change(SeatedGame.catch_up)

    def _updates(self, viewers: list[Viewer]) -> list[tuple[Viewer, str]]:
        """Each viewer is sent only what differs from what it has."""
        table = self.table
        told, table.told = table.told, []
        if table.retold:
            self._retell()
        viewers = [viewer for viewer in viewers if self._seated(viewer.outlook.member)]
        online = {viewer.outlook.member for viewer in viewers}
        moment = Panels(table, self._library, self._network, online)
        journal = pages.macro("table/journal", "entries")
        updates = []
        for viewer in viewers:
            panels, facts = moment.seen_by(viewer.outlook), moment.facts(viewer.outlook)
            changed = {n: str(html) for n, html in panels.items() if viewer.panels.get(n) != html}
            update: dict[str, object] = {"panels": changed} if changed else {}
            if not viewer.outlook.map_alone:
                seat = table.listener(viewer.outlook.member)
                if seat != viewer.heard_as:
                    update["journal"] = str(journal(table.game.journal(seat, last=_ENTRIES_SHOWN)))
                elif heard := [entry for entry in told if entry.reaches(seat)]:
                    update["told"] = str(pages.piece("table/journal", "entries", heard))
                viewer.heard_as = seat
            if update or facts != viewer.facts:
                updates.append((viewer, msgspec.json.encode(facts | update).decode()))
            viewer.panels, viewer.facts = panels, facts
        return updates

    def _retell(self) -> None:
        self.table.retold = False
        for viewer in self.viewers:
            viewer.heard_as = None

    def _seated(self, member: str) -> bool:
        return member == HOST or self.table.seating.guest(member) is not None

    def _see_off(self, viewer: Viewer) -> None:
        """Its page is told why here, since a table that has closed can no longer be reached."""
        for guest, why in self.table.departures:
            if guest.id == viewer.outlook.member:
                viewer.outbox.put_nowait(msgspec.json.encode({"farewell": FAREWELLS[why]}).decode())
        self._drop(viewer, DISMISSED)

    def _drop(self, viewer: Viewer, reason: int) -> None:
        self.viewers.remove(viewer)
        viewer.outbox.put_nowait(reason)

    def _check_open(self) -> None:
        if self._closed:
            raise StaleError("The table has just been put away. Try again.")
