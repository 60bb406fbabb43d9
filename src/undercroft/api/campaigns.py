"""Campaigns as the front ends use them: by name, and with the needs of their next adventure."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft import limits
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.region import founding
from undercroft.store import games, names
from undercroft.store.library import Library
from undercroft.store.listings import Listing


class Needs(NamedTuple):
    """Whom an adventure is made for."""

    rules: str
    level: int
    party_size: int
    house: HouseRules


class Overview(NamedTuple):
    listing: Listing
    under_way: Sequence[Listing] = ()


def overviews(library: Library) -> list[Overview]:
    """The latest first."""
    games, found = library.listing("game"), []
    for item in library.listing("campaign"):
        unfinished = any(game.campaign == item.id and not game.ending for game in games)
        under_way = library.under_way(item.key) if unfinished and not item.fault else ()
        found.append(Overview(item, under_way))
    return found


def called(library: Library, name: str, adventure: Adventure) -> Campaign:
    """A new name gives a new one, with that adventure's rules and packs, and not yet saved."""
    saved = library.campaigns.called(name)
    if saved:
        return library.campaign(saved.key)
    campaign = Campaign(names.checked(name), adventure.rules)
    return founding.with_region(campaign, founding.new_seed(), packs=adventure.packs)


def needs(library: Library, key: str) -> Needs:
    """Those of its party as it now is, in the middle of a game or after one."""
    campaign = library.campaign(key)
    rules = find_ruleset(campaign.rules)
    heroes, size, house = campaign.heroes(rules), campaign.size, campaign.house
    for game in library.under_way(key)[:1]:
        delve = games.peek(library.path("game", game.key)).delve
        heroes, house = delve.living(), delve.house
        size = sum(not (hero.hired or hero.replaced) for hero in delve.state.heroes)
    level = min(rules.characters.level(heroes), rules.characters.highest_level) if heroes else 1
    # A party that is still gathering has no size yet.
    return Needs(campaign.rules, level, min(size, limits.PARTY) or 4, rules.unusual(house))
