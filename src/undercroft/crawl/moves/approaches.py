"""The ways that the adventure offers of dealing with a feature or a group."""

from undercroft import english
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.crawl import clock, events, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import features, reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Price, Target


def moves(delve: Delve, target: Target, thing: Feature | Group) -> list[Move]:
    world = delve.world
    if thing.id in world.overcome and isinstance(thing, Feature):
        return []
    offered: dict[str, Move] = {}
    is_task = isinstance(thing, Feature) and thing.kind == "goal"
    for index, approach in enumerate(thing.approaches):
        key = f"approach/{thing.id}/{index}"
        if key in world.attempted or not triggers.met(delve, approach.needs, thing.id):
            continue
        if thing.id in world.overcome and approach.overcomes != "never" and _only_passes(approach):
            continue
        move_id = f"do:{target.id}:{english.slug(approach.label)}"
        if move_id in offered:
            continue
        trait = approach.needs.trait if approach.needs else None
        actor = (trait and delve.with_trait(trait)) or delve.foremost()
        move = offered[move_id] = Move(
            move_id, "do", (approach.label,), thing.name, target=target, act=_attempt
        )
        move.actor, move.means, move.manner = actor.id, trait or "", approach.manner
        move.tags = ("task",) if is_task else ()
        if approach.needs and approach.needs.coins:
            move.price = Price(approach.needs.coins, "coins")
        trial = None
        if test := approach.test:
            move.tags += ("test",)
            tags = thing.tags if isinstance(thing, Feature) else ()
            trial = Trial(test.skill, test.band, "approach", tags, thing.id in world.edges)
            if prospect := delve.rules.trials.prospect(delve, trial):
                actor = prospect.hero
                prospect.onto(move)
        move.args = (thing, approach, key, trial, actor)
    return list(offered.values())


def _only_passes(approach: Approach) -> bool:
    """Whether it has nothing to give a party that has already got past."""
    return not any(
        effect.do in ("gain", "learn", "flag", "reveal", "map", "open", "join", "edge", "goal")
        for effect in approach.success
    )


def _attempt(
    delve: Delve,
    thing: Feature | Group,
    approach: Approach,
    key: str,
    trial: Trial | None,
    actor: Hero,
) -> None:
    if not approach.repeatable:
        delve.world.attempted.add(key)
    delve.table.tell(events.Tried(approach.label))
    passed = trial is None or delve.rules.trials.attempt(delve, trial, actor)
    effects = approach.success if passed else approach.failure
    overcomes = approach.overcomes == "always" or (passed and approach.overcomes == "on success")
    told = len(delve.table.told)
    delve.apply(effects, actor)
    provoked = any(group == thing.id for group, _ in delve.state.fights_due)
    if overcomes and not provoked:
        if isinstance(thing, Feature):
            features.overcome(delve, thing, actor)
        else:
            reactions.overcome(delve, thing)
    if len(delve.table.told) == told and not delve.state.fights_due:
        delve.table.tell(events.Happened("done" if passed else "no-good"))
    if trial and not delve.state.over:
        clock.spend_turn(delve)
