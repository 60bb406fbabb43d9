"""The priest's blessings."""

from undercroft.crawl.toolkit import Use
from undercroft.rulesets.realms.catalogue import ABILITIES
from undercroft.rulesets.realms.events import Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.magic.casting import HOUR, Cast, Uses, boon, fighters_first, simply
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.perils.calendar import DAY


def could_scavenge(delve: Delve) -> bool:
    today = delve.state.minutes // DAY
    return not delve.state.rations and delve.records.grace_day != today


def say_grace(cast: Cast) -> list[Use]:
    delve = cast.delve

    def effect() -> None:
        delve.records.grace_day = delve.state.minutes // DAY
        delve.table.tell(Won("grace", cast.caster.name))
        for hero in delve.present():
            if hero.condition("hungry"):
                health.cure(delve, hero, "hungry")
            else:
                delve.state.rations += 1

    return [simply("on-party", effect)] if could_scavenge(delve) and not delve.state.fight else []


def bless(cast: Cast) -> list[Use]:
    amount, minutes = half_up(cast.level), cast.lasting(HOUR)
    return [
        boon(cast, hero, "blessed", figure, amount, minutes, part)
        for hero in fighters_first(cast, "blessed")
        for figure, part in (
            ("weapon", "weapon"),
            ("armour", "armour"),
            *((ability, ability.capitalize()) for ability in ABILITIES),
        )
        if figure != "armour" or hero.armour
    ]


def remove_curse(cast: Cast) -> list[Use]:
    cursed = [h for h in cast.delve.present() if h.condition("cursed") or h.condition("marked")]

    def effect() -> None:
        for hero in cursed:
            health.cure(cast.delve, hero, "cursed", "marked")

    return [simply("on-party", effect)] if cursed else []


def divine_might(cast: Cast) -> list[Use]:
    return [
        boon(cast, hero, "mighty", "might", cast.level, cast.lasting(HOUR))
        for hero in sorted(fighters_first(cast, "mighty"), key=lambda h: h.score("might") >= 18)
    ]


def armour_of_faith(cast: Cast) -> list[Use]:
    return [
        boon(cast, hero, "shielded by faith", "defences", cast.level, cast.lasting(HOUR))
        for hero in fighters_first(cast, "shielded by faith")
    ]


USES: dict[str, Uses] = {
    "Say Grace": say_grace,
    "Bless": bless,
    "Remove Curse": remove_curse,
    "Divine Might": divine_might,
    "Armour of Faith": armour_of_faith,
}
