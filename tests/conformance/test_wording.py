"""Every event that can be told has words, and no words are kept for one that cannot."""

import ast
import sys
from pathlib import Path
from string import Formatter

import msgspec.inspect
import pytest

import undercroft.crawl
from undercroft.crawl.events import PHRASES, SimpleEvent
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
        for kind in set(found) - {Rolled, SimpleEvent}
        if kind.__module__.startswith(homes) and not kind.__subclasses__()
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


def named_in(folder):
    """The key of each verb and phrase that the code spells out."""
    places = {"Phrase": ("phrases", 0), "Option": ("options", 1), "Move": ("options", 1)}
    for path in folder.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and (place := places.get(getattr(call.func, "id", ""))):
                section, index = place
                # A move with no heading is forced, or is the referee's, and has no label.
                shown = call.func.id != "Move" or len(call.args) > 3
                if shown and isinstance(word := call.args[index], ast.Constant):
                    yield f"{section}.{word.value}"


def test_each_verb_and_phrase_that_the_code_names_has_words(name):
    rules = find_ruleset(name)
    own = Path(sys.modules[rules.hero.__module__].__file__).parent
    named = {*named_in(own), *named_in(Path(undercroft.crawl.__file__).parent)}
    assert len(named) > 30
    assert named - set(PHRASES.templates) - set(rules.phrases.templates) == set()
