"""Monsters' special attacks, and the saves that skill points buy."""

from typing import Literal

from undercroft.crawl.toolkit import Condition, Option, Phrase, Question, Used, inventory, yes_or_no
from undercroft.rulesets.diceless.adventurer import DAY, Adventurer
from undercroft.rulesets.diceless.bestiary import Special
from undercroft.rulesets.diceless.catalogue import ConditionName
from undercroft.rulesets.diceless.events import FightDeed, Fought, Suffered
from undercroft.rulesets.diceless.fight import cover
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, standing
from undercroft.rulesets.diceless.perils import wounds

Contagion = Literal[
    "petrify", "grapple", "constrict", "web", "disease", "plague", "vampirism", "lycanthropy",
    "grab", "paralyse", "venom", "drain", "infection",
]  # fmt: skip
# What a wound passes on: the condition, and the minutes that it runs for.
CONTAGIONS: dict[Contagion, tuple[ConditionName, int]] = {
    "petrify": ("petrified", DAY),
    "grapple": ("held", 0),
    "constrict": ("held", 0),
    "web": ("held", 0),
    "disease": ("diseased", 0),
    "plague": ("plague-stricken", 0),
    "vampirism": ("vampire-bitten", 7 * DAY),
    "lycanthropy": ("wolf-bitten", 30 * DAY),
    "grab": ("held", 0),
    "paralyse": ("held", 0),
    "venom": ("poisoned", 0),
    "drain": ("cursed", 60),
    "infection": ("diseased", 0),
}
SIGNS: dict[Special, Phrase] = {"petrify": Phrase("petrifying"), "grapple": Phrase("grasping")}
"""These can take a whole party out of a fight, so they show, even in a beast that no book lists."""
ONLY_CARRIERS = ("disease", "plague")
_NEVER_THE_LAST = ("grab", "paralyse")
_ONE_VICTIM = ("constrict", "web", *_NEVER_THE_LAST)
_HOLDS = ("grapple", *_ONE_VICTIM)
_PROLONGING: tuple[FightDeed, ...] = ("necromancy", "regenerate", "half-there")
SPIKE_FEET = 60
SMALLEST_PURSE = 10
"""Less silver than this is no treasure, and does not tempt a blob."""


def saves(delve: Delve, fight: DicelessFight, hero: Adventurer, against: Special) -> bool:
    """One save covers this foe for the rest of the fight."""
    if hero.id in fight.saved:
        return True
    weapon = None if delve.ruled("no-magic") else hero.holding("magic-weapon")
    about = (hero.name, Phrase("against-holding" if against in _HOLDS else f"against-{against}"))
    if weapon and weapon.charges and delve.table.confirm(yes_or_no("weapon-save", about, hero.id)):
        weapon.charges -= 1
        delve.table.tell(Used(weapon.article.name))
        return _saved(delve, fight, hero)
    if hero.skill_points and delve.table.confirm(yes_or_no("save", about, hero.id)):
        hero.skill_points -= 1
        return _saved(delve, fight, hero)
    return False


def _saved(delve: Delve, fight: DicelessFight, hero: Adventurer) -> bool:
    fight.saved.append(hero.id)
    delve.table.tell(Fought("saved", hero.name))
    return True


def follow_wounds(delve: Delve, fight: DicelessFight, shares: wounds.Shares, *, last: bool) -> None:
    """What becomes of each who was hurt. A beaten foe neither holds nor goes on burning."""
    for special in fight.specials:
        if special not in CONTAGIONS and special != "dissolve":
            continue
        if special in ONLY_CARRIERS and not fight.carrier:
            continue
        for hero_id, taken in shares.items():
            hero = delve.hero(hero_id)
            if hero.status != "up":
                continue
            if special in CONTAGIONS:
                _infect(delve, fight, hero, special, last=last)
            elif not last:
                _dissolve(delve, fight, hero, taken)


def _infect(
    delve: Delve, fight: DicelessFight, hero: Adventurer, special: Contagion, *, last: bool
) -> None:
    name, minutes = CONTAGIONS[special]
    if hero.condition(name) or (name == "held" and last):
        return
    if special in _NEVER_THE_LAST and len(standing(delve)) < 2:
        return
    if (special in _ONE_VICTIM and not fight.once(special)) or saves(delve, fight, hero, special):
        return
    hero.conditions.append(Condition(name, minutes and delve.state.minutes + minutes))
    if special == "petrify":
        hero.status, hero.duty = "down", ""
    delve.table.tell(Suffered(special, hero.name))


def _dissolve(delve: Delve, fight: DicelessFight, hero: Adventurer, taken: int) -> None:
    if saves(delve, fight, hero, "dissolve"):
        return
    things = {gear.key: gear for gear in sorted(hero.gear, key=lambda gear: gear.value)}
    options = [
        Option(key, "feed-it", (gear.name,), costs=(hero.id,)) for key, gear in things.items()
    ]
    treasures = [item for item in delve.world.pack if item.kind == "goods" and item.value]
    goods = {f"goods:{n}": item for n, item in enumerate(treasures, 1)}
    options += (Option(key, "feed-treasure", (goods[key].name,), final=True) for key in goods)
    if (purse := delve.state.coins // len(delve.living())) >= SMALLEST_PURSE:
        options.append(Option("silver", "feed-silver", (hero.name, purse), final=True))
    options.append(Option("endure", "endure", (taken,), costs=(hero.id,)))
    chosen = delve.table.ask(Question("dissolve", options, (hero.name,), hero.id)).id
    if gear := things.get(chosen):
        hero.part_with(gear)
        delve.table.tell(Suffered("dissolved", hero.name, gear.name))
    elif chosen in goods:
        inventory.lose(delve, [goods[chosen].id])
    elif chosen == "silver":
        inventory.lose(delve, coins=purse)
    else:
        fight.burning[hero.id] = taken


def burn(delve: Delve, fight: DicelessFight) -> None:
    burning, fight.burning = fight.burning, {}
    for hero_id, count in burning.items():
        if (hero := delve.hero(hero_id)).status == "up":
            delve.table.tell(Suffered("burns", hero.name))
            wounds.wound(delve, hero, count)


def terrify(delve: Delve, fight: DicelessFight) -> None:
    """Only the first sight: those who come back have steeled themselves."""
    key = f"terror/{fight.group}"
    if "terror" not in fight.specials or key in delve.world.attempted:
        return
    delve.world.attempted.add(key)
    for hero in standing(delve):
        if hero.holding("mirror"):
            delve.table.tell(Fought("mirror", hero.name))
        elif not saves(delve, fight, hero, "terror"):
            hero.conditions.append(Condition("terrified"))
            delve.table.tell(Suffered("terror", hero.name))


def deceived(delve: Delve, fight: DicelessFight) -> bool:
    """Whether this round is thrown away on phantoms. One who sees through them guides the rest."""
    if "illusions" not in fight.specials or not fight.once("illusions"):
        return False
    heroes = standing(delve)
    for hero in heroes:
        if hero.has("Inspired") or hero.holding("mirror"):
            if hero.has("Inspired"):
                delve.table.tell(Used("Inspired"))
            delve.table.tell(Fought("undeceived", hero.name))
            return False
    if saves(delve, fight, max(heroes, key=lambda hero: hero.skill_points), "illusions"):
        return False
    delve.table.tell(Fought("phantoms"))
    return True


def prolong(delve: Delve, fight: DicelessFight) -> None:
    """Each of these adds a round, once."""
    for special in _PROLONGING:
        if special in fight.specials and fight.once(special):
            armed = any(hero.holding("magic-weapon") for hero in standing(delve))
            if special != "half-there" or not (armed or "sorcery" in fight.spent):
                fight.length += 1
                delve.table.tell(Fought(special, fight.kinds[0].called))


def opening_shots(delve: Delve, fight: DicelessFight) -> int:
    """The wounds that the party takes as it closes. Fire can come at any time."""
    arrows = cover.under_arrows(delve, fight)
    if not fight.once("opening"):
        return 0
    shots: list[tuple[FightDeed, int]] = []
    specials = fight.specials
    if "breath" in specials and fight.blast:
        shots.append(("breath", fight.blast))
    if fight.surprised != "foes" and not delve.ruled("no-sight"):
        if "lightning" in specials and not delve.ruled("no-magic"):
            shots.append(("lightning", 1))
        if not delve.ruled("no-missiles"):
            if "rocks" in specials:
                shots.append(("rocks", 1))
            if "missiles" in specials:
                shots.append(("missiles", 1))
            if "spikes" in specials and "breath" not in specials and fight.feet >= SPIKE_FEET:
                shots.append(("spikes", fight.blast))
    if arrows:
        shots.append(("cover", 1) if cover.available(delve) else ("arrows", 2))
    for how, count in shots:
        if count:
            delve.table.tell(Fought(how, fight.kinds[0].called))
    return sum(count for _, count in shots)
