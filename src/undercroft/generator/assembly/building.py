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
from undercroft.generator.assembly.signposting import signposted
from undercroft.generator.assembly.stage import Stage
from undercroft.generator.assembly.stashing import fill_stashes
from undercroft.generator.assembly.wiring import Stages, Wiring
from undercroft.generator.assembly.works import Works
from undercroft.generator.planning.design import Placing


def build(works: Works) -> Adventure:
    """All but the rule set's last pass, which is `finished`."""
    design, ground = works.design, works.ground
    stages = staged(works)
    for room in stages.values():
        for stage in room:
            furnishing.declare(stage)
    fill_stashes(works, stages)
    areas = tuple(_areas(works, stages))
    floors = tuple(_floor(works, stages, floor) for floor in ground.floors.values())
    wayside = design.wayside if works.rules.stocking.wilderness else ()
    return Adventure(
        title=design.title,
        rules=works.rules.name,
        seed=design.options.seed,
        theme=design.theme,
        difficulty=design.options.difficulty,
        house_rules={name: works.house[name] for name in design.options.house},
        purposes=tuple(design.purposes),
        locations=tuple(design.locations),
        story=storytelling.story(works, stages),
        entrance=ground.entrance,
        goal=ground.goal,
        floors=floors,
        areas=areas,
        links=signposted(works, stages),
        factions=tuple(storytelling.factions(works)),
        triggers=tuple(storytelling.deductions(works)),
        wayside=_roaming(works, stages, wayside, ground.entrance, "wayside"),
        # Everything above adds to these three.
        items=tuple(works.items.values()),
        clues=tuple(works.clues.values()),
        people=tuple(works.people.values()),
        party=tuple(to_plain(hero) for hero in works.party),
        warnings=tuple(design.warnings),
        recipe=to_plain(design),
    )


def finished(works: Works, adventure: Adventure) -> Adventure:
    briefs = list(works.briefs.values())
    return works.rules.stocking.finish(works.stream("finish"), adventure, briefs)


def staged(works: Works) -> Stages:
    stages = {
        area: [
            Stage(works, placing, area, f"{area}-{number + 1}" if number else area, room.salt)
            for number, placing in enumerate(room.placings)
        ]
        for area, room in works.design.rooms.items()
    }
    for room in stages.values():
        for stage in room:
            if stage.placing.echo:
                stage.echoed = next(s for s in stages[stage.placing.echo] if s.scene.group)
    return stages


def _areas(works: Works, stages: Stages) -> Iterator[Area]:
    added: dict[str, list[Trigger]] = {}
    for place, trigger in (*storytelling.arrivals(works), *furnishing.companion_triggers(stages)):
        added.setdefault(place, []).append(trigger)
    passages = works.stream("passages").shuffled(works.library.words["passages"])
    read: set[tuple[int, str]] = set()
    for number, bare in enumerate(works.ground.areas.values()):
        area = furnishing.furnished(works, stages, bare) if bare.id in stages else bare
        changes: dict[str, object] = {}
        mystery = works.library.mysteries.get(works.design.storeys[area.floor].mystery)
        text = area.read_aloud
        if not works.ground.is_room(area.id):
            # A passage of a few steps is not worth a pause.
            if len(area.cells) >= 3:
                line = english.capital(works.fill(passages[0]))
                text, passages = f"{line} {text}".strip(), [*passages[1:], passages[0]]
        else:
            if mystery and not area.groups and len(text.split()) < 42:
                text += " " + works.fill(mystery.signs[number % len(mystery.signs)])
            text = _distinct(works, area, text, read)
        if text != area.read_aloud:
            changes["read_aloud"] = text
        if area.id in added:
            changes["triggers"] = (*added[area.id], *area.triggers)
        yield area.model_copy(update=changes) if changes else area


def _distinct(works: Works, area: Area, text: str, read: set[tuple[int, str]]) -> str:
    """On a floor with more rooms than the theme has scenes, a repeated one gains a detail."""
    if (area.floor, text) in read:
        asides = works.stream("asides", area.id).shuffled(works.library.words["asides"])
        fresh = (f"{text} {works.fill(aside)}" for aside in asides)
        text = next((longer for longer in fresh if (area.floor, longer) not in read), text)
    read.add((area.floor, text))
    return text


def _floor(works: Works, stages: Stages, floor: Floor) -> Floor:
    storey, start = works.design.storeys[floor.number], works.ground.arrival[floor.number]
    changes = {
        "level": works.briefs[floor.number].level,
        "wanderers": _roaming(works, stages, storey.wanderers, start, f"wanderer-{floor.number}"),
    }
    if mystery := works.library.mysteries.get(storey.mystery):
        changes |= {"name": mystery.name, "notes": english.capital(works.fill(mystery.truth))}
    return floor.model_copy(update=changes)


def _roaming(
    works: Works, stages: Stages, placings: Sequence[Placing], start: str, prefix: str
) -> tuple[Group, ...]:
    groups = []
    for number, placing in enumerate(placings, 1):
        stage = Stage(works, placing, start, f"{prefix}-{number}")
        furnishing.declare(stage)
        groups.append(creatures.group(Wiring(stage, stages), "group"))
    return tuple(groups)
