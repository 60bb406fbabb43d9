"""Which spells and powers are put before a player, in a fight and out of one."""

from functools import lru_cache, partial

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.crawl.toolkit import (
    Means,
    Move,
    Option,
    Phrase,
    Price,
    Target,
    Use,
    doors,
    features,
    layout,
    menus,
)
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ALL_SPELLS, Career, Spell
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight import turns
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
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
                    now += ["cursed"] if friend.suffers(("cursed", "marked")) else []
    if (hero.career == "wizard" or hero.learned) and air.dispellable(
        delve, hero, hero.career_level
    ):
        now.append("bewitched")
    return now


def fight_occasions(delve: Delve, fight: RealmsFight, hero: Adventurer) -> frozenset[str]:
    now = occasions(delve, hero)
    if not fight.trolls or fight.foes():
        now += ("always",) if fight.bears else ("always", "no-bears")
    if hero.career == "priest" and harm.evil_foes(delve):
        now.append("evil")
    if fight.dark or (fight.trolls and any(c.status == "down" for c in fight.creatures)):
        now.append("flame")
    return frozenset(now)


def in_fight(delve: Delve, fight: RealmsFight, hero: Adventurer) -> tuple[Move, ...]:
    if (fight.rules or hero.conditions) and not can_cast(delve, hero):
        return ()
    return _moves(delve, hero, fight_occasions(delve, fight, hero), fighting=True)


def _training(hero: Adventurer) -> _Training:
    return hero.career, hero.career_level, tuple(hero.focus), tuple(hero.learned)


@lru_cache(maxsize=1024)
def _costs(training: _Training) -> list[tuple[Spell, int]]:
    career, level, focus, learned = training
    like = Adventurer(id="", name="", career=career, level=level)
    like.focus, like.learned = list(focus), list(learned)
    known_spells = sorted(like.known_spells(), key=lambda spell: spell.level)
    return [(spell, like.cost(spell)) for spell in known_spells]


def _moves(delve: Delve, hero: Adventurer, now: frozenset[str], fighting: bool) -> tuple[Move, ...]:
    budget = min(spendable(delve, hero), _DEAREST)
    return _listed(hero.id, hero.name, _training(hero), budget, now, fighting)


@lru_cache(maxsize=4096)
def _listed(
    who: str, name: str, training: _Training, budget: int, now: frozenset[str], fighting: bool
) -> tuple[Move, ...]:
    """These hold nothing of any one game, so each list is made once."""
    moves, subject = [], Phrase("magic-of", (name,))
    for spell, cost in _costs(training):
        offered_on = spell.in_fight if fighting else spell.timely
        if cost <= budget and now.intersection(offered_on.split()):
            key = f"cast:{english.slug(spell.name)}" + ("" if fighting else f":{who}")
            move = Move(
                key, "cast", (spell.name, cost, name), subject, act=_cast, args=(who, spell)
            )
            moves.append(_paid(move, who, spell, cost))
    if not fighting:
        moves.append(
            Move(f"magic:{who}", "magic", (name,), subject, who=who, act=_browse, args=(who,))
        )
    return tuple(moves)


def _cast(delve: Delve, who: str, spell: Spell) -> None:
    hero, fight = delve.hero(who), delve.state.fight
    if book.cast(delve, hero, spell) and fight:
        turns.end_action(delve, fight, hero)


def casters(delve: Delve) -> list[Adventurer]:
    return [
        hero
        for hero in delve.able()
        if (hero.career in ("priest", "wizard") or hero.learned) and can_cast(delve, hero)
    ]


def outside(
    delve: Delve, facing: Group | None, problems: list[tuple[Target, Feature]]
) -> list[Move]:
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
        offered += _moves(delve, hero, frozenset(now), fighting=False)
        if inside and not facing:
            offered += solutions(delve, hero, problems)
    return offered


def solutions(delve: Delve, hero: Adventurer, problems: list[tuple[Target, Feature]]) -> list[Move]:
    offered = list(_doorways(delve, hero)) if hero.career == "wizard" and hero.level >= 5 else []
    return offered + _against_features(delve, hero, problems) if problems else offered


def _browse(delve: Delve, who: str) -> None:
    hero, uses = delve.hero(who), []
    for spell in _affordable(delve, hero):
        if book.USES[spell.name](Cast(delve, hero, spell.name, hero.career_level)):
            about = (spell.name, hero.cost(spell), hero.name)
            option = Option(english.slug(spell.name), "cast", about, costs=(who,))
            uses.append(Use(option, partial(book.cast, delve, hero, spell)))
    menus.choose_and_do(delve, "magic", uses, (hero.name,), hero.id)


def _affordable(delve: Delve, hero: Adventurer) -> list[Spell]:
    budget = spendable(delve, hero)
    return [spell for spell, cost in _costs(_training(hero)) if cost <= budget]


def _against_features(
    delve: Delve, hero: Adventurer, problems: list[tuple[Target, Feature]]
) -> list[Move]:
    offered = []
    for spell in _affordable(delve, hero):
        for target, feature in problems:
            if spell.solves.keys().isdisjoint(feature.tags):
                continue
            tag = next((tag for tag in feature.tags if tag in spell.solves), None)
            cost = hero.cost(spell)
            if tag == "magic":
                # Dispelling costs what the magic did, and the wizard must be able to cast as much.
                cost = 2 * half_up(delve.floor.level)
                if cost > min(2 * half_up(hero.career_level), spendable(delve, hero)):
                    continue
            if tag:
                key = f"solve:{target.id}:{english.slug(spell.name)}:{hero.id}"
                about = (spell.name, cost, hero.name)
                move = Move(key, "solve", about, feature.name, target=target, act=_solve)
                move.args = (hero, spell, feature, spell.solves[tag], cost)
                offered.append(_solving(move, hero, spell, cost))
    return offered


def _solve(
    delve: Delve, hero: Adventurer, spell: Spell, feature: Feature, deed: str, cost: int
) -> None:
    def effect() -> None:
        delve.table.tell(Did("solves", hero.name, deed))
        features.overcome(delve, feature, hero)

    book.work(delve, hero, spell, effect, cost)


def _doorways(delve: Delve, hero: Adventurer) -> list[Move]:
    spell = ALL_SPELLS["Magic Door or Wall"]
    cost = hero.cost(spell)
    if hero.career_level < 2 * spell.level - 1 or cost > spendable(delve, hero):
        return []
    offered = []
    for exit_id, link, _ in doors.shut(delve):
        way = Target("exit", exit_id, layout.way_name(link))
        key, about = (
            f"solve:{exit_id}:magic-door:{hero.id}",
            (delve.site.heading(link, delve.state.area), way.name, cost),
        )
        move = Move(key, "solve-door", about, doors.SUBJECT, target=way, act=book.work)
        move.args = (hero, spell, partial(doors.throw_open, delve, link))
        offered.append(_solving(move, hero, spell, cost))
    return offered


def _paid(move: Move, who: str, spell: Spell, cost: int) -> Move:
    move.who, move.costs, move.means, move.price = who, (who,), spell.name, Price(cost, "health")
    return move


def _solving(move: Move, hero: Adventurer, spell: Spell, cost: int) -> Move:
    """It is no solution if it takes half of what the caster has left."""
    move.tags = ("solves",) if 2 * cost < hero.hp else ()
    return _paid(move, hero.id, spell, cost)


def means(delve: Delve) -> list[Means[Adventurer]]:
    return [
        Means(
            f"{english.slug(spell.name)}:{hero.id}",
            f"{hero.name}'s {spell.name}",
            hero,
            spell.aims,
            partial(book.work, delve, hero, spell),
        )
        for hero in casters(delve)
        for spell in _affordable(delve, hero)
        if spell.aims and hero.cost(spell) < hero.hp
    ]
