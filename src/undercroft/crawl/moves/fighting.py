"""The start and the end of a fight. What lies between is the rule set's."""

from undercroft.adventure.contents import Group
from undercroft.crawl import clock, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import factions, reactions, travelling
from undercroft.crawl.protocol.combat import Foe, Opening
from undercroft.crawl.state import Fight, Outcome
from undercroft.crawl.view import View
from undercroft.engine.choices import Answer, Move, Phrase, Question, hopeful

_OPEN_GROUND_FEET = 100
_ROUNDS_AT_A_STRETCH = 10


def begin(delve: Delve) -> None:
    state, world = delve.state, delve.world
    group_id, surprised = state.fights_due.pop(0)
    group = delve.site.groups[group_id]
    if group_id in world.gone:
        return
    world.aware.add(group_id)
    world.attitudes[group_id] = "hostile"
    world.overcome.discard(group_id)
    state.slipped = [other for other in state.slipped if other != group_id]
    reactions.meet(delve, group)
    delve.table.tell(events.FightBegan(group.name, surprised or "even"))
    light = surroundings.light(delve)
    inside = state.phase == "dungeon"
    feet = surroundings.length_in_feet(delve.area) if inside else _OPEN_GROUND_FEET
    opening = Opening(surprised, feet, light == "lit", light == "dark", group_id in world.edges)
    foes = surroundings.survivors(delve, group)
    if (leader := leader_of(delve, group)) != group.leader:
        foes = foes.model_copy(update={"leader": leader})
    delve.rules.combat.begin(delve, foes, opening)


def leader_of(delve: Delve, group: Group) -> str:
    """What its leader is called in a fight, where a character may have the same name."""
    namesake = any(hero.name.casefold() == group.leader.casefold() for hero in delve.state.heroes)
    return f"the other {group.leader}" if namesake else group.leader


def end(delve: Delve, outcome: Outcome) -> None:
    """The fight is over. Settle who is dead or revived first."""
    state, world = delve.state, delve.world
    fight = state.fight
    assert fight is not None
    group = delve.site.groups[fight.group]
    at_home = group.id in delve.site.home
    foes = delve.rules.combat.battle(delve, fight).foes if at_home or group.leader else []
    if outcome in ("fled", "broke-off", "lost") and at_home:
        slain = [foe.kind for foe in foes if foe.health == "down" and not foe.ally]
        world.losses[group.id] = (*world.losses.get(group.id, ()), *slain)
    if (at_home or group.leader) and _leader_died(foes, group, outcome):
        world.slain.add(group.id)
    elif group.leader and (outcome == "spared" or outcome == "routed"):
        world.spared[group.id] = outcome
    state.fight = None
    wandering = state.visitor == group.id
    if wandering:
        state.visitor = None
    delve.table.tell(events.FightEnded(outcome, fight.round))
    factions.fought(delve, group, outcome)
    if outcome in ("won", "spared", "routed"):
        world.gone.add(group.id)
        if group.id in delve.site.home and (outcome != "routed" or _carries_a_key(delve, group)):
            world.fallen[group.id] = state.area
        reactions.overcome(delve, group, "fight")
    elif outcome == "broke-off":
        if not (wandering or group.guards):
            state.slipped.append(group.id)
    else:
        state.fights_due.clear()
    if state.over or not delve.anyone_able():
        return
    turn = delve.rules.exploring.turn_minutes
    clock.spend(delve, -(-fight.round // turn) * turn + (turn if outcome == "spared" else 0))
    if outcome == "fled":
        state.hunted |= wandering
        travelling.retreat(delve)
    elif outcome not in ("broke-off", "fled"):
        reactions.noise(delve)


def _leader_died(foes: list[Foe], group: Group, outcome: Outcome) -> bool:
    """A rule set that fights a kind as one shows nobody down, so a plain win kills them all."""
    if outcome == "spared":
        return False
    health = next((f.health for f in foes if f.kind == group.members[0].name and not f.ally), None)
    return health == "down" or (outcome == "won" and health != "fled")


def _carries_a_key(delve: Delve, group: Group) -> bool:
    """Foes that run drop what the adventure cannot do without."""
    return any(
        effect.do != "gain"
        or any(delve.site.items[i].kind in ("key", "quest") for i in effect.items)
        for effect in group.loot
    )


def moves(delve: Delve, fight: Fight) -> list[Move]:
    combat = delve.rules.combat
    offered = hopeful(combat.moves(delve, fight))
    if (alarm := combat.alarm(delve, fight)) is not None and _routine_move(delve, offered):
        offered.append(
            Move(
                "fight-on",
                "fight-on",
                (),
                Phrase("the-fight"),
                tags=("whole-party",),
                act=_start_autoplay,
                args=(alarm,),
            )
        )
    return offered


def forced(delve: Delve, fight: Fight) -> Move | None:
    combat = delve.rules.combat
    move = combat.forced(delve, fight)
    if move or fight.autoplay is None:
        return move
    alarm, last_round = fight.autoplay
    if fight.round < last_round and (combat.alarm(delve, fight) or 0) <= alarm:
        move = _routine_move(delve, hopeful(combat.moves(delve, fight)))
    return move or Move("pause", "pause", act=_pause)


def _routine_move(delve: Delve, offered: list[Move]) -> Move | None:
    """What "fight on" would do now. Running away, or anything final, is for a person to choose."""
    routine = [move for move in offered if not move.final or move.verb == "flee"]
    if not routine:
        return None
    choice = delve.rules.tactics.fight(View(delve), routine, "careful")
    return choice if choice.verb != "flee" and isinstance(choice, Move) else None


def answer(delve: Delve, question: Question) -> Answer | None:
    """While "fight on" plays, tactics pick targets. Luck and dice stay with the players."""
    fight = delve.state.fight
    if fight is None or fight.autoplay is None or question.standing or question.topic == "dice":
        return None
    option = delve.rules.tactics.answer(View(delve), question, "careful")
    return Answer(option.id, option.default or "")


def _start_autoplay(delve: Delve, alarm: int) -> None:
    fight = delve.state.fight
    assert fight is not None
    fight.autoplay = alarm, fight.round + _ROUNDS_AT_A_STRETCH


def _pause(delve: Delve) -> None:
    assert delve.state.fight is not None
    delve.state.fight.autoplay = None
    delve.table.tell(events.Happened("decide"))
