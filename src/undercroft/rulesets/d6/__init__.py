"""The rules that the D6 chapter on mazes was written for: die codes, the Wild Die and Fate Points.

Its figures and wording are in `data/`, which is Open Game Content.
"""

from undercroft.crawl.toolkit import Ruleset
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import DATA
from undercroft.rulesets.d6.exploring.explorer import D6Exploring
from undercroft.rulesets.d6.fight.combat import D6Combat
from undercroft.rulesets.d6.fight.state import D6Fight
from undercroft.rulesets.d6.house import HOUSE_RULES
from undercroft.rulesets.d6.migrations import MIGRATIONS
from undercroft.rulesets.d6.party.characters import D6Characters
from undercroft.rulesets.d6.perils.fortunes import D6Fortunes
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.d6.reference import D6Reference
from undercroft.rulesets.d6.stocking.stocker import D6Stocking
from undercroft.rulesets.d6.tactics.player import D6Tactics
from undercroft.rulesets.d6.town.travel import D6Travel
from undercroft.rulesets.d6.town.visits import D6Town
from undercroft.rulesets.d6.trials.attempts import D6Trials

RULESET = Ruleset(
    name="d6",
    title="Wild Die Fantasy",
    blurb="Handfuls of dice with one Wild among them, and Fate Points for the moment that counts.",
    hero=Adventurer,
    fight=D6Fight,
    phrases=DATA.phrases,
    characters=D6Characters(),
    trials=D6Trials(),
    fortunes=D6Fortunes(),
    combat=D6Combat(),
    exploring=D6Exploring(),
    town=D6Town(),
    travel=D6Travel(),
    stocking=D6Stocking(),
    tactics=D6Tactics(),
    reference=D6Reference(),
    house_rules=HOUSE_RULES,
    records=D6Records,
    migrations=MIGRATIONS,
)
