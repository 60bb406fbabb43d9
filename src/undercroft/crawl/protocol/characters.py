"""Making characters, and showing them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import F, H, R
from undercroft.engine.streams import Stream


class Meter(Struct):
    """Something that runs out, shown as a bar: `value` of `maximum` is left."""

    name: str
    value: int
    maximum: int


class Sheet(Struct):
    """A character as the browser, the terminal and print show one."""

    calling: str
    """In a few words: "Dwarf warrior, level 3"."""
    meters: list[Meter]
    """The first is health."""
    stats: list[tuple[str, str]] = []
    sections: list[tuple[str, list[str]]] = []
    """Headed lists: gear, talents, spells, story."""
    conditions: list[str] = []


class Blank(NamedTuple):
    """One line of a paper character sheet."""

    name: str
    label: str
    choices: tuple[str, ...] = ()
    example: str = ""


class Supplies(NamedTuple):
    coins: int = 0
    torches: int = 0
    rations: int = 0


class Limits(NamedTuple):
    """What a human referee may set one of a character's or a foe's numbers to."""

    least: int = 0
    most: int = 100_000


class Characters(ABC, Generic[H, F, R]):
    """The crawl gives each character its `id`, so any will do when one is made."""

    blanks: Sequence[Blank] = ()
    """What `from_paper` reads."""
    highest_level = 10

    @abstractmethod
    def ready_made(self, stream: Stream, size: int, level: int, house: HouseRules) -> list[H]:
        """A party that works together, with different names, geared for `level`."""

    def part_spent(self, stream: Stream, hero: H) -> None:
        """Take away what a fresh character would have used up by a day's usual fight.

        The costs of fights are measured after this. Without it, one great spell wins them all.
        """

    def create(self, delve: Delve[H, F, R], level: int) -> H:
        """Make one character step by step, rolling and asking at the table."""
        stream = Stream("character", *delve.table.roll("character", 4))
        return self.ready_made(stream, 1, level, delve.house)[0]

    @abstractmethod
    def from_paper(self, paper: Mapping[str, str], house: HouseRules) -> H:
        """A character typed in from paper. Raises `RuleError` with the rule that it breaks."""

    def vet(self, hero: H, house: HouseRules) -> None:
        """Raise `RuleError` if a character read from a file could not be played."""

    def outfit(self, hero: H) -> Supplies:
        """What a new character adds to the common stock. It may take that off the sheet."""
        return Supplies(torches=2, rations=7)

    def level(self, party: Sequence[H]) -> int:
        """The level that an adventure for this party should be stocked for."""
        return 1

    def experience(self, hero: H) -> str:
        """How far they have come, in a few words: "level 2, with 40 experience"."""
        return ""

    @abstractmethod
    def sheet(self, hero: H, house: HouseRules) -> Sheet: ...

    @abstractmethod
    def traits(self, delve: Delve[H, F, R], hero: H) -> Collection[Trait]:
        """Asked often, so keep it quick."""

    def refusal(self, delve: Delve[H, F, R], typed: str) -> str:
        """The rule that forbids what a player asked for, by id or in words, if one does."""
        return ""

    def numbers(self, hero: H) -> dict[str, int]:
        """What a human referee may change, health first. Each name is its label, in snake case."""
        return {name: value for name, value in asdict(hero).items() if type(value) is int}

    def limits(self, delve: Delve[H, F, R], hero: H, name: str) -> Limits:
        return Limits()

    def set_number(self, delve: Delve[H, F, R], hero: H, name: str, value: int) -> None:
        """Change one of `numbers` within its `limits`, and whatever follows from it."""
        setattr(hero, name, value)
