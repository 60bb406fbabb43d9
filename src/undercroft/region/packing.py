"""The large things that a site may hold, kept small and left unread until they are wanted."""

import zlib

import msgspec

from undercroft import limits
from undercroft.adventure import file
from undercroft.adventure.model import Adventure
from undercroft.crawl import codec
from undercroft.crawl.region import Place, Unfinished
from undercroft.crawl.state import World
from undercroft.errors import FileError


def packed(adventure: Adventure) -> bytes:
    return zlib.compress(adventure.to_json().encode())


def packed_world(world: World) -> bytes:
    return zlib.compress(codec.to_json(world))


def text_of(site: Place) -> str:
    """Of the adventure that it keeps."""
    return _unpacked(site.kept, site).decode(errors="replace")


def adventure_of(site: Place) -> Adventure:
    return file.parse(text_of(site), site.name)


def world_of(site: Place, left: Unfinished) -> World:
    try:
        return codec.from_json(_unpacked(left.world, site), World)
    except msgspec.MsgspecError as error:
        raise FileError(f"{site.name}: what was left there cannot be read ({error}).") from None


def _unpacked(data: bytes, site: Place) -> bytes:
    try:
        whole = zlib.decompressobj().decompress(data, limits.FILE_BYTES + 1)
    except zlib.error:
        raise FileError(f"{site.name}: what is kept of it cannot be read.") from None
    limits.within(len(whole), limits.FILE_BYTES, "bytes", site.name)
    return whole
