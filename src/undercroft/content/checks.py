"""Faults that would stop a pack from being used: names that lead nowhere, scenes with no way on."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from undercroft import english
from undercroft.adventure.effects import Harm
from undercroft.content import bundled, slots
from undercroft.content.cures import nearest
from undercroft.content.entries import Entry, leaves
from undercroft.content.packs import Pack
from undercroft.content.scenes import FeatureEntry, GroupEntry, Scene
from undercroft.content.shorthand import Cue, read_tool
from undercroft.content.sources import Fault
from undercroft.content.stories import StoryEntry
from undercroft.content.story_names import StoryNames
from undercroft.content.themes import Theme

Found = Iterator[tuple[str, str]]
"""The key that is at fault, and the cure."""

_ROAMING = ("wanderer", "wayside")
_ROAMING_VERBS = {"say", "learn", "gain", "lose", "fight", "dismiss", "sway", "tip", "clue"}
_ROAMING_VERBS |= {"trait", "looked", "coins", "secret", "flag", "no"}
_OF_STORIES = (
    *("evidence", "send", "open", "unseal"),
    *("knows", "truth", "with", "slain", "living", "unbeaten"),
)


def faults_in(pack: Pack) -> list[Fault]:
    """Of form and of sense. The figures that only a rule set can read are not looked at."""
    found = list(pack.faults)

    def note(table: str, entry: str, faults: Found) -> None:
        found.extend(pack.fault(table, entry, key, cure) for key, cure in faults)

    for scene in pack.scenes.values() if pack.theme or not pack.ids("theme") else ():
        note("scene", scene.id, _scene(pack, scene))
    # The rest asks what the pack lacks, which may be just what was ill formed.
    if pack.faults:
        return found
    everywhere = cast_of(pack, ())
    if pack.theme:
        note("theme", "", _theme(pack))
        note("theme", "", _unknown_slots(pack.theme, {*everywhere, "title"}))
    for story in pack.stories.values():
        note("story", story.id, _story(pack, story))
    for faction in pack.factions.values():
        known = {*cast_of(pack, faction.stories), "faction", "chief"}
        known |= {"rival faction", "rival chief"}
        told = next((pack.stories[s] for s in faction.stories if s in pack.stories), None)
        known |= StoryNames(pack, told).slots if told and told.truth else set()
        note("faction", faction.id, _unknown_slots(faction, known))
        note("faction", faction.id, _unknown("stories", faction.stories, pack.stories))
        if faction.leader:
            note(
                "faction",
                faction.id,
                _unknown("leader", [faction.leader], told.who if told else ()),
            )
        elif not faction.chief:
            found.append(pack.fault("faction", faction.id, "chief", "it has no chief. Name one."))
        elif not any(_holds_court(scene, faction.id) for scene in pack.scenes.values()):
            cure = f'it has no court. Add a scene of kind "court" with faction = "{faction.id}".'
            found.append(pack.fault("faction", faction.id, "", cure))
    for room in pack.rooms.values():
        note("room", room.id, _unknown_slots(room, everywhere))
    for mystery in pack.mysteries.values():
        note("mystery", mystery.id, _unknown_slots(mystery, everywhere))
        note("mystery", mystery.id, _unknown("id", [mystery.id], pack.scenes))
    for item in pack.items.values():
        note("item", item.id, _unknown_slots(item, ()))
    for folk, names in pack.names.items():
        note("names", folk, ((f"{folk}.{key}", cure) for key, cure in _unknown_slots(names, ())))
    for tool in (*(pack.theme.tools if pack.theme else ()), *pack.words.get("tools", ())):
        if read_tool(tool)[1] is None:
            cure = f"{tool[:60]!r} should end with a trait in brackets, as in 'a mallet (hammer)'."
            found.append(
                pack.fault(*(("theme", "") if pack.theme else ("words", "tools")), "tools", cure)
            )
    for table in pack.words:
        note("words", table, _table(pack, table))
    return found


def own_tables(pack: Pack) -> list[str]:
    """The tables that its scenes can roll on. The rest hold the generator's stock phrases."""
    return [table for table in pack.words if table not in _stock_tables()]


def _table(pack: Pack, table: str) -> Found:
    stock = _stock_tables()
    known = {slot for phrase in stock.get(table, ()) for slot in slots.named_in(phrase)}
    if table in (*slots.PLACE, *slots.CREATURES, "person", *cast_of(pack, ())):
        yield table, "a slot has this name already. Choose another."
    elif table not in stock and not any(table in s.slots for s in pack.scenes.values()):
        yield table, f"no scene rolls on it. {nearest(table, stock, f'Write {{{table}}} in one.')}"
    for phrase in pack.words[table]:
        yield from _bad_slots(table, phrase, known)
        if not phrase:
            yield table, "one entry is empty. Drop it."


def cast_of(pack: Pack, stories: Collection[str]) -> set[str]:
    """The parts that are cast in all of these stories, or in all of the pack's."""
    told = [s for s in pack.stories.values() if s.id in stories or not (stories or s.theme)]
    casts = [{*s.parts, *(theme.cast if (theme := _theme_of(pack, s)) else ())} for s in told]
    common = set.intersection(*casts) if casts else set()
    return {*slots.CAST, *slots.SETTING, *(pack.theme.cast if pack.theme else ()), *common}


def _theme_of(pack: Pack, story: StoryEntry) -> Theme | None:
    return bundled.heading(story.theme) if story.theme in bundled.theme_names() else pack.theme


def _holds_court(scene: Scene, faction: str) -> bool:
    return scene.kind == "court" and scene.group is not None and scene.group.faction == faction


def _unknown(key: str, names: Collection[str], known: Collection[str]) -> Found:
    for name in names:
        if name not in known:
            cure = f"Use {english.listed(sorted(known), 'or')}." if known else "Add it."
            yield key, f"nothing here is called {name!r}. {cure}"


def _bad_slots(key: str, text: str, known: Collection[str]) -> Found:
    if slots.has_stray_brace(text):
        yield key, "a brace is not closed. Write slots as {name}."
    for slot in slots.named_in(text):
        if slot == "/" and slot not in known:
            yield key, "{one/many} needs a group to agree with. Write the one word."
        elif slot not in known:
            choices = ", ".join(f"{{{name}}}" for name in sorted(known) if name != "/")
            cure = f"Use one of {choices}." if choices else "Take the braces out."
            yield key, f"there is no slot {{{slot[:60]}}} here. {cure}"


def _unknown_slots(entry: Entry, known: Collection[str]) -> Found:
    for key, text in leaves(entry):
        if isinstance(text, str) or text.verb in ("say", "learn"):
            plain = key.startswith(("cast.", "chief")) or re.fullmatch(r"who\..*\.name", key)
            words = text if isinstance(text, str) else text.target
            yield from _bad_slots(key, words, () if plain else known)


def _theme(pack: Pack) -> Found:
    assert pack.theme
    if not pack.stories:
        yield "", "it has no story. Add a [[story]]."
    for purpose in pack.theme.purposes[1:]:
        if not any(story.purpose == purpose for story in pack.stories.values()):
            yield "purposes", f'no story has purpose = "{purpose}". Add one.'
    rooms = [s for s in pack.scenes.values() if s.room in pack.rooms and not s.stories]
    quiet = {pack.rooms[s.room or ""].zone for s in rooms if not s.encounters}
    if "entrance" not in quiet or len(quiet) < 2:
        yield "", "it needs a quiet scene for an entrance, and one for another room. Add them."


def _story(pack: Pack, story: StoryEntry) -> Found:
    theme = _theme_of(pack, story)
    if not theme or bool(pack.theme) == bool(story.theme) or (story.theme and not story.truth):
        cure = f"with truths may name one of ours: {english.listed(bundled.theme_names(), 'or')}"
        yield "theme", f"a story needs a [theme] in its pack. If there is none, a story {cure}."
        return
    cast = {*theme.cast, *story.parts, *slots.SETTING}
    for part in slots.CAST:
        if part not in cast:
            yield "cast", f"nobody is cast as `{part}`. Add it here or to the theme's cast."
    names = StoryNames(pack, story)
    yield from _unknown_slots(story, {*cast, "title", "goal room", *names.slots})
    if any(set(slots.named_in(title)) - cast for title in story.titles):
        yield "titles", "a title may name the cast alone. Take the other slot out."
    yield from _unknown("purpose", [story.purpose] if story.purpose else [], theme.purposes)
    if (story.purpose or theme.purposes[0]) == "random" and not story.madness:
        yield "madness", "a mad builder's madness has a source. Say what it was."
    for key, entries in (("clock", story.clock), ("endings", story.endings)):
        for name, count in Counter(entry.id for entry in entries).items():
            if count > 1:
                yield key, f"{count} of these have the id {name[:60]!r}. Give each its own."
    if story.truth:
        yield from names.faults()
        return
    for key in ("since", "secret", "ending"):
        if not getattr(story, key):
            yield key, "this is missing. Add it, or give the story truths."
    if len(story.clues) < 3:
        yield "clues", "it needs three or more. Add some, or give the story truths."
    told = [s for s in pack.scenes.values() if not s.stories or story.id in s.stories]
    for kind in ("combat", "skill", "roleplay"):
        if not any(scene.finale == kind for scene in told):
            yield "", f'it has no {kind} finale. Add a scene with finale = "{kind}".'
    sides = [f for f in pack.factions.values() if not f.stories or story.id in f.stories]
    if len(sides) < 2 or not any(faction.bargains for faction in sides):
        yield "", "it needs two factions, one of which bargains. Add a [[faction]]."


def _scene(pack: Pack, scene: Scene) -> Found:
    known = {*cast_of(pack, scene.stories), *slots.PLACE, *own_tables(pack)}
    story = pack.stories.get(scene.stories[0]) if scene.at and scene.stories else None
    names = StoryNames(pack, story) if story else None
    if scene.at and not (story and story.truth):
        if not pack.faults:
            yield "at", "it needs one [[story]], with truths, in the same file. Add it."
        return
    known |= names.slots if names else set()
    for side, group in scene.sides.items():
        prefix = "rival " if side == "rivals" else ""
        known |= {prefix + slot for slot in slots.CREATURES} | {"/"}
        if not group.called and scene.kind != "court":
            known.remove(prefix + "name")
        yield from _group(pack, scene, side, group, prefix)
    known |= {f"{name} room" for name, item in scene.item.items() if item.elsewhere}
    known |= {"echo room"} if scene.group and scene.group.echo else set()
    known |= {"person"} if scene.person else set()
    known |= {"tip room"} if "tip" in scene.verbs else set()
    for key, text in scene.texts():
        plain = key in ("name", "sense") or key.endswith(".called")
        yield from _bad_slots(key, text, cast_of(pack, scene.stories) if plain else known)
    yield from _unknown("room", [scene.room] if scene.room else [], pack.ids("room"))
    yield from _unknown("stories", scene.stories, pack.ids("story"))
    yield from _unknown("themes", scene.themes, {pack.id, *bundled.theme_names()})
    for key, leaf in scene.leaves:
        if isinstance(leaf, Cue):
            yield from names.cue(key, leaf, scene) if names else _cue(scene, key, leaf)
    for name, feature in scene.feature.items():
        yield from _feature(scene, name, feature)
    if scene.person and not (scene.person.called or (scene.group and scene.group.called)):
        yield "person.called", 'the person has no name. Add called = "she" or "he".'
    yield from _shape(scene)
    yield from names.room_faults(scene) if names else ()


def _shape(scene: Scene) -> Found:
    kind = scene.kind
    goals = [feature for feature in scene.feature.values() if feature.kind == "goal"]
    if len(goals) != (kind == "finale"):
        yield "", 'a finale has one feature of kind "goal", and no other scene has any.'
    for key in {
        "room": ("room", "text"),
        "finale": ("finale", "name", "text"),
        "story": ("name", "text"),
    }.get(kind, ()):
        if not getattr(scene, key):
            yield key, f"a {kind} scene needs this. Add it."
    if scene.finale and scene.finale not in scene.encounters:
        yield "group", "a combat finale's group needs `why`, and a roleplay finale's `parley`."
    if kind in ("court", "guardian", *_ROAMING) and not scene.group:
        yield "group", f"a {kind} scene needs a [scene.group]. Add one."
    if scene.rivals and not scene.group:
        yield "rivals", "rivals need a [scene.group] to face. Add one."
    if kind in _ROAMING and (scene.feature or scene.rivals or scene.person or scene.on):
        yield "", f"a {kind} scene has no room, so it holds a group alone. Take the rest out."
    if kind in _ROAMING and (scene.verbs - _ROAMING_VERBS or "here" in scene.slots):
        yield "", f"a {kind} scene cannot use {{here}} or an effect on a room. Take it out."
    hides = any(feature.stash or feature.conceals for feature in scene.feature.values())
    if kind == "cache" and (scene.encounters or not hides):
        yield "", "a cache is a feature with `stash` or `conceals`, and no encounter."
    if scene.tip and "here" not in slots.named_in(scene.tip):
        yield "tip", "a tip is heard elsewhere, so it must say where. Put {here} in it."


def _group(pack: Pack, scene: Scene, side: str, group: GroupEntry, prefix: str) -> Found:
    yield from _unknown(
        f"{side}.faction", [group.faction] if group.faction else [], pack.ids("faction")
    )
    if not group.folk and not group.faction:
        yield side, "say what they are, with `folk` or `faction`."
    if not group.why and not group.parley:
        yield side, "give it `why` if it is a fight, `parley` if it is a conversation, or both."
    if prefix + "others" in scene.slots and group.number != "several":
        yield side, f'{{{prefix}others}} needs number = "several".'
    if group.round and not scene.at:
        yield f"{side}.round", "only a story's own rooms have names to patrol. Take it out."
    if group.attack and " with " not in f" {group.attack} ":
        yield f"{side}.attack", "write a verb and a weapon, as in 'clubs with a leg iron'."
    if (
        group.hidden
        and not scene.at
        and Cue("fight", side) not in {Cue(c.verb, c.target) for c in scene.cues}
    ):
        yield side, "a hidden group needs a `fight` effect to bring it on. Add one."


def _feature(scene: Scene, name: str, feature: FeatureEntry) -> Found:
    key = f"feature.{name}"
    if name in ("group", "rivals", "finale", "person") or name in scene.item:
        yield key, f"the name {name!r} is taken. Choose another."
    earlier = list(scene.feature)[: list(scene.feature).index(name)]
    yield from _unknown(key, [feature.after] if feature.after else [], [*earlier, *scene.sides])
    if feature.after in scene.feature and not _sure(scene.feature[feature.after]):
        yield key, f"it comes after {feature.after!r}, which needs a try that cannot fail."
    if (feature.bars or feature.kind == "goal") and not _sure(feature):
        yield (
            key,
            'it needs a way on for anyone: a try with no needs, and no test or ends="always".',
        )
    if (feature.bars or feature.kind == "goal") and feature.hidden:
        yield key, f"a {feature.kind} cannot be hidden. Use `after`, or take `hidden` out."
    if feature.kind == "trap":
        safe = (w for w in feature.tries.values() if not any(isinstance(s, Harm) for s in w.then))
        if not any(way.sure and not way.test for way in safe):
            yield key, "a trap needs a way round with no test, needs or harm. Add a try."
        for field in ("seen", "closer", "sprung"):
            if not getattr(feature, field):
                yield key, f"a trap needs `{field}`. Add it."
    elif feature.sprung:
        yield key, 'only a trap is sprung. Add kind = "trap".'
    if feature.hoard and not feature.stash:
        yield key, "a hoard needs a `stash`, which says where it lies. Add one."
    if (
        feature.reward
        and not (feature.tries or scene.at)
        and Cue("overcome", name) not in scene.cues
    ):
        yield key, "nothing can win its reward. Add a try, or use `search`."


def _sure(feature: FeatureEntry) -> bool:
    return any(way.sure for way in feature.tries.values())


def _cue(scene: Scene, key: str, cue: Cue) -> Found:
    things = [*scene.feature, *scene.sides]
    targets: dict[str, Collection[str]] = {
        "have": scene.item,
        "gain": scene.item,
        "lose": scene.item,
        "reveal": scene.feature,
        "remove": scene.feature,
        "move": ["entrance"],
        "close": ["back"],
        "done": things,
        "overcome": things,
        "edge": [*things, "finale", "court"],
        "fight": scene.sides,
        "dismiss": scene.sides,
        "sway": [*scene.sides, "faction", "rival faction"],
    }
    if cue.verb in _OF_STORIES:
        yield key, f"`{cue.verb}` is for a story's own scenes, which have `at`. Take it out."
    if cue.verb in targets and cue.target:
        yield from _unknown(key, [cue.target], targets[cue.verb])
    if cue.verb in ("join", "leave", "company") and not scene.person:
        yield key, f"`{cue.verb}` needs a [scene.person]. Add one."
    if key.endswith("needs") and cue.verb in ("flag", "no"):
        effects = (leaf for place, leaf in scene.leaves if not place.endswith("needs"))
        if Cue("flag", cue.target) not in effects:
            yield key, f"nothing sets this flag. Add the effect `flag {cue.target}`."
    if cue.verb == "have" and cue.target in scene.item:
        given = scene.item[cue.target].elsewhere or Cue("gain", cue.target) in scene.cues
        if not given:
            yield key, f"nothing gives {cue.target!r}. Add `gain`, or elsewhere = true."


def _stock_tables() -> dict[str, tuple[str, ...]]:
    """With the two that only a pack gives: without them, a strong group leaves its own signs."""
    return {"bad-signs": (), "dire-signs": (), **bundled.load(bundled.SHARED).words}
