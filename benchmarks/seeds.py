"""Generates and proves many adventures, and prints the options of any that fails.

    uv run python benchmarks/seeds.py --seeds 50000 [--first N]

A seed has the same options in any slice, and each story comes under each rule set in turn.
"""

import argparse
import time
import traceback

import undercroft
from undercroft.adventure.proof import prove
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import LAYOUTS

LENGTHS = (
    *(({"rooms": rooms}, weight) for rooms, weight in ((1, 2), (2, 2), (3, 4), (5, 10), (8, 14))),
    *(({"rooms": rooms}, weight) for rooms, weight in ((12, 14), (18, 4), (30, 2), (60, 1))),
    *(({"hours": hours}, weight) for hours, weight in ((1, 7), (2, 8), (3, 9), (4, 6), (8, 2))),
    ({}, 15),
)


def options_for(seed):
    stream, stories = Stream("benchmark", seed), list(bundled.story_themes())
    turn, story = divmod(seed, len(stories))
    rules = ruleset_names()[(turn + story) % len(ruleset_names())]
    length = stream.weighted(*zip(*LENGTHS, strict=True))
    top = find_ruleset(rules).characters.highest_level
    return {
        "seed": seed,
        "story": stories[story],
        "rules": rules,
        "layout": stream.pick(LAYOUTS),
        **length,
        "floors": min(stream.weighted([1, 2, 4], [88, 10, 2]), length.get("hours", 4)),
        "party_size": stream.weighted([4, 1, 8, stream.between(2, 7)], [60, 10, 10, 20]),
        "level": stream.weighted([1, top, stream.between(1, top)], [50, 15, 35]),
        "difficulty": stream.pick(["easy", "fair", "hard", "deadly"]),
    }


def fault_of(options):
    try:
        adventure = undercroft.generate(**options)
    except Exception:
        return traceback.format_exc(limit=-3)
    # The generator proves all that it makes, and keeps any fault among the warnings.
    return " ".join(prove(adventure).faults) if adventure.warnings else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=500)
    parser.add_argument("--first", type=int, default=0)
    args = parser.parse_args()
    seeds, failed = range(args.first, args.first + args.seeds), 0
    for options in map(options_for, seeds):
        if fault := fault_of(options):
            failed += 1
            print(f"{options}\n  {fault}", flush=True)
    print(f"Seeds {seeds[0]:,} to {seeds[-1]:,}: {failed} failed, in {time.process_time():.0f} s.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
