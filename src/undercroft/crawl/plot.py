"""What is worked out once about a site's story, for all the games that are played on it."""

from msgspec import Struct

from undercroft.adventure.contents import Change, Group
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep, Conclusion
from undercroft.engine.caching import cached_by_identity


class Plot(Struct, frozen=True):
    steps: list[ClockStep]
    changes: dict[str, list[tuple[str, Change]]]
    """By flag, each with its area."""
    patrols: list[Group]
    answerers: list[Group]
    answers: dict[str, Conclusion]
    """By the id that players see. They are in the order of their words, which tells nothing."""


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
    )
