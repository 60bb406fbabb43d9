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

from tests.bad_input.oversized import CASES, Case, run, text, watabou

STOCK = "new --seed 1 --map FILE -o out.json"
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
    "inside: 10,000 dice": Case("roll 10000d6", ""),
}


def measure(case):
    with TemporaryDirectory() as folder:
        return run([case], Path(folder))[0]


def main(pattern=""):
    peer, wrong = measure(Case("check CRYPT", "")), 0
    print(f"{'a sound adventure':46} {peer.seconds:5.1f} s {'':7} {peer.kilobytes / 1024:4.0f} MB")
    for name, case in (CASES | JUST_INSIDE).items():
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
