"""The rule set's characters, as the crawl asks for them and as players see them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.toolkit import Characters, Limits, Meter, Sheet, Stream, Supplies

from . import creation, dice, health, paper
from .adventurer import Adventurer
from .catalogue import DATA, GEAR, HIGHEST_LEVEL, MODIFIERS, TABLES, both_ways, summary
from .state import BxFight, BxRecords, Delve

_TURNED = {"T": "always", "D": "destroyed"}
_NUMBERS = {"hit_points": "hp", "maximum_hit_points": "most_hp", "experience": "xp"}


def _turning(hero: Adventurer) -> list[str]:
    row = zip(
        ("1", "2", "2*", "3", "4", "5", "6", "7-9"), TABLES.turning[hero.level - 1], strict=True
    )
    return [f"HD {hd} {_TURNED.get(entry, f'on {entry}')}" for hd, entry in row if entry != "-"]


class BxCharacters(Characters[Adventurer, BxFight, BxRecords]):
    blanks, highest_level = paper.BLANKS, HIGHEST_LEVEL

    def ready_made(
        self, stream: Stream, size: int, level: int, house: HouseRules
    ) -> list[Adventurer]:
        party: list[Adventurer] = []
        for place in range(size):
            calling = stream.pick(TABLES.line_up[place % len(TABLES.line_up)])
            party.append(creation.ready_made(stream, calling, level, [hero.name for hero in party]))
            party[-1].gear += ("potion of healing",) * (place <= level // 3)
        return party

    def part_spent(self, stream: Stream, hero: Adventurer) -> None:
        hero.spells = [name for name in hero.spells if stream.chance(0.25)]
        hero.gear = tuple(name for name in hero.gear if not GEAR[name].casts)

    def create(self, delve: Delve, level: int) -> Adventurer:
        return creation.create(delve, level)

    def from_paper(self, lines: Mapping[str, str], house: HouseRules) -> Adventurer:
        return paper.from_paper(lines)

    def vet(self, hero: Adventurer, house: HouseRules) -> None:
        paper.vet(hero)

    def outfit(self, hero: Adventurer) -> Supplies:
        coins, hero.coins = hero.coins, 0
        return Supplies(coins, torches=6, rations=7)

    def level(self, party: Sequence[Adventurer]) -> int:
        levels = [hero.level for hero in party if not hero.hired]
        return round(sum(levels) / len(levels)) if levels else 1

    def experience(self, hero: Adventurer) -> str:
        return f"level {hero.level}, with {hero.xp:,} experience"

    def sheet(self, hero: Adventurer, house: HouseRules) -> Sheet:
        build, left, gear = hero.figures, Counter(hero.spells), []
        stats = {
            str(a): f"{n} ({MODIFIERS[n]:+})".removesuffix(" (+0)") for a, n in build.scores.items()
        }
        stats |= {"AC": both_ways(build.ac), "THAC0": f"{19 - build.to_hit} [{build.to_hit:+}]"}
        stats["Saves"] = dice.saves_text(number - build.bonus.saves for number in build.throws)
        stats |= {"Move": f"{build.move}' ({build.move // 3}')", "Alignment": hero.alignment}
        stats["XP"] = " of ".join(f"{xp:,}" for xp in (hero.xp, *hero.kind.xp[hero.level :][:1]))
        for name, count in Counter(hero.gear).items():
            thing, note = GEAR[name], summary(name)
            if thing.charges:
                note += f"; {count * thing.charges - hero.charges.get(name, 0)} left"
            label = DATA.label(name) + f" ×{count}" * (count > 1 and not thing.charges)
            gear.append(label if thing.kind == "kit" and thing.price else f"{label} ({note})")
        skills = TABLES.thievery.items() if "thief" in build.flags else ()
        sections = {
            "Gear": gear,
            "Spells": [
                f"{name} ({left[name]} of {n})" for name, n in Counter(hero.prepared).items()
            ],
            "Spell book": [name for name in hero.book if name not in hero.prepared],
            "Skills": [
                f"{name} {odds[hero.level - 1]}%" for name, odds in skills if odds[hero.level - 1]
            ],
            "Turning undead": _turning(hero) if hero.calling == "Cleric" else [],
            "Class": [hero.kind.text, *[f"A retainer, with loyalty {hero.loyalty}."] * hero.hired],
        }
        held = [f"{c.name} at {c.skill}" if c.skill else c.name for c in hero.conditions]
        meters = [Meter("Hit points", hero.hp, hero.most_hp)]
        lists = [section for section in sections.items() if section[1]]
        return Sheet(f"{hero.calling}, level {hero.level}", meters, [*stats.items()], lists, held)

    def traits(self, delve: Delve, hero: Adventurer) -> Collection[Trait]:
        return hero.figures.traits

    def numbers(self, hero: Adventurer) -> dict[str, int]:
        return {name: getattr(hero, field) for name, field in _NUMBERS.items()}

    def limits(self, delve: Delve, hero: Adventurer, name: str) -> Limits:
        limits = {"hp": Limits(most=hero.most_hp), "most_hp": Limits(1, paper.MOST_HP)}
        return limits.get(_NUMBERS[name], Limits(most=999_999))

    def set_number(self, delve: Delve, hero: Adventurer, name: str, value: int) -> None:
        setattr(hero, _NUMBERS[name], value)
        hero.hp = min(hero.hp, hero.most_hp)
        if name == "hit_points" and not value and hero.living:
            health.kill(delve, hero)
        elif name == "hit_points" and value:
            hero.status = "down" if hero.status == "dead" and not hero.replaced else hero.status
            health.wake(delve, hero)
