"""An assistant that calls the protocol's tools rightly, wrongly and with nonsense, in process."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError

from tests.bad_input.keys import damaged_key
from tests.bad_input.mutation import FRACTIONS, WORDS, damaged_text
from tests.bad_input.phrases import phrase
from tests.conformance.players import adventure
from undercroft.api.exporting import FORMATS
from undercroft.cli.narrator.server import make_server
from undercroft.crawl.moves.ideas import DEEDS
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.store.library import Library

_KEY = "## 1. Hall\n- **The jars.** They slide.\n## 2. Cell\n- Goal: free Wenna\n"
_ODD = [None, True, [], {}, ["a"], "null", "[1]", -1, 0, 2_001, 10**9, 2**63, 10**400, *FRACTIONS]
"""No number here is a lawful but slow count of rooms or runs."""


def _call(random, seen, folder):
    """`seen` holds the latest of each field that the replies have had."""
    pick, options = random.choice, seen.get("options") or [{"id": "look", "label": "Look"}]
    words = phrase(random, [option[key] for option in options for key in ("id", "label")])
    key = damaged_key(random) if random.random() < 0.3 else _KEY
    idea = {
        "deed": pick(sorted(DEEDS)),
        "target": pick(["", *seen.get("targets", ())]),
        "means": pick(["wits", *seen.get("means", ())]),
        "count": pick([0, 0, 1, 30, 999, 10**5]),
        "about": pick(["", words]),
    }
    calls = [
        *[("act", {"option": pick(options)["id"], "text": pick(["", "", words])})] * 16,
        *[("improvise", idea)] * 16,
        *[("say", {"words": words})] * 4,
        *[("look", {})] * 6,
        *[("rules", {"topic": words[:20], "ruleset": pick([None, *ruleset_names()])})] * 2,
        ("act", {"option": pick(options)["id"], "confirmed": True}),
        ("list_games", {}),
        ("resume_game", {"name": pick(["night", "Untitled", words])}),
        ("start_game", {"name": words[:40], "adventure": pick(["Untitled", f"{folder}/a.json"])}),
        ("start_game", {"rules": pick(WORDS), "theme": "tomb", "rooms": 1, "level": 1}),
        ("check_key", {"key": key}),
        ("playtest_key", {"key": key, "runs": 1, "bot": pick(["careful", "reckless"])}),
        ("keep_key", {"key": key}),
        ("export_key", {"key": key, "folder": "out", "to": pick(["md", "svg"] * 40 + [*FORMATS])}),
    ]
    if random.random() < 0.002:  # It is made and tuned, which is slow.
        calls = [("start_game", {"rules": pick(ruleset_names()), "rooms": 1, "level": 1})]
    tool, arguments = pick(calls)
    if random.random() < 0.4:
        name = pick([*arguments, *arguments, "extra"])
        was = arguments.pop(name, None)
        odd = [pick(_ODD), pick(WORDS), damaged_text(random, str(was), WORDS)]
        arguments |= {name: pick(odd[: 2 + isinstance(was, str)])} if random.random() < 0.9 else {}
    if isinstance(arguments.get("folder"), str):
        arguments["folder"] = f"{folder}/{arguments['folder']}"
    return tool, arguments


def _stored(folder):
    """Every file that is a user's, and how far each game has got."""
    found = {path: 0 for path in folder.rglob("*.*") if path.suffix in (".json", ".md", ".svg")}
    for path in folder.rglob("*.game"):
        with closing(sqlite3.connect(path)) as db:
            found[path] = db.execute("SELECT max(rowid) FROM snapshots").fetchone()
    return {path: mark for path, mark in found.items() if not path.name.startswith(".")}


def calls(random):
    """A call gets a reply that can be sent, or else an error that was meant and changes nothing."""
    with TemporaryDirectory() as home, asyncio.Runner() as runner:
        folder, seen = Path(home), {}
        made = adventure(random.choice(ruleset_names()), random.randrange(3), rooms=6)
        server = make_server(Library(folder / "library"), author=True)
        start = {"name": "night", "adventure": str(made.save(folder / "a.json"))}
        opening = [("start_game", start), ("look", {})] * (random.random() < 0.95)
        for number in range(60):
            tool, arguments = opening[number] if opening[number:] else _call(random, seen, folder)
            before = _stored(folder)
            try:
                result = runner.run(server.call_tool(tool, arguments))
            except UnexpectedToolError as error:
                raise error.__cause__ from AssertionError(f"{tool}: {arguments!a:.2000}")
            except ToolError as error:
                assert str(error) and _stored(folder) == before, (tool, arguments)
                yield False
            else:
                assert result.model_dump_json() and not result.is_error
                seen |= result.structured_content
                yield True
