import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import caught_up, choose, fits_its_screen, join, table_of
from tests.web.tabletop import careful_bot, decision
from undercroft.api import making

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=x()>"


def open_table(server, visit, adventure, referee):
    """Returns the host's page, the table and the invitation."""
    key = server.game(adventure, seed="hosting")
    server.owner(key).must("referee", kind=referee)
    page = visit()
    page.goto(f"{server.url}/games/{key}")
    page.get_by_role("button", name="Table").click()
    page.get_by_role("button", name="Open the table to friends").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.locator("#table")).not_to_contain_text("no local network")
    link = page.input_value("#invitation")
    page.keyboard.press("Escape")
    return page, table_of(server, page), link


def test_a_referee_and_three_players_fight_through_a_refresh_and_a_restart(server, visit, goblins):
    referee, table, link = open_table(server, visit, goblins, "person")
    names = [hero.name for hero in table.play.view.heroes]
    pages = {
        "1": join(visit, link, "Mira", names[0], phone=True),
        "2": join(visit, link, "Tom", names[1]),
        "3": join(visit, link, MARKUP, names[2]),
        "4": referee,
    }
    phone = pages["1"]
    phone.locator("[data-option='go:east-1']").tap()
    expect(pages["2"].locator("#journal")).to_contain_text("This is room 2.")
    expect(referee.locator(".map-party")).to_have_attribute("data-party", "2")
    referee.get_by_role("button", name="Attack the party").click()
    expect(phone.locator(".theirs .fighter")).to_have_count(2)
    expect(pages["2"].locator(".counter.foe")).to_have_count(2)
    assert fits_its_screen(phone)

    bot, interrupted = careful_bot(table.play), False
    while table.play.view.fighting and table.play.revision < 60:
        prompt = table.play.prompt()
        page = pages[prompt.who or "4"]
        if prompt.interrupts and page is not referee and not interrupted:
            interrupted, key = True, table.game.key
            referee.reload()
            server.restart()
            table = server.table(key)
            table_of(server, referee)
            referee.get_by_label("Narration").fill("Back again.")
            referee.keyboard.press("Enter")
            for other in pages.values():
                expect(other.locator("#journal")).to_contain_text("Back again.")
                asked = other in (page, referee)
                expect(other.locator(".urgent")).to_have_count(int(asked))
            expect(page.locator(".question")).to_have_text(prompt.question)
            assert [p for p in pages.values() if "Your turn" in p.title()] == [page, referee]
            expect(visit(link).get_by_label("Your name")).to_be_visible()
        caught_up(page, table)
        option, text = decision(bot, table.play)
        offered = [choice.id for choice in prompt.choices if choice.id != "fight-on"]
        if interrupted and not prompt.interrupts:
            page, option, offered = referee, "fight-on", ["fight-on"]
            caught_up(page, table)
        choose(page, option if option in offered else offered[0], text)
    assert interrupted
    assert not table.play.view.fighting

    pages["3"].locator(".ribbons").get_by_role("button", name="Chat").click()
    pages["3"].get_by_label("Say to the table").fill(MARKUP)
    pages["3"].keyboard.press("Enter")
    phone.locator(".panes").get_by_role("button", name="Chat 1").tap()
    expect(phone.locator("#chat")).to_have_text(f"{MARKUP} {MARKUP}")


def test_the_referees_word_reaches_the_players(server, visit, goblins):
    referee, table, link = open_table(server, visit, goblins, "person")
    hero = table.play.view.heroes[0].name
    player = join(visit, link, "Mira", hero)

    referee.get_by_label("Narration").fill("A voice says your name.")
    referee.get_by_label("Who hears it").select_option(label=f"whisper to {hero}")
    referee.get_by_role("button", name="Tell").click()
    expect(player.locator("#journal .private")).to_contain_text("A voice")

    player.fill("#command input", "climb the chimney")
    player.get_by_role("button", name="Ask the referee").click()
    referee.get_by_role("button", name="Test it").click()
    expect(player.locator(".urgent")).to_contain_text(hero)
    expect(referee.locator("#choices")).to_contain_text("This is for Mira")
    choose(referee, "no")

    referee.get_by_text("Call for a roll").click()
    referee.get_by_role("button", name="Ask them all at once").click()
    expect(referee.locator(".urgent")).to_have_count(4)
    expect(player.locator(".urgent")).to_have_count(1)

    referee.get_by_text("Change a number").click()
    referee.locator("summary", has_text="The party").click()
    referee.locator("[data-key=party]").get_by_label("Rations", exact=True).fill("777")
    referee.keyboard.press("Enter")
    expect(player.locator("#status")).to_contain_text("777")

    referee.get_by_role("button", name="Table").click()
    referee.get_by_role("button", name="Rewind").click()
    expect(player.locator("#status")).not_to_contain_text("777")
    referee.get_by_role("button", name="Remove Mira").click()
    expect(player.get_by_role("heading", name="You have been removed")).to_be_visible()


def test_a_player_is_sent_nothing_unseen_and_catches_up_after_being_away(server, visit):
    adventure = making.generate(seed="a secret seed", rooms=3, floors=2)
    host = server.host(adventure, "person", seed="a secret seed for dice")
    table, (first, second, *_) = host.table, host.table.play.view.heroes
    link = f"{server.url}/games/{host.key}?invitation={table.seating.invitation}"
    present, away = join(visit, link, "Mira", first.name), join(visit, link, "Tom", second.name)

    sent, url = [], away.url
    away.on("websocket", lambda socket: socket.on("framereceived", lambda f: sent.append(f)))
    sent.append(away.reload().text())
    caught_up(away, table)
    unseen = [area for area in adventure.areas if area.id not in table.play.view.entered]
    assert len(sent) > 1
    for secret in ("secret seed", *(area.read_aloud[:25] for area in unseen if area.read_aloud)):
        assert secret not in "".join(sent)
    assert not any(f'data-area=\\"{area.id}\\"' in "".join(sent) for area in unseen)

    away.goto("about:blank")
    for area in adventure.areas:
        host.rule("go", area=area.id)
    away.goto(url)
    caught_up(away, table)
    away.keyboard.press("Escape")
    for floor in ("Floor 1", "Floor 2"):
        maps = []
        for page in (present, away):
            page.get_by_role("button", name=floor).click()
            expect(page.get_by_role("button", name=floor)).to_have_attribute("aria-pressed", "true")
            maps.append(page.inner_html("#map svg > g >> nth=0").replace(" lit", ""))
        assert maps[0] == maps[1]


def test_on_paper_a_room_is_revealed_on_the_shared_screen(server, visit, goblins):
    server.library.add_adventure(goblins)
    referee = visit()
    referee.get_by_role("button", name="Host a table").click()
    referee.select_option("[name=adventure]", label="The Test")
    referee.get_by_role("radio", name="We play on paper").check()
    referee.get_by_role("button", name="Open the table").click()
    screen = visit(referee.input_value("#invitation"))
    referee.keyboard.press("Escape")
    screen.get_by_label("Your name").fill("Television")
    screen.get_by_role("button", name="Show the map alone").click()
    expect(screen.locator("[data-area]")).to_have_count(1)

    referee.click("[data-area='2']")
    referee.get_by_role("button", name="Reveal to the players").click()
    expect(screen.locator("[data-area]")).to_have_count(2)
    referee.get_by_role("button", name="One more wound for Goblin 2").click()
    expect(referee.get_by_label("Wounds of Goblin 2")).to_have_value("1")
    referee.get_by_role("button", name="Hide from the players").click()
    expect(screen.locator("[data-area]")).to_have_count(1)
