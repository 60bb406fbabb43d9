"""What a spell, a talent or an idea can be turned on: features in the way, and shut doors."""

from typing import NamedTuple

from undercroft.adventure.contents import Feature
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Tag
from undercroft.crawl import layout, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import doors, features
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Target, Words


class Problem(NamedTuple):
    target: Target
    subject: Words
    """The heading that its options go under."""
    tags: tuple[Tag, ...]
    thing: Feature | Link


def here(delve: Delve) -> list[Problem]:
    """Doors count only once the party is free to reach them."""
    found = [Problem(target, f.name, f.tags, f) for target, f in features.problems(delve)]
    if (shut := doors.shut(delve)) and not surroundings.held_back(delve):
        for exit_id, link, tags in shut:
            name = f"{layout.way_name(link)} ({delve.site.heading(link, delve.state.area)})"
            found.append(Problem(Target("exit", exit_id, name), doors.SUBJECT, tags, link))
    return found


def solve(delve: Delve, thing: Feature | Link, hero: Hero) -> None:
    if isinstance(thing, Link):
        doors.throw_open(delve, thing)
    else:
        features.overcome(delve, thing, hero)
