"""Bots go by what an option means, and no option is worded until someone reads it."""

from dataclasses import replace as changed
from itertools import chain
from zlib import crc32

import pytest
from msgspec.structs import replace

from tests.conformance.players import adventure, wandering
from undercroft.adventure.site import Site
from undercroft.api.playing import begin
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.choices import Phrase
from undercroft.engine.phrases import Narrator
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import Series

pytestmark = pytest.mark.parametrize("name", ruleset_names())
STYLES = ("careful", "reckless", "greedy", "talker")


def nonsense(template):
    if isinstance(template, dict):
        return {how: nonsense(each) for how, each in template.items()}
    return f"weak (left) {crc32(str(template).encode())}"


def babbling(rules):
    """The same rules, with every phrase replaced."""
    other = changed(rules)
    templates = other.narrator._templates
    templates |= {key: nonsense(template) for key, template in templates.items()}
    return other


def unworded(option):
    return replace(option, about=(), subject=Phrase("nothing"), note="")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("level", [1, 7])
def test_with_every_phrase_replaced_by_nonsense_the_bots_play_the_same_games(name, style, level):
    site, rules = Site(adventure(name, 3, level=level, difficulty="hard")), find_ruleset(name)
    other = babbling(rules)
    assert other.narrator.words(Phrase("the-party")) != rules.narrator.words(Phrase("the-party"))
    moves = 0
    for number in range(1, 4):
        (run, runner), (again, rerun) = (
            Series(site, each, style, "words").run(number) for each in (rules, other)
        )
        moves += run.moves
        assert (again, rerun.world.state.minutes) == (run, runner.world.state.minutes)
    assert moves > 30


@pytest.mark.parametrize("style", STYLES)
def test_a_bot_chooses_the_same_with_nothing_but_the_intents(name, style):
    play = begin(adventure(name, 3, level=7, difficulty="hard"), 1)
    seeing, blind = (Bot(play.rules.tactics, style, Stream(1)) for _ in range(2))
    while not play.view.over and play.revision < 150:
        question, options = play.offered()
        if question:
            bare = replace(question, about=(), options=list(map(unworded, question.options)))
            chosen, text = seeing.answer(play.view, question), ""
            assert blind.answer(play.view, bare).id == chosen.id
        else:
            chosen, text = seeing.decide(play.view, options)
            assert blind.decide(play.view, list(map(unworded, options)))[0].id == chosen.id
        play.choose(f"{chosen.id} {text}")
    assert play.revision > 10


def test_no_label_is_worded_in_a_playtest(name, monkeypatch):
    worded = []
    monkeypatch.setattr(Narrator, "label", lambda narrator, option: worded.append(option))
    run, _ = Series(Site(adventure(name)), find_ruleset(name), "careful", "1").run(1)
    assert (run.moves > 10, worded) == (True, [])


def test_an_option_is_aimed_at_something_that_the_view_shows(name):
    aimed = set()
    for play, _ in chain(*(wandering(name, seed, 100, level=3) for seed in range(3))):
        view, battle = play.view, play.view.battle
        shown = {
            "exit": {way.id for way in view.exits},
            "feature": {feature.id for feature in view.features},
            "hero": {hero.id for hero in view.heroes},
            "foe": {foe.id for foe in battle.foes} if battle else set(),
        }
        for target in (choice.target for choice in play.prompt().choices):
            if target and target.kind in shown:
                assert target.id in shown[target.kind]
                aimed.add(target.kind)
    assert aimed >= {"exit", "feature", "hero"}
