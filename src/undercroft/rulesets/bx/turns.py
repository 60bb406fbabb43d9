"""Initiative by sides, morale, pursuit, and how a fight ends."""

from undercroft.adventure.contents import Creatures
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Outcome, Recovered, fighting, inventory, quarter

from . import bestiary, health, monsters, pace
from .adventurer import Adventurer
from .catalogue import GEAR
from .state import FOES, BxFight, Delve, Did, Enemy, Fighter, Fought, Tested

LONGEST_FIGHT = 30
_UNWIELDY = {n for n, g in GEAR.items() if g.two_handed and g.kind == "weapon"} | {"crossbow"}
_GIVES_CHASE = 6  # the highest roll on 2d6 on which monsters follow


def enrol(fight: BxFight, creatures: Creatures) -> list[Enemy]:
    stats, kind, first = bestiary.stats_of(creatures), creatures.name, len(fight.foes)
    earlier = sum(foe.kind == kind for foe in fight.foes)
    for number in range(1, creatures.count + 1):
        name = toolkit.name_foe(creatures.singular, earlier + number, earlier + creatures.count)
        fight.foes.append(
            Enemy(toolkit.foe_id(first + number), name, kind, stats, stats.hp, stats.hp)
        )
    return fight.foes[first:]


def reveal(delve: Delve, hero: Adventurer) -> None:
    if hero.condition("invisible"):
        hero.shed("invisible")
        delve.table.tell(Recovered(hero.name, "invisible"))


def open_fight(delve: Delve, fight: BxFight) -> None:
    if fight.surprised == "party":
        monsters.unleash(delve, fight, "surprise")
    monsters.unleash(delve, fight, "opening")
    if not settled(delve, fight):
        _initiative(delve, fight)


def _initiative(delve: Delve, fight: BxFight) -> None:
    """Ties are rolled again. A surprised side has no turn."""
    quick: list[str] = []
    slow: list[str] = []
    for hero in delve.state.heroes if fight.surprised != "party" else ():
        if hero.status == "up" and not hero.waiting:
            lags = not _UNWIELDY.isdisjoint(hero.gear) and _lags(hero, fight)
            (slow if lags else quick).append(hero.id)
    foes = fight.standing()
    paces = {foe.stats.figures.bonus.initiative for foe in foes}
    ours = theirs = 0
    if fight.surprised:
        ours, theirs = fight.surprised == "foes", fight.surprised == "party"
    elif 1 in paces or delve.ruled("slow"):
        theirs = 1
    elif 0 not in paces:
        ours = 1
    while ours == theirs:
        ours, theirs = delve.table.roll("initiative", 2)
    if not delve.unread:
        delve.table.tell(
            Fought("party-first" if ours > theirs else "foes-first", count=fight.round)
        )
    fight.order = [*quick, FOES, *slow] if ours > theirs else [FOES, *quick, *slow]
    fight.turn, fight.struck = 0, []
    if fight.surprised != "foes":
        monsters.declare(delve, fight, foes)


def _lags(hero: Adventurer, fight: BxFight) -> bool:
    build = hero.figures
    blow = (build.melee if hero.id in fight.front else build.missiles or build.melee)[0]
    return blow.name in _UNWIELDY


def end_turn(delve: Delve, fight: BxFight, eventful: bool = True) -> None:
    """The monsters' turn, and a lost one, follow as forced moves."""
    if not (eventful and settled(delve, fight)):
        fight.turn = turn = (fight.turn + 1) % len(fight.order)
        if not turn:
            _next_round(delve, fight)


def _next_round(delve: Delve, fight: BxFight) -> None:
    if fight.round >= LONGEST_FIGHT:
        delve.table.tell(Fought("stalemate"))
        finish(delve, fight, "fled")
        return
    fight.round, fight.surprised = fight.round + 1, ""
    for hero in delve.state.heroes:
        if hero.conditions and not hero.waiting and _wear_off(delve, fight, hero):
            health.wake(delve, hero)
        if "ring of regeneration" in hero.gear and hero.living:
            health.restore(delve, hero, hero.figures.bonus.regain)
    for foe in fight.foes:
        if foe.conditions and not foe.out:
            _wear_off(delve, fight, foe)
    _initiative(delve, fight)


def _wear_off(delve: Delve, fight: BxFight, who: Fighter) -> bool:
    for name in (ended := [c.name for c in who.conditions if 0 < -c.amount < fight.round]):
        who.shed(name)
        delve.table.tell(Recovered(who.name, name))
    return bool(ended)


def foes_turn(delve: Delve, fight: BxFight) -> None:
    """Each death in the party is a peril that its retainers may not stay for."""
    if fight.surprised != "foes":
        if fight.tested < 2 and (outcome := _morale(delve, fight)):
            return finish(delve, fight, outcome)
        dead = len(delve.world.remains)
        monsters.act(delve, fight)
        if len(delve.world.remains) > dead and any(not h.hired for h in delve.able()):
            test_loyalty(delve, delve.able())
    return end_turn(delve, fight)


def test_loyalty(delve: Delve, heroes: list[Adventurer]) -> None:
    for hero in [hero for hero in heroes if hero.hired]:
        stays = (roll := sum(delve.table.roll("loyalty", 2))) <= hero.loyalty
        delve.table.tell(
            Tested(hero.name, "loyalty", roll, hero.loyalty, "passed" if stays else "failed")
        )
        if not stays:
            hero.status = "retired"
            delve.table.tell(Did("quits", hero.name))


def _morale(delve: Delve, fight: BxFight) -> Outcome | None:
    """At the first death, and when half are out of it. One alone checks at half its hit points."""
    side = unfit = fallen = 0
    for foe in fight.foes:
        if foe.ally != "conjured":
            side += 1
            if foe.out or foe.ally or (foe.conditions and monsters.idle(foe)):
                unfit, fallen = unfit + 1, fallen or foe.out == "down"
    first = fight.foes[0]
    due = int(2 * first.hp <= first.most_hp) if side == 1 else fallen + (2 * unfit >= side)
    if due <= fight.tested or quarter.will_stand(delve, fight):
        return None
    standing = fight.standing()
    boldest = max(standing, key=lambda foe: foe.stats.morale)
    morale = boldest.stats.morale + boldest.figures.bonus.morale
    checks, fight.tested = due - fight.tested, due
    for _ in range(checks if boldest.stats.morale < 12 else 0):
        if (roll := sum(delve.table.roll("morale", 2))) > morale:
            yields = len(standing) <= 2 and _speak(delve, fight)
            delve.table.tell(Fought("yields" if yields else "breaks", "", str(morale), roll))
            return _mercy(delve, fight, standing[0]) if yields else "routed"
        delve.table.tell(Fought("steady", "", str(morale), roll))
    return None


def _speak(delve: Delve, fight: BxFight) -> bool:
    return delve.site.groups[fight.group].mind in ("speaks", "foreign")


def _mercy(delve: Delve, fight: BxFight, foe: Enemy) -> Outcome:
    return "spared" if _speak(delve, fight) and quarter.given(delve, fight, foe.name) else "won"


def settled(delve: Delve, fight: BxFight) -> bool:
    """End the fight, if all of one side are gone, or helpless for longer than any fight lasts."""
    outcome: Outcome = "lost"
    if delve.anyone_able():
        for foe in fight.foes:
            if not (foe.out or foe.ally or (foe.conditions and _done_for(foe))):
                return False
        outcome = "routed" if fight.foes[0].out == "fled" else "won"
        if helpless := fight.standing():
            delve.table.tell(Fought("at-mercy"))
        if charmed := [foe for foe in fight.foes if foe.ally == "charmed" and not foe.out]:
            quarter.question(delve, charmed[0].name)
            outcome = "spared" if charmed[0] is fight.foes[0] else outcome
        elif helpless:
            outcome = _mercy(delve, fight, helpless[0])
    finish(delve, fight, outcome)
    return True


def _done_for(foe: Enemy) -> bool:
    return "helpless" in foe.figures.flags and all(c.amount >= 0 for c in foe.conditions)


def finish(delve: Delve, fight: BxFight, outcome: Outcome) -> None:
    beaten = (foe for foe in fight.foes if foe.out == "down" or outcome not in ("fled", "lost"))
    delve.records.xp += sum(foe.stats.xp for foe in beaten if foe.ally != "conjured")
    if outcome != "lost":
        health.shake_off(delve)
    fighting.end(delve, outcome)


def flee(delve: Delve, fight: BxFight, _: Adventurer) -> None:
    """Everyone goes. Monsters that are no slower may follow, for one more round."""
    delve.table.tell(Fought("retreats"))
    foes = [foe for foe in fight.standing() if not monsters.idle(foe)]
    if fight.surprised != "foes" and not pace.behind_a_door(delve):
        _parting_blows(delve, fight, foes if fight.closed else [])
        quick = [foe for foe in foes if foe.stats.move >= pace.movement(delve) and not foe.out]
        free = quick and delve.anyone_able() and not quarter.will_stand(delve, fight)
        if free and sum(delve.table.roll("pursuit", 2)) <= _GIVES_CHASE:
            delve.table.tell(Fought("chased"))
            _parting_blows(delve, fight, [] if _distracted(delve, fight) else quick)
    finish(delve, fight, "fled" if delve.anyone_able() else "lost")


def _parting_blows(delve: Delve, fight: BxFight, foes: list[Enemy]) -> None:
    last = ([hero for hero in delve.able() if hero.id in fight.front] or delve.able())[: len(foes)]
    health.impose(delve, last, "retreating", rounds=1)
    for hero, foe in zip(last, foes, strict=False):
        monsters.attack(delve, fight, foe, hero)


def _distracted(delve: Delve, fight: BxFight) -> bool:
    """By a ration, or by a tenth of the purse."""
    mind, state = delve.site.groups[fight.group].mind, delve.state
    rations = int(mind == "animal" and state.rations > 0)
    coins = state.coins // 10 if mind in ("speaks", "foreign") else 0
    question = toolkit.yes_or_no("drop-food" if rations else "drop-gold", (coins,), chance=0.5)
    if not ((rations or coins) and delve.table.confirm(question)):
        return False
    inventory.lose(delve, coins=coins, rations=rations)
    if stops := delve.table.roll("distraction")[0] <= 3:
        delve.table.tell(Fought("distracted"))
    return stops
