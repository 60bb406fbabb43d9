"""The ways that the adventure offers of dealing with a feature or a group."""

from msgspec import Struct

from undercroft import english
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl import clock, events, hindsight, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import features, lapsing, reactions
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import IntentTag, Move, Phrase, Price, Target


class _Plan(Struct, frozen=True):
    """What an approach's move is made from, as far as the adventure alone settles it."""

    approach: Approach
    key: str
    """Under which it is remembered as attempted."""
    handle: str
    trait: Trait | None
    tags: tuple[IntentTag, ...]
    price: Price | None
    minutes: int
    """That it is plainly going to take."""
    lapses: bool
    """It is no longer offered once the thing has been overcome."""


@cached_by_identity
def _plans(thing: Feature | Group) -> list[_Plan]:
    plans, is_feature = [], isinstance(thing, Feature)
    for index, approach in enumerate(thing.approaches):
        needs = approach.needs
        tags: tuple[IntentTag, ...] = ()
        if isinstance(thing, Feature) and thing.kind == "goal":
            tags += ("task",)
        if approach.test:
            tags += ("test",)
        plans.append(
            _Plan(
                approach,
                f"approach/{thing.id}/{index}",
                english.slug(approach.label),
                needs.trait if needs else None,
                tags,
                Price(needs.coins, "coins") if needs and needs.coins else None,
                _minutes(approach),
                is_feature or (approach.overcomes != "never" and _only_passes(approach)),
            )
        )
    return plans


def _minutes(approach: Approach) -> int:
    """Patience has a known price. Time that is lost by a blunder comes as a surprise."""
    slow = not approach.test and (approach.manner == "careful" or approach.overcomes != "never")
    return sum(effect.minutes for effect in approach.success if effect.do == "time") if slow else 0


def moves(delve: Delve, target: Target, thing: Feature | Group) -> list[Move]:
    world, thing_id = delve.world, thing.id
    overcome = thing_id in world.overcome
    live: dict[str, _Plan] = {}
    for plan in _plans(thing):
        if (overcome and plan.lapses) or plan.key in world.attempted or plan.handle in live:
            continue
        approach = plan.approach
        if triggers.met(delve, approach.needs, thing_id) and not lapsing.is_moot(
            delve, thing, approach
        ):
            live[plan.handle] = plan
    offered = []
    for plan in live.values():
        unopposed = bool(world.gone) and lapsing.is_unopposed(delve, plan.approach)
        if not (unopposed and any(_is_plain_way(other.approach) for other in live.values())):
            offered.append(_move(delve, target, thing, plan, tested=not unopposed))
    return offered


def _is_plain_way(approach: Approach) -> bool:
    """It does the job with no test, and nothing else comes of it."""
    quiet = all(effect.do == "say" for effect in approach.success)
    return quiet and approach.test is None and approach.overcomes != "never"


def _move(
    delve: Delve, target: Target, thing: Feature | Group, plan: _Plan, *, tested: bool
) -> Move:
    approach, trial, prospect = plan.approach, None, None
    if tested and (test := approach.test):
        tags = thing.tags if isinstance(thing, Feature) else ()
        trial = Trial(test.skill, test.band, "approach", tags, thing.id in delve.world.edges)
        prospect = delve.rules.trials.prospect(delve, trial)
    if prospect:
        actor = prospect.hero
    else:
        actor = (plan.trait and delve.with_trait(plan.trait)) or delve.foremost()
    move = Move(
        f"do:{target.id}:{plan.handle}",
        "do",
        (approach.label,),
        target.name,
        actor=actor.id,
        target=target,
        means=plan.trait or "",
        manner=approach.manner,
        price=plan.price,
        tags=plan.tags + hindsight.tags(delve, approach),
        act=_attempt,
        args=(thing, approach, plan.key, trial, actor),
    )
    if plan.minutes:
        move.note = Phrase("takes", (plan.minutes,))
    if prospect and prospect.onto(move).hopeless and lapsing.fails_forward(approach):
        move.note, move.tags = Phrase("goes-badly"), (*move.tags, "futile")
    return move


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
