"""One floor while it is being filled: its free rooms, and the encounters that it has time for."""

from collections.abc import Sequence

from undercroft.content.scenes import Scene
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.options import Size
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import Room, Storey
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import EncounterRoll


class FloorToFill:
    def __init__(
        self, picker: ScenePicker, stream: Stream, number: int, size: Size, inhabited: float
    ):
        self.picker, self.stream, self.number = picker, stream, number
        self.design, self.dungeon = picker.design, picker.dungeon
        self.rooms = self.dungeon.rooms[number]
        self.last = self.dungeon.last[number]
        self.premade: list[str] = []
        """The numbers that have been rolled on that table, and are still to be placed."""
        self.storey = self.design.storeys[number] = Storey()
        count = len(self.rooms)
        self.timed = size.encounters is not None
        self.counts_creatures = size.encounters is None and inhabited > 0
        """`wanted` is then of rooms with creatures, and tests of skill come on top."""
        if self.counts_creatures:
            self.wanted = max(1, round(count * inhabited))
        else:
            sparse = max(1, min(count // 2, 9), round(count / tables.ROOMS_AN_ENCOUNTER))
            self.wanted = size.encounters or sparse
        for room in self.rooms:
            self.design.rooms[room] = Room(self.dungeon.areas[room].name)

    def free(self) -> list[str]:
        return [room for room in self.rooms if not self.design.rooms[room].placings]

    def held(self) -> int:
        """How many of the `wanted` encounters the floor has."""
        filled = (room for room in self.rooms if self.design.rooms[room].placings)
        return sum(any(map(self.counts, self.picker.scenes(room))) for room in filled)

    def counts(self, scene: Scene) -> bool:
        """Whether it would be one of them."""
        return bool(scene.group if self.counts_creatures else scene.encounters)

    def has_room_for(self, scene: Scene) -> bool:
        spare = self.wanted - self.held()
        return spare > 0 if self.counts(scene) else len(self.free()) > spare

    def extras(self) -> list[SceneCard]:
        """This floor's share of the story's rooms that are still to be placed."""
        left = [card for card in self.picker.deck("story") if not self.picker.used[card.id]]
        return left[:: len(self.dungeon.floors) - self.number + 1]

    def spare_encounters(self) -> int:
        """That the story has no use for."""
        own = sum(self.counts(card.scene) for card in self.extras())
        return self.wanted - self.held() - max(1, own)

    def make_time(self) -> None:
        """If no length was asked for, there is time for the story's rooms, and not only to talk."""
        if self.picker.by_the_book and not self.timed:
            talks = sum(self.picker.encounters(room) == {"roleplay"} for room in self.rooms)
            most = min(len(self.rooms) // 2, self.wanted * 4 // 3)
            own = self.held() + sum(bool(card.scene.encounters) for card in self.extras())
            self.wanted = max(self.wanted, min(most, max(6 * talks, own + 1)))

    def somewhere(
        self,
        cards: Sequence[SceneCard],
        areas: Sequence[str],
        encounter: EncounterRoll | None = None,
    ) -> None:
        for area in areas:
            if card := self.picker.choose(self.stream, area, cards):
                self.picker.furnish(self.stream, area, card, encounter)
                return


def share_the_time(floors: Sequence[FloorToFill]) -> None:
    """Where the story gives a floor more than its share of encounters, the others have fewer."""
    for floor in floors:
        while floor.timed and floor.held() > floor.wanted:
            floor.wanted += 1
            max(floors, key=lambda other: other.wanted - other.held()).wanted -= 1
            if sum(other.wanted - other.held() for other in floors) < 0:
                return
