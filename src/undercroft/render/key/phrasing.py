"""How the key names things: tests in the rule set's terms, and all else with where to find it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.contents import Group, Needs, Test
from undercroft.adventure.places import Link
from undercroft.adventure.site import Site
from undercroft.adventure.story import SECRET
from undercroft.adventure.vocabulary import AreaRule, Trait
from undercroft.crawl.protocol.reference import Reference
from undercroft.crawl.protocol.trials import TrialPurpose
from undercroft.render.key.index import Deduction, Index
from undercroft.render.key.runs import (
    Line,
    Run,
    Words,
    area,
    around,
    aside,
    bold,
    finish,
    flat,
    joined,
    listed,
    spans,
    treasure,
)

RULES: dict[AreaRule, str] = {
    "no-magic": "No magic works",
    "no-armour": "Armour is no use",
    "no-shields": "Shields are no use",
    "no-large-weapons": "Large weapons are no use",
    "no-missiles": "Missiles are no use",
    "no-sight": "Nobody can see",
    "no-hearing": "Nobody can hear",
    "no-touch": "Nobody can feel",
    "slow": "The going is slow",
    "weightless": "Nothing has weight",
    "wet": "All is wet",
}
_IN_THE_WAY = ("obstacle", "trap")
_MOST_PLACES = 4
_ARTICLE = re.compile(r"(the|an?|some) ", re.IGNORECASE)
_SOMEONE = ("strong", "small", "large", "nimble", "learned", "holy", "stealthy")
_TRAITS = {
    "darkvision": "someone who sees in the dark",
    "arcane": "someone versed in magic",
    "missile": "a missile weapon",
    "lockpick": "lockpicks",
    **{trait: f"someone {trait}" for trait in _SOMEONE},
    **{trait: trait for trait in ("rope", "fire", "silver", "sorcery", "food")},
}


def trait_name(trait: Trait) -> str:
    return _TRAITS.get(trait) or english.a(trait)


def counts_as(trait: Trait, bearer: str = "") -> str:
    """`bearer` is who has the trait, if it is a person's and not a tool's."""
    if trait in _SOMEONE:
        return f"{bearer}counts as {trait}"
    return f"counts as {trait_name(trait)}"


def marked(name: str) -> list[Run]:
    """A name in bold, but for its article."""
    cut = match.end() if (match := _ARTICLE.match(name)) else 0
    return flat(name[:cut], bold(name[cut:]))


def definite(name: str) -> str:
    return re.sub(r"^an? ", "the ", name)


def is_plural(group: Group) -> bool:
    """Whether its name takes a plural verb. One creature may have an escort, and stay one."""
    return group.members[0].count > 1 or " and " in group.name


def sole_name(group: Group) -> str:
    """The proper name of a group that is one person, if they have one."""
    return group.leader if len(group.members) == group.members[0].count == 1 else ""


@dataclass(frozen=True, slots=True)
class Phrasing:
    index: Index
    reference: Reference
    level: int
    here: str | None = None
    """The area whose entry is being written, which needs no pointing to."""
    glossary: dict[str, str] | None = None
    """The conditions that have been named. With none, things are defined where they are met."""
    learnt: set[str] | None = None
    """The clues that this entry has printed, if it is keeping count."""

    @property
    def site(self) -> Site:
        return self.index.site

    def line(self, *sentences: Words) -> Line:
        return finish(joined(sentences), self.site.areas)

    def defined(self, term: str, meaning: str) -> list[Run]:
        """Its meaning in brackets, unless that can go at the back."""
        if self.glossary is None or not meaning:
            return aside(meaning)
        return aside(meaning * (self.glossary.setdefault(term, meaning) != meaning))

    def test(self, test: Test, purpose: TrialPurpose = "approach") -> str:
        return self.reference.procedure(purpose, test, self.level)

    def bare_test(self, test: Test, purpose: TrialPurpose = "approach") -> str:
        """For inside brackets, so with none of its own."""
        return re.sub(r"[()]", "", self.test(test, purpose))

    def places(self, areas: Iterable[str | None], last: str = "and") -> list[Run]:
        """Those that are not here."""
        others = [a for a in dict.fromkeys(areas) if a and a != self.here]
        more = ["elsewhere"] * (len(others) > _MOST_PLACES)
        return listed([*map(area, others[:_MOST_PLACES]), *more], last)

    def thing(self, target: str) -> list[Run]:
        """A feature, a group or a faction."""
        return self.things([target])

    def things(self, targets: Iterable[str]) -> list[Run]:
        """Those of one area share its number: "the boat and the crossing in 3"."""
        site = self.site
        names: dict[str | None, list[str]] = {}
        for target in targets:
            if target in site.areas:
                there = site.areas[target]
                met = [group.id for group in there.groups]
                met += (feature.id for feature in there.features if feature.kind in _IN_THE_WAY)
                if len(met) != 1:
                    names.setdefault(target, []).append("whatever is met")
                    continue
                target = met[0]
            thing = site.features.get(target) or site.groups.get(target) or site.factions[target]
            name = sole_name(thing) if isinstance(thing, Group) else ""
            names.setdefault(site.home.get(target), []).append(name or definite(thing.name))
        return listed(
            (listed(there), around(" in ", self.places([home]))) for home, there in names.items()
        )

    def whence(self, kind: str, thing: str) -> list[Run]:
        """Where it is had: "from 4", "found here"."""
        homes = self.index.homes(kind, thing)
        return (
            flat("found here") if self.here in homes else around("from ", self.places(homes, "or"))
        )

    def item_found(self, item_id: str, *, in_full: bool = True) -> list[Run]:
        """An item as it is gained, with what it is good for."""
        item = self.site.items[item_id]
        matters = item.kind != "goods" or self.purpose(item_id)
        name = marked(item.name) if matters else item.name
        if item.value or item.kind == "gear":
            name = [treasure(item.name)]
        return flat(name, self.item_notes(item_id, in_full=in_full))

    def item_notes(self, item_id: str, *, in_full: bool = True) -> list[Run]:
        """What it is good for, in brackets."""
        item = self.site.items[item_id]
        notes = [self.purpose(item_id)]
        if self.glossary is not None:
            # Goods are their worth. All else is told at the back.
            worth = self.reference.money(item.value) if item.value and item.kind != "gear" else ""
            return aside(*notes, around("worth ", worth))
        if item.value:
            notes.append(flat("worth ", self.reference.money(item.value)))
        if in_full and item.trait:
            notes.append(flat(counts_as(item.trait, "its bearer ")))
        text = self.reference.gear(item) if item.kind == "gear" else item.text
        text = text.rstrip(".") * in_full
        return aside(joined([joined(notes, "; "), text if any(notes) else lowered(text)], ". "))

    def purpose(self, item_id: str) -> list[Run]:
        links = self.index.opens[item_id]
        alone = listed(self._opened(link) for link in links if len(link.keys) == 1)
        jointly = listed(self._opened(link) for link in links if len(link.keys) > 1)
        used = around("wanted in ", self.places(self.index.uses["item", item_id]))
        return joined([around("opens ", alone), around("one of the keys to ", jointly), used], "; ")

    def _opened(self, link: Link) -> list[Run]:
        depth = self.index.depth
        goal = self.site.adventure.goal
        near = min((link.a, link.b), key=lambda end: (end == goal, depth.get(end, len(depth))))
        far = link.beyond(near)
        if far in self.index.stops and far != self.here and link.cell:
            return [area(far)]
        return self.way(link, near)

    def way(self, link: Link, side: str | None = None) -> list[Run]:
        """As seen from here if it can be, or else as "the oak door north from 4"."""
        ends = (self.here, side, link.a, link.b)
        side = next((e for e in ends if e in (link.a, link.b) and e in self.index.stops), link.a)
        name, heading = definite(self.site.way_name(link, side)), self.site.heading(link, side)
        if side != self.here:
            return flat(f"{name} {heading} from ", area(side))
        return flat(
            f"{name} {heading}" if heading in ("up", "down") else f"{name} to the {heading}"
        )

    def deeds(self, kind: str, thing: str, but: str = "") -> list[Run]:
        """What brings a thing about, to follow "after"."""
        sources = dict.fromkeys((s.deed, s.area) for s in self.index.sources[kind, thing])
        deeds = [
            flat(
                deed,
                around(" " if deed in ("entering", "leaving") else " in ", self.places([home])),
            )
            for deed, home in sources
            if deed != but
        ]
        return listed(deeds[:_MOST_PLACES], "or") or flat("the referee says so")

    def needs(self, needs: Needs | None, verb: str = "needs", own: str = "") -> list[Run]:
        """`own` is the deed whose needs these are, which is not cited against itself."""
        if needs is None:
            return []
        site = self.site
        things: list[Words] = [
            *(
                (marked(definite(site.items[i].name)), around(" ", self.whence("item", i)))
                for i in needs.items
            ),
            *((site.people[p].name, around(" ", self.whence("person", p))) for p in needs.people),
            *(self._clue_needed(clue) for clue in needs.clues),
            trait_name(needs.trait) if needs.trait else "",
            self.reference.money(needs.coins) if needs.coins else "",
        ]
        after: list[Words] = [
            "a closer look" * needs.examined,
            *(self.deeds("flag", flag) for flag in needs.flags),
            *(("dealing with ", self.thing(target)) for target in needs.overcome),
            around("the death of ", self.things(needs.slain)),
        ]
        unless = [
            self.deeds("flag", flag, but=own)
            for flag in needs.unless
            if any(source.deed != own for source in self.index.sources["flag", flag])
        ]
        parts = (
            around(f"{verb} ", listed(things)),
            around("after ", listed(after)),
            around("not after ", listed(unless, "or")),
            around("not after the death of ", listed(map(self.thing, needs.living), "or")),
            around("not after the defeat of ", listed(map(self.thing, needs.unbeaten), "or")),
        )
        return joined(parts, "; ")

    def grounds(self, deduction: Deduction) -> list[Run]:
        """Such as "any two of the clues in 10, 11 and 14"."""
        homes = {home for clue in deduction.grounds for home in self.index.homes("clue", clue)}
        where = spans(sorted(homes, key=lambda home: (len(home), home)))
        count = english.number(deduction.count_needed)
        return flat(f"any {count} of the clues", around(" in ", where))

    def _clue_needed(self, clue_id: str) -> Words:
        if deduction := self.index.deductions.get(clue_id):
            return "the secret" if deduction.central else self.grounds(deduction)
        if clue_id == SECRET and self.site.adventure.story.conclusions:
            return "the right conclusion"
        kind = self.site.clues[clue_id].kind
        name = "the rumour" if kind == "rumour" else "the clue"
        return name, around(" ", self.whence("clue", clue_id))


def lowered(text: str) -> str:
    """A sentence for the middle of another. It keeps a capital that may be a name's."""
    first = text.split(" ", 1)[0]
    common = ("A", "An", "The", "It", "Its", "They", "One", "This", "Once", "When", "In", "On")
    return text[:1].lower() + text[1:] if first in common else text
