"""Whole campaigns: uv run benchmarks/campaigns.py [--campaigns 50] [--rules realms]

The careful bot plays six-site regions at fair, each with a seed and a party of its own. Then a
region of 60 sites is opened and saved beside one of six.
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from undercroft.api import regions
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.playtesting.campaigns import play_campaign, report
from undercroft.region.paper import Evening
from undercroft.store.library import Library

ROUNDS = 60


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
    """After so many evenings in each. The two are timed turn about."""
    with TemporaryDirectory() as home:
        library, times = Library(Path(home)), {}
        for sites in (6, 60):
            key = library.keep_campaign(regions.founded(str(sites), "realms", 1, sites=sites))
            for _ in range(evenings):
                job = library.campaign(key).region.jobs[0]
                regions.record(library, key, job.id, Evening(job.endings[-1]))
        for number in range(ROUNDS):
            for key in ("6", "60"):
                began = time.perf_counter()
                library.campaign(key)
                opened = time.perf_counter()
                library.change_campaign(
                    key, lambda old, n=number: replace(old, standing={"/": str(n)})
                )
                times.setdefault(key, []).append((opened - began, time.perf_counter() - opened))
        few, many = ([statistics.median(t) for t in zip(*times[k], strict=True)] for k in times)
        print(
            f"60 sites against 6, after {evenings} evenings: opening {many[0] / few[0]:.2f}, "
            f"saving {many[1] / few[1]:.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--rules", choices=ruleset_names())
    asked = parser.parse_args()
    for rules in [asked.rules] if asked.rules else ruleset_names() if asked.campaigns else ():
        survival(rules, asked.campaigns)
    for evenings in (0, 5):
        size(evenings)
