"""Rulings on what is tried with a thing or a door, from what it is made of."""

from undercroft.adventure.contents import Feature, Item
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Band, Skill
from undercroft.crawl import clock, events, inventory, surroundings, torches
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import doors, features, problems, reactions
from undercroft.crawl.moves.ideas import SETTING, Deed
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
_SAME_AS: dict[Deed, Deed] = {"wedge": "jam", "take": "move", "peek": "understand", "knock": "poke"}
_FROM_AFAR = ("poke", "pelt", "understand", "distract", "frighten", "give")
_UPSHOTS: dict[Deed, events.Ruling] = {
    **dict.fromkeys(("move", "open", "clean", "cross"), "bare"),
    **dict.fromkeys(("poke", "pelt"), "inert"),
    "taste": "harmless",
    "break": "mess",
}
"""How it is told that nothing came of a deed."""
_ODDMENTS = {
    "light": "lantern lamp candle torch torches taper",
    "food": "bread loaf loaves cheese apple pie cake ham sausage biscuit",
    "coins": "coin penny pennies pence farthing",
    "goods": """
        shirt coat cloak hat cap boot shoe glove helmet blanket sheet rag cloth sack bag basket
        bucket cup mug bowl plate dish spoon fork ladle pot pan kettle jug bottle receipt ticket
        label note quill pen chalk brush broom spade shovel nail peg hook stick branch pebble
        feather flower shell bone skull doll toy ribbon flag dice card comb
    """,
}
"""What can be carried off, of all that a room's description may mention."""
_BLAZE_MINUTES = 20
_WEDGED = "wedged/"


def rule(attempt: Try) -> None:
    delve, it, deed = attempt.delve, attempt.thing.it, attempt.idea.deed
    if isinstance(it, Link) and _at_a_door(attempt, it):
        return
    deed = _SAME_AS.get(deed, deed)
    problem = next((p for p in problems.here(delve) if p.thing is it), None)
    made_of = {*attempt.thing.looks, *(problem.tags if problem else ())}
    row = next((row for row in RULINGS.get(deed, ()) if row[0] in made_of), None)
    if problem and row:
        _overcome(attempt, problem.thing, deed, row)
    elif not isinstance(it, Feature) or (surroundings.bars(delve, it) and deed not in _FROM_AFAR):
        attempt.tell("useless")
    elif deed == "burn" and "fire" in attempt.thing.looks and not problem:
        attempt.remember()
        attempt.tell("kindled")
        torches.glow(delve, _BLAZE_MINUTES)
        clock.spend_turn(delve)
    elif it.id.startswith(SETTING):
        _on_the_setting(attempt, deed)
    elif features.armed(delve, it) and deed not in _FROM_AFAR:
        attempt.tell("meddled")
        features.spring(delve, it)
    elif deed in ("break", "burn"):
        _wreck(attempt, it, row or ("", "lifting" if deed == "break" else "survival", "moderate"))
    else:
        _handle(attempt, it, deed)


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


def _on_the_setting(attempt: Try, deed: Deed) -> None:
    """Nothing hangs on what is only described, but it can give light or make a noise."""
    delve = attempt.delve
    if attempt.idea.deed == "take":
        _pocket(attempt)
        return
    if deed in ("break", "move") and "stone" in attempt.thing.looks:
        attempt.tell("fixed")
        return
    attempt.remember()
    if deed == "burn":
        attempt.tell("burnt")
        torches.glow(delve, _BLAZE_MINUTES)
    else:
        attempt.tell("from-afar" if deed == "pelt" else "handled")
        attempt.tell(_UPSHOTS.get(deed, "unchanged"))
    if deed in ("break", "pelt"):
        reactions.noise(delve)
    clock.spend(delve, features.search_minutes(delve))


def _pocket(attempt: Try) -> None:
    """A light serves as a torch, and food as a ration. Other oddments are worth nothing."""
    delve, word = attempt.delve, attempt.idea.on
    forms = {word, word.removesuffix("s")}
    kind = next((kind for kind, words in _ODDMENTS.items() if forms & set(words.split())), "")
    # One of each kind to a room, however many words its description has for it.
    memo = f"try/{SETTING}{delve.state.area}/{word.removesuffix('s') if kind == 'goods' else kind}"
    if not kind or memo in delve.world.attempted:
        attempt.tell("again" if kind else "left")
        return
    delve.world.attempted.add(memo)
    item = Item(id=f"oddment-{len(delve.world.attempted)}", name=attempt.thing.target.name)
    inventory.gain(
        delve,
        [item] * (kind == "goods"),
        coins=int(kind == "coins"),
        torches=int(kind == "light"),
        rations=int(kind == "food"),
    )
    clock.spend(delve, features.search_minutes(delve))


def _wreck(attempt: Try, feature: Feature, row: Row) -> None:
    """What was hidden in it comes to light, and what the story needs of it is spared."""
    delve, burning = attempt.delve, attempt.idea.deed == "burn"
    if (passed := attempt.passes(*row[1:])) is None:
        return
    if passed:
        needed = feature.kind != "scenery" or feature.approaches or feature.reward
        attempt.tell("damaged" if needed else "burnt" if burning else "wrecked")
        _turn_up(delve, feature)
        if not needed:
            features.remove(delve, feature)
        if burning:
            torches.glow(delve, _BLAZE_MINUTES)
    reactions.noise(delve)
    clock.spend_turn(delve)


def _turn_up(delve: Delve, feature: Feature) -> None:
    if feature.id not in delve.world.examined:
        delve.world.examined.add(feature.id)
        delve.apply(feature.on_look)
    if f"search/{feature.id}" not in delve.world.attempted:
        delve.world.attempted.add(f"search/{feature.id}")
        delve.apply(feature.on_search)


def _handle(attempt: Try, feature: Feature, deed: Deed) -> None:
    """It needs no test. Getting to grips with a thing is as good as searching it."""
    delve, looks = attempt.delve, attempt.thing.looks
    if attempt.idea.deed == "take":
        attempt.tell("left")
        return
    fixed = "stone" in looks and deed == "move"
    if fixed or deed in ("distract", "frighten"):
        attempt.tell("fixed" if fixed else "useless")
        return
    attempt.remember()
    attempt.tell("handled" if deed not in ("poke", "pelt") else "from-afar")
    if poisoned := deed == "taste" and {"poison", "sick"} & set(feature.tags):
        delve.rules.fortunes.harm(delve, [attempt.hero], Harm(cause="poison"))
    unsearched = f"search/{feature.id}" not in delve.world.attempted
    if deed in ("move", "open", "clean", "touch", "cross") and unsearched:
        features.search(delve, feature)
        return
    if feature.id not in delve.world.examined or deed == "understand":
        features.look(delve, feature)
    elif not poisoned:
        attempt.tell(_UPSHOTS.get(deed, "unchanged"))
    if deed == "pelt":
        reactions.noise(delve)
    clock.spend(delve, features.search_minutes(delve))


def _at_a_door(attempt: Try, link: Link) -> bool:
    """False if it is left to be ruled on as anything else that is in the way."""
    delve, deed, here = attempt.delve, attempt.idea.deed, attempt.delve.state.area
    shut = surroundings.known_barrier(delve, link, here)
    if deed in ("knock", "pelt"):
        attempt.tell("knocked" if deed == "knock" else "clatter")
        reactions.noise(delve)
    elif deed in ("peek", "poke", "touch"):
        way = delve.places[here].ways[link.id]
        attempt.tell("peeked" if deed == "peek" else "handled")
        signs = " ".join(filter(None, (way.hint, *surroundings.warnings(delve, way))))
        delve.table.tell(events.Narrated(signs) if signs else events.Happened("no-sign"))
    elif shut:
        return False
    elif not doors.get_through(delve, link):
        return deed in ("wedge", "jam")
    elif deed in ("wedge", "jam", "cover"):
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
