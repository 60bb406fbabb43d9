"""What each monster is about to do. Its dice are rolled before the party acts."""

from undercroft.crawl.toolkit import REFEREE, Phrase, threats
from undercroft.rulesets.realms.events import Fought, Noted
from undercroft.rulesets.realms.fight import monsters, specials
from undercroft.rulesets.realms.fight.state import Combatant, Creature, Delve, RealmsFight
from undercroft.rulesets.realms.perils.conditions import helpless

_SIGNS = {"breath": "drawing-breath", "fireball": "drawing-breath", "control": "commanding"}
_NO_SPECIAL = 1
"""A face of the die on which no monster has one."""


def declare(delve: Delve, fight: RealmsFight) -> None:
    fight.declared, seen = True, []
    for foe in fight.foes():
        if foe.conditions and helpless(foe):
            continue
        if foe.block.specials and not foe.special_die and specials.has_a_die(foe):
            (foe.special_die,) = delve.table.roll("special", audience=REFEREE)
            special = specials.prepared(fight, foe)
            delve.table.tell(
                Noted("special" if special else "no-special", foe.name, special), REFEREE
            )
        if marks := monsters.within_reach(delve, fight, foe):
            threats.take_aim(delve, fight, foe.id, marks)
        if not delve.unread and (threat := of(delve, fight, foe)):
            seen.append((foe.name, threat))
    if seen:
        threats.announce(delve, seen)


def of(delve: Delve, fight: RealmsFight, foe: Creature) -> Phrase | None:
    if foe.status != "up" or (foe.conditions and helpless(foe)):
        return None
    special = specials.prepared(fight, foe) if foe.special_die else ""
    if special in _SIGNS:
        return Phrase(_SIGNS[special])
    aim = fight.aims.get(foe.id)
    marks: tuple[Combatant, ...] = (*delve.state.heroes, *fight.creatures) if aim else ()
    for mark in marks:
        if mark.id == aim:
            return Phrase("bewitching", (mark.name,)) if special else threats.going_for(mark)
    return None


def preparing(fight: RealmsFight, foe: Creature) -> bool:
    return bool(foe.special_die and specials.prepared(fight, foe))


def spoil(delve: Delve, fight: RealmsFight, foe: Creature) -> None:
    """Thrown off, it makes only its ordinary attack."""
    if preparing(fight, foe):
        foe.special_die = _NO_SPECIAL
        delve.table.tell(Fought("spoilt", foe.name))
