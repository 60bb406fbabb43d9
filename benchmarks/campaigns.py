"""Whole campaigns: uv run benchmarks/campaigns.py [--campaigns 50] [--rules realms]

The careful bot plays six-site regions at fair, each with a seed and a party of its own. Then a
region of 60 sites is opened and saved beside one of six.
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from undercroft.api import regions
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.playtesting.campaigns import play_campaign, report
from undercroft.region.paper import Evening
from undercroft.store.library import Library


def survival(rules, count):
    runs = [
        play_campaign(regions.founded("Saga", rules, n), regions.adventure_for, "careful", str(n))[
            0
        ]
        for n in range(count)
    ]
    found, repeats = report(runs), sum(len(set(run.stories)) < len(run.stories) for run in runs)
    print(
        f"{rules}: {found.finished} of {count} reach the end, {found.all_survived} with no death; "
        f"{found.wiped_out} wiped out, {found.gave_up} give up, {found.stalled} stall, "
        f"{repeats} repeat a story; level {found.level}, wealth {found.wealth}, {found.days} days; "
        f"{found.foiled} ahead of the opponent; endings {found.endings}",
        flush=True,
    )


def size(evenings):
    """After so many evenings in each, or as many as it has. The two are timed turn about."""
    with TemporaryDirectory() as home:
        library = Library(Path(home))
        for sites in (6, 60):
            key = library.keep_campaign(regions.founded(str(sites), "realms", 1, sites=sites))
            for _ in range(min(evenings, sites)):
                job = library.campaign(key).region.jobs[0]
                regions.record(library, key, job.id, Evening(job.endings[-1]))
        opening = ratio(library.campaign, 300)
        saving = ratio(lambda key: library.change_campaign(key, lambda same: same), 20)
        print(
            f"60 sites against 6, {evenings} evenings: opening {opening:.2f}, saving {saving:.2f}"
        )


def ratio(work, rounds):
    times = {"6": [], "60": []}
    for number in range(rounds):
        for key in sorted(times, reverse=bool(number % 2)):
            began = time.perf_counter()
            work(key)
            times[key].append(time.perf_counter() - began)
    return statistics.median(times["60"]) / statistics.median(times["6"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--rules", choices=ruleset_names())
    asked = parser.parse_args()
    for rules in [asked.rules] if asked.rules else ruleset_names() if asked.campaigns else ():
        survival(rules, asked.campaigns)
    for evenings in (0, 6, 60):
        size(evenings)
