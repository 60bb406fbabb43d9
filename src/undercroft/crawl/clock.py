"""Time, and the light that it burns."""

from undercroft.crawl import events, surroundings, triggers
from undercroft.crawl.delve import AnyDelve
from undercroft.crawl.moves import travelling
from undercroft.engine.choices import Move

SUBJECT = "Light"


def spend(delve: AnyDelve, minutes: int, *, burning: bool = True) -> None:
    state = delve.state
    was_glowing = state.glow_until > state.minutes
    state.minutes += minutes
    if burning and state.torch_lit and state.phase == "dungeon" and not delve.area.lit:
        _burn(delve, minutes)
    if was_glowing and state.glow_until <= state.minutes:
        delve.table.tell(events.Happened("glow-fades"))
    for hero in state.heroes:
        if hero.conditions and hero.living:
            for condition in [c for c in hero.conditions if 0 < c.until <= state.minutes]:
                delve.rules.fortunes.recover(delve, hero, condition)
    delve.rules.fortunes.time_passes(delve, minutes)
    triggers.fire(delve, "time")


def spend_turn(delve: AnyDelve) -> None:
    spend(delve, delve.rules.exploring.turn_minutes)


def _burn(delve: AnyDelve, minutes: int) -> None:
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


def moves(delve: AnyDelve) -> list[Move]:
    state = delve.state
    if state.torch_lit:
        return [Move("douse", "douse", subject=SUBJECT, act=douse)]
    if can_light(delve):
        return [Move("light", "light", subject=SUBJECT, act=light_torch)]
    if delve.area.lit and not (state.torches or state.torch_left) and surroundings.quiet(delve):
        return [Move("brand", "brand", subject=SUBJECT, act=_take_brand)]
    return []


def can_light(delve: AnyDelve) -> bool:
    state = delve.state
    return bool(state.torch_left or state.torches) and delve.rules.exploring.can_carry_light(delve)


def light_torch(delve: AnyDelve) -> None:
    state = delve.state
    if not state.torch_left:
        state.torches -= 1
        state.torch_left = delve.rules.exploring.torch_minutes
    state.torch_lit = True
    delve.table.tell(events.Happened("torch-lit"))
    travelling.see_if_possible(delve)


def glow(delve: AnyDelve, minutes: int) -> None:
    """Light by magic."""
    delve.state.glow_until = delve.state.minutes + minutes
    travelling.see_if_possible(delve)


def douse(delve: AnyDelve) -> None:
    if delve.state.torch_lit:
        delve.state.torch_lit = False
        delve.table.tell(events.Happened("torch-out"))


def _take_brand(delve: AnyDelve) -> None:
    delve.state.torches += 1
    delve.table.tell(events.Happened("brand"))
    spend_turn(delve)
