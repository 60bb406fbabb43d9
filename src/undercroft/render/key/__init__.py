"""The referee's key, worded from the very data that is played."""

from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.key import story, written_story
from undercroft.render.key.areas import entry_for
from undercroft.render.key.creatures import group_bullet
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


def make_key(site: Site, ruleset: Ruleset) -> Key:
    index = Index(site)
    adventure = site.adventure
    entries: dict[int, list[Entry]] = {number: [] for number in site.floors}
    for area in in_key_order(adventure.areas):
        phrasing = Phrasing(index, ruleset.reference, site.floors[area.floor].level, area.id)
        entries[area.floor].append(entry_for(phrasing, area))
    floors = []
    for number, floor in sorted(site.floors.items()):
        phrasing = Phrasing(index, ruleset.reference, floor.level)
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
    phrasing = Phrasing(index, ruleset.reference, adventure.floors[0].level)
    key = Key(
        title=adventure.title,
        subtitle=story.subtitle(site, ruleset.title),
        sections=tuple(story.sections(phrasing, ruleset)),
        floors=tuple(floors),
    )
    return written_story.as_written(key, index, ruleset) if adventure.manuscript else key
