"""Tests: the difficulty ladder, untrained and aided rolls, and when points are worth offering."""

from functools import cache
from typing import Literal

from undercroft.adventure.vocabulary import Tag
from undercroft.crawl.toolkit import Phrase, Prospect, Trial, Trials, surroundings
from undercroft.rulesets.d6 import codes, events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import SKILLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.d6.trials import modifiers, rolls

# A failed search costs nothing that the players know of, and a door can still be battered.
_WITH_STAKES = ("approach", "improvise", "sneak", "steal", "parley", "referee")
_AIDED = ("approach", "improvise", "force", "parley", "search")
_GOOD_HELP = 0.6
_LARGEST_CROWD = 5
_POOR_ODDS, _GOOD_ODDS = 0.5, 0.7


class D6Trials(Trials[Adventurer, D6Fight, D6Records]):
    def prospect(self, delve: Delve, trial: Trial) -> Prospect[Adventurer] | None:
        able = delve.able() or [delve.foremost()]
        if trial.purpose == "pick":
            able = [hero for hero in able if _has_a_pick(hero)]
        base, best = _difficulty(delve, trial), None
        for hero in able:
            code, difficulty = _terms(delve, trial, hero, base)
            chance = codes.chance(code, difficulty - modifiers.EDGE * trial.edge)
            if best is None or chance > best[0]:
                best = chance, hero, code, difficulty
        if best is None:
            return None
        chance, hero, code, difficulty = best
        shown = Code(code.dice, code.pips + modifiers.EDGE * trial.edge) if code.dice > 0 else "0D"
        return Prospect(
            hero, chance, Phrase("test", (hero.name, trial.skill, str(shown), difficulty))
        )

    def attempt(self, delve: Delve, trial: Trial, hero: Adventurer) -> bool:
        base = _difficulty(delve, trial)
        code, difficulty = _terms(delve, trial, hero, base)
        bonus = modifiers.EDGE * trial.edge
        if trial.purpose in _AIDED and code.dice > 0:
            bonus += _aid(delve, trial, hero, base)
        doubled = code.plus(hero.code(hero.best_for(trial.skill, _subjects(trial.tags))))
        fated = _calls_for_fate(delve, trial, hero, code, doubled, difficulty - bonus)
        passed = rolls.test(
            delve,
            hero,
            trial.skill,
            difficulty,
            code=doubled if fated else code,
            bonus=bonus,
            points=not fated and (trial.purpose in _WITH_STAKES or bool(delve.house["ask-always"])),
        )
        if passed and trial.purpose == "approach":
            advancement.reward_feat(delve, hero, trial.skill, difficulty)
        return passed


def _has_a_pick(hero: Adventurer) -> bool:
    return "lockpicks" in hero.kit or "dagger" in hero.weapons or "small knife" in hero.weapons


def _difficulty(delve: Delve, trial: Trial) -> int:
    number = modifiers.difficulty(trial.band, delve.floor.level)
    if trial.purpose == "sneak":
        number += min(len(delve.present()) - 1, _LARGEST_CROWD)
    needs_eyes = trial.skill in SKILLS.families["sight"] and trial.purpose != "listen"
    if needs_eyes and surroundings.light(delve) == "dark":
        number += modifiers.DARKNESS
    return number


@cache
def _subjects(tags: tuple[Tag, ...]) -> list[str]:
    """Every search is for the hidden, and every pick is at a lock, so neither counts."""
    return [tag for tag in tags if tag not in ("hidden", "lock")]


def _terms(delve: Delve, trial: Trial, hero: Adventurer, base: int) -> tuple[Code, int]:
    subjects = _subjects(trial.tags)
    added = 0 if trial.purpose == "listen" else modifiers.harder(delve, hero, trial.skill, subjects)
    return modifiers.dice(delve, hero, trial.skill, subjects), max(1, base + added)


def _aid(delve: Delve, trial: Trial, hero: Adventurer, base: int) -> int:
    """Half of a helper's margin is added or taken off, so only a likely helper steps in."""
    for helper in delve.able():
        if helper is hero or trial.skill not in helper.skills:
            continue
        code, difficulty = _terms(delve, trial, helper, base)
        if codes.chance(code, difficulty) >= _GOOD_HELP:
            margin = rolls.throw(delve, trial.skill, code, helper) - difficulty
            half = max(1, (abs(margin) + 1) // 2)
            how: Literal["helps", "hinders"] = "helps" if margin >= 0 else "hinders"
            delve.table.tell(events.Tested(helper.name, trial.skill, str(code), half, 0, how))
            return half if margin >= 0 else -half
    return 0


def _calls_for_fate(
    delve: Delve, trial: Trial, hero: Adventurer, code: Code, doubled: Code, needed: int
) -> bool:
    """It is offered only where it would turn poor odds into good ones, at a moment that counts."""
    always = delve.house["ask-always"]
    if not hero.fate or not (always or trial.purpose in _WITH_STAKES):
        return False
    plain, fated = codes.chance(code, needed), codes.chance(doubled, needed)
    if not always and (plain >= _POOR_ODDS or fated < _GOOD_ODDS):
        return False
    at_the_goal = any(feature.kind == "goal" for feature in surroundings.features(delve))
    if not (always or at_the_goal or trial.band in ("very difficult", "heroic")):
        return False
    topic = "fate-goal" if at_the_goal else "fate-test"
    return rolls.spend_fate(delve, hero, topic, trial.skill, f"{plain:.0%}", f"{fated:.0%}")
