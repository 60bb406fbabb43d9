"""What has become of an area since the adventure began, and telling the party of it."""

from undercroft.crawl import events
from undercroft.crawl.delve import Delve


def description(delve: Delve) -> str | None:
    """What is told of the party's area in place of its own description, if anything is."""
    flags = delve.world.flags
    return next((c.text for c in delve.area.changes[::-1] if c.instead and c.flag in flags), None)


def news(delve: Delve) -> dict[str, str]:
    """What the party has yet to be told of the area that it is in, by key."""
    area, world = delve.area, delve.world
    if not (area.changes or area.rules) or area.id not in world.described:
        return {}
    texts = [
        *((change.flag in world.flags, change.text) for change in area.changes),
        *((bool(rule.since) and rule.holds(world.flags), rule.text) for rule in area.rules),
    ]
    keyed = ((f"{area.id}/{n}", text) for n, (due, text) in enumerate(texts) if due and text)
    return {key: text for key, text in keyed if key not in world.noticed}


def tell_news(delve: Delve) -> None:
    for key, text in news(delve).items():
        delve.world.noticed.add(key)
        delve.table.tell(events.ReadAloud(text))


def tell_all(delve: Delve) -> None:
    """As part of a whole description."""
    delve.world.noticed.update(news(delve))
    for change in delve.area.changes:
        if change.text and not change.instead and change.flag in delve.world.flags:
            delve.table.tell(events.ReadAloud(change.text))
