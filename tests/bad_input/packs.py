"""Damaged packs and sheets of monsters."""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

import tomli_w

from tests.bad_input.mutation import WORDS, damaged_json, damaged_text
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
    "0",
    "1",
    "40",
    "100",
    "-20",
    "99D+99",
    "0D",
    "x",
    "-",
    "",
    "vampire",
    "rises",
    "silver-only",
]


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
    try:
        damaged = json.loads(damaged_json(random, json.dumps(tomllib.loads(text))))
        return tomli_w.dumps(_without_nulls(damaged))
    except (ValueError, TypeError, AttributeError, RecursionError):  # No TOML could hold it.
        return text


def damaged_sheet(random):
    rows = [row.split(",") for row in _SHEET.split("\n")]
    for _ in range(random.randrange(4)):
        row = random.choice(rows[1:4])
        column = random.randrange(len(row))
        if row[column] or random.random() < 0.2:
            row[column] = random.choice(_CELLS * 4 + WORDS)
    text = "\n".join(map(random.choice(",;\t").join, rows))
    return (
        damaged_text(random, text, [*',;\t\n"', *_CELLS, *WORDS]) if random.random() < 0.4 else text
    )


def read_pack(name, text):
    text = text.encode(errors="replace").decode()
    return homebrew.vetted(homebrew.parse("input", {name: text}))[0]
