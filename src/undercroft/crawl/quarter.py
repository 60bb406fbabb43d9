"""The beaten who can speak, and may be spared for what they know."""

from undercroft.crawl import events, informing
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Fight
from undercroft.engine.choices import yes_or_no


def given(delve: Delve, fight: Fight, name: str) -> bool:
    """Ask whether to spare them. One who is let go talks to the party, and then to their own."""
    if not delve.table.confirm(yes_or_no("spare", (name,))):
        return False
    question(delve, name)
    faction, world = delve.site.groups[fight.group].faction, delve.world
    kin = [
        group.id
        for group in (delve.site.groups.values() if faction else ())
        if group.faction == faction and not group.asleep and group.id != fight.group
    ]
    if any(group not in world.aware and group not in world.gone for group in kin):
        world.aware.update(kin)
        delve.table.tell(events.Happened("word-spreads"))
    return True


def question(delve: Delve, name: str) -> None:
    """A prisoner tells what lies next door, and the nearest thing that is worth knowing."""
    talks = informing.map_next_door(delve)
    delve.table.tell(events.Spared("talks" if talks or informing.news(delve) else "silent", name))
    informing.inform(delve)


def will_stand(delve: Delve, fight: Fight) -> bool:
    """Those at the adventure's goal have nowhere to run to, and fight to the end."""
    return delve.site.home.get(fight.group) == delve.site.adventure.goal
