import re
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from undercroft.api import homebrew, reading
from undercroft.crawl.protocol.ruleset import find_ruleset

pytestmark = pytest.mark.browser
NAME = "Grue <img src=x>"
FIGURES = {
    "realms": {"hit_dice": "2"},
    "diceless": {"damage_bonus": "1"},
    "d6": {"attack": "3D", "damage": "2D+1", "body": "15"},
    "bx": {"hit_dice": "1+1", "attacks": "2 × claw (1d4)"},
}


def test_a_monster_is_built_by_keyboard_tried_saved_and_put_in_a_room(server, visit):
    page = visit()
    page.get_by_role("link", name="Homebrew", exact=True).press("Enter")
    page.get_by_role("link", name="Build a monster").press("Enter")
    page.get_by_label("Name", exact=True).focus()
    page.keyboard.type(NAME)
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    page.get_by_text("Powers").press("Enter")
    page.get_by_label("Flies").press("Space")
    page.get_by_label("Fights").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("of 4 fights")
    expect(page.get_by_role("status")).to_contain_text(NAME.lower())
    page.get_by_role("button", name="Save the monster").press("Enter")
    expect(page.get_by_text("It holds 1 monster for realms.")).to_be_visible()

    page.get_by_role("link", name="Prepare an adventure with it").press("Enter")
    expect(page.get_by_role("checkbox", name="my-monsters")).to_be_checked()
    page.get_by_text("Layout, seed and house rules").click()
    page.get_by_label("Seed").fill("grue")
    page.get_by_label("Rooms on a floor").fill("4")
    page.get_by_role("button", name="Make the adventure").click()
    page.get_by_role("button", name="Edit area 1", exact=True).click()
    page.get_by_text("Add monsters").click()
    page.select_option("[name='new/monster']", NAME)
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator("#area-1")).to_contain_text(NAME.lower())
    adventure = reading.load(server.library.adventure_path(page.url.rpartition("/")[2]))
    grue = homebrew.monsters_in(adventure)[NAME]
    assert (grue.hit_dice, grue.flies) == (2, True)
    assert page.locator("img").count() == 0


def test_a_fault_leads_to_its_line_and_is_mended_in_place(server, visit):
    text = '# </textarea><b>mine</b>\n[[monster]]\nname = "Imp"\nrules = "realms"\nhit_dice = 99\n'
    page = visit()
    page.goto(f"{server.url}/packs")
    file = {"name": "imp.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("Or drop in a pack").set_input_files(file)
    expect(page.locator(".faults")).to_contain_text("imp.toml, line 5, monster 'Imp', hit_dice")
    page.get_by_role("button", name="Show me").press("Enter")
    page.keyboard.type("hit_dice = 2")
    page.get_by_role("button", name="Save and check").press("Enter")
    expect(page.get_by_text("it is ready to use")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_text("utf-8") == text.replace("99", "2")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("None yet.")).to_be_visible()

    page.get_by_role("button", name="Start from the example").click()
    expect(page.get_by_text("it is ready to use")).to_be_visible()
    assert server.house.packs.read("example").texts == homebrew.example()


def toml(name):
    return f'[[monster]]\nname = "{name}"\nrules = "realms"\nhit_dice = 1\n'


def choose(page, label, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_text(label).click()
    chooser.value.set_files(files)


def test_a_folder_is_added_and_its_files_are_replaced_edited_and_removed(server, visit, tmp_path):
    (folder := tmp_path / "fen").mkdir()
    (folder / "adders.toml").write_text(toml("Adder"))
    (folder / "hags.toml").write_text(toml("Hag"))
    page = visit()
    page.get_by_role("link", name="Homebrew", exact=True).click()
    choose(page, "Add a whole folder", folder)
    expect(page.get_by_text("It holds 2 monsters for realms.")).to_be_visible()

    (folder / "hags.toml").write_text(toml("Crone"))
    (folder / "newts.toml").write_text(toml("Newt"))
    choose(page, "Add or replace files", [folder / "hags.toml", folder / "newts.toml"])
    expect(page.get_by_text("It holds 3 monsters for realms.")).to_be_visible()
    assert "The pack has hags.toml already" in page.asked[-1]

    page.locator("summary", has_text="newts.toml").click()
    page.get_by_label("The text of newts.toml").fill(toml("Newt") + toml("Eft"))
    page.get_by_role("button", name="Save and check").click()
    expect(page.get_by_text("It holds 4 monsters for realms.")).to_be_visible()
    adders = page.locator("[data-file='adders.toml']")
    adders.locator("summary").click()
    adders.get_by_role("button", name="Remove this file").click()
    expect(page.get_by_text("It holds 3 monsters for realms.")).to_be_visible()

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#rename")).to_be_hidden()
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Name").fill("marsh")
    page.locator("#rename").get_by_role("button", name="Rename").click()
    expect(page.locator("h1")).to_have_text("marsh")
    (kept,) = server.house.packs.listing()
    assert (kept.key, kept.texts) == (
        "marsh",
        {"hags.toml": toml("Crone"), "newts.toml": toml("Newt") + toml("Eft")},
    )
    page.locator("main").get_by_role("link", name="Homebrew").click()
    page.get_by_role("link", name="marsh").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with ZipFile(download.value.path()) as archive:
        assert [Path(name).name for name in archive.namelist()] == list(kept.texts)


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_a_monster_is_tried_and_added_to_a_pack_under_any_rules(server, visit, rules):
    server.house.packs.add("fen", {"adders.toml": toml("Adder").encode()})
    page = visit()
    page.goto(f"{server.url}/packs/fen")
    page.get_by_role("link", name="Add a monster").click()
    page.get_by_role("link", name=find_ruleset(rules).title).click()
    page.wait_for_url(f"**/monsters?rules={rules}&pack=fen")
    page.get_by_label("Name", exact=True).fill("Bog Wight")
    for key, figure in FIGURES[rules].items():
        page.fill(f"[name='monster.{key}']", figure)
    page.get_by_label("How many").fill("3")
    page.get_by_label("Characters", exact=True).fill("5")
    page.get_by_label("Their level").fill("2")
    page.get_by_label("Fights", exact=True).fill("2")
    page.get_by_role("button", name="Have bots fight it").click()
    tried = re.compile(r"5 characters of level 2 won [012] of 2 fights against 3 of them")
    expect(page.locator("#outcome")).to_contain_text(tried)

    if rules == "d6":
        page.get_by_label("In the pack").press("Enter")
    else:
        page.get_by_role("button", name="Save the monster").click()
    expect(page.get_by_text("it is ready to use")).to_be_visible()
    texts = server.house.packs.read("fen").texts.values()
    saved = {m["name"]: m for text in texts for m in tomllib.loads(text)["monster"]}
    assert (set(saved), saved["Bog Wight"]["rules"]) == ({"Adder", "Bog Wight"}, rules)
    assert {key: str(saved["Bog Wight"][key]) for key in FIGURES[rules]} == FIGURES[rules]


def test_a_monsters_typing_outlasts_a_change_of_rules_until_it_is_saved(server, visit):
    page = visit()
    page.goto(f"{server.url}/monsters")
    page.get_by_label("Name", exact=True).fill("Bog Wight")
    page.fill("[name='monster.hit_dice']", "3")
    for rules in ("d6", "realms"):
        page.get_by_role("link", name=find_ruleset(rules).title).click()
        page.wait_for_url(f"**/monsters?rules={rules}*")
        expect(page.get_by_label("Name", exact=True)).to_have_value("Bog Wight")
    page.get_by_role("button", name="Save the monster").click()
    page.get_by_role("link", name="Add a monster").click()
    page.wait_for_url("**/monsters?pack=*")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    assert "hit_dice = 3" in server.house.packs.read("my-monsters").texts["monsters.toml"]


def test_a_file_of_over_a_megabyte_is_saved(server, visit):
    server.house.packs.add("fen", {"adders.toml": toml("Adder").encode()})
    page = visit()
    page.goto(f"{server.url}/packs/fen")
    text = toml("Adder") + toml("Eft") + f"# {'é' * 1000}\n" * 600
    page.locator("textarea").evaluate(
        "(box, text) => { box.hidden = true; box.value = text }", text
    )
    page.get_by_role("button", name="Save and check").click()
    expect(page.get_by_text("It holds 2 monsters for realms.")).to_be_visible()
    assert server.house.packs.read("fen").texts == {"adders.toml": text}


@pytest.mark.parametrize("rules", ["realms", "d6"])
def test_a_pasted_stat_block_fills_the_form(server, visit, rules):
    page = visit()
    page.goto(f"{server.url}/monsters?rules={rules}")
    box, button = page.get_by_label("Paste a stat block"), page.get_by_text("Read the stat block")
    box.fill("Adder: AC 7, HD 2, Att 1 x bite (1d4 + poison)")
    button.click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Adder")
    expect(page.locator("[name='monster.specials']:checked")).to_have_count(1)
    box.fill("Grig: AC 6 [13], HD 1-1, Att 1 x spear (1d6), ML 7")
    button.click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Grig")
    page.get_by_role("button", name="Save the monster").click()
    expect(page.get_by_text(f"It holds 1 monster for {rules}.")).to_be_visible()
    (kept,) = server.house.packs.listing()
    (grig,) = tomllib.loads("".join(kept.texts.values()))["monster"]
    right = {"realms": {"hit_bonus": -1, "ac": 13}, "d6": {"body": 12, "weapon": "spear"}}[rules]
    assert grig.items() >= right.items() and "specials" not in grig
