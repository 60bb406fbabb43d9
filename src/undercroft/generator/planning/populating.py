"""Fills each floor from its purpose outwards: the last room, the courts, encounters, the rest."""

from collections.abc import Iterator, Sequence
from typing import get_args

from undercroft.adventure.vocabulary import Attitude, Encounter
from undercroft.content.scenes import Kind
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.options import Size
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import Room, Storey
from undercroft.generator.planning.fitting import can_overwhelm
from undercroft.generator.planning.groups import THREATS
from undercroft.generator.planning.room_scenes import (
    choose_finale,
    fill_encounter_room,
    fill_quiet_room,
    harden_finale,
    place_premade,
)
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.story_rooms import (
    place_core,
    place_extra,
    seat_leaders,
    send_patrol,
)
from undercroft.generator.planning.tables import Combat, EncounterRoll

_ENCOUNTERS_FOR_COURTS = 4
_ROOMS_FOR_A_LAIR = 12
_OF_ONE_ROOM: tuple[Kind, ...] = ("story", "room", "encounter", "premade")
_WANDERERS = 3
_PREMADE = 0.3
"""Of the rooms that the story has no use for."""
_SPOKEN_FOR = 5
"""The fewest rooms on a floor that it has a use for."""


def populate(
    picker: ScenePicker,
    stream: Stream,
    sizes: Sequence[Size],
    inhabited: float,
    insisted: Sequence[SceneCard] = (),
) -> None:
    """`inhabited` is the rule set's share of rooms with creatures. `insisted` go in if they can."""
    design, dungeon = picker.design, picker.dungeon
    picker.follow(inhabited)
    picker.groups.flees |= any(can_overwhelm(card.scene) for card in insisted)
    floors = [
        _Floor(picker, stream.branch(number), number, size, inhabited)
        for number, size in enumerate(sizes, 1)
    ]
    for floor in floors:
        floor.roll_premade()
    # Scenes speak of the courts, so those are sited first.
    if design.truth:
        place_core(picker, stream.branch("story"), sum(size.encounters or 0 for size in sizes))
        _share_the_time(floors)
        seat_leaders(picker)
    _assign_mysteries(picker, stream, floors, insisted)
    for floor in floors:
        floor.divide_territory()
    if not design.truth:
        seats = _seats(picker, floors)
        floors[-1].finale(insisted)
        for floor, area, side in seats:
            floor.court(area, side, insisted)
    for floor in floors:
        floor.fill(insisted)
    seat_leaders(picker)
    harden_finale(picker)
    _forget_the_unhoused(picker)
    _something_to_flee(picker)
    roads = [card for card in picker.deck("wayside") if picker.groups.can_be_filled(card.scene)]
    roads = sorted(stream.shuffled(roads), key=lambda card: card not in insisted)
    design.wayside = [picker.placing(stream, card, 0, "weaker") for card in roads[:2]]
    design.rooms = {area: design.rooms[area] for area in dungeon.areas if area in design.rooms}


def _share_the_time(floors: Sequence["_Floor"]) -> None:
    """Where the story gives a floor more than its share of encounters, the others have fewer."""
    for floor in floors:
        while floor.timed and floor.held() > floor.wanted:
            floor.wanted += 1
            max(floors, key=lambda other: other.wanted - other.held()).wanted -= 1
            if sum(other.wanted - other.held() for other in floors) < 0:
                return


def _forget_the_unhoused(picker: ScenePicker) -> None:
    """A second purpose or location that no room shows is not told of."""
    design, cards = picker.design, picker.content.cards
    rooms = (cards[placing.scene].room for _, placing in design.placings())
    served = {room.serves for room in rooms if room}
    design.purposes[1:] = (purpose for purpose in design.purposes[1:] if purpose in served)
    design.locations[1:] = (place for place in design.locations[1:] if place in served)


def _something_to_flee(picker: ScenePicker) -> None:
    """If the dice gave no hard fight at all, the deepest one that can be becomes so."""
    fights = [
        (placing.troops["group"], group)
        for rooms in picker.dungeon.rooms.values()
        for room in rooms
        for placing in picker.design.rooms[room].placings
        for scene in [picker.content.cards[placing.scene].scene]
        if (group := scene.group) and group.why and not scene.rivals
    ]
    if len(picker.dungeon.progress) >= 10 and all(t.threat in THREATS[:2] for t, _ in fights):
        able = [troop for troop, group in fights if "stronger" in (group.threat or THREATS)]
        for troop in able[-1:]:
            troop.threat = "stronger"


def _seats(picker: ScenePicker, floors: Sequence["_Floor"]) -> list[tuple["_Floor", str, int]]:
    """Where each chief holds court: all of them, or none if the adventure is too short."""
    sides, seats = picker.design.sides, []
    spare = {floor.number: floor.wanted - 1 for floor in floors}
    if sum(floor.wanted for floor in floors) < _ENCOUNTERS_FOR_COURTS + len(sides) - 2:
        return []
    taken: set[str] = set()
    for side in range(len(sides)):
        start = side * min(len(floors), 4) // len(sides)
        for floor in (*floors[start:], *floors[:start]):
            area = floor.seat(side, taken) if spare[floor.number] > 0 else None
            if area:
                spare[floor.number] -= 1
                taken.add(area)
                seats.append((floor, area, side))
                break
        else:
            return []
    for _, area, side in seats:
        sides[side].court, picker.design.rooms[area].side = area, side
    return seats


def _assign_mysteries(
    picker: ScenePicker, stream: Stream, floors: Sequence["_Floor"], insisted: Sequence[SceneCard]
) -> None:
    """About one floor in three, below the first, has a mystery of its own."""
    asked = [card.id for card in insisted if card.id in picker.content.mysteries]
    mysteries = asked or stream.shuffled(picker.content.mysteries)
    roomy = [floor for floor in floors[1:] if len(floor.rooms) >= 7 and floor.wanted >= 4]
    # A mystery renames its floor and shuts the stairs, which is not ours to do on a drawn one.
    roomy = [floor for floor in roomy if picker.dungeon.floors[floor.number].layout != "imported"]
    # Nor does it share a floor with the story's own rooms.
    roomy = [floor for floor in roomy if asked or floor.free() == floor.rooms]
    count = len(floors) // 3 or int(bool(asked) or stream.chance(0.5))
    for floor, mystery in zip(stream.shuffled(roomy)[:count], mysteries, strict=False):
        floor.storey.mystery = mystery


class _Floor:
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

    def divide_territory(self) -> None:
        """Each side holds the rooms nearest its own heart, or one bank of the river."""
        dungeon, sides = self.dungeon, len(self.design.sides)
        inner = [room for room in self.rooms[1:] if room in dungeon.depth and room != self.last]
        first = self.stream.pick(inner[: len(inner) // 2 + 1] or self.rooms)
        courts = [side.court for side in self.design.sides if side.court in self.rooms]
        seats = courts if len(courts) == sides > 0 else [first]
        hearts = [dict(dungeon.across_floor(seat)) for seat in seats]
        while inner and len(hearts) < sides:
            furthest = max(inner, key=lambda room: min(heart.get(room, 0) for heart in hearts))
            hearts.append(dict(dungeon.across_floor(furthest)))
        for room in self.rooms:
            side = min(range(len(hearts)), key=lambda side: hearts[side].get(room, 0))
            self.design.rooms[room].side = side
        for side, bank in enumerate(dungeon.plans[self.number - 1].banks[: min(2, sides)]):
            for room in bank:
                held = self.design.rooms.get(room)
                if held and held.side < 2:
                    held.side = side

    def free(self) -> list[str]:
        return [room for room in self.rooms if not self.design.rooms[room].placings]

    def seat(self, side: int, taken: set[str]) -> str | None:
        dungeon = self.dungeon
        rooms = [r for r in self.free() if r not in (self.rooms[0], self.last, *taken)]
        rooms = [r for r in rooms if r in dungeon.in_plain_reach and r not in dungeon.terrain]

        def appeal(room: str) -> tuple[bool, float]:
            # The side that bargains is met first, while its offer is still worth something.
            ideal = 0.35 if side == 0 else 0.75
            space = 0.15 * (dungeon.size(room) == "large")
            return self.design.rooms[room].side == side, space - abs(dungeon.progress[room] - ideal)

        return max(rooms, key=appeal, default=None)

    def finale(self, insisted: Sequence[SceneCard]) -> None:
        cards = self.picker.deck("finale")
        asked = [card for card in insisted if card in cards]
        choose_finale(self.picker, self.stream, asked[:1] or cards)

    def court(self, area: str, side: int, insisted: Sequence[SceneCard]) -> None:
        cards = self.picker.courts(side)
        cards = [card for card in cards if card in insisted] or cards
        card = self.picker.choose(self.stream, area, cards) or self.stream.pick(cards)
        self.picker.furnish(self.stream, area, card, EncounterRoll(Combat("equal", "territory")))

    def fill(self, insisted: Sequence[SceneCard]) -> None:
        picker, stream = self.picker, self.stream
        self._make_time()
        self._guardian(insisted)
        self._haunting()
        for card in insisted:
            if not picker.used[card.id] and card in picker.deck(*_OF_ONE_ROOM):
                self._somewhere([card], self.free()[::-1])
        for served in (*self.design.purposes[1:], *self.design.locations[1:]):
            annexes = [card for card in picker.quiet if card.room and card.room.serves == served]
            annexes = [card for card in annexes if card.native] or annexes
            spare = len(self.rooms) - self.wanted >= 2
            if spare and not any(picker.used[card.id] for card in annexes):
                dry = [room for room in self.free() if room not in self.dungeon.terrain]
                self._somewhere(annexes, dry[len(dry) // 3 :])
        self._lair()
        if not picker.by_the_book:
            self._set_piece()
        self._premade()
        self._relied_on()
        for area, encounter in self._roll_encounters():
            fill_encounter_room(picker, stream.branch(area), area, encounter)
        if picker.by_the_book:
            self._premade(again=True)  # For any that has to come after a fight.
        self._quiet_extras()
        empty = self.free()
        tinkering = stream.pick(empty[1:]) if empty[1:] else ""
        for area in empty:
            fill_quiet_room(picker, stream.branch(area), area, curious=area == tinkering)
        groups = (g for room in self.rooms for s in picker.scenes(room) for g in s.sides.values())
        self.storey.groups = max(1, sum(group.mood != "friendly" for group in groups))
        self._wanderers(insisted)
        send_patrol(picker, stream.branch("patrol"), self.number)

    def _make_time(self) -> None:
        """If no length was asked for, there is time for the story's rooms, and not only to talk."""
        if self.picker.by_the_book and not self.timed:
            talks = sum(self.picker.encounters(room) == {"roleplay"} for room in self.rooms)
            most = min(len(self.rooms) // 2, self.wanted * 4 // 3)
            own = self.held() + sum(bool(card.scene.encounters) for card in self._extras())
            self.wanted = max(self.wanted, min(most, max(6 * talks, own + 1)))

    def _somewhere(
        self,
        cards: Sequence[SceneCard],
        areas: Sequence[str],
        encounter: EncounterRoll | None = None,
    ) -> None:
        for area in areas:
            if card := self.picker.choose(self.stream, area, cards):
                self.picker.furnish(self.stream, area, card, encounter)
                return

    def _guardian(self, insisted: Sequence[SceneCard]) -> None:
        if self.last in self.free():
            cards = self.picker.deck("guardian")
            asked = [card for card in cards if card in insisted and not self.picker.used[card.id]]
            slog = self.dungeon.floors[self.number].layout == "slog"
            if asked or self.stream.chance(0.75 if slog else 0.4):
                self._somewhere(
                    asked or cards, [self.last], EncounterRoll(Combat("stronger", "guarding"))
                )

    def _haunting(self) -> None:
        if self.storey.mystery:
            reached = [room for room in self.free()[1:] if room in self.dungeon.in_plain_reach]
            card = self.picker.content.cards[self.storey.mystery]
            if self.held() < self.wanted:
                self._somewhere([card], reached[::-1], EncounterRoll(Combat("equal", "revenge")))
            if not self.picker.used[card.id]:
                self.storey.mystery = ""

    def _lair(self) -> None:
        """Something to run from, in a room that nobody has to enter."""
        picker, stream = self.picker, self.stream
        roomy = len(self.rooms) >= _ROOMS_FOR_A_LAIR and self._spare_encounters() >= 1
        if picker.groups.flees and roomy and stream.chance(0.5):
            rooms = stream.shuffled(self.free()[1:])
            rooms.sort(key=lambda room: not self.dungeon.is_dead_end(room))
            area = next((room for room in rooms[:12] if picker.groups.optional(room)), None)
            cards = [card for card in self._own("room", "encounter") if can_overwhelm(card.scene)]
            encounter = EncounterRoll(Combat("overwhelming", tables.combat(stream.die).reason))
            # So few scenes can do this that the usual weights would give the same one every time.
            for card in stream.shuffled(cards):
                if area and not self.design.rooms[area].placings and not picker.used[card.id]:
                    self._somewhere([card], [area], encounter)

    def _set_piece(self) -> None:
        """The books' own favourites: a standoff over a prisoner, or someone who joins the party."""
        slog = self.dungeon.floors[self.number].layout == "slog"
        if self._spare_encounters() >= 1 and self.stream.chance(0.6 if slog else 0.35):
            standoff = self.stream.chance(0.6 if slog else 0.3)
            cards = [
                card
                for card in self._own("room", "encounter")
                if card.scene.group and card.scene.person and bool(card.scene.rivals) == standoff
            ]
            rooms = [room for room in self.free()[1:] if room in self.dungeon.in_plain_reach]
            encounter = EncounterRoll(roleplay=tables.roleplay(self.stream.die))
            self._somewhere(cards, self.stream.shuffled(rooms)[:3], encounter)

    def roll_premade(self) -> None:
        """Before the story's rooms are placed, since one of these must have a secret door."""
        own = len(self.picker.content.story_cards(self.design.story)) / len(self.dungeon.floors)
        spare = max(0, len(self.rooms) - max(own, _SPOKEN_FOR))
        rolls = range(int(spare * _PREMADE + self.stream.random()))
        self.premade = [tables.premade_room(self.stream.die) for _ in rolls]
        self._premade(only="1-3")

    def _premade(self, only: str = "", *, again: bool = False) -> None:
        for number in [number for number in self.premade if only in ("", number)]:
            barred = (self.dungeon.first_room, self.last, *self.dungeon.terrain)
            free = [room for room in self.free() if room not in barred]
            busy = (again and not self.timed) or self.held() < self.wanted
            if place_premade(self.picker, self.stream, number, free, busy=busy):
                self.premade.remove(number)

    def _own(self, *kinds: Kind) -> list[SceneCard]:
        """A story with truths does without a set piece rather than take one from outside."""
        return [card for card in self.picker.deck(*kinds) if card.native or not self.design.truth]

    def _extras(self) -> list[SceneCard]:
        """This floor's share of the story's rooms that are still to be placed."""
        left = [card for card in self.picker.deck("story") if not self.picker.used[card.id]]
        return left[:: len(self.dungeon.floors) - self.number + 1]

    def _relied_on(self) -> None:
        """The story's extra rooms that the rest of it needs, while there is space and time."""
        picker, tried = self.picker, set[str]()
        cards = {card.scene.local: card for card in picker.deck("story")}
        while left := [
            name
            for name in picker.reliance.wanted(self.design.story_rooms)
            if name in cards and name not in tried and not picker.used[cards[name].id]
        ]:
            tried.add(left[0])
            scene, spare = cards[left[0]].scene, self.wanted - self.held()
            counts = bool(scene.group if self.counts_creatures else scene.encounters)
            if spare > 0 if counts else len(self.free()) > spare:
                place_extra(picker, self.stream, cards[left[0]], self.free())

    def _quiet_extras(self) -> None:
        picker = self.picker
        self._relied_on()
        for card in self.stream.shuffled(card for card in picker.quiet if card.scene.at):
            if not picker.used[card.id] and card.id not in picker.avoided:
                place_extra(picker, self.stream, card, self.free())

    def _spare_encounters(self) -> int:
        """That the story has no use for."""
        scenes = [card.scene for card in self._extras()]
        own = sum(bool(s.group if self.counts_creatures else s.encounters) for s in scenes)
        return self.wanted - self.held() - max(1, own)

    def held(self) -> int:
        """How many of the `wanted` encounters the floor has."""
        scenes = [self.picker.scenes(room) for room in self.rooms]
        if self.counts_creatures:
            return sum(any(scene.group for scene in room) for room in scenes)
        return sum(any(scene.encounters for scene in room) for room in scenes)

    def _roll_encounters(self) -> list[tuple[str, EncounterRoll]]:
        """Roll the remaining encounters and spread them out, the tougher ones further in."""
        stream, dungeon = self.stream, self.dungeon
        free, left = self.free(), self.wanted - self.held()
        encounters = [tables.encounter(stream.die, kinds) for kinds in self._deal(len(free), left)]
        placed: list[tuple[str, EncounterRoll]] = []
        rest = []
        through = [room for room in free if dungeon.has_way_on(room)]
        for encounter in self._tempered(encounters):
            if encounter.tasks and through:
                placed.append((self._take_quietest(through, placed), encounter))
            else:
                rest.append(encounter if encounter.strength else None)
        taken = {area for area, _ in placed}
        free = [room for room in free if room not in taken]
        for encounter in [
            encounter or tables.encounter(stream.die, ["combat"]) for encounter in rest
        ]:
            placed.append((self._take_quietest(free, placed), encounter))
        return self._graded(sorted(placed, key=lambda entry: dungeon.progress[entry[0]]))

    def _deal(self, rooms: int, left: int) -> list[tuple[Encounter, ...]]:
        """The kinds that the floor still lacks, of those that the table gives for all of it."""
        held = [tuple(self.picker.encounters(room)) for room in self.rooms]
        held = [kinds for kinds in held if kinds]
        count = max(0, min(left, rooms))
        if not self.counts_creatures:
            dealt = self.stream.shuffled(tables.kinds_to_come(self.stream.die, held, count))
            # Stories bring more peaceful talk than the table does, so no more is added to theirs.
            talkative = self.design.truth and self.picker.by_the_book and ("roleplay",) in held
            return [("combat", *k) if talkative and k == ("roleplay",) else k for k in dealt]
        deck = self.stream.shuffled(tables.kinds_to_come(self.stream.die, held, 2 * count + 2))
        met = [kinds for kinds in deck if kinds != ("skill",)][:count]
        tests = max(1, len(self.rooms) // 6) - held.count(("skill",))
        return met + [("skill",)] * (min(tests, rooms - len(met) - 1) if rooms > 3 else 0)

    def _tempered(self, encounters: Sequence[EncounterRoll]) -> Iterator[EncounterRoll]:
        """With the attitudes that the floor still lacks, of those that the table gives."""
        scenes = (scene for room in self.rooms for scene in self.picker.scenes(room))
        held = [s.group.mood for s in scenes if s.group and "roleplay" in s.encounters]
        talks = sum(bool(encounter.roleplay) for encounter in encounters)
        attitudes = tables.attitudes_to_come(self.stream.die, held, talks)
        if held and self.design.truth and self.picker.by_the_book:
            attitudes = ["hostile" if mood == "friendly" else mood for mood in attitudes]
        # Those who may also fight take the worst tempers.
        attitudes.sort(key=get_args(Attitude).index)
        for encounter in encounters:
            if talk := encounter.roleplay:
                attitude = attitudes.pop(-1 if encounter.combat else 0)
                # Hostile talk has a fight behind it.
                fight = tables.combat(self.stream.die) if attitude == "hostile" else None
                encounter = encounter._replace(
                    roleplay=talk._replace(attitude=attitude), combat=encounter.combat or fight
                )
            yield encounter

    def _take_quietest(self, rooms: list[str], placed: Sequence[tuple[str, EncounterRoll]]) -> str:
        """A room away from other encounters, so that empty rooms lie between them."""
        place = self.dungeon.progress
        busy = [place[area] for area, _ in placed[-12:]] + [1]

        def calm(room: str) -> tuple[bool, bool, float]:
            gap = min(abs(place[room] - other) for other in busy)
            return room != self.rooms[0], room in self.dungeon.depth, gap + self.stream.random() / 8

        few = [self.stream.pick(rooms) for _ in range(8)] if len(rooms) > 30 else rooms
        quietest = max(few, key=calm)
        rooms.remove(quietest)
        return quietest

    def _graded(self, placed: list[tuple[str, EncounterRoll]]) -> list[tuple[str, EncounterRoll]]:
        fights = [index for index, (_, encounter) in enumerate(placed) if encounter.combat]
        rolled = sorted(
            (placed[index][1].strength or "weaker" for index in fights), key=THREATS.index
        )
        for index, strength in zip(fights, rolled, strict=True):
            area, encounter = placed[index]
            assert encounter.combat
            placed[index] = (
                area,
                encounter._replace(combat=encounter.combat._replace(strength=strength)),
            )
        return placed

    def _wanderers(self, insisted: Sequence[SceneCard]) -> None:
        picker, stream = self.picker, self.stream
        cards = [
            card for card in picker.deck("wanderer") if picker.groups.can_be_filled(card.scene)
        ]
        own = [card for card in cards if card.scene.stories or card in insisted]
        if self.design.truth and own and len(self.dungeon.floors) == 1:
            cards = own
        for turn in range(min(_WANDERERS, len(cards))):
            area = self.rooms[-1 - turn * len(self.rooms) // _WANDERERS]
            asked = [card for card in cards if card in insisted and not picker.used[card.id]]
            if card := picker.choose(stream, area, asked or cards):
                cards.remove(card)
                side = self.design.rooms[area].side
                placing = picker.placing(stream, card, side, "weaker")
                self.storey.wanderers.append(placing)
                folk = placing.troops["group"].folk
                cards = [
                    c for c in cards if c.scene.sides["group"].folk != (folk,) or c in insisted
                ]
