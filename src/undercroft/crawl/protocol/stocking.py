"""What the generator asks of a rule set. Here the neutral words get their numbers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar, cast, get_args

from undercroft import english
from undercroft.adventure.contents import Creatures, Item, Numbers
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.adventure.vocabulary import Difficulty, Folk, Mind, Number, Role, Threat, Trait
from undercroft.crawl.protocol.guise import Guise
from undercroft.crawl.protocol.old_school import Conversion, OldMonster
from undercroft.crawl.protocol.species import Species
from undercroft.crawl.state import H
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError

S = TypeVar("S", bound=Species)

OWN_PREFIX = "rules-"
"""Starts the id of all that `Stocking.finish` adds, so that a restock can take it out again."""


@dataclass(frozen=True, slots=True)
class Brief(Generic[H]):
    """The floor that is being stocked, and for whom."""

    party: Sequence[H]
    """As they are when the adventure starts."""
    level: int
    """That they should have on this floor."""
    difficulty: Difficulty
    floor: int
    floors: int
    groups: int
    """How many the floor holds, friendly ones aside."""
    house: HouseRules
    pressure: float = 1.0
    """Scales the strength of every group. Tuning turns it."""
    homebrew: Mapping[str, Species] = field(default_factory=dict)
    """Users' monsters by name, each of the rule set's own `Stocking.species`."""
    closed: frozenset[str] = frozenset()
    """The areas to which `Stocking.finish` may add nothing."""

    @property
    def size(self) -> int:
        """Of the party, without its hirelings."""
        return sum(not hero.hired for hero in self.party) or 1

    def kin(self, bestiary: Mapping[str, S], order: "Order") -> list[S]:
        """The monsters that could meet `order`. A user's takes the place of its namesake."""
        known = self.known(bestiary) if self.homebrew else bestiary
        if order.kind:
            return [known[order.kind]]
        return [monster for monster in known.values() if order.folk in monster.folk]

    def known(self, bestiary: Mapping[str, S]) -> dict[str, S]:
        """The rule set's monsters and the users', by name."""
        return {**bestiary, **cast(Mapping[str, S], self.homebrew)}

    def named(self, bestiary: Mapping[str, S], kind: str) -> S:
        """The monster that a user means by `kind`."""
        known = self.known(bestiary)
        fighters = {english.slug(m.name): m for m in known.values() if m.folk}
        if (monster := known.get(kind) or fighters.get(english.slug(kind))) and monster.folk:
            return monster
        names = english.listed((monster.name for monster in fighters.values()), "or")
        raise OptionError(f"There is no monster {kind!r} to fight. Use {names}.")


@dataclass(frozen=True, slots=True)
class Order:
    """The creatures that a scene calls for."""

    folk: Folk
    threat: Threat
    number: Number = "any"
    role: Role = "ordinary"
    required: bool = False
    """It bars the only way, so it must be beatable with no special means."""
    like: str = ""
    """A bestiary name to use if it suits, so that a faction is of one kind."""
    kind: str = ""
    """A bestiary name to use whether it suits or not."""
    alone: bool = False
    """The scene's words leave no room for an escort."""
    rejected: tuple[str, ...] = ()
    """Bestiary names that would contradict the scene's words, to be used only if no other can."""
    count: int = 0
    """How many of the first kind there should be, if the adventure's words say so already."""
    guise: Guise = field(default_factory=Guise)
    """For the first kind."""
    words: tuple[str, ...] = ()
    """Of which the first kind's name should have one."""
    harmless: bool = False
    """They are no fighters, so should be as few and as feeble as the scene allows."""
    met: tuple[str, ...] = ()
    """Bestiary names that others on the floor have. Any other that suits as well comes first."""


@dataclass(frozen=True, slots=True)
class Muster:
    """The fields of a `Group` that the rule set decides."""

    members: tuple[Creatures, ...]
    """The first kind is the one that the scene names. Any others are its escort."""
    threat: Threat
    """What it really comes to, which may miss the order."""
    mind: Mind = "speaks"
    evil: bool = False
    alert: bool = False
    means: tuple[Trait, ...] = ()
    toll: int = 0
    numbers: Numbers = field(default_factory=dict)
    storied: bool = False
    """It has lore of its own, so is no good as one of a crowd, or as somebody else."""
    implacable: bool = False
    """It cannot be talked to, bought, fooled or crept past, whatever a scene offers."""


@dataclass(frozen=True, slots=True)
class Hoard:
    coins: int = 0
    goods: int = 0
    """The worth of art and gems, which the theme names."""
    gear: tuple[Item, ...] = ()
    """The generator gives each an id of its own."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A game's own setting. `{place}` in a hook stands for the adventure's title."""

    hooks: tuple[str, ...]
    """One of these sentences opens the hook of a story that names no town and no lord."""
    background: str = ""
    towns: tuple[str, ...] = ()
    lords: tuple[str, ...] = ()
    """For a story's `{town}` and `{lord}`. Each lord is a man."""


class Stocking(ABC, Generic[H]):
    layout = "rooms"
    inhabited = 0.5
    """The share of rooms that hold creatures; 0 leaves it to the encounter table."""
    treasure_is_experience = False
    wilderness = False
    """Whether groups are wanted for the road to town."""
    species: type[Species] | None = None
    """The form of a monster in a pack, if users can add any."""

    def rooms(self, stream: Stream) -> int:
        """On a floor, when the user names neither rooms nor hours."""
        return stream.between(10, 15)

    def level(self, start: int, floor: int) -> int:
        """That a party which began at `start` should have on `floor`."""
        return start

    def frame(self, house: HouseRules) -> Frame | None:
        return None

    @abstractmethod
    def muster(self, stream: Stream, brief: Brief[H], order: Order) -> Muster:
        """Must meet every order: any folk, threat and number, for any party."""

    def summon(self, stream: Stream, brief: Brief[H], kind: str, count: int) -> Muster:
        """So many of a monster that a user has named, with the threat that they come to."""
        musters = (
            self.muster(stream, brief, Order(folk, threat, like=kind))
            for threat in get_args(Threat)
            for folk in get_args(Folk)
        )
        fitting = [muster for muster in musters if muster.members[0].name == kind]
        if not fitting:
            raise OptionError(f"{kind!r} does not suit this party. Choose another monster.")
        closest = min(fitting, key=lambda muster: abs(muster.members[0].count - count))
        return replace(closest, members=(closest.members[0].model_copy(update={"count": count}),))

    def bestiary(self) -> Mapping[str, Species]:
        """Its own monsters by name, so that a written key can tell their folk."""
        return {}

    def converted(self, monster: OldMonster) -> Conversion | None:
        """An old-school monster as one of `species`, if these rules can take such."""
        return None

    def knows(self, brief: Brief[H], kind: str) -> bool:
        """Whether `summon` would."""
        try:
            self.summon(Stream(kind), brief, kind, 1)
        except OptionError:
            return False
        return True

    @abstractmethod
    def treasure(self, stream: Stream, brief: Brief[H], shares: Sequence[float]) -> list[Hoard]:
        """The floor's whole treasure, divided in these proportions."""

    def gear(self, name: str) -> Mapping[str, Item]:
        """All that a pack's item can act as, by its plain name, each made to bear `name`."""
        return {}

    def price(self, brief: Brief[H]) -> int:
        """A sum that this party would notice but could pay: a bribe, a stake, an offering."""
        return 10 * brief.level

    def finish(self, stream: Stream, adventure: Adventure, briefs: Sequence[Brief[H]]) -> Adventure:
        """A last pass over the whole: place a cure or a coffin, balance the floor's load."""
        return adventure
