"""Trying something else: a target, a means and an aim, ruled on from the target's tags."""

from typing import NamedTuple, get_args

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import BANDS, Band, Skill, Tag, Trait
from undercroft.crawl import clock, events, menus, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import examining, features, problems, reactions
from undercroft.crawl.protocol.exploring import Aim, Means
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Option, Phrase, Target

# What each aim can do something about, with bare hands. The first tag that fits decides.
RULINGS: dict[Aim, tuple[tuple[Tag, Skill, Band], ...]] = {
    "break": (
        ("glass", "throwing", "easy"),
        ("web", "lifting", "easy"),
        ("rope", "lifting", "moderate"),
        ("ice", "lifting", "moderate"),
        ("wood", "lifting", "difficult"),
        ("mechanism", "lifting", "difficult"),
        ("statue", "lifting", "very difficult"),
        ("stone", "lifting", "heroic"),
        ("metal", "lifting", "heroic"),
    ),
    "move": (
        ("corpse", "lifting", "easy"),
        ("heavy", "lifting", "difficult"),
        ("statue", "lifting", "very difficult"),
        ("out-of-reach", "throwing", "difficult"),
    ),
    "burn": (
        ("web", "survival", "very easy"),
        ("rope", "survival", "easy"),
        ("herbs", "survival", "easy"),
        ("wood", "survival", "moderate"),
        ("ice", "survival", "difficult"),
        ("corpse", "mettle", "moderate"),
    ),
    "cross": (
        ("gap", "jumping", "difficult"),
        ("height", "climbing", "difficult"),
        ("water", "swimming", "difficult"),
        ("ice", "acrobatics", "moderate"),
        ("narrow", "contortion", "very difficult"),
        ("fire", "running", "difficult"),
        ("gas", "stamina", "difficult"),
        ("dark", "navigation", "moderate"),
    ),
    "open": (("lock", "lockpicking", "very difficult"), ("coffin", "lifting", "moderate")),
    "jam": (("mechanism", "devices", "difficult"), ("gas", "crafting", "difficult")),
    "understand": (
        ("writing", "reading/writing", "difficult"),
        ("illusion", "investigation", "difficult"),
        ("tracks", "tracking", "moderate"),
        ("holy", "cultures", "difficult"),
        ("magic", "scholar", "very difficult"),
        ("curse", "scholar", "very difficult"),
    ),
    "distract": (("watcher", "bluff", "difficult"),),
    "frighten": (("watcher", "intimidation", "very difficult"),),
}
_TOOLS: dict[Trait, tuple[Aim, ...]] = {
    "rope": ("cross", "move"),
    "pole": ("move", "jam", "cross"),
    "blade": ("break", "jam", "open"),
    "hammer": ("break", "jam"),
    "missile": ("break", "distract"),
    "mirror": ("distract", "understand"),
    "fire": ("burn", "frighten"),
    "food": ("distract",),
}
_ON_CREATURES: tuple[Aim, ...] = ("distract", "frighten")
_BANDS_HARDER = {"weaker": -1, "equal": 0, "stronger": 1, "overwhelming": 2}


class _Obstacle(NamedTuple):
    target: Target
    tags: tuple[Tag, ...]
    thing: Feature | Group | Link


def moves(delve: Delve, facing: Group | None) -> list[Move]:
    if facing:
        obstacles = [_Obstacle(surroundings.target(facing), ("watcher",), facing)]
    else:
        obstacles = [_Obstacle(p.target, p.tags, p.thing) for p in problems.here(delve)]
    if not obstacles:
        return []
    return [Move("try", "try", (), examining.SUBJECT, act=_improvise, args=(obstacles,))]


def _improvise(delve: Delve, obstacles: list[_Obstacle]) -> None:
    named = ((menus.naming(obstacle.target), obstacle) for obstacle in obstacles)
    obstacle = menus.pick(delve, "try-target", named) if obstacles[1:] else obstacles[0]
    if obstacle is None:
        return
    target = obstacle.target
    # That a target is alive is no secret, so creatures are not offered for opening or jamming.
    suitable = _ON_CREATURES if isinstance(obstacle.thing, Group) else get_args(Aim)
    to_hand = {
        means.id: (_offer(means), means)
        for means in _means(delve)
        if any(aim in suitable for aim in means.aims)
    }
    if (means := menus.pick(delve, "try-means", to_hand.values())) is None:
        return
    tried = f"try/{obstacle.thing.id}/{means.id}"
    aims = [
        aim
        for aim in means.aims
        if aim in suitable and f"{tried}/{aim}" not in delve.world.attempted
    ]
    untried = (
        (Option(aim, f"aim-{aim}", (target.name,), target=target, means=means.id), aim)
        for aim in aims
    )
    if aim := menus.pick(delve, "try-aim", untried):
        delve.world.attempted.add(f"{tried}/{aim}")
        _rule(delve, obstacle, means, aim)


def _offer(means: Means) -> Option:
    costs = (means.hero.id,) if means.spend else ()
    return Option(
        means.id, "named", (means.name,), actor=means.hero.id, means=means.id, costs=costs
    )


def _means(delve: Delve) -> list[Means]:
    bare = tuple(aim for aim in get_args(Aim) if aim != "burn")
    means = [Means("wits", Phrase("with-wits"), delve.foremost(), bare)]
    for trait, aims in _TOOLS.items():
        if hero := delve.with_trait(trait):
            means.append(Means(trait, Phrase(f"with-{trait}"), hero, aims))
    return means + delve.rules.exploring.means(delve)


def _rule(delve: Delve, obstacle: _Obstacle, means: Means, aim: Aim) -> None:
    """A tool makes it one band easier, and a spell or talent two."""
    target, thing, tell = obstacle.target, obstacle.thing, delve.table.tell
    ruling = next((row for row in RULINGS[aim] if row[0] in obstacle.tags), None)
    fearless = isinstance(thing, Group) and thing.mind == "mindless" and aim == "frighten"
    if ruling is None or fearless:
        tell(events.Improvised(target.name, means.name, aim, "useless"))
        return
    step = BANDS.index(ruling[2]) - (0 if means.id == "wits" else 1 if means.id in _TOOLS else 2)
    if isinstance(thing, Group):
        step += _BANDS_HARDER[thing.threat]
    band = BANDS[max(0, min(step, len(BANDS) - 1))]
    trial = Trial(ruling[1], band, "improvise", obstacle.tags, thing.id in delve.world.edges)
    prospect = delve.rules.trials.prospect(delve, trial)
    hero = prospect.hero if prospect and means.id == "wits" else means.hero
    if means.spend:
        means.spend()
    if means.id == "food":
        delve.state.rations = max(0, delve.state.rations - 1)
    passed = prospect is not None and delve.rules.trials.attempt(delve, trial, hero)
    tell(events.Improvised(target.name, means.name, aim, "works" if passed else "fails"))
    if passed:
        _succeed(delve, thing, aim, hero)
    elif isinstance(thing, Group):
        reactions.rouse(delve, thing)
    elif isinstance(thing, Feature) and thing.kind == "trap":
        features.spring(delve, thing, hero)
    elif aim in ("cross", "burn"):
        delve.rules.fortunes.harm(delve, [hero], Harm(cause="fire" if aim == "burn" else "fall"))
    if aim == "break":
        reactions.noise(delve)
    clock.spend_turn(delve)


def _succeed(delve: Delve, thing: Feature | Group | Link, aim: Aim, hero: Hero) -> None:
    if not isinstance(thing, Group):
        problems.solve(delve, thing, hero)
    elif aim == "frighten":
        reactions.overcome(delve, thing)
    else:
        reactions.slip_past(delve, thing)
