"""Prompts from real games, kept with their adventures so that no generator or bot can move them."""

import json
import lzma
from pathlib import Path
from random import Random
from typing import NamedTuple

from undercroft.adventure import file
from undercroft.adventure.site import Site
from undercroft.api import making, playing
from undercroft.crawl.playthrough import SOLO, Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot

WANTED = ("things", "things", "creatures", "barred", "fight", "question", "town")
"""The kinds of prompt that are kept from each game."""
MOVES = 150
UNPLAYED = (
    "look",
    "mentions",
    "written",
    "casting",
    "recipe",
    "tested",
    "playtest",
    "scenes",
    "form",
)
"""Fields that play never reads. The fewer that are kept, the fewer can go out of date."""


class Kept(NamedTuple):
    site: Site
    snapshot: str
    heard: list[str]

    def play(self):
        rules = find_ruleset(self.site.adventure.rules)
        return Playthrough.restore(self.site, rules, self.snapshot.encode(), 0)


def store_of(cases):
    return Path(cases).with_suffix(".prompts.xz")


def read(cases):
    kept = {}
    for game in json.loads(lzma.decompress(store_of(cases).read_bytes())):
        site = Site(file.parse(game["adventure"], "a kept adventure"))
        kept |= {name: Kept(site, *prompt) for name, prompt in game["prompts"].items()}
    return kept


def pared(text):
    def played(fields):
        return {name: value for name, value in fields.items() if name not in UNPLAYED}

    return json.dumps(json.loads(text, object_hook=played), separators=(",", ":"))


def kind_of(play):
    view, prompt = play.view, play.prompt()
    if prompt.interrupts:
        return "question"
    if view.fighting:
        return "fight"
    if view.phase == "town":
        return "town"
    if view.facing:
        return "creatures"
    if view.barring or any(way.barrier for way in view.exits):
        return "barred"
    return "things" if any(choice.verb == "do" for choice in prompt.choices) else ""


def walked(adventure, seed):
    """By kind, and then by place or question, the first prompt that a bot came to."""
    play, found, heard = playing.begin(adventure, seed), {}, []
    bot = Bot(play.rules.tactics, "reckless", Stream(seed))
    for move in range(MOVES):
        if play.view.over:
            break
        for entry in play.collect():
            heard = [] if entry.tone == "place" else heard
            heard += [entry.text] * bool(entry.text and entry.reaches(SOLO))
        question, options = play.offered()
        place = question.topic if question else play.view.area
        moment = play.snapshot().decode(), heard[:8] + heard[8:][-4:]
        found.setdefault(kind_of(play), {}).setdefault(place, moment)
        if question:
            play.choose(bot.answer(play.view, question).id)
        elif move > 2 and "town" not in found and any(o.id == "town" for o in options):
            play.choose("town")
        else:
            option, text = bot.decide(play.view, options)
            play.choose(f"{option.id} {text}")
    return found


def make(cases, games):
    """The file's name is the seed, so each set of phrases has prompts of its own."""
    chance, made = Random(Path(cases).stem), []
    themes, rules = list(making.themes()), sorted(ruleset_names())
    chance.shuffle(themes)
    for n in range(games):
        seed = str(chance.randrange(10**6))
        adventure = making.generate(
            rules=rules[n % len(rules)], theme=themes[n % len(themes)], seed=seed, rooms=8, level=2
        )
        found, prompts = walked(adventure, seed), {}
        for kind in WANTED:
            if (places := found.get(kind)) and (kind != "town" or n < len(rules)):
                name = f"{chr(ord('a') + n)}{len(prompts) + 1}"
                prompts[name] = places.pop(chance.choice(list(places)))
        made.append({"adventure": pared(adventure.to_json()), "prompts": prompts})
    with store_of(cases).open("xb") as store:
        store.write(lzma.compress(json.dumps(made).encode(), preset=9))


def show(name, kept):
    """As a player has it, with the options' ids."""
    play = kept.play()
    view, prompt = play.view, play.prompt()
    print(f"\n=== {name}: {view.place} ({play.rules.name})", *kept.heard, sep="\n")
    print("Party:", "; ".join(f"{h.name}, {view.sheet(h).calling}" for h in view.present))
    print("Pack:", ", ".join((view.money, "torches", "food", *(t.name for t in view.pack))))
    if battle := view.battle:
        print("Foes:", ", ".join(f"{foe.name} ({foe.health})" for foe in battle.foes))
    print(prompt.question)
    for choice in prompt.choices:
        print(f"  {choice.id} = {choice.label}" + f" ({choice.note})" * bool(choice.note))
