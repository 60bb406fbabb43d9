"""The goal and a way out are still sure after every step of the clock."""

from collections.abc import Iterator, Sequence
from typing import Any

from undercroft.adventure.contents import Change, Feature, Group
from undercroft.adventure.effects import OFF_STAGE, Effect, SetFlag
from undercroft.adventure.integrity import place_of
from undercroft.adventure.parts import remade
from undercroft.adventure.proof.search import LUCKY, SURE, Fact, Search
from undercroft.adventure.proof.steps import GOAL, OUT, Steps
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep
from undercroft.adventure.vocabulary import Attitude


def check_clock(site: Site, findings: Findings) -> None:
    steps = site.adventure.story.steps
    if not steps:
        return
    outset = Steps(site)
    search = Search(outset.steps, outset.start)
    if GOAL not in search.reach([outset.start], SURE):
        return
    # Steps that have needs are tried as all coming, and as none.
    certain = [step for step in steps if not step.needs]
    for course in (steps, certain) if len(certain) < len(steps) else (steps,):
        _check_course(_Lapse(site), course, search, findings)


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

    def __init__(self, site: Site) -> None:
        self.site = site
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
        site, sent = self.site, self._sent
        areas = []
        for area in site.adventure.areas:
            staying = [group for group in area.groups if group.id not in sent]
            come = (site.groups[group] for group, there in sent.items() if there == area.id)
            groups = (*staying, *(group.model_copy(update={"hidden": False}) for group in come))
            areas.append(remade(area.model_copy(update={"groups": groups}), self._aged))
        aged = Site(site.adventure.model_copy(update={"areas": tuple(areas)}))
        return Steps(aged, [name for kind, name in self.facts if kind == "flag"])

    def _aged(self, part: Any) -> Any:
        kind = type(part)
        if kind is Change and ("flag", part.flag) in self.facts:
            return None
        if kind is not Feature and kind is not Group:
            return part
        if part.id in self._gone:
            return None
        changes: dict[str, object] = {}
        if part.id in self._moods:
            changes["attitude"] = self._moods[part.id]
        if ("cleared", part.id) in self.facts:
            changes |= {"reward": (), "approaches": ()} if kind is Feature else {"reward": ()}
        return part.model_copy(update=changes) if changes else part


def _check_course(
    lapse: _Lapse, course: Sequence[ClockStep], outset: Search, findings: Findings
) -> None:
    site = lapse.site
    possible = outset.reach([outset.start], LUCKY)
    for step in course:
        for effect in brought_by(site, step):
            lapse.add(effect)
        search = Search(lapse.steps().steps, outset.start)
        # The party may have done nothing yet, or be on either side of what has closed.
        links = [site.links[link] for link in sorted(lapse.closed)]
        ends = (end for link in links for end in (link.a, link.b) if ("at", end) in possible)
        for area in dict.fromkeys((site.adventure.entrance, *ends)):
            brought = [
                (kind, name)
                for kind, name in outset.unavoidable([("at", area)])
                if kind != "opened" or name not in lapse.closed
            ]
            had = search.reach([("at", area), *brought, *lapse.facts], SURE, closed=lapse.closed)
            lacks = [n for n, fact in (("the goal", GOAL), ("a way out", OUT)) if fact not in had]
            if lacks:
                lacking = " or ".join(lacks)
                text = f"after it, a party in area {area} has no sure route to {lacking}."
                findings.add(place_of(None, step), text)
                return
