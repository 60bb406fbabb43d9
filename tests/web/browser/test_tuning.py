"""What the browser makes is playtested first, behind a progress bar."""

import threading

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_preparing import stored
from undercroft.playtesting import tuning

pytestmark = pytest.mark.browser


def test_prepare_shows_its_progress_and_then_the_result(server, visit, monkeypatch):
    seen, finish = threading.Event(), tuning._with_result

    def held(*args, **options):
        seen.wait(60)
        return finish(*args, **options)

    monkeypatch.setattr(tuning, "_with_result", held)
    page = visit()
    page.goto(f"{server.url}/prepare")
    page.get_by_role("button", name="Make the adventure").click()
    expect(page.locator("progress")).to_have_attribute("value", "1", timeout=30_000)
    seen.set()
    assert stored(server, page).playtest.runs
    expect(page.get_by_text("Everyone survived in")).to_be_attached()


def test_the_playtest_can_be_skipped(server, visit):
    page = visit()
    page.goto(f"{server.url}/prepare")
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Skip the playtest").check()
    page.get_by_role("button", name="Make the adventure").click()
    assert stored(server, page).playtest is None
