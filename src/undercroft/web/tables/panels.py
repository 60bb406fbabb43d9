"""The parts of the play page, as HTML. All that a seat is ever sent is made here.

A player's panels are drawn from the `View`, their prompt and the seating. Only `screen`, for a
human referee, reads the game itself.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import zip_longest

import segno
from markupsafe import Markup

from undercroft import english
from undercroft.crawl.protocol.characters import Sheet
from undercroft.crawl.state import Hero
from undercroft.web import pages
from undercroft.web.network import Network
from undercroft.web.tables import menus
from undercroft.web.tables.screen import Screen
from undercroft.web.tables.seating import HOST
from undercroft.web.tables.table import Table

_RECENT = 10
_drawn = lru_cache(maxsize=128)(pages.drawn)


@dataclass(frozen=True)
class Outlook:
    """Who is looking, and at what."""

    member: str
    map_alone: bool = False
    """For a screen that the whole room can see: the players' map, whoever set it up."""
    floor: int | None = None
    """None follows the party."""
    area: str | None = None
    """The room that a referee is reading about. None follows the party."""


@dataclass(frozen=True)
class Card:
    hero: Hero
    sheet: Sheet
    holder: str
    player: str
    """The holder's name. Empty when the host plays everyone."""
    colour: int


class Panels:
    """Those of one moment. What seats have in common is worked out once."""

    brief = staticmethod(menus.brief)

    def __init__(self, table: Table, key: str, network: Network, online: set[str]) -> None:
        self.table, self.key, self.network, self.online = table, key, network, online
        self.play, self.view, self.seating = table.play, table.play.view, table.seating
        self.paper = self.seating.referee == "paper"
        self.battle = None if self.paper else self.view.battle
        self._maps: dict[int | None, dict[str, str]] = {}

    def seen_by(self, outlook: Outlook) -> dict[str, str]:
        member = outlook.member
        if outlook.map_alone:
            return self._players_map(None)
        panels = self._shared | {
            "choices": self._choices(member),
            "party": pages.macro("table/party", "party")(self, member),
            "sheets": pages.macro("table/party", "sheets")(self, member),
            "seats": pages.macro("table/seats", "seats")(self, member),
        }
        if self.table.referees(member):
            screen = Screen(self.table, outlook.area, outlook.floor)
            return panels | {
                "map": _drawn(screen.chart()),
                "floors": self._floors(list(self.play.site.floors), screen.floor),
                "room": pages.macro("table/screen", "room")(self, screen),
                "rulings": pages.macro("table/screen", "rulings")(self, screen),
            }
        return panels | self._players_map(outlook.floor)

    def facts(self, outlook: Outlook) -> dict[str, object]:
        """What the page's scripts need besides."""
        referee = self.table.referees(outlook.member) and not outlook.map_alone
        return {
            "revision": self.play.revision,
            "referee": self.seating.referee,
            "hosted": self.seating.invitation is not None,
            "area": None if self.paper else self.view.area,
            "fighting": self.battle is not None,
            "revealed": list(self.view.entered) if referee else None,
        }

    @cached_property
    def cards(self) -> list[Card]:
        seating = self.seating
        named = bool(seating.holders or seating.invitation)
        return [
            Card(hero, self.view.sheet(hero), holder, seating.name(holder) if named else "", n % 6)
            for n, hero in enumerate(self.view.heroes)
            if not hero.replaced
            for holder in [seating.holder(hero.id)]
        ]

    @cached_property
    def asked(self) -> set[str | None]:
        """The characters whom the table is waiting for."""
        if questions := self.play.runner.questions:
            return {question.who for question in questions.values()}
        return {self.battle.turn} if self.battle else set()

    @property
    def invitation(self) -> str:
        base = self.network.guest_url or self.network.own_url
        return f"{base}{pages.path_to('games', self.key)}?invitation={self.seating.invitation}"

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.invitation)

    @cached_property
    def checkpoints(self) -> list[tuple[int, str]]:
        """The last few moves, and before those the arrival in each place."""
        points = self.table.game.checkpoints()
        return [
            (point.revision, f"{english.counted(n, 'move')} ago: {point.place}")
            for n, point in enumerate(points[:_RECENT], 1)
        ] + [
            (point.revision, f"Arriving: {point.place}")
            for point, earlier in zip_longest(points[_RECENT:], points[_RECENT + 1 :])
            if earlier is None or earlier.place != point.place
        ]

    def standing(self, character: str) -> dict[str, str]:
        answers = self.play.runner.progress.standing.items()
        return {key: answer for key, answer in answers if key.startswith(f"{character}/")}

    def rolls_by_hand(self, character: str) -> bool:
        return character in self.play.runner.progress.by_hand

    @cached_property
    def _shared(self) -> dict[str, str]:
        return {
            "status": pages.macro("table/notes", "status")(self),
            "notes": pages.macro("table/notes", "notes")(self),
            "chat": pages.macro("table/seats", "chat")(self.seating.chat),
        }

    def _choices(self, member: str) -> str:
        characters: list[str | None] = [None]
        if self.table.referees(member) and len(self.play.runner.questions) > 1:
            characters = [*dict.fromkeys(q.who for q in self.play.runner.questions.values())]
        asked = []
        for character in characters:
            prompt = self.table.prompt(member, character)
            numbers = {c.id: n for n, c in enumerate(menus.in_order(prompt, self.view), 1)}
            asked.append((character, prompt, menus.menu(prompt, self.view), numbers))
        return pages.macro("table/choices", "choices")(self, member, member == HOST, asked)

    def _players_map(self, floor: int | None) -> dict[str, str]:
        if floor not in self._maps:
            chart = self.view.chart(floor or (self.seating.floor if self.paper else None))
            if self.paper:
                chart = replace(chart, party=())
            self._maps[floor] = {
                "map": _drawn(chart) if chart.regions else "",
                "floors": self._floors(self.view.floors, chart.floor),
            }
        return self._maps[floor]

    def _floors(self, floors: list[int], shown: int) -> str:
        return pages.macro("parts", "floors")(floors, shown)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    code = segno.make(url, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#1d1a17", light="#fff"))
