"""What can be tried and what happens by itself: the terms, and then the outcome."""

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Group, Needs, Trigger
from undercroft.adventure.proof.facts import opposes
from undercroft.adventure.prospects import best_rank, open_endings
from undercroft.adventure.story import RANKS
from undercroft.render.key.outcomes import outcome
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import Line, Words, around, aside, bold, joined, sentence

_OCCASIONS = {
    "enter": "On entering",
    "leave": "On leaving",
    "noise": "At a loud noise",
    "rest": "If they rest",
}
_SAYS_WHAT_FOLLOWS = ("fight", "dismiss", "overcome", "goal", "move")


def tells_reward(feature: Feature) -> bool:
    """Whether there is just one way to overcome it, so that its reward is best told there."""
    ways = [approach.overcomes for approach in feature.approaches if approach.overcomes != "never"]
    return ways == ["on success"] and feature.kind != "trap"


def shared_needs(phrasing: Phrasing, feature: Feature) -> Needs | None:
    """What must be dealt with before any of several tries, so that it can be said once."""
    needs = [_worth_saying(phrasing, feature, way) or Needs() for way in feature.approaches]
    waits = {need.overcome for need in needs}
    return Needs(overcome=waits.pop()) if len(needs) > 1 == len(waits) else None


def approach_line(
    phrasing: Phrasing, thing: Feature | Group, approach: Approach, said: Needs | None = None
) -> Line:
    needs = _worth_saying(phrasing, thing, approach)
    if needs and said:
        needs = needs.model_copy(update={"overcome": ()})
    price = _price(approach)
    success = tuple(effect for effect in approach.success if effect is not price)
    if isinstance(thing, Feature) and approach.overcomes != "never" and tells_reward(thing):
        success += thing.reward
    won, lost = outcome(phrasing, success, thing.id), outcome(phrasing, approach.failure, thing.id)
    bars = opposes(thing) if isinstance(thing, Group) else thing.kind in ("obstacle", "trap")

    def unsaid(effects: fx.Effects) -> bool:
        return not any(effect.do in _SAYS_WHAT_FOLLOWS for effect in effects)

    if approach.overcomes == "never":
        if bars and isinstance(thing, Feature) and unsaid(success):
            won = joined([won, "The way is still barred."])
    elif bars and unsaid(success) and (not won or isinstance(thing, Group)):
        won = joined([won, "Way clear."])
    if approach.overcomes == "always" and unsaid(approach.failure) and (bars or thing.reward):
        lost = joined([lost, "Way clear anyway." if bars else "It is done anyway."])
    if isinstance(thing, Feature) and thing.kind == "goal" and approach.overcomes != "never":
        won = joined([won, _prospect(phrasing, thing, approach, untold=not won)])

    terms = aside(
        phrasing.needs(needs, "costs" if price else "needs", f"“{approach.label}”"),
        "can be repeated" * approach.repeatable,
    )
    label = bold(approach.label.rstrip(".")), terms
    if approach.test is None:
        return phrasing.line(sentence(label), won)
    return phrasing.line(
        sentence(label, ": ", phrasing.test(approach.test)), won, around([bold("Fail:"), " "], lost)
    )


def _prospect(phrasing: Phrasing, goal: Feature, approach: Approach, *, untold: bool) -> str:
    """What this way of winning can earn, if the others earn differently or nothing else is said."""
    ways = [way for way in goal.approaches if way.overcomes != "never"]
    ranks = [best_rank(phrasing.site, goal, way) for way in ways]
    rank = ranks[ways.index(approach)]
    if rank is None or not (untold or len(set(ranks)) > 1):
        return ""
    if rank == "best":
        return "It can earn the best ending."
    endings = open_endings(phrasing.site, goal, approach)
    if len({ending.rank for ending in endings}) == 1:
        return f"It leads to {RANKS[rank]}."
    flags = {effect.flag for effect in approach.success if effect.do == "flag"}
    own = next((e for e in endings if e.needs and not flags.isdisjoint(e.needs.flags)), endings[-1])
    return (
        "It leads to a poor ending, or at best a mixed one."
        if own.rank == "poor"
        else f"At best, {RANKS[rank]}."
    )


def _price(approach: Approach) -> fx.Effect | None:
    """The effect that takes away just what the approach needs, so that one word can tell both."""
    needs = approach.needs
    if needs is None or approach.test or needs.clues or needs.people or needs.trait:
        return None
    price = fx.Lose(items=needs.items, coins=needs.coins)
    return next((effect for effect in approach.success if effect == price), None)


def _worth_saying(phrasing: Phrasing, thing: Feature | Group, approach: Approach) -> Needs | None:
    """Its needs, less those that any party which can try it has met."""
    if approach.needs is None:
        return None
    sources = phrasing.index.sources
    own = {effect.flag for effect in approach.success + approach.failure if effect.do == "flag"}
    revealers = {source.holder.id for source in sources["found", thing.id] if thing.hidden}
    needs = approach.needs
    return needs.model_copy(
        update={
            "examined": needs.examined and isinstance(thing, Feature) and thing.kind != "trap",
            "overcome": tuple(target for target in needs.overcome if {target} != revealers),
            "unless": tuple(
                flag
                for flag in needs.unless
                if flag not in own or len({s.deed for s in sources["flag", flag]}) > 1
            ),
        }
    )


def trigger_line(phrasing: Phrasing, trigger: Trigger) -> Line:
    when: Words
    if trigger.on == "flag":
        when = (bold("After "), phrasing.deeds("flag", trigger.flag or ""))
    elif trigger.on == "time":
        when = bold(f"After {english.duration(trigger.minutes)}")
    else:
        when = bold(
            _OCCASIONS[trigger.on]
            + " any area" * (trigger.on in ("enter", "leave") and not phrasing.here)
        )
    terms = aside(phrasing.needs(trigger.needs, "with"), "every time" * trigger.repeatable)
    effects = outcome(phrasing, trigger.effects)
    return phrasing.line(sentence(when, terms), effects) if effects else ()
