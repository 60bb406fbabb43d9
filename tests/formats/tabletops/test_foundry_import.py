import base64
import json
import re
import shutil
import subprocess
from functools import cache
from io import BytesIO

import pytest
from PIL import Image

import undercroft
from undercroft.adventure.site import Site
from undercroft.formats.tabletops import whole_floor

PIXELS = 20
# Field names from the API documentation at foundryvtt.com/api. Version 14 adds the levels.
SCENE = "name width height padding grid tokenVision walls lights tokens notes journal"
SCENES = {13: f"{SCENE} background backgroundColor", 14: f"{SCENE} levels"}
TOKEN = "name x y width height hidden disposition displayName texture"
TOKENS = {13: TOKEN, 14: f"{TOKEN} level"}
NOTE = "entryId pageId x y iconSize texture"
PAGE = "_id name type sort text"
LEVEL = "_id name background"
FOUNDRY = """
const macro = JSON.parse(require("fs").readFileSync(0, "utf8"));
const done = { uploads: [], scenes: [], errors: [], deleted: false };
const [generation, uploads] = process.argv.slice(1).map(Number);
const upload = async (source, folder, file) => {
  done.uploads.push(file.size);
  return uploads && { path: `${folder}/${file.name}` };
};
Object.assign(globalThis, {
  File: require("buffer").File,
  game: { user: { isGM: true }, world: { id: "w" }, release: { generation } },
  ui: { notifications: { info() {}, error: (words) => done.errors.push(words) } },
  foundry: {
    utils: { deepClone: structuredClone },
    applications: { apps: { FilePicker: { implementation: { upload } } } },
  },
  JournalEntry: { implementation: { create: async (j) => (done.journal = { ...j, id: "J" }) } },
  Scene: { implementation: { create: async (data) => done.scenes.push(data) } },
});
new (async () => {}).constructor(macro.command)
  .call({ flags: macro.flags, delete: async () => (done.deleted = true) })
  .then(() => console.log(JSON.stringify(done)));
"""


@cache
def made():
    return undercroft.generate(seed=1, story="hatch", rooms=6, floors=2)


@cache
def files():
    return undercroft.export(made(), "foundry", pixels=PIXELS, stem="x").files


def contents(exported=None):
    return json.loads((exported or files())["x-import.json"])["flags"]["undercroft"]


def run(generation, uploads=1):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    command = ["node", "-e", FOUNDRY, str(generation), str(uploads)]
    done = subprocess.run(command, input=files()["x-import.json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def area_at(floor, x, y):
    left, top = whole_floor(Site(made()), floor)._view[:2]
    cell = (left + x // (2 * PIXELS), top + y // (2 * PIXELS))
    return next(a for a in made().areas if a.floor == floor and cell in a.cells)


def test_each_room_has_a_page_and_a_pin_inside_it():
    pages = {page["_id"]: page for page in contents()["journal"]["pages"]}
    assert all(re.fullmatch("[A-Za-z0-9]{16}", page) for page in pages)
    pinned = set()
    for floor, scene in enumerate(contents()["scenes"], 1):
        for note in scene["notes"]:
            area = area_at(floor, note["x"], note["y"])
            assert pages[note["pageId"]]["name"].startswith(f"{area.id}. {area.name}")
            pinned.add(area.id)
    assert pinned >= {area.id for area in made().areas if area.kind == "room"}
    links = re.findall(r"@UUID\[\.(\w+)\]", json.dumps(pages))
    assert links and set(links) <= set(pages)


def test_each_creature_is_a_hidden_token_on_its_own_square_of_its_room():
    found = []
    for floor, scene in enumerate(contents()["scenes"], 1):
        squares = [(token["x"], token["y"]) for token in scene["tokens"]]
        assert len(set(squares)) == len(squares)
        assert all(token["hidden"] for token in scene["tokens"])
        found += (area_at(floor, *square).id for square in squares)
    members = ((a.id, kind.count) for a in made().areas for g in a.groups for kind in g.members)
    assert found and sorted(found) == sorted(area for area, n in members for _ in range(n))


@pytest.mark.parametrize("generation", [13, 14])
def test_running_the_macro_makes_documents_of_the_published_shape(generation):
    done = run(generation)
    assert done["uploads"] == [len(files()[f"x-floor-{n}.png"]) for n in (1, 2)]
    assert done["deleted"] and done["journal"]["ownership"] == {"default": 0}
    assert all(set(page) == set(PAGE.split()) for page in done["journal"]["pages"])
    assert len(done["scenes"]) == 2
    for scene in done["scenes"]:
        assert set(scene) == set(SCENES[generation].split())
        assert all(set(token) == set(TOKENS[generation].split()) for token in scene["tokens"])
        assert all(set(n) == set(NOTE.split()) and n["entryId"] == "J" for n in scene["notes"])
        (level,) = scene.get("levels", [scene])
        assert level is scene or set(level) == set(LEVEL.split())
        assert level["background"]["src"].startswith("worlds/w/undercroft-")


def test_a_failed_upload_imports_nothing_and_keeps_the_macro():
    done = run(14, uploads=0)
    assert done["errors"] and not (done["scenes"] or done["deleted"] or "journal" in done)


def test_an_authors_words_are_never_markup_in_the_journal():
    words = "<script>x</script> @Macro[wipe] [[/r 1d6]]"
    areas = [made().areas[0].model_copy(update={"read_aloud": words}), *made().areas[1:]]
    other = made().model_copy(update={"areas": tuple(areas)})
    exported = undercroft.export(other, "foundry", pixels=PIXELS, stem="x", floor=1).files
    text = json.dumps(contents(exported)["journal"], ensure_ascii=False)
    assert not any(part in text for part in ("<script", "@Macro", "[["))
    assert "&lt;script&gt;x&lt;/script&gt; @Macro[wipe] [[/r 1d6]]" in text.replace("\u200b", "")


def test_the_players_export_has_no_journal_or_tokens():
    theirs = undercroft.export(made(), "foundry", pixels=PIXELS, stem="x", floor=1, player=True)
    assert list(theirs.files) == ["x.json", "x.png"]
    assert json.loads(theirs.files["x.json"])["tokens"] == []


def test_a_tabletops_picture_is_in_colour_unless_another_style_is_asked_for():
    def picture(style):
        exported = undercroft.export(made(), "foundry", pixels=PIXELS, floor=1, style=style)
        return list(exported.files.values())[1]

    usual = base64.b64decode(contents()["pictures"][0])
    assert usual == picture("colour") != picture("ink")
    assert Image.open(BytesIO(usual)).width == contents()["scenes"][0]["width"]
