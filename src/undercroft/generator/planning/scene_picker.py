"""Chooses the scene that best answers the dice in one room."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from operator import mul

from undercroft import english
from undercroft.adventure.vocabulary import Encounter, Folk, Threat
from undercroft.content import slots
from undercroft.content.scenes import GroupEntry, Kind, Scene
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import Design, Placing, Room
from undercroft.generator.planning.dungeon import BareDungeon
from undercroft.generator.planning.fitting import answers, answers_exactly, fits, turns_to_talk
from undercroft.generator.planning.groups import GroupPlanner
from undercroft.generator.planning.neighbours import Neighbours
from undercroft.generator.planning.reliance import reliance_of
from undercroft.generator.planning.tables import EncounterRoll
from undercroft.generator.shaping.reading import size_of

_STOCK_COURT = 0.08
_A_STRETCH = 0.2
"""Of a deep adventure, the part in which one of its story's rooms may stand."""
_TOO_SOON = 0.55
"""Of a single floor, how much sooner than it was written for a story's room may come."""


class ScenePicker:
    """Each weight below is how many times likelier a scene becomes."""

    def __init__(
        self, design: Design, dungeon: BareDungeon, content: ThemeContent, keys: Iterable[str]
    ):
        self.design, self.dungeon, self.content = design, dungeon, content
        self.groups = GroupPlanner(design, dungeon, content, keys)
        kept = {area: room.kept for area, room in design.rooms.items() if room.kept}
        self.used = Counter(scene for area in kept.values() for scene in area.scenes)
        self.names = {room.name for room in design.rooms.values()}
        self._kinds_used: dict[int, Counter[str]] = defaultdict(Counter)
        """Of room, on each floor."""
        for area in kept.values():
            for card in filter(None, map(content.cards.get, area.scenes)):
                self._note(area.id, card)
        self.avoided: frozenset[str] = frozenset()
        self._fantastic: Counter[bool] = Counter()
        self.by_the_book = False
        """Whether what was rolled counts for more than using all of the story's rooms."""
        self.contained = False
        """Whether to pass over the scenes that would change other rooms."""
        rooms = [room for rooms in dungeon.rooms.values() for room in rooms]
        self.depth = {room: place / max(1, len(rooms) - 1) for place, room in enumerate(rooms)}
        """How far into the whole adventure each room lies, from 0 to 1."""
        story = content.stories.get(design.story)
        self._tone = story.tone if story else None
        self.reliance = reliance_of(content, design.story)
        self.neighbours = Neighbours(design, dungeon, content.story_cards(design.story))
        self._bare = bool(story and story.bare)
        self._paying: Counter[int] = Counter()
        self._decks: dict[tuple[Kind, ...], list[SceneCard]] = {}

    def follow(self, inhabited: float) -> None:
        """A game with no density of its own has the maze chapter's tables, and no lairs."""
        self.by_the_book, self.groups.flees = not inhabited, bool(inhabited)

    def deck(self, *kinds: Kind) -> list[SceneCard]:
        if kinds not in self._decks:
            wanted = (None, *self.design.purposes[1:], *self.design.locations[1:])
            cards = self.content.deck(self.design.story, *kinds)
            if self.design.purposes[:1] == ["natural"] and "premade" not in kinds:
                cards = [card for card in cards if card.native or not card.scene.built]
            if self.contained:
                cards = [card for card in cards if not card.scene.at]
            self._decks[kinds] = [c for c in cards if not c.room or c.room.serves in wanted]
        return self._decks[kinds]

    @cached_property
    def quiet(self) -> list[SceneCard]:
        cards = (
            card for card in self.deck("story", "room", "encounter") if not card.scene.encounters
        )
        return [card for card in cards if self.groups.can_be_worded(card.scene)]

    @cached_property
    def with_encounters(self) -> dict[bool, list[SceneCard]]:
        """The scenes with an encounter, by whether they have creatures."""
        cards = [card for card in self.deck("story", "room", "encounter") if card.scene.encounters]
        return {b: [card for card in cards if bool(card.scene.group) == b] for b in (True, False)}

    def courts(self, side: int) -> list[SceneCard]:
        """The faction's own, and those that would suit any faction of its folk and temper."""
        faction = self.design.sides[side].entry
        return [
            card
            for card in self.deck("court")
            for group in [card.scene.sides["group"]]
            if group.faction == faction.id
            or (faction.folk in group.folk and card.scene.offers_peace == faction.bargains)
        ]

    def scenes(self, area: str) -> list[Scene]:
        room = self.design.rooms.get(area)
        return [self.content.cards[p.scene].scene for p in room.placings] if room else []

    def told_of(self, area: str) -> list[tuple[Encounter, ...]]:
        """The encounters of each thing in a room that a tip could tell of."""
        if kept := self.design.rooms[area].kept:
            return [kept.encounters] if kept.tip and kept.encounters else []
        return [scene.encounters for scene in self.scenes(area) if scene.tip]

    def encounters(self, area: str) -> set[Encounter]:
        room = self.design.rooms.get(area)
        if room and room.kept:
            return set(room.kept.encounters)
        return {kind for scene in self.scenes(area) for kind in scene.encounters}

    def choose(
        self,
        stream: Stream,
        area: str,
        cards: Iterable[SceneCard],
        encounter: EncounterRoll | None = None,
    ) -> SceneCard | None:
        """One of `cards` that can stand in `area`, if any can.

        The story's own come first, then the theme's, and only then any that are shared or used.
        """
        tiers: list[list[SceneCard]] = [[], [], [], []]
        for card in cards:
            if not (card.scene.at and self.used[card.id]):
                tiers[self._tier(card, area)].append(card)
        for pool in filter(None, self._pools(tiers, encounter)):
            weights = list(map(mul, self._weights(pool, area), fits(pool, encounter)))
            while any(weights):
                index = stream.weighted(range(len(pool)), weights)
                if weights[index] and self.suits(pool[index], area):
                    return pool[index]
                weights[index] = 0
        return None

    def _pools(
        self, tiers: Sequence[list[SceneCard]], encounter: EncounterRoll | None
    ) -> Iterator[list[SceneCard]]:
        if encounter and self.by_the_book:
            for tier in tiers[:2]:
                for wanted in (answers_exactly, answers):
                    yield [card for card in tier if wanted(card.scene, encounter)]
        for tier in tiers:
            if encounter:
                yield [card for card in tier if answers(card.scene, encounter)]
            yield tier

    def _tier(self, card: SceneCard, area: str) -> int:
        scene = card.scene
        if card.room and (card.room.zone == "entrance") != (area == self.dungeon.first_room):
            return 3
        if self.used.get(card.id) or card.id in self.avoided:
            return 3
        if scene.at and not self.is_within_its_stretch(scene, area):
            return 2
        jarring = scene.tone and self._tone not in (None, scene.tone)
        jarring = jarring or (self._bare and scene.pays)
        return 0 if scene.stories else 1 if card.native and not jarring else 2

    def misplacing(self, scene: Scene, area: str) -> float:
        """How far an area is from the depth that a story's scene was written for."""
        return abs(self.depth.get(area, 0) - self.reliance.depth(scene))

    def is_within_its_stretch(self, scene: Scene, area: str) -> bool:
        if len(self.dungeon.floors) == 1:
            return self.reliance.depth(scene) - self.depth.get(area, 0) <= _TOO_SOON
        return self.misplacing(scene, area) <= _A_STRETCH

    def disorder(self, scene: Scene, area: str) -> int:
        """How many of the story's rooms would be met before the one that gives what they need."""
        reliance, placed = self.reliance, self.design.story_rooms
        here, name = self.depth.get(area, 0), scene.local
        pairs = [(name, user) for user in reliance.users.get(name, ()) if user in placed]
        pairs += ((giver, name) for giver in reliance.suppliers.get(name, ()) if giver in placed)
        if not pairs:
            return 0
        depth = {room: self.depth.get(at, 0) for room, at in placed.items()} | {name: here}
        meant = {room: reliance.depth(reliance.scenes[room]) for pair in pairs for room in pair}
        # Where its writer put a core room later than one that needs it, the party is to go back.
        return sum(depth[a] > depth[b] and meant[a] <= meant[b] for a, b in pairs)

    def furnish(
        self, stream: Stream, area: str, card: SceneCard, encounter: EncounterRoll | None = None
    ) -> None:
        """Make the room of `card`."""
        self.add(stream, area, card, encounter)
        room, cast = self.design.rooms[area], self.design.cast
        self.neighbours.note(area, card)
        if card.scene.at:
            self.design.story_rooms[card.scene.local] = area
        if card.scene.pays:
            self._paying[self.dungeon.floor(area)] += 1
        if not room.name:
            chambers = stream.shuffled(self.content.words["chambers"])
            name = card.name or min(chambers, key=self.names.__contains__)
            room.name = self._unique(slots.fill(name, lambda slot: slots.Filling(cast[slot])))

    def add(
        self, stream: Stream, area: str, card: SceneCard, encounter: EncounterRoll | None = None
    ) -> None:
        room = self.design.rooms.setdefault(area, Room())
        placing = self.placing(stream, card, room.side, encounter and encounter.strength, area)
        rolled = [task.band for task in encounter.tasks] if encounter else []
        placing.bands = [
            rolled[step] if step < len(rolled) else tables.challenge(stream.die)
            for step in range(len(card.scene.barriers))
        ]
        if encounter and encounter.roleplay and turns_to_talk(card.scene, encounter):
            placing.talk = encounter.roleplay.skills[0]
        room.placings.append(placing)
        self._fantastic[card.scene.fantastic] += bool(card.scene.encounters)
        self._note(area, card)
        if any(troop.threat == "overwhelming" for troop in placing.troops.values()):
            self.groups.lairs.add(self.dungeon.floor(area))

    def placing(
        self, stream: Stream, card: SceneCard, side: int, threat: Threat | None, area: str = ""
    ) -> Placing:
        self.used[card.id] += 1
        return self.groups.placing(stream, card, side, threat, area)

    def suits(self, card: SceneCard, area: str) -> bool:
        """Whether everything that the scene says and does would be true in `area`."""
        scene, dungeon = card.scene, self.dungeon
        if card.name and (name := self._given_name(area)) and not _answers_to(card, name):
            return False
        terrain = scene.terrain or (card.room.terrain if card.room else None)
        if terrain and not scene.at and terrain != dungeon.terrain.get(area):
            return False
        scant = scene.kind == "encounter" and not (scene.text or scene.group)
        if scant and self.design.truth and not card.native:
            return False  # It is one thing, and would leave the rest of its room untold.
        if scene.kind == "finale":
            return self.groups.can_be_filled(scene)
        if scene.at and area not in dungeon.in_reach:
            return False
        bars = scene.barriers and not dungeon.has_way_on(area)
        if bars or (scene.premade == "1-3" and not dungeon.secret_doors(area)):
            return False
        if "close" in scene.verbs and not (dungeon.has_way_on(area) and dungeon.way_back(area)):
            return False
        if "move" in scene.verbs and area in (dungeon.first_room, dungeon.entrance):
            return False
        if self.contained and scene.person and (scene.person.home or scene.person.betrayal):
            return False
        if any(item.elsewhere for item in scene.item.values()):
            if self.contained:
                return False
            plain = (r for r in dungeon.rooms[dungeon.floor(area)] if r in dungeon.in_plain_reach)
            if area not in dungeon.depth or len(list(islice(plain, 4))) < 4:
                return False
        for group in scene.sides.values():
            # Under rules that have no such foe, a story's own is only a hard fight.
            dire = group.threat == ("overwhelming",) and (self.groups.flees or not scene.at)
            if dire and not self.groups.optional(area):
                return False
            if group.echo and (self.contained or not self.groups.echo(area, group)):
                return False
        return self.groups.can_be_filled(scene)

    def _weights(self, cards: Sequence[SceneCard], area: str) -> Iterator[float]:
        floor, size, zoning = self.dungeon.floor(area), self.dungeon.size(area), self._zoning(area)
        natives = set(self.groups.natives(area))
        used, kinds_used = self.used, self._kinds_used[floor]
        door = "entrance" if area == self.dungeon.first_room else ""
        rich = self._paying[floor] >= len(self.dungeon.rooms[floor]) // 3 - 1
        hiding = area in self.groups.key_rooms or self.dungeon.is_dead_end(area)
        relied_on = self.reliance.wanted(self.design.story_rooms)
        beside, onward = self.neighbours.beside(area), self.dungeon.has_way_on(area)
        for card in cards:
            scene, kind = card.scene, card.room
            weight = 0.002 ** min(used[card.id], 50) if card.id in used else 1.0
            weight *= 0.02 if card.id in self.avoided else 1
            if kind:
                if kind.id in kinds_used:
                    weight *= 0.004 ** min(kinds_used[kind.id], 20)
                weight *= 0.1 if kind.name in self.names else 1
                weight *= zoning.get(kind.zone, 1) * (
                    1e-9 if kind.zone == "entrance" != door else 1
                )
            weight *= 0.003 ** self.misplacing(scene, area) if scene.at else 1
            if scene.at:
                weight *= 1000 if scene.local in relied_on else 1
                weight *= 0.001 ** self.disorder(scene, area)
            weight *= 30 if self.neighbours.belongs_by(card, beside) else 1
            weight *= 0.01 if scene.leads_on and not onward else 1
            weight *= 0.01 if rich and scene.pays else 1
            weight *= (30 if hiding else 0.5) if scene.has_sure_stash else 1
            # The chapter asks for both realistic and fantastic encounters.
            if scene.encounters and not self._fantastic[scene.fantastic]:
                weight *= 3 ** min(self._fantastic[not scene.fantastic], 6)
            wanted = size_of(card)
            if wanted and wanted != size:
                weight *= 0.02 if size else 0.5
            if scene.terrain or (kind and kind.terrain):
                weight *= 500
            if scene.group:
                weight *= self._belonging(scene, scene.group, area, natives)
            yield weight

    def _belonging(self, scene: Scene, group: GroupEntry, area: str, natives: set[Folk]) -> float:
        """Creatures are likeliest in their own side's territory, and then in their own theme."""
        if scene.kind == "court":
            return 1 if group.faction else _STOCK_COURT
        if scene.kind == "wanderer":
            return 0.15 if natives.union(self.groups.folks).isdisjoint(group.folk) else 1
        side, dungeon = self.design.rooms[area].side, self.dungeon
        standoff = 4 if scene.rivals and dungeon.floors[dungeon.floor(area)].layout == "slog" else 1
        held = self.design.sides[side : side + 1]
        if any(group.faction == holder.faction for holder in held):
            return 4 * standoff
        if any(holder.entry.folk in group.folk for holder in held):
            return 2.5 * standoff
        return (0.15 if scene.partisan or natives.isdisjoint(group.folk) else 1) * standoff

    def _zoning(self, area: str) -> dict[str, float]:
        """Rooms that serve the purpose lie round the last one, and the rest further out."""
        depth = (self.dungeon.progress.get(area, 0) + self.depth.get(area, 0)) / 2
        return {"inner": 1.5 if depth > 0.55 else 0.15, "outer": 0.15 if depth > 0.7 else 1}

    def _note(self, area: str, card: SceneCard) -> None:
        if card.room:
            self._kinds_used[self.dungeon.floor(area)][card.room.id] += 1

    def _given_name(self, area: str) -> str:
        """That a person gave a room which is still to be filled."""
        room = self.design.rooms.get(area)
        return room.name if room and not room.placings else ""

    def _unique(self, name: str) -> str:
        """Other rooms speak of this one by name, so no two may share one."""
        words = [word for word in self.content.words["qualifiers"] if word not in name.split()]
        turn = len(self.names) % max(1, len(words))  # Or a whole floor would be "Old" rooms.
        options = (name, *(f"{word} {name}" for word in (*words[turn:], *words[:turn])))
        unique = next((option for option in options if option not in self.names), "")
        number = len(options)
        while not unique or unique in self.names:
            number += 1
            unique = f"{name} No. {english.number(number)}"
        self.names.add(unique)
        return unique


def _answers_to(card: SceneCard, name: str) -> bool:
    return english.bare_words(card.name)[-1:] == english.bare_words(name)[-1:]
