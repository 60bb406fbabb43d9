"""A `Clue:` or an `Evidence:` line: "the ledger: Oil is still being bought (rules out Thrift)"."""

import re

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Feature, Group
from undercroft.adventure.manuscript import Block
from undercroft.content.cures import nearest
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import in_a_sentence, label_of, parted, telling_words
from undercroft.formats.keys.remarks import UnplayableError, quoted

_BEARING = re.compile(r" ?\((fits|points to|rules out|not) ([^()]+)\)\.?$", re.IGNORECASE)
_THING = re.compile(r"((?:\S+ ){0,5}[^\s:]+): (.+)")
_UNNAMED = ("something of note", "something else of note")


def add_clue(context: KeyContext, room: Room, block: Block, owner: str | None) -> None:
    """It is learnt by looking at the thing that it is on, or by greeting those who know it."""
    label, text = label_of(block)
    fits: tuple[str, ...] = ()
    if bearing := _BEARING.search(text):
        text, fits = text[: bearing.start()], _fitted(context, bearing[1].lower(), bearing[2])
    elif label == "evidence" and context.story.get("conclusions"):
        cure = "End it with the truths that it leaves open: `(fits A, B)` or `(rules out C)`."
        context.say(block, "suggestion", cure)
    name = ""
    if not owner and (found := _THING.fullmatch(text)):
        name, text = in_a_sentence(found[1]), found[2]
    owner = owner or _bearer(context, room, name, text)
    thing = context.things[owner]
    clue = Clue(
        id=f"{room.id}-clue-{len(context.clues) + 1}",
        text=english.sentence(text),
        kind="secret" if fits else "lore",
        thing="" if thing.name in _UNNAMED else thing.name,
        fits=fits,
    )
    context.clues[clue.id], context.lines[clue.id] = typed(clue), block.line
    context.extend(
        owner, "on_greet" if isinstance(thing, Group) else "on_look", [fx.Learn(clue=clue.id)]
    )
    context.played(block, f"{'evidence' if fits else 'a clue'}, from {thing.name}.", owner)


def _bearer(context: KeyContext, room: Room, name: str, text: str) -> str:
    """The thing that it names, which is made if the room has none."""
    words, features = telling_words(name or text), context.features(room.id)
    for feature in features:
        own = english.bare_words(feature.name)[-1:]
        if (
            feature.kind not in ("trap", "goal")
            and feature.name not in _UNNAMED
            and words & set(own)
        ):
            return feature.id
    name = name or _UNNAMED[any(feature.name in _UNNAMED for feature in features)]
    return context.add(room.id, typed(Feature(id=context.new_id(room.id, "thing"), name=name)))


def _fitted(context: KeyContext, verb: str, names: str) -> tuple[str, ...]:
    known = [conclusion.id for conclusion in context.story.get("conclusions", ())]
    if not known:
        raise UnplayableError("evidence needs truths to bear on. List them under `## Truths`.")
    named = set()
    for name in parted(names, r"[,;]| and | or "):
        words = telling_words(name)
        if not (apt := [one for one in known if words and words <= telling_words(one)]):
            raise UnplayableError(
                f"no truth is called {quoted(name)}. {nearest(name.lower(), known)}"
            )
        named.add(apt[0])
    return tuple(one for one in known if (one in named) == (verb in ("fits", "points to")))
