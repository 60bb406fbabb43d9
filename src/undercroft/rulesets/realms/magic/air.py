"""Air magic: gases."""

from functools import partial

from undercroft.crawl.toolkit import Condition, Option, Use, reactions
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import SPELLS, ConditionName, Defence
from undercroft.rulesets.realms.events import Did, Fought
from undercroft.rulesets.realms.fight.damage import hurt
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.fight.strikes import show_themselves
from undercroft.rulesets.realms.fight.turns import VACUUM_DICE
from undercroft.rulesets.realms.magic.casting import (
    HOUR,
    Cast,
    Uses,
    at_many,
    attacks,
    boon,
    caught,
    fighters_first,
    lure,
    simply,
    spendable,
)
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils.conditions import impose, release

UNWELCOME = {
    **dict.fromkeys(("shrunk", "enlarged", "dulled"), 1),
    **dict.fromkeys(("beguiled", "drained", "asleep"), 2),
    **dict.fromkeys(("controlled", "airless"), 5),
}
"""The level of the spell that each unwelcome enchantment counts as."""
_WELCOME = {
    "hasted": "Haste",
    "flying": "Fly",
    "invisible": "Illusory Mist",
    "enchanted": "Enchant Item",
    "gilled": "Breathe Water",
    "disguised": "Change Form",
    "strengthened": "Modify Strength",
}
_LEVELS = UNWELCOME | {name: SPELLS[spell].level for name, spell in _WELCOME.items()}


def dispellable(
    delve: Delve, wizard: Adventurer, level: int
) -> list[tuple[Adventurer, Condition[ConditionName]]]:
    """Only magic that the wizard could cast, and could pay for."""
    return [
        (hero, condition)
        for hero in delve.state.heroes
        for condition in hero.conditions
        if condition.name in _LEVELS
        and _LEVELS[condition.name] <= min(half_up(level), spendable(delve, wizard) // 2)
        and not hero.waiting
    ]


def breeze(cast: Cast) -> list[Use]:
    cures: list[Use] = []
    others: list[Use] = []
    for hero, condition in dispellable(cast.delve, cast.caster, cast.level):
        cost = 2 * _LEVELS[condition.name]
        option = Option(f"{hero.id}:{condition.name}", "dispel", (hero.name, condition.name, cost))
        uses = others if condition.name in _WELCOME else cures
        uses.append(Use(option, partial(release, cast.delve, hero, condition), cost))
    return cures + lure(cast, "air") + others


def haste(cast: Cast) -> list[Use]:
    minutes = cast.lasting(10 * cast.level)
    return [boon(cast, hero, "hasted", minutes=minutes) for hero in fighters_first(cast, "hasted")]


def thunder(cast: Cast) -> list[Use]:
    delve = cast.delve
    if not cast.foes:
        return [simply("thunderclap", partial(reactions.noise, delve))]
    targets = caught(cast, 100)

    def effect(defence: Defence) -> None:
        if delve.ruled("no-hearing"):
            delve.table.tell(Did("unheard"))
            return
        for target in targets:
            if attacks(cast, target, defence):
                impose(delve, target, "stunned")
                impose(delve, target, "deafened", "dodge", -1)

    return at_many(cast, targets, ("might", "understanding"), effect)


def fly(cast: Cast) -> list[Use]:
    heroes = sorted(cast.delve.able(), key=lambda hero: hero is not cast.caster)
    return [boon(cast, hero, "flying", minutes=HOUR) for hero in heroes]


def vacuum(cast: Cast) -> list[Use]:
    if not cast.foes:
        return []
    delve = cast.delve
    targets = [t for t in caught(cast, 30) if isinstance(t, Adventurer) or t.block.body == "living"]

    def effect(_: Defence) -> None:
        show_themselves(delve, cast.caster)
        damage = cast.dice(VACUUM_DICE)
        for target in targets:
            delve.table.tell(Fought("suffocates", target.name, count=damage))
            hurt(delve, target, damage)
            if target.status == "up" and not target.condition("airless"):
                target.conditions.append(Condition("airless"))

    return at_many(cast, targets, (None,), effect)


USES: dict[str, Uses] = {
    "Breeze": breeze,
    "Haste": haste,
    "Thunder": thunder,
    "Fly": fly,
    "Vacuum": vacuum,
}
