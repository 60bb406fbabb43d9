"""What characters can do between fights: cast, use what they have found, and pass it round."""

from collections.abc import Iterator
from functools import partial

from undercroft.adventure.contents import Feature, Group
from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Means, Move, Option, Phrase, clock, menus, surroundings

from . import casting, curses, experience, pace, powers, sensing
from .adventurer import Adventurer
from .casting import Source
from .catalogue import DATA, GEAR, SLUGS, summary
from .state import BxFight, BxRecords, Delve, Did


class BxExploring(toolkit.Exploring[Adventurer, BxFight, BxRecords]):
    def moves(self, delve: Delve, facing: Group | None) -> list[Move]:
        offered = [move for source in _sources(delve) for move in _castings(delve, source, facing)]
        return offered if facing else [*self.solutions(delve), *offered, *arrangements(delve)]

    def solutions(self, delve: Delve) -> list[Move]:
        offered, here = [], toolkit.problems.here(delve)
        for source in _sources(delve) if here else ():
            power = source.power
            for target, subject, tags, thing in here:
                ready = power.needs in ("", *tags, *source.hero.gear)
                apt = ready and set(power.solves) & set(tags)
                if apt if isinstance(thing, Feature) else "opens" in power.flags:
                    move = source.move("-at", _solve, target.name, key=f":{target.id}")
                    move.subject, move.target, move.tags = subject, target, ("solves",)
                    move.args = (source, thing)
                    offered.append(move)
        return offered

    def means(self, delve: Delve) -> list[Means[Adventurer]]:
        apt = ((s, partial(casting.spend, delve, s)) for s in _sources(delve) if s.power.aims)
        return [Means(SLUGS[s.name], s.name, s.hero, s.power.aims, spend) for s, spend in apt]

    def walking_minutes(self, delve: Delve, feet: int) -> int:
        return pace.walk(delve, feet)

    def entered(self, delve: Delve, first: bool) -> None:
        pace.wanderers(delve)

    def new_floor(self, delve: Delve) -> None:
        experience.share_out(delve)

    def noticed(self, delve: Delve, group: Group) -> bool:
        """A light gives the party away. Without one, it surprises on 2 in 6."""
        unseen = all(hero.conditions and "unseen" in hero.figures.flags for hero in delve.present())
        return super().noticed(delve, group) or not (
            unseen or pace.in_secret(delve, "surprise", [2])
        )


def _sources(delve: Delve) -> list[Source]:
    """One for each spell or item, whoever has it."""
    return list({s.name: s for h in delve.able()[::-1] for s in casting.sources(delve, h)}.values())


def _solve(delve: Delve, source: Source, thing: Feature) -> None:
    casting.spend(delve, source)
    if isinstance(thing, Feature):
        delve.table.tell(Did("solved", source.name, thing.name))
    toolkit.problems.solve(delve, thing, source.hero)
    clock.spend(delve, 1)


def _castings(delve: Delve, source: Source, facing: Group | None) -> Iterator[Move]:
    power = source.power
    patients = casting.patients(delve, source) if power.targets in casting.FRIENDLY else []
    if power.targets == "ally" and not power.condition:
        for hero in patients:
            move = source.move("-on", _cast, hero.name, hero.hp, hero.most_hp, key=f":{hero.id}")
            move.subject, move.target, move.args = Phrase("healing"), hero.as_target, (source, hero)
            yield move
    elif patients or (power.explores and delve.inside and power.targets not in casting.FRIENDLY):
        move = source.move("", _cast)
        move.note, move.tags = power.text, ("aside",)
        yield move
    if facing and power.meets and sensing.would_work_on(delve, power, facing):
        target = surroundings.target(facing)
        move = source.move("-at", _cast, target.name, key=f":{target.id}")
        move.subject, move.target, move.args = target.name, target, (source, facing)
        move.note, move.tags = power.text, ("aside",) if power.meets == "read" else ("solves",)
        yield move


def _cast(delve: Delve, source: Source, on: Adventurer | Group | None = None) -> None:
    if on or source.power.targets not in casting.FRIENDLY:
        casting.spend(delve, source)
    elif not casting.befriend(delve, source):
        return
    if isinstance(on, Group):
        sensing.meet(delve, source, on)
    elif on:
        powers.work(delve, source.hero, source.power, [on], source.level)
    elif source.power.explores and delve.inside and not sensing.explore(delve, source):
        delve.table.tell(Did("senses-nothing", source.hero.name))
    clock.spend(delve, 1)


def arrangements(delve: Delve) -> Iterator[Move]:
    for hero in delve.able():
        if hero.book[1:] or (hero.prepared and not hero.book):
            key, about, act = f"prepare:{hero.id}", (hero.name,), experience.prepare
            yield Move(key, "prepare", about, casting.SPELLS, who=hero.id, act=act, args=(hero,))
    if delve.able()[1:]:
        yield Move("hand-over", "hand-over", (), toolkit.party.SUBJECT, act=_hand_over)


def _hand_over(delve: Delve) -> None:
    if giver := menus.pick_hero(delve, "giver", delve.able(), pays=True):
        free = (name for name in dict.fromkeys(giver.gear) if not GEAR[name].seems)
        things = ((Option(SLUGS[n], "named", (DATA.label(n),), note=summary(n)), n) for n in free)
        if name := menus.pick(delve, "gift", things, (giver.name,), giver.id):
            others = [h for h in delve.able() if h is not giver and h.kind.may_use(name)]
            if taker := menus.pick_hero(delve, "taker", others, giver.id):
                curses.pass_on(delve, giver, name, taker)
                gift = f"the {DATA.label(name)} to {taker.name}"
                delve.table.tell(Did("hands", giver.name, gift))
