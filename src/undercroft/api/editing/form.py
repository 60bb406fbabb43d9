"""Carrying out what was typed into a worksheet."""

from collections.abc import Mapping, Sequence

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.api.editing.fields import tidied
from undercroft.api.editing.worksheet import worksheet
from undercroft.content.packs import Pack
from undercroft.errors import UndercroftError


class ConflictError(UndercroftError):
    """A field has changed, or gone, since it was shown to the person who typed in it."""


def change(
    adventure: Adventure,
    area: str | None,
    typed: Mapping[str, str],
    shown: Mapping[str, str] | None = None,
    packs: Sequence[Pack] = (),
) -> Adventure:
    """With new values for some fields of `worksheet(adventure, area, packs)`, by name.

    `shown` holds what those fields said when they were typed in. All is changed, or nothing.
    """
    sections = worksheet(adventure, area, packs)
    fields = {field.name: field for section in sections for field in section.fields}
    if typed.keys() - fields.keys():
        raise ConflictError(
            "Something that you changed is no longer in the adventure, so nothing was saved. "
            "What you typed is kept."
        )
    values = {name: tidied(field.value) for name, field in fields.items()}
    new = {n: fields[n].read(text) for n, text in typed.items() if tidied(text) != values[n]}
    changed = [
        field for name, field in fields.items() if new.get(name, values[name]) != values[name]
    ]
    clashes = [
        f"“{field.label}”"
        for field in changed
        if tidied((shown or {}).get(field.name, field.value)) != values[field.name]
    ]
    if clashes:
        raise ConflictError(
            f"{english.listed(dict.fromkeys(clashes))} changed elsewhere while you typed, so "
            "nothing was saved. What you typed is kept: save again to use it."
        )
    for make in dict.fromkeys(f.change for f in sorted(changed, key=lambda field: field.stage)):
        adventure = make(adventure, values | new)
    return adventure
