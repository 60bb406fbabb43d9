"""Decides which room each tip tells of, and which clue each informant gives."""

from collections import Counter

from undercroft.engine.streams import Stream
from undercroft.generator.planning.design import Placing
from undercroft.generator.planning.scene_picker import ScenePicker

_KINDS = ("combat", "skill", "roleplay")
_TIP_RANGE = 40
"""How many rooms off the subject of a tip may be."""


class TipPlanner:
    """It spreads them out, so it counts what the rooms' scenes have already told."""

    def __init__(self, picker: ScenePicker, stream: Stream) -> None:
        self.picker, self.stream = picker, stream
        placings = [placing for _, placing in picker.design.placings()]
        self._told = Counter(room for placing in placings for room in placing.tips.values())
        self._given = Counter(placing.clue for placing in placings)
        self._clues = [find for find in picker.design.finds if find.kind == "clue"]

    def point(self, area: str, placing: Placing, *, roams: bool = False) -> None:
        """What is told by those who roam is not counted, since a party may never meet them."""
        scene = self.picker.content.cards[placing.scene].scene
        for how in dict.fromkeys(cue.how for cue in scene.cues if cue.verb == "tip"):
            placing.tips[how] = self._subject(area, how)
            self._told[placing.tips[how]] += not roams
        if "clue" in scene.verbs and not self.picker.design.truth:
            clues = self.stream.shuffled(self._clues)
            placing.clue = min(clues, key=lambda c: (c.area == area, self._given[c.name])).name
            self._given[placing.clue] += not roams

    def _worth_telling(self, room: str, how: str) -> bool:
        if how.startswith("false"):
            return "combat" in self.picker.encounters(room)
        any_kind = how not in _KINDS
        return any(any_kind or how in held for held in self.picker.told_of(room))

    def _subject(self, area: str, how: str) -> str:
        """A room a little further in, and if it can be, one that nobody else tells of."""
        dungeon = self.picker.dungeon

        def appeal(room: str) -> tuple[object, ...]:
            ahead = dungeon.depth.get(room, -1) - dungeon.depth.get(area, 0)
            apt, told = self._worth_telling(room, how), self._told.get(room, 0)
            nearness = self.stream.random() * 6 - abs(ahead)
            unseen = ahead > 0 or room == dungeon.goal
            # One that is promised to be of a fight, say, must be so, if only of one off the way.
            kept = apt or how not in _KINDS
            return room != area, room not in passed, kept, unseen, apt, told < 2, -told, nearness

        floor, passed = dungeon.floor(area), set(dungeon.rooms_before(area))
        rooms = dungeon.rooms[floor] + dungeon.rooms.get(floor + 1, [])
        here = round(dungeon.progress.get(area, 0) * len(dungeon.rooms[floor]))
        return max(rooms[max(0, here - _TIP_RANGE) : here + _TIP_RANGE], key=appeal)
