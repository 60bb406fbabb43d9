"""Every lever behind the referee's screen, and who sees what comes of it."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import caught_up, eventually, hosts_page, press, seat
from tests.web.tabletop import den
from undercroft.api import making

pytestmark = pytest.mark.browser


@pytest.fixture
def table(server, visit):
    """The host as a person and as a page, and Mira's page. She plays the second character."""
    cache = {"id": "cache", "name": "a cache", "hidden": True}
    things = {
        "clues": [{"id": "clue", "text": "The bell is cracked."}],
        "items": [{"id": "gem", "name": "a gem"}],
    }
    adventure = den({"features": [cache]}, {}, {}, links=[{"kind": "door"}], **things)
    host = server.host(adventure, "person")
    return host, hosts_page(server, visit, host), seat(server, visit, host, "Mira", "2")


def drawer(page, name):
    page.locator("summary", has_text=name).click()


def test_a_whisper_and_a_call_keep_their_people_when_another_dies(server, table):
    host, referee, mira = table
    tom, names = server.guest(host.key, "Tom", "3"), [h.name for h in host.table.play.view.heroes]
    hearer = referee.get_by_label("Who hears it")
    hearer.select_option(label=f"whisper to {names[1]}")
    drawer(referee, "Call for a roll")
    referee.get_by_role("checkbox", name=names[2]).uncheck()
    host.rule("status", hero="1", status="dead")
    expect(mira.locator("#journal")).to_contain_text(f"{names[0]} is dead.")
    caught_up(referee, host.table)
    assert hearer.bounding_box()["width"] > 200

    referee.get_by_label("Narration").fill("Psst")
    press(referee, "Tell")
    for page in (mira, referee):
        expect(page.locator("#journal")).to_contain_text(f"(To {names[1]} alone.) Psst")
    assert "Psst" not in str(tom.sees())
    expect(hearer).to_have_value("")
    press(referee, "Ask them all at once")
    expect(referee.locator(".urgent")).to_have_count(2)
    assert [question.who for question in host.table.play.runner.questions.values()] == ["2", "4"]

    press(mira, "Hang back")
    expect(referee.locator(".urgent")).to_have_count(1)
    referee.locator(".levers [data-key=cache]").get_by_role("button", name="Reveal").click()
    expect(mira.locator("#journal")).to_contain_text("a cache")
    assert [question.who for question in host.table.play.runner.questions.values()] == ["4"]
    drawer(referee, "Time and endings")
    press(referee, "Take back the open question")
    expect(referee.locator(".urgent")).to_have_count(0)


def test_a_whisper_is_not_sent_once_its_hearer_has_gone(server, table):
    host, referee, mira = table
    hearer, tom = referee.get_by_label("Who hears it"), server.guest(host.key, "Tom")
    hearer.select_option("2")
    referee.get_by_label("Narration").fill("Psst")
    host.must("assign", character="2", to=tom.id)
    expect(hearer.locator("optgroup[label=Tom]")).to_be_attached()
    press(referee, "Tell")
    assert "Choose again" in hearer.evaluate("(list) => list.validationMessage")
    hearer.select_option("1")
    press(referee, "Tell")
    expect(referee.get_by_role("alert")).to_contain_text("nobody would hear")
    expect(referee.get_by_label("Narration")).to_have_value("Psst")
    assert "Psst" not in str(host.sees()) + mira.content()


def test_numbers_states_time_and_things(table):
    host, referee, mira = table

    def health():
        view = host.table.play.view
        return view.sheet(view.heroes[1]).meters[0]

    most = health().maximum
    drawer(referee, "Change a number")
    numbers = referee.locator(".numbers[data-key='2']")
    numbers.locator("summary").click()
    for value in (1, 2):
        numbers.get_by_label("Hit points", exact=True).fill(str(value))
        referee.keyboard.press("Enter")
        expect(mira.locator(".mine")).to_contain_text(f"{value}/{most}")
    referee.refusing = True
    numbers.get_by_label("State").select_option("dead")
    expect(numbers.get_by_label("State")).to_have_value("up")
    numbers.get_by_label("State").select_option("down")
    expect(mira.locator("#journal")).to_contain_text("is down.")

    drawer(referee, "Items and clues")
    referee.get_by_label("A new item").fill("a whistle")
    for n, taken in enumerate(("a whistle", "a gem")):
        referee.get_by_role("button", name="Give").nth(n).click()
        expect(mira.locator("#journal")).to_contain_text(f"You take {taken}.")
    press(referee, "Take away a whistle")
    referee.locator("[data-key=reveal] button").click()
    expect(mira.locator("#journal")).to_contain_text("The bell is cracked.")
    assert [thing.name for thing in host.table.play.view.pack] == ["A gem"]

    drawer(referee, "Time and endings")
    press(referee, "Let them pass")
    eventually(referee, lambda: host.table.play.view.minutes == 10)
    referee.get_by_label("Narration").fill("It rains.")
    press(referee, "Tell")
    expect(mira.locator("#journal")).to_contain_text("It rains.")
    press(referee, "Undo the last move")
    eventually(referee, lambda: host.table.play.view.minutes == 0)
    assert "lets time pass" in referee.asked[-1]

    referee.refusing = True
    press(referee, "End it: won")
    assert ("as won?" in referee.asked[-1], host.table.play.view.over) == (True, None)
    press(referee, "End it: lost")
    expect(mira.get_by_role("heading", name="The adventure is lost")).to_be_visible()


def test_doors_rooms_groups_and_foes(table):
    host, referee, mira = table

    def world():
        return host.table.play.delve.world

    press(referee, "Background")
    expect(referee.get_by_role("dialog", name="The Test")).to_be_visible()
    referee.keyboard.press("Escape")
    press(referee, "Bar", exact=True)
    eventually(referee, lambda: world().doors.get("l1") == "blocked")
    press(referee, "Open", exact=True)
    eventually(referee, lambda: world().doors.get("l1") == "open")

    referee.locator("#room .area-link").first.click()
    press(referee, "Move the party here")
    expect(mira.locator("#status")).to_contain_text("Room 2")
    (group,) = host.table.play.site.groups
    referee.get_by_label("Attitude of").select_option("neutral")
    press(referee, "Let the party by")
    eventually(referee, lambda: group in world().overcome and world().attitudes[group] == "neutral")

    drawer(referee, "Foes")
    press(referee, "Attack", exact=True)
    while not host.table.play.view.fighting or host.table.play.runner.questions:
        host.table.play.runner.questions and host.choose("no")
        referee.wait_for_timeout(50)
    foes = mira.locator(".theirs .fighter:not(.dead)")
    press(referee, "Add", exact=True)
    expect(foes).to_have_count(3)
    referee.locator("[data-key=foes]").get_by_role("button", name="Remove").first.click()
    expect(foes).to_have_count(2)
    press(referee, "Stop the fight")
    eventually(referee, lambda: not host.table.play.view.fighting)


def test_a_referee_on_a_phone_is_shown_waiting_ideas(server, visit, goblins):
    host = server.host(goblins, "person")
    referee, mira = hosts_page(server, visit, host, phone=True), server.guest(host.key, "Mira", "1")
    for idea in ("whistle", "dance"):
        mira.must("propose", text=idea)
    referee.locator(".panes").get_by_role("button", name="Key 2").click()
    assert "Your turn" in referee.title()
    for verdict, left in (("It works", 1), ("It fails", 0)):
        press(referee, verdict)
        expect(referee.locator(".idea")).to_have_count(left)
    journal = mira.sees()["journal"]
    assert ("Whistle.” It works." in journal, "Dance.” It does not work." in journal) == (
        True,
        True,
    )


def test_on_paper_reading_reveals_nothing_and_the_screen_follows_the_referee(server, visit):
    adventure = making.generate(seed="paper", rooms=3, floors=2)
    host, below = server.host(adventure, "paper"), next(a for a in adventure.areas if a.floor == 2)
    referee, screen = hosts_page(server, visit, host), visit()
    screen.goto(f"{server.url}/games/{host.key}?view=map")
    entrance = screen.locator(f"[data-area='{adventure.entrance}']")
    press(referee, "Floor 2")
    referee.locator(f"[data-area='{below.id}']").dispatch_event("pointerdown", {"button": 0})
    referee.locator(f"[data-area='{below.id}']").dispatch_event("click")
    expect(referee.locator("[data-room]")).to_have_attribute("data-room", below.id)
    assert (host.revision, entrance.count()) == (0, 1)

    press(referee, "Reveal to the players")
    expect(screen.locator(f"[data-area='{below.id}']")).to_be_visible()
    press(referee, "Floor 1")
    expect(entrance).to_be_visible()
    press(referee, "Hide from the players")
    referee.locator(f"[data-area='{adventure.entrance}']").dispatch_event("click")
    expect(referee.locator("[data-room]")).to_have_attribute("data-room", adventure.entrance)
    press(referee, "Hide from the players")
    expect(screen.locator("[data-area]")).to_have_count(0)

    name = host.table.play.view.heroes[0].name
    referee.get_by_label(f"Wounds of {name}").fill("5")
    referee.keyboard.press("Enter")
    eventually(referee, lambda: host.table.seating.wounds == {"1": 5})
    press(referee, f"One wound fewer for {name}")
    eventually(referee, lambda: host.table.seating.wounds == {"1": 4})
