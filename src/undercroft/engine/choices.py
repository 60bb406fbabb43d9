"""What a player may choose: moves between actions, and answers in the middle of one."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

About = tuple[str | int, ...]


class Option(Struct):
    """All of an option is shown to players, so none of it may depend on a secret."""

    id: str
    """Has no spaces: what follows a space is the option's input."""
    verb: str
    """What kind of thing it does. It names the label in the phrasebook, and guides bots."""
    about: About = ()
    """Fills the label's `{0}`, `{1}`..."""
    subject: str = ""
    """The thing that it acts on. Options are shown grouped under it."""
    who: str | None = None
    """The character whose player chooses it; None if any player may."""
    chance: float | None = None
    """Of success, where the player could work it out."""
    note: str = ""
    """A few words beside the label: a cost, a talent, who would be caught."""
    tags: tuple[str, ...] = ()
    default: str | None = None
    """If not None, the option takes a text, and this stands in when none is given."""
    costs: tuple[str, ...] = ()
    """The characters who pay for it, in health, goods or safety. Their players must agree."""
    final: bool = False
    """It ends a life, a career or the game, or destroys something. People are asked twice."""
    boxes: tuple[str, ...] = ()
    """The labels of the parts of its text, if it has parts. Spaces part them."""


class Move(Option, kw_only=True):
    """An option and what it does: `act(world, *args)`, with the text last if it takes one."""

    act: Callable[..., object]
    args: tuple[object, ...] = ()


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
