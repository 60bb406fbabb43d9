"""An entry in a bestiary, ours or a user's. Each rule set adds its own figures to it."""

import re
import unicodedata
from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field, model_validator

from undercroft.adventure.contents import Creatures, Numbers
from undercroft.adventure.vocabulary import Folk, Mind, Part, Text

Noun = Annotated[str, Field(min_length=1, max_length=60)]

_USUAL_FOLK = {"animal": "beasts", "mindless": "horrors"}
_SINGULARS = (
    *(("(?<=[^aeiouxbk])ies", "y"), ("(?<=l)ves", "f"), ("(?<=ch|sh|ss)es", "")),
    ("(?<![sui])(?<!op)s", ""),
)
_PLURALS = (
    *(("(?<=[^aeiou])y", "ies"), ("(?<=l)f", "ves"), ("(?<!hu|ha)man", "men")),
    *(("(s|x|z|ch|sh)", r"\1es"), ("", "s")),
)


class Species(Part):
    model_config = ConfigDict(str_strip_whitespace=True)

    headings: ClassVar[dict[str, str]] = {}
    """Other names for fields, as the game's players would head a column."""

    name: Noun
    singular: Noun = Field(description="In a sentence, with no article.")
    plural: Noun
    source: Literal["book", "undercroft"] = "undercroft"
    folk: tuple[Folk, ...] = Field(description="Decides which scenes it can play in.")
    mind: Mind = "speaks"
    harmless: bool = Field(False, description="It is stocked only where a scene shows no fighter.")
    text: Text = Field("", description="A line for the referee.")

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        name = given.get("name")
        noun = _as_spoken(name)[:57] if isinstance(name, str) else ""
        # A bestiary may name its kinds in the plural: "Bog Wights".
        one = _inflected(noun, _SINGULARS)
        singular = given.get("singular") or one or "creature"
        plural = noun if one != noun != singular else _inflected(str(singular), _PLURALS)
        folk = (_USUAL_FOLK.get(str(given.get("mind")), "raiders"),)
        return {"singular": singular, "plural": plural, "folk": folk} | given

    @classmethod
    def read_stat_line(cls, line: str) -> dict[str, str] | None:
        """Fields from a line in a form of the game's own. None leaves it to be read as pairs of
        a heading and a value: "HD 2, AC 12"."""
        return None

    @abstractmethod
    def numbers(self) -> Numbers:
        """The stat block that a stocked group carries."""

    def creatures(self, count: int, numbers: Numbers | None = None) -> Creatures:
        """`numbers` are for ones that differ from the bestiary's."""
        return Creatures(
            name=self.name,
            singular=self.singular,
            plural=self.plural,
            count=count,
            numbers=numbers or self.numbers(),
        )


def noun_forms(name: str) -> tuple[str, str]:
    """The singular and the plural, of a name that may be either."""
    noun = _as_spoken(name)
    one = _inflected(noun, _SINGULARS)
    return one, noun if one != noun else _inflected(one, _PLURALS)


def _as_spoken(name: str) -> str:
    """A list has "Ant, Giant" and "Bear (Cave)" for a giant ant and a cave bear."""
    words = " ".join(name.lower().replace("*", "").split())
    head, *kinds = (part.strip() for part in re.split(r"[,(]", words.replace(")", "")))
    if not head or any(re.match(r"(the|of|an?|or|and) ", kind) for kind in kinds):
        return words
    return " ".join([*(kind for kind in kinds[::-1] if kind and not kind[0].isdigit()), head])


def _inflected(noun: str, endings: tuple[tuple[str, str], ...]) -> str:
    head, of, rest = noun.partition(" of ")
    if head[-1:].isalpha() and not unicodedata.name(head[-1], "").startswith("LATIN"):
        return noun
    forms = (re.sub(f"{old}$", new, head, count=1) for old, new in endings)
    return next((form for form in forms if form != head), head) + of + rest
