"""What each spell or power would be worth in this fight, in hit points dealt or saved."""

from collections.abc import Callable
from functools import cached_property

from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ConditionName
from undercroft.rulesets.realms.fight.combat import SeenBattle, SeenFoe
from undercroft.rulesets.realms.magic.air import UNWELCOME
from undercroft.rulesets.realms.magic.casting import casting_bonus
from undercroft.rulesets.realms.odds import half_up, hit_chance

AC, MIGHT, AGILITY, UNDERSTANDING = range(4)
_DIE = 3.5
_TURNS_LOST = 1.7
"""To a condition that lasts until a save."""


def hit_points_left(foe: SeenFoe) -> float:
    return max(2.0, _DIE * foe.block.hit_dice - foe.wounds)


class Battlefield:
    """The battle as a caster sizes it up."""

    def __init__(self, battle: SeenBattle, party: list[Adventurer], caster: Adventurer) -> None:
        self.caster, self.level, self.party = caster, caster.career_level, party
        self.bonus = casting_bonus(caster)
        self.joined = battle.joined
        self.foes = [
            foe
            for foe in battle.foes
            if isinstance(foe, SeenFoe) and foe.health not in ("down", "fled") and not foe.ally
        ]
        self.left = sum(map(hit_points_left, self.foes))
        self.warriors = [h for h in party if h.career == "warrior" and h.status == "up"]

    def chance(self, foe: SeenFoe, defence: int) -> float:
        return hit_chance(foe.block.defences[defence] - self.bonus)

    @cached_property
    def swing(self) -> float:
        """A warrior's chance to hit."""
        plus = max(0, min(3, (self.caster.level - 3) // 2))
        return hit_chance(self.foes[0].block.defences[AC] - self.caster.level + 3, plus)

    @cached_property
    def blow(self) -> float:
        return _DIE + 1.5 + self.caster.level // 3

    @cached_property
    def rounds(self) -> float:
        """That the fight has left to run."""
        return min(6.0, self.left / (2 + len(self.warriors) * self.swing * self.blow))

    def menace(self, foe: SeenFoe) -> float:
        """What it does in a turn."""
        block = foe.block
        landing = hit_chance(min(18, 11 + self.caster.level) - block.attack)
        special = 0.6 * block.hit_dice if block.tricky else 0
        return landing * _DIE * block.damage_dice + special

    def evil(self) -> list[SeenFoe]:
        return [foe for foe in self.foes if foe.block.evil]

    def damage(self, foes: list[SeenFoe], defence: int, dice: int) -> float:
        return sum(self.chance(f, defence) * min(_DIE * dice, hit_points_left(f)) for f in foes)

    def dart(self, defence: int, dice: int) -> float:
        return max(self.chance(foe, defence) for foe in self.foes) * _DIE * dice

    def friendly_fire(self, dice: float) -> float:
        """A friend's hit point counts for three of a foe's."""
        if not self.joined:
            return 0
        return sum(3 * _DIE * dice for hero in self.party if hero.rank == "front")

    def kill(self, foe: SeenFoe, defence: int) -> float:
        return self.chance(foe, defence) * hit_points_left(foe)

    def hobble(self, foe: SeenFoe, defence: int, share: float) -> float:
        """`share` is how much of its turns a foe loses."""
        if foe.conditions:
            return 0
        return self.chance(foe, defence) * self.menace(foe) * share * _TURNS_LOST

    def hobble_one(self, defence: int, share: float) -> float:
        return max(self.hobble(foe, defence, share) for foe in self.foes)

    def boost(self, condition: ConditionName, each_round: float) -> float:
        wanting = any(not warrior.condition(condition) for warrior in self.warriors)
        return each_round * (self.rounds - 0.5) if wanting else 0

    def better_odds(self, bonus: int) -> float:
        return min(1 - self.swing, 0.11 * bonus) * self.blow

    def healing(self, amount: float, everyone: bool = False) -> float:
        """It is worth most for those who are down or nearly so."""
        worths = [
            min(amount, hero.wounds) * (2.0 if hero.hp <= 0 else 1.2)
            for hero in self.party
            if 3 * hero.hp < hero.hit_points and hero is not self.caster
        ]
        return sum(worths) if everyone else max(worths, default=0)

    def shelter(self, condition: ConditionName) -> float:
        """For a caster who is hurt, and has company to finish the fight."""
        exposed = 2 * self.caster.wounds > self.caster.hp and not self.caster.condition(condition)
        return 2 * self.menace(self.foes[0]) if exposed and self.warriors else 0


def _breeze(f: Battlefield) -> float:
    """It would dispel the party's own Haste as readily as a foe's charm."""
    return f.blow * any(c.name in UNWELCOME for hero in f.party for c in hero.conditions)


def _thunder(field: Battlefield) -> float:
    stunned = sum(field.hobble(foe, UNDERSTANDING, 1) for foe in field.foes)
    return stunned - (len(field.party) - 1) * field.chance(field.foes[0], UNDERSTANDING) * 5


def _silence(field: Battlefield) -> float:
    casters = [foe for foe in field.foes if foe.block.magical and foe.block.ranged]
    return max((field.hobble(foe, UNDERSTANDING, 1.5) for foe in casters), default=0)


def _wall(field: Battlefield) -> float:
    if len(field.foes) < 4 or any(foe.walled for foe in field.foes):
        return 0
    return sum(map(field.menace, field.foes[(len(field.foes) + 1) // 2 :])) * field.rounds / 4


def _vacuum(field: Battlefield) -> float:
    breathing = [foe for foe in field.foes if foe.block.body == "living"]
    choked = sum(min(4 * _DIE, hit_points_left(foe)) + field.menace(foe) for foe in breathing)
    return choked - field.friendly_fire(7)


def _stone(field: Battlefield) -> float:
    flesh = [foe for foe in field.foes if foe.block.body != "unliving"]
    return max((field.kill(foe, MIGHT) - field.menace(foe) / 2 for foe in flesh), default=0)


def _chasm(field: Battlefield) -> float:
    walkers = [foe for foe in field.foes[:4] if not foe.block.flies]
    return 0 if field.joined else sum(field.kill(foe, AGILITY) for foe in walkers)


def _plague(field: Battlefield) -> float:
    living = [foe for foe in field.foes if foe.block.body == "living" and not foe.conditions]
    eased = field.better_odds(4) * len(field.warriors) * _TURNS_LOST
    return max(
        (field.hobble(f, MIGHT, 0.8) + field.chance(f, MIGHT) * eased for f in living), default=0
    )


def _might(field: Battlefield) -> float:
    weak = any(warrior.score("might") < 18 for warrior in field.warriors)
    return field.boost("mighty", field.better_odds(1) + field.swing) if weak else 0


def _armour(field: Battlefield) -> float:
    shared = sum(map(field.menace, field.foes)) / len(field.party)
    return field.boost("shielded by faith", 0.6 * shared)


def _enchant(field: Battlefield) -> float:
    plus = max(1, min(3, field.level - 5))
    gain = max((plus - hero.plus(hero.weapon) for hero in field.warriors), default=0)
    return field.boost("enchanted", gain * field.swing + field.better_odds(gain)) if gain > 0 else 0


WORTH: dict[str, Callable[[Battlefield], float]] = {
    "Create Medicine": lambda f: f.healing(2 + f.level),
    "Healing Touch": lambda f: f.healing(_DIE + f.level),
    "Healing Aura": lambda f: f.healing(2 * _DIE + 2 * f.level, everyone=True),
    "Raise Dead": lambda f: 40,
    "Repel Evil": lambda f: sum(f.hobble(foe, UNDERSTANDING, 1.3) for foe in f.evil()),
    "Restrain Evil": lambda f: sum(f.hobble(foe, UNDERSTANDING, 2) for foe in f.evil()),
    "Holy Blast": lambda f: f.damage(f.evil(), MIGHT, f.level),
    "Banish Evil": lambda f: sum(max(f.kill(foe, d) for d in range(4)) for foe in f.evil()),
    "Bless": lambda f: f.boost("blessed", f.better_odds(half_up(f.level))),
    "Divine Might": _might,
    "Armour of Faith": _armour,
    "Slow Enemy": lambda f: f.hobble_one(MIGHT, 0.7),
    "Silence Enemy": _silence,
    "Blind Enemy": lambda f: f.hobble_one(MIGHT, 0.4 + 0.3 * len(f.warriors)),
    "Cause Disease": _plague,
    "Bears of Judgement": lambda f: 8 * f.rounds if f.left > 3 * f.level else 0,
    "Magic Dart": lambda f: f.dart(AGILITY, 1),
    "Magic Bolt": lambda f: max(f.dart(AGILITY, 2), f.dart(AC, 2)),
    "Magic Blast": lambda f: f.damage(f.foes, AGILITY, 3) - f.friendly_fire(3),
    "Breeze": _breeze,
    "Haste": lambda f: f.boost("hasted", f.swing * f.blow),
    "Thunder": _thunder,
    "Fly": lambda f: f.shelter("flying") if not f.foes[0].block.ranged else 0,
    "Vacuum": _vacuum,
    "Illusory Mist": lambda f: f.shelter("invisible") / 2,
    "Enchant Item": _enchant,
    "Death Cloud": lambda f: 1.2 * f.damage(f.foes, MIGHT, 3) - f.friendly_fire(4),
    "Magic Door or Wall": _wall,
    "Change Stone Form": _stone,
    "Create Chasm": _chasm,
    "Light": lambda f: 2 * f.rounds,
    "medicine": lambda f: f.healing(5),
    "healing": lambda f: f.healing(9),
    "elixir": lambda f: f.healing(20),
    "harp": lambda f: sum(f.hobble(foe, UNDERSTANDING, 1) for foe in f.foes),
    "horn": lambda f: sum(f.hobble(foe, UNDERSTANDING, 1.3) for foe in f.foes),
}
