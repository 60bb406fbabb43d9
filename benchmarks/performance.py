"""Undercroft beside its peers, and how it scales.

    uv run --isolated --python 3.14 benchmarks/performance.py

It runs every part, or those that `--peers`, `--scaling`, `--workers` and `--saves` ask for.
The peers run on the same interpreter, and osrlib needs 3.14.
"""

import argparse
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from statistics import fmean, median

from peers import timed

import undercroft
from undercroft.adventure.site import Site
from undercroft.api.playing import begin
from undercroft.crawl.encounters.sparring import stage_fight
from undercroft.crawl.game import new_delve
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.puzzle import make_puzzle
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import Run, Series, bot_runner, play_out
from undercroft.store.library import Library

REALMS = find_ruleset("realms")


def peer(name):
    script = Path(__file__).with_name("peers.py")
    command = [os.environ.get("UV", "uv"), "run", "-q", "--isolated", "--no-project"]
    command += ["--python", sys._base_executable, "--with", name, "python", "-P", script, name]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def attacks_a_second():
    """Four ready-made characters against four skeletons. As for the peer, set-up is not timed."""
    adventure = undercroft.generate(seed=1)
    area = next(area for area in adventure.areas if area.groups and not area.rules)
    party = REALMS.characters.ready_made(Stream(1), 4, 1, REALMS.house({}))
    brief = Brief(party, 1, "fair", 1, 1, 5, REALMS.house({}))
    muster = REALMS.stocking.summon(Stream(1), brief, "Skeleton", 4)
    group = area.groups[0].model_copy(
        update={"members": muster.members, "numbers": muster.numbers, "reward": ()}
    )
    areas = [
        other.model_copy(update={"groups": (group,)}) if other is area else other
        for other in adventure.areas
    ]
    series = Series(Site(adventure.model_copy(update={"areas": areas})), REALMS, "careful", "1")
    seconds, tally = 0, Run(0)
    for number in range(500):
        delve = new_delve(series.site, REALMS, series.heroes(number))
        stage_fight(delve, area.id)
        bot = Bot(REALMS.tactics, "careful", Stream(number))
        start = time.process_time()
        runner = bot_runner(delve, bot, str(number))
        play_out(runner, bot, one_fight=True)
        seconds += time.process_time() - start
        tally.count(runner.told)
    return tally.attacks / seconds


def generated(seed, **options):
    """The seconds that it took, and the adventure."""
    options = {"layout": "rooms", "rooms": 12, "theme": "prison"} | options
    return timed(lambda: undercroft.generate(seed=seed, **options))


def peak(work, *arguments):
    """The most bytes that it holds at once, beyond what was held before."""
    gc.collect()
    tracemalloc.start()
    work(*arguments)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def tenfold(work, size, sample):
    """The seconds and the bytes for `work(size, seed)`, and for ten times the size.

    Each large one is timed in turn with ten small ones. Tracing is slow, so it has a third as many.
    """
    work(10 * size, 0)
    small, large = [], []
    for seed in range(1, sample + 1):
        large.append(timed(work, 10 * size, seed)[0])
        small += (timed(work, size, f"{seed}/{number}")[0] for number in range(10))
    seeds = range(1, max(1, sample // 3) + 1)
    held = [fmean(peak(work, times * size, seed) for seed in seeds) for times in (1, 10)]
    return (fmean(small), fmean(large)), held


def wall(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def saved_moves():
    """The seconds for each move of a ten-floor game, saved and not, and how its journal scales."""
    for seed in range(1, 20):
        with tempfile.TemporaryDirectory() as home:
            adventure = undercroft.generate(seed=seed, floors=10)
            game, twin = Library(Path(home)).start(begin(adventure, seed)), begin(adventure, seed)
            bot, moves = Bot(REALMS.tactics, "careful", Stream(seed)), []
            while not game.play.view.over and len(moves) < 20_000:
                question, options = game.play.offered()
                view = game.play.view
                option, text = (
                    (bot.answer(view, question), "") if question else bot.decide(view, options)
                )
                moves.append([timed(g.choose, f"{option.id} {text}")[0] for g in (game, twin)])
                twin.collect()
            part = partial(game.journal, last=len(game.journal()) // 10)
            readings = [timed(game.journal)[0] / timed(part)[0] for _ in range(9)]
            over = game.play.view.over
            game.close()
            if over == "won":
                return *zip(*moves, strict=True), median(readings)
    raise SystemExit("The bot won none of the campaigns.")


def ends(moves):
    """The median of the first tenth, and of the last."""
    tenth = len(moves) // 10
    return median(moves[:tenth]), median(moves[-tenth:])


def row(work, ours, theirs, unit):
    print(f"| {work} | {ours:,.0f} {unit} | {theirs:,.0f} {unit} | {ours / theirs:.2f} |")


def against_osrlib():
    attacks, theirs = attacks_a_second(), peer("osrlib")
    row("Attacks in whole fights (osrlib)", attacks, theirs["attacks"], "a second")
    row("The same, against osrlib's bare rules", attacks, theirs["kernel"], "a second")


def against_dungeongen():
    theirs = peer("dungeongen")
    for seed in range(-10, 0):  # Each of the theme's stories is indexed when it is first used.
        generated(seed)
    times, adventures = zip(*map(generated, range(1, 10)), strict=True)
    seconds, maps = zip(*(timed(undercroft.map_svg, made) for made in adventures), strict=True)
    work = "A stocked 12-room adventure (dungeongen, layout alone)"
    row(work, 1000 * median(times), 1000 * theirs["generate"], "ms")
    row("Its map as SVG (dungeongen)", 1000 * median(seconds), 1000 * theirs["draw"], "ms")
    size = median(len(svg.encode()) for svg in maps)
    row("The size of that map", size / 1000, theirs["bytes"] / 1000, "KB")


def against_mazelib():
    maze = median(timed(make_puzzle, 200, 200, Stream(seed))[0] for seed in range(5))
    row("A 200 x 200 maze (mazelib)", 1000 * maze, 1000 * peer("mazelib")["maze"], "ms")


def against_d20():
    undercroft.roll("1d6")
    rolls = 40_000 / timed(lambda: [undercroft.roll("3d6+1").total for _ in range(40_000)])[0]
    row("Rolls of `3d6+1` from text (d20)", rolls, peer("d20")["rolls"], "a second")


PEERS = {
    "osrlib": against_osrlib,
    "dungeongen": against_dungeongen,
    "mazelib": against_mazelib,
    "d20": against_d20,
}
SCALES = ("rooms", "floors", "runs")


def scaling(scales, sample):
    """Ten times the rooms, floors or runs. campaigns.py has the sites."""
    adventure = undercroft.generate(seed=1)
    works = {
        "rooms": (lambda rooms, seed: generated(seed, rooms=rooms), 12, sample),
        "floors": (lambda floors, seed: generated(seed, floors=floors), 1, sample),
        "runs": (lambda runs, seed: undercroft.playtest(adventure, runs, seed=seed), 15, 1),
    }
    print("\n| Scaling | Time | Ratio | Peak memory | Ratio |\n|---|---|---|---|---|")
    for name in scales:
        work, size, count = works[name]
        (quick, slow), (little, much) = tenfold(work, size, count)
        print(
            f"| {10 * size} {name} against {size} | {1000 * slow:,.0f} and {1000 * quick:,.0f} ms "
            f"| {slow / quick:.1f} | {much / 1e6:.2f} and {little / 1e6:.2f} MB "
            f"| {much / little:.1f} |"
        )


def workers():
    adventure = undercroft.generate(seed=1)
    one, two = (wall(undercroft.playtest, adventure, 1000, workers=n) for n in (1, 2))
    print(f"\n1,000 playtests: {one:.1f} s on one worker, {two:.1f} s on two ({one / two:.2f}).")


def saves():
    saved, unsaved, journal = saved_moves()
    (early, late), (bare_early, bare_late) = ends(saved), ends(unsaved)
    print("\n| A ten-floor game | Ratio |\n|---|---|")
    print(f"| Time to read its journal against a tenth of it | {journal:.2f} |")
    print(f"| A saved move in its last tenth against its first | {late / early:.2f} |")
    print(f"| The same move, not saved | {bare_late / bare_early:.2f} |")
    print(f"\nA saved move: {1000 * early:.2f} ms early, {1000 * late:.2f} ms late.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peers", nargs="*", choices=PEERS, help="all, or those named")
    parser.add_argument("--scaling", nargs="*", choices=SCALES, help="all, or those named")
    parser.add_argument("--workers", action="store_true", help="two against one")
    parser.add_argument("--saves", action="store_true", help="late in a game against early")
    parser.add_argument("--sample", type=int, default=9, help="large adventures, for scaling")
    args = parser.parse_args()
    if args.peers is None and args.scaling is None and not (args.workers or args.saves):
        args.peers, args.scaling, args.workers, args.saves = [], [], True, True
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    if args.peers is not None:
        print("\n| Work | Undercroft | Peer | Ratio |\n|---|---|---|---|")
        for name in args.peers or PEERS:
            PEERS[name]()
    if args.scaling is not None:
        scaling(args.scaling or SCALES, args.sample)
    if args.workers:
        workers()
    if args.saves:
        saves()


if __name__ == "__main__":
    main()
