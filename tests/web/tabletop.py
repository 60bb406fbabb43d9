"""A real server on loopback, and people to sit at it without a browser."""

import asyncio
import json
import threading
from contextlib import ExitStack
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.scenes import row
from undercroft.api import editing, making, playing
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.store.library import Library
from undercroft.web.server import serving

_requests = count()


class Server:
    """Its "local network" is another port on loopback."""

    def __init__(self, home, **options):
        self.library, self.options, self.port = Library(home), options, 0
        self.closing = ExitStack()

    def start(self):
        ready = threading.Event()

        async def main():
            self.loop, self.stopping = asyncio.get_running_loop(), asyncio.Event()
            options = {"find_address": lambda: "127.0.0.1"} | self.options
            async with serving(self.library, port=self.port, **options) as self.house:
                ready.set()
                await self.stopping.wait()

        self.thread = threading.Thread(target=asyncio.run, args=(main(),), daemon=True)
        self.thread.start()
        assert ready.wait(30)
        self.port, self.url = self.house.network.port, self.house.network.own_url
        return self

    def stop(self):
        self.closing.close()
        self.loop.call_soon_threadsafe(self.stopping.set)
        self.thread.join(30)
        assert not self.thread.is_alive()

    def restart(self):
        self.stop()
        self.start()

    def table(self, key):
        """The server's own table, to read the truth from."""
        return asyncio.run_coroutine_threadsafe(self.house.table(key), self.loop).result(30).table

    def game(self, adventure, seed=1, *, gather=False):
        game = self.library.start(playing.begin(adventure, seed, [] if gather else None))
        game.close()
        return game.key

    def stranger(self, key=None):
        return Person(self, key)

    def owner(self, key=None):
        person = Person(self, key)
        person.http.get(self.house.owner_url)
        return person

    def host(self, adventure, referee="automatic", **options):
        host = self.owner(self.game(adventure, **options))
        host.must("referee", kind=referee)
        host.must("invite")
        return host

    def guest(self, key, name, *characters, role="player"):
        person = Person(self, key)
        form = {"invitation": self.table(key).seating.invitation, "name": name, "role": role}
        person.http.post(f"/games/{key}/seats", data=form).raise_for_status()
        person.id = self.table(key).seating.guests[-1].id
        for character in characters:
            person.must("assign", character=character, to=person.id)
        return person


class Person:
    id = "host"

    def __init__(self, server, key):
        self.server, self.key = server, key
        self.http = httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=60)

    @property
    def table(self):
        return self.server.table(self.key)

    def order(self, do, request=None, **order):
        headers = {"Idempotency-Key": request or str(next(_requests))}
        return self.http.post(f"/games/{self.key}", json={"do": do, **order}, headers=headers)

    def must(self, do, **order):
        reply = self.order(do, **order)
        assert reply.status_code == 200, reply.text

    def choose(self, option, **order):
        return self.order("choose", **{"option": option, "revision": self.revision} | order)

    def rule(self, do, **command):
        self.must("rule", commands=[{"do": do, **command}])

    @property
    def revision(self):
        return self.table.play.revision

    @property
    def options(self):
        return [choice.id for choice in self.table.prompt(self.id).choices]

    def socket(self, query="", **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"{self.server.url.replace('http', 'ws')}/games/{self.key}/live{query}"
        headers = {"Cookie": cookies} | headers
        return self.server.closing.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_size=None)
        )

    def sees(self, query="", **looking):
        """All that a page of theirs is sent on opening, and then on `looking` elsewhere."""
        with self.socket(query) as socket:
            update = json.loads(socket.recv(30))
            if looking:
                socket.send(json.dumps(looking))
                update["panels"] |= json.loads(socket.recv(30))["panels"]
            return update


def den(*rooms, rules="realms", monster="Goblin", count=2, **options):
    """Rooms in a row. The second holds monsters, and the party is a ready-made four."""
    party = making.generate(rules=rules, seed="den", rooms=3).party
    adventure = row(*(rooms or ({}, {}, {})), rules=rules, party=party, **options)
    return editing.change(adventure, "2", {"new/monster": monster, "new/count": str(count)})


def careful_bot(play):
    return Bot(play.rules.tactics, "careful", Stream("player"))


def decision(bot, play):
    """What a careful player would choose: an option's id, and its text."""
    question, options = play.offered()
    if question:
        return bot.answer(play.view, question).id, ""
    option, text = bot.decide(play.view, options)
    return option.id, text


def winning_seed(adventure):
    for seed in range(40):
        play = playing.begin(adventure, seed)
        bot = careful_bot(play)
        while not play.view.over and play.revision < 150:
            play.choose(" ".join(decision(bot, play)))
        if play.view.over == "won":
            return seed
    raise AssertionError("the bot never wins")
