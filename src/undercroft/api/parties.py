"""A group's own characters: reading their file, and writing one."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from undercroft import files, limits
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.crawl.codec import to_plain
from undercroft.crawl.moves.gathering import read_hero
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.crawl.state import Hero
from undercroft.errors import FileError, RuleError


class PartyText(NamedTuple):
    """A party file that is not on the disk."""

    name: str
    text: str


Party = str | os.PathLike[str] | PartyText | Sequence[Mapping[str, object]]
"""A party file, or what one holds: a list of characters."""


def read_party(adventure: Adventure, party: Party | None) -> list[Hero] | None:
    if party is None:
        return None
    return read_heroes(find_ruleset(adventure.rules), adventure.house_rules, party)


def read_heroes(rules: Ruleset, house: HouseRules, party: Party) -> list[Hero]:
    if isinstance(party, str | os.PathLike):
        party = PartyText(os.fspath(party), files.read_text(party))
    name = "The party"
    sheets: object = party
    if isinstance(party, PartyText):
        name, sheets = party.name, files.parse_json(party.text, party.name)
    if isinstance(sheets, Mapping):
        sheets = sheets.get("party", [sheets])
    if not isinstance(sheets, list | tuple) or not sheets:
        raise FileError(f'{name}: holds no characters. Write a list such as [{{"name": "Edda"}}].')
    limits.within(len(sheets), limits.PARTY, "characters in a party", name)
    heroes = []
    for number, sheet in enumerate(sheets, 1):
        try:
            heroes.append(read_hero(rules, sheet, rules.house(house)))
        except RuleError as error:
            raise RuleError(f"{name}, character {number}: {error}") from None
    return heroes


def with_party(adventure: Adventure, heroes: Sequence[Hero]) -> Adventure:
    """With these in place of its ready-made characters, and nothing else changed."""
    return adventure.model_copy(update={"party": tuple(map(to_plain, heroes)), "own_party": True})


def party_file(rules: str, sheets: Sequence[Mapping[str, str]]) -> str:
    """The lines that were filled in, once they are known to make characters."""
    filled = [{name: text.strip() for name, text in s.items() if text.strip()} for s in sheets]
    filled = [sheet for sheet in filled if sheet]
    if not filled:
        raise RuleError("No character has been filled in. Give at least one a name.")
    read_heroes(find_ruleset(rules), {}, filled)
    return json.dumps(filled, indent=2, ensure_ascii=False) + "\n"
