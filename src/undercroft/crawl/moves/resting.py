"""Resting in the dungeon, and who comes by meanwhile."""

from undercroft.adventure.effects import Afflict, Cure
from undercroft.crawl import clock, errands, events, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import reactions
from undercroft.engine.choices import Move, Phrase

_NIGHT = 8 * 60
_SUBJECT = Phrase("the-party")


def moves(delve: Delve) -> list[Move]:
    fortunes = delve.rules.fortunes
    disturbed = delve.state.hunted or (delve.world.errands and errands.coming(delve))
    if disturbed or not fortunes.can_rest(delve):
        return []
    return [Move("rest", "rest", (fortunes.rest_minutes,), _SUBJECT, act=rest)]


def rest(delve: Delve) -> None:
    floor, fortunes = delve.floor, delve.rules.fortunes
    count = delve.world.rests[floor.number] = delve.world.rests.get(floor.number, 0) + 1
    delve.table.tell(events.Happened("rest"))
    clock.spend(delve, fortunes.rest_minutes, burning=False)
    if not delve.anyone_able():
        return
    disturbed = fortunes.rest(delve, count)
    triggers.fire(delve, "rest")
    if disturbed and floor.wanderers and delve.able() and not delve.state.over:
        reactions.visit(delve, floor.wanderers[count % len(floor.wanderers)])


def camp(delve: Delve) -> None:
    """A night that the party did not choose. Beside something magical, it is an enchanted sleep."""
    enchanted = any("magic" in feature.tags for feature in delve.area.features)
    if enchanted and (waker := next(filter(delve.rules.fortunes.sleepless, delve.able()), None)):
        delve.table.tell(events.PartyChanged(waker.name, "stays-awake"))
        clock.spend_turn(delve)
        return
    delve.table.tell(events.Happened("camp"))
    clock.spend(delve, _NIGHT, burning=False)
    present = delve.present()
    fed = min(len(present), delve.state.rations)
    delve.state.rations -= fed
    delve.rules.fortunes.afflict(delve, present[fed:], Afflict(condition="hungry"))


def eat_if_hungry(delve: Delve) -> None:
    for hero in delve.state.heroes:
        hungry = hero.conditions and hero.condition("hungry")
        if hungry and delve.state.rations and hero.living and not hero.waiting:
            delve.state.rations -= 1
            delve.table.tell(events.PartyChanged(hero.name, "eats"))
            delve.rules.fortunes.cure(delve, [hero], Cure(conditions=("hungry",)))
