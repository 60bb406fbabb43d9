"""The fields of a form, each with the change that it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.errors import OptionError

Choices = tuple[tuple[str, str], ...]
"""Each value, and what it is called."""

Change = Callable[[Adventure, Mapping[str, str]], Adventure]
"""It is given the value of every field by name. Fields that share one make it once."""


class Stage(IntEnum):
    """The order of changes. Words come first, so that what follows knows them for a person's."""

    WORDS = 0
    KINDS = 1
    KEYS = 2
    ADDING = 3
    REMOVING = 4


@dataclass(frozen=True)
class Field:
    name: str
    """It holds the id of the thing, so it means the same whatever else has changed."""
    label: str
    value: str
    change: Change
    kind: Literal["line", "text", "number", "choice"] = "line"
    choices: Choices = ()
    least: int = 0
    most: int = 10_000_000
    required: bool = False
    stage: Stage = Stage.WORDS

    def read(self, typed: str) -> str:
        value = tidied(typed)
        limits.within(len(value), limits.TEXT_LENGTH, "characters of text", self.label)
        if self.choices and value not in dict(self.choices):
            raise OptionError(f"{self.label} cannot be {value[:80]!r}. Choose from the list.")
        if self.required and not value:
            raise OptionError(f"“{self.label}” is empty. Type something there.")
        if self.kind != "number":
            return value
        if not (value.isdecimal() and len(value) < 10 and self.least <= int(value) <= self.most):
            raise OptionError(
                f"{self.label}: give a whole number from {self.least} to {self.most:,}."
            )
        return str(int(value))


@dataclass(frozen=True)
class Section:
    kind: str
    title: str
    fields: tuple[Field, ...]


def tidied(text: str) -> str:
    """A browser changes line ends, and may send half a character that no file could hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip().encode(errors="replace").decode()
