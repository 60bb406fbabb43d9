"""Monsters are stocked as the book describes them."""

from functools import cache
from typing import get_args

import pytest

import undercroft
from tests.rulesets.diceless.staging import HALL, brief, fight, hero, meeting
from tests.rulesets.diceless.stocking.test_stocker import as_group
from undercroft.adventure.vocabulary import Threat
from undercroft.api import making
from undercroft.crawl.protocol.stocking import Order
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless import RULESET

MINDLESS = ("Golems", "Skeletons", "Zombies")
GUILE = ("stealth", "hide", "disguise", "bluff", "charm", "persuasion", "command", "intimidation")


@cache
def adventure(seed):
    return undercroft.generate(rules="diceless", seed=f"a{seed}", theme=("tomb", "vault")[seed % 2])


def groups(made):
    roaming = (group for floor in made.floors for group in floor.wanderers)
    return [*(group for area in made.areas for group in area.groups), *roaming, *made.wayside]


def assert_implacable(group):
    assert (group.mind, group.parley, group.toll) == ("mindless", None, 0)
    for approach in group.approaches:
        if approach.overcomes != "never":
            assert not (approach.needs and approach.needs.coins), approach.label
            tool = approach.needs and approach.needs.trait
            assert approach.test.skill not in GUILE if approach.test else tool, approach.label


def test_golems_skeletons_and_zombies_take_no_bows_or_bribes():
    met = (
        g for seed in range(200) for g in groups(adventure(seed)) if g.members[0].name in MINDLESS
    )
    # Those that only lend their figures to someone who speaks are not golems.
    met = (g for g in met if g.members[0].numbers["text"] or g.casting.mind != "speaks")
    assert_implacable(next(met))


def test_nor_do_those_that_a_user_puts_in_a_scene_with_a_parley():
    made = adventure(0)
    talkers = (g for area in made.areas for g in area.groups if g.parley and area.id != made.goal)
    talker = next(talkers)
    made = making.replace_creatures(made, talker.id, "Skeletons", talker.members[0].count)
    assert_implacable(next(group for group in groups(made) if group.id == talker.id))


def test_stealthy_does_not_get_past_stocked_skeletons():
    order = Order("undead", "weaker", kind="Skeletons")
    muster = RULESET.stocking.muster(Stream(1), brief(1), order)
    skeletons = as_group(muster).model_copy(update={"alert": muster.alert})
    game = meeting([hero(talents=["Stealthy"])], skeletons)
    for sneak in [option for option in game.options if option.startswith(("sneak", "creep"))][:1]:
        game.play(sneak)
    assert "go:east-1" not in game.options


@pytest.mark.parametrize(
    ("kind", "folk", "bonus"), [("Dragons", "dragons", 12), ("Manticores", "horrors", 9)]
)
def test_breath_and_spikes_deal_the_full_bonus(kind, folk, bonus):
    muster = RULESET.stocking.muster(Stream(1), brief(4), Order(folk, "weaker", "one", kind=kind))
    foes = as_group(muster).model_copy(update={"numbers": muster.numbers | {"bonus": [0]}})
    party = [hero(name) for name in ("Ada", "Bo", "Cy", "Di")]
    game = fight(party, foes, {"cells": HALL})
    while game.state.fight and not game.state.fight.fought:
        game.play("always-share" if game.question else "attack")
    while game.question:
        game.play("always-share")

    assert sum(member.wounds for member in game.heroes) == bonus + 1  # and the round's one


def test_a_dragon_is_used_only_where_the_party_can_bear_its_breath():
    def met(size, threat):
        order = Order("dragons", threat, "one", required=True)
        musters = (RULESET.stocking.muster(Stream(n), brief(size), order) for n in range(20))
        return {muster.members[0].name for muster in musters}

    # Each character can take ten wounds, so twelve at once would kill one alone.
    assert all("Dragons" not in met(1, threat) for threat in get_args(Threat))
    assert "Dragons" not in met(4, "weaker")
    assert "Dragons" in met(4, "stronger")
