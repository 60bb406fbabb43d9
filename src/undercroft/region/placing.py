"""Sites whose adventure a person has placed or prepared, in place of one made on the day."""

from collections.abc import Callable

from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure.model import Adventure
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.region import Place, Region
from undercroft.errors import OptionError
from undercroft.region import days, founding, outings, packing, stories

Shelf = Callable[[str], Adventure | None]
"""Finds one of the library's adventures by its key."""


def placed(region: Region, adventure: Adventure, instead_of: Place | None, key: str) -> Region:
    """As a new job, or else in another site's stead. `key` is the adventure's in the library."""
    endings = tuple(ending.id for ending in stories.outline_of(adventure).endings)
    name, story = adventure.title[: limits.NAME_LENGTH], adventure.story.id
    story = story or english.slug(name)
    if instead_of is None:
        limits.within(len(region.sites) + 1, limits.SITES, "sites in a region")
        site = founding.new_site(region, adventure.theme, story, endings, name)
        region = days.heard_of(replace(region, sites=(*region.sites, site)), site)
        site = region.sites[-1]
    elif instead_of.rank or instead_of.unfinished:
        raise OptionError(f"The party has been to {instead_of.name} already. Choose another site.")
    else:
        site = replace(instead_of, name=name, story=story, theme=adventure.theme, endings=endings)
    kept = packing.packed(outings.bare(adventure))
    return region.with_site(replace(site, kept=kept, shelved=key, origin=adventure.seed))


def shelved(site: Place, shelf: Shelf) -> Adventure | None:
    """The library's copy, which may have been edited. Another may have taken its key since."""
    adventure = shelf(site.shelved) if site.shelved and not site.rank else None
    if adventure is None or adventure.seed != site.origin:
        return None
    return adventure if site.story in (adventure.story.id, english.slug(adventure.title)) else None


def self_contained(campaign: Campaign, shelf: Shelf) -> Campaign:
    """With a copy of each adventure that it has in the library, to be taken somewhere else."""
    region = campaign.region
    for site in region.sites if region else ():
        if region and site.shelved:
            adventure = None if site.unfinished else shelved(site, shelf)
            kept = packing.packed(outings.bare(adventure)) if adventure else site.kept
            region = region.with_site(replace(site, kept=kept, shelved=""))
    return replace(campaign, region=region)


def with_sites_of(earlier: Campaign, latest: Campaign) -> Campaign:
    """An ending that is taken back leaves all that has been placed or prepared since."""
    if not (earlier.region and latest.region):
        return earlier
    region = earlier.region
    for site in latest.region.sites:
        if (was := region.site(site.id)) is None:
            fresh = replace(site, known=min(site.known, region.day), worse=0, road="")
            region = replace(region, sites=(*region.sites, fresh))
        elif (site.kept or site.shelved) and not (site.rank or site.unfinished):
            theirs = ("name", "story", "theme", "endings", "kept", "shelved", "origin")
            region = region.with_site(replace(was, **{f: getattr(site, f) for f in theirs}))
    return replace(earlier, region=region)
