"""Nothing that is typed at the workbench is lost, and the page tells the truth."""

from functools import cache

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import press
from tests.web.browser.test_preparing import bench, stored
from undercroft.adventure.site import Site
from undercroft.api import editing, making

pytestmark = pytest.mark.browser
ALOUD = "[name='area:2/read_aloud']"


@cache
def made():
    return making.generate(seed="bench", rooms=5, layout="slog", story="hatch")


def second_tab(page):
    tab = page.context.new_page()
    tab.on("dialog", lambda question: question.accept())
    tab.goto(page.url)
    return tab


def write(page, text):
    press(page, "Edit area 2", exact=True)
    page.fill(ALOUD, text)


def test_typing_survives_escape_a_restart_and_a_second_tab(server, visit):
    page = bench(server, visit, made())
    write(page, "Half a thought")
    page.keyboard.press("Escape")
    server.restart()
    tab = second_tab(page)
    press(tab, "Edit area 2", exact=True)
    expect(tab.locator(ALOUD)).to_have_value("Half a thought")
    expect(tab.locator("#unsaved")).to_be_visible()
    press(tab, "Cancel")
    press(page, "Edit area 2", exact=True)
    expect(page.locator("#editor")).to_be_visible()
    expect(page.locator(ALOUD)).to_have_value(Site(made()).areas["2"].read_aloud)
    assert stored(server, page) == made()


def test_a_form_saves_past_another_tabs_reroll_and_a_true_conflict_loses_nothing(server, visit):
    page = bench(server, visit, made())
    tab = second_tab(page)
    write(page, "Mine.")
    with tab.expect_response(lambda reply: reply.request.method == "POST"):
        press(tab, "Reroll area 4")
    press(page, "Save changes")
    expect(page.locator("#area-2 .read-aloud")).to_contain_text("Mine.")

    write(page, "My second thoughts.")
    url = page.url.removeprefix(server.url)
    theirs = {"do": "change", "area": "2", "fields": {"area:2/read_aloud": "Theirs."}}
    server.owner().http.post(url, json=theirs).raise_for_status()
    press(page, "Save changes")
    expect(page.locator(".clash")).to_have_text("Changed elsewhere to: Theirs.")
    expect(page.locator(ALOUD)).to_have_value("My second thoughts.")
    press(page, "Save changes")
    expect(page.locator("#editor")).to_be_hidden()
    assert Site(stored(server, page)).areas["2"].read_aloud == "My second thoughts."


def test_text_for_a_thing_that_has_gone_is_handed_back(server, visit, goblins):
    page = visit()
    page.goto(server.url + (url := f"/adventures/{server.library.add_adventure(goblins)}"))
    press(page, "Edit area 2", exact=True)
    page.locator("summary", has_text="The goblins").click()
    page.get_by_label("When hailed").fill("Who goes there?")
    removal = {"do": "change", "area": "2", "fields": {"group:added-group-0/remove": "yes"}}
    server.owner().http.post(url, json=removal).raise_for_status()
    press(page, "Save changes")
    expect(page.locator("#strays textarea")).to_have_value("Who goes there?")


def test_a_room_with_writing_is_spared_and_is_rerolled_only_when_agreed(server, visit):
    castless = made().model_copy(update={"story": made().story.model_copy(update={"cast": ()})})
    page = bench(server, visit, editing.change(castless, "2", {"area:2/read_aloud": "Mine."}))
    press(page, "Reroll unlocked rooms")
    expect(page.locator("#toast")).to_contain_text("Your own writing is in area 2")
    page.refusing = True
    press(page, "Reroll area 2")
    expect(page.locator("body.working")).to_have_count(0)
    assert "Read aloud" in page.asked[0]
    assert Site(stored(server, page)).areas["2"].read_aloud == "Mine."
    press(page, "Reroll area 2")
    expect(page.locator("#area-2 .read-aloud")).not_to_contain_text("Mine.")


def test_quick_clicks_all_count_and_an_old_playtest_is_withdrawn(server, visit):
    page = bench(server, visit, made())
    press(page, "Playtest")
    page.get_by_label("Games").fill("1")
    press(page, "Have bots play it")
    expect(page.locator(".playtest-report")).to_be_visible()
    page.keyboard.press("Escape")
    locks = page.locator("[aria-label^='Lock area']")
    locks.evaluate_all("(buttons) => buttons.slice(0, 4).forEach((button) => button.click())")
    expect(page.locator("#key article.locked")).to_have_count(4)
    page.get_by_role("button", name="Undo").click(click_count=3)
    expect(page.locator("#key article.locked")).to_have_count(1)
    assert sum(area.locked for area in stored(server, page).areas) == 1
    expect(page.locator("#toast")).to_be_empty()
    press(page, "Playtest")
    expect(page.locator("#report")).to_contain_text("has changed since")


def test_words_that_could_not_follow_lead_to_their_editor(server, visit):
    name = Site(made()).areas["2"].name
    notes = {"area:3/notes": f"It backs on the {name}.\n\nIt is damp."}
    page = bench(server, visit, editing.change(made(), "3", notes))
    assert f"{name}.\n\nIt is damp." in page.inner_text("#area-3")
    press(page, "Edit area 2", exact=True)
    page.fill("[name='area:2/name']", "Boot Room")
    press(page, "Save changes")
    page.locator("#leftovers").get_by_role("button", name="Area 3").click()
    page.fill("[name='area:3/notes']", "It backs on the Boot Room.")
    press(page, "Save changes")
    expect(page.locator("#leftovers")).to_be_empty()
    assert Site(stored(server, page)).areas["3"].notes == "It backs on the Boot Room."
