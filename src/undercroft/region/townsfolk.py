"""What the town says and offers as the party sets out."""

from collections.abc import Iterator
from itertools import cycle

from undercroft.adventure.outing import Favour, Neighbour, Remark
from undercroft.crawl.region import Deed, DeedKind, Place, Region, Resident
from undercroft.engine.streams import Stream
from undercroft.region import lore

OUTCOMES: tuple[DeedKind, ...] = ("best", "mixed", "poor", "left", "lost")
_TOLD_UNASKED = 2
_MOST_NEWS = 5
_FIRST: tuple[DeedKind, ...] = (*OUTCOMES, "fell", "rescued", "betrayed", "slew", "spared")
"""The rest are of less account."""
_STRANGER = Resident("", "a carter", lore.SETTLER)
_ASKING = {"friendly": 0.5, "neutral": 1, "hostile": 2}


def role_of(region: Region, person: Resident) -> str:
    return lore.worded(region, lore.people()[person.part].role, site=person.came_from)


def patron_of(region: Region, site: Place) -> Resident | None:
    living = region.living
    return next((person for person in living if person.id == site.patron), None) or next(
        iter(living), None
    )


def wisher(region: Region, site: Place) -> Resident | None:
    """Whoever wants something fetched from there."""
    patron = patron_of(region, site)
    return patron if patron and lore.people()[patron.part].wish and not patron.content else None


def asking(region: Region, site: Place) -> str:
    """How the job is put to the party."""
    if site.last or not (patron := patron_of(region, site)):
        return ""
    turn = [other.id for other in region.sites if other.patron in (patron.id, site.patron)]
    line = lore.in_turn(region, lore.people()[patron.part].asks, turn.index(site.id))
    return lore.worded(region, line, name=patron.name, site=site.name)


def latest_news(region: Region) -> list[str]:
    """Since the party last came home."""
    return [entry.text for entry in region.last_chapter if entry.kind == "news"]


def remarks(region: Region) -> list[Remark]:
    """On the last adventure, the weightiest first, and then on an older death. Two, if any."""
    outcomes = [deed for deed in region.deeds if deed.kind in OUTCOMES]
    if not outcomes:
        return []
    fresh = [d for d in region.deeds[_last(region.deeds, outcomes[-1]) :] if _holds(region, d)]
    fresh.sort(key=lambda deed: _FIRST.index(deed.kind) if deed.kind in _FIRST else len(_FIRST))
    older = [grave for grave in region.graves if grave not in fresh]
    deeds = fresh + ([older[len(outcomes) % len(older)]] if older else [])
    deeds += deeds * (len(deeds) < _TOLD_UNASKED)
    speakers = cycle(Stream(region.seed, "talk", region.day).shuffled(region.living) or [_STRANGER])
    said: list[Remark] = []
    used: set[str] = set()
    for deed in deeds:
        speaker = next(speakers)
        if speaker.name == deed.who:
            speaker = other if (other := next(speakers)).name != deed.who else _STRANGER
        lines = lore.talk()[deed.kind]
        turn = sum(other.kind == deed.kind for other in region.deeds) + (deed in older) * region.day
        turns = (lore.in_turn(region, lines, turn + n) for n in range(len(lines)))
        if line := next((line for line in turns if line not in used), None):
            used.add(line)
            text = lore.worded(region, line, name=speaker.name, site=deed.place, who=deed.who)
            said.append(Remark(speaker=speaker.name, text=text, about=deed.kind, place=deed.place))
    return said


def _last(deeds: tuple[Deed, ...], deed: Deed) -> int:
    return len(deeds) - 1 - deeds[::-1].index(deed)


def _holds(region: Region, deed: Deed) -> bool:
    """Nobody thanks one party for another's work, or has news of the dead."""
    if deed.kind in ("lost", "fell"):
        return True
    return deed.company == region.company and (deed.kind == "slew" or deed.who not in region.dead)


def opening(region: Region, site: Place | None, *, wish: bool) -> Iterator[Remark]:
    """All that is told before the hook. `wish` is whether the site holds what its patron wants."""
    yield from (Remark(text=text) for text in latest_news(region)[-_MOST_NEWS:])
    yield from remarks(region)[:_TOLD_UNASKED]
    if site and (patron := patron_of(region, site)) and (asked := asking(region, site)):
        hint = lore.people()[patron.part].hint * wish
        yield Remark(speaker=patron.name, text=f"{asked} {hint}".replace("” “", " ").strip())


def neighbours(region: Region, price: int, carried: set[str]) -> Iterator[Neighbour]:
    """`price` is a sum that the party would notice. `carried` are the names of its things."""
    said = remarks(region)[_TOLD_UNASKED:]
    for person in region.living:
        part = lore.people()[person.part]
        greeting = {"friendly": part.warm, "neutral": part.greets, "hostile": part.cold}
        hello = lore.worded(region, greeting[person.attitude], name=person.name)
        says = (
            Remark(speaker=person.name, text=hello),
            *(remark for remark in said if remark.speaker == person.name),
            *_of_a_job(region, person),
        )
        neighbour = Neighbour(name=person.name, role=role_of(region, person), says=says)
        ware = part.sells
        favour = Favour(kind=ware.kind, amount=ware.amount, name=ware.name, trait=ware.trait)
        cost = round(ware.price * price * _ASKING[person.attitude] * prices(region) / 100)
        if ware.name in carried or (person.attitude == "hostile" and not ware.price):
            yield neighbour
        elif person.attitude != "hostile" and (person.content or not ware.price):
            yield neighbour.model_copy(update={"gift": favour, "offer": f"{ware.offer}, as a gift"})
        else:
            deal = {"sells": favour, "offer": ware.offer, "price": max(1, cost)}
            yield neighbour.model_copy(update=deal)


def _of_a_job(region: Region, person: Resident) -> Iterator[Remark]:
    for site in [site for site in region.jobs if site.patron == person.id and site.worse][:1]:
        line = lore.told(region, "waiting", region.day + len(person.id))
        text = lore.worded(region, line, name=person.name, site=site.name)
        yield Remark(speaker=person.name, text=text)


def prices(region: Region) -> int:
    """What things cost in town, as a percentage."""
    return 100 - 10 * region.prosperity


def fetches(region: Region) -> int:
    """What finds sell for, likewise."""
    return 100 + 10 * region.prosperity + 20 * ("wagon" in region.owned)
