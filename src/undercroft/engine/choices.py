"""What a player may choose: moves between actions, and answers in the middle of one."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct


class Phrase(Struct, frozen=True, gc=False):
    """A few words that are left unworded until someone reads them."""

    key: str
    """Names a template in the phrasebook's `phrases`."""
    about: "About" = ()


Words = str | Phrase
"""A plain string is a name, or text from an adventure or a catalogue."""
About = tuple[str | int | Phrase | tuple[Words, ...], ...]
Manner = Literal["plain", "careful", "bold", "greedy", "cruel"]
IntentTag = Literal[
    "solves",  # it deals with its target for good
    "task",  # it is a step towards the adventure's goal
    "weighty",  # it may bear on how the story ends
    "apt",  # knowing the truth, the party can tell that it is for the best
    "rash",  # or that it would spoil the ending
    "test",  # it is a test of skill, whether or not the odds are known
    "whole-party",  # it takes every character's turn
    "known",  # it leads where the party has been
    "hurt",  # its target is hurt already
    "climax",  # this is the moment that it was saved for
    "futile",  # it will do no good
    "exposes",  # it puts the actor in harm's way
    "risky",  # it may bring wanderers
    "fatal",  # it is more than its target can bear
    "hunch",  # it is a search that nothing invites
    "aside",  # it is seldom wanted, though it is aimed at something here
    "menace",  # its target is about to do something that is worth stopping
]
LEAST_CHANCE = 0.005
"""Anything less is shown as 0%."""


class Target(Struct, frozen=True, gc=False):
    """What an option is aimed at, as players know it."""

    kind: Literal["exit", "feature", "group", "foe", "hero", "item"]
    id: str
    """As the `View` has it. It is never the adventure's own id, which could tell a secret."""
    name: str


class Price(Struct, frozen=True, gc=False):
    amount: int
    unit: Literal["coins", "rations", "minutes", "health", "points", "gear"]
    """Gear is counted by what it is worth, in coins."""


class Intent(Struct, kw_only=True):
    """What an option means, with no wording. Bots, typed commands and menus go by this.

    Players may see all of it, so none of it may depend on a secret.
    """

    id: str
    """Has no spaces: what follows a space is the option's input."""
    verb: str
    """What kind of thing it does. It also names the label in the phrasebook."""
    who: str | None = None
    """The character whose player chooses it; None if any player may."""
    actor: str | None = None
    """The character who does it, if that is one character and not `who`."""
    target: Target | None = None
    means: str = ""
    """The id of the spell, talent, weapon or thing that it is done with."""
    manner: Manner = "plain"
    amount: float = 0
    """The damage that a blow does, on average."""
    times: int = 1
    price: Price | None = None
    costs: tuple[str, ...] = ()
    """The characters who pay for it, in health, goods or safety. Their players must agree."""
    chance: float | None = None
    """Of success, where the player could work it out."""
    final: bool = False
    """It ends a life, a career or the game, or destroys something. People are asked twice."""
    tags: tuple[IntentTag, ...] = ()
    default: str | None = None
    """If not None, the option takes a text, and this stands in when none is given."""

    @property
    def amount_paid(self) -> int:
        return self.price.amount if self.price else 0

    @property
    def hopeless(self) -> bool:
        """It is all but sure to fail, and so is not offered. A `futile` one says so instead."""
        return self.chance is not None and self.chance < LEAST_CHANCE and "futile" not in self.tags


class Option(Intent):
    """An intent, and what its words will be made from if anyone reads them."""

    id: str
    verb: str
    about: About = ()
    """Fills the label's `{0}`, `{1}`..."""
    subject: Words = ""
    """The heading that it is shown under: its target's name, or a kind of action."""
    note: Words = ""
    """Beside the label: a cost, a talent, who would be caught."""
    boxes: tuple[Words, ...] = ()
    """The labels of the parts of its text, if it has parts. Spaces part them."""


class Move(Option, kw_only=True):
    """An option and what it does: `act(world, *args)`, with the text last if it takes one."""

    act: Callable[..., object]
    args: tuple[object, ...] = ()


def aimed_move(verb: str, target: Target, act: Callable[..., object], *args: object) -> Move:
    """The usual move on a thing: its id, its label and its heading all come from the target."""
    name = target.name
    return Move(f"{verb}:{target.id}", verb, (name,), name, target=target, act=act, args=args)


def hopeful(moves: list[Move]) -> list[Move]:
    for move in moves:
        if move.chance is not None and move.chance < LEAST_CHANCE:
            return [move for move in moves if not move.hopeless]
    return moves


class Answer(NamedTuple):
    id: str
    text: str = ""


class Question(Struct):
    topic: str
    """Names the wording in the phrasebook, and the standing answer."""
    options: list[Option]
    about: About = ()
    who: str | None = None
    """The character whose player answers; None if any player may."""
    standing: bool = False
    """A yes-or-no question that can be answered once and for all."""
    how: str = ""
    """Picks the wording, where the topic has a table of them."""


def yes_or_no(
    topic: str,
    about: About = (),
    who: str | None = None,
    *,
    chance: float | None = None,
    standing: bool = True,
    final: bool = False,
) -> Question:
    """The labels are the phrasebook's `TOPIC-yes` and `TOPIC-no`, or plain Yes and No."""
    options = [
        Option("yes", f"{topic}-yes", about, chance=chance, final=final),
        Option("no", f"{topic}-no", about),
    ]
    return Question(topic, options, about, who, standing)


def free_text(topic: str, default: str, about: About = (), who: str | None = None) -> Question:
    """A question whose answer is `Answer.text`: a name, last words."""
    return Question(topic, [Option("say", "say", default=default)], about, who)
