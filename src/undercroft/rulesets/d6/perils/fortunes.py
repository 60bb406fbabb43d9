"""What the place does to characters: traps, hazards, healing, spoilt gear and rest."""

from collections.abc import Sequence
from typing import Literal

from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Afflict, Cure, Harm, Heal, Spoil, Touch
from undercroft.crawl.toolkit import OPPOSITE_SIZE, REFEREE, Condition, Fortunes, Used
from undercroft.rulesets.d6 import bestiary, codes
from undercroft.rulesets.d6.adventurer import PASSIVE_DEFENCE, Adventurer, Stance
from undercroft.rulesets.d6.catalogue import GEAR, QUALITIES, SKILLS, ConditionName
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Deed, Did, Noted, Suffered, Won
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.perils import dying, healing, touches, wounds
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.d6.trials import modifiers, rolls

TRAP_SPEED = 10
ARMOUR_STOPS = ("blow", "blade")
SPOILT: dict[str, Literal["notched", "dented", "smudged"]] = {
    "weapon": "notched",
    "armour": "dented",
    "paper": "smudged",
}
_AWARDS = {"weaker": 0, "equal": 1, "stronger": 1, "overwhelming": 2}
_AT_EASE = Stance()


def harm_dice(harm: Harm, level: int) -> Code:
    if monster := bestiary.monsters().get(harm.monster):
        return codes.read(monster.damage)
    dice = SKILLS.harm[harm.severity]
    if harm.dice:
        # What is written as grave stays so, whatever was rolled.
        dice = harm.dice if harm.severity in ("light", "serious") else max(dice, harm.dice)
    return Code(dice, (level - 1) // 3)


def trap_attack(level: int) -> int:
    return 15 + level // 2


def kit_of(item: Item) -> str | None:
    name = item.numbers.get("kit")
    return name if isinstance(name, str) and name in GEAR.kit else None


class D6Fortunes(Fortunes[Adventurer, D6Fight, D6Records, ConditionName]):
    rest_minutes = 480

    def harm(self, delve: Delve, heroes: Sequence[Adventurer], harm: Harm) -> None:
        code = harm_dice(harm, delve.floor.level)
        if harm.cause == "fire" and delve.ruled("wet"):
            code = code.shifted(-1)
        for hero in heroes:
            proof = next((q for q in hero.qualities if harm.cause in QUALITIES[q].proof), None)
            if proof:
                delve.table.tell(Did("proof", hero.name, proof))
                delve.table.tell(Used(proof))
            elif harm.cause == "fall" and delve.ruled("weightless"):
                delve.table.tell(Did("drifts", hero.name))
            elif not (harm.avoidable and _dodges(delve, hero)):
                stopped = harm.cause in ARMOUR_STOPS
                wounds.harm(delve, hero, code, wounds.armour(delve, hero) if stopped else Code())
        dying.see_to_the_fallen(delve)

    def heal(self, delve: Delve, heroes: Sequence[Adventurer], heal: Heal) -> None:
        dice = SKILLS.healing.get(heal.severity)
        for hero in heroes:
            if hero.body < hero.most_body:
                amount = rolls.throw(delve, "Body Points", Code(dice)) if dice else hero.most_body
                healing.restore(delve, hero, amount)

    def spoil(self, delve: Delve, heroes: Sequence[Adventurer], spoil: Spoil) -> None:
        for hero in heroes:
            if name := SPOILT.get(spoil.gear):
                hero.shed(name)
                hero.conditions.append(Condition(name))
                delve.table.tell(Suffered(name, hero.name))
            elif hero.kit:
                lost = min(hero.kit, key=lambda thing: GEAR.kit[thing].price)
                hero.kit = [thing for thing in hero.kit if thing != lost]
                delve.table.tell(Suffered("loses", hero.name, lost))
            else:
                delve.table.tell(Did("nothing-to-lose", hero.name))

    def touch(self, delve: Delve, touch: Touch) -> None:
        touches.TOUCHES[touch.what](delve)

    def afflict(self, delve: Delve, heroes: Sequence[Adventurer], afflict: Afflict) -> None:
        if afflict.condition in ("gifted", "dulled") and not afflict.skill:
            afflict = afflict.model_copy(update={"skill": "search"})
        if afflict.condition in ("hungry", "poisoned"):
            heroes = [hero for hero in heroes if "Omnivorous" not in hero.qualities]
        for hero in heroes:
            hero.shed(OPPOSITE_SIZE.get(afflict.condition, afflict.condition))
        super().afflict(delve, heroes, afflict)

    def cure(self, delve: Delve, heroes: Sequence[Adventurer], cure: Cure) -> None:
        super().cure(delve, heroes, cure)
        for hero in heroes:
            if "poisoned" in cure.conditions and (venom := hero.condition("envenomed")):
                self.recover(delve, hero, venom)

    def recover(self, delve: Delve, hero: Adventurer, condition: Condition[ConditionName]) -> None:
        if condition.name == "unconscious":
            healing.wake(delve, hero)
        else:
            super().recover(delve, hero, condition)

    def receive(self, delve: Delve, item: Item) -> bool:
        """It goes to whoever has the fewest, and of those the hardiest."""
        name, present = kit_of(item), delve.present()
        if name is None or not present:
            return False
        hero = min(present, key=lambda hero: (hero.kit.count(name), -hero.most_body))
        hero.take(name)
        delve.table.tell(Won("carries", hero.name, item.name))
        return True

    def overcame(
        self, delve: Delve, group: Group, how: Literal["fight", "wits", "stealth"]
    ) -> None:
        if points := 2 if group.numbers.get("climax") else _AWARDS[group.threat]:
            advancement.award(delve, delve.present(), points)

    def time_passes(self, delve: Delve, minutes: int) -> None:
        for hero in delve.state.heroes:
            if not delve.state.fight and hero.stance != _AT_EASE:
                hero.stance = Stance()  # A human referee has stopped the fight.
            if hero.conditions and (venom := hero.condition("envenomed")):
                healing.venom_works(delve, hero, venom, minutes)

    def rest(self, delve: Delve, count: int) -> bool:
        """The first rest on a floor is safe. Each one after it adds 2 in 6 to the risk."""
        for hero in delve.present():
            if "Omnivorous" not in hero.qualities:
                self._feed(delve, hero)
            healing.sleep(delve, hero)
        if count <= 1:
            return False
        disturbed = delve.table.roll("wanderers", audience=REFEREE)[0] <= 2 * (count - 1)
        delve.table.tell(Noted("wanderers" if disturbed else "no-wanderers"), REFEREE)
        return disturbed

    def _feed(self, delve: Delve, hero: Adventurer) -> None:
        if delve.state.rations:
            delve.state.rations -= 1
            self.cure(delve, [hero], Cure(conditions=("hungry",)))
        elif not hero.condition("hungry"):
            self.afflict(delve, [hero], Afflict(condition="hungry"))


def _dodges(delve: Delve, hero: Adventurer) -> bool:
    """Whoever beats the trap's speed makes a full-defence dodge against its attack."""
    if not hero.standing:
        return False
    attack, dodge = trap_attack(delve.floor.level), modifiers.dice(delve, hero, "dodge")
    if rolls.throw(delve, "initiative", hero.code("acumen"), hero) <= TRAP_SPEED or dodge.dice < 1:
        delve.table.tell(Did("too-slow", hero.name))
        return False
    defence = PASSIVE_DEFENCE + rolls.throw(delve, "dodge", dodge, hero)
    how: Deed = "dodges-trap" if defence > attack else "caught"
    delve.table.tell(Did(how, hero.name, str(attack), defence))
    return defence > attack
