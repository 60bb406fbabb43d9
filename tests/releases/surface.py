"""The public surface as lines of text, each a promise that later releases keep."""

import inspect
import io
import json
import os
import re
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

from cyclopts import App
from pydantic import BaseModel

import undercroft
from tests.conformance.players import carefully
from tests.store.games import RULES
from undercroft import cli
from undercroft.api import exporting, playing, testing
from undercroft.content import bundled
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.layouts import LAYOUTS
from undercroft.web.app import create_app

PINS = Path(__file__).with_name("surface.txt")
_ADVENTURES = Path(__file__).with_name("1") / "adventures"
_NEEDS = " needs no more than "
_KEYED_BY_DATA = ("used", "areas", "distribution")


def pinned():
    return set(PINS.read_text("utf-8").splitlines()) if PINS.exists() else set()


def present():
    return {*_python(), *_commands(), *_values(), *_json(), *_routes()}


def broken(pins, lines):
    """The pins that `lines` do not keep. To need fewer arguments than before breaks nothing."""
    needs = dict(_needs(line) for line in lines if _NEEDS in line)

    def eased(pin):
        name, needed = _needs(pin)
        return name in needs and needs[name] <= needed

    return sorted(pin for pin in pins - lines if not (_NEEDS in pin and eased(pin)))


def _needs(line):
    name, _, needed = line.partition(_NEEDS)
    return name, set(re.findall(r"[\w-]+", needed))


def _python():
    adventure = undercroft.load(_ADVENTURES / "realms.json")
    for name in undercroft.__all__:
        yield f"python undercroft.{name}"
        if inspect.isfunction(public := getattr(undercroft, name)) or name == "Game":
            yield from _parameters(name, public)
    for name, made in {
        "Adventure": adventure,
        "Game": undercroft.Game(adventure),
        "roll()": undercroft.roll("1d6"),
        "odds()": undercroft.odds("1d6"),
        "playtest()": undercroft.playtest(adventure, runs=1),
    }.items():
        inherited = {*dir(BaseModel), *dir(())}
        for attribute in dir(made):
            if not attribute.startswith("_") and attribute not in inherited:
                yield f"python {name}.{attribute}"
                if inspect.ismethod(method := getattr(made, attribute)):
                    yield from _parameters(f"{name}.{attribute}", method)


def _parameters(name, function):
    parameters = inspect.signature(function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty]
    yield f"python {name}{_NEEDS}({', '.join(required)})"
    for place, p in enumerate(parameters, 1):
        default = "" if p.default is p.empty else f"={p.default!r}"
        if p.kind is not p.POSITIONAL_ONLY:
            yield f"python {name} takes {p.name}{default}"
        if p.kind is not p.KEYWORD_ONLY:
            yield f"python {name} takes {p.name} in place {place}"


def _commands():
    for name in cli.COMMANDS:
        app = App()
        app.command(getattr(import_module(f"undercroft.cli.{name}"), name), name=name)
        yield from _flags(name, app[name])


def _flags(name, app):
    yield f"command {name}"
    arguments = app.assemble_argument_collection() if app.default_command else ()
    required = [argument.name for argument in arguments if argument.required]
    yield f"command {name}{_NEEDS}({', '.join(required)})"
    for argument in arguments:
        for spelling in set(argument.names) - set(argument.negatives):
            yield f"command {name} {spelling}"
        for choice in argument.get_choices() or ():
            yield f"command {name} {argument.name} {choice}"
    for inner in app:
        if not inner.startswith("-"):
            yield from _flags(f"{name} {inner}", app[inner])


def _values():
    named = {
        "export --to": exporting.FORMATS,
        "new --layout": LAYOUTS,
        "new --theme": bundled.theme_names(),
        "playtest --bot": testing.BOT_STYLES,
    }
    for rules in RULES:
        switches = find_ruleset(rules).house_rules
        named[f"new --rules {rules} --house-rule"] = [rule.name for rule in switches]
    return (f"command {flag} {value}" for flag, values in named.items() for value in values)


def _json():
    file = _ADVENTURES / "realms.json"
    with TemporaryDirectory() as home, patch.dict(os.environ, UNDERCROFT_HOME=home):
        for command, *arguments in (
            ("show", file),
            ("play", file, "--gather", "--campaign", "saga"),
            ("playtest", file, "--runs", 2, "--workers", 1),
            ("roll", "3d6"),
            ("odds", "3d6", "--at-least", 14),
            ("saves",),
        ):
            for printed in _printed(command, *arguments):
                yield from _keys(f"json {command} ", printed)
    for rules in RULES:
        for section, entries in _printed("rules", rules)[0].items():
            yield f"json rules {rules} .{section}"
            if isinstance(entries, list) and entries:
                shared = set.intersection(*map(set, entries))
                yield from (f"json rules {rules} .{section}[].{key}" for key in shared)
    # An option has a chance or a note only now and then.
    play = playing.begin(undercroft.load(file), 1)
    player = carefully(play.rules, 1)
    while play.revision < 40 and not play.view.over:
        yield from _keys("json play ", playing.prompt_json(play, ()))
        play.choose(player(play))


def _printed(*arguments):
    with redirect_stdout(io.StringIO()) as out, patch("sys.stdin", io.StringIO("no-such-id\n")):
        assert cli.run([*map(str, arguments), "--json"]) == 0
    texts = out.getvalue().splitlines() if arguments[0] == "play" else [out.getvalue()]
    return [json.loads(text) for text in texts]


def _keys(path, value):
    if isinstance(value, list):
        for member in value:
            yield from _keys(f"{path}[]", member)
    elif isinstance(value, dict):
        for key, member in value.items():
            inner = f"{path}.{'*' if path.rpartition('.')[2] in _KEYED_BY_DATA else key}"
            yield inner
            yield from _keys(inner, member)


def _routes():
    return _paths(create_app(Mock(network=Mock(public_url=None))).app.routes)


def _paths(routes):
    for route in routes:
        if included := getattr(route, "original_router", None):
            yield from _paths(included.routes)
        else:
            for method in getattr(route, "methods", None) or [type(route).__name__]:
                kind = {"APIWebSocketRoute": "WebSocket", "Mount": "GET"}.get(method, method)
                yield f"route {re.sub('{.*?}', '{}', route.path)} {kind}"
