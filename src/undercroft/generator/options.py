"""What a user asks of the generator, and what follows from it for the adventure's size."""

import math
from collections.abc import Collection
from typing import NamedTuple, get_args

from msgspec import Struct

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Difficulty, Encounter
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.generator.layouts import LAYOUTS
from undercroft.generator.planning.tables import ENCOUNTERS_AN_HOUR, ROOMS_AN_ENCOUNTER

_CROWDED_ROOMS_AN_ENCOUNTER = 5 / 3
_LONGEST_SEED = 1_000


class Options(Struct, frozen=True, kw_only=True):
    seed: str
    hours: float | None = None
    rooms: int | None = None
    floors: int = 1
    layout: str | None = None
    theme: str | None = None
    story: str | None = None
    party_size: int = 4
    level: int = 1
    difficulty: Difficulty = "fair"
    finale: Encounter | None = None
    house: dict[str, bool | int | str] = {}
    pressure: float = 1.0
    """Scales the strength of every group."""
    cast: dict[str, str] = {}
    """Names that are settled already, by their part in the story."""


class Size(NamedTuple):
    rooms: int
    encounters: int | None
    """None leaves it to the rule set's own density."""


def vet(options: Options, rules: Ruleset) -> None:
    """Raise `OptionError`, saying what would work, unless an adventure can be made of these."""
    _among("difficulty", options.difficulty, get_args(Difficulty))
    if options.finale is not None:
        _among("finale", options.finale, get_args(Encounter))
    if options.layout is not None:
        _among("layout", options.layout, LAYOUTS)
    if options.rooms is not None:
        _whole("rooms on a floor", options.rooms, limits.ROOMS_ON_A_FLOOR)
    _whole("floors", options.floors, limits.FLOORS)
    _whole("characters in a party", options.party_size, limits.PARTY)
    highest = rules.characters.highest_level
    if type(options.level) is not int or not 1 <= options.level <= highest:
        cure = f"Use 1 to {highest}." if highest > 1 else "Use 1."
        raise OptionError(f"{rules.title} has no level {options.level!r}. {cure}")
    limits.within(len(options.seed), _LONGEST_SEED, "characters in a seed")
    if options.hours is not None and not _between(options.hours, 0, 1e6):
        raise OptionError(f"An adventure cannot last {options.hours!r} hours. Try 1 to 4.")
    if not _between(options.pressure, 0.05, 20):
        raise OptionError(f"The pressure cannot be {options.pressure!r}. Use 0.1 to 20.")
    rules.house(options.house)


def _between(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low < value <= high


def _among(what: str, value: object, known: Collection[str]) -> None:
    if value not in known:
        raise OptionError(f"There is no {what} {value!r}. Use {english.listed(known, 'or')}.")


def _whole(what: str, value: object, most: int) -> None:
    if type(value) is not int or value < 1:
        raise OptionError(f"There cannot be {value!r} {what}. Use a whole number, 1 to {most:,}.")
    limits.within(value, most, what)


def sizes(options: Options, rules: Ruleset, imported: Plan | None) -> list[Size]:
    """The rooms and encounters of each floor."""
    stocking, floors = rules.stocking, range(options.floors)
    if imported and options.floors == len(imported.floors) and (options.rooms or options.layout):
        raise OptionError(
            "A map has its own rooms and layout. Leave those options out, "
            "or ask for more floors, which they will then shape."
        )
    total = options.hours and max(1, math.floor(options.hours * ENCOUNTERS_AN_HOUR + 0.5))
    if total and total < options.floors:
        raise OptionError(
            f"{_hours(total)}, too few for {options.floors} floors. Ask for "
            f"{english.counted(int(total), 'floor')}, or {_enough(options.floors)} hours."
        )
    if options.rooms:
        rooms = [options.rooms for _ in floors]
    elif total:
        spacing = _CROWDED_ROOMS_AN_ENCOUNTER if stocking.inhabited else ROOMS_AN_ENCOUNTER
        rooms = [max(3, round(total * spacing / options.floors)) for _ in floors]
        if rooms[0] > limits.ROOMS_ON_A_FLOOR:
            raise OptionError(
                f"{_hours(total)}, which needs over {limits.ROOMS_ON_A_FLOOR:,} rooms on a floor. "
                "Ask for fewer hours or more floors."
            )
    else:
        rooms = [stocking.rooms(Stream(options.seed, "size", floor)) for floor in floors]
    for floor, plan in enumerate(imported.floors if imported else ()):
        rooms[floor] = max(1, sum(area.kind == "room" for area in plan.areas))
    limits.within(sum(rooms), limits.ROOMS, "rooms in an adventure")
    if not total:
        return [Size(count, None) for count in rooms]
    if total > sum(rooms):
        more = "" if imported else f", or {math.ceil(total / options.floors)} rooms or more"
        hours = math.floor(sum(rooms) / ENCOUNTERS_AN_HOUR * 10) / 10
        raise OptionError(
            f"{_hours(total)}, but there would be only {english.counted(sum(rooms), 'room')}. "
            f"Ask for {english.counted(hours, 'hour')} or less{more}."
        )
    shares = [1 for _ in floors]
    for _ in range(int(total) - options.floors):
        emptiest = min(reversed(floors), key=lambda floor: shares[floor] / rooms[floor])
        shares[emptiest] += 1
    return [Size(*size) for size in zip(rooms, shares, strict=True)]


def _hours(encounters: float) -> str:
    return f"That playing time means {english.counted(int(encounters), 'encounter')}"


def _enough(encounters: int) -> int:
    return math.ceil(encounters / ENCOUNTERS_AN_HOUR)
