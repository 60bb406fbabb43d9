"""The rules in words, for look-up and for the printed key."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from pydantic import JsonValue

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import AreaRule, Skill
from undercroft.crawl.protocol.portrait import PlainWords, Portrait

ListingRow = dict[str, JsonValue]
"""Has a `name`, a `source` ("book" or "undercroft") and a `text`, besides its own figures."""


class Topic(Struct, frozen=True):
    title: str
    text: str
    """Plain text. A blank line parts paragraphs."""
    summary: bool = False
    """It goes on the one-page summary, whose topics come to 650 words at most."""


class Reference(ABC):
    wandering = "One comes whenever the rules have a rest disturbed."
    """When wandering monsters come, as the key prints it: with the roll, if there is one."""
    has_figures = True
    """False only of the one that prints an adventure with no system."""

    @abstractmethod
    def listing(self) -> dict[str, list[ListingRow]]:
        """What `rules --json` prints, from the data that play uses. It has `monsters`."""

    @abstractmethod
    def topics(self) -> Sequence[Topic]: ...

    @abstractmethod
    def test(self, test: Test, level: int) -> str:
        """As the key prints it: "Might check at +2"."""

    def procedure(self, purpose: str, test: Test, level: int) -> str:
        """The same, where the rules have their own roll for this `Trial.purpose`: "2 in 6"."""
        return self.test(test, level)

    @abstractmethod
    def harm(self, harm: Harm, level: int) -> str:
        """As the key prints it: "1d6 damage"."""

    @abstractmethod
    def heal(self, heal: Heal, level: int) -> str:
        """As the key prints it: "2d6 hit points"."""

    @abstractmethod
    def stat_lines(self, group: Group) -> list[str]:
        """All that a referee needs to run the group. Raises `RuleError` if it is unplayable."""

    def as_listed(self, kind: Creatures) -> bool:
        """Whether its figures are those that `listing` has for its species."""
        row = self.listed_monsters.get(kind.name)
        figures = (item for item in kind.numbers.items() if item[0] != "text")
        return row is not None and all(row.get(name, value) == value for name, value in figures)

    @cached_property
    def listed_monsters(self) -> dict[str, ListingRow]:
        return {str(row["name"]): row for row in self.listing()["monsters"]}

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        """What it comes to in this game, as the key prints it: "-2 on Agility checks"."""
        return ""

    def area_rule(self, rule: AreaRule) -> str:
        """What it comes to in this game, as the key prints it: "+6 to attacks"."""
        return ""

    def gear(self, item: Item) -> str:
        """What a `gear` item does. Raises `RuleError` if it is unplayable."""
        return item.text

    def skill(self, skill: Skill) -> str:
        return skill

    @property
    def plain_words(self) -> PlainWords:
        return PlainWords()

    def portrait(self, group: Group, kind: Creatures) -> Portrait | None:
        """For printing with no system. With None, only the threat and the scene's powers are."""
        return None

    def plain_gear(self, item: Item) -> tuple[str, str]:
        """A `gear` item's name and what it does, for printing with no system."""
        return item.name, ""

    def money(self, coins: int) -> str:
        return english.counted(coins, "coin")

    def coinage(self) -> dict[str, float]:
        """What each coin that a written key may name is worth, in those that `money` counts."""
        metals = {"platinum": 50, "gold": 10, "electrum": 5, "silver": 1, "copper": 0.1}
        return {**metals, "pound": 20, "shilling": 1, "penny": 0.1, "coin": 1}

    def notice(self) -> str:
        """A licence notice that must go with whatever prints these rules."""
        return ""
