"""Diceless Dungeons: talents, wounds that the players assign, and no dice at all."""

from undercroft.crawl.protocol.ruleset import HouseRule, Ruleset
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.events import PHRASES
from undercroft.rulesets.diceless.exploring import Turns
from undercroft.rulesets.diceless.fight.combat import Rounds
from undercroft.rulesets.diceless.fight.state import Skirmish
from undercroft.rulesets.diceless.fortunes import Perils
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
    phrases=PHRASES,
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
    house_rules=(
        HouseRule("dice", "Roll a die for each round and each test.", at_start=True),
        HouseRule("apprentices", "Allow sorcerers' apprentices.", (True, False)),
        HouseRule("lightning-cap", "Lightning lowers a foe by two ranks at most.", at_start=True),
        HouseRule("tenth-wound-kills", "The tenth wound kills, and not the eleventh."),
        HouseRule("volleys-stack", "Every archer gets a volley."),
        HouseRule("volleys-in-the-dark", "A volley needs 50 feet, but no light beyond a torch."),
        HouseRule("quiet-rest", "No intruders come while the party rests."),
        HouseRule("replace-martyrs", "A heroic death is replaced as soon as any other."),
    ),
)
