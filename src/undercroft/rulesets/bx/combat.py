"""A fight as the crawl runs it, and as players and a human referee see it."""

from collections.abc import Sequence

from undercroft import english
from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl.toolkit import Battle, Combat, Foe, Move, Opening, find_foe, surroundings

from . import actions, curses, health, monsters, pace, turns
from .adventurer import Adventurer
from .catalogue import CONDITIONS, SPECIALS, TABLES
from .state import FOES, BxFight, BxRecords, Delve, Fought
from .stunts import BxStunts


class BxCombat(Combat[Adventurer, BxFight, BxRecords]):
    stunts = BxStunts()

    def begin(self, delve: Delve, group: Group, opening: Opening) -> None:
        health.shake_off(delve)
        curses.spring(delve)
        heroes = delve.present()
        fight = BxFight(group=group.id, front=[hero.id for hero in heroes if hero.rank == "front"])
        for creatures in group.members:
            turns.enrol(fight, creatures)
        if group.leader and group.members[0].count:
            fight.foes[0].name = group.leader
        fight.surprised = opening.surprised or _surprise(delve, fight, group)
        delve.state.fight = fight
        rules = [held.rule for held in delve.area.rules if delve.ruled(held.rule)]
        for name in [*filter(None, map(TABLES.brings.get, rules)), *["forewarned"] * opening.edge]:
            health.impose(delve, heroes, name, rounds=turns.LONGEST_FIGHT)
        if surroundings.light(delve) in ("dark", "darkvision"):
            blind = [hero for hero in heroes if "darkvision" not in hero.figures.traits]
            health.impose(delve, blind, "groping", rounds=turns.LONGEST_FIGHT)

    def moves(self, delve: Delve, fight: BxFight) -> list[Move]:
        acting = fight.order[fight.turn] if fight.order else FOES
        return actions.moves(delve, fight, delve.hero(acting)) if acting != FOES else []

    def forced(self, delve: Delve, fight: BxFight) -> Move | None:
        if not fight.order:
            act = turns.open_fight
        elif (acting := fight.order[fight.turn]) == FOES:
            act = turns.foes_turn
        else:
            hero, act = delve.hero(acting), turns.end_turn
            idle = hero.waiting or (hero.conditions and monsters.idle(hero))
            if hero.status == "up" and not idle:
                return None
        return Move("fight", "fight", act=act, args=(fight,))

    def in_order(self, heroes: Sequence[Adventurer], fight: BxFight) -> bool:
        for foe in fight.foes:
            riders = (name for blow in foe.stats.melee for name in blow.riders)
            known = SPECIALS.keys() >= {*foe.stats.specials, *riders, foe.plan or "slow"}
            if not known or foe.stats.throws[4:] != foe.stats.throws[-1:] or not foe.stats.throws:
                return False
        held = {condition.name for foe in fight.foes for condition in foe.conditions}
        named = {FOES, *(hero.id for hero in heroes)}.issuperset(fight.order)
        due = 0 <= fight.turn < max(1, len(fight.order))
        return named and due and bool(fight.standing()) and CONDITIONS.keys() >= held

    def battle(self, delve: Delve, fight: BxFight) -> Battle:
        seen = []
        for foe in fight.foes:
            seen.append(
                shown := Foe(foe.id, english.capital(foe.name), foe.kind, ally=bool(foe.ally))
            )
            if foe.out or foe.hp < foe.most_hp:
                shown.health = foe.out or ("hurt" if 3 * foe.hp > foe.most_hp else "badly hurt")
            if not foe.out:
                shown.conditions = tuple([c.name for c in foe.conditions])
                threat = not delve.unread and monsters.intent(delve, fight, foe)
                shown.intent = delve.rules.narrator.words(threat) if threat else ""
        return Battle(fight.round, seen, fight.acting if fight.acting not in ("", FOES) else None)

    def alarm(self, delve: Delve, fight: BxFight) -> int:
        heroes = delve.state.heroes
        return sum([2 * h.hp <= h.most_hp if h.status == "up" else 3 - h.living for h in heroes])

    def numbers(self, fight: BxFight) -> dict[str, dict[str, int]]:
        return {foe.id: {"hit_points": foe.hp} for foe in fight.standing()}

    def set_number(self, delve: Delve, fight: BxFight, foe: str, name: str, value: int) -> None:
        enemy = find_foe(fight.foes, foe)
        enemy.hp, enemy.most_hp = value, max(value, enemy.most_hp)
        if not value:
            self.remove_foe(delve, fight, foe)

    def add_foe(self, delve: Delve, fight: BxFight, kind: Creatures) -> None:
        delve.table.tell(Fought("joins", turns.enrol(fight, kind)[0].name))

    def remove_foe(self, delve: Delve, fight: BxFight, foe: str) -> None:
        enemy = find_foe(fight.foes, foe)
        enemy.out = "down"
        delve.table.tell(Fought("leaves", enemy.name))
        turns.settled(delve, fight)


def _surprise(delve: Delve, fight: BxFight, group: Group) -> str:
    """Only those who attack on sight, the first time that they are met, can surprise the party."""
    world, key = delve.world, f"surprise/{group.id}"
    if not group.attacks or key in world.attempted or group.id in world.examined | world.edges:
        return ""
    world.attempted.add(key)
    keen = any("keen" in hero.figures.flags for hero in delve.able())
    stealth = 0 if keen else min(foe.figures.bonus.surprise for foe in fight.foes)
    if surprised := pace.in_secret(delve, "surprise", [2 + stealth]):
        delve.table.tell(Fought("ambushed"))
    return "party" * surprised
