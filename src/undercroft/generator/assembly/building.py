"""Builds the adventure that a design describes, for one rule set.

Each scene draws on streams of its own, so a change to one room of a design changes only that
room and what speaks of it.
"""

from collections.abc import Iterator, Sequence

from undercroft import english
from undercroft.adventure.contents import Group, Trigger
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor
from undercroft.crawl.codec import to_plain
from undercroft.generator.assembly import creatures, furnishing, storytelling
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.exit_hints import hinted_links
from undercroft.generator.assembly.expanding import PlacedScenes, ShorthandExpander
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.assembly.stashing import fill_stashes
from undercroft.generator.planning.design import Placing


def build(context: BuildContext) -> Adventure:
    """All but the rule set's last pass, which is `finished`."""
    design, dungeon = context.design, context.dungeon
    placed_scenes = place_scenes(context)
    for room in placed_scenes.values():
        for placed in room:
            furnishing.declare(placed)
    fill_stashes(context, placed_scenes)
    areas = tuple(_areas(context, placed_scenes))
    floors = tuple(_floor(context, placed_scenes, floor) for floor in dungeon.floors.values())
    wayside = design.wayside if context.rules.stocking.wilderness else ()
    return Adventure(
        title=design.title,
        rules=context.rules.name,
        seed=design.options.seed,
        theme=design.theme,
        difficulty=design.options.difficulty,
        house_rules={name: context.house[name] for name in design.options.house},
        purposes=tuple(design.purposes),
        locations=tuple(design.locations),
        story=storytelling.story(context, placed_scenes),
        entrance=dungeon.entrance,
        goal=dungeon.goal,
        floors=floors,
        areas=areas,
        links=hinted_links(context, placed_scenes),
        factions=tuple(storytelling.factions(context)),
        triggers=tuple(storytelling.deductions(context)),
        wayside=_roaming(context, placed_scenes, wayside, dungeon.entrance, "wayside"),
        # Everything above adds to these three.
        items=tuple(context.items.values()),
        clues=tuple(context.clues.values()),
        people=tuple(context.people.values()),
        party=tuple(to_plain(hero) for hero in context.party),
        warnings=tuple(design.warnings),
        recipe=to_plain(design),
    )


def finished(context: BuildContext, adventure: Adventure) -> Adventure:
    briefs = list(context.briefs.values())
    return context.rules.stocking.finish(context.stream("finish"), adventure, briefs)


def place_scenes(context: BuildContext) -> PlacedScenes:
    placed_scenes = {
        area: [
            PlacedScene(
                context, placing, area, f"{area}-{number + 1}" if number else area, room.salt
            )
            for number, placing in enumerate(room.placings)
        ]
        for area, room in context.design.rooms.items()
    }
    for room in placed_scenes.values():
        for placed in room:
            if placed.placing.echo:
                placed.echoed = next(s for s in placed_scenes[placed.placing.echo] if s.scene.group)
    return placed_scenes


def _areas(context: BuildContext, placed_scenes: PlacedScenes) -> Iterator[Area]:
    added: dict[str, list[Trigger]] = {}
    for place, trigger in (
        *storytelling.arrivals(context),
        *furnishing.companion_triggers(placed_scenes),
    ):
        added.setdefault(place, []).append(trigger)
    passages = context.stream("passages").shuffled(context.content.words["passages"])
    read: set[tuple[int, str]] = set()
    for number, bare in enumerate(context.dungeon.areas.values()):
        area = (
            furnishing.furnished(context, placed_scenes, bare) if bare.id in placed_scenes else bare
        )
        changes: dict[str, object] = {}
        mystery = context.content.mysteries.get(context.design.storeys[area.floor].mystery)
        text = area.read_aloud
        if not context.dungeon.is_room(area.id):
            # A passage of a few steps is not worth a pause.
            if len(area.cells) >= 3:
                line = english.capital(context.fill(passages[0]))
                text, passages = f"{line} {text}".strip(), [*passages[1:], passages[0]]
        else:
            if mystery and not area.groups and len(text.split()) < 42:
                text += " " + context.fill(mystery.signs[number % len(mystery.signs)])
            text = _distinct(context, area, text, read)
        if text != area.read_aloud:
            changes["read_aloud"] = text
        if area.id in added:
            changes["triggers"] = (*added[area.id], *area.triggers)
        yield area.model_copy(update=changes) if changes else area


def _distinct(context: BuildContext, area: Area, text: str, read: set[tuple[int, str]]) -> str:
    """On a floor with more rooms than the theme has scenes, a repeated one gains a detail."""
    if (area.floor, text) in read:
        asides = context.stream("asides", area.id).shuffled(context.content.words["asides"])
        fresh = (f"{text} {context.fill(aside)}" for aside in asides)
        text = next((longer for longer in fresh if (area.floor, longer) not in read), text)
    read.add((area.floor, text))
    return text


def _floor(context: BuildContext, placed_scenes: PlacedScenes, floor: Floor) -> Floor:
    storey, start = context.design.storeys[floor.number], context.dungeon.arrival[floor.number]
    changes = {
        "level": context.briefs[floor.number].level,
        "wanderers": _roaming(
            context, placed_scenes, storey.wanderers, start, f"wanderer-{floor.number}"
        ),
    }
    if mystery := context.content.mysteries.get(storey.mystery):
        changes |= {"name": mystery.name, "notes": english.capital(context.fill(mystery.truth))}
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
