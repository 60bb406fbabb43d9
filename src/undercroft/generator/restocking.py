"""New figures for the same adventure: for other rules, another party, or more or less danger."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from undercroft import english
from undercroft.adventure import mentions
from undercroft.adventure.contents import Casting, Creatures, Group, Test
from undercroft.adventure.integrity import holders
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import has_writing, remade, replaced
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import without
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Difficulty
from undercroft.crawl.codec import to_plain
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import OWN_PREFIX, Brief, Muster
from undercroft.engine.streams import Stream
from undercroft.generator.exchanging import exchanged
from undercroft.generator.figures import (
    Briefs,
    briefs_of,
    figures_of,
    finished,
    mustered,
    ready_party,
)
from undercroft.generator.homebrew.additions import homebrew_of, packs_of

_ATTEMPTS = 6
_USUAL_BANDS = ("easy", "moderate", "difficult")


def convert(adventure: Adventure, old: Ruleset, new: Ruleset) -> Adventure:
    """Creatures keep their names, and wherever the new rules allow it their number."""
    if new is old:
        return adventure
    before = briefs_of(adventure, old)
    first = before[adventure.floors[0].number]
    level = min(first.level, new.characters.highest_level)
    house = homebrew_of(packs_of(adventure), new).house
    names = (
        *adventure.story.names.values(),
        *(group.leader for _, group in _groups(Site(adventure))),
    )
    party = ready_party(new, adventure.seed, first.size, level, new.house(house), names)
    changes = {"rules": new.name, "house_rules": house, "own_party": False}
    bare = _for_party(_without_own(adventure).model_copy(update=changes), new, party, level)
    briefs = briefs_of(bare, new, party)
    bare = exchanged(bare, (old, before), (new, briefs))
    return _regrouped(bare, new, briefs, adventure, converting=True)


def restock(
    adventure: Adventure,
    rules: Ruleset,
    *,
    party: Sequence[Any] = (),
    pressure: float | None = None,
    difficulty: Difficulty | None = None,
) -> Adventure:
    """The same scenes with stronger or weaker foes. Creatures that a person chose stay."""
    changes = {"pressure": pressure, "difficulty": difficulty}
    changed = adventure.model_copy(update={k: v for k, v in changes.items() if v is not None})
    if party:
        changed = _for_party(changed, rules, party, rules.characters.level(party))
    briefs = briefs_of(changed, rules, party)
    if [f.level for f in changed.floors] != [f.level for f in adventure.floors]:
        changed = exchanged(changed, (rules, briefs_of(adventure, rules)), (rules, briefs))
    return _regrouped(changed, rules, briefs, adventure, converting=False)


def with_new_dice(
    adventure: Adventure, rules: Ruleset, areas: Collection[str], seed: str
) -> Adventure:
    """Some rooms with other figures for their creatures, and other difficulties for their tests."""
    site, briefs = Site(adventure), briefs_of(adventure, rules)
    stream = Stream(adventure.seed, "new dice", seed)
    recaster = _Recaster(site, rules, stream, converting=False, keeping=False)

    def shaken(part: Any) -> Any:
        if type(part) is not Test or part.band not in _USUAL_BANDS:
            return part
        others = [band for band in _USUAL_BANDS if band != part.band]
        return part.model_copy(update={"band": stream.pick(others)})

    rooms = []
    for area in (site.areas[area] for area in areas):
        groups = tuple(recaster.recast(group, briefs[area.floor]) for group in area.groups)
        area = area.model_copy(update={"groups": groups})
        rooms.append(area if has_writing(area) else remade(area, shaken))
    return finished(mentions.reworded(replaced(adventure, *rooms)), rules, briefs, only=areas)


def _for_party(adventure: Adventure, rules: Ruleset, party: Sequence[Any], level: int) -> Adventure:
    floors = (
        floor.model_copy(update={"level": rules.stocking.level(level, floor.number)})
        for floor in adventure.floors
    )
    sheets = tuple(to_plain(hero) for hero in party)
    return adventure.model_copy(update={"floors": tuple(floors), "party": sheets})


def _without_own(adventure: Adventure) -> Adventure:
    """Without what the old rule set added, unless a person has made it theirs."""
    things = (*(held for _, held in holders(adventure)), *adventure.items, *adventure.clues)
    own = {t.id for t in things if t.id.startswith(OWN_PREFIX) and not has_writing(t)}
    return without(adventure, own)


def _regrouped(
    adventure: Adventure, rules: Ruleset, briefs: Briefs, before: Adventure, *, converting: bool
) -> Adventure:
    """Faults that it had `before` are let stand."""
    site, standing = Site(adventure), cache(lambda: set(prove(before).faults))
    for attempt in range(_ATTEMPTS):
        stream = Stream(adventure.seed, "restock", attempt)
        recaster = _Recaster(site, rules, stream, converting=converting)
        groups = [recaster.recast(group, briefs[floor]) for floor, group in _groups(site)]
        made = finished(mentions.reworded(replaced(adventure, *groups)), rules, briefs)
        faults = [fault for fault in prove(made).faults if fault not in standing()]
        if not faults:
            break
    return made.model_copy(update={"warnings": (*made.warnings, *faults)})


def _groups(site: Site) -> Iterator[tuple[int, Group]]:
    adventure = site.adventure
    yield from ((area.floor, group) for area in adventure.areas for group in area.groups)
    yield from ((floor.number, group) for floor in adventure.floors for group in floor.wanderers)
    yield from ((adventure.floors[0].number, group) for group in adventure.wayside)


class _Recaster:
    def __init__(
        self, site: Site, rules: Ruleset, stream: Stream, *, converting: bool, keeping: bool = True
    ) -> None:
        """`keeping` is whether groups stay of their species where they can."""
        self.keeping = keeping
        self.site, self.rules, self.stream, self.converting = site, rules, stream, converting
        self._kinds: dict[str, str] = {}
        """What each species has become, so that the same word means the same figures."""

    def recast(self, group: Group, brief: Brief[Any]) -> Group:
        stream, first = self.stream.branch(group.id), group.members[0]
        if group.casting is None or "members" in group.written:
            if not self.converting:
                return group
            muster = self._chosen(stream, brief, group)
        else:
            like = self._kinds.get(first.name) or self._namesake(brief, first) or first.name
            muster = self._suited(stream, brief, group, group.casting, like * self.keeping)
            self._kinds.setdefault(first.name, muster.members[0].name)
        return group.model_copy(update=figures_of(group, muster))

    def _suited(
        self, stream: Stream, brief: Brief[Any], group: Group, casting: Casting, like: str
    ) -> Muster:
        first, fixed = group.members[0], self._is_told_in_fixed_words(group)
        if self.keeping and not (self.converting or casting.kind):
            casting = casting.model_copy(update={"like": (first.name,)})
        if self.converting and not self._namesake(brief, first):
            casting = casting.model_copy(update={"borrowed": True})

        def muster(count: int) -> Muster:
            stale = () if self.keeping else (first.name,)
            wishes: dict[str, Any] = {"like": like, "count": count, "rejected": stale}
            return mustered(stream, self.rules, brief, group.folk, casting, **wishes)

        found = muster(first.count if fixed or self.converting else 0)
        if self.converting and not fixed and found.threat != casting.threat:
            free = muster(0)
            found = free if free.threat == casting.threat else found
        new, *escort = found.members
        renamed = not (fixed or self.converting) and _goes_by_its_species(first)
        called = new if renamed else _called(new, first, first.count if fixed else new.count)
        return replace(found, members=(called, *escort))

    def _chosen(self, stream: Stream, brief: Brief[Any], group: Group) -> Muster:
        """Each kind as its namesake in the new bestiary, or else as something just as dangerous."""
        musters: list[Muster] = []
        for kind in group.members:
            if name := self._namesake(brief, kind):
                found = self.rules.stocking.summon(stream, brief, name, kind.count)
            else:
                threat = "weaker" if musters else group.threat
                number = "one" if kind.count == 1 else "several"
                casting = Casting(
                    threat=threat,
                    number=number,
                    required=not group.means,
                    alone=True,
                    borrowed=True,
                )
                found = mustered(stream, self.rules, brief, group.folk, casting, count=kind.count)
            musters.append(replace(found, members=(_called(found.members[0], kind, kind.count),)))
        return replace(musters[0], members=tuple(muster.members[0] for muster in musters))

    def _namesake(self, brief: Brief[Any], kind: Creatures) -> str:
        stocking = self.rules.stocking
        names = dict.fromkeys((kind.name, kind.singular, kind.plural))
        known = next((name for name in names if stocking.knows(brief, name)), "")
        return known and stocking.summon(self.stream, brief, known, 1).members[0].name

    def _is_told_in_fixed_words(self, group: Group) -> bool:
        """Whether any text that cannot follow a change may say what or how many they are."""
        home, first = self.site.areas.get(self.site.home.get(group.id, "")), group.members[0]
        told = " ".join(mentions.fixed_texts(home or group)).lower()
        written = bool(home and "read_aloud" in home.written) or "seen" in group.written
        return written or first.singular.lower() in told or first.plural.lower() in told


def _called(figures: Creatures, name: Creatures, count: int) -> Creatures:
    words = {"singular": name.singular, "plural": name.plural, "count": count}
    return figures.model_copy(update=words)


def _goes_by_its_species(kind: Creatures) -> bool:
    return english.slug(kind.name) in (english.slug(kind.singular), english.slug(kind.plural))
