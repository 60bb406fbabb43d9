"""Checking another tool's JSON against the shape that we expect of it."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from undercroft.errors import FileError

Whole = Annotated[int, Field(ge=-50_000, le=50_000)]
Real = Annotated[float, Field(ge=-50_000, le=50_000)]


class Foreign(BaseModel):
    """Unknown keys are ignored, because these tools add to their formats without notice."""

    model_config = ConfigDict(extra="ignore", defer_build=True, coerce_numbers_to_str=True)


F = TypeVar("F", bound=Foreign)


def checked(model: type[F], data: object, name: str, tool: str) -> F:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_input=False, include_url=False)[0]
        place = "".join(
            f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]
        )
        problem = {"missing": "is missing", "model_type": "should be an object"}.get(
            fault["type"], fault["msg"].partition(" ")[2].replace(" after validation", "")
        )
        raise FileError(
            f"{name}: in this {tool} map, {place.lstrip('.')[:80]} {problem}. "
            f"Mend it there, or export the map from {tool} again."
        ) from None
