"""A rule set's monster as a row of blanks, which a spreadsheet's columns or a form can fill in."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

Shape = Literal["text", "number", "switch", "choice", "choices", "lines"]
_SWITCHES = {"x": True, "✓": True, "-": False}
_NOTHING = ("-", "–", "—", "none", "n/a")


class MonsterBlank(NamedTuple):
    key: str
    """With a full stop if it is part of a table: `ranged.damage`."""
    shape: Shape
    required: bool
    default: object
    choices: tuple[str, ...]
    hint: str
    least: int | None
    most: int | None

    @property
    def label(self) -> str:
        words = re.sub(r"[._]", " ", self.key)
        return words.upper() if len(words) < 3 else words.capitalize()

    def read(self, value: object) -> object:
        """`value` as the field wants it, if it is text as people type it. None stands for blank."""
        if isinstance(value, list) and self.shape == "choices":
            return [self._choice(one) if isinstance(one, str) else one for one in value]
        if not isinstance(value, str):
            return value
        text = unicodedata.normalize("NFC" if self.shape in ("text", "lines") else "NFKC", value)
        text = text.strip()
        if self.shape == "switch":
            return _SWITCHES.get(text.lower(), text or None)
        if not text or text.lower() in _NOTHING:
            return None
        if self.shape == "number":
            return re.sub(r"[.,]0{1,2}$", "", re.sub("[−–]", "-", text))
        if self.shape == "choices":
            return [self._choice(part) for part in re.split(r"[,;|/\n]", text) if part.strip()]
        if self.shape == "lines":
            return [part.strip() for part in re.split(r"[;|\n]", text) if part.strip()]
        return self._choice(text) if self.shape == "choice" else " ".join(text.split())

    def _choice(self, text: str) -> str:
        return next((c for c in self.choices if _letters(c) == _letters(text)), text.strip())


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


@cache
def blanks_of(model: type[BaseModel]) -> dict[str, MonsterBlank]:
    schema = model.model_json_schema()
    return {blank.key: blank for blank in _blanks(schema, schema.get("$defs", {}), "")}


def _blanks(schema: dict[str, Any], shared: dict[str, Any], prefix: str) -> Iterator[MonsterBlank]:
    for name, outer in schema["properties"].items():
        field = outer | outer.get("anyOf", [{}])[0]
        if "$ref" in field:
            yield from _blanks(shared[field["$ref"].rpartition("/")[2]], shared, f"{name}.")
            continue
        choices = tuple(field.get("items", field).get("enum", ()))
        shapes: dict[str, Shape] = {
            "integer": "number",
            "boolean": "switch",
            "array": "choices" if choices else "lines",
        }
        hints = (field.get("description"), *(f"Such as {e}." for e in field.get("examples", ())))
        yield MonsterBlank(
            prefix + name,
            shapes.get(field.get("type"), "choice" if choices else "text"),
            required=not prefix and name in schema.get("required", ()),
            default=field.get("default"),
            choices=choices,
            hint=" ".join(filter(None, hints)),
            least=field.get("minimum"),
            most=field.get("maximum"),
        )
