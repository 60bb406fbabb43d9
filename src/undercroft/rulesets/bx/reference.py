"""These rules in words: for look-up, and for the numbers in the printed key."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import AreaRule
from undercroft.crawl.toolkit import CatalogueReference, ListingRow, Portrait, roll_call
from undercroft.errors import RuleError

from . import bestiary, dice, fortunes, plain, trials
from .catalogue import CLASSES, CONDITIONS, DATA, GEAR, SPECIALS, SPELLS, TABLES, both_ways
from .treasure import TREASURE, described

_WORDS = DATA.pages.upshots


class BxReference(CatalogueReference):
    data, coin, open_game = DATA, "gp", True
    wandering = _WORDS["wandering"]

    def listing(self) -> dict[str, list[ListingRow]]:
        return {
            "monsters": [_monster(monster) for monster in bestiary.monsters().values()],
            "spells": [
                _row(name, spell.text)
                | {"class": magic, "level": level, "reverses": spell.reverses}
                for name, spell in SPELLS.items()
                for magic, level in SPELLS[spell.reverses or name].levels.items()
            ],
            "classes": [_class(name) for name in CLASSES],
            "items": [
                _row(DATA.label(name), described(name))
                | {"gold": gear.price or None, "magic": not gear.price}
                for name, gear in GEAR.items()
            ],
            "specials": [_row(name, special.text) for name, special in SPECIALS.items()],
            "conditions": [_row(name, c.text, "undercroft") for name, c in CONDITIONS.items()],
            "treasure_types": [_treasure(letter) for letter in TREASURE.types],
        }

    def test(self, test: Test, level: int) -> str:
        check = f"{trials.ability_for(test.skill)} check at {trials.EASE[test.band]:+}"
        trade = test.skill in (*TABLES.thievery, "devices") and test.skill != "reading/writing"
        return check.removesuffix(" at +0") + " (+4 for a thief)" * trade

    def procedure(self, purpose: str, test: Test, level: int) -> str:
        ease = trials.EASE[test.band]
        odds = {"reaction": 7 - ease // 2, "force": 2 - (ease <= -4), "sneak": 2 + (ease > 0)}
        return _WORDS.get(purpose, "").format(**odds) or self.test(test, level)

    def harm(self, harm: Harm, level: int) -> str:
        save = f" (save vs {TABLES.save_against[harm.cause]} to avoid it)"
        return f"{fortunes.harm_dice(harm, level)} damage{save * harm.avoidable}"

    def heal(self, heal: Heal, level: int) -> str:
        return f"{TABLES.healing[heal.severity]} hit points"

    def stat_lines(self, group: Group) -> list[str]:
        return [f"{roll_call(group, kind)}: {_block(kind)}" for kind in group.members]

    def as_listed(self, kind: Creatures) -> bool:
        """A scene may rename its attacks and give it powers, but these are its figures."""
        listed = bestiary.monsters().get(kind.name)
        return listed is not None and _figures(listed.stats()) == _figures(bestiary.stats_of(kind))

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        spoilt = TABLES.brings.get(effect.gear) if isinstance(effect, Spoil) else None
        name = effect.condition if isinstance(effect, Afflict) else spoilt
        return CONDITIONS[name].text if name else super().upshot(effect)

    def area_rule(self, rule: AreaRule) -> str:
        return (
            CONDITIONS[TABLES.brings[rule]].text if rule in TABLES.brings else _WORDS.get(rule, "")
        )

    def gear(self, item: Item) -> str:
        if item.numbers and not fortunes.gear_of(item):
            raise RuleError(
                f"The numbers of {item.name} must name its `gear`, as `rules bx` lists it."
            )
        return described(fortunes.gear_of(item)) if item.numbers else item.text

    def portrait(self, group: Group, kind: Creatures) -> Portrait:
        return plain.portrait(kind)

    def plain_gear(self, item: Item) -> tuple[str, str]:
        return plain.gear(item)

    def coinage(self) -> dict[str, float]:
        return {coin: worth / 10 for coin, worth in super().coinage().items()} | {"coin": 1}


def _row(name: str, text: str, source: str = "book") -> ListingRow:
    return {"name": name, "source": source, "text": english.sentence(text)}


def _figures(stats: bestiary.Stats) -> object:
    damage = [blow.dice for blow in stats.melee if blow.dice.mean]
    return stats.ac, stats.hit_dice, stats.hp, stats.to_hit, stats.throws, stats.morale, damage


def _powers(stats: bestiary.Stats) -> str:
    specials = [f"{english.capital(name)}: {SPECIALS[name].text}." for name in stats.specials]
    return " ".join((*specials, _WORDS.get(stats.nature, "")))


def _block(kind: Creatures) -> str:
    stats, attacks = bestiary.stats_of(kind), kind.numbers.get("attacks", "1 × weapon (1d6)")
    return (
        f"AC {both_ways(stats.ac)}, HD {stats.hit_dice} ({stats.hp}hp), Att {attacks}, "
        f"THAC0 {19 - stats.to_hit} [{stats.to_hit:+}], MV {stats.move}' ({stats.move // 3}'), "
        f"SV {dice.saves_text(stats.throws)}, ML {stats.morale}, XP {stats.xp:,}. {_powers(stats)}"
    ).strip()


def _monster(monster: bestiary.Monster) -> ListingRow:
    stats, row = monster.stats(), monster.model_dump(mode="json", exclude={"singular", "plural"})
    row |= {
        "descending_ac": 19 - stats.ac,
        "hp": stats.hp,
        "thac0": 19 - stats.to_hit,
        "xp": stats.xp,
    }
    text = f"{monster.text} {_powers(stats)}".strip()
    return row | {"saves": dice.saves_text(stats.throws), "text": text}


def _class(name: str) -> ListingRow:
    kind = CLASSES[name]
    return _row(name, kind.text) | {
        "hit_die": f"d{kind.hit_die}",
        "prime": list(kind.prime),
        "needs": [f"{ability} {least}" for ability, least in kind.least.items()],
        "xp": list(kind.xp),
        "thac0": [19 - bonus for bonus in kind.attack],
        "saves": [dice.saves_text(kind.throws[n >= kind.better_throws]) for n in range(1, 7)],
        "spells": ["/".join(map(str, counts)) or "none" for counts in kind.slots if kind.magic],
    }


def _treasure(letter: str) -> ListingRow:
    kind = TREASURE.types[letter]
    parts = [f"{odds}%: {roll} × {times:,} {what}" for odds, roll, times, what in kind.lines]
    parts += [f"{kind.magic[0]}%: magic ({', '.join(kind.magic[1])})"] * bool(kind.magic[1])
    text = "; ".join(parts).replace(" × 1 ", " ").replace("100%: ", "")
    return _row(f"Type {letter}", text) | {"average": f"{kind.average:,g} gp"}
