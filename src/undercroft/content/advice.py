"""What would make a sound pack read better. None of it stops the pack from being used."""

import re
from collections.abc import Iterator

from undercroft.content.checks import Found
from undercroft.content.entries import leaves
from undercroft.content.packs import Pack
from undercroft.content.scenes import GroupEntry, Scene, Try
from undercroft.content.shorthand import Cue
from undercroft.content.sources import Fault
from undercroft.content.story_advice import advice_on_story

ROOM_WORDS = 55
CACHE_WORDS = 12

_SENTENCES = {
    *("text", "notes", "tip", "ending", "seen", "closer", "secret", "conceals", "warning"),
    *("greeting", "origin", "madness", "since", "hooks", "task", "rumours", "lies", "quarrel"),
    *("passages", "blurb", "arrival", "truth", "situation", "claim", "knows", "sign", "abroad"),
    *("traces", "trace"),
}
_PHRASES = {
    *("sense", "stash", "want", "reason", "feeling", "sound", "signs", "thing"),
    *("doors", "seals", "keys", "goods", "hoard", "role", "manner", "when"),
}
_NO_PROSE = re.compile(r"^rule\..*\.since$|^evidence\.|\.words\.")
"""Keys that may share their last word with one of those."""
_PRICES = ("harm", "afflict", "spoil", "time", "lose", "camp", "delay")
_SHOWN = ("name", "text", "seen", "closer", "greeting")
_TOPIC = re.compile(r"^Ask (?:\w+ )?about the ([\w' ]+)$")
_ONE_OF_MANY = re.compile(r"\b(comes|stands|sits|lies|is) \{group\}|\{Group\} (is|has|comes) ")
_ERRAND = re.compile(r"^(?:Swear|Promise|Agree|Offer) to (?:bring (?:\w+ )?back|fetch|recover)\b")
_WANTED_FROM = re.compile(r"\bfrom \{[\w -]*(?:room|chief)\}")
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
    for story in (story for story in pack.stories.values() if story.truth):
        cures_ = advice_on_story(pack, story)
        found += [pack.fault("story", story.id, key, cure) for key, cure in cures_]
    for scene in pack.scenes.values():
        cures = (*_wording(iter(scene.leaves)), *_scene(pack, scene))
        found += [pack.fault("scene", scene.id, key, cure) for key, cure in cures]
    return found


def gaps_in(pack: Pack) -> list[str]:
    """What a theme lacks of the variety that keeps two adventures from reading alike."""
    theme = pack.theme
    if not theme:
        return []
    scenes = [scene for scene in pack.scenes.values() if not scene.stories]
    rooms = [scene for scene in scenes if scene.room]
    stories = [story for story in pack.stories.values() if story.truth]
    last = {scene.finale for scene in pack.scenes.values() if scene.at == "last"}
    counts = {
        "stories with truths": (len(stories), 4),
        "kinds of finale among them": (len(last), 3),
        "quiet rooms for any story": (sum(not scene.encounters for scene in rooms), 24),
        "rooms with a fight": (sum(scene.encounters == ("combat",) for scene in rooms), 8),
        "rooms with a test of skill": (sum(scene.encounters == ("skill",) for scene in rooms), 8),
        "rooms with a conversation": (sum("roleplay" in scene.encounters for scene in rooms), 8),
        "premade rooms in its own words": (len({s.premade for s in scenes if s.premade}), 36),
        "signs of a secret door": (
            sum(s.kind == "cache" and any(f.conceals for f in s.feature.values()) for s in scenes),
            3,
        ),
        "guardians": (sum(scene.kind == "guardian" for scene in scenes), 2),
        "wanderers": (sum(scene.kind == "wanderer" for scene in scenes), 3),
        "tools": (len(theme.tools), 6),
        "sentences on scale": (len(theme.scale), 3),
        "floor names": (len(theme.floors), 6),
        "passages": (len(theme.passages), 12),
        "doors": (len(theme.doors), 6),
        "seals": (len(theme.seals), 3),
        "keys": (len(theme.keys), 6),
        "goods": (len(theme.goods), 10),
    }
    return [f"{what}: {has} of {aim}" for what, (has, aim) in counts.items() if has < aim]


def _bars(group: GroupEntry) -> bool:
    return group.mood == "hostile" or (group.guards and group.mood == "neutral")


def _is_free(way: Try) -> bool:
    costs = (
        step.verb in ("lose", "fight") if isinstance(step, Cue) else step.do in _PRICES
        for step in way.then
    )
    return way.sure and not way.test and not any(costs)


def _takes_delivery(scene: Scene) -> bool:
    return not scene.verbs.isdisjoint(("have", "with"))


def _unheard_of(pack: Pack, scene: Scene, label: str) -> str:
    """What a try asks about, if neither the scene nor the hook could have put it in mind."""
    if not (topic := _TOPIC.search(label)):
        return ""
    stories = [pack.stories[story] for story in scene.stories if story in pack.stories]
    shown = [text for key, text in scene.texts() if key.rpartition(".")[2] in _SHOWN]
    shown += (text for story in stories for text in (*story.hooks, story.task, story.question))
    room = pack.rooms.get(scene.room or "")
    known = " ".join((*shown, room.name if room else "")).lower()
    return "" if any(word[:4] in known for word in topic[1].lower().split()) else f"the {topic[1]}"


def _wording(found: Iterator[tuple[str, str | Cue]]) -> Found:
    for key, leaf in found:
        field = "" if _NO_PROSE.search(key) else key.rpartition(".")[2]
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
    most = CACHE_WORDS if scene.kind == "cache" else ROOM_WORDS
    if scene.words > most:
        yield "text", f"{scene.words} words are read aloud here. Cut them to {most}."
    room = pack.rooms.get(scene.room or "")
    if (room or scene.name) and not scene.sense and not (room and room.sense):
        yield "sense", "say what can be seen, heard or smelt of it from next door."
    if (scene.barriers or scene.kind in ("finale", "guardian")) and not scene.tip:
        yield "tip", "add what someone elsewhere could tell the party about it."
    for side, group in scene.sides.items():
        if group.why and not (group.reason or scene.at):
            yield f"{side}.reason", "say why it fights."
        if re.match(r"that .*\b(should|shall|will|must|be)\b", group.want):
            yield f"{side}.want", "this follows “wants”, so name a thing, or begin with “to”."
        errand = _WANTED_FROM.search(group.want) or any(map(_ERRAND.match, group.tries))
        if errand and not _takes_delivery(scene):
            yield side, "it asks for something to be fetched. Make that an item, which a try needs."
        if group.number != "one" and _ONE_OF_MANY.search(f"{group.seen} {group.abroad}"):
            yield f"{side}.seen", "there may be several. Write the verb as {comes/come}."
        if (group.round or group.answers) and not group.abroad:
            yield f"{side}.abroad", "say how it is met away from its room."
        if scene.at and any(_is_free(way) for way in group.tries.values()) and _bars(group):
            yield side, "one try passes it for nothing. Give that a need, a test or a price."
        if group.parley and not ((group.want or scene.at) and group.greeting and group.tries):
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
            if not way.needs and (topic := _unheard_of(pack, scene, label)):
                yield f"try.{label}", f"nothing here shows {topic}. Give it `needs`, or show it."
            if way.test and not way.otherwise:
                yield f"try.{label}", "say what comes of failing, with `else`."
            if way.otherwise and not way.test:
                yield f"try.{label}", "it has no test, so `else` never happens."
