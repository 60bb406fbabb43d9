"""Joins PNGs top to bottom, holding the pixels of only one at a time."""

import struct
import zlib
from collections.abc import Iterable, Iterator

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGBA = b"\x08\x06\x00\x00\x00"
_NONE, _SUB, _UP, _AVERAGE, _PAETH = range(5)


def stacked(strips: Iterable[bytes], height: int) -> bytes:
    """They are of one width, in 8-bit RGBA, and `height` rows in all."""
    packer, width = zlib.compressobj(), 0
    packed: list[bytes] = []
    for strip in strips:
        chunks = list(_chunks(strip))
        header = chunks[0][1]
        assert header[8:] == _RGBA
        width = int.from_bytes(header[:4])
        rows = zlib.decompress(b"".join(data for kind, data in chunks if kind == b"IDAT"))
        first = 1 + 4 * width
        packed += (
            packer.compress(_standing_alone(rows[:first])),
            packer.compress(memoryview(rows)[first:]),
        )
    header = struct.pack(">II", width, height) + _RGBA
    parts = ((b"IHDR", header), (b"IDAT", b"".join([*packed, packer.flush()])), (b"IEND", b""))
    return _SIGNATURE + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in parts
    )


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = len(_SIGNATURE)
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at + 8 : at + 8 + length]
        at += length + 12


def _standing_alone(row: bytes) -> bytes:
    """A first row is filtered against a row of zeros, which will no longer be above it."""
    kind, values = row[0], bytearray(row[1:])
    if kind == _AVERAGE:
        for n in range(4, len(values)):
            values[n] = (values[n] + values[n - 4] // 2) % 256
    return bytes([_SUB if kind in (_SUB, _PAETH) else _NONE]) + values
