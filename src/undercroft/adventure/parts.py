"""Going through an adventure's parts, to read them or to make changed copies."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from undercroft.adventure.contents import Creatures
from undercroft.adventure.vocabulary import Part, Text, Worded

P = TypeVar("P", bound=Part)

_TEXT_LIMIT = get_args(Text)[1].metadata[0]


def within(part: Part) -> Iterator[Part]:
    """`part`, and every part that it holds however deep."""
    yield part
    for name in _fields(type(part))[1]:
        held = getattr(part, name)
        for inner in held if type(held) is tuple else (held,) if held else ():
            yield from within(inner)


def remade(part: P, change: Callable[[Any], Any]) -> P:
    """With `change` applied to every part inside it, the innermost first.

    A part for which `change` gives None is taken out.
    """
    updates: dict[str, object] = {}
    for name in _fields(type(part))[1]:
        held = getattr(part, name)
        if type(held) is tuple:
            inner = [change(remade(one, change)) for one in held]
            if any(new is not old for new, old in zip(inner, held, strict=True)):
                updates[name] = tuple(new for new in inner if new is not None)
        elif held is not None and (new := change(remade(held, change))) is not held:
            updates[name] = new
    return part.model_copy(update=updates) if updates else part


def replaced(whole: P, *new: Any) -> P:
    """With each of the `new` parts in place of the one of its type and id."""
    by_id = {(type(part), id_of(part)): part for part in new}
    kinds = {kind for kind, _ in by_id}
    return remade(
        whole, lambda old: by_id.get((type(old), id_of(old)), old) if type(old) in kinds else old
    )


def id_of(part: Part) -> object:
    return getattr(part, "number", None) or getattr(part, "id", None)


def retold(part: P, change: Callable[[str], str], *, sparing: tuple[str, ...] = ()) -> P:
    """With `change` applied to its own texts, which are not those of any `Worded` part in it.

    A field that holds several texts is never spared, since only some may be a person's. A name or
    a label is never emptied.
    """
    texts, holders = _fields(type(part))
    updates: dict[str, object] = {}
    for name in texts:
        old = getattr(part, name)
        if old and (name not in sparing or type(old) is not str):
            new = change(old) if type(old) is str else tuple(map(change, old))
            if new != old and (new or name not in ("name", "label")):
                updates[name] = new
    for name in holders:
        held = getattr(part, name)
        if held and type(held) is tuple and not isinstance(held[0], Worded):
            inner = tuple(retold(one, change) for one in held)
            if any(new is not old for new, old in zip(inner, held, strict=True)):
                updates[name] = inner
    return part.model_copy(update=updates) if updates else part


def texts_of(part: Part) -> list[str]:
    """Those that `retold` would go through."""
    found: list[str] = []
    retold(part, lambda text: found.append(text) or text)  # type: ignore[func-returns-value]
    return found


def texts_by_field(part: Part) -> Iterator[tuple[str, str]]:
    """The same texts, each with the field of `part` that holds it, however deep."""
    texts, holders = _fields(type(part))
    for name in texts:
        held = getattr(part, name)
        yield from ((name, text) for text in ((held,) if type(held) is str else held) if text)
    for name in holders:
        held = getattr(part, name)
        if held and type(held) is tuple and not isinstance(held[0], Worded):
            yield from ((name, text) for inner in held for text in texts_of(inner))


def prose_fields(kind: type[Part]) -> list[str]:
    return _fields(kind)[0]


def signed(part: P, **values: object) -> P:
    """With values that a person has set, marked as theirs."""
    assert isinstance(part, Worded)
    written = tuple(dict.fromkeys((*part.written, *values)))
    return part.model_copy(update={**values, "written": written})


def has_writing(part: Part) -> bool:
    return any(isinstance(inner, Worded) and inner.written for inner in within(part))


@cache
def _fields(kind: type[Part]) -> tuple[list[str], list[str]]:
    """The names of those that hold prose, and of those that hold parts."""
    texts, holders = [], []
    for name, info in kind.model_fields.items():
        if _holds_parts(info.annotation):
            holders.append(name)
        elif name == "hints" or (_TEXT_LIMIT in info.metadata and kind is not Creatures):
            texts += [name] if name not in _NOT_PROSE else []
    return texts, holders


_NOT_PROSE = ("id", "seed", "theme", "kind", "monster", "map_note")


def _holds_parts(annotation: object) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Part):
        return True
    return any(map(_holds_parts, get_args(annotation)))
