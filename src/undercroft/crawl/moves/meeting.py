"""Creatures, short of fighting them: being noticed, talking, paying, sneaking and stealing."""

from collections.abc import Callable
from typing import Literal

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import BANDS, Attitude
from undercroft.crawl import clock, consequences, events, surroundings, triggers
from undercroft.crawl.delve import AnyDelve
from undercroft.crawl.moves import approaches, fighting
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move


def encounter(delve: AnyDelve) -> None:
    """The party has just come upon whoever is here."""
    for group in surroundings.groups(delve):
        meet(delve, group)
        if group.id not in delve.world.aware:
            if group.asleep or not delve.rules.exploring.noticed(delve, group):
                if surroundings.opposes(delve, group):
                    delve.table.tell(events.GroupDid(group.name, "unaware"))
                continue
            delve.world.aware.add(group.id)
        _react(delve, group)


def meet(delve: AnyDelve, group: Group) -> None:
    if _first_time(delve, "met", group):
        delve.table.tell(events.Met(tuple(kind.name for kind in group.members)))


def _react(delve: AnyDelve, group: Group) -> None:
    if not surroundings.opposes(delve, group):
        return
    if group.attacks and surroundings.attitude(delve, group) == "hostile":
        fighting.provoke(delve, group)
    else:
        delve.table.tell(events.GroupDid(group.name, "bars"))


def describe(delve: AnyDelve, *, unseen: bool = False) -> None:
    for group in surroundings.groups(delve):
        delve.table.tell(events.GroupDid(group.name, "unseen" if unseen else "here"))


def visit(delve: AnyDelve, group: Group) -> None:
    """Wanderers come upon the party. They are new ones each time."""
    world = delve.world
    for memory in (world.gone, world.overcome, world.examined):
        memory.discard(group.id)
    world.attitudes.pop(group.id, None)
    world.attempted.discard(f"parley/{group.id}")
    world.aware.add(group.id)
    delve.state.visitor = group.id
    meet(delve, group)
    delve.table.tell(
        events.Narrated(group.seen) if group.seen else events.GroupDid(group.name, "comes")
    )
    _react(delve, group)


def noise(delve: AnyDelve) -> None:
    """It carries to the next room or fork in every direction."""
    state, world = delve.state, delve.world
    if state.phase != "dungeon":
        return
    for link in delve.site.links_at[state.area]:
        for area in surroundings.ahead(delve, link, state.area):
            world.aware.update(group.id for group in area.groups)
    for group in surroundings.groups(delve):
        if group.id not in world.aware:
            rouse(delve, group)
    triggers.fire(delve, "noise")


def rouse(delve: AnyDelve, group: Group) -> None:
    """A group that is here notices the party."""
    delve.world.aware.add(group.id)
    if group.id in delve.state.slipped:
        delve.state.slipped.remove(group.id)
    delve.table.tell(events.GroupDid(group.name, "roused"))
    _react(delve, group)


def sway(delve: AnyDelve, target: str, attitude: Attitude) -> None:
    """Change the attitude of a group, or of all of a faction's."""
    for group in delve.site.groups.values():
        # Peace with a whole faction does not cool those of it who are friends already.
        warmer = attitude == "neutral" and surroundings.attitude(delve, group) == "friendly"
        if target == group.id or (target == group.faction and not warmer):
            delve.world.attitudes[group.id] = attitude
            if attitude == "hostile":
                delve.world.overcome.discard(group.id)
    for group in surroundings.groups(delve):
        if target in (group.id, group.faction):
            delve.table.tell(events.GroupDid(group.name, surroundings.attitude(delve, group)))


def overcome(delve: AnyDelve, group: Group, how: Literal["fight", "wits"] = "wits") -> None:
    """It bars the way no longer."""
    if how == "wits" and group in surroundings.groups(delve) and surroundings.opposes(delve, group):
        delve.table.tell(events.GroupDid(group.name, "yields"))
    delve.world.overcome.add(group.id)
    if delve.state.visitor == group.id:
        delve.state.visitor = None
    _credit(delve, group, how)
    if _first_time(delve, "reward", group):
        consequences.apply(delve, group.reward)


def dismiss(delve: AnyDelve, group: Group) -> None:
    if group in surroundings.groups(delve):
        delve.table.tell(events.GroupDid(group.name, "gone"))
    delve.world.gone.add(group.id)
    overcome(delve, group)


def slip_past(delve: AnyDelve, group: Group) -> None:
    """It pays the party no heed until the party leaves."""
    if delve.state.visitor == group.id:
        delve.state.visitor = None
    else:
        delve.state.slipped.append(group.id)
    _credit(delve, group, "stealth")


def _credit(delve: AnyDelve, group: Group, how: Literal["fight", "wits", "stealth"]) -> None:
    if group.id in delve.site.home and _first_time(delve, "credit", group):
        delve.rules.fortunes.overcame(delve, group, how)


def _first_time(delve: AnyDelve, what: str, group: Group) -> bool:
    key = f"{what}/{group.id}"
    first = key not in delve.world.attempted
    delve.world.attempted.add(key)
    return first


def moves(delve: AnyDelve, facing: Group | None) -> list[Move]:
    offered = []
    for handle, group in approaches.handles(surroundings.groups(delve)):
        if facing is None or group is facing:
            offered += _moves_with(delve, handle, group, bars=group is facing)
    if facing is None and delve.world.fallen:
        here = delve.state.area
        fallen = [delve.site.groups[g] for g, area in delve.world.fallen.items() if area == here]
        offered += (
            Move(f"loot:{handle}", "loot", (group.name,), group.name, act=_loot, args=(group,))
            for handle, group in approaches.handles(fallen)
        )
    return offered


def _moves_with(delve: AnyDelve, handle: str, group: Group, *, bars: bool) -> list[Move]:
    state, world, name = delve.state, delve.world, group.name
    offered: list[Move] = []

    def offer(verb: str, act: Callable[..., None], *about: int, trial: Trial | None = None) -> None:
        move = Move(f"{verb}:{handle}", verb, (name, *about), name, act=act, args=(group, *about))
        if trial:
            prospect = delve.rules.trials.prospect(delve, trial)
            if prospect is None:
                return
            move.chance, move.note, move.costs = prospect.chance, prospect.note, prospect.costs
            move.args = (group, trial, prospect.hero)
        offered.append(move)

    edge, greeted = group.id in world.edges, group.id in world.examined
    if not greeted:
        offer("talk" if group.mind in ("speaks", "foreign") else "approach", _greet)
    offered += approaches.moves(delve, handle, group)
    if bars and greeted:
        if group.parley and f"parley/{group.id}" not in world.attempted:
            step = BANDS.index(group.parley.band) + (not understands(delve, group))
            band = BANDS[min(step, len(BANDS) - 1)]
            offer("parley", _parley, trial=Trial(group.parley.skill, band, "parley", edge=edge))
        if group.toll and state.coins >= (toll := delve.rules.exploring.toll(delve, group)):
            offer("pay", _pay, toll)
    # The goal's own guardian is not bought off with a biscuit.
    hungry = group.mind == "animal" and delve.site.home.get(group.id) != delve.site.adventure.goal
    if bars and hungry and state.rations >= (meal := _meal(group)):
        offer("feed", _feed, meal)
    if bars and group.id not in world.aware:
        band = "easy" if group.asleep else "moderate"
        offer("sneak", _sneak, trial=Trial("stealth", band, "sneak", edge=edge))
    if not bars and f"loot/{group.id}" not in world.attempted:
        offer("steal", steal, trial=Trial("sleight of hand", "moderate", "steal", edge=edge))
    offer("attack", _attack)
    return offered


def understands(delve: AnyDelve, group: Group) -> bool:
    return group.mind != "foreign" or delve.with_trait("linguist") is not None


def _meal(group: Group) -> int:
    return 1 if group.threat == "weaker" else 2 if group.threat == "equal" else 4


def _greet(delve: AnyDelve, group: Group) -> None:
    world = delve.world
    world.examined.add(group.id)
    was_aware = group.id in world.aware
    world.aware.add(group.id)
    if group.id in delve.state.slipped:
        delve.state.slipped.remove(group.id)
    hail = "hailed" if group.mind in ("speaks", "foreign") else "approached"
    delve.table.tell(events.GroupDid(group.name, hail if understands(delve, group) else "foreign"))
    if group.greeting:
        delve.table.tell(events.Narrated(group.greeting))
    else:
        delve.table.tell(events.GroupDid(group.name, "silent"))
    consequences.apply(delve, group.on_greet)
    if group.attacks and not was_aware:
        _react(delve, group)


def _passes(delve: AnyDelve, group: Group, trial: Trial, hero: Hero) -> bool:
    trial.group = group
    return delve.rules.trials.attempt(delve, trial, hero)


def _parley(delve: AnyDelve, group: Group, trial: Trial, hero: Hero) -> None:
    """A failure with stronger folk still leaves the party free to back away."""
    delve.world.attempted.add(f"parley/{group.id}")
    if _passes(delve, group, trial, hero):
        overcome(delve, group)
    elif surroundings.attitude(delve, group) == "hostile" and group.threat in ("weaker", "equal"):
        fighting.provoke(delve, group)
    else:
        delve.table.tell(events.GroupDid(group.name, "unmoved"))
    clock.spend_turn(delve)


def _pay(delve: AnyDelve, group: Group, toll: int) -> None:
    delve.state.coins -= toll
    delve.table.tell(events.Paid(group.name, toll))
    overcome(delve, group)


def _feed(delve: AnyDelve, group: Group, meal: int) -> None:
    delve.state.rations -= meal
    delve.world.aware.add(group.id)
    delve.table.tell(events.GroupDid(group.name, "fed"))
    slip_past(delve, group)


def _sneak(delve: AnyDelve, group: Group, trial: Trial, hero: Hero) -> None:
    if _passes(delve, group, trial, hero):
        delve.table.tell(events.GroupDid(group.name, "sneaked"))
        slip_past(delve, group)
    else:
        rouse(delve, group)


def steal(delve: AnyDelve, group: Group, trial: Trial, hero: Hero) -> None:
    if _passes(delve, group, trial, hero):
        _take_loot(delve, group, "robbed")
    else:
        delve.table.tell(events.GroupDid(group.name, "caught"))
        fighting.provoke(delve, group)


def _attack(delve: AnyDelve, group: Group) -> None:
    fighting.provoke(delve, group, None if group.id in delve.world.aware else "foes")


def _loot(delve: AnyDelve, group: Group) -> None:
    del delve.world.fallen[group.id]
    _take_loot(delve, group, "looted")


def _take_loot(delve: AnyDelve, group: Group, how: str) -> None:
    if _first_time(delve, "loot", group) and group.loot:
        delve.table.tell(events.GroupDid(group.name, how))
        consequences.apply(delve, group.loot)
    else:
        delve.table.tell(events.GroupDid(group.name, "poor"))
