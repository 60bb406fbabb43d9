"""Looking things up in a rule set."""

import re
from collections.abc import Callable

from undercroft import english
from undercroft.api.synonyms import alike, plain
from undercroft.crawl.protocol.reference import ListingRow, Topic
from undercroft.crawl.protocol.ruleset import Ruleset, spoken
from undercroft.errors import OptionError

Found = tuple[list[Topic], dict[str, list[ListingRow]]]
Test = Callable[[str, str], object]
"""Of a name and its text, both `plain`."""


def topics(rules: Ruleset) -> list[Topic]:
    """The rule set's own, and one for its house rules."""
    switches = (
        f"{rule.name}={'|'.join(map(spoken, rule.choices))}: {english.sentence(rule.text)}"
        for rule in rules.house_rules
    )
    how = "Set one with `new --house-rule NAME=VALUE`. The first value is the default."
    return [*rules.reference.topics(), Topic("House rules", "\n\n".join((how, *switches)))]


def look_up(rules: Ruleset, query: str) -> Found:
    """What is called `query`; or else what has it in its name; or else in its text.

    A rule that goes by several names is found by any of them.
    """
    wanted = plain(english.slug(query))
    if names := alike(wanted):
        found = _rule(rules, names)
    else:
        found = _first(
            rules,
            lambda name, _: wanted.rstrip("s") == name.rstrip("s"),
            lambda name, _: wanted in name,
            lambda _, text: wanted in text,
        )
    if not any(found):
        raise OptionError(
            f"{rules.title} has nothing on {query!r}. See `undercroft rules {rules.name}`."
        )
    return found


def _rule(rules: Ruleset, names: list[str]) -> Found:
    """Where it is explained, even if a spell or a monster has the word in its name."""
    says = re.compile(rf"\b(?:{'|'.join(names)})(?:s|e?d|ing)?\b").search
    titled, named = _first(rules, lambda name, _: says(name))
    explained, mentioned = _first(rules, lambda _, text: says(text))
    return titled or explained, named if titled or explained or named else mentioned


def _first(rules: Ruleset, *tests: Test) -> Found:
    """All that passes the first test that anything passes."""
    pages, listing = topics(rules), rules.reference.listing()
    for matches in tests:
        found = [page for page in pages if matches(plain(page.title), plain(page.text))]
        entries: dict[str, list[ListingRow]] = {}
        for section, listed in listing.items():
            whole = matches(plain(section), "")
            for entry in listed:
                if whole or matches(plain(str(entry["name"])), plain(str(entry.get("text") or ""))):
                    entries.setdefault(section, []).append(entry)
        if found or entries:
            return found, entries
    return [], {}


def figures(entry: ListingRow) -> str:
    """An entry's own figures in a line: "hit dice 4, attack -1"."""
    parts = []
    for key, value in entry.items():
        if key in ("name", "source", "text") or isinstance(value, dict) or value is False:
            continue
        name = key.replace("_", " ")
        if isinstance(value, list):
            value = english.listed(map(str, value))
        if value not in (None, ""):
            parts.append(name if value is True else f"{name} {value}")
    return ", ".join(parts)
