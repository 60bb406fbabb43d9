"""A beaten vampire lies in its coffin for a day, and then comes hunting, unless it is staked."""

from undercroft.crawl.toolkit import Move, reactions, surroundings
from undercroft.rulesets.realms.events import Gain, Suffered, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.perils.calendar import DAY
from undercroft.rulesets.realms.stocking.remedies import coffin_id


def escaped(delve: Delve, group: str) -> None:
    if group in delve.site.home:
        delve.records.vampires[group] = delve.state.minutes + DAY


def _abed(delve: Delve) -> list[str]:
    """The groups whose vampires lie in this floor's coffin."""
    site, floor = delve.site, delve.area.floor
    beaten = delve.records.vampires
    return [group for group in beaten if site.areas[site.home[group]].floor == floor]


def moves(delve: Delve) -> list[Move]:
    coffin = coffin_id(delve.area.floor)
    if coffin not in delve.world.examined or not _abed(delve):
        return []
    return [
        Move("stake", "stake", (it.name,), it.name, target=it, tags=("solves",), act=_stake)
        for it, feature in surroundings.known_features(delve)
        if feature.id == coffin
    ]


def _stake(delve: Delve) -> None:
    for group in _abed(delve):
        del delve.records.vampires[group]
    staker = delve.with_trait("stake")
    how: Gain = "staked" if staker else "staked-lid"
    delve.table.tell(Won(how, (staker or delve.foremost()).name))


def hunt(delve: Delve) -> bool:
    """A vampire that is whole again finds a party that rests on its floor."""
    for group in _abed(delve):
        if delve.records.vampires[group] <= delve.state.minutes:
            del delve.records.vampires[group]
            delve.table.tell(Suffered("vampire-returns"))
            delve.world.gone.discard(group)
            reactions.provoke(delve, delve.site.groups[group])
            return True
    return False
