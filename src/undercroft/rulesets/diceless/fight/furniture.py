"""Meeting a heavy blow, and using the room's things. None of it is left to chance."""

from undercroft.adventure.vocabulary import Skill
from undercroft.crawl.toolkit import Move, Phrase, Price, Used, props
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import TALENTS
from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.fight import intents, rounds
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, standing
from undercroft.rulesets.diceless.perils import wounds

PROP_ROUNDS, PROP_WOUNDS = 2, 1
GIVING_GROUND, SHELTER = 3, 2
"""The most wounds of a round's bonus that each turns aside."""


def moves(delve: Delve, fight: DicelessFight) -> list[Move]:
    offered, heavy = [], intents.weight(fight) != "plain"
    if heavy and "give-ground" not in fight.spent:
        note = Phrase("round-lost", (GIVING_GROUND,))
        offered.append(
            Move(
                "give-ground",
                "give-ground",
                (),
                Phrase("the-fight"),
                note,
                act=_give_ground,
                args=(fight,),
            )
        )
    for prop in props.at_hand(delve):
        if prop.use == "shelter":
            if heavy:
                offered.append(move := props.offer(prop, None, "", _shelter, fight))
                move.note = Phrase("turns-aside", (SHELTER,))
        elif able := doer(delve, prop.skill):
            hero, talent = able
            foe = fight.kinds[0].called
            offered.append(move := props.offer(prop, hero.id, foe, _use, fight, hero, talent))
            if talent:
                move.note = Phrase("shortens-by", (hero.name, talent, PROP_ROUNDS))
            else:
                move.note = Phrase("shortens-for", (hero.name, PROP_WOUNDS, PROP_ROUNDS))
                move.costs, move.price = (hero.id,), Price(PROP_WOUNDS, "health")
    return offered


def doer(delve: Delve, skill: Skill) -> tuple[Adventurer, str] | None:
    """Whoever has the talent for it, or else the fittest, if they can bear the wound."""
    heroes = standing(delve)
    for talent in TALENTS.values():
        for hero in heroes if skill in talent.skills else ():
            if hero.has(talent.name) and not (talent.unarmoured and hero.armoured):
                return hero, talent.name
    fittest = max(heroes, key=lambda hero: hero.wounds_left)
    return (fittest, "") if fittest.wounds_left >= PROP_WOUNDS else None


def _give_ground(delve: Delve, fight: DicelessFight) -> None:
    """The round does not count towards victory, so it costs one more of the foe's plain blows."""
    fight.once("give-ground")
    delve.table.tell(Fought("give-ground", fight.kinds[0].called))
    intents.turn_aside(fight, GIVING_GROUND)
    fight.length += 1
    rounds.fight_round(delve, fight)


def _shelter(delve: Delve, prop: props.Prop, fight: DicelessFight) -> None:
    props.spend(delve, prop, "the party", "")
    intents.turn_aside(fight, SHELTER)
    rounds.fight_round(delve, fight)


def _use(
    delve: Delve, prop: props.Prop, fight: DicelessFight, hero: Adventurer, talent: str
) -> None:
    props.spend(delve, prop, hero.name, fight.kinds[0].called)
    if talent:
        delve.table.tell(Used(talent))
    else:
        wounds.wound(delve, hero, PROP_WOUNDS)
    delve.table.tell(Fought("reels", fight.kinds[0].called))
    fight.length = max(fight.fought + 1, fight.length - PROP_ROUNDS)
    rounds.fight_round(delve, fight)
