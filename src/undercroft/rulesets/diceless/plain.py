"""Monsters and gear in plain words, for printing with no system."""

import re

from undercroft.adventure.contents import Creatures, Group, Item
from undercroft.crawl.toolkit import Portrait
from undercroft.rulesets.diceless.catalogue import DATA
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.party import kit

_SOLDIERS_WOUNDS = 2
"""What one adds to the cost of a fight."""


def portrait(group: Group, kind: Creatures) -> Portrait:
    """These rules rate only the whole group, so each creature is given its share of that."""
    band, plan = enemy.read(group)
    block = band.blocks[list(band.members).index(kind)]
    kinds = zip(band.members, band.blocks, strict=True)
    share = (block.damage_bonus + 1) / sum(k.count * (b.damage_bonus + 1) for k, b in kinds)
    wounds = band.blows(plan)
    blow = re.sub(r"[\[\]]", "", block.blows[0])
    return Portrait(
        wounds * share / _SOLDIERS_WOUNDS,
        attack=blow * (blow != "strikes back"),
        powers=DATA.plain.said_of(block.specials),
    )


def gear(item: Item) -> tuple[str, str]:
    found, words = kit.read_gear(item), DATA.plain
    text = words.gear.get(found.key, "").format(power=words.gear.get(found.power))
    name = words.names.get(found.key)
    return ("broken " * found.broken + name if name else item.name), text
