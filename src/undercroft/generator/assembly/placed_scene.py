"""One scene in its place: its ids, its creatures, and what its slots mean there."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

from undercroft import english
from undercroft.adventure.effects import Effects
from undercroft.content import slots
from undercroft.content.scenes import GroupEntry
from undercroft.content.slots import Filling
from undercroft.crawl.protocol.stocking import Muster, Order
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.planning.design import Placing

Role = Literal["ordinary", "guardian", "finale", "wanderer", "wayside"]
_ROLES: dict[str, Role] = {
    "guardian": "guardian",
    "finale": "finale",
    "wanderer": "wanderer",
    "wayside": "wayside",
}
_MUSTERS = 8


def _misfit(group: GroupEntry, order: Order, muster: Muster) -> int:
    """In how many ways these creatures would contradict the scene's words."""
    somebody = bool(group.called or group.name)
    species = muster.members[0].name.lower()
    beast = group.mind == "animal" or (group.parley and group.parley.skill == "animal handling")
    speaks = not beast and (group.mind == "speaks" or "“" in group.greeting + group.seen)
    return sum(
        (
            # This one would break a rule, where the others would only read oddly.
            10 * (muster.implacable and group.can_be_swayed),
            order.threat == "overwhelming" != muster.threat,
            bool(group.like)
            and not order.kind
            and not any(word.lower() in species for word in group.like),
            muster.storied
            and not (group.like or order.kind)
            and (somebody or muster.members[0].count > 1),
            order.alone and len(muster.members) > 1,
            bool(beast) and muster.mind in ("speaks", "foreign"),
            speaks and muster.mind == "animal" and not set(group.folk) <= {"vermin", "beasts"},
        )
    )


class PlacedScene:
    """`area` is where it is, or for a roaming group where its floor begins."""

    def __init__(
        self, context: BuildContext, placing: Placing, area: str, prefix: str, salt: str = ""
    ):
        self.context, self.placing, self.area, self.prefix = context, placing, area, prefix
        self.card = context.content.cards[placing.scene]
        self.scene = self.card.scene
        self.floor = context.dungeon.floor(area)
        self.stream = context.stream("scene", prefix, salt)
        self.echoed: PlacedScene | None = None
        self.stashes: dict[str, Effects] = {}
        """What lies in each feature, what each group carries, and the scene's `treasure`."""
        self.notes: dict[str, str] = {}
        """What the referee should know of a feature's stash."""

    def id(self, name: str) -> str:
        return f"{self.prefix}-{name}"

    def flag(self, name: str) -> str:
        return f"{self.prefix}-flag-{name}"

    @cached_property
    def price(self) -> int:
        return max(1, self.context.rules.stocking.price(self.context.briefs[self.floor]))

    @cached_property
    def musters(self) -> dict[str, Muster]:
        sides = self.scene.sides.items()
        return {
            role: self._named_by_faction(role, self._muster(role, group)) for role, group in sides
        }

    def _named_by_faction(self, role: str, muster: Muster) -> Muster:
        """A faction's people go by its word for them, unless a user chose or wrote the creature."""
        troop, (first, *escort) = self.placing.troops[role], muster.members
        words = None if troop.side is None else self.context.factions[troop.side].members
        if not words or troop.kind or first.name in self.context.briefs[self.floor].homebrew:
            return muster
        first = first.model_copy(update={"singular": words[0], "plural": words[1]})
        return replace(muster, members=(first, *escort))

    def _muster(self, role: str, group: GroupEntry) -> Muster:
        context, troop = self.context, self.placing.troops[role]
        if troop.count:
            stream, brief = self.stream.branch("summon", role), context.briefs[self.floor]
            return context.rules.stocking.summon(stream, brief, troop.kind, troop.count)
        like = ""
        if self.echoed and self.echoed.scene.group:
            like = self.echoed.musters["group"].members[0].name
        elif troop.side is not None:
            like = context.species(troop.side, self.floor)
        aside = context.dungeon.is_dead_end(self.area) and not context.design.keys_in(self.area)
        aside = aside or troop.threat == "overwhelming"
        required = not aside and self.scene.kind not in ("wanderer", "wayside")
        part = _ROLES.get(self.scene.kind, "ordinary") if role == "group" else "ordinary"
        kind = troop.kind or context.homebrew_like(group.like)
        speaks_alone = bool(group.called or group.name or group.parley or group.greeting)
        alone = group.number == "one" and speaks_alone
        order = Order(troop.folk, troop.threat, group.number, part, required, like, kind, alone)
        tried: list[Muster] = []
        for attempt in range(_MUSTERS):
            stream = self.stream.branch("muster", role, context.design.mustering, attempt)
            tried.append(context.rules.stocking.muster(stream, context.briefs[self.floor], order))
            name = tried[-1].members[0].name
            if name in order.rejected or not _misfit(group, order, tried[-1]):
                break
            order = replace(order, rejected=(*order.rejected, name))
        return min(tried, key=lambda muster: _misfit(group, order, muster))

    @cached_property
    def names(self) -> dict[str, str]:
        """The proper names of each group's first member, and of the person."""
        scene = self.scene
        names = {role: self.context.fill(group.called) for role, group in scene.sides.items()}
        if scene.kind == "court":
            names["group"] = self.context.design.sides[self.placing.side].chief
        names |= self.placing.names
        if scene.person and "person" not in names:
            names["person"] = self.context.fill(scene.person.called) or names["group"]
        return names

    def phrase(self, text: str, role: str = "group", *, referee: bool = False) -> str:
        """`text` with its slots filled. Verbs agree with the group in `role`."""
        if "{" not in text:
            return text
        count = self.musters[role].members[0].count if role in self.scene.sides else 1
        return slots.fill(text, lambda slot: self._look_up(slot, referee), count)

    def told(self, text: str, role: str = "group") -> str:
        return english.capital(self.phrase(text, role))

    def noted(self, text: str) -> str:
        """For the referee, so rooms come with their numbers."""
        return english.capital(self.phrase(text, referee=True))

    def _look_up(self, slot: str, referee: bool) -> Filling:
        context = self.context
        bare = slot.removeprefix("rival ")
        if bare in slots.CREATURES:
            return self._creatures(bare, "group" if bare == slot else "rivals")
        if slot == "person":
            return Filling(self.names["person"])
        if slot in self.card.tables:
            return Filling(self.stream.branch("table", slot).pick(self.card.tables[slot]))
        if slot == "price":
            return Filling(context.rules.reference.money(self.price))
        if area := self._area_named(slot):
            return Filling(context.room(area, referee=referee and area != self.area))
        rivals = self.placing.troops.get("rivals")
        if bare != slot and rivals and rivals.side is not None:
            return Filling(context.common(bare, rivals.side, referee=referee))
        return Filling(context.common(slot, self.placing.side, referee=referee))

    def _area_named(self, slot: str) -> str:
        name = slot.removesuffix(" room")
        if slot == "here":
            return self.area
        if slot == "tip room":
            return next(iter(self.placing.tips.values()), self.context.dungeon.goal)
        if slot == "echo room":
            return self.placing.echo or self.context.dungeon.first_room
        if name != slot and name in self.scene.item:
            finds = self.context.design.finds
            return next(f.area for f in finds if (f.owner, f.name) == (self.area, name))
        return ""

    def _creatures(self, slot: str, role: str) -> Filling:
        kind = self.musters[role].members[0]
        if slot == "group":
            return Filling(english.some(kind.count, kind.singular, kind.plural), kind.count)
        if slot == "others":
            if kind.count <= 2:
                return Filling(f"another {kind.singular}", 1)
            return Filling(f"{english.number(kind.count - 1)} more {kind.plural}", kind.count - 1)
        words = {"creature": kind.singular, "creatures": kind.plural, "name": self.names[role]}
        return Filling(words[slot])
