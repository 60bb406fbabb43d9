"""Wording, kept apart from the rules in TOML files.

An event's template is named after its class and filled from its fields. A list of templates gives
variety, and a table of them is chosen from by the event's `why` or `how`. Those under `options`,
`questions` and `phrases` are filled from an `about`, and a question's `how` chooses likewise. After
a colon, a field may say how it is written:

    {foe:cap}  {door:the}  {names:list}  {minutes:duration}  {coins:money}
    {wounds:#wound}  {n:#torch/torches}  {weapon:label}

`labels` says what to call a thing that is saved by its id, if that is not the id itself.
"""

import tomllib
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from string import Formatter
from typing import Any, TypeVar

from msgspec.structs import asdict

from undercroft import english
from undercroft.engine.choices import About, Option, Phrase, Question, Words
from undercroft.engine.events import Event

E = TypeVar("E", bound=Event)
Template = str | list[str] | dict[str, str | list[str]]


class Phrasebook:
    """Only the program's own files are templates. Users' text is only ever a value."""

    def __init__(self, *sources: Traversable) -> None:
        self.sources = sources
        self.writers: dict[type[Event], Callable[[Any], str]] = {}

    def writes(self, kind: type[E]) -> Callable[[Callable[[E], str]], Callable[[E], str]]:
        """Decorates a function that words an event too intricate for a template."""

        def register(writer: Callable[[E], str]) -> Callable[[E], str]:
            self.writers[kind] = writer
            return writer

        return register

    @cached_property
    def templates(self) -> dict[str, Template]:
        return {
            f"{section}.{name}": template
            for source in self.sources
            for section, entries in tomllib.loads(source.read_text("utf-8")).items()
            for name, template in entries.items()
        }


class Narrator(Formatter):
    """Words things from several phrasebooks. A later book overrides, and adds to tables."""

    def __init__(self, books: Iterable[Phrasebook], money: Callable[[int], str]) -> None:
        self._money = money
        self._templates: dict[str, Template] = {}
        self._writers: dict[type[Event], Callable[[Any], str]] = {}
        for book in books:
            for key, template in book.templates.items():
                earlier = self._templates.get(key)
                if isinstance(earlier, dict) and isinstance(template, dict):
                    self._templates[key] = earlier | template
                else:
                    self._templates[key] = template
            self._writers |= book.writers
        # Each seat at a table words the same options after every move.
        self._label = lru_cache(maxsize=4096)(self._worded)
        self._phrase = lru_cache(maxsize=4096)(self._phrased)

    def event(self, event: Event, variety: int = 0) -> str:
        """Empty for an event that is counted but not told."""
        if writer := self._writers.get(type(event)):
            return writer(event)
        fields = asdict(event)
        template = self._templates[f"events.{type(event).__name__}"]
        if isinstance(template, dict):
            template = template[str(fields.get("why", fields.get("how")))]
        if isinstance(template, list):
            template = template[variety % len(template)]
        return english.capital(self.format(template, **fields))

    def label(self, option: Option) -> str:
        return self._label(option.id, option.verb, option.about)

    def words(self, words: Words) -> str:
        return words if isinstance(words, str) else self._phrase(words)

    def _phrased(self, phrase: Phrase) -> str:
        return self.format(str(self._templates[f"phrases.{phrase.key}"]), *phrase.about)

    def _worded(self, option_id: str, verb: str, about: About) -> str:
        template = self._templates.get(f"options.{verb}")
        if template is None and option_id in ("yes", "no"):
            template = option_id
        if not isinstance(template, str):
            raise KeyError(f"options.{verb}")
        return english.capital(self.format(template, *about))

    def question(self, question: Question) -> str:
        template = self._templates[f"questions.{question.topic}"]
        if isinstance(template, dict):
            template = template[question.how]
        return english.capital(self.format(str(template), *question.about))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            value = self._phrase(value)
        match format_spec:
            case "cap":
                return english.capital(str(value))
            case "the":
                return english.the(value)
            case "label":
                return str(self._templates.get(f"labels.{value}", value))
            case "list":
                return english.listed(map(self.words, value))
            case "duration":
                return english.duration(value)
            case "money":
                return self._money(value)
        if format_spec.startswith("#"):
            return english.counted(value, *format_spec[1:].split("/"))
        return format(value, format_spec)
