"""Wounds: taking them, sharing them out, and what is given up to live."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import Option, Phrase, Price, Question, Used, party
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.events import Suffered, Won, Wounded
from undercroft.rulesets.diceless.fight.state import Delve

SURVIVAL_COST = 3

Shares = dict[str, int]
"""Wounds, by character id."""


def wound(delve: Delve, hero: Adventurer, count: int, *, armour_helps: bool = True) -> None:
    """Whatever is given up to live cancels all that is left of the blow."""
    if count <= 0 or not hero.living:
        return
    if count <= hero.wounds_left:
        hero.wounds += count
        delve.table.tell(Wounded(hero.name, count, hero.wounds_left))
        return
    delve.table.tell(Suffered("mortal", hero.name, count=count))
    lived = _cheat_death(delve, hero, armour_helps=armour_helps)
    hero.wounds = hero.most_wounds
    if not lived:
        die(delve, hero)


def heal(delve: Delve, hero: Adventurer, count: int) -> None:
    if healed := min(count, hero.wounds):
        hero.wounds -= healed
        delve.table.tell(Won("healed", hero.name, count=healed))


def die(delve: Delve, hero: Adventurer) -> None:
    hero.duty = ""
    party.bury(delve, hero)


def lifesavers(delve: Delve, hero: Adventurer, *, armour_helps: bool = True) -> list[Gear]:
    """What they could give up in place of their life, the cheapest first."""
    kinds = [] if delve.ruled("no-magic") else ["amulet"]
    if armour_helps and not hero.stripped:
        if not delve.ruled("no-armour"):
            kinds.append("armour")
        if not (delve.ruled("no-shields") or hero.duty):
            kinds.append("shield")
    return sorted(filter(None, map(hero.intact, kinds)), key=lambda gear: gear.value)


def _cheat_death(delve: Delve, hero: Adventurer, *, armour_helps: bool) -> bool:
    things = {gear.key: gear for gear in lifesavers(delve, hero, armour_helps=armour_helps)}
    options = [Option(key, "give-up", (gear.name,)) for key, gear in things.items()]
    if hero.skill_points >= SURVIVAL_COST:
        options.append(Option("points", "spend-points", (SURVIVAL_COST,)))
    if not options:
        return False
    chosen = options[0].id
    if len(options) > 1:
        chosen = delve.table.ask(Question("live", options, (hero.name,), hero.id)).id
    if chosen == "points":
        hero.skill_points -= SURVIVAL_COST
        delve.table.tell(Suffered("by-skill", hero.name, count=SURVIVAL_COST))
        return True
    gear = things[chosen]
    if gear.article.magic:
        delve.table.tell(Used(gear.article.name))
    if gear.key == "amulet":
        hero.part_with(gear)
        delve.table.tell(Suffered("by-amulet", hero.name))
    else:
        gear.broken = True
        hero.earn("sacrifice")
        delve.table.tell(Suffered("by-armour", hero.name, gear.name))
    return True


def assign(delve: Delve, count: int, pool: Sequence[Adventurer]) -> Shares:
    """The players choose. Nobody is given more than would kill them while another stands."""
    shares: Shares = {}
    fight, singly = delve.state.fight, False
    while count:
        takers = [hero for hero in pool if shares.get(hero.id, 0) <= hero.wounds_left]
        if len(takers) < 2 or (fight and fight.sharing and _room(takers, shares) >= count):
            return _spread(delve, count, pool, shares)
        offer = 1 if singly else count
        options = _ways_to_take(delve, offer, takers, shares)
        if fight and not singly:
            everyone = tuple(hero.id for hero in takers)
            final = _kills(delve, _spread(delve, count, takers, shares), shares)
            options.append(Option("always-share", "always-share", costs=everyone, final=final))
        how, _, who = delve.table.ask(Question("wounds", options, (offer,))).id.partition(":")
        if how == "singly":
            singly = True
        elif how == "take":
            taken = _bearable(delve.hero(who), offer, shares)
            shares[who] = shares.get(who, 0) + taken
            count -= taken
        else:
            if fight and how == "always-share":
                fight.sharing = True
            return _spread(delve, count, pool, shares)
    return shares


def share_out(delve: Delve, count: int, pool: Sequence[Adventurer]) -> Shares:
    """Have the wounds assigned, and deal them."""
    shares = assign(delve, count, pool) if pool else {}
    for hero in pool:
        wound(delve, hero, shares.get(hero.id, 0))
    return shares


def _ways_to_take(
    delve: Delve, count: int, takers: Sequence[Adventurer], shares: Shares
) -> list[Option]:
    options = []
    if count > 1:
        spread = _spread(delve, count, takers, shares)
        hurt = [(h, n) for h in takers if (n := spread.get(h.id, 0) - shares.get(h.id, 0))]
        parts = tuple(Phrase("share", (hero.name, n)) for hero, n in hurt)
        costs, final = tuple(hero.id for hero, _ in hurt), _kills(delve, spread, shares)
        fatal = Phrase("fatal") if _room(takers, shares) < count else ""
        options.append(Option("share", "share", (parts,), note=fatal, costs=costs, final=final))
    for hero in sorted(takers, key=lambda hero: _fitness(delve, hero, shares), reverse=True):
        taken, room = _bearable(hero, count, shares), hero.wounds_left - shares.get(hero.id, 0)
        note = Phrase("left-after", (room - taken,)) if room else Phrase("fatal")
        if not room and (things := lifesavers(delve, hero)):
            note = Phrase("costs-the", (things[0].name,))
        about, final = (hero.name, taken), not (room or _can_cheat_death(delve, hero))
        take = Option(f"take:{hero.id}", "take", about, note=note, costs=(hero.id,), final=final)
        take.target, take.price = hero.as_target, Price(taken, "health")
        take.tags = () if room else ("fatal",)
        options.append(take)
    if count > 1:
        options.append(Option("singly", "singly"))
    return options


def _can_cheat_death(delve: Delve, hero: Adventurer) -> bool:
    return hero.skill_points >= SURVIVAL_COST or bool(lifesavers(delve, hero))


def _kills(delve: Delve, after: Shares, before: Shares) -> bool:
    """Whether the wounds that `after` adds are the death of anyone."""
    return any(
        before.get(hero.id, 0) <= hero.wounds_left < after[hero.id]
        and not _can_cheat_death(delve, hero)
        for hero in map(delve.hero, after)
    )


def _bearable(hero: Adventurer, count: int, shares: Shares) -> int:
    return max(1, min(count, hero.wounds_left - shares.get(hero.id, 0)))


def _room(heroes: Sequence[Adventurer], shares: Shares) -> int:
    return sum(max(0, hero.wounds_left - shares.get(hero.id, 0)) for hero in heroes)


def _fitness(delve: Delve, hero: Adventurer, shares: Shares) -> tuple[int, bool, bool]:
    """The fittest takes the next wound. An apprentice keeps a few back for spells."""
    room = hero.wounds_left - shares.get(hero.id, 0)
    if room == 0:
        return 0, _can_cheat_death(delve, hero), False
    return max(1, room - 2) if hero.apprentice and room > 0 else room, True, hero.rank == "front"


def _spread(delve: Delve, count: int, pool: Sequence[Adventurer], shares: Shares) -> Shares:
    shares = dict(shares)
    for _ in range(count):
        hero = max(pool, key=lambda hero: _fitness(delve, hero, shares))
        shares[hero.id] = shares.get(hero.id, 0) + 1
    return shares
