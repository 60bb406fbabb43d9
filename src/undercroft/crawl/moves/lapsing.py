"""When an approach has outlived its reason, or has no hope."""

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.crawl.delve import Delve
from undercroft.engine.caching import cached_by_identity

_LASTING = frozenset(
    ("join", "flag", "open", "dismiss", "fight", "sway", "overcome", "edge", "goal")
)
_GETS_SOMEWHERE = frozenset(
    ("overcome", "open", "goal", "flag", "gain", "reveal", "move", "dismiss", "join", "learn")
)


def is_moot(delve: Delve, thing: Feature | Group, approach: Approach) -> bool:
    """Whether all that it could bring about has come about already."""
    if approach.overcomes != "never" and thing.id not in delve.world.overcome:
        return False
    deeds = _lasting_deeds(approach)
    return bool(deeds) and all(_already(delve, deed) for deed in deeds)


@cached_by_identity
def _lasting_deeds(approach: Approach) -> list[fx.Effect]:
    """What it brings about. Nothing, if any of that can never have come about already."""
    deeds: list[fx.Effect] = [effect for effect in approach.success if effect.do != "say"]
    return deeds if all(deed.do in _LASTING for deed in deeds) else []


def _already(delve: Delve, effect: fx.Effect) -> bool:
    world = delve.world
    match effect:
        case fx.Join():
            return effect.person in world.companions
        case fx.SetFlag():
            return effect.flag in world.flags
        case fx.Open():
            return world.doors.get(effect.link) == "open"
        case fx.Dismiss() | fx.Fight() | fx.Sway():
            return effect.group in world.gone
        case fx.Overcome():
            return effect.target in world.overcome
        case fx.Edge():
            return effect.target in world.gone
        case fx.ReachGoal():
            return delve.state.goal_reached
    return False


def is_unopposed(delve: Delve, approach: Approach) -> bool:
    """Whether its test was of getting by creatures who have since gone."""
    roused = _only_rouses(approach)
    return bool(roused) and delve.world.gone.issuperset(roused)


@cached_by_identity
def _only_rouses(approach: Approach) -> list[str]:
    """The groups that a failure rouses, if it does nothing else."""
    if any(effect.do not in ("say", "noise", "fight", "sway") for effect in approach.failure):
        return []
    return [effect.group for effect in approach.failure if isinstance(effect, fx.Fight | fx.Sway)]


def fails_forward(approach: Approach) -> bool:
    """Whether the adventure goes on from a failure, so that it is worth making without hope."""
    return approach.overcomes == "always" or any(
        effect.do in _GETS_SOMEWHERE for effect in approach.failure
    )
