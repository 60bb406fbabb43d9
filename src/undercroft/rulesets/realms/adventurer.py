"""A character sheet, and the numbers that follow from it."""

from typing import Literal

from undercroft.crawl.toolkit import Condition, Hero
from undercroft.rulesets.realms.catalogue import (
    ARMOUR,
    KIT,
    POWERS,
    RACES,
    SPELLS,
    WEAPONS,
    Ability,
    Career,
    ConditionName,
    Defence,
    Race,
    Seat,
    Spell,
)
from undercroft.rulesets.realms.kit.gear import STONE, Armour, MagicItem, Weapon
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE, half_up, modifier

SHIELD_POUNDS = 8
POUNDS_PER_MIGHT = 15
_KIT_POUNDS = {name: kind.pounds for name, kind in KIT.items()}


def bonus(conditions: list[Condition[ConditionName]], figure: str) -> int:
    """What conditions add to a figure. Each one's `skill` names the figures that it changes.

    Those are the four scores, and attack, weapon, damage, checks, armour, dodge and defences.
    `blade` and `suit` are a weapon's and an armour's enchantment.
    """
    total = 0
    for condition in conditions:
        if figure in condition.skill:
            total += condition.amount
    return total


class Adventurer(Hero[ConditionName], kw_only=True):
    race: Race = "human"
    career: Career = "warrior"
    level: int = 1
    other_levels: int = 0
    """How many of an elf's levels were taken in the other career."""
    experience: int = 0
    might: int = 10
    agility: int = 10
    understanding: int = 10
    luck: int = 10
    hit_points: int = 10
    """When unhurt and rested."""
    wounds: int = 0
    fatigue: int = 0
    """Hit points spent on magic, which only rest and study bring back."""
    undressed: int = 0
    """Wounds of the last fight that a warrior could still dress."""
    luck_checks: int = 0
    """Spent since Luck last returned."""
    lucky_strikes: int = 0

    weapon: Weapon = STONE
    paired: bool = False
    """A light weapon in each hand."""
    spares: list[Weapon] = []
    armour: Armour | None = None
    put_by: Armour | None = None
    """What an elf cannot wear while a wizard."""
    shield: bool = False
    kit: list[str] = []
    wonders: list[MagicItem] = []
    herbs: int = 0
    pots: int = 0
    """Empty ones."""
    flasks: int = 0
    """Empty flasks and blank parchments."""
    pence: int = 0
    """Their own money. Whole shillings go into the common purse."""

    focus: list[str] = []
    learned: list[str] = []
    """Spells that they know whatever their career and level."""
    age: int = 15
    background: str = ""
    virtue: str = ""
    flaw: str = ""
    title: str = ""
    seat: Literal["", Seat] = ""
    """What they founded at level 9."""
    months_owed: int = 0
    """Of income that waits to be collected."""
    ingredients: list[str] = []
    made_stone: bool = False
    stone_spent: bool = False
    """Their Philosopher's Stone has done its work for this month."""
    lost: bool = False
    """Dead, with no body to raise."""
    job: str = ""
    """A hireling's."""

    @property
    def hp(self) -> int:
        return self.hit_points - self.wounds - self.fatigue

    @property
    def career_level(self) -> int:
        """The level that governs class features."""
        return self.level - self.other_levels or 1

    @property
    def luck_allowance(self) -> int:
        return 0 if self.hired else 2 if self.race == "halfling" else 1

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return score + bonus(self.conditions, ability) if self.conditions else score

    def target(self, ability: Ability) -> int:
        """The score with its own modifier and the level's: the base of checks and defences."""
        score: int = self.score(ability) if self.conditions else getattr(self, ability)
        return score + modifier(score) + self.level - 5

    def uncapped(self, defence: Defence, *, armoured: bool = True, shielded: bool = True) -> int:
        """A defence before the cap of 18, which only Armour of Faith makes worth knowing."""
        if self.hired:
            points = 10 + self.level
        else:
            points = self.target("agility" if defence == "ac" else defence)
        if points > HIGHEST_DEFENCE:
            points = HIGHEST_DEFENCE
        conditions = self.conditions
        if conditions and (defence == "ac" or defence == "agility"):
            points += bonus(conditions, "dodge")
        if defence == "ac":
            if armoured and self.armour:
                points = max(points, self.armour.rating)
            if shielded and self.shield and not self.hands_full:
                points += 1
            if conditions:
                points += bonus(conditions, "armour")
            if points > HIGHEST_DEFENCE:
                points = HIGHEST_DEFENCE
        return points + bonus(conditions, "defences") if conditions else points

    def defence(self, defence: Defence, *, shield_with_plate: bool = False) -> int:
        shielded = shield_with_plate or self.armour_takes_shield
        return min(self.uncapped(defence, shielded=shielded), HIGHEST_DEFENCE)

    @property
    def armour_takes_shield(self) -> bool:
        return self.armour is None or ARMOUR[self.armour.kind].takes_shield

    @property
    def hands_full(self) -> bool:
        return self.paired or self.career == "wizard" or WEAPONS[self.weapon.kind].two_handed

    def plus(self, weapon: Weapon) -> int:
        """A weapon's magic in these hands: the best of its own, its name's and an enchantment's."""
        plus = weapon.plus
        if weapon.favourite and self.career == "warrior":
            plus = max(plus, min(3, (self.career_level - 3) // 2))
        return max(plus, bonus(self.conditions, "blade")) if self.conditions else plus

    @property
    def armour_plus(self) -> int:
        plus = self.armour.plus if self.armour else 0
        return max(plus, bonus(self.conditions, "suit")) if self.conditions else plus

    def known_spells(self) -> list[Spell]:
        """The spells or powers that they may use."""
        book = SPELLS if self.career == "wizard" else POWERS if self.career == "priest" else {}
        highest = half_up(self.career_level)
        known = [spell for spell in book.values() if spell.level <= highest]
        return known + [SPELLS[name] for name in self.learned if SPELLS[name] not in known]

    def cost(self, spell: Spell) -> int:
        return spell.level if spell.name in self.focus else 2 * spell.level

    def wield(self, weapon: Weapon) -> None:
        """The weapon that was in hand becomes a spare."""
        if weapon in self.spares:
            self.spares.remove(weapon)
        if not WEAPONS[self.weapon.kind].makeshift:
            self.spares.append(self.weapon)
        self.weapon = weapon
        self.paired = self.paired and WEAPONS[weapon.kind].light
        self.shed("unloaded")

    def owns(self, kind: str) -> MagicItem | None:
        for wonder in self.wonders:
            if wonder.kind == kind:
                return wonder
        return None

    def highest_level(self, past_ten: bool = False) -> int:
        return 20 if past_ten and self.race == "human" else RACES[self.race].highest_level

    @property
    def load(self) -> int:
        """In pounds."""
        pounds = WEAPONS[self.weapon.kind].pounds + SHIELD_POUNDS * self.shield
        for weapon in self.spares:
            pounds += WEAPONS[weapon.kind].pounds
        if self.armour:
            pounds += ARMOUR[self.armour.kind].pounds
        return pounds + sum(map(_KIT_POUNDS.__getitem__, self.kit))
