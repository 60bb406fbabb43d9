"""Creatures are who their scene says: figures may be borrowed, and words and powers may not."""

from functools import cache
from typing import get_args

import pytest

import undercroft
from tests.scenes import Scene, row
from undercroft.adventure.contents import Casting, Group
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Folk, Power
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.choices import Answer
from undercroft.engine.runner import options_of
from undercroft.engine.streams import DiceStream, Stream
from undercroft.generator.figures import mustered

pytestmark = pytest.mark.parametrize("rules", ruleset_names())


@cache
def brief(rules, level=1):
    ruleset = find_ruleset(rules)
    party = ruleset.characters.ready_made(Stream(1), 4, level, ruleset.house({}))
    return Brief(party, level, "fair", 1, 1, 6, ruleset.house({}))


def cast(rules, folk="outlaws", seed=0, level=1, **casting):
    """Nan, a sweep who jabs with a brush."""
    own = {"threat": "equal", "number": "one", "attack": "jabs with a brush", "powers": ()}
    casting = Casting(**own | {"borrowed": True, "alone": True, "required": True} | casting)
    muster = mustered(Stream(seed), find_ruleset(rules), brief(rules, level), folk, casting)
    (kind,) = muster.members
    kind = kind.model_copy(update={"singular": "sweep", "plural": "sweeps"})
    fields = {"members": (kind,), "numbers": muster.numbers, "means": muster.means}
    return Group(
        id="g", name="the sweep", leader="Nan", folk=folk, alert=True, attacks=True, **fields
    )


def stat_line(rules, group):
    return " ".join(find_ruleset(rules).reference.stat_lines(group))


class Brawl(Scene):
    def _answer(self, delve, question):
        return Answer(options_of(question)[-1].id)


def fought(rules, group, seed):
    """All that is told of a fight in which the party does nothing but attack."""
    ruleset = find_ruleset(rules)
    heroes = [from_plain(to_plain(hero), ruleset.hero) for hero in brief(rules).party]
    hall = {
        "cells": [(x, y) for x in range(4, 13) for y in range(3)],
        "groups": [group],
        "lit": False,
    }
    game = Brawl(ruleset, row({}, hall), heroes)
    game.runner._dice = DiceStream(str(seed))
    game.play("go:east-1")
    for turn in range(40):
        if turn and not game.state.fight:
            break
        game.play(min(game.options, key=lambda option: not option.startswith("attack")))
    return game.story


@pytest.mark.parametrize("folk", get_args(Folk))
def test_a_stat_line_has_their_own_name_and_weapon_and_nothing_of_their_species(rules, folk):
    for seed in range(3):
        group = cast(rules, folk, seed)
        line, kind = stat_line(rules, group), group.members[0]
        assert line.startswith("Nan") and "brush" in line
        assert kind.name.lower().rstrip("s") not in line.lower()
        assert set(kind.numbers["specials"]) <= {"darkvision"}
        assert not (kind.numbers.get("ranged") or kind.numbers.get("text") or group.means)


def test_each_power_is_on_the_stat_line(rules):
    plain = stat_line(rules, cast(rules, harmless=True))
    lines = {stat_line(rules, cast(rules, harmless=True, powers=(p,))) for p in get_args(Power)}
    assert len(lines - {plain}) == len(get_args(Power))


@pytest.mark.parametrize("power", get_args(Power))
def test_each_power_changes_a_fight(rules, power):
    """Against the very same figures and dice."""
    plain, armed = (cast(rules, threat="stronger", powers=powers) for powers in ((), (power,)))
    kind = plain.members[0]
    own = ("specials", "ranged", "magical", *(("armour",) if power == "bodiless" else ()))
    changes = {name: armed.members[0].numbers[name] for name in own if name in kind.numbers}
    kind = kind.model_copy(update={"numbers": kind.numbers | changes})
    blast = {"blast": armed.numbers["blast"]} if "blast" in armed.numbers else {}
    armed = plain.model_copy(update={"members": (kind,), "numbers": plain.numbers | blast})
    assert any(fought(rules, armed, seed) != fought(rules, plain, seed) for seed in range(6))


def test_play_tells_of_their_own_name_and_weapon(rules):
    group = cast(rules, threat="stronger")
    story = fought(rules, group, 1) + fought(rules, group, 2)
    assert "Nan" in story and "brush" in story
    assert group.members[0].name.lower().rstrip("s") not in story.lower()


@pytest.mark.parametrize("level", [1, 3])
def test_a_harmless_person_has_a_commoners_figures_whatever_the_party(rules, level):
    group = cast(rules, level=level, threat="weaker", harmless=True)
    figures = group.members[0].numbers
    if rules == "realms":
        assert (figures["hit_dice"], figures["blows"], figures["damage_dice"]) == (1, 1, 1)
    elif rules == "d6":
        assert figures["body"] <= 12 and figures["actions"] == 1
    elif rules == "bx":
        assert figures["hit_dice"] == "½"
    else:
        assert (group.numbers["rounds"], sum(group.numbers["bonus"])) == (1, 0)


def test_a_storys_cast_and_factions_are_as_it_says(rules):
    made = undercroft.generate(story="hatch", rules=rules, seed=1, hours=3)
    site = Site(made)
    for member in made.story.cast:
        if member.group:
            assert (
                stat_line(rules, site.groups[member.group]).lower().startswith(member.name.lower())
            )
    members = [group for group in site.groups.values() if group.faction]
    assert members and all(group.casting.borrowed for group in members)
    assert "foreign" not in {group.mind for group in members}


def test_someone_who_is_no_fighter_is_never_stocked_as_a_foe(rules):
    harmless = {name for name, s in find_ruleset(rules).stocking.bestiary().items() if s.harmless}
    foes = {cast(rules, seed=seed, threat="weaker").members[0].name for seed in range(20)}
    folk = {cast(rules, seed=seed, harmless=True).members[0].name for seed in range(20)}
    assert len(harmless) > 1 and folk == harmless and not foes & harmless
