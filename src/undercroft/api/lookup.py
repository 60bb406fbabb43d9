"""Looking things up in a rule set."""

from collections.abc import Callable

from undercroft import english
from undercroft.crawl.protocol.reference import Entry, Topic
from undercroft.crawl.protocol.ruleset import AnyRuleset, spoken
from undercroft.errors import OptionError


def topics(rules: AnyRuleset) -> list[Topic]:
    """The rule set's own, and one for its house rules."""
    switches = (
        f"{rule.name}={'|'.join(map(spoken, rule.choices))}: {english.sentence(rule.text)}"
        for rule in rules.house_rules
    )
    how = "Set one with `new --house-rule NAME=VALUE`. The first value is the default."
    house = [Topic("House rules", "\n\n".join((how, *switches)))] if rules.house_rules else []
    return [*rules.reference.topics(), *house]


def look_up(rules: AnyRuleset, query: str) -> tuple[list[Topic], dict[str, list[Entry]]]:
    """What is called `query`; or else what has it in its name; or else in its text."""
    wanted, listing = english.slug(query), rules.reference.listing()
    tests: tuple[Callable[[str, object], bool], ...] = (
        lambda name, _: wanted.rstrip("s") == english.slug(name).rstrip("s"),
        lambda name, _: wanted in english.slug(name),
        lambda _, text: wanted.replace("-", " ") in str(text or "").lower(),
    )
    for matches in tests:
        found = [topic for topic in topics(rules) if matches(topic.title, topic.text)]
        entries: dict[str, list[Entry]] = {}
        for section, listed in listing.items():
            for entry in listed:
                if matches(section, "") or matches(str(entry["name"]), entry.get("text")):
                    entries.setdefault(section, []).append(entry)
        if found or entries:
            return found, entries
    raise OptionError(
        f"{rules.title} has nothing on {query!r}. See `undercroft rules {rules.name}`."
    )


def figures(entry: Entry) -> str:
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
