import json
import re
from importlib import resources
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from undercroft.api import editing, homebrew, making, reading

pytestmark = pytest.mark.browser
WORDS = "A <b>bold</b> smell of tar."
MAP = """
###########
#<..#.....#
#...S.....#
#...#.....#
##+###+####
#.........#
###########
"""
SECRET = "The butler is a heron."


def stored(server, page):
    expect(page.locator("#verdict")).to_contain_text("Checked")
    return reading.load(server.library.adventure_path(page.url.rpartition("/")[2]))


def bench(server, visit, adventure):
    key = server.library.add_adventure(adventure)
    page = visit()
    page.goto(f"{server.url}/adventures/{key}")
    expect(page.locator("#verdict")).to_contain_text("Checked")
    return page


@pytest.fixture
def exporting(server, visit, tmp_path):
    """The Export dialog of a small adventure that has a secret."""
    (tmp_path / "map.txt").write_text(MAP)
    adventure = making.generate(seed="export", map=tmp_path / "map.txt")
    changes = {"title": "Heron Hall", "story/secret": SECRET}
    page = bench(server, visit, editing.change(adventure, None, changes))
    page.get_by_role("button", name="Export").click()
    return page


def download(page, to):
    """The bytes of each file that a format's button gives, by name."""
    with page.expect_download(timeout=60_000) as started:
        page.click(f"#export [name=to][value={to}]")
    name, data = started.value.suggested_filename, started.value.path().read_bytes()
    if not name.endswith(".zip"):
        return {name: data}
    with ZipFile(BytesIO(data)) as archive:
        return {inner: archive.read(inner) for inner in archive.namelist()}


def words_in(name, data):
    if name.endswith(".pdf"):
        return " ".join(" ".join(p.extract_text() for p in PdfReader(BytesIO(data)).pages).split())
    return data.decode(errors="replace")


def test_an_adventure_is_prepared_edited_and_downloaded(server, visit):
    page = visit()
    page.get_by_role("link", name="Prepare an adventure").click()
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Seed").fill("bench")
    page.get_by_label("Rooms on a floor").fill("5")
    page.select_option("[name=layout]", "slog")
    page.get_by_role("button", name="Make the adventure").click()
    expect(page.locator("#verdict")).to_contain_text("the goal can be won")
    path = server.library.adventure_path(page.url.rpartition("/")[2])
    made = reading.load(path)

    page.locator("[data-area='4']").dispatch_event("pointerdown", {"button": 0})
    page.locator("[data-area='4']").dispatch_event("click")
    expect(page.locator("#area-4.chosen")).to_be_in_viewport()
    page.get_by_role("button", name="Find area 2 on the map").click()
    expect(page.locator(".map-area.chosen")).to_have_attribute("data-area", "2")

    page.get_by_role("button", name="Edit area 2").click()
    page.locator("[name$='/read_aloud']").fill(WORDS)
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator("#area-2 .read-aloud")).to_have_text(WORDS)
    page.get_by_role("button", name="Lock area 2").click()
    expect(page.get_by_role("button", name="Reroll area 2")).to_be_disabled()
    before = page.inner_text("#key")
    page.get_by_role("button", name="Reroll unlocked rooms").click()
    expect(page.locator("#key")).not_to_have_text(before, use_inner_text=True)
    expect(page.locator("#area-2 .read-aloud")).to_have_text(WORDS)
    others = ([a for a in one.areas if a.id != "2"] for one in (made, reading.load(path)))
    assert next(others) != next(others)

    page.get_by_role("button", name=f"Edit area {made.goal}").click()
    for door in page.locator(".part:has([name$='/kind'])").all():
        door.locator("summary").click()
        door.get_by_label("Kind of door").select_option("secret")
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator(".broken")).to_contain_text("secret")
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict")).to_contain_text("the goal can be won")

    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Games").fill("3")
    page.get_by_role("button", name="Have bots play it").click()
    expect(page.locator(".playtest-report")).to_contain_text("3")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.click("[name=to][value=pdf]")
    assert download.value.suggested_filename.endswith(".pdf")
    assert "smell of tar" in "".join(
        p.extract_text() for p in PdfReader(download.value.path()).pages
    )


def test_every_choice_on_the_form_reaches_the_adventure(server, visit):
    page = visit()
    page.get_by_role("link", name="Prepare", exact=True).click()
    page.get_by_text("Diceless Dungeons").click()
    page.get_by_label("Theme").select_option("tomb")
    page.get_by_label("Difficulty").select_option("hard")
    page.get_by_role("spinbutton", name="Characters").fill("3")
    page.get_by_label("Their level").fill("2")
    page.get_by_label("Floors").fill("2")
    page.get_by_label("Length").select_option("4")
    page.get_by_text("Layout, seed and house rules").click()
    page.select_option("[name=layout]", "caves")
    page.get_by_label("Finale").select_option("roleplay")
    page.get_by_label("Seed").fill("form")
    page.get_by_label("Roll a die for each round").select_option("on")
    page.get_by_role("button", name="Make the adventure").click()
    made = stored(server, page)
    assert (made.rules, made.theme, made.difficulty, made.seed) == (
        "diceless",
        "tomb",
        "hard",
        "form",
    )
    assert (len(made.floors), made.house_rules["dice"]) == (2, True)
    assert made == making.generate(
        rules="diceless",
        theme="tomb",
        difficulty="hard",
        party_size=3,
        level=2,
        floors=2,
        hours=4,
        layout="caves",
        finale="roleplay",
        seed="form",
        house_rules={"dice": "on"},
        tune=True,
    )


def test_a_map_is_stocked_from_a_ticked_pack_and_a_bad_one_is_named(server, visit):
    imp = b'[[monster]]\nname = "Imp"\nrules = "realms"\nhit_dice = 1\n'
    server.house.packs.add("imps", {"imp.toml": imp})
    page = visit()
    page.get_by_role("link", name="Prepare", exact=True).click()
    page.get_by_role("checkbox", name="imps").check()

    def make(name, data):
        with page.expect_file_chooser() as chooser:
            page.get_by_text("Or drop in a map of your own").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name="Make the adventure").click()

    make("scan.png", (resources.files("undercroft.web") / "static/grain.png").read_bytes())
    expect(page.locator("#toast")).to_contain_text("scan.png: this is a PNG picture")
    assert server.library.listing("adventure") == []
    make("hall.txt", MAP.encode("utf-16"))
    made = stored(server, page)
    assert sum(link.secret for link in made.links) == 1
    assert list(homebrew.monsters_in(made)) == ["Imp"]


def test_the_workbench_edits_rerolls_undoes_and_redoes_what_is_stored(server, visit):
    made = making.generate(seed="bench", rooms=5, layout="slog")
    page = bench(server, visit, made)
    for title, button in (("Dropped", "Cancel"), ("Shut", "Close"), ("Tar Pit", "Save changes")):
        assert stored(server, page) == made
        page.get_by_role("button", name="Edit the title and the story").click()
        page.get_by_role("textbox", name="Title").fill(title)
        page.get_by_role("button", name=button).click()
        expect(page.locator("#editor")).to_be_hidden()
    for button, title in (("Undo", made.title), ("Redo", "Tar Pit")):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#title")).to_have_text(title)
        assert stored(server, page).title == title

    lock = page.get_by_role("button", name="Lock area 3")
    for locked in (["3"], []):
        lock.click()
        expect(lock).to_have_attribute("aria-pressed", "true" if locked else "false")
        assert [area.id for area in stored(server, page).areas if area.locked] == locked
    before = page.inner_text("#area-3")
    page.get_by_role("button", name="Reroll area 3").click()
    expect(page.locator("#area-3")).not_to_have_text(before, use_inner_text=True)
    pairs = zip(made.areas, stored(server, page).areas, strict=True)
    assert "3" in [old.id for old, new in pairs if old != new]


def test_the_workbenchs_map_zooms_and_changes_floor(server, visit):
    made = making.generate(seed="bench", rooms=4, floors=2)
    page = bench(server, visit, made)
    page.get_by_role("button", name="Floor 2").click()
    below = next(area.id for area in made.areas if area.floor == 2 and area.kind == "room")
    expect(page.locator(f"#map [data-area='{below}']")).to_be_attached()
    expect(page.locator(f"#map [data-area='{made.entrance}']")).to_have_count(0)

    width = "document.querySelector('#map svg').viewBox.baseVal.width"
    whole = page.evaluate(width)
    for button, share in (("Zoom in", 1 / 1.4), ("Show the whole map", 1), ("Zoom out", 1 / 0.7)):
        page.get_by_role("button", name=button).click()
        page.wait_for_function(f"() => Math.abs({width} / {whole * share} - 1) < 0.01")

    link = page.locator("#key .area-link").first
    link.click()
    expect(page.locator("#key .chosen")).to_have_attribute(
        "data-key", link.get_attribute("data-find")
    )


def test_the_chosen_bot_plays_the_chosen_number_of_games(server, visit):
    page = bench(server, visit, making.generate(seed="bench", rooms=3))
    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Players who are").select_option("reckless")
    page.get_by_label("Games").fill("2")
    page.get_by_role("button", name="Have bots play it").click()
    expect(page.locator(".playtest-report")).to_contain_text(
        re.compile(r"reckless bot won \d of 2 ")
    )
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#playtest")).to_be_hidden()


def test_every_format_downloads_its_files(server, exporting):
    pdf, png, svg = b"%PDF", b"\x89PNG", b"<svg"
    starts = {
        "pdf": {".pdf": pdf},
        "onepage": {"-onepage.pdf": pdf},
        "cards": {"-cards.pdf": pdf},
        "handouts": {"-handouts.pdf": pdf},
        "tiles": {"-tiles.pdf": pdf},
        "png": {".png": png},
        "svg": {".svg": svg},
        "html": {".html": b"<!doctype html>"},
        "md": {".md": b"# Heron Hall", "-floor-1.svg": svg},
        "dd2vtt": {".dd2vtt": b'{"format"'},
        "foundry": {".json": b'{"name":"Heron Hall"', ".png": png, "-import.json": b'{"name"'},
        "roll20": {".png": png, "-walls.json": b'{"format"'},
        "owlbear": {".png": png},
        "json": {".json": b'{"'},
    }
    expect(exporting.locator(".formats b")).to_have_text(list(starts))
    got = {to: download(exporting, to) for to in starts}
    for to, files in starts.items():
        assert list(got[to]) == [f"heron-hall{ending}" for ending in files]
        assert all(map(bytes.startswith, got[to].values(), files.values())), to
    assert got["json"]["heron-hall.json"].decode() == stored(server, exporting).to_json()
    # Nine cells by five, with one of rock all round, and two squares to a cell.
    for to, pixels in (("roll20", 70), ("owlbear", 150)):
        assert Image.open(BytesIO(got[to]["heron-hall.png"])).size == (22 * pixels, 14 * pixels)
    expect(exporting.locator("#toast")).to_contain_text("22 by 14 squares")


def test_an_export_heeds_the_paper_the_style_and_the_rooms(exporting):
    (inked,) = download(exporting, "svg").values()
    exporting.get_by_label("Map style").select_option("plain")
    (plain,) = download(exporting, "svg").values()
    assert len(plain) < len(inked)
    exporting.get_by_role("combobox", name="Paper").select_option("letter")
    (sheet,) = download(exporting, "onepage").values()
    assert sorted(PdfReader(BytesIO(sheet)).pages[0].mediabox[2:]) == [8.5 * 72, 11 * 72]
    exporting.get_by_label("Only these rooms").fill("1, 2")
    assert list(download(exporting, "svg")) == ["heron-hall-area-1.svg", "heron-hall-area-2.svg"]


def test_an_export_can_be_in_colour_or_a_booklet(exporting):
    (usual,) = download(exporting, "svg").values()
    exporting.get_by_label("Map style").select_option("colour")
    assert download(exporting, "svg").popitem()[1] != usual
    exporting.get_by_role("combobox", name="Paper").select_option("a5")
    (book,) = download(exporting, "pdf").values()
    assert round(PdfReader(BytesIO(book)).pages[0].mediabox.width / 72 * 25.4) == 148


def test_a_party_file_is_made_from_a_form_and_then_stocked_for_and_printed(server, visit, tmp_path):
    page = visit()
    page.get_by_role("link", name="Prepare an adventure").click()
    page.get_by_role("link", name="make a party file").click()
    page.get_by_role("button", name="Save the party file").click()
    expect(page.locator("#toast")).to_contain_text("No character has been filled in")
    sheet = {"name": "Aldith Thorne", "career": "warrior", "level": "2"}
    sheet |= dict.fromkeys(("might", "agility", "understanding", "luck"), "12")
    for line, text in sheet.items():
        page.locator(f"[data-for-rules=realms] [name='1-{line}']").fill(text)
    with page.expect_download() as started:
        page.get_by_role("button", name="Save the party file").click()
    started.value.save_as(path := tmp_path / "party.json")
    assert json.loads(path.read_text()) == [sheet]

    page.get_by_role("link", name="prepare an adventure").click()
    page.get_by_label("Length").select_option("1")
    page.get_by_label("from a party file").set_input_files(path)
    page.get_by_role("button", name="Make the adventure").click()
    made = stored(server, page)
    assert ([hero["name"] for hero in made.party], made.floors[0].level) == (["Aldith Thorne"], 2)

    path.write_text(json.dumps([sheet | {"name": "Osric Vane"}]))
    page.get_by_role("button", name="Export").click()
    page.get_by_label("from a party file").set_input_files(path)
    words = words_in(*download(page, "html").popitem())
    assert "Osric Vane" in words and "Aldith Thorne" not in words
    assert download(page, "svg")


def test_no_export_for_players_holds_a_secret(exporting):
    assert SECRET in words_in(*download(exporting, "pdf").popitem())
    exporting.get_by_label("For players").check()
    for to in ("pdf", "onepage", "cards", "html", "md", "svg"):
        for name, data in download(exporting, to).items():
            assert SECRET not in words_in(name, data)
            assert "Secret door" not in words_in(name, data)
    scene = json.loads(download(exporting, "foundry")["heron-hall-player.json"])
    assert {wall["door"] for wall in scene["walls"]} == {0, 1}  # 2 is a secret door

    with exporting.expect_response("**/export") as asked:
        exporting.click("#export [name=to][value=json]")
    assert not asked.value.ok
    expect(exporting.locator("#toast")).to_contain_text("holds every secret")


def test_the_switch_for_any_game_prints_no_stats(exporting):
    assert "Ready-made characters" in _markdown(exporting)
    exporting.get_by_label("For any game").check()
    plain = _markdown(exporting)
    assert "in any game" in plain and "Ready-made characters" not in plain


def _markdown(page):
    return next(data for name, data in download(page, "md").items() if ".md" in name).decode()


def test_the_dice_tray_rolls_and_the_library_renames_and_deletes(server, visit, goblins):
    server.library.add_adventure(goblins)
    page = visit()
    page.get_by_role("button", name="Rename, export or delete The Test").click()
    page.get_by_role("textbox", name="Name").fill("Goblin Hall")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Rename, export or delete Goblin Hall").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("Those that you prepare are kept here.")).to_be_visible()
    page.get_by_role("link", name="Dice tray").click()
    page.get_by_role("button", name="2d6").click()
    expect(page.locator("#tray .die")).to_have_count(2)
    expect(page.locator(".odds")).to_contain_text("16.67%")
