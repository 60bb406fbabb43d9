"""The rules in words, for look-up and for the printed key."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import AreaRule
from undercroft.crawl.toolkit import CatalogueReference, ListingRow, Portrait, roll_call, weapon_of
from undercroft.rulesets.realms import plain
from undercroft.rulesets.realms.bestiary import Monster, bestiary, block_of, fire_dice
from undercroft.rulesets.realms.catalogue import (
    ARMOUR,
    DATA,
    DEFENCES,
    MAGIC_ITEMS,
    POWERS,
    RACES,
    SPELLS,
    WEAPONS,
    Spell,
    label,
)
from undercroft.rulesets.realms.fight.rolls import DEFENCE_NAMES
from undercroft.rulesets.realms.kit import money
from undercroft.rulesets.realms.kit.gear import Armour, Weapon, from_item, listed_name, summary
from undercroft.rulesets.realms.odds import level_modifier
from undercroft.rulesets.realms.perils import fortunes, health
from undercroft.rulesets.realms.trials import attempts

_FIGURES = ("hit_dice", "hit_bonus", "attack", "defences", "targets", "damage_dice", "blows")


class RealmsReference(CatalogueReference):
    data = DATA
    wandering = (
        "There is no roll: they come, in turn, at the third rest on a floor and at each one after."
    )

    def listing(self) -> dict[str, list[ListingRow]]:
        return {
            "monsters": [_monster(monster) for monster in bestiary().values()],
            "spells": [_working(spell) for spell in SPELLS.values()],
            "powers": [_working(power) for power in POWERS.values()],
            "races": [
                _entry(
                    name, "; ".join(race.traits) or "Any career.", highest_level=race.highest_level
                )
                for name, race in RACES.items()
            ],
            "weapons": [
                _entry(label(name), summary(kind), price=kind.price)
                for name, kind in WEAPONS.items()
            ],
            "armour": [
                _entry(
                    label(name), f"Armour Class {suit.rating}.", ac=suit.rating, price=suit.price
                )
                for name, suit in ARMOUR.items()
            ],
            "items": [
                _entry(listed_name(name), kind.text, value=kind.value)
                | {"source": "undercroft" if name == "ring" else "book"}
                for name, kind in MAGIC_ITEMS.items()
            ],
        }

    def test(self, test: Test, level: int) -> str:
        help = attempts.difficulty(test.band, level)
        ability = attempts.ability_for(test.skill).capitalize()
        return f"{ability} {help:+}" if help else f"{ability} check"

    def harm(self, harm: Harm, level: int) -> str:
        dice = fortunes.dice_for(harm, level)
        damage = f"{dice}d6 damage" if dice else "1d3 damage"
        if not harm.avoidable:
            return damage
        defence = DEFENCE_NAMES[fortunes.trap_target(harm.cause)]
        return f"an attack at {level_modifier(level):+} against {defence}, for {damage}"

    def heal(self, heal: Heal, level: int) -> str:
        return f"{fortunes.healing_dice(heal.severity, level)}d6 hit points"

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        if isinstance(effect, Afflict) and health.is_brief(effect.condition, effect.minutes):
            return super().upshot(effect).replace("each day", "at once")
        return super().upshot(effect)

    def as_listed(self, kind: Creatures) -> bool:
        listed, block = bestiary().get(kind.name), block_of(kind)
        return bool(listed) and all(getattr(block, f) == getattr(listed, f) for f in _FIGURES)

    def area_rule(self, rule: AreaRule) -> str:
        return DATA.pages.upshots[rule]

    def stat_lines(self, group: Group) -> list[str]:
        return [_stat_line(group, kind) for kind in group.members]

    def gear(self, item: Item) -> str:
        gear = from_item(item)
        if gear is None:
            return item.text
        if isinstance(gear, Weapon):
            dice = english.counted(gear.plus, "die", "dice")
            magic = f" +{gear.plus} damage, and a miss may reroll {dice}." if gear.plus else ""
            return summary(WEAPONS[gear.kind]) + magic
        if isinstance(gear, Armour):
            dice = english.counted(gear.plus, "die", "dice")
            magic = f" A hit must reroll {dice}." if gear.plus else ""
            return f"Armour Class {gear.rating}; it fits on a Luck check.{magic}"
        charges = f" {english.counted(gear.charges, 'charge')}." if gear.charges else ""
        if gear.kind in ("potion", "scroll"):
            user = "One drink" if gear.kind == "potion" else "One reading, by a wizard"
            gist = SPELLS[gear.spell].text.partition(". ")[0].rstrip(".")
            return f"{user}, at level {gear.level}: {gist[0].lower()}{gist[1:]}."
        return MAGIC_ITEMS[gear.kind].text + charges

    def portrait(self, group: Group, kind: Creatures) -> Portrait:
        return plain.portrait(kind)

    def plain_gear(self, item: Item) -> tuple[str, str]:
        return plain.gear(item)

    def money(self, coins: int) -> str:
        return money.spoken(coins)

    def coinage(self) -> dict[str, float]:
        gold, penny = money.GOLD, 1 / money.PENCE_IN_SHILLING
        metals = {"platinum": 5 * gold, "gold": gold, "electrum": gold / 2, "copper": penny}
        return super().coinage() | metals | {"pound": gold, "penny": penny}


def _entry(name: str, text: str, **figures: int | str) -> ListingRow:
    return {"name": english.capital(name), "source": "book", **figures, "text": text}


def _monster(monster: Monster) -> ListingRow:
    return {
        "name": monster.name,
        "source": monster.source,
        "class": monster.family,
        "hit_dice": monster.hit_dice,
        "attack": monster.attack,
        **dict(zip(DEFENCES, monster.defences, strict=True)),
        "text": " ".join((monster.text, english.capital(_attack(monster)), *_specials(monster))),
    }


def _working(spell: Spell) -> ListingRow:
    return _entry(spell.listed_name, spell.text, level=spell.level, school=spell.school)


def _attack(monster: Monster) -> str:
    times = f"{monster.blows} attacks at" if monster.blows > 1 else "attack"
    if weapon := weapon_of(monster.verb):
        times = f"{weapon}, {times}" if monster.blows > 1 else weapon
    damage = f"{monster.damage_dice}d6" if monster.damage_dice else "no damage"
    reach = ", at range" if monster.ranged else ""
    return f"{times} {monster.attack:+} against {DEFENCE_NAMES[monster.targets]}, {damage}{reach}."


def _specials(monster: Monster) -> list[str]:
    traits = [name for name in ("evil", "flies", "slow") if getattr(monster, name)]
    dice, faces = fire_dice(monster), monster.faces
    return [
        DATA.pages.specials[name].format(dice=dice, faces="-".join(map(str, faces.get(name, ()))))
        for name in (*monster.specials, *traits)
    ]


def _stat_line(group: Group, kind: Creatures) -> str:
    monster, who = block_of(kind), roll_call(group, kind)
    extra = f"{monster.hit_bonus:+}" if monster.hit_bonus else ""
    average = max(1, (7 * monster.hit_dice + 1) // 2 + monster.hit_bonus)
    pairs = zip(DEFENCES, monster.defences, strict=True)
    defences = ", ".join(f"{DEFENCE_NAMES[name]} {points}" for name, points in pairs)
    figures = f"{who}: HP {monster.hit_dice}d6{extra} ({average}); {defences}; {_attack(monster)}"
    return " ".join((figures, *_specials(monster), f"{10 * monster.hit_dice} XP."))
