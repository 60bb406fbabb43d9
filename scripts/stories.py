"""Try a story out under every truth and rule set, or print it.

`stories.py hatch --runs 5` proves and plays that story, and `stories.py hatch --show` prints it.
"""

import argparse
import sys
from collections import Counter
from itertools import count
from statistics import median

from rich.console import Console

import undercroft
from undercroft.adventure.proof import prove
from undercroft.api import reading
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.engine.streams import Stream
from undercroft.render.key.terminal import key_lines


def seed_for(story: str, truth: str, first: int) -> int:
    truths = bundled.load(bundled.story_themes()[story]).stories[story].drawable
    return next(n for n in count(first) if Stream(str(n), "truth").pick(truths) == truth)


def try_out(story: str, truth: str, args: argparse.Namespace) -> int:
    faults = 0
    for turn, rules in enumerate(args.rules or ruleset_names()):
        seed = seed_for(story, truth, args.seed + 10 * turn)
        adventure = undercroft.generate(story=story, rules=rules, seed=seed, hours=3)
        if args.show:
            console = Console(highlight=False, width=110)
            for line in key_lines(reading.key(adventure), console, 110):
                console.print(line, soft_wrap=True)
            return 0
        rooms = [area for area in undercroft.outline(adventure)["areas"] if area["kind"] == "room"]
        words = median(len(f"{room['read_aloud']} {room['notes']}".split()) for room in rooms)
        own = sum(any(f"/{story}-" in s for s in area.scenes) for area in adventure.areas)
        line = (
            f"{story}, {truth}, {rules}, seed {seed}: {own} own rooms, a median of {words:g} words"
        )
        if args.runs:
            summary = undercroft.playtest(adventure, runs=args.runs).summary()
            endings = Counter(summary.get("endings", {}))
            line += f", won {summary['won']} of {args.runs} {dict(+endings)}"
        print(line)
        for fault in prove(adventure).faults:
            faults += 1
            print(f"  Fault: {fault}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="+")
    parser.add_argument("--rules", action="append")
    parser.add_argument("--truth")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=0, help="for the careful bot to play")
    parser.add_argument("--show", action="store_true", help="print one key of each story")
    args = parser.parse_args()
    faults = 0
    for story in args.stories:
        truths = bundled.load(bundled.story_themes()[story]).stories[story].drawable
        for truth in [args.truth] if args.truth else truths[: 1 if args.show else None]:
            faults += try_out(story, truth, args)
    return int(bool(faults))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except undercroft.UndercroftError as error:
        sys.exit(str(error))
