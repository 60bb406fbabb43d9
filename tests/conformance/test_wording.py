"""Every event that can be told has words, and no words are kept for one that cannot."""

import sys
from string import Formatter

import msgspec.inspect
import pytest

from undercroft.crawl.events import PHRASES
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.events import Event, Rolled

pytestmark = pytest.mark.parametrize("name", ruleset_names())


def events_of(rules):
    """The classes that the engine, the crawl and this rule set tell. Their bases are never told."""
    package = sys.modules[rules.hero.__module__].__package__ or rules.hero.__module__
    found = [Event]
    for kind in found:
        found += kind.__subclasses__()
    homes = ("undercroft.engine", "undercroft.crawl", package)
    return {
        kind
        for kind in found
        if kind.__module__.startswith(homes) and not kind.__subclasses__() and kind is not Rolled
    }


def test_each_event_has_words_for_each_way_that_it_can_go(name):
    rules = find_ruleset(name)
    books = (PHRASES, rules.phrases)
    told = {kind for kind in events_of(rules) if not any(kind in book.writers for book in books)}
    worded = {key for book in books for key in book.templates if key.startswith("events.")}
    assert worded == {f"events.{kind.__name__}" for kind in told}
    for kind in told:
        fields = {field.name: field.type for field in msgspec.inspect.type_info(kind).fields}
        own = [book.templates.get(f"events.{kind.__name__}") for book in books]
        tables = [table for table in own if isinstance(table, dict)]
        templates = [text for table in tables for text in table.values()] or [own[1] or own[0]]
        if tables:
            ways = fields.get("how") or fields["why"]
            assert isinstance(ways, msgspec.inspect.LiteralType), f"{kind}: declare its `how`"
            assert set(ways.values) == {way for table in tables for way in table}, kind
        for template in templates:
            for text in template if isinstance(template, list) else [template]:
                assert {part[1] for part in Formatter().parse(text) if part[1]} <= set(fields), text
