"""Regaining Body Points: from healers, draughts and rest; and what venom takes."""

from undercroft.crawl.toolkit import Condition, Used
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import ConditionName
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Did, Suffered
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.perils import wounds
from undercroft.rulesets.d6.trials import modifiers, rolls

DRAUGHT = "healing draught"
PACK = "healer's pack"
_DRAUGHT_DICE = Code(3)
_SHAKING_OFF_POISON = 11
_RESISTING_VENOM = 21
_VENOM_BODY, _VENOM_MINUTES, _VENOM_DOSES = 5, 10, 3


def regained(delve: Delve, total: int) -> int:
    """The Body Points that a healing roll gives back."""
    if total <= 5:
        return 2 if total > 0 else 0
    return rolls.throw(delve, "Body Points", Code(min(6, (total - 1) // 5)))


def restore(delve: Delve, hero: Adventurer, amount: int) -> None:
    """Whoever is brought above the incapacitated level wakes at once."""
    was_dying = hero.wounds == "mortally wounded"
    amount = min(amount, hero.most_body - hero.body)
    hero.body += amount
    if not amount:
        delve.table.tell(Did("no-better", hero.name))
        return
    delve.table.tell(events.Healed(hero.name, amount, hero.body, hero.most_body))
    if hero.status != "down" or hero.wounds == "mortally wounded":
        return
    if hero.wounds != "incapacitated":
        wake(delve, hero)
    elif was_dying:
        wounds.knock_out(delve, hero)


def wake(delve: Delve, hero: Adventurer) -> None:
    hero.shed("unconscious")
    hero.status = "up"
    delve.table.tell(Did("wakes", hero.name))


def treat(delve: Delve, healer: Adventurer, patient: Adventurer) -> None:
    """Each healer may try each patient once between rests."""
    patient.tended.append(healer.id)
    code = modifiers.dice(delve, healer, "healing")
    if PACK in healer.kit:
        healer.kit.remove(PACK)
        code = code.plus(Code(0, 1))
    total = rolls.throw(delve, "healing", code, healer) if code.dice > 0 else 0
    whom = "their own wounds" if patient is healer else patient.name
    delve.table.tell(Did("treats", healer.name, whom, total))
    restore(delve, patient, regained(delve, total))


def drink(delve: Delve, bearer: Adventurer, patient: Adventurer) -> None:
    bearer.kit.remove(DRAUGHT)
    delve.table.tell(Did("drinks", patient.name))
    delve.table.tell(Used(DRAUGHT))
    restore(delve, patient, rolls.throw(delve, "Body Points", _DRAUGHT_DICE))


def sleep(delve: Delve, hero: Adventurer) -> None:
    """A night's rest, which also begins a new day for healers and casters."""
    hero.tended, hero.barred, hero.castings = [], [], 0
    if poison := hero.condition("poisoned"):
        code = hero.code("stamina")
        if rolls.test(delve, hero, "stamina", _SHAKING_OFF_POISON, code=code):
            delve.rules.fortunes.recover(delve, hero, poison)
    if hero.body < hero.most_body and not (hero.condition("diseased") or hero.condition("hungry")):
        total = rolls.throw(delve, "physique", hero.code("physique").shifted(1), hero)
        restore(delve, hero, regained(delve, total))


def envenom(delve: Delve, hero: Adventurer) -> None:
    if not hero.condition("envenomed"):
        hero.conditions.append(Condition("envenomed", amount=_VENOM_DOSES * _VENOM_MINUTES))
        delve.table.tell(Suffered("envenomed", hero.name))


def venom_works(
    delve: Delve, hero: Adventurer, venom: Condition[ConditionName], minutes: int
) -> None:
    """It stops short of the last fifth of Body Points, so that a walk cannot kill."""
    doses = -(-venom.amount // _VENOM_MINUTES)
    venom.amount = max(0, venom.amount - minutes)
    for _ in range(doses - -(-venom.amount // _VENOM_MINUTES)):
        if rolls.test(delve, hero, "stamina", _RESISTING_VENOM, code=hero.code("stamina")):
            venom.amount = 0
            break
        if (loss := min(_VENOM_BODY, hero.body - -(-hero.most_body // 5))) > 0:
            delve.table.tell(Suffered("venom", hero.name, count=loss))
            wounds.hurt(delve, hero, loss)
    if not venom.amount:
        delve.rules.fortunes.recover(delve, hero, venom)
