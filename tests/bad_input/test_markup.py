"""An adventure with markup in every text and every id is shown as text, wherever it is shown."""

import io
import json
import re
from functools import cache
from html.parser import HTMLParser
from itertools import groupby
from random import Random
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.bad_input.readers import RULES, play
from tests.bad_input.strangers import crowded, declared, fields, is_id, is_text
from tests.web.conftest import server  # noqa: F401
from undercroft import UndercroftError, cli
from undercroft.api import exporting, reading

MARKUP = (
    '../../up" onpwn=\'1\' onpwn="1"><x-pwn>&lt;]]> [/rich] {{1337*7}}{0}%s ]#panic() '
    "[a](pwn:1) ';DROP TABLE journal;-- \\"
)
CONTROLS = "\x1b[2J\x9b2J\x07"


@cache
def marked(rules, *, ids):
    """As text, with the names of the fields that were marked."""
    data, names = crowded(rules), set()
    data["areas"][0]["notes"] = "See [[nowhere]]."  # a fault, for `check` to quote
    free = []
    for name, rule, parent, key in list(fields(data)):
        if is_text(rule) or (ids and is_id(rule) and name != "Adventure.rules"):
            parent[key] += CONTROLS * is_text(rule) + MARKUP
            names.add(name)
        elif not rule and isinstance(parent[key], str) and ".packs." not in name:
            free.append((name, parent, key))
    for _, _, parent, key in list(fields(data)) if ids else ():
        if key == "notes" and isinstance(parent[key], dict):
            parent[key] = {area + MARKUP: note for area, note in parent[key].items()}
    # Only the rule set knows which of its own strings may be any text.
    for _, slots in groupby(sorted(free, key=lambda slot: slot[0]), key=lambda slot: slot[0]):
        before = [(parent, key, parent[key]) for _, parent, key in slots]
        for parent, key, _ in before:
            parent[key] += CONTROLS + MARKUP
        try:
            reading.parse(json.dumps(data), "marked")
        except UndercroftError:
            for parent, key, value in before:
                parent[key] = value
    return json.dumps(data), names


class Page(HTMLParser):
    """Fails on any markup of the stranger's, and gathers the words."""

    def __init__(self, html):
        super().__init__()
        self.words = ""
        self.feed(html)
        assert "9359" not in self.words

    def handle_starttag(self, tag, attributes):
        assert tag != "x-pwn"
        for name, value in attributes:
            assert name != "onpwn" and not (value or "").startswith("pwn:"), (tag, attributes)

    def handle_data(self, data):
        self.words += data


def test_no_text_or_id_in_the_model_is_missed():
    names = marked("realms", ids=True)[1]
    assert names == declared(is_text) | declared(is_id) - {"Adventure.rules"}


@pytest.mark.parametrize("rules", RULES)
def test_commands_print_it_as_text(rules, tmp_path, monkeypatch, capsys, own_home):
    folder = tmp_path / "a" / "b"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    (folder / "in.json").write_text(marked(rules, ids=True)[0])
    (folder / "texts.json").write_text(marked(rules, ids=False)[0])
    room = next(a["id"] for a in json.loads(marked(rules, ids=False)[0])["areas"] if a["groups"])
    typed = "look\nmap\nparty\npack\nrecap\n" + "".join(f"{n % 7 + 1}\n" for n in range(15))
    for command, status, quotes in (
        ("check in.json", 1, True),
        ("show in.json", 0, True),
        ("show in.json --json", 0, True),
        ("play in.json --seed 1", 0, True),
        ("play in.json --seed 1 --json", 0, True),
        ("play", 2, False),
        ("playtest in.json --runs 2 --workers 1 -o report.html", 0, False),
        ("playtest in.json --runs 1 --workers 1 --replay 1", 0, True),
        (f"reroll texts.json --area {room} --seed 1", 0, False),
        ("reroll in.json --area 2", 2, False),
        ("convert texts.json --rules d6 -o d6.json", 0, False),
        ("export in.json --to md", 0, False),
    ):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert cli.run(command.split()) == status, (command, capsys.readouterr().err)
        printed = "".join(capsys.readouterr())
        assert not re.search("[\x1b\x9b\x07]|9359", printed), command
        assert "[/rich]" in printed or not quotes, command
    assert "x-pwn" in Page((folder / "report.html").read_text("utf-8")).words
    for path in tmp_path.rglob("*"):
        assert path.is_dir() or path.parent == folder or own_home in path.parents


@pytest.mark.parametrize("to", exporting.FORMATS)
def test_exports_show_it_as_text(to):
    rules = RULES[list(exporting.FORMATS).index(to) % len(RULES)]
    adventure = reading.parse(marked(rules, ids=True)[0], "marked")
    pixels = 20 if to in ("png", "dd2vtt", "foundry") else None
    made = exporting.export(adventure, to, pixels=pixels)
    assert not re.search("[\x1b\x9b\x07]", "".join(made.warnings))
    for name, data in made.files.items():
        assert re.fullmatch(r"[\w-]+\.\w+", name)
        match name.rsplit(".")[-1]:
            case "pdf":
                words = "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
                assert "x-pwn" in words.lower()
            case "md":
                assert "<x-pwn>" in Page(MarkdownIt().enable("table").render(data.decode())).words
            case "html":
                assert "<x-pwn>" in Page(data.decode()).words
            case "svg":
                assert "onpwn" in "".join(ElementTree.fromstring(data).itertext()).lower()
                Page(data.decode())
            case "json" | "dd2vtt":
                assert json.loads(data)
            case _:
                assert data.startswith(b"\x89PNG")


@pytest.mark.parametrize("rules", RULES)
def test_it_can_be_played(rules):
    adventure = reading.parse(marked(rules, ids=True)[0], "marked")
    assert play(adventure, Random(1), moves=60)


def fetch(person, path, params):
    reply = person.http.get(path, params=params)
    assert reply.status_code == 200, (path, reply.text[-600:])
    return reply.text


def test_browser_pages_show_it_as_text(server):  # noqa: F811
    text = marked("realms", ids=True)[0]
    adventure = reading.parse(text, "marked")
    host = server.host(adventure, referee="person")
    guest = server.guest(host.key, MARKUP[:30], "1")
    host.http.post("/library", files={"file": (MARKUP[:40], text)})
    bench = re.search(r"/adventures/[\w-]+", fetch(host, "/", {}))[0]
    table = f"/games/{host.key}"
    pages = [
        fetch(host, path, params)
        for path, params in (
            ("/", {}),
            (bench, {}),
            (f"{bench}/fields", {}),
            *((f"{bench}/fields", {"area": area.id}) for area in adventure.areas),
            (f"{bench}/playtest", {"runs": 1}),
            (table, {}),
            (f"{table}/journal", {}),
        )
    ]
    invitation = {"invitation": host.table.seating.invitation}
    pages.append(fetch(server.stranger(), table, invitation))
    panels = host.http.get(bench, params={"floor": 1}).json()
    pages += [panels[name] for name in ("floors", "map", "key", "verdict")]
    for person in (host, guest):
        pages += person.sees()["panels"].values()
    for area in adventure.areas[1:]:
        pages += host.sees(area=area.id)["panels"].values()
    assert sum("<x-pwn>" in Page(page).words for page in pages) > 15
