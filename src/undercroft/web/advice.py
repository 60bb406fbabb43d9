"""Messages as a browser shows them: with its own buttons for cures, and with names for ids."""

import re
from collections.abc import Iterable

from undercroft import english
from undercroft.adventure.site import Site

_CURES = {
    r" `undercroft check` lists [\d,]+ more\.": "",
    r"Choose a file that `undercroft new` made\.": "Choose a file that Undercroft exported.",
    r"Make one from it with `undercroft new --map [^`]*`\.": "Drop it in under Prepare.",
    r"Use it with `undercroft new --pack`\.": "Drop it in under Homebrew.",
    r"Play it as it is, or restock it with `undercroft convert`\.": (
        "Choose “Import a file” on the front page."
    ),
    r"Use `undercroft convert`, or another campaign\.": "Choose another adventure or campaign.",
    r"`undercroft pack new` writes an example to start from\.": "Start from the example.",
    r"`undercroft show` lists them\.": "The key lists them.",
    r" `undercroft saves points` lists them\.": "",
    r"`undercroft saves restore [^`]*` copies what is left of it\.": (
        "“Restore what is left”, on the front page, copies what can be read."
    ),
    r" See `undercroft rules [^`]*`\.": "",
    r": undercroft play --resume .*": ". It is on the front page.",
    r", or replace it with --force": "",
    r"Leave out --rules\.": "Choose those rules.",
    r"--area is for": "“Only these rooms” is for",
    r"Choose others with --area\.": "Name others under “Only these rooms”.",
}
_ID = re.compile(
    r'\b(link|feature|group|trigger|item|clue|person|faction) "([^"]+)"(,? from area \w+ to \w+)?',
    re.IGNORECASE,
)


def for_browser(message: str) -> str:
    if "undercroft " in message or "--" in message:
        for command, cure in _CURES.items():
            message = re.sub(command, cure, message)
    return message


def with_names(site: Site, findings: Iterable[str]) -> tuple[str, ...]:
    """The proof's findings name things by id, which suits someone who is mending the file."""

    def named(match: re.Match[str]) -> str:
        name = _name(site, match[1].lower(), match[2]) or match[0]
        return english.capital(name) if match[1][0].isupper() else name

    return tuple(for_browser(_ID.sub(named, finding)) for finding in findings)


def _name(site: Site, kind: str, wanted: str) -> str:
    if kind == "link":
        link = site.links.get(wanted)
        return f"the way between {link.a} and {link.b}" if link else ""
    if kind == "trigger":
        return "an event"
    if clue := site.clues.get(wanted):
        return f"the clue “{' '.join(clue.text.split()[:6])}…”"
    tables = (site.features, site.groups, site.items, site.people, site.factions)
    return next((table[wanted].name for table in tables if wanted in table), "")
