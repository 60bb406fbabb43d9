"""What a scene says of its creatures, which counts for more than what their species is."""

import re
from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.contents import Creatures, Group
from undercroft.adventure.vocabulary import Power

_FROM_AFAR = ("shoots", "throws", "hurls", "pelts", "slings", "flings")
_DETERMINER = re.compile(r"^(an?|the|his|her|its|their) ")


@dataclass(frozen=True, slots=True)
class Guise:
    attack: str = ""
    """A verb and a weapon: "clubs with a leg iron"."""
    powers: tuple[Power, ...] | None = None
    """None leaves them their species' own."""
    borrowed: bool = False
    """They go by other words than their species', and take only its figures."""
    speaks: bool = False
    """The scene gives them words, which counts if their figures are borrowed."""

    @property
    def own_powers(self) -> tuple[Power, ...] | None:
        """All that they have, or None if their species decides."""
        if self.powers is None and not self.borrowed:
            return None
        return tuple(dict.fromkeys((*(self.powers or ()), *(("missile",) if self.shoots else ()))))

    @property
    def mind(self) -> dict[str, object]:
        """The change, if any, to a stat block's."""
        return {"mind": "speaks"} if self.borrowed and self.speaks else {}

    @property
    def shoots(self) -> bool:
        return self.attack.partition(" ")[0] in _FROM_AFAR or "missile" in (self.powers or ())


def weapon_of(attack: str) -> str:
    """The "leg iron" of "clubs with a leg iron". A bare verb has none."""
    return _DETERMINER.sub("", f" {attack}".partition(" with ")[2].partition(",")[0])


def roll_call(group: Group, kind: Creatures) -> str:
    """Whose stat line it is: "Nettle", "Nettle and 2 goblins", "3 goblins", "Ogre"."""
    if not (group.leader and kind is group.members[0]):
        return english.capital(kind.singular) if kind.count == 1 else f"{kind.count} {kind.plural}"
    others = english.a(kind.singular) if kind.count == 2 else f"{kind.count - 1} {kind.plural}"
    if group.casting and group.casting.harmless and "members" not in group.written:
        # The scene may show a crowd, and the count is only of those who would stand their ground.
        others = f"the {kind.plural} ({kind.count} in a fight)"
    return english.capital(group.leader) + f" and {others}" * (kind.count > 1)
