"""Chooses each of a scene's groups: its faction, folk, strength and name."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from undercroft.adventure.vocabulary import Folk, Threat
from undercroft.content import slots
from undercroft.content.scenes import GroupEntry, Scene
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import Design, Placing, Troop
from undercroft.generator.planning.dungeon import BareDungeon
from undercroft.generator.planning.fitting import DIRE

THREATS: tuple[Threat, ...] = ("weaker", "equal", "stronger", "overwhelming")

_OF_COURTS = frozenset({"chief room", "rival chief room"})


class GroupPlanner:
    def __init__(
        self, design: Design, dungeon: BareDungeon, content: ThemeContent, keys: Iterable[str]
    ):
        self.design, self.dungeon, self.content = design, dungeon, content
        self.key_rooms = set(keys)
        kept = [room.kept for room in design.rooms.values() if room.kept]
        self.people = {group.leader for area in kept for group in area.groups} | design.heroes
        self.lairs = {a.floor for a in kept if any(g.threat == "overwhelming" for g in a.groups)}
        """The floors that have something too strong to fight."""
        self.flees = True
        """Whether the game's tables have a foe too strong to fight."""
        self.secret = True
        """Whether the adventure has one, with clues to it."""
        casts = (story.parts for story in content.stories.values())
        parts = {*slots.CAST, *slots.SETTING}.union(content.theme.cast, *casts)
        self._uncast = parts.difference(design.cast)

    @cached_property
    def folks(self) -> list[Folk]:
        """Of each side."""
        return [side.entry.folk for side in self.design.sides]

    def optional(self, area: str) -> bool:
        """No party has to come here, and no other room on the floor is more than it can beat."""
        needed = area in self.key_rooms or area in self.dungeon.last.values()
        if needed or not self.flees or self.dungeon.floor(area) in self.lairs:
            return False
        return self.dungeon.is_dead_end(area) or self.dungeon.can_be_skirted(area)

    def placing(
        self, stream: Stream, card: SceneCard, side: int, threat: Threat | None, area: str = ""
    ) -> Placing:
        placing, scene, sides = Placing(card.id, side), card.scene, self.design.sides
        for role, group in scene.sides.items():
            home = sides[placing.side].rival if role == "rivals" and sides else side
            member = self._side_of(scene, group, home, placing.side if role == "rivals" else None)
            if threat == "overwhelming" and not group.faction and not scene.partisan:
                member = None  # Or its faction would have won long ago.
            if member is not None:
                folk = self.folks[member]
                placing.side = member if role == "group" else placing.side
            else:
                dire = [f for f in group.folk if f in DIRE and threat == "overwhelming"]
                local = [folk for folk in dire or group.folk if folk in self.natives(area)]
                # Strangers who look just like a faction would be taken for its members.
                distinct = [folk for folk in local if folk not in self.folks]
                folk = stream.pick(distinct or local or dire or group.folk)
            strength = self._threat(group, threat or tables.combat(stream.die).strength, area)
            if len(scene.sides) > 1 and not group.threat and area != self.dungeon.goal:
                strength = "weaker"  # The party may end up fighting both.
            placing.troops[role] = Troop(folk, strength, member)
            if scene.kind != "court" or role != "group":
                self._name(stream, placing, role, group.called, folk)
        if scene.person:
            self._name(stream, placing, "person", scene.person.called, "people")
        if scene.group and scene.group.echo and (echo := self.echo(area, scene.group)):
            placing.echo, placing.troops["group"].folk = echo
        return placing

    def _name(self, stream: Stream, placing: Placing, role: str, called: str, folk: str) -> None:
        if called in ("she", "he"):
            lists = self.content.names
            names = getattr(lists.get(folk) or lists["people"], called)
            cast = " ".join((*self.design.cast.values(), *(s.chief for s in self.design.sides)))
            free = [n for n in names if n not in self.people and n.split()[-1] not in cast]
            placing.names[role] = stream.pick(free or names)
            self.people.add(placing.names[role])

    def can_be_worded(self, scene: Scene) -> bool:
        """An adventure that a person wrote may have no cast, factions or secret to speak of."""
        return bool(scene.at) or (
            scene.slots.isdisjoint(self._uncast)
            and len(self.design.sides) >= scene.factions_named
            and (self.secret or not scene.verbs & {"secret", "clue"})
        )

    def can_be_filled(self, scene: Scene) -> bool:
        sides = self.design.sides
        if scene.at or not self.can_be_worded(scene):
            return bool(scene.at)
        courtly = scene.slots & _OF_COURTS or "beaten rival chief" in scene.verbs
        if courtly and scene.kind not in ("court", "finale") and not all(s.court for s in sides):
            return False
        factions = [side.faction for side in sides]
        if any(group.faction not in (None, *factions) for group in scene.sides.values()):
            return False
        if scene.kind in ("finale", "court") or not (scene.group and scene.partisan):
            return True
        return self._side_of(scene, scene.group, 0, None) is not None

    def _side_of(self, scene: Scene, group: GroupEntry, home: int, foe: int | None) -> int | None:
        """The side that a group belongs to: the one that holds the room, if its folk allows."""
        if not self.folks or (scene.at and not group.faction):
            return None
        if group.faction:
            factions = [side.faction for side in self.design.sides]
            return factions.index(group.faction) if group.faction in factions else home
        if scene.kind == "court" and foe is None:
            return home
        joins = scene.person is not None and not scene.person.called
        if group.loner or group.echo or scene.kind in ("finale", "wayside", "haunting"):
            return None
        if group.is_foreign and not scene.partisan:
            return None  # A faction has one tongue, and its other scenes speak the party's.
        lost = group.why == "revenge" and scene.kind == "encounter"
        if (joins or lost or group.mood == "friendly") and not scene.partisan:
            return None
        others = range(len(self.folks)) if scene.partisan else ()
        return next((s for s in (home, *others) if self.folks[s] in group.folk and s != foe), None)

    def natives(self, area: str) -> Sequence[Folk]:
        storey = self.design.storeys.get(self.dungeon.floor(area)) if area else None
        if storey and storey.mystery:
            return (*self.content.mysteries[storey.mystery].folk, *self.content.theme.folk)
        return self.content.theme.folk

    def _threat(self, group: GroupEntry, rolled: Threat, area: str) -> Threat:
        allowed = group.threat or THREATS[: 4 if rolled == "overwhelming" else 3]
        if "overwhelming" in allowed and not (area and self.optional(area)):
            allowed = tuple(threat for threat in allowed if threat != "overwhelming")
        wanted = THREATS.index(rolled)
        return min(allowed or THREATS[2:3], key=lambda t: abs(THREATS.index(t) - wanted))

    def echo(self, area: str, group: GroupEntry) -> tuple[str, Folk] | None:
        for earlier in self.dungeon.rooms_before(area):
            for placing in self.design.rooms[earlier].placings:
                scene, troop = self.content.cards[placing.scene].scene, placing.troops.get("group")
                met = scene.group and scene.group.why and not scene.group.hidden
                if met and troop and troop.folk in group.folk:
                    return earlier, troop.folk
        return None
