"""One scene in its place: its ids, its creatures, and what its slots mean there."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

from undercroft.adventure import mentions
from undercroft.adventure.contents import Casting
from undercroft.adventure.effects import Effects
from undercroft.adventure.vocabulary import Role
from undercroft.content import slots
from undercroft.content.scenes import GroupEntry
from undercroft.content.slots import Filling
from undercroft.content.story_names import body_of, is_person
from undercroft.crawl.protocol.stocking import Muster
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.figures import mustered
from undercroft.generator.planning.design import ABSENT, Placing, Room, story_item

_ROLES: dict[str, Role] = {
    "guardian": "guardian",
    "finale": "finale",
    "wanderer": "wanderer",
    "wayside": "wayside",
}
_HUMANS = ("outlaws", "cultists")
_SPECIES_SLOTS = ("group", "others", "creature", "creatures")


class PlacedScene:
    """`area` is where it is, or for a roaming group where its floor begins."""

    def __init__(
        self,
        context: BuildContext,
        placing: Placing,
        area: str,
        prefix: str,
        room: Room | None = None,
    ):
        self.context, self.placing, self.area, self.prefix = context, placing, area, prefix
        self.room = room or Room()
        self.card = context.content.cards[placing.scene]
        self.scene = self.card.scene
        self.floor = context.dungeon.floor(area)
        self.price = context.price(self.floor)
        self.stream = context.stream("scene", prefix, self.room.salt)
        self.echoed: PlacedScene | None = None
        self.stashes: dict[str, Effects] = {}
        """What lies in each feature, what each group carries, and the scene's `treasure`."""
        self.notes: dict[str, str] = {}
        """What the referee should know of a feature's stash."""

    def id(self, name: str) -> str:
        if name == "group" and self.room.group_id:
            return self.room.group_id
        plain = f"{self.prefix}-{name}"
        return f"{plain}-{self.room.salt}" if plain in self.context.taken else plain

    def flag(self, name: str) -> str:
        return name if self.scene.at else f"{self.prefix}-flag-{name}"

    def item(self, name: str) -> str:
        return story_item(name) if self.scene.at else self.id(name)

    def thing(self, name: str) -> str:
        """A feature or a group: of this scene, or else of any room of its story."""
        if not self.scene.at or name in self.scene.feature or name in self.scene.sides:
            return self.id(name)
        scenes = self.context.story_scenes
        room, _, held = name.partition(".")
        bodies = ((r, side) for r, scene in scenes.items() if (side := body_of(scene, name)))
        room, held = next(bodies, (room, held or "group"))
        return self._in_story_room(room, held)

    def person(self, part: str = "") -> str:
        if not part:
            return self.id("person")
        scenes = self.context.story_scenes.items()
        return self._in_story_room(next(r for r, s in scenes if is_person(s, part)), "person")

    def _in_story_room(self, room: str, name: str) -> str:
        area = self.context.story_area(room)
        return ABSENT if area == ABSENT else f"{area}-{name}"

    @cached_property
    def castings(self) -> dict[str, Casting]:
        return {role: self._casting(role, group) for role, group in self.scene.sides.items()}

    def _casting(self, role: str, group: GroupEntry) -> Casting:
        context, troop, kind = self.context, self.placing.troops[role], self.scene.kind
        aside = context.dungeon.is_dead_end(self.area) and not context.design.keys_in(self.area)
        aside = aside or troop.threat == "overwhelming"
        speaks_alone = bool(group.called or group.name or group.parley or group.greeting)
        words, harmless = self._words(role), self._is_harmless(role)
        # The cast are who the story says, and have no powers that it does not give them.
        plain = words or (self._part(group) and not group.like)
        return Casting(
            threat="weaker" if harmless else troop.threat,
            number=group.number,
            role=_ROLES.get(kind, "ordinary") if role == "group" else "ordinary",
            required=not aside and kind not in ("wanderer", "wayside"),
            like=group.like,
            kind=troop.kind or context.homebrew_like(group.like),
            mind=group.mind_shown or self._mind_implied(role),
            attack=self._attack(group),
            powers=() if plain and group.powers is None else group.powers,
            borrowed=bool(words),
            harmless=harmless,
            somebody=bool(group.called or group.name),
            alone=bool(self.scene.at or words or group.attack)
            or (group.number == "one" and speaks_alone),
            swayed=group.can_be_swayed or bool(self.placing.talk),
            bought=group.toll and kind != "finale" and self._cares_for_money(group),
        )

    def _cares_for_money(self, group: GroupEntry) -> bool:
        """The witless and the wronged do not, and the cast have wants of their own."""
        if group.mind in ("mindless", "animal") or group.why == "revenge":
            return False
        return group.why == "greed" or not self._part(group)

    def _attack(self, group: GroupEntry) -> str:
        """It goes into a stat block, which is never reworded, so it names the cast outright."""
        if self.echoed and not group.attack:
            return self.echoed.castings["group"].attack
        cast = self.context.design.cast
        return slots.fill(group.attack, lambda slot: Filling(cast.get(slot, "someone")))

    def _mind_implied(self, role: str) -> Literal["speaks"] | None:
        """They speak if the dice gave them talk, or if any of their faction do in the story."""
        group, scenes = self.scene.sides[role], self.context.story_scenes.values()
        if self.placing.talk:
            return "speaks"
        if group.mind or not (group.faction and self.context.story):
            return None
        fellows = (g for s in scenes for g in s.sides.values() if g.faction == group.faction)
        return "speaks" if any(g.mind_shown == "speaks" for g in fellows) else None

    def _part(self, group: GroupEntry) -> str:
        """Which of the story's cast it is, or is led by."""
        cast = self.context.story.who if self.context.story and self.scene.at else ()
        return next((part for part in slots.named_in(group.called) if part in cast), "")

    def _words(self, role: str) -> tuple[str, str] | None:
        """What they go by in place of a species: the scene's word, or their faction's."""
        group, troop = self.scene.sides[role], self.placing.troops[role]
        if troop.kind or self.context.homebrew_like(group.like):
            return None
        if self.echoed and not group.are:
            return self.echoed._words("group")
        side = None if troop.side is None else self.context.design.sides[troop.side]
        if words := group.are or (side.entry.members if side else None):
            return words
        # A scene that shows "an old man", and never says what he is, does not mean a warlock.
        unsaid = self.scene.slots.isdisjoint(_SPECIES_SLOTS) and not group.like
        lone = self._part(group) and group.number == "one" and troop.folk in _HUMANS
        return ("person", "people") if lone and unsaid else None

    def _is_harmless(self, role: str) -> bool:
        """Nothing in the scene has them fight, or says that they could."""
        scene, group, folk = self.scene, self.scene.sides[role], self.placing.troops[role].folk
        # Whoever holds the last room is a match for the party, unless the story says not.
        feeble = scene.at == "last" and group.threat == ("weaker",)
        if group.why or (group.guards and not feeble) or group.powers or group.mood == "hostile":
            return False
        if group.threat:
            return group.threat == ("weaker",) and folk not in ("giants", "dragons")
        civil = group.mood == "friendly" or (scene.at and not group.faction)
        return bool(civil) and folk in _HUMANS and "fight" not in scene.verbs

    @cached_property
    def musters(self) -> dict[str, Muster]:
        return {role: self._called(role, self._muster(role)) for role in self.scene.sides}

    def _called(self, role: str, muster: Muster) -> Muster:
        """A monster that a user wrote keeps its name."""
        words, (first, *escort) = self._words(role), muster.members
        if not words or first.name in self.context.briefs[self.floor].homebrew:
            return muster
        first = first.model_copy(update={"singular": words[0], "plural": words[1]})
        return replace(muster, members=(first, *escort))

    def _muster(self, role: str) -> Muster:
        context, troop = self.context, self.placing.troops[role]
        like = ""
        if self.echoed and self.echoed.scene.group:
            like = self.echoed.musters["group"].members[0].name
        elif troop.side is not None and not self.castings[role].borrowed:
            like = context.species(troop.side, self.floor)
        stream, brief = self.stream.branch("muster", role), context.briefs[self.floor]
        casting, words = self.castings[role], self._words(role)
        # Those of one name have the same figures, and those of another name have others.
        name = words[1] if words and casting.number != "one" else self.id(role)
        like = like or context.figures.get((self.floor, name), "")
        met = tuple(kind for (floor, _), kind in context.figures.items() if floor == self.floor)
        muster = mustered(stream, context.rules, brief, troop.folk, casting, like=like, met=met)
        if not casting.harmless:
            context.figures.setdefault((self.floor, name), muster.members[0].name)
        context.figures[self.floor, self.id(role)] = muster.members[0].name
        return muster

    @cached_property
    def names(self) -> dict[str, str]:
        """The proper names of each group's first member, and of the person."""
        scene = self.scene
        names = {role: self.context.fill(group.called) for role, group in scene.sides.items()}
        if scene.kind == "court":
            names["group"] = self.context.common("chief", self.placing.side)
        names |= self.placing.names
        if scene.person and "person" not in names:
            called = self.context.fill(scene.person.called)
            names["person"] = called or f"{{name:{self.id('group')}}}"
        return names

    def phrase(self, text: str, role: str = "group", *, referee: bool = False) -> str:
        """`text` as a pattern. Verbs agree with the group in `role`."""
        if "{" not in text:
            return text
        counted = f"group:{self.id(role if role in self.scene.sides else 'group')}"
        return slots.fill(text, lambda slot: self._look_up(slot, referee), counted)

    def told(self, text: str, role: str = "group") -> str:
        return text and mentions.capital(self.phrase(text, role))

    def noted(self, text: str) -> str:
        """For the referee, so rooms come with their numbers."""
        return text and mentions.capital(self.phrase(text, referee=True))

    def _look_up(self, slot: str, referee: bool) -> Filling:
        context = self.context
        bare = slot.removeprefix("rival ")
        if bare in slots.CREATURES:
            named = f"{bare}:{self.id('group' if bare == slot else 'rivals')}"
            return Filling(f"{{{named}}}", named if bare in ("group", "others") else "")
        if slot == "person":
            return Filling(f"{{name:{self.id('person')}}}")
        if slot in self.card.tables:
            return Filling(self.stream.branch("table", slot).pick(self.card.tables[slot]))
        if slot == "price":
            return Filling(f"{{price:{self.floor}}}")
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
        if name != slot and name in self.scene.item and not self.scene.at:
            finds = self.context.design.finds
            return next(f.area for f in finds if (f.owner, f.name) == (self.area, name))
        return ""
