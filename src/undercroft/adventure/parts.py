"""Going through an adventure's parts, to read them or to make changed copies."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import is_not
from typing import Any, TypeVar, get_args, get_origin

from undercroft.adventure.contents import Creatures
from undercroft.adventure.vocabulary import Part, Text, Worded

P = TypeVar("P", bound=Part)

_TEXT_LIMIT = get_args(Text)[1].metadata[0]


def within(part: Part, kind: type[Part] = Part) -> list[Part]:
    """`part`, and every part that it holds however deep.

    A `kind` keeps the search to the fields that are declared to hold it. In an adventure that
    finds every `Worded` part, since only another holds one.
    """
    found: list[Part] = []
    _gather(part, found, _holders(kind))
    return found


def _gather(part: Part, found: list[Part], holding: "_Holders") -> None:
    found.append(part)
    values = part.__dict__
    for name in holding[type(part)]:
        if held := values[name]:
            for inner in held if type(held) is tuple else (held,):
                _gather(inner, found, holding)


def remade(part: P, change: Callable[[Any], Any], kind: type[Part] = Part) -> P:
    """With `change` applied to every part that `within` finds inside it, the innermost first.

    A part for which `change` gives None is taken out.
    """
    return _remade(part, change, _holders(kind))


def _remade(part: P, change: Callable[[Any], Any], holding: "_Holders") -> P:
    updates: dict[str, object] = {}
    values = part.__dict__
    for name in holding[type(part)]:
        if held := values[name]:
            many, kept, same = type(held) is tuple, [], True
            for old in held if many else (held,):
                new = change(_remade(old, change, holding) if holding[type(old)] else old)
                if new is not old:
                    same = False
                if new is not None:
                    kept.append(new)
            if not same:
                updates[name] = tuple(kept) if many else new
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
    updates = retellings(part, change, sparing=sparing)
    return part.model_copy(update=updates) if updates else part


def retellings(
    part: Part, change: Callable[[str], str], *, sparing: tuple[str, ...] = ()
) -> dict[str, object]:
    """The fields that `retold` would change."""
    texts, holders = _fields(type(part))
    updates: dict[str, object] = {}
    values = part.__dict__
    for name in texts:
        old = values[name]
        if old and (name not in sparing or type(old) is not str):
            new = change(old) if type(old) is str else tuple(map(change, old))
            if new != old and (new or name not in ("name", "label")):
                updates[name] = new
    for name in holders:
        if held := values[name]:
            inner = tuple([retold(one, change) for one in held])
            if any(map(is_not, inner, held)):
                updates[name] = inner
    return updates


def texts_of(part: Part) -> list[str]:
    """Those that `retold` would go through."""
    texts, holders = _fields(type(part))
    found: list[str] = []
    values = part.__dict__
    for name in texts:
        if held := values[name]:
            found += (held,) if type(held) is str else held
    for name in holders:
        for inner in values[name]:
            found += texts_of(inner)
    return found


def texts_by_field(part: Part) -> Iterator[tuple[str, str]]:
    """The same texts, each with the field of `part` that holds it, however deep."""
    texts, holders = _fields(type(part))
    for name in texts:
        held = getattr(part, name)
        yield from ((name, text) for text in ((held,) if type(held) is str else held) if text)
    for name in holders:
        yield from ((name, text) for inner in getattr(part, name) for text in texts_of(inner))


def prose_fields(kind: type[Part]) -> list[str]:
    return _fields(kind)[0]


def signed(part: P, **values: object) -> P:
    """With values that a person has set, marked as theirs."""
    assert isinstance(part, Worded)
    written = tuple(dict.fromkeys((*part.written, *values)))
    return part.model_copy(update={**values, "written": written})


def has_writing(part: Part) -> bool:
    return any(isinstance(inner, Worded) and inner.written for inner in within(part, Worded))


class _Holders(dict[type[Part], list[str]]):
    """For each type of part, the fields that hold parts of one kind."""

    def __init__(self, kind: type[Part]) -> None:
        self.kind = kind

    def __missing__(self, outer: type[Part]) -> list[str]:
        fields = outer.model_fields.items()
        self[outer] = [name for name, info in fields if _holds(info.annotation, self.kind)]
        return self[outer]


_holders = cache(_Holders)


@cache
def _fields(kind: type[Part]) -> tuple[list[str], list[str]]:
    """The names of those that hold prose, and of those that list parts which are not `Worded`."""
    texts, holders = [], []
    for name, info in kind.model_fields.items():
        if _holds(info.annotation, Part):
            if get_origin(info.annotation) is tuple and not _holds(info.annotation, Worded):
                holders.append(name)
        elif name == "hints" or (_TEXT_LIMIT in info.metadata and kind is not Creatures):
            texts += [name] if name not in _NOT_PROSE else []
    return texts, holders


_NOT_PROSE = ("id", "seed", "theme", "kind", "monster", "map_note")


def _holds(annotation: object, kind: type[Part]) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, kind):
        return True
    return any(_holds(inner, kind) for inner in get_args(annotation))
