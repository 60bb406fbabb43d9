"""What a person does at a page."""

import json
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect

from tests.web.tabletop import careful_bot, decision


def table_of(server, page):
    page.wait_for_selector("body[data-revision]")
    return server.table(unquote(urlsplit(page.url).path.split("/")[2]))


def caught_up(page, table):
    page.wait_for_selector(f'body[data-revision="{table.play.revision}"]', state="attached")


def choose(page, option, text=""):
    """Press an option's button. Where it has none in sight, type it."""
    revision = page.get_attribute("body", "data-revision")
    button = page.locator(f"#choices button[data-option={json.dumps(option)}]").first
    if page.locator("#choices .answer").count():
        page.click("#choices .answer button")
    elif not text and button.is_visible():
        button.press("Enter")
    else:
        page.fill("#command input", f"{option} {text}")
        page.keyboard.press("Enter")
    page.wait_for_selector(f'body:not([data-revision="{revision}"])', state="attached")


def play_to_the_end(server, page):
    table = table_of(server, page)
    bot = careful_bot(table.play)
    while not table.play.view.over:
        assert table.play.revision < 400
        choose(page, *decision(bot, table.play))
    return table.play.view.over


def join(visit, link, name, character, **options):
    page = visit(link, **options)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()
    claim = page.get_by_role("button", name=f"Play {character}")
    expect(claim).to_be_in_viewport()
    claim.click()
    expect(page.locator(".mine")).to_contain_text(character)
    return page


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def eventually(page, truth):
    """For what is stored, which no locator can wait for."""
    for _ in range(400):
        if truth():
            return
        page.wait_for_timeout(50)
    raise AssertionError("it never came true")


def seat(server, visit, host, name, *characters, **options):
    """A guest's page at the table of a `tabletop.Person`."""
    page = visit(
        f"{server.url}/games/{host.key}?invitation={host.table.seating.invitation}", **options
    )
    page.get_by_label("Your name").fill(name)
    press(page, "Take a seat")
    page.wait_for_selector("body[data-revision]")
    page.member = host.table.seating.guests[-1].id
    for character in characters:
        host.must("assign", character=character, to=page.member)
    return page


def hosts_page(server, visit, host, **options):
    page = visit(**options)
    page.goto(f"{server.url}/games/{host.key}#new")
    caught_up(page, host.table)
    return page


def fits_its_screen(page):
    return page.evaluate(
        "[document.documentElement, ...document.querySelectorAll('#pages, #key, dialog[open]')]"
        ".every((box) => box.scrollWidth <= box.clientWidth)"
    )
