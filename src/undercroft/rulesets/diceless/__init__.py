"""Diceless Dungeons: talents, wounds that the players assign, and no dice at all."""

from undercroft.crawl.toolkit import Ruleset
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import DATA
from undercroft.rulesets.diceless.exploring.explorer import DicelessExploring
from undercroft.rulesets.diceless.fight.combat import DicelessCombat
from undercroft.rulesets.diceless.fight.state import DicelessFight
from undercroft.rulesets.diceless.house import HOUSE_RULES
from undercroft.rulesets.diceless.migrations import MIGRATIONS
from undercroft.rulesets.diceless.party.characters import DicelessCharacters
from undercroft.rulesets.diceless.perils.fortunes import DicelessFortunes
from undercroft.rulesets.diceless.records import DicelessRecords
from undercroft.rulesets.diceless.reference import DicelessReference
from undercroft.rulesets.diceless.stocking.stocker import DicelessStocking
from undercroft.rulesets.diceless.tactics.player import DicelessTactics
from undercroft.rulesets.diceless.town.travel import DicelessTravel
from undercroft.rulesets.diceless.town.visits import DicelessTown
from undercroft.rulesets.diceless.trials.attempts import DicelessTrials

RULESET = Ruleset(
    name="diceless",
    title="Diceless Dungeons",
    blurb="No dice at all: every fight has a hidden price, and you choose who pays it.",
    hero=Adventurer,
    fight=DicelessFight,
    phrases=DATA.phrases,
    characters=DicelessCharacters(),
    trials=DicelessTrials(),
    fortunes=DicelessFortunes(),
    combat=DicelessCombat(),
    exploring=DicelessExploring(),
    town=DicelessTown(),
    travel=DicelessTravel(),
    stocking=DicelessStocking(),
    tactics=DicelessTactics(),
    reference=DicelessReference(),
    dice=False,
    house_rules=HOUSE_RULES,
    records=DicelessRecords,
    migrations=MIGRATIONS,
)
