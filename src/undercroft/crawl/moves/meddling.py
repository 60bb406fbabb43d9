"""Rulings on what is tried with a door or with something in the way, and on wrecking things."""

from collections.abc import Set

from undercroft.adventure.contents import Feature
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import BANDS, Band, Skill
from undercroft.crawl import clock, events, surroundings, torches
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import (
    doors,
    features,
    handling,
    preparing,
    problems,
    reactions,
    upshots,
)
from undercroft.crawl.moves.ideas import ON_CREATURES, SETTING, Deed
from undercroft.crawl.moves.objections import AT_ANY_WAY
from undercroft.crawl.moves.trying import Try
from undercroft.engine.choices import Move, aimed_move

Row = tuple[str, Skill, Band]
# What each deed can do something about, with bare hands. The first material that fits decides.
RULINGS: dict[Deed, tuple[Row, ...]] = {
    "break": (
        ("glass", "throwing", "easy"),
        ("web", "lifting", "easy"),
        ("cloth", "lifting", "easy"),
        ("rope", "lifting", "moderate"),
        ("ice", "lifting", "moderate"),
        ("corpse", "lifting", "moderate"),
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
        ("cloth", "survival", "very easy"),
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
        ("mechanism", "acrobatics", "very difficult"),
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
    "douse": (("fire", "survival", "difficult"),),
    "cover": (
        ("gas", "crafting", "difficult"),
        ("fire", "survival", "difficult"),
        ("watcher", "stealth", "difficult"),
        ("sunlight", "crafting", "moderate"),
    ),
    "poke": (("mechanism", "devices", "difficult"), ("out-of-reach", "throwing", "difficult")),
    "pelt": (
        ("glass", "throwing", "moderate"),
        ("mechanism", "throwing", "difficult"),
        ("out-of-reach", "throwing", "difficult"),
        ("watcher", "throwing", "difficult"),
    ),
}
_SAME_AS: dict[Deed, Deed] = {
    "wedge": "jam",
    "tie": "jam",
    "take": "move",
    "peek": "understand",
    "knock": "poke",
    "climb": "cross",
    "dig": "break",
    "fill": "cover",
}
"""For what is in the way."""
_FROM_AFAR = ("poke", "pelt", "understand", "light", "call", "sniff", "copy", *ON_CREATURES)
_WEDGED = "wedged/"


def rule(attempt: Try) -> None:
    delve, it, deed = attempt.delve, attempt.thing.it, attempt.idea.deed
    if isinstance(it, Link) and deed == "put" and (helped := preparing.served(attempt)):
        preparing.make_ready(attempt, helped)
        return
    if isinstance(it, Link) and _at_a_door(attempt, it):
        return
    problem = next((p for p in problems.here(delve) if p.thing is it), None)
    made_of = {*attempt.thing.looks, *(problem.tags if problem else ())}
    aim = _SAME_AS.get(deed, deed)
    row = next((row for row in RULINGS.get(aim, ()) if row[0] in made_of), None)
    if problem and aim == "cross" and not row and isinstance(it, Feature):
        row = _as_others_cross(it)
    if problem and row:
        _overcome(attempt, problem.thing, aim, row)
    elif isinstance(it, Link):
        barrier = surroundings.known_barrier(delve, it, delve.state.area)
        attempt.tell("still-shut", means=barrier or "shut")
    elif not isinstance(it, Feature):
        attempt.tell("useless")
    elif features.armed(delve, it) and deed not in _FROM_AFAR and not surroundings.bars(delve, it):
        attempt.tell("meddled")
        features.spring(delve, it)
    elif surroundings.bars(delve, it) and (deed == "burn" or _is_no_grip(deed, made_of)):
        attempt.tell("useless")
    elif surroundings.bars(delve, it) and deed in preparing.SKILLS:
        preparing.make_ready(attempt, it)
    elif whole := preparing.tampered_with(attempt, it):
        preparing.make_ready(attempt, whole)
    elif deed == "burn" and "fire" in attempt.thing.looks and not problem:
        attempt.remember()
        attempt.tell("kindled")
        torches.glow(delve, handling.BLAZE_MINUTES)
        clock.spend_turn(delve)
    elif deed in ("break", "burn") and not it.id.startswith(SETTING):
        _wreck(attempt, it, row or ("", "lifting" if deed == "break" else "survival", "moderate"))
    elif it.id.startswith(SETTING) and (helped := preparing.served(attempt)):
        preparing.make_ready(attempt, helped)
    elif deed in ("distract", "frighten") and it.approaches:
        preparing.make_ready(attempt, it)
    else:
        handling.rule(attempt, it)


def _is_no_grip(deed: Deed, made_of: Set[str]) -> bool:
    """Nobody can break a chasm, or move the dark."""
    bodiless = not made_of.isdisjoint(("gap", "water", "gas", "fire", "dark", "height"))
    return bodiless and deed in ("break", "move", "open", "take")


def _as_others_cross(feature: Feature) -> Row | None:
    """Where the story has it got past by agility, a new way over is as hard, and a little more."""
    for test in (way.test for way in feature.approaches if way.test):
        if test.skill in ("acrobatics", "climbing", "jumping", "running", "contortion"):
            return "", "acrobatics", BANDS[min(BANDS.index(test.band) + 1, len(BANDS) - 1)]
    return None


def _overcome(attempt: Try, it: Feature | Link, deed: Deed, row: Row) -> None:
    delve = attempt.delve
    if (passed := attempt.passes(*row[1:], deed)) is None:
        return
    if passed:
        problems.solve(delve, it, attempt.hero)
    elif isinstance(it, Feature) and it.kind == "trap":
        features.spring(delve, it, attempt.hero)
    elif deed in ("cross", "burn"):
        harm = Harm(cause="fire" if deed == "burn" else "fall")
        delve.rules.fortunes.harm(delve, [attempt.hero], harm)
    if deed in ("break", "pelt"):
        reactions.noise(delve)
    clock.spend_turn(delve)


def _wreck(attempt: Try, feature: Feature, row: Row) -> None:
    """What was hidden in it comes to light, and what the story needs of it is spared."""
    delve, burning = attempt.delve, attempt.idea.deed == "burn"
    if (passed := attempt.passes(*row[1:])) is None:
        return
    if passed:
        needed = feature.kind != "scenery" or feature.approaches or feature.reward
        attempt.tell("damaged" if needed else "burnt" if burning else "wrecked")
        handling.turn_up(delve, feature)
        if not needed:
            features.remove(delve, feature)
        if burning:
            torches.glow(delve, handling.BLAZE_MINUTES)
        handling.onlookers_mind(attempt)
    reactions.noise(delve)
    clock.spend_turn(delve)


def _at_a_door(attempt: Try, link: Link) -> bool:
    """False if it is left to be ruled on as anything else that is in the way."""
    delve, deed, here = attempt.delve, attempt.idea.deed, attempt.delve.state.area
    shut = surroundings.known_barrier(delve, link, here)
    way = delve.places[here].ways[link.id]
    if deed in ("knock", "pelt", "call"):
        attempt.tell("clatter" if deed == "pelt" else "knocked")
        told = len(delve.table.told)
        reactions.noise(delve)
        if len(delve.table.told) == told and deed != "pelt":
            attempt.tell("unanswered")
    elif deed in AT_ANY_WAY or (deed == "climb" and not shut):
        attempt.tell("handled")
        signs = " ".join(filter(None, (way.hint, *surroundings.warnings(delve, way))))
        if deed in ("write", "erase", "clean", "put"):
            attempt.comes_to(upshots.upshot(attempt))
        else:
            delve.table.tell(events.Narrated(signs) if signs else events.Happened("no-sign"))
    elif shut:
        return False
    elif not doors.get_through(delve, link):
        return deed in ("wedge", "jam", "tie")
    elif deed in ("wedge", "jam", "tie", "cover"):
        delve.world.doors[link.id] = "jammed"
        delve.world.examined.add(link.id)
        delve.world.attempted.add(_WEDGED + link.id)
        attempt.tell("wedged")
    else:
        attempt.tell("unfastened")
    clock.spend(delve, features.search_minutes(delve))
    return True


def unwedging(delve: Delve) -> list[Move]:
    world = delve.world
    if "jammed" not in world.doors.values():
        return []
    offered = []
    for target, way in surroundings.ways(delve, delve.state.area):
        if world.doors.get(way.link.id) == "jammed" and _WEDGED + way.link.id in world.attempted:
            offered.append(move := aimed_move("unwedge", target, _unwedge, way.link))
            move.about, move.subject = (way.heading, way.name), doors.SUBJECT
    return offered


def _unwedge(delve: Delve, link: Link) -> None:
    delve.world.attempted.discard(_WEDGED + link.id)
    doors.throw_open(delve, link)
