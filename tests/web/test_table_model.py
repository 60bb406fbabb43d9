"""Random evenings at a hosted table. Whatever happens, a whisper stays with whoever got it."""

import re
from random import Random

import pytest

from tests.store.games import quiet
from undercroft.api import making

STEPS = 60


class Evening:
    def __init__(self, server, seed):
        self.server, self.random = server, Random(seed)
        self.host = server.host(quiet("realms"), "person", gather=seed % 2 == 1)
        self.heard, self.holders, self.sockets, self.gone = {}, {}, {}, []
        """The whispers that each guest was given, and who plays each character."""
        self.count = self.delivered = 0

    @property
    def view(self):
        return self.host.table.play.view

    def character(self):
        return self.random.choice([h.id for h in self.view.heroes if not h.replaced] or [None])

    def guest(self):
        return self.random.choice(list(self.heard) or [None])

    def join(self):
        self.count += 1
        role = self.random.choice(["player", "watcher"])
        guest = self.server.guest(self.host.key, f"Guest {self.count}", role=role)
        self.heard[guest], self.sockets[guest] = [], guest.socket()

    def take(self):
        if (guest := self.guest()) and (character := self.character()):
            reply = guest.order("assign", character=character, to=guest.id)
            assert reply.is_success == (character not in self.holders)
            self.holders.setdefault(character, guest)

    def hand_over(self):
        if (guest := self.guest()) and (character := self.character()):
            self.host.must("assign", character=character, to=guest.id)
            self.holders[character] = guest

    def change_the_party(self):
        if self.view.phase != "gathering":
            living = [hero.id for hero in self.view.heroes if hero.living]
            if len(living) > 1:
                self.host.rule("status", hero=self.random.choice(living), status="dead")
            return
        # The last to be added is dropped, so that the next is given the same id.
        wanted = (r"add:\d", r"add:\d", f"drop:{len(self.view.heroes)}", "begin")
        options = [o for o in self.host.options if re.fullmatch(self.random.choice(wanted), o)]
        for option in options[:1]:
            self.host.choose(option).raise_for_status()
            self.holders.pop(option.removeprefix("drop:"), None)

    def whisper(self):
        if character := self.character():
            self.count += 1
            reply = self.host.order("tell", text=f"secret-{self.count}.", to=character)
            assert reply.is_success == (character in self.holders)
            if reply.is_success:
                self.heard[self.holders[character]].append(f"secret-{self.count}.")
                self.delivered += 1

    def leave(self):
        if guest := self.guest():
            self.drain(guest)
            guest.must("leave") if self.random.random() < 0.5 else self.host.must(
                "remove", guest=guest.id
            )
            del self.heard[guest]
            self.holders = {hero: who for hero, who in self.holders.items() if who is not guest}
            self.gone.append(guest)

    def restart(self):
        self.check()
        self.server.restart()
        self.sockets = {guest: guest.socket() for guest in self.heard}

    def go_on(self):
        if self.view.phase == "gathering":
            return
        self.check()
        self.host.rule("end", ending="withdrew")
        reply = self.host.http.post("/games", data={"after": self.host.key})
        key = reply.json()["url"].partition("#")[0].rpartition("/")[2]
        for person in (self.host, *self.heard):
            person.key = key
        self.heard = {guest: [] for guest in self.heard}
        self.sockets = {guest: guest.socket() for guest in self.heard}
        by_id, holders = {guest.id: guest for guest in self.heard}, self.host.table.seating.holders
        self.holders = {hero: by_id[member] for hero, member in holders.items()}

    def drain(self, guest):
        """All that was pushed to their open page."""
        self.sockets[guest].send("?")
        pushed = "".join(iter(lambda: self.sockets[guest].recv(30), "?"))
        assert set(re.findall(r"secret-\d+\.", pushed)) <= set(self.heard[guest])

    def check(self):
        for guest, whispers in self.heard.items():
            self.drain(guest)
            journal = guest.http.get(f"/games/{guest.key}/journal").text
            for seen in (journal, str(guest.sees())):
                assert re.findall(r"secret-\d+\.", seen) == whispers
        for guest in self.gone:
            assert guest.http.get(f"/games/{self.host.key}/journal").status_code == 403


@pytest.mark.parametrize("seed", range(4))
def test_no_whisper_reaches_anyone_else(server, monkeypatch, seed):
    monkeypatch.setattr("undercroft.limits.REQUESTS_A_SECOND", 10_000)
    adventure = quiet("realms")
    monkeypatch.setattr(making, "generate", lambda **_: adventure)
    evening = Evening(server, seed)
    steps = [
        *[evening.whisper] * 8,
        *[evening.join, evening.take, evening.hand_over, evening.change_the_party] * 3,
        *(evening.leave, evening.leave, evening.restart, evening.go_on),
    ]
    evening.join()
    for _ in range(STEPS):
        evening.random.choice(steps)()
    evening.check()
    assert evening.delivered
