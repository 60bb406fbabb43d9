"""What a seat may ask of its table. Each is posted as JSON: `{"do": "chat", "text": "..."}`."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from undercroft import limits
from undercroft.adventure.vocabulary import Band, Skill
from undercroft.errors import OptionError
from undercroft.web.tables.seating import Refereeing

Words = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Name = Annotated[str, Meta(max_length=500)]


class _Order(Struct, tag_field="do", tag=lambda name: name.lower()):
    pass


class Choose(_Order):
    option: Name
    revision: int
    """That of the game when the option was offered."""
    text: Words = ""
    character: Name | None = None
    """Whose question it answers, when the seat has several open."""


class Type(_Order):
    revision: int
    text: Words = ""
    pick: int | None = None
    """The place of one of the things that the last words were thought to mean."""
    sure: bool = False
    """The player has been asked whether they mean something final, and does."""


class Consent(_Order):
    """The answer to another player's request. Whoever made it may withdraw it so too."""

    n: int
    agree: bool


class Chat(_Order):
    text: Words


class Propose(_Order):
    text: Words


class Assign(_Order):
    character: Name
    to: Name


class Dice(_Order):
    character: Name
    by_hand: bool


class Forget(_Order):
    """A standing answer, so that its question is asked again."""

    answer: Name


class Leave(_Order):
    pass


class HostsOrder(_Order):
    """Only the host may give one of these."""


class Invite(HostsOrder):
    """Opens the table to guests. Any earlier invitation stops working."""


class Close(HostsOrder):
    pass


class Remove(HostsOrder):
    guest: Name


class Referee(HostsOrder):
    kind: Refereeing


class Rewind(HostsOrder):
    to: int | None = None


class Cancel(HostsOrder):
    pass


class RefereesOrder(HostsOrder):
    """Only a host who referees may give one of these."""


class Rule(RefereesOrder):
    commands: list[msgspec.Raw]
    """Those of `crawl.refereeing`. All are carried out, or none."""


class Tell(RefereesOrder):
    text: Words
    to: Name = ""
    """The character to whisper to. With none, all hear."""
    player: Name = ""
    """Who the referee's page said was playing them."""


class Judge(RefereesOrder):
    idea: int
    verdict: Literal["works", "fails", "test"]
    target: Name = ""
    skill: Skill = "know-how"
    band: Band = "moderate"


class Tally(RefereesOrder):
    who: Name
    wounds: Annotated[int, Meta(ge=0, le=9999)]


Order = (
    Choose | Type | Consent | Chat | Propose | Assign | Dice | Forget | Leave
    | Invite | Close | Remove | Referee | Rewind | Cancel | Rule | Tell | Judge | Tally
)  # fmt: skip
_DECODER: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order, strict=False)


def read_order(body: bytes) -> Order:
    try:
        return _DECODER.decode(body)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise OptionError(f"The table cannot make sense of that: {error}.") from None


def said(text: str) -> str:
    if not text.strip():
        raise OptionError("Type something first.")
    return text.strip()
