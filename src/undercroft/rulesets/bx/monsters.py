"""The monsters' side of a round: whom they go for, and what they do."""

from msgspec.structs import replace

from undercroft.crawl.toolkit import Phrase, threats

from . import dice, health, pace, powers
from .adventurer import Blow
from .catalogue import SPECIALS
from .state import BxFight, Delve, Enemy, Fighter, Fought

ABREAST = 3  # so many monsters can get at one of the front rank, and the rest go round
Ranks = tuple[list[Fighter], list[Fighter]]


def _ranks(delve: Delve, fight: BxFight) -> Ranks:
    """The party's front rank, and all of it that can be seen."""
    seen: list[Fighter] = [
        h for h in delve.able() if not h.conditions or "unseen" not in h.figures.flags
    ]
    allies: list[Fighter] = [foe for foe in fight.foes if foe.ally and not foe.out]
    return [hero for hero in seen if hero.id in fight.front] + allies or seen, seen + allies


def _marks(delve: Delve, foe: Enemy, place: int, ranks: Ranks) -> list[Fighter]:
    front, seen = ranks
    if foe.plan or (foe.stats.missiles and not delve.ruled("no-missiles")):
        return seen
    marks = front if place < ABREAST * len(front) else seen
    for rank in (marks, seen) if foe.stats.nature == "enchanted" else ():
        if unwarded := [mark for mark in rank if "warded" not in mark.figures.flags]:
            return unwarded
    return marks


def idle(who: Fighter) -> bool:
    return bool(who.conditions) and "idle" in who.figures.flags


def declare(delve: Delve, fight: BxFight) -> None:
    """A monster keeps to its mark for as long as it can get at them."""
    ranks, news = _ranks(delve, fight), []
    front = [mark.id for mark in ranks[0]]
    for place, foe in enumerate(fight.standing()):
        if foe.stats.specials:
            foe.plan = "" if idle(foe) else _plan(delve, foe)
        if (fight.aims.get(foe.id) in front and not foe.plan) or idle(foe):
            continue
        marks = _marks(delve, foe, place, ranks)
        kept = foe.holding or fight.aims.get(foe.id) in [mark.id for mark in marks]
        if marks and not kept:
            mark = threats.take_aim(delve, fight, foe.id, marks)
            news += [] if foe.plan else [(foe.name, threats.going_for(mark))]
        if foe.plan and (threat := intent(delve, fight, foe)):
            news.append((foe.name, threat))
    if news:
        threats.announce(delve, news)


def _plan(delve: Delve, foe: Enemy) -> str:
    for name in _powers(delve, foe, "action"):
        power = SPECIALS[name]
        sure = power.chance == 6 or ("opens" in power.flags and not foe.used) or not foe.stats.melee
        if not 0 < power.uses <= foe.used.get(name, 0) and (
            sure or pace.in_secret(delve, name, [power.chance])
        ):
            return name
    return ""


def _powers(delve: Delve, foe: Enemy, when: str) -> list[str]:
    names = [name for name in foe.stats.specials if SPECIALS[name].when == when]
    hushed = names and ("mute" in foe.figures.flags or delve.ruled("no-magic"))
    return [name for name in names if "spell" not in SPECIALS[name].flags] if hushed else names


def intent(delve: Delve, fight: BxFight, foe: Enemy) -> Phrase | None:
    everyone: list[Fighter] = [*delve.present(), *fight.foes]
    aim = foe.holding or fight.aims.get(foe.id)
    mark = next((one for one in everyone if one.id == aim and one.living), None)
    if foe.out or foe.ally or idle(foe) or not mark:
        return None
    if foe.plan:
        single = SPECIALS[foe.plan].targets == "foe"
        return (
            Phrase("readying-for", (foe.plan, mark.name))
            if single
            else Phrase("readying", (foe.plan,))
        )
    return Phrase("holding", (mark.name,)) if foe.holding else threats.going_for(mark)


def unleash(delve: Delve, fight: BxFight, when: str) -> None:
    """The powers that open a fight work once, for all of a kind."""
    foes = [foe for foe in fight.standing()[::-1] if foe.stats.specials]
    for name, foe in {name: one for one in foes for name in _powers(delve, one, when)}.items():
        _use(delve, fight, foe, name)


def _use(delve: Delve, fight: BxFight, foe: Enemy, name: str, mark: Fighter | None = None) -> None:
    power = SPECIALS[name]
    victims = _ranks(delve, fight)[0] if power.targets == "line" else [*delve.able()]
    victims = [mark] if mark and power.targets in ("foe", "") else victims
    foe.used[name] = foe.used.get(name, 0) + 1
    delve.table.tell(Fought("power", foe.name, name))
    if not power.touch or health.strike(delve, foe, victims[0], Blow(name, dice.Dice(), 0, True)):
        powers.work(delve, foe, power, victims, powers.level_of(foe))


def act(delve: Delve, fight: BxFight) -> None:
    """Every monster takes its turn, and then the party's allies take theirs."""
    ranks = _ranks(delve, fight)
    for place, foe in enumerate(fight.standing()):
        if foe.conditions and idle(foe):
            continue
        if foe.stats.specials:
            busy, ranks = _stir(delve, fight, foe), _ranks(delve, fight)
            if busy:
                continue
        if marks := _marks(delve, foe, place, ranks):
            mark = threats.victim(delve, fight, foe.id, marks)
            fight.aims[foe.id], plan, foe.plan = mark.id, foe.plan, ""
            if plan and plan in _powers(delve, foe, "action"):
                _use(delve, fight, foe, plan, mark)
            else:
                attack(delve, fight, foe, mark)
            ranks = _ranks(delve, fight) if foe.stats.specials or not mark.hp else ranks
    fight.closed = True
    for ally in fight.foes:
        if ally.ally and not ally.out and (foes := fight.standing()):
            attack(delve, fight, ally, foes[0])


def _stir(delve: Delve, fight: BxFight, foe: Enemy) -> bool:
    """What it does in every round. True if that takes its whole turn, as holding on does."""
    if (regain := min(foe.figures.bonus.regain, foe.most_hp - foe.hp)) and not foe.burnt:
        foe.hp += regain
        delve.table.tell(Fought("regains", foe.name, count=regain))
    for name in _powers(delve, foe, "round"):
        _use(delve, fight, foe, name)
    everyone: list[Fighter] = [*delve.present(), *fight.foes] if foe.holding else []
    victim = next((one for one in everyone if one.id == foe.holding and one.living), None)
    grips = [SPECIALS[name] for name in foe.stats.specials if SPECIALS[name].does == "latch"]
    if not (victim and grips):
        foe.holding = ""
        return False
    bites = [blow for blow in foe.stats.melee if blow.dice.mean and not grips[0].damage]
    health.strike(
        delve, foe, victim, bites[0] if bites else Blow("grip", dice.read(grips[0].damage)), 0
    )
    if grips[0].condition and victim.living:
        health.impose(delve, [victim], grips[0].condition, rounds=2)
    return "many-armed" not in grips[0].flags


def attack(delve: Delve, fight: BxFight, foe: Enemy, mark: Fighter) -> None:
    """Its whole routine, for as long as its mark stands."""
    stats, hits = foe.stats, list[int]()
    afar = stats.missiles and not (fight.closed and (mark.id in fight.front or foe.ally))
    routine = stats.missiles if afar and not delve.ruled("no-missiles") else stats.melee
    if stats.nature == "enchanted" and routine is stats.melee and "warded" in mark.figures.flags:
        routine = ()
        delve.table.tell(Fought("kept-off", foe.name, mark.name))
    if "heads" in stats.specials:
        routine = routine[: -(-foe.hp // 8)]
    elif "dive" in stats.specials and fight.round == 1:
        routine = tuple(replace(blow, to_hit=2) for blow in routine)
    for blow in routine:
        if (
            not mark.hp
            or foe.out
            or (mark.conditions and hits and "helpless" in mark.figures.flags)
        ):
            return
        hits.append(roll := health.strike(delve, foe, mark, blow))
        for power in (SPECIALS[name] for name in blow.riders) if roll and blow.riders else ():
            due = roll >= power.natural and not (power.does == "latch" and foe.holding)
            if "one-sting" in power.flags:
                health.kill(delve, foe)
            elif due and mark.living and powers.affects(power, mark):
                rare = power.one_in and not pace.in_secret(delve, "infection", [1], power.one_in)
                powers.work(delve, foe, power, [] if rare else [mark], powers.level_of(foe))
    if "hug" in stats.specials and hits[1:] and all(hits[:2]) and mark.living:
        _use(delve, fight, foe, "hug", mark)
