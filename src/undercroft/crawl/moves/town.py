"""Leaving the dungeon for town, and going back."""

from typing import Literal

from undercroft.adventure.contents import Item
from undercroft.adventure.outing import PREFIX
from undercroft.crawl import (
    clock,
    describing,
    endings,
    events,
    inventory,
    party,
    remains,
    torches,
)
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import journeying, reactions, travelling
from undercroft.crawl.shops import MARKET
from undercroft.engine.choices import Move, Phrase, Price

Supply = Literal["torches", "rations"]
_BUNDLES: dict[Supply, int] = {"torches": 3, "rations": 7}
"""Each torch, and each day's food, is listed at one coin."""


def way_out(delve: Delve, held_back: bool) -> list[Move]:
    state = delve.state
    if state.area not in delve.site.ways_out or (held_back and state.came_by):
        return []
    if delve.shut_in or not party.together(delve):
        return []
    if state.goal_reached:
        return [Move("leave", "leave", (), travelling.SUBJECT, act=endings.finish, args=("won",))]
    return [Move("town", "town", (), travelling.SUBJECT, act=set_out, args=("road-out",))]


def set_out(delve: Delve, phase: Literal["road-out", "road-back"] = "road-out") -> None:
    """Also the way for magic to take the party to town from anywhere."""
    state, town = delve.state, delve.rules.town
    if phase == "road-back":
        town.depart(delve)
    state.phase, state.slipped, state.visitor, state.torch_lit = phase, [], None, False
    delve.table.tell(events.Happened(phase))
    group = town.journey(delve)
    # Those whom a campaign puts on the road are met once, on the way from home.
    if group and not group.id.startswith(PREFIX) and delve.anyone_able():
        reactions.visit(delve, group)


def arrive(delve: Delve) -> None:
    """At the end of the road, whichever end it is."""
    state, outing = delve.state, delve.site.adventure.outing
    state.visitor, state.hunted = None, False
    if state.phase == "road-out":
        state.phase = "town"
        delve.table.tell(events.Entered("", (outing and outing.halt) or "Town"))
        remains.bring_home(delve)
        delve.rules.town.arrive(delve)
        if state.goal_reached:
            endings.finish(delve, "won")
        return
    if state.phase == "setting-out":
        journeying.begin(delve)
        if outing and state.stage:
            return
    elif outing and state.stage and not journeying.go_on(delve, outing):
        return
    if delve.shut_in:
        delve.table.tell(events.Happened("shut-in"))
    if torches.can_light(delve):
        torches.light_torch(delve)
    ways_out = delve.site.ways_out
    travelling.enter(delve, state.area if state.area in ways_out else delve.site.adventure.entrance)


def moves(delve: Delve) -> list[Move]:
    state, world, town = delve.state, delve.world, delve.rules.town
    outing, back = delve.site.adventure.outing, (Phrase("go-back"),)
    offered = [Move("return", "return", back, travelling.SUBJECT, act=set_out, args=("road-back",))]
    if outing and state.stage:
        offered = journeying.home_moves(delve, outing)
    rumours = (clue for clue in delve.site.adventure.story.rumours if clue not in world.clues)
    if rumour := next(rumours, None):
        offered.append(Move("rumours", "rumours", (), Phrase("inn"), act=_gossip, args=(rumour,)))
    if goods := [item for item in world.pack if item.kind == "goods" and item.value]:
        offered.append(Move("sell", "sell", (len(goods),), MARKET, act=_sell, args=(goods,)))
    for what, count in _BUNDLES.items():
        listed = (count * outing.prices + 50) // 100 if outing else count
        if state.coins >= (price := town.asking_price(delve, listed)):
            buy = Move(f"buy:{what}", f"buy-{what}", (count, price), MARKET, act=_buy)
            buy.price, buy.args = Price(price, "coins"), (what, count, price)
            offered.append(buy)
    return [*offered, *town.moves(delve), *party.replacements(delve)]


def _gossip(delve: Delve, rumour: str) -> None:
    delve.table.tell(events.Happened("gossip"))
    describing.learn(delve, rumour)
    clock.spend(delve, 60)


def _sell(delve: Delve, goods: list[Item]) -> None:
    outing = delve.site.adventure.outing
    for item in goods:
        price = delve.rules.town.price(delve, item) * (outing.fetches if outing else 100) // 100
        inventory.take(delve, item.id)
        delve.state.coins += price
        delve.table.tell(events.Sold(item.name, price))


def _buy(delve: Delve, what: Supply, count: int, price: int) -> None:
    delve.state.coins -= price
    if what == "torches":
        delve.state.torches += count
    else:
        delve.state.rations += count
    delve.table.tell(events.Bought(what, count, coins=price))
