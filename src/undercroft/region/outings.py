"""Fits an adventure into its campaign's region as the party sets out, and takes it out again."""

from collections.abc import Iterator, Sequence
from typing import Any

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.outing import PREFIX, Favour, Outing, Remark
from undercroft.adventure.parts import has_writing, remade, replaced
from undercroft.adventure.site import Site
from undercroft.crawl.campaign import Campaign, next_delve
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.characters import Supplies
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.crawl.protocol.travel import Way
from undercroft.crawl.region import Place, Region
from undercroft.crawl.state import Hero
from undercroft.generator.figures import briefs_of
from undercroft.region import days, lore, stories, thread, townsfolk, traces, unfinished
from undercroft.region.meetings import FOE, Meetings

_WAY_OUT = "2-3"
"""The maze chapter's room that leads to another construct."""
_RENTS = 1


def site_of(adventure: Adventure, region: Region | None) -> Place | None:
    """The site that an adventure was made for, if that is here and has yet to be done."""
    outing = adventure.outing
    site = region.site(outing.site) if region and outing and outing.region == region.seed else None
    return site if site and not site.rank else None


def bare(adventure: Adventure) -> Adventure:
    """Without all that a region has added, unless a person has since made it their own."""
    if adventure.outing is None:
        return adventure

    def kept(part: Any) -> Any:
        added = isinstance(part, Feature | Group) and part.id.startswith(PREFIX)
        return None if added and not has_writing(part) else part

    return remade(adventure.model_copy(update={"outing": None}), kept)


def dressed(adventure: Adventure, campaign: Campaign, site: Place | None) -> Adventure:
    """With no `site` it lies off the map, and the party only hears what is said of it."""
    region, adventure = campaign.region, bare(adventure)
    if region is None or not (site or campaign.chapters):
        return adventure
    outing = Outing(region=region.seed, town=region.town, departed=region.dead[-500:])
    if site is None:
        news = tuple(townsfolk.opening(region, None, wish=False))
        return adventure.model_copy(update={"outing": outing.model_copy(update={"news": news})})
    rules = find_ruleset(campaign.rules)
    brief = briefs_of(adventure, rules)[adventure.floors[0].number]
    meetings, price = Meetings(region, site, adventure, rules, brief), rules.stocking.price(brief)
    adventure = traces.with_traces(adventure, region, site, price)
    written = Site(adventure).groups
    if site.last and FOE not in written:
        goal = Site(adventure).areas[adventure.goal]
        groups = (meetings.last_stand(), *goal.groups)
        adventure = replaced(adventure, goal.model_copy(update={"groups": groups}))
    way = days.way(region, site, rules, brief.party)
    there: dict[str, object] = {
        "site": site.id,
        "place": site.name,
        "prices": townsfolk.prices(region),
        "fetches": townsfolk.fetches(region),
        "halt": english.capital(halt_of(region, site)),
        "arrival": tuple(_arrival(region, site)),
        "head_start": _head_start(adventure, region, site),
        **_portal(adventure, region, site),
    }
    if region.beyond == site.id:
        there["news"] = tuple(_thoughts(region))
        return adventure.model_copy(update={"outing": outing.model_copy(update=there)})
    met = tuple(meetings.on_the_road(way))
    wish = traces.WISH in Site(adventure).features
    there |= {
        "news": tuple(townsfolk.opening(region, site, wish=wish)),
        "favours": tuple(_favours(region, site, rules, brief.party, campaign.supplies)),
        "neighbours": tuple(townsfolk.neighbours(region, price, {i.name for i in campaign.pack})),
        "hook_at_door": len(stories.arrival_in(adventure)),
        "days": way.days,
        "wild": way.going == "wild",
        "road": _road(region, site, way),
        "meetings": tuple(group.id for group in met),
    }
    wayside = (*(group for group in met if group.id not in written), *adventure.wayside)
    return adventure.model_copy(
        update={"outing": outing.model_copy(update=there), "wayside": wayside}
    )


def delve_for(
    adventure: Adventure,
    campaign: Campaign,
    newcomers: list[Hero] | None = None,
    *,
    from_home: bool = True,
) -> Delve:
    """The campaign's next game. Unless it is `from_home`, it begins at the door."""
    region, rules = campaign.region, find_ruleset(adventure.rules)
    site = site_of(adventure, region)
    if adventure.rules == campaign.rules:
        adventure = dressed(adventure, campaign, site)
    delve = next_delve(Site(adventure), rules, campaign, newcomers)
    state, outing = delve.state, adventure.outing
    if region:
        state.coins += region.inheritance
        delve.world.bequests += region.fetched
    if site and outing:
        state.stage = "home" if from_home and outing.days else ""
        state.delay = -outing.head_start
        unfinished.take_up(delve, site)
    return delve


def halt_of(region: Region, site: Place) -> str:
    """The inn to which the party goes back from a site."""
    return lore.in_turn(region, lore.places().inns, [s.id for s in region.sites].index(site.id))


def _road(region: Region, site: Place, way: Way) -> str:
    sort: str = way.going
    if way.going != "river":
        sort = site.road or ("mounted" if "mounts" in region.owned else way.going)
    turn = sum(deed.kind in townsfolk.OUTCOMES for deed in region.deeds)
    return lore.worded(
        region, lore.in_turn(region, lore.places().roads[sort], turn), site=site.name
    )


def _arrival(region: Region, site: Place) -> Iterator[str]:
    def told(what: str) -> str:
        waited = english.counted(region.day - site.known, "day")
        return lore.worded(region, lore.told(region, what, region.day), site=site.name, days=waited)

    if region.beyond == site.id:
        yield told("beyond")
    if site.unfinished:
        yield told("again" if site.unfinished.company == region.company else "after-others")
    elif site.worse:
        yield told("worse")
    if site.last:
        own = lore.threads()[region.thread]
        line = own.behind if thread.score(region).winning else own.ahead
        yield lore.worded(region, line, site=site.name)


def _thoughts(region: Region) -> Iterator[Remark]:
    """There is nobody to talk to, on the way from one site to another."""
    last = next(deed for deed in reversed(region.deeds) if deed.kind in townsfolk.OUTCOMES)
    for line in lore.places().told["straight-on"]:
        text = lore.worded(region, line, site=last.place)
        yield Remark(text=text, about=last.kind, place=last.place)


def _head_start(adventure: Adventure, region: Region, site: Place) -> int:
    """A step of the clock for each time that it has got worse. Waiting never brings the last."""
    steps = [0, *(step.minutes for step in adventure.story.steps[:-1])]
    late = site.worse + (site.last and not thread.score(region).winning)
    start = steps[min(late, len(steps) - 1)]
    if site.unfinished:
        spent = site.unfinished.minutes
        start = max(start, next((minutes for minutes in steps if minutes > spent), spent))
    return start


def _portal(adventure: Adventure, region: Region, site: Place) -> dict[str, object]:
    room = next((area for area in adventure.areas if area.premade == _WAY_OUT), None)
    others = [s for s in region.sites if not (s.rank or s.last or s.id == site.id)]
    other = min(others, key=lambda other: bool(other.known), default=None)
    return {"portal": room.id, "beyond": other.id} if room and other else {}


def _favours(
    region: Region, site: Place, rules: Ruleset, party: Sequence[Hero], held: Supplies
) -> Iterator[Favour]:
    works, owned = lore.works(), region.owned
    if "stronghold" in owned:
        rents = _RENTS * rules.travel.building
        yield Favour(kind="coins", amount=rents, text=works["stronghold"].told)
        yield Favour(kind="edge")
    if "larder" in owned:
        if (days_short := 7 - held.rations // len(party)) > 0:
            yield Favour(kind="rations", amount=days_short, text=works["larder"].told)
        if held.torches < 4 * len(party):
            yield Favour(kind="torches", amount=2 * len(party))
    if "infirmary" in owned:
        yield Favour(kind="cure", text=works["infirmary"].told * any(h.conditions for h in party))
    if "maproom" in owned:
        yield Favour(kind="map", text=works["maproom"].told)
    if site.last and region.allies:
        allies = english.listed(region.allies[-3:])
        yield Favour(kind="edge", text=lore.worded(region, lore.told(region, "allies"), who=allies))
