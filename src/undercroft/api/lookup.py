"""Looking things up in a rule set."""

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
    wanted = english.slug(query)
    listing = rules.reference.listing()
    for exact, in_text in ((True, False), (False, False), (False, True)):
        matches = _Matcher(wanted, exact, in_text)
        found = [topic for topic in topics(rules) if matches(topic.title, topic.text)]
        entries = {
            section: chosen
            for section, all_ in listing.items()
            if (
                chosen := [
                    e for e in all_ if matches(section, "") or matches(e["name"], e.get("text"))
                ]
            )
        }
        if found or entries:
            return found, entries
    raise OptionError(
        f"{rules.title} has nothing on {query!r}. See `undercroft rules {rules.name}`."
    )


class _Matcher:
    def __init__(self, wanted: str, exact: bool, in_text: bool) -> None:
        self.wanted, self.exact, self.in_text = wanted, exact, in_text

    def __call__(self, name: object, text: object) -> bool:
        if self.in_text:
            return self.wanted.replace("-", " ") in str(text or "").lower()
        handle = english.slug(str(name))
        return (
            self.wanted.rstrip("s") == handle.rstrip("s") if self.exact else self.wanted in handle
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
