"""What the party is told of a place when it comes in, or looks round."""

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.crawl import changes, events, informing, inventory, surroundings
from undercroft.crawl.delve import Delve


def see_if_possible(delve: Delve) -> bool:
    """Describe the area if there is light and it has never been seen."""
    state, world = delve.state, delve.world
    if state.phase != "dungeon" or state.area in world.described:
        return False
    if surroundings.light(delve) == "dark":
        return False
    world.described.add(state.area)
    area = delve.area
    if area.kind == "room" or area.rules or area.changes or worth_telling(delve):
        describe(delve)
    elif area.read_aloud:
        delve.table.tell(events.ReadAloud(area.read_aloud))
    if legacy := world.heirlooms.pop(state.area, None):
        delve.table.tell(events.Happened("heirloom"))
        delve.table.tell(events.Narrated(legacy.story))
        inventory.gain(delve, [legacy.item])
    if world.bequests:
        find_bequests(delve, state.area)
    return True


def find_bequests(delve: Delve, area: str) -> None:
    for bequest in [bequest for bequest in delve.world.bequests if bequest.area == area]:
        delve.world.bequests.remove(bequest)
        delve.table.tell(events.Recovering("there" if area else "home", bequest.owner))
        delve.table.tell(events.Narrated(bequest.legacy.story))
        inventory.gain(delve, [bequest.legacy.item])


def describe(delve: Delve) -> None:
    area, world, tell = delve.area, delve.world, delve.table.tell
    if area.id not in world.described:
        tell(events.Happened("darkness"))
        return
    if delve.unread:
        world.noticed.update(changes.news(delve))
        return
    tell_place(delve)
    _tell_setting(delve)
    for rule in area.rules:
        if rule.text and rule.holds(world.flags):
            tell(events.Narrated(rule.text))
    for feature in surroundings.features(delve):
        if feature.seen and feature.id not in world.overcome:
            tell(events.Narrated(feature.seen))
    for group in surroundings.groups(delve):
        if not _at_home(delve, group):
            tell(events.GroupDid(group.name, "found"))
            introduce(delve, group)
        elif seen := delve.site.seen(group):
            tell(events.Narrated(seen))
    _tell_hints(delve)


def setting(delve: Delve) -> str:
    """The area's own words, as they stand after whatever has become of it and its creatures."""
    area, world = delve.area, delve.world
    if area.id not in world.described:
        return ""
    locals_, away = delve.places[area.id].groups, _away(delve)
    emptied = bool(locals_) and all(g.id in world.gone or g in away for g in locals_)
    text = area.afterwards if emptied else area.read_aloud
    # Creatures that have words of their own are not in the area's.
    if emptied and not text and away and all(group.seen for group in locals_):
        text = area.read_aloud
    return changes.description(delve) or text


def _away(delve: Delve) -> list[Group]:
    world, locals_ = delve.world, delve.places[delve.area.id].groups
    return [g for g in locals_ if g.id in world.whereabouts and g.id not in world.gone]


def _tell_setting(delve: Delve) -> None:
    if text := setting(delve):
        delve.table.tell(events.ReadAloud(text))
    changes.tell_all(delve)
    if (away := _away(delve)) and all(group.id not in delve.world.posts for group in away):
        delve.table.tell(events.Happened("nobody-home"))


def _at_home(delve: Delve, group: Group) -> bool:
    return group.id not in delve.world.whereabouts


def introduce(delve: Delve, group: Group) -> None:
    """A group that is met out of its own room, whose words would not fit here."""
    if f"met/{group.id}" in delve.world.attempted or surroundings.light(delve) == "dark":
        return
    if group.abroad and group.id not in delve.world.losses:
        delve.table.tell(events.Narrated(group.abroad))
        return
    left = [kind for kind in surroundings.survivors(delve, group).members if kind.count]
    heads = english.listed(english.some(kind.count, kind.singular, kind.plural) for kind in left)
    delve.table.tell(events.Counting(heads))


def worth_telling(delve: Delve) -> bool:
    """Whether there is anything here to stop for."""
    for _, feature in surroundings.known_features(delve):
        if feature.id not in delve.world.examined or surroundings.bars(delve, feature):
            return True
    return bool(surroundings.groups(delve) or changes.news(delve))


def tell_place(delve: Delve) -> None:
    if not delve.unread:
        area = delve.area
        delve.table.tell(events.Entered(area.id, surroundings.name_of(delve, area)))


def halt(delve: Delve) -> None:
    """A bare passage is named only if the party stops in it."""
    if delve.unread or delve.state.over:
        return
    if delve.area.kind == "passage" and not worth_telling(delve):
        tell_place(delve)
        _tell_hints(delve)


def _tell_hints(delve: Delve) -> None:
    for _, way in surroundings.ways(delve, delve.state.area):
        hint, link = "", way.link
        if (way.hint or way.warners) and way.beyond not in delve.world.entered:
            signs = (way.hint, *surroundings.warnings(delve, way))
            hint = " ".join(english.sentence(sign) for sign in signs if sign)
        if link.kind == "sealed" and not surroundings.passable(delve, link, delve.state.area):
            delve.table.tell(events.SealSeen(way.heading, way.name, hint and f" {hint}"))
        elif hint:
            delve.table.tell(events.ExitSeen(way.heading, way.name, hint))


def tell_groups(delve: Delve, *, unseen: bool = False) -> None:
    """And whatever else is new here."""
    changes.tell_news(delve)
    for group in () if delve.unread else surroundings.groups(delve):
        known = f"met/{group.id}" in delve.world.attempted and _at_home(delve, group)
        how: events.Dealing = "unseen" if unseen else "here" if known else "found"
        delve.table.tell(events.GroupDid(group.name, how))
        if how == "found":
            introduce(delve, group)


def learn(delve: Delve, clue: str) -> None:
    """A clue that is earned a second time is made good with something else worth knowing."""
    if clue not in delve.world.clues:
        delve.world.clues.append(clue)
        known = delve.site.clues[clue]
        delve.table.tell(events.Learned(known.text, known.kind))
    elif "old-news" not in delve.fired:
        delve.fired.append("old-news")
        if informing.news(delve):
            delve.table.tell(events.Happened("old-news"))
            informing.inform(delve)
        else:
            delve.table.tell(events.Learned(delve.site.clues[clue].text, "again"))
