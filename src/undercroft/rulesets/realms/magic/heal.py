"""The priest's healing powers."""

from collections.abc import Callable
from functools import partial

from undercroft import limits
from undercroft.crawl.toolkit import Use, menus, remains
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.magic.casting import Cast, Uses, simply
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.town import legacies


def patients(delve: Delve, treat: Callable[[Adventurer], object], sick: bool = False) -> list[Use]:
    """The worst off come first."""
    hurt = [hero for hero in delve.present() if hero.wounds or (sick and health.is_sick(hero))]
    hurt.sort(key=lambda hero: (hero.status == "up", -hero.wounds / hero.hit_points))
    return [
        Use(menus.naming(hero.as_target, "patient", hero.wounds), partial(treat, hero))
        for hero in hurt
    ]


def dose(delve: Delve, level: int, patient: Adventurer) -> None:
    """1d3, and 1 for each level of the priest who made it."""
    (die,) = delve.table.roll("medicine", who=patient.id)
    health.mend(delve, patient, (die + 1) // 2 + level)


def create_medicine(cast: Cast) -> list[Use]:
    priest = cast.caster

    def keep() -> None:
        priest.herbs -= 1
        priest.pots -= 1
        priest.wonders.append(MagicItem("medicine", level=cast.level))
        cast.delve.table.tell(Won("potted", priest.name))

    def give(patient: Adventurer) -> None:
        priest.herbs -= 1
        dose(cast.delve, cast.level, patient)

    if not priest.herbs:
        return []
    stored = [simply("pot", keep)] if priest.pots and not cast.delve.state.fight else []
    return patients(cast.delve, give) + stored


def healing_touch(cast: Cast) -> list[Use]:
    return patients(
        cast.delve, lambda hero: health.mend(cast.delve, hero, cast.dice(1, "healing") + cast.level)
    )


def cure_disease(cast: Cast) -> list[Use]:
    return [
        Use(
            menus.naming(hero.as_target, "on-friend"),
            partial(health.cure, cast.delve, hero, *health.SICKNESS),
        )
        for hero in cast.delve.present()
        if health.is_sick(hero)
    ]


def healing_aura(cast: Cast) -> list[Use]:
    def effect() -> None:
        amount = cast.dice(2, "healing") + 2 * cast.level
        for hero in cast.delve.present():
            health.mend(cast.delve, hero, amount)

    return [simply("on-party", effect)] if any(h.wounds for h in cast.delve.present()) else []


def bodies(delve: Delve) -> list[Adventurer]:
    """It needs the body. A soul whose place has been filled will not come back."""
    dead = [
        h
        for h in delve.state.heroes
        if h.status == "dead" and not (h.replaced or h.lost) and remains.at_hand(delve, h)
    ]
    return dead if dead and len(delve.living()) < limits.PARTY else []


def revive(delve: Delve, hero: Adventurer) -> None:
    health.restore(hero)
    hero.area, hero.waiting = delve.state.area, False
    legacies.revoke(delve, hero)
    delve.table.tell(Won("raised", hero.name))


def raise_dead(cast: Cast) -> list[Use]:
    return [
        Use(menus.naming(hero.as_target, "on-friend"), partial(revive, cast.delve, hero))
        for hero in bodies(cast.delve)
    ]


USES: dict[str, Uses] = {
    "Create Medicine": create_medicine,
    "Healing Touch": healing_touch,
    "Cure Disease": cure_disease,
    "Healing Aura": healing_aura,
    "Raise Dead": raise_dead,
}
