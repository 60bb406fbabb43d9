"""Initiative by sides, morale, pursuit, and how a fight ends."""

from undercroft.adventure.contents import Creatures
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Outcome, Recovered, fighting, inventory, quarter

from . import bestiary, health, monsters, pace
from .adventurer import Adventurer
from .state import FOES, BxFight, Delve, Did, Enemy, Fighter, Fought, Tested

LONGEST_FIGHT = 30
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


def can_act(hero: Adventurer) -> bool:
    return hero.status == "up" and not (hero.waiting or (hero.conditions and monsters.idle(hero)))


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
    quick, slow, foes = list[str](), list[str](), [foe.stats.specials for foe in fight.standing()]
    for hero in delve.able() if fight.surprised != "party" else ():
        build = hero.figures
        blows = build.melee if hero.id in fight.front else build.missiles or build.melee
        (slow if blows[0].slow else quick).append(hero.id)
    ours = theirs = 0
    if fight.surprised:
        ours, theirs = fight.surprised == "foes", fight.surprised == "party"
    elif (any(foes) and any("quick" in own for own in foes)) or delve.ruled("slow"):
        theirs = 1
    elif all(foes) and all("slow" in own for own in foes):
        ours = 1
    while ours == theirs:
        ours, theirs = delve.table.roll("initiative", 2)
    delve.table.tell(Fought("party-first" if ours > theirs else "foes-first", count=fight.round))
    fight.order = [*quick, FOES, *slow] if ours > theirs else [FOES, *quick, *slow]
    fight.turn, fight.struck = 0, []
    if fight.surprised != "foes":
        monsters.declare(delve, fight)


def end_turn(delve: Delve, fight: BxFight) -> None:
    """The monsters' turn, and a lost one, follow as forced moves."""
    if not settled(delve, fight):
        fight.turn = (fight.turn + 1) % len(fight.order)
        if not fight.turn:
            _next_round(delve, fight)


def _next_round(delve: Delve, fight: BxFight) -> None:
    if fight.round >= LONGEST_FIGHT:
        delve.table.tell(Fought("stalemate"))
        finish(delve, fight, "fled")
        return
    fight.round, fight.surprised = fight.round + 1, ""
    everyone: list[Fighter] = [*delve.present(), *fight.standing()]
    for one in everyone:
        for ended in (
            [c for c in one.conditions if 0 < -c.amount < fight.round] if one.conditions else ()
        ):
            one.shed(ended.name)
            delve.table.tell(Recovered(one.name, ended.name))
            if isinstance(one, Adventurer):
                health.wake(delve, one)
        if isinstance(one, Adventurer) and "ring of regeneration" in one.gear:
            health.restore(delve, one, one.figures.bonus.regain)
    _initiative(delve, fight)


def foes_turn(delve: Delve, fight: BxFight) -> None:
    """Each death in the party is a peril that its retainers may not stay for."""
    if fight.surprised != "foes":
        if outcome := _morale(delve, fight):
            return finish(delve, fight, outcome)
        party = delve.present()
        monsters.act(delve, fight)
        if not all(hero.hp for hero in party) and any(not hero.hired for hero in delve.able()):
            test_loyalty(delve, delve.able())
    return end_turn(delve, fight)


def test_loyalty(delve: Delve, heroes: list[Adventurer]) -> None:
    for hero in (hero for hero in heroes if hero.hired):
        stays = (roll := sum(delve.table.roll("loyalty", 2))) <= hero.loyalty
        delve.table.tell(
            Tested(hero.name, "loyalty", roll, hero.loyalty, "passed" if stays else "failed")
        )
        if not stays:
            hero.status = "retired"
            delve.table.tell(Did("quits", hero.name))


def _morale(delve: Delve, fight: BxFight) -> Outcome | None:
    """At the first death, and when half are out of it. One alone checks at half its hit points."""
    standing, side = fight.standing(), [foe for foe in fight.foes if foe.ally != "conjured"]
    fit = len([foe for foe in standing if not (foe.conditions and monsters.idle(foe))])
    due = ("down" in [foe.out for foe in side]) + (2 * fit <= len(side))
    due = due if side[1:] else int(2 * side[0].hp <= side[0].most_hp)
    if due <= fight.tested or quarter.will_stand(delve, fight):
        return None
    boldest = max(standing, key=lambda foe: foe.stats.morale)
    morale = boldest.stats.morale + boldest.figures.bonus.morale
    checks, fight.tested = due - fight.tested, due
    for _ in range(checks if boldest.stats.morale < 12 else 0):
        if (roll := sum(delve.table.roll("morale", 2))) > morale:
            yields = len(standing) <= 2 and delve.site.groups[fight.group].mind in (
                "speaks",
                "foreign",
            )
            delve.table.tell(Fought("yields" if yields else "breaks", "", str(morale), roll))
            return _mercy(delve, fight, standing[0]) if yields else "routed"
        delve.table.tell(Fought("steady", "", str(morale), roll))
    return None


def _mercy(delve: Delve, fight: BxFight, foe: Enemy) -> Outcome:
    speaks = delve.site.groups[fight.group].mind in ("speaks", "foreign")
    return "spared" if speaks and quarter.given(delve, fight, foe.name) else "won"


def settled(delve: Delve, fight: BxFight) -> bool:
    """End the fight, if all of one side are gone, or helpless for longer than any fight lasts."""
    outcome: Outcome = "lost"
    if delve.anyone_able():
        for foe in fight.foes:
            lasting = foe.conditions and all(c.amount >= 0 for c in foe.conditions)
            if not (foe.out or foe.ally or (lasting and "helpless" in foe.figures.flags)):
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
