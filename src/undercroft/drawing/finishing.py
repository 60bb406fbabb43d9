"""What follows every step: exits and mentions are made true, and the result is vetted."""

from undercroft import english
from undercroft.adventure import sizes
from undercroft.adventure.hints import with_hints
from undercroft.adventure.mentions import reworded
from undercroft.adventure.model import Adventure
from undercroft.adventure.proof.geometry import check_geometry
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.removing import without
from undercroft.adventure.site import Site
from undercroft.drawing.canvas import Canvas
from undercroft.drawing.writing import writing_in
from undercroft.errors import OptionError

UNSOUND = "That would spoil the map, so it was not done."
_QUOTED = 3


def finished(before: Adventure, after: Adventure) -> Adventure:
    """Raises `OptionError` or `LimitError` rather than give a map less sound than it was."""
    sizes.check_floors(after, "The map")
    if faults := _faults(after):
        standing = _faults(before)
        if len(faults) > len(standing):
            raise OptionError(f"{UNSOUND} {next(f for f in faults if f not in standing)}")
    after = reworded(with_hints(_drained(before, after)))
    told = {clue.id for clue in before.clues if clue.text}
    mute = [clue.id for clue in after.clues if not clue.text and clue.id in told]
    return without(after, mute) if mute else after


def question_about(before: Adventure, after: Adventure) -> str:
    """What to ask before a step that loses a person's words. Empty if it loses none."""
    lost = list(writing_in(before) - writing_in(after))
    if not lost:
        return ""
    quoted = [f"“{text[:60]}{'…' * (len(text) > 60)}”" for text in lost[:_QUOTED]]
    quoted += [f"{len(lost) - _QUOTED:,} more"] * (len(lost) > _QUOTED)
    return f"That deletes what you wrote: {english.listed(quoted)}. Delete it?"


def _faults(adventure: Adventure) -> list[str]:
    findings = Findings()
    check_geometry(Site(adventure), findings)
    return [fault for faults in findings.verdict() for fault in faults]


def _drained(before: Adventure, after: Adventure) -> Adventure:
    """With no water or pillar where the floor has gone, for a later room to find."""
    old, new = Canvas(before), Canvas(after)
    for number, floor in new.floors.items():
        if number in old.floors and (floor.water or floor.chasm or floor.columns):
            gone = old.ground(number).taken - new.ground(number).taken
            new.change_floor(
                number,
                water=tuple(cell for cell in floor.water if cell not in gone),
                chasm=tuple(cell for cell in floor.chasm if cell not in gone),
                columns=tuple((x, y) for x, y in floor.columns if (x // 1, y // 1) not in gone),
            )
    return new.adventure()
