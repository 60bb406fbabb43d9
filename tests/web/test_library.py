import io
import zipfile
from pathlib import Path

import pytest

from undercroft.api import exporting, reading
from undercroft.crawl.campaign import Campaign

MAP = Path(__file__).parents[1] / "formats/fixtures/watabou.json"


def key_of(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()["url"].partition("#")[0].rpartition("/")[2]


@pytest.mark.parametrize("kind", ["adventure", "game", "campaign"])
def test_each_kind_is_renamed_exported_deleted_and_imported(server, goblins, kind):
    library, http = server.library, server.owner().http
    library.add_adventure(goblins)
    server.game(goblins)
    library.keep_campaign(Campaign("Test", "realms"))
    http.patch(f"/library/{kind}/test", data={"name": "地下 <b>"}).raise_for_status()
    (saved,) = library.listing(kind)
    assert saved.name == "地下 <b>"
    assert "地下 &lt;b&gt;" in http.get("/").text
    exported = http.get(f"/library/{kind}/{saved.key}").content
    http.delete(f"/library/{kind}/{saved.key}").raise_for_status()
    assert library.listing(kind) == []
    http.post("/library", files={"file": ("anything.bin", exported)}).raise_for_status()
    assert [item.fault for item in library.listing(kind)] == [""]


@pytest.mark.parametrize("data", [b"", b'{"title": ', b"\x89PNG\r\n\x1a\n\0", b"SQLite format 3"])
@pytest.mark.parametrize(("route", "field"), [("/library", "file"), ("/adventures", "map")])
def test_a_wrong_file_gets_a_message_that_names_it(server, route, field, data):
    reply = server.owner().http.post(route, files={field: ("mine.json", data)})
    assert reply.status_code == 400
    assert reply.json()["error"].startswith("mine.json")


def test_a_map_saved_by_notepad_is_stocked(server):
    data = MAP.read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    key = key_of(server.owner().http.post("/adventures", files={"map": ("map.json", data)}))
    assert reading.load(server.library.adventure_path(key)).floors[0].layout == "imported"


def test_a_zipped_drawing_is_stocked_and_its_page_says_what_was_lost(server):
    packed, http = io.BytesIO(), server.owner().http
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(MAP.with_name("scrawl.json"), "map")
    key = key_of(http.post("/adventures", files={"map": ("store.ds", packed.getvalue())}))
    page = http.get(f"/adventures/{key}?floor=1").json()
    assert page["title"] == "The Salt Store"
    assert "fitted to cells of 10 ft" in page["verdict"]


def test_a_damaged_game_hides_no_other(server, goblins):
    server.game(goblins)
    server.library.path("game", "broken").write_bytes(b"rubbish" * 200)
    http = server.owner().http
    assert "The Test" in http.get("/").text
    assert "damaged" in http.get("/games/broken").json()["error"]


def test_a_retried_start_makes_one_game(server):
    http = server.owner().http
    keys = {key_of(http.post("/games", headers={"Idempotency-Key": "same"})) for _ in range(2)}
    assert len(keys) == len(server.library.listing("game")) == 1


def test_play_now_has_a_new_story_even_after_a_game_is_deleted(server):
    stories = []
    for _ in range(3):
        key = key_of(server.owner().http.post("/games"))
        stories.append(server.table(key).play.site.adventure.story.id)
        server.owner().http.delete(f"/library/game/{key}")
        server.restart()
    assert len(set(stories)) == 3


def test_a_campaigns_survivors_go_on_to_the_next_adventure(server, goblins):
    owner = server.owner()
    form = {"adventure": server.library.add_adventure(goblins), "campaign": "Long Road"}
    owner.key = key_of(owner.http.post("/games", data=form))
    names = [hero.name for hero in owner.table.play.view.heroes]
    while not owner.table.play.view.over:
        owner.choose(owner.options[-1]).raise_for_status()
    owner.key = key_of(owner.http.post("/games", data={"campaign": "Long Road"}))
    assert [hero.name for hero in owner.table.play.view.heroes] == names


def test_every_export_is_a_download(server, goblins):
    key, http = server.library.add_adventure(goblins), server.owner().http
    for to in exporting.FORMATS:
        reply = http.get(f"/adventures/{key}/export", params={"to": to})
        assert reply.headers["content-disposition"].startswith("attachment"), reply.text
        expected = exporting.export(goblins, to).files if to in ("svg", "md") else None
        if to == "svg":
            assert [reply.content] == list(expected.values())
        elif to == "md":
            assert zipfile.ZipFile(io.BytesIO(reply.content)).namelist() == list(expected)


def test_an_edit_of_a_text_that_has_since_changed_is_refused(server, goblins):
    url, http = f"/adventures/{server.library.add_adventure(goblins)}", server.owner().http
    edit = {"do": "change", "shown": {"title": "The Test"}}
    assert http.post(url, json=edit | {"fields": {"title": "One"}}).json()["title"] == "One"
    assert http.post(url, json=edit | {"fields": {"title": "Two"}}).status_code == 409


def test_the_dice_tray_gives_exact_odds_and_explains_bad_dice(server):
    http = server.owner().http
    assert "16.20%" in http.get("/dice", params={"roll": "3d6"}).text  # 35 in 216 for 14 or more
    assert "<pre>" in http.get("/dice", params={"roll": "3d<b>"}).text
    assert "3d<b>" not in http.get("/dice", params={"roll": "3d<b>"}).text


def test_rules_are_looked_up(server):
    http = server.owner().http
    assert "Ogre" in http.get("/rules", params={"q": "ogre"}).text
    assert "nothing on" in http.get("/rules", params={"q": "zzzz"}).text


def test_the_front_page_lists_the_latest_until_all_are_asked_for(server, goblins):
    for _ in range(14):
        server.game(goblins)
    http = server.owner().http
    pages = [http.get(url).text for url in ("/", "/?whole=true")]
    assert [page.count("Rename, export or delete") for page in pages] == [12, 14]
    assert "Show all 14 games" in pages[0]
