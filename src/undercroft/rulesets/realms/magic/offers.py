"""Which spells and powers are put before a player, in a fight and out of one."""

from functools import lru_cache, partial

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.crawl import surroundings
from undercroft.crawl.events import Did
from undercroft.crawl.menus import Use, choose_and_do
from undercroft.crawl.moves import doors, features
from undercroft.crawl.protocol.exploring import Means
from undercroft.engine.choices import Move, Option
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import WORKINGS, Career, Working
from undercroft.rulesets.realms.fight import turns
from undercroft.rulesets.realms.fight.state import Delve, Melee
from undercroft.rulesets.realms.magic import air, bless, book, harm, heal
from undercroft.rulesets.realms.magic.casting import Cast, can_cast, spendable
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils import health

_Training = tuple[Career, int, tuple[str, ...], tuple[str, ...]]
"""A career, its level, the focus spells and the spells learned otherwise."""
_DEAREST = 10


def occasions(delve: Delve, hero: Adventurer) -> list[str]:
    """Those that arise both in a fight and out of one."""
    now = []
    if hero.career == "priest":
        for friend in delve.state.heroes:
            if friend.status == "dead":
                now += ["dead"] if heal.bodies(delve) else []
            elif (friend.wounds or friend.conditions) and friend.living and not friend.waiting:
                if friend.wounds:
                    now += ("hurt", "herbs") if hero.herbs else ("hurt",)
                if friend.conditions:
                    now += ["sick"] if health.is_sick(friend) else []
                    now += (
                        ["cursed"]
                        if friend.condition("cursed") or friend.condition("marked")
                        else []
                    )
    if (hero.career == "wizard" or hero.learned) and air.dispellable(
        delve, hero, hero.career_level
    ):
        now.append("bewitched")
    return now


def fight_occasions(delve: Delve, fight: Melee, hero: Adventurer) -> frozenset[str]:
    now = occasions(delve, hero)
    if not fight.trolls or fight.foes():
        now += ("always",) if fight.bears else ("always", "no-bears")
    if hero.career == "priest" and harm.evil_foes(delve):
        now.append("evil")
    if fight.dark or (fight.trolls and any(c.status == "down" for c in fight.creatures)):
        now.append("flame")
    return frozenset(now)


def in_fight(delve: Delve, fight: Melee, hero: Adventurer) -> tuple[Move, ...]:
    if (fight.rules or hero.conditions) and not can_cast(delve, hero):
        return ()
    return _moves(delve, hero, fight_occasions(delve, fight, hero), fighting=True)


def _training(hero: Adventurer) -> _Training:
    return hero.career, hero.career_level, tuple(hero.focus), tuple(hero.learned)


@lru_cache(maxsize=1024)
def _costs(training: _Training) -> list[tuple[Working, int]]:
    career, level, focus, learned = training
    like = Adventurer(id="", name="", career=career, level=level)
    like.focus, like.learned = list(focus), list(learned)
    workings = sorted(like.workings(), key=lambda working: working.level)
    return [(working, like.cost(working)) for working in workings]


def _moves(delve: Delve, hero: Adventurer, now: frozenset[str], fighting: bool) -> tuple[Move, ...]:
    budget = min(spendable(delve, hero), _DEAREST)
    return _listed(hero.id, hero.name, _training(hero), budget, now, fighting)


@lru_cache(maxsize=4096)
def _listed(
    who: str, name: str, training: _Training, budget: int, now: frozenset[str], fighting: bool
) -> tuple[Move, ...]:
    """These hold nothing of any one game, so each list is made once."""
    moves, subject = [], f"{name}'s magic"
    for working, cost in _costs(training):
        offered_on = working.in_fight if fighting else working.timely
        if cost <= budget and now.intersection(offered_on.split()):
            key = f"cast:{english.slug(working.name)}" + ("" if fighting else f":{who}")
            about, args = (working.name, cost, name), (who, working)
            moves.append(Move(key, "cast", about, subject, who, costs=(who,), act=_cast, args=args))
    if not fighting:
        moves.append(Move(f"magic:{who}", "magic", (name,), subject, who, act=_browse, args=(who,)))
    return tuple(moves)


def _cast(delve: Delve, who: str, working: Working) -> None:
    hero, fight = delve.hero(who), delve.state.fight
    if book.cast(delve, hero, working) and fight:
        turns.end_action(delve, fight, hero)


def casters(delve: Delve) -> list[Adventurer]:
    return [
        hero
        for hero in delve.able()
        if (hero.career in ("priest", "wizard") or hero.learned) and can_cast(delve, hero)
    ]


def outside(delve: Delve, facing: Group | None, problems: list[tuple[str, Feature]]) -> list[Move]:
    """What is timely is offered at once. The rest is a question away."""
    state, world = delve.state, delve.world
    inside, shared = state.phase == "dungeon", []
    if facing:
        shared.append("facing")
        if f"lure/{facing.id}" not in world.attempted:
            shared.append("unfooled")
        if inside and f"sensed/{state.area}" not in world.attempted:
            shared.append("unsensed")
    elif inside and delve.area.floor > 1:
        shared.append("deep")
    if inside and not delve.area.lit and state.glow_until <= state.minutes:
        shared.append("dark")
    if not state.rations and bless.could_scavenge(delve):
        shared.append("famished")
    offered: list[Move] = []
    for hero in casters(delve):
        now = shared + occasions(delve, hero)
        if not facing:
            if hero.herbs and hero.pots:
                now.append("herbs")
            if hero.flasks and hero.career == "wizard":
                now.append("flask")
            if inside and hero.career == "wizard" and hero.level >= 5:
                offered += _doorways(delve, hero)
        offered += _moves(delve, hero, frozenset(now), fighting=False)
        if problems:
            offered += _solutions(delve, hero, problems)
    return offered


def _browse(delve: Delve, who: str) -> None:
    hero, uses = delve.hero(who), []
    for working in _affordable(delve, hero):
        if book.USES[working.name](Cast(delve, hero, working.name, hero.career_level)):
            about = (working.name, hero.cost(working), hero.name)
            option = Option(english.slug(working.name), "cast", about, costs=(who,))
            uses.append(Use(option, partial(book.cast, delve, hero, working)))
    choose_and_do(delve, "magic", uses, (hero.name,), hero.id)


def _affordable(delve: Delve, hero: Adventurer) -> list[Working]:
    budget = spendable(delve, hero)
    return [working for working, cost in _costs(_training(hero)) if cost <= budget]


def _solutions(delve: Delve, hero: Adventurer, problems: list[tuple[str, Feature]]) -> list[Move]:
    offered = []
    for working in _affordable(delve, hero):
        for handle, feature in problems:
            tag = next((tag for tag in feature.tags if tag in working.solves), None)
            cost = hero.cost(working)
            if tag == "magic":
                # Dispelling costs what the magic did, and the wizard must be able to cast as much.
                cost = 2 * half_up(delve.floor.level)
                if cost > min(2 * half_up(hero.career_level), spendable(delve, hero)):
                    continue
            if tag:
                offered.append(
                    Move(
                        f"solve:{handle}:{english.slug(working.name)}:{hero.id}",
                        "solve",
                        (working.name, cost, hero.name),
                        feature.name,
                        hero.id,
                        tags=("solves",) if 2 * cost < hero.hp else (),
                        costs=(hero.id,),
                        act=_solve,
                        args=(hero, working, feature, working.solves[tag], cost),
                    )
                )
    return offered


def _solve(
    delve: Delve, hero: Adventurer, working: Working, feature: Feature, deed: str, cost: int
) -> None:
    def effect() -> None:
        delve.table.tell(Did("solves", hero.name, deed))
        features.overcome(delve, feature, hero)

    book.work(delve, hero, working, effect, cost)


def _doorways(delve: Delve, hero: Adventurer) -> list[Move]:
    working = WORKINGS["Magic Door or Wall"]
    cost = hero.cost(working)
    if hero.career_level < 2 * working.level - 1 or cost > spendable(delve, hero):
        return []
    return [
        Move(
            f"solve:{exit_id}:magic-door:{hero.id}",
            "solve-door",
            (link.heading(delve.state.area), surroundings.way_name(link), cost),
            doors.SUBJECT,
            hero.id,
            tags=("solves",) if 2 * cost < hero.hp else (),
            costs=(hero.id,),
            act=book.work,
            args=(hero, working, partial(doors.throw_open, delve, link)),
        )
        for exit_id, link, _ in doors.shut(delve)
    ]


def means(delve: Delve) -> list[Means[Adventurer]]:
    return [
        Means(
            f"{english.slug(working.name)}:{hero.id}",
            f"{hero.name}'s {working.name}",
            hero,
            working.aims,
            partial(book.work, delve, hero, working),
        )
        for hero in casters(delve)
        for working in _affordable(delve, hero)
        if working.aims and hero.cost(working) < hero.hp
    ]
