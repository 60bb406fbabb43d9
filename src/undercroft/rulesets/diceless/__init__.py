"""Diceless Dungeons: talents, wounds that the players assign, and no dice at all."""

from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import DATA
from undercroft.rulesets.diceless.exploring import Turns
from undercroft.rulesets.diceless.fight.combat import Rounds
from undercroft.rulesets.diceless.fight.state import Skirmish
from undercroft.rulesets.diceless.fortunes import Perils
from undercroft.rulesets.diceless.house import HOUSE_RULES
from undercroft.rulesets.diceless.party.characters import Adventurers
from undercroft.rulesets.diceless.reference import Rulebook
from undercroft.rulesets.diceless.stocking.stocker import Referee
from undercroft.rulesets.diceless.tactics import Prudence
from undercroft.rulesets.diceless.town.visits import Village
from undercroft.rulesets.diceless.trials import Tests

RULESET = Ruleset(
    name="diceless",
    title="Diceless Dungeons",
    blurb="No dice at all: every fight has a hidden price, and you choose who pays it.",
    hero=Adventurer,
    fight=Skirmish,
    phrases=DATA.phrases,
    characters=Adventurers(),
    trials=Tests(),
    fortunes=Perils(),
    combat=Rounds(),
    exploring=Turns(),
    town=Village(),
    stocking=Referee(),
    tactics=Prudence(),
    reference=Rulebook(),
    dice=False,
    house_rules=HOUSE_RULES,
)
