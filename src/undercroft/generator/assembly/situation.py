"""A story with truths, as it is in this adventure: its conclusions, cast, clock and endings."""

from collections.abc import Iterator

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Needs
from undercroft.adventure.story import (
    MISTAKEN,
    RACE,
    SECRET,
    CastMember,
    ClockStep,
    Conclusion,
    Ending,
    timed,
)
from undercroft.content.stories import SOLVED, StoryEntry
from undercroft.content.story_names import body_of, is_person
from undercroft.generator.assembly.expanding import ShorthandExpander
from undercroft.generator.planning.design import ABSENT, evidence_id

_MINUTES_A_ROOM = 9
"""That a careful party takes, if it does not rest. Tuning measures it for each adventure."""
_RESTS_A_FLOOR = 1


class Situation:
    """Its words and effects are read as the last room's, from which every name can be reached."""

    def __init__(self, entry: StoryEntry, expander: ShorthandExpander) -> None:
        self.entry, self.expander = entry, expander
        self.last, self.context = expander.placed, expander.context
        self.drawn = self.context.design.truth
        self.truth = entry.truth[self.drawn]

    def fields(self) -> dict[str, object]:
        """Those of the adventure's `Story`. The evidence goes into the context."""
        last, context = self.last, self.context
        context.clues[SECRET] = Clue(id=SECRET, text=last.told(self.truth.secret), kind="lore")
        context.clues.update((clue.id, clue) for clue in self._evidence())
        clock = self._clock()
        return {
            "shape": self.entry.shape,
            "situation": last.noted(self.entry.situation),
            "secret": last.noted(self.truth.secret),
            "question": last.told(self.entry.question),
            "conclusions": tuple(self._conclusions()),
            "truth": self.drawn,
            "cast": tuple(self._cast()),
            "clock": clock,
            "endings": tuple(self._endings([step.id for step in clock[-1:]])),
        }

    def _evidence(self) -> Iterator[Clue]:
        for name, thing in self.entry.evidence.items():
            piece = self.truth.evidence[name]
            yield Clue(
                id=evidence_id(name),
                text=self.last.told(piece.text),
                kind="secret",
                thing=self.last.phrase(thing),
                fits=tuple(sorted({self.drawn, *piece.also})),
            )

    def _conclusions(self) -> Iterator[Conclusion]:
        for name in self.context.stream("conclusions").shuffled(self.entry.truth):
            truth = self.entry.truth[name]
            effects = self.expander.effects(truth.right if name == self.drawn else truth.wrong)
            if name == self.drawn:
                effects = (fx.Learn(clue=SECRET), fx.SetFlag(flag=SOLVED), *effects)
            yield Conclusion(id=name, text=self.last.told(truth.claim), effects=effects)

    def _cast(self) -> Iterator[CastMember]:
        last, scenes = self.last, self.context.story_scenes
        for part, member in self.entry.who.items():
            homes = (r for r, s in scenes.items() if body_of(s, part) or is_person(s, part))
            room = member.home_room or next(homes)
            if (area := self.context.story_area(room)) != ABSENT:
                yield CastMember(
                    id=part,
                    name=f"{{cast:{part}}}",
                    role=last.phrase(member.role),
                    want=last.phrase(member.want, referee=True),
                    manner=last.phrase(member.manner),
                    knows=last.noted(member.knows),
                    area=area,
                    group=last.thing(part) if body_of(scenes[room], part) else None,
                )

    def _clock(self) -> tuple[ClockStep, ...]:
        steps = [
            ClockStep(
                id=step.id,
                name=self.last.phrase(step.name),
                minutes=0,
                sign=self.last.told(step.sign),
                text=self.last.noted(step.text),
                needs=self.expander.needs(step.needs),
                effects=self.expander.effects(step.then),
            )
            for step in self.entry.clock
            if self.expander.can_hold(step.needs)
        ]
        dungeon, rest = self.context.dungeon, self.context.rules.fortunes.rest_minutes
        usual = _MINUTES_A_ROOM * max(5, sum(map(len, dungeon.rooms.values())))
        last = round(2 * usual + _RESTS_A_FLOOR * rest * len(dungeon.floors))
        if self.entry.shape == "race":
            last = RACE * usual
        return timed(steps, usual, last) if steps else ()

    def _endings(self, too_late: list[str]) -> Iterator[Ending]:
        """The best is for those who came to the truth at the first attempt, and in time."""
        for entry in self.entry.endings:
            if self.expander.can_hold(entry.needs):
                needs = self.expander.needs(entry.needs)
                if entry.rank == "best":
                    needs = needs or Needs()
                    clues = tuple(dict.fromkeys((*needs.clues, SECRET)))
                    unless = tuple(dict.fromkeys((*needs.unless, MISTAKEN, *too_late)))
                    needs = needs.model_copy(update={"clues": clues, "unless": unless})
                when, text = self.last.phrase(entry.when, referee=True), self.last.told(entry.text)
                yield Ending(id=entry.id, rank=entry.rank, when=when, text=text, needs=needs)
