"""An adventure as steps for the search. This is the crawl's account of play, without the dice.

("at", area) is to stand there, ("free", area) to be past its creatures, and ("onward", area) to
be past its obstacles too. A group is "met", then "passed", "overcome" or "beaten". Whatever is
overcome or removed is "cleared".

tests/adventure/test_proof_against_play.py plays each rule here on the real crawl. Add a case there
with any new one.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from undercroft.adventure.contents import Approach, Change, Feature, Group, Needs, Trigger
from undercroft.adventure.effects import OFF_STAGE, Effects
from undercroft.adventure.integrity import Holder, effects_held, holders
from undercroft.adventure.places import Area, Link
from undercroft.adventure.proof.facts import OUT, facts_given, facts_needed, opposes
from undercroft.adventure.proof.search import LUCKY, SECRET, SURE, Fact, Search, Step
from undercroft.adventure.site import Site
from undercroft.adventure.story import MISTAKEN, ClockStep, Conclusion


class Hazard(NamedTuple):
    """Effects that may leave the party worse off than they found it."""

    area: str | None
    holder: Holder
    needs: tuple[Fact, ...]
    gives: list[Fact]
    effects: Effects


_Gamble = tuple[tuple[Fact, ...], list[Fact], list[Fact]]
"""What a test needs, and what comes of passing and of failing it."""


class _Share(Struct):
    """All that one part of an adventure adds."""

    steps: list[Step]
    hazards: list[Hazard]
    gambles: list[_Gamble]
    follows: list[tuple[Fact, list[Fact]]]


def _on_stage(effects: Effects) -> Effects:
    return tuple(effect for effect in effects if effect.do not in OFF_STAGE)


def _provokes(effects: Effects, thing: Feature | Group) -> bool:
    return any(effect.do == "fight" and effect.group == thing.id for effect in effects)


class Steps:
    def __init__(
        self, site: Site, lapsed: Collection[str] = (), outset: "Steps | None" = None
    ) -> None:
        """`lapsed` holds the flags that the clock has set so far.

        Steps that it cannot have changed are taken from those of the `outset`.
        """
        self.site, self._lapsed = site, set(lapsed)
        self._clock = {step.id for step in site.adventure.story.clock}
        self.start: Fact = ("at", site.adventure.entrance)
        self.steps: list[Step] = []
        self.hazards: list[Hazard] = []
        self._gambles: list[_Gamble] = []
        self._follows: list[tuple[Fact, list[Fact]]] = []
        self._shares: dict[tuple[str | None, int], _Share] = {}
        """By a part's area and identity, for each whose steps rest on nothing but itself."""
        self._self_contained = True
        self._setters: dict[str, set[str]] = {}
        self._set_in: dict[str, dict[str | None, None]] = {}
        """Where the party is when a deed sets each flag. None is anywhere."""
        self._sent: dict[str, list[str]] = {}
        held = list(holders(site.adventure))
        if site.adventure.story.conclusions:
            self._setters[MISTAKEN], self._set_in[MISTAKEN] = {""}, {None: None}
        for home, holder in held:
            for effect in effects_held(holder):
                if effect.do == "flag":
                    self._setters.setdefault(effect.flag, set()).add(holder.id)
                    if holder.id not in self._clock:
                        where = None if type(holder) is Change else home
                        self._set_in.setdefault(effect.flag, {})[where] = None
                elif effect.do == "send":
                    self._sent.setdefault(effect.group, []).append(effect.area)
        places: list[Area | Link] = [*site.adventure.areas, *site.adventure.links]
        parts: list[tuple[str | None, Area | Link | Holder]] = [(None, place) for place in places]
        known = outset._shares if outset else {}
        for home, part in (*parts, *held):
            if share := known.get((home, id(part))):
                self.steps += share.steps
                self.hazards += share.hazards
                self._gambles += share.gambles
                self._follows += share.follows
            else:
                self._add(home, part)
        for kind, things in (("item", site.adventure.items), ("person", site.adventure.people)):
            for thing in things:
                if thing.trait:
                    self.steps.append(Step(((kind, thing.id),), [("trait", thing.trait)]))
        follows: dict[Fact, list[Fact]] = {}
        for cause, gives in self._follows:
            follows.setdefault(cause, []).extend(gives)
        for needs, won, lost in self._gambles:
            either_way = _aftermath(lost, follows)
            self.steps.append(Step(needs, [f for f in _aftermath(won, follows) if f in either_way]))

    @cached_property
    def search(self) -> Search:
        return Search(self.steps, self.start)

    @cached_property
    def possible(self) -> dict[Fact, None]:
        return self.search.reach([self.start], LUCKY)

    @cached_property
    def sure(self) -> dict[Fact, None]:
        return self.search.reach([self.start], SURE)

    def _add(self, home: str | None, part: Area | Link | Holder) -> None:
        a, b, c, d = len(self.steps), len(self.hazards), len(self._gambles), len(self._follows)
        self._self_contained = True
        if type(part) is Area:
            self._area(part)
        elif type(part) is Link:
            self._link(part)
        elif type(part) is Feature:
            self._feature(self.site.home[part.id], part)
        elif type(part) is Group:
            self._group(home, part)
        elif type(part) is Trigger:
            self._trigger(home, part)
        elif type(part) is Change:
            self._change(home or "", part)
        elif type(part) is ClockStep:
            self._clock_step(part)
        elif type(part) is Conclusion:
            self._conclusion(part)
        if self._self_contained:
            share = _Share(self.steps[a:], self.hazards[b:], self._gambles[c:], self._follows[d:])
            self._shares[home, id(part)] = share

    def _area(self, area: Area) -> None:
        at, free, onward = ("at", area.id), ("free", area.id), ("onward", area.id)
        if area.id in self.site.ways_out:
            self.steps.append(Step((at,), [OUT]))
        foes = [group.id for group in area.groups if opposes(group) and not group.hidden]
        for trigger in area.triggers:
            if trigger.on == "enter":
                foes += (
                    effect.group
                    for effect in trigger.effects
                    if effect.do == "fight" and not trigger.needs
                )
                moves = any(effect.do == "move" for effect in trigger.effects)
                if moves and trigger.repeatable and not trigger.needs:
                    return
        self.steps.append(Step((at, *(("passed", foe) for foe in foes)), [free]))
        if foes:
            self.steps.append(Step((at,), [free], LUCKY))
        bars = (("cleared", f.id) for f in area.features if f.kind == "obstacle")
        self.steps.append(Step((free, *bars), [onward]))

    def _link(self, link: Link) -> None:
        unlocked, opened = ("unlocked", link.id), ("opened", link.id)
        for near in (link.a,) if link.one_way else (link.a, link.b):
            onward, far = ("onward", near), [("at", link.beyond(near))]
            self.steps.append(Step((onward, opened), far, SURE, link.id))
            if link.secret:
                self.steps.append(Step((onward,), [("found", link.id)], SECRET))
                self.steps.append(Step((onward, ("found", link.id)), far, SURE, link.id))
            elif link.kind == "sealed":
                self.steps.append(Step((onward, unlocked), far, SURE, link.id))
                if link.keys:
                    keys = (("item", key) for key in link.keys)
                    self.steps.append(Step((onward, *keys), [unlocked]))
            else:
                self.steps.append(Step((onward,), far, SURE, link.id))

    def _feature(self, area: str, feature: Feature) -> None:
        here: tuple[Fact, ...] = (("free", area),)
        # A hidden obstacle counts from the start, since it may be revealed at any time.
        if feature.hidden and feature.kind != "obstacle":
            if feature.kind not in ("trap", "goal"):
                self.steps.append(Step(here, [("found", feature.id)], LUCKY))
            here += (("found", feature.id),)
        self._happens(area, feature, here, feature.on_look)
        self._happens(area, feature, here, feature.on_search)
        self._happens(area, feature, here, feature.sprung, LUCKY)
        self._follow(area, feature, ("overcome", feature.id), feature.reward)
        self._follow(area, feature, ("overcome", feature.id), (), ("cleared", feature.id))
        for approach in feature.approaches:
            self._approach(area, feature, here, approach, SURE)

    def _group(self, area: str | None, group: Group) -> None:
        met, fought, beaten = ("met", group.id), ("fought", group.id), ("beaten", group.id)
        if area is None:
            self.steps.append(Step((self.start,), [met], LUCKY))
        elif not group.hidden:
            self.steps.append(Step((("at" if opposes(group) else "free", area),), [met]))
        for there in self._sent.get(group.id, ()):
            self._self_contained = False
            self.steps.append(Step((("sent", group.id), ("at", there)), [met]))
        # The beaten may run or be spared.
        self.steps.append(Step((beaten,), [("slain", group.id)], LUCKY))
        for cause in (met, fought):
            if group.threat == "overwhelming" or group.means:
                self.steps.append(Step((cause,), [beaten], LUCKY))
            else:
                self._follow(area, group, cause, (), beaten)
            if group.threat != "overwhelming":
                self.steps += (Step((cause, ("trait", means)), [beaten]) for means in group.means)
        self._follow(area, group, beaten, group.loot, ("overcome", group.id))
        dealt_with = ("passed", group.id), ("cleared", group.id)
        self._follow(area, group, ("overcome", group.id), group.reward, *dealt_with)
        will_talk = not (group.attitude == "hostile" and group.attacks) or group.asleep
        chance = SURE if will_talk else LUCKY
        self._happens(area, group, (met,), group.on_greet, chance)
        for approach in group.approaches:
            self._approach(area, group, (met,), approach, chance)

    def _trigger(self, area: str | None, trigger: Trigger) -> None:
        needs, chance = self._needs(trigger, trigger.needs)
        if trigger.on == "flag" and trigger.flag:
            needs += (("flag", trigger.flag),)
            # An area's trigger misses a flag that is set while the party is elsewhere.
            setters, self._self_contained = self._setters.get(trigger.flag, ()), False
            if area and any(self.site.home.get(s, area) != area for s in setters):
                chance = LUCKY
            elif not trigger.needs:
                self._follows.append((needs[0], self._gives(trigger.effects)))
        elif trigger.on not in ("enter", "leave"):
            chance = LUCKY
        here = (("at", area),) if area else () if needs else (self.start,)
        self._happens(area, trigger, (*here, *needs), trigger.effects, chance)

    def _change(self, area: str, change: Change) -> None:
        """What it does to the place is sure. What it does to the party rests on being there."""
        flag = ("flag", change.flag)
        gives = list(self.off_stage(change.effects))
        self.steps.append(Step((flag,), gives))
        self._follows.append((flag, gives))
        self.steps.append(Step((flag, ("at", area)), self._gives(change.effects), LUCKY))
        self._note_hazard(area, change, (flag, ("at", area)), gives, _on_stage(change.effects))
        unseen = tuple(effect for effect in change.effects if effect.do in OFF_STAGE)
        for where in self._set_in.get(change.flag, ()):
            self._self_contained = False
            needs = (flag, ("at", where)) if where else (flag,)
            self._note_hazard(where, change, needs, gives, unseen)

    def off_stage(self, effects: Effects) -> Iterator[Fact]:
        """What is dealt with in the party's absence gives it no reward."""
        for kind, name in self._gives(tuple(e for e in effects if e.do in OFF_STAGE)):
            if kind == "overcome":
                yield from (("cleared", name), ("passed", name))
            else:
                yield kind, name

    def _clock_step(self, step: ClockStep) -> None:
        """The clock can be turned off, so nothing that it brings is sure.

        What it does to the place is held to account step by step, in `clock`.
        """
        needs, _ = self._needs(step, step.needs)
        gives = [("flag", step.id), *self._gives(step.effects)]
        self.steps.append(Step((self.start, *needs), gives, LUCKY))
        self._note_hazard(None, step, (self.start, *needs), gives, _on_stage(step.effects))

    def _conclusion(self, conclusion: Conclusion) -> None:
        """The truth can be worked out, or else guessed at the cost of being mistaken."""
        story, mistaken = self.site.adventure.story, ("flag", MISTAKEN)
        held = ("evidence", "")
        if conclusion.id != story.truth:
            self._happens(None, conclusion, (held,), conclusion.effects, LUCKY, mistaken)
            return
        others = [other.id for other in story.conclusions if other is not conclusion]
        for clue in self.site.evidence.values():
            closed = [("ruled-out", c) for c in others if clue.fits and c not in clue.fits]
            self.steps.append(Step((("clue", clue.id),), [held, *closed]))
        worked_out = (held, *(("ruled-out", other) for other in others))
        gives = self._happens(None, conclusion, worked_out, conclusion.effects)
        self.steps.append(Step((held,), [*gives, mistaken]))

    def _approach(
        self,
        area: str | None,
        thing: Feature | Group,
        here: tuple[Fact, ...],
        approach: Approach,
        chance: int,
    ) -> None:
        needs, asks = self._needs(thing, approach.needs)
        needs, chance = here + needs, max(chance, asks)
        overcome = ("overcome", thing.id)
        on_success = (
            ()
            if approach.overcomes == "never" or _provokes(approach.success, thing)
            else (overcome,)
        )
        if approach.test is None:
            self._happens(area, thing, needs, approach.success, chance, *on_success)
            return
        anyway = approach.overcomes == "always" and not _provokes(approach.failure, thing)
        on_failure = (overcome,) if anyway else ()
        # A test that can be tried until it is passed costs something, but bars nobody.
        retried = chance if approach.repeatable and not on_failure else LUCKY
        won = self._happens(area, thing, needs, approach.success, retried, *on_success)
        lost = self._happens(area, thing, needs, approach.failure, LUCKY, *on_failure)
        if chance == SURE and won and lost:
            self._gambles.append((needs, won, lost))

    def _needs(self, holder: Holder, needs: Needs | None) -> tuple[tuple[Fact, ...], int]:
        if needs is None:
            return (), SURE
        facts = facts_needed(needs)
        if needs.unless:
            self._self_contained = False
        # Nothing is known of the party's purse or talents, or of what it has set off elsewhere.
        spoilt = any(
            self._setters.get(flag, set()) - {holder.id} - self._clock for flag in needs.unless
        )
        if not self._lapsed.isdisjoint(needs.unless):
            facts += (("never", ""),)
        if needs.trait:
            self.steps.append(Step((self.start,), [("trait", needs.trait)], LUCKY))
            facts += (("trait", needs.trait),)
        return facts, LUCKY if needs.coins or spoilt else SURE

    def _happens(
        self,
        area: str | None,
        holder: Holder,
        needs: tuple[Fact, ...],
        effects: Effects,
        chance: int = SURE,
        *besides: Fact,
    ) -> list[Fact]:
        if not effects and not besides:
            return []
        gives = [*besides, *self._gives(effects)]
        if gives:
            self.steps.append(Step(needs, gives, chance))
        self._note_hazard(area, holder, needs, gives, effects)
        return gives

    def _note_hazard(
        self,
        area: str | None,
        holder: Holder,
        needs: tuple[Fact, ...],
        gives: list[Fact],
        effects: Effects,
    ) -> None:
        for effect in effects:
            if effect.do in ("move", "close", "leave") or (effect.do == "lose" and effect.items):
                self.hazards.append(Hazard(area, holder, needs, gives, effects))
                break

    def _follow(
        self, area: str | None, holder: Holder, cause: Fact, effects: Effects, *besides: Fact
    ) -> None:
        gives = self._happens(area, holder, (cause,), effects, SURE, *besides)
        self._follows.append((cause, gives))

    def _gives(self, effects: Effects) -> list[Fact]:
        gives = list(facts_given(effects)) if effects else []
        for effect in effects:
            if effect.do == "sway" and effect.attitude != "hostile":
                for group in self.site.groups.values():
                    if effect.group in (group.id, group.faction) and (
                        effect.attitude == "friendly" or not group.guards
                    ):
                        self._self_contained = False
                        gives.append(("passed", group.id))
        return gives


def _aftermath(facts: list[Fact], follows: Mapping[Fact, list[Fact]]) -> dict[Fact, None]:
    """`facts` and all that comes of them with no further choice."""
    had = dict.fromkeys(facts)
    queue = list(had)
    for fact in queue:
        for given in follows.get(fact, ()):
            if given not in had:
                had[given] = None
                queue.append(given)
    return had
