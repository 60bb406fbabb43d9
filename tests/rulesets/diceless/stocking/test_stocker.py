from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

import undercroft
from benchmarks.diceless import STRATEGIES, site_for, solve
from tests.rulesets.diceless.staging import brief, foes
from tests.scenes import row
from undercroft.adventure.contents import Group, Item
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Folk, Threat
from undercroft.crawl.game import new_delve
from undercroft.crawl.protocol.stocking import Order
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError, RuleError
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import bot_runner, play_out
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.bestiary import Monster, bestiary
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.stocking import balancing
from undercroft.rulesets.diceless.stocking.dressing import dress

site = cache(site_for)
SEEDS = range(18)


def as_group(muster):
    return Group(
        id="g", name="them", folk="raiders", members=muster.members, numbers=muster.numbers
    )


@pytest.mark.parametrize("size", [1, 2, 4, 12])
def test_every_order_is_met_within_the_books_limits(size):
    for folk in get_args(Folk):
        for threat in get_args(Threat):
            for number in ("one", "several"):
                order = Order(folk, threat, number, required=threat != "overwhelming")
                muster = RULESET.stocking.muster(Stream(order), brief(size), order)
                band, plan = enemy.read(as_group(muster))
                first = muster.members[0]
                assert folk in bestiary()[first.name].folk
                assert (first.count == 1) == (number == "one")
                assert sum(plan.bonus) <= sum(2 * block.damage_bonus for block in band.blocks)
                assert sum(plan.bonus) <= band.blocks[0].damage_bonus or band.gang
                assert plan.rounds <= 8
                if order.required:
                    assert not muster.means
                    assert band.cost(plan) <= 6 * size
                assert RULESET.reference.stat_lines(as_group(muster))


def test_every_monster_that_fights_gets_stocked():
    threats = ("equal", "stronger") * 30
    orders = (Order(folk, threat) for folk in get_args(Folk) for threat in threats)
    party = brief(4)
    met = {
        RULESET.stocking.muster(Stream(n), party, order).members[0].name
        for n, order in enumerate(orders)
    }
    assert met == {name for name, kind in bestiary().items() if not kind.harmless} - {"Fungi"}


def test_an_added_monster_is_stocked_with_its_whole_stat_block():
    eel = Monster(
        name="Eels",
        singular="eel",
        plural="eels",
        folk=("waterfolk",),
        damage_bonus=6,
        blows=("writhe[s]",),
    )
    with_eels = replace(brief(4), homebrew={"Eels": eel})
    muster = RULESET.stocking.muster(Stream(1), with_eels, Order("waterfolk", "equal", like="Eels"))
    assert enemy.read(as_group(muster))[0].blocks[0].blows == ("writhe[s]",)


def test_a_named_monster_is_as_dangerous_as_its_numbers_make_it():
    summon = RULESET.stocking.summon
    assert summon(Stream(1), brief(4), "goblins", 2).threat == "weaker"
    assert summon(Stream(1), brief(1), "Dragons", 1).threat == "overwhelming"
    with pytest.raises(OptionError, match="Fungi"):
        summon(Stream(1), brief(4), "Fungi", 1)


def test_unplayable_numbers_are_named():
    with pytest.raises(RuleError, match=r"'foes'.*'rounds'"):
        RULESET.reference.stat_lines(foes(rounds=0))
    with pytest.raises(RuleError, match=r"'wand'.*no item called"):
        RULESET.reference.gear(Item(id="wand", name="a wand", kind="gear", numbers={"key": "wand"}))


def stocked(place):
    return [
        g for area in place.areas.values() for g in area.groups if not g.id.startswith("rules-")
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_floor_is_sound_watered_and_a_third_alert(seed):
    place = site(seed)
    assert not prove(place.adventure).faults
    assert place.floors[1].water or any("water" in f.tags for f in place.features.values())
    ordinary = [g for g in stocked(place) if "watchful" not in enemy.read(g)[0].specials]
    assert len(ordinary) // 3 <= sum(g.alert for g in ordinary) <= -(-len(ordinary) // 3)


def test_a_floor_holds_more_than_the_party_can_fight_but_the_way_through_does_not():
    loads, routes = [], []
    for place in map(site, SEEDS):
        wounds = 10 * len(place.adventure.party)
        fair = [
            g for g in stocked(place) if g.threat != "overwhelming" and g.attitude != "friendly"
        ]
        way = balancing.cheapest_way(place)
        loads.append(sum(map(enemy.cost, fair)) / wounds)
        routes.append(
            sum(enemy.cost(g) for g in fair if place.home[g.id] in way and g.attitude == "hostile")
            / wounds
        )
    assert sum(loads) / len(loads) > 1.2
    assert sum(routes) / len(routes) < 0.8


def test_empty_places_get_spores_venom_demons_gods_and_ghosts():
    bare = row({"groups": [foes()]}, *[{}] * 9)
    placed = {
        thing.id.removesuffix("-1")
        for seed in SEEDS
        for area in dress(Stream(seed), bare, [brief(4)]).areas
        for thing in (*area.features, *area.triggers)
    }
    assert {f"rules-{name}" for name in ("fungi", "venom", "demon", "god", "apparition")} <= placed


def test_a_storys_god_answers_at_its_own_holy_thing():
    altar = {"scenes": ["a"], "features": [{"id": "altar", "name": "the altar", "tags": ["holy"]}]}
    story = {"cast": [{"id": "nan", "name": "Nan", "area": "1"}]}
    told = row({"groups": [foes()]}, altar, {}, story=story)
    (feature,) = dress(Stream(1), told, [brief(4)]).areas[1].features
    assert [effect.do for effect in feature.approaches[0].success] == ["learn", "edge"]


@pytest.mark.parametrize(
    ("kind", "cure"), [("Vampires", "elixir"), ("Werewolves", "silver-dagger")]
)
def test_the_remedy_for_a_floors_worst_is_placed_on_it(kind, cure):
    bare = row({}, {}, {"groups": [foes(kind)]})
    finished = RULESET.stocking.finish(Stream(1), bare, [brief(4)])
    assert cure in [item.numbers["key"] for item in finished.items]


@pytest.mark.parametrize("seed", range(12))
def test_a_solver_reaches_the_goal_with_no_death(seed):
    assert solve(site(seed))


def test_fighting_everything_usually_costs_a_life():
    ends = [STRATEGIES["fights everything"](site(seed), Stream(seed)) for seed in SEEDS]
    assert sum(any(not hero.living for hero in end.heroes) for end in ends) > len(ends) / 2


@pytest.mark.parametrize("style", ["careful", "reckless"])
def test_a_whole_game_draws_no_random_number(style, monkeypatch):
    place = Site(undercroft.generate(rules="diceless", seed=3, floors=2))
    bot = Bot(RULESET.tactics, style, Stream("the bot's own ties"))
    bot.stream.random()  # a stream is seeded when it is first drawn from
    monkeypatch.setattr("undercroft.engine.streams.Random", None)
    runner = bot_runner(new_delve(place, RULESET), bot, "seed", disposable=False)
    assert play_out(runner, bot)[0] > 20
    assert runner.world.state.over
    assert runner.progress.drawn == 0


@pytest.mark.parametrize("trick", ["and rests after every fight", "and everyone has a bow"])
def test_neither_rest_nor_bows_make_it_safe_to_fight_everything(trick):
    ends = [STRATEGIES[trick](site(seed), Stream(seed)) for seed in range(8)]
    assert sum(any(not hero.living for hero in end.heroes) for end in ends) >= 2
