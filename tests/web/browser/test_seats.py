"""Who sits where, who agrees to what, and what becomes of a page that loses its table."""

import re

import pytest
from playwright.sync_api import expect

from tests.store.games import quiet
from tests.web.browser.hands import (
    caught_up,
    eventually,
    fits_its_screen,
    hosts_page,
    press,
    seat,
)
from tests.web.tabletop import den
from tests.web.test_tables import start_fight

pytestmark = pytest.mark.browser


def test_a_character_stays_under_the_finger_while_another_is_taken(server, visit, goblins):
    host = server.host(goblins)
    page, heroes = seat(server, visit, host, "Mira"), host.table.play.view.heroes
    buttons = [page.get_by_role("button", name=f"Play {hero.name}") for hero in heroes]
    box = buttons[1].bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 9)
    page.mouse.down()
    server.guest(host.key, "Tom", "1")
    expect(buttons[0]).to_be_disabled()
    page.mouse.up()
    eventually(page, lambda: host.table.characters(page.member) == ["2"])


def test_a_lost_reply_to_taking_a_seat_leaves_one_seat(server, visit, goblins):
    host = server.host(goblins)
    page = visit(f"{server.url}/games/{host.key}?invitation={host.table.seating.invitation}")

    def lose_the_reply(route):
        request = route.request
        server.stranger().http.post(
            request.url, content=request.post_data_buffer, headers=request.all_headers()
        )
        route.abort()

    page.route("**/seats", lose_the_reply)
    page.get_by_label("Your name").fill("Ann")
    press(page, "Just watch")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/seats")
    press(page, "Just watch")
    expect(page.locator("#journal")).to_contain_text("This is room 1.")
    assert [(guest.name, guest.plays) for guest in host.table.seating.guests] == [("Ann", False)]


def test_a_silent_connection_is_noticed_within_fifteen_seconds_and_mended(server, visit, goblins):
    host = server.host(goblins)
    page, line = seat(server, visit, host, "Mira", "1", phone=True), {"dead": False, "lost": 0}

    def relay(near):
        def pass_on(to, message):
            line["lost"] += line["dead"]
            line["dead"] or to.send(message)

        far = near.connect_to_server()
        near.on_message(lambda message: pass_on(far, message))
        far.on_message(lambda message: pass_on(near, message))

    page.route_web_socket("**/live", relay)
    page.clock.install()
    page.reload()
    caught_up(page, host.table)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    line["dead"] = True
    host.choose("go:east-1").raise_for_status()
    eventually(page, lambda: line["lost"])
    page.clock.run_for(15_000)
    assert page.locator("#offline").is_visible()
    line["dead"] = False
    page.clock.resume()
    expect(page.locator("#journal")).to_contain_text("This is room 2.")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_cost_is_agreed_refused_or_withdrawn(server, visit, goblins):
    host = server.host(goblins)
    mira, tom = (
        seat(server, visit, host, "Mira", "1"),
        seat(server, visit, host, "Tom", "2", phone=True),
    )
    name = host.table.play.view.heroes[1].name
    mira.locator("summary", has_text="The party").click()
    press(mira, "Send one ahead alone")
    for page, answer in ((mira, "Never mind"), (tom, "Refuse"), (tom, "Agree")):
        assert not any(hero.waiting for hero in host.table.play.view.heroes)
        mira.locator("#choices [data-option='2']").click()
        expect(tom.locator(".request")).to_contain_text(f"Mira chooses “Who goes ahead? {name}”")
        expect(tom.get_by_role("button", name="Agree")).to_be_in_viewport()
        page.locator(".request").get_by_role("button", name=answer).click()
        expect(mira.locator(".request")).to_have_count(0)
    assert [hero.waiting for hero in host.table.play.view.heroes] == [True, False, True, True]


def test_seats_are_taken_given_back_left_and_closed(server, visit, goblins):
    host = server.host(goblins)
    mira, tom = seat(server, visit, host, "Mira", "1"), seat(server, visit, host, "Tom", "2")
    page, names = hosts_page(server, visit, host), [h.name for h in host.table.play.view.heroes]
    press(mira, "Table")
    press(mira, f"Take {names[2]}")
    press(mira, f"Give back {names[0]}")
    eventually(page, lambda: host.table.characters(mira.member) == ["3"])
    press(page, "Table")
    page.get_by_label(f"Who plays {names[3]}").select_option(label="A bot")
    eventually(page, lambda: host.table.characters("bot") == ["4"])

    link = page.input_value("#invitation")
    press(page, "Copy")
    expect(page.get_by_role("alert")).to_contain_text("Cop")
    press(page, "New link")
    expect(page.locator("#invitation")).not_to_have_value(link)
    assert server.stranger().http.get(link).status_code == 403

    press(mira, "Leave")
    expect(mira.get_by_role("heading", name="You have left the table")).to_be_visible()
    press(page, "Close the table")
    expect(tom.get_by_role("heading", name="The table is closed")).to_be_visible()
    assert (host.table.seating.guests, server.house.network.guest_url) == ([], None)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Map for a shared screen").click()
    expect(opened.value.locator("[data-area]")).to_have_count(1)

    page.get_by_role("radio", name="I referee").check()
    press(page, "Change the referee")
    expect(page.locator("#room")).to_contain_text("Room 1")
    assert "every secret" in page.asked[-1]


def test_real_dice_name_the_roller_and_give_the_wild_die_its_own_box(server, visit):
    host = server.host(quiet("d6"), "person")
    page, name = seat(server, visit, host, "Mira", "1"), host.table.play.view.heroes[0].name
    page.locator("#party").get_by_role("button", name=name).click()
    press(page, "Roll my own dice")
    expect(page.get_by_role("button", name="Roll my own dice")).to_have_attribute(
        "aria-pressed", "true"
    )
    press(page, "Close")
    host.rule("roll", skill="climbing", band="easy", heroes=["1"])
    press(page, "Try it")
    expect(page.locator(".boxes")).to_be_visible()
    expect(page.locator(".question")).to_contain_text(name)
    others = int(re.search(r"(\d)d6|(\d) dice|(\d)D", host.table.play.prompt().question)[0][0]) - 1
    page.locator(".boxes input").last.fill(" ".join("6" * others))
    page.get_by_label("Wild Die", exact=True).fill("3")
    press(page, "Give the faces")
    expect(page.get_by_role("img", name="rolled 3" + ", 6" * others)).to_be_visible()


def test_a_party_is_gathered_step_by_step_and_a_start_can_be_thrown_away(server, visit):
    host = server.owner(server.game(den(), gather=True))
    page = hosts_page(server, visit, host)
    press(page, "Make a character")
    expect(page.locator(".urgent")).to_be_visible()
    press(page, "Start this character again")
    expect(page.locator(".urgent")).to_have_count(0)
    press(page, "Make a character")
    name = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren"
    while not host.table.play.view.heroes:
        caught_up(page, host.table)
        revision = host.revision
        if page.locator(".answer").count():
            page.fill(".answer input", name)
            page.click(".answer button")
        else:
            done = page.locator("#choices [data-option=done]")
            (done if done.count() else page.locator("#choices [data-option]").first).click()
        eventually(page, lambda revision=revision: host.revision > revision)
    assert host.table.play.view.heroes[0].name == name
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.get_by_role("button", name=f"Leave {name} behind")).to_be_visible()
    assert fits_its_screen(page)


def test_a_standing_answer_is_forgotten_from_the_sheet(server, visit, goblins):
    host = server.owner(server.game(goblins))
    with host.table.game.changing() as play:
        play.runner.progress.standing["1/luck"] = "yes"
        play.revision += 1
    page = hosts_page(server, visit, host)
    page.locator("#party button").first.click()
    press(page, "Ask me again")
    eventually(page, lambda: host.table.play.runner.progress.standing == {})


def test_the_box_asks_before_anything_final_and_takes_undo(server, visit, goblins):
    host = server.owner(server.game(goblins))
    page = hosts_page(server, visit, host)
    for typed, refusing, asked in (("give up", True, 1), ("east", False, 1), ("undo", False, 2)):
        revision, page.refusing = host.revision, refusing
        page.fill("#command input", typed)
        press(page, "Do", exact=True)
        eventually(page, lambda asked=asked: len(page.asked) == asked)
        eventually(page, lambda revision=revision, no=refusing: no or host.revision > revision)
        caught_up(page, host.table)
    assert "Take back “East" in page.asked[1]
    assert (host.table.play.view.over, host.table.play.view.area) == (None, "1")


def test_a_heroic_death_is_asked_about_and_a_bare_name_does_nothing(server, visit):
    host = server.host(den(rules="diceless", monster="Zombies"), "person")
    start_fight(host)
    page, hero = hosts_page(server, visit, host), host.table.play.view.heroes[0]
    page.fill("#command input", hero.name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(hero.name)
    dying = page.locator("details[data-key='sacrifice:1']")
    dying.evaluate("(part) => part.parentElement.closest('details').open = true")
    dying.locator("summary").click()
    for refusing in (True, False):
        assert host.table.play.view.heroes[0].living
        page.refusing = refusing
        dying.get_by_role("textbox").fill("Go on without me")
        dying.get_by_role("button", name="Do it").click()
    expect(page.locator("#journal")).to_contain_text("Go on without me")
    assert (len(page.asked), host.table.play.view.heroes[0].living) == (2, False)


def test_a_phone_has_large_buttons_and_nothing_over_its_choices(server, visit, goblins):
    host = server.host(goblins, "person")
    page = seat(server, visit, host, "Mira", "1", phone=True)
    page.set_viewport_size({"width": 390, "height": 560})
    host.rule("go", area="2")
    for tool in page.locator(".bar .tool").all():
        assert min(tool.bounding_box()["width"], tool.bounding_box()["height"]) >= 44
    more, story = page.get_by_role("button", name="More"), page.locator("#pages")
    expect(more).to_be_visible()
    assert (
        more.bounding_box()["y"] >= story.bounding_box()["y"] + story.bounding_box()["height"] - 1
    )
    top = story.evaluate("(box) => box.scrollTop")
    more.click()
    eventually(page, lambda: story.evaluate("(box) => box.scrollTop") > top)

    panes = page.locator(".panes")
    panes.get_by_role("button", name="Party").click()
    expect(page.locator(".mine")).to_be_visible()
    panes.get_by_role("button", name="Map").click()
    room = page.locator("[data-area='2']")
    widths = []
    for button in ("Show the whole map", "Zoom in", "Zoom out"):
        press(page, button)
        widths.append(room.bounding_box()["width"])
    assert widths[1:] == pytest.approx([1.4 * widths[0], 0.98 * widths[0]], rel=0.03)
    panes.get_by_role("button", name="Chat").click()
    page.get_by_label("Say to the table").fill("/r 2d6ro<2")
    press(page, "Send")
    eventually(page, lambda: "reroll" in "".join(r.text.lower() for r in host.table.seating.chat))
    panes.get_by_role("button", name="Story").click()
    expect(page.locator("#journal")).to_be_visible()


def test_travel_notes_and_rules_by_their_buttons(server, visit):
    host = server.host(den({}, {}, {}, {}).model_copy(update={"areas": _empty()}))
    page = hosts_page(server, visit, host)
    for _ in range(2):
        host.choose("go:east-1").raise_for_status()
    caught_up(page, host.table)
    for button, area in (("To the way out", "1"), ("To the nearest unexplored way", "3")):
        press(page, button)
        eventually(page, lambda area=area: host.table.play.view.area == area)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Rules").click()
    expect(opened.value.get_by_role("heading", name="How to play")).to_be_visible()
    for pane, part in (("Chat", ".talk"), ("Story", "#journal")):
        page.locator(".ribbons").get_by_role("button", name=pane).click()
        expect(page.locator(part)).to_be_visible()
    press(page, "Notes")
    press(page, "Carry on")
    press(page, "Notes")
    page.get_by_role("link", name="The journal").click()
    expect(page.locator(".journal")).to_contain_text("This is room 3.")


def _empty():
    return tuple(area.model_copy(update={"groups": ()}) for area in den({}, {}, {}, {}).areas)
