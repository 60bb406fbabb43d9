"""Folded choices, foes' intents, the room's things and the dead, by the page's own buttons."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import eventually, fits_its_screen, hosts_page, press
from tests.web.tabletop import den
from undercroft.adventure.contents import Feature

pytestmark = pytest.mark.browser
SHELVES = Feature(
    id="s", name="the shelves", kind="curiosity", glyph="shelves", closer="They lean."
)


def furnished():
    adventure = den({}, {}, count=4)
    areas = tuple(
        area.model_copy(update={"features": (SHELVES.model_copy(update={"id": f"s{area.id}"}),)})
        for area in adventure.areas
    )
    return adventure.model_copy(update={"areas": areas})


@pytest.mark.parametrize("phone", [False, True])
def test_a_folded_search_is_found_in_its_drawer(server, visit, phone):
    host = server.owner(server.game(furnished()))
    page = hosts_page(server, visit, host, phone=phone)
    search = page.locator("[data-option='search:shelves']")
    expect(search).to_be_hidden()
    assert page.locator("#choices button.choice:visible").count() <= 8
    page.locator(".folded summary", has_text="The shelves").click()
    search.click()
    eventually(page, lambda: "search/s1" in host.table.play.delve.world.attempted)
    assert fits_its_screen(page)


@pytest.mark.parametrize("phone", [False, True])
def test_foes_show_their_intent_and_the_shelves_can_be_toppled(server, visit, phone):
    host = server.owner(server.game(furnished()))
    with host.table.game.changing() as play:
        play.rule('{"do": "go", "area": "2"}')
        if not play.view.fighting:
            play.choose(next(c.id for c in play.prompt().choices if c.verb == "attack"))
        while play.prompt().interrupts:
            play.choose("never")
    page = hosts_page(server, visit, host, phone=phone)
    expect(page.locator(".foe .tag", has_text="going for").first).to_be_attached()
    press(page, "Topple the shelves")
    eventually(page, lambda: "prop/s2" in host.table.play.delve.world.attempted)
    assert fits_its_screen(page)


def test_the_dead_are_buried_and_the_ending_says_where(server, visit):
    host = server.owner(server.game(furnished()))
    with host.table.game.changing() as play:
        play.rule('{"do": "status", "hero": "1", "status": "dead"}')
    page = hosts_page(server, visit, host)
    press(page, "Bury")
    eventually(page, lambda: host.table.play.delve.world.remains == {"1": "buried"})
    page.locator(".folded summary", has_text="Give up").click()
    press(page, "Give up the adventure")
    expect(page.locator(".spoils")).to_contain_text("buried in the Room 1")
