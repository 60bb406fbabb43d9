"""Magic and Miracles in a fight. A casting and the roll to aim it are one action."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, get_args

from undercroft.crawl.toolkit import Move, Phrase, Question, Words, menus
from undercroft.english import slug
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import ActiveSpell, Adventurer
from undercroft.rulesets.d6.catalogue import SPELLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Fought
from undercroft.rulesets.d6.fight import arms, attacks, strikes, turns
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.trials import modifiers

RANGE = 10
COUNTERMAGIC = 29
_Boon = Literal["ward", "agility", "armour", "weapon"]
_BLESSINGS = ("agility", "armour", "weapon")


def moves(delve: Delve, fight: D6Fight, hero: Adventurer, target: Enemy) -> Iterator[Move]:
    in_range = arms.metres(fight, hero) <= RANGE
    aim = None
    for name, chance in casting.castable(delve, hero).items():
        does = SPELLS[name].does
        if does == "bolt" or does == "stun":
            if not (in_range and _targets(fight, does)):
                continue
            if aim is None:
                aim = strikes.chance(fight, hero, target, _blow(delve, fight, hero, name, 0))
            chance *= aim
        elif not _of_use(delve, fight, hero, name):
            continue
        if chance:
            yield Move(
                f"cast:{slug(name)}",
                "fight-cast",
                (name,),
                Phrase("spells"),
                who=hero.id,
                chance=chance,
                note=SPELLS[name].note,
                means=name,
                act=_cast,
                args=(fight, hero, name),
            )


def _of_use(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> bool:
    does = SPELLS[name].does
    if does == "heal" or does in _BLESSINGS:
        return bool(_allies(delve, name))
    if does == "counter":
        return not fight.countered and any("sorcery" in f.stats.specials for f in fight.standing())
    return (
        (does == "ward" and does not in hero.stance.boons)
        or (does == "curse" and bool(_targets(fight, does)))
        or (does == "light" and fight.dark)
    )


def _targets(fight: D6Fight, does: str) -> list[Enemy]:
    if does == "bolt":
        return attacks.likely_targets(fight)
    # Body Points do not matter to these, so they go to the freshest of each kind.
    foes = [f for f in fight.standing() if not (f.stats.mindless if does == "stun" else f.unlucky)]
    return list({foe.kind: foe for foe in foes}.values())


def _allies(delve: Delve, name: str) -> list[Adventurer]:
    """The likeliest first."""
    does = SPELLS[name].does
    if does == "heal":
        patients = [hero for hero in delve.present() if casting.may_heal(hero, name)]
        return sorted(patients, key=lambda hero: hero.health)
    allies = [hero for hero in delve.able() if does not in hero.stance.boons]
    return sorted(allies, key=lambda hero: not hero.stance.front)


def choose_ally(
    delve: Delve, hero: Adventurer, allies: list[Adventurer], what: Words
) -> Adventurer:
    if len(allies) == 1:
        return allies[0]
    options = [menus.naming(ally.as_target, "ally", ally.body, ally.most_body) for ally in allies]
    return delve.hero(delve.table.ask(Question("ally", options, (what,), hero.id)).id)


def _blow(delve: Delve, fight: D6Fight, hero: Adventurer, name: str, boost: int) -> strikes.Blow:
    spell, stance = SPELLS[name], hero.stance
    harder = arms.at_range(arms.metres(fight, hero), (RANGE,)) or 0
    return strikes.Blow(
        name,
        "marksmanship",
        modifiers.dice(delve, hero, "marksmanship").shifted(stance.aim - stance.spent),
        _boosted(name, boost),
        harder + modifiers.harder(delve, hero, "marksmanship"),
        magical=True,
        stuns=spell.does == "stun",
    )


def _boosted(name: str, boost: int) -> Code:
    """Each point of boost is a pip."""
    return codes.of_score(SPELLS[name].effect.score + boost)


def _cast(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    _EFFECTS[SPELLS[name].does](delve, fight, hero, name)
    turns.end_turn(delve, fight)


def _bolt(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    foe = attacks.choose_foe(delve, hero, _targets(fight, SPELLS[name].does))
    if (boost := casting.cast(delve, hero, name)) is not None:
        strikes.strike(delve, fight, hero, foe, _blow(delve, fight, hero, name, boost))


def _curse(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    foe = attacks.choose_foe(delve, hero, _targets(fight, "curse"))
    if casting.cast(delve, hero, name) is not None:
        foe.unlucky = True
        delve.table.tell(Fought("unlucky", foe.name))


def _counter(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    if (boost := casting.cast(delve, hero, name)) is not None:
        fight.countered = COUNTERMAGIC + boost
        delve.table.tell(Fought("counters", hero.name, count=fight.countered))


def _boon(does: _Boon, delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    """The boost goes on the duration, a round for each point."""
    spell = SPELLS[name]
    ally = hero if does == "ward" else choose_ally(delve, hero, _allies(delve, name), name)
    if (boost := casting.cast(delve, hero, name)) is not None:
        rounds = spell.rounds + boost
        ally.stance.boons[does] = ActiveSpell(name, spell.effect, fight.round + rounds - 1)
        delve.table.tell(Fought(does, ally.name, str(spell.effect), rounds))


def _heal(delve: Delve, fight: D6Fight, hero: Adventurer, name: str) -> None:
    casting.heal(delve, hero, name, choose_ally(delve, hero, _allies(delve, name), name))


_EFFECTS: dict[str, Callable[[Delve, D6Fight, Adventurer, str], None]] = {
    "bolt": _bolt,
    "stun": _bolt,
    "curse": _curse,
    "counter": _counter,
    "heal": _heal,
    "light": lambda delve, fight, hero, name: casting.light(delve, hero, name),
    **{does: partial(_boon, does) for does in get_args(_Boon)},
}
