"""Starting a game: of a saved adventure, or of one that nobody has read."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request
from pydantic import BaseModel
from starlette.responses import Response

from undercroft.adventure.model import Adventure
from undercroft.api import campaigns, making, playing, reading, regions
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError
from undercroft.generator.homebrew.additions import packs_of
from undercroft.store import games
from undercroft.web import pages, tokens
from undercroft.web.house import House, OwnersHouse
from undercroft.web.tables import orders
from undercroft.web.tables.seating import HOST, Refereeing, Seating

router = APIRouter(prefix="/games")


class NewGame(BaseModel):
    adventure: str = ""
    """A saved one. With none, one is made that nobody has read."""
    rules: str = ""
    campaign: str = ""
    """A name, as typed. A new one begins a campaign."""
    campaign_key: str = ""
    site: str = ""
    """Of that campaign's region. With none, it is the first job, if there is any."""
    gather: bool = False
    referee: Refereeing | None = None
    hosted: bool = False
    pack: list[str] = []
    after: str = ""
    """The finished game that this one follows. Its party, homebrew and table go on."""
    afresh: bool = False
    """All but the party goes on."""


@router.post("")
async def start(request: Request, house: OwnersHouse, new: Annotated[NewGame, Form()]) -> Response:
    """A campaign that has a game under way goes back to that."""
    referee = new.referee
    if new.after and not referee:  # a table that moves on keeps its way of refereeing
        referee = (await house.table(house.game_key(new.after))).table.seating.referee
    key = await house.once(request, lambda: _game_for(house, new, on_paper=referee == "paper"))
    if new.after:
        last = house.game_key(new.after)
        if (table_at := house.memory.moved.get(last, last)) != key:
            await house.move_table(table_at, key)
    await house.gather_table(key)
    if new.referee and key in house.memory.moved.values():
        await (await house.table(key)).order(HOST, orders.Referee(new.referee))
    if new.hosted:
        if not (live := await house.table(key)).table.seating.invitation:
            await live.order(HOST, orders.Invite())
        house.set_hosted(key, True)
    return pages.go_to(pages.path_to("games", key) + ("#table" if new.hosted else "#new"))


def _game_for(house: House, new: NewGame, *, on_paper: bool) -> str:
    library, after = house.library, new.after and house.game_key(new.after)
    if after and not library.games.item(after).ending:
        raise OptionError("That game is not over. Finish it or give it up first.")
    for saved in library.listing("game") if after and new.afresh else ():
        fresh = not (saved.campaign or saved.ending or saved.fault)
        if fresh and saved.key == house.memory.moved.get(after):
            return saved.key  # the button was pressed again, in another window
    if (campaign_key := _campaign_key(house, new, after)) and (
        under_way := library.under_way(campaign_key)
    ):
        return under_way[0].key
    campaign = library.campaign(campaign_key) if campaign_key else None
    if campaign:
        _check_choices(new, campaign)
    if new.adventure:
        adventure = reading.load(house.adventure_path(new.adventure))
        adventure = regions.readied(adventure, campaign) if campaign else adventure
    elif campaign and (jobs := regions.region_of(campaign).jobs):
        site = regions.site_called(campaign, new.site) if new.site else jobs[0]
        packs = packs_of(_last_adventure(house, after)) if after else house.packs.chosen(new.pack)
        adventure = regions.adventure_for(
            campaign, site, library, tune=True, progress=house.advance, pack=packs
        )
    else:
        adventure = _unread(house, new, campaign_key, after)
    if new.campaign.strip() and not campaign:
        campaign = campaigns.called(library, new.campaign, adventure)
    unmade = bool(campaign_key and campaign and not (campaign.size or campaign.chapters))
    gather = (new.gather or unmade) and not on_paper
    play = playing.begin(adventure, None, [] if gather else None, campaign, from_home=not on_paper)
    game = library.start(play, campaign=campaign)
    try:
        Seating(new.referee or "automatic", tokens.new_token() if new.hosted else None).keep(game)
    finally:
        game.close()
    house.memory.moved.pop(game.key, None)
    return game.key


def _campaign_key(house: House, new: NewGame, after: str) -> str | None:
    """Of the saved campaign that is meant, if one is."""
    library = house.library
    if after:
        return None if new.afresh else library.campaign_of(after) or library.keep_party(after)
    if new.campaign_key:
        return library.campaigns.existing(new.campaign_key).stem
    saved = library.campaigns.called(new.campaign) if new.campaign.strip() else None
    return saved.key if saved else None


def _check_choices(new: NewGame, campaign: Campaign) -> None:
    if new.rules not in ("", campaign.rules) and not new.adventure:
        raise OptionError(
            f"The campaign “{campaign.name}” plays {find_ruleset(campaign.rules).title}. "
            "Choose those rules, or name a new campaign."
        )
    if new.gather and campaign.roster:
        raise OptionError(
            f"The campaign “{campaign.name}” has its party already. "
            "To make characters, name a new campaign."
        )


def _last_adventure(house: House, after: str) -> Adventure:
    return games.peek(house.library.path("game", after)).site.adventure


def _unread(house: House, new: NewGame, campaign_key: str | None, after: str) -> Adventure:
    library = house.library
    before = _last_adventure(house, after) if after else None
    packs = packs_of(before) if before else house.packs.chosen(new.pack)
    make = partial(
        making.generate, library=library.home, pack=packs, tune=True, progress=house.advance
    )
    if campaign_key:
        rules, level, size, chosen = campaigns.needs(library, campaign_key)
        return make(rules=rules, level=level, party_size=size, house_rules=chosen)
    if before:
        return make(rules=before.rules, house_rules=before.house_rules)
    return make(rules=new.rules or pages.DEFAULT_RULES)
