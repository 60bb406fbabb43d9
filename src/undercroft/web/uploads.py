"""Files as a browser sends them: a party's, or a pack's singly, as a folder or as a zip."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import PurePosixPath

from fastapi import UploadFile

from undercroft import files, limits
from undercroft.api.parties import PartyText
from undercroft.content.sources import SUFFIXES
from undercroft.errors import FileError, OptionError
from undercroft.store import names

_LITTER = (".", "~$", "__MACOSX")


def party(upload: UploadFile | str) -> PartyText | None:
    if isinstance(upload, str) or not upload.filename:
        return None
    return PartyText(upload.filename, files.decode(upload.file.read(), upload.filename))


def pack_files(uploads: Sequence[UploadFile]) -> tuple[str, dict[str, bytes]]:
    """A name for the pack, and its files under names that are safe on any disk."""
    sent = [(PurePosixPath(one.filename), one) for one in uploads if one.filename]
    if not sent:
        raise OptionError("Choose a file first.")
    first = sent[0][0]
    name = first.parts[0] if len(first.parts) > 1 else first.stem
    if len(sent) == 1 and first.suffix.lower() == ".zip":
        found = _unzipped(sent[0][1])
    else:
        found = [(path, one.file.read()) for path, one in sent if _belongs(path)]
    if not found:
        raise FileError(
            f"{first.parts[0] if first.parts else first}: a pack is made of .toml and .csv "
            "files, and there are none here. Save a spreadsheet as CSV first."
        )
    contents: dict[str, bytes] = {}
    for path, data in found:
        # The pack's own folder is left out, and those within it become part of the name.
        stem = " ".join((*path.parts[1:-1], path.stem))
        if (file := names.file_stem(stem) + path.suffix.lower()) in contents:
            raise FileError(f"{path}: two of the files would be called {file}. Rename one.")
        contents[file] = data
    return name, contents


def _belongs(path: PurePosixPath) -> bool:
    return path.suffix.lower() in SUFFIXES and not any(p.startswith(_LITTER) for p in path.parts)


def _unzipped(upload: UploadFile) -> list[tuple[PurePosixPath, bytes]]:
    where = upload.filename or ""
    try:
        with zipfile.ZipFile(upload.file) as archive:
            wanted = [i for i in archive.infolist() if _belongs(PurePosixPath(i.filename))]
            limits.within(len(wanted), limits.PACK_FILES, "files in a pack", where)
            limits.within(sum(i.file_size for i in wanted), limits.FILE_BYTES, "bytes", where)
            if any(i.compress_type > zipfile.ZIP_DEFLATED for i in wanted):
                raise zipfile.BadZipFile  # other methods unpack without regard to the stated size
            return [
                (PurePosixPath(i.filename), archive.open(i).read(i.file_size + 1)) for i in wanted
            ]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise FileError(
            f"{where}: this zip cannot be opened. Unpack it, and choose its files."
        ) from None
