"""Reads what a room's entry says can be played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from undercroft import english, limits
from undercroft.adventure import prose
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.adventure.manuscript import Block
from undercroft.adventure.standing import EXITS
from undercroft.adventure.vocabulary import Glyph
from undercroft.formats.keys import clues, goals, monsters, traps, treasure, tries
from undercroft.formats.keys.bestiary import Bestiary
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.exits import Exit, exits_in
from undercroft.formats.keys.pasted import pasted_in
from undercroft.formats.keys.phrases import NOTHING, bracketed, in_a_sentence, label_of
from undercroft.formats.keys.remarks import UnplayableError, quoted
from undercroft.formats.keys.shorthand import Shorthand

_FOR_THE_REFEREE = re.compile(
    r"(notes?|secrets?|tactics|success|failure|critical|development|special.*|[dg]m\b.*|referee.*"
    r"|(if|when|once|on) .*|xp|experience|reaction|morale|solution|answer|description)",
    re.IGNORECASE,
)
_LEADS_IN = re.compile(r"(if|when|once|should|after)\b.*|.*:", re.IGNORECASE)
_CONDITION = re.compile(r"(if|once|should|after)\b.*:", re.IGNORECASE)
_DARK = re.compile(r"(none|no|dark|unlit|pitch)\b", re.IGNORECASE)
_GLYPHS: dict[str, Glyph] = {
    **{word: glyph for glyph in get_args(Glyph) for word in (glyph + "s", glyph.removesuffix("s"))},
    "jars": "barrels",
    "shelf": "shelves",
    "desk": "table",
    "sarcophagus": "coffin",
}


@dataclass(slots=True)
class Contents:
    """What a room has besides its things."""

    read_aloud: list[str] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    lit: bool = False


class RoomReader:
    def __init__(self, context: KeyContext, bestiary: Bestiary, room: Room) -> None:
        self.context, self.bestiary, self.room = context, bestiary, room
        self.shorthand = Shorthand(context, room)
        self.contents = Contents()

    def read(self) -> Contents:
        context, blocks = self.context, self.room.blocks
        owner: tuple[Block, str] | None = None
        listing: tuple[Block, str] | None = None
        declared = any(label_of(block)[0] == "monsters" for block in blocks)
        for index, block in enumerate(blocks):
            owner = owner if owner and block.depth > owner[0].depth else None
            label, text = label_of(block)
            if label or block.kind != "item" or (listing and block.depth < _inside(listing[0])):
                listing = None
            if label and not text:
                listing = block, label
            elif listing:
                label, text = listing[1], prose.words_of(block.markdown)
            elif not label and not declared and (pasted := pasted_in(block)) and pasted[0].leads:
                label, text = "monsters", "; ".join(one.line() for one in pasted)
            had = len(context.homes.get(self.room.id, ()))
            if had >= limits.PLAYED_IN_A_ROOM:
                context.say(block, "fault", f"a room can play {had} things. Divide it in two.")
                break
            if block.kind == "quote" and not owner:
                self._quotation(block, blocks[:index])
            elif label and text:
                context.attempt(
                    block, partial(self._labelled, block, label, text, owner and owner[1])
                )
            elif block.kind == "item" and owner:
                context.later.append((block, partial(self._try, block, owner[1])))
            elif block.kind == "item" and not label and prose.bold_lead(block.markdown)[0]:
                context.attempt(block, partial(self._look, block))
            if not owner and len(things := context.homes.get(self.room.id, [])) > had:
                owner = block, things[had]
        return self.contents

    def _quotation(self, block: Block, above: Sequence[Block]) -> None:
        """One that the line before it makes conditional is for the referee to read in good time."""
        lead = next((other for other in reversed(above) if other.kind != "quote"), None)
        words, told = prose.words_of(block.markdown), self.contents.read_aloud
        said = prose.words_of(lead.markdown) if lead else ""
        if (_LEADS_IN if told else _CONDITION).fullmatch(said):
            return
        if sum(map(len, told)) + 2 * len(told) + len(words) > limits.TEXT_LENGTH:
            self.context.say(block, "fault", "there is too much to read aloud here. Shorten it.")
        else:
            told.append(words)
            self.context.played(block, "read aloud.", ".read_aloud")

    def _labelled(self, block: Block, label: str, text: str, owner: str | None) -> None:
        context, room = self.context, self.room
        if label == "exits":
            self.contents.exits += (found := exits_in(context, room, block, text))
            ways = english.listed(way.b + (f" ({way.kind})" if way.kind else "") for way in found)
            context.played(block, f"exits to {ways}." if ways else "no other room.", EXITS)
        elif label == "light":
            self.contents.lit = not _DARK.match(text)
            context.played(block, "it is lit." if self.contents.lit else "it is dark.", ".lit")
        elif label == "size" or NOTHING.fullmatch(text):
            return
        elif label == "monsters":
            self._monsters(block, text)
        elif label == "treasure":
            self._treasure(block, text, owner)
        elif label == "trap":
            context.later.append((block, partial(self._trap, block, text, owner)))
        elif label == "goal":
            goals.add_goal(context, room, block, text)
        elif label in ("clue", "evidence"):
            context.later.append((block, partial(clues.add_clue, context, room, block, owner)))
        elif groups := context.groups(room.id):
            speaker = owner if owner and isinstance(context.things[owner], Group) else groups[-1].id
            said = {"greeting": text} if label == "says" else {"want": f"wants {text}"}
            context.amend(speaker, **said)
            what = "greeting" if label == "says" else "wish"
            context.played(block, f"the {what} of {context.things[speaker].name}.", speaker)

    def _monsters(self, block: Block, text: str) -> None:
        context, room, made = self.context, self.room, []
        for band in monsters.bands_in(context, self.bestiary, text):
            group_id = context.new_id(room.id, "monsters")
            group, faults = monsters.group_of(context, self.bestiary, band, group_id, room)
            for fault in faults:
                context.say(block, "fault", fault)
            if group:
                context.add(room.id, group)
                made.append(group)
        if made:
            context.played(block, "; ".join(map(monsters.told, made)) + ".", *(g.id for g in made))

    def _treasure(self, block: Block, text: str, owner: str | None) -> None:
        context = self.context
        gain, place, hidden = treasure.haul_in(context, text, self.room.id)
        if not (told := treasure.told(context, gain)):
            raise UnplayableError("this names no treasure. List sums and things, with commas.")
        if owner and isinstance(context.things[owner], Group):
            context.extend(owner, "loot", [gain])
        elif owner:
            context.extend(owner, "on_search", [gain])
        else:
            sole = (
                context.items[gain.items[0]].name if len(gain.items) == 1 and not gain.coins else ""
            )
            feature = Feature(
                id=context.new_id(self.room.id, "treasure"),
                name=english.the(place) or sole or "the valuables",
                kind="container",
                hidden=hidden,
                approaches=(Approach(label="Take what is there"),),
                reward=(gain,),
            )
            owner = context.add(self.room.id, self._drawn(typed(feature)))
        context.played(block, f"treasure: {told}{', hidden' * hidden}.", owner)

    def _trap(self, block: Block, text: str, owner: str | None) -> None:
        context = self.context
        trap = traps.trap_of(self.shorthand, text, context.new_id(self.room.id, "trap"))
        if owner and isinstance(context.things[owner], Feature):
            context.extend(owner, "on_search", trap.sprung)
            context.amend(owner, sprung=trap.sprung)
        else:
            owner = context.add(self.room.id, trap)
        harms = (f"{e.severity} {e.cause}" for e in trap.sprung if e.do == "harm")
        where = context.things[owner].name
        context.played(block, f"a trap at {', '.join((where, *harms))}.", owner)

    def _look(self, block: Block) -> None:
        lead, rest = prose.bold_lead(block.markdown)
        marks = re.match(r" ?\([^()]*\)", rest)
        name, terms = bracketed(lead.rstrip(" .:–—-") + (marks[0] if marks else ""))
        words, closer = (
            english.bare_words(terms),
            prose.words_of(rest[marks.end() if marks else 0 :]),
        )
        if not name or _FOR_THE_REFEREE.fullmatch(name):
            return
        closer = closer.lstrip(" .:–—-")
        runs_on = closer[:1].islower() and lead[-1] not in ".:" and rest.lstrip()[:1].isalpha()
        feature = Feature(
            id=self.context.new_id(self.room.id, "thing"),
            name=in_a_sentence(name),
            kind="obstacle" if "obstacle" in words else "scenery",
            hidden="hidden" in words and "obstacle" not in words,
            closer=english.sentence(f"{name} {closer}" if runs_on else closer),
        )
        self.context.add(self.room.id, self._drawn(typed(feature)))
        self.context.played(block, f"a thing to look at: {feature.name}.", feature.id)

    def _drawn(self, feature: Feature) -> Feature:
        glyphs = (
            _GLYPHS[word] for word in english.bare_words(feature.name)[::-1] if word in _GLYPHS
        )
        return feature.model_copy(update={"glyph": next(glyphs, None)})

    def _try(self, block: Block, owner: str) -> None:
        context, thing = self.context, self.context.things[owner]
        if not (clauses := tries.clauses_of(block.markdown)):
            cure = "To play it, say what comes of it: `Label (easy climbing): effect; else effect`."
            context.say(block, "suggestion", cure)
            return
        approach = tries.approach_of(self.shorthand, clauses)
        if len(thing.approaches) >= limits.PLAYED_IN_A_ROOM:
            raise UnplayableError("there are too many things to try here. Keep fewer.")
        if isinstance(thing, Feature) and thing.kind == "scenery":
            context.amend(owner, kind="curiosity")
        if (
            isinstance(thing, Feature)
            and thing.kind == "goal"
            and "approaches" not in thing.written
        ):
            context.amend(owner, approaches=())
        if isinstance(thing, Feature) and thing.on_search:
            # What a search would have found is now won by trying.
            gains = [effect for effect in thing.on_search if effect.do == "gain"]
            rest = tuple(effect for effect in thing.on_search if effect.do != "gain")
            context.amend(owner, on_search=rest, reward=(*thing.reward, *gains))
        context.extend(owner, "approaches", [approach])
        test = f", with a test of {approach.test.skill}" if approach.test else ""
        index = len(context.things[owner].approaches) - 1
        context.played(block, f"a try: {quoted(approach.label)}{test}.", owner, approach=index)


def _inside(heading: Block) -> int:
    """The depth of the items of a list that a bare label introduces."""
    return heading.depth + (heading.kind == "item")
