"""The search for an encounter: which monster, how many, and only then with what figures."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import exp, log
from typing import Generic, NamedTuple, TypeVar

from undercroft.crawl.encounters.costs import AS_WRITTEN, together
from undercroft.crawl.encounters.sparring import Cost
from undercroft.crawl.protocol.guise import Guise
from undercroft.crawl.protocol.species import Species
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.crawl.state import H
from undercroft.engine.streams import Stream

S = TypeVar("S", bound=Species)

_CLOSE = log(1.45)
"""A group suits if its cost is within this factor of the target, and it is not slow to play."""
_CLOSE_IF_ASKED_FOR = log(1.8)
"""Whoever names a monster wants the one that they wrote."""
_LONG_FIGHT = 7
_LEADERS_SHARE = 0.15
"""Of the target, the least that whoever has an escort may cost alone."""
_FROM_PACKS = 2
"""Users' monsters may have to be weighed by playing, so one order considers only so many."""
_FROM_THE_BOOK = 3
"""How many times likelier a book's own monster is than one of ours."""


class Rank(NamedTuple, Generic[S]):
    """Some monsters of one kind."""

    species: S
    number: int
    grade: int = AS_WRITTEN


class Encounter(NamedTuple, Generic[S]):
    ranks: tuple[Rank[S], ...]
    """The first is the kind that the scene names, and any other is its escort."""
    cost: Cost


class Search(ABC, Generic[S, H]):
    """Meets one order. A rule set says what its monsters cost, and which may be sent."""

    escorts = False
    """Whether a monster that is too weak may be given others of its folk."""

    def __init__(self, stream: Stream, brief: Brief[H], order: Order, target: float) -> None:
        self.stream, self.brief, self.order, self.target = stream, brief, order, target
        self.size = brief.size
        self._followers: list[S] = []

    @abstractmethod
    def cost(self, rank: Rank[S]) -> Cost:
        """In the same unit as the target."""

    def might(self, species: S) -> float:
        """A rough rank, in which the feeblest are least."""
        return self.cost(Rank(species, 1)).health

    def guise(self, species: S) -> Guise:
        """What the scene makes of it. A user's monster is as they wrote it."""
        return Guise() if species.name in self.brief.homebrew else self.order.guise

    def most(self, species: S) -> int:
        """That can be met together."""
        return 2 * self.size + 1

    def grades(self, species: S) -> int:
        """How many other stat blocks it has. They are numbered from the weakest."""
        return 0

    def allows(self, species: S) -> bool:
        """Whether it is fair to send. One that is not is sent only if its folk has no other."""
        return True

    def prefers(self, species: S) -> bool:
        """Of those that are allowed, any that it prefers come first."""
        return True

    def allows_as_written(self, species: S) -> bool:
        return True

    def weight(self, species: S) -> float:
        """How often it should be met, against others that suit as well."""
        return _FROM_THE_BOOK if species.source == "book" and not self.order.guise.borrowed else 1

    def run(self, bestiary: Mapping[str, S]) -> Encounter[S]:
        order = self.order
        folk = self._few(self.brief.kin(bestiary, replace(order, kind="") if order.kind else order))
        folk = [species for species in folk if species.harmless == order.harmless] or folk
        if self.escorts and not order.alone:
            self._followers = [s for s in folk if self.allows(s) and self.allows_as_written(s)]
        kin = self.brief.kin(bestiary, order) if order.kind else folk
        for wanted in (self.allows, self._is_fresh, self._is_as_worded, self.prefers):
            kin = list(filter(wanted, kin)) or kin
        if order.harmless:
            return self._feeblest(kin)
        written = [self._as_written(species) for species in kin]
        suited = [found for found in written if self._suits(found)]
        for species, as_written in zip(kin, written, strict=True):
            if species.name in (order.kind, order.like):
                found = self._best_of(as_written)
                # A faction's crowds are of one kind, but one who stands alone may be another.
                replaced = order.number == "one" and suited and found not in suited
                if order.kind or (self._misfit(found) <= _CLOSE_IF_ASKED_FOR and not replaced):
                    return found
        if suited:
            suited = [f for f in suited if f.ranks[0].species.name not in order.met] or suited
            return self.stream.weighted(suited, [self._chance(found) for found in suited])
        # The nearer a monster comes as it is written, the less its figures have to change.
        written.sort(key=lambda found: self._misfit(found) + self.stream.random())
        tried = []
        for found in written:
            tried.append(self._best_of(found))
            if self._suits(tried[-1]):
                return tried[-1]
        return min(tried, key=self._misfit)

    def _is_fresh(self, species: S) -> bool:
        return species.name not in self.order.rejected

    def _is_as_worded(self, species: S) -> bool:
        return any(word.lower() in species.name.lower() for word in self.order.words)

    def _feeblest(self, kin: list[S]) -> Encounter[S]:
        ranks = [Rank(species, self._counts(species)[0]) for species in kin]
        least = min(map(self.might, kin))
        ranks = [r for r in ranks if r.species.harmless or self.might(r.species) <= least]
        rank = self.stream.pick([r for r in ranks if r.species.name not in self.order.met] or ranks)
        return Encounter((rank,), self.cost(rank))

    def _few(self, kin: list[S]) -> list[S]:
        added = [s.name for s in kin if s.name in self.brief.homebrew and s.name != self.order.like]
        left_out = set(self.stream.shuffled(added)[_FROM_PACKS:])
        return [species for species in kin if species.name not in left_out]

    def _best_of(self, written: Encounter[S]) -> Encounter[S]:
        species = written.ranks[0].species
        if self._suits(written) or not (grades := range(self.grades(species))):
            return written
        fewest = self._counts(species)[0]
        enough = bisect_left(
            grades, self.target, key=lambda grade: self.cost(Rank(species, fewest, grade)).health
        )
        near = grades[max(0, enough - (1 if self._counts(species)[-1] == 1 else 3)) : enough + 1]
        found = [self._at(species, grade) for grade in near]
        return min([*found, written] if self._may_be_written(species) else found, key=self._misfit)

    def _as_written(self, species: S) -> Encounter[S]:
        return self._at(species, AS_WRITTEN)

    def _at(self, species: S, grade: int) -> Encounter[S]:
        """The number that suits best, with an escort if that suits better."""
        groups = list(self._groups(species, grade, self._counts(species)))
        found = min(groups, key=self._misfit) if groups[1:] else groups[0]
        if self.escorts and not self.order.alone and self._gap(found) > _CLOSE / 2:
            return min((found, *self._escorted(found)), key=self._misfit)
        return found

    def _groups(self, species: S, grade: int, counts: Iterable[int]) -> Iterator[Encounter[S]]:
        for count in counts:
            rank = Rank(species, count, grade)
            cost = self.cost(rank)
            yield Encounter((rank,), cost)
            if cost.health > self.target:
                return

    def _escorted(self, found: Encounter[S]) -> Iterator[Encounter[S]]:
        (leader,) = found.ranks
        if not _LEADERS_SHARE * self.target <= found.cost.health < self.target:
            return
        might = self.cost(leader._replace(number=1)).health
        for species in self._followers:
            if species.name != leader.species.name and self.cost(Rank(species, 1)).health < might:
                counts = range(1, self.most(species) - leader.number + 1)
                for escort in self._groups(species, AS_WRITTEN, counts):
                    yield Encounter((leader, *escort.ranks), together(found.cost, escort.cost))

    def _counts(self, species: S) -> Sequence[int]:
        return (self.order.count,) if self.order.count else self.counts(species)

    def counts(self, species: S) -> Sequence[int]:
        order = self.order
        if order.number == "several":
            return range(2, max(2, self.most(species)) + 1)
        # Whoever holds the stairs or the last room is somebody, and any crowd is their escort.
        led = self.escorts and order.role in ("guardian", "finale")
        return (1,) if led or order.number == "one" else range(1, self.most(species) + 1)

    def _may_be_written(self, species: S) -> bool:
        return bool(self.order.kind) or self.allows_as_written(species)

    def _suits(self, found: Encounter[S]) -> bool:
        species, _, grade = found.ranks[0]
        if grade == AS_WRITTEN and not self._may_be_written(species):
            return False
        return self._misfit(found) <= (_CLOSE_IF_ASKED_FOR if self.order.kind else _CLOSE)

    def _gap(self, found: Encounter[S]) -> float:
        gap = log(found.cost.health / self.target)
        # What is there to be fled from can hardly be too strong, nor a lesser fight too easy.
        if gap > 0:
            return gap / 8 if self.order.threat == "overwhelming" else gap
        return -gap / 3 if self.order.threat == "weaker" else -gap

    def _misfit(self, found: Encounter[S]) -> float:
        """A long fight and a crowd are both slow to play at a table."""
        heads = sum([rank.number for rank in found.ranks])
        misfit = self._gap(found) + 0.03 * max(0, heads - self.size - 1)
        if self.order.threat == "overwhelming":
            return misfit
        return misfit + 0.1 * max(0, found.cost.rounds - _LONG_FIGHT - 3 * self.target)

    def _chance(self, found: Encounter[S]) -> float:
        return self.weight(found.ranks[0].species) * exp(-2 * self._misfit(found))
