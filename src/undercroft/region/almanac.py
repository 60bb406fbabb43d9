"""A region in words, for the page, the terminal and print. Players get only what they know."""

from dataclasses import dataclass

from undercroft import english
from undercroft.adventure.story import RANKS
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.crawl.region import Deed, Entry, Place, Region, Resident, SiteState
from undercroft.crawl.state import Hero
from undercroft.region import base, days, lore, packing, thread, townsfolk

_GOING = {"road": "by road", "wild": "across country", "river": "by river"}
_ROADS = {
    "mended": "The way has been made safe.",
    "broken": "The way is cut, which adds a day.",
    "beset": "There are robbers on the way.",
    "": "",
}
_COMING = {
    "spared": "{0} was spared at {1}, and will repay it",
    "beaten": "{0} was beaten at {1}, and wants revenge",
    "betrayed": "{0} were betrayed at {1}, and want blood",
    "befriended": "{0} were befriended at {1}, and will send help",
}


@dataclass(frozen=True, slots=True)
class SiteFacts:
    place: Place
    """For the front ends to look things up by. It holds secrets."""
    number: int
    id: str
    name: str
    state: SiteState
    journey: str
    asked: str
    urgency: str
    outcome: str
    left_there: str


@dataclass(frozen=True, slots=True)
class PersonFacts:
    name: str
    role: str
    attitude: str
    alive: bool
    about: str
    sells: str


@dataclass(frozen=True, slots=True)
class Almanac:
    name: str
    rules: str
    region: str
    town: str
    lord: str
    day: int
    referee: bool
    party: tuple[tuple[str, str], ...]
    vacancies: int
    """Newcomers will fill them as the party sets out."""
    purse: str
    market: str
    news: tuple[str, ...]
    thread_title: str
    thread: tuple[str, ...]
    secrets: tuple[str, ...]
    sites: tuple[SiteFacts, ...]
    people: tuple[PersonFacts, ...]
    graves: tuple[str, ...]
    offers: tuple[base.Offer, ...]
    chronicle: tuple[Entry, ...]

    @property
    def jobs(self) -> list[SiteFacts]:
        return [site for site in self.sites if site.state in ("open", "worse")]


def almanac(campaign: Campaign, *, referee: bool) -> Almanac:
    region, rules = campaign.region, find_ruleset(campaign.rules)
    assert region
    heroes, house = campaign.heroes(rules), rules.house(campaign.house)
    coins, _, rations = campaign.supplies
    purse = rules.reference.money(coins + region.inheritance)
    return Almanac(
        campaign.name,
        rules.title,
        region.name,
        region.town,
        region.lord,
        region.day,
        referee,
        tuple((hero.name, rules.characters.sheet(hero, house).calling) for hero in heroes),
        max(0, campaign.size - sum(not hero.hired for hero in heroes)) if heroes else 0,
        f"{purse} and {english.counted(rations, 'ration')}",
        _market(region),
        tuple(townsfolk.latest_news(region)),
        lore.threads()[region.thread].title if referee or region.epilogue else "The thread",
        tuple(_thread(region)),
        tuple(_secrets(region)) if referee else (),
        tuple(
            _site(region, site, number, rules, heroes)
            for number, site in enumerate(region.sites, 1)
            if referee or site.known
        ),
        tuple(_person(region, person) for person in region.people),
        tuple(map(_grave, region.graves)),
        tuple(base.offers(campaign, region)),
        tuple(entry for entry in packing.chronicle(region) if referee or entry.kind != "note"),
    )


def _market(region: Region) -> str:
    def against_usual(percent: int) -> str:
        return f"{abs(percent - 100)}% {'more' if percent > 100 else 'less'} than usual"

    prices, fetches = townsfolk.prices(region), townsfolk.fetches(region)
    parts = [f"provisions and building cost {against_usual(prices)}"] * (prices != 100)
    parts += [f"finds fetch {against_usual(fetches)}"] * (fetches != 100)
    return english.sentence(", and ".join(parts) or "prices are as usual")


def _thread(region: Region) -> list[str]:
    own, score = lore.threads()[region.thread], thread.score(region)
    lines = [lore.worded(region, own.rumour)] * bool(region.foes and not region.epilogue)
    if score.held:
        tally = f"The party holds {english.number(score.held)} of the {own.tokens}"
        lines.append(
            f"{tally}, and {own.band} have {english.number(score.lost) if score.lost else 'none'}."
        )
        lines += thread.learnt(region, score.held)
    elif score.lost and not region.epilogue:
        places = english.listed(site.name for site in thread.forfeited(region))
        lines.append(english.capital(f"{own.band} have had what they wanted from {places}."))
    return lines + [region.epilogue] * bool(region.epilogue)


def _secrets(region: Region) -> list[str]:
    own, score = lore.threads()[region.thread], thread.score(region)
    lines = [lore.worded(region, own.aim)]
    if not region.epilogue:
        needed = english.number(sum(score) // 2 + 1)
        lines.append(
            f"Each site but the last holds one of the {own.tokens}, until it gets worse. "
            f"With {needed} of them, the party meets {lore.foe(region)} on equal terms at the "
            f"last, and can end it without a fight: “{own.trump.label}.”"
        )
    if region.foes[1:] and not region.epilogue:
        lines.append(f"If {region.foes[0]} is killed, {region.foes[1]} takes over.")
    lines += (
        english.sentence(_COMING[back.why].format(back.name, back.place) + " on the road")
        for back in region.comebacks
    )
    lines += (
        f"Because of {echo.place}, a coming site holds {lore.changes()[echo.change].thing}."
        for echo in region.echoes
    )
    return lines


def _site(region: Region, site: Place, number: int, rules: Ruleset, party: list[Hero]) -> SiteFacts:
    way = days.way(region, site, rules, party)
    journey = f"{days.miles(site)} miles, {english.counted(way.days, 'day')} {_GOING[way.going]}."
    if region.beyond == site.id:
        journey = "The party is there now."
    left = (f"{b.owner} left {b.legacy.item.name} there." for b in site.bequests)
    asked = ""
    if site.known and not site.rank:
        traced = f"{lore.foe(region)} has been traced here. It is where the matter will be settled."
        asked = english.capital(traced) if site.last else townsfolk.asking(region, site)
    return SiteFacts(
        site,
        number,
        site.id,
        site.name,
        site.state,
        f"{journey} {_ROADS[site.road] * (not site.rank)}".strip(),
        asked,
        _urgency(region, site),
        f"{english.sentence(RANKS[site.rank])} {site.outcome}".strip() if site.rank else "",
        " ".join(left),
    )


def _urgency(region: Region, site: Place) -> str:
    if site.rank or not site.known:
        return ""
    parts = ["It was left half done."] * bool(site.unfinished)
    if site.worse:
        parts.append(
            "It is as bad as it can get." if site.worse == days.WORST else "It has got worse."
        )
    if site in thread.forfeited(region) and not region.epilogue:
        parts.append(lore.worded(region, "{Band} have been there first."))
    if due := days.worsens_on(region, site):
        again = " again" * bool(site.worse)
        parts.append(f"It will worsen{again} in {english.counted(due - region.day, 'day')}.")
    return " ".join(parts)


def _person(region: Region, person: Resident) -> PersonFacts:
    part = lore.people()[person.part]
    if not person.alive:
        about = english.sentence(f"{person.fate}, and died there" if person.fate else "dead")
    else:
        about = f"{english.sentence(part.manner)} Wants {part.want}."
        if part.wish:
            about += (
                f" {'Has been brought' if person.content else 'Would dearly like'} {part.wish}."
            )
    return PersonFacts(
        english.capital(person.name),
        townsfolk.role_of(region, person),
        person.attitude,
        person.alive,
        about,
        part.sells.offer * person.alive,
    )


def _grave(grave: Deed) -> str:
    fate = f", and was {grave.detail}" if grave.detail else ""
    return f"{grave.who} fell at {grave.place} on day {grave.day}{fate}."


def facts(campaign: Campaign) -> dict[str, object]:
    """What `campaign show --json` prints. It is the referee's."""
    region = campaign.region
    assert region
    rules, score = find_ruleset(campaign.rules), thread.score(region)
    heroes = campaign.heroes(rules)
    return {
        "name": campaign.name,
        "rules": campaign.rules,
        "region": region.name,
        "town": region.town,
        "lord": region.lord,
        "day": region.day,
        "party": [{"name": h.name, "level": rules.characters.level([h])} for h in heroes],
        "coins": campaign.supplies.coins + region.inheritance,
        "prices": townsfolk.prices(region),
        "base": region.owned,
        "people": [
            {"id": p.id, "name": p.name, "alive": p.alive, "attitude": p.attitude}
            | {"role": townsfolk.role_of(region, p)}
            for p in region.people
        ],
        "sites": [
            {"id": s.id, "name": s.name, "story": s.story, "state": s.state, "endings": s.endings}
            | {"ending": s.ending or None, "last": s.last, "road": s.road or None}
            | {"days": days.way(region, s, rules, heroes).days, "half_done": bool(s.unfinished)}
            for s in region.sites
        ],
        "thread": {
            "id": region.thread,
            "opponent": next(iter(region.foes), None),
            "held": score.held,
            "lost": score.lost,
            "epilogue": region.epilogue or None,
        },
        "graves": [{"name": g.who, "place": g.place, "day": g.day} for g in region.graves],
        "chronicle": [
            {"day": e.day, "kind": e.kind, "text": e.text} for e in packing.chronicle(region)
        ],
    }
