import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.conformance.players import adventure
from tests.mishaps import read_only
from tests.store.games import end, quiet
from undercroft.adventure.contents import Item
from undercroft.api.playing import begin
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.state import Legacy
from undercroft.errors import FileError, OptionError
from undercroft.store.library import Library

SWORD = Legacy(Item(id="sword", name="Widow's Needle", value=5), "Ash bore it.")


def finish_first(library):
    play = begin(quiet("realms"), 1)
    play.delve.world.legacies.append(SWORD)
    play.delve.state.coins = 777
    play.delve.state.heroes[0].status = "dead"
    game = library.start(play, campaign="Saga")
    game.choose("withdraw")
    return game


def test_survivors_and_their_purse_go_on_and_the_gaps_are_filled():
    library = Library()
    first = finish_first(library).play.view
    second = begin(adventure("realms", 2), 1, campaign=library.campaign("saga")).view
    assert [hero.name for hero in second.heroes[:3]] == [hero.name for hero in first.heroes[1:]]
    assert len({hero.id for hero in second.heroes}) == 4
    assert second.coins >= 777


def test_a_game_is_counted_once_however_often_it_is_opened():
    library = Library()
    library.resume(finish_first(library).label.name)
    assert len(library.campaign("saga").chapters) == 1


def test_a_legacy_waits_in_the_next_adventure_until_it_is_found():
    library = Library()
    finish_first(library)
    for found in (False, True):
        play = begin(adventure("realms", 2), 1, campaign=library.campaign("saga"))
        game = library.start(play, campaign="Saga")
        (area,) = game.play.delve.world.heirlooms
        with game.changing() as play:
            if found:
                play.rule(json.dumps({"do": "go", "area": area}))
            play.rule(json.dumps({"do": "end", "ending": "withdrew"}))
    assert "You take Widow's Needle." in [entry.text for entry in game.journal()]
    campaign = library.campaign("saga")
    assert campaign.legacies == ()
    assert "Widow's Needle" in [item.name for item in campaign.pack]


def test_a_campaign_exports_to_one_file_and_imports_elsewhere(tmp_path):
    library, elsewhere = Library(), Library(tmp_path / "elsewhere")
    finish_first(library)
    text = library.export_campaign("Saga")
    assert elsewhere.campaign(elsewhere.import_campaign(text, "saga.json")) == library.campaign(
        "Saga"
    )
    with pytest.raises(FileError, match="damaged"):
        elsewhere.import_campaign(text.replace('"roster":[{', '"roster":[7,{'), "saga.json")


def test_a_campaign_keeps_to_its_rules():
    library = Library()
    finish_first(library)
    with pytest.raises(OptionError, match="convert"):
        begin(adventure("diceless"), 1, campaign=library.campaign("saga"))


def endings(library, name="Saga"):
    return [chapter.ending for chapter in library.campaign(name).chapters]


def test_an_ending_that_is_taken_back_is_replaced_by_the_next():
    library = Library()
    game = finish_first(library)
    game.rewind()
    end(game, "won")
    assert endings(library) == ["won"]
    copy, _ = library.restore(
        "game", game.label.name, library.points("game", game.label.name)[-1].number
    )
    end(library.resume(copy), "lost")
    assert endings(library) == ["lost"]


def test_a_game_follows_its_campaign_to_a_new_name_but_not_its_name_to_a_new_campaign():
    library = Library()
    game = library.start(begin(adventure("realms"), 1), campaign="Saga")
    library.rename("campaign", "Saga", "Epic")
    library.keep_campaign(Campaign("Saga", "realms"))
    end(game, "won")
    assert (endings(library, "Epic"), endings(library)) == (["won"], [])


def test_an_ending_that_could_not_reach_its_campaign_is_added_later():
    library = Library()
    game = library.start(begin(adventure("realms"), 1), campaign="Saga")
    with read_only(library.home / "campaigns"):
        end(game, "won")
    assert library.listing("campaign")[0].detail == "0 adventures."
    assert endings(library) == ["won"]


def test_a_damaged_campaign_is_restored_and_picks_up_its_finished_games():
    library = Library()
    finish_first(library).close()
    before = library.campaign("Saga")
    with closing(sqlite3.connect(library.path("campaign", "Saga"))) as db:
        db.executescript("UPDATE campaign SET json = '{' WHERE n = 2")
    with pytest.raises(FileError, match="saves restore Saga --campaign"):
        library.campaign("Saga")
    name, point = library.restore("campaign", "Saga")
    assert (point.number, library.campaign(name)) == (1, replace(before, name="Saga 2"))


def test_a_campaign_restored_to_an_earlier_point_stays_there():
    library = Library()
    finish_first(library)
    name, _ = library.restore("campaign", "Saga", 1)
    assert (endings(library, name), endings(library)) == ([], ["withdrew"])
