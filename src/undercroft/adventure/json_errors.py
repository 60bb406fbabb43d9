"""Saying what is wrong in a JSON document, and where an editor would find it."""

from collections.abc import Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from undercroft.adventure.vocabulary import ONE_LINE
from undercroft.errors import FileError, LimitError

_SHOWN = 40


def shape_error(
    error: ValidationError, document: object, name: str, cure: str = "Mend it there."
) -> FileError | LimitError:
    """The first thing that pydantic found wrong."""
    first = error.errors(include_url=False)[0]
    where = place(document, first["loc"], name)
    if first["type"] in ("too_long", "string_too_long"):
        unit = "characters" if first["type"] == "string_too_long" else "entries"
        limit = first.get("ctx", {}).get("max_length", 0)
        return LimitError(f"{where}: it is over the limit of {limit:,} {unit}. Shorten it.")
    return FileError(f"{where}: {_complaint(first, cure)}")


def _complaint(detail: ErrorDetails, cure: str) -> str:
    match detail["type"]:
        case "missing":
            return f"it is missing. {cure}"
        case "extra_forbidden":
            return "there is no such field. Check its spelling, or take it out."
        case "too_short" | "string_too_short":
            return "it is empty. Fill it in."
        case "union_tag_not_found":
            return 'the effect has no "do". Add it.'
        case "union_tag_invalid":
            return 'its "do" is not a known effect. The schema lists them.'
        case "string_pattern_mismatch" if detail["ctx"]["pattern"] == ONE_LINE:
            wanted = "it should be one line, with no control characters"
        case "tuple_type" | "list_type":
            wanted = "it should be a list"
        case "model_type" | "model_attributes_type" | "dict_type":
            wanted = "it should be an object"
        case _:
            wanted = detail["msg"].replace("Input should", "it should")
    found = repr(detail["input"])
    return f"{wanted}, not {found if len(found) < _SHOWN else found[: _SHOWN - 4] + '...'}. {cure}"


def place(document: object, steps: Sequence[int | str], name: str) -> str:
    """Such as `crypt.json, at areas[6] (id "7").features[0].kind`."""
    path, here = "", document
    for number, step in enumerate(steps, 1):
        if isinstance(here, list) and isinstance(step, int):
            path += f"[{step}]"
            here = here[step] if step < len(here) else None
            if isinstance(here, dict) and isinstance(label := here.get("id"), str) and label:
                path += f' (id "{label[:_SHOWN]}")'
        # Any other step is pydantic's name for a branch of a union, and is not in the file.
        elif isinstance(here, dict) and (step in here or number == len(steps)):
            path += f".{str(step)[:_SHOWN]}"
            here = here.get(step)
    return f"{name}, at {path.lstrip('.') or 'the top'}"
