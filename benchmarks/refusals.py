"""The CPU and memory that it takes to refuse input past each limit, and to stock the largest maps.

uv run python benchmarks/refusals.py [PATTERN]

Each case is a fresh process with 1 GB of address space. The peer is `check` on a sound adventure.
PATTERN picks cases by name. Needs Linux.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.bad_input.oversized import (
    CASES,
    CHECK,
    IMPORT,
    PACK,
    SIDE,
    STOCK,
    VALUES,
    Case,
    annals,
    drawn,
    fields,
    run,
    text,
    watabou,
    zipped,
)

FAR_PAST = {
    "49 MB of [{},{},": Case(STOCK, VALUES, text("[", "{},", 16_300_000, "0]")),
    "TSV, 49 MB on one line": Case(STOCK, SIDE, text("", "F\t", 24_500_000)),
    "typed, 49 MB on one line": Case(STOCK, "limit of", text("#", ".", 49_000_000)),
    "typed, 49 MB of short lines": Case(STOCK, "limit of", text("", "#.#\n", 12_000_000)),
    "49 MB of spaces, then a word": Case(STOCK, "limit of", text("", " ", 49_000_000, "x")),
    "Dungeon Scrawl, 1 GB unpacked": Case(STOCK, "limit of 50 MB", zipped(10**9)),
    "a key of 49 MB": Case(CHECK, "limit of 500,000", text("## 1. A\n", "a ", 24_500_000)),
    "a sheet of 830,000 monsters": Case(
        PACK, "limit of 5,000", text("Name,HD\n", "Imp,1\n", 830_000)
    ),
    "a pack of 499,000 stories": Case(PACK, "limit of 100.", text("", "[[story]]\n", 499_000)),
    "a pack whose story has 90,000 faults": Case(
        PACK, "read no further", text("[[story]]\n" + "".join(f"k{n} = 1\n" for n in range(90_000)))
    ),
    "a region's chronicle, 49 MB unpacked": Case(IMPORT, "limit of 100,000", annals(2_450_000)),
    "a phrase of 49 MB": Case("CALL say words FILE", "limit of", text("", "go ", 16_300_000)),
    "a call with a key of 49 MB": Case(
        "CALL check_key key FILE", "limit of", text("", "a ", 24_500_000)
    ),
    "two million fields": Case(CHECK, "limit of 100,000", fields(2_000_000)),
    "2.4 million empty lists": Case(CHECK, "not an Undercroft", text("[", "[],", 2_450_000, "0]")),
    "typed, 27,000 rooms on 1,000 by 1,000": Case(
        STOCK, "limit of 2,000", text("", (".....#" * 166 + "\n") * 5 + "#\n", 166)
    ),
}
JUST_INSIDE = {
    "inside: Watabou, one room of 1,000 by 1,000": Case(STOCK, "", watabou((0, 0, 1_000, 1_000))),
    "inside: typed, one room of 1,000 by 1,000": Case(
        STOCK, "", text("", "#" + "." * 998 + "#\n", 1_000)
    ),
    "inside: typed, 1,936 rooms on 968 by 968": Case(
        STOCK,
        "",
        text(
            "",
            "".join(("." * 21 + ("+" if y == 9 else "#")) * 44 + "\n" for y in range(21))
            + ("#" * 9 + "+" + "#" * 12) * 44
            + "\n",
            44,
        ),
    ),
    "inside: Universal VTT, 400 rooms on 500 by 500": Case(
        STOCK,
        "",
        drawn(
            [(along, across)[::turn] for along in (start, start + 24)]
            for turn in (1, -1)
            for across in range(0, 501, 25)
            for start in range(0, 500, 25)
        ),
    ),
    "inside: Universal VTT, a picture of 49 MB": Case(
        STOCK,
        "",
        text(
            (Path(__file__).parents[1] / "tests/formats/fixtures/universal.json").read_text()[:-4],
            "AAAA",
            12_250_000,
            '"}',
        ),
    ),
    "inside: 10,000 dice": Case("roll 10000d6", ""),
}


def measure(case):
    with TemporaryDirectory() as folder:
        return run([case], Path(folder))[0]


def main(pattern=""):
    peer, wrong = measure(Case("check CRYPT", "")), 0
    print(f"{'a sound adventure':46} {peer.seconds:5.1f} s {'':7} {peer.kilobytes / 1024:4.0f} MB")
    for name, case in (CASES | FAR_PAST | JUST_INSIDE).items():
        if not re.search(pattern, name):
            continue
        try:
            status, message, seconds, kilobytes = measure(case)
        except AssertionError as error:
            status, message, seconds, kilobytes = 1, str(error)[-300:], 0, 0
        right = status == (2 if case.named else 0) and case.named in message
        wrong += not right
        print(
            f"{name:46} {seconds:5.1f} s {seconds / peer.seconds:5.1f} x",
            f"{kilobytes / 1024:4.0f} MB",
            "" if right else f"WRONG: exit {status}, {message}",
            flush=True,
        )
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
