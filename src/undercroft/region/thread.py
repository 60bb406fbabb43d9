"""How the race with the region's opponent stands."""

from typing import NamedTuple

from undercroft.crawl.region import Place, Region
from undercroft.region import lore


class Score(NamedTuple):
    held: int
    """Of the things that the opponent wants, by the party."""
    lost: int
    open: int

    @property
    def winning(self) -> bool:
        """At the last site, whatever has not been fetched counts for the opponent."""
        return self.held > self.lost + self.open


def forfeited(region: Region) -> list[Place]:
    """The sites from which the opponent has had what they wanted."""
    return [s for s in region.sites if (s.rank or s.worse) and not (s.token or s.last)]


def score(region: Region) -> Score:
    sites = [site for site in region.sites if not site.last]
    held = sum(site.token for site in sites)
    lost = len(forfeited(region))
    return Score(held, lost, len(sites) - held - lost)


def learnt(region: Region, held: int) -> list[str]:
    """What so many of those things reveal. A small region gives up its secrets sooner."""
    lines, needed = lore.threads()[region.thread].learnt, sum(score(region)) // 2 + 1
    known = held + max(0, len(lines) - needed) if held else 0
    return [lore.worded(region, line) for line in lines[:known]]
