"""The story's clock: steps that come with time, wherever the party is."""

from undercroft.adventure.effects import OFF_STAGE
from undercroft.adventure.story import ClockStep
from undercroft.crawl import events, triggers
from undercroft.crawl.delve import Delve


def running(delve: Delve) -> bool:
    return bool(delve.plot.steps and delve.house.get("clock", True))


def due(delve: Delve, step: ClockStep) -> int:
    """The minute at which it comes, as things stand. Time starts when the party first goes in."""
    return step.minutes + delve.state.delay


def tick(delve: Delve) -> None:
    state, world = delve.state, delve.world
    if world.missed and delve.inside:
        tell_missed(delve)
    for step in delve.plot.steps if running(delve) else ():
        if step.id in world.steps:
            continue
        if state.minutes < due(delve, step) or state.over:
            return
        world.steps[step.id] = max(0, due(delve, step))
        if triggers.met(delve, step.needs):
            _strike(delve, step)


def _strike(delve: Delve, step: ClockStep) -> None:
    if delve.inside:
        delve.table.tell(events.SignSeen(step.sign))
    triggers.set_flag(delve, step.id)
    for effect in step.effects:
        # It is not the party's doing, so what it clears away gives no reward.
        delve.stage((effect,), seen=bool(delve.inside) and effect.do not in OFF_STAGE)


def tell_missed(delve: Delve, *, returning: bool = True) -> None:
    missed, delve.world.missed = delve.world.missed, []
    signs = [step.sign for step in delve.plot.steps if step.id in missed]
    if signs and returning:
        delve.table.tell(events.Happened("meanwhile"))
    for sign in signs:
        delve.table.tell(events.SignSeen(sign))
    for flag in missed:
        triggers.fire(delve, "flag", flag)
