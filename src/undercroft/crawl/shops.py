"""Buying things and paying for services. The rule set says what there is, and at what price."""

from collections.abc import Callable, Iterable

from undercroft.crawl.delve import Delve
from undercroft.crawl.state import H
from undercroft.engine.choices import About, Move, Option, Phrase, Price, Words, yes_or_no

MARKET = Phrase("market")


def visits(delve: Delve, shop: Callable[..., None]) -> list[Move]:
    """A move for each character to go shopping: `shop(delve, hero)`."""
    return [
        Move(f"shop:{hero.id}", "shop", (hero.name,), MARKET, who=hero.id, act=shop, args=(hero,))
        for hero in delve.able()
    ]


def ware(key: str, name: str, price: int | str, shelf: Words = "", note: Words = "") -> Option:
    """`price` is in coins, or else in the rule set's own words."""
    cost = Price(price, "coins") if isinstance(price, int) else None
    return Option(key, "ware", (name, price), shelf, note, price=cost)


def service(
    key: str, about: About, subject: Words, fee: int, work: Callable[..., None], *args: object
) -> Move:
    """It takes the fee, and then does `work(delve, *args, fee)`. The verb begins its key."""
    verb, price = key.partition(":")[0], Price(fee, "coins")
    return Move(key, verb, (*about, fee), subject, price=price, act=pay, args=(fee, work, *args))


def pay(delve: Delve, fee: int, work: Callable[..., None], *args: object) -> None:
    delve.state.coins -= fee
    work(delve, *args, fee)


def offer_last_cures(delve: Delve, sick: Iterable[H], fee: int, cure: Callable[..., None]) -> None:
    """At the end of an adventure, to each who would carry a sickness into the next."""
    for hero in sick:
        question = yes_or_no("last-cure", (hero.name, fee), hero.id, standing=False)
        if delve.state.coins >= fee and delve.table.confirm(question):
            pay(delve, fee, cure, hero)
