"""A name is a label: different names are different things, and a thing outlives its name."""

import json
import shutil

import pytest
from pathvalidate import validate_filename

from tests.store.games import end, quiet, start_in
from undercroft.api.playing import begin
from undercroft.errors import FileError, LimitError
from undercroft.store import listings, shelf
from undercroft.store.library import Library
from undercroft.web.packs import Packs

ALIKE = [
    ("x" * 60 + " one", "x" * 60 + " two"),
    ("🐉", "💀"),
    ("かぎ", "かき"),
    ("a b", "a-b"),
    ("The Crypt", "Crypt"),
    ("café", "cafe"),
    ("?", "!"),
]


@pytest.fixture
def library():
    return Library()


def start(library, name, coins=0, **options):
    play = begin(quiet("realms"), 1)
    play.delve.state.coins = coins
    game = library.start(play, name, **options)
    game.close()
    return game.key


def coins(library, name):
    return library.resume(library.games.find(name).key).play.view.coins


@pytest.mark.parametrize(("first", "second"), ALIKE)
def test_two_names_never_share_a_game(library, first, second):
    start(library, first, 1)
    assert library.games.called(second) is None
    start(library, second, 2, force=True)
    assert [coins(library, first), coins(library, second)] == [1, 2]


@pytest.mark.parametrize(("first", "second"), ALIKE[:3])
def test_a_name_that_was_never_saved_resumes_nothing(library, first, second):
    start(library, first)
    with pytest.raises(FileError, match="no saved game"):
        library.games.find(second)


@pytest.mark.parametrize(("first", "second"), ALIKE)
def test_two_names_never_share_a_campaign_or_a_pack(library, first, second):
    packs = Packs(library.home)
    for number, name in enumerate((first, second)):
        end(start_in(library, name, quiet("realms")))
        packs.add_monster(
            name, f'[[monster]]\nname = "Imp {number}"\nrules = "realms"\nhit_dice = 1'
        )
    kept = [library.campaign(item.key) for item in library.listing("campaign")]
    assert {campaign.name: len(campaign.chapters) for campaign in kept} == {first: 1, second: 1}
    assert {pack.name: len(pack.pack.monsters) for pack in packs.listing()} == {first: 1, second: 1}


def test_capitals_and_the_encoding_of_an_accent_make_no_new_name(library):
    start(library, "Caf\u00e9", 7)
    assert coins(library, " CAFE\u0301") == 7
    with pytest.raises(FileError, match="already a saved game called 'Caf"):
        start(library, "caf\u00e9")


@pytest.mark.parametrize(
    "name", ["../../outside", "竜の巣", "con", "NUL", "com1", "a:*?", "..", "던전" * 100]
)
def test_any_name_gives_a_file_that_every_system_can_hold(library, name):
    path = library.path("game", start(library, name))
    validate_filename(path.name + "-journal", platform="universal")
    assert path.parent == library.home / "games"
    assert library.games.find(name).name == name
    assert library.games.called(library.games.free_name(name)) is None


def test_a_name_past_the_limit_is_refused_and_not_cut(library):
    with pytest.raises(LimitError, match="limit of 200"):
        start(library, "x" * 201)


def test_a_renamed_game_keeps_its_key_and_gives_up_its_name(library):
    key = start(library, "Tuesday", 1)
    library.rename("game", key, "Friday")
    with pytest.raises(FileError, match="no saved game"):
        library.games.find("tuesday")
    start(library, "Tuesday", 2, force=True)
    assert (library.games.find("Friday").key, coins(library, "Friday")) == (key, 1)


def test_files_that_were_copied_by_hand_are_told_apart_by_their_file_names(library):
    path = library.path("game", start(library, "g", 5))
    shutil.copy(path, path.with_name("From Tom (1).game"))
    with pytest.raises(FileError, match=r"Name a file: .*From Tom \(1\)\.game"):
        library.games.find("g")
    assert coins(library, "From Tom (1).game") == 5


def test_a_listing_opens_only_the_files_that_have_changed(library, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 2**63)
    monkeypatch.setattr(shelf, "WORTH_INDEXING", 3)
    for name in "abc":
        start(library, name)
    library.listing("game")
    library.rename("game", "b", "Changed")
    opened, describe = [], listings.describe
    monkeypatch.setattr(
        listings, "describe", lambda kind, path: opened.append(path.stem) or describe(kind, path)
    )
    assert sorted(item.name for item in Library().listing("game")) == ["Changed", "a", "c"]
    assert opened == ["b"]


@pytest.mark.parametrize("index", ["", "[]", json.dumps({"g.game": 7})])
def test_a_spoiled_index_costs_nothing(library, index):
    start(library, "g", 3)
    (library.home / "cache").mkdir(exist_ok=True)
    (library.home / "cache" / "games-1.json").write_text(index)
    assert coins(Library(), "g") == 3
