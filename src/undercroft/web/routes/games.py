"""Starting a game, joining it and playing it."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Form, Request, WebSocket, WebSocketDisconnect
from msgspec import Struct
from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from undercroft.adventure.model import Adventure
from undercroft.api import making, playing, reading
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.journal import Entry
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import UndercroftError
from undercroft.web import pages, tokens
from undercroft.web.house import AnyonesHouse, House, OwnersHouse
from undercroft.web.tables import hosting, orders
from undercroft.web.tables.live import DISMISSED, RECONNECT, LiveTable, Viewer
from undercroft.web.tables.panels import Outlook
from undercroft.web.tables.screen import key_of
from undercroft.web.tables.seating import HOST, Refereeing, Seating
from undercroft.web.tables.table import Table
from undercroft.web.tokens import ForbiddenError

router = APIRouter(prefix="/games")
_UNINVITED = "You have no seat at this table. Ask the host for an invitation."


class NewGame(BaseModel):
    adventure: str = ""
    """A saved one. With none, one is made that nobody has read."""
    rules: str = pages.DEFAULT_RULES
    campaign: str = ""
    gather: bool = False
    referee: Refereeing = "automatic"
    hosted: bool = False
    pack: list[str] = []


class Looking(Struct):
    """All that a page may send up its socket. It changes what is shown, and never the game."""

    floor: int | None = None
    area: str | None = None


@router.post("")
async def start(request: Request, house: OwnersHouse, new: Annotated[NewGame, Form()]) -> Response:
    key = await house.once(request, lambda: _start(house, new))
    if new.hosted:
        house.set_hosted(key, True)
    return pages.go_to(pages.path_to("games", key) + ("#table" if new.hosted else "#new"))


def _start(house: House, new: NewGame) -> str:
    library, name = house.library, new.campaign.strip()
    campaign = library.campaign(name) if name and library.has("campaign", name) else None
    if new.adventure:
        adventure = reading.load(library.adventure_path(new.adventure))
    else:
        adventure = _unread(house, new, campaign)
    gather = new.gather and new.referee != "paper"
    play = playing.begin(adventure, None, [] if gather else None, campaign)
    game = library.start(play, campaign=name or None)
    try:
        Seating(new.referee, tokens.new_token() if new.hosted else None).keep(game)
        return library.path("game", game.label.name).stem
    finally:
        game.close()


def _unread(house: House, new: NewGame, campaign: Campaign | None) -> Adventure:
    met, packs = house.memory.scenes_met(house.library), house.packs.chosen(new.pack)
    if campaign is None or not campaign.roster:
        return making.generate(rules=campaign.rules if campaign else new.rules, avoid=met, pack=packs)
    ruleset = find_ruleset(campaign.rules)
    level = ruleset.characters.level(campaign.heroes(ruleset))
    level = min(level, ruleset.characters.highest_level)
    return making.generate(
        rules=ruleset.name, level=level, party_size=max(1, campaign.size), avoid=met, pack=packs
    )


async def seated(request: HTTPConnection, house: House, key: str) -> tuple[LiveTable, str]:
    """The table, and who this browser is there."""
    if request.state.owner:
        return await house.table(house.library.path("game", key).stem), HOST
    live = await _hosted(house, key)
    if guest := live.table.seating.bearer(request.cookies.get(tokens.cookie_name(key))):
        return live, guest.id
    raise ForbiddenError(_UNINVITED)


async def _hosted(house: House, key: str) -> LiveTable:
    """A stranger cannot tell a closed game, a damaged one and a missing one apart."""
    if key in house.memory.hosted:
        with suppress(UndercroftError):
            return await house.table(key)
    raise ForbiddenError(_UNINVITED)


@router.get("/{key}")
async def table_page(
    request: Request, house: AnyonesHouse, key: str, invitation: str = "", view: str = ""
) -> Response:
    try:
        live, member = await seated(request, house, key)
    except ForbiddenError:
        table = (await _hosted(house, key)).table
        if not tokens.same(invitation, table.seating.invitation):
            raise
        title, rules = table.play.view.title, table.play.rules.title
        return pages.page("join", key=key, invitation=invitation, title=title, rules=rules)
    live.pace(member)
    if member == HOST:
        await live.catch_up()
        if live.table.seating.invitation and live.key not in house.memory.hosted:
            await live.order(HOST, orders.Close())

    def render(table: Table) -> Response:
        referee = table.referees(member) and view != "map"
        return pages.page(
            "table/screen-only" if view == "map" else "table/page",
            key=live.key,
            title=table.play.view.title,
            rules=table.play.rules,
            host=member == HOST,
            refereeing=table.seating.referee,
            story=key_of(table.play.site) if referee else None,
        )

    return await live.read(render)


@router.post("/{key}/seats")
async def join(
    request: Request,
    house: AnyonesHouse,
    key: str,
    invitation: Annotated[str, Form()] = "",
    name: Annotated[str, Form()] = "",
    role: Annotated[Literal["player", "watcher", "screen"], Form()] = "player",
) -> Response:
    live = await _hosted(house, key)
    if not tokens.same(invitation, live.table.seating.invitation):
        raise ForbiddenError(_UNINVITED)
    live.pace("joining")
    reply = pages.go_to(pages.path_to("games", key) + ("?view=map" if role == "screen" else ""))
    cookie = tokens.cookie_name(key)
    if not live.table.seating.bearer(request.cookies.get(cookie)):
        plays = role == "player"
        token = await live.change(lambda t: hosting.join(t, invitation, name, plays=plays))
        tokens.set_cookie(reply, request, cookie, token)
    return reply


@router.post("/{key}")
async def give_order(request: Request, house: AnyonesHouse, key: str) -> Response:
    live, member = await seated(request, house, key)
    order = orders.read_order(await request.body())
    await live.order(member, order, request.headers.get("idempotency-key", ""))
    if isinstance(order, orders.Invite | orders.Close):
        house.set_hosted(live.key, live.table.seating.invitation is not None)
        await live.refresh()  # the invitation's address may have changed
    return JSONResponse({"revision": live.table.play.revision})


@router.websocket("/{key}/live")
async def follow(socket: WebSocket, house: AnyonesHouse, key: str, view: str = "") -> None:
    try:
        live, member = await seated(socket, house, key)
        live.pace(member)
    except UndercroftError:
        await socket.close(DISMISSED)
        return
    await socket.accept()
    with suppress(UndercroftError, WebSocketDisconnect):
        viewer = await live.admit(Outlook(member, map_alone=view == "map"))
        listening = asyncio.create_task(_listen(socket, live, viewer))
        try:
            with suppress(RuntimeError):  # the page went away between two sends
                while isinstance(update := await viewer.outbox.get(), str):
                    await socket.send_text(update)
                await socket.close(update)
        finally:
            listening.cancel()
            await live.part(viewer)


async def _listen(socket: WebSocket, live: LiveTable, viewer: Viewer) -> None:
    with suppress(UndercroftError, msgspec.MsgspecError):
        while (message := await socket.receive())["type"] == "websocket.receive":
            looking = msgspec.json.decode(message.get("text") or "", type=Looking)
            live.pace(viewer.outlook.member)
            viewer.outlook = replace(viewer.outlook, floor=looking.floor, area=looking.area)
            await live.refresh()
    viewer.outbox.put_nowait(RECONNECT)


@router.get("/{key}/journal")
async def journal(
    request: Request, house: AnyonesHouse, key: str, download: bool = False
) -> Response:
    live, member = await seated(request, house, key)
    live.pace(member)

    def render(table: Table) -> Response:
        title, entries = table.play.view.title, table.game.journal(table.listener(member))
        if download:
            return pages.download(f"{live.key}-journal.md", _markdown(title, entries))
        return pages.page("journal", key=live.key, title=title, entries=entries)

    return await live.read(render)


def _markdown(title: str, entries: Iterable[Entry]) -> str:
    def inert(text: str) -> str:
        text = re.sub(r"([\\`*_<>\[\]#|~&])", r"\\\1", " ".join(text.split()))
        return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)

    marks = {"place": "## ", "read-aloud": "> "}
    lines = (marks.get(entry.tone, "") + inert(entry.plain()) for entry in entries)
    return "\n\n".join((f"# {inert(title)}", *lines)) + "\n"
