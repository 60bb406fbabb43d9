import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from undercroft.api import reading

pytestmark = pytest.mark.browser
WORDS = "A <b>bold</b> smell of tar."


def test_an_adventure_is_prepared_edited_and_downloaded(server, visit):
    page = visit()
    page.get_by_role("link", name="Prepare an adventure").click()
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Seed").fill("bench")
    page.get_by_label("Rooms on a floor").fill("5")
    page.select_option("[name=layout]", "slog")
    page.get_by_role("button", name="Make the adventure").click()
    expect(page.locator("#verdict")).to_contain_text("the goal can be won")
    path = server.library.adventure_path(page.url.rpartition("/")[2])
    made = reading.load(path)

    page.locator("[data-area='4']").dispatch_event("pointerdown", {"button": 0})
    page.locator("[data-area='4']").dispatch_event("click")
    expect(page.locator("#area-4.chosen")).to_be_in_viewport()
    page.get_by_role("button", name="Find area 2 on the map").click()
    expect(page.locator(".map-area.chosen")).to_have_attribute("data-area", "2")

    page.get_by_role("button", name="Edit area 2").click()
    page.locator("[name$='/read_aloud']").fill(WORDS)
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator("#area-2 .read-aloud")).to_have_text(WORDS)
    page.get_by_role("button", name="Lock area 2").click()
    expect(page.get_by_role("button", name="Reroll area 2")).to_be_disabled()
    before = page.inner_text("#key")
    page.get_by_role("button", name="Reroll unlocked rooms").click()
    expect(page.locator("#key")).not_to_have_text(before, use_inner_text=True)
    expect(page.locator("#area-2 .read-aloud")).to_have_text(WORDS)
    assert [a.scenes for a in reading.load(path).areas] != [a.scenes for a in made.areas]

    page.get_by_role("button", name=f"Edit area {made.goal}").click()
    for door in page.locator(".part:has([name$='/kind'])").all():
        door.locator("summary").click()
        door.get_by_label("Kind of door").select_option("secret")
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator(".broken")).to_contain_text("secret")
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict")).to_contain_text("the goal can be won")

    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Games").fill("3")
    page.get_by_role("button", name="Have bots play it").click()
    expect(page.locator(".playtest-report")).to_contain_text("3")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.click("[name=to][value=pdf]")
    assert download.value.suggested_filename.endswith(".pdf")
    assert "smell of tar" in "".join(
        p.extract_text() for p in PdfReader(download.value.path()).pages
    )


def test_the_dice_tray_rolls_and_the_library_renames_and_deletes(server, visit, goblins):
    server.library.add_adventure(goblins)
    page = visit()
    page.get_by_role("button", name="Rename, export or delete The Test").click()
    page.get_by_role("textbox", name="Name").fill("Goblin Hall")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Rename, export or delete Goblin Hall").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("Those that you prepare are kept here.")).to_be_visible()
    page.get_by_role("link", name="Dice tray").click()
    page.get_by_role("button", name="2d6").click()
    expect(page.locator("#tray .die")).to_have_count(2)
    expect(page.locator(".odds")).to_contain_text("16.67%")
