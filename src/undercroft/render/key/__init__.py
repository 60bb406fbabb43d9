"""The referee's key, worded from the very data that is played."""

from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.key import story, written_story
from undercroft.render.key.areas import entry_for
from undercroft.render.key.creatures import group_bullet
from undercroft.render.key.glossary import glossary
from undercroft.render.key.index import Index, in_key_order
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import Line, Run, plain
from undercroft.render.key.structure import Bullet, Entry, Exit, FloorKey, Key, Section

__all__ = [
    "Bullet",
    "Entry",
    "Exit",
    "FloorKey",
    "Key",
    "Line",
    "Run",
    "Section",
    "make_key",
    "plain",
]


def make_key(site: Site, ruleset: Ruleset, *, loose_leaf: bool = False) -> Key:
    """If its rooms are `loose_leaf`, each defines what it names. Otherwise the back does."""
    index = Index(site)
    adventure = site.adventure
    terms: dict[str, str] | None = None if loose_leaf or adventure.manuscript else {}
    entries: dict[int, list[Entry]] = {number: [] for number in site.floors}
    for area in in_key_order(adventure.areas):
        level = site.floors[area.floor].level
        phrasing = Phrasing(index, ruleset.reference, level, area.id, terms)
        entries[area.floor].append(entry_for(phrasing, area))
    floors = []
    for number, floor in sorted(site.floors.items()):
        phrasing = Phrasing(index, ruleset.reference, floor.level, None, terms)
        floors.append(
            FloorKey(
                number=number,
                title=story.floor_title(site, floor),
                notes=phrasing.line(floor.notes),
                entries=tuple(entry for entry in entries[number] if entry.id in index.keyed),
                passages=tuple(entry for entry in entries[number] if entry.id not in index.keyed),
                wanderers=tuple(group_bullet(phrasing, group) for group in floor.wanderers),
            )
        )
    phrasing = Phrasing(index, ruleset.reference, adventure.floors[0].level, None, terms)
    key = Key(
        title=adventure.title,
        subtitle=story.subtitle(site, ruleset),
        sections=tuple(story.sections(phrasing, ruleset)),
        floors=tuple(floors),
        appendices=() if terms is None else tuple(glossary(phrasing)),
    )
    return written_story.as_written(key, index, ruleset) if adventure.manuscript else key
