"""A beaten vampire lies in its coffin for a day, and then comes hunting, unless it is staked."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import features, fighting, surroundings
from undercroft.engine.choices import Move
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.state import Delve
from undercroft.rulesets.realms.stocking.remedies import coffin_id

DAY = 24 * 60
_RISES = "rises/"


def escaped(delve: Delve, group: str) -> None:
    if coffin_id(group) not in delve.world.overcome:
        delve.world.marks[_RISES + group] = delve.state.minutes + DAY


def _abed(delve: Delve) -> list[str]:
    return [key.removeprefix(_RISES) for key in delve.world.marks if key.startswith(_RISES)]


def moves(delve: Delve) -> list[Move]:
    return [
        Move(
            f"stake:{number}",
            "stake",
            (feature.name,),
            feature.name,
            tags=("solves",),
            act=_stake,
            args=(feature, group),
        )
        for number, group in enumerate(_abed(delve), 1)
        for feature in surroundings.features(delve)
        if feature.id == coffin_id(group) and feature.id in delve.world.examined
    ]


def _stake(delve: Delve, coffin: Feature, group: str) -> None:
    del delve.world.marks[_RISES + group]
    staker = delve.with_trait("stake")
    delve.table.tell(
        events.Won("staked" if staker else "staked-lid", (staker or delve.foremost()).name)
    )
    features.overcome(delve, coffin)


def hunt(delve: Delve) -> bool:
    """A vampire that is whole again finds a party that rests on its floor."""
    for group in _abed(delve):
        home = delve.site.areas[delve.site.home.get(group, delve.state.area)]
        if (
            delve.world.marks[_RISES + group] <= delve.state.minutes
            and home.floor == delve.area.floor
        ):
            del delve.world.marks[_RISES + group]
            delve.table.tell(events.Suffered("vampire-returns", ""))
            delve.world.gone.discard(group)
            fighting.provoke(delve, delve.site.groups[group])
            return True
    return False
