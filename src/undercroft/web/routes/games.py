"""Joining a game and playing it."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Form, Request, WebSocket, WebSocketDisconnect
from msgspec import Struct
from msgspec.structs import asdict
from starlette.responses import JSONResponse, RedirectResponse, Response

from undercroft.errors import UndercroftError
from undercroft.web import pages, tokens
from undercroft.web.admission import UNINVITED, hosted, seat_cookie, seated, whereabouts
from undercroft.web.house import AnyonesHouse, House
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables import hosting, orders, rulings, transcript
from undercroft.web.tables.live import DISMISSED, RECONNECT, LiveTable, Viewer
from undercroft.web.tables.panels import Outlook
from undercroft.web.tables.screen import key_of
from undercroft.web.tables.seating import HOST
from undercroft.web.tables.table import SeatedGame

router = APIRouter(prefix="/games")
HEARTBEAT = "?"
"""A page sends this every few seconds, and takes the connection for dead if it is not sent back."""


class Looking(Struct):
    """What a page is looking at. It changes what is shown, and never the game."""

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
    if (now_at := whereabouts(request, house, key)) != key:
        return await _onward(request, house, now_at, invitation)
    try:
        live, member = await seated(request, house, key)
    except ForbiddenError:
        if not (invited := await _invited(house, key, invitation)):
            raise
        return _join_page(request, invited, invitation, name)
    live.pace(member)
    if member == HOST:
        await live.catch_up()
        await house.gather_table(live.key)
        if live.table.seating.invitation and live.key not in house.memory.hosted:
            await live.order(HOST, orders.Close())

    def render(table: SeatedGame) -> Response:
        referee = table.referees(member) and view != "map"
        return pages.page(
            "table/screen-only" if view == "map" else "table/page",
            key=live.key,
            title=table.play.view.title,
            rules=table.play.rules,
            host=member == HOST,
            in_campaign=bool(table.game.label.campaign),
            refereeing=table.seating.referee,
            story=key_of(table.play.site) if referee else None,
        )

    return await live.read(render)


async def _onward(request: Request, house: House, key: str, invitation: str) -> Response:
    """A stranger is not told where a table has gone."""
    if not await _invited(house, key, invitation):
        await seated(request, house, key)
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(pages.path_to("games", key) + query, 303)


async def _invited(house: House, key: str, invitation: str) -> LiveTable | None:
    with suppress(ForbiddenError):
        live = await hosted(house, key)
        if tokens.same(invitation, live.table.seating.invitation):
            return live
    return None


def _join_page(request: Request, live: LiveTable, invitation: str, name: str) -> Response:
    """The token comes with the page, so that the seat is theirs even if the reply to it is lost."""
    play = live.table.play
    reply = pages.page(
        "table/join",
        key=live.key,
        invitation=invitation,
        name=name,
        title=play.view.title,
        rules=play.rules.title,
    )
    if not request.cookies.get(cookie := seat_cookie(live)):
        tokens.set_cookie(reply, request, cookie, tokens.new_token())
    return reply


@router.post("/{key}/seats")
async def join(
    request: Request,
    house: AnyonesHouse,
    key: str,
    invitation: Annotated[str, Form()] = "",
    name: Annotated[str, Form()] = "",
    role: Annotated[Literal["player", "watcher", "screen"], Form()] = "player",
) -> Response:
    if not (live := await _invited(house, whereabouts(request, house, key), invitation)):
        raise ForbiddenError(UNINVITED)
    live.pace("joining")
    cookie, attempt = seat_cookie(live), request.headers.get("idempotency-key")
    repeatable = attempt and tokens.digest(f"{house.token}/{invitation}/{attempt}/{name}")
    token = request.cookies.get(cookie) or repeatable or tokens.new_token()
    await live.change(lambda t: hosting.join(t, invitation, token, name, plays=role == "player"))
    house.memory.departed.pop(tokens.digest(token), None)
    reply = pages.go_to(pages.path_to("games", live.key) + "?view=map" * (role == "screen"))
    tokens.set_cookie(reply, request, cookie, token)
    return reply


@router.post("/{key}")
async def give_order(request: Request, house: AnyonesHouse, key: str) -> Response:
    live, member = await seated(request, house, key)
    order = orders.read_order(await request.body())
    heard = await live.order(member, order, request.headers.get("idempotency-key", ""))
    if isinstance(order, orders.Leave | orders.Remove | orders.Close):
        house.note_departures(live)
    if isinstance(order, orders.Invite | orders.Close):
        house.set_hosted(live.key, live.table.seating.invitation is not None)
        await live.refresh()  # the invitation's address may have changed
    return JSONResponse({"revision": live.table.play.revision} | heard)


@router.websocket("/{key}/live")
async def follow(socket: WebSocket, house: AnyonesHouse, key: str, view: str = "") -> None:
    try:
        if whereabouts(socket, house, key) != key:
            raise ForbiddenError(UNINVITED)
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
            live.pace(viewer.outlook.member)
            if message.get("text") == HEARTBEAT:
                viewer.outbox.put_nowait(HEARTBEAT)
                continue
            looking = msgspec.json.decode(message.get("text") or "", type=Looking)
            viewer.outlook = replace(viewer.outlook, floor=looking.floor, area=looking.area)
            if viewer.outlook.member == HOST:
                await live.change(partial(rulings.follow_referee, **asdict(looking)))
            else:
                await live.refresh()
    viewer.outbox.put_nowait(RECONNECT)


@router.get("/{key}/journal")
async def journal(
    request: Request, house: AnyonesHouse, key: str, download: bool = False
) -> Response:
    live, member = await seated(request, house, now_at := whereabouts(request, house, key))
    live.pace(member)
    if now_at != key:  # a table's guests can still read of the adventures that it has left
        table_id, live = live.table.seating.began_at, await house.table(key)
        if live.table.seating.began_at != table_id:
            raise ForbiddenError(UNINVITED)

    def render(table: SeatedGame) -> Response:
        title, entries = table.play.view.title, table.game.journal(table.listener(member))
        if download:
            return pages.download(f"{live.key}-journal.md", transcript.markdown(title, entries))
        return pages.page("table/whole-journal", key=live.key, title=title, entries=entries)

    return await live.read(render)
