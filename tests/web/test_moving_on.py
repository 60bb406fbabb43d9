"""From one adventure to the next: the campaign, the party and the table all go on."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.store.games import quiet, start_in
from undercroft.api import making


@pytest.fixture(autouse=True)
def quick_adventures(monkeypatch):
    adventure = quiet("realms")
    monkeypatch.setattr(making, "generate", lambda **_: adventure)


def start(person, **form):
    reply = person.http.post("/games", data=form)
    assert reply.status_code == 200, reply.text
    person.key = reply.json()["url"].partition("#")[0].rpartition("/")[2]
    return person.key


@pytest.fixture
def host(server):
    host = server.owner()
    start(host, campaign="Saga", hosted=True, referee="person")
    return host


def test_a_campaign_goes_back_to_its_game_under_way(server, host):
    first = host.key
    assert start(host, campaign="saga") == start(host, campaign_key="saga") == first
    assert f'href="/games/{first}">Resume The Test' in host.http.get("/").text


@pytest.mark.parametrize(
    ("choice", "cause"), [({"rules": "d6"}, "plays"), ({"gather": 1}, "party")]
)
def test_a_choice_that_a_campaign_has_made_is_never_ignored(host, choice, cause):
    host.rule("end", ending="won")
    assert cause in host.http.post("/games", data={"campaign": "Saga", **choice}).json()["error"]


@pytest.mark.parametrize("button", ["ending", "front page"])
def test_one_table_moves_on_with_its_seats_and_its_screen(server, host, button):
    old, invitation = host.key, host.table.seating.invitation
    mira, tom = server.guest(old, "Mira", "2"), server.guest(old, "Tom", "1")
    screens = [server.guest(old, "TV", role="screen").socket("?view=map"), host.socket("?view=map")]
    host.rule("status", hero="1", status="dead")
    host.rule("end", ending="won")
    new = start(host, **({"after": old} if button == "ending" else {"campaign_key": "saga"}))

    for screen in screens:
        assert json.loads(last_of(screen)) == {"moved": f"/games/{new}"}
    assert mira.http.get(f"/games/{old}").headers["location"] == f"/games/{new}"
    assert (server.house.memory.hosted, server.table(old).seating.guests) == ([new], [])
    assert [host.table.characters(guest.id) for guest in (mira, tom)] == [["2"], ["5"]]
    assert host.table.seating.referee == "person"
    assert start(host, after=old) == new

    host.must("remove", guest=tom.id)
    mira.key = new
    mira.must("chat", text="Still here")
    for key in (old, new):
        assert (
            server.stranger().http.get(f"/games/{key}?invitation={invitation}").status_code == 403
        )
        form = {"invitation": invitation, "name": "Tom"}
        assert tom.http.post(f"/games/{key}/seats", data=form).status_code == 403


def last_of(socket):
    messages = []
    with suppress(ConnectionClosed):
        while True:
            messages.append(socket.recv(30))
    return messages[-1]


def test_a_table_carries_on_after_a_restart_at_the_ending(server, host):
    old = host.key
    mira = server.guest(old, "Mira", "1")
    host.rule("end", ending="won")
    server.restart()
    assert "You have won" in mira.http.get(f"/games/{old}/journal").text
    assert server.house.network.guest_url in host.sees()["panels"]["seats"]
    mira.key = start(host, after=old)
    server.restart()
    assert mira.http.get(f"/games/{old}", follow_redirects=True).url.path == f"/games/{mira.key}"
    assert mira.options


def test_a_hosted_game_is_renamed_and_its_link_still_works(server, host):
    mira = server.guest(host.key, "Mira", "1")
    host.http.patch(f"/library/game/{host.key}", data={"name": "Friday"}).raise_for_status()
    mira.choose("go:east-1").raise_for_status()
    assert host.http.get("/library/game/Friday").is_success


def test_removal_leaving_and_closing_each_say_so(server, host):
    guests = [server.guest(host.key, name) for name in ("Mira", "Tom", "Ann")]
    host.must("remove", guest=guests[0].id)
    guests[1].must("leave")
    host.must("close")
    for guest, heading in zip(guests, ("been removed", "have left", "is closed"), strict=True):
        assert heading in guest.http.get(f"/games/{host.key}", headers={"Accept": "text/html"}).text


@pytest.mark.parametrize("how", ["from the page", "by its key"])
def test_asking_twice_for_a_seat_gives_one(server, host, how):
    form, person = {"invitation": host.table.seating.invitation, "name": "Mira"}, server.stranger()
    headers = {"Idempotency-Key": "again"} if how == "by its key" else {}
    if how == "from the page":
        person.http.get(f"/games/{host.key}", params=form)
    before = dict(person.http.cookies)
    for _ in range(2):
        person.http.cookies = before  # the reply was lost
        person.http.post(f"/games/{host.key}/seats", data=form, headers=headers).raise_for_status()
    assert [guest.name for guest in host.table.seating.guests] == ["Mira"]
    assert person.http.get(f"/games/{host.key}").is_success


def test_guests_come_along_from_an_older_ending_and_still_read_its_journal(server, host):
    first = host.key
    mira = server.guest(first, "Mira", "1")
    host.must("tell", text="Psst", to="1")
    for _ in range(2):
        host.rule("end", ending="won")
        mira.key = start(host, after=first)
    assert (server.house.memory.hosted, bool(mira.options)) == ([mira.key], True)
    assert "Psst" in mira.http.get(f"/games/{first}/journal?download=true").text
    host.http.delete(f"/library/game/{first}")
    assert server.game(quiet("realms")) == first
    assert mira.http.get(f"/games/{first}/journal").status_code == 403


def test_guests_come_along_to_a_game_that_was_begun_in_a_terminal(server, host):
    mira = server.guest(host.key, "Mira", "1")
    host.rule("end", ending="won")
    (game := start_in(server.library, "Saga", quiet("realms"))).close()
    host.http.get(f"/games/{game.key}")
    mira.key = game.key
    assert (bool(mira.options), mira.table.seating.referee) == (True, "person")


def test_a_party_can_be_taken_up_after_starting_afresh(server):
    host = server.host(quiet("realms"), "person")
    first = host.key
    host.rule("set", who="party", name="coins", value=777)
    host.rule("end", ending="won")
    assert start(host, after=first, afresh=True) == start(host, after=first, afresh=True)
    start(host, after=first)
    assert host.table.play.view.coins == 777


def test_a_page_says_when_its_game_has_been_rewound_out_of_its_campaign(host):
    first = host.key
    host.rule("end", ending="won")
    start(host, after=first)
    host.key = first
    assert "goes on without this game" in host.sees()["panels"]["rewind"]
    host.must("rewind")
    assert "has gone on without it" in host.sees()["panels"]["choices"]


def test_a_game_on_paper_is_ended_and_its_campaign_goes_on(server, host):
    host.rule("set", who="1", name="experience", value=150)
    host.must("referee", kind="paper")
    assert "End it: won" in host.sees()["panels"]["rulings"]
    host.rule("end", ending="won")
    while not host.table.play.view.over:
        host.choose(host.options[0]).raise_for_status()
    assert "Home, and the next job" in host.sees()["panels"]["choices"]
    assert len(server.library.campaign("saga").chapters) == 1
