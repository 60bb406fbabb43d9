"""Creatures that a person chooses for a group, in place of those that it had."""

from math import log
from typing import Any, get_args

from undercroft.adventure import mentions
from undercroft.adventure.contents import Approach, Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import GUILE, Threat
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.streams import Stream
from undercroft.generator.figures import briefs_of, figures_of, finished

_THREATS: tuple[Threat, ...] = get_args(Threat)
_A_STEP_OF_THREAT = 1.6
"""About how many times more of the same creatures make a fight one step harder."""


def with_creatures(
    adventure: Adventure, rules: Ruleset, group_id: str, kind: str, count: int
) -> Adventure:
    """The generator's words about the group follow. Of the same kind, only the number changes."""
    site = Site(adventure)
    group, home = site.groups[group_id], site.home.get(group_id)
    floors = (floor.number for floor in adventure.floors if group in floor.wanderers)
    briefs = briefs_of(adventure, rules)
    brief = briefs[site.areas[home].floor if home else next(floors, adventure.floors[0].number)]
    stream = Stream(adventure.seed, "summon", kind)
    if kind == group.members[0].name:
        return mentions.reworded(
            replaced(adventure, _recounted(stream, rules, brief, group, count))
        )
    muster = rules.stocking.summon(stream, brief, kind, count)
    figures = figures_of(group, muster)
    if muster.implacable and "approaches" not in group.written:
        figures["approaches"] = tuple(way for way in group.approaches if not _sways(way))
    group = signed(group.model_copy(update=figures), members=muster.members)
    changed = mentions.reworded(replaced(adventure, group))
    return finished(changed, rules, briefs, only=[home]) if home else changed


def _recounted(
    stream: Stream, rules: Ruleset, brief: Brief[Any], group: Group, count: int
) -> Group:
    first, *escort = group.members
    steps = round(log(count / first.count, _A_STEP_OF_THREAT))
    threat = _THREATS[min(max(_THREATS.index(group.threat) + steps, 0), len(_THREATS) - 1)]
    if not escort and rules.stocking.knows(brief, first.name):
        listed = rules.stocking.summon(stream, brief, first.name, count)
        threat = listed.threat if listed.members[0].numbers == first.numbers else threat
    members = (first.model_copy(update={"count": count}), *escort)
    return signed(group.model_copy(update={"threat": threat}), members=members)


def _sways(way: Approach) -> bool:
    """It gets past creatures by pleasing, paying, fooling or evading them."""
    if way.overcomes == "never":
        return False
    if way.test:
        return way.test.skill in GUILE or bool(way.needs and way.needs.coins)
    return not (way.needs and way.needs.trait not in (None, "food"))
