"""A floor's treasure, rolled on the treasure types."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from msgspec import Struct

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl.toolkit import Hoard, Stream

from . import dice
from .catalogue import AT_WILL, DATA, GEAR, SLUGS, summary

_COINS = {"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1, "pp": 5}


class TreasureType(Struct, forbid_unknown_fields=True):
    average: float
    lines: list[tuple[int, str, int, str]]
    magic: tuple[int, list[str]] = (0, [])


class _Tables(Struct, forbid_unknown_fields=True):
    each: list[int]
    gems: list[int]
    tables: dict[str, int]
    types: dict[str, TreasureType]


TREASURE = DATA.read("treasure", _Tables)


def described(name: str) -> str:
    """As the referee is told."""
    gear, text = GEAR[name], summary(name)
    if 1 < gear.charges < AT_WILL:
        text += f"; {gear.charges} {'of them' if gear.kind == 'shot' else 'charges'}"
    hold = "at once" if gear.kind == "kit" else "when it is first used in a fight"
    curse = f"it is cursed, and takes hold {hold}, until the curse is removed: {text}"
    return english.sentence(curse if gear.seems else text)


def find(name: str, called: str = "") -> Item:
    seen = GEAR[name].seems or name
    bare = GEAR[seen].price or GEAR[seen].kind in ("armour", "shot")
    bare = bare or seen.startswith(("gaunt", "boot", "elven"))
    called = "" if seen != name and name in called.lower() else called  # It would tell.
    called = called or (DATA.label(seen) if bare else english.a(DATA.label(seen)))
    return Item(
        id=SLUGS[name], name=called, kind="gear", text=described(name), numbers={"gear": name}
    )


def magic_item(stream: Stream, table: str, level: int) -> Item:
    table = stream.pick(("sword", "armour", "weapon")) if table == "arms" else table
    if table == "any":
        table = stream.weighted(list(TREASURE.tables), list(TREASURE.tables.values()))
    names = [
        n for n, gear in GEAR.items() if gear.table == table and (level > 3 or not gear.expert)
    ]
    return find(stream.weighted(names, [GEAR[name].often for name in names]))


def roll(stream: Stream, kind: TreasureType) -> tuple[float, int]:
    """The worth of its coins, and of its gems and jewellery."""
    coins, goods = 0.0, 0
    for percent, written, times, what in kind.lines:
        count = stream.dice(*dice.read(written)[:2]) * times if stream.chance(percent / 100) else 0
        coins += count * _COINS.get(what, 0)
        goods += sum(stream.pick(TREASURE.gems) for _ in range(count * (what == "gems")))
        goods += 100 * stream.dice(3 * count * (what == "jewellery"))
    return coins, goods


def hoards(stream: Stream, level: int, size: int, shares: Sequence[float]) -> list[Hoard]:
    """Whatever the dice say, a floor holds a potion of healing and one other piece of magic."""
    whole = TREASURE.each[level - 1] * size / (sum(shares) or 1)
    found = [_hoard(stream, max(1, whole * share), level) for share in shares]
    for item in (find("potion of healing"), magic_item(stream, "any", level)) if shares else ():
        place = stream.weighted(range(len(shares)), [share**3 or 1e-9 for share in shares])
        found[place] = replace(found[place], gear=(*found[place].gear, item))
    return found


def _hoard(stream: Stream, worth: float, level: int) -> Hoard:
    """The nearest of a few rolls on the types of about this worth, brought within a third of it.

    Gold beyond 300 coins a level is in plate and the like, which can be carried.
    """
    kinds = sorted(TREASURE.types.values(), key=lambda k: abs(log((k.average or 0.01) / worth)))
    rolls = [(kind, *roll(stream, kind)) for kind in kinds[:3] for _ in range(6)]
    kind, coins, goods = min(rolls, key=lambda r: abs(log((r[1] + r[2] or 0.01) / worth)))
    total = round(min(max(coins + goods, worth / 1.33), worth * 1.33))
    coins = min(round(total * coins / (coins + goods)) if goods else total, 300 * level)
    magic = kind.magic[1] if stream.chance(kind.magic[0] / 100) else []
    return Hoard(coins, total - coins, tuple(magic_item(stream, table, level) for table in magic))
