"""`undercroft rules`."""

import json as json_format
import shutil
import textwrap


def rules(ruleset: str, /, *topic: str, json: bool = False) -> None:
    """Look up a rule, a spell, a talent or a monster.

    Parameters
    ----------
    ruleset
        realms, diceless, d6 or bx.
    topic
        What to look for. With none, list what there is.
    json
        Print the data that play uses.
    """
    from undercroft.api import lookup
    from undercroft.crawl.protocol.ruleset import find_ruleset

    game = find_ruleset(ruleset)
    if topic:
        topics, listing = lookup.look_up(game, " ".join(topic))
    else:
        topics, listing = lookup.topics(game), game.reference.listing()
    if json:
        pages = [{"name": page.title, "source": "undercroft", "text": page.text} for page in topics]
        print(json_format.dumps({**listing, "topics": pages}))
    elif topic:
        for page in topics:
            _print(page.title, *page.text.split("\n\n"))
        for entries in listing.values():
            for entry in entries:
                _print(str(entry["name"]), lookup.figures(entry), str(entry.get("text", "")))
    else:
        _print(
            game.title, game.blurb, f"Look something up with `undercroft rules {ruleset} TOPIC`."
        )
        _print("Topics", ", ".join(page.title for page in topics))
        for section, entries in listing.items():
            _print(
                section.replace("_", " ").capitalize(), ", ".join(str(e["name"]) for e in entries)
            )


def _print(heading: str, *paragraphs: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    print(heading)
    for paragraph in filter(None, paragraphs):
        for line in paragraph.splitlines():
            print(textwrap.fill(line, width, initial_indent="  ", subsequent_indent="  "))
    print()
