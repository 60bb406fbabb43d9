"""What players may know of the story: the question, the people, and how late it is."""

from bisect import bisect

from msgspec import Struct

from undercroft import english
from undercroft.crawl import hindsight, story_clock
from undercroft.crawl.delve import Delve

_ROUND_HOURS = (0, 1, 2, 3, 6, 9, 12, 18, 24, 36, 48, 72)


class Evidence(Struct):
    text: str
    fits: tuple[str, ...]
    """The answers that it leaves open. It is a bot's way of reading, and is shown to nobody."""


class Inquiry(Struct):
    question: str
    evidence: list[Evidence]
    untried: list[str]
    """The ids of the answers that have not been given."""
    mistakes: list[str]
    solution: str
    """Empty until the party has stated it."""
    undone: list[str]
    """The areas where the truth, once stated, calls for something. Only bots read it."""


class Acquaintance(Struct):
    name: str
    role: str
    dead: bool


class Lateness(Struct):
    signs: list[str]
    minutes_left: int | None
    """Before the last step, rounded down to what a party could guess. None once it has come."""
    rest_minutes: int
    trip_minutes: int

    @property
    def words(self) -> str:
        if self.minutes_left is None:
            return "Time has run out, but the task can still be done."
        left = self.minutes_left
        in_hand = f"at least {english.duration(left)}" if left else "less than an hour"
        trip = f", and a trip to town about {english.duration(self.trip_minutes)}"
        rest = f"A rest takes {english.duration(self.rest_minutes)}"
        return f"You have {in_hand} in hand. {rest}{trip * bool(self.trip_minutes)}."


def inquiry(delve: Delve) -> Inquiry | None:
    if not (answers := delve.plot.answers):
        return None
    story, world = delve.site.adventure.story, delve.world
    held = filter(None, map(delve.site.evidence.get, world.clues))
    stated = [c for c in answers.values() if c.id in world.concluded]
    return Inquiry(
        story.question,
        [
            Evidence(
                clue.text,
                tuple(key for key, c in answers.items() if c.id in clue.fits or not clue.fits),
            )
            for clue in held
        ],
        [key for key, conclusion in answers.items() if conclusion.id not in world.concluded],
        [conclusion.text for conclusion in stated if conclusion.id != story.truth],
        next((conclusion.text for conclusion in stated if conclusion.id == story.truth), ""),
        hindsight.left_undone(delve),
    )


def people(delve: Delve) -> list[Acquaintance]:
    world = delve.world
    return [
        Acquaintance(member.name, member.role, member.group in world.slain)
        for member in delve.site.adventure.story.cast
        if f"met/{member.group}" in world.attempted
        or (not member.group and member.area in world.described)
    ]


def lateness(delve: Delve) -> Lateness | None:
    if not story_clock.running(delve):
        return None
    world, steps = delve.world, delve.plot.steps
    seen = [s for s in steps if s.id in world.steps and s.id in world.flags]
    return Lateness(
        [step.sign for step in seen if step.id not in world.missed],
        minutes_left(delve),
        delve.rules.fortunes.rest_minutes,
        delve.rules.town.trip_minutes,
    )


def minutes_left(delve: Delve) -> int | None:
    if not story_clock.running(delve) or (last := delve.plot.steps[-1]).id in delve.world.steps:
        return None
    hours = max(0, story_clock.due(delve, last) - delve.state.minutes) // 60
    return 60 * _ROUND_HOURS[bisect(_ROUND_HOURS, hours) - 1]
