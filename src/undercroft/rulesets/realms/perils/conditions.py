"""The conditions that these rules put on characters and monsters."""

from typing import Literal, get_args

from undercroft.adventure.vocabulary import Affliction
from undercroft.crawl.toolkit import Condition
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import MAGIC_ITEMS, ConditionName, Helplessness, Imposable
from undercroft.rulesets.realms.events import Did, Fought
from undercroft.rulesets.realms.fight.state import Combatant, Delve
from undercroft.rulesets.realms.kit import burden

HELPLESS: tuple[Helplessness, ...] = get_args(Helplessness)
"""Each costs its victim every turn, but for `slowed`, which costs every other."""
UNTIL_SAVED: set[ConditionName] = {
    *HELPLESS,
    *("deafened", "silenced", "blinded", "plagued", "controlled", "off balance"),
}
FOR_THE_BATTLE: set[ConditionName] = {
    *UNTIL_SAVED,
    *("hasted", "blessed", "mighty", "shielded by faith", "enchanted"),
    *("drained", "weakened", "airless", "unloaded", "hiding", "in cover"),
}
"""These end with the battle, unless they were cast beforehand and have a time of their own."""

AFFLICTIONS: dict[Affliction, tuple[str, int]] = {
    "hindered": ("agility", -2),
    "cursed": ("attack checks", -1),
    "hungry": ("attack checks", -1),
    "poisoned": ("might", 0),
    "diseased": ("might understanding", 0),
    "shrunk": ("damage", -1),
    "enlarged": ("damage", 1),
    "marked": ("", 0),
}
"""The figures that each changes, and by how much. Poison and disease grow day by day."""


def impose(
    delve: Delve,
    victim: Combatant,
    name: Imposable,
    figures: str = "",
    amount: int = 0,
    minutes: int = 0,
) -> None:
    """The same condition on the same figures never stacks: the newer replaces the older."""
    if isinstance(victim, Adventurer) and (why := immunity(victim, name)):
        delve.table.tell(Fought(why, victim.name))
        return
    until = delve.state.minutes + minutes if minutes else 0
    victim.conditions = [c for c in victim.conditions if (c.name, c.skill) != (name, figures)]
    victim.conditions.append(Condition(name, until, figures, amount))
    delve.table.tell(events.Imposed(name, victim.name, amount, _SPOKEN.get(figures, figures)))
    if "might" in figures and isinstance(victim, Adventurer):
        burden.strength_changed(delve)


def immunity(
    hero: Adventurer, condition: ConditionName
) -> Literal["", "elf-immune", "veteran-immune"]:
    if hero.race == "elf" and condition in ("asleep", "controlled"):
        return "elf-immune"
    if condition == "controlled" and hero.career == "warrior" and hero.career_level >= 9:
        return "veteran-immune"
    return ""


def helpless(victim: Combatant) -> Helplessness | None:
    """Whatever costs them this turn. A slowed creature's `amount` is 1 on the turns it loses."""
    for condition in victim.conditions:
        if condition.name in HELPLESS and (condition.name != "slowed" or condition.amount):
            return condition.name
    return None


def release(delve: Delve, victim: Combatant, condition: Condition[ConditionName]) -> None:
    victim.conditions.remove(condition)
    delve.table.tell(Did("recovered", victim.name, condition.name))
    if "might" in condition.skill and isinstance(victim, Adventurer):
        burden.strength_changed(delve)
    if condition.name == "cursed" and isinstance(victim, Adventurer) and victim.owns("ring"):
        victim.wonders = [wonder for wonder in victim.wonders if wonder.kind != "ring"]
        delve.table.tell(Did("ring-crumbles", victim.name, MAGIC_ITEMS["ring"].name))


_SPOKEN = {
    "weapon": "weapon attacks",
    "armour": "Armour Class",
    "blade": "weapon",
    "suit": "armour",
    **{ability: ability.capitalize() for ability in ("might", "agility", "understanding", "luck")},
}
