"""Skill points: how they are earned, and what seven of them buy."""

from undercroft.crawl.toolkit import Move, Phrase
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import TALENTS
from undercroft.rulesets.diceless.events import Won
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.party.creation import choose_talent

TALENT_COST = 7


def award(delve: Delve) -> None:
    """A floor is an adventure: one point for it, and one for each kind of deed done there."""
    for hero in delve.living():
        points = 1 + len(hero.deeds)
        hero.skill_points += points
        hero.deeds = []
        delve.table.tell(Won("points", hero.name, count=points))


def moves(delve: Delve) -> list[Move]:
    return [
        Move(
            f"advance:{hero.id}",
            "lengthen" if hero.apprentice else "learn",
            (hero.name, TALENT_COST),
            Phrase("skill-points"),
            who=hero.id,
            costs=(hero.id,),
            act=_advance,
            args=(hero,),
        )
        for hero in delve.able()
        if hero.skill_points >= TALENT_COST and len(hero.talents) < len(TALENTS)
    ]


def _advance(delve: Delve, hero: Adventurer) -> None:
    hero.skill_points -= TALENT_COST
    if hero.apprentice:
        hero.spell_turns += 1
        delve.table.tell(Won("longer-spells", hero.name, count=hero.spell_turns))
    else:
        hero.talents.append(choose_talent(delve, hero, hero.id))
        delve.table.tell(Won("talent", hero.name, hero.talents[-1]))
