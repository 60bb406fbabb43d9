"""Effects and needs in the words of docs/content.md, with a key's own names for things."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Group, Needs
from undercroft.adventure.story import SECRET
from undercroft.adventure.vocabulary import Trait
from undercroft.content.shorthand import VERBS, Cue, read_needs, read_steps
from undercroft.formats.keys import treasure
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import parted, telling_words
from undercroft.formats.keys.remarks import UnplayableError, quoted

_NUMBER = r"(?:room )?([A-Z]?[0-9]+[a-z]?)"
_OF_A_ROOM = re.compile(rf"(open|close|reveal|move) (?:to )?{_NUMBER}")
_SENT = re.compile(rf"send (.+) to {_NUMBER}")
_SWAYED = re.compile(r"sway (.+) (friendly|neutral|hostile)")
_NAMING = re.compile(r"(gain|lose|reveal|overcome|edge|remove|fight|dismiss|flag) (.+)")
_SURPRISED: dict[str, Any] = {"ambush": "party", "unawares": "foes"}
_OWN_WORDS = re.compile(r"(coins|torches|rations|light|ambush|unawares|finale)\b")


class Shorthand:
    """For lines in `room`, or with None for the story's."""

    def __init__(self, context: KeyContext, room: Room | None) -> None:
        self.context, self.room = context, room
        self.here = room.id if room else "story"

    def effects(self, text: str) -> fx.Effects:
        return tuple(effect for part in parted(text, r"\|") for effect in self._part(part))

    def _part(self, part: str) -> list[fx.Effect]:
        """Words that do not begin as an effect does are told to the players."""
        pieces = [piece.rstrip(".") for piece in parted(part, ",")]
        if part.startswith(("gain ", "learn:")) or not all(map(_is_effect, pieces)):
            pieces = [part if part.startswith("learn:") else part.rstrip(".")]
        if not (pieces and _is_effect(pieces[0])):
            return [fx.Say(text=english.sentence(part))]
        try:
            return [effect for piece in pieces for effect in self._effect(piece)]
        except ValueError as error:
            cure = "Words for the players start with a capital."
            raise UnplayableError(f"{str(error)[:400]}. {cure}") from None

    def _effect(self, part: str) -> Iterator[fx.Effect]:
        if found := _OF_A_ROOM.fullmatch(part):
            yield self._of_a_room(found[1], self._room(found[2]))
        elif found := _SENT.fullmatch(part):
            yield fx.Send(group=self.thing(found[1], groups=True), area=self._room(found[2]))
        elif (found := _SWAYED.fullmatch(part)) and found[1] != "group":
            yield fx.Sway.model_validate(
                {"group": self.thing(found[1], groups=True), "attitude": found[2]}
            )
        elif (found := _NAMING.fullmatch(part)) and not _OWN_WORDS.match(found[2]):
            yield self._named(found[1], found[2])
        else:
            for step in read_steps(part):
                yield self._cued(step) if isinstance(step, Cue) else step

    def _of_a_room(self, verb: str, there: str) -> fx.Effect:
        if verb == "move":
            return fx.MoveTo(area=there)
        if not (link := self.context.links_between(self.here, there)):
            raise UnplayableError(f"no door leads from here to {there}. Add it to `Exits:`.")
        if verb == "reveal":
            return fx.Reveal(links=(link,))
        return fx.Open(link=link) if verb == "open" else fx.Close(link=link)

    def _named(self, verb: str, name: str) -> fx.Effect:
        context = self.context
        match verb:
            case "gain":
                return treasure.haul_in(context, name.replace("-", " "), self.here).gain
            case "lose" if treasure.SUM.fullmatch(name):
                return fx.Lose(coins=treasure.haul_in(context, name, self.here).gain.coins)
            case "lose":
                return fx.Lose(items=(self._item(name),))
            case "flag":
                return fx.SetFlag(flag=english.slug(name))
            case "reveal":
                return fx.Reveal(features=(self.thing(name, groups=False),))
            case "remove":
                return fx.Remove(feature=self.thing(name, groups=False))
            case "fight":
                return fx.Fight(group=self.thing(name, groups=True))
            case "dismiss":
                return fx.Dismiss(group=self.thing(name, groups=True))
        target = self.thing(name)
        return fx.Edge(target=target) if verb == "edge" else fx.Overcome(target=target)

    def _cued(self, cue: Cue) -> fx.Effect:
        context = self.context
        match cue.verb:
            case "learn":
                clue = f"{self.here}-clue-{len(context.clues) + 1}"
                context.clues[clue] = typed(Clue(id=clue, text=cue.target, kind="lore"))
                return fx.Learn(clue=clue)
            case "gain" | "lose" if cue.how == "coins":
                coins = cue.amount * context.rules.stocking.price(context.brief)
                return fx.Gain(coins=coins) if cue.verb == "gain" else fx.Lose(coins=coins)
            case "fight":
                return fx.Fight(group=self.thing("group"), surprised=_SURPRISED.get(cue.how))
            case "dismiss":
                return fx.Dismiss(group=self.thing("group"))
            case "sway":
                return fx.Sway.model_validate({"group": self.thing("group"), "attitude": cue.how})
            case "treasure":
                hoards = [f.id for f in context.features(self.here) if "-treasure-" in f.id]
                if not hoards:
                    raise UnplayableError("`treasure` needs a `Treasure:` line in this room.")
                context.amend(hoards[0], hidden=True)
                return fx.Overcome(target=hoards[0])
            case "move" if "entrance" in (cue.how, cue.target):
                return fx.MoveTo(area=next(iter(context.rooms)))
            case "edge":
                return fx.Edge(target=list(context.rooms)[-1])
            case "map" if self.room:
                rooms = (r.id for r in context.rooms.values() if r.floor == self.room.floor)
                return fx.MapOut(areas=tuple(rooms))
        raise UnplayableError(
            f"`{cue.verb}` is for generated scenes. Say what is told, or use `learn: A fact.`"
        )

    def needs(self, text: str) -> Needs:
        given: dict[str, Any] = {}

        def add(name: str, value: str) -> None:
            given[name] = (*given.get(name, ()), value)

        for part in parted(text.lower(), r"[|,]| and "):
            verb, _, rest = part.rstrip(".").partition(" ")
            if verb in ("have", "the", "a", "an") and (
                verb == "have" or rest not in get_args(Trait)
            ):
                add("items", self._item(rest))
            elif verb in ("flag", "no") and rest:
                add("flags" if verb == "flag" else "unless", english.slug(rest))
            elif verb in ("done", "slain", "spared") and rest:
                field = {"done": "overcome", "slain": "slain", "spared": "living"}[verb]
                add(field, self.thing(rest, groups=None if verb == "done" else True))
            elif part in ("secret", "truth") and SECRET in self.context.clues:
                add("clues", SECRET)
            elif treasure.SUM.fullmatch(part):
                given["coins"] = treasure.haul_in(self.context, part, self.here).gain.coins
            else:
                given |= self._plain_need(rest if verb in ("a", "an", "the") else part)
        return Needs.model_validate(given)

    def _plain_need(self, part: str) -> dict[str, object]:
        try:
            cue = read_needs(part)[0]
        except (ValueError, IndexError):
            cue = Cue("")
        if cue.verb == "coins":
            return {"coins": cue.amount * self.context.rules.stocking.price(self.context.brief)}
        if cue.verb in ("trait", "looked"):
            return {"trait": cue.target} if cue.target else {"examined": True}
        raise UnplayableError(
            f"{quoted(part)} is not a need. Use `have THING`, `done THING`, `flag NAME`, "
            "`no NAME`, `looked`, `truth` if there are Truths, a sum, or a trait such as `strong`."
        )

    def thing(self, name: str, *, groups: bool | None = None) -> str:
        """One in this room before any other. `groups` asks for a group, or for a feature."""
        context, words = self.context, telling_words(name)
        own = context.homes.get(self.here, [])
        if name == "group" and (here := context.groups(self.here)):
            return here[0].id
        for thing in map(context.things.__getitem__, (*own, *context.things)):
            named = f"{thing.name} {thing.leader}" if isinstance(thing, Group) else thing.name
            if (
                groups in (None, isinstance(thing, Group))
                and words
                and words <= telling_words(named)
            ):
                return thing.id
        if name == "group":
            raise UnplayableError("that needs creatures. Give this room a `Monsters:` line.")
        raise UnplayableError(
            f"nothing is called {quoted(name)}. Use words from a bold bullet or a `Monsters:` line."
        )

    def _item(self, name: str) -> str:
        if item := self.context.item_called(name):
            return item.id
        raise UnplayableError(f"nobody can have {quoted(name)}. Put it on a `Treasure:` line.")

    def _room(self, label: str) -> str:
        if room := self.context.room_called(label, self.room):
            return room.id
        raise UnplayableError(f"there is no room {label}. Use a number that begins a room.")


def _is_effect(part: str) -> bool:
    known = part.partition(" ")[0] in VERBS
    return known or bool(_OF_A_ROOM.fullmatch(part) or _SENT.fullmatch(part))
