"""The talents that tell the party something. All that they tell is true."""

from collections.abc import Callable, Iterator

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.adventure.places import Area
from undercroft.adventure.story import SECRET
from undercroft.crawl.toolkit import (
    Condition,
    Move,
    Phrase,
    Price,
    Used,
    clock,
    describing,
    features,
    surroundings,
)
from undercroft.rulesets.diceless.adventurer import DAY, Adventurer, Gear, talents_of
from undercroft.rulesets.diceless.catalogue import TALENTS, PowerName
from undercroft.rulesets.diceless.events import Did, Felt, Sensed, Suffered
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.magic import sorcery
from undercroft.rulesets.diceless.perils import wounds

SUBJECT = Phrase("talents")
_FACE_TO_FACE: tuple[PowerName, ...] = ("Empathetic",)
BORROWED: tuple[PowerName, ...] = ("Dowser", "Empathetic", "Inspired", "Nocturnal", "Oracle")
DAILY = ("Cunning", "Oracle")


def moves(delve: Delve, facing: Group | None) -> list[Move]:
    heroes, offered = delve.able(), []
    had = talents_of(heroes)
    for talent in _FACE_TO_FACE if facing else _ACTS:
        if talent in had and (hero := _first_ready(delve, heroes, talent)):
            verb = talent.lower()
            args = (hero, talent)
            offered.append(
                Move(
                    f"talent:{verb}",
                    verb,
                    (hero.name,),
                    SUBJECT,
                    who=hero.id,
                    means=talent,
                    act=exercise,
                    args=args,
                )
            )
    if sorcerers := sorcery.sorcerers(delve) if "Bookish" in had else []:
        for talent in BORROWED:
            if talent not in had and _worth_borrowing(delve, talent, facing):
                for sorcerer in sorcerers:
                    if _ready(delve, sorcerer, talent):
                        for casting in sorcery.castings_by(sorcerer, talent):
                            offered.append(sorcery.offer(casting, _borrow))
    for hero in heroes:
        ring = hero.holding("ring")
        if (
            ring
            and not (hero.has(TALENTS[ring.power].name) or delve.ruled("no-magic"))
            and hero.wounds_left
        ):
            about = (hero.name, ring.power)
            offered.append(
                Move(
                    f"ring:{hero.id}",
                    "ring",
                    about,
                    Phrase("magic"),
                    who=hero.id,
                    note=Phrase("a-wound"),
                    costs=(hero.id,),
                    means=ring.power,
                    price=Price(1, "health"),
                    act=_turn_ring,
                    args=(hero, ring),
                )
            )
    return offered


def _first_ready(delve: Delve, heroes: list[Adventurer], talent: PowerName) -> Adventurer | None:
    for hero in heroes:
        if hero.has(talent) and _ready(delve, hero, talent):
            return hero
    return None


def _worth_borrowing(delve: Delve, talent: PowerName, facing: Group | None) -> bool:
    if talent == "Nocturnal":
        return surroundings.light(delve) == "dark"
    return talent == "Empathetic" or facing is None


def _occasion(delve: Delve, talent: PowerName) -> int:
    """The day or the floor by which a talent's uses are counted."""
    return 1 + delve.state.minutes // DAY if talent in DAILY else delve.area.floor


def _ready(delve: Delve, hero: Adventurer, talent: PowerName) -> bool:
    if talent == "Empathetic":
        return _unread(delve) is not None
    if talent == "Trailblazer":
        here = delve.state.area
        return here in delve.world.described and f"tracks/{here}" not in delve.world.attempted
    if talent == "Bookish":
        return f"history/{delve.area.floor}" not in delve.world.attempted
    if talent in DAILY:
        return hero.last_used.get(talent) != _occasion(delve, talent)
    return True


def _borrow(delve: Delve, casting: sorcery.Casting) -> None:
    sorcery.cast(delve, casting)
    sorcery.lend(delve, casting.hero, casting.spell, casting.hero.spell_turns)
    exercise(delve, casting.hero, casting.spell)


def _turn_ring(delve: Delve, hero: Adventurer, ring: Gear) -> None:
    delve.table.tell(Used("Ring"))
    delve.table.tell(Did("ring", hero.name, ring.power))
    wounds.wound(delve, hero, 1)
    if not hero.wounds_left and not hero.condition("ring-drained"):
        hero.conditions.append(Condition("ring-drained"))
        delve.table.tell(Suffered("ring-drained", hero.name))
    talent = TALENTS[ring.power].name
    sorcery.lend(delve, hero, talent, 1)
    if _ready(delve, hero, talent) and delve.state.phase == "dungeon":
        exercise(delve, hero, talent)


def exercise(delve: Delve, hero: Adventurer, talent: PowerName) -> None:
    if talent == "Nocturnal":
        describing.see_if_possible(delve)
    elif talent == "Inspired":
        if not sense_evil(delve, hero):
            delve.table.tell(Sensed("no-evil", hero.name))
    elif act := _ACTS.get(talent):
        hero.last_used[talent] = _occasion(delve, talent)
        delve.table.tell(Used(talent))
        act(delve, hero)


def outward(delve: Delve) -> Iterator[tuple[Area, str]]:
    """The areas of this floor, nearest first, each with the way that leads towards it from here."""
    site, here = delve.site, delve.area
    headings = {here.id: ""}
    frontier = [here.id]
    for area in frontier:
        yield site.areas[area], headings[area]
        for link in site.exits(area):
            beyond = link.beyond(area)
            open_ = not link.secret or link.id in delve.world.found
            if open_ and beyond not in headings and site.areas[beyond].floor == here.floor:
                headings[beyond] = headings[area] or delve.site.heading(link, area)
                frontier.append(beyond)


def lurking(delve: Delve, area: Area) -> list[Group]:
    return surroundings.groups_in(delve, area.id)


def _untold(delve: Delve, *kinds: str) -> str | None:
    """A true clue that the party has not heard, of the first of these kinds that has one."""
    adventure = delve.site.adventure
    # What the adventure itself reveals, once the clues to it are in, is not for a talent to tell.
    effects = (effect for trigger in adventure.triggers for effect in trigger.effects)
    told = {*delve.world.clues, *(effect.clue for effect in effects if effect.do == "learn")}
    clues = [clue for clue in adventure.clues if clue.true and clue.id not in {*told, SECRET}]
    near = sorted(clues, key=lambda clue: not _on_this_floor(delve, clue.about))
    return next((clue.id for kind in kinds for clue in near if clue.kind == kind), None)


def _on_this_floor(delve: Delve, thing: str | None) -> bool:
    area = delve.site.areas.get(delve.site.home.get(thing or "", thing or ""))
    return area is not None and area.floor == delve.area.floor


def _notice(delve: Delve, hero: Adventurer) -> None:
    delve.table.tell(Sensed("notices", hero.name))
    if features.uncover(delve):
        return
    if clue := _untold(delve, "hint", "secret"):
        describing.learn(delve, clue)
        return
    goal = delve.site.adventure.goal
    for area, heading in outward(delve):
        stairs = any(
            delve.site.areas[link.beyond(area.id)].floor > area.floor
            for link in delve.site.exits(area.id)
        )
        if heading and (area.id == goal or stairs):
            delve.table.tell(Sensed("worn-way", hero.name, heading))
            return
    delve.table.tell(Sensed("nothing-hidden", hero.name))


def _recall(delve: Delve, hero: Adventurer) -> None:
    delve.world.attempted.add(f"history/{delve.area.floor}")
    delve.table.tell(Sensed("recalls", hero.name))
    if clue := _untold(delve, "lore", "secret"):
        describing.learn(delve, clue)
        return
    kinds = (g.members[0].plural for area, _ in outward(delve) for g in lurking(delve, area))
    dwellers = english.listed(list(dict.fromkeys(kinds))[:3])
    delve.table.tell(Sensed("dwellers" if dwellers else "deserted", hero.name, dwellers))


def _foresee(delve: Delve, hero: Adventurer) -> None:
    """The gravest danger of the next few, as an omen."""
    ahead = [(area, way) for area, way in outward(delve) if area.id not in delve.world.entered]
    foes = [
        (g, way)
        for area, way in ahead
        for g in lurking(delve, area)
        if surroundings.opposes(delve, g)
    ]
    traps = [(f, way) for area, way in ahead for f in area.features if f.kind == "trap"]
    if foes:
        group, way = max(foes[:3], key=lambda foe: enemy.cost(foe[0]))
        delve.world.edges.add(group.id)
        delve.table.tell(Sensed("vision", hero.name, enemy.read(group)[0].blocks[0].omen))
    elif traps:
        trap, way = traps[0]
        delve.world.edges.add(trap.id)
        delve.table.tell(Sensed("vision-trap", hero.name, trap.name))
    else:
        delve.table.tell(Sensed("vision-calm", hero.name))
        return
    delve.table.tell(Sensed("vision-way", hero.name, way))


def watered(delve: Delve, area: Area, *, hidden_too: bool = False) -> bool:
    for feature in area.features:
        wet = "water" in feature.tags and "poison" not in feature.tags
        if wet and (hidden_too or not feature.hidden or feature.id in delve.world.found):
            return True
    water = delve.site.floors[area.floor].water
    return any(rule.rule == "wet" for rule in area.rules) or bool(
        water and not set(water).isdisjoint(area.cells)
    )


def _dowse(delve: Delve, hero: Adventurer) -> None:
    for area, heading in outward(delve):
        if watered(delve, area, hidden_too=True):
            delve.table.tell(Sensed("water-way" if heading else "water-here", hero.name, heading))
            for feature in area.features:
                if "water" in feature.tags and feature.kind != "trap":
                    features.reveal(delve, feature)
            return
    delve.table.tell(Sensed("no-water", hero.name))


def _unread(delve: Delve) -> Group | None:
    return next(
        (g for g in surroundings.groups(delve) if f"felt/{g.id}" not in delve.world.attempted), None
    )


def _read_feelings(delve: Delve, hero: Adventurer) -> None:
    group = _unread(delve)
    assert group
    delve.world.attempted.add(f"felt/{group.id}")
    if enemy.read(group)[0].nature in ("undead", "construct"):
        delve.table.tell(Sensed("no-feeling", hero.name, group.name))
        return
    mood = surroundings.attitude(delve, group)
    if group.feeling:
        delve.table.tell(Sensed("feeling", hero.name, english.sentence(group.feeling)))
    else:
        delve.table.tell(Felt(mood, hero.name, group.name))
    delve.records.understood.append(group.id)
    if not avoiding_fights.appraisal(delve.state.heroes, group.name):
        avoiding_fights.study(delve, group)


def _read_tracks(delve: Delve, hero: Adventurer) -> None:
    here, found = delve.state.area, False
    delve.world.attempted.add(f"tracks/{here}")
    for _, link in surroundings.exits(delve, here):
        for area in surroundings.ahead(delve, link, here):
            for group in lurking(delve, area):
                kind, found = group.members[0], True
                spoor = english.some(kind.count, kind.singular, kind.plural)
                spoor += f", going {delve.site.heading(link, here)}"
                delve.table.tell(Sensed("tracks", hero.name, spoor))
    if not found:
        delve.table.tell(Sensed("no-tracks", hero.name))
    clock.spend_turn(delve)


def sense_evil(delve: Delve, hero: Adventurer) -> bool:
    """Supernatural evil, just beyond any way out that the party knows of."""
    here, found = delve.state.area, False
    for _, link in surroundings.exits(delve, here):
        beyond = surroundings.ahead(delve, link, here)
        near = beyond if sum(len(area.cells) for area in beyond[:-1]) <= 3 else beyond[:1]
        if any(area.id not in delve.world.entered and _unholy(delve, area) for area in near):
            delve.table.tell(Sensed("evil", hero.name, delve.site.heading(link, here)))
            found = True
    if found:
        delve.table.tell(Used("Inspired"))
    return found


def _unholy(delve: Delve, area: Area) -> bool:
    return any("evil" in f.tags and f.id not in delve.world.overcome for f in area.features) or any(
        group.evil and enemy.read(group)[0].nature != "living" for group in lurking(delve, area)
    )


_ACTS: dict[PowerName, Callable[[Delve, Adventurer], None]] = {
    "Empathetic": _read_feelings,
    "Cunning": _notice,
    "Oracle": _foresee,
    "Bookish": _recall,
    "Dowser": _dowse,
    "Trailblazer": _read_tracks,
}
