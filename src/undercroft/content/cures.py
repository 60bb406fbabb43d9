"""Says what a writer should do about each thing that validation refuses."""

import difflib
from collections.abc import Collection, Iterator

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from undercroft import english

Steps = tuple[int | str, ...]


def cures(error: ValidationError, known: Collection[str]) -> Iterator[tuple[Steps, str]]:
    """Each place at fault, with its cure. `known` holds the keys that might have been meant."""
    details = error.errors(include_url=False)
    # A list whose only entry is at fault is also reported as too short.
    inner = {detail["loc"][:-1] for detail in details}
    for detail in details:
        if detail["type"] != "too_short" or detail["loc"] not in inner:
            yield detail["loc"], _cure(detail, known)


def key_of(steps: Steps) -> str:
    return ".".join(step for step in steps if isinstance(step, str) and "[" not in step)


def nearest(word: str, known: Collection[str], otherwise: str = "") -> str:
    """A sentence that offers the one of `known` that was meant, or else some of them."""
    if near := difflib.get_close_matches(word[:100], known, 1):
        return f"Did you mean `{near[0]}`?"
    return otherwise or (f"Use {english.listed(known, 'or')}." if known else "There are none.")


def _cure(detail: ErrorDetails, known: Collection[str]) -> str:
    kind, key = detail["type"], key_of(detail["loc"]).rpartition(".")[2][:60]
    if kind == "missing":
        return f"this is missing. Add `{key} = ...`."
    if kind == "extra_forbidden":
        if key in known:
            return f"`{key}` does not belong in this table. Move it under the right heading."
        return f"there is no key `{key}`. {nearest(key, known, 'Drop it.')}"
    if kind == "value_error":
        return detail["msg"].removeprefix("Value error, ") + "."
    if kind == "tuple_type":
        return f"this should be a list. Head each entry [[{key}]], with double brackets."
    if kind in ("model_type", "dict_type"):
        return "this should be a table of keys. Use single brackets in its heading."
    if detail["input"] == "":
        return "this is empty. Fill it in."
    if kind in ("int_parsing", "int_from_float"):
        return f"{str(detail['input'])[:60]!r} will not do. Write a whole number."
    given = "This" if isinstance(detail["input"], int) else repr(str(detail["input"])[:60])
    return f"{given} will not do. {detail['msg'].replace('Input', 'It')}."
