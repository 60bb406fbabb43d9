"""What spells and powers have in common: a cost, a choice of target and an attack roll.

Each working is a function that lists its uses, the most sensible first.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from undercroft import english
from undercroft.crawl.toolkit import Option, Phrase, Use, reactions, surroundings
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer, bonus
from undercroft.rulesets.realms.bestiary import block_of
from undercroft.rulesets.realms.catalogue import SPELLS, ConditionName, Defence, HarmKind, Imposable
from undercroft.rulesets.realms.events import Did, Fought
from undercroft.rulesets.realms.fight import rolls
from undercroft.rulesets.realms.fight.damage import hurt
from undercroft.rulesets.realms.fight.state import Combatant, Creature, Delve
from undercroft.rulesets.realms.fight.strikes import show_themselves
from undercroft.rulesets.realms.fight.weapons import situation
from undercroft.rulesets.realms.odds import hit_chance, level_modifier, lowest_hit, modifier
from undercroft.rulesets.realms.perils.conditions import impose
from undercroft.rulesets.realms.trials import checks

HOUR = 60


class Cast(Struct):
    delve: Delve
    caster: Adventurer
    name: str
    level: int
    """The caster's, or that of whoever made the potion or the scroll."""

    @property
    def bonus(self) -> int:
        return casting_bonus(self.caster) + (
            situation(fight, self.caster) if (fight := self.delve.state.fight) else 0
        )

    @property
    def foes(self) -> list[Creature]:
        fight = self.delve.state.fight
        return fight.foes() if fight else []

    def lasting(self, minutes: int) -> int:
        """Cast in a battle it ends with the battle, and otherwise after this long."""
        return 0 if self.delve.state.fight else minutes

    def dice(self, count: int, purpose: str = "damage") -> int:
        return sum(self.delve.table.roll(purpose, count, who=self.caster.id))


Uses = Callable[[Cast], list[Use]]


def casting_bonus(hero: Adventurer) -> int:
    total = level_modifier(hero.level) + modifier(hero.score("understanding"))
    if hero.conditions:
        total += bonus(hero.conditions, "attack") + bonus(hero.conditions, "spells")
    return total


def spendable(delve: Delve, hero: Adventurer) -> int:
    """Nobody may cast themselves to death, unless the table allows a last act."""
    return hero.hp if delve.house["last-act"] else hero.hp - 1


def can_cast(delve: Delve, hero: Adventurer) -> bool:
    return not (delve.ruled("no-magic") or (hero.conditions and hero.condition("silenced")))


def simply(verb: str, effect: Callable[[], object], *about: str | int) -> Use:
    return Use(Option(verb, verb, about), effect)


def attacks(cast: Cast, target: Combatant, defence: Defence, damage: int = 0) -> bool:
    """The roll alone, which Luck may repeat. `damage` is told with a hit; the caller deals it."""
    caster = cast.caster
    return _attack_roll(cast, target, defence, damage) or (
        _is_foe(target)
        and checks.tries_luck(cast.delve, caster, "luck-attack", (caster.name,))
        and _attack_roll(cast, target, defence, damage)
    )


def _is_foe(target: Combatant) -> bool:
    return isinstance(target, Creature) and not target.ally


def lucky_strike(cast: Cast, target: Combatant) -> int:
    """What Luck adds to magic that has hit and does damage."""
    extra = checks.lucky_strike(cast.delve, cast.caster, target.name) if _is_foe(target) else 0
    if extra:
        cast.delve.table.tell(Fought("lucky-strike", cast.caster.name, count=extra))
    return extra


def _attack_roll(cast: Cast, target: Combatant, defence: Defence, damage: int) -> bool:
    delve, caster = cast.delve, cast.caster
    if caster.conditions:
        show_themselves(delve, caster)
    if isinstance(target, Adventurer):
        roll = rolls.against_hero(delve, cast.name, target, defence, cast.bonus, magical=True)
    else:
        roll = rolls.against_creature(delve, caster, target, defence, cast.bonus)
    how: events.AttackResult = (
        "magic-miss" if not roll.hit else "magic-hit" if damage else "magic-takes"
    )
    facts = (caster.name, target.name, cast.name, roll.total, rolls.DEFENCE_NAMES[defence])
    delve.table.tell(events.Attacked(how, *facts, roll.points, damage))
    return roll.hit


def burst(
    cast: Cast, targets: Iterable[Combatant], defence: Defence, dice: int, kind: HarmKind
) -> list[Combatant]:
    """Damage is rolled once, and the attack for each target. Returns those who were hit."""
    damage, struck = cast.dice(dice), []
    for target in targets:
        if attacks(cast, target, defence, damage):
            hurt(cast.delve, target, damage + lucky_strike(cast, target), kind)
            struck.append(target)
    return struck


def chance(cast: Cast, foe: Creature, defence: Defence) -> float:
    return hit_chance(rolls.need_against(foe, defence, cast.bonus))


def at_one_foe(
    cast: Cast,
    defences: Sequence[Defence],
    on_hit: Callable[[Creature], object],
    proof: Callable[[Creature], bool] = lambda foe: False,
    *,
    unless: ConditionName | None = None,
) -> list[Use]:
    """`proof` picks out foes that it cannot affect. Those that have `unless` already come last."""

    def effect(foe: Creature, defence: Defence) -> None:
        if proof(foe):
            cast.delve.table.tell(Fought("unaffected", foe.name))
        elif attacks(cast, foe, defence):
            on_hit(foe)

    ranked = []
    for foe in cast.foes:
        for defence in defences:
            odds = 0.0 if proof(foe) else chance(cast, foe, defence)
            about = (foe.name, rolls.DEFENCE_NAMES[defence])
            key = foe.id if len(defences) == 1 else f"{foe.id}:{defence}"
            use = Use(
                Option(key, "at-foe", about, target=foe.as_target, chance=odds),
                partial(effect, foe, defence),
            )
            ranked.append((bool(unless and foe.condition(unless)), -odds * foe.block.hit_dice, use))
    return [use for *_, use in sorted(ranked, key=lambda entry: entry[:2])]


def at_many(
    cast: Cast,
    targets: Sequence[Combatant],
    defences: Sequence[Defence | None],
    effect: Callable[[Defence], object],
) -> list[Use]:
    """The label says which friends would be caught. A defence of None needs no roll."""
    foes = [t for t in targets if isinstance(t, Creature) and not t.ally]
    friends = [t.name for t in targets if isinstance(t, Adventurer) or t.ally]
    note = Phrase("also-catches", (tuple(friends),)) if friends else ""
    costs = tuple(target.id for target in targets if isinstance(target, Adventurer))
    uses = []
    for defence in defences:
        odds = None
        if defence and foes:
            odds = sum(chance(cast, foe, defence) for foe in foes) / len(foes)
        about = (len(foes), rolls.DEFENCE_NAMES[defence or "might"])
        verb = "at-many" if defence else "at-all"
        option = Option(defence or "all", verb, about, chance=odds, note=note, costs=costs)
        uses.append(Use(option, partial(effect, defence or "might")))
    return sorted(uses, key=lambda use: -(use.option.chance or 0))


def caught(cast: Cast, radius: int, *, spares_caster: bool = True) -> list[Combatant]:
    """Once the ranks have met, the front rank is inside; in a small room, so is the back."""
    fight = cast.delve.state.fight
    assert fight is not None
    everyone = radius >= 100 or (fight.joined and (fight.feet <= radius or not fight.ranked))
    friends = [
        hero
        for hero in cast.delve.able()
        if (everyone or (fight.joined and hero.rank == "front"))
        and not (spares_caster and hero is cast.caster)
    ]
    bears = [c for c in fight.creatures if c.ally and c.status == "up" and fight.joined]
    return [*fight.foes(), *friends, *bears]


def fighters_first(cast: Cast, lacking: ConditionName) -> list[Adventurer]:
    return sorted(
        cast.delve.able(),
        key=lambda hero: (hero.condition(lacking) is not None, hero.career != "warrior"),
    )


def boon(
    cast: Cast,
    hero: Adventurer,
    condition: Imposable,
    figures: str = "",
    amount: int = 0,
    minutes: int = 0,
    what: str = "",
) -> Use:
    """A use that puts a condition on a friend. `what` names the part of them, if it is a part."""
    key = f"{hero.id}:{english.slug(what)}" if what else hero.id
    option = Option(
        key, "on-part" if what else "on-friend", (hero.name, what), target=hero.as_target
    )
    return Use(option, partial(impose, cast.delve, hero, condition, figures, amount, minutes))


def lure(cast: Cast, school: Literal["air", "water", "earth"]) -> list[Use]:
    """Fool the group that bars the way. It is an attack on their Understanding, tried once."""
    delve = cast.delve
    group = None if delve.state.fight else surroundings.facing(delve)
    if group is None or f"lure/{group.id}" in delve.world.attempted:
        return []
    wits = block_of(group.members[0]).defences[3]
    total = cast.bonus + 2 * SPELLS[cast.name].level

    def effect() -> None:
        delve.world.attempted.add(f"lure/{group.id}")
        fooled = cast.dice(3, "attack") >= lowest_hit(wits - total)
        delve.table.tell(events.Lured(school, group.name))
        delve.table.tell(Did("fooled" if fooled else "not-fooled", group.name))
        if fooled:
            reactions.slip_past(delve, group)
        elif group.id not in delve.world.aware:
            reactions.rouse(delve, group)

    return [Use(Option("lure", "lure", (group.name,), chance=hit_chance(wits - total)), effect)]
