import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browser import controls

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium():
    """For one module at a time: Playwright's event loop would get in the way of other tests."""
    with sync_playwright() as playwright:
        # With no real GPU, emulating one is several times slower than doing without.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    """Opens a browser of its own. A script error or a breach of the policy fails the test."""
    contexts, faults, logged = [], [], []

    def visit(url=None, *, phone=False):
        size = {"width": 390, "height": 800} if phone else {"width": 1280, "height": 800}
        context = chromium.new_context(viewport=size, has_touch=phone, reduced_motion="reduce")
        contexts.append(context)
        context.add_init_script(f"{{{controls.WATCH}}}")
        context.on("console", lambda line: logged.append(line.text))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.set_default_timeout(20_000)
        page.asked, page.refusing = [], False
        """Each question that the page has put, and whether the next is to be answered no."""

        def answer(dialog):
            page.asked.append(dialog.message)
            refusing, page.refusing = page.refusing, False
            dialog.dismiss() if refusing else dialog.accept()

        page.on("dialog", answer)
        page.goto(url or server.house.owner_url)
        return page

    yield visit
    for context in contexts:
        context.close()
    controls.keep(logged)
    assert faults == []
