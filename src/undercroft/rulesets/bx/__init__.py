"""The Basic and Expert rules of 1981, for levels 1 to 6. All of `data/` is Open Game Content."""

from undercroft.crawl.toolkit import HouseRule, Ruleset

from . import characters, combat, explorer, fortunes, reference, stocking, tactics, town, trials
from .adventurer import Adventurer
from .catalogue import DATA
from .state import BxFight, BxRecords

_WANDERERS = "The turns between checks for wanderers. The usual is 2, or 6 where there are patrols."
RULESET = Ruleset(
    name="bx",
    title="Basic and Expert",
    blurb="The old-school game of 1981: seven classes, a d20, and gold for experience.",
    hero=Adventurer,
    fight=BxFight,
    phrases=DATA.phrases,
    characters=characters.BxCharacters(),
    trials=trials.BxTrials(),
    fortunes=fortunes.BxFortunes(),
    combat=combat.BxCombat(),
    exploring=explorer.BxExploring(),
    town=town.BxTown(),
    stocking=stocking.BxStocking(),
    tactics=tactics.BxTactics(),
    reference=reference.BxReference(),
    house_rules=(
        HouseRule("wanderers", _WANDERERS, ("usual", 2, 6, "never")),
        HouseRule("encumbrance", "Armour and treasure slow the party.", (True, False)),
        HouseRule("weapon-damage", "Each weapon has its own die, and not 1d6.", (True, False)),
        HouseRule("reroll", "A first Hit Die of 1 or 2 is rerolled.", (True, False), at_start=True),
    ),
    records=BxRecords,
    travel=town.BxTravel(),
)
