import json

import pytest

from tests.conformance.players import adventure
from undercroft.adventure.contents import Item
from undercroft.api.playing import begin
from undercroft.crawl.state import Legacy
from undercroft.errors import FileError, OptionError
from undercroft.store.library import Library

SWORD = Legacy(Item(id="sword", name="Widow's Needle", value=5), "Ash bore it.")


def finish_first(library):
    play = begin(adventure("realms"), 1)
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
