"""What an ending changes in the region: a price, a person, a road, or a room somewhere else."""

from msgspec.structs import replace

from undercroft.crawl.region import Echo, Place, Region, Resident
from undercroft.engine.streams import Stream
from undercroft.region import lore

_KINDS = ("price", "person", "road", "room")
_GOOD = {"best": (True, True), "mixed": (True, False), "poor": (False, False)}
_FEWEST_PEOPLE = 4
_REMEMBERED = 16


def after(region: Region, site: Place, ending: str) -> Region:
    """Each of a site's endings begins with another kind of change."""
    number = site.endings.index(ending) if ending in site.endings else 0
    stream = Stream(region.seed, "changes", site.id)
    order = stream.shuffled(_KINDS)
    kinds = [order[(number + n) % len(order)] for n in range(len(order))]
    for good in _GOOD[site.rank or "mixed"]:
        fitting = [c for c in lore.changes().values() if c.good == good and c.kind in kinds]
        fitting = stream.branch(ending).shuffled(fitting)
        fitting.sort(key=lambda change: (change.id in region.changes, kinds.index(change.kind)))
        for change in fitting:
            if changed := _changed(region, site, change, stream.branch(ending)):
                region = changed
                kinds.remove(change.kind)
                break
    return region


def _changed(region: Region, site: Place, change: lore.Change, stream: Stream) -> Region | None:
    """None if there is nothing for it to change."""
    name = other = ""
    step = 1 if change.good else -1
    match change.kind:
        case "price":
            if abs(region.prosperity + step) > 3:
                return None
            region = replace(region, prosperity=region.prosperity + step)
        case "room":
            if not region.jobs:
                return None
            region = replace(region, echoes=(*region.echoes, Echo(change.id, site.name)))
        case "road":
            if not (jobs := [job for job in region.jobs if not job.road]):
                return None
            job = max(stream.shuffled(jobs), key=lambda job: job.wild == change.good)
            job = replace(
                job, road="mended" if change.good else "beset" if change.beset else "broken"
            )
            region, other = region.with_site(job), job.name
        case "person":
            people = [p for p in region.living if p.id != site.patron and not p.came_from]
            if not people or (change.fatal and len(region.living) <= _FEWEST_PEOPLE):
                return None
            people = sorted(stream.shuffled(people), key=lambda person: person.regard * step)
            person = next((person for person in people if not person.regard), people[0])
            name = person.name
            if change.fatal:
                region = bereaved(region, person, lore.worded(region, change.fatal, site=site.name))
            else:
                regard = max(1, person.regard + 1) if change.good else min(-1, person.regard - 1)
                region = regarded(region, person, regard - person.regard)
    region = replace(region, changes=(*region.changes, change.id)[-_REMEMBERED:])
    text = lore.worded(region, change.text, site=site.name, name=name, other=other)
    return region.noting(text, "news")


def regarded(region: Region, person: Resident, by: int) -> Region:
    return region.with_person(replace(person, regard=max(-3, min(3, person.regard + by))))


def bereaved(region: Region, person: Resident, fate: str) -> Region:
    region = region.with_person(replace(person, alive=False, fate=fate))
    return replace(region, dead=(*region.dead, person.name))
