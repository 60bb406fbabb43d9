"""No player spends a character unasked or by a slip, and every roll says whose it is."""

import re
from contextlib import suppress

import pytest

from tests.conformance.players import tried, wandering
from undercroft.api.commands import interpret
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.errors import NotOfferedError

pytestmark = pytest.mark.parametrize("name", ruleset_names())


def worse_off(before, after, hero):
    """Whether a character has lost health, standing or gear between two games."""
    if hero.id not in {other.id for other in after.view.heroes}:
        return False
    later = after.delve.hero(hero.id)
    old, new = before.view.sheet(hero), after.view.sheet(later)
    gear = [len(dict(sheet.sections).get("Gear", ())) for sheet in (old, new)]
    return (
        any(then.value > now.value for then, now in zip(old.meters, new.meters, strict=False))
        or later.rank != hero.rank
        or (hero.living and not later.living)
        or gear[1] < gear[0]
    )


@pytest.mark.parametrize("seed", range(3))
def test_an_option_that_names_a_character_and_takes_from_them_says_so(name, seed):
    costly = 0
    for play, _ in wandering(name, seed, 120, level=1 + 2 * seed):
        question, options = play.offered()
        heroes = play.view.heroes
        for option, choice in zip(options, play.prompt().choices, strict=False):
            assert set(option.costs) <= {hero.id for hero in heroes}
            costly += bool(option.costs)
            own = (option.who, question and question.who, *option.costs)
            named = [h for h in heroes if h.name in choice.label and h.id not in own]
            if named:
                after = tried(play, choice)
                # A fight that goes on, or time that passes, hurts whom it will.
                at_once = not play.view.fighting or (question and after.view.fighting)
                if at_once and after.view.minutes == play.view.minutes:
                    assert not [h.name for h in named if worse_off(play, after, h)], choice
    assert costly


def test_a_move_that_is_costly_or_final_has_a_subject(name):
    """Typed words are held to a stricter test for moves, and answers are told by having none."""
    guarded = [
        choice
        for play, _ in wandering(name, 1, 150, level=3)
        if not (prompt := play.prompt()).interrupts
        for choice in prompt.choices
        if choice.costs or choice.final
    ]
    assert guarded
    assert all(choice.subject for choice in guarded)


def test_no_name_picks_a_costly_move_and_no_loose_word_a_final_one(name):
    guesses = 0
    for play, _ in wandering(name, 0, 80, level=3):
        prompt, names = play.prompt(), {hero.name.lower() for hero in play.view.heroes}
        choices = {choice.id: choice for choice in prompt.choices}
        guarded = [c for c in prompt.choices if c.final or (c.costs and not prompt.interrupts)]
        for word in {w for c in guarded for w in re.findall("[a-z]+", c.label.lower())}:
            with suppress(NotOfferedError):
                guesses += 1
                picked = choices[interpret(word, prompt.choices).split()[0]]
                if picked in guarded and word != picked.id:
                    assert word not in names
                    assert not picked.final or word == picked.label.lower()
    assert guesses


def test_whoever_is_asked_for_real_dice_is_named(name):
    asked = 0
    for play, choice in wandering(name, 2, 200, by_hand=True):
        if choice.id == "dice":
            prompt, asked = play.prompt(), asked + 1
            assert play.delve.hero(prompt.who).name in prompt.question
    assert bool(asked) == play.rules.dice
