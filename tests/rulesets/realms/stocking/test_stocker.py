from statistics import mean
from typing import get_args

import pytest

from tests.rulesets.realms.staging import group
from tests.scenes import row
from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Folk, Threat
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.bestiary import block_of

STOCKING, HOUSE = RULESET.stocking, RULESET.house({})


def brief(level, size=4, difficulty="fair"):
    party = RULESET.characters.ready_made(Stream("party"), size, level, HOUSE)
    return Brief(party, level, difficulty, 1, 1, 6, HOUSE)


def hit_dice(muster):
    return sum(block_of(kind).hit_dice * kind.count for kind in muster.members)


@pytest.mark.parametrize(("level", "size"), [(1, 1), (1, 12), (5, 4), (10, 1), (10, 12)])
def test_every_order_is_met(level, size):
    floor = brief(level, size)
    for folk in get_args(Folk):
        for threat in get_args(Threat):
            for number in ("one", "several"):
                order = Order(folk, threat, number, required=True)
                muster = STOCKING.muster(Stream(folk, threat), floor, order)
                assert (muster.members[0].count == 1) == (number == "one")
                assert not muster.means
                stocked = Group(id="g", name="them", folk=folk, members=muster.members)
                assert len(RULESET.reference.stat_lines(stocked)) == len(muster.members)


def test_groups_grow_with_threat_difficulty_and_the_party():
    def strength(floor, threat="equal"):
        orders = [Order(folk, threat) for folk in get_args(Folk)]
        return mean(hit_dice(STOCKING.muster(Stream(n), floor, o)) for n, o in enumerate(orders))

    for rising in (
        [strength(brief(5), threat) for threat in ("weaker", "stronger", "overwhelming")],
        [strength(brief(5, difficulty=grade)) for grade in ("easy", "deadly")],
        [strength(brief(5, size)) for size in (1, 4, 12)],
    ):
        assert rising == sorted(set(rising))


def test_first_level_parties_meet_nothing_that_they_cannot_hit():
    for folk in get_args(Folk):
        muster = STOCKING.muster(Stream(folk), brief(1), Order(folk, "stronger"))
        assert all(block_of(kind).defences[0] <= 11 for kind in muster.members)


def test_a_named_monster_is_summoned_as_printed_with_its_true_threat():
    muster = STOCKING.summon(Stream(), brief(1), "Dragon", 1)
    assert (hit_dice(muster), muster.threat) == (10, "overwhelming")
    assert STOCKING.summon(Stream(), brief(10), "giant rat", 2).threat == "weaker"


def test_treasure_is_divided_in_proportion_and_its_gear_is_playable():
    for level in (1, 5, 10):
        small, large = STOCKING.treasure(Stream(level), brief(level), [1, 3])
        assert large.coins + large.goods == pytest.approx(3 * (small.coins + small.goods), abs=3)
        assert all(RULESET.reference.gear(item) for item in (*small.gear, *large.gear))


def test_a_floor_gets_a_coffin_and_a_cure_when_its_monsters_call_for_them():
    def added(*kinds):
        bare = row({}, {"groups": [group(*kinds)]}, {}, {}, {})
        adventure = STOCKING.finish(Stream(), bare, [brief(1)])
        ids = {feature.id for area in adventure.areas for feature in area.features}
        return sorted(ids - {"rules-writing-1"})

    assert added("Kobold") == []
    assert added("Vampire", "Troll") == [
        "rules-coffin-1",
        "rules-cure-1",
        "rules-sunlight-2",
    ]


def test_a_cure_is_found_among_a_scenes_own_herbs_and_never_added_to_its_room():
    herbs = {"scenes": ["a"], "features": [{"id": "bed", "name": "the bed", "tags": ["herbs"]}]}
    bare = row({}, {"groups": [group("Giant Rat")]}, herbs, {"scenes": ["b"]}, {})
    (bed,) = (
        f for area in STOCKING.finish(Stream(), bare, [brief(1)]).areas for f in area.features
    )
    assert [effect.do for effect in bed.approaches[0].success] == ["cure"]
