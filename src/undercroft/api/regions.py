"""A campaign's region: founding one, and making, placing and recording its sites."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.adventure.vocabulary import Difficulty
from undercroft.api import homebrew, making, parties, reading
from undercroft.crawl import party
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.codec import to_plain
from undercroft.crawl.protocol.characters import Supplies
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.region import Place, Region
from undercroft.crawl.state import Hero
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError, UndercroftError
from undercroft.generator.homebrew import additions
from undercroft.region import base, founding, outings, packing, paper, placing, stories
from undercroft.store import gamefile, names, used
from undercroft.store.library import Library

_USUAL_PARTY = 4
_WORSENING = 1.1
"""How much stronger a site's creatures are for each time that it has got worse."""


def founded(
    name: str,
    rules: str = "realms",
    seed: str | int | None = None,
    *,
    sites: int = founding.SITES,
    difficulty: Difficulty = "fair",
    characters: parties.Party | None = None,
    gather: bool = False,
    house: HouseRules | None = None,
    pack: homebrew.Packs | None = None,
    library: Library | None = None,
) -> Campaign:
    """A new campaign, not yet saved. With `gather`, its first game begins by making the party."""
    ruleset, packs = find_ruleset(rules), homebrew.vetted(pack)
    house = additions.homebrew_of(packs, ruleset).house | (house or {})
    stale = used.Used.read(library.home).stories if library and seed is None else ()
    seed = founding.new_seed() if seed is None else str(seed).encode(errors="replace").decode()
    limits.within(len(seed), limits.NAME_LENGTH, "characters in a campaign's seed")
    campaign = Campaign(names.checked(name), rules, house=ruleset.house(house))
    campaign = founding.with_region(
        campaign, seed, sites, difficulty, stale, additions.copies_of(packs)
    )
    if gather:
        return campaign
    if characters is None:
        return with_party(campaign, company(campaign))
    return with_party(campaign, parties.read_heroes(ruleset, campaign.house, characters))


def with_party(campaign: Campaign, heroes: list[Hero]) -> Campaign:
    """As its whole roster, each with their share of the supplies."""
    characters, taken = find_ruleset(campaign.rules).characters, set[str]()
    for number, hero in enumerate(heroes, 1):
        hero.id, hero.name = str(number), party.unlike(hero.name, taken)
        taken.add(hero.name.casefold())
    shares = [characters.outfit(hero) for hero in heroes if not hero.hired]
    supplies = Supplies(*map(sum, zip(*shares, strict=True)))
    roster = tuple(dict(to_plain(hero)) for hero in heroes)
    return replace(campaign, roster=roster, size=len(shares), supplies=supplies)


def region_of(campaign: Campaign) -> Region:
    assert campaign.region, "the library gives every campaign one"
    return campaign.region


def site_called(campaign: Campaign, given: str, *, done_too: bool = False) -> Place:
    """By its id, its name or its number on the map."""
    sites = region_of(campaign).sites
    numbered = {str(number): site for number, site in enumerate(sites, 1)}
    named = {english.slug(site.name): site for site in sites} | {site.id: site for site in sites}
    site = named.get(given) or numbered.get(given) or named.get(english.slug(given))
    if site is None:
        known = english.listed([site.id for site in sites if not site.rank][:12], "or")
        cure = f" Use {known}." if known else ""
        raise OptionError(f"The campaign {campaign.name!r} has no site {given[:60]!r}.{cure}")
    if site.rank and not done_too:
        raise OptionError(f"{site.name} is done. Choose another site.")
    return site


def company(campaign: Campaign) -> list[Hero]:
    """Those who will set out next: the survivors, and newcomers in the places of the rest."""
    rules, region = find_ruleset(campaign.rules), region_of(campaign)
    heroes, characters = campaign.heroes(rules), rules.characters
    level = min(characters.level(heroes), characters.highest_level) if heroes else 1
    size = min(campaign.size or (0 if heroes else _USUAL_PARTY), limits.PARTY)
    gaps = min(size - sum(not hero.hired for hero in heroes), limits.PARTY - len(heroes))
    taken = {*region.dead, *(name for past in campaign.chapters for name in past.retired)}
    taken = {name.casefold() for name in (*taken, *(hero.name for hero in heroes))}
    for place in range(size - gaps, size):
        for attempt in range(10):
            stream = Stream(region.seed, "company", len(campaign.chapters), attempt)
            hero = characters.ready_made(stream, size, level, rules.house(campaign.house))[place]
            if hero.name.casefold() not in taken:
                break
        hero.name = party.unlike(hero.name, taken)
        taken.add(hero.name.casefold())
        heroes.append(hero)
    return heroes


def adventure_for(
    campaign: Campaign,
    site: Place,
    library: Library | None = None,
    *,
    tune: bool = False,
    ahead: bool = False,
    workers: int = 1,
    progress: Callable[[float], object] = lambda share: None,
    **shaping: Any,
) -> Adventure:
    """A site as the party would find it today, and stocked for them.

    One that is made `ahead` of time is not yet made stronger for coming late, or getting worse.
    `shaping` holds options of `making.generate`, for a site that has yet to be made.
    """
    heroes = company(campaign)
    adventure = _own_adventure(campaign, site, library)
    if adventure is None:
        adventure = _generated(campaign, site, heroes, library, shaping)
    elif chosen := [name for name, value in shaping.items() if value and name != "pack"]:
        option = chosen[0].replace("_", "-")
        raise OptionError(f"{site.name} has been made already. Leave out --{option}.")
    else:
        pressure = adventure.pressure
        if site.unfinished and site.unfinished.company != region_of(campaign).company:
            pressure = min(pressure, _pressure(campaign))  # it was set for those who were lost
        adventure = making.restock(adventure, pressure=pressure, party=heroes)
        adventure = adventure.model_copy(update={"own_party": True})
    if tune and not site.unfinished:
        adjust = adventure.manuscript is None
        adventure = making.playtested(
            adventure, heroes, adjust=adjust, workers=workers, progress=progress
        )
    # After the tuning, which would undo it.
    stakes = find_ruleset(campaign.rules).travel.stakes
    harder = (1 + (stakes - 1) * _progress(campaign)) * _WORSENING**site.worse
    if harder > 1 and not (site.unfinished or ahead):
        pressure = min(round(adventure.pressure * harder, 2), 20)
        adventure = making.restock(adventure, pressure=pressure, party=heroes)
        if tune:
            adventure = making.playtested(adventure, heroes, adjust=False, workers=workers)
    return outings.dressed(adventure, campaign, site)


def _pressure(campaign: Campaign) -> float:
    first, last = find_ruleset(campaign.rules).travel.pressures
    return round(first + (last - first) * _progress(campaign), 2)


def _progress(campaign: Campaign) -> float:
    """From 0 to 1, by this party's wins. One that follows a lost party starts afresh."""
    own = takewhile(lambda chapter: chapter.ending != "lost", reversed(campaign.chapters))
    won = sum(chapter.ending == "won" for chapter in own)
    return min(1, won / (founding.SITES - 1))


def readied(adventure: Adventure, campaign: Campaign) -> Adventure:
    """One that was made for a site some time ago is stocked for the party as it now is."""
    if adventure.rules != campaign.rules or not outings.site_of(adventure, campaign.region):
        return adventure
    heroes = company(campaign)
    if tuple(map(to_plain, heroes)) == adventure.party:
        return adventure
    stocked = making.restock(outings.bare(adventure), party=heroes)
    return stocked.model_copy(update={"outing": adventure.outing})


def _own_adventure(campaign: Campaign, site: Place, library: Library | None) -> Adventure | None:
    """One that was placed, prepared or left half done."""

    def from_the_shelf(key: str) -> Adventure | None:
        with suppress(UndercroftError):
            return reading.load(library.adventure_path(key)) if library else None
        return None

    adventure = None if site.unfinished else placing.shelved(site, from_the_shelf)
    if adventure is None and site.kept:
        adventure = reading.parse(packing.text_of(site), f"{site.name}.json")
    return adventure and making.convert(outings.bare(adventure), campaign.rules)


def _generated(
    campaign: Campaign,
    site: Place,
    heroes: list[Hero],
    library: Library | None,
    shaping: dict[str, Any],
) -> Adventure:
    region, rules = region_of(campaign), find_ruleset(campaign.rules)
    stock = stories.of_region(region)
    known = site.story in stock.themes  # a later release may have dropped it
    packs = {pack.id: pack for pack in (*stock.packs, *homebrew.vetted(shaping.get("pack")))}
    options: dict[str, Any] = {
        "seed": stories.seed_of(region, site),
        "difficulty": region.difficulty,
        "pressure": _pressure(campaign),
        "story": site.story if known else None,
        "cast": stories.cast(region, site) if known else {"town": region.town, "lord": region.lord},
    }
    options |= {name: value for name, value in shaping.items() if value}
    options["pack"] = list(packs.values())
    adventure = making.generate(
        rules=campaign.rules,
        party=[to_plain(hero) for hero in heroes],
        house_rules=rules.unusual(campaign.house),
        library=library.home if library else None,
        **options,
    )
    return stories.without_namesakes(adventure, region)


def sketch(campaign: Campaign, site: Place, library: Library | None = None) -> Adventure:
    """For its words alone, which are the same whoever it is stocked for."""
    own = _own_adventure(campaign, site, library)
    return own or _generated(campaign, site, company(campaign), None, {})


def record(library: Library, key: str, site: str, evening: paper.Evening) -> Campaign:
    def change(campaign: Campaign) -> Campaign:
        place = site_called(campaign, site)
        adventure = adventure_for(campaign, place, library)
        return paper.recorded(campaign, adventure, evening, gamefile.new_id())

    return library.change_campaign(key, change)


def place(
    library: Library, key: str, adventure: Adventure, instead_of: str = "", shelved: str = ""
) -> Place:
    """As a new job, or in the stead of a site. `shelved` is its key, if it is the library's."""

    def change(campaign: Campaign) -> Campaign:
        old = site_called(campaign, instead_of) if instead_of else None
        converted = making.convert(adventure, campaign.rules)
        return replace(
            campaign, region=placing.placed(region_of(campaign), converted, old, shelved)
        )

    campaign = library.change_campaign(key, change, at_rest=bool(instead_of))
    return site_called(campaign, instead_of) if instead_of else region_of(campaign).sites[-1]


def prepare(library: Library, key: str, site: str, **options: Any) -> str:
    """Put a site's adventure in the library, to be changed and printed. Returns its key there."""
    campaign = library.campaign(key)
    place = site_called(campaign, site)
    if place.unfinished:
        return library.add_adventure(adventure_for(campaign, place, library))
    if placing.shelved(place, library.shelved):
        return place.shelved
    adventure = adventure_for(campaign, place, library, ahead=True, **options)
    shelved = library.add_adventure(adventure)

    def change(latest: Campaign) -> Campaign:
        now = replace(site_called(latest, place.id), shelved=shelved, origin=adventure.seed)
        return replace(latest, region=region_of(latest).with_site(now))

    library.change_campaign(key, change, at_rest=False)
    return shelved


def buy(library: Library, key: str, what: str) -> Campaign:
    return library.change_campaign(key, lambda now: base.bought(now, region_of(now), what))


def fetch(library: Library, key: str, site: str) -> Campaign:
    def change(now: Campaign) -> Campaign:
        return base.fetched(now, region_of(now), site_called(now, site, done_too=True))

    return library.change_campaign(key, change)
