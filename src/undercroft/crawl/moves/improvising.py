"""Trying something else: an idea that is given whole, or put together from menus."""

from typing import get_args

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Band
from undercroft.crawl import clock, events, menus, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import (
    dealing,
    examining,
    ideas,
    meddling,
    objections,
    preparing,
    problems,
    reactions,
)
from undercroft.crawl.moves.ideas import MENUS, Idea
from undercroft.crawl.moves.trying import Try
from undercroft.crawl.protocol.exploring import Aim, Means
from undercroft.engine.choices import Move, Option

VERB = ideas.VERB
_LONGEST_WAIT = 120
_INNOCENT = ("touch", "rest", "warm", "understand", "light", "sniff", "peek", "copy", "put", "call")
"""Nobody who bars the way would trouble to stop these."""
_LOUD = ("shout", "sing")


def moves(delve: Delve, facing: Group | None) -> list[Move]:
    return [_TRY] if facing else [*meddling.unwedging(delve), _TRY]


def _improvise(delve: Delve, text: str) -> None:
    if not (idea := _from_menus(delve) if text == MENUS else Idea.read(text)):
        return
    if objection := objections.to(delve, idea):
        delve.table.tell(objection)
        return
    thing, means = ideas.thing_of(delve, idea), ideas.means_of(delve, idea)
    if unaimed := next((deed for deed in ideas.UNAIMED if deed == idea.deed), None):
        _unaimed(delve, unaimed, idea)
        return
    assert thing is not None and means is not None
    attempt = Try(delve, idea, thing, means, agreed=text == MENUS)
    if isinstance(thing.it, Group):
        dealing.rule(attempt, thing.it)
    elif (facing := surroundings.facing(delve)) and not _is_innocent(idea):
        _under_their_noses(attempt, facing)
    else:
        meddling.rule(attempt)


def _is_innocent(idea: Idea) -> bool:
    planted = idea.deed == "put" and idea.said.startswith(("slip", "sneak", "plant"))
    return idea.deed in _INNOCENT and not planted


def _under_their_noses(attempt: Try, group: Group) -> None:
    """It takes a quick hand. To wreck their things, or be caught stealing, starts a fight."""
    delve = attempt.delve
    band: Band = "difficult" if group.id in delve.world.aware else "easy"
    if (passed := attempt.passes("sleight of hand", band, quietly=True)) is None:
        return
    flagrant = attempt.idea.deed in ("burn", "break")
    if not (passed and flagrant):
        attempt.tell("unnoticed" if passed else "caught", of=group.name)
    if passed:
        meddling.rule(attempt)
    if flagrant or (not passed and attempt.idea.deed == "take" and group.id in delve.world.aware):
        reactions.provoke(delve, group)
    elif not passed:
        reactions.rouse(delve, group)


def _unaimed(delve: Delve, deed: events.Unaimed, idea: Idea) -> None:
    """Those who are watching take a courtesy well."""
    tell, minutes = delve.table.tell, idea.amount
    if idea.said:
        tell(events.Improvised("", "", deed, "knocked" if deed in _LOUD else "handled", idea.said))
    if not idea.said or deed in ("wait", "smell", "hide"):
        tell(events.Gestured(deed))
    onlookers = [g for g in surroundings.groups(delve) if g.id in delve.world.aware]
    if deed in _LOUD:
        reactions.noise(delve)
    elif deed == "prepare":
        preparing.kit_out(delve)
    elif deed in ("hide", "wait"):
        clock.spend(delve, min(minutes, _LONGEST_WAIT) or delve.rules.exploring.turn_minutes)
    elif deed == "smell":
        for _, way in surroundings.ways(delve, delve.inside) if delve.inside else ():
            if way.hint:
                tell(events.ExitSeen(way.heading, way.name, english.sentence(way.hint)))
    elif deed != "mark" and onlookers:
        group = onlookers[0]
        courteous = deed in ("kneel", "bow", "pray", "dance") and group.mind in (
            "speaks",
            "foreign",
        )
        pleased = courteous and surroundings.attitude(delve, group) != "hostile"
        delve.world.edges.update([group.id] * pleased)
        tell(events.Improvised(group.name, "", deed, "pleased" if pleased else "stared-at"))
    elif idea.said:
        tell(events.Handled("written" if deed == "mark" else "unwatched", ""))
    clock.spend(delve, 1)


def _from_menus(delve: Delve) -> Idea | None:
    """What is in the way, if anything is."""
    things, facing = ideas.things(delve), surroundings.facing(delve)
    pressing = [facing] if facing else [problem.thing for problem in problems.here(delve)]
    things = [t for t in things if any(t.it is one for one in pressing)] or things
    named = ((menus.naming(thing.target), thing) for thing in things)
    thing = things[0] if len(things) == 1 else menus.pick(delve, "try-target", named)
    if thing is None:
        return None
    # That a target is alive is no secret, so creatures are not offered for opening or jamming.
    suitable = ideas.ON_CREATURES if isinstance(thing.it, Group) else get_args(Aim)
    to_hand = {
        means.id: (_offer(means), means)
        for means in ideas.means(delve)
        if any(aim in suitable for aim in means.aims)
    }
    if (means := menus.pick(delve, "try-means", to_hand.values())) is None:
        return None
    target = thing.target
    possible = (Idea(aim, target.id, means.id) for aim in means.aims if aim in suitable)
    untried = (
        (Option(one.deed, f"aim-{one.deed}", (target.name,), target=target, means=means.id), one)
        for one in possible
        if ideas.memo(thing, one) not in delve.world.attempted
    )
    return menus.pick(delve, "try-aim", untried)


def _offer(means: Means) -> Option:
    costs = (means.hero.id,) if means.spend else ()
    return Option(
        means.id, "named", (means.name,), actor=means.hero.id, means=means.id, costs=costs
    )


_TRY = Move(VERB, VERB, (), examining.SUBJECT, default=MENUS, act=_improvise)
