"""What pickpockets, thieves and brigands take, and getting it back."""

from undercroft.crawl.toolkit import REFEREE, Condition, inventory
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Noted, Suffered, Won
from undercroft.rulesets.realms.fight.state import Creature, Delve
from undercroft.rulesets.realms.kit.money import GOLD

SPECIALS = {"pilfer": 1, "steal": 1, "rob": 2}
"""How many objects, or dice of gold, each takes."""


def steal(delve: Delve, thief: Creature, hero: Adventurer, special: str) -> None:
    """Only loose things go: never what is worn or wielded, nor anything that the quest needs."""
    state, table, count = delve.state, delve.table, SPECIALS[special]
    goods = [item for item in delve.world.pack if item.kind == "goods" and item.pounds < 10]
    wonders = [wonder for wonder in hero.wonders if wonder.kind != "ring"]
    objects = bool(goods or wonders)
    if objects and state.coins:
        objects = table.roll("theft", audience=REFEREE)[0] <= 2
        table.tell(Noted("steals-things" if objects else "steals-coins", thief.name), REFEREE)
    if objects:
        for wonder in wonders[:count]:
            hero.wonders.remove(wonder)
            thief.wonders.append(wonder)
            table.tell(Suffered("steals", thief.name, str(wonder)))
        for item in goods[: max(0, count - len(wonders))]:
            inventory.take(delve, item.id)
            thief.goods.append(item)
            table.tell(Suffered("steals", thief.name, item.name))
    elif state.coins:
        coins = min(state.coins, GOLD * sum(table.roll("gold", count)))
        state.coins -= coins
        thief.coins += coins
        table.tell(Suffered("steals-coins", thief.name, count=coins))
    if special == "pilfer" and not thief.condition("making off"):
        thief.conditions.append(Condition("making off"))


def recover(delve: Delve, thief: Creature) -> None:
    if thief.coins or thief.goods or thief.wonders:
        delve.state.coins += thief.coins
        delve.world.pack += thief.goods
        delve.foremost().wonders += thief.wonders
        delve.table.tell(Won("recovered-loot", thief.name))


def takings(thief: Creature) -> int:
    """In coin, since a thief who is left in peace soon sells the rest."""
    return thief.coins + sum(i.value for i in thief.goods) + sum(w.value for w in thief.wonders)


def stash(delve: Delve, group: str, coins: int) -> None:
    if coins:
        delve.records.stashes[group] = delve.records.stashes.get(group, 0) + coins


def recover_stash(delve: Delve, group: str) -> None:
    if coins := delve.records.stashes.pop(group, 0):
        delve.state.coins += coins
        delve.table.tell(Won("recovered-stash", count=coins))
