"""Whole adventures follow the maze chapter's method."""

from collections import Counter
from functools import cache

import pytest

import undercroft
from undercroft.adventure.contents import Approach
from undercroft.adventure.effects import Harm
from undercroft.adventure.parts import within
from undercroft.content import bundled
from undercroft.content.shorthand import Cue
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables

REFERENCE = find_ruleset("d6").reference


@cache
def made():
    return [undercroft.generate(rules="d6", seed=seed) for seed in range(12)]


def test_a_failure_does_the_dice_of_damage_that_its_words_deserve():
    ways = (part for each in made() for part in within(each) if type(part) is Approach)
    harms = [effect for way in ways for effect in way.failure if effect.do == "harm"]
    rolled = {s: {h.dice for h in harms if h.severity == s} - {0} for s in ("light", "serious")}
    assert rolled["light"] == {1, 2}
    assert rolled["serious"]
    assert rolled["serious"] <= {3, 4, 5}
    for dice in range(1, 7):
        assert REFERENCE.harm(Harm(cause="fall", dice=dice), 1) == f"{dice}D damage"


def test_no_foe_is_stronger_than_the_table_of_strengths_allows():
    groups = [group for each in made() for area in each.areas for group in area.groups]
    assert {group.threat for group in groups} == {"weaker", "equal", "stronger"}


def test_what_is_still_to_be_rolled_makes_up_for_a_storys_own_rooms():
    """Of nine encounters, three are fights and three are tests. One talker in six is friendly."""
    kinds, attitudes = Counter(), Counter()
    held = [("combat", "roleplay"), ("combat",), ("combat",), ("roleplay",)]
    for seed in range(300):
        die = Stream(seed).die
        nine = (*held, *tables.kinds_to_come(die, held, 5))
        kinds.update("mixed" if len(kind) > 1 else kind[0] for kind in nine)
        attitudes.update(("neutral", *tables.attitudes_to_come(die, ["neutral"], 2)))
    for counts, sixths in (
        (kinds, {"combat": 2, "skill": 2, "roleplay": 1, "mixed": 1}),
        (attitudes, {"friendly": 1, "neutral": 3, "hostile": 2}),
    ):
        for name, faces in sixths.items():
            assert counts[name] / counts.total() == pytest.approx(faces / 6, abs=0.04)


@pytest.mark.parametrize("number", [f"{wild}-{plain}" for wild in "123456" for plain in "123456"])
def test_a_premade_room_that_is_rolled_is_placed_and_in_its_themes_words(number, monkeypatch):
    """The roll is even, so all are as likely if none is lost."""
    monkeypatch.setattr(tables, "premade_room", lambda die: number)
    cards = content_for("prison").cards.values()
    own = {card.id for card in cards if card.scene.premade == number and card.native}
    seeds = (undercroft.generate(rules="d6", story="hatch", seed=seed) for seed in range(2))
    room = next(area for each in seeds for area in each.areas if area.premade == number)
    assert not own or room.scenes[0] in own


_MECHANISMS = {
    *("tip", "map", "close", "move", "gifted", "dulled", "join", "camp", "touch", "heal", "cure"),
    *("spoil", "shrunk", "enlarged"),
}


def mechanism(scene):
    """What the chapter's room is for, however it is dressed."""
    found = {f"rule {rule}" for rule in scene.rule}
    for step in steps_of(scene):
        name = step.verb if isinstance(step, Cue) else getattr(step, "condition", step.do)
        if name in _MECHANISMS:
            how = step.how if name in ("tip", "map") else getattr(step, "what", "")
            found.add(f"{name} {how}".strip())
    features = scene.feature.values()
    found |= {"secret door" for feature in features if feature.conceals}
    found |= {"trap" for feature in features if feature.kind == "trap"}
    return found | {"echo" if group.echo else "creatures" for group in scene.sides.values()}


def steps_of(scene):
    tries = [way for ways in scene.tries for way in ways.values()]
    lists = [*scene.on.values(), *(s for way in tries for s in (way.then, way.otherwise))]
    lists += (s for f in scene.feature.values() for s in (f.look, f.search, f.sprung, f.reward))
    lists += (s for group in scene.sides.values() for s in (group.greet, group.reward, group.loot))
    return [step for steps in lists for step in steps]


@pytest.mark.parametrize("theme", bundled.theme_names())
def test_a_themes_premade_room_has_the_mechanism_of_the_shared_one(theme):
    shared = [s for s in bundled.load(bundled.SHARED).scenes.values() if s.premade]
    assert len({scene.premade for scene in shared if mechanism(scene)}) >= 30
    for scene in (scene for scene in bundled.load(theme).scenes.values() if scene.premade):
        # Some of the table's rooms offer a choice of mechanisms.
        lacking = [mechanism(s) - mechanism(scene) for s in shared if s.premade == scene.premade]
        assert not all(lacking), scene.id


def test_a_fight_with_talk_in_it_is_heard_out_first():
    rooms = [a for each in made() for a in each.areas if a.encounters == ("combat", "roleplay")]
    hostile = [room.groups[0] for room in rooms if room.groups[0].attitude == "hostile"]
    assert len(hostile) >= len(made()) / 2 and all(group.parley for group in hostile)
