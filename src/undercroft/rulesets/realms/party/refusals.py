"""The rule behind a refusal, for a player who asks for something that is not on offer."""

from undercroft import english
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ALL_SPELLS, ARMOUR, POWERS, WEAPONS
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit.gear import Armour, Weapon, forbids
from undercroft.rulesets.realms.magic.book import forbidden


def refusal(delve: Delve, typed: str) -> str:
    """Empty if `typed` names no spell, power or gear, or if no rule stands in the way."""
    words = f"-{english.slug(typed)}-"

    def said(name: str) -> bool:
        return f"-{english.slug(name)}-" in words

    meant = [hero for hero in delve.able() if said(hero.name)] or _whose_turn(delve)
    for spell in ALL_SPELLS.values():
        # "Light" and "fly" are everyday words too.
        if said(spell.name) and (" " in spell.name or said("cast")):
            career = "priest" if spell.name in POWERS else "wizard"
            casters = meant or [h for h in delve.able() if h.career == career] or delve.able()
            return forbidden(delve, casters[0], spell) if casters else ""
    gear: list[Armour | Weapon] = [
        *map(Armour, filter(said, ARMOUR)),
        *map(Weapon, filter(said, WEAPONS)),
    ]
    rules = (forbids(hero.race, hero.career, thing) for hero in meant for thing in gear)
    return next(filter(None, rules), "")


def _whose_turn(delve: Delve) -> list[Adventurer]:
    fight = delve.state.fight
    return [hero for hero in delve.state.heroes if fight and hero.id == fight.acting]
