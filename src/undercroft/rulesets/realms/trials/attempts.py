"""The adventure's tests, as ability checks."""

from undercroft.adventure.vocabulary import ATTRIBUTE_OF, AreaRule, Band, Skill
from undercroft.crawl.toolkit import Phrase, Prospect, Trial, Trials, surroundings
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import Ability
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.odds import at_most
from undercroft.rulesets.realms.records import RealmsRecords
from undercroft.rulesets.realms.trials import checks

EDGE = 2
# The best of the party makes each test, and the best of four scores is about 14. With these, such
# a character passes a moderate test two times in three.
_BANDS: dict[Band, int] = {
    "very easy": 1,
    "easy": -1,
    "moderate": -3,
    "difficult": -5,
    "very difficult": -7,
    "heroic": -9,
}
_ABILITY: dict[str, Ability] = {
    "physique": "might",
    "agility": "agility",
    "coordination": "agility",
}
_EXCEPTIONS: dict[str, Ability] = {
    **dict.fromkeys(("intimidation", "command", "mettle", "animal handling"), "might"),
    **dict.fromkeys(("traps", "devices", "crafting", "artist"), "agility"),
    **dict.fromkeys(("bluff", "disguise", "gambling", "hide", "streetwise"), "agility"),
}
_SIZES = ("shrunk", "enlarged")
_STEALTH = ("stealth", "hide")
_TALK = ("bluff", "charm", "persuasion", "command", "intimidation", "trading", "speaking")
_BY_EYE = ("search", "investigation", "tracking", "traps", "marksmanship", "reading/writing")
_BY_HAND = ("lockpicking", "sleight of hand", "devices", "crafting", "traps", "healing")
_ON_FOOT = ("running", "jumping", "acrobatics", "climbing", "swimming")

_KNACKS: dict[str, dict[str, int]] = {
    "dwarf": {"traps": 2, "navigation": 20},
    "elf": {"stealth": 1},
    "halfling": dict.fromkeys(_STEALTH, 2),
    "wizard": dict.fromkeys(("scholar", "cultures", "reading/writing"), 2),
    "priest": dict.fromkeys(("healing", "persuasion"), 2),
    "marked": dict.fromkeys(_TALK, -2),
    "shrunk": {"stealth": 2, "hide": 2, "contortion": 4, "lifting": -4},
    "enlarged": {"stealth": -2, "hide": -2, "contortion": -4, "lifting": 4, "intimidation": 2},
    "disguised": dict.fromkeys(("stealth", "bluff", "disguise"), 4),
    "invisible": dict.fromkeys((*_STEALTH, "sleight of hand"), 6),
    "flying": dict.fromkeys(("climbing", "jumping", "flying", "acrobatics"), 20),
    "hasted": {"running": 4},
}
"""What a race, a career or a condition adds to a skill."""
_SURROUNDINGS: dict[AreaRule, dict[str, int]] = {
    "no-sight": dict.fromkeys(_BY_EYE, -2),
    "no-hearing": {**dict.fromkeys(_TALK, -2), "stealth": 2},
    "no-touch": dict.fromkeys(_BY_HAND, -2),
    "slow": dict.fromkeys(_ON_FOOT, -2),
    "weightless": {"lifting": 4, "jumping": 4, "climbing": 4, "running": -2, "throwing": -2},
    "wet": {"climbing": -2, "reading/writing": -2},
}


def ability_for(skill: Skill) -> Ability:
    return _EXCEPTIONS.get(skill) or _ABILITY.get(ATTRIBUTE_OF[skill], "understanding")


def difficulty(band: Band, level: int) -> int:
    """It offsets the level modifier, so that a band means the same on every floor."""
    return _BANDS[band] + 5 - level


class RealmsTrials(Trials[Adventurer, RealmsFight, RealmsRecords]):
    def prospect(self, delve: Delve, trial: Trial) -> Prospect[Adventurer]:
        ability, shared = ability_for(trial.skill), _circumstances(delve, trial)
        best, highest = delve.state.heroes[0], -1000
        for hero in delve.able():
            target = checks.check_target(delve, hero, ability, shared + _knack(hero, trial))
            if target > highest:
                best, highest = hero, target
        return Prospect(best, at_most(highest), Phrase("test", (best.name, ability)))

    def attempt(self, delve: Delve, trial: Trial, hero: Adventurer) -> bool:
        help = _circumstances(delve, trial) + _knack(hero, trial)
        # Luck is kept for failures that cost something, so that its question does not nag.
        luck = trial.purpose not in ("search", "listen")
        return checks.check(delve, hero, ability_for(trial.skill), help, luck=luck)


def chance(delve: Delve, trial: Trial, hero: Adventurer) -> float:
    help = _circumstances(delve, trial) + _knack(hero, trial)
    return at_most(checks.check_target(delve, hero, ability_for(trial.skill), help))


def _circumstances(delve: Delve, trial: Trial) -> int:
    level = 5 if delve.house["literal-checks"] else delve.floor.level
    help = difficulty(trial.band, level) + EDGE * trial.edge
    for held in delve.area.rules:
        if held.rule in _SURROUNDINGS and delve.ruled(held.rule):
            help += _SURROUNDINGS[held.rule].get(trial.skill, 0)
    if trial.skill in _BY_EYE and trial.purpose != "listen":
        help -= {"dark": 2, "darkvision": 1}.get(surroundings.light(delve), 0)
    elif trial.skill in _ON_FOOT and delve.records.overloaded:
        help -= 2
    return help


def _knack(hero: Adventurer, trial: Trial) -> int:
    skill, help = trial.skill, 0
    for source in (hero.race, hero.career):
        if source in _KNACKS:
            help += _KNACKS[source].get(skill, 0)
    if trial.purpose == "search" and hero.race in ("dwarf", "elf"):
        help += 2
    if hero.title and skill in _TALK:
        help += 1
    for condition in hero.conditions:
        if skill == "lifting" and condition.name in _SIZES and "damage" not in condition.skill:
            continue  # Change Form alters size alone. A size that alters damage alters strength.
        if condition.name in _KNACKS:
            help += _KNACKS[condition.name].get(skill, 0)
        elif condition.skill == skill:
            help += condition.amount
    return help
