"""Using medicines, potions, scrolls, wands and instruments."""

from functools import lru_cache, partial

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.places import Area
from undercroft.adventure.site import effects_in
from undercroft.crawl.toolkit import Move, Phrase, Use, Used, features, menus, surroundings
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import SPELLS, Defence
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight import turns
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit.gear import MagicItem
from undercroft.rulesets.realms.magic import book, heal, offers
from undercroft.rulesets.realms.magic.casting import Cast, at_many, attacks, can_cast, simply
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.perils.conditions import impose

SUBJECT = Phrase("things-carried")
REMEDIES = ("medicine", "healing", "elixir")
_TUNES = ("harp", "horn")
_PEACEFUL = {name for name, spell in SPELLS.items() if spell.potion or spell.timely}
_PEACEFUL.add("Magic Door or Wall")


def in_fight(delve: Delve, fight: RealmsFight, hero: Adventurer) -> list[Move]:
    offered = []
    for wonder in hero.wonders:
        if wonder.kind in REMEDIES:
            usable = _is_needed(delve, wonder)
        elif wonder.kind == "potion" or wonder.kind == "scroll":
            now = offers.fight_occasions(delve, fight, hero)
            usable = SPELLS[wonder.spell].in_fight in now and _works(delve, hero, wonder)
        else:
            usable = wonder.kind in _TUNES and bool(fight.foes()) and _works(delve, hero, wonder)
        if usable:
            offered.append(_move(hero.id, hero.name, wonder, ""))
    return _distinct(offered)


def outside(delve: Delve) -> list[Move]:
    offered = []
    for hero in delve.able():
        for wonder in hero.wonders:
            if wonder.kind in REMEDIES:
                usable = _is_needed(delve, wonder)
            elif wonder.kind == "potion" or wonder.kind == "scroll":
                usable = wonder.spell in _PEACEFUL and _works(delve, hero, wonder)
            else:
                usable = (
                    wonder.kind in _FINDERS
                    and delve.state.phase == "dungeon"
                    and f"{wonder.kind}/{delve.state.area}" not in delve.world.attempted
                    and _works(delve, hero, wonder)
                )
            if usable:
                offered.append(_move(hero.id, hero.name, wonder, f":{hero.id}"))
    return _distinct(offered)


def _distinct(moves: list[Move]) -> list[Move]:
    return list({move.id: move for move in moves}.values()) if len(moves) > 1 else moves


def _is_needed(delve: Delve, remedy: MagicItem) -> bool:
    for hero in delve.state.heroes:
        ailing = hero.wounds or (remedy.kind == "elixir" and health.is_sick(hero))
        if ailing and hero.living and not hero.waiting:
            return True
    return False


def _works(delve: Delve, hero: Adventurer, wonder: MagicItem) -> bool:
    if wonder.kind == "scroll" and (hero.career != "wizard" or delve.ruled("wet")):
        return False
    return can_cast(delve, hero)


@lru_cache(maxsize=1024)
def _move(who: str, name: str, wonder: MagicItem, suffix: str) -> Move:
    spell = f"-{english.slug(wonder.spell)}" if wonder.spell else ""
    key, about = f"use:{wonder.kind}{spell}{suffix}", (str(wonder), name)
    move = Move(key, "use", about, SUBJECT, who=who, costs=(who,), act=use, args=(who, wonder))
    move.means = wonder.spell or wonder.kind
    return move


def use(delve: Delve, who: str, wonder: MagicItem) -> None:
    fight, hero = delve.state.fight, delve.hero(who)
    if wonder.spell:
        chosen = book.pick_use(Cast(delve, hero, wonder.spell, wonder.level))
    elif wonder.kind in _FINDERS:
        delve.world.attempted.add(f"{wonder.kind}/{delve.state.area}")
        chosen = simply("on-party", partial(_FINDERS[wonder.kind], delve))
    else:
        uses = _remedy(delve, wonder) if wonder.kind in REMEDIES else _tune(delve, hero, wonder)
        about = (hero.name, str(wonder))
        lone = len(uses) == 1 and wonder.kind in REMEDIES
        chosen = uses[0] if lone else menus.choose(delve, "aim", uses, about, hero.id)
    if chosen is None:
        return
    _expend(hero, wonder)
    delve.table.tell(Did("uses", hero.name, str(wonder)))
    delve.table.tell(Used(wonder.listed_name))
    if wonder.spell:
        delve.table.tell(Used(wonder.spell))
    chosen.effect()
    if fight:
        turns.end_action(delve, fight, hero)


def _expend(hero: Adventurer, wonder: MagicItem) -> None:
    hero.wonders.remove(wonder)
    if wonder.charges > 1:
        hero.wonders.append(replace(wonder, charges=wonder.charges - 1))
    elif wonder.kind == "medicine" and hero.career == "priest":
        hero.pots += 1


def _remedy(delve: Delve, wonder: MagicItem) -> list[Use]:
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


def _tune(delve: Delve, hero: Adventurer, wonder: MagicItem) -> list[Use]:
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
                impose(delve, foe, "asleep" if lulls else "terrified")

    return at_many(cast, hearers, ("understanding",), effect)


def _find_traps(delve: Delve) -> None:
    if not features.uncover(delve, secret_doors=False, hidden=False):
        delve.table.tell(Did("wand-still"))


def _find_treasure(delve: Delve) -> None:
    here = delve.state.area
    found = features.uncover(delve, traps=False)
    for _, link in surroundings.exits(delve, here):
        ahead = surroundings.ahead(delve, link, here)
        if any(area.id not in delve.world.entered and _holds_treasure(area) for area in ahead):
            delve.table.tell(Did("wand-points", delve.site.heading(link, here)))
            found = True
    if not found:
        delve.table.tell(Did("wand-still"))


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
    delve.table.tell(Did("map-drawn"))


_FINDERS = {"trap-wand": _find_traps, "treasure-wand": _find_treasure, "map": _draw_map}
