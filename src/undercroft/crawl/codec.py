"""Copies a game's state, and turns it into JSON and back."""

from collections.abc import Sequence
from copy import copy
from typing import TypeVar, overload

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace
from pydantic import BaseModel, JsonValue, ValidationError

from undercroft.crawl.state import Fight, Hero, Records, State, World

T = TypeVar("T")
_NO_WORLD = World()


def _encode_part(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    raise TypeError(f"{type(value).__name__} cannot be saved")


def _decode_part(kind: type, value: object) -> object:
    """msgspec adds where in the state it was."""
    if not issubclass(kind, BaseModel):
        return value
    try:
        return kind.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, (kind.__name__, *first["loc"])))
        raise ValueError(" ".join(f"{field}: {first['msg']}".split())) from None


@overload
def to_plain(value: Struct) -> dict[str, JsonValue]: ...
@overload
def to_plain(value: Sequence[Struct]) -> list[JsonValue]: ...
def to_plain(value: Struct | Sequence[Struct]) -> object:
    """Any piece of state as dicts, lists and scalars."""
    return msgspec.json.decode(to_json(value))


def from_plain(plain: object, kind: type[T]) -> T:
    """Raises `msgspec.ValidationError` if it does not fit."""
    return from_json(msgspec.json.encode(plain), kind)


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_encode_part)


def from_json(json: bytes | str | msgspec.Raw, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(json, type=kind, dec_hook=_decode_part)
    except RecursionError:
        raise msgspec.DecodeError("it is nested too deeply") from None


def copy_world(world: World) -> World:
    """The world grows through a campaign, but a shallow copy of it costs next to nothing."""
    return World(*map(copy, astuple(world)))


class Codec:
    def __init__(self, hero: type[Hero], fight: type[Fight], records: type[Records]) -> None:
        kind: type[State] = State[hero, fight, records]  # type: ignore[valid-type]
        self._encoder = msgspec.json.Encoder(enc_hook=_encode_part)
        self._packer = msgspec.msgpack.Encoder(enc_hook=_encode_part)
        self._decoder = msgspec.json.Decoder(kind, dec_hook=_decode_part)

    def encode(self, state: State) -> bytes:
        return self._encoder.encode(state)

    def fingerprint(self, heroes: Sequence[Hero]) -> bytes:
        """Quicker than comparing them with a copy."""
        return self._packer.encode(heroes)

    def decode(self, data: bytes | msgspec.Raw) -> State:
        return self._decoder.decode(data)

    def copy(self, state: State) -> State:
        copied = self.decode(self.encode(replace(state, world=_NO_WORLD)))
        copied.world = copy_world(state.world)
        return copied
