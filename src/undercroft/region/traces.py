"""What the region leaves in a site's rooms. It touches none that a person wrote or locked."""

from collections.abc import Iterator
from functools import partial

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Test
from undercroft.adventure.model import Adventure
from undercroft.adventure.outing import PREFIX
from undercroft.adventure.parts import has_writing, replaced
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.crawl.campaign import early_rooms
from undercroft.crawl.region import Echo, Place, Region, Resident
from undercroft.region import lore, thread, townsfolk
from undercroft.region.scripting import Script

TOKEN, WISH, ECHO = (f"{PREFIX}{name}" for name in ("token", "wish", "echo"))
"""Each is the id of a feature, and the flag of a party that has taken it."""


def with_traces(adventure: Adventure, region: Region, site: Place, price: int) -> Adventure:
    rooms = _spare_rooms(adventure)
    changed, written = [], Site(adventure).features
    if rooms and region.echoes and ECHO not in written:
        echo = _echo(adventure, region, region.echoes[0], price)
        changed.append(_holding(_quietest(rooms, rooms[:2]), echo))
    if rooms and not (site.last or site.token or region.epilogue or TOKEN in written):
        changed.append(_holding(_quietest(rooms, rooms[len(rooms) // 2 :]), _token(region, site)))
    wisher = None if site.last or WISH in written else townsfolk.wisher(region, site)
    if rooms and wisher:
        changed.append(_holding(_quietest(rooms, rooms), _wish(region, wisher)))
    return replaced(adventure, *changed) if changed else adventure


def _spare_rooms(adventure: Adventure) -> list[Area]:
    """The nearest to the door first."""
    site = Site(adventure)
    rooms = (site.areas[room] for room in early_rooms(site))
    return [
        room
        for room in rooms
        if room.scenes
        and not (room.locked or has_writing(room))
        and room.id not in (adventure.entrance, adventure.goal)
    ]


def _quietest(spare: list[Area], among: list[Area]) -> Area:
    """It is then spare no longer."""
    room = min(among, key=lambda room: 3 * len(room.groups) + len(room.features))
    spare.remove(room)
    return room


def _holding(room: Area, feature: Feature) -> Area:
    return room.model_copy(update={"features": (*room.features, feature)})


def _echo(adventure: Adventure, region: Region, echo: Echo, price: int) -> Feature:
    change, word = lore.changes()[echo.change], partial(lore.worded, region, site=echo.place)
    script = Script(adventure, price, word)
    return Feature(
        id=ECHO,
        name=change.thing,
        kind="trap" if change.sprung else "curiosity",
        seen=word(change.seen),
        closer=word(change.closer),
        sprung=script.effects(change.sprung),
        approaches=(script.approach(lore.Try(change.label, change.then, manner="careful")),),
    )


def _token(region: Region, site: Place) -> Feature:
    own, word = lore.threads()[region.thread], partial(lore.worded, region)
    if site.worse:
        late = word(lore.told(region, "forestalled", region.sites.index(site)))
        return Feature(id=TOKEN, name="the fresh tracks", seen=late)
    held = thread.score(region).held
    news = thread.learnt(region, held + 1)[len(thread.learnt(region, held)) :]
    return Feature(
        id=TOKEN,
        name=own.token,
        kind="container",
        seen=lore.in_turn(region, own.finds, region.sites.index(site)),
        closer=word("It is just the sort of thing that {foe} has been asking after."),
        secret=word("Unless the party takes it, or wins the best ending, {band} get it."),
        approaches=tuple(_ways_to_take(own.take)),
        reward=(
            fx.Say(text=" ".join(news) or f"You add it to the other {own.tokens}."),
            fx.SetFlag(flag=TOKEN),
        ),
    )


def _ways_to_take(take: lore.Taking) -> Iterator[Approach]:
    yield Approach(
        label=take.label,
        test=Test(skill=take.test),
        failure=(fx.Say(text=take.slip), fx.PassTime(minutes=60), fx.Noise()),
        overcomes="always",
    )
    yield Approach(label=take.slow, manner="careful", success=(fx.PassTime(minutes=30),))


def _wish(region: Region, wisher: Resident) -> Feature:
    part = lore.people()[wisher.part]
    return Feature(
        id=WISH,
        name=english.the(part.wish),
        kind="container",
        seen=lore.worded(region, part.found),
        closer=f"It is what {wisher.name} asked you to look out for.",
        approaches=(
            Approach(
                label=f"Pack it up for {wisher.name}",
                success=(fx.PassTime(minutes=10), fx.SetFlag(flag=WISH)),
            ),
        ),
    )
