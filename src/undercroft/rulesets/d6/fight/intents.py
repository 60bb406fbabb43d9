"""What each foe is about to do. It is settled before a character acts."""

from undercroft.crawl.toolkit import Phrase, threats
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.fight import arms, specials
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.trials import modifiers

ABREAST = 3
"""So many foes can get at one character in the front rank. The rest go round."""


def front(delve: Delve) -> list[Adventurer]:
    able = delve.able()
    return [hero for hero in able if hero.stance.front] or able


def within_reach(delve: Delve, fight: D6Fight, foe: Enemy) -> list[Adventurer]:
    rank = front(delve)
    crowded_out = any(foe is other for other in fight.standing()[ABREAST * len(rank) :])
    return delve.able() if crowded_out or "flying" in foe.stats.specials else rank


def can_shoot(delve: Delve, foe: Enemy) -> bool:
    special = "breath" in foe.stats.specials or "sorcery" in foe.stats.specials
    return bool(foe.stats.missile) and not special and not delve.ruled("no-missiles")


def casts(delve: Delve, foe: Enemy) -> bool:
    return "sorcery" in foe.stats.specials and not delve.ruled("no-magic")


def powers_due(round_: int) -> bool:
    """Breath, songs and webs come every third round, from the second."""
    return round_ % 3 == 2


def declare(delve: Delve, fight: D6Fight) -> None:
    """For those that have acted since they last showed their hand. A swarm acts as one."""
    seen, swarms = [], set()
    for foe in fight.standing():
        if foe.kind in swarms:
            continue
        if "swarm" in foe.stats.specials:
            swarms.add(foe.kind)
        if foe.id not in fight.aims:
            threats.take_aim(delve, fight, foe.id, _marks(delve, fight, foe))
            if threat := of(delve, fight, foe):
                seen.append((foe.name, threat))
    threats.announce(delve, seen)


def _marks(delve: Delve, fight: D6Fight, foe: Enemy) -> list[Adventurer]:
    apart = fight.gap and arms.closing(fight, "foes", modifiers.move(delve, foe)) != 0
    if casts(delve, foe) or (apart and can_shoot(delve, foe)):
        return delve.able()
    return within_reach(delve, fight, foe)


def of(delve: Delve, fight: D6Fight, foe: Enemy) -> Phrase | None:
    if not foe.standing or foe.stance.balked or foe.id not in fight.aims:
        return None
    if foe.stats.specials and powers_due(fight.round + (foe.id in fight.order[: fight.turn])):
        if specials.of(delve, foe, "turn"):
            return Phrase("gathering-power")
        if "breath" in foe.stats.specials:
            return Phrase("drawing-breath")
    for hero in delve.state.heroes:
        if hero.id == fight.aims[foe.id]:
            spell = foe.stats.specials and casts(delve, foe)
            return Phrase("bewitching", (hero.name,)) if spell else threats.going_for(hero)
    return None
