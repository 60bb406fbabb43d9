"""What characters leave to later games: legendary weapons, relics, new spells and heirlooms."""

from functools import partial

from undercroft import english
from undercroft.crawl.toolkit import Legacy, Option, Question, yes_or_no
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ABILITIES, HIRELINGS, RACES, STORY
from undercroft.rulesets.realms.events import Did, Suffered, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit.gear import Gear, MagicItem, Weapon, as_item, named

_DECLINE = 5
"""With ageing, scores begin to fall this many years before retirement."""


def bequeath(delve: Delve, hero: Adventurer, gear: Gear, how: events.Bequest) -> None:
    title = delve.site.adventure.title
    item = as_item(gear, f"{_prefix(delve, hero)}{english.slug(str(gear))}")
    story = delve.rules.narrator.event(events.Bequeathed(how, hero.name, named(gear), title))
    delve.world.legacies.append(Legacy(item, story))
    delve.table.tell(events.LeftLegacy(how, hero.name, named(gear)))


def _prefix(delve: Delve, hero: Adventurer) -> str:
    return f"legacy-{english.slug(delve.site.adventure.title)}-{english.slug(hero.name)}-{hero.id}-"


def revoke(delve: Delve, hero: Adventurer) -> None:
    """The dead have been raised, and want their things back."""
    prefix = _prefix(delve, hero)
    delve.world.legacies[:] = [
        kept for kept in delve.world.legacies if not kept.item.id.startswith(prefix)
    ]


def legendary(hero: Adventurer, weapon: Weapon) -> Weapon:
    """A named weapon keeps, for anyone, the power that it had for its owner."""
    as_warrior = hero.career_level if hero.career == "warrior" else hero.other_levels
    earned = min(3, (as_warrior - 3) // 2) if weapon.favourite else 0
    return Weapon(weapon.kind, max(weapon.plus, earned), weapon.name)


def died(delve: Delve, hero: Adventurer) -> None:
    for weapon in (hero.weapon, *hero.spares):
        if weapon.favourite:
            bequeath(delve, hero, legendary(hero, weapon), "weapon")
    if hero.career == "priest":
        relic = STORY["relics"][(len(hero.name) + hero.level) % len(STORY["relics"])]
        bequeath(delve, hero, MagicItem("relic", name=f"the {relic} of Saint {hero.name}"), "relic")


def _at_the_top(delve: Delve, hero: Adventurer) -> bool:
    return hero.level >= hero.highest_level(bool(delve.house["past-ten"]))


def note_recruit(delve: Delve, hero: Adventurer) -> None:
    if _at_the_top(delve, hero):
        delve.records.joined_at_the_top.append(hero.id)


def may_retire_early(delve: Delve, hero: Adventurer) -> bool:
    """A recruit with no level left to gain sees the adventure out, or heirlooms would be free."""
    return _at_the_top(delve, hero) and hero.id not in delve.records.joined_at_the_top


def ending(delve: Delve, *, won: bool) -> None:
    for hero in [hero for hero in delve.living() if not hero.hired]:
        aged_out = bool(delve.house["ageing"]) and _grow_older(delve, hero)
        if aged_out or (_at_the_top(delve, hero) and won and _would_retire(delve, hero)):
            retire(delve, hero)
    _keep_on_hirelings(delve)


def _keep_on_hirelings(delve: Delve) -> None:
    """They go on with the party, if anyone is left to pay them."""
    employed = any(not hero.hired for hero in delve.living())
    for hireling in [hero for hero in delve.living() if hero.hired]:
        if employed:
            delve.table.tell(Did("stays-on", hireling.name, count=HIRELINGS[hireling.job].wage))
        else:
            hireling.status = "retired"
            delve.table.tell(Did("masterless", hireling.name))


def _grow_older(delve: Delve, hero: Adventurer) -> bool:
    if hero.owns("stone"):
        return False
    hero.age += 1
    retires = RACES[hero.race].retires
    if hero.age == retires - _DECLINE:
        for ability in ABILITIES:
            setattr(hero, ability, max(1, getattr(hero, ability) - 1))
        delve.table.tell(Suffered("aged", hero.name, count=hero.age))
    return hero.age >= retires


def _would_retire(delve: Delve, hero: Adventurer) -> bool:
    return delve.table.confirm(
        yes_or_no("retire", (hero.name,), hero.id, standing=False, final=True)
    )


def retire(delve: Delve, hero: Adventurer) -> None:
    hero.status = "retired"
    delve.table.tell(Won("retires", hero.name))
    left = {str(n): gear for n, gear in enumerate(_heirlooms(hero), 1)}
    topic, enough = "heirloom", list[Option]()
    while left:
        options = [Option(key, "choice", (named(gear),)) for key, gear in left.items()]
        answer = delve.table.ask(Question(topic, [*enough, *options], (hero.name,), hero.id))
        if (gear := left.pop(answer.id, None)) is None:
            return
        spell = isinstance(gear, MagicItem) and gear.kind == "formula"
        bequeath(delve, hero, gear, "spell" if spell else "heirloom")
        topic, enough = "more-heirlooms", [Option("no-more", "no-more")]


def _heirlooms(hero: Adventurer) -> list[Gear]:
    things: list[Gear] = [
        MagicItem("formula", spell, hero.level, name=f"{hero.name}'s {spell}")
        for spell in hero.focus[::-1][:3]
    ]
    things += map(partial(legendary, hero), (hero.weapon, *hero.spares))
    things += [hero.armour] if hero.armour else []
    things += [wonder for wonder in hero.wonders if wonder.kind != "ring"]
    worthy = [gear for gear in dict.fromkeys(things) if gear.value]
    return sorted(worthy, key=lambda gear: -gear.value)
