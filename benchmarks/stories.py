"""How stories play: their endings by bot, their moving groups, their clocks and their bands.

uv run benchmarks/stories.py hatch rain light --seeds 2
uv run benchmarks/stories.py --sample 8 --runs 150
uv run benchmarks/stories.py --untuned --runs 4

With no story named it takes them all. Each seed draws another truth. The runs are not those that
tuning saw.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, cycle
from statistics import mean

import undercroft
from undercroft.adventure.proof import prove
from undercroft.api.testing import series_for
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.engine.streams import Stream
from undercroft.playtesting.bands import band

BOTS = ("careful", "thorough", "incurious")


def cases(arguments):
    seeds = count(arguments.first)
    named = arguments.stories or sorted(bundled.story_themes())
    rule_sets = arguments.rules or ruleset_names()
    if arguments.sample:
        stories = cycle(Stream(arguments.first, "stories").shuffled(named))
        for rules in rule_sets:
            yield from ((next(stories), rules, next(seeds)) for _ in range(arguments.sample))
        return
    for story in named:
        truths = bundled.load(bundled.story_themes()[story]).stories[story].drawable
        for turn, rules in enumerate(rule_sets):
            for number in range(arguments.seeds):
                truth = truths[(turn + number) % len(truths)]
                seed = next(n for n in seeds if Stream(str(n), "truth").pick(truths) == truth)
                yield story, rules, seed


def measure(arguments, case):
    story, rules, seed = case
    options = {"level": arguments.level, "difficulty": arguments.difficulty, "hours": 3}
    adventure = undercroft.generate(
        story=story, rules=rules, seed=seed, tune=not arguments.untuned, **options
    )
    runs = {}
    for bot in BOTS:
        series = series_for(adventure, bot, "unseen")
        many = arguments.runs if bot == "careful" else arguments.other_runs
        runs[bot] = [series.run(number)[0] for number in range(many)]
    low, high = band(adventure)
    won = mean(run.outcome == "won" for run in runs["careful"])
    return runs, low <= won <= high, prove(adventure).faults, adventure.pressure


def best(runs):
    return mean([run.rank == "best" for run in runs if run.rank] or [0])


def line(name, found):
    runs = {bot: [run for played, *_ in found for run in played[bot]] for bot in BOTS}
    careful, every = runs["careful"], [run for played in runs.values() for run in played]
    return (
        f"{name:30} {mean(run.outcome == 'won' for run in careful):4.0%} "
        f"{mean(run.all_survived for run in careful):5.0%} "
        + "".join(f"{best(runs[bot]):10.0%}" for bot in BOTS)
        + f"{mean(run.wanderers for run in careful):7.1f}"
        f"{mean(run.clock_steps for run in careful):6.1f}"
        f"{sum(inside for _, inside, *_ in found):5}/{len(found):<3}"
        f"{sum(run.outcome == 'stalled' for run in every):6}"
        f"{mean(pressure for *_, pressure in found):9.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="*")
    parser.add_argument("--rules", action="append")
    parser.add_argument("--seeds", type=int, default=1, help="for each story and rule set")
    parser.add_argument("--sample", type=int, help="so many for each rule set, of stories in turn")
    parser.add_argument("--first", type=int, default=5000, help="the first seed")
    parser.add_argument("--runs", type=int, default=100, help="of the careful bot")
    parser.add_argument("--other-runs", type=int, default=10, help="of each other bot")
    parser.add_argument("--level", type=int, default=1)
    parser.add_argument("--difficulty", default="fair")
    parser.add_argument("--untuned", action="store_true")
    parser.add_argument("--each", action="store_true", help="a line for each adventure")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    print(f"{'':31} won alive   careful  thorough incurious moving steps  in band stalled pressure")
    by_rules, listed = defaultdict(list), list(cases(arguments))
    with ProcessPoolExecutor(arguments.workers) as pool:
        for case, found in zip(listed, pool.map(partial(measure, arguments), listed), strict=True):
            by_rules[case[1]].append(found)
            if arguments.each:
                print(line(" ".join(map(str, case)), [found]), flush=True)
            for fault in found[2]:
                print(f"Fault in {case}: {fault}")
    for rules, found in by_rules.items():
        print(line(rules, found))


if __name__ == "__main__":
    main()
