"""Builds the adventure that a design describes, for one rule set.

Each scene draws on streams of its own, so a change to one room of a design changes only that
room and what speaks of it.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle

from undercroft.adventure import mentions
from undercroft.adventure.contents import Group, Trigger
from undercroft.adventure.hints import with_hints
from undercroft.adventure.loose_ends import without_loose_ends
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Link
from undercroft.adventure.removing import without
from undercroft.crawl.codec import to_plain
from undercroft.generator.assembly import creatures, furnishing, storytelling
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes, ShorthandExpander
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.assembly.stashing import fill_stashes
from undercroft.generator.assembly.traces import with_traces
from undercroft.generator.figures import sums
from undercroft.generator.homebrew.additions import copies_of
from undercroft.generator.planning.design import ABSENT, Design, Placing


def build(context: BuildContext) -> Adventure:
    """All but the rule set's last pass, which is `figures.finished`."""
    design, dungeon = context.design, context.dungeon
    placed_scenes = place_scenes(context)
    areas = tuple(_areas(context, placed_scenes))
    floors = tuple(_floor(context, placed_scenes, floor) for floor in dungeon.floors.values())
    wayside = design.wayside if context.rules.stocking.wilderness else ()
    adventure = Adventure(
        title=design.title,
        rules=context.rules.name,
        seed=design.options.seed,
        theme=design.theme,
        difficulty=design.options.difficulty,
        pressure=design.options.pressure,
        house_rules={name: context.house[name] for name in design.options.house},
        purposes=tuple(design.purposes),
        locations=tuple(design.locations),
        story=storytelling.story(context, placed_scenes),
        entrance=dungeon.entrance,
        goal=dungeon.goal,
        floors=floors,
        areas=areas,
        links=tuple(dungeon.links),
        factions=tuple(storytelling.factions(context)),
        triggers=tuple(storytelling.deductions(context)),
        wayside=_roaming(context, placed_scenes, wayside, dungeon.entrance, "wayside"),
        # Everything above adds to these three.
        items=tuple(context.items.values()),
        clues=tuple(context.clues.values()),
        people=tuple(context.people.values()),
        party=tuple(to_plain(hero) for hero in context.party),
        warnings=tuple(design.warnings),
        packs=copies_of(context.content.added),
    )

    def dead_end(link: Link) -> str:
        return (
            mentions.capital(context.stock(context.stream("dead air", link.id), "dead-air")) + "."
        )

    adventure = mentions.reworded(with_hints(adventure, dead_end), new=True)
    if design.truth:
        adventure = without_loose_ends(without(adventure, [ABSENT], areas=[ABSENT]))
    return _with_hearsay(adventure, design)


def _with_hearsay(adventure: Adventure, design: Design) -> Adventure:
    """An imported map's own story, which is no pattern whatever braces it has."""
    if not design.told:
        return adventure
    story = adventure.story
    background = f"What people say, rightly or not: {design.told[:4000]}\n\n{story.background}"
    story = story.model_copy(update={"background": background})
    return adventure.model_copy(update={"story": story})


def place_scenes(context: BuildContext) -> PlacedScenes:
    """Those of every room that is to be made."""
    placed_scenes = {
        area: [
            PlacedScene(context, placing, area, f"{area}-{number + 1}" if number else area, room)
            for number, placing in enumerate(room.placings)
        ]
        for area, room in context.design.rooms.items()
        if room.placings
    }
    for room in placed_scenes.values():
        for placed in room:
            if placed.placing.echo:
                placed.echoed = next(s for s in placed_scenes[placed.placing.echo] if s.scene.group)
    return placed_scenes


def furnished_areas(context: BuildContext, placed_scenes: PlacedScenes) -> dict[str, Area]:
    """The areas that have scenes, with patterns for text. Their things go into the context."""
    for room in placed_scenes.values():
        for placed in room:
            furnishing.declare(placed)
    fill_stashes(context, placed_scenes)
    kept = (room.kept for room in context.design.rooms.values() if room.kept)
    read = {(a.floor, _unnumbered(mentions.pattern_of(a, a.read_aloud))) for a in kept}
    areas = {}
    for made in placed_scenes:
        area = furnishing.furnished(context, placed_scenes, context.dungeon.areas[made])
        text = area.read_aloud
        if context.dungeon.is_room(made):
            text = _distinct(context, area, text, read)
        same = text == area.read_aloud
        areas[made] = area if same else area.model_copy(update={"read_aloud": text})
    return areas


def _areas(context: BuildContext, placed_scenes: PlacedScenes) -> Iterator[Area]:
    furnished = with_traces(context, furnished_areas(context, placed_scenes))
    theme = context.content.theme
    companions = furnishing.companion_triggers(placed_scenes)
    added: dict[str, list[Trigger]] = {}
    for place, trigger in (*storytelling.arrivals(context), *companions):
        added.setdefault(place, []).append(trigger)
    passages = cycle(context.stream("passages").shuffled(context.phrases("passages")))
    haunted = {
        floor: cycle(context.content.mysteries[storey.mystery].signs)
        for floor, storey in context.design.storeys.items()
        if storey.mystery
    }
    for bare in context.dungeon.areas.values():
        area = furnished.get(bare.id, bare)
        changes: dict[str, object] = {"lit": True} if theme.outdoors else {}
        if theme.passage and not context.dungeon.is_room(area.id):
            changes["name"] = area.name or theme.passage
        # A passage of a few steps is not worth a pause.
        if not context.dungeon.is_room(area.id) and len(area.cells) >= 3:
            line = mentions.capital(context.fill(next(haunted.get(area.floor, passages))))
            changes["read_aloud"] = f"{line} {area.read_aloud}".strip()
        if area.id in added:
            changes["triggers"] = (*added[area.id], *area.triggers)
        yield area.model_copy(update=changes) if changes else area


def _distinct(context: BuildContext, area: Area, text: str, read: set[tuple[int, str]]) -> str:
    """On a floor with more rooms than the theme has scenes, a repeated one gains a detail."""
    if (area.floor, _unnumbered(text)) in read:
        asides = context.stream("asides", area.id).shuffled(context.phrases("asides"))
        fresh = (f"{text} {context.fill(aside)}" for aside in asides)
        text = next((one for one in fresh if (area.floor, _unnumbered(one)) not in read), text)
    read.add((area.floor, _unnumbered(text)))
    return text


def _unnumbered(pattern: str) -> str:
    return mentions.BARE_SLOT.sub("", pattern)


def _floor(context: BuildContext, placed_scenes: PlacedScenes, floor: Floor) -> Floor:
    storey, start = context.design.storeys[floor.number], context.dungeon.arrival[floor.number]
    changes = {
        "level": context.briefs[floor.number].level,
        **sums(context.rules, context.price(floor.number), context.fee),
        "wanderers": _roaming(
            context, placed_scenes, storey.wanderers, start, f"wanderer-{floor.number}"
        ),
    }
    if mystery := context.content.mysteries.get(storey.mystery):
        changes |= {"name": mystery.name, "notes": mentions.capital(context.fill(mystery.truth))}
    return floor.model_copy(update=changes)


def _roaming(
    context: BuildContext,
    placed_scenes: PlacedScenes,
    placings: Sequence[Placing],
    start: str,
    prefix: str,
) -> tuple[Group, ...]:
    groups = []
    for number, placing in enumerate(placings, 1):
        placed = PlacedScene(context, placing, start, f"{prefix}-{number}")
        furnishing.declare(placed)
        groups.append(creatures.group(ShorthandExpander(placed, placed_scenes), "group"))
    return tuple(groups)
