"""Potions that are drunk, and what an alchemist's brew does besides."""

from undercroft.adventure.effects import Afflict
from undercroft.crawl.toolkit import Condition, Move, Phrase, Used
from undercroft.rulesets.diceless.adventurer import TURN, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import DRINKS, ConditionName, Drink
from undercroft.rulesets.diceless.events import Drank, Suffered, Suffering
from undercroft.rulesets.diceless.fight.state import Delve, standing
from undercroft.rulesets.diceless.perils import wounds

SUBJECT = Phrase("magic")
REMEDY = 3
LASTS = 10 * TURN
CHANGES: dict[Drink, ConditionName] = {
    "draught": "shrunk",
    "libation": "invisible",
    "stimulant": "quickened",
    "tincture": "enlarged",
}
ILLS: tuple[ConditionName, ...] = (
    "diseased",
    "ring-drained",
    "poisoned",
    "plague-stricken",
    "vampire-bitten",
    "wolf-bitten",
)
_SIDE_EFFECTS: tuple[tuple[Suffering, Afflict] | None, ...] = (
    ("hiccups", Afflict(condition="dulled", skill="stealth", minutes=240)),
    ("blue", Afflict(condition="marked", minutes=240)),
    None,
    ("heavy-legs", Afflict(condition="hindered", minutes=120)),
)


def find(delve: Delve, key: str) -> tuple[Adventurer, Gear] | None:
    """A potion in the pack of anyone here."""
    for hero in delve.present():
        if potion := hero.holding(key):
            return hero, potion
    return None


def moves(delve: Delve, *, fighting: bool = False) -> list[Move]:
    gear = [gear for hero in delve.present() for gear in hero.gear if gear.key in DRINKS]
    held = {potion.key for potion in gear if not potion.broken}
    if not held or delve.ruled("no-magic"):
        return []
    heroes = standing(delve)
    offered: list[Move] = []
    for key in ("remedy", "stimulant") if fighting else ("remedy", "elixir", *CHANGES):
        if key not in held or not heroes:
            continue
        if key == "remedy":
            drinkers = sorted(
                (hero for hero in heroes if hero.wounds), key=lambda hero: hero.wounds_left
            )[:2]
        elif key == "elixir":
            drinkers = [hero for hero in heroes if any(map(hero.condition, ILLS))]
        else:
            drinkers = [
                hero for hero in heroes if hero.holding(key) and not hero.condition(CHANGES[key])
            ]
        offered += (
            Move(
                f"drink:{key}:{hero.id}",
                "drink",
                (hero.name, key),
                SUBJECT,
                who=hero.id,
                costs=(_source(delve, hero, key)[0].id,),
                means=key,
                act=drink,
                args=(hero, key),
            )
            for hero in drinkers
        )
    return offered


def _source(delve: Delve, drinker: Adventurer, key: str) -> tuple[Adventurer, Gear]:
    """The drinker's own potion, or else a friend's."""
    found = (drinker, own) if (own := drinker.holding(key)) else find(delve, key)
    assert found
    return found


def drink(delve: Delve, hero: Adventurer, key: Drink) -> None:
    owner, potion = _source(delve, hero, key)
    owner.part_with(potion)
    delve.table.tell(Used(potion.article.name))
    delve.table.tell(Drank(key, hero.name))
    if key == "remedy":
        wounds.heal(delve, hero, REMEDY)
    elif key == "elixir":
        for condition in [c for c in hero.conditions if c.name in ILLS]:
            delve.rules.fortunes.recover(delve, hero, condition)
    else:
        hero.shed(*(("shrunk", "enlarged") if key in ("draught", "tincture") else (CHANGES[key],)))
        hero.conditions.append(Condition(CHANGES[key], delve.state.minutes + LASTS))
    if potion.brewed:
        _side_effect(delve, hero)


def _side_effect(delve: Delve, hero: Adventurer) -> None:
    """Fixed by the minute of drinking, which is as good as chance to the drinker."""
    if effect := _SIDE_EFFECTS[(delve.state.minutes + len(hero.name)) % len(_SIDE_EFFECTS)]:
        delve.table.tell(Suffered(effect[0], hero.name))
        delve.rules.fortunes.afflict(delve, [hero], effect[1])
