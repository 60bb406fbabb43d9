import html
import json
import re
from functools import cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader

import undercroft
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.contents import Feature
from undercroft.adventure.site import Site
from undercroft.api import reading
from undercroft.api.exporting import FORMATS, export
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import OptionError
from undercroft.render import fonts
from undercroft.render.key import Run, Section
from undercroft.render.map import crop
from undercroft.render.picture import svg_to_png

AWKWARD = '<b>#panic("x")</b> & $5 *Æthel* 竜'
SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
PRINTED = ("pdf", "onepage", "cards", "tiles", "handouts")


@cache
def made(rules="realms", **options):
    return undercroft.generate(rules=rules, seed="print", **{"rooms": 3, **options})


def with_room(adventure, room, **fields):
    areas = (a.model_copy(update=fields) if a.id == room else a for a in adventure.areas)
    return adventure.model_copy(update={"areas": tuple(areas)})


def main_file(adventure, to, **options):
    return next(iter(export(adventure, to, **options).files.values()))


def pdf(adventure, to="pdf", **options):
    return PdfReader(BytesIO(main_file(adventure, to, **options)))


def squeezed(text):
    """Only the letters, wherever the lines happen to break."""
    return re.sub(r"[\s\u200b\xad-]", "", text)


def text_of(data, to):
    if to in PRINTED:
        return squeezed("".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages))
    if to == "svg":
        return squeezed("".join(ElementTree.fromstring(data).itertext()))
    page = MarkdownIt().render(data.decode()) if to == "md" else data.decode()
    return squeezed(html.unescape(re.sub(r"<[^>]*>", "", page)))


@pytest.mark.parametrize("rules", ruleset_names())
def test_the_module_has_every_part_with_bookmarks_and_links(rules):
    adventure = made(rules)
    report = [
        Section("Deaths", paragraphs=((Run("Six fell."),),), table=(("Room", "Dead"), ("2", "6")))
    ]
    data = main_file(adventure, "pdf", report=report)
    text, book = text_of(data, "pdf"), PdfReader(BytesIO(data))
    key = reading.key(adventure)
    reference = find_ruleset(rules).reference
    expected = [
        adventure.story.hook[:30],
        "Six fell.",
        "The rules in brief",
        reference.notice()[:40],
    ]
    expected += [hero["name"] for hero in adventure.party] + [
        f.name[1:] for f in adventure.factions
    ]
    for entry in key.floors[0].entries:
        expected += [entry.read_aloud[:30], *(row[:30] for b in entry.bullets for row in b.stats)]
    assert [words for words in expected if squeezed(words) not in text] == []
    marks = [m.title for part in book.outline for m in (part if isinstance(part, list) else [part])]
    assert {f"{entry.id}. {entry.name}" for entry in key.floors[0].entries} <= set(marks)
    assert sum(len(page.annotations or ()) for page in book.pages) >= 2 * len(adventure.links)


def awkward():
    adventure = with_room(made(), made().goal, name=AWKWARD, notes=AWKWARD)
    return adventure.model_copy(update={"title": AWKWARD})


@pytest.mark.parametrize("to", [*PRINTED, "svg", "html", "md"])
def test_an_awkward_name_prints_as_typed(to):
    result = export(awkward(), to)
    boxed = any("竜" in warning for warning in result.warnings)
    data = next(iter(result.files.values()))
    assert squeezed(AWKWARD[:-1] if boxed else AWKWARD) in text_of(data, to)


def test_an_awkward_name_is_drawn_as_typed_in_a_png():
    """The picture is that of the SVG, which has the name as text, and each sign leaves ink."""
    png = main_file(awkward(), "png", pixels=10)
    assert png == svg_to_png(main_file(awkward(), "svg").decode(), *Image.open(BytesIO(png)).size)
    for part in ("<b>", '#panic("x")', "&", "$", "*", "Æ", "竜"):
        without = awkward().model_copy(update={"title": AWKWARD.replace(part, "")})
        assert main_file(without, "png", pixels=10) != png


def test_an_awkward_name_names_a_foundry_scene_and_harms_no_tabletop_file():
    def contents(adventure, to):
        files = export(adventure, to, pixels=20).files
        assert all(re.fullmatch(r"[\w-]+\.\w+", name) for name in files)
        return list(files.values())

    scene, picture, _ = contents(awkward(), "foundry")
    assert json.loads(scene)["name"] == AWKWARD
    # These hold no words at all.
    assert picture == contents(made(), "foundry")[1]
    assert contents(awkward(), "dd2vtt") == contents(made(), "dd2vtt")


@pytest.mark.parametrize("to", ["onepage", "png"])
def test_with_no_font_for_japanese_the_rest_is_printed_with_a_warning(to, monkeypatch):
    monkeypatch.setattr(fonts, "installed", lambda: typst.Fonts(include_system_fonts=False))
    result = export(awkward(), to, **{"pixels": 10} if to == "png" else {})
    [warning] = result.warnings
    assert "has 竜 (U+7ADC), so" in warning
    assert to == "png" or squeezed(AWKWARD[:-1]) in text_of(*result.files.values(), to)


@pytest.mark.parametrize("to", [*PRINTED, "html", "md"])
def test_the_same_adventure_gives_the_same_bytes(to):
    adventure = made()
    assert export(adventure, to) == export(adventure, to)


@pytest.mark.parametrize("to", ["pdf", "onepage", "cards"])
def test_the_longest_text_stays_on_its_page_and_none_is_lost(to):
    words = " ".join(f"w{n}x" for n in range(1500))
    thing = Feature(id="wall", name="the wall", kind="curiosity", secret="W" * 2000 + " theend")
    adventure = made()
    room = Site(adventure).areas[adventure.goal]
    hordes = tuple(g.model_copy(update={"members": (g.members * 20)[:20]}) for g in room.groups)
    adventure = with_room(
        adventure, room.id, read_aloud=words, features=(*room.features, thing), groups=hordes
    )
    book = pdf(adventure, to, **{"paper": "4x6"} if to == "cards" else {})
    text = ""
    for page in book.pages:
        places = []

        def note(words, outer, inner, font, size, places=places):
            if words.strip():
                x, y = inner[4:]
                places.append(
                    (
                        x * outer[0] + y * outer[2] + outer[4],
                        x * outer[1] + y * outer[3] + outer[5],
                        words,
                    )
                )

        text += squeezed(page.extract_text(visitor_text=note))
        for x, y, words in places:
            assert 0 <= x < page.mediabox.width - 5 and 0 <= y < page.mediabox.height, words
            assert words.strip().count("W") < 75
    if to != "onepage":
        assert all(f"w{n}x" in text for n in range(1500))
        assert "theend" in text


@pytest.mark.parametrize("layout", ["rooms", "slog", "spiral", "caves"])
def test_the_key_the_map_and_the_outline_agree_on_exits(layout):
    adventure = made(layout=layout, rooms=20)
    site, outline = Site(adventure), undercroft.outline(adventure)
    drawn = referee_chart(site, 1)
    for entry in reading.key(adventure).floors[0].entries:
        in_key = sorted(way.direction for way in entry.exits if way.link)
        doorways = crop(drawn, entry.id).doorways
        assert len(in_key) == len(doorways)
        xs, ys = zip(*site.areas[entry.id].cells, strict=True)
        if len(xs) == len(set(xs)) * len(set(ys)):  # test_bearings.py has the ragged rooms
            assert in_key == sorted(door.direction for door in doorways)
        plain, secret = site.ways[entry.id]
        assert {w.link for w in entry.exits if w.link} == {
            link.id for link in [*secret, *(link for _, link in plain)]
        }
        assert len(in_key) == sum(
            entry.id in (link["from"], link["to"]) for link in outline["links"]
        )


def test_a_tabletop_has_a_door_for_each_that_the_key_lists():
    adventure = made(layout="slog", rooms=12)
    key = reading.key(adventure).floors[0]
    listed = {way.link for entry in key.entries for way in entry.exits if way.link}
    doors = [
        n
        for n in adventure.links
        if n.id in listed and n.kind not in ("opening", "secret", "stairs", "trapdoor")
    ]
    assert len(json.loads(main_file(adventure, "dd2vtt", pixels=10))["portals"]) == len(doors)


@pytest.mark.parametrize("to", ["pdf", "onepage", "cards", "html", "md", "svg"])
def test_the_players_copy_is_the_same_whatever_the_secrets_are(to):
    adventure = made()
    room = Site(adventure).areas[adventure.entrance]
    trap = Feature(id="pit", name="the pit", kind="trap", cell=room.cells[0], secret="Spikes.")
    story = adventure.story.model_copy(update={"secret": "The cook did it.", "background": "No."})
    other = with_room(adventure, room.id, features=(*room.features, trap), notes="A lie.")
    other = other.model_copy(update={"story": story, "seed": "another"})
    assert export(other, to, player=True).files == export(adventure, to, player=True).files


@pytest.mark.parametrize(
    "rules", [n for n in ruleset_names() if find_ruleset(n).reference.notice()]
)
def test_a_licence_goes_with_the_cards_and_the_one_page_sheet(rules):
    opening = squeezed(find_ruleset(rules).reference.notice()[:60])
    assert opening in text_of(main_file(made(rules), "cards"), "cards")
    sheet = pdf(made(rules), "onepage")
    attached = b"".join(data for files in sheet.attachments.values() for data in files).decode()
    assert len(sheet.pages) == 1
    assert opening in squeezed(sheet.pages[0].extract_text() + attached)


def test_paper_sizes():
    def inches(to, paper):
        box = pdf(made(), to, paper=paper).pages[0].mediabox
        return round(box.width / 72, 1), round(box.height / 72, 1)

    assert inches("onepage", "a4") == (8.3, 11.7)
    assert inches("onepage", "Letter") == (8.5, 11)
    assert inches("cards", "4x6") == (6, 4)
    assert inches("onepage", "a3") == (11.7, 16.5)
    assert inches("cards", "a5") == (8.3, 5.8)


def test_a_floor_takes_one_page_and_a_map_of_each_floor_takes_one_file():
    adventure = made(rooms=15, floors=2)
    assert len(pdf(adventure, "onepage").pages) == 2
    assert list(export(adventure, "svg", stem="x").files) == ["x-floor-1.svg", "x-floor-2.svg"]
    assert list(export(adventure, "svg", stem="x", floor=2).files) == ["x.svg"]


@pytest.mark.parametrize(("to", "target"), [("html", r'id="([^"]+)"'), ("md", r"(?m)^### (\S+)$")])
def test_every_link_has_its_target(to, target):
    text = main_file(made(layout="rooms", rooms=12), to).decode()
    links = set(re.findall(r'(?:<a href="|\]\()#([^")]+)', text))
    assert len(links) >= 12
    assert links <= set(re.findall(target, text))
    assert not re.search(r'(src|href)="(?!#)', text)


@pytest.mark.parametrize(
    ("to", "options", "message"),
    [
        ("docx", {}, "Use pdf, onepage"),
        ("pdf", {"paper": "a0"}, "Use a4, letter"),
        ("svg", {"party": []}, "is for pdf, html and md"),
        ("pdf", {"paper": "4x6"}, "is for cards"),
        ("svg", {"preset": "roll20"}, "is for png"),
        ("pdf", {"floor": 3}, "no floor 3"),
        ("tiles", {"areas": ["99"]}, "no area '99'"),
    ],
)
def test_an_option_that_cannot_work_says_what_would(to, options, message):
    with pytest.raises(OptionError, match=message):
        export(made(), to, **options)


@pytest.mark.parametrize(
    "name", ["watabou/v1.1.1_maze_of_the_purple_god.json", "donjon-tsv/dark_halls_of_madness.txt"]
)
def test_an_imported_map_exports_in_every_format(name):
    if not (SAMPLES / name).exists():
        pytest.skip("the sample maps are not here")
    adventure = undercroft.generate(map=SAMPLES / name, seed=1)
    starts = {
        "svg": b"<svg",
        "png": b"\x89PNG",
        "html": b"<!doctype",
        "md": b"# ",
        "dd2vtt": b"{",
        "foundry": b"{",
    }
    for to in FORMATS:
        small = {"pixels": 20} if to in ("png", "dd2vtt", "foundry") else {}
        assert main_file(adventure, to, **small).lstrip().startswith(starts.get(to, b"%PDF"))


@pytest.mark.parametrize("player", [False, True])
@pytest.mark.parametrize("rules", ruleset_names())
def test_the_story_and_the_rules_take_a_page_each_at_most(rules, player):
    book = pdf(made(rules), player=player)
    starts = {
        mark.title: book.get_destination_page_number(mark)
        for mark in book.outline
        if not isinstance(mark, list)
    }
    assert starts["The map"] == (1 if player else 2)
    assert starts["Ready-made characters"] == starts["The rules in brief"] + 1
    opening = "".join(page.extract_text() for page in book.pages[: starts["The map"]])
    assert squeezed(made(rules).story.hook[:30]) in squeezed(opening)
