"""Those who come after the party: hunters on its trail, and whatever smells its blood."""

from msgspec.structs import replace

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import errands, reactions, surroundings
from undercroft.rulesets.diceless.events import Sensed
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.fight.state import Delve

EARSHOT = 20
"""In minutes of walking."""


def bleeding(delve: Delve) -> bool:
    """Whether the party has taken more than half of the wounds that it can."""
    return sum(hero.wounds - hero.wounds_left for hero in delve.present()) > 0


def attacks(delve: Delve, group: Group) -> bool:
    """Those who roam will talk to a party that looks strong."""
    plan = enemy.read(group)[1]
    if plan.hunts and group.id not in delve.records.hunters:
        delve.records.hunters.append(group.id)
    roams = plan.role in ("wanderer", "wayside") and bool(plan.ordered)
    return group.attacks or plan.hunts or bool(plan.prowls) or (roams and bleeding(delve))


def overhear(delve: Delve) -> None:
    """The nearest hunters hear a fight, and take up the trail."""
    trail = delve.records.hunters
    if not delve.inside or any(hunter not in delve.world.gone for hunter in trail):
        return
    for area, walk in delve.site.walks.outward(delve.state.area, errands.shut(delve)):
        if walk.minutes > EARSHOT:
            return
        for group in surroundings.groups_in(delve, area):
            if _may_hunt(delve, group) and errands.call(delve, group):
                trail.append(group.id)
                delve.table.tell(Sensed("hunted"))
                return


def follow(delve: Delve) -> None:
    """The party has moved, and those on its trail make for where it now is."""
    world = delve.world
    for group in [delve.site.groups[hunter] for hunter in delve.records.hunters]:
        errand = world.errands.get(group.id)
        if not (surroundings.area_of(delve, group) and _may_hunt(delve, group)):
            shake_off(delve, group.id)
        elif errand and errand.why == "noise":
            world.errands[group.id] = replace(errand, to=delve.state.area)
        else:
            errands.call(delve, group)


def prowl(delve: Delve) -> None:
    """The party has come somewhere new. Prowlers wait until it is somewhere empty."""
    records, wanderers = delve.records, delve.floor.wanderers
    records.unvisited += 1
    if not wanderers or surroundings.groups(delve) or delve.state.goal_reached:
        return
    group = wanderers[len(delve.world.entered) % len(wanderers)]
    if 0 < enemy.read(group)[1].prowls <= records.unvisited:
        records.unvisited = 0
        reactions.visit(delve, group)


def shake_off(delve: Delve, group_id: str) -> None:
    delve.records.hunters = [hunter for hunter in delve.records.hunters if hunter != group_id]


def at_the_door(delve: Delve) -> bool:
    """Whether those who can be heard coming are on the party's trail."""
    coming = errands.coming(delve)
    return coming is not None and coming.id in delve.records.hunters


def _may_hunt(delve: Delve, group: Group) -> bool:
    hostile = surroundings.attitude(delve, group) == "hostile"
    return hostile and enemy.read(group)[1].hunts and group.id not in delve.world.overcome
