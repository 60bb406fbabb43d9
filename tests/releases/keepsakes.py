"""Writes the files that a user of this release might keep, and the facts that they hold."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import undercroft
from tests.conformance.players import carefully
from tests.store.games import RULES, start_in
from undercroft.api.playing import begin
from undercroft.content import bundled
from undercroft.store import gamefile
from undercroft.store.library import Library
from undercroft.web.tables.seating import Guest, Remark, Seating

HERE = Path(__file__).parent
_THEME = HERE.parent / "generator" / "homebrew" / "mill.toml"


def write(folder):
    library, facts = Library(folder / "home"), {}
    shutil.copytree(bundled.EXAMPLE, folder / "pack")
    for extra in (_THEME, HERE / "haunting.toml"):
        shutil.copy(extra, folder / "pack")
    homebrew = undercroft.generate(seed="kept", rooms=5, pack=folder / "pack")
    homebrew.save(folder / "adventures" / "homebrew.json")
    facts["homebrew"] = {"adventure": adventure_facts(homebrew)}
    for rules in RULES:
        adventure = undercroft.generate(rules=rules, seed="kept", rooms=4, finale="combat")
        adventure.save(folder / "adventures" / f"{rules}.json")
        _finish_a_chapter(library, adventure)
        (folder / f"{rules}.campaign.json").write_text(library.export_campaign(rules), "utf-8")
        with closing(_pause_in_a_fight(library, adventure)) as game:
            guest, remark = Guest("guest-1", "Edda", "0" * 64), Remark(2, "Edda", "Run!")
            Seating(guests=[guest], holders={"1": guest.id}, chat=[remark], count=2).keep(game)
            facts[rules] = {
                "adventure": adventure_facts(adventure),
                "campaign": campaign_facts(library.campaign(rules)),
                "journal": [entry.plain() for entry in game.journal()],
                "heroes": [hero.name for hero in game.play.view.heroes],
                "entered": list(game.play.view.entered),
                "revision": game.play.revision,
            }
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n", "utf-8")


def adventure_facts(adventure):
    return {
        "title": adventure.title,
        "areas": {area.id: area.read_aloud for area in adventure.areas},
        "links": [[link.a, link.b] for link in adventure.links],
        "party": [sheet["name"] for sheet in adventure.party],
    }


def campaign_facts(campaign):
    return {
        "chapters": [[chapter.title, chapter.ending] for chapter in campaign.chapters],
        "roster": [sheet["name"] for sheet in campaign.roster],
        "coins": campaign.supplies.coins,
        "pack": [item.name for item in campaign.pack],
        "legacies": [legacy.story for legacy in campaign.legacies],
    }


def _finish_a_chapter(library, adventure):
    choices, seed = _rehearse(adventure, None, lambda play: play.view.over == "won")
    with closing(start_in(library, adventure.rules, adventure, "first", seed)) as game:
        for choice in choices:
            game.choose(choice)
    library.delete("game", "first")


def _pause_in_a_fight(library, adventure):
    def paused(play):
        return play.view.fighting and play.runner.questions and play.revision > 3

    campaign = library.campaign(adventure.rules)
    choices, seed = _rehearse(adventure, campaign, paused)
    game = library.start(begin(adventure, seed, campaign=campaign), campaign.name, campaign)
    # A short game, stored as a long one is: with worlds, and its older moves let go.
    with patch.multiple(gamefile, _LARGEST_DIFF=5, UNDO_DEPTH=3):
        for choice in choices:
            game.choose(choice)
    return game


def _rehearse(adventure, campaign, wanted):
    """A bot's choices and a seed for the dice that lead to the wanted moment."""
    for seed in range(100):
        play, choices = begin(adventure, seed, campaign=campaign), []
        player = carefully(play.rules, seed)
        while not play.view.over and len(choices) < 300:
            choices.append(player(play))
            play.choose(choices[-1])
            if wanted(play):
                return choices, seed
    raise SystemExit(f"No game of the {adventure.rules} adventure came to the wanted moment.")
