"""Rooms that spoil gear, or that touch a character's nature."""

from collections.abc import Sequence

from undercroft.adventure.effects import Afflict, Spoil, Touch
from undercroft.crawl.toolkit import Condition, yes_or_no
from undercroft.rulesets.diceless.adventurer import DAY, MOST_ITEMS, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import TALENTS, PowerName
from undercroft.rulesets.diceless.events import Did, Suffered, Touched, Won
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.perils import wounds

_GIFTS: tuple[PowerName, ...] = ("Inspired", "Oracle", "Nocturnal")
_SPOILS = {
    "weapon": ("weapon",),
    "armour": ("armour", "shield"),
    "paper": ("scroll",),
    "kit": ("kit", "tool"),
}


def spoil(delve: Delve, heroes: Sequence[Adventurer], spoil: Spoil) -> None:
    """Whoever has nothing of the kind loses a day's food, or for paper, the map."""
    for hero in heroes:
        things = (gear for gear in hero.gear if gear.article.kind in _SPOILS[spoil.gear])
        gear = next((gear for gear in things if not gear.broken and gear.key != "backpack"), None)
        if gear and spoil.gear in ("weapon", "armour"):
            gear.broken = True
            delve.table.tell(Suffered("broken", hero.name, gear.name))
        elif gear:
            hero.part_with(gear)
            delve.table.tell(Suffered("ruined", hero.name, gear.name))
        elif spoil.gear == "paper":
            if hero is heroes[0]:
                delve.world.unmapped.update(list(delve.world.entered)[-4:])
                delve.table.tell(Suffered("map-ruined"))
        elif delve.state.rations:
            delve.state.rations -= 1
            delve.table.tell(Suffered("ruined", hero.name, "food for a day"))


def touch(delve: Delve, touch: Touch) -> None:
    heroes = delve.able() or delve.present()
    hero = heroes[len(delve.world.entered) % len(heroes)]
    talent = TALENTS[hero.talents[0]]
    delve.table.tell(Touched(touch.what, hero.name, talent.name))
    if touch.what == "flaw":
        if hero.wounds_left and delve.table.confirm(
            yes_or_no("flaw", (hero.name,), hero.id, standing=False)
        ):
            wounds.wound(delve, hero, 1)
        else:
            delve.rules.fortunes.afflict(
                delve, [hero], Afflict(condition="dulled", skill=talent.skills[0], minutes=DAY)
            )
    elif touch.what == "magic":
        _teach(delve, next((h for h in heroes if h.apprentice), hero))
    elif touch.what == "tie" and len(hero.gear) < MOST_ITEMS:
        hero.gear.append(Gear.new("remedy"))
        delve.table.tell(Did("takes", hero.name, "remedy"))
    else:
        hero.skill_points += 1
        delve.table.tell(Won("points", hero.name, count=1))


def _teach(delve: Delve, hero: Adventurer) -> None:
    """An apprentice's spells lengthen. Anyone else learns to feel evil, until they go home."""
    if not hero.wounds_left or not delve.table.confirm(
        yes_or_no("lesson", (hero.name,), hero.id, standing=False)
    ):
        return
    wounds.wound(delve, hero, 1)
    if hero.apprentice:
        hero.spell_turns += 1
        delve.table.tell(Won("longer-spells", hero.name, count=hero.spell_turns))
    else:
        gift = next((talent for talent in _GIFTS if not hero.has(talent)), _GIFTS[-1])
        hero.conditions.append(Condition(gift))
        delve.table.tell(Won("talent", hero.name, gift))
