"""A journal as Markdown, in which nothing that was said can act as markup."""

import re
from collections.abc import Iterable

from undercroft.crawl.journal import JournalEntry


def markdown(title: str, entries: Iterable[JournalEntry]) -> str:
    def inert(text: str) -> str:
        text = re.sub(r"([\\`*_<>\[\]#|~&])", r"\\\1", " ".join(text.split()))
        return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)

    marks = {"place": "## ", "read-aloud": "> "}
    lines = (marks.get(entry.tone, "") + inert(entry.plain()) for entry in entries)
    return "\n\n".join((f"# {inert(title)}", *lines)) + "\n"
