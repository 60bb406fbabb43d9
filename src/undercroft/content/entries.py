"""What every entry of a pack is built from."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from undercroft import limits
from undercroft.content.shorthand import (
    NAME,
    Check,
    Cue,
    Step,
    read_check,
    read_needs,
    read_steps,
)

T = TypeVar("T")


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def _name(text: str) -> str:
    if not NAME.fullmatch(text):
        raise ValueError(f"{text!r} should be in small letters, digits and hyphens: 'stew-pot'")
    return text


def as_list(value: object) -> object:
    """A list of one may be written without its brackets."""
    return value if isinstance(value, list | tuple) else [value]


def shortened(field: str) -> BeforeValidator:
    """Lets a table that would hold `field` alone be written as that field's value."""
    return BeforeValidator(lambda value: value if isinstance(value, dict) else {field: value})


Name = Annotated[str, AfterValidator(_name)]
Prose = Annotated[
    str, Field(max_length=limits.TEXT_LENGTH // 4), AfterValidator(lambda s: " ".join(s.split()))
]
"""Line breaks in a long string are the writer's own business."""
Some = Annotated[tuple[T, ...], BeforeValidator(as_list)]
OneOrMore = Annotated[tuple[T, ...], BeforeValidator(as_list), Field(min_length=1)]
Steps = Annotated[tuple[Step, ...], PlainValidator(read_steps)]
Wants = Annotated[tuple[Cue, ...], PlainValidator(read_needs)]
Roll = Annotated[Check, PlainValidator(read_check)]


def leaves(value: object, place: str = "") -> Iterator[tuple[str, str | Cue]]:
    """Every text and cue within an entry, each with the path of keys that leads to it."""
    if isinstance(value, str | Cue):
        if value:
            yield place, value
    elif isinstance(value, Entry):
        for field in type(value).model_fields:
            if inner := getattr(value, field):
                key = _KEYS.get(field, field)
                yield from leaves(inner, f"{place}.{key}" if place else key)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if place.endswith("try"):
                yield f"{place}.label", key
            yield from leaves(inner, f"{place}.{key}")
    elif isinstance(value, tuple) and not isinstance(value, Check):
        for inner in value:
            yield from leaves(inner, place)


_KEYS = {"tries": "try", "home_room": "in", "otherwise": "else"}
