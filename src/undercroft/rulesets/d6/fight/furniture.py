"""The room's things in a fight: improvised attacks, and cover."""

from undercroft.crawl.toolkit import Move, Phrase, props
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import MANOEUVRES, Setback
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.fight import arms, attacks, specials, strikes, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.trials import modifiers

_DAMAGE = {"topple": Code(5), "ignite": Code(4), "plunge": Code(3)}
_SETBACKS: dict[str, Setback] = {"topple": "prone", "ignite": "off-balance", "plunge": "balked"}


def moves(delve: Delve, fight: D6Fight, hero: Adventurer) -> list[Move]:
    offered = []
    for prop in props.at_hand(delve):
        if prop.use == "shelter":
            if not hero.stance.covered:
                offered.append(move := props.offer(prop, hero.id, "", _shelter, fight, hero))
                move.note = Phrase("cover-gives", (strikes.HALF_COVER,))
            continue
        foes = [
            foe
            for foe in (*attacks.menaces(delve, fight), *attacks.likely_targets(fight))
            if prop.use != "plunge" or "flying" not in foe.stats.specials
        ]
        blow = _blow(delve, hero, prop)
        near = arms.closing(fight, "party", modifiers.move(delve, hero)) == 0
        if foes and near and blow.code.dice > 0:
            foe = foes[0]
            offered.append(move := props.offer(prop, hero.id, foe.name, _use, fight, hero, foe))
            move.chance, move.amount = strikes.chance(fight, hero, foe, blow), blow.damage.mean
            move.note = Phrase(f"{prop.use}-does", (str(blow.damage),))
    return offered


def _blow(delve: Delve, hero: Adventurer, prop: props.Prop) -> strikes.Blow:
    """A shove is as hard as the book's push. Armour is no help against fire or a fall."""
    code = modifiers.dice(delve, hero, prop.skill).shifted(-hero.stance.spent)
    harder = modifiers.harder(delve, hero, prop.skill)
    harder += MANOEUVRES["push"].harder if prop.use == "plunge" else 0
    damage, piercing = _DAMAGE[prop.use], prop.use != "topple"
    return strikes.Blow(prop.feature.name, prop.skill, code, damage, harder, piercing=piercing)


def _shelter(delve: Delve, prop: props.Prop, fight: D6Fight, hero: Adventurer) -> None:
    props.spend(delve, prop, hero.name, "")
    hero.stance.covered = True
    turns.end_turn(delve, fight)


def _use(delve: Delve, prop: props.Prop, fight: D6Fight, hero: Adventurer, foe: Enemy) -> None:
    props.spend(delve, prop, hero.name, foe.name)
    if prop.use == "plunge":
        fight.gap, hero.stance.front, hero.stance.covered = 0, True, False
    if strikes.strike(delve, fight, hero, foe, _blow(delve, hero, prop)) and foe.standing:
        specials.befall(delve, fight, foe, _SETBACKS[prop.use], hero)
    turns.end_turn(delve, fight)
