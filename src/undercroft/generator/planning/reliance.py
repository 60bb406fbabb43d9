"""Which of a story's rooms the others, its clock and its endings cannot well do without."""

from collections.abc import Iterable, Iterator, Mapping

from undercroft.content import slots
from undercroft.content.scenes import Depth, Scene
from undercroft.content.shorthand import Cue
from undercroft.content.stories import StoryEntry
from undercroft.content.story_names import body_of, is_person
from undercroft.content.theme_content import ThemeContent
from undercroft.engine.caching import cached_by_identity
from undercroft.generator.planning.holdings import has_chest

_DEPTHS: dict[Depth, float] = {
    "entrance": 0,
    "early": 0.25,
    "middle": 0.55,
    "late": 0.85,
    "last": 1,
}
_AHEAD = 0.15
"""How much sooner than the room that needs it a thing is given, of the whole adventure."""
_GIVEN_BY = {"have": "gain", "flag": "flag", "no": "flag"}


def reliance_of(content: ThemeContent, story: str) -> "Reliance":
    known = _known(content)
    if story not in known:
        scenes = (card.scene for card in content.story_cards(story))
        known[story] = Reliance(content.stories.get(story), scenes)
    return known[story]


@cached_by_identity
def _known(content: ThemeContent) -> dict[str, "Reliance"]:
    return {}


class Reliance:
    """Rooms go by what their story calls them."""

    def __init__(self, story: StoryEntry | None, scenes: Iterable[Scene]) -> None:
        self.scenes: Mapping[str, Scene] = {scene.local: scene for scene in scenes}
        self._givers: dict[tuple[str, str], list[str]] = {}
        for name, scene in self.scenes.items():
            for cue in dict.fromkeys(_cues(scene, needs=False)):
                self._givers.setdefault((cue.verb, cue.target), []).append(name)
        self.suppliers = {
            name: list(self._supplying(_cues(scene, needs=True), name))
            for name, scene in self.scenes.items()
        }
        """For each room, those that give the things, people and flags that its tries need."""
        self.users: dict[str, list[str]] = {name: [] for name in self.scenes}
        for name, suppliers in self.suppliers.items():
            for supplier in suppliers:
                self.users[supplier].append(name)
        self._plot = list(self._of_the_plot(story)) if story else []
        chests = [name for name, scene in self.scenes.items() if scene.pays and has_chest(scene)]
        self._chest = sorted(chests, key=lambda name: self.scenes[name].extra)[:1]

    def depth(self, scene: Scene) -> float:
        """Where it belongs, from 0 to 1. An extra room comes before any that needs it."""
        if not scene.extra or not (users := self.users.get(scene.local)):
            return _DEPTHS[scene.at or "middle"]
        sooner = [_DEPTHS[self.scenes[user].at or "middle"] - _AHEAD for user in users]
        return max(0, min(_DEPTHS[scene.at or "middle"], *sooner))

    def wanted(self, placed: Iterable[str]) -> list[str]:
        """The rooms that are relied on, most first, given those that are `placed`."""
        supplying = (supplier for name in placed for supplier in self.suppliers.get(name, ()))
        return list(dict.fromkeys((*self._plot, *supplying, *self._chest)))

    def _of_the_plot(self, story: StoryEntry) -> Iterator[str]:
        for ending in story.endings:
            yield from self._supplying(ending.needs) if ending.rank == "best" else ()
        for step in story.clock:
            for cue in step.then:
                if isinstance(cue, Cue) and cue.verb == "send":
                    bodies = (n for n, scene in self.scenes.items() if body_of(scene, cue.target))
                    yield from (next(bodies, cue.target), cue.how)
        for step in story.clock:
            named = (slot.removesuffix(" room") for slot in slots.named_in(step.text))
            yield from (name for name in named if name in self.scenes)
            yield from self._supplying(step.needs)

    def _supplying(self, needs: Iterable[Cue], user: str = "") -> Iterator[str]:
        """One room for each need: a core one, if any will do."""
        for cue in dict.fromkeys(needs):
            givers = self._givers.get((_GIVEN_BY.get(cue.verb, ""), cue.target), [])
            if cue.verb == "with":
                givers = [n for n, scene in self.scenes.items() if is_person(scene, cue.target)]
            if givers and user not in givers and not (user and cue.verb == "no"):
                yield min(givers, key=lambda name: self.scenes[name].extra)


def _cues(scene: Scene, *, needs: bool) -> Iterator[Cue]:
    for key, leaf in scene.leaves:
        if isinstance(leaf, Cue) and key.endswith("needs") == needs:
            yield leaf
