"""Players for the shared suite, and all that a seat is sent."""

import json
import sys
from functools import cache

import msgspec

import undercroft
from undercroft.api.playing import begin, prompt_json
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.render.map import map_svg


@cache
def adventure(rules, seed=1, **options):
    highest = find_ruleset(rules).characters.highest_level
    options["level"] = min(options.get("level", 1), highest)
    return undercroft.generate(rules=rules, seed=seed, **{"rooms": 8} | options)


def at_random(stream, verbs=None):
    """A player who takes anything but giving up, and likes to move on."""

    def choose(play):
        question, options = play.offered()
        options = [option for option in options if option.verb != "withdraw"]
        if verbs and not question and not play.view.fighting:
            options = [option for option in options if option.verb in verbs] or [None]
        weights = [4 if o and o.id.startswith(("go:", "attack", "return")) else 1 for o in options]
        option = stream.weighted(options, weights)
        return option and option.id

    return choose


def carefully(rules, seed):
    bot = Bot(rules.tactics, "careful", Stream(seed))

    def choose(play):
        question, options = play.offered()
        if question:
            return bot.answer(play.view, question).id
        option, text = bot.decide(play.view, options)
        return f"{option.id} {text}".strip()

    return choose


def wandering(name, seed, moves, *, by_hand=False, **options):
    """Random play, town included. It yields the game and each choice, just before making it."""
    play = begin(adventure(name, seed % 3, **options), seed)
    stream = Stream("wandering", seed)
    player = at_random(stream)
    play.rule(json.dumps({"do": "set", "who": "party", "name": "coins", "value": 3000}))
    for hero in play.view.heroes if by_hand else ():
        play.roll_by_hand(hero.id, True)
    for _ in range(moves):
        if play.view.over:
            return
        choices = {choice.id: choice for choice in play.prompt().choices}
        chosen = "town" if "town" in choices and stream.chance(0.2) else player(play)
        yield play, choices[chosen]
        play.choose(chosen)


def tried(play, choice):
    """A copy of the game in which this choice has been made."""
    branch = Playthrough.restore(play.site, play.rules, play.snapshot(), 0)
    branch.choose(choice.id)
    return branch


def sent(play, *, picture=False):
    """Everything that a front end could show a player now, as text."""
    view = play.view
    return json.dumps(
        [
            prompt_json(play, play.collect()),
            repr([view.exits, view.features, view.groups, view.battle, view.pack]),
            msgspec.to_builtins([view.sheet(hero) for hero in view.heroes]),
            [view.place, view.clues, view.minutes, view.coins, view.light, view.unexplored()],
            map_svg(view.chart(), interactive=True) if picture else repr(view.chart()),
        ]
    )


def record(game, player, moves, seed=1):
    """The choices made, and what was sent before each and at the end."""
    play = begin(game, seed)
    choices, shown = [], [sent(play)]
    while len(choices) < moves and not play.view.over and (choice := player(play)):
        play.choose(choice)
        choices.append(choice)
        shown.append(sent(play))
    return choices, shown, play


def resume_each(path):
    """In a fresh process: restore each snapshot, make its choice, and print what is sent."""
    with open(path) as file:  # noqa: PTH123
        job = json.load(file)
    start = begin(undercroft.load(job["adventure"]))
    for revision, (snapshot, choice) in enumerate(job["steps"]):
        play = Playthrough.restore(start.site, start.rules, snapshot.encode(), revision)
        assert not play.collect()
        play.choose(choice)
        print(sent(play))


if __name__ == "__main__":
    resume_each(sys.argv[1])
