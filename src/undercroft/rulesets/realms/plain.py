"""Monsters and gear in plain words, for printing with no system."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Item
from undercroft.crawl.toolkit import Portrait
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import DATA, label
from undercroft.rulesets.realms.kit.gear import Armour, MagicItem, from_item

_SOLDIERS_POINTS = 4.5
_ENCHANTED = ("", "Enchanted.", "Strongly enchanted.", "Enchanted like a thing of legend.")


def portrait(kind: Creatures) -> Portrait:
    monster = block_of(kind)
    traits = (name for name in ("ranged", "flies", "slow") if getattr(monster, name))
    return Portrait(
        (3.5 * monster.hit_dice + monster.hit_bonus) / _SOLDIERS_POINTS,
        sum(monster.defences[0] >= least for least in (12, 14, 17)),
        monster.verb,
        monster.blows,
        DATA.plain.said_of((*monster.specials, *traits)),
    )


def gear(item: Item) -> tuple[str, str]:
    found, words = from_item(item), DATA.plain
    if found is None:
        return item.name, ""
    if not isinstance(found, MagicItem):
        name = "magic " * bool(found.plus) + label(found.kind)
        name = f"a suit of {name}" if isinstance(found, Armour) else english.a(name)
        return name, _ENCHANTED[found.plus]
    text = words.gear[found.kind].format(spell=words.gear.get(found.spell))
    text += f" It works {english.counted(found.charges, 'time')}." * bool(found.charges)
    if found.spell:
        return item.name.replace(found.spell, words.names.get(found.spell, "magic")), text
    return item.name, text
