"""Who sits at a table. It is kept with the saved game, so a new field needs a default."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from undercroft.crawl.state import Hero
from undercroft.store.games import SavedGame
from undercroft.web import tokens

HOST, BOT = "host", "bot"
"""Who may hold a character, besides a guest."""
_REMARKS_KEPT = 100

Refereeing = Literal["automatic", "person", "paper"]
"""With `paper` a person referees and no rules run: the table is a map and a key."""


class Guest(Struct):
    id: str
    name: str
    digest: str
    """Of the token in their cookie."""
    plays: bool = True


class Remark(Struct):
    n: int
    name: str
    text: str
    dice: bool = False
    """The table rolled this, so nobody can have made it up."""


class Idea(Struct):
    """Something that a player wants to try, waiting for a human referee's word."""

    n: int
    member: str
    text: str


class Request(Struct):
    """A choice that costs other players' characters something, waiting for their consent."""

    n: int
    member: str
    choice: str
    character: str | None
    """Whose question it answers."""
    words: str
    waiting: list[str]
    """The members who have yet to agree."""
    revision: int
    """It lapses when the game moves on from this."""
    costs: tuple[str, ...] = ()


class Seating(Struct):
    referee: Refereeing = "automatic"
    invitation: str | None = None
    """None while the table is closed to guests."""
    guests: list[Guest] = []
    holders: dict[str, str] = {}
    """Who plays each character. The host plays the rest."""
    kept: list[str] = []
    """Those of the rest that the host has spoken for, so that no guest can simply take them."""
    maker: str = HOST
    """Who last added to a party that is still gathering."""
    chat: list[Remark] = []
    ideas: list[Idea] = []
    wounds: dict[str, int] = {}
    """Ticked off by the referee of a game on paper."""
    floor: int | None = None
    """Where a game on paper has got to."""
    request: Request | None = None
    began_at: str = ""
    """The game at which this table was first opened, if another. It names the seats' cookie."""
    count: int = 0
    """Numbers remarks, ideas and requests."""
    requests: list[str] = []
    """The latest that were carried out, but for moves, which their revision guards."""

    @classmethod
    def of(cls, game: SavedGame) -> "Seating":
        """If the seats are damaged the game still opens, closed to guests."""
        try:
            return msgspec.json.decode(game.note("seating") or b"{}", type=cls)
        except msgspec.MsgspecError:
            return cls()

    def keep(self, game: SavedGame) -> None:
        game.keep_note("seating", msgspec.json.encode(self))

    def next_number(self) -> int:
        self.count += 1
        return self.count

    def remark(self, member: str, text: str, *, dice: bool = False) -> None:
        remark = Remark(self.next_number(), self.name(member), text, dice)
        self.chat = [*self.chat, remark][-_REMARKS_KEPT:]

    def guest(self, member: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.id == member), None)

    def bearer(self, token: str | None) -> Guest | None:
        digest = tokens.digest(token or "")
        return next((guest for guest in self.guests if tokens.same(digest, guest.digest)), None)

    def holder(self, character: str) -> str:
        return self.holders.get(character, HOST)

    def name(self, member: str) -> str:
        if guest := self.guest(member):
            return guest.name
        return "Bot" if member == BOT else "Host" if self.referee == "automatic" else "Referee"

    def dismiss(self, member: str) -> None:
        self.guests = [guest for guest in self.guests if guest.id != member]
        self.holders = {hero: who for hero, who in self.holders.items() if who != member}
        self.ideas = [idea for idea in self.ideas if idea.member != member]
        if self.maker == member:
            self.maker = HOST
        self.request = None

    def for_next_game(self, key: str, before: Sequence[Hero], after: Sequence[Hero]) -> "Seating":
        """`key` is this game's. Survivors keep their players, and the rest get the newcomers."""
        living = {(hero.id, hero.name) for hero in before if hero.living}
        carried = [hero.id for hero in after if (hero.id, hero.name) in living]
        bereft = (h for h in before if h.id not in carried and not (h.replaced or h.hired))
        newcomers = (hero.id for hero in after if hero.id not in carried)
        holders = {hero: self.holder(hero) for hero in carried}
        holders |= zip(newcomers, (self.holder(hero.id) for hero in bereft), strict=False)
        return Seating(
            self.referee,
            self.invitation,
            self.guests,
            {hero: who for hero, who in holders.items() if who != HOST},
            [hero for hero in self.kept if hero in carried],
            chat=self.chat,
            began_at=self.began_at or key,
            count=self.count,
        )
