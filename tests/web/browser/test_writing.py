"""A key is typed, dropped, kept, printed and played in the browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import eventually, fits_its_screen, play_to_the_end, press
from tests.web.browser.test_accessibility import audit
from tests.web.browser.test_drawing import Artist
from tests.web.browser.test_editing import second_tab
from tests.web.browser.test_preparing import download, words_in
from undercroft.adventure.site import Site
from undercroft.api import reading

pytestmark = pytest.mark.browser
TESTS = Path(__file__).parents[2]
INTERFACE = TESTS.parents[1] / "shared" / "interface.md"
MILL = """# The Mill

## 1. Yard
> Geese object.

- Exits: 2

## 2. Loft
- Monsters: 2 goblins
"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(event);
}"""


def settled(page):
    expect(page.locator("#saving")).to_have_text("Saved")
    return page


def stored(server, page):
    key = settled(page).url.split("/")[-2]
    return reading.load(server.library.adventure_path(key))


def desk(visit, text=MILL, **options):
    page = visit(**options)
    press(page, "Write your own")
    settled(page).fill("#text", text)
    return settled(page)


def texts(server):
    paths = (server.library.adventure_path(a.key) for a in server.library.listing("adventure"))
    return sorted(reading.load(path).manuscript.markdown for path in paths)


def link(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_the_map_the_check_and_what_is_played_follow_the_text(server, visit):
    page = desk(
        visit, MILL.replace("goblins", "<b>gobblins</b>") + "\n9 shillings lie\nin a sack.\n"
    )
    expect(page.locator("#faults")).to_contain_text("Use a name from its bestiary")
    expect(page.locator("#verdict")).to_contain_text("1 fault")
    expect(page.locator("#gutter .fault")).to_have_text("- Monsters: 2 <b>gobblins</b>")
    press(page, "Help")
    expect(page.locator("#bestiary")).to_contain_text("goblin")
    page.keyboard.press("Escape")
    press(page, "Line 9")
    page.keyboard.press("Shift+Home")
    page.keyboard.type("- Monsters: 2 goblins")
    expect(page.locator("#played")).to_contain_text("2 goblins, hostile")
    expect(page.locator("#verdict")).to_contain_text("The goal can be won")
    expect(page.locator("#suggestions code")).to_have_text("Treasure: 9 shillings")
    press(page, "Add it")
    assert stored(server, page).manuscript.markdown.endswith("sack.\n- Treasure: 9 shillings\n")

    for button, words in (("Room", "Wheel"), ("Read aloud", "It turns."), ("Exits", "1 (stairs)")):
        press(page, f"+ {button}")
        page.keyboard.type(words)
    assert Site(stored(server, page)).areas["3"].read_aloud == "It turns."
    press(page, "Floor 2")
    expect(page.locator("#map [data-area='3']")).to_be_attached()
    press(page, "Floor 1")
    page.locator("#map [data-area='2']").click()
    page.keyboard.type(" of Sacks")
    assert Site(stored(server, page)).areas["2"].name == "Loft of Sacks"


def test_typing_outlasts_escape_a_second_tab_and_a_restart(server, visit):
    page = desk(visit, "Only a thought, with no room yet.")
    expect(page.locator("#faults")).to_contain_text("There are no rooms")
    page.keyboard.press("Escape")
    server.restart()
    elsewhere = visit()
    elsewhere.goto(page.url)
    expect(elsewhere.locator("#text")).to_have_value("Only a thought, with no room yet.")

    server.stop()
    page.fill("#text", MILL)
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    server.start()
    tab = second_tab(page)
    expect(tab.locator("#text")).to_have_value(MILL)
    eventually(tab, lambda: stored(server, tab).title == "The Mill")

    elsewhere.fill("#text", "## 1. Another idea")
    expect(elsewhere.locator("#toast")).to_contain_text("yours is now a copy")
    assert texts(server) == [MILL, "## 1. Another idea"]


def test_it_is_stocked_undone_tested_and_printed_with_its_last_words(server, visit):
    page = desk(visit, MILL + "\n## 3.\n- Exits: 1\n\n## 4. Race\n> Water roars.\n")
    before = Site(stored(server, page)).areas
    press(page, "Stock blank rooms")
    expect(page.locator("#played")).to_contain_text("Room 3 is stocked")
    after = Site(stored(server, page)).areas
    assert after["3"].read_aloud and after["2"].groups == before["2"].groups
    press(page, "Undo")
    expect(page.locator("#text")).not_to_have_value(re.compile("stock: yes"))
    press(page, "Redo")
    expect(page.locator("#text")).to_have_value(re.compile("stock: yes"))

    press(page, "Playtest")
    page.get_by_label("Games").fill("3")
    press(page, "Have bots play it")
    expect(page.locator("#report")).to_contain_text("3 games")
    page.keyboard.press("Escape")
    for name, words in (("Print", "Herons watch."), ("Text file", "Eels too.")):
        page.fill("#text", MILL + f"\n{words}\n")
        with page.expect_download(timeout=60_000) as started:
            link(page, name)
        file = started.value
        assert words in words_in(file.suggested_filename, file.path().read_bytes())
    assert file.suggested_filename == "mill.md"
    expect(page.locator("#report")).to_contain_text("has changed")
    press(page, "Export")
    assert any(b"Eels too" in data for data in download(page, "html").values())


def test_a_drawn_map_and_an_edit_in_prepare_outlast_more_typing(server, visit):
    page = desk(visit)
    link(page, "Draw")
    artist = Artist(server, page)
    artist.press("Room 2")
    page.focus("#map")
    artist.keys("Shift+ArrowDown")
    cells = artist.site.areas["2"].cells
    link(page, "Write its key")
    settled(page).fill("#text", MILL + "- Treasure: 9 shillings\n")
    assert Site(stored(server, page)).areas["2"].cells == cells
    assert len(texts(server)) == 1
    press(page, "Make the map from the text")
    expect(page.locator("#fit")).to_be_hidden()
    assert Site(stored(server, page)).areas["2"].cells != cells
    typed = {"name": "m.txt", "mimeType": "", "buffer": b"#######\n#<1+.2#\n#..#..#\n#######\n"}
    page.set_input_files("#map-file", typed)
    expect(page.locator("#fit")).to_be_visible()
    assert len(Site(stored(server, page)).areas["2"].cells) == 4

    link(page, "Read it")
    press(page, "Edit area 1", exact=True)
    page.fill("[name='area:1/read_aloud']", "Swans object.")
    press(page, "Save changes")
    expect(page.locator("#key")).to_contain_text("Swans object.")
    link(page, "Write")
    expect(page.locator("#besides")).to_be_visible()
    page.fill("#text", MILL)
    expect(page.locator("#toast")).to_contain_text("“The Mill 2”")
    kept = server.library.adventure_path(server.library.adventures.find("The Mill 2").key)
    assert Site(reading.load(kept)).areas["1"].read_aloud == "Swans object."


def test_on_a_phone(server, visit):
    page = desk(visit, MILL + "- Exits: 7\n", phone=True)
    audit(page)
    press(page, "Map", exact=True)
    expect(page.locator("#map [data-area='2']")).to_be_in_viewport()
    press(page, "Check", exact=True)
    audit(page)
    page.get_by_role("button", name="Line 10").first.tap()
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.press("Backspace")
    page.keyboard.type("1")
    expect(page.locator("#verdict")).to_contain_text("The goal can be won")
    press(page, "Help")
    assert fits_its_screen(page)


def example_keys():
    yield pytest.param((TESTS / "formats" / "fixtures" / "key.md").read_text("utf-8"), id="ours")
    if INTERFACE.exists():
        found = re.search(r"(?s)````markdown\n(.*?)````", INTERFACE.read_text("utf-8"))
        yield pytest.param(found[1], id="interface")


@pytest.mark.parametrize("text", list(example_keys()))
def test_a_dropped_key_is_opened_and_played(server, visit, text):
    page = visit()
    page.evaluate(DROP, ["key.md", text])
    expect(page.locator("#text")).to_have_value(text)
    expect(page.locator("#verdict")).to_contain_text("The goal can be won")
    press(page, "Play", exact=True)
    press(page, "Play on this computer")
    assert play_to_the_end(server, page)
    assert server.library.listing("game")[0].name == re.search(r"(?m)^# (.+)", text)[1]


def test_the_rules_chosen_on_the_front_page_hold_for_writing_and_preparing(server, visit):
    page = visit()
    page.get_by_role("radio", name="Diceless Dungeons").check()
    press(page, "Write your own")
    assert stored(server, page).rules == "diceless"
    link(page, "Undercroft: front page")
    page.get_by_role("radio", name="Basic and Expert").check()
    page.get_by_role("link", name="Prepare an adventure").click()
    page.wait_for_url("**/prepare?*")
    expect(page.get_by_role("radio", name="Basic and Expert")).to_be_checked()
