"""What a story needs if it is to be one situation that can be understood and changed."""

from collections.abc import Iterator

from undercroft.content import slots
from undercroft.content.packs import Pack
from undercroft.content.stories import StoryEntry

_SITUATION_WORDS = 100


def advice_on_story(pack: Pack, story: StoryEntry) -> Iterator[tuple[str, str]]:
    rooms = pack.rooms_of(story.id).values()
    core = [scene for scene in rooms if not scene.extra]
    items = {**story.item, **{name: item for scene in rooms for name, item in scene.item.items()}}
    wanted = {cue.target for scene in rooms for cue in scene.cues if cue.verb == "have"}
    useful = [name for name, item in items.items() if item.trait or name in wanted]
    witnesses = [scene for scene in core if "evidence" in scene.verbs and scene.at != "last"]
    changed = {flag for scene in rooms for flag in scene.when}
    last = next(scene for scene in rooms if scene.at == "last")
    for key in ("shape", "tone", "situation"):
        if not getattr(story, key):
            yield key, "this is missing. Add it."
    if len(story.situation.split()) > _SITUATION_WORDS:
        yield "situation", f"cut it to {_SITUATION_WORDS} words, so that a referee can take it in."
    for key, what, has, least in (
        ("truth", "truths that can be drawn", len(story.drawable), 2),
        ("truth", "conclusions to choose among", len(story.truth), 3),
        ("who", "members of the cast", len(story.who), 3),
        ("", "core rooms", len(core), 5),
        ("evidence", "core rooms with evidence before the last", len(witnesses), 3),
        ("clock", "steps of the clock", len({step.id for step in story.clock}), 3),
        ("endings", "ranks of ending", len({ending.rank for ending in story.endings}), 3),
        ("", "things that are of use in play", len(useful), 2),
    ):
        if has < least:
            yield key, f"it has {has} {what}. Give it {least} or more."
    for hook in story.hooks:
        if "pay you" in hook and not {"fee", "price"}.intersection(slots.named_in(hook)):
            yield "hooks", "someone promises to pay, and names no sum. Put {fee} in it."
    for step in story.clock:
        if not step.then and step.id not in changed:
            yield "clock", f"{step.id!r} changes nothing. Give it `then`, or a room a `when`."
    for name, truth in story.truth.items():
        if not truth.wrong and story.drawable != [name]:
            yield f"truth.{name}", "say what it costs to conclude this wrongly, with `wrong`."
    if "secret" not in last.verbs and "solved" not in last.when:
        yield "", "the truth changes nothing in the last room. Give a try there the need `secret`."
