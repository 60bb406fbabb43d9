"""Doors: trying, unlocking, picking, forcing and listening at them."""

from __future__ import annotations

from collections.abc import Callable

from undercroft import english
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Tag
from undercroft.crawl import clock, events, layout, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Barrier, Hero
from undercroft.engine.choices import About, Move, Phrase, Price, Target

SUBJECT = Phrase("doors")
BATTERING_MINUTES = 30
TAGS: dict[str, tuple[Tag, ...]] = {
    "stuck": ("wood", "heavy"),
    "locked": ("wood", "lock"),
    "portcullis": ("metal", "heavy", "narrow"),
}
"""What each door that can be forced is made of."""
_HURTS_TO_BATTER = ("very difficult", "heroic")
_LISTEN = Trial("search", "easy", "listen")


def moves(
    delve: Delve, way: Target, link: Link, barrier: Barrier | None, about: About
) -> list[Move]:
    """All but walking through. Battering needs no roll, so no such door can end an adventure."""
    offered, attempted = [], delve.world.attempted

    def offer(verb: str, act: Callable[..., None], *args: object) -> Move:
        move = Move(f"{verb}:{way.id}", verb, about, SUBJECT, target=way, act=act, args=args)
        offered.append(move)
        return move

    if barrier in TAGS and not surroundings.has_keys(delve, link, barrier):
        trials = [Trial("lifting", link.band, "force", TAGS[barrier])]
        if barrier == "locked":
            trials.insert(0, Trial("lockpicking", link.band, "pick", TAGS[barrier]))
        for trial in trials:
            untried = f"{trial.purpose}/{link.id}" not in attempted
            if untried and (prospect := delve.rules.trials.prospect(delve, trial)):
                prospect.onto(offer(trial.purpose, _work_at, link, trial, prospect.hero))
        batter = offer("batter", _batter, link)
        batter.actor, batter.price = delve.foremost().id, Price(BATTERING_MINUTES, "minutes")
        batter.costs = (batter.actor,) if link.band in _HURTS_TO_BATTER else ()
    if (
        link.kind != "opening"
        and link.beyond(delve.state.area) not in delve.world.entered
        and f"listen/{link.id}" not in attempted
        and not delve.ruled("no-hearing")
    ):
        offer("listen", _listen, link)
    return offered


def shut(delve: Delve) -> list[tuple[str, Link, tuple[Tag, ...]]]:
    """The exits here that are known to be shut, and that magic or muscle could open."""
    here = delve.state.area
    if not (delve.world.doors or delve.places[delve.area.id].has_doors):
        return []
    return [
        (exit_id, link, TAGS[barrier])
        for exit_id, link in surroundings.exits(delve, here)
        if (barrier := surroundings.known_barrier(delve, link, here)) in TAGS
    ]


def get_through(delve: Delve, link: Link) -> bool:
    """Try the way, with its keys if the party has them."""
    barrier = surroundings.barrier(delve, link, delve.state.area)
    if barrier is None:
        return True
    delve.world.examined.add(link.id)
    way = layout.way_name(link)
    if surroundings.has_keys(delve, link, barrier):
        delve.world.doors[link.id] = "open"
        keys = english.listed(delve.site.items[key].name for key in link.keys)
        delve.table.tell(events.DoorOpened(way, keys, "unlocked"))
        return True
    delve.table.tell(events.DoorTried(way, barrier))
    return False


def _work_at(delve: Delve, link: Link, trial: Trial, hero: Hero) -> None:
    delve.world.attempted.add(f"{trial.purpose}/{link.id}")
    way, picking = layout.way_name(link), trial.purpose == "pick"
    if delve.rules.trials.attempt(delve, trial, hero):
        delve.world.doors[link.id] = "open"
        delve.table.tell(events.DoorOpened(way, hero.name, "picked" if picking else "forced"))
    else:
        delve.table.tell(events.DoorTried(way, "holds"))
    if not picking:
        reactions.noise(delve)
    clock.spend_turn(delve)


def _batter(delve: Delve, link: Link) -> None:
    hero = delve.foremost()
    delve.world.doors[link.id] = "open"
    delve.table.tell(events.DoorOpened(layout.way_name(link), hero.name, "battered"))
    if link.band in _HURTS_TO_BATTER:
        delve.rules.fortunes.harm(delve, [hero], Harm())
    reactions.noise(delve)
    clock.spend(delve, BATTERING_MINUTES)


def _listen(delve: Delve, link: Link) -> None:
    """The test is made whatever is there, and silence sounds the same as a failure."""
    here, trials = delve.state.area, delve.rules.trials
    delve.world.attempted.add(f"listen/{link.id}")
    prospect = trials.prospect(delve, _LISTEN)
    sounds = []
    if prospect and trials.attempt(delve, _LISTEN, prospect.hero):
        sounds = [
            english.sentence(group.sound or ("Snoring" if group.asleep else "Something is moving"))
            for area in surroundings.ahead(delve, link, here)
            for group in surroundings.groups_in(delve, area.id)
        ]
    delve.table.tell(events.Heard(delve.site.heading(link, here), " ".join(sounds) or "Nothing."))
    clock.spend_turn(delve)


def reveal(delve: Delve, link: Link) -> bool:
    """Find a secret door. False if there was nothing to find."""
    if not link.secret or link.id in delve.world.found:
        return False
    delve.world.found.add(link.id)
    if delve.inside in (link.a, link.b):
        delve.table.tell(events.FoundDoor(delve.site.heading(link, delve.state.area)))
    return True


def throw_open(delve: Delve, link: Link) -> None:
    reveal(delve, link)
    delve.world.doors[link.id] = "open"
    if _in_sight(delve, link):
        delve.world.examined.add(link.id)
        delve.table.tell(events.DoorOpened(layout.way_name(link), "", "opened"))


def close(delve: Delve, link: Link, *, forceable: bool) -> None:
    delve.world.doors[link.id] = "jammed" if forceable else "blocked"
    delve.world.attempted.discard(f"force/{link.id}")
    if _in_sight(delve, link):
        delve.world.examined.add(link.id)
        delve.table.tell(events.DoorClosed(delve.site.heading(link, delve.state.area)))
    else:
        delve.world.examined.discard(link.id)


def _in_sight(delve: Delve, link: Link) -> bool:
    exits = surroundings.exits(delve, delve.inside) if delve.inside else ()
    return any(link is way for _, way in exits)
