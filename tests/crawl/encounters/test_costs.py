"""The tables of costs, and what is stocked from them, against fights played now."""

from dataclasses import replace
from math import log
from statistics import geometric_mean, median
from typing import get_args

import pytest

from undercroft.adventure.vocabulary import Difficulty, Folk
from undercroft.crawl.encounters.costs import AS_WRITTEN, COUNTS, PARTY, fingerprint
from undercroft.crawl.encounters.sparring import Sparring
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream
from undercroft.rulesets.d6 import bestiary as d6_bestiary
from undercroft.rulesets.d6.stocking import muster as d6
from undercroft.rulesets.realms import bestiary as realms_bestiary
from undercroft.rulesets.realms.stocking import muster as realms

GAMES = {"realms": (realms, realms_bestiary.kinds), "d6": (d6, d6_bestiary.monsters)}
FIGHTS = (10, 16)
STALE = "Run scripts/write-costs.py, and then benchmarks/difficulty.py."
each_game = pytest.mark.parametrize("name", GAMES)


def brief(name, size=4, level=1, difficulty="fair"):
    rules = find_ruleset(name)
    party = rules.characters.ready_made(Stream(1), size, level, rules.house({}))
    return Brief(party, level, difficulty, 1, 1, 6, rules.house({}))


def played(name, members, level=1, size=PARTY):
    return Sparring(find_ruleset(name), level, size).cost(members, FIGHTS, "test").health


@each_game
def test_the_table_has_every_monster_with_todays_figures(name):
    game, bestiary = GAMES[name]
    wanted = {
        (species.name, level): fingerprint(species)
        for species in bestiary().values()
        for level in game.COSTS.levels
    }
    assert {key: line.fingerprint for key, line in game.COSTS.lines.items()} == wanted, STALE


@each_game
def test_the_table_agrees_with_fights_played_now(name):
    """One cell can be out by half through chance alone, but not forty of them the same way."""
    game, bestiary = GAMES[name]
    cells = [
        (bestiary()[line.name], line.level, grade, count, cost.health)
        for line in game.COSTS.lines.values()
        for grade, row in enumerate((line.written, *line.grades), AS_WRITTEN)
        for count, cost in zip(COUNTS, row, strict=False)
        if 0.15 < cost.health < 1
    ]
    ratios = []
    for species, level, grade, count, health in Stream("cells").shuffled(cells)[:40]:
        members = [species.creatures(count, game.COSTS.numbers(species, level, grade))]
        ratios.append(played(name, members, level) / health)
    assert 0.8 < geometric_mean(ratios) < 1.25, STALE
    assert median(abs(log(ratio)) for ratio in ratios) < log(1.5), STALE


@each_game
@pytest.mark.parametrize(("size", "level", "margin"), [(4, 2, 1.7), (2, 7, 2.5), (6, 3, 2.5)])
def test_a_group_costs_about_what_was_ordered(name, size, level, margin):
    """The table is of parties of four, so it is less exact for any other."""
    floor, ratios = brief(name, size, level), []
    for number, folk in enumerate(get_args(Folk)):
        order = Order(folk, "stronger", ("one", "several")[number % 2])
        members = find_ruleset(name).stocking.muster(Stream(folk), floor, order).members
        target = GAMES[name][0].BUDGET.target(floor, order)
        ratios.append(played(name, members, level, size) / target)
    assert 1 / margin < median(ratios) < margin


@each_game
def test_harder_adventures_have_costlier_groups(name):
    def cost(difficulty):
        floor, stocking = brief(name, difficulty=difficulty), find_ruleset(name).stocking
        orders = (Order(folk, "equal") for folk in ("raiders", "outlaws", "undead"))
        return sum(played(name, stocking.muster(Stream(2), floor, o).members) for o in orders)

    costs = [cost(difficulty) for difficulty in get_args(Difficulty)]
    assert costs == sorted(set(costs))


@pytest.mark.parametrize(
    ("name", "namesake", "figures"),
    [
        ("realms", "Kobold", {"hit_dice": 9, "attack": 10, "blows": 3, "damage_dice": 2}),
        ("d6", "Kobold", {"attack": "9D", "damage": "9D", "armour": "4D", "body": 200}),
    ],
)
def test_a_users_monster_is_weighed_by_its_figures_and_not_by_its_name(name, namesake, figures):
    stocking, ours = find_ruleset(name).stocking, GAMES[name][1]()[namesake]
    theirs = {namesake: ours.model_copy(update=figures)}
    assert stocking.summon(Stream(), brief(name), namesake, 4).threat == "weaker"
    floor = replace(brief(name), homebrew=theirs)
    assert stocking.summon(Stream(), floor, namesake, 4).threat == "overwhelming"


@each_game
def test_a_copy_of_one_of_ours_costs_about_the_same(name):
    game, bestiary = GAMES[name]
    ours = bestiary()["Troll"]
    copy = ours.model_copy(update={"name": "Bridge Dweller"})
    costs = [game.COSTS.cost(troll, AS_WRITTEN, 4, 4, PARTY).health for troll in (ours, copy)]
    assert 0.4 < costs[1] / costs[0] < 2.5
