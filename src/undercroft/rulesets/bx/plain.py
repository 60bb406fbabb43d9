"""Monsters and gear in plain words, for printing with no system."""

import re

from undercroft import english
from undercroft.adventure.contents import Creatures, Item
from undercroft.crawl.toolkit import Portrait

from .bestiary import stats_of
from .catalogue import AT_WILL, DATA, GEAR
from .fortunes import gear_of

_SOLDIERS_POINTS = 4.5
_ENCHANTED = ("", "Enchanted.", "Strongly enchanted.", "Enchanted like a thing of legend.")


def portrait(kind: Creatures) -> Portrait:
    stats = stats_of(kind)
    names = dict.fromkeys(b.name for b in stats.melee if b.name not in ("attack", "weapon"))
    return Portrait(
        stats.hp / _SOLDIERS_POINTS,
        sum(stats.ac >= least for least in (12, 14, 16)),
        f"attacks with {english.listed(names)}" if names else "",
        max(1, len(stats.melee)),
        DATA.plain.said_of(stats.specials),
    )


def gear(item: Item) -> tuple[str, str]:
    if not (name := gear_of(item)):
        return item.name, ""
    found, words = GEAR[name], DATA.plain
    called = re.sub(r" \+[0-9](,.*)?", "", item.name)
    called = called.replace(found.casts, words.names.get(found.casts, found.casts.lower()))
    if name.startswith("scroll of"):
        return called, "It holds one casting of the spell."
    uses = f"It works {english.counted(found.charges, 'time')}." * (0 < found.charges < AT_WILL)
    uses = f"There are {found.charges}." * (found.charges > 1) if found.kind == "shot" else uses
    does = words.gear.get(name) or words.gear.get(found.casts, "")
    return called, " ".join(filter(None, (_ENCHANTED[max(0, found.plus)], does, uses)))
