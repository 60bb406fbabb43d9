"""What the party holds in common: coins, torches, food and things found."""

from collections import Counter
from collections.abc import Iterable, Sequence

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.crawl import events
from undercroft.crawl.delve import Delve


def gain(
    delve: Delve, items: Sequence[Item] = (), coins: int = 0, torches: int = 0, rations: int = 0
) -> None:
    """Treasure won. What is bought or given back goes to `stow`, and earns nothing."""
    state = delve.state
    items = [item for item in items if not delve.carries(item.id)]
    state.coins += coins
    state.torches += torches
    state.rations += rations
    if not delve.unread and (things := _named(delve, items, coins, torches, rations)):
        delve.table.tell(events.Gained(things))
    for item in items:
        stow(delve, item)
    if coins or items:
        delve.rules.fortunes.enriched(delve, coins, items)


def earn(delve: Delve, fee: int, worth: int) -> None:
    """The deed counts as a valuable of that `worth` would, though nobody can sell it."""
    delve.state.coins += fee
    delve.table.tell(events.FeeEarned(fee))
    deed = [Item(id="deed", name="the deed", kind="goods", value=worth)] if worth else []
    delve.rules.fortunes.enriched(delve, fee, deed)


def stow(delve: Delve, item: Item) -> None:
    if item.kind != "gear" or not delve.rules.fortunes.receive(delve, item):
        delve.world.pack.append(item)


def lose(
    delve: Delve, items: Iterable[str] = (), coins: int = 0, torches: int = 0, rations: int = 0
) -> None:
    """As much of this as the party has."""
    state = delve.state
    lost = [item for item_id in items if (item := take(delve, item_id))]
    coins, torches = min(coins, state.coins), min(torches, state.torches)
    rations = min(rations, state.rations)
    state.coins -= coins
    state.torches -= torches
    state.rations -= rations
    if things := _named(delve, lost, coins, torches, rations):
        delve.table.tell(events.Lost(things))


def take(delve: Delve, item_id: str) -> Item | None:
    """Out of the pack, without a word."""
    for index, item in enumerate(delve.world.pack):
        if item.id == item_id:
            return delve.world.pack.pop(index)
    return None


def _named(
    delve: Delve, items: Sequence[Item], coins: int, torches: int, rations: int
) -> tuple[str, ...]:
    names = Counter([item.name for item in items]) if items else {}
    things = [name if count == 1 else f"{name} (×{count})" for name, count in names.items()]
    if coins:
        things.append(delve.rules.reference.money(coins))
    if torches:
        things.append(english.counted(torches, "torch", "torches"))
    if rations:
        things.append(english.counted(rations, "ration"))
    return tuple(things)
