"""What an adventure keeps of the written key that it was read from."""

from typing import Annotated, Literal

from pydantic import Field

from undercroft import limits
from undercroft.adventure.vocabulary import Id, Many, Part, Text

Markdown = Annotated[str, Field(max_length=2 * limits.KEY_LENGTH)]
BlockKind = Literal["paragraph", "heading", "quote", "item", "table", "code"]


class Block(Part):
    """A paragraph or the like, as it was typed. It is printed until what it stands for changes."""

    kind: BlockKind = "paragraph"
    markdown: Markdown = Field("", description="Without the marks that give its kind.")
    depth: Annotated[int, Field(ge=0, le=limits.NESTING)] = Field(
        0, description="How many lists it is inside, besides its own. For a heading, its level."
    )
    number: Annotated[str, Field(pattern=r"^([0-9]{1,9}[.)])?$")] = Field(
        "", description="Of an item in a numbered list."
    )
    line: Annotated[int, Field(ge=0, le=limits.NUMBER)] = 0
    stands_for: Many[Id] = Field(
        (), description="The ids of features and groups, or a field's name after a full stop."
    )
    approach: Annotated[int, Field(ge=0, le=limits.NUMBER)] | None = Field(
        None, description="Which approach it gives to the thing that it stands for."
    )
    digests: tuple[str, str] = Field(
        ("", ""), description="Of the words that it stood for when it was read, and of the sums."
    )


class Manuscript(Part):
    markdown: Markdown = Field(description="The whole key, so that it can be opened again.")
    plan: str = Field("", description="A map that came in a file of its own, as JSON.")
    before: Many[Block] = Field((), description="All that comes before the first room.")
    after: Many[Block] = Field((), description="All that comes after the last.")
    faults: Many[Text] = Field((), description="Lines that were meant to be played, and are not.")
