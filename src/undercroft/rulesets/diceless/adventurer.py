"""A character's sheet."""

from collections.abc import Iterable

from msgspec import Struct

from undercroft.crawl.toolkit import Hero
from undercroft.rulesets.diceless.catalogue import (
    GEAR_KINDS,
    TALENTS,
    ConditionName,
    GearKind,
    PowerName,
)

WOUNDS = 10
MOST_ITEMS = 18
MOST_COINS = 5000
WATER_DAYS = 3
TORCHES, RATIONS, POCKET_MONEY = 6, 7, 5
TURN = 5
DAY = 24 * 60

APPRENTICE_WEAPONS = ("dagger", "silver-dagger", "quarterstaff", "staff", "sword", "magic-weapon")


class Gear(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One item that a character carries."""

    key: str
    bonus: int = 0
    """The extra wounds of magic armour or a magic shield."""
    charges: int = 0
    """Arrows, darts, a staff's spells or a magic weapon's save."""
    power: str = ""
    """A ring's talent or a scroll's spell."""
    broken: bool = False
    brewed: bool = False
    """Bought from an alchemist, and so not to be trusted."""
    called: str = ""
    """A name of its own, with no article."""

    @classmethod
    def new(cls, key: str, bonus: int = 0, power: str = "") -> "Gear":
        return cls(key, bonus, GEAR_KINDS[key].shots or GEAR_KINDS[key].charges, power)

    @property
    def article(self) -> GearKind:
        return GEAR_KINDS[self.key]

    @property
    def name(self) -> str:
        """In a sentence, with no article: "scroll of Levitation"."""
        return f"{self.called} ({self.plain_name})" if self.called else self.plain_name

    @property
    def plain_name(self) -> str:
        name = self.article.name.lower()
        if self.power:
            return f"{name} of {self.power}" if self.key == "scroll" else f"{self.power} {name}"
        return f"{name} +{self.bonus}" if self.bonus else name

    @property
    def value(self) -> int:
        return self.article.price * max(1, self.bonus)


class Adventurer(Hero[ConditionName], kw_only=True):
    talents: list[str] = []
    apprentice: bool = False
    wounds: int = 0
    skill_points: int = 0
    gear: list[Gear] = []
    stripped: bool = False
    """Armour and shield are off, for the talents that need it."""
    duty: str = ""
    """What fills their hands: "torch" or "map"."""
    water: int = WATER_DAYS
    spell_turns: int = 1
    frail: bool = False
    """At this table the tenth wound kills."""
    forfeit: int = 0
    """Wounds signed away to a demon."""
    last_used: dict[str, int] = {}
    """For a talent with a limit, the day or the floor on which it was last used."""
    deeds: list[str] = []
    """What has earned a skill point on this floor: "sacrifice", "wits"."""
    martyred_on: int = 0
    """If they chose to die: on which of the party's floors, counting from 1."""
    appraisal: tuple[str, str] | None = None
    """The last foes that they sized up, and the strength that they guessed."""
    gender: str = ""
    story: str = ""

    @property
    def most_wounds(self) -> int:
        """They live at this many, and die at one more."""
        most = WOUNDS - self.forfeit - self.frail
        for gear in self.gear:
            if gear.bonus and not self.stripped:
                pieces = self.intact("armour"), self.intact("shield")
                return most + sum(piece.bonus for piece in pieces if piece)
        return most

    @property
    def wounds_left(self) -> int:
        """The wounds that they can still take and live."""
        return max(0, self.most_wounds - self.wounds)

    @property
    def armoured(self) -> bool:
        return not self.stripped and bool(self.intact("armour") or self.intact("shield"))

    def intact(self, kind: str) -> Gear | None:
        """Their best unbroken thing of a kind."""
        best = None
        for gear in self.gear:
            if GEAR_KINDS[gear.key].kind == kind and not gear.broken:
                best = gear if best is None or gear.bonus > best.bonus else best
        return best

    def holding(self, key: str) -> Gear | None:
        for gear in self.gear:
            if gear.key == key and not gear.broken:
                return gear
        return None

    def has(self, talent: PowerName) -> bool:
        """By nature, or for the moment by magic."""
        has = talent in self.talents
        for condition in self.conditions:
            if condition.name == talent:
                has = True
            elif talent == "Mighty" and condition.name in ("enlarged", "shrunk"):
                return self.condition("enlarged") is not None
        return has

    def may_use(self, key: str) -> bool:
        """An apprentice may not bear arms, and nobody else can work a sorcerer's staff."""
        kind = GEAR_KINDS[key].kind
        if not self.apprentice:
            return key != "staff"
        return key in APPRENTICE_WEAPONS if kind == "weapon" else kind not in ("armour", "shield")

    def has_hands_for(self, gear: Gear) -> bool:
        """A shield, the torch and the map each take one."""
        if not gear.article.two_handed:
            return True
        return not self.duty and (self.stripped or self.intact("shield") is None)

    def part_with(self, gear: Gear) -> None:
        self.gear = [kept for kept in self.gear if kept is not gear]

    def earn(self, deed: str) -> None:
        if deed not in self.deeds:
            self.deeds.append(deed)


def talents_of(heroes: Iterable[Adventurer]) -> set[str]:
    """Those that any of them `has`."""
    talents: set[str] = set()
    for hero in heroes:
        own = set(hero.talents)
        for condition in hero.conditions:
            if condition.name in TALENTS:
                own.add(condition.name)
        if hero.conditions and hero.has("Mighty") != ("Mighty" in own):
            own ^= {"Mighty"}
        talents |= own
    return talents
