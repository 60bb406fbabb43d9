"""Tests: ability checks, thieves' skills, doors, searches and reaction rolls."""

from math import prod
from typing import Literal, NamedTuple

from undercroft.adventure.vocabulary import ATTRIBUTE_OF, BANDS, Skill
from undercroft.crawl.toolkit import Phrase, Prospect, Trial, Trials, surroundings

from . import pace
from .adventurer import Adventurer
from .catalogue import MODIFIERS, TABLES, Ability
from .state import BxFight, BxRecords, Delve, Tested

EASE = dict(zip(BANDS, (4, 2, 0, -2, -4, -6), strict=True))
EDGE = 4  # also a gift's, and a thief's on a check in a thief's own trade


class Odds(NamedTuple):
    """A roll that must come to `target` or less. With 12 sides it is 2d6, for that or more."""

    what: str
    sides: Literal[6, 12, 20, 100]
    target: int

    @property
    def chance(self) -> float:
        if self.sides == 12:
            return sum(6 - abs(total - 7) for total in range(max(2, self.target), 13)) / 36
        return min(1, self.target / self.sides)


def ability_for(skill: Skill) -> Ability:
    return TABLES.abilities.get(skill) or TABLES.abilities[ATTRIBUTE_OF[skill]]


def check(hero: Adventurer, skill: Skill, ease: int = 0) -> Odds:
    build, ability = hero.figures, ability_for(skill)
    for condition in hero.conditions:
        if condition.name in ("gifted", "dulled") and condition.skill in ("", skill):
            ease += EDGE if condition.name == "gifted" else -EDGE
    ease += build.bonus.checks.get(ability, 0) + 2 * (skill == "climbing" and "hook" in build.flags)
    return Odds(ability, 20, min(19, max(1, build.scores[ability] + ease)))


def roll(delve: Delve, hero: Adventurer, odds: Odds) -> bool:
    what, sides, target = odds
    total = sum(delve.table.roll(what, *((2, 6) if sides == 12 else (1, sides)), who=hero.id))
    passed = total >= target if sides == 12 else total <= target
    delve.table.tell(Tested(hero.name, what, total, target, "passed" if passed else "failed"))
    return passed


def _odds(trial: Trial, hero: Adventurer) -> Odds:
    build, skill, ease = hero.figures, trial.skill, EASE[trial.band]
    trade = "thief" in build.flags and TABLES.thievery.get("traps" if skill == "devices" else skill)
    percent = trade[hero.level - 1] if trade else 0
    thief = Odds(skill, 100, percent and percent + 5 * EDGE * trial.edge)
    match trial.purpose:
        case "pick" | "steal":
            return (
                thief if skill != "lockpicking" or "lockpick" in build.traits else Odds(skill, 6, 0)
            )
        case "force":
            sixths = 2 + max(-1, MODIFIERS[build.scores["STR"]]) + ("crowbar" in build.flags)
            return Odds("forcing", 6, max(1, min(5, sixths - (ease <= -4))))
        case "parley":
            return Odds("reaction", 12, 7 - ease // 2 - hero.reaction - 2 * trial.edge)
        case "sneak":
            sixths = 2 + ("small" in build.flags) + (ease > 0) + trial.edge
            sixths = 6 if "unseen" in build.flags else 5 if "elven" in build.flags else sixths
            # A thief who fails to move silently may still go unnoticed, like anyone else.
            both = Odds(skill, 100, round(100 - (100 - percent) * (6 - sixths) / 6))
            return both if percent else Odds(skill, 6, sixths)
    odds = check(hero, skill, ease + EDGE * (trial.edge + bool(percent)))
    return thief if percent and thief.chance > odds.chance else odds


def _sixths(delve: Delve, trial: Trial) -> list[int]:
    """Everyone searches, and everyone listens."""
    if trial.purpose == "listen":
        return [hero.kind.listen[hero.level - 1] for hero in delve.able()]
    dark = surroundings.light(delve) == "dark"
    return [1] if dark else [hero.kind.search + trial.edge for hero in delve.able()]


class BxTrials(Trials[Adventurer, BxFight, BxRecords]):
    def prospect(self, delve: Delve, trial: Trial) -> Prospect[Adventurer] | None:
        if trial.purpose in ("search", "listen"):
            chance = 1 - prod(1 - sixths / 6 for sixths in _sixths(delve, trial))
            return Prospect(delve.foremost(), chance, Phrase("everyone-tries"))
        tries = [(_odds(trial, hero), hero) for hero in delve.able() or [delve.foremost()]]
        odds, hero = max(tries, key=lambda one: one[0].chance)
        note = Phrase(f"on-d{odds.sides}", (hero.name, odds.what, odds.target))
        return Prospect(hero, odds.chance, note) if odds.chance else None

    def attempt(self, delve: Delve, trial: Trial, hero: Adventurer) -> bool:
        if trial.purpose in ("search", "listen"):
            return pace.in_secret(delve, trial.purpose, _sixths(delve, trial))
        return roll(delve, hero, _odds(trial, hero))
