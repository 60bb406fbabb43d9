"""No player spends a character unasked or by a slip, and every roll says whose it is."""

import re

import pytest

from tests.conformance.players import tried, wandering
from undercroft.api.understanding import understand
from undercroft.crawl.protocol.ruleset import ruleset_names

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


def test_no_word_but_its_id_takes_a_costly_move_or_a_final_answer_unasked(name):
    guesses = 0
    for play, _ in wandering(name, 0, 40, level=3):
        prompt = play.prompt()
        guarded = {c.id: c for c in prompt.choices if c.final or (c.costs and c.id != "yes")}
        for word in {w for c in guarded.values() for w in re.findall("[a-z]+", c.label.lower())}:
            heard = understand(word, play, prompt)
            guesses += 1
            if heard.sure and (picked := guarded.get(heard.options[0].choice)):
                assert word == picked.id and not picked.final
    assert guesses


def test_whoever_is_asked_for_real_dice_is_named(name):
    asked = 0
    for play, choice in wandering(name, 2, 200, by_hand=True):
        if choice.id == "dice":
            prompt, asked = play.prompt(), asked + 1
            assert play.delve.hero(prompt.who).name in prompt.question
    assert bool(asked) == play.rules.dice
