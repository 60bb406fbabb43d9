"""All that one adventure may draw on: its theme, the shared scenes and any other packs."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from undercroft.content import bundled
from undercroft.content.packs import Pack
from undercroft.content.scenes import Kind, Scene
from undercroft.content.themes import FactionEntry, Mystery, Names, RoomKind

_THEMED_WORDS = ("floors", "passages", "doors", "seals", "keys", "goods", "tools", "chambers")


class SceneCard(NamedTuple):
    """A scene, with what its pack says about it."""

    id: str
    """The pack's id and the scene's: "prison/appeal"."""
    scene: Scene
    room: RoomKind | None
    native: bool
    """It was written for this theme, or by the user."""
    tables: Mapping[str, Sequence[str]]
    """Its pack's own, each of which is a slot."""

    @property
    def name(self) -> str:
        """Of its room. A scene with none assumes nothing but walls and a floor."""
        return self.scene.name or (self.room.name if self.room else "")


class ThemeContent:
    """`added` are a user's packs, each of which has the last word over those before it."""

    def __init__(self, home: Pack, added: Sequence[Pack] = ()) -> None:
        assert home.theme
        self.name, self.theme = home.id, home.theme
        self.guests = {
            s.id: s for pack in added for s in pack.stories.values() if s.theme == home.id
        }
        """The stories that users have added to it."""
        self.stories = home.stories | self.guests
        self.added = added
        self.factions: dict[str, FactionEntry] = {}
        self.cards: dict[str, SceneCard] = {}
        self.mysteries: dict[str, Mystery] = {}
        self.names: dict[str, Names] = {}
        self.words: dict[str, tuple[str, ...]] = {}
        shared = bundled.load(bundled.SHARED)
        self.stock_words = shared.words
        self._decks: dict[tuple[str, tuple[Kind, ...]], list[SceneCard]] = {}
        # Another theme's scenes speak of a cast that is not here.
        for pack in (shared, home, *(pack for pack in added if not pack.theme)):
            tables = {name: words for name, words in pack.words.items() if name not in shared.words}
            for scene in pack.scenes.values():
                if not scene.themes or home.id in scene.themes:
                    room = pack.rooms.get(scene.room or "")
                    card = SceneCard(
                        f"{pack.id}/{scene.id}", scene, room, pack is not shared, tables
                    )
                    self.cards[card.id] = card
            self.factions |= pack.factions
            self.mysteries |= {f"{pack.id}/{m.id}": m for m in pack.mysteries.values()}
            self.names |= pack.names
            self.words |= pack.words
            if pack is home:
                themed = {table: getattr(self.theme, table) for table in _THEMED_WORDS}
                self.words |= {table: words for table, words in themed.items() if words}

    def deck(self, story: str, *kinds: Kind) -> list[SceneCard]:
        """The scenes of these kinds that can be part of `story`."""
        if (story, kinds) not in self._decks:
            own_finale = story in self.stories and bool(self.stories[story].truth)
            self._decks[story, kinds] = [
                card
                for card in self.cards.values()
                if card.scene.kind in kinds
                and (not card.scene.stories or story in card.scene.stories)
                and (card.scene.kind != "finale" or bool(card.scene.at) == own_finale)
            ]
        return self._decks[story, kinds].copy()

    def story_cards(self, story: str) -> list[SceneCard]:
        """The rooms that were written for it."""
        return [card for card in self.deck(story, "story", "finale") if card.scene.at]

    def holds_whole(self, story: str, rooms: int, encounters: int) -> bool:
        """Whether all its core rooms fit. `encounters` is 0 if no length was asked for."""
        core = [card.scene for card in self.story_cards(story) if not card.scene.extra]
        busy = sum(bool(scene.encounters) for scene in core)
        return len(core) <= rooms and busy <= (encounters or busy)

    def added_cards(self) -> list[SceneCard]:
        """The scenes that a user has added to the theme."""
        packs = (pack for pack in self.added if not pack.theme)
        ids = (f"{p.id}/{s.id}" for p in packs for s in p.scenes.values() if not s.stories)
        return [self.cards[card] for card in ids if card in self.cards]


def content_for(theme: str, added: Sequence[Pack] = ()) -> ThemeContent:
    """A user's theme takes the place of ours of the same name."""
    own = {pack.id: pack for pack in added if pack.theme}
    if theme not in own and theme not in bundled.theme_names():
        raise bundled.unknown(theme, own)
    if not added:
        return _plain(theme)
    return ThemeContent(own.get(theme) or bundled.load(theme), added)


@cache
def _plain(theme: str) -> ThemeContent:
    return ThemeContent(bundled.load(theme))
