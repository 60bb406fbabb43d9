"""Creatures, short of fighting them: being noticed, talking, paying, sneaking and stealing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import BANDS
from undercroft.crawl import clock, events, remains, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, factions, reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Price, Target, aimed_move


def moves(delve: Delve, facing: Group | None) -> list[Move]:
    if not (here := surroundings.groups(delve)):
        return _looting(delve)
    offered = []
    for target, group in surroundings.targets(here):
        if facing is None or group is facing:
            offered += _moves_with(delve, target, group, bars=group is facing)
    return offered if facing else offered + _looting(delve)


def openers(delve: Delve) -> list[Move]:
    """For when no group bars the way."""
    offered = _looting(delve)
    if here := surroundings.groups(delve):
        strangers = [
            met for met in surroundings.targets(here) if met[1].id not in delve.world.examined
        ]
        offered[:0] = [_greeting(target, group) for target, group in strangers]
    return offered


def approach_moves(delve: Delve) -> list[Move]:
    """Likewise."""
    offered = []
    if here := surroundings.groups(delve):
        for target, group in surroundings.targets(here):
            offered += approaches.moves(delve, target, group)
    return offered


def _looting(delve: Delve) -> list[Move]:
    if not delve.world.fallen:
        return []
    fallen = surroundings.targets(fallen_here(delve))
    return [aimed_move("loot", known, loot, group) for known, group in fallen]


def fallen_here(delve: Delve) -> list[Group]:
    here = delve.state.area
    return [delve.site.groups[g] for g, area in delve.world.fallen.items() if area == here]


def _greeting(target: Target, group: Group) -> Move:
    verb = "talk" if group.mind in ("speaks", "foreign") else "approach"
    return aimed_move(verb, target, greet, group)


def _moves_with(delve: Delve, target: Target, group: Group, *, bars: bool) -> list[Move]:
    state, world = delve.state, delve.world
    offered: list[Move] = []

    def offer(verb: str, act: Callable[..., None], trial: Trial | None = None) -> None:
        if trial is None:
            offered.append(aimed_move(verb, target, act, group))
        elif prospect := delve.rules.trials.prospect(delve, trial):
            offered.append(
                prospect.onto(aimed_move(verb, target, act, group, trial, prospect.hero))
            )

    def bribe(verb: str, act: Callable[..., None], price: Price) -> None:
        move = aimed_move(verb, target, act, group, price.amount)
        move.about, move.price = (group.name, price.amount), price
        offered.append(move)

    edge, greeted = group.id in world.edges, group.id in world.examined
    if not greeted:
        offered.append(_greeting(target, group))
    offered += approaches.moves(delve, target, group)
    if bars and greeted:
        if group.parley and f"parley/{group.id}" not in world.attempted:
            step = BANDS.index(group.parley.band) + (not understands(delve, group))
            band = BANDS[min(step, len(BANDS) - 1)]
            offer("parley", _parley, Trial(group.parley.skill, band, "parley", edge=edge))
        if group.toll and state.coins >= (toll := delve.rules.exploring.toll(delve, group)):
            bribe("pay", _pay, Price(toll, "coins"))
    # The goal's own guardian is not bought off with a biscuit.
    hungry = group.mind == "animal" and delve.site.home.get(group.id) != delve.site.adventure.goal
    if bars and hungry and state.rations >= (meal := _meal(group)):
        bribe("feed", _feed, Price(meal, "rations"))
    if bars and group.id not in world.aware:
        band = BANDS[BANDS.index("moderate") - group.asleep + bool(remains.carried(delve))]
        offer("sneak", _sneak, Trial("stealth", band, "sneak", edge=edge))
    if not bars and f"loot/{group.id}" not in world.attempted:
        offer("steal", steal, Trial("sleight of hand", "moderate", "steal", edge=edge))
    offer("attack", _attack)
    return offered


def understands(delve: Delve, group: Group) -> bool:
    return group.mind != "foreign" or delve.with_trait("linguist") is not None


def _meal(group: Group) -> int:
    return 1 if group.threat == "weaker" else 2 if group.threat == "equal" else 4


def greet(delve: Delve, group: Group, *, unasked: bool = False) -> None:
    """What is done `unasked` goes untold if nothing comes of it."""
    world = delve.world
    world.examined.add(group.id)
    was_aware = group.id in world.aware
    world.aware.add(group.id)
    if group.id in delve.state.slipped:
        delve.state.slipped.remove(group.id)
    hail: events.Dealing = "hailed" if group.mind in ("speaks", "foreign") else "approached"
    if not understands(delve, group):
        delve.table.tell(events.GroupDid(group.name, "foreign"))
    elif not unasked or (group.greeting and hail == "hailed"):
        delve.table.tell(events.GroupDid(group.name, hail))
    if group.greeting:
        delve.table.tell(events.Narrated(group.greeting))
    elif not unasked:
        delve.table.tell(events.GroupDid(group.name, "silent"))
    delve.apply(group.on_greet)
    if group.attacks and not was_aware:
        reactions.react(delve, group)


def _passes(delve: Delve, group: Group, trial: Trial, hero: Hero) -> bool:
    trial.group = group
    return delve.rules.trials.attempt(delve, trial, hero)


def _parley(delve: Delve, group: Group, trial: Trial, hero: Hero) -> None:
    """A failure with stronger folk still leaves the party free to back away."""
    delve.world.attempted.add(f"parley/{group.id}")
    if _passes(delve, group, trial, hero):
        reactions.overcome(delve, group)
    elif surroundings.attitude(delve, group) == "hostile" and group.threat in ("weaker", "equal"):
        reactions.provoke(delve, group)
    else:
        delve.table.tell(events.GroupDid(group.name, "unmoved"))
    clock.spend_turn(delve)


def _pay(delve: Delve, group: Group, toll: int) -> None:
    delve.state.coins -= toll
    delve.table.tell(events.Paid(group.name, toll))
    reactions.overcome(delve, group)


def _feed(delve: Delve, group: Group, meal: int) -> None:
    delve.state.rations -= meal
    delve.world.aware.add(group.id)
    delve.table.tell(events.GroupDid(group.name, "fed"))
    reactions.slip_past(delve, group)


def _sneak(delve: Delve, group: Group, trial: Trial, hero: Hero) -> None:
    if _passes(delve, group, trial, hero):
        delve.table.tell(events.GroupDid(group.name, "sneaked"))
        reactions.slip_past(delve, group)
    else:
        reactions.rouse(delve, group)


def steal(delve: Delve, group: Group, trial: Trial, hero: Hero) -> None:
    if _passes(delve, group, trial, hero):
        _take_loot(delve, group, "robbed")
    else:
        delve.table.tell(events.GroupDid(group.name, "caught"))
        reactions.provoke(delve, group)


def _attack(delve: Delve, group: Group) -> None:
    factions.attacked(delve, group)
    reactions.provoke(delve, group, None if group.id in delve.world.aware else "foes")


def loot(delve: Delve, group: Group, *, unasked: bool = False) -> None:
    del delve.world.fallen[group.id]
    if not unasked or (group.loot and f"loot/{group.id}" not in delve.world.attempted):
        _take_loot(delve, group, "looted")


def _take_loot(delve: Delve, group: Group, how: Literal["robbed", "looted"]) -> None:
    if reactions.first_time(delve, "loot", group) and group.loot:
        delve.table.tell(events.GroupDid(group.name, how))
        delve.apply(group.loot)
    else:
        delve.table.tell(events.GroupDid(group.name, "poor"))
