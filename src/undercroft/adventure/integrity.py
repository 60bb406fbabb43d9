"""Ids are unique, and every id that is used names something. Play depends on both."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Change, Feature, Group, Needs, Trigger
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site, effects_of
from undercroft.adventure.story import ClockStep, Conclusion, Ending
from undercroft.engine.caching import cached_by_identity

Holder = Feature | Group | Trigger | Change | ClockStep | Conclusion | Ending
"""Whatever has effects or needs."""

Reference = tuple[str, Iterable[str]]
"""A kind of thing, and the ids that should each name one."""


def holders(adventure: Adventure) -> Iterator[tuple[str | None, Holder]]:
    """Every one of them, with its area if it has one."""
    for area in adventure.areas:
        for holder in (*area.things, *area.changes):
            yield area.id, holder
    for floor in adventure.floors:
        for group in floor.wanderers:
            yield None, group
    story = adventure.story
    held: tuple[Holder, ...] = (*adventure.wayside, *adventure.triggers)
    for other in (*held, *story.clock, *story.conclusions, *story.endings):
        yield None, other


@cached_by_identity
def effects_held(holder: Holder) -> fx.Effects:
    if type(holder) is Feature or type(holder) is Group:
        return tuple(chain.from_iterable(effects_of(holder)))
    if type(holder) is ClockStep:
        return fx.SetFlag(flag=holder.id), *holder.effects
    return getattr(holder, "effects", ())


def needs_held(holder: Holder) -> list[Needs]:
    if type(holder) is Feature or type(holder) is Group:
        return [approach.needs for approach in holder.approaches if approach.needs]
    needs = holder.__dict__.get("needs")
    return [needs] if needs else []


def place_of(area: str | None, holder: Holder) -> str:
    """For a message: 'Area 7, feature "pot"'."""
    kind = "Clock step" if type(holder) is ClockStep else type(holder).__name__
    return f'Area {area}, {kind.lower()} "{holder.id}"' if area else f'{kind} "{holder.id}"'


def broken_references(adventure: Adventure, site: Site | None = None) -> list[str]:
    """One sentence for each id that is used twice or names nothing, starting with its place."""
    site = site or Site(adventure)
    story = adventure.story
    targets = site.features.keys() | site.groups.keys()
    known: dict[str, Container[str]] = {
        "area": site.areas,
        "link": site.links,
        "item": site.items,
        "clue": site.clues,
        "person": site.people,
        "feature": site.features,
        "group": site.groups,
        "faction": site.factions,
        "conclusion": {conclusion.id for conclusion in story.conclusions},
        "feature or group": targets,
        "feature, group or area": targets | site.areas.keys(),
        "group or faction": site.groups.keys() | site.factions.keys(),
        "area or thing": targets.union(
            site.areas, site.links, site.items, site.people, site.factions
        ),
    }
    faults = list(_repeats(adventure))

    def look_up(place: str, references: Iterable[Reference]) -> None:
        for kind, ids in references:
            for wanted in ids:
                if wanted not in known[kind]:
                    faults.append(f'{place}: there is no {kind} "{wanted}".')

    look_up("The entrance", [("area", [adventure.entrance])])
    look_up("The goal", [("area", [adventure.goal])])
    look_up("The rumours", [("clue", story.rumours)])
    look_up("The truth", [("conclusion", filter(None, [story.truth]))])
    if story.conclusions and not story.truth:
        faults.append("The truth: the story has conclusions, and does not say which is right.")
    for member in story.cast:
        references = ("area", filter(None, [member.area])), ("group", filter(None, [member.group]))
        look_up(f'Cast member "{member.id}"', references)
    for area in adventure.areas:
        if area.floor not in site.floors:
            faults.append(f"Area {area.id}: there is no floor {area.floor}.")
    for floor in adventure.floors:
        look_up(f"Floor {floor.number}, mouths", [("area", (m.area for m in floor.mouths))])
    for link in adventure.links:
        look_up(f'Link "{link.id}"', [("area", (link.a, link.b)), ("item", link.keys)])
        if link.a == link.b:
            faults.append(f'Link "{link.id}": it joins area {link.a} to itself.')
    for faction in adventure.factions:
        look_up(f'Faction "{faction.id}"', [("area", faction.territory)])
        if faction.court:
            look_up(f'Faction "{faction.id}"', [("area", [faction.court])])
    for clue in adventure.clues:
        if clue.about:
            look_up(f'Clue "{clue.id}"', [("area or thing", [clue.about])])
        if clue.fits:
            look_up(f'Clue "{clue.id}"', [("conclusion", clue.fits)])
    for home, holder in holders(adventure):
        look_up(place_of(home, holder), _references(holder))
    return list(dict.fromkeys(faults))


def _repeats(adventure: Adventure) -> Iterator[str]:
    held = [holder for _, holder in holders(adventure)]
    things = [holder.id for holder in held if type(holder) in (Feature, Group)]
    for listed in (adventure.factions, adventure.people, adventure.items, adventure.clues):
        things += (thing.id for thing in listed)
    for kinds, ids in (
        ("floors", [str(floor.number) for floor in adventure.floors]),
        ("areas", [area.id for area in adventure.areas]),
        ("links", [link.id for link in adventure.links]),
        ("triggers", [holder.id for holder in held if type(holder) is Trigger]),
        ("conclusions", [conclusion.id for conclusion in adventure.story.conclusions]),
        ("steps of the clock", [step.id for step in adventure.story.clock]),
        ("endings", [ending.id for ending in adventure.story.endings]),
        ("members of the cast", [member.id for member in adventure.story.cast]),
        ("features, groups, factions, people, items or clues", things),
    ):
        if len(set(ids)) < len(ids):
            for repeated, count in Counter(ids).items():
                if count > 1:
                    yield f'The id "{repeated}": {count} {kinds} have it, and each needs its own.'


def _references(holder: Holder) -> Iterator[Reference]:
    if type(holder) is Group:
        yield "faction", filter(None, [holder.faction])
        yield "area", holder.round
    for needs in needs_held(holder):
        yield "item", needs.items
        yield "clue", needs.clues
        yield "feature or group", needs.overcome
        yield "person", needs.people
        yield "group", needs.slain + needs.living + needs.unbeaten
    for effect in effects_held(holder):
        # Matching on the tag is several times quicker than on pydantic's classes.
        if effect.do == "say" or effect.do == "flag":
            continue
        if effect.do == "gain" or effect.do == "lose":
            yield "item", effect.items
        elif effect.do == "learn":
            yield "clue", [effect.clue]
        elif effect.do == "reveal":
            yield "feature", effect.features
            yield "link", effect.links
        elif effect.do == "map":
            yield "area", [*effect.areas, *effect.notes]
        elif effect.do == "open" or effect.do == "close":
            yield "link", [effect.link]
        elif effect.do == "move":
            yield "area", [effect.area]
        elif effect.do == "sway":
            yield "group or faction", [effect.group]
        elif effect.do == "fight" or effect.do == "dismiss":
            yield "group", [effect.group]
        elif effect.do == "send":
            yield "group", [effect.group]
            yield "area", [effect.area]
        elif effect.do == "remove":
            yield "feature", [effect.feature]
        elif effect.do == "overcome":
            yield "feature or group", [effect.target]
        elif effect.do == "edge":
            yield "feature, group or area", [effect.target]
        elif effect.do == "join" or effect.do == "leave":
            yield "person", [effect.person]
