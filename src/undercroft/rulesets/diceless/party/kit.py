"""What characters carry and wear, and whose hands are full."""

from collections.abc import Sequence

import msgspec

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.adventure.vocabulary import ATTRIBUTE_OF, Skill
from undercroft.crawl.toolkit import Option, Phrase, Question, clock, from_plain, inventory
from undercroft.errors import RuleError
from undercroft.rulesets.diceless.adventurer import (
    MOST_COINS,
    MOST_ITEMS,
    RATIONS,
    TORCHES,
    Adventurer,
    Gear,
)
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, TALENTS, PowerName
from undercroft.rulesets.diceless.events import Did, Suffered
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.party.paper import gear_fault


def read_gear(item: Item) -> Gear:
    try:
        gear = from_plain(item.numbers, Gear)
        fault = gear_fault(gear)
    except msgspec.MsgspecError as error:
        fault = str(error)
    if fault:
        raise RuleError(f"The item {item.id!r} cannot be used under Diceless Dungeons: {fault}.")
    return gear


def best_bearer(heroes: Sequence[Adventurer], gear: Gear) -> Adventurer | None:
    kind = gear.article.kind

    def claim(hero: Adventurer) -> tuple[bool, bool, bool, int]:
        light_footed = any(TALENTS[talent].unarmoured for talent in hero.talents)
        return (
            hero.may_use(gear.key) and (kind != "scroll" or "Bookish" in hero.talents),
            hero.intact(kind) is None or (gear.bonus > 0 and hero.rank == "front"),
            light_footed == (gear.key == "libation") or kind not in ("armour", "shield", "potion"),
            -len(hero.gear),
        )

    bearer = max((hero for hero in heroes if len(hero.gear) < MOST_ITEMS), key=claim, default=None)
    return (
        bearer
        if bearer and (bearer.may_use(gear.key) or kind not in ("armour", "shield"))
        else None
    )


_TOOLS = {
    skill: {key for key, kind in GEAR_KINDS.items() if skill in kind.skills}
    for skill in ATTRIBUTE_OF
}


def tool_for(delve: Delve, hero: Adventurer, skill: Skill) -> Gear | None:
    for gear in hero.gear:
        if gear.key in _TOOLS[skill] and usable(delve, hero, gear):
            return gear
    return None


def usable(delve: Delve, hero: Adventurer, gear: Gear) -> bool:
    article = gear.article
    if (
        gear.broken
        or not (hero.may_use(gear.key) and hero.has_hands_for(gear))
        or (article.large and delve.ruled("no-large-weapons"))
    ):
        return False
    return not article.shots or (gear.charges > 0 and not delve.ruled("no-missiles"))


def ready_for(delve: Delve, hero: Adventurer, talent: PowerName) -> None:
    if TALENTS[talent].unarmoured:
        strip(delve, [hero])


def strip(delve: Delve, heroes: Sequence[Adventurer]) -> None:
    """Armour takes a turn to get off, and stays off until it is put back on."""
    if armoured := [hero for hero in heroes if hero.armoured]:
        for hero in armoured:
            hero.stripped = True
        delve.table.tell(Did("stripped", english.listed(hero.name for hero in armoured)))
        clock.spend_turn(delve)


def don(delve: Delve) -> None:
    heroes = [hero for hero in delve.able() if hero.stripped]
    for hero in heroes:
        hero.stripped = False
    delve.table.tell(Did("donned", english.listed(hero.name for hero in heroes)))
    clock.spend_turn(delve)


def share_duties(delve: Delve) -> None:
    """Someone holds the torch and someone else the map: by default, whoever it hampers least."""
    heroes = delve.able()
    wanted = {"torch": delve.state.torch_lit, "map": not delve.records.unmapped}
    for duty, needed in wanted.items():
        holders = [hero for hero in heroes if hero.duty == duty]
        for hero in holders[needed:]:
            hero.duty = ""
        free = [hero for hero in heroes if not hero.duty]
        if needed and not holders and free:
            min(
                free,
                key=lambda hero: (
                    bool(hero.intact("shield") or hero.holding("bow"))
                    or any(gear.article.two_handed for gear in hero.gear),
                    hero.rank == "front",
                ),
            ).duty = duty


def load(delve: Delve) -> int:
    """Items carried. A week's food is one, and so is a bundle of torches; gems are nothing."""
    state = delve.state
    bulky = sum(item.pounds > 0 or item.kind == "gear" for item in delve.world.pack)
    supplies = -(-state.rations // RATIONS) + -(-state.torches // TORCHES)
    return sum(len(hero.gear) for hero in delve.living()) + bulky + supplies


def shed_load(delve: Delve) -> None:
    """Leave behind whatever is over the limit."""
    state, heads, words = delve.state, len(delve.living()), delve.rules.narrator.words
    if (excess := state.coins - MOST_COINS * heads) > 0:
        state.coins -= excess
        delve.table.tell(Suffered("too-much-silver", count=excess))
    while delve.present() and (over := load(delve) - MOST_ITEMS * heads) > 0:
        things = {
            f"gear:{hero.id}:{n}": (hero, gear)
            for hero in delve.present()
            for n, gear in enumerate(hero.gear)
        }
        goods = [
            item
            for item in delve.world.pack
            if item.kind == "gear" or (item.pounds and item.kind == "goods")
        ]
        worth = [
            (gear.value, key, f"{hero.name}'s {gear.name}") for key, (hero, gear) in things.items()
        ]
        worth += [(item.value, f"goods:{n}", item.name) for n, item in enumerate(goods)]
        worth += [(RATIONS, "rations", words(Phrase("a-weeks-food")))] * bool(state.rations)
        worth += [(TORCHES, "torches", words(Phrase("torches")))] * bool(state.torches)
        if not worth:
            return
        owners = {key: (hero.id,) for key, (hero, _) in things.items()}
        options = [
            Option(key, "leave-behind", (name,), costs=owners.get(key, ()), final=True)
            for _, key, name in sorted(worth)
        ]
        chosen = delve.table.ask(Question("overloaded", options, (over,))).id
        if chosen in things:
            hero, gear = things[chosen]
            hero.part_with(gear)
            delve.table.tell(Suffered("lost", hero.name, gear.name))
        elif chosen.startswith("goods:"):
            inventory.lose(delve, [goods[int(chosen.partition(":")[2])].id])
        else:
            inventory.lose(
                delve,
                torches=TORCHES * (chosen == "torches"),
                rations=RATIONS * (chosen == "rations"),
            )
