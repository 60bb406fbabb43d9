"""Damaged packs, stories and sheets of monsters."""

import csv
import io
import json
import re
import tomllib
from functools import cache
from pathlib import Path

import tomli_w

from tests.bad_input.keys import FIGURES, with_odd_figures
from tests.bad_input.mutation import WORDS, damaged_json, damaged_text, slots
from tests.formats.keys.test_stat_blocks import GOBLINS
from tests.generator.homebrew.test_old_school_sheets import WHOLE
from undercroft.api import homebrew
from undercroft.content import bundled

_MILL = Path(__file__).parents[1] / "generator" / "homebrew" / "mill.toml"
_SHEET = """\
Name,Rules,Folk,Mind,HD,Hit bonus,AC,Attack,Damage dice,Blows,Specials,Damage bonus,Gang,Damage,Body
Imp,realms,spirits/vermin,animal,2,1,11,,1,2,poison,,,,undead
Lurker,,horrors,mindless,,,,,,,web,4,2,,
Brute,d6,giants,speaks,,,,4D+1,,,grip,,,3D,20
"""
_CELLS = [
    *("", "-", "x", "40", "100", "-20", "99D+99", "0D", "vampire", "rises", "silver-only", "Imp"),
    *("5 [14]", "as chain", "3E+00", "01-Jan", "1d4 hp", "3 to 7", "4 + 1**", "By weapon", "Total"),
    *("2 x claw (1d3), 1 x bite (1d8 + poison)", "1-3/1-3/2-8", "B/X", "Energy drain", *FIGURES),
]
_HEADINGS = ["Rules", "Stats", "Stat block", "THAC0", "AAC", "hp", "Attacks", "CR", "Notes", "Name"]


@cache
def _texts():
    example = "\n".join(t for name, t in homebrew.example().items() if name.endswith(".toml"))
    return example, _MILL.read_text("utf-8")


@cache
def _scenes():
    sources = bundled.load(bundled.SHARED).sources
    return [scene for source in sources for scene in tomllib.loads(source.text).get("scene", ())]


def _without_nulls(value):
    if isinstance(value, dict):
        return {key: _without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [_without_nulls(v) for v in value if v is not None] if isinstance(value, list) else value


def damaged_pack(random):
    text = random.choice(_texts())
    if random.random() < 0.5:
        text = tomli_w.dumps({"scene": [s for s in random.sample(_scenes(), 2) if "room" not in s]})
    if random.random() < 0.3:
        return damaged_text(random, text, [*"[]{}|.=\"'\n", *WORDS, *re.findall(r"\{.*?\}", text)])
    return _damaged_toml(random, tomllib.loads(text))


def _damaged_toml(random, data, graft=None):
    try:
        damaged = json.loads(damaged_json(random, json.dumps(data), graft))
        return tomli_w.dumps(_without_nulls(damaged))
    except (ValueError, TypeError, AttributeError, RecursionError):  # No TOML could hold it.
        return tomli_w.dumps(data)


@cache
def own_story(story):
    """One of ours, as a user's own for the same theme."""
    theme = bundled.story_themes()[story]
    text = (bundled.folder_of(theme) / f"story-{story}.toml").read_text("utf-8")
    data = tomllib.loads(text)
    data["story"][0] |= {"id": "own", "theme": theme}
    for path, parent, key in slots(data):
        if "stories" in path and parent[key] == story:
            parent[key] = "own"
    return data


def _retell(random, data):
    """Effects, needs and slots turn up in other places, and whole parts of the story are lost."""
    fields = [(path, parent, key) for path, parent, key in slots(data) if path[-1] != "*"]
    texts = [(parent, key) for _, parent, key in fields if isinstance(parent[key], str)]
    whole = "\n".join(parent[key] for parent, key in texts)
    steps = [(parent, key) for parent, key in texts if " | " in parent[key]]
    pick = random.choice
    match random.randrange(5):
        case 0:
            (parent, key), effect = pick(steps), pick(re.findall(r" \| [a-z][^|\n]*", whole))
            parent[key] += with_odd_figures(random, effect) if pick([0, 0, 1]) else effect
        case 1:
            parent, key = pick([(p, k) for p, k in texts if p[k].endswith(".")])
            parent[key] += f" {pick(re.findall(r'{.*?}', whole))}."
        case 2:
            needs = [parent for _, parent, key in fields if key == "needs"]
            pick(needs)["needs"] = pick(needs)["needs"]
        case 3:
            data["scene"].pop(random.randrange(len(data["scene"])))
        case _:
            data["story"][0].pop(pick(sorted(data["story"][0])))


def damaged_story(random):
    return _damaged_toml(random, own_story(random.choice(sorted(bundled.story_themes()))), _retell)


def damaged_sheet(random):
    """In our own columns or an old-school book's, or with a whole stat block in a cell."""
    rows = list(csv.reader(random.choice([_SHEET, WHOLE, WHOLE]).splitlines()))
    if random.random() < 0.2:
        rows = [["Name", "Stats"], *([name, random.choice(GOBLINS)] for name in ("Grig", "Imp"))]
    for _ in range(random.randrange(4)):
        row = random.choice(rows)
        column = random.randrange(len(row))
        if row is rows[0]:
            row[column] = random.choice(_HEADINGS + row)
        elif row[column] or random.random() < 0.2:
            odd = with_odd_figures(random, row[column])
            row[column] = random.choice([odd, random.choice(_CELLS * 2 + WORDS)])
    file = io.StringIO()
    csv.writer(file, delimiter=random.choice(",;\t"), lineterminator="\n").writerows(rows)
    text = file.getvalue()
    return (
        damaged_text(random, text, [*',;\t\n"', *_CELLS, *WORDS]) if random.random() < 0.3 else text
    )


def read_pack(name, text):
    text = text.encode(errors="replace").decode()
    return homebrew.vetted(homebrew.parse("input", {name: text}))[0]
