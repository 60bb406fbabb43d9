"""What a character may do on their turn."""

from collections.abc import Callable
from functools import lru_cache, partial

from undercroft.crawl.toolkit import LEAST_CHANCE, IntentTag, Move, Phrase, is_foe
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import Career, Race
from undercroft.rulesets.realms.events import Did, Fought
from undercroft.rulesets.realms.fight import aftermath, furniture, intents, strikes, stunts, turns
from undercroft.rulesets.realms.fight.rolls import need_against
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.fight.weapons import Swing, ready
from undercroft.rulesets.realms.kit.gear import Weapon, forbids
from undercroft.rulesets.realms.magic import magic_items, offers
from undercroft.rulesets.realms.odds import hit_chance
from undercroft.rulesets.realms.trials import checks

ATTACK, OTHER = Phrase("attack"), Phrase("other-actions")
_HURT: tuple[IntentTag, ...] = ("hurt",)


def moves(delve: Delve, fight: RealmsFight, hero: Adventurer) -> list[Move]:
    offered: list[Move] = []
    behind = hero.rank == "back" and strikes.is_behind(delve, fight, hero)
    if hero.conditions and hero.suffers(("airless", "unloaded")):
        if hero.condition("airless"):
            offered.append(_plain(hero.id, "breathe", turns.leave_vacuum))
        if hero.condition("unloaded"):
            offered.append(_plain(hero.id, "load", _load))
    if not (offered and offered[-1].id == "load") and (swing := ready(fight, hero, behind)):
        _add_attacks(delve, fight, hero, swing, offered)
    offered += furniture.moves(delve, fight, hero, behind)
    if fight.aims and hero.rank == "front":
        offered += _protecting(delve, fight, hero)
    if fight.trolls:
        offered += _torch_moves(delve, fight, hero, behind)
    if hero.career != "warrior" or hero.learned:
        offered += offers.in_fight(delve, fight, hero)
    if hero.wonders:
        offered += magic_items.in_fight(delve, fight, hero)
    offered += _always(hero.id, hero.rank, hero.race, hero.career, *hero.spares)
    return offered


def _add_attacks(
    delve: Delve, fight: RealmsFight, hero: Adventurer, swing: Swing, offered: list[Move]
) -> None:
    """Of unhurt foes of one kind that have the same in mind, only the first is offered."""
    foes = strikes.in_reach(delve, fight, swing.at_range)
    weapon, fresh = swing.weapon, set()
    note = weapon.name or Phrase("label", (weapon.kind,))
    for foe in foes:
        aim, preparing = fight.aims.get(foe.id), foe.special_die and intents.preparing(fight, foe)
        if not foe.wounds and not foe.conditions:
            if (foe.kind, aim, preparing) in fresh:
                continue
            fresh.add((foe.kind, aim, preparing))
        if foe.conditions:
            chance = hit_chance(need_against(foe, "ac", swing.bonus), swing.plus)
        else:
            chance = hit_chance(foe.block.defences[0] - swing.bonus, swing.plus)
        tags = _HURT if foe.wounds else ()
        if preparing or (aim and not is_foe(aim) and _failing(delve.hero(aim))):
            tags += ("menace",)
        if chance < LEAST_CHANCE:
            tags += ("futile",)  # An 18 always hits, so it can still be tried.
        offered.append(
            Move(
                f"attack:{foe.id}",
                "strike",
                (foe.name,),
                ATTACK,
                who=hero.id,
                chance=chance,
                note=note,
                target=foe.as_target,
                means=weapon.kind,
                tags=tags,
                act=_strike,
                args=(fight, hero, foe, swing),
            )
        )
    if len(foes) > 1 and not swing.at_range and (luck := checks.luck_left(hero)):
        offered.append(
            Move(
                "sweep",
                "sweep",
                (foes[0].name, foes[1].name),
                ATTACK,
                who=hero.id,
                chance=luck,
                costs=(hero.id,),
                act=_sweep,
                args=(fight, hero, swing),
            )
        )


def _failing(hero: Adventurer) -> bool:
    return 2 * (hero.wounds + hero.fatigue) >= hero.hit_points


def _protecting(delve: Delve, fight: RealmsFight, hero: Adventurer) -> list[Move]:
    """For a friend whom a foe is going for, and who is badly hurt or in the back rank."""
    marked = fight.aims.values()
    return [
        Move(
            f"protect:{friend.id}",
            "protect",
            (friend.name,),
            OTHER,
            who=hero.id,
            target=friend.as_target,
            act=_protect,
            args=(fight, hero, friend),
        )
        for friend in delve.state.heroes
        if friend.id in marked and friend is not hero and friend.status == "up"
        if friend.rank == "back" or _failing(friend)
    ]


def _protect(delve: Delve, fight: RealmsFight, hero: Adventurer, friend: Adventurer) -> None:
    strikes.show_themselves(delve, hero)
    fight.aims = {foe: hero.id if aim == friend.id else aim for foe, aim in fight.aims.items()}
    delve.table.tell(Fought("protects", hero.name, friend.name))
    turns.end_action(delve, fight, hero)


def _torch_moves(delve: Delve, fight: RealmsFight, hero: Adventurer, behind: bool) -> list[Move]:
    if "wet" in fight.rules or not delve.with_trait("fire"):
        return []
    offered = []
    for troll in fight.creatures:
        lying = troll.status == "down"
        unburnt = "rises" in troll.block.specials and not troll.scorched
        if lying or (unburnt and troll.status == "up" and not behind):
            need = need_against(troll, "agility", strikes.torch_bonus(fight, hero))
            offered.append(
                Move(
                    f"burn:{troll.id}",
                    "burn" if lying else "sear",
                    (troll.name,),
                    ATTACK,
                    who=hero.id,
                    chance=None if lying else hit_chance(need),
                    target=troll.as_target,
                    act=_burn,
                    args=(fight, hero, troll),
                )
            )
    return offered


@lru_cache(maxsize=256)
def _always(who: str, rank: str, race: Race, career: Career, *spares: Weapon) -> tuple[Move, ...]:
    """These hold nothing of any one game, so they are made once."""
    usable = ((n, arm) for n, arm in enumerate(spares, 1) if not forbids(race, career, arm))
    return (
        *(_wielding(who, place, weapon) for place, weapon in usable),
        _plain(who, "fall-back" if rank == "front" else "step-up", _change_rank),
        Move("hide", "hide-self", (), OTHER, who=who, act=_take, args=(stunts.hide,)),
        Move("stunt", "stunt", (), OTHER, who=who, act=stunts.choose),
        _plain(who, "hold", _hold),
        Move("flee", "flee", (), OTHER, who=who, tags=("whole-party",), act=_flee),
    )


def _wielding(who: str, place: int, weapon: Weapon) -> Move:
    move = Move(f"wield:{place}", "wield", (str(weapon),), OTHER, who=who, act=_take)
    move.means, move.args = weapon.kind, (partial(_draw, weapon),)
    return move


def _plain(who: str, verb: str, action: Callable[[Delve, Adventurer], None]) -> Move:
    return Move(verb, verb, (), OTHER, who=who, act=_take, args=(action,))


def _take(delve: Delve, action: Callable[[Delve, Adventurer], None]) -> None:
    fight = delve.state.fight
    assert fight is not None
    hero = delve.hero(fight.acting)
    action(delve, hero)
    turns.end_action(delve, fight, hero)


def _strike(
    delve: Delve, fight: RealmsFight, hero: Adventurer, foe: Creature, swing: Swing
) -> None:
    strikes.strike(delve, fight, hero, foe, swing)
    turns.end_action(delve, fight, hero)


def _sweep(delve: Delve, fight: RealmsFight, hero: Adventurer, swing: Swing) -> None:
    strikes.sweep(delve, fight, hero, swing)
    turns.end_action(delve, fight, hero)


def _burn(delve: Delve, fight: RealmsFight, hero: Adventurer, troll: Creature) -> None:
    strikes.burn(delve, fight, hero, troll)
    turns.end_action(delve, fight, hero)


def _draw(weapon: Weapon, delve: Delve, hero: Adventurer) -> None:
    hero.wield(weapon)
    delve.table.tell(Did("wields", hero.name, str(weapon)))


def _load(delve: Delve, hero: Adventurer) -> None:
    hero.shed("unloaded")
    delve.table.tell(Fought("loads", hero.name))


def _change_rank(delve: Delve, hero: Adventurer) -> None:
    assert delve.state.fight is not None
    if hero.rank == "back":
        delve.state.fight.stepped_up.append(hero.id)
    hero.rank = "back" if hero.rank == "front" else "front"
    delve.table.tell(Fought("to-front" if hero.rank == "front" else "to-back", hero.name))


def _hold(delve: Delve, hero: Adventurer) -> None:
    delve.table.tell(Fought("holds", hero.name))


def _flee(delve: Delve) -> None:
    assert delve.state.fight is not None
    aftermath.flee(delve, delve.state.fight)
