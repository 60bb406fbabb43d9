"""Initiative, whose turn it is, and how a fight ends."""

from functools import partial

from undercroft.crawl.toolkit import Outcome, fighting, find_foe, is_foe, quarter
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.adventurer import Adventurer, Stance
from undercroft.rulesets.d6.events import Fought
from undercroft.rulesets.d6.fight import intents, specials
from undercroft.rulesets.d6.fight.state import D6Fight, Delve, Enemy, Fighter
from undercroft.rulesets.d6.perils import dying
from undercroft.rulesets.d6.trials import modifiers, rolls

LONGEST_FIGHT = 25
_NERVE = 10
_FEW = 2


def fighter(delve: Delve, fight: D6Fight, fighter_id: str) -> Fighter:
    return find_foe(fight.foes, fighter_id) if is_foe(fighter_id) else delve.hero(fighter_id)


def whose(delve: Delve, fight: D6Fight) -> Fighter:
    return fighter(delve, fight, fight.acting)


def open_fight(delve: Delve, fight: D6Fight) -> None:
    if fight.climax:
        delve.table.tell(Fought("climax"))
    if fight.edge:
        delve.table.tell(Fought("edge"))
    if fight.surprised != "foes":
        powers = {
            s.text: (foe, s) for foe in fight.foes[::-1] for s in specials.of(delve, foe, "opening")
        }
        for foe, special in powers.values():
            specials.unleash(delve, fight, foe, special)
    roll_initiative(delve, fight)
    _begin_turn(delve, fight, whose(delve, fight))


def roll_initiative(delve: Delve, fight: D6Fight) -> None:
    """One Acumen roll serves each kind of foe. A side that is taken by surprise goes last."""
    entries: list[tuple[tuple[int, ...], str, list[str]]] = []
    for hero in delve.present():
        code = hero.code("acumen")
        total = rolls.throw(delve, "initiative", code, hero) if hero.standing else 0
        rank = (fight.surprised != "party", total, code.score, hero.code("search").score)
        entries.append((rank, hero.name if hero.standing else "", [hero.id]))
    kinds: dict[str, list[Enemy]] = {}
    for foe in fight.standing():
        kinds.setdefault(foe.kind, []).append(foe)
    for foes in kinds.values():
        code = foes[0].stats.acumen
        total = rolls.throw(delve, "initiative", code)
        name = fight.plurals[foes[0].kind] if foes[1:] else foes[0].name
        rank = (fight.surprised != "foes", total, code.score, code.score)
        entries.append((rank, name, [foe.id for foe in foes]))
    entries.sort(key=lambda entry: entry[0], reverse=True)
    fight.order = [fighter_id for _, _, ids in entries for fighter_id in ids]
    fight.turn, fight.surprised = 0, ""
    delve.table.tell(events.Initiative(tuple(name for _, name, _ in entries if name)))


def end_turn(delve: Delve, fight: D6Fight) -> None:
    if not fight.standing():
        finish(delve, "won")
    elif not delve.anyone_able():
        finish(delve, "lost")
    elif fight.pass_turn(
        lambda who: fighter(delve, fight, who).standing, partial(_next_round, delve, fight)
    ):
        _begin_turn(delve, fight, whose(delve, fight))


def _next_round(delve: Delve, fight: D6Fight) -> bool:
    """False if the fight ends here."""
    if outcome := _loss_of_nerve(delve, fight):
        finish(delve, outcome)
        return False
    fight.round += 1
    delve.table.tell(events.RoundBegan(fight.round))
    for hero in delve.present():
        if hero.stance.dazed < fight.round:
            hero.stance.dazed = 0
        for effect, boon in list(hero.stance.boons.items()):
            if boon.until < fight.round:
                del hero.stance.boons[effect]
                delve.table.tell(Fought("fades", hero.name, boon.spell))
    if delve.house["initiative"] == "round":
        roll_initiative(delve, fight)
    return True


def _loss_of_nerve(delve: Delve, fight: D6Fight) -> Outcome | None:
    """Once half of them are down, the rest roll mettle, once."""
    if fight.round >= LONGEST_FIGHT:
        delve.table.tell(Fought("stalemate"))
        return "fled"
    standing = fight.standing()
    if fight.shaken or fight.climax or 2 * len(standing) > len(fight.foes):
        return None
    fight.shaken = True
    if any(foe.stats.mindless for foe in standing):
        return None
    if rolls.throw(delve, "mettle", max(foe.stats.mettle for foe in standing)) >= _NERVE:
        delve.table.tell(Fought("steady"))
        return None
    yields = len(standing) <= _FEW and delve.site.groups[fight.group].mind != "animal"
    delve.table.tell(Fought("yields" if yields else "breaks"))
    if not yields:
        return "routed"
    return "spared" if quarter.given(delve, fight, standing[0].name) else "won"


def _begin_turn(delve: Delve, fight: D6Fight, actor: Fighter) -> None:
    stance = actor.stance
    stance.defence, stance.shield_faces, stance.fated, stance.spent = None, "", False, 0
    if stance.held_by and not fighter(delve, fight, stance.held_by).standing:
        stance.held_by = ""
    if stance.prone:
        stance.prone, stance.spent = False, 1
        delve.table.tell(Fought("rises", actor.name))
    if isinstance(actor, Adventurer) and actor.standing:
        intents.declare(delve, fight)


def lose_turn(delve: Delve, fight: D6Fight, actor: Fighter) -> None:
    if actor.standing and actor.stance.balked:
        actor.stance.balked = False
        delve.table.tell(Fought("loses-turn", actor.name))
    end_turn(delve, fight)


def struggle(delve: Delve, fight: D6Fight, actor: Fighter) -> None:
    """An opposed roll, in which a tie goes to the one who struggles. It takes an action."""
    holder = fighter(delve, fight, actor.stance.held_by)
    if _strength(delve, actor) >= _strength(delve, holder):
        actor.stance.held_by = ""
        actor.stance.spent += 1
        delve.table.tell(Fought("breaks-free", actor.name, holder.name))
    else:
        delve.table.tell(Fought("still-held", actor.name, holder.name))
        end_turn(delve, fight)


def _strength(delve: Delve, actor: Fighter) -> int:
    if isinstance(actor, Adventurer):
        code = modifiers.dice(delve, actor, "lifting")
    else:
        code = actor.stats.physique.shifted(-modifiers.penalty(delve, actor))
    return rolls.throw(delve, "lifting", code, actor) + actor.scale


def finish(delve: Delve, outcome: Outcome) -> None:
    """The dying are seen to before the clock moves on."""
    fight, delve.state.fight = delve.state.fight, None
    for hero in delve.state.heroes:
        hero.stance = Stance()
    if outcome != "lost":
        dying.see_to_the_fallen(delve)
    delve.state.fight = fight
    fighting.end(delve, outcome)
