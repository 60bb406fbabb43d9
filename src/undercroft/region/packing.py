"""The large things that a region may hold, kept small and left unread until they are wanted."""

import zlib
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from undercroft import limits
from undercroft.adventure import file
from undercroft.adventure.model import Adventure
from undercroft.crawl import codec
from undercroft.crawl.region import Entry, Place, Region, Unfinished
from undercroft.crawl.state import World
from undercroft.errors import FileError

T = TypeVar("T")
Copies = Mapping[str, tuple[tuple[str, str], ...]]
"""Users' packs as an adventure keeps them: by id, the name and the text of each file."""
_LOOSE_LINES = 100


def packed(adventure: Adventure) -> bytes:
    return zlib.compress(adventure.to_json().encode())


def packed_world(world: World) -> bytes:
    return _packed(world)


def text_of(site: Place) -> str:
    """Of the adventure that it keeps."""
    return _unpacked(site.kept, site.name).decode(errors="replace")


def adventure_of(site: Place) -> Adventure:
    return file.parse(text_of(site), site.name)


def world_of(site: Place, left: Unfinished) -> World:
    return _read(left.world, World, site.name)


def with_packs(region: Region, packs: Copies) -> Region:
    return replace(region, packs=_packed(packs) if packs else b"")


def packs_of(region: Region) -> Copies:
    return _read(region.packs, Copies, region.name) if region.packs else {}  # type: ignore[type-abstract]


def chronicle(region: Region) -> tuple[Entry, ...]:
    """The whole of it."""
    earlier = _read(region.annals, tuple[Entry, ...], region.name) if region.annals else ()
    return (*earlier, *region.chronicle)


def lines_in(region: Region) -> int:
    """Of its chronicle, counted without reading them. A brace in their words counts too."""
    return len(region.chronicle) + _unpacked(region.annals, region.name).count(b"{")


def with_room_to_write(region: Region) -> Region:
    """Before a new chapter, a chronicle that has grown long is packed away."""
    if len(region.chronicle) < _LOOSE_LINES:
        return region
    return replace(region, annals=_packed(chronicle(region)), chronicle=())


def _packed(value: object) -> bytes:
    return zlib.compress(codec.to_json(value))


def _read(data: bytes, kind: type[T], name: str) -> T:
    try:
        return codec.from_json(_unpacked(data, name), kind)
    except msgspec.MsgspecError as error:
        raise FileError(f"{name}: what is kept of it cannot be read ({error}).") from None


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        whole = zlib.decompressobj().decompress(data, limits.FILE_BYTES + 1)
    except zlib.error:
        raise FileError(f"{name}: what is kept of it cannot be read.") from None
    limits.within(len(whole), limits.FILE_BYTES, "bytes", name)
    return whole
