"""Groups on the move: heard coming, met, hidden from and watched as they go."""

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.adventure.places import Link
from undercroft.adventure.walks import PAUSE, minutes_across
from undercroft.crawl import clock, describing, errands, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Errand, Hero
from undercroft.engine.choices import Move, Phrase

SUBJECT = Phrase("footsteps")
_FOLLOWED = 6 * 60
"""Of a longer wait, only so many minutes are walked out. Any round fits in them."""


def advance(delve: Delve, since: int) -> None:
    """Every group walks on, from the minute `since` until now."""
    errands.begin_rounds(delve, since)
    for group_id, errand in list(delve.world.errands.items()):
        group = delve.site.groups[group_id]
        if not (here := surroundings.area_of(delve, group)):
            del delve.world.errands[group_id]
        elif here == delve.inside and group_id not in delve.state.slipped:
            errands.hold(delve, group, errand)
        elif errand.due <= delve.state.minutes:
            _walk(delve, group, here, errand)


def _walk(delve: Delve, group: Group, here: str, errand: Errand) -> None:
    now, world = delve.state.minutes, delve.world
    errand = replace(errand, due=max(errand.due, now - _FOLLOWED))
    while errand.due <= now:
        route = errands.way(delve, here, errand.to)
        if not (route and route.links):
            if (after := errands.following(delve, group, errand)) is None:
                del world.errands[group.id]
                return
            idle = route is None or after.to == here
            errand = replace(after, due=after.due + PAUSE * idle)
            continue
        link = route.links[0]
        there = link.beyond(here)
        if there == delve.inside:
            _draw_near(delve, group, link, errand)
            return
        if here == delve.inside:
            _part(delve, group)
        errands.place(delve, group, there)
        looks_round = there == errand.to and errand.why != "home"
        stay = minutes_across(delve.site.areas[there]) + PAUSE * looks_round
        here, errand = there, replace(errand, due=errand.due + stay, heard_in="")
    world.errands[group.id] = errand


def _draw_near(delve: Delve, group: Group, link: Link, errand: Errand) -> None:
    """Nobody comes in unheard, or while the party has others to deal with."""
    state, world = delve.state, delve.world
    if state.fights_due or surroundings.facing(delve):
        world.errands[group.id] = replace(errand, due=state.minutes + 1)
    elif errand.heard_in == state.area or delve.ruled("no-hearing"):
        _come_in(delve, group, link)
        reactions.come_upon(delve, group)
        errands.hold(delve, group, errand)
    else:
        world.errands[group.id] = replace(errand, due=state.minutes + 1, heard_in=state.area)
        heading = delve.site.heading(link, state.area)
        delve.table.tell(events.HeardComing(heading, english.sentence(group.sound)))


def _come_in(delve: Delve, group: Group, link: Link | None) -> None:
    if link and link.forceable:
        delve.world.doors[link.id] = "open"
    errands.place(delve, group, delve.state.area)
    delve.table.tell(events.GroupDid(group.name, "arrives"))
    describing.introduce(delve, group)
    reactions.cross_paths(delve, group)


def _part(delve: Delve, group: Group) -> None:
    delve.state.slipped = [other for other in delve.state.slipped if other != group.id]
    delve.table.tell(events.GroupDid(group.name, "leaves"))


def send(delve: Delve, group: Group, area: str) -> None:
    """It goes there at once, and from now on belongs there."""
    world, was = delve.world, surroundings.area_of(delve, group)
    if group.id in world.gone:
        return
    world.posts[group.id] = area
    world.errands.pop(group.id, None)
    errands.place(delve, group, area)
    if was == delve.inside != area:
        _part(delve, group)
    elif area == delve.inside != was:
        _come_in(delve, group, None)
        reactions.come_upon(delve, group)


def moves(delve: Delve) -> list[Move]:
    """For a party that can hear someone coming. It can also just leave."""
    if not (delve.world.errands and (group := errands.coming(delve))):
        return []
    offered = [Move("await", "await", (), SUBJECT, act=clock.spend, args=(1,))]
    trial = Trial("stealth", "easy", "sneak")
    if prospect := delve.rules.trials.prospect(delve, trial):
        hide = Move(
            "lie-low", "lie-low", (), SUBJECT, act=_hide, args=(group, trial, prospect.hero)
        )
        offered.insert(0, prospect.onto(hide))
    return offered


def _hide(delve: Delve, group: Group, trial: Trial, hero: Hero) -> None:
    state, errand = delve.state, delve.world.errands[group.id]
    route = errands.way(delve, surroundings.area_of(delve, group) or state.area, state.area)
    trial.group = group
    hidden = delve.rules.trials.attempt(delve, trial, hero)
    _come_in(delve, group, route.links[-1] if route and route.links else None)
    reactions.meet(delve, group)
    errands.hold(delve, group, errand)
    if hidden:
        delve.table.tell(events.GroupDid(group.name, "hidden-from"))
        reactions.slip_past(delve, group)
        clock.spend(delve, PAUSE)
    else:
        reactions.rouse(delve, group)
