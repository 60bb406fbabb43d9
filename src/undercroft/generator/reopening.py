"""What the generator can tell from a finished adventure, so that it can make more of it."""

from collections.abc import Collection

from undercroft.adventure.contents import Faction
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.content import bundled
from undercroft.content.theme_content import ThemeContent, content_for
from undercroft.content.themes import FactionEntry
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.figures import briefs_of
from undercroft.generator.homebrew.additions import packs_of
from undercroft.generator.options import Options
from undercroft.generator.planning.concept import choose_content
from undercroft.generator.planning.design import Design, Room, Side, Storey
from undercroft.generator.planning.dungeon import BareDungeon


def content_of(adventure: Adventure) -> ThemeContent:
    """Its theme. If it has none that is installed, the one that its own words suggest."""
    packs = packs_of(adventure)
    themes = {*bundled.theme_names(), *(pack.id for pack in packs if pack.theme)}
    if adventure.theme in themes:
        return content_for(adventure.theme, packs)
    about = f"{adventure.title} {adventure.story.hook} {adventure.story.background}"
    return choose_content(Options(seed=adventure.seed), about, packs)


def reopened(adventure: Adventure, rules: Ruleset, emptied: Collection[str]) -> BuildContext:
    """A design in which every room is kept but the `emptied`."""
    content, briefs = content_of(adventure), briefs_of(adventure, rules)
    first = next(iter(briefs.values()))
    holders = {a: n for n, faction in enumerate(adventure.factions) for a in faction.territory}
    holders |= {faction.court: n for n, faction in enumerate(adventure.factions) if faction.court}
    hauntings = {
        area.floor: scene
        for area in adventure.areas
        for scene in area.scenes
        if scene in content.mysteries
    }
    design = Design(
        options=Options(
            seed=adventure.seed,
            party_size=first.size,
            level=first.level,
            difficulty=adventure.difficulty,
            house=dict(adventure.house_rules),
            pressure=adventure.pressure,
        ),
        theme=content.name,
        story=adventure.story.id,
        title=adventure.title,
        purposes=list(adventure.purposes),
        locations=list(adventure.locations),
        cast=dict(adventure.story.names),
        sides=[
            _side(content, f, number, alone=len(adventure.factions) == 1)
            for number, f in enumerate(adventure.factions)
        ],
        storeys={n: Storey(brief.groups, [], hauntings.get(n, "")) for n, brief in briefs.items()},
    )
    for area in adventure.areas:
        if area.id in emptied:
            design.rooms[area.id] = Room(side=holders.get(area.id, 0))
        elif area.kind == "room" or area.id == adventure.goal:
            design.rooms[area.id] = Room(area.name, holders.get(area.id, 0), kept=area)
    areas = [bare(area) for area in adventure.areas]
    dungeon = BareDungeon(
        adventure.floors, areas, adventure.links, adventure.entrance, adventure.goal
    )
    context = BuildContext(design, dungeon, content, rules, first.party, briefs)
    sides = {side.id: number for number, side in enumerate(design.sides)}
    for area in adventure.areas:
        for group in area.groups:
            if group.faction in sides and group.members[0].count > 1:
                context.kinds[sides[group.faction], area.floor] = group.members[0].name
    return context


def bare(area: Area) -> Area:
    """Its shape, and what an imported map said of it."""
    kept = ("id", "floor", "kind", "cells", "shape", "apse", "map_note", "locked")
    return Area(**{name: getattr(area, name) for name in kept})


def _side(content: ThemeContent, faction: Faction, number: int, *, alone: bool) -> Side:
    name = faction.id.removeprefix("faction-")
    entry = content.factions.get(name) or FactionEntry.model_construct(
        id=name,
        name=faction.name,
        folk=faction.folk,
        chief=(),
        want="",
        quarrel="",
        signs=(),
        bargains=faction.bargains,
    )
    return Side(
        faction.id, entry, faction.leader, int(number == 0 and not alone), faction.court or ""
    )
