"""Blows, saving throws, wounds, healing and conditions, for characters and monsters alike."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import Condition, party

from .adventurer import Adventurer, Blow, Figures
from .catalogue import CONDITIONS, MODIFIERS, SAVES, Save
from .state import FOES, Affected, Delve, Did, Enemy, Fighter, Fought, Struck, Suffered, Tested, Won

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


def needed(attacker: Fighter, mine: Figures, target: Fighter, theirs: Figures, blow: Blow) -> int:
    """On the die, where a 20 always hits and a 1 always misses. 0 if there is no roll."""
    ac, flags = theirs.ac, theirs.flags
    if flags:
        if "helpless" in flags and not blow.ranged:
            return 0
        ac = max(ac, 15 + 2 * blow.ranged) if "shielded" in flags else ac
        ac += 2 * ("small" in flags and isinstance(attacker, Enemy) and attacker.stats.large)
        ac -= 2 * ("faint" in flags and "keen" in mine.flags)
    roll = ac - mine.to_hit - blow.to_hit - (_bane(blow, target) if blow.versus else 0)
    return 2 if roll < 2 else 20 if roll > 20 else roll


def _bane(blow: Blow, target: Fighter) -> int:
    return dict(blow.versus).get(target.stats.nature, 0) if isinstance(target, Enemy) else 0


def strike(delve: Delve, attacker: Fighter, target: Fighter, blow: Blow, times: int = 1) -> int:
    """The face of the die if it hit, or else 0. `times` is 2 for a backstab, 0 for a sure hit."""
    table, mine, theirs = delve.table, attacker.figures, target.figures
    flags, who = theirs.flags, attacker.id if isinstance(attacker, Adventurer) else None
    if "images" in flags and (images := target.condition("multiplied")):
        table.tell(Fought("image", attacker.name, target.name))
        images.amount -= 1
        target.shed("multiplied" if images.amount <= 0 else "")
        return 0
    least = needed(attacker, mine, target, theirs, blow) if times else 0
    roll = table.roll("attack", 1, 20, who=who)[0] if least else 0
    told = Struck(attacker.name, target.name, blow.name, roll, least, "missed")
    dice, element = blow.dice, "magic" if "striking" in mine.flags else blow.element
    if roll >= least:
        arrow = blow.ranged and "arrow-proof" in flags and dice.number < 3
        told.how = "harmless" if arrow or (flags and not harmed_by(flags, element)) else "touched"
    if told.how != "touched" or not (dice.number or dice.plus):
        table.tell(told)
        return (roll or 1) if told.how == "touched" else 0
    if not who and delve.state.fight:
        delve.state.fight.struck.append(target.id)
    elif blow.name != "fists" and not delve.house["weapon-damage"]:
        dice = dice._replace(number=1, sides=6)
    damage = dice.roll(table, "damage", who) + mine.bonus.to_damage
    damage += _bane(blow, target) if blow.versus else 0
    damage += table.roll("damage", who=who)[0] if "striking" in mine.flags else 0
    doubled = times > 1 or ("mighty" in mine.flags and not blow.ranged)
    damage = max(1, damage) * (1 + doubled)
    damage = _lessened(flags, damage, element, dice.number) if flags else damage
    told.damage = max(damage, target.hp) if not roll and target.condition("asleep") else damage
    told.how = "helpless" if not roll else "hit" if isinstance(target, Enemy) else "wounded"
    told.left = max(0, target.hp - told.damage)
    table.tell(told)
    _wound(delve, target, told.damage, element)
    return roll or 1


def hurt(delve: Delve, who: Fighter, amount: int, element: str = "", dice: int = 1) -> None:
    """Harm that comes with no roll to hit."""
    if not harmed_by(flags := who.figures.flags, element):
        return delve.table.tell(Did("unharmed", who.name))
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
    elif isinstance(who, Enemy):
        who.burnt |= element in ("fire", "acid")
    elif who.conditions and (charm := who.condition("charmed")):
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
        amount = 0 if "unhealing" in hero.figures.flags else min(amount, hero.most_hp - hero.hp)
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
