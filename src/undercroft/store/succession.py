"""A campaign has one line of history. This says which of its games carry that line on.

A game counts while the campaign still stands where the game set out from. The last chapter's game
counts again if its ending is taken back before another has set out. Any other game has been
overtaken: it can be played, and its party can be kept, but it changes nothing in the campaign.
"""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from undercroft.crawl.campaign import Campaign, set_out_from
from undercroft.errors import UndercroftError
from undercroft.store import campaigns, games
from undercroft.store.database import DamagedError
from undercroft.store.gamefile import new_id
from undercroft.store.listings import Listing
from undercroft.store.shelf import Shelf


def counting(campaign: Campaign, path: Path, shelf: Shelf) -> list[Listing]:
    """The latest first. There are several only if version 1 began them, or one is damaged."""
    own = [g for g in shelf.listing() if (g.campaign, g.rules) == (campaign.id, campaign.rules)]
    told = {chapter.game for chapter in campaign.chapters}
    following = [g for g in own if g.id not in told and _follows(campaign, g, shelf)]
    if following or not campaign.chapters:
        return following
    last = campaign.chapters[-1]
    copies = [game for game in own if game.id == last.game]
    # While one copy of the game still has the ending that was told, no other replaces it.
    if any(game.ending and game.revision == last.revision for game in copies):
        return []
    later = [game for game in copies if game.revision > last.revision]
    if not (later and _before(campaign, path)):
        return []
    return [game for game in later if game.ending] or later


def _follows(campaign: Campaign, game: Listing, shelf: Shelf) -> bool:
    if game.sets_out_from is not None or not campaign.chapters:
        return game.sets_out_from in (None, campaign.head)
    try:
        return set_out_from(campaign, games.peek(shelf.path(game.key), first=True))
    except UndercroftError:
        return False


def _before(campaign: Campaign, path: Path) -> Campaign | None:
    """As it was before its last chapter."""
    earlier = (state for _, state in campaigns.history(path))
    return next((state for state in earlier if state.chapters == campaign.chapters[:-1]), None)


def caught_up(path: Path, shelf: Shelf) -> Campaign:
    """With each finished game added, even if the program was stopped before it could be."""
    campaign, tried = campaigns.read(path), set()
    while ended := [g for g in counting(campaign, path, shelf) if g.ending and g.key not in tried]:
        tried.add(ended[-1].key)
        rivals = [game for game in counting(campaign, path, shelf) if game != ended[-1]]
        _add_chapter(campaign, path, ended[-1], shelf)
        before, campaign = campaign, campaigns.read(path)
        for rival in rivals if campaign.head != before.head else ():
            with suppress(UndercroftError):
                overtake(shelf.path(rival.key))
    return campaign


def overtake(game: Path) -> None:
    """For good: it will not count again, whatever becomes of the games that overtook it."""
    games.relabel(game, lambda header: header._replace(id=new_id(), sets_out_from="overtaken"))


def _add_chapter(campaign: Campaign, path: Path, game: Listing, shelf: Shelf) -> None:
    from undercroft.region import aftermath, placing

    retold = any(chapter.game == game.id for chapter in campaign.chapters)
    before = _before(campaign, path) if retold else campaign
    with suppress(DamagedError):
        play = games.peek(shelf.path(game.key))
        with campaigns.held(path) as (latest, add):
            if before and latest.head == campaign.head and play.runner.world.state.over:
                start = placing.with_sites_of(before, latest) if retold else latest
                delve = play.runner.world
                after = aftermath.concluded(start, delve, game.id, play.revision, play.standing)
                add(replace(after, name=latest.name))
