import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.hands import eventually, fits_its_screen, press
from undercroft.adventure.removing import given
from undercroft.adventure.site import Site
from undercroft.api import drawing, reading
from undercroft.drawing import steps

pytestmark = pytest.mark.browser
WHERE = """([x, y]) => {
  const onScreen = document.querySelector("#map svg").getScreenCTM();
  const at = new DOMPoint(x * 100, y * 100).matrixTransform(onScreen);
  return [at.x, at.y];
}"""


class Artist:
    """Someone at the drawing page, who waits for each step to be answered."""

    def __init__(self, server, page, *, touch=False):
        self.server, self.page = server, page
        self.fingers = page.context.new_cdp_session(page) if touch else None
        self.settle()

    def settle(self):
        self.page.wait_for_selector('body[data-waiting="0"]')

    @property
    def site(self):
        self.settle()
        key = self.page.url.split("/")[-2]
        return Site(reading.load(self.server.library.adventure_path(key)))

    def box(self, area):
        xs, ys = zip(*self.site.areas[area].cells, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def pick(self, *names):
        for name in names:
            # The tool comes first: its details, once shown, may have a choice of the same name.
            radio = self.page.get_by_role("radio", name=name, exact=True).first
            radio.tap() if self.fingers else radio.click()
            expect(radio).to_be_checked()

    def press(self, name):
        press(self.page, name)
        self.settle()

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self.fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def stroke(self, *cells):
        """Through the middle of each square. One square is a click or a tap."""
        self.settle()
        first, *rest = (self.page.evaluate(WHERE, [x + 0.5, y + 0.5]) for x, y in cells)
        if self.fingers:
            self.touch("touchStart", first)
            for point in rest:
                self.touch("touchMove", point)
            # A finger that lifts while it moves starts a fling, which swallows the next tap.
            self.page.wait_for_timeout(200)
            self.touch("touchEnd")
            self.page.wait_for_timeout(200)
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point, steps=4)
            self.page.mouse.up()
        self.settle()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.settle()


def opened(server, visit, *drawn, phone=False):
    adventure = drawing.blank(seed=1)
    for step in drawn:
        adventure = drawing.draw(adventure, step).adventure
    page = visit(phone=phone)
    page.goto(f"{server.url}/adventures/{server.library.add_adventure(adventure)}")
    page.get_by_role("link", name="Draw").click()
    return Artist(server, page, touch=phone)


def test_a_dungeon_is_drawn_and_keyed_with_a_mouse(server, visit):
    page = visit()
    page.get_by_role("link", name="Draw a dungeon").click()
    page.get_by_label("Title").fill("Heron Hall")
    press(page, "Start drawing")
    artist = Artist(server, page)
    expect(page.locator("#verdict")).to_contain_text("no goal yet")

    artist.stroke((6, 0), (8, 2))
    page.get_by_label("Name", exact=True).fill("The <b>Rookery</b>")
    artist.stroke((0, -4), (2, -1))
    assert (artist.box("2"), artist.box("3")) == ((6, 0, 8, 2), (0, -4, 2, -2))
    assert artist.site.areas["2"].name == "The <b>Rookery</b>"
    expect(page.locator("#verdict")).to_contain_text("Areas 2 and 3: cannot be reached")
    artist.pick("Corridor")
    artist.stroke((1, 1), (7, 1))
    assert artist.site.areas["p1"].cells == ((4, 1),)
    artist.pick("Furniture")
    page.get_by_label("Find furniture").fill("ches")
    artist.stroke((8, 0))
    artist.pick("Door", "Sealed door")
    artist.stroke((1, -1))
    page.get_by_label("Its key").fill("a bone key")
    page.get_by_label("Where it lies").select_option(label="2, in a chest")
    artist.press("Make the key")
    assert artist.site.links["1-3"].keys == ("key-1",)
    assert given([artist.site.features["chest-1"]]) == {"key-1"}

    artist.press("Room 3")
    page.get_by_label("What they come for").fill("the heron’s egg")
    artist.press("Make it the goal")
    expect(page.locator("#verdict")).to_contain_text("the goal can be won")
    artist.press("Write what is here")
    page.get_by_label("Read aloud", exact=True).fill("Reeds grow through the floor.")
    artist.press("Save changes")
    assert artist.site.areas["3"].read_aloud == "Reeds grow through the floor."

    artist.stroke((7, 1), (7, 4))
    assert (artist.box("2"), artist.site.features["chest-1"].cell) == ((6, 3, 8, 5), (8, 3))
    artist.stroke((8.5, 5.5), (9.5, 6.5))
    assert artist.box("2") == (6, 3, 9, 6)
    artist.stroke(artist.site.features["chest-1"].cell, (7, 5))
    assert artist.site.features["chest-1"].cell == (7, 5)
    artist.press("area 2")
    page.refusing = True
    artist.press("Delete")
    assert "Rookery" in page.asked[0] and "2" in artist.site.areas
    artist.press("Delete")
    assert given([artist.site.areas["1"]]) == {"key-1"} and "2" not in artist.site.areas
    artist.press("Undo")
    assert "2" in artist.site.areas
    artist.press("Redo")
    assert "2" not in artist.site.areas
    page.get_by_role("link", name="Read, test and print").click()
    expect(page.locator("#area-3")).to_contain_text("Reeds grow through the floor.")


def test_the_panel_changes_what_is_selected(server, visit):
    artist = opened(server, visit, steps.AddRoom(box=(4, 0, 6, 2)), steps.AddRoom(box=(0, 7, 2, 8)))
    page = artist.page
    artist.press("Room 2")
    page.get_by_label("Walls").select_option("round")
    page.get_by_label("Squares down").fill("4")
    artist.press("Resize")
    artist.press("Join")
    artist.press("Room 2")
    artist.press("Make it the entrance")
    artist.press("Stock it")
    site = artist.site
    assert (site.areas["2"].shape, artist.box("2")) == ("round", (4, 0, 6, 3))
    assert site.adventure.entrance == "2" and site.areas["2"].read_aloud

    artist.press("West: door to 1")
    page.get_by_role("combobox", name="Kind").select_option("one-way")
    artist.press("Turn it round")
    assert (artist.site.links["2-1"].kind, artist.site.links["2-1"].a) == ("one-way", "1")
    page.get_by_role("combobox", name="Kind").select_option("locked")
    artist.press("Make the key")
    page.get_by_label("Opened by").select_option("")
    assert artist.site.links["2-1"].keys == () and "key-1" in artist.site.items
    artist.press("Room 1")
    artist.press("East: locked door to 2")
    artist.press("Room 2")

    artist.press("Add a floor")
    expect(page.get_by_role("button", name="Floor 2")).to_have_attribute("aria-pressed", "true")
    assert artist.site.areas["4"].floor == 2
    artist.press("Floor 1")
    artist.press(re.compile(r"Stock \d blank rooms"))
    assert all(area.read_aloud for area in artist.site.areas.values())


def test_it_is_drawn_with_fingers_on_a_phone(server, visit):
    artist = opened(server, visit, phone=True)
    artist.stroke((-5, 0), (-4, 1), (-3, 3))
    artist.pick("Corridor")
    artist.stroke((-4, 1))
    artist.stroke((1, 1))
    eventually(artist.page, lambda: artist.site.links)
    assert artist.box("2") == (-5, 0, -3, 3)
    assert {link.beyond("p1") for link in artist.site.links.values()} == {"1", "2"}

    artist.pick("Select")
    artist.stroke((-4, 2), (-4, 1), (-4, 0))
    assert artist.box("2") == (-5, 0, -3, 3), "a drag on what is not selected moves the map"
    artist.stroke((-4, 2))
    artist.stroke((-4, 2), (-4, 3), (-4, 4))
    assert artist.box("2") == (-5, 2, -3, 5)

    artist.pick("Room")
    before, view = artist.site.adventure, artist.page.get_attribute("#map svg", "viewBox")
    artist.touch("touchStart", (100, 200), (200, 200))
    artist.touch("touchMove", (100, 230), (200, 230))
    artist.touch("touchEnd")
    assert artist.site.adventure == before
    assert artist.page.get_attribute("#map svg", "viewBox") != view
    artist.pick("Stairs", "Trapdoor")
    artist.stroke((2, 2))
    assert (artist.site.links["1-3"].kind, artist.site.areas["3"].floor) == ("trapdoor", 2)
    assert fits_its_screen(artist.page)


def test_it_is_drawn_with_the_keyboard_and_a_refusal_changes_nothing(server, visit):
    artist = opened(server, visit, steps.Describe(area="1", name="Porch"))
    page = artist.page
    page.get_by_role("button", name="Room 1").press("Enter")
    artist.settle()
    page.locator("#map").focus()
    expect(page.locator("#readout")).to_have_text("Room 1: Porch")
    artist.keys("2 " + "ArrowRight " * 4 + "Enter ArrowRight ArrowDown ArrowDown Enter")
    assert artist.box("2") == (4, 0, 5, 2)
    artist.keys("4 ArrowLeft ArrowLeft Enter")
    assert artist.site.links["1-2"].cell == (3, 2)

    artist.keys("1 ArrowRight Enter")
    before = artist.site.adventure
    artist.keys("Shift+ArrowLeft")
    expect(page.locator("#toast")).to_contain_text("Room 1 is in the way")
    assert artist.site.adventure == before
    artist.keys("Shift+ArrowRight Shift+ArrowRight")
    assert artist.box("2") == (6, 0, 7, 2)
    artist.keys("Delete")
    assert "2" not in artist.site.areas
    artist.keys("Control+z")
    artist.keys("7 Enter Enter")
    assert len(artist.site.areas["2"].cells) == 5
