"""The official client, over standard input and output."""

import asyncio
import json
import os
import sys
from contextlib import closing

import pytest
from mcp import Client, StdioServerParameters

from undercroft.cli.narrator.server import make_server
from undercroft.store.library import Library

KEY = """\
# The Gannet Light

## 1. Oil Store
> Jars stand in rows.

The keeper is a smuggler.

- **The clean jars.** They slide aside on a runner.

## 2. Counting Room
> A ledger lies open.

- Treasure: 40 shillings

## 3. Wet Cell
- Goal: free Wenna
"""
PLAY = {"list_games", "start_game", "resume_game", "look", "act", "say", "improvise", "rules"}


@pytest.fixture
def key(tmp_path):
    (tmp_path / "key.md").write_text(KEY)
    return str(tmp_path / "key.md")


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.structured_content


def test_a_client_plays_an_adventure_to_its_end_and_is_told_no_secret(key):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "undercroft", "mcp"], env=dict(os.environ)
    )

    async def play():
        async with Client(command) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == PLAY
            heard = [await call(client, "start_game", adventure=key, name="night")]
            heard.append(await call(client, "look"))
            heard.append(await call(client, "improvise", deed="poke", target="clean-jars"))
            assert "you poke the clean jars" in heard[-1]["text"][0]
            assert "unhurt" in (await call(client, "say", words="who is hurt?"))["reply"]
            assert (await call(client, "rules", topic="initiative"))["topics"]
            while not heard[-1]["over"]:
                assert len(heard) < 60
                options = [o for o in heard[-1]["options"] if "note" not in o or "do:" in o["id"]]
                ids = [option["id"] for option in options]
                liked = ("leave", "do:", "go:", "travel", "")
                choice = next(i for start in liked for i in ids if i.startswith(start))
                heard.append(await call(client, "act", option=choice))
            return heard

    heard = asyncio.run(play())
    assert heard[-1]["over"] == "won" and "smuggler" not in json.dumps(heard)
    assert Library().games.find("night").ending == "won"


def test_a_bad_call_gets_a_clear_error_and_changes_nothing(key):
    bad = [
        ("act", {"option": "go:up-9"}, "not one of the options"),
        ("act", {"option": "withdraw"}, "cannot be taken back"),
        ("act", {"option": "look", "text": "hard"}, "takes no text"),
        ("act", {}, "option"),
        ("say", {"words": "xyzzy"}, "not something you can do"),
        ("say", {"words": "go " * 400}, "over the limit"),
        ("improvise", {"deed": "explode"}, "deed"),
        ("improvise", {"deed": "burn", "target": "moon", "means": "fire"}, "no such thing"),
        ("improvise", {"deed": "wait", "count": -5}, "not a try"),
        ("start_game", {"name": "night", "adventure": key}, "resume_game"),
        ("start_game", {"rules": "chess"}, "chess"),
        ("start_game", {"adventure": "nowhere.json"}, "nowhere.json"),
        ("resume_game", {"name": "morning"}, "morning"),
        ("rules", {"topic": "xyzzy"}, "nothing on"),
        ("check_key", {"key": KEY}, "check_key"),
    ]

    async def play():
        async with Client(make_server(Library())) as client:
            assert "No game is open" in (await client.call_tool("look", {})).content[0].text
            await call(client, "start_game", adventure=key, name="night")
            before = await call(client, "look")
            for tool, arguments, why in bad:
                result = await client.call_tool(tool, arguments)
                assert result.is_error and why in result.content[0].text, (tool, result.content)
            assert await call(client, "look") == before
            return await call(client, "list_games")

    assert asyncio.run(play())["games"] == [{"name": "night", "over": None}]
    with closing(Library().resume(Library().games.find("night").key)) as game:
        assert game.play.revision == 0


def test_a_new_adventure_is_made_and_a_game_is_taken_up_where_another_program_left_it():
    async def play():
        async with Client(make_server(Library())) as client:
            await call(client, "start_game", name="new", rules="diceless", rooms=3)
            with closing(Library().resume(Library().games.find("new").key)) as game:
                game.choose("withdraw")
            return await call(client, "look"), await call(client, "resume_game", name="new")

    assert [reply["over"] for reply in asyncio.run(play())] == ["withdrew"] * 2


def test_an_author_checks_playtests_exports_and_keeps_a_key(tmp_path):
    broken = KEY + "- Exits: 9\n"

    async def write():
        async with Client(make_server(Library(), author=True)) as client:
            assert (await call(client, "check_key", key=KEY))["sound"]
            assert "9" in (await call(client, "check_key", key=broken))["faults"][0]
            assert (await client.call_tool("keep_key", {"key": broken})).is_error
            assert (await call(client, "playtest_key", key=KEY, runs=3))["won"] == 3
            export = {"key": KEY, "folder": str(tmp_path / "out"), "to": "html"}
            (written,) = (await call(client, "export_key", **export))["files"]
            assert (await client.call_tool("export_key", export)).is_error
            kept = await call(client, "keep_key", key=KEY)
            return written, await call(client, "start_game", **kept)

    written, started = asyncio.run(write())
    assert "The keeper is a smuggler." in (tmp_path / written).read_text()
    assert started["title"] == "The Gannet Light"
