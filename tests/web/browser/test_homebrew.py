import pytest
from playwright.sync_api import expect

from undercroft.api import homebrew, reading

pytestmark = pytest.mark.browser
NAME = "Grue <img src=x>"


def test_a_monster_is_built_by_keyboard_tried_saved_and_put_in_a_room(server, visit):
    page = visit()
    page.get_by_role("link", name="Homebrew", exact=True).press("Enter")
    page.get_by_role("link", name="Build a monster").press("Enter")
    page.get_by_label("Name", exact=True).focus()
    page.keyboard.type(NAME)
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    page.get_by_text("Powers").press("Enter")
    page.get_by_label("Flies").press("Space")
    page.get_by_label("Fights").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("of 4 fights")
    expect(page.get_by_role("status")).to_contain_text(NAME.lower())
    page.get_by_role("button", name="Save the monster").press("Enter")
    expect(page.get_by_text("It holds 1 monster for realms.")).to_be_visible()

    page.get_by_role("link", name="Prepare an adventure with it").press("Enter")
    expect(page.get_by_role("checkbox", name="my-monsters")).to_be_checked()
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Seed").fill("grue")
    page.get_by_label("Rooms on a floor").fill("4")
    page.get_by_role("button", name="Make the adventure").click()
    page.get_by_role("button", name="Edit area 1", exact=True).click()
    page.get_by_text("Add monsters").click()
    page.select_option("[name='new/monster']", NAME)
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator("#area-1")).to_contain_text(NAME.lower())
    adventure = reading.load(server.library.adventure_path(page.url.rpartition("/")[2]))
    grue = homebrew.monsters_in(adventure)[NAME]
    assert (grue.hit_dice, grue.flies) == (2, True)
    assert page.locator("img").count() == 0


def test_a_fault_leads_to_its_line_and_is_mended_in_place(server, visit):
    text = '# </textarea><b>mine</b>\n[[monster]]\nname = "Imp"\nrules = "realms"\nhit_dice = 99\n'
    page = visit()
    page.goto(f"{server.url}/packs")
    file = {"name": "imp.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Or drop in a pack").set_input_files(file)
    expect(page.locator(".faults")).to_contain_text("imp.toml, line 5, monster 'Imp', hit_dice")
    page.get_by_role("button", name="Show me").press("Enter")
    page.keyboard.type("hit_dice = 2")
    page.get_by_role("button", name="Save and check").press("Enter")
    expect(page.get_by_text("it is ready to use")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_text("utf-8") == text.replace("99", "2")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("None yet.")).to_be_visible()

    page.get_by_role("button", name="Start from the example").click()
    expect(page.get_by_text("it is ready to use")).to_be_visible()
    assert server.house.packs.read("example").texts == homebrew.example()
