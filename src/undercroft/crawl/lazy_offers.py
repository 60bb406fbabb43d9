"""The moves on offer, listed a part at a time as a bot asks for them."""

from collections.abc import Sequence
from functools import partial

from undercroft.crawl import cues, endings, party, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.game import CRAWL, camp_moves, story_moves
from undercroft.crawl.moves import examining, meeting, town, travelling
from undercroft.crawl.protocol.offers import OfferGroup, Offers
from undercroft.engine.choices import Move, hopeful


class LazyOffers(Offers):
    """Outside a fight, in a game that will not change while they are being asked for."""

    def __init__(self, delve: Delve) -> None:
        super().__init__(partial(CRAWL.moves, delve))
        self._delve = delve
        self._parts: dict[OfferGroup, Sequence[Move]] = {}
        self._facing = surroundings.facing(delve)
        self._all = None if delve.state.phase == "dungeon" else CRAWL.moves(delve)

    def among(self, *parts: OfferGroup) -> Sequence[Move]:
        if self._all is not None:
            return self._all
        offered: list[Move] = []
        for part in parts:
            if (moves := self._parts.get(part)) is None:
                moves = self._parts[part] = hopeful(self._list(part))
            offered += moves
        return offered

    def _list(self, part: OfferGroup) -> list[Move]:
        delve, facing = self._delve, self._facing
        match part:
            case "openers" | "approaches" | "walls" | "hunches" if facing:
                return []
            case "openers":
                return meeting.openers(delve) + examining.openers(delve)
            case "approaches":
                own = delve.rules.exploring.solutions(delve)
                return meeting.approach_moves(delve) + examining.approach_moves(delve) + own
            case "walls":
                return examining.wall_search(delve) if cues.something_hidden(delve) else []
            case "hunches":
                return examining.hunches(delve)
            case "creatures":
                return meeting.moves(delve, facing)
            case "ways":
                return [*travelling.moves(delve, surroundings.held_back(delve)), endings.WITHDRAW]
            case "way-out":
                inside = delve.state.area not in delve.site.ways_out
                return [] if inside else town.way_out(delve, surroundings.held_back(delve))
            case "own":
                return delve.rules.exploring.moves(delve, facing)
            case "story":
                return story_moves(delve, facing)
            case "camp":
                return camp_moves(delve, facing, party.rejoining(delve))
