"""Starting a game: of a saved adventure, or of one that nobody has read."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel
from starlette.responses import Response

from undercroft.adventure.model import Adventure
from undercroft.api import making, playing, reading
from undercroft.content.packs import Pack
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.homebrew.brew import packs_of
from undercroft.web import pages, tokens
from undercroft.web.house import House, OwnersHouse
from undercroft.web.tables import hosting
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
    after: str = ""
    """The game that this one follows. Its homebrew goes on, and its guests are asked along."""


@router.post("")
async def start(request: Request, house: OwnersHouse, new: Annotated[NewGame, Form()]) -> Response:
    last = await house.table(house.library.path("game", new.after).stem) if new.after else None
    before = last.table.play.site.adventure if last else None
    key = await house.once(request, lambda: _start(house, new, before))
    if new.hosted:
        house.set_hosted(key, True)
    if last and (invitation := (await house.table(key)).table.seating.invitation):
        await last.change(lambda table: hosting.ask_along(table, key, invitation))
    return pages.go_to(pages.path_to("games", key) + ("#table" if new.hosted else "#new"))


def _start(house: House, new: NewGame, before: Adventure | None) -> str:
    library, name = house.library, new.campaign.strip()
    campaign = library.campaign(name) if name and library.has("campaign", name) else None
    if new.adventure:
        adventure = reading.load(library.adventure_path(new.adventure))
    else:
        packs = packs_of(before) if before else house.packs.chosen(new.pack)
        adventure = _unread(house, new.rules, campaign, packs)
    gather = new.gather and new.referee != "paper"
    play = playing.begin(adventure, None, [] if gather else None, campaign)
    game = library.start(play, campaign=name or None)
    try:
        Seating(new.referee, tokens.new_token() if new.hosted else None).keep(game)
        return library.path("game", game.label.name).stem
    finally:
        game.close()


def _unread(house: House, rules: str, campaign: Campaign | None, packs: list[Pack]) -> Adventure:
    met = house.memory.scenes_met(house.library)
    if campaign is None or not campaign.roster:
        return making.generate(rules=campaign.rules if campaign else rules, avoid=met, pack=packs)
    ruleset = find_ruleset(campaign.rules)
    level = ruleset.characters.level(campaign.heroes(ruleset))
    level = min(level, ruleset.characters.highest_level)
    return making.generate(
        rules=ruleset.name, level=level, party_size=max(1, campaign.size), avoid=met, pack=packs
    )
