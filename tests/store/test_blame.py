"""A bug of ours is never reported as a damaged file."""

from contextlib import closing

import pytest

from tests.store.games import small, start_in
from undercroft.api.saves import bring_in
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.game import Crawl
from undercroft.errors import FileError
from undercroft.store.library import Library

pytestmark = pytest.mark.parametrize("bug", [KeyError, ValueError, TypeError, RecursionError])


@pytest.fixture
def library():
    library = Library()
    start_in(library, "saga", small("realms"), "game").close()
    return library


def break_with(monkeypatch, owner, method, bug):
    def broken(*args):
        raise bug("ours")

    monkeypatch.setattr(owner, method, broken)


def test_a_bug_in_opening_a_game_shows_as_itself_and_costs_nothing(library, monkeypatch, bug):
    with monkeypatch.context() as patch:
        break_with(patch, Crawl, "moves", bug)
        for use in (library.resume, library.export_game, lambda key: library.restore("game", key)):
            with pytest.raises(bug, match="ours"):
                use("game")
    with closing(library.resume("game")) as game:
        assert game.play.prompt().choices


def test_so_does_a_bug_in_reading_a_campaign(library, monkeypatch, bug):
    break_with(monkeypatch, Campaign, "heroes", bug)
    with pytest.raises(bug, match="ours"):
        library.campaign("saga")


def test_a_strangers_game_that_the_rules_fail_on_is_not_called_damaged(library, monkeypatch, bug):
    exported = library.export_game("game")
    break_with(monkeypatch, Crawl, "moves", bug)
    with pytest.raises(FileError, match=rf"{bug.__name__}.*a bug in Undercroft") as refusal:
        bring_in(library, exported, "gift.game")
    assert "damaged" not in str(refusal.value)
