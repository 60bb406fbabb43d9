"""Every area can be reached, the goal needs no luck, and nothing strands the party."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from undercroft.adventure.integrity import place_of
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Link
from undercroft.adventure.proof.facts import GOAL, OUT, opposes
from undercroft.adventure.proof.search import FLEETING, LUCKY, SECRET, SURE, Fact
from undercroft.adventure.proof.steps import Hazard, Steps
from undercroft.adventure.proof.verdict import Findings, areas_named, imported
from undercroft.adventure.site import Site, effects_in

_MOST_CAUSES = 3


class SureOrder(NamedTuple):
    """What a party can be sure of with no secret door and no luck, nearest first.

    Nothing needs anything that comes after it.
    """

    areas: tuple[str, ...]
    items: dict[str, int]
    """For each item, how many of `areas` come before it."""
    clues: dict[str, int]


def sure_order(adventure: Adventure) -> SureOrder:
    areas: list[str] = []
    things: dict[str, dict[str, int]] = {"item": {}, "clue": {}}
    for kind, name in Steps(Site(adventure)).sure:
        if kind == "at":
            areas.append(name)
        elif kind in things:
            things[kind][name] = len(areas)
    return SureOrder(tuple(areas), things["item"], things["clue"])


class _Setback(NamedTuple):
    """Where something has left the party, and what it has taken from it."""

    place: str
    needs: tuple[Fact, ...]
    origin: str | None
    landing: str
    gives: Sequence[Fact] = ()
    closed: frozenset[str] = frozenset()
    lost: frozenset[Fact] = frozenset()
    built_in: bool = False
    """It is a link of the map, and not something stocked."""


def _finishes(had: Container[Fact]) -> bool:
    return GOAL in had and OUT in had


def check_routes(steps: Steps, findings: Findings) -> None:
    routes = _Routes(steps, findings)
    routes.check_areas()
    if routes.check_goal():
        routes.check_setbacks()


class _Routes:
    def __init__(self, steps: Steps, findings: Findings) -> None:
        site = steps.site
        self.site, self.findings, self.steps = site, findings, steps
        self.search, self.possible, self.sure = steps.search, steps.possible, steps.sure
        self.entrance, self.goal = site.adventure.entrance, site.adventure.goal

    def check_areas(self) -> None:
        missed = [area for area in self.site.areas if ("at", area) not in self.possible]
        if not missed:
            return
        joined = self._on_the_map(self.entrance, secrets=True)
        excused = [a for a in missed if a not in joined and imported(self.site, a)]
        if excused:
            place = areas_named(excused).capitalize()
            self.findings.add(place, "the map has no way there from the entrance.", excused=True)
        for areas, causes in (
            ([a for a in missed if a in joined], self._causes(self.possible)),
            ([a for a in missed if a not in joined and not imported(self.site, a)], ""),
        ):
            if areas:
                place = areas_named(areas).replace("a", "A", 1)
                self.findings.add(place, f"cannot be reached. {causes or 'No link leads there.'}")

    def check_goal(self) -> bool:
        """Whether it is worth asking what could keep a party from the goal later on."""
        if GOAL in self.sure:
            return True
        place = f"The goal, in area {self.goal}"
        if imported(self.site, self.goal) and self.goal not in self._on_the_map(self.entrance):
            if self.goal not in self._on_the_map(self.entrance, secrets=True):
                self.findings.add(place, "the map has no way there.", excused=True)
                return False
            self.findings.add(place, "the map puts it behind a secret door.", excused=True)
            had = self.search.reach([self.steps.start], SECRET)
            if GOAL in had:
                return True
        else:
            had = self.sure
        if ("free", self.goal) not in had:
            cause = self._causes(had) or "No link leads there."
        elif any(GOAL in step.gives for step in self.steps.steps):
            cause = (
                f"What achieves it rests on a roll, or on what may not be had. {self._causes(had)}"
            )
        else:
            cause = 'Nothing has the effect "goal".'
        verb = "needs luck or a secret door" if GOAL in self.possible else "cannot be achieved"
        meant = bool(self.site.adventure.manuscript) and GOAL in self.possible
        self.findings.add(place, f"it {verb}. {cause}".strip(), excused=meant)
        return False

    def check_setbacks(self) -> None:
        setbacks = [s for s in self._setbacks() if all(n in self.possible for n in s.needs)]
        # One collapse may take the way round another, so each is tried with all that came before.
        aftermaths = [
            (other, self._after([other], LUCKY, other.closed)) for other in setbacks if other.closed
        ]
        alike: dict[tuple[str, frozenset[str]], list[_Setback]] = {}
        for setback in setbacks:
            closed = setback.closed.union(
                *(other.closed for other, had in aftermaths if all(n in had for n in setback.needs))
            )
            alike.setdefault((setback.landing, closed), []).append(setback)
        for (_, closed), several in alike.items():
            # A party that could bear all of them at once can bear any, and that is one search.
            if len(several) == 1 or not _finishes(self._after(several, SURE, closed)):
                for setback in several:
                    self._check_setback(setback, closed)

    def _check_setback(self, setback: _Setback, closed: Container[str]) -> None:
        if self._can_return(setback, closed):
            return
        # Only a party that has found secret doors can be here, so it may use them again.
        chance = SURE if all(n in self.sure for n in (*setback.needs, GOAL)) else SECRET
        had = self._after([setback], chance, closed)
        if not _finishes(had):
            self._stranded(setback, had)

    def _can_return(self, setback: _Setback, closed: Container[str]) -> bool:
        """The quick answer to most: a party that can walk back is no worse off."""
        if setback.closed or setback.lost or setback.origin is None:
            return False
        back = ("at", setback.origin)
        return back in self.search.reach([("at", setback.landing)], SURE, closed=closed, until=back)

    def _after(
        self, setbacks: Sequence[_Setback], chance: int, closed: Container[str]
    ) -> Container[Fact]:
        """What is left to the least prepared party that can suffer these, which land alike."""
        lost = {fact for setback in setbacks for fact in setback.lost}
        kept = set.intersection(*({*self.search.unavoidable(s.needs), *s.gives} for s in setbacks))
        kept -= {*lost, OUT, *(("opened", link) for s in setbacks for link in s.closed)}
        start = [("at", setbacks[0].landing), *sorted(f for f in kept if f[0] not in FLEETING)]
        return self.search.reach(start, chance, closed=closed, lost=lost)

    def _stranded(self, setback: _Setback, had: Container[Fact]) -> None:
        missing = " or ".join(
            n for n, f in (("the goal", GOAL), ("a way out", OUT)) if f not in had
        )
        excused = False
        if setback.built_in and imported(self.site, setback.landing):
            walked = self._on_the_map(setback.landing)
            excused = self.goal not in walked or self.site.ways_out.isdisjoint(walked)
        text = f"it can leave the party in area {setback.landing} with no sure route to {missing}."
        self.findings.add(setback.place, f"{text} {self._causes(had)}".strip(), excused=excused)

    def _setbacks(self) -> Iterator[_Setback]:
        for link in self.site.adventure.links:
            if link.one_way:
                place = f'Link "{link.id}", the {link.kind} from area {link.a}'
                place = place.replace("one-way", "one-way door")
                yield _Setback(place, (("onward", link.a),), link.a, link.b, built_in=True)
        for hazard in self.steps.hazards:
            yield from self._setbacks_of(hazard)

    def _setbacks_of(self, hazard: Hazard) -> Iterator[_Setback]:
        closed, lost, moved = set[str](), set[Fact](), []
        for effect in hazard.effects:
            if effect.do == "move":
                moved = [effect.area]
            elif effect.do == "close" and not effect.forceable:
                closed.add(effect.link)
            elif effect.do == "lose":
                lost.update(("item", item) for item in effect.items)
            elif effect.do == "leave":
                lost.add(("person", effect.person))
        lost = set(filter(self.search.needed, lost))
        if not (moved or closed or lost):
            return
        if moved or hazard.area:
            landings = moved or [hazard.area or ""]
        else:
            # It can happen anywhere, so the party may be on either side of what it closes.
            links = [self.site.links[link] for link in sorted(closed)]
            landings = [end for link in links for end in (link.a, link.b)] or [self.entrance]
        place = place_of(hazard.area, hazard.holder)
        # A group may be met elsewhere too, but a party that meets it at home has found the way.
        there = [("at", hazard.area)] if hazard.area else []
        for landing in landings:
            yield _Setback(
                place,
                (*hazard.needs, *there),
                hazard.area,
                landing,
                hazard.gives,
                frozenset(closed),
                frozenset(lost),
            )

    def _on_the_map(self, start: str, *, secrets: bool = False) -> set[str]:
        """The areas that could be walked to if the map were empty and every key were to hand."""
        walked, queue = {start}, [start]
        for area in queue:
            for link in self.site.exits(area):
                shut = (link.secret and not secrets) or (link.kind == "sealed" and not link.keys)
                if not shut and link.beyond(area) not in walked:
                    walked.add(link.beyond(area))
                    queue.append(link.beyond(area))
        return walked

    def _causes(self, had: Container[Fact]) -> str:
        """What stands at the edge of all that was reached."""
        causes: list[str] = []
        for area in self.site.adventure.areas:
            if ("at", area.id) not in had:
                continue
            if ("free", area.id) not in had:
                causes += (
                    f'Group "{group.id}" in area {area.id} '
                    + (
                        "is too strong to fight and cannot be avoided."
                        if group.threat == "overwhelming"
                        else f"needs {' or '.join(group.means)}, which cannot be had first."
                    )
                    for group in area.groups
                    if opposes(group)
                    and ("passed", group.id) not in had
                    and (group.means or group.threat == "overwhelming")
                )
            elif ("onward", area.id) not in had:
                causes += (
                    f'Obstacle "{feature.id}" in area {area.id} has no sure way past.'
                    for feature in area.features
                    if feature.kind == "obstacle" and ("cleared", feature.id) not in had
                )
            else:
                causes += (
                    self._shut(link, area.id, had)
                    for link in self.site.exits(area.id)
                    if ("at", link.beyond(area.id)) not in had
                )
        # Any dungeon has secret doors to spare, so they are the least likely cause.
        causes.sort(key=lambda cause: cause.endswith("is secret."))
        return " ".join(causes[:_MOST_CAUSES])

    def _shut(self, link: Link, area: str, had: Container[Fact]) -> str:
        way = f'Link "{link.id}" from area {area} to {link.beyond(area)}'
        if link.secret:
            return f"{way} is secret."
        if link.kind != "sealed":
            return f"{way} is closed."
        for key in link.keys:
            if ("item", key) not in had:
                homes = [
                    place.id
                    for place in self.site.adventure.areas
                    for effects in effects_in(place)
                    if any(effect.do == "gain" and key in effect.items for effect in effects)
                ]
                where = f"in area {homes[0]} but cannot be had first" if homes else "nowhere"
                return f'{way} needs the key "{key}", which is {where}.'
        return f"{way} is sealed, and nothing opens it."
