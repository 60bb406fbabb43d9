"""Bots over many adventures: stalls, withdrawals, deaths and what gets used.

uv run benchmarks/playtests.py --adventures 300 --runs 4 [--rules realms] [--floors 10]
"""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import undercroft
from undercroft.adventure.site import Site
from undercroft.api.making import themes
from undercroft.api.testing import TEMPERS
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import LAYOUTS
from undercroft.playtesting.runs import Series


def options_for(number, arguments):
    stream = Stream("playtests", number)
    options = {"seed": number, "theme": stream.pick(sorted(themes())), "floors": arguments.floors}
    if arguments.maps:
        return options | {"map": str(arguments.maps[number % len(arguments.maps)])}
    if arguments.floors == 1:
        options |= {"layout": stream.pick(sorted(LAYOUTS)), "party_size": stream.between(2, 6)}
    return options


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adventures", type=int, default=100, help="for each rule set")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--runs", type=int, default=1, help="for each bot, on each adventure")
    parser.add_argument("--rules", nargs="+", default=ruleset_names())
    parser.add_argument("--bots", nargs="+", default=TEMPERS)
    parser.add_argument("--floors", type=int, default=1)
    parser.add_argument("--maps", nargs="+", type=Path, help="import these in turn")
    arguments = parser.parse_args()
    for name in arguments.rules:
        rules, used = find_ruleset(name), Counter()
        tallies = defaultdict(Counter)
        for number in range(arguments.first, arguments.first + arguments.adventures):
            options = options_for(number, arguments)
            site = Site(undercroft.generate(rules=name, **options))
            for bot in arguments.bots:
                for run_number in range(1, arguments.runs + 1):
                    start = time.process_time()
                    run = Series(site, rules, bot, str(number)).run(run_number)[0]
                    tally = tallies[bot]
                    tally.update({"runs": 1, run.outcome: 1, "deaths": len(run.deaths)})
                    tally.update(fights=len(run.rounds), ms=1000 * (time.process_time() - start))
                    used.update(run.used)
                    if run.outcome == "stalled":
                        print(f"STALLED {name} {bot} run {run_number} {options}", flush=True)
        for bot, tally in tallies.items():
            runs = tally["runs"]
            ends = ", ".join(
                f"{tally[end] / runs:.1%} {end}" for end in ("won", "lost", "withdrew")
            )
            means = ", ".join(
                f"{tally[key] / runs:.2f} {key}" for key in ("deaths", "fights", "ms")
            )
            print(f"{name} {bot}: {runs} runs, {tally['stalled']} stalled, {ends}; each {means}")
        for section, entries in rules.reference.listing().items():
            printed = [entry["name"] for entry in entries if entry["source"] == "book"]
            if section in ("monsters", "spells", "powers", "talents"):
                unused = [entry for entry in printed if not used[entry]]
                print(f"  {section}: {len(printed) - len(unused)} of {len(printed)}; not {unused}")


if __name__ == "__main__":
    main()
