"""Trying something else: a target, a means and an aim, ruled on from the target's tags."""

from dataclasses import dataclass
from typing import get_args

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import BANDS, Band, Skill, Tag, Trait
from undercroft.crawl import clock, events, menus
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import examining, features, problems, reactions
from undercroft.crawl.protocol.exploring import Aim, Means
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Option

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
_TOOLS: dict[Trait, tuple[str, tuple[Aim, ...]]] = {
    "rope": ("a rope", ("cross", "move")),
    "pole": ("a pole", ("move", "jam", "cross")),
    "blade": ("a blade", ("break", "jam", "open")),
    "hammer": ("something heavy", ("break", "jam")),
    "missile": ("a missile", ("break", "distract")),
    "mirror": ("a mirror", ("distract", "understand")),
    "fire": ("a flame", ("burn", "frighten")),
    "food": ("some food", ("distract",)),
}
_ON_CREATURES: tuple[Aim, ...] = ("distract", "frighten")
_BANDS_HARDER = {"weaker": -1, "equal": 0, "stronger": 1, "overwhelming": 2}


@dataclass(frozen=True)
class Target:
    handle: str
    name: str
    tags: tuple[Tag, ...]
    thing: Feature | Group | Link


def moves(delve: Delve, facing: Group | None) -> list[Move]:
    if facing:
        targets = [Target("them", facing.name, ("watcher",), facing)]
    else:
        targets = [Target(p.handle, p.name, p.tags, p.thing) for p in problems.here(delve)]
    if not targets:
        return []
    return [Move("try", "try", (), examining.SUBJECT, act=_improvise, args=(targets,))]


def _improvise(delve: Delve, targets: list[Target]) -> None:
    named = ((Option(target.handle, "named", (target.name,)), target) for target in targets)
    target = menus.pick(delve, "try-target", named) if targets[1:] else targets[0]
    if target is None:
        return
    # That a target is alive is no secret, so creatures are not offered for opening or jamming.
    suitable = _ON_CREATURES if isinstance(target.thing, Group) else get_args(Aim)
    to_hand = {
        means.id: (_offer(means), means)
        for means in _means(delve)
        if any(aim in suitable for aim in means.aims)
    }
    if (means := menus.pick(delve, "try-means", to_hand.values())) is None:
        return
    tried = f"try/{target.thing.id}/{means.id}"
    aims = [
        aim
        for aim in means.aims
        if aim in suitable and f"{tried}/{aim}" not in delve.world.attempted
    ]
    untried = ((Option(aim, f"aim-{aim}", (target.name,)), aim) for aim in aims)
    if aim := menus.pick(delve, "try-aim", untried):
        delve.world.attempted.add(f"{tried}/{aim}")
        _rule(delve, target, means, aim)


def _offer(means: Means) -> Option:
    return Option(means.id, "named", (means.name,), costs=(means.hero.id,) if means.spend else ())


def _means(delve: Delve) -> list[Means]:
    bare = tuple(aim for aim in get_args(Aim) if aim != "burn")
    means = [Means("wits", "bare hands and wits", delve.foremost(), bare)]
    for trait, (name, aims) in _TOOLS.items():
        if hero := delve.with_trait(trait):
            means.append(Means(trait, name, hero, aims))
    return means + delve.rules.exploring.means(delve)


def _rule(delve: Delve, target: Target, means: Means, aim: Aim) -> None:
    """A tool makes it one band easier, and a spell or talent two."""
    thing, tell = target.thing, delve.table.tell
    ruling = next((row for row in RULINGS[aim] if row[0] in target.tags), None)
    fearless = isinstance(thing, Group) and thing.mind == "mindless" and aim == "frighten"
    if ruling is None or fearless:
        tell(events.Improvised(target.name, means.name, aim, "useless"))
        return
    step = BANDS.index(ruling[2]) - (0 if means.id == "wits" else 1 if means.id in _TOOLS else 2)
    if isinstance(thing, Group):
        step += _BANDS_HARDER[thing.threat]
    band = BANDS[max(0, min(step, len(BANDS) - 1))]
    trial = Trial(ruling[1], band, "improvise", target.tags, thing.id in delve.world.edges)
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
