"""Whether a region that was read from a file is one that this release can play."""

from collections.abc import Iterator

from undercroft import limits
from undercroft.crawl import codec
from undercroft.crawl.region import Region
from undercroft.crawl.validation import InvalidStateError, check_sizes
from undercroft.region import lore, packing, stories, townsfolk

_LAST_DAY = 1_000_000
"""Far short of the most that can be saved, so that play has time left."""
_LONGEST_NAME = 1_000
"""Several may be worded into one text of an adventure."""


def check_region(region: Region) -> None:
    if region.day > _LAST_DAY:
        raise InvalidStateError("its region has come to a day that no campaign could reach")
    limits.within(len(region.sites), limits.SITES, "sites in a region")
    limits.within(packing.lines_in(region), limits.CHRONICLE_LINES, "lines in a chronicle")
    limits.within(max(map(len, _names(region))), _LONGEST_NAME, "characters in a name")
    for what, named, known in (
        ("thread", [region.thread], lore.threads()),
        ("setting", [region.setting], lore.places().settings),
        ("townsperson", [person.part for person in region.people], lore.people()),
        ("purchase", region.owned, lore.works()),
        ("change", [echo.change for echo in region.echoes], lore.changes()),
    ):
        if unknown := [name for name in named if name not in known]:
            raise InvalidStateError(f"its region has an unknown {what}, {unknown[0][:40]!r}")
    for ids in ([site.id for site in region.sites], [person.id for person in region.people]):
        if len(set(ids)) < len(ids):
            raise InvalidStateError("two things in its region have one id")
    check_sizes(codec.to_plain(packing.chronicle(region)))
    stories.of_region(region)
    been_out = any(deed.kind in townsfolk.OUTCOMES for deed in region.deeds)
    if region.beyond and not (region.site(region.beyond) and been_out):
        raise InvalidStateError("its party has come out nowhere")


def _names(region: Region) -> Iterator[str]:
    yield from (region.seed, region.name, region.town, region.lord)
    yield from (*region.foes, *region.dead, *region.allies)
    yield from (site.name for site in region.sites)
    yield from (echo.place for echo in region.echoes)
    for person in region.people:
        yield from (person.name, person.came_from)
    for deed in (*region.deeds, *region.graves):
        yield from (deed.who, deed.place)
    for back in region.comebacks:
        yield from (back.name, back.place, back.singular, back.plural)
