import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import eventually, hosts_page, press
from tests.web.test_story import told

pytestmark = pytest.mark.browser


def test_players_weigh_the_evidence_and_earn_the_best_ending(server, visit):
    host = server.host(told())
    host.choose("go:east-1")
    page = hosts_page(server, visit, host)
    press(page, "State your conclusion")
    expect(page.locator(".question")).to_contain_text("Who took it?")
    press(page, "The cook did it.")
    eventually(page, lambda: host.table.play.delve.world.concluded == ["cook"])
    press(page, "Notes")
    expect(page.locator("[data-key=inquiry]")).to_contain_text("The answer: The cook did it.")
    page.keyboard.press("Escape")
    host.choose("go:east-1")
    press(page, "Ring")
    expect(page.locator(".finis")).to_contain_text("The best ending")


def test_a_referee_on_paper_lets_time_pass(server, visit):
    host = server.host(told(), "paper")
    page = hosts_page(server, visit, host)
    page.locator("summary", has_text="Time and endings").click()
    page.get_by_label("Minutes").fill("15")
    press(page, "Let them pass")
    expect(page.locator("[data-key=goings-on]")).to_contain_text("in 4, on patrol")
    assert host.table.play.view.minutes == 15
