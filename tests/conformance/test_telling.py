"""What the table is told is whole: dice have words, prices are given, and nothing is cut short."""

import json
from itertools import chain

import pytest

from tests.conformance.players import adventure, tried, wandering
from undercroft.api.playing import begin
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import RuleError

pytestmark = pytest.mark.parametrize("name", ruleset_names())


@pytest.mark.parametrize("seed", range(4))
def test_no_dice_are_shown_without_words(name, seed):
    game = wandering(name, seed, 250, by_hand=seed == 3, level=1 + 3 * seed)
    entries = [entry for play, _ in game for entry in play.collect()]
    assert entries
    assert [entry for entry in entries if not entry.text] == []


def test_nor_while_a_character_is_made(name):
    play = begin(adventure(name), 1, [])
    play.choose("create")
    while play.prompt().interrupts:
        play.choose(play.prompt().choices[0].id)
    assert all(entry.text for entry in play.collect())


def test_whatever_is_paid_in_town_is_told(name):
    purchases = 0
    for play, _ in chain(*(wandering(name, seed, 60) for seed in range(3))):
        for choice in play.prompt().choices if play.view.phase == "town" else ():
            after = tried(play, choice)
            if (spent := play.view.coins - after.view.coins) > 0 and choice.id != "return":
                story = " ".join(entry.text for entry in after.collect())
                # A price in small change takes more from the purse than it comes to.
                prices = (play.rules.reference.money(spent), choice.label.rpartition(": ")[2])
                assert any(price in story for price in prices), choice
                purchases += 1
    assert purchases


def set_number(play, who, name, value):
    play.rule(json.dumps({"do": "set", "who": who, "name": name, "value": value}))


def test_a_characters_first_number_is_the_health_on_their_sheet(name):
    play = begin(adventure(name), 1)
    characters = play.rules.characters
    health = next(iter(characters.numbers(play.delve.hero("1"))))
    whole = play.view.sheet(play.delve.hero("1")).meters[0]
    assert health.replace("_", " ") == whole.name.lower()
    for value in (whole.maximum - 3, whole.maximum - 1):
        set_number(play, "1", health, value)
        meter = play.view.sheet(play.delve.hero("1")).meters[0]
        assert (meter.value, meter.maximum) == (value, whole.maximum)
        assert play.delve.hero("1").status == "up"


def test_every_number_holds_what_the_referee_sets(name):
    game = adventure(name, 1, rooms=12)
    group = next(group for area in game.areas for group in area.groups)

    def fighting():
        play = begin(game, 1)
        play.rule(json.dumps({"do": "attack", "id": group.id}))
        while play.prompt().interrupts:
            play.choose(play.prompt().choices[0].id)
        return play

    def numbers(play):
        foes = play.rules.combat.numbers(play.delve.state.fight)
        hero = play.rules.characters.numbers(play.delve.able()[0])
        return {play.delve.able()[0].id: hero, f"foe:{next(iter(foes))}": next(iter(foes.values()))}

    for who, figures in numbers(fighting()).items():
        for number, old in figures.items():
            play, new = fighting(), old - 1 if old > 2 else old + 1
            set_number(play, who, number, new)
            assert numbers(play)[who][number] == new, number


def test_a_long_name_is_refused_with_the_limit(name):
    rules = find_ruleset(name)
    sheet = {blank.name: blank.example for blank in rules.characters.blanks}
    house = rules.house({})
    assert rules.characters.from_paper(sheet | {"name": "N" * 60}, house).name == "N" * 60
    with pytest.raises(RuleError, match="61 characters, and the limit is 60"):
        rules.characters.from_paper(sheet | {"name": "N" * 61}, house)


def test_a_long_name_is_asked_for_again(name):
    play = begin(adventure(name), 1, [])
    play.choose("create")
    while (prompt := play.prompt()).interrupts and prompt.choices[0].id != "say":
        play.choose(prompt.choices[0].id)
    if not prompt.interrupts:
        pytest.skip("these rules ask for no name")
    with pytest.raises(RuleError, match="the limit is 60"):
        play.choose("say " + "N" * 61)
    assert play.prompt() == prompt


def test_two_characters_of_one_name_are_told_apart(name):
    play = begin(adventure(name), 1, [])
    for choice in ("paper", "paper", "begin", "ranks"):
        play.choose(choice)
    assert [choice.costs for choice in play.prompt().choices[:2]] == [("1",), ("2",)]
    play.choose("2")
    first, second = play.view.heroes
    assert (f"{first.name} 2", first.rank != second.rank) == (second.name, True)
