"""What a story with truths can name, and the faults of one that names what it lacks."""

from collections.abc import Collection, Iterator

from undercroft import english
from undercroft.adventure.story import MISTAKEN
from undercroft.content.entries import leaves
from undercroft.content.packs import Pack
from undercroft.content.scenes import Scene
from undercroft.content.shorthand import Cue
from undercroft.content.stories import SOLVED, StoryEntry

Found = Iterator[tuple[str, str]]

_IN_A_ROOM = ("treasure", "tip", "map", "join", "company", "looked", "beaten rival chief", "clue")


def body_of(scene: Scene, part: str) -> str:
    """Which of a scene's groups is this member of the cast, if any is."""
    return next((s for s, g in scene.sides.items() if g.called.lower() == f"{{{part}}}"), "")


def is_person(scene: Scene, part: str) -> bool:
    """Whether this member of the cast is the one who can join the party there."""
    person = scene.person
    called = person and (person.called or (scene.group.called if scene.group else ""))
    return bool(called and called.lower() == f"{{{part}}}")


class StoryNames:
    def __init__(self, pack: Pack, story: StoryEntry) -> None:
        self.story, self.rooms = story, pack.rooms_of(story.id)
        scenes = self.rooms.values()
        effects = [leaf for key, leaf in leaves(story) if not key.endswith("needs")]
        effects += (leaf for s in scenes for key, leaf in s.leaves if not key.endswith("needs"))
        self.effects = {(leaf.verb, leaf.target) for leaf in effects if isinstance(leaf, Cue)}
        self.flags = {target for verb, target in self.effects if verb == "flag"}
        self.flags |= {SOLVED, MISTAKEN, *(step.id for step in story.clock)}
        self.items = {*story.item, *(name for scene in scenes for name in scene.item)}
        self.factions = [f.id for f in pack.factions.values() if story.id in f.stories]
        self.groups = {part for part in story.who if any(body_of(s, part) for s in scenes)}
        self.groups |= {name for name, scene in self.rooms.items() if scene.group}
        self.people = {part for part in story.who if any(is_person(s, part) for s in scenes)}
        self.features = {f"{name}.{f}" for name, s in self.rooms.items() for f in s.feature}
        words = [set(story.truth[name].words) for name in story.drawable]
        self.slots = {f"{name} room" for name in self.rooms} | set().union(*words)
        self.slots |= {"fee", "price"} if story.truth else set()

    def faults(self) -> Found:
        story = self.story
        for depth in ("entrance", "last"):
            if sum(scene.at == depth for scene in self.rooms.values()) != 1:
                yield "", f'it needs exactly one scene with at = "{depth}" in its file.'
        for key in ("question", "endings", "evidence"):
            if not getattr(story, key):
                yield key, "a story with truths needs this. Add it."
        if not story.drawable or len(story.truth) < 2:
            yield "truth", "it needs two truths or more, and one at least with a `secret`."
        if story.endings and (story.endings[-1].needs or story.endings[-1].rank == "best"):
            yield "endings", "the last is for any win, so it has no `needs` and is not the best."
        yield from self._truths()
        for part, member in story.who.items():
            if member.home_room:
                yield from _unknown(f"who.{part}.in", member.home_room, self.rooms)
            elif part not in self.groups | self.people:
                yield f"who.{part}", f'nobody is called "{{{part}}}". Call a group so, or add `in`.'
        if story.seal:
            yield from _unknown("seal.key", story.seal.key, self.items)
        for key, leaf in leaves(story):
            if isinstance(leaf, Cue):
                yield from self.cue(key, leaf, None)

    def _truths(self) -> Found:
        story = self.story
        core = (cue for scene in self.rooms.values() if not scene.extra for cue in scene.cues)
        given = {cue.target for cue in core if cue.verb == "evidence"}
        for name in sorted(story.evidence.keys() - given):
            yield "evidence", f"no room but an extra gives {name!r}. Add `evidence {name}` to one."
        for name in story.drawable:
            truth, key = story.truth[name], f"truth.{name}"
            for lacking in sorted(story.evidence.keys() ^ truth.evidence.keys()):
                yield f"{key}.evidence", f"{lacking!r} must be both here and in the story's list."
            for word in sorted({w for t in story.truth.values() for w in t.words} - {*truth.words}):
                yield f"{key}.words", f"another truth has words for {word!r}. Add them here too."
            open_ = set(story.truth) - {name}
            for piece in truth.evidence.values():
                open_ &= set(piece.also)
                for other in piece.also:
                    yield from _unknown(f"{key}.evidence", other, story.truth)
            if open_ and truth.evidence:
                yield key, f"no evidence tells it from {min(open_)!r}. Take that out of an `also`."

    def cue(self, key: str, cue: Cue, scene: Scene | None) -> Found:
        """`scene` is None for a cue of the story's own, such as one of its clock."""
        features = {*self.features, *(scene.feature if scene else ())}
        groups = {*self.groups, *(scene.sides if scene else ())}
        known: dict[str, Collection[str]] = {
            **dict.fromkeys(("have", "gain", "lose"), self.items),
            **dict.fromkeys(("reveal", "remove"), features),
            **dict.fromkeys(("done", "overcome"), features | groups),
            **dict.fromkeys(("fight", "dismiss", "send", "slain", "living", "unbeaten"), groups),
            **dict.fromkeys(("evidence", "knows"), self.story.evidence),
            **dict.fromkeys(("with", "leave"), self.people),
            "edge": {*features, *groups, *self.rooms, "finale"},
            "sway": {*groups, *self.factions, *(("faction", "rival faction") if scene else ())},
            "truth": self.story.drawable,
            "move": {*self.rooms, "entrance"},
            "close": {*self.rooms, "back"},
            "open": self.rooms,
        }
        if cue.verb in known and cue.target:
            yield from _unknown(key, cue.target, known[cue.verb])
        if cue.verb == "send":
            yield from _unknown(key, cue.how, self.rooms)
        if key.endswith("needs") and cue.verb in ("flag", "no"):
            yield from _unknown(key, cue.target, self.flags)
        if cue.verb == "have" and ("gain", cue.target) not in self.effects:
            yield key, f"nothing gives {cue.target!r}. Add `gain {cue.target}` somewhere."
        if not scene and (cue.verb in _IN_A_ROOM or (cue.verb == "leave" and not cue.target)):
            yield key, f"`{cue.verb}` needs a room. Move it into a scene's `when`."
        elif cue.verb in ("join", "company") and scene and not scene.person:
            yield key, f"`{cue.verb}` needs a [scene.person]. Add one."

    def room_faults(self, scene: Scene) -> Found:
        flags = [*scene.when, *(f for r in scene.rule.values() for f in (r.since, r.until) if f)]
        for flag in flags:
            yield from _unknown("when", flag, self.flags)
        for side, group in scene.sides.items():
            for room in group.round:
                yield from _unknown(f"{side}.round", room, self.rooms)
        if scene.extra and scene.at in ("entrance", "last"):
            yield "extra", "the first room and the last are always used. Take it out."
        if any(item.elsewhere for item in scene.item.values()):
            yield "item", "in a story, another room gives it with `gain`. Take `elsewhere` out."


def _unknown(key: str, name: str, known: Collection[str]) -> Found:
    if name not in known:
        cure = f"Use {english.listed(sorted(known), 'or')}." if known else "Add it."
        yield key, f"nothing here is called {name!r}. {cure}"
