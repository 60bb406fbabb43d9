"""Tests without dice: the right talent passes, and anyone else chooses what to pay."""

from functools import reduce
from typing import NamedTuple

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import ATTRIBUTE_OF, BANDS, AreaRule, Attribute, Skill
from undercroft.crawl.toolkit import Phrase, Prospect, Trial, Trials, Used, clock, surroundings
from undercroft.rulesets.diceless.adventurer import TURN, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import TALENTS, PowerName
from undercroft.rulesets.diceless.events import Did
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.party import kit
from undercroft.rulesets.diceless.records import DicelessRecords
from undercroft.rulesets.diceless.trials import prices, stealth

DIE_TO_BEAT = (0, 4, 5, 6, 6, 6)
TALENT_BANDS = 3
SEARCH_TURNS = 4
_DEMANDS = {"weaker": 1, "equal": 1, "stronger": 2, "overwhelming": 3}

TALENTS_FOR: dict[Skill, tuple[PowerName, ...]] = {
    skill: tuple(talent.name for talent in TALENTS.values() if skill in talent.skills)
    for skill in ATTRIBUTE_OF
}
_HAMPERED_BY_CONDITION: dict[str, Attribute] = {
    "hindered": "agility",
    "marked": "charisma",
    "hungry": "physique",
    "shrunk": "physique",
    "enlarged": "coordination",
}
_HAMPERED_BY_RULE: dict[AreaRule, Attribute] = {
    "no-sight": "acumen",
    "no-hearing": "charisma",
    "no-touch": "coordination",
    "slow": "agility",
}


class Aptitude(NamedTuple):
    """How one character stands with a test."""

    step: int
    """The band that it comes to for them, as an index."""
    hero: Adventurer
    talent: str
    tool: Gear | None


class DicelessTrials(Trials[Adventurer, DicelessFight, DicelessRecords]):
    def prospect(self, delve: Delve, trial: Trial) -> Prospect[Adventurer] | None:
        heroes = delve.able()
        if not heroes:
            return None
        match trial.purpose:
            case "listen":
                return Prospect(heroes[0])
            case "search":
                cunning = next((hero for hero in heroes if hero.has("Cunning")), None)
                turns = 1 if cunning else SEARCH_TURNS
                return Prospect(cunning or heroes[0], note=Phrase("time", (turns * TURN,)))
            case "sneak" | "steal":
                return stealth.prospect(delve, trial)
        foes = surroundings.facing(delve)
        aptitudes = [_aptitude(delve, trial, hero, foes) for hero in heroes]
        step, hero, talent, tool = min(
            aptitudes, key=lambda f: (f.step, not f.talent, -f.hero.wounds_left)
        )
        if trial.purpose == "pick" and not talent:
            return None
        notes = [Phrase("by", (hero.name, talent))] if talent else []
        if tool:
            notes.append(Phrase("with-the", (tool.name,)))
        if strips := talent in TALENTS and TALENTS[talent].unarmoured and hero.armoured:
            notes.append(Phrase("armour-off"))
        chance: float | None = (7 - DIE_TO_BEAT[step]) / 6 if step else 1.0
        if step and not delve.house["dice"]:
            cost = _price(delve, trial, step, foes)
            notes.append(Phrase("costs-about", (cost.words,)))
            chance = None if prices.ways_to_pay(delve, hero, cost) else 0.0
        note = reduce(lambda first, more: Phrase("also", (first, more)), notes) if notes else ""
        return Prospect(hero, chance, note, (hero.id,) * strips)

    def attempt(self, delve: Delve, trial: Trial, hero: Adventurer) -> bool:
        tell = delve.table.tell
        match trial.purpose:
            case "listen":
                return True
            case "search":
                if hero.has("Cunning"):
                    tell(Used("Cunning"))
                else:
                    clock.spend(delve, (SEARCH_TURNS - 1) * TURN)
                return True
            case "sneak" | "steal":
                creepers = delve.able() if trial.purpose == "sneak" else [hero]
                return stealth.unnoticed(delve, trial, creepers)
        foes = surroundings.facing(delve)
        if foes and foes.alert and trial.purpose == "improvise":
            tell(Did("not-fooled", foes.name))
            return False
        step, _, talent, tool = _aptitude(delve, trial, hero, foes)
        if linguist := _interpreter(delve, trial, foes):
            tell(Used("Linguist"))
            tell(Did("interprets", linguist.name))
        if talent in TALENTS:
            kit.ready_for(delve, hero, TALENTS[talent].name)
            tell(Used(talent))
        if talent:
            tell(Did("talent", hero.name, talent))
        elif tool:
            tell(Did("tool", hero.name, tool.name))
        if step == 0:
            return True
        if not delve.house["dice"]:
            return prices.pay(delve, hero, trial.skill, _price(delve, trial, step, foes))
        (face,) = delve.table.roll(trial.skill, who=hero.id)
        tell(
            Did("rolled-well" if face >= DIE_TO_BEAT[step] else "rolled-ill", hero.name, count=face)
        )
        return face >= DIE_TO_BEAT[step]


def _price(delve: Delve, trial: Trial, step: int, foes: Group | None) -> prices.PriceToPass:
    if foes is None:
        return prices.price(trial.skill, step)
    return prices.price(trial.skill, step, len(delve.living()) * _DEMANDS[foes.threat])


def _aptitude(delve: Delve, trial: Trial, hero: Adventurer, foes: Group | None) -> Aptitude:
    skill, attribute = trial.skill, ATTRIBUTE_OF[trial.skill]
    step = BANDS.index(trial.band) - trial.edge
    talent = ""
    for name in TALENTS_FOR[skill]:
        if hero.has(name) and _applies(delve, hero, name, skill):
            talent = name
            break
    for condition in hero.conditions:
        if condition.name == "gifted" and condition.skill == skill:
            talent = talent or "a sudden gift"
        elif condition.name == "dulled" and condition.skill == skill:
            talent, step = "", step + 1
        else:
            step += (
                condition.name == "cursed"
                or _HAMPERED_BY_CONDITION.get(condition.name) == attribute
            )
    if delve.area.rules:
        step += sum(
            delve.ruled(rule)
            for rule, hampered in _HAMPERED_BY_RULE.items()
            if hampered == attribute
        )
        step -= delve.ruled("weightless") and attribute in ("agility", "physique")
    tool = None if talent else kit.tool_for(delve, hero, skill)
    step -= TALENT_BANDS if talent else tool is not None
    if foes:
        # Skill gets better terms, but those who bar the way always cost something.
        step += 1
        step -= _interpreter(delve, trial, foes) is not None
        step -= prices.social(skill) and foes.id in delve.records.understood
    return Aptitude(max(int(bool(foes)), min(step, len(BANDS) - 1)), hero, talent, tool)


def _interpreter(delve: Delve, trial: Trial, foes: Group | None) -> Adventurer | None:
    return avoiding_fights.interpreter(delve, foes) if foes and prices.social(trial.skill) else None


def _applies(delve: Delve, hero: Adventurer, talent: PowerName, skill: Skill) -> bool:
    if talent == "Gregarious":
        return not (delve.records.oathbroken or hero.condition("marked"))
    return skill != "lockpicking" or any(h.holding("lock-pick") for h in delve.present())
