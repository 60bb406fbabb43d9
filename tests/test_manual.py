"""Runs the manual's examples. docs/contributing.md says how a page marks them."""

import ast
import doctest
import io
import json
import re
import shlex
import shutil
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from itertools import pairwise
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple
from unittest.mock import patch

import cyclopts
import pytest
from markdown_it import MarkdownIt
from pydantic import TypeAdapter

import undercroft
from undercroft import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
OTHER_PROGRAMS = {"caddy", "pip", "playwright"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


class Example(NamedTuple):
    place: str
    language: str
    marks: dict[str, str]
    text: str


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page, kind):
    return [child for token in tokens(page) for child in token.children or () if child.type == kind]


def examples(page):
    for token in tokens(page):
        if token.type in ("fence", "code_block"):
            language, *marks = shlex.split(token.info) or [""]
            named = dict(mark.partition("=")[::2] for mark in marks)
            yield Example(f"{page.name}:{token.map[0] + 1}", language, named, token.content)


def commands(example):
    """Each command of a shell example as words, with the output that is shown under it."""
    text = example.text.replace("\\\n", " ")
    if example.language == "console":
        shown = [part.partition("\n")[::2] for part in re.split(r"^\$ ", text, flags=re.M)[1:]]
    else:
        shown = [(line, "") for line in text.splitlines()]
    return [(words, output) for line, output in shown if (words := shlex.split(line, True))]


def call(arguments):
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        return cli.run(arguments), output.getvalue()


def parse(arguments):
    """As `call`, but stop short of doing it."""
    with patch.object(cyclopts.App, "__call__", cyclopts.App.parse_args):
        return call(arguments)


def obey(words, shown, *, run):
    match words:
        case ["undercroft" | "./run", *arguments]:
            run &= bool(arguments) and arguments[0] != "serve"
            status, output = call(arguments) if run else parse(arguments)
            assert status == 0 or (run and shown), output
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            same = doctest.OutputChecker().check_output(shown, output, flags)
            assert same or not (run and shown), f"It prints:\n{output}"
        case ["uv", "run", *rest] | ["python", "-m", *rest] | ["--isolated", *rest]:
            obey(rest, "", run=False)
        case ["--with" | "--with-editable" | "--python", _, *rest]:
            obey(rest, "", run=False)
        case ["pytest", *arguments]:
            paths = [word for word in arguments if word.startswith("tests")]
            assert [path for path in paths if not (ROOT / path).exists()] == []
        case ["python", script, *arguments] | [script, *arguments] if "/" in script:
            source = (ROOT / script).read_text("utf-8")
            flags = [word.split("=")[0] for word in arguments if word.startswith("--")]
            assert [flag for flag in flags if f'"{flag}"' not in source] == []
        case [setting, *rest] if re.fullmatch(r"[A-Z_]+=.*", setting):
            obey(rest, "", run=False)
        case [program, *_]:
            assert program in OTHER_PROGRAMS, f"{program} is not a command that this test knows"


def follow(example, names, later):
    """Do as a reader would. `names` are the page's variables, and `later` is what follows."""
    _, language, marks, text = example
    assert set(marks) <= {"title", "model", "unrun"}, "unknown mark"
    if "title" in marks:
        path = Path(marks["title"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        assert path.parts[0] in later, "no later example reads this file"
    elif language in ("sh", "console"):
        for words, shown in commands(example):
            obey(words, shown, run="unrun" not in marks)
    elif language == "python":
        ast.parse(text) if "unrun" in marks else exec(text, names)
    elif language == "pycon":
        test = doctest.DocTestParser().get_doctest(text, names, example.place, None, 0)
        assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)[
            0
        ]
        names |= test.globs
    elif language in ("json", "toml"):
        sample = json.loads(text) if language == "json" else tomllib.loads(text)
        assert marks, "give it a title, or a model"
        if "model" in marks:
            TypeAdapter(resolve_name(marks["model"])).validate_json(json.dumps(sample))
    else:
        assert language == "text", "name its language: sh, console, python, pycon, json, toml, text"


@cache
def crypt():
    return undercroft.generate(seed=1, rooms=8)


@every_page
def test_the_examples_do_as_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    shutil.copytree(ROOT / "examples", "examples")
    found, names = list(examples(page)), {"__name__": "manual"}
    if not any("-o crypt.json" in example.text for example in found):
        crypt().save("crypt.json")
    for number, example in enumerate(found, 1):
        try:
            follow(example, names, "\n".join(later.text for later in found[number:]))
        except Exception as error:
            error.add_note(f"In the example at {example.place}")
            raise


@cache
def help_text(command):
    """With that of its own commands, as `saves` has."""
    text = call([*command.split(), "--help"])[1]
    parts = re.findall(r"^│ ([a-z]+) ", text.partition("Commands")[2].partition("╰")[0], re.M)
    return text + "".join(help_text(f"{command} {part}") for part in parts)


@every_page
def test_the_commands_and_flags_named_in_prose_exist(page):
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("scripts/*.py")]
    anywhere = [*map(help_text, cli.COMMANDS), *(path.read_text("utf-8") for path in scripts)]
    for code in (token.content for token in inline(page, "code_inline")):
        first, *rest = code.removeprefix("undercroft ").split()
        if first.startswith("uv"):
            obey(shlex.split(code), "", run=False)
            continue
        if code.startswith("undercroft "):
            assert first in cli.COMMANDS or first.isupper() or first.startswith("--"), code
        known = help_text(first) if first in cli.COMMANDS and rest else " ".join(anywhere)
        for flag in re.findall(r"(?<!\S)--[a-z][a-z-]*", code):
            assert flag in ("--help", "--version") or re.search(rf"{flag}(?![\w-])", known), code


def anchors(page):
    headings = [b.content for a, b in pairwise(tokens(page)) if a.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The files of the project that a page links to, each with its anchor."""
    targets = [link.attrs["href"] for link in inline(page, "link_open")]
    targets += [image.attrs["src"] for image in inline(page, "image")]
    for target in targets:
        if not target.startswith("http"):
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@every_page
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) - {path for path, _ in links(ROOT / "README.md")} == set()


def test_the_reference_lists_every_command_and_public_name():
    named = " ".join(token.content for token in inline(ROOT / "docs/commands.md", "code_inline"))
    assert {*cli.COMMANDS, *undercroft.__all__} - set(re.findall(r"\w+", named)) == set()


def test_the_architecture_names_every_package_and_no_other():
    source = ROOT / "src/undercroft"
    page = ROOT / "docs/architecture.md"
    named = {token.content for token in inline(page, "code_inline")}
    assert {path.parent.name for path in source.glob("*/__init__.py")} <= named
    paths = [name.replace("NAME", "*") for name in named if "/" in name]
    assert [path for path in paths if not list(source.glob(path))] == []
