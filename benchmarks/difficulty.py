"""How often the careful bot wins, by difficulty, level and party size.

uv run benchmarks/difficulty.py d6 --adventures 60
uv run benchmarks/difficulty.py realms --floors 10 --levels 1 --sizes 4 --grades fair
"""

import argparse
from collections import Counter
from statistics import mean, median

import undercroft
from undercroft.adventure.site import Site
from undercroft.api.making import themes
from undercroft.crawl.events import Entered
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.playtesting.runs import Series

GRADES = ["easy", "fair", "hard", "deadly"]


def games(arguments, grade, level):
    """One game of each adventure. Sizes and themes are taken in turn."""
    names, rules = sorted(themes()), find_ruleset(arguments.rules)
    for number in range(arguments.adventures):
        size = arguments.sizes[number * len(arguments.sizes) // arguments.adventures]
        seed = f"{arguments.seed}-{grade}-{level}-{number}"
        adventure = undercroft.generate(
            rules=arguments.rules,
            seed=seed,
            theme=names[number % len(names)],
            floors=arguments.floors,
            level=level,
            party_size=size,
            difficulty=grade,
        )
        site = Site(adventure)
        run, runner = Series(site, rules, "careful", seed).run(1)
        yield size, arrival(site, runner), run


def arrival(site, runner):
    """The deepest floor reached, and the highest level held on coming to it."""
    floor, level, then = 1, 1, 1
    for event, _ in runner.told:
        if getattr(event, "how", "") == "level":
            level = max(level, event.count)
        elif isinstance(event, Entered) and event.area and site.areas[event.area].floor > floor:
            floor, then = site.areas[event.area].floor, level
    return floor, then


def summary(runs):
    ends = Counter(run.outcome for run in runs)
    rounds = [count for run in runs for count in run.rounds]
    deaths = mean(len(run.deaths) for run in runs)
    return (
        f"{ends['won'] / len(runs):.0%} won, {ends['withdrew'] / len(runs):.0%} withdrew, "
        f"{ends['stalled']} stalled of {len(runs)}; {deaths:.1f} deaths; "
        f"median fight {median(rounds or [0]):g} rounds"
    )


def report_campaigns(played, rules, floors):
    last = Counter(floor for _, (floor, _), run in played if run.outcome != "won")
    print(f"  ended early on floors {dict(sorted(last.items()))}")
    levels = Counter(level for _, (floor, level), _ in played if floor == floors)
    print(f"  levels on coming to floor {floors}: {dict(sorted(levels.items()))}")
    used = sum((run.used for _, _, run in played), Counter())
    listing = find_ruleset(rules).reference.listing()
    for section in sorted({"monsters", "spells", "powers"} & set(listing)):
        printed = [entry["name"] for entry in listing[section] if entry["source"] == "book"]
        print(f"  {section} never used: {[name for name in printed if not used[name]]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=("realms", "d6", "bx"))
    parser.add_argument("--adventures", type=int, default=60, help="for each grade and level")
    parser.add_argument("--grades", nargs="+", default=GRADES)
    parser.add_argument("--levels", nargs="+", type=int, default=[1, 3, 5, 7, 10])
    parser.add_argument("--sizes", nargs="+", type=int, default=[2, 3, 4, 5, 6])
    parser.add_argument("--floors", type=int, default=1)
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    highest = find_ruleset(arguments.rules).characters.highest_level
    arguments.levels = sorted({min(level, highest) for level in arguments.levels})
    for grade in arguments.grades:
        by_size = {size: [] for size in arguments.sizes}
        for level in arguments.levels:
            played = list(games(arguments, grade, level))
            print(f"{grade}, level {level}: {summary([run for *_, run in played])}", flush=True)
            for size, _, run in played:
                by_size[size].append(run)
            if arguments.floors > 1:
                report_campaigns(played, arguments.rules, arguments.floors)
        for size, runs in by_size.items():
            print(f"{grade}, party of {size}: {summary(runs)}", flush=True)


if __name__ == "__main__":
    main()
