import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from msgspec.structs import replace

from tests.conformance.players import adventure, at_random, carefully
from tests.mishaps import full_disk
from undercroft.api.playing import begin
from undercroft.engine.streams import Stream
from undercroft.errors import FileError, OptionError
from undercroft.store import database, gamefile
from undercroft.store.library import Library


@pytest.fixture
def library(own_home):
    return Library()


def start(library, name=None, **options):
    return library.start(begin(adventure("realms"), 1), name, **options)


def wander(game, moves):
    player = at_random(Stream("wander"), {"go", "back", "look", "search", "ranks", "look-around"})
    for _ in range(moves):
        game.choose(player(game.play))


def everything(game):
    return (
        game.play.prompt(),
        game.play.delve.state,
        replace(game.play.runner.progress),
        game.journal(),
    )


def test_a_game_resumes_where_it_was(library):
    game = start(library, "Tuesday")
    wander(game, 9)
    assert everything(library.resume("tuesday")) == everything(game)


def test_a_game_takes_its_adventures_name_and_never_replaces_another(library):
    first = start(library)
    wander(first, 3)
    before = everything(first)
    second = start(library)
    wander(second, 6)
    assert first.label.name == adventure("realms").title
    assert second.label.name == f"{first.label.name} 2"
    assert everything(library.resume(first.key)) == before
    with pytest.raises(FileError, match="already a saved game"):
        start(library, first.label.name)


def test_undoing_gives_back_the_state_the_journal_and_the_next_rolls(library):
    game = start(library, "g")
    wander(game, 4)
    before, revision = everything(game), game.play.revision
    wander(game, 3)
    after = game.play.delve.state
    for _ in range(3):
        game.rewind()
    assert everything(library.resume("g")) == before
    assert game.play.revision > revision + 3
    wander(game, 3)
    assert game.play.delve.state == after


def test_old_moves_are_kept_only_at_checkpoints(library, monkeypatch):
    monkeypatch.setattr(gamefile, "UNDO_DEPTH", 2)
    game = start(library, "g")
    for _ in range(6):
        game.choose("ranks")
        game.choose("never-mind")
    assert [point.revision for point in game.checkpoints()] == [11, 10, 0]
    with pytest.raises(OptionError):
        game.rewind(5)


def test_of_two_programs_on_one_game_the_second_is_told_and_catches_up(library):
    first, second = start(library, "g"), library.resume("g")
    first.choose("ranks")
    with pytest.raises(FileError, match="another window or program"):
        second.choose("withdraw")
    assert everything(second) == everything(first)


def test_a_move_that_cannot_be_saved_is_not_made(library):
    game = start(library, "g")
    before = everything(game)
    game._db.rows(tuple, "PRAGMA query_only = ON")
    with pytest.raises(FileError, match="read-only"):
        game.choose("ranks")
    assert everything(game) == before


@pytest.mark.parametrize("room", [0, 9_000])
def test_a_game_plays_on_once_a_full_disk_has_room(library, room):
    game = start(library, "g")
    before = everything(game)
    with full_disk(room), pytest.raises(FileError, match="disk is full"):
        game.choose("ranks")
    assert everything(game) == before
    wander(game, 3)
    assert everything(library.resume("g")) == everything(game)


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_every_move_is_read_back_as_it_was_played(library, monkeypatch, rules):
    monkeypatch.setattr(gamefile, "_LARGEST_DIFF", 15)
    game = library.start(begin(adventure(rules), 1), "g")
    player, states = carefully(game.play.rules, 1), []
    while game.play.revision < gamefile.UNDO_DEPTH and not game.play.view.over:
        states.append(game.play.delve.state)
        game.choose(player(game.play))
    assert len(game._db.rows(tuple[int], "SELECT n FROM worlds")) > 1
    for state in reversed(states):
        game.rewind()
        assert game.play.delve.state == state
        assert list(game.play.delve.world.entered) == list(state.world.entered)


def test_what_a_move_writes_does_not_grow_with_the_world(library):
    def written(known):
        play = begin(adventure("realms"), 1)
        play.delve.world.attempted.update(map(str, range(known)))
        game = library.start(play)
        game.choose("ranks")
        return len(gamefile.read_snapshot(game._db).json)

    assert written(5_000) <= written(0)


def test_a_game_that_is_open_elsewhere_is_neither_replaced_nor_deleted(library, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    game = start(library, "g")
    for attempt in (lambda: library.delete("game", "g"), lambda: start(library, "g", force=True)):
        with pytest.raises(FileError, match="another program"):
            attempt()
    wander(game, 2)
    assert everything(library.resume("g")) == everything(game)


def test_a_copy_of_the_file_alone_holds_every_move(library, tmp_path):
    """The game is still open, so its files are as a kill would leave them."""
    game = start(library, "g")
    wander(game, 40)
    data = library.path("game", "g").read_bytes()
    elsewhere = Library(tmp_path / "elsewhere")
    assert everything(elsewhere.resume(elsewhere.import_game(data, "g.game"))) == everything(game)


@pytest.mark.parametrize("attempt", ["rename", "replace"])
def test_a_killed_game_outlives_a_full_disk(library, tmp_path, attempt):
    game = start(library, "g")
    wander(game, 5)
    killed = Library(shutil.copytree(library.home, tmp_path / "killed"))
    with full_disk(), pytest.raises(FileError, match="Nothing was changed"):
        killed.rename("game", "g", "h") if attempt == "rename" else start(killed, "g", force=True)
    assert everything(killed.resume("g")) == everything(game)


def test_a_library_on_a_windows_share_is_opened_by_a_uri_with_no_server(library):
    share = PureWindowsPath(r"\\nas\games\my 100%.game")
    assert database._uri(share) == "file:////nas/games/my%20100%25.game"
    assert database._uri(PureWindowsPath(r"C:\g.game")) == "file:///C:/g.game"
    start(library, "g").close()
    like_a_share = PurePosixPath("/" + library.path("game", "g").as_posix())
    with closing(sqlite3.connect(database._uri(like_a_share) + "?mode=ro", uri=True)) as db:
        assert db.execute("SELECT name FROM game").fetchall() == [("g",)]


def test_a_game_moves_to_another_machine_without_its_invitations(library, tmp_path):
    game = start(library, "g")
    wander(game, 5)
    game.keep_note("table", b'"secret-token"')
    data = library.export_game("g")
    assert b"secret-token" not in data
    elsewhere = Library(tmp_path / "elsewhere")
    assert everything(elsewhere.resume(elsewhere.import_game(data, "g.game"))) == everything(game)
