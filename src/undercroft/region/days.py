"""Time and distance in a region: how far a site is, which jobs are heard of, and what worsens."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.travel import Going, Way
from undercroft.crawl.region import Place, Region
from undercroft.crawl.state import Hero
from undercroft.region import lore

JOBS = 3
WORST = 2
_WINDING = 1.3
_BEACON_DAYS = 7


def miles(site: Place) -> int:
    return round(math.hypot(site.x, site.y) * (1 if site.road == "mended" else _WINDING))


def way(region: Region, site: Place, rules: Ruleset, party: Sequence[Hero]) -> Way:
    """The quickest that the party has the means for."""

    def by(going: Going) -> Way:
        days = math.ceil(miles(site) / rules.travel.pace(party, going, region.owned))
        return Way(going, max(1, days) + (going != "river" and site.road == "broken"))

    overland = by("wild" if site.wild and site.road != "mended" else "road")
    if site.river and "boat" in region.owned and by("river").days <= overland.days:
        return by("river")
    return overland


def worsens_on(region: Region, site: Place) -> int | None:
    """The day on which a job will next get worse, if it can."""
    if site.last or site.rank or not site.known or site.worse >= WORST:
        return None
    return (
        site.known + (site.worse + 1) * site.keeps + _BEACON_DAYS * ("watchtower" in region.owned)
    )


def passed(region: Region, days: int) -> Region:
    region = replace(region, day=region.day + days)
    for site in region.jobs:
        before = site.worse
        while (due := worsens_on(region, site)) and due <= region.day:
            site = replace(site, worse=site.worse + 1)
        if site.worse > before:
            turn = sum(other.worse >= site.worse for other in region.sites)
            line = lore.told(region, "desperate" if site.worse == WORST else "worsens", turn)
            region = region.with_site(site).noting(
                lore.worded(region, line, site=site.name), "news"
            )
    return region


def with_jobs(region: Region, *, quietly: bool = False) -> Region:
    """The last site is heard of once there is only one other left to choose."""
    for site in region.sites:
        others = sum(not (other.rank or other.last) for other in region.sites)
        if not site.known and len(region.jobs) < JOBS and (not site.last or others < 2):
            region = heard_of(region, site)
            if not quietly:
                line = lore.told(region, "traced" if site.last else "heard", len(region.chronicle))
                region = region.noting(lore.worded(region, line, site=site.name))
    return region


def heard_of(region: Region, site: Place) -> Region:
    """Whoever has asked for least asks for this."""
    asked = Counter(other.patron for other in region.sites)
    patron = min(region.living, key=lambda person: asked[person.id], default=None)
    return region.with_site(replace(site, known=region.day, patron=patron.id if patron else ""))
