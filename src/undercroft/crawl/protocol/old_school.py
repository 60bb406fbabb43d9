"""A monster as old-school books write it, which each rule set can turn into one of its own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from undercroft.adventure.vocabulary import Power
from undercroft.crawl.protocol.guise import Guise

_FROM_AFAR = re.compile(r"bow|sling|rock|boulder|javelin|dart|thrown|arrow")
_VERBS = {"bite": "bites", "claw": "claws", "sting": "stings", "touch": "touches", "gore": "gores"}


class OldAttack(NamedTuple):
    times: int
    name: str
    """Such as "spear". It may be empty."""
    dice: str
    """Such as "1d6+1", or nothing if it does no damage."""
    mean: float
    rider: str = ""
    """What else its brackets say: "paralysis"."""

    @property
    def ranged(self) -> bool:
        return bool(_FROM_AFAR.search(self.name))

    def __str__(self) -> str:
        effects = " + ".join(filter(None, (self.dice, self.rider)))
        return f"{self.times} × {self.name or 'attack'} ({effects})"


@dataclass(frozen=True, slots=True)
class OldMonster:
    dice: int
    """Its hit dice. 0 is half a die, or less."""
    plus: int = 0
    stars: int = 0
    ac: int | None = None
    """Ascending."""
    routines: tuple[tuple[OldAttack, ...], ...] = ()
    """Each is all that it can do in one round. The first is the usual one."""
    move: int | None = None
    """In feet a turn."""
    morale: int | None = None
    """From 2 to 12."""
    powers: tuple[Power, ...] = ()
    printed: Mapping[str, str] = field(default_factory=dict)
    """As written, any of `hp`, `thac0`, `bonus`, `saves`, `alignment`, `xp` and `treasure`."""

    @property
    def strength(self) -> float:
        """Its hit dice, where four and a half hit points count as one."""
        return max(0.25, (self.dice or 0.5) + self.plus / 4.5)

    @property
    def blows(self) -> list[OldAttack]:
        """One for each time that it strikes in its usual round."""
        usual = self.routines[0] if self.routines else ()
        return [attack for attack in usual if attack.mean for _ in range(attack.times)]

    @property
    def damage(self) -> float:
        """The mean of one blow."""
        return sum(blow.mean for blow in self.blows) / len(self.blows) if self.blows else 3.5

    @property
    def guise(self) -> Guise:
        name = max(self.blows, key=lambda blow: blow.mean).name if self.blows else ""
        attack = _VERBS.get(name.removesuffix("s"), "")
        if name and not attack and name != "weapon":
            attack = f"{'shoots' if _FROM_AFAR.search(name) else 'strikes'} with {name}"
        return Guise(attack, self.powers)


class Conversion(NamedTuple):
    figures: dict[str, str]
    """Fields of the rule set's `Species`, as a user would type them."""
    warning: str = ""
    """What could not be kept, in the same words for any monster that it befalls."""
    unread: tuple[tuple[str, str], ...] = ()
    """The fields, as written, for which the usual figure was taken. A pasted line is refused."""
