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
    SIDE,
    STOCK,
    VALUES,
    Case,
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
