"""Blows, saving throws, wounds, healing and conditions, for characters and monsters alike."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import Condition, party

from . import oozes
from .adventurer import Adventurer, Blow, Figures
from .catalogue import CONDITIONS, MODIFIERS, SAVES, Save
from .state import (
    FOES,
    Affected,
    Delve,
    Did,
    Enemy,
    Fighter,
    Fought,
    Landing,
    Struck,
    Suffered,
    Tested,
    Won,
)

_PLAIN = ("", "blow", "fall", "silver")  # the elements of harm that have no magic in them


def roller(who: Fighter) -> str | None:
    return who.id if isinstance(who, Adventurer) else None


def saves(delve: Delve, who: Fighter, against: Save, bonus: int = 0, element: str = "") -> bool:
    figures = who.figures
    bonus += figures.bonus.saves + 2 * (f"resists-{element}" in figures.flags)
    if isinstance(who, Adventurer) and against in ("spells", "wands"):
        bonus += MODIFIERS[who.figures.scores["WIS"]]
    target = figures.throws[SAVES.index(against)] - bonus
    (roll,) = delve.table.roll(f"save against {against}", 1, 20, who=roller(who))
    delve.table.tell(
        Tested(who.name, against, roll, target, "unsaved" if roll < target else "saved")
    )
    return roll >= target


def harmed_by(flags: frozenset[str], element: str) -> bool:
    if "fire-only" in flags:
        return element in ("fire", "cold") and f"immune-{element}" not in flags
    proof = "magic-only" in flags or ("silver-only" in flags and element != "silver")
    return not (proof and element in _PLAIN) and f"immune-{element}" not in flags


def _lessened(flags: frozenset[str], amount: int, element: str, dice: int) -> int:
    amount = max(dice, amount - dice) if f"resists-{element}" in flags else amount
    halved = "half-harm" in flags or ("bodiless" in flags and element in _PLAIN)
    return max(1, amount // 2 if halved else amount)


def needed(mine: Figures, theirs: Figures, blow: Blow) -> int:
    """On the die, where a 20 always hits and a 1 always misses. 0 if there is no roll."""
    ac = theirs.ac
    if flags := theirs.flags:
        if "helpless" in flags and not blow.ranged:
            return 0
        ac = max(ac, 15 + 2 * blow.ranged) if "shielded" in flags else ac
        ac += 2 * ("small" in flags and mine.large) - 2 * (
            "faint" in flags and "keen" in mine.flags
        )
    roll = ac - mine.to_hit - blow.to_hit
    if blow.versus:
        roll -= dict(blow.versus).get(theirs.nature, 0)
    return 2 if roll < 2 else 20 if roll > 20 else roll


def strike(delve: Delve, attacker: Fighter, target: Fighter, blow: Blow, times: int = 1) -> int:
    """The face of the die if it hit, or else 0. `times` is 2 for a backstab, 0 for a sure hit."""
    table, mine, theirs = delve.table, attacker.figures, target.figures
    if target.conditions and (images := target.condition("multiplied")):
        table.tell(Fought("image", attacker.name, target.name))
        images.amount -= 1
        target.shed("multiplied" if images.amount <= 0 else "")
        return 0
    who = attacker.id if type(attacker) is Adventurer else None
    least = theirs.ac - mine.to_hit - blow.to_hit
    if theirs.flags or blow.versus or not (times and 2 <= least <= 20):
        least = needed(mine, theirs, blow) if times else 0
    roll = table.die("attack", 20, who) if least else 0
    if roll < least:
        table.tell(Struck(attacker.name, target.name, blow.name, roll, least, "missed"))
        return 0
    dice, flags, striking = blow.dice, theirs.flags, "striking" in mine.flags
    element = "magic" if striking else blow.element
    arrow = blow.ranged and "arrow-proof" in flags and dice.number < 3
    if arrow or (flags and not harmed_by(flags, element)):
        table.tell(Struck(attacker.name, target.name, blow.name, roll, least, "harmless"))
        oozes.divide(delve, target, "")
        return 0
    if not (dice.number or dice.plus):
        table.tell(Struck(attacker.name, target.name, blow.name, roll, least, "touched"))
        return roll or 1
    if not who and delve.state.fight:
        delve.state.fight.struck.append(target.id)
    elif not delve.house["weapon-damage"] and blow.name != "fists":
        dice = dice._replace(number=1, sides=6)
    damage = dice.roll(table, "damage", who) + mine.bonus.to_damage
    if blow.versus or striking:
        damage += dict(blow.versus).get(theirs.nature, 0)
        damage += table.die("damage", 6, who) if striking else 0
    damage = damage if damage > 1 else 1
    if times > 1 or ("mighty" in mine.flags and not blow.ranged):
        damage *= 2
    if flags:
        damage = _lessened(flags, damage, element, dice.number)
        damage = max(damage, target.hp) if not roll and target.condition("asleep") else damage
    left = target.hp - damage if damage < target.hp else 0
    how: Landing = "helpless" if not roll else "hit" if type(target) is Enemy else "wounded"
    table.tell(Struck(attacker.name, target.name, blow.name, roll, least, how, damage, left))
    if left and not (element or target.conditions):
        target.hp = left
    else:
        _wound(delve, target, damage, element)
    return roll or 1


def hurt(delve: Delve, who: Fighter, amount: int, element: str = "", dice: int = 1) -> None:
    """Harm that comes with no roll to hit."""
    if not harmed_by(flags := who.figures.flags, element):
        delve.table.tell(Did("unharmed", who.name))
        return oozes.divide(delve, who, element)
    amount = _lessened(
        flags, amount // (1 + (element == "fire" and delve.ruled("wet"))), element, dice
    )
    left = str(max(0, who.hp - amount))
    delve.table.tell(Suffered("hurt" if roller(who) else "foe-hurt", who.name, left, amount))
    return _wound(delve, who, amount, element)


def _wound(delve: Delve, who: Fighter, amount: int, element: str) -> None:
    who.hp -= amount
    if who.hp <= 0:
        kill(delve, who)
    elif element in ("fire", "acid") and isinstance(who, Enemy):
        who.burnt = True
    elif who.conditions and isinstance(who, Adventurer) and (charm := who.condition("charmed")):
        delve.rules.fortunes.recover(delve, who, charm)


def kill(delve: Delve, who: Fighter) -> None:
    who.hp = 0
    if isinstance(who, Adventurer):
        party.bury(delve, who)
    else:
        who.out, lifeless = "down", who.stats.nature in ("undead", "enchanted")
        delve.table.tell(Fought("destroyed" if lifeless else "slain", who.name))


def restore(delve: Delve, hero: Adventurer, amount: int) -> None:
    if hero.hp < hero.most_hp:
        flags = hero.figures.flags
        amount = -(-amount // 2) if "slow-healing" in flags else amount
        amount = 0 if "unhealing" in flags else min(amount, hero.most_hp - hero.hp)
        hero.hp += amount
        delve.table.tell(Won("healed", hero.name, f"{hero.hp} of {hero.most_hp}", amount))
    wake(delve, hero)


def impose(
    delve: Delve, those: Sequence[Fighter], name: str, turns: int = 0, rounds: int = 0
) -> None:
    """With no term it lasts until it is cured. One who has had this round loses the next ones."""
    fight, until = delve.state.fight, delve.state.minutes + 10 * turns if turns else 0
    news = tuple(who.name for who in those if name == "sapped" or not who.condition(name))
    for who in (who for who in those if name != "envenomed" or who.name in news):
        acted = bool(fight and (roller(who) or FOES) in fight.order[: fight.turn])
        last = fight.round + rounds - 1 + acted if fight and rounds else 0
        who.shed("" if name == "sapped" else name)
        who.conditions.append(Condition(name, until, amount=-last))
        if isinstance(who, Adventurer) and "helpless" in CONDITIONS[name].flags:
            who.status = "down"
    if news:
        delve.table.tell(
            Affected(news, name, CONDITIONS[name].text, "several" if news[1:] else "one")
        )


def wake(delve: Delve, hero: Adventurer) -> None:
    if hero.status == "down" and "helpless" not in hero.figures.flags:
        hero.status, hero.area = "up", hero.area if hero.waiting else delve.state.area


def shake_off(delve: Delve) -> None:
    """Whatever lasted only for rounds ends with the fight."""
    for hero in delve.state.heroes:
        if hero.conditions and any(c.amount < 0 for c in hero.conditions):
            hero.conditions = [c for c in hero.conditions if c.amount >= 0]
            wake(delve, hero)
