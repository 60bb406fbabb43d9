"""The parts of the play page, as HTML. All that a seat is ever sent is made here.

A player's panels are drawn from the `View`, their prompt and the seating. Only `screen`, for a
human referee, reads the game itself.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import zip_longest

import segno
from markupsafe import Markup

from undercroft.crawl.playthrough import Prompt
from undercroft.crawl.protocol.characters import Sheet
from undercroft.crawl.state import Hero
from undercroft.crawl.summary import Summary, summarise
from undercroft.errors import UndercroftError
from undercroft.render.region_map import region_svg
from undercroft.store.games import Checkpoint
from undercroft.store.library import Library
from undercroft.store.listings import Listing
from undercroft.web import pages
from undercroft.web.network import Network
from undercroft.web.tables import menus
from undercroft.web.tables.screen import Screen
from undercroft.web.tables.seating import HOST
from undercroft.web.tables.table import SeatedGame

_RECENT = 10
_COLOURS = 6
_drawn = lru_cache(maxsize=256)(pages.drawn)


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
    """The holder's name. Empty when the host plays everyone, or referees."""
    initials: str
    colour: int
    acting: bool
    wounds: int | None
    """In a game on paper, those ticked off."""


@dataclass(frozen=True)
class Invitation:
    url: str
    reachable: bool
    public: bool

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)


@lru_cache(maxsize=128)
def _qr_code(url: str) -> Markup:
    code = segno.make(url, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#1d1a17", light="#fff"))


class Panels:
    """Those of one moment. What seats have in common is worked out once."""

    def __init__(
        self, table: SeatedGame, library: Library, network: Network, online: set[str]
    ) -> None:
        self.table, self.library, self.network, self.online = table, library, network, online
        self.play, self.seating, self.key = table.play, table.seating, table.game.key
        self.paper = self.seating.referee == "paper"
        self.view = self.play.view_on_paper if self.paper else self.play.view
        self.battle = None if self.paper else self.view.battle
        self._menus: dict[tuple[str | None, ...], list[Markup]] = {}
        self._sheet_of: dict[tuple[object, ...], Markup] = {}
        self._maps: dict[int | None, dict[str, str]] = {}

    def seen_by(self, outlook: Outlook) -> dict[str, str]:
        member = outlook.member
        if outlook.map_alone:
            return self._players_map(None)
        panels = self._shared | {
            "choices": self._choices(member),
            "sheets": self._sheets(member),
            "seats": self._seats(member),
        }
        if member == HOST:
            panels["rewind"] = pages.macro("table/seats", "rewind")(
                self._checkpoints(), bool(self.view.over and self.table.game.label.campaign)
            )
        if self.table.referees(member):
            screen = Screen(self.table, outlook.area, outlook.floor)
            return panels | {
                "map": screen.map(),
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
            "member": outlook.member,
            "referee": self.seating.referee,
            "hosted": self.seating.invitation is not None,
            "area": self.view.area,
            "fighting": self.battle is not None,
            "ideas": len(self.seating.ideas) if referee else 0,
            "revealed": list(self.view.entered) if referee else None,
            "waiting": [h.area for h in self.view.heroes if referee and h.waiting and h.living],
        }

    @cached_property
    def cards(self) -> list[Card]:
        seating, questions = self.seating, self.play.runner.questions.values()
        named = bool(seating.holders or seating.invitation)
        turn = self.battle.turn if self.battle else None
        asked = [question.who for question in questions] or [turn]
        firsts = [hero.name[:1] for hero in self.view.heroes if not hero.replaced]
        return [
            Card(
                hero,
                self.view.sheet(hero),
                holder,
                seating.name(holder) if named and not self.table.referees(holder) else "",
                hero.name[: 1 if firsts.count(hero.name[:1]) < 2 else 2],
                n % _COLOURS,
                hero.id in asked,
                seating.wounds.get(hero.id, 0) if self.paper else None,
            )
            for n, hero in enumerate(self.view.heroes)
            if not hero.replaced
            for holder in [seating.holder(hero.id)]
        ]

    @cached_property
    def unclaimed(self) -> list[Card]:
        free = (card for card in self.cards if card.hero.id not in self.seating.kept)
        return [card for card in free if card.holder == HOST and card.hero.living]

    @cached_property
    def spoils(self) -> Summary:
        return summarise(self.table.game.outset().delve, self.play.delve)

    @cached_property
    def campaign(self) -> Listing | None:
        """The one that this finished game has a place in."""
        with suppress(UndercroftError):
            if key := self.library.campaign_of(self.key):
                return self.library.campaigns.item(key)
        return None

    @cached_property
    def points(self) -> list[Checkpoint]:
        return self.table.game.checkpoints()

    @property
    def last_action(self) -> str | None:
        return next((point.action for point in self.points if point.action), None)

    def _checkpoints(self) -> list[tuple[int, str]]:
        """Before each of people's last few actions, and before those the arrival in each place."""
        recent = [point for point in self.points if point.action][:_RECENT]
        older = [p for p in self.points if not recent or p.revision < recent[-1].revision]
        return [
            (point.revision, f"{n}. Before “{point.action}”") for n, point in enumerate(recent, 1)
        ] + [
            (point.revision, f"Arriving: {point.place}")
            for point, earlier in zip_longest(older, older[1:])
            if earlier is None or earlier.place != point.place
        ]

    @cached_property
    def _shared(self) -> dict[str, str]:
        return {
            "status": pages.macro("table/notes", "status")(self),
            "notes": pages.macro("table/notes", "notes")(self),
            "party": self._party(),
            "chat": pages.piece("table/seats", "chat", self.seating.chat),
        }

    def _choices(self, member: str) -> str:
        characters: list[str | None] = [None]
        if self.table.referees(member) and len(self.play.runner.questions) > 1:
            characters = [*dict.fromkeys(q.who for q in self.play.runner.questions.values())]
        prompts = [self.table.prompt(member, character) for character in characters]
        asked = [(p, self._subjects(p, who)) for p, who in zip(prompts, characters, strict=True)]
        return pages.macro("table/choices", "choices")(self, member, member == HOST, asked)

    def _subjects(self, prompt: Prompt, character: str | None) -> list[Markup]:
        """Those that are laid out, and those that are folded away."""
        key = (character, *(choice.id for choice in prompt.choices))
        if key not in self._menus or prompt.interrupts:
            menu = menus.menu(prompt, self.view)
            self._menus[key] = [
                Markup().join(
                    pages.piece("table/choices", "subject", h, character, self._setting, folded)
                    for h in headings
                )
                for folded, headings in ((False, menu.likely), (True, menu.seldom))
            ]
        return self._menus[key]

    @cached_property
    def _setting(self) -> menus.Setting:
        view = self.view
        at_way_out = not view.area or view.fighting or view.way_out in (view.area, None)
        blanks = self.play.rules.characters.blanks if view.phase == "gathering" else ()
        return menus.Setting(bool(self.play.runner.questions), at_way_out, blanks)

    def _party(self) -> str:
        fighters = [
            (card, pages.piece("table/party", "hero", card, self.battle is not None))
            for card in self.cards
        ]
        return pages.macro("table/party", "party")(self.battle, fighters)

    def _sheets(self, member: str) -> str:
        seat, progress = self.table.seat(member), self.play.runner.progress
        sheets = []
        for card in self.cards:
            who, by_hand, standing = card.hero.id, None, {}
            if seat.plays(who) and not self.paper:
                by_hand = who in progress.by_hand if self.play.rules.dice else None
                standing = {
                    k: v for k, v in progress.standing.items() if k.startswith((f"{who}/", "/"))
                }
            if (key := (who, by_hand, bool(standing))) not in self._sheet_of:
                still = replace(card, acting=False)
                self._sheet_of[key] = pages.piece("table/party", "sheet", still, by_hand, standing)
            sheets.append(self._sheet_of[key])
        return "".join(sheets)

    def _seats(self, member: str) -> str:
        seating, invitation = self.seating, None
        if member == HOST and seating.invitation:
            base, path = self.network.guest_url or self.network.own_url, ("games", self.key)
            url = f"{base}{pages.path_to(*path)}?invitation={seating.invitation}"
            invitation = Invitation(
                url, bool(self.network.guest_url), bool(self.network.public_url)
            )
        guests = [(guest.id, guest.name, guest.id in self.online) for guest in seating.guests]
        characters = [
            (
                card.hero.id,
                card.hero.name,
                card.sheet.calling,
                card.holder,
                seating.name(card.holder),
            )
            for card in self.cards
            if card.hero.living
        ]
        return pages.piece(
            "table/seats", "seats", member, seating.referee, invitation, characters, guests
        )

    def _players_map(self, floor: int | None) -> dict[str, str]:
        if floor not in self._maps:
            chart = self.view.chart(floor or (self.seating.floor if self.paper else None))
            self._maps[floor] = {
                "map": self._region_map() or (_drawn(chart) if chart.regions else ""),
                "floors": self._floors(self.view.floors, chart.floor),
            }
        return self._maps[floor]

    def _region_map(self) -> str:
        """Until a campaign's party goes in, the players' map is of the country."""
        with suppress(UndercroftError):
            on_its_way = self.play.delve.state.stage and not self.paper
            if on_its_way and (key := self.library.campaign_key(self.table.game.label.campaign)):
                region = self.library.campaign(key).region
                return region_svg(region, referee=False) if region else ""
        return ""

    def _floors(self, floors: list[int], shown: int) -> str:
        return pages.piece("parts", "floors", floors, shown)
