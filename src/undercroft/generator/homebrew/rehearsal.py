"""Forces scenes into real adventures, so that each can be read, proved and played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from undercroft.adventure.model import Adventure
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.generator.assembly.building import build
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.figures import finished
from undercroft.generator.making import draft
from undercroft.generator.options import Options
from undercroft.generator.planning.design import Design
from undercroft.generator.planning.dungeon import BareDungeon

_ROOMS = 24
_ATTEMPTS = 12
_SCARCEST_FIRST = ("finale", "court", "haunting", "guardian")


class Rehearsal(NamedTuple):
    cards: list[SceneCard]
    """Those that appear here and in no earlier rehearsal."""
    design: Design
    dungeon: BareDungeon
    content: ThemeContent

    def adventure(self, rules: Ruleset) -> Adventure:
        context = BuildContext(self.design, self.dungeon, self.content, rules)
        return finished(build(context), rules, context.briefs)


def rehearsals(
    content: ThemeContent, cards: Sequence[SceneCard], rules: Ruleset, seed: str = ""
) -> Iterator[Rehearsal]:
    """As few designs as hold all of `cards`. One that can stand nowhere is in none of them."""
    waiting = sorted(cards, key=lambda card: card.scene.kind not in _SCARCEST_FIRST)
    misses = 0
    while waiting:
        options = _options(waiting, f"{seed}{waiting[0].id}/{misses}", content)
        design, dungeon = draft(options, rules, content, insisted=waiting)
        placings = [placing for _, placing in design.placings()] + design.wayside
        placings += (placing for storey in design.storeys.values() for placing in storey.wanderers)
        placed = {placing.scene for placing in placings}
        misses = 0 if waiting[0].id in placed else misses + 1
        if fresh := [card for card in waiting if card.id in placed]:
            yield Rehearsal(fresh, design, dungeon, content)
        if misses == _ATTEMPTS:
            misses = 0
            del waiting[0]
        waiting = [card for card in waiting if card.id not in placed]


def _options(waiting: Sequence[SceneCard], seed: str, content: ThemeContent) -> Options:
    card, scene = waiting[0], waiting[0].scene
    few = scene.kind == "finale" and all(c.scene.kind != "room" for c in waiting)
    terrain = scene.terrain or (card.room.terrain if card.room else None)
    echoes = scene.group and scene.group.echo  # It needs a fight that every party meets first.
    floors = {"guardian": 4, "haunting": 2}.get(scene.kind, 1)
    return Options(
        seed=seed,
        theme=content.name,
        layout="caves" if terrain else "spiral" if echoes else "rooms",
        rooms=_ROOMS // (3 if few else floors),
        floors=floors,
    )
