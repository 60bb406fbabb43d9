"""All that one adventure may draw on: its theme, the shared scenes and any other packs."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from undercroft.content import shelf
from undercroft.content.packs import Pack
from undercroft.content.scenes import Kind, Scene
from undercroft.content.themes import Mystery, Names, RoomKind


class Card(NamedTuple):
    """A scene, with what its pack says about it."""

    id: str
    """The pack's id and the scene's: "prison/appeal"."""
    scene: Scene
    room: RoomKind | None
    native: bool
    """It was written for this theme."""

    @property
    def whole(self) -> bool:
        """It is a room in itself, and is laid over nothing."""
        return bool(self.room or self.scene.name)


class Library:
    def __init__(self, home: Pack, others: Sequence[Pack]) -> None:
        assert home.theme
        self.name, self.theme = home.id, home.theme
        self.stories, self.factions = home.stories, home.factions
        self.cards: dict[str, Card] = {}
        self.mysteries: dict[str, Mystery] = {}
        self.names: dict[str, Names] = {}
        self.words: dict[str, tuple[str, ...]] = {}
        for pack in (*others, home):
            for scene in pack.scenes.values():
                if not scene.themes or home.id in scene.themes:
                    room = pack.rooms.get(scene.room or "")
                    card = Card(f"{pack.id}/{scene.id}", scene, room, pack is home)
                    self.cards[card.id] = card
            self.mysteries |= {f"{pack.id}/{m.id}": m for m in pack.mysteries.values()}
            self.names |= pack.names
            self.words |= pack.words
        for table in ("floors", "passages", "doors", "seals", "keys", "goods"):
            self.words[table] = getattr(self.theme, table) or self.words[table]

    def deck(self, story: str, *kinds: Kind) -> list[Card]:
        """The scenes of these kinds that can be part of `story`."""
        return [
            card
            for card in self.cards.values()
            if card.scene.kind in kinds and (not card.scene.stories or story in card.scene.stories)
        ]


@cache
def library_for(theme: str) -> Library:
    if theme == shelf.SHARED:
        raise shelf.unknown(theme)
    return Library(shelf.built_in(theme), [shelf.built_in(shelf.SHARED)])
