"""Sneaking and stealing. A third of foes are alert, and nobody knows which."""

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import Phrase, Prospect, Trial, Used, surroundings
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.catalogue import PowerName
from undercroft.rulesets.diceless.exploring import hunting
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.party import kit

THIEVING: tuple[PowerName, ...] = ("Pickpocket", "Stealthy")
NOT_ALERT = 2 / 3
SNEAK = Trial("stealth", "moderate", "sneak")


def prospect(delve: Delve, trial: Trial) -> Prospect[Adventurer] | None:
    heroes = delve.able()
    if trial.purpose == "sneak":
        quiet = all(_creeps(delve, hero, trial) for hero in delve.present())
        stripped = _must_strip(heroes)
        note = Phrase("armour-off") if stripped else ""
        return Prospect(heroes[0], NOT_ALERT, note, stripped) if quiet else None
    for hero in heroes:
        if talent := _thieving(hero):
            return Prospect(hero, NOT_ALERT, Phrase("by", (hero.name, talent)), _must_strip([hero]))
    return None


def _creeps(delve: Delve, hero: Adventurer, trial: Trial) -> bool:
    """Anyone can creep past sleepers, or where nothing can be heard."""
    if hero.condition("invisible") or hero.condition("shrunk"):
        return True
    dulled = hero.condition("dulled")
    if hero.condition("enlarged") or (dulled and dulled.skill == "stealth"):
        return False
    gifted = hero.condition("gifted")
    talented = hero.has("Stealthy") or bool(gifted and gifted.skill == "stealth")
    easy = trial.band == "easy" and not hunting.at_the_door(delve)
    return talented or easy or delve.ruled("no-hearing")


def _thieving(hero: Adventurer) -> str:
    if hero.condition("invisible"):
        return "invisible"
    return next((talent for talent in THIEVING if hero.has(talent)), "")


def _must_strip(creepers: list[Adventurer]) -> tuple[str, ...]:
    if all(creeper.condition("invisible") for creeper in creepers):
        return ()
    return tuple(creeper.id for creeper in creepers if creeper.armoured)


def _uncanny(group: Group) -> bool:
    band = enemy.read(group)[0]
    return band.nature != "living" or "watchful" in band.specials


def hidden(delve: Delve, group: Group) -> bool:
    """Whether everyone comes in unseen: invisible, or Stealthy with no armour and no torch."""
    heroes = delve.present()
    if all(hero.condition("invisible") for hero in heroes):
        return not _uncanny(group)
    return (
        all(hero.has("Stealthy") and not hero.armoured for hero in heroes)
        and surroundings.light(delve) != "torch"
        and not _watchful(group)
    )


def _watchful(group: Group) -> bool:
    return "watchful" in enemy.read(group)[0].specials


def alone(delve: Delve, hero: Adventurer) -> Prospect[Adventurer] | None:
    """How it looks for one who would go forward by themselves, if they have the means."""
    knack = "invisible" if hero.condition("invisible") else "Stealthy"
    if not (knack == "invisible" or hero.has("Stealthy")) or not _creeps(delve, hero, SNEAK):
        return None
    stripped = _must_strip([hero])
    note = Phrase("also", (knack, Phrase("armour-off"))) if stripped else knack
    return Prospect(hero, NOT_ALERT, note, stripped)


def unnoticed(delve: Delve, trial: Trial, creepers: list[Adventurer]) -> bool:
    """Only the uncanny see the invisible."""
    unseen = all(creeper.condition("invisible") for creeper in creepers)
    if not unseen:
        kit.strip(delve, creepers)
    group = trial.group
    if group is None:
        return True
    if unseen:
        return not _uncanny(group)
    if group.alert or _watchful(group):
        return False
    talent = "Stealthy" if trial.purpose == "sneak" else _thieving(creepers[0])
    if talent in THIEVING and any(creeper.has(talent) for creeper in creepers):
        delve.table.tell(Used(talent))
    return True
