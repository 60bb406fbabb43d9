"""The dungeon's turn. It comes after each of the party's moves, and each step of a walk.

Rules spend time in the middle of their own business, so nothing here happens as it is spent.
"""

from undercroft.crawl import story_clock
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import factions, roaming


def catch_up(delve: Delve) -> bool:
    """True if the party has been told of something."""
    state, plot = delve.state, delve.plot
    if state.over or state.fight or state.phase in ("gathering", "setting-out"):
        return False
    if state.stage:
        if not delve.inside:
            return False
        state.stage, state.stirred = "", state.minutes  # a referee has skipped the road
    if state.goal_reached and not (delve.site.adventure.story.escape and delve.inside):
        return False
    told = len(delve.table.told)
    if plot.steps or delve.world.missed:
        story_clock.tick(delve)
    if state.phase == "dungeon" and not state.fights_due:
        since, state.stirred = state.stirred, state.minutes
        if state.minutes - since >= factions.LULL:
            factions.lull(delve)
        if (plot.patrols or delve.world.errands) and delve.anyone_able():
            roaming.advance(delve, since)
    return len(delve.table.told) > told


def on_paper(delve: Delve, minutes: int) -> None:
    """The clock and the patrols go on. No rules run, so the party is nowhere to be met."""
    state = delve.state
    phase, state.phase, state.stage = state.phase, "town", ""
    since, state.minutes = state.minutes, state.minutes + minutes
    story_clock.tick(delve)
    story_clock.tell_missed(delve, returning=False)
    roaming.advance(delve, since)
    state.phase, state.stirred = phase, state.minutes
