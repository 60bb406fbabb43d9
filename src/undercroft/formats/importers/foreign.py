"""Checking another tool's JSON against the shape that we expect of it."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from undercroft.adventure.json_errors import shape_error

Whole = Annotated[int, Field(ge=-50_000, le=50_000)]
Real = Annotated[float, Field(ge=-50_000, le=50_000)]


class Foreign(BaseModel):
    """Unknown keys are ignored, because these tools add to their formats without notice."""

    model_config = ConfigDict(
        defer_build=True, coerce_numbers_to_str=True, str_strip_whitespace=True
    )


class Point(Foreign):
    x: Real
    y: Real


F = TypeVar("F", bound=Foreign)
T = TypeVar("T")
Few = Annotated[tuple[T, ...], Field(max_length=50_000, fail_fast=True)]


def checked(model: type[F], data: object, name: str, tool: str) -> F:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        cure = f"Mend it there, or export the map from {tool} again."
        raise shape_error(error, data, name, cure) from None
