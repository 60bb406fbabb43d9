"""The room's things in a battle. Each use is one of the book's other actions, with its check."""

from undercroft.crawl.toolkit import Move, Phrase, Trial, props
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import FightDeed, Fought
from undercroft.rulesets.realms.fight import intents, strikes, turns
from undercroft.rulesets.realms.fight.damage import hurt
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import EDGE
from undercroft.rulesets.realms.perils.conditions import impose
from undercroft.rulesets.realms.trials import attempts

_CAUGHT = {"topple": 2, "ignite": 2, "plunge": 1}
"""How many foes each can catch."""
_A_DIE = 3.5


def moves(delve: Delve, fight: RealmsFight, hero: Adventurer, behind: bool) -> list[Move]:
    offered = []
    for prop in props.at_hand(delve):
        if prop.use == "shelter":
            if not hero.condition("in cover"):
                offered.append(move := props.offer(prop, hero.id, "", _shelter, fight, hero))
                move.note = Phrase("cover-gives", (EDGE,))
        elif foes := _caught(delve, fight, prop, behind):
            offered.append(
                move := props.offer(prop, hero.id, foes[0].name, _use, fight, hero, foes)
            )
            move.chance = attempts.chance(delve, Trial(prop.skill, "easy"), hero)
            move.amount, move.times = _A_DIE * _dice(delve), len(foes)
            move.note = Phrase(f"{prop.use}-does", (_dice(delve),))
    return offered


def _dice(delve: Delve) -> int:
    """Deeper down, things are bigger."""
    return 1 + delve.floor.level // 4


def _caught(delve: Delve, fight: RealmsFight, prop: props.Prop, behind: bool) -> list[Creature]:
    """Whoever is preparing something comes first. A shove needs a foe on foot, at arm's length."""
    if prop.use != "plunge":
        foes = fight.foes()
    else:
        near = [] if behind else strikes.in_reach(delve, fight, at_range=False)
        foes = [foe for foe in near if not foe.block.flies]
    return sorted(foes, key=lambda foe: not intents.preparing(fight, foe))[: _CAUGHT[prop.use]]


def _shelter(delve: Delve, prop: props.Prop, fight: RealmsFight, hero: Adventurer) -> None:
    props.spend(delve, prop, hero.name, "")
    impose(delve, hero, "in cover", "defences", EDGE)
    turns.end_action(delve, fight, hero)


def _use(
    delve: Delve, prop: props.Prop, fight: RealmsFight, hero: Adventurer, foes: list[Creature]
) -> None:
    props.spend(delve, prop, hero.name, foes[0].name)
    strikes.show_themselves(delve, hero)
    fight.joined = fight.joined or prop.use == "plunge"
    if delve.rules.trials.attempt(delve, Trial(prop.skill, "easy"), hero):
        damage = sum(delve.table.roll("damage", _dice(delve), who=hero.id))
        for foe in foes:
            _suffer(delve, fight, foe, prop.use, damage)
    turns.end_action(delve, fight, hero)


def _suffer(delve: Delve, fight: RealmsFight, foe: Creature, use: str, damage: int) -> None:
    how: FightDeed = "crushed" if use == "topple" else "scalded" if use == "ignite" else "plunged"
    delve.table.tell(Fought(how, foe.name, count=damage))
    hurt(delve, foe, damage, "fire" if use == "ignite" else "other")
    if foe.status != "up":
        return
    intents.spoil(delve, fight, foe)
    if use == "topple":
        impose(delve, foe, "off balance", "defences", -EDGE)
    elif use == "plunge":
        impose(delve, foe, "stunned")
