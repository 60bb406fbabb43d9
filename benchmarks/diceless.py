"""Whether Diceless Dungeons can be finished with no death, and whether any one trick spoils it.

    uv run benchmarks/diceless.py solver --seeds 1000
    uv run benchmarks/diceless.py strategies --seeds 300
    uv run benchmarks/diceless.py grades --seeds 300

Seed n has a party of 1 + n % 6, and themes take turns. All of it plays the real engine.
"""

import argparse
from collections import Counter
from functools import partial

import undercroft
from undercroft.adventure.site import Site
from undercroft.api.making import themes
from undercroft.crawl.game import new_delve
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import bot_runner, play_out
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.adventurer import Gear
from undercroft.rulesets.diceless.tactics.player import DicelessTactics

ATTEMPTS = 60
SOLVING_STYLES = ("careful", "talker", "greedy", "reckless")


def site_for(seed, difficulty="fair"):
    names = sorted(themes())
    return Site(
        undercroft.generate(
            rules="diceless",
            seed=seed,
            party_size=1 + seed % 6,
            theme=names[seed // 6 % len(names)],
            difficulty=difficulty,
        )
    )


def play(site, bot, kit=()):
    """The adventure's own party, each with `kit` added. Returns the game's last state."""
    delve = new_delve(site, RULESET)
    for hero in delve.state.heroes:
        hero.gear += (Gear.new(key) for key in kit if hero.may_use(key))
    runner = bot_runner(delve, bot, "no dice are rolled")
    play_out(runner, bot)
    return runner.world.state


def unscathed(state):
    return state.over == "won" and all(hero.living for hero in state.heroes)


class Searcher(Bot):
    """A bot that now and then tries another option, when there are foes about."""

    def __init__(self, style, stream, whims):
        super().__init__(RULESET.tactics, style, stream)
        self.whims = whims

    def decide(self, view, options):
        if (view.fighting or view.facing) and self.whims and self.stream.chance(self.whims):
            others = [o for o in options if o.verb not in ("withdraw", "sacrifice", "divert")]
            return self.stream.pick(others), ""
        return super().decide(view, options)


def solve(site):
    """How many tries it takes to win with no death, or None.

    Play is not random, so a way that has been found once will always work. Each try has
    another style, or other ties and whims.
    """
    for attempt in range(ATTEMPTS):
        style = SOLVING_STYLES[attempt % len(SOLVING_STYLES)]
        whims = 0 if attempt < len(SOLVING_STYLES) else 0.15
        if unscathed(play(site, Searcher(style, Stream("solver", attempt), whims))):
            return attempt + 1
    return None


class Brawler(Bot):
    """Explores carefully, but attacks all that is not friendly or plainly too strong.

    If it `rests`, it does so for a day after each fight but an intruder's, given food and water.
    """

    def __init__(self, stream, *, rests=False):
        super().__init__(Sleepless(), "careful", stream)
        self.rests, self.fought, self.resting = rests, False, False

    def decide(self, view, options):
        if view.fighting:
            self.fought = not self.resting
            return self.tactics.fight(view, options, "reckless"), ""
        options = [option for option in options if option.verb != "leave"]
        verbs = {option.verb: option for option in options}
        provided = view.rations >= len(view.present) and all(hero.water for hero in view.present)
        self.resting = self.rests and self.fought and provided and "rest" in verbs
        if self.resting:
            self.fought = False
            return verbs["rest"], ""
        prey = [g.name for g in view.groups if g.attitude != "friendly" and not g.fearsome]
        for option in options:
            if option.verb == "attack" and option.target.name in prey:
                return option, ""
        return super().decide(view, options)

    def _wants_town(self, view):
        return False


class Sleepless(DicelessTactics):
    """Never rests of its own accord."""

    def upkeep(self, view, options, style):
        return super().upkeep(view, options, "reckless")


def brawl(site, stream, *, rests=False, kit=()):
    """The goal does not end this game, so that the rooms beside the way are fought through too."""
    story = site.adventure.story.model_copy(update={"escape": True})
    state = play(
        Site(site.adventure.model_copy(update={"story": story})), Brawler(stream, rests=rests), kit
    )
    if state.over == "withdrew" and state.goal_reached:
        state.over = "won"
    return state


STRATEGIES = {
    "careful": lambda site, stream: play(site, Bot(RULESET.tactics, "careful", stream)),
    "reckless": lambda site, stream: play(site, Bot(RULESET.tactics, "reckless", stream)),
    "fights everything": brawl,
    "and rests after every fight": partial(brawl, rests=True),
    "and everyone has a bow": partial(brawl, kit=["bow"]),
}


def tally(counts, state):
    counts.update({"runs": 1, state.over or "stalled": 1})
    counts["death"] += any(hero.status == "dead" for hero in state.heroes)


def report(table):
    for name, counts in table.items():
        columns = ("won", "lost", "withdrew", "stalled", "death")
        print(f"{name:28}", *(f"{key} {counts[key] / counts['runs']:6.1%} " for key in columns))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("solver", "strategies", "grades"))
    parser.add_argument("--seeds", type=int, default=300)
    arguments = parser.parse_args()
    seeds = range(arguments.seeds)
    if arguments.what == "solver":
        tries = {seed: solve(site_for(seed)) for seed in seeds}
        unsolved = [seed for seed, count in tries.items() if count is None]
        first = sum(count == 1 for count in tries.values())
        print(f"{len(tries) - len(unsolved)} of {len(tries)} solved, {first} at the first try")
        print("unsolved:", unsolved or "none")
    elif arguments.what == "strategies":
        table = {name: Counter() for name in STRATEGIES}
        for seed in seeds:
            site = site_for(seed)
            for name, strategy in STRATEGIES.items():
                tally(table[name], strategy(site, Stream(seed)))
        report(table)
    else:
        table = {}
        for grade in ("easy", "fair", "hard", "deadly"):
            for seed in seeds:
                site = site_for(seed, grade)
                for name in ("careful", "reckless"):
                    counts = table.setdefault(f"{grade}, {name}", Counter())
                    tally(counts, STRATEGIES[name](site, Stream(seed)))
        report(table)


if __name__ == "__main__":
    main()
