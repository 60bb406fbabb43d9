"""What a rule set says of its creatures and gear when an adventure is printed for any game."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct


class Portrait(NamedTuple):
    toughness: float
    """Of one creature, where a trained soldier is 1 and a bear is 4."""
    armour: int = 0
    """Or hide, from 0 for none to 3 for plate."""
    attack: str = ""
    """A verb and a weapon, as said of one: "clubs with a leg iron"."""
    blows: int = 1
    powers: tuple[str, ...] = ()
    """Each is a sentence."""


class PlainWords(Struct, forbid_unknown_fields=True):
    """`plain.toml`: what things do, with no figure or term of the game's."""

    powers: dict[str, str] = {}
    gear: dict[str, str] = {}
    names: dict[str, str] = {}
    """For gear whose own name would give the game away."""
    phrases: dict[str, str] = {}
    """In place of those in any rooms that the rule set adds."""

    def said_of(self, specials: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.powers[name] for name in specials if self.powers[name]))
