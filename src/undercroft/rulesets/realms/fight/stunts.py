"""Ability checks as an action in a battle: hiding, searching, disarming and tricks."""

from collections.abc import Callable
from functools import partial

from undercroft.adventure.contents import Feature
from undercroft.adventure.effects import Gain, Learn, Reveal, Say
from undercroft.adventure.vocabulary import Skill
from undercroft.crawl.toolkit import About, Option, Trial, Use, features, menus, surroundings
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight import intents, strikes, turns
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import EDGE
from undercroft.rulesets.realms.perils.conditions import impose
from undercroft.rulesets.realms.trials import attempts

_DISARM = Trial("traps", "moderate")
_TRICKS: dict[str, Skill] = {"shove": "lifting", "trip": "acrobatics", "feint": "know-how"}


def hide(delve: Delve, hero: Adventurer) -> None:
    """It is harder with a foe at arm's length."""
    trial = Trial("stealth", "moderate" if hero.rank == "back" else "difficult")
    if hero.condition("hiding") or delve.rules.trials.attempt(delve, trial, hero):
        impose(delve, hero, "hiding", "weapon", EDGE)


def choose(delve: Delve) -> None:
    """Thinking better of it costs no action."""
    fight = delve.state.fight
    assert fight is not None
    hero = delve.hero(fight.acting)
    if use := menus.choose(delve, "stunt", _uses(delve, fight, hero), (hero.name,), hero.id):
        use.effect()
        turns.end_action(delve, fight, hero)


def _uses(delve: Delve, fight: RealmsFight, hero: Adventurer) -> list[Use]:
    uses = []

    def offer(key: str, about: About, trial: Trial, effect: Callable[..., None]) -> None:
        chance = attempts.chance(delve, trial, hero)
        option = Option(key, key.partition(":")[0], about, chance=chance)
        uses.append(Use(option, partial(effect, delve, hero)))

    behind = strikes.is_behind(delve, fight, hero)
    for verb, skill in _TRICKS.items():
        by_touch, trial = verb != "feint", Trial(skill, "moderate")
        for foe in () if by_touch and behind else strikes.in_reach(delve, fight, not by_touch):
            if by_touch or foe.block.mind != "mindless":
                trick = partial(_trick, fight, foe, trial, by_touch)
                offer(f"{verb}:{foe.id}", (foe.name,), trial, trick)
    if delve.state.phase == "dungeon":
        if features.unsearched(delve):
            offer("search-room", (), features.SEARCH, features.search_area)
        for number, trap in enumerate(surroundings.features(delve), 1):
            if _can_disarm(delve, trap):
                offer(f"disarm:{number}", (trap.name,), _DISARM, partial(_disarm, trap))
    return uses


def _trick(
    fight: RealmsFight, foe: Creature, trial: Trial, by_touch: bool, delve: Delve, hero: Adventurer
) -> None:
    fight.joined = fight.joined or by_touch
    strikes.show_themselves(delve, hero)
    if delve.rules.trials.attempt(delve, trial, hero):
        impose(delve, foe, "off balance", "defences", -EDGE)
        intents.spoil(delve, fight, foe)


def _can_disarm(delve: Delve, trap: Feature) -> bool:
    """A trap that sets anything else in motion has to wait until the battle is over."""
    quiet = all(isinstance(effect, Say | Gain | Learn | Reveal) for effect in trap.reward)
    return quiet and features.armed(delve, trap) and trap.id in delve.world.examined


def _disarm(trap: Feature, delve: Delve, hero: Adventurer) -> None:
    if delve.rules.trials.attempt(delve, _DISARM, hero):
        delve.table.tell(Fought("disarms", hero.name, trap.name))
        features.overcome(delve, trap, hero)
