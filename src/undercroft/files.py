"""Reading files as people really save them, and writing them so that nothing is lost."""

import codecs
import json
import os
import re
import secrets
from pathlib import Path

from undercroft import limits
from undercroft.errors import FileError, LimitError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_KNOWN_BINARY = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an office document",
    b"SQLite format": "a database, perhaps a saved game",
}
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_text(path: str | os.PathLike[str]) -> str:
    """The file's text, in whatever common encoding it was saved, with plain line ends."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise FileError(f"{path}: there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            raise FileError(f"{path}: this is a folder. Name a file inside it.") from None
        raise FileError(f"{path}: cannot be read ({_cause(error)}).") from None
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """What `read_text` gives, for bytes that came some other way, such as an upload."""
    if len(data) > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // 1_000_000
        raise LimitError(f"{name}: the file is over the limit of {megabytes} MB.")
    for start, kind in _KNOWN_BINARY.items():
        if data.startswith(start):
            raise FileError(f"{name}: this is {kind}, not a text file. Choose a text or JSON file.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise FileError(f"{name}: the file is cut off or damaged. Save it again.") from None
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise FileError(f"{name}: this is not a text file. Choose a text or JSON file.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise FileError(f"{name}: the file is empty. Save or download it again.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: in mostly Latin text, every second byte is zero.
    head = data[:200]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[offset::2].count(0) > len(head) * 0.4:
            return encoding
    return "utf-8"


def parse_json(text: str, name: str) -> object:
    try:
        data = json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        if not text.lstrip().startswith(("{", "[")):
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
    target = Path(path)
    if not overwrite:
        refuse_existing(target)
    draft = target.parent / f".undercroft-{secrets.token_hex(4)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data.encode() if isinstance(data, str) else data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise FileError(
            f"{path}: cannot be written ({_cause(error)}). Nothing was changed; "
            "make room or choose another place."
        ) from None
    return target


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
