"""Commands that are just past a limit, or far past it, and a child with little memory to run them.

benchmarks/refusals.py measures the same cases.
"""

import asyncio
import base64
import json
import os
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

MEMORY_BYTES = 2**30
ROOT = Path(__file__).parents[2]
CRYPT = ROOT / "examples" / "realms-prison.json"
_CHILD = f"""
import contextlib, io, json, resource, sys, time
sys.path.insert(0, {str(ROOT)!r})
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_BYTES}, {MEMORY_BYTES}))
from tests.bad_input.oversized import carry_out
sys.stdin = open("/dev/zero")
for command in json.loads(sys.argv[1]):
    with contextlib.redirect_stderr(io.StringIO()) as message:
        status = carry_out(command)
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    print(json.dumps([status, message.getvalue(), time.process_time(), peak]))
"""


class Case(NamedTuple):
    command: str
    """FILE is what `make` writes, and CRYPT is a sound adventure. See `carry_out` for CALL."""
    named: str
    """Words that the refusal must have."""
    make: Callable[[Path], object] | None = None


class Outcome(NamedTuple):
    status: int
    message: str
    seconds: float
    """Of CPU, since the child began."""
    kilobytes: int


def carry_out(command):
    """`CALL tool argument FILE` is a call to `mcp` in a game, with that file's text."""
    from undercroft import cli

    if command[0] != "CALL":
        return cli.run(command)
    from mcp import Client

    from undercroft.cli.narrator.server import make_server
    from undercroft.store.library import Library

    async def call(tool, argument, file):
        async with Client(make_server(Library(), author=True)) as client:
            await client.call_tool("start_game", {"adventure": str(CRYPT)})
            return await client.call_tool(tool, {argument: Path(file).read_text()})

    result = asyncio.run(call(*command[1:]))
    print(result.content[0].text, file=sys.stderr)
    return 2 * result.is_error


def run(cases, folder):
    """One child runs them all in turn, in `folder`, with the real command."""
    commands = []
    for number, case in enumerate(cases):
        names = {"FILE": str(folder / f"input-{number}"), "CRYPT": str(CRYPT)}
        if case.make:
            case.make(Path(names["FILE"]))
        commands.append([names.get(word, word) for word in case.command.split()])
    child = subprocess.run(
        [sys.executable, "-c", _CHILD, json.dumps(commands)],
        cwd=folder,
        env=os.environ | {"UNDERCROFT_HOME": str(folder / "home")},
        capture_output=True,
        text=True,
        timeout=900,
    )
    for path in folder.glob("input-*"):
        path.unlink()
    assert child.returncode == 0, child.stderr[-2_000:]
    return [Outcome(*json.loads(line)) for line in child.stdout.splitlines() if line[:1] == "["]


def text(start, piece="", times=0, end=""):
    return lambda path: path.write_text(start + piece * times + end)


def sparse(size):
    return lambda path: (path.touch(), os.truncate(path, size))


def crypt(**fields):
    """The sound adventure, with each of `fields` changed by a function of its old value."""

    def make(path):
        data = json.loads(CRYPT.read_text("utf-8"))
        path.write_text(json.dumps(data | {k: change(data[k]) for k, change in fields.items()}))

    return make


def watabou(*rects):
    listed = [dict(zip("xywh", rect, strict=True)) for rect in rects]
    return text(json.dumps({"rects": listed, "doors": []}))


def drawn(walls, doors=0):
    lines = [[{"x": x, "y": y} for x, y in wall] for wall in walls]
    portals = [{"bounds": lines[0][:2]}] * doors
    return text(json.dumps({"resolution": {}, "line_of_sight": lines, "portals": portals}))


def zipped(size, others=0):
    def make(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number in range(others):
                archive.writestr(str(number), "")
            with archive.open("map", "w") as packed:
                for _ in range(size // 10**6):
                    packed.write(b" " * 10**6)

    return make


def region(**fields):
    """An exported campaign, with each of its region's `fields` changed by a function."""

    def make(path):
        from undercroft.api import regions
        from undercroft.store import campaigns

        data = json.loads(campaigns.to_json(regions.founded("Saga", seed=1, sites=1)))
        data["region"] |= {k: change(data["region"].get(k)) for k, change in fields.items()}
        path.write_text(json.dumps(data))

    return make


def annals(lines):
    def packed(_):
        listed = b"[" + b",".join([b'{"day":1,"text":""}'] * lines) + b"]"
        return base64.b64encode(zlib.compress(listed, 1)).decode()

    return region(annals=packed)


def _closets(count):
    return [{"id": f"c{n}", "cells": [[n % 100, n // 100]]} for n in range(count)]


def fields(count):
    return lambda path: path.write_text(json.dumps(dict.fromkeys(range(count), 0)))


CHECK, STOCK = "check FILE", "new --seed 1 --map FILE -o out.json"
PACK, IMPORT = "pack check FILE", "saves import FILE"
SIDE, VALUES = "limit is 1,000 each way", "limit of 5,000,000"

CASES = {
    "a file of 50 MB and a byte": Case(CHECK, "limit of 50 MB", sparse(50_000_001)),
    "a sparse file of 2 GB": Case(STOCK, "limit of 50 MB", sparse(2 * 10**9)),
    "/dev/zero": Case("play CRYPT --party /dev/zero", "limit of 50 MB"),
    "a pipe with no writer": Case("show FILE", "empty", lambda path: os.mkfifo(path)),
    "a key of 500,001 characters": Case(CHECK, "limit of 500,000", text("## 1. A\n", "a", 500_000)),
    "a key of 10,001 lines": Case(CHECK, "limit of 10,000", text("## 1. A", "\nab", 10_001)),
    "a key of 501 rooms": Case(CHECK, "limit of 500", text("", "## 1. Hall\n", 501)),
    "JSON 65 deep": Case(CHECK, "limit of 64", text("[" * 65 + "]" * 65)),
    "JSON a million deep": Case(CHECK, "limit of 64", text("", "[", 1_000_000)),
    "49 MB of [[[": Case(CHECK, "limit of", text("", "[", 49_000_000)),
    "49 MB of [0,0,": Case(CHECK, VALUES, text("[", "0,", 24_500_000, "0]")),
    "a million bad areas": Case(CHECK, "at areas[0]", crypt(areas=lambda _: [0] * 1_000_000)),
    "100,001 fields": Case(CHECK, "limit of 100,000", fields(100_001)),
    "101 floors in a file": Case(CHECK, "limit of 100 ", crypt(floors=lambda old: old * 101)),
    "2,001 rooms in a file": Case(CHECK, "limit of 2,000", crypt(areas=lambda _: _closets(2_001))),
    "1,001 cells wide in a file": Case(
        CHECK, "limit of 1,000", crypt(areas=lambda _: [{"id": "1", "cells": [[0, 0], [1000, 0]]}])
    ),
    "13 characters in a file": Case(CHECK, "limit of 12", crypt(party=lambda old: old[:1] * 13)),
    "a title of 10,001": Case(CHECK, "limit of 10,000", crypt(title=lambda _: "x" * 10_001)),
    "a character's name of 10,001": Case(
        CHECK, "limit of 10,000", crypt(party=lambda old: [old[0] | {"name": "x" * 10_001}])
    ),
    "a purse of a billion and one": Case(
        CHECK, "limit of 1,000,000,000", crypt(party=lambda old: [old[0] | {"pence": 10**9 + 1}])
    ),
    "13 characters in a party file": Case(
        "play CRYPT --party FILE", "limit of 12", text(json.dumps([{"name": "Edda"}] * 13))
    ),
    "a name of 10,001 in a party file": Case(
        "play CRYPT --party FILE",
        "limit of 10,000",
        text('[{"id": "", "name": "', "x", 10_001, '"}]'),
    ),
    "--floors 101": Case("new --floors 101", "limit of 100."),
    "--rooms 2001": Case("new --rooms 2001", "limit of 2,000"),
    "--floors 100 --rooms 101": Case("new --floors 100 --rooms 101", "limit of 10,000"),
    "--party-size 13": Case("new --party-size 13", "limit of 12"),
    "a maze 1,001 wide": Case("maze --size 1001x5 -o out.svg", "1,000"),
    "a picture too wide": Case("export CRYPT --to png --pixels 1000 -o out.png", "16,384"),
    "1,000,001 runs": Case("playtest CRYPT --runs 1000001", "limit of 1,000,000"),
    "257 workers": Case("playtest CRYPT --workers 257", "limit of 256"),
    "a game's name of 201": Case(f"play CRYPT --save {'x' * 201}", "200"),
    "an endless line of play": Case("play CRYPT --json", "limit of 100,000"),
    "a pack 65 deep": Case(PACK, "limit of 64", text("a = ", "[", 65, "]" * 65)),
    "a sheet of 5,001 monsters": Case(PACK, "limit of 5,000.", text("Name,HD\n", "Imp,1\n", 5_001)),
    "a pack of 101 stories": Case(PACK, "limit of 100.", text("", "[[story]]\n", 101)),
    "a pack of 5,001 scenes": Case(PACK, "limit of 5,000.", text("", "[[scene]]\n", 5_001)),
    "a region of 201 sites": Case(IMPORT, "limit of 200", region(sites=lambda old: old * 201)),
    "a region's chronicle of 100,001 lines": Case(IMPORT, "limit of 100,000", annals(100_001)),
    "a phrase of 1,001": Case("CALL say words FILE", "limit of 1,000.", text("", "a", 1_001)),
    "a call with a text of 10,001": Case(
        "CALL act option FILE", "limit of 10,000", text("", "a", 10_001)
    ),
    "a call for 201 rooms": Case("CALL start_game rooms FILE", "limit of 200", text("201")),
    "10,001 dice": Case("roll 10001d6", "10,000"),
    "an expression of 1,001": Case(f"roll 1{'+1' * 500}", "1,000"),
    "slow odds": Case("odds 5000d100kh2500", "5 seconds"),
    "Watabou, 1,001 wide": Case(STOCK, SIDE, watabou((0, 0, 1_001, 3))),
    "Watabou, one giant room": Case(STOCK, SIDE, watabou((0, 0, 50_000, 50_000))),
    "Watabou, 1,000 rooms in one place": Case(
        STOCK, "limit of 1,000,000", watabou(*[(0, 0, 1_000, 1_000)] * 1_000)
    ),
    "Watabou, 50,001 rectangles": Case(STOCK, "limit of 50,000", watabou(*[(0, 0, 1, 1)] * 50_001)),
    "donjon, 1,001 wide": Case(
        STOCK, "limit of 1,000", text(json.dumps({"settings": {}, "cells": [[4] * 1_001]}))
    ),
    "TSV, 1,001 wide": Case(STOCK, SIDE, text("", "F\t" * 1_000 + "F\n", 3)),
    "TSV, 1,000 by 1,001": Case(STOCK, SIDE, text("", "F\t" * 999 + "F\n", 1_001)),
    "typed, 1,001 wide": Case(STOCK, SIDE, text("", "#" + "." * 999 + "#\n", 3)),
    "typed, indented a million tabs": Case(STOCK, SIDE, text("#..#\n", "\t", 1_000_000, "#..#")),
    "typed, 10,001 lines": Case(STOCK, "limit of 10,000", text("#..#", "\n", 10_000, "#..#")),
    "Universal VTT, 501 wide": Case(STOCK, "limit is 500", drawn([[(0, 0), (501, 0)]])),
    "Universal VTT, a wall at 1e300": Case(STOCK, "50", drawn([[(0, 0), (1e300, 0)]])),
    "Universal VTT, 100,002 points": Case(
        STOCK, "limit of 100,000", drawn([[(0, 0)] * 33_334] * 3)
    ),
    "Universal VTT, 5,001 doors": Case(STOCK, "limit of 5,000", drawn([[(0, 0), (1, 0)]], 5_001)),
    "Universal VTT, 201 long walls": Case(
        STOCK, "limit of 100,000", drawn([[(0, y), (500, y)] for y in range(201)])
    ),
    "Universal VTT, 1,000 walls that cross": Case(
        STOCK, "limit of 200,000", drawn([[(0, n / 999), (1, 1 - n / 999)] for n in range(1_000)])
    ),
    "Dungeon Scrawl, 51 MB unpacked": Case(STOCK, "limit of 50 MB", zipped(51_000_000)),
    "Dungeon Scrawl, 1,001 files": Case(STOCK, "limit of 1,000", zipped(0, 1_000)),
    "typed, 2,001 rooms": Case(
        STOCK, "limit of 2,000", text("", ("..#" * 69 + "\n") * 2 + "#\n", 29)
    ),
    "typed, 20,200 passages": Case(
        STOCK, "limit of 20,000", text("", ".#" * 101 + "\n" + "#." * 101 + "\n", 100)
    ),
}
