"""Who is in the party, where each stands, and who takes the place of the dead."""

from collections.abc import Container

from undercroft import limits
from undercroft.adventure.contents import Person
from undercroft.crawl import clock, describing, events, menus, paper, remains
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import ALIVE, Hero
from undercroft.engine.choices import Move, Option, Phrase, Question

SUBJECT = Phrase("the-party")


def enlist(delve: Delve, hero: Hero) -> None:
    """Add a character or a hireling, with an id of their own and their share of the supplies."""
    state = delve.state
    limits.within(len(delve.living()) + 1, limits.PARTY, "characters in a party")
    number = 1 + max((int(other.id) for other in state.heroes), default=0)
    hero.id, hero.area, hero.waiting = str(number), state.area, False
    tell_apart(delve, hero)
    state.heroes.append(hero)
    if not hero.hired:
        supplies = delve.rules.characters.outfit(hero)
        state.coins += supplies.coins
        state.torches += supplies.torches
        state.rations += supplies.rations


def tell_apart(delve: Delve, hero: Hero) -> None:
    """A second Emmot is "Emmot 2", so that no line or option could mean either."""
    taken = {other.name.casefold() for other in delve.state.heroes if other is not hero}
    if outing := delve.site.adventure.outing:
        taken |= {name.casefold() for name in outing.departed}
    hero.name = unlike(hero.name, taken)


def unlike(name: str, taken: Container[str]) -> str:
    """`taken` holds names in folded case."""
    stem, count = name[: paper.LONGEST_NAME - 4], 1
    while name.casefold() in taken:
        count += 1
        name = f"{stem} {count}"
    return name


def bury(delve: Delve, hero: Hero) -> None:
    hero.status = "dead"
    hero.conditions = []
    remains.fall(delve, hero)
    delve.table.tell(events.Died(hero.name, delve.state.area))
    delve.rules.town.died(delve, hero)


def join(delve: Delve, person: Person) -> None:
    if person.id not in delve.world.companions:
        delve.world.companions.append(person.id)
        delve.table.tell(events.PartyChanged(person.name, "joins"))


def part(delve: Delve, person: Person) -> None:
    if person.id in delve.world.companions:
        delve.world.companions.remove(person.id)
        if delve.state.area in delve.site.ways_out:
            delve.world.brought_out.append(person.id)
        delve.table.tell(events.PartyChanged(person.name, "leaves"))


def is_whole(delve: Delve) -> bool:
    """Everyone who ever joined is here, and on their feet."""
    for hero in delve.state.heroes:  # noqa: SIM110 (a loop is three times as quick)
        if hero.status != "up" or hero.waiting:
            return False
    return True


def together(delve: Delve) -> bool:
    return not any(hero.waiting and hero.living for hero in delve.state.heroes)


def moves(delve: Delve, *, at_leisure: bool) -> list[Move]:
    offered = []
    if len(delve.able()) > 1:
        offered.append(Move("ranks", "ranks", (), SUBJECT, act=_change_rank))
        if at_leisure and together(delve):
            offered.append(Move("split", "split", (), SUBJECT, act=_split))
    return offered + rejoining(delve)


def rejoining(delve: Delve) -> list[Move]:
    offered: list[Move] = []
    if is_whole(delve):
        return offered
    if waiting := [hero for hero in delve.state.heroes if hero.waiting and hero.status == "up"]:
        if waiting[0].area == delve.state.area:
            offered.append(Move("regroup", "regroup", (), SUBJECT, act=regroup))
        else:
            offered.append(Move("switch", "switch", (waiting[0].name,), SUBJECT, act=switch))
    return offered


def _choose(delve: Delve, topic: str) -> Hero | None:
    heroes = (
        (menus.naming(h.as_target, f"{topic}-who", h.rank, costs=(h.id,)), h) for h in delve.able()
    )
    return menus.pick(delve, topic, heroes)


def _change_rank(delve: Delve) -> None:
    if hero := _choose(delve, "ranks"):
        hero.rank = "back" if hero.rank == "front" else "front"
        delve.table.tell(events.PartyChanged(hero.name, hero.rank))


def _split(delve: Delve) -> None:
    if scout := _choose(delve, "split"):
        for hero in delve.present():
            if hero is not scout:
                hero.waiting, hero.came_by = True, delve.state.came_by
        delve.table.tell(events.PartyChanged(scout.name, "scouts"))


def regroup(delve: Delve) -> None:
    """Those who were waiting here fall in again."""
    if is_whole(delve):
        return
    found = [h for h in delve.state.heroes if h.waiting and h.living and h.area == delve.state.area]
    for hero in found:
        hero.waiting = False
    if found:
        delve.table.tell(events.Happened("regrouped"))


def switch(delve: Delve) -> None:
    """Those who were acting now wait, and those who were waiting act."""
    state = delve.state
    lead = next(hero for hero in state.heroes if hero.waiting and hero.status == "up")
    area, came_by = lead.area, lead.came_by
    for hero in delve.present():
        hero.waiting, hero.came_by = True, state.came_by
    for hero in delve.living():
        hero.waiting = hero.area != area
    state.area, state.came_by, state.slipped, state.visitor = area, came_by, [], None
    delve.table.tell(events.PartyChanged(lead.name, "meanwhile"))
    if not describing.see_if_possible(delve):
        describing.tell_groups(delve)


def replacements(delve: Delve) -> list[Move]:
    """Whoever is replaced can no longer be raised, so it is a cost to them."""
    town = delve.rules.town
    return [
        Move(
            f"recruit:{hero.id}",
            "recruit",
            (hero.name,),
            SUBJECT,
            target=hero.as_target,
            costs=(hero.id,),
            act=_recruit,
            args=(hero,),
        )
        for hero in delve.state.heroes
        if not (hero.status in ALIVE or hero.hired or hero.replaced)
        and len(delve.living()) < limits.PARTY
        and (town.may_replace(delve, hero) or (town.may_promote(delve, hero) and _freed(delve)))
    ]


def _freed(delve: Delve) -> list[Person]:
    """The captives with the party who could take up arms."""
    world = delve.world
    people = (
        delve.site.people[p] for p in world.companions if f"recruited/{p}" not in world.attempted
    )
    return [person for person in people if person.captive]


def _recruit(delve: Delve, fallen: Hero) -> None:
    characters, world = delve.rules.characters, delve.world
    freed = _freed(delve)
    hirelings = [hero for hero in delve.able() if hero.hired]
    options = [
        *(Option(f"freed:{n}", "recruit-freed", (person.name,)) for n, person in enumerate(freed)),
        *(Option(f"hired:{hero.id}", "recruit-hired", (hero.name,)) for hero in hirelings),
    ]
    if delve.rules.town.may_replace(delve, fallen):
        options += (Option("newcomer", "recruit-newcomer"), Option("create", "recruit-create"))
    kind, _, which = delve.table.ask(
        Question("recruit", options, (fallen.name,), fallen.id)
    ).id.partition(":")
    hireling = delve.hero(which) if kind == "hired" else None
    if kind == "create":
        hero = characters.create(delve, characters.level([fallen]))
    else:
        hero = delve.rules.town.newcomer(delve, fallen, hireling)
    if hireling:
        delve.state.heroes.remove(hireling)
        hero.name, hero.hired = hireling.name, False
    if kind == "freed":
        person = freed[int(which)]
        hero.name = person.name
        # The adventure may yet need them rescued, so they still count as being with the party.
        world.attempted.add(f"recruited/{person.id}")
    fallen.replaced = True
    enlist(delve, hero)
    delve.rules.town.recruited(delve, hero)
    delve.table.tell(events.Replaced(hero.name, fallen.name, hero.id, fallen.id))
    clock.spend_turn(delve)
