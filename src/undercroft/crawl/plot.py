"""What is worked out once about a site's story, for all the games that are played on it."""

from collections.abc import Iterable

from msgspec import Struct

from undercroft.adventure.contents import Change, Group
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep, Conclusion, Story
from undercroft.engine.caching import cached_by_identity

Deed = tuple[str, str]
"""An effect's verb, and the id that it acts on."""


class Aims(Struct, frozen=True):
    """What the best ending needs, and what would lose it."""

    sought: frozenset[Deed] = frozenset()
    shunned: frozenset[Deed] = frozenset()


class Plot(Struct, frozen=True):
    steps: list[ClockStep]
    changes: dict[str, list[tuple[str, Change]]]
    """By flag, each with its area."""
    patrols: list[Group]
    answerers: list[Group]
    answers: dict[str, Conclusion]
    """By the id that players see. They are in the order of their words, which tells nothing."""
    aims: Aims


@cached_by_identity
def plot_of(site: Site) -> Plot:
    story, changes = site.adventure.story, dict[str, list[tuple[str, Change]]]()
    for area in site.adventure.areas:
        for change in area.changes:
            changes.setdefault(change.flag, []).append((area.id, change))
    residents = [group for area in site.adventure.areas for group in area.groups]
    conclusions = sorted(story.conclusions, key=lambda conclusion: conclusion.text.casefold())
    return Plot(
        story.steps,
        changes,
        [group for group in site.groups.values() if group.round],
        [group for group in residents if group.answers],
        {f"answer-{n}": conclusion for n, conclusion in enumerate(conclusions, 1)},
        _aims(story),
    )


def _aims(story: Story) -> Aims:
    place = next((n for n, ending in enumerate(story.endings) if ending.rank == "best"), None)
    if place is None or not (needs := story.endings[place].needs):
        return Aims()
    sooner = {flag for end in story.endings[:place] if end.needs for flag in end.needs.flags}
    return Aims(
        frozenset(
            (*_each("flag", needs.flags), *_each("join", needs.people), *_each("gain", needs.items))
        ),
        frozenset(
            (
                *_each("flag", {*needs.unless, *sooner} - set(needs.flags)),
                *_each("leave", needs.people),
                *_each("lose", needs.items),
            )
        ),
    )


def _each(verb: str, things: Iterable[str]) -> list[Deed]:
    return [(verb, thing) for thing in things]
