"""The monsters' side of a round: whom they go for, and what they do."""

from msgspec.structs import replace

from undercroft.crawl.toolkit import Phrase, find_foe, is_foe, threats

from . import curses, dice, health, pace, powers
from .adventurer import Blow
from .catalogue import SPECIALS
from .state import BxFight, Delve, Enemy, Fighter, Fought

ABREAST = 3  # so many monsters can get at one of the front rank, and the rest go round
Ranks = tuple[list[Fighter], list[Fighter]]


def _open(delve: Delve, fight: BxFight) -> dict[str, Fighter]:
    """By id, those of the front rank whom nothing hides or wards. Any monster can get at them."""
    front = fight.front
    return {
        hero.id: hero
        for hero in delve.state.heroes
        if hero.status == "up" and hero.id in front and not (hero.conditions or hero.waiting)
    }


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


def declare(delve: Delve, fight: BxFight, foes: list[Enemy]) -> None:
    """A monster keeps to its mark for as long as it can get at them."""
    front, ranks, news = _open(delve, fight), None, []
    for place, foe in enumerate(foes):
        if foe.stats.stirs:
            foe.plan = "" if idle(foe) else _plan(delve, foe)
        if ((aim := fight.aims.get(foe.id)) in front and not foe.plan) or idle(foe):
            continue
        marks = _marks(delve, foe, place, ranks := ranks or _ranks(delve, fight))
        kept = foe.holding or (aim and aim in [mark.id for mark in marks])
        if marks and not kept:
            threats.take_aim(delve, fight, foe.id, marks)
        if (foe.plan or not kept) and not delve.unread and (threat := intent(delve, fight, foe)):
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


def _find(delve: Delve, fight: BxFight, fighter: str) -> Fighter | None:
    found = fighter and (find_foe(fight.foes, fighter) if is_foe(fighter) else delve.hero(fighter))
    return found if found and found.living else None


def intent(delve: Delve, fight: BxFight, foe: Enemy) -> Phrase | None:
    mark = _find(delve, fight, foe.holding or fight.aims.get(foe.id, ""))
    if foe.out or foe.ally or idle(foe) or not mark:
        return None
    if foe.plan:
        about = (foe.plan, mark.name) if SPECIALS[foe.plan].targets == "foe" else (foe.plan,)
        return Phrase("readying-for" if about[1:] else "readying", about)
    return Phrase("holding", (mark.name,)) if foe.holding else threats.going_for(mark)


def unleash(delve: Delve, fight: BxFight, when: str) -> None:
    """The powers that open a fight work once, for all of a kind."""
    foes = [foe for foe in fight.foes[::-1] if foe.stats.specials and not (foe.out or foe.ally)]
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
    front = _open(delve, fight)
    for foe in fight.foes:
        if foe.out or foe.ally or (foe.conditions and idle(foe)):
            continue
        if foe.stats.stirs and _stir(delve, fight, foe):
            continue
        mark = front.get(fight.aims.get(foe.id, ""))
        if not mark or not mark.hp or mark.conditions:
            place = fight.standing().index(foe)
            if not (marks := _marks(delve, foe, place, _ranks(delve, fight))):
                continue
            mark = threats.victim(delve, fight, foe.id, marks)
            fight.aims[foe.id] = mark.id
        if plan := foe.plan:
            foe.plan = ""
        if plan and plan in _powers(delve, foe, "action"):
            _use(delve, fight, foe, plan, mark)
        else:
            attack(delve, fight, foe, mark)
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
    victim = _find(delve, fight, foe.holding)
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
    stats, hits = foe.stats, 0
    if not stats.specials and stats.nature != "enchanted":  # Most have nothing but blows.
        for blow in stats.melee:
            if mark.hp:
                health.strike(delve, foe, mark, blow)
        return
    for place, blow in enumerate(_routine(delve, fight, foe, mark)):
        felled = mark.conditions and place and "helpless" in mark.figures.flags
        if felled or foe.out or not mark.hp:
            return
        before = mark.hp
        if roll := health.strike(delve, foe, mark, blow):
            hits += place < 2
            if "lycanthropy" in stats.specials:
                curses.maul(delve, fight, mark, before - mark.hp)
            _ride(delve, foe, mark, blow, roll)
    if hits == 2 and "hug" in stats.specials and mark.living:
        _use(delve, fight, foe, "hug", mark)


def _routine(delve: Delve, fight: BxFight, foe: Enemy, mark: Fighter) -> tuple[Blow, ...]:
    stats = foe.stats
    afar = stats.missiles and not (fight.closed and (mark.id in fight.front or foe.ally))
    routine = stats.missiles if afar and not delve.ruled("no-missiles") else stats.melee
    if stats.nature == "enchanted" and routine is stats.melee and "warded" in mark.figures.flags:
        delve.table.tell(Fought("kept-off", foe.name, mark.name))
        return ()
    if "dive" in stats.specials and fight.round == 1:
        return tuple(replace(blow, to_hit=2) for blow in routine)
    return routine[: -(-foe.hp // 8)] if "heads" in stats.specials else routine


def _ride(delve: Delve, foe: Enemy, mark: Fighter, blow: Blow, roll: int) -> None:
    """What a hit brings on."""
    for name in blow.riders:
        power = SPECIALS[name]
        due = roll >= power.natural and not (power.does == "latch" and foe.holding)
        if "one-sting" in power.flags:
            health.kill(delve, foe)
        elif due and mark.living and powers.affects(power, mark):
            rare = power.one_in and not pace.in_secret(delve, "infection", [1], power.one_in)
            powers.work(delve, foe, power, [] if rare else [mark], powers.level_of(foe))
