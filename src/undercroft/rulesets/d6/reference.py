"""These rules in words: for look-up, and for the numbers in the printed key."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import AreaRule
from undercroft.crawl.toolkit import CatalogueReference, ListingRow, Portrait, roll_call
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import bestiary, plain
from undercroft.rulesets.d6.adventurer import PASSIVE_DEFENCE
from undercroft.rulesets.d6.bestiary import Block
from undercroft.rulesets.d6.catalogue import (
    AREAS,
    ATTRIBUTES,
    CONDITIONS,
    DATA,
    GEAR,
    MANOEUVRES,
    PEOPLE,
    PRICES,
    QUALITIES,
    SKILLS,
    SPECIALS,
    SPELLS,
    label,
)
from undercroft.rulesets.d6.perils import fortunes
from undercroft.rulesets.d6.town import market
from undercroft.rulesets.d6.trials import modifiers

_KINDS = {"disadvantage": "Disadvantage", "ability": "Special Ability", "tie": "Advantage"}
_FIGURES = ("agility", "physique", "mettle", "attack", "damage", "armour", "body", "actions")
_OUR_GEAR = ("padded coat", "mirror", "healing draught", "runed whetstone")


class D6Reference(CatalogueReference):
    data, open_game = DATA, True
    wandering = (
        "Roll 1D at each rest on a floor but the first: they come, in turn, on 1 or 2 at the "
        "second, on 1 to 4 at the third, and always after that."
    )

    def listing(self) -> dict[str, list[ListingRow]]:
        return {
            "skills": _skills(),
            "monsters": [
                monster.model_dump(mode="json", exclude={"singular", "plural", "most"})
                | {"text": " ".join((monster.text, *_powers(monster)))}
                for monster in bestiary.monsters().values()
            ],
            "spells": [
                _entry(
                    name, s.text, s.source, power=s.power, skill=s.skill, difficulty=s.difficulty
                )
                for name, s in SPELLS.items()
            ],
            "templates": [
                _entry(name, f"Has {english.listed(map(label, t.gear))}.", body=t.body)
                | dict(zip(ATTRIBUTES, t.attributes, strict=True))
                | ({t.power: t.extranormal} if t.power else {})
                for name, t in PEOPLE.templates.items()
            ],
            "qualities": [
                _entry(name, q.text, "undercroft", kind=_KINDS[q.kind])
                for name, q in QUALITIES.items()
            ],
            "manoeuvres": [
                _entry(name, english.sentence(m.text)) for name, m in MANOEUVRES.items()
            ],
            "conditions": [
                _entry(name, english.sentence(modifier.text), "undercroft")
                for name, modifier in (CONDITIONS | AREAS).items()
            ],
            "gear": [
                _entry(
                    label(name),
                    english.sentence(market.summary(name)),
                    "undercroft" if name in _OUR_GEAR else "book",
                    silver=price,
                )
                for name, price in PRICES.items()
            ],
        }

    def test(self, test: Test, level: int) -> str:
        number = modifiers.difficulty(test.band, level)
        return f"{modifiers.band_name(number)} {test.skill} ({number})"

    def harm(self, harm: Harm, level: int) -> str:
        terms = ["less armour"] if harm.cause in fortunes.ARMOUR_STOPS else []
        if harm.avoidable:
            dodge = fortunes.trap_attack(level) + 1 - PASSIVE_DEFENCE
            terms.append(f"to avoid it, roll Acumen {fortunes.TRAP_SPEED + 1}, then dodge {dodge}")
        damage = f"{fortunes.harm_dice(harm, level)} damage"
        return f"{damage} ({'; '.join(terms)})" if terms else damage

    def heal(self, heal: Heal, level: int) -> str:
        dice = SKILLS.healing.get(heal.severity)
        return f"{dice}D Body Points" if dice else "all Body Points"

    def stat_lines(self, group: Group) -> list[str]:
        return [_stat_line(group, creatures) for creatures in group.members]

    def as_listed(self, kind: Creatures) -> bool:
        listed, block = bestiary.monsters().get(kind.name), bestiary.block_of(kind)
        return bool(listed) and all(getattr(block, f) == getattr(listed, f) for f in _FIGURES)

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        match effect:
            case Afflict():
                return CONDITIONS[effect.condition].text
            case Spoil() if effect.gear != "kit":
                return CONDITIONS[fortunes.SPOILT[effect.gear]].text
        return super().upshot(effect)

    def area_rule(self, rule: AreaRule) -> str:
        modifier = AREAS[rule]
        return modifier.text if modifier.harder else ""

    def gear(self, item: Item) -> str:
        if name := fortunes.kit_of(item):
            return GEAR.kit[name].text
        if item.numbers:
            known = english.listed(GEAR.kit, "or")
            raise RuleError(f"The numbers of {item.name} must name its `kit`: {known}.")
        return item.text

    def portrait(self, group: Group, kind: Creatures) -> Portrait:
        return plain.portrait(kind)

    def plain_gear(self, item: Item) -> tuple[str, str]:
        return plain.gear(item)


def _entry(name: str, text: str, source: str = "book", **figures: str | int) -> ListingRow:
    return {"name": name, "source": source, "text": text, **figures}


def _skills() -> list[ListingRow]:
    return [
        _entry(
            skill,
            f"Untrained, it is {modifiers.UNTRAINED} harder."
            if skill in SKILLS.schooled
            else "Anyone may try it with the attribute alone.",
            attribute=attribute.title(),
        )
        for attribute, skills in (SKILLS.attributes | SKILLS.powers).items()
        for skill in skills
    ]


def _powers(block: Block) -> list[str]:
    return [english.sentence(SPECIALS[name].text) for name in block.specials]


def _stat_line(group: Group, creatures: Creatures) -> str:
    block = bestiary.block_of(creatures)
    stats = block.stats()
    attacks = f", {block.actions} attacks at -{block.actions - 1}D" if block.actions > 1 else ""
    missile = f"{stats.missile} {stats.marksmanship} (damage {stats.missile_damage})"
    shoots = stats.missile == block.weapon
    alike = shoots and (stats.marksmanship, stats.missile_damage) == (stats.attack, stats.damage)
    unfeeling = "mindless" if group.mind in ("mindless", "animal") else "feels no fear or wounds"
    parts = [
        f"{block.weapon} {block.attack} (damage {block.damage}{attacks}{', near or far' * alike})",
        block.ranged and not alike and "at range, " * shoots + missile,
        f"dodge {stats.dodge}",
        stats.armour.score and f"armour +{str(stats.armour).lstrip('+')}",
        f"Body Points {block.body}",
        f"Physique {block.physique}",
        f"Acumen {block.acumen}",
        unfeeling if stats.mindless else f"mettle {block.mettle}",
        f"Move {block.move}",
        block.scale and f"{'Large' if block.scale > 0 else 'Small'} {abs(block.scale)}",
        block.points and english.counted(block.points, "Character Point"),
        block.fate and english.counted(block.fate, "Fate Point"),
    ]
    figures = ", ".join(part for part in parts if isinstance(part, str))
    return " ".join((f"{roll_call(group, creatures)}: {figures}.", *_powers(block)))
