"""Starting a game: of a saved adventure, or of one that nobody has read."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel
from starlette.responses import Response

from undercroft.adventure.model import Adventure
from undercroft.api import making, playing, reading
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.web import pages, tokens
from undercroft.web.house import House, OwnersHouse
from undercroft.web.tables.seating import Refereeing, Seating

router = APIRouter(prefix="/games")


class NewGame(BaseModel):
    adventure: str = ""
    """A saved one. With none, one is made that nobody has read."""
    rules: str = pages.DEFAULT_RULES
    campaign: str = ""
    gather: bool = False
    referee: Refereeing = "automatic"
    hosted: bool = False
    pack: list[str] = []


@router.post("")
async def start(request: Request, house: OwnersHouse, new: Annotated[NewGame, Form()]) -> Response:
    key = await house.once(request, lambda: _start(house, new))
    if new.hosted:
        house.set_hosted(key, True)
    return pages.go_to(pages.path_to("games", key) + ("#table" if new.hosted else "#new"))


def _start(house: House, new: NewGame) -> str:
    library, name = house.library, new.campaign.strip()
    campaign = library.campaign(name) if name and library.has("campaign", name) else None
    if new.adventure:
        adventure = reading.load(library.adventure_path(new.adventure))
    else:
        adventure = _unread(house, new, campaign)
    gather = new.gather and new.referee != "paper"
    play = playing.begin(adventure, None, [] if gather else None, campaign)
    game = library.start(play, campaign=name or None)
    try:
        Seating(new.referee, tokens.new_token() if new.hosted else None).keep(game)
        return library.path("game", game.label.name).stem
    finally:
        game.close()


def _unread(house: House, new: NewGame, campaign: Campaign | None) -> Adventure:
    met, packs = house.memory.scenes_met(house.library), house.packs.chosen(new.pack)
    if campaign is None or not campaign.roster:
        return making.generate(
            rules=campaign.rules if campaign else new.rules, avoid=met, pack=packs
        )
    ruleset = find_ruleset(campaign.rules)
    level = ruleset.characters.level(campaign.heroes(ruleset))
    level = min(level, ruleset.characters.highest_level)
    return making.generate(
        rules=ruleset.name, level=level, party_size=max(1, campaign.size), avoid=met, pack=packs
    )
