"""Working a spell or a power: choosing its use, paying for it, and letting it take effect."""

from collections.abc import Callable

from undercroft import english
from undercroft.crawl.toolkit import Use, Used, menus
from undercroft.errors import RuleError
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import POWERS, Spell
from undercroft.rulesets.realms.events import Deed, Did
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.magic import air, bless, curse, earth, fire, harm, heal, water
from undercroft.rulesets.realms.magic.casting import Cast, Uses, can_cast, spendable
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils import health

USES: dict[str, Uses] = {
    name: uses
    for school in (heal, harm, bless, curse, fire, air, water, earth)
    for name, uses in school.USES.items()
}


def forbidden(delve: Delve, hero: Adventurer, spell: Spell) -> str:
    """The rule that stops this character from working it now, or nothing if none does."""
    kind, career = ("faith power", "priest") if spell.name in POWERS else ("spell", "wizard")
    if spell not in hero.known_spells():
        if hero.career != career:
            return f"Only a {career} can use a {kind}."
        return (
            f"A {career} uses {kind}s of up to half their level, rounded up. {spell.name} is a "
            f"level {spell.level} {kind}, and the limit is {half_up(hero.career_level)}."
        )
    if not can_cast(delve, hero):
        return f"No {kind} can be worked here, or by someone who is silenced."
    if hero.cost(spell) > spendable(delve, hero):
        cost = english.counted(hero.cost(spell), "hit point")
        return f"{spell.name} costs {cost}, and a caster must keep at least 1."
    return ""


def cast(delve: Delve, hero: Adventurer, spell: Spell) -> bool:
    """False if nothing came of it, and so no action was spent."""
    if rule := forbidden(delve, hero, spell):
        raise RuleError(rule)
    use = pick_use(Cast(delve, hero, spell.name, hero.career_level))
    if use:
        work(delve, hero, spell, use.effect, use.cost)
    return use is not None


def pick_use(cast: Cast) -> Use | None:
    """The player is asked whenever there is a choice to make, a chance to see or a warning."""
    uses = USES[cast.name](cast)
    if not uses:
        cast.delve.table.tell(Did("no-use", cast.name))
        return None
    only = uses[0].option
    if len(uses) == 1 and only.chance is None and not only.note and uses[0].cost is None:
        return uses[0]
    return menus.choose(cast.delve, "aim", uses, (cast.caster.name, cast.name), cast.caster.id)


def work(
    delve: Delve,
    hero: Adventurer,
    spell: Spell,
    effect: Callable[[], object] | None = None,
    cost: int | None = None,
) -> None:
    cost = hero.cost(spell) if cost is None else cost
    hero.fatigue += cost
    how: Deed = "prays" if spell.name in POWERS else "casts"
    delve.table.tell(Did(how, hero.name, spell.name, cost))
    delve.table.tell(Used(spell.listed_name))
    if effect:
        effect()
    if hero.hp <= 0:
        health.settle(delve, hero)
