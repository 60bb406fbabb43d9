import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import choose, play_to_the_end, table_of
from tests.web.tabletop import den, winning_seed
from undercroft.api import making, playing, reading
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names

pytestmark = pytest.mark.browser
MAP = Path(__file__).parents[2] / "formats/fixtures/watabou.json"


def fix_the_dice(monkeypatch, seed):
    begin = playing.begin
    monkeypatch.setattr(
        playing, "begin", lambda made, _, *more, **named: begin(made, seed, *more, **named)
    )


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_first_game_is_two_clicks_away_and_plays_to_its_end(server, visit, monkeypatch, rules):
    page = visit()
    short = partial(making.generate, seed="first", rooms=3, difficulty="easy")
    fix_the_dice(monkeypatch, winning_seed(short(rules=rules)))
    monkeypatch.setattr(making, "generate", short)
    page.get_by_role("radio", name=find_ruleset(rules).title).check()
    page.get_by_role("button", name="Play now").click()
    assert table_of(server, page).play.rules.name == rules
    assert play_to_the_end(server, page) == "won"
    expect(page.get_by_role("heading", name="The adventure is won")).to_be_visible()


def test_an_imported_map_is_played_to_its_goal(server, visit, monkeypatch):
    page = visit()
    page.get_by_role("link", name="Prepare an adventure").click()
    page.set_input_files("[name=map]", MAP)
    page.select_option("[name=difficulty]", "easy")
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Seed").fill("imported")
    page.get_by_role("button", name="Make the adventure").click()
    expect(page.locator("#key .number").first).to_be_visible()
    adventure = reading.load(server.library.adventure_path(page.url.rpartition("/")[2]))
    assert adventure.floors[0].layout == "imported"
    fix_the_dice(monkeypatch, winning_seed(adventure))
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Play on this computer").click()
    assert play_to_the_end(server, page) == "won"


@pytest.fixture
def corridor(server, visit):
    """Four rooms in a row, whose goblin is no trouble."""
    adventure = den({}, {}, {}, {}, count=1, story={"task": "Find the bell."})
    areas = tuple(area.model_copy(update={"groups": ()}) for area in adventure.areas)
    server.game(adventure.model_copy(update={"areas": areas}))
    page = visit()
    page.get_by_role("link", name="Resume").click()
    return page


def test_the_map_reveals_itself_moves_the_party_and_pans_and_zooms(corridor):
    page = corridor
    for room in "234":
        page.click("[data-exit=east-1]")
        expect(page.locator(".map-party")).to_have_attribute("data-party", room)
        expect(page.locator("[data-area]")).to_have_count(int(room))
    page.click("[data-area='1']")
    expect(page.locator(".map-party")).to_have_attribute("data-party", "1")

    before = page.locator("[data-area='2']").bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 20, before["y"] + 120)
    page.mouse.up()
    page.locator("#map").press("+")
    after = page.locator("[data-area='2']").bounding_box()
    assert after["width"] == pytest.approx(1.4 * before["width"], rel=0.02)
    assert after["y"] > before["y"] + 80
    expect(page.locator(".map-party")).to_have_attribute("data-party", "1")


def test_a_double_click_acts_once(server, corridor):
    table = table_of(server, corridor)
    corridor.locator("[data-option='go:east-1']").dblclick(delay=60)
    corridor.fill("#command input", "xyzzy")
    corridor.keyboard.press("Enter")
    expect(corridor.get_by_role("alert")).to_contain_text("not something you can do")
    assert table.play.revision == 1


def test_the_keyboard_plays_and_news_is_read_out(server, corridor):
    page = corridor
    table_of(server, page)
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.dataset.option") == "go:east-1":
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("This is room 2.")
    expect(page.locator("#choices")).to_be_focused()
    page.keyboard.type("east\n")
    expect(page.get_by_role("log")).to_contain_text("This is room 3.")
    page.get_by_role("button", name="Notes").press("Enter")
    page.get_by_text("The map in words").press("Enter")
    expect(page.locator("#notes")).to_contain_text("Room 3 (3), where you are")
    page.get_by_role("button", name="Go to Room 1").press("Enter")
    expect(page.locator(".map-party")).to_have_attribute("data-party", "1")


def test_a_resumed_game_opens_with_a_recap_and_its_journal_exports(server, corridor):
    page = corridor
    table_of(server, page)
    choose(page, "go:east-1")
    page.goto(server.url)
    page.get_by_role("link", name="Resume").click()
    recap = page.get_by_role("dialog", name="Where things stand")
    expect(recap).to_contain_text("Find the bell.")
    expect(recap).to_contain_text("Room 2: east")
    with page.expect_download() as download:
        recap.get_by_role("link", name="Export it").click()
    assert "## Room 2\n\n> This is room 2." in download.value.path().read_text("utf-8")


def test_a_character_is_typed_in_from_paper(server, visit):
    page = visit()
    page.goto(f"{server.url}/games/{server.game(den(), gather=True)}")
    page.get_by_text("Type in a character from paper").click()
    page.fill(".paper [name=name]", "Edda <i>")
    page.get_by_role("button", name="Add this character").click()
    page.locator("#party").get_by_role("button", name="Edda <i>").click()
    expect(page.get_by_role("dialog", name="Edda <i>")).to_contain_text("Hit points")


def test_a_damaged_game_is_restored_from_the_front_page(server, visit, goblins):
    owner = server.owner(server.game(goblins))
    owner.choose("go:east-1").raise_for_status()
    server.stop()
    with closing(sqlite3.connect(server.library.path("game", owner.key))) as db, db:
        db.execute("UPDATE snapshots SET json = x'00' WHERE revision = 1")
    server.start()
    page = visit()
    page.get_by_role("link", name="Restore what is left").click()
    points = page.url
    page.goto(f"{server.url}/games/{owner.key}")
    page.get_by_role("link", name="Restore what is left").click()
    page.wait_for_url(points)
    expect(page.get_by_role("option")).to_have_text(["Move 0: Room 1"])
    page.get_by_role("button", name="Restore a copy").click()
    expect(page.locator("#status")).to_contain_text("Room 1")
    assert sorted(item.damaged for item in server.library.listing("game")) == [False, True]
