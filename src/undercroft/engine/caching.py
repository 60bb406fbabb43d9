"""Works a thing out once for each immutable object, and forgets it when the object goes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import ref

K = TypeVar("K")
T = TypeVar("T")


def cached_by_identity(work_out: Callable[[K], T]) -> Callable[[K], T]:
    """For parts of an adventure, which cannot be hashed. The result must not hold its object."""
    known: dict[int, tuple[T, ref[K]]] = {}

    @wraps(work_out)
    def recall(thing: K) -> T:
        key = id(thing)
        if (entry := known.get(key)) is None:
            entry = known[key] = work_out(thing), ref(thing, lambda _: known.pop(key, None))
        return entry[0]

    return recall
