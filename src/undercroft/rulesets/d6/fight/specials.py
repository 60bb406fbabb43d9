"""What befalls a fighter besides damage, and the monsters' powers that call for a roll."""

from undercroft import english
from undercroft.adventure.effects import Afflict
from undercroft.crawl.toolkit import Narrated
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import SPECIALS, Setback, Special
from undercroft.rulesets.d6.events import Fought
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy, Fighter
from undercroft.rulesets.d6.trials import modifiers, rolls

_BY_EAR = ("song", "riddle")


def befall(delve: Delve, fight: D6Fight, victim: Fighter, result: Setback, cause: Fighter) -> None:
    stance = victim.stance
    if result == "prone" and isinstance(victim, Enemy) and "flying" in victim.stats.specials:
        result = "off-balance"
    match result:
        case "dazed":
            stance.dazed = max(stance.dazed, fight.round)
        case "balked":
            stance.balked = True
        case "off-balance":
            stance.off_balance = True
        case "prone":
            stance.prone = stance.off_balance = True
        case "held":
            stance.held_by = cause.id
        case "diseased" | "cursed":
            if isinstance(victim, Adventurer):
                delve.rules.fortunes.afflict(delve, [victim], Afflict(condition=result))
            return
    delve.table.tell(Fought(result, victim.name))


def of(delve: Delve, foe: Enemy, when: str) -> list[Special]:
    """Those of its powers that come at this moment, and that could work here."""
    return [
        SPECIALS[name]
        for name in foe.stats.specials
        if SPECIALS[name].when == when and not (name in _BY_EAR and delve.ruled("no-hearing"))
    ]


def unleash(delve: Delve, fight: D6Fight, foe: Enemy, special: Special) -> None:
    scene = english.capital(special.scene.format(name=foe.name))
    delve.table.tell(Narrated(scene))
    for hero in delve.able():
        _threaten(delve, fight, foe, hero, special)


def on_wounding(delve: Delve, fight: D6Fight, foe: Enemy, hero: Adventurer, net: int) -> None:
    if "drain" in foe.stats.specials:
        regain(delve, foe, net // 2)
    for special in of(delve, foe, "wound"):
        if hero.standing and all(c.name != special.result for c in hero.conditions):
            _threaten(delve, fight, foe, hero, special)


def regain(delve: Delve, foe: Enemy, amount: int) -> None:
    if amount := min(amount, foe.stats.body - foe.body):
        foe.body += amount
        delve.table.tell(Fought("regains", foe.name, count=amount))


def _threaten(delve: Delve, fight: D6Fight, foe: Enemy, hero: Adventurer, special: Special) -> None:
    """Wounds take no dice from a roll to resist."""
    code = modifiers.dice(delve, hero, special.skill).shifted(modifiers.penalty(delve, hero))
    if not rolls.test(delve, hero, special.skill, special.difficulty, code=code):
        befall(delve, fight, hero, special.result, foe)
