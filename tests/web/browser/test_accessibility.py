import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.browser.hands import caught_up, fits_its_screen

pytestmark = pytest.mark.browser
AXE = Axe()
OPTIONS = {"resultTypes": ["violations"], "preload": False}


def audit(page):
    """What axe finds serious, in light and in dark."""
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        # Over a picture, axe would give up on contrast instead of measuring it.
        page.evaluate("document.body.style.backgroundImage = 'none'")
        for violation in AXE.run(page, options=OPTIONS).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                found += [(scheme, violation["id"], node["html"]) for node in violation["nodes"]]
    assert found == [], page.url
    assert fits_its_screen(page), page.url


def test_the_owners_pages(server, visit, goblins):
    key = server.library.add_adventure(goblins)
    points = f"/library/game/{server.game(goblins)}/points"
    page = visit(phone=True)
    audit(page)
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.set_viewport_size(size)
    for path in (
        "/prepare",
        "/party",
        "/dice?roll=2d6",
        "/rules?q=ogre",
        points,
        f"/adventures/{key}",
    ):
        page.goto(server.url + path)
        page.wait_for_selector("main form, #area-2")
        audit(page)
    page.get_by_role("button", name="Edit area 2").click()
    page.wait_for_selector("#changes")
    audit(page)


def test_drawing(server, visit, goblins):
    page = visit(phone=True)
    page.goto(f"{server.url}/draw")
    audit(page)
    page.goto(f"{server.url}/adventures/{server.library.add_adventure(goblins)}/draw")
    page.get_by_role("button", name="Room 2").click()
    page.get_by_role("radio", name="Furniture").click()
    page.wait_for_selector("#size")
    audit(page)


def test_homebrew(server, visit):
    server.house.packs.add("imp", {"imp.toml": b'[[monster]]\nname = "Imp"\nhit_dice = 99'})
    page = visit(phone=True)
    for path in ("/packs", "/packs/imp"):
        page.goto(server.url + path)
        audit(page)
    page.goto(f"{server.url}/monsters?rules=diceless")
    for fold in ("Powers", "Nature and wording"):
        page.get_by_text(fold).click()
    page.get_by_label("Name", exact=True).fill("Imp")
    page.get_by_label("Fights").fill("2")
    page.keyboard.press("Enter")
    page.wait_for_selector(".outcome")
    audit(page)


def test_the_table(server, visit, goblins):
    host = server.host(goblins, "person")
    url = f"{server.url}/games/{host.key}"
    phone = visit(f"{url}?invitation={host.table.seating.invitation}", phone=True)
    audit(phone)
    phone.get_by_label("Your name").fill("Mira")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name=re.compile("^Play ")).first.tap()
    phone.wait_for_selector("[data-option]")
    audit(phone)

    referee = visit()
    referee.goto(f"{url}#new")
    host.rule("go", area="2")
    host.rule("attack", id=goblins.areas[1].groups[0].id)
    for page in (phone, referee):
        caught_up(page, host.table)
        audit(page)
    referee.get_by_role("button", name="Table").click()
    audit(referee)
