"""Whole journeys by the pages' own buttons, and then a look at what is stored."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.store.games import end, quiet, start_in
from tests.web.browser.hands import (
    eventually,
    hosts_page,
    play_to_the_end,
    press,
    seat,
    table_of,
)
from tests.web.browser.test_playing import fix_the_dice
from tests.web.tabletop import winning_seed
from undercroft.api import making

pytestmark = pytest.mark.browser


@pytest.fixture
def quick_adventures(monkeypatch):
    adventures = {rules: quiet(rules) for rules in ("realms", "d6")}
    monkeypatch.setattr(making, "generate", lambda rules="realms", **_: adventures[rules])


def give_up(server, page):
    table = table_of(server, page)
    page.locator("summary", has_text="Give up").click()
    press(page, "Give up the adventure")
    while not table.play.view.over:  # a level or a legacy may be asked about
        if page.locator(".urgent button").count():
            page.locator(".urgent button").first.click()
        page.wait_for_timeout(100)
    return table.play


def go_on(server, page, button):
    url = page.url
    press(page, button)
    page.wait_for_url(lambda now: now.partition("#")[0] != url.partition("#")[0])
    return table_of(server, page)


def next_job(server, page, link="Home, and the next job"):
    page.get_by_role("link", name=link).click()
    return go_on(server, page, "Set out for")


def goods(play):
    view = play.view
    sheets = [
        (
            hero.name,
            hero.level,
            hero.experience,
            hero.weapon,
            hero.armour,
            hero.spares,
            hero.wonders,
        )
        for hero in view.heroes
        if hero.living
    ]
    return sheets, view.coins, [thing for thing in view.pack if thing.kind in ("goods", "gear")]


def test_two_endings_leave_one_campaign_with_the_survivors_and_their_goods(
    server, visit, monkeypatch
):
    page = visit()
    short = partial(making.generate, seed="first", rooms=3, difficulty="easy")
    fix_the_dice(monkeypatch, winning_seed(short()))
    monkeypatch.setattr(making, "generate", short)
    page.get_by_text("Your own characters, or a campaign").click()
    page.get_by_label("Campaign").first.fill("The 🐉 Saga")
    press(page, "Play now")
    assert play_to_the_end(server, page) == "won"
    first = table_of(server, page).play
    card = page.locator(".finis")
    expect(card).to_contain_text(first.site.adventure.story.ending[:40])
    expect(card).to_contain_text(f"Purse{first.view.money}", ignore_case=True)
    expect(card).to_contain_text(
        re.compile(r"Level \d, with \d+ experience Before: level 1, with 0")
    )
    expect(card).to_contain_text("FallenNobody")

    monkeypatch.setattr(making, "generate", lambda **_: first.site.adventure)
    assert goods(next_job(server, page).play) == goods(first)
    second = give_up(server, page)
    assert goods(next_job(server, page).play) == goods(second) == goods(first)
    (saved,) = server.library.listing("campaign")
    campaign = server.library.campaign(saved.key)
    assert (saved.name, [c.ending for c in campaign.chapters]) == (
        "The 🐉 Saga",
        ["won", "withdrew"],
    )
    assert campaign.supplies.coins == first.view.coins


def test_a_party_with_no_campaign_is_kept_left_or_lost(server, visit, quick_adventures):
    host = server.host(quiet("realms"), "person")
    host.rule("set", who="party", name="coins", value=777)
    host.rule("end", ending="won")
    page = hosts_page(server, visit, host)
    host.key = go_on(server, page, "Start afresh").game.key
    assert (host.table.play.view.coins != 777, server.library.listing("campaign")) == (True, [])
    host.rule("end", ending="lost")
    expect(page.locator(".finis")).to_contain_text(host.table.play.view.heroes[0].name)
    host.key = go_on(server, page, "Another adventure").game.key
    host.rule("set", who="party", name="coins", value=888)
    host.rule("end", ending="won")
    assert go_on(server, page, "Another adventure, with this party").play.view.coins == 888
    assert len(server.library.listing("campaign")) == 1


def test_guests_and_the_shared_screen_go_on_with_the_host(server, visit, quick_adventures):
    host = server.host(quiet("realms"), "person")
    player, referee = (
        seat(server, visit, host, "Mira", "2", phone=True),
        hosts_page(server, visit, host),
    )
    press(referee, "Table")
    with referee.expect_popup() as opened:
        referee.get_by_role("link", name="Map for a shared screen").click()
    screen = opened.value
    referee.keyboard.press("Escape")
    host.rule("go", area="2")
    expect(screen.locator("[data-area]")).to_have_count(2)
    host.rule("end", ending="won")
    player.get_by_role("link", name="Read the journal").click()
    with player.expect_download() as download:
        player.get_by_role("link", name="Markdown").click()
    assert "You have won" in download.value.path().read_text("utf-8")
    player.go_back()
    expect(player.locator(".finis")).to_contain_text("taken along")

    table = go_on(server, referee, "Another adventure, with this party")
    for page in (player, screen):
        page.wait_for_url(re.compile(f"/games/{table.game.key}"))
    press(referee, "Set out for")
    host.key = table.game.key
    host.rule("go", area="1")
    expect(screen.locator("[data-area]")).to_have_count(1)
    expect(player.locator(".mine")).to_contain_text(table.play.view.heroes[1].name)
    assert [guest.name for guest in table.seating.guests] == ["Mira"]


def test_the_form_says_what_a_campaign_has_settled(server, visit, quick_adventures):
    end(start_in(server.library, "Saga", quiet("d6"), "First"))
    page = visit()
    form = page.locator(".welcome form")
    page.get_by_text("Your own characters, or a campaign").click()
    form.get_by_label("Choose or make").check()
    form.get_by_label("Campaign").fill("saga")
    expect(form.get_by_role("status")).to_contain_text("plays Wild Die Fantasy and has its party")
    expect(form.get_by_role("radio", name="Wild Die")).to_be_checked()
    expect(form.get_by_label("Choose or make")).to_be_disabled()
    form.get_by_label("Campaign").fill("saga two")
    expect(form.get_by_label("Choose or make")).to_be_enabled()

    second = next_job(server, page, "Choose the next job")
    page.goto(server.url)
    page.get_by_text("Your own characters, or a campaign").click()
    form.get_by_label("Campaign").fill("Saga")
    expect(form.get_by_role("status")).to_contain_text("you will go back to that game")
    assert go_on(server, page, "Play now").game.key == second.game.key
    page.goto(server.url)
    page.get_by_label("Campaigns").get_by_role("link", name="Resume").click()
    assert table_of(server, page).game.key == second.game.key
    assert len(server.library.listing("game")) == 2


def test_the_library_renames_exports_restores_deletes_and_imports(server, visit):
    library = server.library
    end(start_in(library, "Saga", quiet("realms"), "First"))
    page = visit()
    press(page, "Rename, export or delete Saga")
    page.locator("dialog[open]").get_by_label("Name").fill("かぎ " + "long " * 30 + "end")
    page.locator("dialog[open]").get_by_role("button", name="Rename").click()
    name = "かぎ " + "long " * 30 + "end"
    expect(page.get_by_label("Campaigns")).to_contain_text(name)
    before = library.campaign("saga")
    assert before.name == name

    press(page, "Rename, export or delete かぎ")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert json.loads(download.value.path().read_bytes())["name"] == name
    page.refusing = True
    press(page, "Delete", exact=True)
    assert library.listing("campaign")
    press(page, "Delete", exact=True)
    expect(page.get_by_label("Campaigns")).to_contain_text("Name a campaign")
    page.set_input_files("[name=file]", download.value.path())
    expect(page.get_by_label("Campaigns")).to_contain_text(name)
    assert library.campaign(library.campaigns.find(name).key) == before

    press(page, "Rename, export or delete First")
    page.get_by_role("link", name="Earlier points").click()
    page.select_option("[name=point]", "0")
    assert not go_on(server, page, "Restore a copy").play.view.over
    assert library.campaign(library.campaigns.find(name).key) == before


def test_the_front_page_signs_others_out_and_leads_everywhere(server, visit):
    page, other = visit(), visit()
    for name, path in (
        ("Prepare", "prepare"),
        ("Homebrew", "packs"),
        ("Dice", "dice"),
        ("Rules", "rules"),
    ):
        page.get_by_label("Site").get_by_role("link", name=name).click()
        page.wait_for_url(f"**/{path}")
    press(page, "Dark mode")
    page.goto(f"{server.url}/nowhere")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("link", name="Back to the front page").click()
    token = server.house.token
    press(page, "Sign out all other browsers")
    eventually(page, lambda: server.house.token != token)
    assert other.reload().status == 403


def test_a_prepared_adventure_is_hosted_in_a_campaign(server, visit, goblins):
    page = visit()
    page.goto(f"{server.url}/adventures/{server.library.add_adventure(goblins)}")
    press(page, "Play", exact=True)
    page.get_by_label("Campaign").fill("Saga")
    table = go_on(server, page, "Host a table")
    assert table.seating.invitation in page.input_value("#invitation")
    assert [game.key for game in server.library.under_way("saga")] == [table.game.key]
