"""The goal and a way out are still sure after every step of the clock."""

from collections.abc import Iterator, Sequence

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.effects import OFF_STAGE, Effect, SetFlag
from undercroft.adventure.integrity import place_of
from undercroft.adventure.places import Area
from undercroft.adventure.proof.facts import GOAL, OUT
from undercroft.adventure.proof.search import SURE, Fact, Search
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep
from undercroft.adventure.vocabulary import Attitude


def check_clock(outset: Steps, findings: Findings) -> None:
    steps = outset.site.adventure.story.steps
    if not steps or GOAL not in outset.sure:
        return
    # Steps that have needs are tried as all coming, and as none.
    certain = [step for step in steps if not step.needs]
    for course in (steps, certain) if len(certain) < len(steps) else (steps,):
        _check_course(outset, course, findings)


def brought_by(site: Site, step: ClockStep) -> Iterator[Effect]:
    """All that it does to the place, by its own effects and those of the changes that follow."""
    queue: list[Effect] = [SetFlag(flag=step.id), *step.effects]
    done: set[Fact] = set()
    for effect in queue:
        if effect.do not in OFF_STAGE:
            continue
        yield effect
        if effect.do == "flag" and ("flag", effect.flag) not in done:
            done.add(("flag", effect.flag))
            changes = (c for area in site.adventure.areas for c in area.changes)
            queue += (e for c in changes if c.flag == effect.flag for e in c.effects)
        elif effect.do == "overcome" or effect.do == "dismiss":
            target = effect.target if effect.do == "overcome" else effect.group
            if ("overcome", target) not in done:
                done.add(("overcome", target))
                queue += (site.features.get(target) or site.groups[target]).reward


class _Lapse:
    """What the clock has done so far."""

    def __init__(self, outset: Steps) -> None:
        self.site, self._outset = outset.site, outset
        self.facts: dict[Fact, None] = {}
        self.closed: set[str] = set()
        self._gone: set[str] = set()
        self._sent: dict[str, str] = {}
        self._moods: dict[str, Attitude] = {}

    def add(self, effect: Effect) -> None:
        if effect.do == "flag":
            self.facts["flag", effect.flag] = None
        elif effect.do == "reveal":
            self.facts |= {("found", thing): None for thing in effect.features + effect.links}
        elif effect.do == "open":
            self.facts["opened", effect.link] = None
        elif effect.do == "close" and not effect.forceable:
            self.facts.pop(("opened", effect.link), None)
            self.closed.add(effect.link)
        elif effect.do == "sway":
            for group in self.site.groups.values():
                if effect.group in (group.id, group.faction):
                    self._moods[group.id] = effect.attitude
        elif effect.do == "send":
            self._sent[effect.group] = effect.area
        elif effect.do == "overcome":
            self.facts |= {("cleared", effect.target): None, ("passed", effect.target): None}
        elif effect.do == "remove" or effect.do == "dismiss":
            thing = effect.feature if effect.do == "remove" else effect.group
            self.facts["cleared", thing] = None
            self._gone.add(thing)

    def steps(self) -> Steps:
        """Those of the adventure as it now stands."""
        adventure = self.site.adventure
        cleared = (name for kind, name in self.facts if kind == "cleared")
        flags = [name for kind, name in self.facts if kind == "flag"]
        touched = {self.site.home.get(thing) for thing in (*cleared, *self._moods, *self._sent)}
        touched.update(self._sent.values())
        areas = tuple(
            self._aged_area(area)
            if area.id in touched or any(change.flag in flags for change in area.changes)
            else area
            for area in adventure.areas
        )
        return Steps(Site(adventure.model_copy(update={"areas": areas})), flags, self._outset)

    def _aged_area(self, area: Area) -> Area:
        staying = [group for group in area.groups if group.id not in self._sent]
        come = (self.site.groups[group] for group, there in self._sent.items() if there == area.id)
        groups = (*staying, *(group.model_copy(update={"hidden": False}) for group in come))
        changes = {
            "groups": tuple(self._aged(g) for g in groups if g.id not in self._gone),
            "features": tuple(self._aged(f) for f in area.features if f.id not in self._gone),
            "changes": tuple(c for c in area.changes if ("flag", c.flag) not in self.facts),
        }
        return area.model_copy(update=changes)

    def _aged(self, thing: Feature | Group) -> Feature | Group:
        changes: dict[str, object] = {}
        if thing.id in self._moods:
            changes["attitude"] = self._moods[thing.id]
        if ("cleared", thing.id) in self.facts:
            changes["reward"] = ()
            changes |= {"approaches": ()} if type(thing) is Feature else {}
        return thing.model_copy(update=changes) if changes else thing


def _check_course(outset: Steps, course: Sequence[ClockStep], findings: Findings) -> None:
    site, lapse = outset.site, _Lapse(outset)
    for step in course:
        for effect in brought_by(site, step):
            lapse.add(effect)
        search = Search([s for s in lapse.steps().steps if s.chance == SURE], outset.start)
        # The party may have done nothing yet, or be on either side of what has closed.
        links = [site.links[link] for link in sorted(lapse.closed)]
        ends = (end for k in links for end in (k.a, k.b) if ("at", end) in outset.possible)
        for area in dict.fromkeys((site.adventure.entrance, *ends)):
            brought = [
                (kind, name)
                for kind, name in outset.search.unavoidable([("at", area)])
                if kind != "opened" or name not in lapse.closed
            ]
            had = search.reach([("at", area), *brought, *lapse.facts], SURE, closed=lapse.closed)
            lacks = [n for n, fact in (("the goal", GOAL), ("a way out", OUT)) if fact not in had]
            if lacks:
                lacking = " or ".join(lacks)
                text = f"after it, a party in area {area} has no sure route to {lacking}."
                findings.add(place_of(None, step), text)
                return
