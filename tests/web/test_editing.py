import json
import re

import pytest

from tests.web.tabletop import den
from undercroft.api import homebrew, making, reading

IMP = '[[monster]]\nname = "Soot Imp"\nrules = "realms"\nhit_dice = 1\n'
COMMANDS = re.compile(r"undercroft [a-z]|--[a-z]")


@pytest.fixture
def http(server):
    return server.owner().http


@pytest.fixture
def url(server, goblins):
    return f"/adventures/{server.library.add_adventure(goblins)}"


def stored(server):
    return reading.load(server.library.adventure_path("test"))


def test_undo_outlasts_a_restart(server, http, url, goblins):
    http.post(url, json={"do": "lock", "area": "2"}).raise_for_status()
    server.restart()
    assert server.owner().http.post(url, json={"do": "undo"}).json()["redo"]
    assert stored(server) == goblins


def test_the_locks_that_release_1_kept_apart_go_into_the_adventure(server, url):
    (server.library.home / "browser.json").write_text(json.dumps({"locked": {"test": ["2"]}}))
    server.restart()
    assert [area.id for area in stored(server).areas if area.locked] == ["2"]
    assert server.house.memory.locked == {}


def test_a_copy_for_a_referee_has_no_deleted_text_and_a_backup_has(server, http, url):
    for title in ("My Private Joke", "Tar Pit"):
        http.post(url, json={"do": "change", "fields": {"title": title}}).raise_for_status()
    given = http.get(f"{url}/export?to=json")
    assert given.json()["title"] == "Tar Pit"
    assert "history" not in given.json() and "Private Joke" not in given.text
    assert "history" in http.get("/library/adventure/test").json()


def test_a_download_is_named_for_the_title_and_an_import_is_told_apart(server, http, url):
    http.post(url, json={"do": "change", "fields": {"title": "Tar Pit"}}).raise_for_status()
    for path in (f"{url}/export?to=json", "/library/adventure/test"):
        reply = http.get(path)
        assert reply.headers["content-disposition"].endswith("tar-pit.json")
        http.post("/library", files={"file": ("a.json", reply.content)}).raise_for_status()
    names = sorted(item.name for item in server.library.listing("adventure"))
    assert names == ["Tar Pit", "Tar Pit 2", "Tar Pit 3"]


@pytest.mark.parametrize(
    ("name", "text"), [("imp.toml", IMP), ("imp.csv", "Name,Rules,HD\nImp,realms,1\n")]
)
def test_a_pack_that_is_imported_becomes_a_pack(server, http, name, text):
    assert http.post("/library", files={"file": (name, text)}).json() == {"url": "/packs/imp"}
    assert server.house.packs.read("imp").holds == ["1 monster for realms"]


def test_a_packs_file_is_replaced_only_when_agreed(server, http):
    server.house.packs.add_monster("Mine", IMP)
    other = {"files": ("monsters.toml", IMP.replace("Soot", "Ash"))}
    assert http.post("/packs/mine", files=other).status_code == 428
    assert "Soot" in server.house.packs.read("mine").texts["monsters.toml"]
    http.post("/packs/mine", files=other, data={"sure": "true"}).raise_for_status()
    assert "Ash" in server.house.packs.read("mine").texts["monsters.toml"]


def test_a_monster_that_is_built_afterwards_can_be_added(server, http, url):
    server.house.packs.add_monster("Mine", IMP)
    assert "Soot Imp" in http.get(f"{url}/fields?area=1").text
    edit = {"do": "change", "area": "1", "fields": {"new/monster": "Soot Imp"}}
    assert "soot imp" in http.post(url, json=edit).json()["key"]
    assert list(homebrew.monsters_in(stored(server))) == ["Soot Imp"]


def test_messages_name_buttons_and_things_and_not_flags_or_ids(server, http, url, goblins):
    watabou = json.dumps({"rects": [], "doors": []})
    replies = [
        http.post("/library", files={"file": ("a.json", "{}")}),
        http.post("/library", files={"file": ("a.json", watabou)}),
        http.post("/adventures", files={"map": ("a.json", goblins.to_json())}),
        http.get(f"{url}/export?to=pdf&area=1"),
        http.get(f"{url}/export?to=svg&area=99"),
        http.get(f"{url}/playtest?runs=9999"),
    ]
    assert [error for r in replies if COMMANDS.search(error := r.json()["error"])] == []

    wins = {"triggers": [{"id": "wins", "on": "enter", "effects": [{"do": "goal"}]}]}
    key = server.library.add_adventure(den({}, {}, wins, links=[{}, {"kind": "secret"}], count=1))
    verdict = http.get(f"/adventures/{key}?floor=1").json()["verdict"]
    assert "way between 2 and 3 is secret" in verdict
    assert "l2" not in verdict


def test_the_paragraphs_of_a_note_stay_apart(http, url):
    change = {"do": "change", "area": "2", "fields": {"area:2/notes": "First.\n\nSecond."}}
    key = http.post(url, json=change).json()["key"]
    assert "<" in key[key.index("First.") : key.index("Second.")]


def test_a_reroll_says_when_the_story_holds_a_room_to_its_scene(server, http):
    made = making.generate(seed=1, rooms=6, story="hatch")
    room = next(member.area for member in made.story.cast if member.area)
    url = f"/adventures/{server.library.add_adventure(made)}"
    assert "story rests" in http.post(url, json={"do": "reroll", "area": room}).json()["said"]
