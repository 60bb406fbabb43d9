"""Lighting torches and putting them out, and light by magic."""

from undercroft.crawl import clock, describing, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.engine.choices import Move, Phrase

SUBJECT = Phrase("light")


def moves(delve: Delve) -> list[Move]:
    state = delve.state
    if state.torch_lit:
        return [_DOUSE]
    if can_light(delve):
        return [Move("light", "light", subject=SUBJECT, act=light_torch)]
    if delve.area.lit and not (state.torches or state.torch_left) and surroundings.quiet(delve):
        return [Move("brand", "brand", subject=SUBJECT, act=_take_brand)]
    return []


def can_light(delve: Delve) -> bool:
    state = delve.state
    return bool(state.torch_left or state.torches) and delve.rules.exploring.can_carry_light(delve)


def light_torch(delve: Delve) -> None:
    state = delve.state
    if not state.torch_left:
        state.torches -= 1
        state.torch_left = delve.rules.exploring.torch_minutes
    state.torch_lit = True
    delve.table.tell(events.Happened("torch-lit"))
    describing.see_if_possible(delve)


def glow(delve: Delve, minutes: int) -> None:
    """Light by magic."""
    delve.state.glow_until = delve.state.minutes + minutes
    describing.see_if_possible(delve)


def douse(delve: Delve) -> None:
    if delve.state.torch_lit:
        delve.state.torch_lit = False
        delve.table.tell(events.Happened("torch-out"))


def _take_brand(delve: Delve) -> None:
    delve.state.torches += 1
    delve.table.tell(events.Happened("brand"))
    clock.spend_turn(delve)


_DOUSE = Move("douse", "douse", subject=SUBJECT, act=douse)
