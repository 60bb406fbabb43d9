"""Copies a game's state, and turns it into JSON and back."""

from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import astuple, replace
from pydantic import BaseModel

from undercroft.crawl.state import F, H, State, World

T = TypeVar("T")
_NO_WORLD = World()


def _encode_part(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    raise TypeError(f"{type(value).__name__} cannot be saved")


def _decode_part(kind: type[BaseModel], value: object) -> object:
    return kind.model_validate(value)


def to_plain(value: object) -> Any:
    """Any piece of state as dicts, lists and scalars."""
    return msgspec.json.decode(to_json(value))


def from_plain(plain: object, kind: type[T]) -> T:
    """Raises `msgspec.ValidationError` if it does not fit."""
    return from_json(msgspec.json.encode(plain), kind)


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_encode_part)


def from_json(json: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(json, type=kind, dec_hook=_decode_part)


def copy_world(world: World) -> World:
    """The world grows through a campaign, but a shallow copy of it costs next to nothing."""
    return World(*[field.copy() for field in astuple(world)])


class Codec(Generic[H, F]):
    def __init__(self, hero: type[H], fight: type[F]) -> None:
        kind = State[hero, fight]  # type: ignore[valid-type]
        self._encoder = msgspec.json.Encoder(enc_hook=_encode_part)
        self._decoder = msgspec.json.Decoder(kind, dec_hook=_decode_part)

    def encode(self, state: State[H, F]) -> bytes:
        return self._encoder.encode(state)

    def decode(self, data: bytes | msgspec.Raw) -> State[H, F]:
        return self._decoder.decode(data)

    def copy(self, state: State[H, F]) -> State[H, F]:
        copied = self.decode(self.encode(replace(state, world=_NO_WORLD)))
        copied.world = copy_world(state.world)
        return copied


@cache
def codec_for(hero: type[Any], fight: type[Any]) -> Codec[Any, Any]:
    return Codec(hero, fight)
