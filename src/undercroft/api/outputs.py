"""Where a command may write: never over what it reads, and never among the saves."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from undercroft import files
from undercroft.content.sources import files_of
from undercroft.errors import FileError
from undercroft.store.library import Library


def vet(
    outputs: Iterable[Path], *, force: bool, packs: Sequence[Path] = (), **inputs: Path | None
) -> None:
    """Each of `inputs` is named as the user would call it. `force` allows any other file."""
    read = [(f"the {what} itself", path) for what, path in inputs.items() if path]
    read += [(f"part of the pack {pack}", Path(file)) for pack in packs for file in files_of(pack)]
    library = Library()
    for output in outputs:
        for what, source in read:
            if same_file(output, source):
                raise FileError(f"{output}: this is {what}. Choose another name with -o.")
        if library.holds(output):
            raise FileError(f"{output}: this is among the saves themselves. Choose another folder.")
        if not force:
            files.refuse_existing(output)


def same_file(one: Path, other: Path) -> bool:
    """By any name: through a link, or in other capitals on a disk that ignores them."""
    with suppress(OSError, ValueError):
        # Resolved first, as writing does: `absent/../pack.toml` names a file that exists.
        return Path(os.path.realpath(one)).samefile(os.path.realpath(other))
    return False
