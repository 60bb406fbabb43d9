"""What is worked out once about a site's story, for all the games that are played on it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Change, Group
from undercroft.adventure.site import Site, effects_in
from undercroft.adventure.story import ClockStep, Conclusion
from undercroft.engine.caching import cached_by_identity

Deed = tuple[str, str]
"""An effect's verb, and the id that it acts on."""


class Aims(Struct, frozen=True):
    """What the best ending needs, and what would lose it."""

    sought: frozenset[Deed] = frozenset()
    shunned: frozenset[Deed] = frozenset()
    weighty: frozenset[Deed] = frozenset()
    """All that any ending turns on."""
    places: tuple[tuple[str, str], ...] = ()
    """Each flag that is sought, with an area short of the goal where it can be set."""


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
        _aims(site),
    )


def _aims(site: Site) -> Aims:
    endings = site.adventure.story.endings
    place = next((n for n, ending in enumerate(endings) if ending.rank == "best"), None)
    if place is None or not (needs := endings[place].needs):
        return Aims()
    sooner = {flag for end in endings[:place] if end.needs for flag in end.needs.flags}
    sought = (
        *_each("flag", needs.flags),
        *_each("join", needs.people),
        *_each("gain", needs.items),
    )
    shunned = (
        *_each("flag", {*needs.unless, *sooner} - set(needs.flags)),
        *_each("leave", needs.people),
        *_each("lose", needs.items),
    )
    named = (f for end in endings if end.needs for f in (*end.needs.flags, *end.needs.unless))
    places = (
        (flag, area.id)
        for area in site.adventure.areas
        if area.id != site.adventure.goal
        for effects in effects_in(area)
        for verb, flag in deeds_in(effects)
        if verb == "flag" and flag in needs.flags
    )
    return Aims(frozenset(sought), frozenset(shunned), frozenset(_each("flag", named)), (*places,))


def _each(verb: str, things: Iterable[str]) -> list[Deed]:
    return [(verb, thing) for thing in things]


def deeds_in(effects: fx.Effects) -> Iterator[Deed]:
    for effect in effects:
        if isinstance(effect, fx.SetFlag):
            yield effect.do, effect.flag
        elif isinstance(effect, fx.Join | fx.Leave):
            yield effect.do, effect.person
        elif isinstance(effect, fx.Gain | fx.Lose):
            yield from ((effect.do, item) for item in effect.items)
