"""The crawl's way in to a battle."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl.toolkit import (
    REFEREE,
    Battle,
    Combat,
    Foe,
    Limits,
    Move,
    Opening,
    Phrase,
    cached_by_identity,
    find_foe,
    foe_id,
    is_foe,
    name_foe,
    surroundings,
)
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import Monster, block_of, validated
from undercroft.rulesets.realms.events import Noted
from undercroft.rulesets.realms.fight import actions, aftermath, intents, turns
from undercroft.rulesets.realms.fight.damage import slay
from undercroft.rulesets.realms.fight.improvised import RealmsStunts
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE
from undercroft.rulesets.realms.records import RealmsRecords
from undercroft.rulesets.realms.trials import checks

_DEFENCE_NUMBERS = ("armour_class", "might_defence", "agility_defence", "understanding_defence")
_ASIDE = {"walled": Phrase("walled"), "down": Phrase("regenerating")}
_CREATURE_TURN = Move("creature", "creature", act=turns.creature_turn)
_UNWILLED_TURN = Move("unwilled", "unwilled", act=turns.unwilled_turn)


class FoeStats(Struct):
    """The odds are shown beside each attack, so a stat block is no secret. Hit points are."""

    hit_dice: int
    attack: int
    defences: tuple[int, ...]
    damage_dice: int
    """In a whole turn."""
    tricky: bool
    """It has a special, or attacks something other than armour."""
    body: str
    evil: bool
    flies: bool
    ranged: bool
    magical: bool


@cached_by_identity
def _figures(m: Monster) -> FoeStats:
    dice, tricky = m.damage_dice * m.blows, bool(m.specials) or m.targets != "ac"
    return FoeStats(
        m.hit_dice, m.attack, m.defences, dice, tricky, m.body, m.evil, m.flies, m.ranged, m.magical
    )


class SeenFoe(Foe, kw_only=True):
    block: FoeStats
    wounds: int
    walled: bool


class SeenBattle(Battle, kw_only=True):
    joined: bool


class RealmsCombat(Combat[Adventurer, RealmsFight, RealmsRecords]):
    stunts = RealmsStunts()

    def begin(self, delve: Delve, group: Group, opening: Opening) -> None:
        creatures = _deploy(delve, group)
        fight = delve.state.fight = RealmsFight(
            group=group.id,
            creatures=creatures,
            feet=opening.feet,
            rules=tuple(held.rule for held in delve.area.rules if delve.ruled(held.rule)),
            ranked=delve.house["ranks"] == "two",
            edge=opening.edge,
            dark=surroundings.light(delve) in ("dark", "darkvision"),
            trolls=any("rises" in creature.block.specials for creature in creatures),
        )
        checks.luck_returns(delve, "battle")
        for hero in delve.state.heroes:
            hero.lucky_strikes = hero.undressed = 0
        if opening.surprised or "slow" in fight.rules:
            fight.party_first = opening.surprised == "foes"
        else:
            fight.party_first = _initiative(delve)
        turns.set_order(delve, fight)
        if aftermath.decided(delve, fight):
            return
        if turns.can_act(delve, fight, fight.acting):
            turns.show_intents(delve, fight)
        else:
            turns.next_turn(delve, fight)

    def moves(self, delve: Delve, fight: RealmsFight) -> list[Move]:
        who = fight.acting
        return [] if is_foe(who) else actions.moves(delve, fight, delve.hero(who))

    def forced(self, delve: Delve, fight: RealmsFight) -> Move | None:
        if is_foe(who := fight.acting):
            return _CREATURE_TURN
        return _UNWILLED_TURN if turns.needs_no_player(delve.hero(who)) else None

    def in_order(self, heroes: Sequence[Adventurer], fight: RealmsFight) -> bool:
        return bool(fight.order) and fight.turns_belong_to((*heroes, *fight.creatures))

    def battle(self, delve: Delve, fight: RealmsFight) -> Battle:
        words, worded = delve.rules.narrator.words, not delve.unread
        foes: list[Foe] = [
            SeenFoe(
                c.id,
                c.name,
                c.block.name,
                c.rank,
                _health(c),
                _conditions(delve, c) if c.conditions or c.status != "up" else (),
                c.ally,
                intent=words(intents.of(delve, fight, c) or "") if worded else "",
                block=_figures(c.block),
                wounds=c.wounds,
                walled=c.status == "walled",
            )
            for c in fight.creatures
        ]
        note = words(Phrase("apart")) if worded and not fight.joined else ""
        whose = None if is_foe(fight.acting) else fight.acting or None
        return SeenBattle(fight.round, foes, whose, note, joined=fight.joined)

    def alarm(self, delve: Delve, fight: RealmsFight) -> int:
        """It rises when someone falls, or comes down to a third of their hit points."""
        alarm = 0
        for hero in delve.state.heroes:
            if hero.status != "up":
                alarm += 3
            elif 3 * (hero.wounds + hero.fatigue) >= 2 * hero.hit_points:
                alarm += 1
        return alarm

    def numbers(self, fight: RealmsFight) -> dict[str, dict[str, int]]:
        return {
            c.id: {
                "hit_points": c.hp,
                "maximum_hit_points": c.hit_points,
                "attack_bonus": c.block.attack,
                **dict(zip(_DEFENCE_NUMBERS, c.block.defences, strict=True)),
            }
            for c in fight.creatures
            if c.status not in ("dead", "fled")
        }

    def limits(self, name: str) -> Limits:
        if name in _DEFENCE_NUMBERS:
            return Limits(1, HIGHEST_DEFENCE)
        return Limits(-20, 200) if name == "attack_bonus" else Limits(int(name != "hit_points"))

    def set_number(self, delve: Delve, fight: RealmsFight, foe: str, name: str, value: int) -> None:
        creature = find_foe(fight.creatures, foe)
        if name == "maximum_hit_points":
            creature.hit_points, creature.wounds = value, max(0, value - creature.hp)
        elif name == "hit_points":
            creature.hit_points = max(creature.hit_points, value)
            creature.wounds = creature.hit_points - value
            if not value:
                slay(delve, creature, "slain")
                aftermath.decided(delve, fight)
            elif creature.status == "down":
                creature.status = "up"
        else:
            figures = {**self.numbers(fight)[foe], name: value}
            defences = [figures[defence] for defence in _DEFENCE_NUMBERS]
            changed = {"attack": figures["attack_bonus"], "defences": defences}
            creature.block = validated(creature.block.model_dump() | changed)

    def add_foe(self, delve: Delve, fight: RealmsFight, kind: Creatures) -> None:
        block = block_of(kind)
        name = block.called(kind.singular)
        creature = _creature(delve, block, name, f"the new {name}", len(fight.creatures) + 1)
        fight.creatures.append(creature)
        fight.trolls = fight.trolls or "rises" in block.specials

    def remove_foe(self, delve: Delve, fight: RealmsFight, foe: str) -> None:
        find_foe(fight.creatures, foe).status = "fled"
        aftermath.decided(delve, fight)


def _deploy(delve: Delve, group: Group) -> list[Creature]:
    """Those that fight at a distance stand at the back, if there is anyone to stand behind."""
    creatures: list[Creature] = []
    for kind in group.members:
        block = block_of(kind)
        noun = block.called(kind.singular)
        for number in range(1, kind.count + 1):
            name = name_foe(noun, number, kind.count, in_words=True)
            if group.leader and not creatures:
                name = group.leader
            creatures.append(_creature(delve, block, noun, name, len(creatures) + 1))
    if not all(creature.block.ranged for creature in creatures):
        for creature in creatures:
            creature.rank = "back" if creature.block.ranged else "front"
    return sorted(creatures, key=lambda creature: creature.rank == "back")


def _creature(delve: Delve, block: Monster, kind: str, name: str, number: int) -> Creature:
    rolled = sum(delve.table.roll("hit dice", block.hit_dice, audience=REFEREE))
    hit_points = max(1, rolled + block.hit_bonus)
    delve.table.tell(Noted("hit-points", name, count=hit_points), REFEREE)
    return Creature(foe_id(number), name, kind, block, hit_points)


def _initiative(delve: Delve) -> bool:
    party = foes = 0
    # Scripted or typed-in dice could tie for ever.
    for _ in range(10):
        party = sum(delve.table.roll("initiative", 3, who=delve.foremost().id))
        foes = sum(delve.table.roll("initiative", 3))
        if party != foes:
            break
    delve.table.tell(events.Initiative("party" if party >= foes else "foes", party, foes))
    return party >= foes


def _health(creature: Creature) -> Literal["unhurt", "hurt", "badly hurt", "down", "fled"]:
    if creature.status == "dead":
        return "down"
    if creature.status == "fled":
        return "fled"
    if not creature.wounds:
        return "unhurt"
    return "badly hurt" if 2 * creature.wounds >= creature.hit_points else "hurt"


def _conditions(delve: Delve, creature: Creature) -> tuple[str, ...]:
    names: list[str] = [condition.name for condition in creature.conditions]
    if aside := _ASIDE.get(creature.status):
        names.insert(0, delve.rules.narrator.words(aside))
    return tuple(names)
