"""All that has been read of a key so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from undercroft import limits
from undercroft.adventure.contents import Clue, Feature, Group, Item
from undercroft.adventure.manuscript import Block
from undercroft.adventure.vocabulary import Worded
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.streams import Stream
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import telling_words
from undercroft.formats.keys.remarks import Kind, Remark, UnplayableError

W = TypeVar("W", bound=Worded)
Thing = Feature | Group


def typed(part: W, *unsigned: str) -> W:
    """With every field that was given marked as the author's, but for the `unsigned`."""
    given = part.model_fields_set - {"id", "written", "mentions", *unsigned}
    return part.model_copy(update={"written": tuple(sorted(given))})


@dataclass(slots=True)
class KeyContext:
    rules: Ruleset
    brief: Brief[Any]
    seed: str
    rooms: dict[str, Room]
    remarks: list[Remark]
    things: dict[str, Thing] = field(default_factory=dict)
    homes: dict[str, list[str]] = field(default_factory=dict)
    """The things of each room."""
    items: dict[str, Item] = field(default_factory=dict)
    clues: dict[str, Clue] = field(default_factory=dict)
    story: dict[str, Any] = field(default_factory=dict)
    """The fields of the `Story`."""
    ties: dict[int, dict[str, Any]] = field(default_factory=dict)
    """By the `id` of a block that is played, the fields that tie it to what it stands for."""
    lines: dict[str, int] = field(default_factory=dict)
    """Where each thing, clue and part of the story was typed, by its id."""
    later: list[tuple[Block, Callable[[], None]]] = field(default_factory=list)
    """Lines that may name anything in the key, and so are read after the rest."""
    last: list[tuple[Block, Callable[[], None]]] = field(default_factory=list)
    """Those that may name what the `later` ones add."""
    links_between: Callable[[str, str], str | None] = lambda here, there: None

    def say(self, block: Block, kind: Kind, text: str) -> None:
        self.remarks.append(Remark(block.line, kind, text))

    def played(self, block: Block, text: str, *things: str, approach: int | None = None) -> None:
        self.ties[id(block)] = {"stands_for": things, "approach": approach}
        self.lines |= {thing: block.line for thing in things if thing not in self.lines}
        self.say(block, "played", text)

    def attempt(self, block: Block, read: Callable[[], object]) -> None:
        """A line that cannot be played is a fault, and is still printed."""
        try:
            if len(block.markdown) > limits.PLAYED_LENGTH:
                raise UnplayableError(
                    f"this is too long to play. Cut it to {limits.PLAYED_LENGTH:,} characters."
                )
            read()
        except UnplayableError as error:
            self.say(block, "fault", str(error))

    def stream(self, *about: str) -> Stream:
        return Stream(self.seed, "key", *about)

    def new_id(self, room: str, kind: str) -> str:
        return f"{room}-{kind}-{len(self.homes.get(room, ())) + 1}"

    def add(self, room: str, thing: Thing) -> str:
        self.things[thing.id] = thing
        self.homes.setdefault(room, []).append(thing.id)
        return thing.id

    def extend(self, thing: str, name: str, more: Iterable[object]) -> None:
        self.amend(thing, **{name: (*getattr(self.things[thing], name), *more)})

    def amend(self, thing: str, **values: object) -> None:
        old = self.things[thing]
        written = tuple(sorted({*old.written, *values}))
        self.things[thing] = old.model_copy(update={**values, "written": written})

    def features(self, room: str) -> list[Feature]:
        return [t for i in self.homes.get(room, ()) if isinstance(t := self.things[i], Feature)]

    def groups(self, room: str) -> list[Group]:
        return [t for i in self.homes.get(room, ()) if isinstance(t := self.things[i], Group)]

    def room_called(self, label: str, near: Room | None = None) -> Room | None:
        """The one on the floor of `near`, if the number is used on several."""
        alike = [room for room in self.rooms.values() if room.label.lower() == label.lower()]
        own = (room for room in alike if near and room.floor == near.floor)
        return next(own, None) or self.rooms.get(label) or next(iter(alike), None)

    def item_called(self, name: str) -> Item | None:
        """ "The iron key" is "a rusty iron key", unless there is a better."""
        words = telling_words(name)
        apt = [item for item in self.items.values() if words and words <= telling_words(item.name)]
        return min(apt, key=lambda item: len(item.name), default=None)
