import io
import re
import zipfile

import pytest

from tests.store.games import end
from undercroft.api import homebrew, reading
from undercroft.web import tokens

IMP = '[[monster]]\nname = "Soot Imp"\nrules = "realms"\nhit_dice = 1\n'
SHEET = "Fen;;\r\nName;Rules;HD;Text\r\nFen Adder;realms;1;Très méchant\r\n".encode("cp1252")


@pytest.fixture
def http(server):
    return server.owner().http


def upload(http, *files, to="/packs"):
    return http.post(to, files=[("files", file) for file in files])


def zipped(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_spreadsheet_is_kept_as_it_was_saved_and_replaces_no_pack(http):
    assert upload(http, ("My Fen.CSV", SHEET)).json() == {"url": "/packs/my-fen"}
    assert upload(http, ("My Fen.csv", IMP)).json() == {"url": "/packs/my-fen-2"}
    assert "1 monster for realms" in http.get("/packs").text
    assert "Très méchant" in http.get("/packs/my-fen").text
    assert http.get("/packs/my-fen?download=true").content == SHEET


def test_a_pack_is_renamed_but_not_over_another(server, http):
    upload(http, ("imp.toml", IMP))
    upload(http, ("fen.csv", SHEET))
    assert "already" in http.patch("/packs/imp", data={"name": "Fen"}).json()["error"]
    http.patch("/packs/imp", data={"name": "My Imps"}).raise_for_status()
    assert [kept.key for kept in server.house.packs.listing()] == ["fen", "my-imps"]


def test_a_folder_goes_out_as_a_zip_and_comes_back_the_same(server, http):
    litter = [("Bog/.DS_Store", b"\0"), ("Bog/~$fen.csv", b"\0"), ("Bog/map.png", b"\x89PNG")]
    upload(http, ("Bog/imp.toml", IMP), ("Bog/deep/fen.csv", SHEET), *litter).raise_for_status()
    kept = {"imp.toml": IMP.encode(), "deep-fen.csv": SHEET}
    assert server.house.packs.contents("bog") == kept
    upload(http, ("copy.zip", http.get("/packs/bog?download=true").content)).raise_for_status()
    assert server.house.packs.contents("copy") == kept


def test_a_files_name_cannot_lead_out_of_its_pack(server, http):
    upload(http, ("bog.zip", zipped({"/tmp/imp.toml": IMP, "../up.toml": IMP}))).raise_for_status()
    assert list(server.house.packs.contents("bog")) == ["tmp-imp.toml"]
    assert http.delete("/packs/%2E%2E").status_code == 400
    assert http.post("/packs/bog", data={"name": "../x.toml", "text": IMP}).status_code == 400


@pytest.mark.parametrize(
    ("name", "data", "cure"),
    [
        ("fen.xlsx", zipped({"sheet.xml": "<a/>"}), "as CSV"),
        ("fen.csv", b"", "empty"),
        ("fen.toml", b"\x89PNG\r\n", "picture"),
        ("fen.zip", b"PK\x03\x04 cut off", "Unpack"),
        ("fen.zip", zipped({f"{n}.toml": IMP for n in range(501)}), "limit"),
    ],
    ids=["workbook", "empty", "picture", "cut-off", "crowded"],
)
def test_a_wrong_file_is_refused_by_name_and_leaves_nothing(server, http, name, data, cure):
    error = upload(http, (name, data)).json()["error"]
    assert error.startswith(name)
    assert cure in error
    assert server.house.packs.listing() == []


def test_a_faulty_pack_is_not_offered_and_hides_no_other(server, http):
    upload(http, ("sound.toml", IMP))
    upload(http, ("faulty.toml", IMP.replace("hit_dice", "hit_dise")))
    (server.house.packs.home / "bare").mkdir()
    assert "faulty.toml, line" in http.get("/packs").text
    assert "holds no .toml" in http.get("/packs/bare").text
    form = http.get("/prepare").text
    assert 'value="sound"' in form
    assert "faulty" not in form
    assert "faulty.toml" in http.post("/adventures", data={"pack": "faulty"}).json()["error"]


def test_a_file_that_was_changed_elsewhere_is_not_overwritten(server, http):
    upload(http, ("imp.toml", IMP))
    edit = {"name": "imp.toml", "revision": tokens.digest(IMP)}
    assert http.post("/packs/imp", data=edit | {"text": f"{IMP}ac = 9\r\n"}).status_code == 200
    assert http.post("/packs/imp", data=edit | {"text": f"{IMP}ac = 8\r\n"}).status_code == 409
    assert server.house.packs.read("imp").texts == {"imp.toml": f"{IMP}ac = 9\n"}


def test_files_are_added_and_removed_but_never_the_last(server, http):
    upload(http, ("imp.toml", IMP))
    removal = {"name": "imp.toml", "revision": tokens.digest(IMP), "remove": "true"}
    assert "only file" in http.post("/packs/imp", data=removal).json()["error"]
    upload(http, ("fen.csv", SHEET), to="/packs/imp").raise_for_status()
    http.post("/packs/imp", data=removal).raise_for_status()
    assert server.house.packs.contents("imp") == {"fen.csv": SHEET}


def test_a_packs_theme_is_offered_and_its_adventure_outlives_it(server, http):
    upload(http, ("barrow.zip", zipped(homebrew.example("tomb")))).raise_for_status()
    assert 'data-ticks="barrow"' in http.get("/prepare").text
    form = {"pack": "barrow", "theme": "barrow", "rooms": 3}
    url = http.post("/adventures", data=form).json()["url"]
    http.delete("/packs/barrow").raise_for_status()
    assert reading.load(server.library.adventure_path(url.rpartition("/")[2])).theme == "barrow"
    assert http.get(f"{url}/fields").status_code == 200


def test_play_now_takes_packs_and_the_next_adventure_keeps_them(server, http):
    upload(http, ("imp.toml", IMP))
    form = {"pack": "imp"}
    for _ in range(2):
        key = http.post("/games", data=form).json()["url"].partition("#")[0].rpartition("/")[2]
        assert list(homebrew.monsters_in(server.table(key).play.site.adventure)) == ["Soot Imp"]
        end(server.table(key).game)
        form = {"after": key}


@pytest.mark.parametrize(
    ("rules", "weak", "strong"),
    [
        ("realms", {"hit_dice": 1}, {"hit_dice": 30, "damage_dice": 10}),
        ("diceless", {"damage_bonus": 0}, {"damage_bonus": 100}),
        (
            "d6",
            {"attack": "1D", "damage": "1D", "body": 1},
            {"attack": "12D", "damage": "15D", "body": 900},
        ),
    ],
)
def test_the_form_tries_a_monster_under_each_rule_set(http, rules, weak, strong):
    page = http.get("/monsters", params={"rules": rules}).text
    deaths = []
    for figures, count in ((weak, 1), (strong, 12)):
        typed = {f"monster.{key}": value for key, value in {"name": "Grue", **figures}.items()}
        assert all(f'name="{name}"' in page for name in typed)
        trial = {"rules": rules, "count": count, "fights": 3}
        outcome = http.post("/monsters/playtest", data=typed | trial)
        deaths.append(float(re.search(r"Deaths in a fight</dt><dd>([\d.]+)", outcome.text)[1]))
    assert deaths[0] == 0
    assert deaths[1] > 1


def test_a_second_monster_of_one_name_is_refused(server, http):
    form = {"rules": "realms", "pack": "Mine", "monster.name": "Grue", "monster.hit_dice": 2}
    http.post("/monsters", data=form).raise_for_status()
    assert "its own name" in http.post("/monsters", data=form).json()["error"]
    http.post("/monsters", data=form | {"monster.name": "Wumpus"}).raise_for_status()
    assert server.house.packs.read("mine").holds == ["2 monsters for realms"]
