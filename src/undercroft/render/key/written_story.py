"""Makes over a key for an adventure that a person wrote, so that it says only what they did."""

from dataclasses import replace

from undercroft.adventure.site import Site
from undercroft.adventure.standing import Digests
from undercroft.adventure.story import Story
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.key import story, written
from undercroft.render.key.index import Index
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import plain
from undercroft.render.key.structure import FloorKey, Key, Section

_PROCEDURES = "Running it"


def as_written(key: Key, index: Index, ruleset: Ruleset) -> Key:
    adventure = index.site.adventure
    assert adventure.manuscript
    phrasing = Phrasing(index, ruleset.reference, adventure.floors[0].level)
    after = written.standing(phrasing, adventure.manuscript.after)
    told = _told(index.site)
    return replace(
        key,
        sections=(
            *written.opening(phrasing, adventure.manuscript),
            *_others(phrasing, ruleset, told),
        ),
        floors=tuple(_floor(phrasing, floor, told) for floor in key.floors),
        appendices=tuple(written.sections_of(phrasing, after)),
    )


def _told(site: Site) -> set[str]:
    """All that the author's blocks still stand for."""
    adventure = site.adventure
    assert adventure.manuscript
    outside = [*adventure.manuscript.before, *adventure.manuscript.after]
    outside += (block for floor in adventure.floors for block in floor.blocks)
    runs = [(Digests(site, area), area.blocks) for area in adventure.areas]
    return {
        name
        for digests, blocks in ((Digests(site, None), outside), *runs)
        for block in filter(digests.stands, blocks)
        for name in block.stands_for
    }


def _others(phrasing: Phrasing, ruleset: Ruleset, told: set[str]) -> list[Section]:
    """The usual sections, for only so much of the story as the author's words do not tell."""
    adventure = phrasing.site.adventure
    silent = {"background", "task", *(name[1:] for name in told if name.startswith("."))}
    silent |= {"secret", "truth"} if ".conclusions" in told else set()
    rest = Story.model_validate(
        {name: value for name, value in adventure.story if name not in silent}
    )
    site = Site(adventure.model_copy(update={"story": rest}))
    unwanted = {"" if rest.hook else story.HOOK, "" if rest.secret else story.SECRET}
    sections = []
    for section in story.sections(replace(phrasing, index=Index(site)), ruleset):
        if section.title == _PROCEDURES:
            rules = tuple(b for b in section.bullets if plain(b.text).startswith("House rule"))
            sections += [replace(section, bullets=rules)] * bool(rules)
        elif section.title not in unwanted:
            sections.append(section)
    return sections


def _floor(phrasing: Phrasing, key: FloorKey, told: set[str]) -> FloorKey:
    site = phrasing.site
    floor, places = site.floors[key.number], {area: n for n, area in enumerate(site.areas)}
    phrasing = replace(phrasing, level=floor.level)
    entries = (
        written.written_entry(replace(phrasing, here=area.id), area)
        if (area := site.areas[entry.id]).blocks or area.written
        else entry
        for entry in sorted(key.entries, key=lambda e: (e.kind != "room", places[e.id]))
    )
    blocks = written.standing(phrasing, floor.blocks)
    wanderers = zip(floor.wanderers, key.wanderers, strict=True)
    return replace(
        key,
        title=floor.name if "name" in floor.written else key.title,
        entries=tuple(entries),
        wanderers=tuple(bullet for group, bullet in wanderers if group.id not in told),
        prose=tuple(written.bullets_of(phrasing, Digests(site, None), blocks)),
    )
