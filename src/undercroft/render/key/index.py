"""Where each thing is had and where it is used, so that the key can point both ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from undercroft.adventure.contents import Feature, Needs, Trigger
from undercroft.adventure.effects import Effects
from undercroft.adventure.integrity import Holder, holders, needs_held
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site

Thing = tuple[str, str]
"""A kind and an id: ("item", "warden-key")."""


class Source(NamedTuple):
    area: str | None
    deed: str
    """What brings it about, to follow "after": "searching the pot"."""
    holder: Holder


class Index:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.keyed = {area.id for area in site.adventure.areas if has_entry(site, area)}
        self.sources: dict[Thing, list[Source]] = defaultdict(list)
        self.uses: dict[Thing, list[str | None]] = defaultdict(list)
        self.opens: dict[str, list[Link]] = defaultdict(list)
        self.sets_off: dict[str, list[Trigger]] = defaultdict(list)
        """Triggers that simply follow from the one deed that sets a flag, and are told there."""
        held = list(holders(site.adventure))
        for home, holder in held:
            for deed, effects in _deeds(holder):
                for thing in _given(effects):
                    self.sources[thing].append(Source(home, deed, holder))
            for needs in needs_held(holder):
                for thing in _needed(needs):
                    self.uses[thing].append(home)
        for home, holder in held:
            if isinstance(holder, Trigger) and holder.on == "flag" and holder.flag:
                sources = self.sources["flag", holder.flag]
                if (
                    len(sources) == 1
                    and not holder.needs
                    and home in (None, sources[0].area)
                    and not isinstance(sources[0].holder, Trigger)
                ):
                    self.sets_off[holder.flag].append(holder)
                else:
                    self.uses["flag", holder.flag].append(home)
        for area in site.adventure.areas:
            for rule in area.rules:
                if rule.until:
                    self.uses["flag", rule.until].append(area.id)
        for link in site.adventure.links:
            for key in link.keys:
                self.opens[key].append(link)
        self.depth = self._depths()

    def homes(self, kind: str, thing: str) -> list[str]:
        return list(dict.fromkeys(s.area for s in self.sources[kind, thing] if s.area))

    def told_elsewhere(self, trigger: Trigger) -> bool:
        return trigger in self.sets_off.get(trigger.flag or "", ())

    def beyond(self, link: Link, start: str, most: int) -> list[tuple[str, Link | None]]:
        """The nearest areas with entries past a link, each with the last door on the way if the
        way goes through bare passages."""
        first = link.beyond(start)
        if first in self.keyed:
            return [(first, None)]
        found: list[tuple[str, Link | None]] = []
        seen, queue = {start, first}, [first]
        for passage in queue:
            for way in self.site.exits(passage):
                if (there := way.beyond(passage)) in seen:
                    continue
                seen.add(there)
                if there not in self.keyed:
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
    if area.kind == "room" or area.id in site.ways_out or area.id == site.adventure.goal:
        return True
    if area.features or area.groups or area.triggers or area.rules:
        return True
    if area.read_aloud or area.notes or area.map_note:
        return True
    # A door that has a room on neither side would otherwise be described nowhere.
    return any(
        link.a == area.id
        and site.areas[link.b].kind == "passage"
        and (link.kind not in ("opening", "door") or link.notes)
        for link in site.links_at[area.id]
    )


def _deeds(holder: Holder) -> Iterator[tuple[str, Effects]]:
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
        both = set(_given(approach.success)) & set(_given(approach.failure))
        yield label if both else f"failing at {label}", approach.failure


def _given(effects: Effects) -> Iterator[Thing]:
    for effect in effects:
        if effect.do == "gain":
            yield from (("item", item) for item in effect.items)
        elif effect.do == "learn":
            yield "clue", effect.clue
        elif effect.do == "flag":
            yield "flag", effect.flag
        elif effect.do == "join":
            yield "person", effect.person
        elif effect.do == "open":
            yield "opening", effect.link
        elif effect.do == "fight":
            yield "fight", effect.group
        elif effect.do == "reveal":
            yield from (("sight", thing) for thing in effect.features + effect.links)


def _needed(needs: Needs) -> Iterator[Thing]:
    yield from (("item", item) for item in needs.items)
    yield from (("clue", clue) for clue in needs.clues)
    yield from (("flag", flag) for flag in needs.flags + needs.unless)
    yield from (("person", person) for person in needs.people)
