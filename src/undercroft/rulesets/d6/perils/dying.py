"""The mortally wounded and the unconscious, once the danger is past."""

from undercroft.crawl.toolkit import clock, party
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.events import Suffered
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.trials import rolls

_MINUTES_OF_GRACE = 4
_MIRACLE = "Healing"
_WORTH_A_MINUTE = 0.3


def see_to_the_fallen(delve: Delve) -> None:
    """Save the dying, and if nobody is awake, wait until someone is."""
    if delve.state.fight:
        return
    for hero in delve.present():
        if hero.status == "down" and hero.wounds == "mortally wounded":
            _rescue(delve, hero)
    if not delve.able():
        faints = (hero.condition("unconscious") for hero in delve.present())
        if waking := min((faint.until for faint in faints if faint), default=0):
            clock.spend(delve, max(0, waking - delve.state.minutes))


def _rescue(delve: Delve, hero: Adventurer) -> None:
    """Each minute the dying roll Physique against the minutes gone, and one more friend tries."""
    hero.tended = []  # This is a new hurt, whatever was done for the old ones.
    minutes = 0
    while hero.wounds == "mortally wounded":
        minutes += 1
        if rolls.throw(delve, "physique", hero.code("physique"), hero) < minutes:
            delve.table.tell(Suffered("slips-away", hero.name, count=minutes))
            hero.body = 0
            party.bury(delve, hero)
            return
        _try_to_save(delve, hero)
    if minutes > _MINUTES_OF_GRACE:
        dice = 1 if minutes <= 10 else 2
        lost = dice * codes.PIPS_IN_A_DIE
        hero.skills = {skill: pips - lost for skill, pips in hero.skills.items() if pips > lost}
        delve.table.tell(Suffered("diminished", hero.name, count=dice))


def _try_to_save(delve: Delve, patient: Adventurer) -> None:
    """A likely miracle comes first, then each friend's hands, and then a draught."""
    able = delve.able()
    for caster in able if casting.may_heal(patient, _MIRACLE) else ():
        if casting.castable(delve, caster).get(_MIRACLE, 0) >= _WORTH_A_MINUTE:
            casting.heal(delve, caster, _MIRACLE, patient)
            return
    if helpers := [helper for helper in able if helper.id not in patient.tended]:
        healing.treat(delve, max(helpers, key=lambda helper: helper.code("healing")), patient)
    elif bearer := next((other for other in able if healing.DRAUGHT in other.kit), None):
        healing.drink(delve, bearer, patient)
