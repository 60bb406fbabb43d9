"""Ways round a fight: sizing foes up, pacts, feasts, illusions and diversions."""

from collections.abc import Callable, Sequence

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import (
    About,
    Move,
    Price,
    Used,
    clock,
    meeting,
    menus,
    party,
    reactions,
    surroundings,
)
from undercroft.rulesets.diceless.adventurer import TURN, Adventurer
from undercroft.rulesets.diceless.events import Did, Insight, Sensed, Suffered
from undercroft.rulesets.diceless.fight import enemy, flight
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.magic import sorcery
from undercroft.rulesets.diceless.perils import wounds

PACT_TOLLS = 2
VENGEANCE = 3
_FEAST_FOR_EACH = 4
_OTHER_PEOPLES = ("raiders", "giants", "waterfolk", "dragons")


def toll(delve: Delve, group: Group) -> int:
    if delve.records.oathbroken:
        return 2 * group.toll
    quarters = 4 - bool(spokesman(delve))
    quarters += any(hero.condition("marked") for hero in delve.present())
    quarters += _own_tongue(group) and not interpreter(delve, group)
    return group.toll * quarters // 4


def _own_tongue(group: Group) -> bool:
    return group.mind == "foreign" or (group.mind == "speaks" and group.folk in _OTHER_PEOPLES)


def interpreter(delve: Delve, group: Group) -> Adventurer | None:
    """Other peoples give better terms in their own tongue."""
    linguists = (hero for hero in delve.able() if hero.has("Linguist"))
    return next(linguists, None) if _own_tongue(group) else None


def spokesman(delve: Delve) -> Adventurer | None:
    """Charm is no use to someone who is marked, or to a party that has broken its word."""
    if delve.records.oathbroken:
        return None
    return next(
        (h for h in delve.able() if h.has("Gregarious") and not h.condition("marked")), None
    )


def moves(delve: Delve, group: Group) -> list[Move]:
    state, name = delve.state, group.name
    offered: list[Move] = []

    def offer(verb: str, about: About, price: Price | None, act: Callable[..., None]) -> None:
        args, target = (group, price.amount) if price else (group,), surroundings.target(group)
        offered.append(
            Move(verb, verb, about, name, target=target, price=price, act=act, args=args)
        )

    if _unjudged(delve, group):
        offer("study", (name, TURN), Price(TURN, "minutes"), _watch)
    greeted = group.id in delve.world.examined
    if greeted and group.toll and group.faction and meeting.understands(delve, group):
        price = PACT_TOLLS * toll(delve, group)
        if state.coins >= price and not delve.records.oathbroken:
            about = (delve.site.factions[group.faction].name, price)
            offer("pact", about, Price(price, "coins"), _pact)
    feast = _FEAST_FOR_EACH * group.members[0].count
    if greeted and state.rations >= feast and "glutton" in enemy.read(group)[0].specials:
        offer("feast", (feast,), Price(feast, "rations"), _feast)
    if f"fooled/{group.id}" not in delve.world.attempted:
        castings = sorcery.castings(delve, "Illusion")
        offered += (sorcery.offer(spell, _illusion, group, verb="illusion") for spell in castings)
        link = delve.site.links.get(state.came_by or "")
        if (
            link
            and state.phase == "dungeon"
            and not surroundings.barrier(delve, link, state.area)
            and len(delve.able()) > 1
            and party.together(delve)
        ):
            offer("divert", (), None, _divert)
    return offered


def appraisal(heroes: Sequence[Adventurer], group_name: str) -> str:
    """The strength that the party has put on a group, if it has looked."""
    return next(
        (h.appraisal[1] for h in heroes if h.appraisal and h.appraisal[0] == group_name), ""
    )


def forget(delve: Delve) -> None:
    """The next foes may have the same name and another strength."""
    for hero in delve.state.heroes:
        hero.appraisal = None


def size_up(delve: Delve, group: Group) -> None:
    """It is free, and so done unasked, but for what is lying low before a fight."""
    lurks = not delve.state.fight and "ambush" in enemy.read(group)[0].specials
    if not lurks and _unjudged(delve, group):
        study(delve, group)


def _unjudged(delve: Delve, group: Group) -> bool:
    return not appraisal(delve.state.heroes, group.name) and surroundings.light(delve) != "dark"


def _watch(delve: Delve, group: Group, minutes: int) -> None:
    study(delve, group)
    clock.spend(delve, minutes)


def study(delve: Delve, group: Group) -> None:
    """A hint of the rank, and never the rounds."""
    band, plan = enemy.read(group)
    rank: Insight = "fierce" if plan.fury else enemy.strength(plan.rounds)
    forget(delve)
    delve.foremost().appraisal = group.name, rank
    delve.table.tell(Sensed(rank, group.name))
    scholar = next((hero for hero in delve.able() if hero.has("Bookish")), None)
    if scholar and band.blocks[0].text:
        delve.table.tell(Used("Bookish"))
        delve.table.tell(Sensed("monster", scholar.name, band.blocks[0].text))


def _pact(delve: Delve, group: Group, price: int) -> None:
    assert group.faction
    delve.state.coins -= price
    delve.records.pacts[group.faction] = "kept"
    if spokesman(delve):
        delve.table.tell(Used("Gregarious"))
    delve.table.tell(Did("pact", delve.site.factions[group.faction].name, count=price))
    reactions.overcome(delve, group)
    reactions.sway(delve, group.faction, "friendly")


def vengeance(delve: Delve, group: Group) -> int:
    """The extra wounds of fighting those with whom the party had a pact. Word gets round."""
    pacts = delve.records.pacts
    if group.faction is None or group.faction not in pacts:
        return 0
    if pacts[group.faction] == "kept":
        pacts[group.faction] = "broken"
        delve.table.tell(Suffered("oathbroken", delve.site.factions[group.faction].name))
        reactions.sway(delve, group.faction, "hostile")
    return VENGEANCE


def _feast(delve: Delve, group: Group, rations: int) -> None:
    delve.state.rations -= rations
    delve.table.tell(Did("feast", group.name))
    reactions.overcome(delve, group)


def _illusion(delve: Delve, group: Group, casting: sorcery.Casting) -> None:
    sorcery.cast(delve, casting)
    if enemy.sees_through_illusions(group):
        not_fooled(delve, group)
    else:
        delve.world.attempted.add(f"fooled/{group.id}")
        delve.table.tell(Did("illusion", group.name))
        reactions.slip_past(delve, group)


def not_fooled(delve: Delve, group: Group) -> None:
    delve.world.attempted.add(f"fooled/{group.id}")
    delve.table.tell(Did("not-fooled", group.name))
    if surroundings.attitude(delve, group) == "hostile":
        reactions.provoke(delve, group)
    else:
        reactions.rouse(delve, group)


def _divert(delve: Delve, group: Group) -> None:
    """One runs back the way that the party came, and stays there, while the rest go on."""
    if not (decoy := menus.pick_hero(delve, "decoy", delve.able(), pays=True)):
        return
    band = enemy.read(group)[0]
    if group.alert or "wily" in band.specials:
        not_fooled(delve, group)
        return
    delve.world.attempted.add(f"fooled/{group.id}")
    delve.table.tell(Did("diverted", decoy.name, group.name))
    decoy.earn("sacrifice")
    if not decoy.condition("quickened"):
        caught = not flight.outruns(flight.QUICK_TIME, band.movement)
        wounds.wound(delve, decoy, band.toll_per_round * (1 + caught))
    link = delve.site.links[delve.state.came_by or ""]
    if decoy.living:
        decoy.waiting, decoy.area, decoy.came_by = True, link.beyond(delve.state.area), link.id
    reactions.slip_past(delve, group)
    clock.spend_turn(delve)
