"""A rule set as a whole, and how one is found by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import entry_points
from typing import Generic

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.codec import Codec
from undercroft.crawl.events import PHRASES
from undercroft.crawl.migrating import Migration
from undercroft.crawl.protocol.characters import Characters
from undercroft.crawl.protocol.combat import Combat
from undercroft.crawl.protocol.exploring import Exploring
from undercroft.crawl.protocol.fortunes import Fortunes
from undercroft.crawl.protocol.reference import Reference
from undercroft.crawl.protocol.stocking import Stocking
from undercroft.crawl.protocol.tactics import Tactics
from undercroft.crawl.protocol.town import Town
from undercroft.crawl.protocol.travel import Travel
from undercroft.crawl.protocol.trials import Trials
from undercroft.crawl.state import F_co, H_co, R_co, Records
from undercroft.engine.phrases import Narrator, Phrasebook
from undercroft.errors import OptionError

ENTRY_POINTS = "undercroft.rulesets"
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@dataclass(frozen=True)
class HouseRule:
    name: str
    text: str
    choices: tuple[bool | int | str, ...] = (False, True)
    """The first is the default."""
    at_start: bool = False
    """Offered while the party gathers, as well as when the adventure is made."""

    def read(self, value: bool | int | str) -> bool | int | str:
        """The choice that `value` stands for, which may be as typed: "on", "3"."""
        typed = str(value).strip().lower()
        for choice in self.choices:
            if typed == str(choice).lower() or _SWITCH.get(typed) is choice:
                return choice
        known = english.listed(map(spoken, self.choices), "or")
        raise OptionError(f"The house rule {self.name} cannot be {value!r}. Use {known}.")


CLOCK = HouseRule("clock", "The story's clock runs, and things get worse with time.", (True, False))


def spoken(choice: bool | int | str) -> str:
    return ("on" if choice else "off") if isinstance(choice, bool) else str(choice)


@dataclass(frozen=True)
class Ruleset(Generic[H_co, F_co, R_co]):
    name: str
    title: str
    blurb: str
    """One sentence for someone who is choosing a game."""
    hero: type[H_co]
    fight: type[F_co]
    phrases: Phrasebook
    characters: Characters[H_co, F_co, R_co]
    trials: Trials[H_co, F_co, R_co]
    fortunes: Fortunes[H_co, F_co, R_co]
    combat: Combat[H_co, F_co, R_co]
    exploring: Exploring[H_co, F_co, R_co]
    town: Town[H_co, F_co, R_co]
    stocking: Stocking[H_co]
    tactics: Tactics[H_co]
    reference: Reference
    house_rules: tuple[HouseRule, ...] = ()
    dice: bool = True
    """Whether players roll dice as a matter of course."""
    records: type[R_co] | None = None
    """Each of its fields needs a default."""
    migrations: tuple[Migration, ...] = ()
    """The first turns a saved state of version 1 into version 2, and so on."""
    travel: Travel[H_co, F_co, R_co] = field(default_factory=Travel)

    def __post_init__(self) -> None:
        """Every game has the crawl's own house rule."""
        if all(rule.name != CLOCK.name for rule in self.house_rules):
            object.__setattr__(self, "house_rules", (*self.house_rules, CLOCK))

    def new_records(self) -> Records:
        return (self.records or Records)()

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.hero, self.fight, self.records or Records)

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator((PHRASES, self.phrases), self.reference.money)

    def house(self, chosen: Mapping[str, bool | int | str]) -> HouseRules:
        """Every house rule's value, given those that were chosen."""
        values = {rule.name: rule.choices[0] for rule in self.house_rules}
        for name, value in chosen.items():
            rule = next((rule for rule in self.house_rules if rule.name == name), None)
            if rule is None:
                known = f"Use {english.listed(values, 'or')}."
                raise OptionError(f"{self.title} has no house rule {name!r}. {known}")
            values[name] = rule.read(value)
        return values

    def unusual(self, house: HouseRules) -> HouseRules:
        """Those of these house rules that differ from the defaults."""
        usual = self.house({})
        return {name: value for name, value in house.items() if value != usual.get(name)}


@cache
def ruleset_names() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group=ENTRY_POINTS).names))


@cache
def find_ruleset(name: str) -> Ruleset:
    for entry in entry_points(group=ENTRY_POINTS, name=name):
        ruleset: Ruleset = entry.load()
        return ruleset
    known = english.listed(ruleset_names(), "or")
    raise OptionError(f"There is no rule set called {name!r}. Use {known}.")
