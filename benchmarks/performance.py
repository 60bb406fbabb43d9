"""Undercroft beside its peers, in one run and on one interpreter, which must be 3.14 or newer.

uv run --isolated --python 3.14 benchmarks/performance.py
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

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


def tenfold(**options):
    """The cost of an adventure ten times the size. Each is made in turn with ten small ones."""
    generated(0, **options)
    small = large = 0
    for seed in range(1, 21):
        large += generated(seed, **options)[0]
        small += sum(generated(f"{seed}/{number}")[0] for number in range(10)) / 10
    return large / small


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


def row(work, ours, theirs, unit, aim):
    print(f"| {work} | {ours:,.0f} {unit} | {theirs:,.0f} {unit} | {ours / theirs:.2f} | {aim} |")


def main():
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    print("| Work | Undercroft | Peer | Ratio | Aim |\n|---|---|---|---|---|")
    attacks, theirs = attacks_a_second(), peer("osrlib")
    row("Attacks in whole fights (osrlib)", attacks, theirs["attacks"], "a second", "5 or more")
    row("The same, against osrlib's bare rules", attacks, theirs["kernel"], "a second", "none")
    theirs = peer("dungeongen")
    generated(0)
    times, adventures = zip(*map(generated, range(1, 10)), strict=True)
    row(
        "A stocked 12-room adventure (dungeongen, layout alone)",
        1000 * median(times),
        1000 * theirs["generate"],
        "ms",
        "0.20 or less",
    )
    maps = [timed(undercroft.map_svg, adventure) for adventure in adventures]
    row(
        "Its map as SVG (dungeongen)",
        1000 * median(s for s, _ in maps),
        1000 * theirs["draw"],
        "ms",
        "0.20 or less",
    )
    row(
        "The size of that map",
        median(len(svg.encode()) for _, svg in maps) / 1000,
        theirs["bytes"] / 1000,
        "KB",
        "0.20 or less",
    )
    maze = median(timed(make_puzzle, 200, 200, Stream(seed))[0] for seed in range(5))
    row(
        "A 200 x 200 maze (mazelib)",
        1000 * maze,
        1000 * peer("mazelib")["maze"],
        "ms",
        "0.20 or less",
    )
    undercroft.roll("1d6")
    rolls = 40_000 / timed(lambda: [undercroft.roll("3d6+1").total for _ in range(40_000)])[0]
    row("Rolls of `3d6+1` from text (d20)", rolls, peer("d20")["rolls"], "a second", "3 or more")

    adventure = undercroft.generate(seed=1)
    tenth, one, two = (
        wall(undercroft.playtest, adventure, runs, workers=n)
        for runs, n in ((100, 1), (1000, 1), (1000, 2))
    )
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    saved, unsaved, journal = saved_moves()
    (early, late), (bare_early, bare_late) = ends(saved), ends(unsaved)
    print("\n| Scaling | Ratio | Aim |\n|---|---|---|")
    for work, ratio, aim in (
        ("Speed of two workers against one", one / two, "1.7 or more"),
        ("Time for 120 rooms against 12", tenfold(rooms=120), "12 or less"),
        ("Time for 10 floors against 1", tenfold(floors=10), "12 or less"),
        ("Time for 1,000 runs against 100", one / tenth, "12 or less"),
        ("Time to read a campaign's journal against a tenth of it", journal, "12 or less"),
        ("A saved move in a campaign's last tenth against its first", late / early, "1"),
        ("The same move, not saved", bare_late / bare_early, "none"),
    ):
        print(f"| {work} | {ratio:.2f} | {aim} |")
    print(
        f"\n1,000 playtests on two workers: {two:.1f} s. One process peaked at {megabytes:.0f} MB."
    )
    print(f"A saved move: {1000 * early:.2f} ms early, {1000 * late:.2f} ms late.")


if __name__ == "__main__":
    main()
