"""Reading files as people really save them, and writing them so that nothing is lost."""

import json
import math
import os
import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from undercroft import limits
from undercroft.errors import FileError, LimitError

# With more code pages to choose from, a short file's one accent is too often misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le", "utf_16_be"]
_NOT_TEXT = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"SQLite format": "a database, perhaps a saved game",
}
"""What people choose by mistake, so that the message can say what it is."""
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text, in whatever common encoding it was saved, with plain line ends."""
    return decode(read_bytes(path), str(path))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """It stops just past the limit on a file's size."""
    try:
        with open(path, "rb", opener=_without_waiting) as file:
            return file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise FileError(f"{path}: there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            raise FileError(f"{path}: this is a folder. Name a file inside it.") from None
        raise FileError(f"{path}: cannot be read ({_cause(error)}).") from None


def _without_waiting(path: str, flags: int) -> int:
    """A named pipe that nobody writes to reads as empty, rather than blocking for ever."""
    descriptor = os.open(path, flags | getattr(os, "O_NONBLOCK", 0))
    if os.name == "posix":
        os.set_blocking(descriptor, True)
    return descriptor


def decode(data: bytes, name: str) -> str:
    """What `read_text` gives, for bytes that came some other way, such as an upload."""
    if len(data) > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // 1_000_000
        raise LimitError(f"{name}: the file is over the limit of {megabytes} MB.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise FileError(f"{name}: this is {kind}, not a text file. Choose a text or JSON file.")
    from charset_normalizer import from_bytes  # slow to import, and not every command reads a file

    # A map of walls looks like noise, so no reading is ruled out as that.
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # A misreading is longer in UTF-8 than the text was, so valid UTF-8 stands as it is.
    best = min(readings, key=lambda read: len(str(read).encode()), default=None)
    if best is None or "\0" in str(best):
        raise FileError(
            f"{name}: this is not a text file, or it is cut off or damaged. "
            "Choose a text or JSON file, or save it again as UTF-8."
        )
    text = str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise FileError(f"{name}: the file is empty. Save or download it again.")
    return text


def parse_json(text: str, name: str) -> object:
    limits.within(sum(map(text.count, ",[{")), limits.JSON_VALUES, "values in a file", name)
    try:
        data = json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        if not text.lstrip().startswith(("{", "[")):
            if re.search(r'^[\[{]\s*["{]', text[:10_000], re.MULTILINE):
                raise FileError(
                    f"{name}: there is other text before the JSON. "
                    "Delete all before its first bracket."
                ) from None
            raise FileError(
                f"{name}: this is not a JSON file. Check that it is the right one."
            ) from None
        if (
            error.msg.startswith("Unterminated")
            or not text.rstrip().endswith(("}", "]"))
            or (error.pos >= len(text.rstrip()))
        ):
            raise FileError(f"{place}: the file is cut off. Save or download it again.") from None
        raise FileError(f"{place}: broken JSON ({error.msg}). Mend it there.") from None
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError:
        raise FileError(f"{name}: holds a number that is endless or far too long.") from None
    check_nesting(data, name)
    if _SURROGATE.search(text):
        # Half a surrogate pair is legal JSON, but no file or page could hold it afterwards.
        data = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
    return data


def _refuse_constant(constant: str) -> object:
    raise ValueError(constant)


def check_nesting(data: object, name: str) -> None:
    """Refuse parsed JSON or TOML that is nested past the limit."""
    level = [data]
    for _ in range(limits.NESTING):
        widest = max((len(parent) for parent in level if isinstance(parent, dict)), default=0)
        limits.within(widest, limits.FIELDS, "fields in one object", name)
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise _too_deep(name)


def _too_deep(name: str) -> LimitError:
    return LimitError(f"{name}: nested deeper than the limit of {limits.NESTING} levels.")


def refuse_existing(path: str | os.PathLike[str]) -> None:
    """For commands to call before slow work whose result they could not then write."""
    if os.path.lexists(path):
        raise FileError(f"{path}: already exists. Choose another name, or replace it with --force.")


def write(path: str | os.PathLike[str], data: str | bytes, *, overwrite: bool = False) -> Path:
    """Write the whole file or none of it, making its folder if need be."""
    write_all({Path(path): data}, overwrite=overwrite)
    return Path(path)


def write_all(contents: Mapping[Path, str | bytes], *, overwrite: bool = False) -> None:
    """Write files that belong together. None takes its name until all are on the disk.

    A failure leaves no file or folder that was not there before.
    """
    if not overwrite:
        for path in contents:
            refuse_existing(path)
    drafts: dict[Path, tuple[Path, Path]] = {}
    try:
        with ExitStack() as undo:
            for path, data in contents.items():
                target = Path(os.path.realpath(path))  # a link stays a link
                for folder in reversed(target.parents):
                    if not folder.exists():
                        folder.mkdir(exist_ok=True)
                        undo.callback(_remove, folder)
                draft = target.parent / f".undercroft-{secrets.token_hex(4)}.tmp"
                drafts[path] = draft, target
                undo.callback(_remove, draft)
                _draft(draft, target, data.encode() if isinstance(data, str) else data)
            for path in contents:
                draft, target = drafts[path]
                new = not target.exists()
                _publish(draft, target, overwrite=overwrite)
                if new:
                    undo.callback(_remove, target)
            undo.pop_all()
    except (OSError, ValueError) as error:
        raise FileError(
            f"{path}: cannot be written ({_cause(error)}). Nothing was changed; "
            "make room or choose another place."
        ) from None


def _remove(path: Path) -> None:
    """A folder stays if someone else has put something in it."""
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()


def _draft(draft: Path, target: Path, data: bytes) -> None:
    replaces = target.exists()
    if replaces and not target.is_file():
        raise OSError("it is a folder" if target.is_dir() else "it is not an ordinary file")
    if replaces and not target.stat().st_mode & 0o222:
        raise OSError("it is read-only")
    with draft.open("xb") as file:
        if replaces:
            with suppress(OSError):  # not every file system has permissions
                shutil.copymode(target, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _publish(old: Path, new: Path, *, overwrite: bool) -> None:
    """In one step, and for good. Of two programs that want the same new name, one is refused."""
    if overwrite:
        old.replace(new)
    else:
        try:
            os.link(old, new)
        except OSError:  # the name is taken, or this file system has no links
            refuse_existing(new)
            old.rename(new)
        else:
            old.unlink()
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(new.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
