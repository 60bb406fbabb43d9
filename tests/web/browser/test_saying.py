from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.api.understanding.rooms import peopled, place
from tests.web.browser.hands import caught_up, eventually, fits_its_screen, hosts_page, seat

pytestmark = pytest.mark.browser


def say(page, words):
    page.get_by_label("Say what you do").fill(words)
    page.keyboard.press("Enter")


def test_words_are_acted_on_answered_or_offered_back(server, visit):
    host = server.owner(server.game(place()))
    page, heard = (page := hosts_page(server, visit, host, phone=True)), page.locator("#heard")
    say(page, "where have we not been?")
    expect(heard).to_contain_text("Not yet tried: Room 1: east")
    say(page, "burn the table")
    expect(heard).to_contain_text("Burn the table, with a flame")
    assert host.revision == 0 and fits_its_screen(page)
    heard.get_by_role("button").first.click()
    expect(heard).to_contain_text("→ Burn the table")
    assert "try/table/fire/burn" in host.table.play.delve.world.attempted
    while host.table.play.runner.questions:
        host.choose("no")
    caught_up(page, host.table)
    say(page, "grab the key, then head east")
    expect(heard).to_contain_text("→ Take the key → East")
    assert host.table.play.view.area == "2"
    caught_up(page, host.table)
    page.locator("[data-option='go:east-1']").click()
    expect(heard).to_be_empty()


def test_the_button_for_something_else_opens_its_menus(server, visit):
    host = server.owner(server.game(peopled(place({}, {}), "1")))
    page = hosts_page(server, visit, host)
    page.get_by_role("button", name="Try something else").click()
    expect(page.locator("#choices .question")).to_have_text("With what?")
    assert host.table.play.runner.progress.pending.move == "try"


def test_an_idea_goes_to_a_human_referee_and_an_answer_to_the_asker_alone(server, visit):
    host = server.host(place(), "person")
    referee, mira = hosts_page(server, visit, host), seat(server, visit, host, "Mira", "1")
    say(mira, "who is hurt?")
    expect(mira.locator("#heard")).to_contain_text("unhurt")
    say(mira, "wedge the door")
    expect(mira.locator("#heard")).to_have_text("That goes to the referee.")
    expect(referee.locator("#rulings")).to_contain_text("wedge the door")
    expect(referee.locator("#heard")).to_be_empty()
    assert host.revision == 0


def test_a_page_follows_a_game_that_another_program_is_playing(server, visit):
    host = server.owner(server.game(place()))
    page = hosts_page(server, visit, host)
    with closing(server.library.resume(host.key)) as elsewhere:
        elsewhere.choose("go:east-1")
    expect(page.locator("#journal")).to_contain_text("This is room 2.")
    page.locator("[data-option='go:east-1']").click()
    eventually(page, lambda: host.table.play.view.area == "3")
