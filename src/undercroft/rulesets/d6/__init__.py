"""The rules that the D6 chapter on mazes was written for: die codes, the Wild Die and Fate Points.

Its figures and wording are in `data/`, which is Open Game Content.
"""

from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import DATA
from undercroft.rulesets.d6.exploring import Resources
from undercroft.rulesets.d6.fight.combat import Rounds
from undercroft.rulesets.d6.fight.state import Affray
from undercroft.rulesets.d6.fortunes import Hazards
from undercroft.rulesets.d6.house import HOUSE_RULES
from undercroft.rulesets.d6.party.characters import Adventurers
from undercroft.rulesets.d6.reference import Rulebook
from undercroft.rulesets.d6.stocking.stocker import Gamemaster
from undercroft.rulesets.d6.tactics import Prudence
from undercroft.rulesets.d6.town import Market
from undercroft.rulesets.d6.trials import SkillRolls

RULESET = Ruleset(
    name="d6",
    title="Wild Die Fantasy",
    blurb="Handfuls of dice with one Wild among them, and Fate Points for the moment that counts.",
    hero=Adventurer,
    fight=Affray,
    phrases=DATA.phrases,
    characters=Adventurers(),
    trials=SkillRolls(),
    fortunes=Hazards(),
    combat=Rounds(),
    exploring=Resources(),
    town=Market(),
    stocking=Gamemaster(),
    tactics=Prudence(),
    reference=Rulebook(),
    house_rules=HOUSE_RULES,
)
