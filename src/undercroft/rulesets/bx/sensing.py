"""Magic between fights: what it shows of a room, and what it does to those who bar the way."""

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import features, informing, reactions, torches

from . import bestiary, powers, trials
from .casting import Source
from .catalogue import Power
from .state import Delve, Did, Tested


def explore(delve: Delve, source: Source) -> bool:
    """False if nothing comes of it."""
    power, name, table, world = source.power, source.hero.name, delve.table, delve.world
    match power.explores:
        case "light":
            table.tell(Did("glows", name))
            minutes = 10 * powers.turns_of(source.hero, power, source.level).plus
            torches.glow(delve, max(minutes, delve.state.glow_until - delve.state.minutes))
        case "feed":
            delve.state.rations += 1
            table.tell(Did("feeds", name))
        case "sense":
            here = (f for f in delve.area.features if f.id not in world.removed)
            if not (
                sensed := [feature for feature in here if set(feature.tags) & set(power.senses)]
            ):
                return False
            for feature in sensed:
                features.reveal(delve, feature)
                world.edges.add(feature.id)
            table.tell(Did("senses", name, english.listed(feature.name for feature in sensed)))
        case "locate":
            world.mapped[delve.site.adventure.goal] = "the goal"
            table.tell(Did("locates", name))
        case "scry" | "spy":
            if found := informing.map_next_door(delve):
                table.tell(Did("scries", name))
            return (power.explores == "spy" and informing.inform(delve)) or found
        case sought:
            doors, hidden, traps = (sought == what for what in ("doors", "hidden", "traps"))
            return features.uncover(delve, secret_doors=doors, hidden=hidden, traps=traps)
    return True


def would_work_on(delve: Delve, power: Power, group: Group) -> bool:
    """Those at the goal are neither drawn off nor won over."""
    if power.meets == "read":
        return group.id not in delve.world.edges
    free = delve.site.home.get(group.id) != delve.site.adventure.goal
    return free and (power.meets == "distract" or group.mind == "animal")


def meet(delve: Delve, source: Source, group: Group) -> None:
    hero, power, table = source.hero, source.power, delve.table
    if power.meets == "read":
        delve.world.edges.add(group.id)
        side = str(group.members[0].numbers.get("alignment", "Any")).replace("Any", "Neutral")
        table.tell(Did("reads", hero.name, f"{group.name}: {side}. {group.feeling}".strip()))
    elif power.meets == "distract":
        target = bestiary.stats_of(group.members[0]).throws[-1] - power.save_bonus
        (roll,) = table.roll("save against spells", 1, 20)
        table.tell(
            Tested(group.name, "spells", roll, target, "unsaved" if roll < target else "saved")
        )
        if roll < target:
            table.tell(Did("drawn-off", group.name))
            reactions.slip_past(delve, group)
    elif trials.roll(delve, hero, trials.Odds("reaction", 12, 6 - hero.reaction)):
        reactions.overcome(delve, group)
        informing.inform(delve)
