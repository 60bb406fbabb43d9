"""The things that a character owns, and who may use them."""

import msgspec
from msgspec import Struct

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import cached_by_identity
from undercroft.errors import RuleError
from undercroft.rulesets.realms.catalogue import (
    ARMOUR,
    MAGIC_ITEMS,
    SPELLS,
    WEAPONS,
    Career,
    Race,
    WeaponKind,
    label,
)

_QUALITIES = ("light", "two_handed", "reach", "thrown", "missile")
_WORTH_OF_PLUS = (0, 400, 1600, 4800)


class Weapon(Struct, frozen=True, tag="weapon", tag_field="is", forbid_unknown_fields=True):
    kind: str
    plus: int = 0
    name: str = ""
    """Its own name, if a warrior has given it one."""
    favourite: bool = False
    """Named by its owner, in whose hands alone it grows in power."""
    corroded: bool = False

    def __str__(self) -> str:
        return _described(self)

    @property
    def value(self) -> int:
        return WEAPONS[self.kind].price + _WORTH_OF_PLUS[self.plus]


class Armour(Struct, frozen=True, tag="armour", tag_field="is", forbid_unknown_fields=True):
    kind: str
    plus: int = 0
    corroded: bool = False
    name: str = ""

    def __str__(self) -> str:
        return _described(self)

    @property
    def rating(self) -> int:
        return ARMOUR[self.kind].rating - self.corroded

    @property
    def value(self) -> int:
        return ARMOUR[self.kind].price + _WORTH_OF_PLUS[self.plus]


class MagicItem(Struct, frozen=True, tag="wonder", tag_field="is", forbid_unknown_fields=True):
    """A medicine, a potion, a scroll or any other magical thing that is neither worn nor swung."""

    kind: str
    spell: str = ""
    level: int = 1
    """Of whoever made it."""
    charges: int = 0
    name: str = ""

    def __str__(self) -> str:
        return self.name or MAGIC_ITEMS[self.kind].name.format(spell=self.spell)

    @property
    def value(self) -> int:
        return MAGIC_ITEMS[self.kind].value

    @property
    def listed_name(self) -> str:
        """As the rules list it, and as playtests count it."""
        return listed_name(self.kind)


Gear = Weapon | Armour | MagicItem
STONE = Weapon("stone")


def _described(gear: Weapon | Armour) -> str:
    plain = f"{'corroded ' * gear.corroded}{f'+{gear.plus} ' * bool(gear.plus)}{label(gear.kind)}"
    return f"{gear.name} ({plain})" if gear.name else plain


def listed_name(wonder: str) -> str:
    return english.capital(MAGIC_ITEMS[wonder].name.split(" ", 1)[1].replace(" of {spell}", ""))


def summary(kind: WeaponKind) -> str:
    qualities = [name.replace("_", "-") for name in _QUALITIES if getattr(kind, name)]
    qualities += ["takes an action to load"] * kind.loads
    dice = "The higher of 2d6" if kind.heavy else "1d3" if kind.makeshift else "1d6"
    return "; ".join((f"{dice}, {english.listed(kind.harms, 'or')}", *qualities)) + "."


def ware_note(name: str) -> str:
    """What a buyer is told of a weapon, an armour or a shield, by its name or its id."""
    return _WARE_NOTES.get(english.slug(name), "")


_WARE_NOTES = {
    "shield": "+1 to Armour Class, up to mail",
    "second-weapon": "The higher of 2d6, at -2 to attack for all but a halfling",
    **{english.slug(name): f"Armour Class {suit.rating}" for name, suit in ARMOUR.items()},
    **{english.slug(name): summary(kind).rstrip(".") for name, kind in WEAPONS.items()},
}


def named(gear: Gear) -> str:
    """With its article."""
    if gear.name or isinstance(gear, MagicItem):
        return str(gear)
    return f"a suit of {gear}" if isinstance(gear, Armour) else english.a(str(gear))


def as_item(gear: Gear, item_id: str = "gear") -> Item:
    pounds = 0
    if not isinstance(gear, MagicItem):
        pounds = (WEAPONS[gear.kind] if isinstance(gear, Weapon) else ARMOUR[gear.kind]).pounds
    numbers = msgspec.to_builtins(gear)
    return Item(
        id=item_id, name=named(gear), kind="gear", value=gear.value, pounds=pounds, numbers=numbers
    )


@cached_by_identity
def from_item(item: Item) -> Gear | None:
    """None for an item that has no figures under these rules."""
    if not item.numbers:
        return None
    try:
        gear: Gear = msgspec.convert(item.numbers, Gear)
    except msgspec.ValidationError as error:
        raise RuleError(f"{item.name!r} cannot be played: {error}. Mend its numbers.") from None
    vet_gear(gear)
    return gear


def vet_gear(gear: Gear) -> None:
    known = (
        WEAPONS if isinstance(gear, Weapon) else ARMOUR if isinstance(gear, Armour) else MAGIC_ITEMS
    )
    if gear.kind not in known:
        raise RuleError(
            f"There is no such gear as {gear.kind!r}. Use {english.listed(known, 'or')}."
        )
    if not isinstance(gear, MagicItem):
        if not 0 <= gear.plus <= 3:
            raise RuleError(f"Magic weapons and armour run from +1 to +3, not to {gear.plus:+}.")
    elif gear.kind in ("potion", "scroll", "formula") and gear.spell not in SPELLS:
        raise RuleError(f"There is no spell called {gear.spell!r}. See the list of spells.")
    elif not 1 <= gear.level <= 100:
        raise RuleError(f"The level of {gear} must be from 1 to 100.")


def forbids(race: Race, career: Career, gear: Weapon | Armour) -> str:
    """The rule that keeps such a character from using `gear`, or nothing if none does."""
    if career == "wizard" and not (race == "elf" and gear.plus):
        but = ", though an elf may use a magical one" if race == "elf" else ""
        if isinstance(gear, Armour):
            return f"A wizard cannot wear any suit of armour{but}."
        if not WEAPONS[gear.kind].scholarly:
            return f"A wizard's only weapon is a dagger or a staff{but}."
    two_handed = isinstance(gear, Weapon) and WEAPONS[gear.kind].two_handed
    if race == "halfling" and two_handed and gear.kind != "shortbow":
        return "A halfling cannot use a two-handed weapon, other than the shortbow."
    return ""
