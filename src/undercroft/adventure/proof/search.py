"""What follows from what: a search over steps that each need some facts and give others."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from functools import cached_property

from msgspec import Struct

Fact = tuple[str, str]
"""A kind and an id: ("at", "7"), ("item", "warden-key")."""

SURE, SECRET, LUCKY = range(3)
"""What a step asks of the party: nothing, finding a secret door, or any other good fortune."""

FLEETING = frozenset({"at", "free", "onward", "met"})
"""The kinds of fact that say where the party is. All others, once had, are kept."""


class Step(Struct, frozen=True, gc=False):
    needs: tuple[Fact, ...]
    gives: Collection[Fact]
    chance: int = SURE
    link: str | None = None
    """The link that it passes through."""


class Search:
    def __init__(self, steps: Iterable[Step], start: Fact) -> None:
        self.start = start
        self._waiting: dict[Fact, list[Step]] = defaultdict(list)
        for step in steps:
            for need in step.needs:
                self._waiting[need].append(step)

    def needed(self, fact: Fact) -> bool:
        return fact in self._waiting

    def reach(
        self,
        start: Iterable[Fact],
        chance: int,
        *,
        closed: Container[str] = (),
        lost: Container[Fact] = (),
        until: Fact | None = None,
    ) -> dict[Fact, None]:
        """All that can be had from `start`, nearest first, or enough of it to include `until`.

        A `closed` link is passed only once something has opened it again.
        """
        had = dict.fromkeys(start)
        queue, waiting, has = list(had), self._waiting, had.__contains__
        for fact in queue:
            if until in had:
                break
            for step in waiting.get(fact, ()):
                if step.chance > chance or (len(step.needs) > 1 and not all(map(has, step.needs))):
                    continue
                if step.link and step.link in closed and ("opened", step.link) not in had:
                    continue
                for given in step.gives:
                    if given not in had and given not in lost:
                        had[given] = None
                        queue.append(given)
        return had

    def unavoidable(self, facts: Iterable[Fact]) -> list[Fact]:
        """The lasting facts that every party has, however it came by all of `facts`."""
        if not (facts := [fact for fact in facts if fact != self.start]):
            return []
        masks, lasting = self._landmarks
        mask = 0
        for fact in facts:
            mask |= masks.get(fact, 0)
        return [fact for fact, bit in zip(lasting, bin(mask)[:1:-1], strict=False) if bit == "1"]

    @cached_property
    def _landmarks(self) -> tuple[dict[Fact, int], list[Fact]]:
        """For each fact, those on every way to it, as bits: a union of a step's needs, and an
        intersection of the steps that give it, repeated until nothing changes."""
        masks = {self.start: 0}
        bits: dict[Fact, int] = {}
        queue = [self.start]
        for fact in queue:
            for step in self._waiting.get(fact, ()):
                if not all(map(masks.__contains__, step.needs)):
                    continue
                before = 0
                for need in step.needs:
                    before |= masks[need]
                # What one step gives comes together, unless some other step gives only a part.
                for given in step.gives:
                    if given[0] not in FLEETING and given in self._waiting:
                        before |= 1 << bits.setdefault(given, len(bits))
                for given in step.gives:
                    mask = before & masks.get(given, before)
                    if masks.get(given) != mask:
                        masks[given] = mask
                        queue.append(given)
        return masks, list(bits)
