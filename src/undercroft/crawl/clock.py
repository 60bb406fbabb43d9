"""Time, and the light that it burns."""

from undercroft.crawl import events, triggers
from undercroft.crawl.delve import Delve


def spend(delve: Delve, minutes: int, *, burning: bool = True) -> None:
    state = delve.state
    was_glowing = state.glow_until > state.minutes
    state.minutes += minutes
    if state.stage:
        state.began += minutes
        state.delay += minutes
    if burning and state.torch_lit and state.phase == "dungeon" and not delve.area.lit:
        _burn(delve, minutes)
    if was_glowing and state.glow_until <= state.minutes:
        delve.table.tell(events.Happened("glow-fades"))
    for hero in state.heroes:
        for condition in hero.conditions and hero.conditions[:]:
            if 0 < condition.until <= state.minutes and hero.living:
                delve.rules.fortunes.recover(delve, hero, condition)
    delve.rules.fortunes.time_passes(delve, minutes)
    triggers.fire(delve, "time")


def spend_turn(delve: Delve) -> None:
    spend(delve, delve.rules.exploring.turn_minutes)


def _burn(delve: Delve, minutes: int) -> None:
    """Each torch is lit from the last. In a lit area the party spares it."""
    state = delve.state
    state.torch_left -= minutes
    while state.torch_left <= 0 and state.torches:
        state.torches -= 1
        state.torch_left += delve.rules.exploring.torch_minutes
        delve.table.tell(events.Happened("next-torch" if state.torches else "last-torch"))
    if state.torch_left <= 0:
        state.torch_left, state.torch_lit = 0, False
        delve.table.tell(events.Happened("no-torch"))
