"""How many moves are chores, how many choices a prompt shows, and what a party brings home.

uv run benchmarks/decisions.py --adventures 6

A chore is a move outside a fight that any sensible player would make, or that costs nothing and has
no alternative worth weighing: a free look, greeting a group that is awake to the party, looting the
beaten, eating, selling finds, regrouping, a free sizing-up, or the only move but giving up.
A search costs time, so searches are counted apart: those with a cue, and the blind ones, which are
folded away. The thorough player takes every look, greeting, search and listen, folded or not, and
otherwise plays as the careful bot does.
"""

import argparse
from collections import Counter
from statistics import mean, median

import undercroft
from undercroft.api.playing import begin
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot

ALWAYS = ("loot", "eat", "sell", "regroup")
GREETINGS = ("talk", "approach")
SEARCHES = ("search", "search-area")
LONGEST = 1500


def is_chore(option, options, view):
    if option.verb in GREETINGS:
        return any(group.aware for group in view.groups if group.name == option.target.name)
    if option.verb in ("look", "study"):
        return option.price is None and option.who is None
    return option.verb in ALWAYS or sum(other.verb != "withdraw" for other in options) == 1


def thoroughly(options, view):
    for option in () if view.fighting or view.facing else options:
        if option.verb in ("look", "listen", *GREETINGS, *SEARCHES) and "aside" not in option.tags:
            return option, ""
    return None


def play_through(adventure, seed, player, tally, shown):
    play = begin(adventure, seed)
    bot, purse = Bot(play.rules.tactics, "careful", Stream(seed)), play.view.coins
    while not play.view.over and play.revision < LONGEST:
        (question, options), view = play.offered(), play.view
        if question:
            play.choose(bot.answer(view, question).id)
            continue
        option, text = (player == "thorough" and thoroughly(options, view)) or bot.decide(
            view, options
        )
        if not view.fighting:
            shown.append(sum(not choice.folded for choice in play.prompt().choices))
            tally["moves"] += 1
            tally["blind" if "hunch" in option.tags else "cued"] += option.verb in SEARCHES
            tally.update(chores=is_chore(option, options, view))
        play.choose(f"{option.id} {text}")
        play.collect()
    goods = sum(item.value for item in play.delve.world.pack if item.kind == "goods")
    return play.view.coins + goods - purse


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adventures", type=int, default=6)
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    arguments = parser.parse_args()
    print("rules     player    moves  chores   cued  blind  shown: median  most  brought home")
    for rules in ruleset_names():
        seeds = range(arguments.first, arguments.first + arguments.adventures)
        adventures = {seed: undercroft.generate(rules=rules, seed=seed, hours=3) for seed in seeds}
        for player in ("careful", "thorough"):
            tally, shown = Counter(), []
            hauls = [play_through(a, seed, player, tally, shown) for seed, a in adventures.items()]
            moves = tally["moves"]
            print(
                f"{rules:9} {player:9} {moves / len(hauls):5.0f} {tally['chores'] / moves:7.1%} "
                f"{tally['cued'] / moves:6.1%} {tally['blind'] / moves:6.1%} "
                f"{median(shown):14.0f} {max(shown):5} "
                f"{mean(hauls):13,.0f}"
            )


if __name__ == "__main__":
    main()
