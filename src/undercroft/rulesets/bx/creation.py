"""Making a character: ready-made, with good rolls, or step by step."""

from collections.abc import Collection
from typing import get_args

from undercroft import english
from undercroft.crawl.toolkit import Option, Question, Stream, menus

from . import experience, market
from .adventurer import Adventurer, Alignment
from .catalogue import ABILITIES, CLASSES, GEAR, HIGHEST_LEVEL, TABLES, Ability
from .state import Delve, Did

ALIGNMENTS: tuple[Alignment, ...] = get_args(Alignment)
_SCORES = (16, 13, 13, 8, 10, 11)
_DONE = Option("done", "done")


def ready_made(stream: Stream, calling: str, level: int, taken: Collection[str]) -> Adventurer:
    kind, name = CLASSES[calling], _fresh_name(stream, taken)
    others = stream.shuffled(ability for ability in ABILITIES if ability not in kind.favours)
    rolled = dict(zip((*kind.favours, *others), _SCORES, strict=True))
    scores = tuple(max(rolled[ability], kind.least.get(ability, 3)) for ability in ABILITIES)
    hero = Adventurer(id="", name=name, calling=calling, scores=scores, coins=20)
    hero.alignment, hero.level = stream.pick(ALIGNMENTS[:2]), min(level, HIGHEST_LEVEL)
    season(hero)
    return hero


def _fresh_name(stream: Stream, taken: Collection[str]) -> str:
    return stream.pick([name for name in TABLES.names if name not in taken] or TABLES.names)


def season(hero: Adventurer) -> None:
    """A full first Hit Die, and all else that is usual for the class and level."""
    kind, gear = hero.kind, list(hero.kind.kit)
    later = (hero.level - 1) * experience.hit_points(hero, kind.hit_die // 2 + 1)
    hero.hp = hero.most_hp = experience.hit_points(hero, kind.hit_die) + later
    experience.fill(hero)
    for name in (
        n for level, names in kind.finds.items() if int(level) <= hero.level for n in names
    ):
        new = GEAR[name]
        old = [n for n in gear if n == new.like or (new.armour and GEAR[n].kind == new.kind)]
        if old:
            gear.remove(old[0])
        gear.append(name)
    hero.xp, hero.rank = kind.xp[hero.level - 1], kind.rank
    hero.gear, hero.spells = tuple(gear), list(hero.prepared)


def create(delve: Delve, level: int) -> Adventurer:
    table, taken = delve.table, [hero.name for hero in delve.state.heroes]
    taken += [str(sheet.get("name")) for sheet in delve.site.adventure.party]
    name = menus.ask_name(table, "name", _fresh_name(Stream(len(taken)), taken))
    scores = {ability: sum(table.roll(ability, 3)) for ability in ABILITIES}
    table.tell(Did("rolled", name, _written(scores)))
    open_ = [c for c, kind in CLASSES.items() if all(scores[a] >= n for a, n in kind.least.items())]
    open_.sort(key=lambda calling: -min(scores[ability] for ability in CLASSES[calling].prime))
    calling = experience.choose(delve, "class", open_, (name, _written(scores)))
    _adjust(delve, calling, scores)
    hero = Adventurer(id="", name=name, calling=calling, scores=tuple(scores.values()))
    face, least = 0, 3 if delve.house["reroll"] else 1
    while face < least:
        (face,) = table.roll("hit points", 1, hero.kind.hit_die)
    hero.hp = hero.most_hp = experience.hit_points(hero, face)
    table.tell(Did("rolled", name, english.counted(hero.hp, "hit point")))
    chosen = experience.choose(delve, "alignment", [*ALIGNMENTS], (name,))
    hero.alignment = next(alignment for alignment in ALIGNMENTS if alignment == chosen)
    experience.fill(hero, delve)
    while hero.level < min(level, HIGHEST_LEVEL):
        experience.rise(delve, hero, None)
    hero.xp, hero.rank, hero.spells = hero.kind.xp[hero.level - 1], hero.kind.rank, [*hero.prepared]
    _outfit(delve, hero)
    return hero


def _written(scores: dict[Ability, int]) -> str:
    return ", ".join(f"{ability} {score}" for ability, score in scores.items())


def _adjust(delve: Delve, calling: str, scores: dict[Ability, int]) -> None:
    """Two points of STR, INT or WIS, down to 9, buy one of a prime requisite."""
    prime = CLASSES[calling].prime
    spare = [a for a in ABILITIES[:3] if a not in prime and (calling, a) != ("Thief", "STR")]
    while pairs := [(a, b) for a in spare for b in prime if scores[a] >= 11 and scores[b] < 18]:
        trades = {"-".join(pair).lower(): pair for pair in pairs}
        options = [_DONE, *(Option(key, "trade", pair) for key, pair in trades.items())]
        if not (
            pair := trades.get(delve.table.ask(Question("adjust", options, (_written(scores),))).id)
        ):
            return
        scores[pair[0]], scores[pair[1]] = scores[pair[0]] - 2, scores[pair[1]] + 1


def _outfit(delve: Delve, hero: Adventurer) -> None:
    """Above level 1, a character has also come by what a ready-made one has."""
    kind, hero.coins = hero.kind, 10 * sum(delve.table.roll("gold", 3))
    delve.table.tell(Did("rolled", hero.name, f"{hero.coins} gp"))
    hero.gear = tuple(
        n for level, names in kind.finds.items() if int(level) <= hero.level for n in names
    )
    # The usual kit is bought in order of need, with cheaper armour if the best is too dear.
    tools = [name for name in kind.kit if name in ("holy symbol", "thieves' tools")]
    usual = [kind.kit[0], *tools, "plate mail", "chainmail", "leather", *kind.kit[1:]]
    while wares := market.wares(hero, hero.coins):
        options = [*[Option("usual", "usual-kit")] * bool(usual), _DONE, *(o for o, _ in wares)]
        chosen = delve.table.ask(Question("shop", options, (hero.name, hero.coins))).id
        if chosen == _DONE.id:
            return
        for name in [name for option, name in wares if option.id == chosen] or usual:
            worn = chosen == "usual" and any(GEAR[n].kind == GEAR[name].kind for n in hero.gear)
            if not (worn and GEAR[name].armour) and name in [
                n for _, n in market.wares(hero, hero.coins)
            ]:
                hero.coins -= market.buy(delve, hero, name)
        usual = []
