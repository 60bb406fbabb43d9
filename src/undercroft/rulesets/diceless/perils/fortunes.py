"""What the place does to characters: traps, hazards, healing and rest."""

from collections.abc import Sequence
from typing import Literal

from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Afflict, Cure, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import Severity
from undercroft.crawl.toolkit import Condition, Fortunes, Option, Phrase, Question, Used
from undercroft.rulesets.diceless.adventurer import DAY, Adventurer
from undercroft.rulesets.diceless.bestiary import bestiary
from undercroft.rulesets.diceless.catalogue import ConditionName, PowerName
from undercroft.rulesets.diceless.events import Did, Suffered
from undercroft.rulesets.diceless.exploring import avoiding_fights, explorer, hunting
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.party import kit
from undercroft.rulesets.diceless.perils import ailments, touches, wounds
from undercroft.rulesets.diceless.records import DicelessRecords

TO_ONE: dict[Severity, int] = {"light": 1, "serious": 3, "grave": 6, "deadly": 12}
TO_EACH: dict[Severity, int] = {"light": 1, "serious": 2, "grave": 4, "deadly": 11}
WORST_HAZARD = 25
HEALS: dict[Severity, int] = {"light": 1, "serious": 3, "grave": 6, "deadly": 15}
_ARMOUR_IS_NO_USE = ("gas", "drowning")


def hazard(harm: Harm, victims: int) -> list[int]:
    """The wounds of each victim."""
    monster = bestiary().get(harm.monster)
    if monster:
        total = monster.damage_bonus
    elif harm.who == "actor":
        total = TO_ONE[harm.severity] * victims
    else:
        total = TO_EACH[harm.severity] * victims
    each, odd = divmod(min(total, WORST_HAZARD), max(1, victims))
    return [each + (place < odd) for place in range(victims)]


class DicelessFortunes(Fortunes[Adventurer, DicelessFight, DicelessRecords, ConditionName]):
    rest_minutes = DAY

    def harm(self, delve: Delve, heroes: Sequence[Adventurer], harm: Harm) -> None:
        """Unlike a foe, a hazard chooses its own victims."""
        tell = delve.table.tell
        if harm.monster:
            tell(Used(harm.monster))
        victims = [hero for hero in heroes if not hero.condition("petrified")]
        for hero, count in zip(victims, hazard(harm, len(victims)), strict=True):
            talent: PowerName | Literal[""] = "Resistant" if harm.cause in ("poison", "gas") else ""
            if harm.cause == "fall" and harm.severity != "deadly" and not hero.armoured:
                talent = "Acrobatic"
            if talent and hero.has(talent):
                count //= 2
                tell(Used(talent))
                tell(Did("softened", hero.name, talent))
            floats = harm.cause == "fall" and (
                delve.ruled("weightless") or hero.condition("Levitation")
            )
            if floats:
                tell(Did("floats", hero.name))
                continue
            if harm.cause == "fire" and delve.ruled("wet"):
                count //= 2
            wounds.wound(delve, hero, count, armour_helps=harm.cause not in _ARMOUR_IS_NO_USE)

    def heal(self, delve: Delve, heroes: Sequence[Adventurer], heal: Heal) -> None:
        for hero in heroes:
            wounds.heal(delve, hero, HEALS[heal.severity])

    def spoil(self, delve: Delve, heroes: Sequence[Adventurer], spoil: Spoil) -> None:
        touches.spoil(delve, heroes, spoil)

    def touch(self, delve: Delve, touch: Touch) -> None:
        touches.touch(delve, touch)

    def cure(self, delve: Delve, heroes: Sequence[Adventurer], cure: Cure) -> None:
        """What cures disease cures both kinds, and what lifts a curse lifts the slow ones."""
        names: list[str] = list(cure.conditions)
        names += ailments.NO_HEALING * ("diseased" in names)
        names += ("vampire-bitten", "wolf-bitten", "petrified") * ("cursed" in names)
        for hero in heroes:
            for condition in [c for c in hero.conditions if c.name in names]:
                ailments.end(delve, hero, condition)

    def recover(self, delve: Delve, hero: Adventurer, condition: Condition[ConditionName]) -> None:
        ailments.end(delve, hero, condition)

    def receive(self, delve: Delve, item: Item) -> bool:
        if not item.numbers:
            return False
        gear = kit.read_gear(item)
        if bearer := kit.best_bearer(delve.able(), gear):
            bearer.gear.append(gear)
            delve.table.tell(Did("takes", bearer.name, gear.name))
        return bearer is not None

    def enriched(self, delve: Delve, coins: int, items: Sequence[Item]) -> None:
        kit.shed_load(delve)

    def overcame(
        self, delve: Delve, group: Group, how: Literal["fight", "wits", "stealth"]
    ) -> None:
        hunting.shake_off(delve, group.id)
        if how == "fight":
            return
        for hero in delve.able():
            hero.earn("wits")
        if how == "wits" and group.id in delve.world.examined:
            if group.toll and avoiding_fights.spokesman(delve):
                delve.table.tell(Used("Gregarious"))
            if avoiding_fights.interpreter(delve, group):
                delve.table.tell(Used("Linguist"))

    def time_passes(self, delve: Delve, minutes: int) -> None:
        ailments.run_their_course(delve, minutes)

    def can_rest(self, delve: Delve) -> bool:
        return any(hero.wounds or hero.status == "down" for hero in delve.present())

    def rest(self, delve: Delve, count: int) -> bool:
        """Intruders come every second day, and every day from the fourth, and to blood."""
        explorer.refill(delve)
        watcher = _post_watch(delve)
        for hero in delve.present():
            fed = _eat_and_drink(delve, hero)
            if fed and hero is not watcher:
                mend(delve, hero, 1)
        found = count == 2 or count >= 4 or hunting.bleeding(delve)
        disturbed = found and not delve.house["quiet-rest"]
        delve.records.unwatched = disturbed and watcher is None and len(delve.able()) > 1
        return disturbed


def mend(delve: Delve, hero: Adventurer, days: int) -> None:
    if not hero.wounds:
        return
    if any(map(hero.condition, ailments.NO_HEALING)):
        delve.table.tell(Suffered("no-healing", hero.name))
        return
    if hero.has("Healthy") and hero.wounds > days:
        delve.table.tell(Used("Healthy"))
    wounds.heal(delve, hero, days * (1 + hero.has("Healthy")))


def _post_watch(delve: Delve) -> Adventurer | None:
    """Someone alone sleeps with one eye open."""
    heroes = sorted(delve.able(), key=lambda hero: hero.wounds)
    if len(heroes) < 2:
        return None
    options = [
        Option(hero.id, "watch", (hero.name,), note=Phrase("does-not-heal"), costs=(hero.id,))
        if hero.wounds
        else Option(hero.id, "watch", (hero.name,))
        for hero in heroes
    ]
    answer = delve.table.ask(Question("watch", [*options, Option("nobody", "no-watch")])).id
    return None if answer == "nobody" else delve.hero(answer)


def _eat_and_drink(delve: Delve, hero: Adventurer) -> bool:
    state = delve.state
    if not state.rations:
        delve.rules.fortunes.afflict(delve, [hero], Afflict(condition="hungry"))
        return False
    state.rations -= 1
    hero.shed("hungry")
    if not hero.water:
        delve.table.tell(Suffered("thirsty", hero.name))
        return False
    hero.water -= 1
    return True
