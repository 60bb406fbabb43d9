"""The one module of `crawl` and `engine` that a rule set imports.

The classes are what a rule set subclasses, fills in and is handed. The names in lower case that
are modules hold the rules that it may call: `clock.spend`, `party.bury`, `fighting.end`.
"""

from undercroft.crawl import (
    clock,
    describing,
    inventory,
    menus,
    paper,
    party,
    surroundings,
    torches,
)
from undercroft.crawl.catalogue import Catalogue
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.delve import Delve
from undercroft.crawl.events import (
    Afflicted,
    AttackRoll,
    Did,
    Fought,
    Narrated,
    Noted,
    PartyChanged,
    Recovered,
    Sold,
    Suffered,
    Used,
    Won,
)
from undercroft.crawl.menus import NEVER_MIND, Use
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
from undercroft.crawl.protocol.characters import (
    Blank,
    Characters,
    Meter,
    Sheet,
    Supplies,
    check_range,
)
from undercroft.crawl.protocol.combat import Battle, Combat, Foe, Opening
from undercroft.crawl.protocol.exploring import Aim, Exploring, Means
from undercroft.crawl.protocol.fortunes import Fortunes
from undercroft.crawl.protocol.reference import Entry, Reference, Topic
from undercroft.crawl.protocol.ruleset import HouseRule, Ruleset
from undercroft.crawl.protocol.species import Mind, Species
from undercroft.crawl.protocol.stocking import (
    OWN_PREFIX,
    Brief,
    Frame,
    Hoard,
    Muster,
    Order,
    Stocking,
)
from undercroft.crawl.protocol.tactics import BotStyle, Tactics
from undercroft.crawl.protocol.town import Town
from undercroft.crawl.protocol.trials import Prospect, Trial, Trials
from undercroft.crawl.state import Condition, Fight, Hero, Legacy
from undercroft.crawl.view import GroupView, View
from undercroft.engine.choices import About, Move, Option, Question, free_text, yes_or_no
from undercroft.engine.events import REFEREE, Event
from undercroft.engine.phrases import Phrasebook
from undercroft.engine.streams import Stream
from undercroft.engine.table import Asking, Table

# fmt: off
__all__ = [
    "NEVER_MIND", "OWN_PREFIX", "REFEREE", "About", "Afflicted", "Aim", "Asking", "AttackRoll",
    "Battle", "Blank", "BotStyle", "Brief", "Catalogue", "Characters", "Combat", "Condition",
    "Delve", "Did", "Entry", "Event", "Exploring", "Fight", "Foe", "Fortunes", "Fought", "Frame",
    "GroupView", "Hero", "Hoard", "HouseRule", "Legacy", "Means", "Meter", "Mind", "Move", "Muster",
    "Narrated", "Noted", "Opening", "Option", "Order", "PartyChanged", "Phrasebook", "Problem",
    "Prospect", "Question", "Recovered", "Reference", "Ruleset", "Sheet", "Sold", "Species",
    "Stocking", "Stream", "Suffered", "Supplies", "Table", "Tactics", "Topic", "Town", "Trial",
    "Trials", "Use", "Used", "View", "Won", "check_range", "clock", "describing", "doors",
    "examining", "features", "fighting", "free_text", "from_plain", "inventory", "meeting", "menus",
    "paper", "party", "problems", "reactions", "surroundings", "to_plain", "torches", "town",
    "travelling", "yes_or_no",
]
# fmt: on
