"""What the party does at home between jobs: buying and building, and going back for legacies."""

from typing import NamedTuple

from msgspec.structs import replace

from undercroft import english
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.region import Deed, Place, Region
from undercroft.errors import OptionError
from undercroft.region import days, lore, townsfolk


class Offer(NamedTuple):
    id: str
    name: str
    does: str
    price: int
    cost: str
    """The price in words."""
    owned: bool
    lacks: str
    """The name of what must be built first."""


def offers(campaign: Campaign, region: Region) -> list[Offer]:
    rules, works, found = find_ruleset(campaign.rules), lore.works(), []
    travel = rules.travel
    listed = {str(name): price for name, price in travel.prices.items()}
    listed["mounts"] *= max(1, len(campaign.roster))
    for name, work in works.items():
        price = listed.get(name, work.price * travel.building) * townsfolk.prices(region) // 100
        lacks = works[work.needs].name if work.needs and work.needs not in region.owned else ""
        cost = rules.reference.money(price)
        found.append(Offer(name, work.name, work.does, price, cost, name in region.owned, lacks))
    return found


def bought(campaign: Campaign, region: Region, what: str) -> Campaign:
    money, known = find_ruleset(campaign.rules).reference.money, offers(campaign, region)
    offer = next((offer for offer in known if offer.id == what), None)
    if offer is None:
        ids = english.listed((offer.id for offer in known), "or")
        raise OptionError(f"There is no {what[:60]!r} to buy. Use {ids}.")
    coins = campaign.supplies.coins
    if offer.owned:
        raise OptionError(f"The party has {offer.name} already.")
    if offer.lacks:
        raise OptionError(f"{english.capital(offer.name)} needs {offer.lacks} first.")
    if coins < offer.price:
        raise OptionError(
            f"{english.capital(offer.name)} would cost {money(offer.price)}, and the party has "
            f"{money(coins)}."
        )
    region = replace(region, owned=(*region.owned, what))
    if lore.works()[what].price:
        deed = Deed("built", region.town, region.day, offer.name, company=region.company)
        region = replace(region, deeds=(*region.deeds, deed))
    region = region.noting(f"The party paid {money(offer.price)} for {offer.name}.")
    supplies = campaign.supplies._replace(coins=coins - offer.price)
    return replace(campaign, supplies=supplies, region=region)


def days_to_fetch(campaign: Campaign, region: Region, site: Place) -> int:
    rules = find_ruleset(campaign.rules)
    return 2 * days.way(region, site, rules, campaign.heroes(rules)).days


def fetched(campaign: Campaign, region: Region, site: Place) -> Campaign:
    """The party goes to a site that is done, for what its dead left there."""
    if not site.bequests:
        raise OptionError(f"Nothing has been left at {site.name}.")
    if not site.rank:
        raise OptionError(f"{site.name} is not safe yet. Set out for it, and look where they fell.")
    rules, spent = find_ruleset(campaign.rules), days_to_fetch(campaign, region, site)
    things = english.listed(bequest.legacy.item.name for bequest in site.bequests)
    home = (*region.fetched, *(replace(bequest, area="") for bequest in site.bequests))
    region = replace(region.with_site(replace(site, bequests=())), fetched=home, beyond="")
    region = days.passed(region.noting(f"The party went back to {site.name} for {things}."), spent)
    eaten = spent * len(rules.travel.eaters(campaign.heroes(rules)))
    supplies = campaign.supplies._replace(rations=max(0, campaign.supplies.rations - eaten))
    return replace(campaign, supplies=supplies, region=region)
