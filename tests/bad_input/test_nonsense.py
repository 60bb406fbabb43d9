"""An adventure with dangling ids, cycles or absurd numbers is refused, or can be used."""

import json
from collections import defaultdict
from random import Random

import pytest

import undercroft
from tests.bad_input.readers import RULES, small, use_adventure
from tests.bad_input.strangers import crowded, declared, fields, is_id
from undercroft import UndercroftError, limits
from undercroft.adventure.proof import prove
from undercroft.api import reading

NAMES_NOTHING = {
    *("Floor.layout", "Area.scenes", "Feature.id", "Group.id", "Trigger.id", "Link.id"),
    *("SetFlag.flag", "Trigger.flag", "Needs.flags", "Needs.unless", "Rule.until"),
    *("Item.id", "Clue.id", "Person.id", "Faction.id"),
    *("Rule.since", "Change.flag", "ClockStep.id", "Ending.id", "CastMember.id"),
    *("Block.stands_for", "Tested.deadliest", "Outing.meetings", "Outing.portal"),
}


def accepted(data):
    try:
        return reading.parse(json.dumps(data), "odd.json")
    except UndercroftError as error:
        assert str(error).startswith("odd.json")
        return None


def test_no_id_in_the_model_may_dangle():
    data = crowded("realms")
    slots = {name: (parent, key) for name, rule, parent, key in fields(data) if is_id(rule)}
    assert slots.keys() == declared(is_id)
    for name in slots.keys() - NAMES_NOTHING:
        parent, key = slots[name]
        before, parent[key] = parent[key], "nowhere"
        assert not accepted(data), name
        parent[key] = before


def numbers(data):
    """Every number's schema, parent and key, by its field."""
    found = defaultdict(list)
    for name, rule, parent, key in fields(data):
        if type(parent[key]) in (int, float):
            found[name].append((rule, parent, key))
    return found


@pytest.mark.parametrize("number", [float("nan"), float("inf"), 10**30, -(10**30)])
def test_no_number_may_be_endless(number):
    data = crowded("d6")
    for name, ((_, parent, key), *_) in numbers(data).items():
        before, parent[key] = parent[key], number
        assert not accepted(data), name
        parent[key] = before


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("ladder", [(10**9, 100), (-(10**9),)])
def test_every_number_at_the_most_that_is_accepted(rules, ladder):
    data = crowded(rules)
    for slots in numbers(data).values():
        rule, before = slots[0][0], [parent[key] for _, parent, key in slots]
        # The schema gives its own bounds. A rule set's have to be found by trying.
        if rule.get("minimum", -1) >= 0 and rule["maximum"] != limits.FLOORS:
            for _, parent, key in slots:
                parent[key] = rule["maximum" if ladder[0] > 0 else "minimum"]
            continue
        for values in (*([rung] * len(slots) for rung in ladder), before):
            for (_, parent, key), value in zip(slots, values, strict=True):
                parent[key] = value
            if values is before or accepted(data):
                break
    use_adventure(accepted(data), Random(0), moves=8)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["party"][0].update(hired=True),
        lambda data: data["party"][0].update(hit_point=30),
        lambda data: data["party"][0].update(months_owed=-5),
        lambda data: data["areas"][0].update(echoes("rest", {"do": "gain", "torches": 10**7})(0)),
    ],
    ids=[
        "hired for no job",
        "a misspelt figure",
        "owed less than nothing",
        "torches that take for ever to put down",
    ],
)
def test_what_could_not_be_played_is_refused(damage):
    data = json.loads(small("realms").to_json())
    damage(data)
    assert not accepted(data)


def flags(count):
    return {
        "triggers": [
            {"id": "start", "on": "enter", "effects": [{"do": "flag", "flag": "0"}]},
            *(
                {"id": f"t{n}", "on": "flag", "flag": str(n), "repeatable": True}
                | {"effects": [{"do": "flag", "flag": str((n + 1) % count)}]}
                for n in range(count)
            ),
        ]
    }


def rewards(count):
    return {
        "triggers": [
            {"id": "start", "on": "enter", "effects": [{"do": "overcome", "target": "f0"}]}
        ],
        "features": [
            {"id": f"f{n}", "name": "the domino", "hidden": True}
            | {"reward": [{"do": "overcome", "target": f"f{(n + 1) % count}"}]}
            for n in range(count)
        ],
    }


def echoes(on, effect):
    trigger = {"on": on, "repeatable": True, "effects": [effect]}
    start = {"id": "start", "on": "enter", "effects": [effect]}
    return lambda count: {"triggers": [start, *(trigger | {"id": f"t{n}"} for n in range(count))]}


def waiting(count):
    return {
        "features": [
            {"id": f"f{n}", "name": "the bar", "kind": "obstacle"}
            | {"approaches": [{"label": "Lift", "needs": {"overcome": [f"f{(n + 1) % count}"]}}]}
            for n in range(count)
        ]
    }


CYCLES = {
    "flags": flags,
    "rewards": rewards,
    "teleports": echoes("enter", {"do": "move", "area": "1"}),
    "noises": echoes("noise", {"do": "noise"}),
    "delays": echoes("time", {"do": "time", "minutes": 1}),
    "camps": echoes("rest", {"do": "camp"}),
    "obstacles": waiting,
}


@pytest.mark.parametrize("count", [2, 400])
@pytest.mark.parametrize("cycle", CYCLES)
def test_a_cycle_however_long_comes_to_an_end(cycle, count):
    data = json.loads(small(RULES[len(cycle) % len(RULES)]).to_json())
    data["areas"][0] |= CYCLES[cycle](count)
    data["clues"] = [clue | {"about": None} for clue in data["clues"]]
    adventure = reading.parse(json.dumps(data), "odd.json")
    prove(adventure)
    assert undercroft.outline(adventure)["areas"][0]["notes"]
    game = undercroft.Game(adventure, seed=1)
    assert game.prompt()["options"] or game.prompt()["over"]
