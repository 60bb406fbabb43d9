"""The settings at the top of a key, between two lines of dashes."""

import re
from dataclasses import dataclass, field
from typing import get_args

from undercroft import english, limits
from undercroft.adventure.vocabulary import Difficulty
from undercroft.content import bundled
from undercroft.content.cures import nearest
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.formats.keys.remarks import Remark, quoted

_FENCED = re.compile(r"\A\s*---+[ \t]*\n(?=[\w -]+:)((?:.*\n){1,100}?)(?:---+|\.\.\.)[ \t]*$", re.M)
_SETTING = re.compile(r"([\w -]+):(.*)")
_SYNONYMS = {"system": "rules", "party-size": "party", "players": "party", "packs": "pack"}


@dataclass(slots=True)
class Settings:
    rules: str = "realms"
    level: int = 1
    party: int = 4
    difficulty: Difficulty = "fair"
    title: str = ""
    seed: str = ""
    theme: str = ""
    stock: bool = False
    packs: list[str] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)
    """Where each was given."""


def read_settings(text: str, remarks: list[Remark]) -> tuple[Settings, str]:
    """The text comes back with their lines blank. Any other line there is left to be printed."""
    settings = Settings()
    if not (found := _FENCED.match(text)):
        return settings, text
    lines = text.split("\n")
    first = text.count("\n", 0, found.start(1))
    last = first + found[1].count("\n")
    lines[first - 1] = lines[last] = ""
    for index in range(first, last):
        if not (setting := _SETTING.fullmatch(lines[index].strip())):
            continue
        name = _SYNONYMS.get(english.slug(setting[1]), english.slug(setting[1]))
        value = setting[2].partition(" #")[0].strip().strip("\"'“”‘’")[: limits.NAME_LENGTH]
        try:
            if value and _set(settings, name, value):
                settings.lines[name], lines[index] = index + 1, ""
                remarks.append(Remark(index + 1, "played", f"the setting `{name}`."))
        except ValueError as error:
            remarks.append(Remark(index + 1, "fault", f"{quoted(value)} will not do. {error}"))
    return settings, "\n".join(lines)


def _set(settings: Settings, name: str, value: str) -> bool:
    match name:
        case "rules":
            settings.rules = _rule_set(english.slug(value))
        case "level":
            settings.level = _whole(value, 100)
        case "party":
            settings.party = _whole(value, limits.PARTY)
        case "difficulty":
            known = {word: word for word in get_args(Difficulty)}
            if value.lower() not in known:
                raise ValueError(nearest(value, known))
            settings.difficulty = known[value.lower()]
        case "title" | "seed":
            setattr(settings, name, value)
        case "theme":
            # Other programs use the word too, and a theme of theirs is left to be printed.
            settings.theme = value.lower() * (value.lower() in bundled.theme_names())
            return bool(settings.theme)
        case "stock":
            settings.stock = value.lower() in ("yes", "true", "on")
        case "pack":
            settings.packs += (part.strip(" \"'") for part in value.strip("[]").split(","))
        case _:
            return False
    return True


def _rule_set(typed: str) -> str:
    if typed in ruleset_names():
        return typed
    for name in ruleset_names():
        if typed == english.slug(find_ruleset(name).title):
            return name
    raise ValueError(nearest(typed, ruleset_names()))


def _whole(value: str, most: int) -> int:
    """Of "2-3", the first."""
    found = re.match(r"[0-9]{1,4}(?![0-9])", value)
    if not found or not 1 <= int(found[0]) <= most:
        raise ValueError(f"Write a whole number from 1 to {most}.")
    return int(found[0])
