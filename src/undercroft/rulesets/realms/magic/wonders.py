"""Using medicines, potions, scrolls, wands and instruments."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.places import Area
from undercroft.adventure.site import effects_in
from undercroft.crawl import events as crawl_events
from undercroft.crawl import features, surroundings
from undercroft.engine.choices import Move
from undercroft.rulesets.realms import events, health
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import SPELLS, Defence
from undercroft.rulesets.realms.conditions import grip
from undercroft.rulesets.realms.fight import turns
from undercroft.rulesets.realms.gear import Wonder
from undercroft.rulesets.realms.magic import book, heal, offers
from undercroft.rulesets.realms.magic.casting import Cast, at_many, attacks, can_cast, simply
from undercroft.rulesets.realms.state import Delve, Melee
from undercroft.rulesets.realms.uses import Use, choose

SUBJECT = "Things carried"
REMEDIES = ("medicine", "healing", "elixir")


def in_fight(delve: Delve, fight: Melee, hero: Adventurer) -> list[Move]:
    def usable(wonder: Wonder) -> bool:
        if wonder.kind in ("potion", "scroll"):
            return SPELLS[wonder.spell].in_fight in offers.fight_occasions(delve, fight, hero)
        return wonder.kind in ("harp", "horn") and bool(fight.foes())

    return _moves(delve, hero, usable, "")


def outside(delve: Delve) -> list[Move]:
    def usable(hero: Adventurer, wonder: Wonder) -> bool:
        if wonder.kind in ("potion", "scroll"):
            return bool(book.USES[wonder.spell](Cast(delve, hero, wonder.spell, wonder.level)))
        searched = f"{wonder.kind}/{delve.state.area}" in delve.world.attempted
        return wonder.kind in _FINDERS and delve.state.phase == "dungeon" and not searched

    return [
        move
        for hero in delve.able()
        if hero.wonders
        for move in _moves(delve, hero, partial(usable, hero), f":{hero.id}")
    ]


def _moves(
    delve: Delve, hero: Adventurer, usable: Callable[[Wonder], bool], suffix: str
) -> list[Move]:
    offered: dict[tuple[str, str], Move] = {}
    for wonder in hero.wonders:
        kind = wonder.kind
        if (kind, wonder.spell) in offered:
            continue
        if kind in REMEDIES:
            if not any(
                h.wounds or (kind == "elixir" and health.is_sick(h)) for h in delve.present()
            ):
                continue
        elif not (can_cast(delve, hero) and _can_read(delve, hero, wonder) and usable(wonder)):
            continue
        key = f"use:{kind}{f'-{english.slug(wonder.spell)}' if wonder.spell else ''}{suffix}"
        about = (str(wonder), hero.name, kind, wonder.spell)
        offered[kind, wonder.spell] = Move(
            key, "use", about, SUBJECT, hero.id, act=use, args=(hero, wonder)
        )
    return list(offered.values())


def _can_read(delve: Delve, hero: Adventurer, wonder: Wonder) -> bool:
    return wonder.kind != "scroll" or (hero.career == "wizard" and not delve.ruled("wet"))


def use(delve: Delve, hero: Adventurer, wonder: Wonder) -> None:
    fight = delve.state.fight
    if wonder.spell:
        chosen = book.pick_use(Cast(delve, hero, wonder.spell, wonder.level))
    elif wonder.kind in _FINDERS:
        delve.world.attempted.add(f"{wonder.kind}/{delve.state.area}")
        chosen = simply("on-party", partial(_FINDERS[wonder.kind], delve))
    else:
        uses = _remedy(delve, wonder) if wonder.kind in REMEDIES else _tune(delve, hero, wonder)
        about = (hero.name, str(wonder))
        lone = len(uses) == 1 and wonder.kind in REMEDIES
        chosen = uses[0] if lone else choose(delve, "aim", uses, about, hero.id)
    if chosen is None:
        return
    _expend(hero, wonder)
    delve.table.tell(events.Did("uses", hero.name, str(wonder)))
    delve.table.tell(crawl_events.Used(wonder.listed_name))
    if wonder.spell:
        delve.table.tell(crawl_events.Used(wonder.spell))
    chosen.effect()
    if fight:
        turns.end_action(delve, fight, hero)


def _expend(hero: Adventurer, wonder: Wonder) -> None:
    hero.wonders.remove(wonder)
    if wonder.charges > 1:
        hero.wonders.append(replace(wonder, charges=wonder.charges - 1))
    elif wonder.kind == "medicine" and hero.career == "priest":
        hero.pots += 1


def _remedy(delve: Delve, wonder: Wonder) -> list[Use]:
    def drink(hero: Adventurer) -> None:
        health.mend(delve, hero, sum(delve.table.roll("healing", 2, who=hero.id)) + 2)

    def renew(hero: Adventurer) -> None:
        health.mend(delve, hero, hero.wounds)
        health.cure(delve, hero, *health.SICKNESS)

    if wonder.kind == "elixir":
        return heal.patients(delve, renew, sick=True)
    return heal.patients(
        delve, drink if wonder.kind == "healing" else partial(heal.dose, delve, wonder.level)
    )


def _tune(delve: Delve, hero: Adventurer, wonder: Wonder) -> list[Use]:
    cast = Cast(delve, hero, wonder.listed_name, wonder.level)
    lulls = wonder.kind == "harp"
    hearers = [
        foe
        for foe in cast.foes
        if foe.block.mind != "mindless"
        and (foe.block.body == "living" or not lulls)
        and not delve.ruled("no-hearing")
    ]

    def effect(defence: Defence) -> None:
        for foe in hearers:
            if attacks(cast, foe, defence):
                grip(delve, foe, "asleep" if lulls else "terrified")

    return at_many(cast, hearers, ("understanding",), effect)


def _find_traps(delve: Delve) -> None:
    if not features.uncover(delve, secret_doors=False, hidden=False):
        delve.table.tell(events.Noted("wand-still"))


def _find_treasure(delve: Delve) -> None:
    here = delve.state.area
    found = features.uncover(delve, traps=False)
    for _, link in surroundings.exits(delve, here):
        ahead = surroundings.ahead(delve, link, here)
        if any(area.id not in delve.world.entered and _holds_treasure(area) for area in ahead):
            delve.table.tell(events.Did("wand-points", link.heading(here)))
            found = True
    if not found:
        delve.table.tell(events.Noted("wand-still"))


def _holds_treasure(area: Area) -> bool:
    effects = (effect for effects in effects_in(area) for effect in effects)
    return any(effect.do == "gain" and (effect.coins or effect.items) for effect in effects)


def _draw_map(delve: Delve) -> None:
    """All of the floor that can be reached with no secret door."""
    floor, reached = delve.area.floor, [delve.state.area]
    for area in reached:
        delve.world.mapped.setdefault(area, "")
        for link in delve.site.links_at[area]:
            beyond = link.beyond(area)
            if (
                not link.secret
                and delve.site.areas[beyond].floor == floor
                and beyond not in reached
            ):
                reached.append(beyond)
    delve.table.tell(events.Noted("map-drawn"))


_FINDERS = {"trap-wand": _find_traps, "treasure-wand": _find_treasure, "map": _draw_map}
