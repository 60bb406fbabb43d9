"""How long a move takes to reach every seat: at one table alone, and at many at once.

    uv run python benchmarks/tables.py [--tables 50] [--seconds 30]

It starts a server of its own on loopback, in another process, with a temporary library. Each table
has a human referee and four players, and makes a move every two seconds.
"""

import argparse
import asyncio
import json
import os
import platform
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

import httpx
from websockets.asyncio.client import connect

from undercroft.api import making, playing
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.store.library import Library

INTERVAL = 2
ALONE_INTERVAL = 0.1
"""A table alone is idle between moves however they are spaced, so they can come sooner."""
LONGEST_HEAD_START = 40
"""In moves. Real tables are not in step, so each begins at a different point of its adventure."""


def script(play, seed, length):
    """A bot's moves, worked out beforehand so that choosing them takes no time from the server."""
    bot, moves = Bot(play.rules.tactics, "careful", Stream(seed)), []
    while len(moves) < length and not play.view.over:
        question, options = play.offered()
        if question:
            option, text, who = bot.answer(play.view, question), "", question.who
        else:
            option, text = bot.decide(play.view, options)
            # The referee makes the party's moves, and any that would wait for someone's consent.
            shared = "whole-party" in option.tags or not set(option.costs) <= {option.who}
            who = None if shared else option.who
        moves.append((who, {"option": option.id, "text": text, "revision": play.revision}))
        play.choose(f"{option.id} {text}")
    return moves


def client(base):
    limits = httpx.Limits(keepalive_expiry=30)
    return httpx.AsyncClient(
        base_url=base, trust_env=False, verify=False, timeout=60, limits=limits
    )


class Table:
    def __init__(self, key, moves):
        self.key, self.moves = key, moves
        self.http = None
        self.cookies, self.sockets, self.waits = {}, [], []

    async def post(self, seat, order):
        headers = {"Cookie": self.cookies.get(seat, self.cookies[None])}
        reply = await self.http.post(f"/games/{self.key}", json=order, headers=headers)
        if reply.is_error:
            raise RuntimeError(f"{self.key} refused {order}: {reply.text}")

    async def sit_down(self, base, owner, stack):
        # A client for each table: searching one large pool would cost as much as the move.
        self.http = await stack.enter_async_context(client(base))
        self.cookies[None] = owner
        await self.post(None, {"do": "referee", "kind": "person"})
        await self.post(None, {"do": "invite"})
        first = await self.listen(None, stack)
        invitation = re.search(r"invitation=([\w-]+)", first["panels"]["seats"])[1]
        for number in "1234":
            form = {"invitation": invitation, "name": f"Player {number}"}
            reply = await self.http.post(
                f"/games/{self.key}/seats", data=form, headers={"Cookie": ""}
            )
            self.cookies[number] = reply.headers["set-cookie"].partition(";")[0]
            seats = (await self.listen(number, stack))["panels"]["seats"]
            # A character who has died by now is not on offer.
            if offer := re.search(rf'{{"character": "{number}", "do": "assign", .*?}}', seats):
                await self.post(number, json.loads(offer[0]))

    async def listen(self, seat, stack):
        url = f"ws://{self.http.base_url.netloc.decode()}/games/{self.key}/live"
        headers = {"Cookie": self.cookies[seat]}
        opening = connect(
            url, additional_headers=headers, proxy=None, max_size=None, max_queue=None
        )
        self.sockets.append(await stack.enter_async_context(opening))
        return json.loads(await self.sockets[-1].recv())

    async def play(self, delay, interval):
        due = time.perf_counter() + delay
        for who, move in self.moves:
            await asyncio.sleep(due - time.perf_counter())
            due += interval
            sent = time.perf_counter()
            posting = self.post(who, {"do": "choose", **move})
            await asyncio.gather(posting, self.hear_of(move, sent))

    async def hear_of(self, move, sent):
        async with asyncio.timeout(60):
            for socket in self.sockets:
                while json.loads(await socket.recv())["revision"] <= move["revision"]:
                    pass
        self.waits.append(time.perf_counter() - sent)


async def measure(url, alone, together):
    base = url.partition("/?")[0]
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(client(base))
        owner = (await http.get(url)).headers["set-cookie"].partition(";")[0]
        for table in alone + together:
            await table.sit_down(base, owner, stack)
        for table in alone:
            await table.play(0, ALONE_INTERVAL)
        delays = Random(1)
        await asyncio.gather(*(t.play(INTERVAL * delays.random(), INTERVAL) for t in together))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, choices=range(1, 101), metavar="1-100")
    parser.add_argument("--seconds", type=int, default=30, choices=range(4, 121), metavar="4-120")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        library, names = Library(Path(home)), ruleset_names()

        def table(number):
            adventure = making.generate(rules=names[number % len(names)], seed=number)
            name = library.games.free_name("table")
            play = playing.begin(adventure, number)
            script(play, number, Random(number).randrange(LONGEST_HEAD_START))
            with closing(library.start(play, name)) as game:
                moves = script(game.play, number, arguments.seconds // INTERVAL)  # never saved
            return Table(game.key, moves)

        # The tables that play alone have adventures of their own, or the rest would find their
        # maps already drawn.
        together = [table(number) for number in range(arguments.tables)]
        alone = [table(1000 + number) for number in range(12)]
        # A public URL keeps the server off the local network when its tables are opened.
        options = ["--port", "0", "--no-browser", "--public-url", "http://127.0.0.1"]
        with subprocess.Popen(
            [sys.executable, "-m", "undercroft", "serve", *options],
            env=os.environ | {"UNDERCROFT_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                asyncio.run(measure(server.stdout.readline().split()[-1], alone, together))
            finally:
                server.send_signal(signal.SIGTERM)
        lost = 0
        for played in alone + together:
            with closing(library.resume(played.key)) as game:
                lost += sum(move["revision"] >= game.play.revision for _, move in played.moves)

    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    slowest = []
    for name, tables in (("one table alone", alone), (f"{len(together)} tables", together)):
        waits = [1000 * wait for played in tables for wait in played.waits]
        slowest.append(statistics.quantiles(waits, n=20)[-1])
        median = statistics.median(waits)
        print(f"{name}: {len(waits)} moves, median {median:.0f} ms, p95 {slowest[-1]:.0f} ms")
    print(f"ratio of the 95th percentiles: {slowest[1] / slowest[0]:.2f}; moves lost: {lost}")


if __name__ == "__main__":
    main()
