"""Joining a game and playing it."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Form, Request, WebSocket, WebSocketDisconnect
from msgspec import Struct
from starlette.responses import JSONResponse, Response

from undercroft.errors import UndercroftError
from undercroft.web import pages, tokens
from undercroft.web.admission import UNINVITED, hosted, seated
from undercroft.web.house import AnyonesHouse
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables import hosting, orders, transcript
from undercroft.web.tables.live import DISMISSED, RECONNECT, LiveTable, Viewer
from undercroft.web.tables.panels import Outlook
from undercroft.web.tables.screen import key_of
from undercroft.web.tables.seating import HOST
from undercroft.web.tables.table import Table

router = APIRouter(prefix="/games")


class Looking(Struct):
    """All that a page may send up its socket. It changes what is shown, and never the game."""

    floor: int | None = None
    area: str | None = None


@router.get("/{key}")
async def table_page(
    request: Request,
    house: AnyonesHouse,
    key: str,
    invitation: str = "",
    name: str = "",
    view: str = "",
) -> Response:
    try:
        live, member = await seated(request, house, key)
    except ForbiddenError:
        table = (await hosted(house, key)).table
        if not tokens.same(invitation, table.seating.invitation):
            raise
        title, rules = table.play.view.title, table.play.rules.title
        return pages.page(
            "table/join", key=key, invitation=invitation, name=name, title=title, rules=rules
        )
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
    live = await hosted(house, key)
    if not tokens.same(invitation, live.table.seating.invitation):
        raise ForbiddenError(UNINVITED)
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
            return pages.download(f"{live.key}-journal.md", transcript.markdown(title, entries))
        return pages.page("table/whole-journal", key=live.key, title=title, entries=entries)

    return await live.read(render)
