"""Water magic: liquids."""

from functools import partial

from undercroft import english
from undercroft.crawl.toolkit import Option, Use
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import Defence
from undercroft.rulesets.realms.events import Did, Won
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.magic.casting import (
    HOUR,
    Cast,
    Uses,
    at_many,
    boon,
    burst,
    caught,
    fighters_first,
    lure,
    simply,
    spendable,
)
from undercroft.rulesets.realms.magic.fire import MOST_CARRIED
from undercroft.rulesets.realms.perils import touches
from undercroft.rulesets.realms.perils.conditions import impose


def create_potion(cast: Cast) -> list[Use]:
    """What works on the drinker goes into a flask, and anything else onto a scroll."""
    wizard = cast.caster

    def make(wonder: MagicItem) -> None:
        wizard.flasks -= 1
        wizard.wonders.append(wonder)
        cast.delve.table.tell(Won("brews", wizard.name, str(wonder)))

    uses = []
    for spell in wizard.known_spells() if wizard.flasks and not cast.delve.state.fight else ():
        if spell.name != cast.name and (cost := wizard.cost(spell)) <= spendable(
            cast.delve, wizard
        ):
            wonder = MagicItem("potion" if spell.potion else "scroll", spell.name, cast.level)
            option = Option(english.slug(spell.name), "brew", (str(wonder), cost))
            uses.append(Use(option, partial(make, wonder), cost))
    return uses


def illusory_mist(cast: Cast) -> list[Use]:
    delve, fight = cast.delve, cast.delve.state.fight
    frailest = sorted(delve.able(), key=lambda h: (h.condition("invisible") is not None, h.hp))
    uses = [boon(cast, hero, "invisible", minutes=HOUR, what="hidden") for hero in frailest]
    for use in uses:
        use.option.verb = "hide"
    if fight is None:
        return lure(cast, "water") + uses

    def decoy() -> None:
        fight.decoys += 1
        delve.table.tell(Did("decoy"))

    return [*uses, simply("decoy", decoy)]


def enchant_item(cast: Cast) -> list[Use]:
    plus, minutes = max(1, min(3, cast.level - 5)), cast.lasting(HOUR)
    heroes = sorted(fighters_first(cast, "enchanted"), key=lambda h: h.plus(h.weapon) >= plus)
    return [
        boon(cast, hero, "enchanted", figure, plus, minutes, part)
        for figure, part in (("blade", "weapon"), ("suit", "armour"))
        for hero in heroes
        if part == "weapon" or hero.armour
    ]


def breathe_water(cast: Cast) -> list[Use]:
    def effect() -> None:
        for hero in cast.delve.present()[:MOST_CARRIED]:
            impose(cast.delve, hero, "gilled", minutes=HOUR * max(1, cast.level // 2))

    return [simply("on-party", effect)]


def death_cloud(cast: Cast) -> list[Use]:
    if not cast.foes:
        return []
    delve, targets = cast.delve, caught(cast, 30)

    def effect(defence: Defence) -> None:
        for target in burst(cast, targets, defence, 3, "acid"):
            if isinstance(target, Adventurer):
                touches.corrode_armour(delve, target)
                touches.corrode_weapon(delve, target)
            elif target.status == "up" and target.block.mind == "speaks":
                impose(delve, target, "corroded", "armour attack", -1)

    return at_many(cast, targets, ("might",), effect)


USES: dict[str, Uses] = {
    "Create Potion": create_potion,
    "Illusory Mist": illusory_mist,
    "Enchant Item": enchant_item,
    "Breathe Water": breathe_water,
    "Death Cloud": death_cloud,
}
