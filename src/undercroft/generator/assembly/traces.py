"""Ties into a story the rooms that it has borrowed from its theme."""

from collections.abc import Mapping

from undercroft.adventure import mentions
from undercroft.adventure.contents import Change
from undercroft.adventure.places import Area
from undercroft.generator.assembly.context import BuildContext


def with_traces(context: BuildContext, areas: Mapping[str, Area]) -> dict[str, Area]:
    """Each shows that the story's people have been by, or changes with its clock.

    No trace is used twice. A room from a user's pack stays as they wrote it.
    """
    story, content, traced = context.story, context.content, dict(areas)
    if story is None:
        return traced
    theirs, stream = {card.id for card in content.added_cards()}, context.stream("traces")
    borrowed = stream.shuffled(
        area
        for area in areas.values()
        if area.scenes
        and context.dungeon.is_room(area.id)
        and not any(card in theirs or content.cards[card].scene.stories for card in area.scenes)
    )
    # One that has been given a chest or a secret door's sign has enough to read out already.
    borrowed.sort(key=lambda area: len(context.design.rooms[area.id].placings))
    traces = [("", text) for text in stream.shuffled(story.traces)]
    traces += ((step.id, step.trace) for step in story.clock if step.trace)
    for area, (step, trace) in zip(borrowed, traces, strict=False):
        text = mentions.capital(context.fill(trace))
        changes: dict[str, object] = {
            "read_aloud": f"{area.read_aloud} {text}",
            "afterwards": area.afterwards and f"{area.afterwards} {text}",
        }
        if step:
            changes = {"changes": (*area.changes, Change(flag=step, text=text))}
        traced[area.id] = area.model_copy(update=changes)
    return traced
