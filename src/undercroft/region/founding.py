"""Makes a region: its town and people, its thread, and the sites on its map."""

import math
import secrets
from collections.abc import Collection

from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure.vocabulary import Difficulty
from undercroft.crawl.campaign import Campaign, Chapter
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.region import Deed, Place, Region, Resident
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.region import days, lore, packing, stories

SITES = 6
_TURN = math.pi * (3 - math.sqrt(5))
"""Between one site and the next, as seeds grow in a sunflower, so that no two crowd each other."""
_KEEPS = (6, 11, 17)
_BANKS = 4
"""The most miles from the river's line at which a site is on it."""
_DAYS_TO_A_CHAPTER = 7


def new_seed() -> str:
    return str(secrets.randbelow(10**9))


def with_region(
    campaign: Campaign,
    seed: str,
    sites: int = SITES,
    difficulty: Difficulty = "fair",
    stale: Collection[str] = (),
    packs: packing.Copies | None = None,
) -> Campaign:
    """Any chapters that it has already are remembered there. `stale` stories are avoided."""
    if sites < 1:
        raise OptionError(f"A region cannot have {sites} sites. Ask for 1 to {limits.SITES}.")
    limits.within(sites, limits.SITES, "sites in a region")
    rules, stream = find_ruleset(campaign.rules), Stream(seed, "region")
    house = rules.house(campaign.house)
    frame, setting = rules.stocking.frame(house), rules.travel.setting(house)
    setting = setting if setting in lore.places().settings else ""
    town = stream.pick((frame and frame.towns) or lore.places().towns)
    threads = [thread for thread in lore.threads().values() if thread.setting in ("", setting)]
    thread = stream.weighted(threads, [4 if thread.setting else 1 for thread in threads])
    parts = stream.shuffled(part for part in lore.people() if part != lore.SETTLER)
    region = Region(
        seed,
        stream.pick(lore.places().settings[setting].regions).replace("{}", town),
        town,
        stream.pick((frame and frame.lords) or lore.places().lords),
        thread.id,
        thread.foes,
        (),
        tuple(
            Resident(part, stream.pick(lore.people()[part].names), part)
            for part in parts[: stream.between(5, 6)]
        ),
        setting,
        difficulty,
    )
    stock = stories.of_region(region := packing.with_packs(region, packs or {}))
    for n, story in enumerate(stock.dealt(stream.branch("stories"), sites, stale), 1):
        site = new_site(region, stock.themes[story], story, stock.ending_ids(story))
        region = replace(region, sites=(*region.sites, replace(site, last=n == sites)))
    for chapter in campaign.chapters:
        region = _remembering(region, chapter)
    region = region.noting(lore.worded(region, thread.rumour), "news")
    return replace(campaign, region=days.with_jobs(region, quietly=True))


def new_site(
    region: Region, theme: str, story: str, endings: tuple[str, ...], name: str = ""
) -> Place:
    """The next one out from the town."""
    number, places = len(region.sites), lore.places()
    stream = Stream(region.seed, "site", number)
    names = Stream(region.seed, "names").shuffled(places.names)
    pattern = stream.pick(places.sites.get(theme, places.sites["other"]))
    name = name or pattern.replace("{}", names[number % len(names)])
    site_id, taken = english.slug(name), {site.id for site in region.sites}
    while site_id in taken:
        site_id += f"-{number + 1}"
    river = river_bearing(region)
    angle = river + (number - 1) * _TURN + (number != 1) * (stream.random() - 0.5) * 0.2
    miles = 9 + 7.5 * math.sqrt(number) + stream.random()
    by_water = abs(miles * math.sin(angle - river)) < _BANKS
    return Place(
        site_id,
        name,
        story,
        theme,
        endings,
        round(miles * math.cos(angle)),
        round(miles * math.sin(angle)),
        Stream(region.seed, "keeps", number // 3).shuffled(_KEEPS)[number % 3],
        wild=number > 0 and Stream(region.seed, "wild", number // 2).below(2) == number % 2,
        river=by_water,
    )


def river_bearing(region: Region) -> float:
    """Of the line through the town that the river follows, in radians from the east."""
    return Stream(region.seed, "river").random() * 2 * math.pi


def _remembering(region: Region, chapter: Chapter) -> Region:
    """A chapter that was played before there was a region."""
    day, place, company = region.day + _DAYS_TO_A_CHAPTER, chapter.title, region.company
    region = replace(region, day=day).noting(place, "heading")
    if chapter.ending == "won":
        deed = Deed(chapter.rank or "best", place, day, company=company)
    else:
        deed = Deed("lost" if chapter.ending == "lost" else "left", place, day, company=company)
    told = chapter.last_words or lore.worded(region, lore.told(region, deed.kind), site=place)
    region = region.noting(told, "ending")
    graves = [Deed("fell", place, day, name, company=company) for name in chapter.fallen]
    for grave in graves:
        region = region.noting(f"{grave.who} died there.")
    retired = (Deed("retired", place, day, name, company=company) for name in chapter.retired)
    return replace(
        region,
        deeds=(*region.deeds, deed, *graves, *retired),
        graves=(*region.graves, *graves),
        dead=(*region.dead, *chapter.fallen),
        company=company + (chapter.ending == "lost"),
    )
