"""When an approach has outlived its reason, or has no hope."""

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.crawl.delve import Delve

_GETS_SOMEWHERE = frozenset(
    ("overcome", "open", "goal", "flag", "gain", "reveal", "move", "dismiss", "join", "learn")
)


def is_moot(delve: Delve, thing: Feature | Group, approach: Approach) -> bool:
    """Whether all that it could bring about has come about already."""
    if approach.overcomes != "never" and thing.id not in delve.world.overcome:
        return False
    deeds = [effect for effect in approach.success if effect.do != "say"]
    return bool(deeds) and all(_already(delve, deed) for deed in deeds)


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
    roused = [effect for effect in approach.failure if isinstance(effect, fx.Fight | fx.Sway)]
    return (
        bool(roused)
        and all(effect.group in delve.world.gone for effect in roused)
        and all(effect.do in ("say", "noise", "fight", "sway") for effect in approach.failure)
    )


def fails_forward(approach: Approach) -> bool:
    """Whether the adventure goes on from a failure, so that it is worth making without hope."""
    return approach.overcomes == "always" or any(
        effect.do in _GETS_SOMEWHERE for effect in approach.failure
    )
