"""Half-Remembered Realms."""

from undercroft.crawl.toolkit import Ruleset
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import DATA
from undercroft.rulesets.realms.exploring.explorer import RealmsExploring
from undercroft.rulesets.realms.fight.combat import RealmsCombat
from undercroft.rulesets.realms.fight.state import RealmsFight
from undercroft.rulesets.realms.house import HOUSE_RULES
from undercroft.rulesets.realms.migrations import MIGRATIONS
from undercroft.rulesets.realms.party.characters import RealmsCharacters
from undercroft.rulesets.realms.perils.fortunes import RealmsFortunes
from undercroft.rulesets.realms.records import RealmsRecords
from undercroft.rulesets.realms.reference import RealmsReference
from undercroft.rulesets.realms.stocking.stocker import RealmsStocking
from undercroft.rulesets.realms.tactics.player import RealmsTactics
from undercroft.rulesets.realms.town.travel import RealmsTravel
from undercroft.rulesets.realms.town.visits import RealmsTown
from undercroft.rulesets.realms.trials.attempts import RealmsTrials

RULESET = Ruleset(
    name="realms",
    title="Half-Remembered Realms",
    blurb="Warriors, priests and wizards roll 3d6, trust to Luck, and gain a level a floor.",
    hero=Adventurer,
    fight=RealmsFight,
    phrases=DATA.phrases,
    characters=RealmsCharacters(),
    trials=RealmsTrials(),
    fortunes=RealmsFortunes(),
    combat=RealmsCombat(),
    exploring=RealmsExploring(),
    town=RealmsTown(),
    travel=RealmsTravel(),
    stocking=RealmsStocking(),
    tactics=RealmsTactics(),
    reference=RealmsReference(),
    house_rules=HOUSE_RULES,
    records=RealmsRecords,
    migrations=MIGRATIONS,
)
