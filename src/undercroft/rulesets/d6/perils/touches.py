"""Rooms that call on a Disadvantage, a Special Ability, a tie, or the wish to learn magic."""

from collections.abc import Callable

from undercroft.crawl.toolkit import (
    Afflicted,
    Condition,
    Narrated,
    Option,
    Question,
    Used,
    describing,
    features,
    menus,
)
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import EXTRANORMAL, QUALITIES, SKILLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Did, Suffered, Won
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.perils import dying, wounds
from undercroft.rulesets.d6.trials import rolls

_FLARE_MINUTES = 120


def _touched(delve: Delve, kind: str, latent: str) -> tuple[Adventurer, str]:
    """Whose quality the room calls on. If nobody has one of the kind, someone turns out to."""
    heroes = [hero for hero in delve.able() if hero.quality(kind)]
    if not heroes:
        heroes = [delve.foremost()]
        heroes[0].qualities.append(latent)
        delve.table.tell(Did("latent", heroes[0].name, latent))
    hero = heroes[0]
    if len(heroes) > 1:
        hero = menus.pick_in_secret(delve, "who", heroes, "picked")
    name = hero.quality(kind) or latent
    delve.table.tell(Narrated(QUALITIES[name].scene.format(name=hero.name)))
    return hero, name


def _flaw(delve: Delve) -> None:
    hero, name = _touched(delve, "disadvantage", "Quirk")
    flare = QUALITIES[name].flare
    advancement.award(delve, [hero], 1)
    if flare.skill and rolls.test(delve, hero, flare.skill, flare.difficulty):
        return
    if flare.condition:
        hero.shed(flare.condition)
        until = delve.state.minutes + _FLARE_MINUTES
        hero.conditions.append(Condition(flare.condition, until, flare.dulls))
        delve.table.tell(
            Suffered("jinxed", hero.name)
            if flare.condition == "jinxed"
            else Afflicted(hero.name, flare.condition, flare.dulls)
        )
    if flare.damage:
        wounds.harm(delve, hero, Code(flare.damage))
        dying.see_to_the_fallen(delve)


def _gift(delve: Delve) -> None:
    hero, name = _touched(delve, "ability", "Enhanced Sense")
    delve.table.tell(Used(name))
    features.uncover(delve)
    delve.world.edges.update(feature.id for feature in delve.area.features)
    advancement.award(delve, [hero], 1)


def _tie(delve: Delve) -> None:
    hero, name = _touched(delve, "tie", "Contact")
    if name == "Patron":
        hero.fate += 1
        delve.table.tell(Won("fate", hero.name))
        return
    unheard = (r for r in delve.site.adventure.story.rumours if r not in delve.world.clues)
    if rumour := next(unheard, None):
        describing.learn(delve, rumour)
    advancement.award(delve, [hero], 2)


def _magic(delve: Delve) -> None:
    pupils = [hero for hero in delve.able() if not (hero.power or hero.studying)]
    if not pupils:
        _lesson(delve, delve.foremost())
        return
    options = [
        Option(f"{power}:{hero.id}", "study", (hero.name, power.title()), costs=(hero.id,))
        for hero in pupils
        for power in SKILLS.powers
    ]
    about = (advancement.FIRST_EXTRANORMAL_DIE,)
    answer = delve.table.ask(Question("study", [Option("decline", "decline"), *options], about))
    power, _, pupil = answer.id.partition(":")
    if pupil:
        advancement.begin_study(delve, delve.hero(pupil), power)
    else:
        delve.table.tell(Did("declined"))


def _lesson(delve: Delve, hero: Adventurer) -> None:
    """For a party that has nobody left to initiate."""
    if hero.studying or hero.attributes[EXTRANORMAL] >= advancement.HIGHEST_SCORE:
        advancement.award(delve, [hero], 5)
    else:
        hero.attributes[EXTRANORMAL] += 1
        code = hero.code(EXTRANORMAL)
        delve.table.tell(Won("raised", hero.name, f"{hero.power.title()} {code}"))


TOUCHES: dict[str, Callable[[Delve], None]] = {
    "flaw": _flaw,
    "gift": _gift,
    "tie": _tie,
    "magic": _magic,
}
