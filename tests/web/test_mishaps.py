"""The browser on a full disk, in a read-only folder, and beside a terminal on the same game."""

from contextlib import closing

import pytest

from tests.mishaps import contents, full_disk, read_only
from tests.store.games import start_in
from tests.web.tabletop import Server
from undercroft.store import database
from undercroft.store.library import Library


@pytest.mark.parametrize("mishap", ["full", "read-only"])
def test_each_write_gets_a_message_and_the_library_can_still_be_read(own_home, goblins, mishap):
    library = Library()
    library.add_adventure(goblins)
    start_in(library, "test", goblins, "test").close()
    game, campaign = library.export_game("test"), library.export_campaign("test")
    before = contents(own_home)
    with full_disk() if mishap == "full" else read_only(own_home):
        server = Server(own_home).start()
        try:
            http = server.owner().http
            replies = [
                http.post("/games", data={"adventure": "test"}),
                http.post("/games/test", json={"do": "choose", "option": "ranks", "revision": 0}),
                http.post("/adventures", data={"rooms": 3}),
                *(http.post("/library", files={"file": ("f", data)}) for data in (game, campaign)),
                http.post("/library/game/test/points"),
                *(
                    http.patch(f"/library/{kind}/test", data={"name": "new"})
                    for kind in ("adventure", "game", "campaign")
                ),
            ]
            home, exported = http.get("/"), http.get("/library/game/test")
        finally:
            server.stop()
    for reply in replies:
        assert (reply.status_code, "Nothing was changed" in reply.text) == (400, True), reply.url
    assert (home.status_code, exported.content) == (200, game)
    assert {name: data for name, data in contents(own_home).items() if data} == before


def test_a_move_is_refused_while_the_disk_is_full_and_made_once_it_is_not(server, goblins):
    host = server.owner(server.game(goblins))
    options = host.options
    with full_disk():
        assert "disk is full" in host.choose("ranks").json()["error"]
    assert (host.revision, host.options) == (0, options)
    assert (host.choose("ranks").status_code, host.revision) == (200, 1)


def test_deleting_makes_room_on_a_full_disk(server, goblins):
    key, http = server.game(goblins), server.owner().http
    with full_disk():
        http.delete(f"/library/game/{key}").raise_for_status()
    assert server.library.listing("game") == []


def test_the_browser_is_told_of_a_terminals_move_and_catches_up(server, goblins, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    host = server.owner(server.game(goblins))
    assert "withdraw" in host.options
    with closing(server.library.resume(host.key)) as terminal:
        terminal.choose("ranks")
        assert "another window or program" in host.choose("withdraw").json()["error"]
        assert host.options == [choice.id for choice in terminal.play.prompt().choices]
        assert "another program" in host.http.delete(f"/library/game/{host.key}").json()["error"]
        terminal.choose("never-mind")
    assert server.library.resume(host.key).play.revision == 2
