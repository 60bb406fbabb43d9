"""Which rooms belong next to each other, and which belong on the way or at the end of it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from undercroft.content.scenes import Scene
from undercroft.content.theme_content import SceneCard
from undercroft.generator.planning.design import Design
from undercroft.generator.planning.dungeon import BareDungeon

_LAST = "last-room"
_PAIRS = (
    (
        "kitchen|bakehouse",
        "dining|refectory|mess|supper|servants' hall|pantry|larder|scullery|servery|granary",
    ),
    ("dining|refectory|supper", "pantry|servery|serving"),
    ("guard|guardroom|turnkey|watch house", "cell|ward|strongroom"),
    ("anteroom|antechamber|threshold|doorstep", _LAST),
    ("bedroom|nursery", "dressing room|bathroom|nurse|schoolroom"),
    ("nave|church", "vestry|sacristy|organ|baptistery|lych|churchyard|cloister"),
    ("belfry", "ringing|tower foot"),
    ("stables?", "harness|tiltyard|cart|smithy"),
    ("laundry|wash|washing", "drying|linen"),
    ("forge|foundry|furnace|firing", "coal|wood yard"),
    ("porch|gatehouse|front hall|banking hall", "lodge|cloakroom"),
)
"""Words in the names of two rooms that any builder would put side by side."""
_THROUGH = re.compile(r"\b(?:passage|corridor|stairs?|steps|walk|way|avenue|road|landing|ford)\b")
_PRIVATE = re.compile(r"\b(?:cell|bedroom|closet|store|pantry|larder|office|lodging|shed|loft)\b")
_SHORTEST_NAME = 7
"""In letters. A shorter one, such as Hole, turns up in any text."""


class Neighbours:
    def __init__(self, design: Design, dungeon: BareDungeon, story: Sequence[SceneCard]) -> None:
        self.design, self.dungeon = design, dungeon
        self._placed: dict[str, SceneCard] = {}
        self._next: dict[str, list[str]] = {}
        self._spoken = _spoken_of(
            tuple((c.id, c.name, c.scene.local, _told(c.scene)) for c in story)
        )

    def note(self, area: str, card: SceneCard) -> None:
        self._placed[area] = card

    def next_to(self, area: str) -> list[str]:
        """The rooms that a door or a passage leads to, if it is no secret."""
        if area not in self._next:
            dungeon, seen, queue = self.dungeon, {area}, [area]
            for here in queue:
                onward = here == area or not dungeon.is_room(here)
                for link in dungeon.links_at[here] if onward else ():
                    if not link.secret and link.beyond(here) not in seen:
                        seen.add(link.beyond(here))
                        queue.append(link.beyond(here))
            self._next[area] = [room for room in queue[1:] if dungeon.is_room(room)]
        return self._next[area]

    def beside(self, area: str) -> list[SceneCard]:
        return [self._placed[room] for room in self.next_to(area) if room in self._placed]

    def belongs_by(self, card: SceneCard, others: Sequence[SceneCard]) -> bool:
        if not others:
            return False
        spoken, sought = self._spoken.get(card.id), _sides(card.name, card.scene.at)[1]
        for other in others if spoken or sought else ():
            if other.id in (spoken or ()) or sought & _sides(other.name, other.scene.at)[0]:
                return True
        return False

    def is_out_of_place(self, card: SceneCard, area: str) -> bool:
        """A passage leads nowhere, or everybody has to walk through a bedroom."""
        return _traffic(card.name) == ("private" if self.dungeon.has_way_on(area) else "through")


@lru_cache(maxsize=256)
def _spoken_of(rooms: tuple[tuple[str, str, str, str], ...]) -> dict[str, set[str]]:
    """For each of a story's rooms, those that it names when it is read aloud, or that name it."""
    spoken: dict[str, set[str]] = {card: set() for card, *_ in rooms}
    for (card, _, _, told), (other, name, local, _) in permutations(rooms, 2):
        if (len(name) >= _SHORTEST_NAME and name.lower() in told) or f"{{{local} room}}" in told:
            spoken[card].add(other)
            spoken[other].add(card)
    return spoken


def _told(scene: Scene) -> str:
    return " ".join((scene.text, *(group.seen for group in scene.sides.values()))).lower()


@lru_cache(maxsize=4096)
def _sides(name: str, depth: str | None) -> tuple[int, int]:
    """As bits: the sides of `_PAIRS` that a room is on, and those across from them."""
    words, own, sought = f"{name.lower()} {_LAST * (depth == 'last')}", 0, 0
    for number, side in enumerate(side for pair in _PAIRS for side in pair):
        if re.search(rf"\b(?:{side})s?\b", words):
            own, sought = own | 1 << number, sought | 1 << (number ^ 1)
    return own, sought


@lru_cache(maxsize=4096)
def _traffic(name: str) -> str:
    name = name.lower()
    return "through" if _THROUGH.search(name) else "private" if _PRIVATE.search(name) else ""
