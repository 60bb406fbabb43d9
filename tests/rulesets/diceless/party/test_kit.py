import pytest

from tests.rulesets.diceless.staging import brief, hero, obstacle, scene
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.party import kit
from undercroft.rulesets.diceless.stocking import treasure


@pytest.mark.parametrize(
    ("weapon", "tag"), [("two-handed axe", "ice"), ("two-handed sword", "out-of-reach")]
)
@pytest.mark.parametrize(("other", "usable"), [("armour", True), ("shield", False)])
def test_a_two_handed_weapon_needs_both_hands(weapon, tag, other, usable):
    lines = {"name": "Maud", "talents": "Frugal, Healthy, Oracle", "picks": f"{weapon}, {other}"}
    maud = RULESET.characters.from_paper(lines, RULESET.house({}))
    game = scene([maud, hero("Eld"), hero("Odo")], obstacle(tag), {})
    assert any(option.verb == "solve" for option in game.options.values()) == usable


def test_some_found_magic_armour_needs_repair_at_500_silver_a_point():
    party = brief(4)
    hoards = (treasure.hoards(Stream(seed), party, [1.0])[0] for seed in range(300))
    found = [kit.read_gear(item) for hoard in hoards for item in hoard.gear]
    suits = {gear.broken: gear for gear in found if gear.key == "magic-armour"}
    assert set(suits) == {True, False}
    suit = suits[True]
    game = scene([hero(gear=[suit])], {}, {}).play("town")
    assert game.heroes[0].most_wounds == 10
    game.state.coins = 500 * suit.bonus
    game.refresh().play("repair:1:0")
    assert (game.state.coins, game.heroes[0].most_wounds) == (0, 10 + suit.bonus)
