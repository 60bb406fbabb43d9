"""An adventure with everything in it indexed by id."""

from collections.abc import Iterator
from functools import cached_property

from undercroft import english
from undercroft.adventure import bearings
from undercroft.adventure.contents import Clue, Feature, Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Link
from undercroft.adventure.story import SECRET
from undercroft.adventure.vocabulary import DIRECTIONS, Direction
from undercroft.adventure.walks import Walks


class Site:
    """Shared and never changed: any number of games can be played on one."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.floors = {floor.number: floor for floor in adventure.floors}
        self.areas = {area.id: area for area in adventure.areas}
        self.links = {link.id: link for link in adventure.links}
        self.items = {item.id: item for item in adventure.items}
        self.clues = {clue.id: clue for clue in adventure.clues}
        self.people = {person.id: person for person in adventure.people}
        self.factions = {faction.id: faction for faction in adventure.factions}
        self.features: dict[str, Feature] = {}
        self.groups: dict[str, Group] = {}
        self.home: dict[str, str] = {}
        """The area of each feature and each group that has one."""
        for area in adventure.areas:
            for feature in area.features:
                self.features[feature.id], self.home[feature.id] = feature, area.id
            for group in area.groups:
                self.groups[group.id], self.home[group.id] = group, area.id
        for floor in adventure.floors:
            self.groups.update((group.id, group) for group in floor.wanderers)
        self.groups.update((group.id, group) for group in adventure.wayside)

        self.links_at: dict[str, list[Link]] = {area: [] for area in self.areas}
        """Every link that touches an area, whichever way it can be passed."""
        for link in adventure.links:
            self.links_at.setdefault(link.a, []).append(link)
            self.links_at.setdefault(link.b, []).append(link)

        mouths = (mouth for floor in adventure.floors for mouth in floor.mouths)
        self.ways_out = {adventure.entrance, *(m.area for m in mouths if m.kind == "entrance")}
        self._headings: dict[tuple[str, str], Direction] = {}

    def heading(self, link: Link, area: str) -> Direction:
        """The wall of `area` that an exit is in. Players and the key call it by this."""
        if (link.id, area) not in self._headings:
            self._headings[link.id, area] = bearings.heading(link, self.areas[area])
        return self._headings[link.id, area]

    def way_name(self, link: Link, area: str) -> str:
        """With a word that tells it from any like it in the same wall."""
        way = self.heading(link, area)
        beside = [other for _, other in self.ways[area][0] if self.heading(other, area) == way]
        names = bearings.told_apart(beside, area, way) if len(beside) > 1 else {}
        return names.get(link.id) or bearings.way_name(link)

    @cached_property
    def walks(self) -> Walks:
        return Walks(self.areas, self.links_at)

    def exits(self, area: str) -> list[Link]:
        """The links by which `area` can be left."""
        return [link for link in self.links_at[area] if link.a == area or not link.one_way]

    def things_at(self, target: str) -> list[str]:
        """The features and groups of an area. Any other id stands for itself."""
        area = self.areas.get(target)
        return [*(f.id for f in area.features), *(g.id for g in area.groups)] if area else [target]

    def seen(self, group: Group) -> str:
        """What is told of a group on meeting it, with any creatures that its words leave out."""
        home, (first, *escort) = self.areas.get(self.home.get(group.id, "")), group.members
        told = f"{home.read_aloud if home else ''} {group.seen}"
        untold = [kind for kind in escort if kind.singular not in told and kind.plural not in told]
        some = [english.some(kind.count, kind.singular, kind.plural) for kind in untold]
        heads = sum(kind.count for kind in untold)
        if group.casting and group.casting.number == "one" and first.count > 1:
            more = first.singular if first.count == 2 else first.plural
            some.insert(0, f"{english.number(first.count - 1)} more {more}")
            heads += first.count - 1
        if not some:
            return group.seen
        verb = "is" if heads == 1 else "are"
        return f"{group.seen} {english.capital(english.listed(some))} {verb} here too.".strip()

    @cached_property
    def ways(self) -> dict[str, tuple[list[tuple[str, Link]], list[Link]]]:
        """For each area: the exits that are plain to see, with ids, and its secret doors."""
        ways = {}
        for area, links in self.links_at.items():
            plain: list[tuple[str, Link]] = []
            for heading in DIRECTIONS:
                facing = [
                    link
                    for link in links
                    if self.heading(link, area) == heading
                    and not link.secret
                    and not (link.kind == "trapdoor" and link.b == area)
                ]
                facing.sort(key=lambda link: link.ends[area != link.a])
                plain += ((f"{heading}-{n}", link) for n, link in enumerate(facing, 1))
            ways[area] = plain, [link for link in links if link.secret]
        return ways

    @cached_property
    def evidence(self) -> dict[str, Clue]:
        return {c.id: c for c in self.adventure.clues if c.kind == "secret" and c.id != SECRET}

    @cached_property
    def has_goal(self) -> bool:
        """Whether anything wins the adventure. One that is still being drawn may have nothing."""
        held = [effects for area in self.areas.values() for effects in effects_in(area)]
        held += (effects for group in self.groups.values() for effects in effects_of(group))
        held += (trigger.effects for trigger in self.adventure.triggers)
        held += (conclusion.effects for conclusion in self.adventure.story.conclusions)
        return any(effect.do == "goal" for effects in held for effect in effects)

    def floor_cells(self, number: int) -> int:
        cells = {mouth.cell for mouth in self.floors[number].mouths}
        for area in self.adventure.areas:
            if area.floor == number:
                cells.update(area.cells)
                cells.update(link.cell for link in self.links_at[area.id] if link.cell)
        return len(cells)


def effects_of(thing: Feature | Group) -> Iterator[Effects]:
    """Every list of effects that a feature or a group holds."""
    if isinstance(thing, Feature):
        yield from (thing.on_look, thing.on_search, thing.sprung)
    else:
        yield from (thing.on_greet, thing.loot)
    yield thing.reward
    for approach in thing.approaches:
        yield from (approach.success, approach.failure)


def effects_in(area: Area) -> Iterator[Effects]:
    """Every list of effects that an area holds."""
    for feature in area.features:
        yield from effects_of(feature)
    for group in area.groups:
        yield from effects_of(group)
    for trigger in area.triggers:
        yield trigger.effects
    for change in area.changes:
        yield change.effects
