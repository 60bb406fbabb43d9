"""Saves name gear, spells and house rules by id, so an id that was ever released must stay."""

import json
from typing import get_args

from tests.releases.keepsakes import HERE
from undercroft.rulesets import d6, diceless, realms
from undercroft.rulesets.d6 import catalogue as of_d6
from undercroft.rulesets.diceless import catalogue as of_diceless
from undercroft.rulesets.realms import catalogue as of_realms


def ids():
    gear = of_d6.GEAR
    found = {
        "d6 gear": [*gear.weapons, *gear.armour, *gear.shields, *gear.kit],
        "d6 skills": of_d6.ATTRIBUTE_OF,
        "d6 spells": of_d6.SPELLS,
        "d6 qualities": of_d6.QUALITIES,
        "d6 specials": of_d6.SPECIALS,
        "d6 conditions": get_args(of_d6.ConditionName),
        "diceless gear": of_diceless.GEAR_KINDS,
        "diceless powers": of_diceless.TALENTS | of_diceless.SPELLS,
        "diceless conditions": get_args(of_diceless.ConditionName),
        "realms gear": [*of_realms.WEAPONS, *of_realms.ARMOUR, *of_realms.KIT],
        "realms magic items": of_realms.MAGIC_ITEMS,
        "realms hirelings": of_realms.HIRELINGS,
        "realms spells": of_realms.ALL_SPELLS,
        "realms conditions": get_args(of_realms.ConditionName),
    }
    for rules in (d6.RULESET, diceless.RULESET, realms.RULESET):
        found[f"{rules.name} house rules"] = [
            f"{rule.name}={choice}" for rule in rules.house_rules for choice in rule.choices
        ]
    return {kind: sorted(names) for kind, names in found.items()}


def test_the_ids_are_those_that_are_pinned():
    """Add a new id to the file. To rename a thing, give it a label and leave its id alone."""
    assert ids() == json.loads((HERE / "catalogue-ids.json").read_text("utf-8"))
