"""The things in an area: looking, searching, traps, and getting the better of them."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, consequences, events, surroundings
from undercroft.crawl.delve import AnyDelve
from undercroft.crawl.moves import approaches, doors, travelling
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move

SUBJECT = "Here"
SEARCH = Trial("search", "moderate", "search", ("hidden",))


def moves(delve: AnyDelve) -> list[Move]:
    """Every feature can be looked at and searched, so the offer tells nothing about it."""
    world, offered = delve.world, []
    sees = delve.state.area in world.described
    for handle, feature in approaches.handles(surroundings.features(delve)):
        about, args = (feature.name,), (feature,)
        if feature.id not in world.examined:
            offered.append(Move(f"look:{handle}", "look", about, feature.name, act=look, args=args))
        if feature.id in world.examined or _plain_to_act_on(feature):
            offered += approaches.moves(delve, handle, feature)
        if sees and f"search/{feature.id}" not in world.attempted:
            offered.append(
                Move(f"search:{handle}", "search", about, feature.name, act=search, args=args)
            )
    offered.append(Move("look", "look-around", subject=SUBJECT, act=travelling.describe))
    if unsearched(delve) and (prospect := delve.rules.trials.prospect(delve, SEARCH)):
        offered.append(
            Move(
                "search",
                "search-area",
                subject=SUBJECT,
                chance=prospect.chance,
                note=prospect.note,
                act=_search_at_leisure,
                args=(prospect.hero,),
            )
        )
    return offered


def _plain_to_act_on(feature: Feature) -> bool:
    """The approaches to anything else speak of things that only a closer look shows."""
    return feature.kind in ("container", "obstacle", "goal") or (
        feature.kind != "trap" and not feature.closer
    )


def problems(delve: AnyDelve) -> list[tuple[str, Feature]]:
    """What the party knows to be in its way or to hold something, each with its word for ids.

    These are the features that a spell or a talent may be offered against, by their tags.
    """
    world = delve.world
    return [
        (handle, feature)
        for handle, feature in approaches.handles(surroundings.features(delve))
        if surroundings.bars(delve, feature)
        or (
            feature.kind in ("container", "curiosity")
            and feature.reward
            and feature.id in world.examined
            and feature.id not in world.overcome
        )
    ]


def look(delve: AnyDelve, feature: Feature) -> None:
    delve.world.examined.add(feature.id)
    if text := feature.closer or ("" if feature.on_look else feature.seen):
        delve.table.tell(events.Looked(feature.name, text))
    elif not feature.on_look:
        delve.table.tell(events.Looked(feature.name, "It is just what it seems."))
    if feature.kind == "trap" and feature.id not in delve.world.overcome:
        delve.table.tell(events.WayBarred(feature.name))
    consequences.apply(delve, feature.on_look)


def search(delve: AnyDelve, feature: Feature) -> None:
    delve.world.attempted.add(f"search/{feature.id}")
    if feature.id not in delve.world.examined:
        look(delve, feature)
    told = len(delve.table.told)
    consequences.apply(delve, feature.on_search)
    if len(delve.table.told) == told and not delve.state.brewing:
        delve.table.tell(events.FoundNothing(feature.name))
    clock.spend(delve, max(1, delve.rules.exploring.turn_minutes // 2))


def unsearched(delve: AnyDelve) -> bool:
    """Whether the area has been seen, and can yet be searched."""
    here, world = delve.state.area, delve.world
    return here in world.described and f"search/area/{here}" not in world.attempted


def _search_at_leisure(delve: AnyDelve, hero: Hero) -> None:
    search_area(delve, hero)
    clock.spend_turn(delve)


def search_area(delve: AnyDelve, hero: Hero) -> None:
    delve.world.attempted.add(f"search/area/{delve.state.area}")
    if not (delve.rules.trials.attempt(delve, SEARCH, hero) and uncover(delve)):
        delve.table.tell(events.Happened("search-fails"))


def uncover(
    delve: AnyDelve, *, secret_doors: bool = True, hidden: bool = True, traps: bool = True
) -> bool:
    """Find what is here to be found, of these kinds. False if there was nothing."""
    area, found = delve.area, False
    for link in delve.site.ways[area.id][1] if secret_doors else ():
        found |= doors.reveal(delve, link)
    for feature in area.features:
        # A hidden trap, obstacle or goal is a later step of a challenge, which only it reveals.
        if hidden and feature.kind in ("scenery", "container", "curiosity"):
            found |= reveal(delve, feature)
        if traps and armed(delve, feature) and feature.id not in delve.world.examined:
            look(delve, feature)
            found = True
    return found


def reveal(delve: AnyDelve, feature: Feature) -> bool:
    if not feature.hidden or feature.id in delve.world.found:
        return False
    delve.world.found.add(feature.id)
    if delve.site.home[feature.id] == delve.state.area:
        delve.table.tell(
            events.Narrated(feature.seen) if feature.seen else events.Found(feature.name)
        )
    return True


def overcome(delve: AnyDelve, feature: Feature, actor: Hero | None = None) -> None:
    if feature.id not in delve.world.overcome:
        delve.world.overcome.add(feature.id)
        consequences.apply(delve, feature.reward, actor)


def armed(delve: AnyDelve, feature: Feature) -> bool:
    world = delve.world
    present = not feature.hidden or feature.id in world.found
    return feature.kind == "trap" and present and feature.id not in world.overcome


def spring_traps(delve: AnyDelve) -> None:
    """The party walks on past whatever it has not noticed."""
    here = delve.area
    for feature in here.features:
        if armed(delve, feature):
            spring(delve, feature)
            if delve.state.area != here.id:
                return


def spring(delve: AnyDelve, trap: Feature, victim: Hero | None = None) -> None:
    """A trap goes off once."""
    world = delve.world
    world.overcome.add(trap.id)
    world.examined.add(trap.id)
    world.found.add(trap.id)
    consequences.apply(delve, trap.sprung, victim)
