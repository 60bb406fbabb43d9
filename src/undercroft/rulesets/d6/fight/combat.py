"""A fight as the crawl runs it, and as players and a human referee see it."""

from collections.abc import Sequence
from typing import Literal

from undercroft import english
from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl.toolkit import (
    Battle,
    Combat,
    Foe,
    Move,
    Opening,
    Phrase,
    find_foe,
    foe_id,
    name_foe,
    surroundings,
)
from undercroft.rulesets.d6 import bestiary
from undercroft.rulesets.d6.adventurer import PENALTIES, Adventurer, Level, Stance
from undercroft.rulesets.d6.events import Fought
from undercroft.rulesets.d6.fight import actions, arms, foes, intents, strikes, turns
from undercroft.rulesets.d6.fight.improvised import D6Stunts
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy
from undercroft.rulesets.d6.records import D6Records

_FEET_TO_A_METRE_APART = 5
"""The sides meet two thirds of a room's length apart."""
_FURTHEST, _AMBUSH = 30, 5
_NUMBERS = {"body_points": "body", "character_points": "points", "fate_points": "fate"}
_HEALTH: dict[Level, Literal["unhurt", "hurt"]] = {
    "unhurt": "unhurt",
    "bruised": "hurt",
    "stunned": "hurt",
    "wounded": "hurt",
}


class D6Combat(Combat[Adventurer, D6Fight, D6Records]):
    stunts = D6Stunts()

    def begin(self, delve: Delve, group: Group, opening: Opening) -> None:
        light = surroundings.light(delve)
        fight = D6Fight(
            group=group.id,
            gap=min(
                opening.feet // _FEET_TO_A_METRE_APART, _AMBUSH if opening.surprised else _FURTHEST
            ),
            surprised=opening.surprised or "",
            dark=light in ("dark", "darkvision"),
            edge=opening.edge,
            climax=bool(group.numbers.get("climax")),
        )
        for creatures in group.members:
            _enrol(fight, creatures)
        if group.leader and group.members[0].count:
            fight.foes[0].name = group.leader
        for hero in delve.present():
            hero.stance = Stance(front=hero.rank == "front")
        delve.state.fight = fight

    def moves(self, delve: Delve, fight: D6Fight) -> list[Move]:
        actor = turns.whose(delve, fight) if fight.order else None
        return actions.moves(delve, fight, actor) if isinstance(actor, Adventurer) else []

    def forced(self, delve: Delve, fight: D6Fight) -> Move | None:
        if not fight.order:
            return Move("initiative", "initiative", act=turns.open_fight, args=(fight,))
        actor = turns.whose(delve, fight)
        args = (fight, actor)
        if not actor.standing or actor.stance.balked:
            return Move("lost-turn", "lost-turn", act=turns.lose_turn, args=args)
        if actor.stance.held_by:
            return Move("struggle", "struggle", act=turns.struggle, args=args)
        if isinstance(actor, Enemy):
            return Move("foe", "foe", act=foes.take_turn, args=args)
        return None

    def in_order(self, heroes: Sequence[Adventurer], fight: D6Fight) -> bool:
        return fight.turns_belong_to((*heroes, *fight.foes))

    def battle(self, delve: Delve, fight: D6Fight) -> Battle:
        actor = turns.whose(delve, fight) if fight.order else None
        words = delve.rules.narrator.words
        seen = [
            Foe(
                foe.id,
                english.capital(foe.name),
                foe.kind,
                health=_HEALTH.get(foe.wounds, "badly hurt") if foe.standing else "down",
                conditions=_conditions(foe) if foe.standing else (),
                intent=words(intents.of(delve, fight, foe) or ""),
            )
            for foe in fight.foes
        ]
        apart = Phrase("apart", (fight.gap,)) if fight.gap > arms.POINT_BLANK else ""
        note = words(apart)
        return Battle(fight.round, seen, actor.id if isinstance(actor, Adventurer) else None, note)

    def alarm(self, delve: Delve, fight: D6Fight) -> int:
        """It rises as anyone reaches a wound level that costs dice, or falls."""
        return sum(
            PENALTIES.get(hero.wounds, 0) if hero.standing else 4 + (not hero.living)
            for hero in delve.state.heroes
        )

    def numbers(self, fight: D6Fight) -> dict[str, dict[str, int]]:
        return {
            foe.id: {name: getattr(foe, field) for name, field in _NUMBERS.items()}
            for foe in fight.standing()
        }

    def set_number(self, delve: Delve, fight: D6Fight, foe: str, name: str, value: int) -> None:
        enemy = find_foe(fight.foes, foe)
        setattr(enemy, _NUMBERS[name], value)
        if not enemy.body:
            self.remove_foe(delve, fight, foe)

    def add_foe(self, delve: Delve, fight: D6Fight, kind: Creatures) -> None:
        _enrol(fight, kind)
        if fight.order:
            fight.order.append(fight.foes[-1].id)
        delve.table.tell(Fought("joins", fight.foes[-1].name))

    def remove_foe(self, delve: Delve, fight: D6Fight, foe: str) -> None:
        strikes.fell(delve, find_foe(fight.foes, foe), "leaves")
        if not fight.standing():
            turns.finish(delve, "won")


def _enrol(fight: D6Fight, creatures: Creatures) -> None:
    stats = bestiary.block_of(creatures).stats()
    earlier = sum(foe.kind == creatures.name for foe in fight.foes)
    fight.plurals[creatures.name] = f"the {creatures.plural}"
    for number in range(earlier + 1, earlier + creatures.count + 1):
        name = name_foe(creatures.singular, number, earlier + creatures.count)
        figures = stats.body, stats.points, stats.fate
        fight.foes.append(Enemy(foe_id(len(fight.foes) + 1), name, creatures.name, stats, *figures))


def _conditions(foe: Enemy) -> tuple[str, ...]:
    stance = foe.stance
    shown = {
        "prone": stance.prone,
        "off balance": stance.off_balance and not stance.prone,
        "held": bool(stance.held_by),
        "cursed": foe.unlucky,
        f"defence {stance.defence}": stance.defence is not None,
    }
    return tuple(name for name, holds in shown.items() if holds)
