import json
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from tests.conformance.players import adventure
from tests.mishaps import read_only
from tests.region.regions import campaign_of, mill, recorded
from tests.store.games import end, quiet, start_in
from undercroft.adventure.contents import Item
from undercroft.api.playing import begin
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.state import Legacy
from undercroft.errors import FileError, OptionError
from undercroft.region.almanac import almanac
from undercroft.store import campaigns
from undercroft.store.library import Library, UnderWayError

SWORD = Legacy(Item(id="sword", name="Widow's Needle", value=5), "Ash bore it.")


def finish_first(library):
    play = begin(quiet("realms"), 1)
    play.delve.world.legacies.append(SWORD)
    play.delve.state.coins = 777
    play.delve.state.heroes[0].status = "dead"
    game = library.start(play, campaign=Campaign("Saga", "realms"))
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
    library.resume(finish_first(library).key)
    assert len(library.campaign("saga").chapters) == 1


def test_a_legacy_waits_in_the_next_adventure_until_it_is_found():
    library = Library()
    finish_first(library)
    for found in (False, True):
        game = start_in(library, "Saga", adventure("realms", 2))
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
    text = library.export_campaign("saga")
    assert elsewhere.campaign(elsewhere.import_campaign(text, "saga.json")) == library.campaign(
        "saga"
    )
    with pytest.raises(FileError, match="damaged"):
        elsewhere.import_campaign(text.replace('"roster":[{', '"roster":[7,{'), "saga.json")


def test_a_campaign_keeps_to_its_rules():
    library = Library()
    finish_first(library)
    with pytest.raises(OptionError, match="convert"):
        begin(adventure("diceless"), 1, campaign=library.campaign("saga"))


def endings(library, name="Saga"):
    return [
        chapter.ending for chapter in library.campaign(library.campaigns.find(name).key).chapters
    ]


def test_an_ending_that_is_taken_back_is_replaced_by_the_next():
    library = Library()
    game = finish_first(library)
    game.rewind()
    end(game, "won")
    assert endings(library) == ["won"]


def test_a_campaign_starts_no_second_game_until_the_first_is_over():
    library = Library()
    first = start_in(library, "Saga", quiet("realms"), "First")
    with pytest.raises(UnderWayError, match="play --resume First"):
        start_in(library, "Saga", quiet("realms"), "Second")
    assert [game.name for game in library.listing("game")] == ["First"]
    end(first)
    start_in(library, "Saga", quiet("realms"), "Second")
    assert [game.name for game in library.under_way("saga")] == ["Second"]
    with pytest.raises(UnderWayError):
        start_in(library, "Saga", quiet("realms"), "Third")


def test_a_game_begun_from_a_campaign_that_has_since_moved_on_is_not_saved():
    library = Library()
    first = start_in(library, "Saga", quiet("realms"))
    before = library.campaign("saga")
    end(first)
    with pytest.raises(OptionError, match="moved on"):
        library.start(begin(quiet("realms"), 1, campaign=before), campaign=before)


def enrich(game, coins):
    with game.changing() as play:
        play.rule(json.dumps({"do": "set", "who": "party", "name": "coins", "value": coins}))


def test_a_restored_copy_of_a_finished_game_replaces_nothing_and_its_party_can_be_kept():
    library = Library()
    game = start_in(library, "Saga", quiet("realms"))
    enrich(game, 1572)
    end(game, "won")
    before = library.campaign("saga")
    copy = library.resume(library.restore("game", game.key, 0)[0])
    assert library.under_way("saga") == []
    enrich(copy, 3)
    end(copy)
    assert library.campaign("saga") == before
    assert library.campaign(library.keep_party(copy.key)).supplies.coins == 3
    with pytest.raises(OptionError, match="kept already"):
        library.keep_party(copy.key)


def test_an_ending_that_is_taken_back_too_late_changes_nothing():
    library = Library()
    first = finish_first(library)
    second = start_in(library, "Saga", quiet("realms"))
    first.rewind()
    end(first, "lost")
    assert (endings(library), library.campaign_of(first.key)) == (["withdrew"], None)
    end(second, "won")
    assert endings(library) == ["withdrew", "won"]


def test_an_overtaken_game_stays_so_when_the_game_that_overtook_it_is_deleted():
    library = Library()
    first = finish_first(library)
    (second := start_in(library, "Saga", quiet("realms"))).close()
    first.rewind()
    library.delete("game", second.key)
    assert (first.overtaken, library.under_way("saga")) == (True, [])
    end(first, "lost")
    assert endings(library) == ["withdrew"]


def test_a_game_comes_home_to_its_campaign_though_its_party_was_kept_elsewhere(tmp_path):
    library, laptop = Library(), Library(tmp_path / "laptop")
    game = start_in(library, "Saga", quiet("realms"))
    end(away := laptop.resume(laptop.import_game(library.export_game(game.key), "g.game")), "won")
    laptop.keep_party(away.key)
    library.import_game(laptop.export_game(away.key), "g.game")
    assert endings(library) == ["won"]


def test_the_restored_copy_of_a_damaged_game_takes_its_place():
    library = Library()
    game = start_in(library, "Saga", quiet("realms"))
    for coins in (10, 20):
        enrich(game, coins)
    game.close()
    with closing(sqlite3.connect(library.path("game", game.key))) as db:
        db.executescript("UPDATE snapshots SET json = x'00' WHERE revision = 2")
    end(library.resume(library.restore("game", game.key)[0]))
    assert library.campaign("saga").supplies.coins == 10


@pytest.mark.parametrize(("moves_away", "counted"), [(0, 1), (2, 2)])
def test_a_game_that_comes_home_counts_if_it_has_been_played_further(tmp_path, moves_away, counted):
    library, laptop = Library(), Library(tmp_path / "laptop")
    game = start_in(library, "Saga", quiet("realms"))
    away = laptop.resume(laptop.import_game(library.export_game(game.key), "g.game"))
    enrich(game, 1)
    for _ in range(moves_away):
        enrich(away, 2)
    home = library.resume(library.import_game(laptop.export_game(away.key), "g.game"))
    assert len(library.under_way("saga")) == 1
    for one in (home, game) if counted == 1 else (game, home):
        end(one)
    assert library.campaign("saga").supplies.coins == counted


def test_a_changed_digit_in_a_campaign_is_damage():
    library = Library()
    finish_first(library).close()
    path = library.path("campaign", "saga")
    path.write_bytes(path.read_bytes().replace(b"[777,", b"[977,"))
    assert library.listing("campaign")[0].damaged
    with pytest.raises(FileError, match="changed since it was saved"):
        library.campaign("saga")


def test_no_changed_byte_gives_another_campaign():
    library = Library()
    finish_first(library).close()
    path = library.path("campaign", "saga")
    data, whole = path.read_bytes(), campaigns.read(path)
    headers = [page + n for page in range(4096, len(data), 4096) for n in range(16)]
    for at in (*headers, *Random(1).sample(range(len(data)), 150)):
        path.write_bytes(data[:at] + bytes([data[at] ^ 3]) + data[at + 1 :])
        with suppress(FileError):
            assert campaigns.read(path) == whole


def test_a_game_follows_its_campaign_to_a_new_name_but_not_its_name_to_a_new_campaign():
    library = Library()
    game = start_in(library, "Saga", adventure("realms"))
    library.rename("campaign", "saga", "Epic")
    library.keep_campaign(Campaign("Saga", "realms"))
    end(game, "won")
    assert (endings(library, "Epic"), endings(library)) == (["won"], [])


def test_an_ending_that_could_not_reach_its_campaign_is_added_later():
    library = Library()
    game = start_in(library, "Saga", adventure("realms"))
    with read_only(library.home / "campaigns"):
        end(game, "won")
    assert library.listing("campaign")[0].detail == "0 adventures."
    assert endings(library) == ["won"]


def test_a_damaged_campaign_is_restored_and_picks_up_its_finished_games():
    library = Library()
    finish_first(library).close()
    before = library.campaign("saga")
    with closing(sqlite3.connect(library.path("campaign", "saga"))) as db:
        db.executescript("UPDATE campaign SET json = '{' WHERE n = 2")
    with pytest.raises(FileError, match="saves restore Saga --campaign"):
        library.campaign("saga")
    name, point = library.restore("campaign", "saga")
    assert (point.number, library.campaign(name)) == (1, replace(before, name="Saga 2"))


def test_a_campaign_restored_to_an_earlier_point_stays_there():
    library = Library()
    finish_first(library)
    name, _ = library.restore("campaign", "saga", 1)
    assert (endings(library, name), endings(library)) == ([], ["withdrew"])


def test_a_long_chronicle_is_packed_away_and_loses_no_line(tmp_path):
    campaign, lines = campaign_of(mill(), sites=12), []
    while campaign.region.jobs:
        campaign = recorded(campaign, "saved", note=f"Evening {len(campaign.chapters)}")
        lines += campaign.region.last_chapter
    assert len(campaign.region.chronicle) < len(lines)
    library = Library()
    text = library.export_campaign(library.keep_campaign(campaign))
    back = library.campaign(library.import_campaign(text, "saga.json"))
    assert list(almanac(back, referee=True).chronicle[1:]) == lines
    with pytest.raises(FileError, match="cannot be read"):
        library.import_campaign(text.replace('"annals":"', '"annals":"AAAA'), "saga.json")
