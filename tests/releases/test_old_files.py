"""The files of every format version open, whole, and can be played on.

Nothing here expects a roll, a figure or a sentence from today's rules: only what the files hold.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import undercroft
from tests.conformance.players import carefully
from tests.releases.keepsakes import HERE, adventure_facts, campaign_facts
from tests.store.games import RULES, end
from undercroft import cli
from undercroft.adventure.model import FORMAT_VERSION
from undercroft.api import homebrew, making
from undercroft.api.playing import begin
from undercroft.api.saves import bring_in
from undercroft.crawl import codec
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.state import World
from undercroft.engine.runner import Progress
from undercroft.store import campaigns, gamefile
from undercroft.store.library import Library
from undercroft.web.tables.seating import Seating
from undercroft.web.tables.table import SeatedGame

VERSIONS = sorted(int(path.parent.name) for path in HERE.glob("*/facts.json"))
every_game = pytest.mark.parametrize("rules", RULES)


@pytest.fixture(params=VERSIONS)
def kept(request, tmp_path):
    """A copy, since playing changes it."""
    asked = request.node.callspec.params
    name = asked.get("rules") or asked.get("name")
    if name in RULES and not (HERE / str(request.param) / "adventures" / f"{name}.json").exists():
        pytest.skip(f"{name} came after this version")
    return Path(shutil.copytree(HERE / str(request.param), tmp_path / "kept"))


@pytest.fixture
def facts(kept):
    return json.loads((kept / "facts.json").read_text("utf-8"))


def play_on(play, choose, moves=25):
    player, before = carefully(play.rules, 1), play.revision
    while not play.view.over and play.revision < before + moves:
        choose(player(play))
    assert play.revision > before


def test_the_newest_format_has_its_fixtures():
    newest = max(
        FORMAT_VERSION,
        len(gamefile.FORMAT.migrations),
        len(campaigns.FILE.migrations),
        len(campaigns.MIGRATIONS) + 1,
    )
    assert set(range(1, newest + 1)) <= set(VERSIONS), f"Run scripts/write-release.py {newest}"


@pytest.mark.parametrize("name", [*RULES, "homebrew"])
def test_an_adventure_is_read_drawn_played_rerolled_and_converted(kept, facts, name):
    shutil.rmtree(kept / "pack")
    adventure = undercroft.load(kept / "adventures" / f"{name}.json")
    assert adventure_facts(adventure) == facts[name]["adventure"]
    assert len(undercroft.outline(adventure)["areas"]) == len(adventure.areas)
    assert undercroft.map_svg(adventure).startswith("<svg")
    play_on(play := begin(adventure, 1), play.choose)
    other = "d6" if adventure.rules == "realms" else "realms"
    for changed in (making.reroll(adventure, "2", 1), making.convert(adventure, other)):
        assert (changed.title, changed != adventure) == (adventure.title, True)


@every_game
@pytest.mark.parametrize("how", ["in its folder", "imported"])
def test_a_paused_game_is_answered_and_played_to_an_end(kept, facts, rules, how):
    library, then = Library(kept / "home"), facts[rules]
    if how == "imported":
        library = Library()
        for file in (f"home/games/{rules}.game", f"{rules}.campaign.json"):
            bring_in(library, (kept / file).read_bytes(), file)
    assert not any(item.fault for item in library.listing("game"))
    with closing(library.resume(rules)) as game:
        view, journal = game.play.view, [entry.plain() for entry in game.journal()]
        assert adventure_facts(game.play.site.adventure) == then["adventure"]
        assert journal[: len(then["journal"])] == then["journal"]
        assert [hero.name for hero in view.heroes] == then["heroes"]
        assert list(view.entered) == then["entered"]
        assert [guest.name for guest in Seating.of(game).guests] == ["Edda"] * (how != "imported")
        if game.play.revision == then["revision"]:
            assert (game.play.prompt().interrupts, view.fighting) == (True, True)
        else:  # the rules of that move have changed, and the table is told what became of it
            assert len(journal) > len(then["journal"])
        play_on(game.play, game.choose)
        end(game)
    assert len(library.campaign(rules).chapters) == 2


@every_game
def test_the_first_point_of_a_game_is_restored(kept, facts, rules):
    library = Library(kept / "home")
    assert library.points("game", rules)[0].number == facts[rules]["revision"]
    with closing(library.resume(library.restore("game", rules, 0)[0])) as game:
        assert list(game.play.view.entered) == facts[rules]["entered"][:1]


@every_game
def test_a_campaign_and_its_export_go_on_to_a_new_adventure(kept, facts, rules):
    text, elsewhere = (kept / f"{rules}.campaign.json").read_text("utf-8"), Library()
    campaign = elsewhere.campaign(elsewhere.import_campaign(text, "export"))
    assert campaign == Library(kept / "home").campaign(rules)
    assert campaign_facts(campaign) == facts[rules]["campaign"]
    play = begin(undercroft.generate(rules=rules, seed=2, rooms=3), 1, campaign=campaign)
    assert set(facts[rules]["campaign"]["roster"]) <= {hero.name for hero in play.view.heroes}
    play_on(play, play.choose, moves=5)


def lost(old, new, path=""):
    """The paths of the fields of `old` that `new` lacks."""
    if isinstance(old, dict):
        for key, value in old.items():
            yield from lost(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key}"]
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            yield from lost(before, after, f"{path}[]")


@every_game
def test_no_stored_field_is_dropped_without_a_migration(kept, rules):
    """A field that has been renamed would quietly take its default."""
    library, ruleset = Library(kept / "home"), find_ruleset(rules)
    library.resume(rules).close()
    pairs = []
    with closing(sqlite3.connect(library.path("game", rules))) as db:
        for (text,) in db.execute("SELECT json FROM snapshots"):
            stored = json.loads(text)
            for migration in ruleset.migrations[stored.get("version", 1) - 1 :]:
                stored["state"] = migration(stored["state"])
            state = ruleset.codec.decode(json.dumps(stored["state"]).encode())
            progress = codec.from_plain(stored["progress"], Progress)
            pairs += [(stored["state"], state), (stored["progress"], progress)]
        for (text,) in db.execute("SELECT json FROM worlds"):
            pairs.append((json.loads(text), codec.from_json(text, World)))
    campaign = library.campaign(rules)
    pairs += zip(campaign.roster, campaign.heroes(ruleset), strict=True)
    assert {path for old, new in pairs for path in lost(old, codec.to_plain(new))} == set()


def test_a_pack_with_every_table_is_sound_and_makes_adventures(kept):
    pack = homebrew.read(kept / "pack")
    tables = (pack.theme, pack.stories, pack.factions, pack.rooms, pack.scenes, pack.mysteries)
    assert all((*tables, pack.items, pack.names, pack.words, pack.monsters, pack.house_rules))
    assert cli.run(["pack", "check", str(kept / "pack")]) == 0
    for rules in RULES:
        adventure = undercroft.generate(rules=rules, seed=1, rooms=5, pack=kept / "pack")
        assert adventure.title == "Short Weight"


@pytest.fixture
def rivals(tmp_path):
    """Version 1 let a campaign have several games open: two that are up to date, and one stale."""
    return Library(Path(shutil.copytree(HERE / "1" / "rivals", tmp_path / "rivals")))


def test_a_campaign_with_two_open_games_loses_neither(rivals):
    keys = {name: rivals.games.find(name).key for name in ("かぎ", "other", "stale")}
    assert sorted(game.name for game in rivals.under_way("saga")) == ["other", "かぎ"]
    purses = []
    for name in ("stale", "other", "かぎ"):
        with closing(rivals.resume(keys[name])) as game:
            end(game)
        purses.append(rivals.campaign("saga").supplies.coins)
    assert purses == [100, 300, 300]
    kept = [rivals.campaign(rivals.keep_party(keys[name])) for name in ("stale", "かぎ")]
    assert [campaign.supplies.coins for campaign in kept] == [50, 200]


def test_an_old_file_that_bears_another_name_is_not_taken_for_it(rivals):
    assert rivals.games.find("かぎ").key == "かき"
    with pytest.raises(undercroft.UndercroftError, match="no saved game"):
        rivals.games.find("かき")


def test_an_old_whisper_stays_with_the_player_who_had_the_character(rivals):
    with closing(rivals.resume("かき")) as game:
        table = SeatedGame(game)
        table.seating.holders["1"] = "guest-2"
        stories = [game.journal(table.listener(guest)) for guest in ("guest-1", "guest-2")]
    assert ["Psst" in story[-1].text for story in stories] == [True, False]
