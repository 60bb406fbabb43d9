"""Where each thing is had and where it is used, so that the key can point both ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import comb
from typing import NamedTuple

from undercroft.adventure.contents import Change, Feature, Group, Needs, Trigger
from undercroft.adventure.effects import Effects, Learn, SetFlag
from undercroft.adventure.hints import leads_to
from undercroft.adventure.integrity import Holder, holders, needs_held
from undercroft.adventure.places import Area, Link
from undercroft.adventure.proof.facts import facts_given
from undercroft.adventure.proof.search import Fact
from undercroft.adventure.site import Site
from undercroft.adventure.story import MISTAKEN, ClockStep, Conclusion, Ending, Story

_MOST_CAUSES = 4


class Origin(NamedTuple):
    area: str | None
    deed: str
    """What brings it about, to follow "after": "searching the pot"."""
    holder: Holder


class Deduction(NamedTuple):
    """A clue that follows from holding enough of the `grounds`."""

    count_needed: int
    grounds: tuple[str, ...]
    central: bool
    """It is the adventure's secret, and not a lesser mystery."""


class Index:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.keyed = {area.id for area in site.adventure.areas if has_entry(site, area)}
        self.stops = {area.id for area in site.adventure.areas if _is_stop(site, area)}
        """The areas that exits are said to lead to. The others are only gone through."""
        self.sources: dict[Fact, list[Origin]] = defaultdict(list)
        self.uses: dict[Fact, list[str | None]] = defaultdict(list)
        self.opens: dict[str, list[Link]] = defaultdict(list)
        self.sets_off: dict[str, list[Trigger]] = defaultdict(list)
        """Triggers that simply follow from the one deed that sets a flag, and are told there."""
        self.decisive: set[Fact] = set()
        """What an ending or a step of the clock turns on."""
        held = list(holders(site.adventure))
        for home, holder in held:
            if isinstance(holder, Change):
                self.uses["flag", holder.flag].append(home)
                continue
            for deed, effects in _deeds(holder, site.adventure.story):
                for thing in facts_given(effects):
                    self.sources[thing].append(Origin(home, deed, holder))
            for needs in needs_held(holder):
                if isinstance(holder, Ending | ClockStep):
                    self.decisive.update(_needed(needs))
                    continue
                for thing in _needed(needs):
                    self.uses[thing].append(home)
        for _, holder in held:
            if isinstance(holder, Change):
                for thing in facts_given(holder.effects):
                    self.sources[thing] += self.sources["flag", holder.flag][:_MOST_CAUSES]
        for home, holder in held:
            if isinstance(holder, Trigger) and holder.on == "flag" and holder.flag:
                sources = self.sources["flag", holder.flag]
                if (
                    len(sources) == 1
                    and not holder.needs
                    and home in (None, sources[0].area)
                    and isinstance(sources[0].holder, Feature | Group)
                ):
                    self.sets_off[holder.flag].append(holder)
                else:
                    self.uses["flag", holder.flag].append(home)
        for area in site.adventure.areas:
            for rule in area.rules:
                for flag in filter(None, (rule.since, rule.until)):
                    self.uses["flag", flag].append(area.id)
        for link in site.adventure.links:
            for key in link.keys:
                self.opens[key].append(link)
        self.depth = self._depths()
        self.deductions = _deductions(site)

    def place_of(self, thing: str | None) -> str | None:
        return thing if thing in self.site.areas else self.site.home.get(thing or "")

    def homes(self, kind: str, thing: str) -> list[str]:
        return list(dict.fromkeys(s.area for s in self.sources[kind, thing] if s.area))

    def met_from(self, link: Link, here: str) -> str:
        """The other side of a door, if that is where parties come to it and the key tells of it."""
        there, far = link.beyond(here), len(self.site.areas)
        nearer = self.depth.get(there, far) < self.depth.get(here, far)
        return there if nearer and there in self.stops else ""

    def hint(self, link: Link, here: str) -> str:
        """What is sensed of the room beyond. Each room's is told at the first door to it."""
        return "" if (link.id, here) in self._repeated else link.hints[here != link.a]

    @cached_property
    def _repeated(self) -> set[tuple[str, str]]:
        site, told, repeated = self.site, set(), set()
        for here in sorted(self.stops, key=lambda a: (self.depth.get(a, len(site.areas)), a)):
            for link in site.links_at[here]:
                if (hint := link.hints[here != link.a]) and hint in dict(link.mentions):
                    if (room := leads_to(site, link, here)[1]) and room in told:
                        repeated.add((link.id, here))
                    told.add(room)
            # Nobody needs to be told the smell of a room that they have come through.
            told.add(here)
        return repeated

    def told_elsewhere(self, trigger: Trigger) -> bool:
        return (
            trigger in self.sets_off.get(trigger.flag or "", ())
            or _deduced(trigger) in self.deductions
        )

    def beyond(self, link: Link, start: str, most: int) -> list[tuple[str, Link | None]]:
        """The nearest stops past a link, each with the last door on the way if the
        way goes through bare passages."""
        first = link.beyond(start)
        if first in self.stops:
            return [(first, None)]
        found: list[tuple[str, Link | None]] = []
        seen, queue = {start, first}, [first]
        for passage in queue:
            for way in self.site.exits(passage):
                if (there := way.beyond(passage)) in seen:
                    continue
                seen.add(there)
                if there not in self.stops:
                    queue.append(there)
                elif len(found) < most:
                    found.append((there, way))
            if len(found) == most:
                break
        return found

    def _depths(self) -> dict[str, int]:
        """Links from the entrance, not counting secret ways and drops."""
        depth = {self.site.adventure.entrance: 0}
        queue = list(depth)
        for here in queue:
            for link in self.site.exits(here):
                if link.beyond(here) not in depth and not link.secret and not link.one_way:
                    depth[link.beyond(here)] = depth[here] + 1
                    queue.append(link.beyond(here))
        return depth


def in_key_order(areas: Iterable[Area]) -> list[Area]:
    """Floor by floor: rooms by number, then passages."""
    return sorted(areas, key=lambda area: (area.floor, area.kind != "room", len(area.id), area.id))


def has_entry(site: Site, area: Area) -> bool:
    return bool(area.read_aloud) or _is_stop(site, area)


def _is_stop(site: Site, area: Area) -> bool:
    if area.kind == "room" or area.id in site.ways_out or area.id == site.adventure.goal:
        return True
    if area.features or area.groups or area.triggers or area.rules or area.changes:
        return True
    if area.notes or area.map_note:
        return True
    # A door that has a room on neither side would otherwise be described nowhere.
    return any(
        link.a == area.id
        and site.areas[link.b].kind == "passage"
        and (link.kind not in ("opening", "door") or link.notes)
        for link in site.links_at[area.id]
    )


def _deduced(trigger: Trigger) -> str | None:
    """The clue that it gives, if all that it does is to draw one clue from others."""
    needs, (first, *rest) = trigger.needs, trigger.effects or (None,)
    if needs and needs.clues and needs == Needs(clues=needs.clues) and not rest:
        return first.clue if isinstance(first, Learn) else None
    return None


def _deductions(site: Site) -> dict[str, Deduction]:
    secrets = {clue.id for clue in site.adventure.clues if clue.kind == "secret"}
    grounds: dict[str, set[frozenset[str]]] = defaultdict(set)
    for trigger in site.adventure.triggers:
        if trigger.needs and (clue := _deduced(trigger)):
            grounds[clue].add(frozenset(trigger.needs.clues))
    deductions = {}
    for clue, sets in grounds.items():
        size, *other_sizes = {len(clues) for clues in sets}
        pool = set().union(*sets)
        if not other_sizes and len(sets) == comb(len(pool), size):
            deductions[clue] = Deduction(size, tuple(sorted(pool)), central=pool == secrets)
    return deductions


def step_name(story: Story, step: ClockStep) -> str:
    return step.name or f"step {story.steps.index(step) + 1} of the clock"


def _deeds(holder: Holder, story: Story) -> Iterator[tuple[str, Effects]]:
    if isinstance(holder, Change | Ending):
        return
    if isinstance(holder, ClockStep):
        yield step_name(story, holder), (SetFlag(flag=holder.id), *holder.effects)
        return
    if isinstance(holder, Conclusion):
        if holder.id == story.truth:
            yield "the right conclusion", holder.effects
        else:
            yield "a wrong conclusion", (SetFlag(flag=MISTAKEN), *holder.effects)
        return
    if isinstance(holder, Trigger):
        deeds = {"enter": "entering", "leave": "leaving", "noise": "a noise", "rest": "a rest"}
        yield deeds.get(holder.on, "the event"), holder.effects
        return
    name = holder.name
    if isinstance(holder, Feature):
        yield f"a closer look at {name}", holder.on_look
        yield f"searching {name}", holder.on_search
        yield f"setting off {name}", holder.sprung
    else:
        yield f"hailing {name}", holder.on_greet
        yield f"robbing {name}", holder.loot
    yield f"dealing with {name}", holder.reward
    for approach in holder.approaches:
        label = f"“{approach.label}”"
        yield label, approach.success
        both = set(facts_given(approach.success)) & set(facts_given(approach.failure))
        yield label if both else f"failing at {label}", approach.failure


def _needed(needs: Needs) -> Iterator[Fact]:
    yield from (("item", item) for item in needs.items)
    yield from (("clue", clue) for clue in needs.clues)
    yield from (("flag", flag) for flag in needs.flags + needs.unless)
    yield from (("person", person) for person in needs.people)
