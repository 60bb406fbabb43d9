import os
import stat

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.web.tabletop import Server
from undercroft import limits

OWNERS_ALONE = [
    ("GET", "/"),
    ("GET", "/?token=wrong"),
    ("GET", "/prepare"),
    ("GET", "/dice"),
    ("GET", "/rules"),
    ("GET", "/rules?game=private"),
    ("GET", "/adventures/the-test"),
    ("GET", "/adventures/test/fields"),
    ("GET", "/adventures/test/playtest"),
    ("GET", "/adventures/test/export?to=svg"),
    ("GET", "/library/game/test"),
    ("GET", "/games/private"),
    ("GET", "/games/private/journal"),
    ("GET", "/games/missing"),
    ("POST", "/games/private"),
    ("POST", "/games/private/seats"),
    ("POST", "/games"),
    ("POST", "/adventures"),
    ("POST", "/adventures/test"),
    ("POST", "/library"),
    ("POST", "/token"),
    ("GET", "/library/game/test/points"),
    ("POST", "/library/game/test/points"),
    ("GET", "/packs"),
    ("POST", "/packs"),
    ("GET", "/packs/example"),
    ("POST", "/packs/example"),
    ("PATCH", "/packs/example"),
    ("DELETE", "/packs/example"),
    ("GET", "/monsters"),
    ("POST", "/monsters"),
    ("POST", "/monsters/playtest"),
    ("PATCH", "/library/game/test"),
    ("DELETE", "/library/game/test"),
]


def test_neither_a_stranger_nor_a_guest_reaches_the_library(server, goblins):
    host = server.host(goblins)
    server.library.add_adventure(goblins)
    server.game(goblins.model_copy(update={"title": "Private"}))
    for person in (server.stranger(), server.guest(host.key, "Mira")):
        statuses = {route: person.http.request(*route).status_code for route in OWNERS_ALONE}
        assert statuses == dict.fromkeys(OWNERS_ALONE, 403)


def test_an_invitation_opens_one_table_only(server, goblins):
    first, second = server.host(goblins), server.host(goblins)
    guest = server.guest(first.key, "Mira")
    invitation = first.table.seating.invitation
    assert guest.http.get(f"/rules?game={first.key}").status_code == 200
    assert guest.http.get(f"/games/{second.key}?invitation={invitation}").status_code == 403
    form = {"invitation": invitation, "name": "Mira"}
    assert guest.http.post(f"/games/{second.key}/seats", data=form).status_code == 403
    with pytest.raises(InvalidStatus):
        server.stranger(first.key).socket()


def test_the_token_moves_from_the_link_to_a_cookie_that_scripts_cannot_read(server):
    reply = server.stranger().http.get(server.house.owner_url)
    assert (reply.status_code, reply.headers["location"]) == (303, "/")
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert len(server.house.token) >= 32
    if os.name == "posix":
        assert stat.S_IMODE((server.library.home / "owner-token").stat().st_mode) == 0o600


def test_renewing_the_token_shuts_out_other_browsers(server, goblins):
    key = server.game(goblins)
    here, there = server.owner(key), server.owner(key)
    socket = there.socket()
    socket.recv(30)
    here.http.post("/token")
    assert here.http.get("/prepare").status_code == 200
    assert there.http.get("/prepare").status_code == 403
    with pytest.raises(ConnectionClosed):
        socket.recv(30)


def test_another_sites_name_or_origin_is_refused(server, goblins):
    owner = server.owner(server.game(goblins))
    assert owner.http.get("/prepare", headers={"Host": "rebound.example"}).status_code == 400
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert owner.http.post("/token", headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus):
            owner.socket(Origin=origin)
    assert owner.socket(Origin=server.url).recv(30)


def test_every_reply_forbids_inline_and_foreign_scripts(server):
    for path in ("/", "/static/scripts/table.js", "/nowhere"):
        policy = server.stranger().http.get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_behind_a_proxy_the_invitation_and_the_cookie_are_for_https(tmp_path, goblins):
    server = Server(tmp_path, public_url="https://games.example.org/").start()
    try:
        host = server.host(goblins)
        assert "https://games.example.org/games/test?invitation=" in host.sees()["panels"]["seats"]
        reply = server.stranger().http.post(
            f"/games/{host.key}/seats",
            data={"invitation": host.table.seating.invitation, "name": "Mira"},
            headers={"Host": "games.example.org", "Origin": "https://games.example.org"},
        )
        assert "Secure" in reply.headers["set-cookie"]
    finally:
        server.stop()


def test_the_network_is_listened_to_only_while_a_table_is_open(server, goblins):
    assert server.house.network.guest_url is None
    host = server.host(goblins)
    url = server.house.network.guest_url
    assert url != server.url
    assert httpx.get(url, trust_env=False).status_code == 403
    host.must("close")
    assert server.house.network.guest_url is None
    host.must("invite")
    assert server.house.network.guest_url == url


def test_with_no_local_network_the_host_is_told_so(tmp_path, goblins):
    server = Server(tmp_path, find_address=lambda: None).start()
    try:
        assert "no local network" in server.host(goblins).sees()["panels"]["seats"]
    finally:
        server.stop()


def test_a_guest_cannot_send_a_large_body(server, goblins):
    guest = server.guest(server.host(goblins).key, "Mira")
    assert guest.order("chat", text="x" * 170_000).status_code == 413
    assert guest.order("chat", text="x" * (limits.TEXT_LENGTH + 1)).status_code == 400


def test_a_seat_that_floods_is_slowed_and_others_are_not(server, goblins, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 3)
    host = server.host(goblins)
    guest = server.guest(host.key, "Mira")
    assert 429 in [guest.order("invite").status_code for _ in range(30)]
    assert host.order("chat", text="Hello").status_code == 200
