"""Rulings on what is done to a thing that is in nobody's way. Most of it needs no test."""

import re

from undercroft import english
from undercroft.adventure.contents import Feature, Item
from undercroft.adventure.effects import Harm
from undercroft.crawl import clock, describing, events, informing, inventory, surroundings, torches
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, dealing, features, ideas, reactions
from undercroft.crawl.moves.ideas import ITEM, ON_CREATURES, SETTING, WITS
from undercroft.crawl.moves.trying import Try
from undercroft.crawl.moves.upshots import upshot

BLAZE_MINUTES = 20
_AS_A_SEARCH = ("move", "open", "clean", "touch", "cross", "dig", "light", "peek", "douse")
_LOUD = ("mess", "sounded", "called", "dug", "toppled", "darkened", "dumped")
_SLOW = ("dig", "fill", "mend")
_KINDLY = ("clean", "mend", "help", "give")
_RUDE = ("take", "wear", "break", "burn", "erase", "open", "move", "taste", "fill")
_HELPS = ("tie", "jam", "wedge", "mend", "light", "put", "use", "cover", *ON_CREATURES)
_UNSETTLED = ("move", "open", "break", "use", "persuade", "deceive", "frighten", "show")
_IMMOVABLE = frozenset(("fixture", "heavy", "water", "gap", "height", "alive", "corpse"))
_SERVES_AS = ("rope", "pole", "blade", "hammer", "mirror")


def rule(attempt: Try, feature: Feature) -> None:
    delve, deed, looks = attempt.delve, attempt.idea.deed, attempt.thing.looks
    carried = attempt.idea.on.startswith(ITEM)
    if deed in ("take", "wear") and not carried:
        _pocket(attempt, feature)
    elif deed in ("climb", "cross") and "narrow" in looks:
        attempt.tell("dead-end")
    elif deed == "climb":
        _climb(attempt)
    elif deed in ("break", "move", "dig") and {"stone", "fixture"} <= looks:
        attempt.tell("deep" if deed == "dig" else "fixed")
    else:
        attempt.remember()
        _do(attempt, feature)
        if carried and deed in ("break", "burn", "taste", "douse", "pelt"):
            spare = (i.id for i in delve.world.pack if i.name == feature.name and i.kind == "goods")
            inventory.lose(delve, list(spare)[:1])
        elif not carried:
            onlookers_mind(attempt)
        if upshot(attempt) in _LOUD and deed != "burn":
            reactions.noise(delve)
        clock.spend(delve, features.search_minutes(delve) * (4 if deed in _SLOW else 1))


def _do(attempt: Try, feature: Feature) -> None:
    delve, idea = attempt.delve, attempt.idea
    deed, real = idea.deed, feature.id in delve.site.features
    guessed = idea.verb == ideas.VERB
    attempt.tell("from-afar" if deed == "poke" else "attempted" if guessed else "handled")
    if deed == "burn":
        attempt.tell("burnt")
        torches.glow(delve, BLAZE_MINUTES)
        return
    parts = deed in ("give", "put", "pelt", "douse", "bribe")
    kept = parts and ideas.is_needed(delve, idea.means)
    if (parts and not kept) or (
        deed == "light" and idea.said.startswith(("drop", "throw", "toss"))
    ):
        dealing.give(attempt)
    if deed == "taste" and {"poison", "sick"} & set(feature.tags):
        delve.rules.fortunes.harm(delve, [attempt.hero], Harm(cause="poison"))
        return
    peers = deed in ("understand", "peek", "light") or upshot(attempt) == "bared"
    if real and (feature.id not in delve.world.examined or deed in ("understand", "copy")):
        features.look(delve, feature)
    elif peers and (text := _told_of(delve, feature)):
        delve.table.tell(events.Narrated(text))
    told = len(delve.table.told)
    if real and deed in _AS_A_SEARCH:
        turn_up(delve, feature)
    elif deed == "dig" and features.unsearched(delve):
        features.search_area(delve, attempt.hero)
    if len(delve.table.told) > told or features.armed(delve, feature):
        return
    open_still = _open_still(attempt, feature)
    tested = any(way.test for way in feature.approaches) and open_still
    if tested and deed in _HELPS and (idea.means != WITS or deed in ON_CREATURES):
        delve.world.edges.add(feature.id)
        attempt.tell("heeded" if "alive" in attempt.thing.looks else "prepared")
    elif open_still and deed in _UNSETTLED:
        if upshot(attempt) in ("toppled", "stowed", "carried", "bared"):
            attempt.comes_to(upshot(attempt))
        attempt.tell("still-open", means=open_still)
    elif deed in ("give", "help", "put") and {"him", "her"} & {*idea.said.split()[1:2]}:
        attempt.comes_to("tended")
    elif "alive" in attempt.thing.looks and deed in ("give", "persuade", "help"):
        attempt.tell("stared-at" if deed == "persuade" else "thanked")
    elif not (kept and deed in ("give", "put")):
        attempt.comes_to(upshot(attempt))
    if kept:
        attempt.tell("kept")


def _open_still(attempt: Try, feature: Feature) -> str:
    """The story's own options for it, in words."""
    real = feature.id in attempt.delve.site.features
    offered = approaches.moves(attempt.delve, attempt.thing.target, feature) if real else []
    labels = (str(move.about[0]) for move in offered)
    return ", or ".join(label[0].lower() + label[1:] for label in labels)


def _told_of(delve: Delve, feature: Feature) -> str:
    word = english.bare_words(feature.name)[-1].removesuffix("s")
    sentences = re.split(r"(?<=[.!?”])\s+", describing.setting(delve) if delve.inside else "")
    return feature.closer or next((one for one in sentences if word in one.lower()), "")


def turn_up(delve: Delve, feature: Feature) -> None:
    """Whatever a look and a search would find."""
    if feature.id not in delve.world.examined:
        delve.world.examined.add(feature.id)
        delve.apply(feature.on_look)
    if f"search/{feature.id}" not in delve.world.attempted:
        delve.world.attempted.add(f"search/{feature.id}")
        delve.apply(feature.on_search)


def onlookers_mind(attempt: Try) -> None:
    """Those who live here like to see the place cared for, and do not like it plundered."""
    delve, deed = attempt.delve, attempt.idea.deed
    for group in surroundings.groups(delve):
        watching = group.id in delve.world.aware and group.mind in ("speaks", "foreign")
        if not watching or surroundings.opposes(delve, group):
            continue
        if deed in _KINDLY:
            delve.world.edges.add(group.id)
            attempt.tell("heeded", of=group.name)
        elif deed in _RUDE:
            grave = deed in ("burn", "break") or group.id in delve.world.edges
            delve.world.edges.discard(group.id)
            attempt.tell("resented" if grave else "minded", of=group.name)
        return


def _climb(attempt: Try) -> None:
    """From a height, the party sees into the places next door."""
    delve = attempt.delve
    if (passed := attempt.passes("climbing", "easy", "cross")) is None:
        return
    if not passed:
        attempt.tell("slipped")
    else:
        lofty = not attempt.thing.looks.isdisjoint(("height", "lofty"))
        attempt.tell("vantage" if lofty and informing.map_next_door(delve) else "no-view")
    clock.spend(delve, features.search_minutes(delve))


def _pocket(attempt: Try, feature: Feature) -> None:
    """A light serves as a torch, food as a ration and a tool as a tool. Nothing is worth money."""
    delve, kinds = attempt.delve, ideas.kinds_of(feature.name)
    real = feature.id in delve.site.features
    if open_still := _open_still(attempt, feature):
        attempt.tell("not-so-easy")
        attempt.tell("still-open", means=open_still)
        return
    if "precious" in kinds or feature.kind not in ("scenery", "trap") or feature.reward:
        attempt.tell("not-so-easy")
        return
    kind = next((kind for kind in ("light", "food", "change") if kind in kinds), "")
    if not kind and (attempt.thing.looks & _IMMOVABLE or "fire" in kinds):
        attempt.tell("left")
        return
    # One of each kind to a room, however many words its description has for it.
    memo = f"try/{SETTING}{delve.state.area}/{kind or attempt.idea.on.removesuffix('s')}"
    if memo in delve.world.attempted:
        attempt.tell("again")
        return
    delve.world.attempted.add(memo)
    if attempt.idea.deed == "wear":
        attempt.tell("handled")
    if real:
        turn_up(delve, feature)
    trait = next((trait for trait in ideas.TOOLS if trait in _SERVES_AS and trait in kinds), None)
    name = feature.name
    if not real and re.match(r"\w+ (?:one|an?) ", attempt.idea.said) and re.search("[^su]s$", name):
        name = f"one of {name}"
    item = Item(id=f"oddment-{len(delve.world.attempted)}", name=name, trait=trait)
    inventory.gain(
        delve,
        [item] * (not kind),
        coins=int(kind == "change"),
        torches=int(kind == "light"),
        rations=int(kind == "food"),
    )
    onlookers_mind(attempt)
    clock.spend(delve, features.search_minutes(delve))
