"""Monsters and gear in plain words, for printing with no system."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Item
from undercroft.crawl.toolkit import Portrait
from undercroft.rulesets.d6.bestiary import block_of
from undercroft.rulesets.d6.catalogue import DATA
from undercroft.rulesets.d6.perils.fortunes import kit_of
from undercroft.rulesets.d6.stocking.old_school import GROWTH, SOLDIERS_BODY

_OF_ITS_OWN = ("breath", "sorcery")
_A_GREAT_BEASTS_SHARE = 7
"""The Body Points that count as one soldier, in what is larger than a bear."""


def portrait(kind: Creatures) -> Portrait:
    block = block_of(kind)
    powers = DATA.plain.said_of(block.specials)
    if block.ranged and set(block.specials).isdisjoint(_OF_ITS_OWN):
        powers = ("Attacks from afar.", *powers)
    weapon = block.weapon if block.weapon.endswith("s") else english.a(block.weapon)
    return Portrait(
        min((block.body / SOLDIERS_BODY) ** (1 / GROWTH), block.body / _A_GREAT_BEASTS_SHARE),
        sum(block.stats().armour.score >= least for least in (2, 4, 6)),
        f"fights with {weapon}" * (block.weapon != "attack"),
        block.actions,
        powers,
    )


def gear(item: Item) -> tuple[str, str]:
    return item.name, DATA.plain.gear.get(kit_of(item) or "", "")
