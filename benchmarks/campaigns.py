"""Whole campaigns: uv run benchmarks/campaigns.py [--campaigns 50] [--rules realms]

The careful bot plays six-site regions at fair, each with a seed and a party of its own. Then a
region of 60 sites is opened and saved beside one of six.
"""

import argparse
import json
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from undercroft.api import playing, regions
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.playtesting.campaigns import play_campaign, report
from undercroft.region.paper import Evening
from undercroft.store.library import Library


def survival(rules, count, first):
    runs = [
        play_campaign(regions.founded("Saga", rules, n), regions.adventure_for, "careful", str(n))[
            0
        ]
        for n in range(first, first + count)
    ]
    found, repeats = report(runs), sum(len(set(run.stories)) < len(run.stories) for run in runs)
    print(
        f"{rules}: {found.finished} of {count} reach the end, {found.all_survived} with no death; "
        f"{found.wiped_out} wiped out, {found.gave_up} give up, {found.stalled} stall, "
        f"{repeats} repeat a story; level {found.level}, wealth {found.wealth}, {found.days} days; "
        f"{found.foiled} ahead of the opponent; endings {found.endings}",
        flush=True,
    )


def size(how):
    """With every site of each played. The two are timed turn about."""
    with TemporaryDirectory() as home:
        servers = {sites: Library(Path(home, str(sites))) for sites in (6, 60)}
        for sites, library in servers.items():
            library.keep_campaign(regions.founded("saga", "realms", 1, sites=sites))
            for _ in range(sites):
                how(library, saga := library.campaign("saga"), saga.region.jobs[0])
            assert not library.campaign("saga").region.jobs
        for who, get in (("server", servers.get), ("command", lambda n: Library(servers[n].home))):
            opening = ratio(lambda n, get=get: get(n).campaign("saga"), 200)
            saving = ratio(lambda n, get=get: get(n).change_campaign("saga", lambda same: same), 40)
            print(
                f"60 sites against 6, {how.__name__}, {who}: open {opening:.2f}, save {saving:.2f}"
            )


def on_paper(library, campaign, job):
    regions.record(library, "saga", job.id, Evening(job.endings[-1]))


def as_games(library, campaign, job):
    """Each is won by the referee's word, and stays in the library."""
    play = playing.begin(regions.adventure_for(campaign, job), 1, campaign=campaign)
    with closing(library.start(play, campaign=campaign)) as game, game.changing() as play:
        play.rule(json.dumps({"do": "end", "ending": "won"}))
        while play.runner.questions:
            play.choose(next(c.id for c in play.prompt().choices if "retire" not in c.id))


def ratio(work, rounds):
    times = {6: [], 60: []}
    for number in range(rounds):
        for key in sorted(times, reverse=bool(number % 2)):
            began = time.perf_counter()
            work(key)
            times[key].append(time.perf_counter() - began)
    return statistics.median(times[60]) / statistics.median(times[6])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--rules", choices=ruleset_names())
    asked = parser.parse_args()
    for rules in [asked.rules] if asked.rules else ruleset_names() if asked.campaigns else ():
        survival(rules, asked.campaigns, asked.seed)
    for how in () if asked.rules else (on_paper, as_games):
        size(how)
