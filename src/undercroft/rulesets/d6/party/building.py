"""The limits on a new character, and reading skills as people write them."""

import re

from undercroft import english
from undercroft.crawl.toolkit import paper
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import Adventurer, parent, specialization
from undercroft.rulesets.d6.catalogue import ATTRIBUTE_OF, ATTRIBUTES, EXTRANORMAL, SKILLS

DIE = codes.PIPS_IN_A_DIE
ATTRIBUTE_PIPS, SKILL_PIPS = 18 * DIE, 7 * DIE
LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE, MOST_IN_A_SKILL = DIE, 5 * DIE, 3 * DIE
BASE_BODY = 20
SKILL_NAMES = [skill for skill, attribute in ATTRIBUTE_OF.items() if skill != attribute]
_SKILL = re.compile(r"([^\d+:=(]+)(?:\(([^()]+)\))?\s*[:=]?\s*(\+?)\s*(\d.*)")
_SPECIALIZED = 3
"""So many pips of specializations cost one of skills."""


def read_skills(hero: Adventurer, text: str) -> dict[str, int]:
    """ "dodge +1D" is what training adds, and "dodge 4D" is the whole code."""
    written = []
    for entry in paper.entries(text):
        if len(entry) > 2 * paper.LONGEST_NAME or not (match := _SKILL.fullmatch(entry)):
            raise RuleError(f"Write a skill like 'dodge +1D' or 'dodge 4D+1', not {entry[:40]!r}.")
        written.append(match)
    skills: dict[str, int] = {}
    # A specialization builds on its skill, wherever in the list that stands.
    for match in sorted(written, key=lambda match: bool(match[2])):
        name = paper.one_of(match[1], SKILL_NAMES, "skill", {"favour": "favor"})
        base = hero.attributes.get(ATTRIBUTE_OF[name], 0)
        if subject := " ".join((match[2] or "").split()):
            name, base = specialization(name, subject), base + skills.get(name, 0)
        pips = codes.read(match[4]).score - (0 if match[3] else base)
        if pips < 0:
            under = "skill" if subject else "attribute"
            raise RuleError(f"{match[0]} is below its {under}, which is {codes.of_score(base)}.")
        if pips:
            skills[name] = pips
    return skills


def write_skills(skills: dict[str, int]) -> str:
    added = (f"{skill} +{str(codes.of_score(pips)).lstrip('+')}" for skill, pips in skills.items())
    return ", ".join(added)


def check_skills(hero: Adventurer) -> None:
    for skill in map(parent, hero.skills):
        paper.one_of(skill, SKILL_NAMES, "skill")
        if skill not in SKILL_NAMES:
            raise RuleError(f"Write the skill {skill!r} in lower case.")
        if ATTRIBUTE_OF[skill] == EXTRANORMAL and skill not in SKILLS.powers.get(hero.power, ()):
            needs = [power.title() for power, skills in SKILLS.powers.items() if skill in skills]
            raise RuleError(f"{skill.title()} needs dice in {english.listed(needs, 'or')}.")


def check_build(hero: Adventurer) -> None:
    """A veteran's experience may have gone to attributes or to skills."""
    check_skills(hero)
    for attribute in ATTRIBUTES:
        if (
            not LOWEST_ATTRIBUTE
            <= hero.attributes[attribute]
            <= HIGHEST_ATTRIBUTE + hero.experience
        ):
            code = hero.code(attribute)
            raise RuleError(f"{attribute.title()} is {code}. It must be from 1D to 5D.")
    narrow = sum(pips for name, pips in hero.skills.items() if name != parent(name))
    skills = sum(hero.skills.values()) - narrow + -(-narrow // _SPECIALIZED)
    attributes = sum(hero.attributes.values())
    spare = hero.experience - max(0, attributes - ATTRIBUTE_PIPS)
    if spare < 0:
        raise RuleError(
            f"The attributes come to {codes.of_score(attributes)}, and a character of level "
            f"{hero.level} has {codes.of_score(ATTRIBUTE_PIPS + hero.experience)} at most."
        )
    if skills > SKILL_PIPS + spare:
        raise RuleError(
            f"The skills add {codes.of_score(skills)} to their attributes, and a character of "
            f"level {hero.level} has {codes.of_score(SKILL_PIPS + spare)} at most."
        )
    for skill, pips in hero.skills.items():
        if pips > MOST_IN_A_SKILL + spare:
            under = "attribute" if skill == parent(skill) else "skill"
            raise RuleError(f"{english.capital(skill)} is more than 3D over its {under}.")
