import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# The mean of each, and how many faces it shows. A Wild Die may add more.
USUAL = {
    "d6": ("3.50", 1),
    "2d6": ("7.00", 2),
    "3d6": ("10.50", 3),
    "4d6kh3": ("12.24", 4),
    "d20": ("10.50", 1),
    "d100": ("50.50", 1),
    "4D+2": ("15.71", 4),
}


@pytest.fixture
def tray(visit):
    page = visit()
    page.get_by_role("link", name="Dice", exact=True).click()
    page.wait_for_url("**/dice")
    return page


def roll(page, dice):
    expect(page.locator("#throw")).not_to_have_attribute("aria-busy", "true")
    page.get_by_role("textbox", name="Dice").fill(dice)
    page.get_by_role("button", name="Roll").click()


def faces(page):
    return [int(face) for face in page.get_attribute("#tray .roll", "aria-label").split(",")]


def test_each_of_the_trays_buttons_rolls_its_dice(tray):
    expect(tray.locator("[data-rolls]")).to_have_text(list(USUAL))
    for dice, (mean, count) in USUAL.items():
        tray.get_by_role("button", name=dice, exact=True).click()
        expect(tray.locator("#odds")).to_contain_text(f"{dice} averages {mean}")
        assert len(faces(tray)) == count or (dice == "4D+2" and faces(tray)[0] == 6)


def test_typed_dice_are_rolled_explained_or_refused(tray):
    roll(tray, "/r 10d6>=5 [to hit]")
    expect(tray.locator("#tray")).to_contain_text("counts the dice that show 5 or more")
    expect(tray.locator("#tray b")).to_have_text(str(sum(face >= 5 for face in faces(tray))))
    roll(tray, "4dF+1")
    expect(tray.locator("#odds")).to_contain_text("averages 1.00")
    expect(tray.locator("#tray b")).to_have_text(str(sum(faces(tray)) + 1))
    expect(tray.locator("#tray p")).to_have_count(0)
    roll(tray, "d66")
    expect(tray.locator("#odds")).to_contain_text("averages 38.50")
    expect(tray.locator("#tray .die")).to_have_text(re.compile("^[1-6][1-6]$"))
    roll(tray, "1d1!")
    expect(tray.locator("#tray")).to_contain_text("the roll would never end")
    expect(tray.locator(".odds")).to_have_count(0)


def test_the_dice_are_light_with_dark_marks_in_either_theme(tray):
    roll(tray, "d6+d20")
    expect(tray.locator("#tray .die")).to_have_count(2)
    for theme in ("dark", "light"):
        tray.get_by_role("button", name="Dark mode").click()
        expect(tray.locator("html")).to_have_attribute("data-theme", theme)
        for die in tray.locator("#tray .die").all():
            picture = Image.open(BytesIO(die.screenshot())).convert("L")
            width, height = picture.size
            face = picture.crop((width // 6, height // 6, width * 5 // 6, height * 5 // 6))
            shades = sorted(face.tobytes())
            assert shades[0] < 80
            assert shades[len(shades) * 3 // 4] > 200


def test_a_rule_is_looked_up_under_each_rule_set(visit):
    page = visit()
    page.get_by_role("link", name="Rules", exact=True).click()
    page.locator("summary").get_by_text("Luck", exact=True).click()
    expect(page.get_by_text("A Luck check succeeds if")).to_be_visible()

    page.get_by_label("Look up").fill("initiative")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("details[open]").first).to_contain_text("acts first")
    page.wait_for_load_state()
    page.get_by_role("combobox").select_option("d6")
    expect(page.locator("h1")).to_have_text("Wild Die Fantasy")
    expect(page.get_by_text("Roll Acumen for initiative")).to_be_visible()
    page.locator("summary", has_text="Notice").click()
    expect(page.locator("details[open]").last).to_contain_text("Wizards of the Coast")

    page.get_by_role("combobox").select_option("diceless")
    expect(page.locator("h1")).to_have_text("Diceless Dungeons")
    page.get_by_label("Look up").fill("armor")
    page.keyboard.press("Enter")
    expect(page.get_by_text("they may give up their armour")).to_be_visible()
    page.get_by_label("Look up").fill("zzyzx")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_text("These rules have nothing on “zzyzx”.")).to_be_visible()


def test_a_search_from_a_game_keeps_its_rules_and_the_way_back(server, visit, goblins):
    key = server.game(goblins)
    page = visit()
    page.goto(f"{server.url}/rules?game={key}")
    page.get_by_label("Look up").fill("giant rat")
    page.get_by_role("button", name="Search").click()
    expect(page.locator("details[open]")).to_contain_text("agility 17")
    page.get_by_role("link", name="Back to the game").click()
    expect(page).to_have_url(f"{server.url}/games/{key}")
