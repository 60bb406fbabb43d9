"""What the book prints turns up in generated adventures."""

from functools import cache

import pytest

import undercroft
from tests.rulesets.realms.staging import foe, group, place, warrior, wizard
from tests.rulesets.realms.stocking.test_stocker import STOCKING, brief
from tests.scenes import row
from undercroft.adventure.proof import prove
from undercroft.api import making
from undercroft.crawl.protocol.stocking import Order
from undercroft.engine.streams import Stream
from undercroft.rulesets.realms import RULESET
from undercroft.rulesets.realms.bestiary import block_of, kinds


@cache
def adventure(seed):
    return undercroft.generate(rules="realms", seed=seed)


@pytest.mark.parametrize(
    ("name", "figures", "level", "order"),
    [
        # Hit dice, attack, then Armour Class, Might, Agility and Understanding.
        ("Goblin", (2, -3, 15, 11, 11, 11), 4, Order("raiders", "weaker", "several")),
        ("Troll", (4, -1, 16, 14, 14, 12), 5, Order("giants", "weaker")),
        ("Brigand", (4, -1, 16, 16, 16, 8), 5, Order("outlaws", "weaker", "several")),
        ("Ogre", (5, 0, 17, 17, 16, 10), 5, Order("giants", "weaker")),
        ("Vampire", (6, 1, 14, 14, 18, 18), 3, Order("undead", "equal", "one")),
    ],
)
def test_a_monster_is_stocked_as_printed_where_a_party_can_bear_it(name, figures, level, order):
    musters = (STOCKING.muster(Stream(n), brief(level), order) for n in range(30))
    blocks = [block_of(m.members[0]) for m in musters if m.members[0].name == name]
    assert {(b.hit_dice, b.attack, *b.defences) for b in blocks} == {figures}


@pytest.mark.parametrize("level", [1, 3, 7])
def test_a_good_share_of_an_adventures_monsters_keep_the_bestiarys_figures(level):
    made = [undercroft.generate(rules="realms", seed=seed, level=level) for seed in range(8)]
    met = [m for each in made for area in each.areas for g in area.groups for m in g.members]
    written = [kinds()[m.name] for m in met if RULESET.reference.as_listed(m)]
    assert len(written) > len(met) / 2
    # Most of the book's monsters have too much armour for new characters.
    assert level == 1 or any(kind.source == "book" for kind in written)


def test_a_wizard_finds_magical_writing_to_decipher():
    """On a scene's own lock if it has one, and otherwise where nothing else is."""
    hoard = {"do": "gain", "coins": 9, "share": 3}
    safe = {"id": "safe", "name": "the safe", "kind": "container", "tags": ["lock"]}
    safe |= {"closer": "It is shut.", "reward": [hoard], "approaches": [{"label": "Kick it"}]}
    rooms = ({}, {"features": [safe], "scenes": ["a"]})
    made = (STOCKING.finish(Stream(n), row({}, r, {}), [brief(1)]) for r in rooms for n in range(6))
    writings = [f for each in made for f in each.areas[1].features if "writing" in f.tags]
    assert {writing.id for writing in writings} == {"safe", "rules-writing-1"}
    for writing in writings:
        scene = place(wizard(1), {"features": [writing]}, {})
        scene.play(next(option for option in scene.options if option.startswith("look:")))
        coins = scene.state.coins
        scene.play(next(option for option in scene.options if option.startswith("decipher:")))
        assert scene.state.coins > coins


def test_sunlight_can_be_let_in_on_a_vampire_for_a_die_of_damage_a_round():
    bare = row({}, {"groups": [group("Vampire", attacks=True)]}, {})
    lair = STOCKING.finish(Stream(), bare, [brief(5)]).areas[1]
    room = {"groups": lair.groups, "features": lair.features}
    scene = place(warrior(), {}, room, {}).play("go:east-1")
    uncover = next(option for option in scene.options if "light-well" in option)
    scene.script(1, 1, 1, *[6] * 6).play(uncover)
    while not foe(scene).wounds:
        scene.play(next(option for option in scene.options if option.startswith("hold")))
    assert foe(scene).wounds == 1  # Every die past the script shows 1.
    assert "Sunlight pours" in scene.story


def test_a_vampire_that_a_user_puts_in_a_room_gets_its_light_well():
    area, lone = next(
        (area, g)
        for area in adventure(1).areas
        for g in area.groups
        if g.members[0].count == 1 and area.id not in (adventure(1).goal, adventure(1).entrance)
    )
    deep = making.replace_creatures(adventure(1), lone.id, "Vampire", 1)
    (lair,) = (other for other in deep.areas if other.id == area.id)
    assert any("sunlight" in feature.tags for feature in lair.features)
    assert not prove(deep).faults
