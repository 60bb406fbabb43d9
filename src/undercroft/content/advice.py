"""What would make a sound pack read better. None of it stops the pack from being used."""

import re
from collections import Counter
from collections.abc import Iterator

from undercroft.content.checks import Found
from undercroft.content.entries import leaves
from undercroft.content.packs import Pack
from undercroft.content.scenes import Scene
from undercroft.content.shorthand import Cue
from undercroft.content.sources import Fault

QUIET_WORDS = 30
LAID_OVER_WORDS = 28
WHOLE_WORDS = 55
CACHE_WORDS = 12

_SENTENCES = {
    *("text", "notes", "tip", "ending", "seen", "closer", "secret", "conceals", "warning"),
    *("greeting", "origin", "madness", "since", "hooks", "task", "rumours", "lies", "quarrel"),
    *("passages", "blurb", "arrival", "truth"),
}
_PHRASES = {
    *("sense", "stash", "want", "reason", "feeling", "sound", "signs", "thing"),
    *("doors", "seals", "keys", "goods"),
}
_SENTENCE = re.compile(r"[“‘]?[^a-z].*[.!?…][”’]?")


def advice_on(pack: Pack) -> list[Fault]:
    tables = {"story": pack.stories, "faction": pack.factions, "room": pack.rooms}
    found = [
        pack.fault(table, entry.id, key, cure)
        for table, entries in tables.items()
        for entry in entries.values()  # type: ignore[attr-defined]
        for key, cure in _wording(leaves(entry))
    ]
    if pack.theme:
        found += [pack.fault("theme", "", k, c) for k, c in _wording(leaves(pack.theme))]
    for scene in pack.scenes.values():
        cures = (*_wording(iter(scene.leaves)), *_scene(pack, scene))
        found += [pack.fault("scene", scene.id, key, cure) for key, cure in cures]
    return found


def gaps_in(pack: Pack) -> list[str]:
    """What a theme lacks of the variety that keeps two adventures from reading alike."""
    theme = pack.theme
    if not theme:
        return []
    scenes = pack.scenes.values()
    per_room = Counter(scene.room for scene in scenes if scene.room)
    full = [room for room in pack.rooms.values() if per_room[room.id] >= 3]
    kinds = Counter(scene.kind for scene in scenes)
    stories = pack.stories.values()
    counts = {
        "kinds of room with three scenes": (len(full), 25),
        "such kinds of entrance": (sum(room.zone == "entrance" for room in full), 2),
        "such kinds of inner room": (sum(room.zone == "inner" for room in full), 6),
        "quiet room scenes": (
            sum(bool(s.room) and not (s.encounters or s.alone) for s in scenes),
            36,
        ),
        "room scenes with creatures": (sum(bool(s.room and s.group) for s in scenes), 18),
        "stories": (len(stories), 3),
        "hooks in each story": (min(len(story.hooks) for story in stories), 2),
        "chapters in each story": (min(len(story.chapters) for story in stories), 3),
        "rumours and lies in each story": (min(len(s.rumours + s.lies) for s in stories), 4),
        "factions": (len(pack.factions), 4),
        "finales": (kinds["finale"], 6),
        "guardians": (kinds["guardian"], 2),
        "sentences on scale": (len(theme.scale), 3),
        "floor names": (len(theme.floors), 6),
        "passages": (len(theme.passages), 12),
        "doors": (len(theme.doors), 6),
        "seals": (len(theme.seals), 3),
        "keys": (len(theme.keys), 6),
        "goods": (len(theme.goods), 10),
    }
    return [f"{what}: {has} of {aim}" for what, (has, aim) in counts.items() if has < aim]


def _wording(found: Iterator[tuple[str, str | Cue]]) -> Found:
    for key, leaf in found:
        field = key.rpartition(".")[2]
        text = leaf if isinstance(leaf, str) else leaf.target
        spoken = isinstance(leaf, Cue) and leaf.verb in ("say", "learn")
        if isinstance(leaf, Cue) and not spoken:
            continue
        if (spoken or field in _SENTENCES) and not _SENTENCE.fullmatch(text):
            yield key, "write whole sentences here, with a capital and a full stop."
        elif not spoken and field in (*_PHRASES, "label") and text.endswith("."):
            yield key, "this goes inside a sentence. Take the full stop off."
        if '"' in text:
            yield key, "use “curly” quotation marks for speech."


def _scene(pack: Pack, scene: Scene) -> Found:
    if scene.kind == "cache":
        most = CACHE_WORDS
    elif scene.kind == "room" and not scene.encounters and not scene.alone:
        most = QUIET_WORDS
    else:
        most = WHOLE_WORDS if scene.room or scene.name else LAID_OVER_WORDS
    if scene.words > most:
        yield "text", f"{scene.words} words are read aloud here. Cut them to {most}."
    room = pack.rooms.get(scene.room or "")
    if (room or scene.name) and not scene.sense and not (room and room.sense):
        yield "sense", "say what can be seen, heard or smelt of it from next door."
    if (scene.barriers or scene.kind in ("finale", "guardian")) and not scene.tip:
        yield "tip", "add what someone elsewhere could tell the party about it."
    for side, group in scene.sides.items():
        if group.why and not group.reason:
            yield f"{side}.reason", "say why it fights."
        if group.parley and not (group.want and group.greeting and group.tries):
            yield side, "a conversation needs `want`, `greeting` and at least one try."
    for name, feature in scene.feature.items():
        if not feature.closer:
            yield f"feature.{name}.closer", "say what a closer look shows."
        if feature.hidden and not feature.seen:
            yield f"feature.{name}.seen", "say what is seen when it is found."
        if feature.after and not feature.seen and feature.kind != "goal":
            yield f"feature.{name}.seen", "say what is seen when its turn comes."
        if feature.bars and len(feature.tries) < 2:
            yield f"feature.{name}", "give it more than one way past."
    for tries in scene.tries:
        for label, way in tries.items():
            if way.test and not way.otherwise:
                yield f"try.{label}", "say what comes of failing, with `else`."
            if way.otherwise and not way.test:
                yield f"try.{label}", "it has no test, so `else` never happens."
