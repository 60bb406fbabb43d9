"""The one module of `crawl` and `engine` that a rule set imports.

The classes are what a rule set subclasses, fills in and is handed. The names in lower case that
are modules hold the rules that it may call: `clock.spend`, `party.bury`, `fighting.end`.
"""

from undercroft.adventure.vocabulary import Mind
from undercroft.crawl import (
    clock,
    describing,
    errands,
    informing,
    inventory,
    layout,
    menus,
    paper,
    party,
    props,
    quarter,
    remains,
    shops,
    surroundings,
    threats,
    torches,
)
from undercroft.crawl.catalogue import Catalogue, CatalogueReference
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.delve import Delve
from undercroft.crawl.encounters import spaces
from undercroft.crawl.encounters.budget import Budget
from undercroft.crawl.encounters.costs import AS_WRITTEN, CostTable
from undercroft.crawl.encounters.search import Rank, Search
from undercroft.crawl.encounters.sparring import Cost
from undercroft.crawl.events import (
    Afflicted,
    AttackRoll,
    Narrated,
    PartyChanged,
    Recovered,
    SimpleEvent,
    Sold,
    Used,
)
from undercroft.crawl.foes import NamedFoe, find_foe, foe_id, is_foe, name_all, name_foe
from undercroft.crawl.menus import NEVER_MIND, Use
from undercroft.crawl.migrating import SavedState, Version1, from_version_1
from undercroft.crawl.moves import (
    doors,
    examining,
    features,
    fighting,
    meeting,
    problems,
    reactions,
    town,
    travelling,
)
from undercroft.crawl.moves.problems import Problem
from undercroft.crawl.protocol.characters import Blank, Characters, Limits, Meter, Sheet, Supplies
from undercroft.crawl.protocol.combat import Battle, Combat, Foe, Opening
from undercroft.crawl.protocol.exploring import Aim, Exploring, Means
from undercroft.crawl.protocol.fortunes import Fortunes
from undercroft.crawl.protocol.guise import Guise, roll_call, weapon_of
from undercroft.crawl.protocol.old_school import Conversion, OldMonster
from undercroft.crawl.protocol.portrait import PlainWords, Portrait
from undercroft.crawl.protocol.reference import ListingRow, Reference, Topic
from undercroft.crawl.protocol.ruleset import HouseRule, Ruleset
from undercroft.crawl.protocol.species import Species
from undercroft.crawl.protocol.stocking import (
    OWN_PREFIX,
    Brief,
    Frame,
    Hoard,
    Muster,
    Order,
    Stocking,
)
from undercroft.crawl.protocol.stunts import Stunt, Stunts
from undercroft.crawl.protocol.tactics import BotStyle, Tactics
from undercroft.crawl.protocol.town import Town
from undercroft.crawl.protocol.travel import Company, Going, Travel, Way
from undercroft.crawl.protocol.trials import Prospect, Trial, Trials
from undercroft.crawl.state import (
    OPPOSITE_SIZE,
    Condition,
    Fight,
    HasConditions,
    Hero,
    Legacy,
    Outcome,
    Records,
)
from undercroft.crawl.turn_order import FightInTurns
from undercroft.crawl.view import GroupView, View
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import (
    LEAST_CHANCE,
    About,
    Intent,
    IntentTag,
    Move,
    Option,
    Phrase,
    Price,
    Question,
    Target,
    Words,
    aimed_move,
    free_text,
    yes_or_no,
)
from undercroft.engine.events import REFEREE, Event
from undercroft.engine.phrases import Phrasebook
from undercroft.engine.streams import Stream
from undercroft.engine.table import DicePrompt, Table

# fmt: off
__all__ = [
    "AS_WRITTEN", "LEAST_CHANCE", "NEVER_MIND", "OPPOSITE_SIZE", "OWN_PREFIX", "REFEREE", "About",
    "Afflicted", "Aim", "AttackRoll", "Battle", "Blank", "BotStyle", "Brief", "Budget", "Catalogue",
    "CatalogueReference", "Characters", "Combat", "Company", "Condition", "Conversion", "Cost",
    "CostTable", "Delve", "DicePrompt", "Event", "Exploring", "Fight", "FightInTurns", "Foe",
    "Fortunes", "Frame", "Going", "GroupView", "Guise", "HasConditions", "Hero", "Hoard",
    "HouseRule", "Intent", "IntentTag", "Legacy", "Limits", "ListingRow", "Means", "Meter", "Mind",
    "Move", "Muster", "NamedFoe", "Narrated", "OldMonster", "Opening", "Option", "Order", "Outcome",
    "PartyChanged", "Phrase", "Phrasebook", "PlainWords", "Portrait", "Price", "Problem",
    "Prospect", "Question", "Rank", "Records", "Recovered", "Reference", "Ruleset", "SavedState",
    "Search", "Sheet", "SimpleEvent", "Sold", "Species", "Stocking", "Stream",
    "Stunt", "Stunts", "Supplies", "Table",
    "Tactics", "Target", "Topic", "Town", "Travel", "Trial", "Trials", "Use", "Used", "Version1",
    "View", "Way", "Words", "aimed_move", "cached_by_identity", "clock", "describing", "doors",
    "errands", "examining", "features", "fighting", "find_foe", "foe_id", "free_text", "from_plain",
    "from_version_1", "informing", "inventory", "is_foe", "layout", "meeting", "menus", "name_all",
    "name_foe", "paper", "party", "problems", "props", "quarter", "reactions", "remains",
    "roll_call", "shops", "spaces", "surroundings", "threats", "to_plain", "torches", "town",
    "travelling", "weapon_of", "yes_or_no",
]
# fmt: on
