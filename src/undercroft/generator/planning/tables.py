"""The random-dungeon tables of the maze chapter, with their printed odds."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar, cast

from undercroft.adventure.vocabulary import (
    Attitude,
    Band,
    Encounter,
    Location,
    Purpose,
    Skill,
    Threat,
)
from undercroft.content.scenes import Why

T = TypeVar("T")
Die = Callable[[], int]
Skills = tuple[Skill, ...]
"""One row of a table. Where it names several, any of them will do."""

ENCOUNTERS_AN_HOUR = 3
ROOMS_AN_ENCOUNTER = 25 / 9
"""In the maze chapter's example. Games that fill half their rooms leave fewer empty."""

_PURPOSES: Sequence[Purpose] = ("keep-in", "keep-out", "natural", "test", "random")
_LOCATIONS: Sequence[Location] = (
    *("underground", "underground", "above-ground", "above-ground", "strange"),
)
_ENCOUNTERS: Sequence[Encounter] = ("combat", "combat", "skill", "skill", "roleplay")
_FOES: Sequence[Threat] = ("weaker", "weaker", "weaker", "equal", "equal", "stronger")
_REASONS: Sequence[Why] = ("revenge", "guarding", "territory", "pleasure", "orders", "greed")
_SKILLS_NEEDED = (1, 1, 1, 2, 2, 3)
_TALKERS: Sequence[Threat] = ("weaker", "equal", "equal", "equal", "stronger", "stronger")
_ATTITUDES: Sequence[Attitude] = ("friendly", "neutral", "neutral", "neutral", "hostile", "hostile")

# fmt: off
_SKILLS: Sequence[Sequence[Skills]] = (
    (("acrobatics",), ("climbing",), ("contortion",), ("jumping",), ("riding", "flying"),
     ("stealth",)),
    (("charioteering", "pilotry"), ("lockpicking",), ("lockpicking",), ("marksmanship",),
     ("sleight of hand",), ("throwing",)),
    (("lifting",), ("lifting",), ("running",), ("stamina",), ("stamina",), ("swimming",)),
    (("devices",), ("navigation",), ("reading/writing", "speaking", "trading"),
     ("cultures", "scholar"), ("traps",), ("traps",)),
    (("artist",), ("gambling",), ("crafting",), ("hide",), ("tracking",), ("search",),
     ("investigation",), ("know-how",), ("survival",), ("streetwise",), ("disguise",)),
    (("animal handling",), ("bluff",), ("charm", "persuasion"), ("command",), ("intimidation",),
     ("mettle",)),
)
_CHALLENGES: Sequence[Band] = (
    "very easy", "very easy", "easy", "easy", "easy", "moderate",
    "difficult", "difficult", "difficult", "very difficult", "heroic",
)
_USUAL_TALK: Sequence[Skills] = (
    ("bluff",), ("charm",), ("command",), ("intimidation",), ("persuasion",), ("speaking",),
)
_RARER_TALK: Sequence[Skills] = (
    ("cultures", "scholar"), ("disguise",), ("gambling",), ("streetwise",), ("trading",),
    ("reading/writing",),
)
# fmt: on


class Combat(NamedTuple):
    strength: Threat
    reason: Why


class Task(NamedTuple):
    skills: Skills
    band: Band


class Roleplay(NamedTuple):
    skills: Skills
    strength: Threat
    attitude: Attitude


class EncounterRoll(NamedTuple):
    """What the dice ask of one room."""

    combat: Combat | None = None
    tasks: tuple[Task, ...] = ()
    roleplay: Roleplay | None = None

    @property
    def kinds(self) -> tuple[Encounter, ...]:
        return _kinds(bool(self.combat), bool(self.tasks), bool(self.roleplay))

    @property
    def strength(self) -> Threat | None:
        met = self.combat or self.roleplay
        return met.strength if met else None


@cache
def _kinds(combat: bool, skill: bool, roleplay: bool) -> tuple[Encounter, ...]:
    asked: dict[Encounter, bool] = {"combat": combat, "skill": skill, "roleplay": roleplay}
    return tuple(kind for kind, rolled in asked.items() if rolled)


def _one_or_two(die: Die, table: Sequence[T]) -> tuple[T, ...]:
    """A six means two different results, so further sixes and repeats are rolled again."""
    face = die()
    if face != 6:
        return (table[face - 1],)
    results: list[T] = []
    while len(results) < 2:
        face = die()
        if face != 6 and table[face - 1] not in results:
            results.append(table[face - 1])
    return tuple(results)


def _row(die: Die, table: Sequence[T]) -> T:
    """A table of six rows takes one die, and one of eleven takes two."""
    return table[die() - 1] if len(table) == 6 else table[die() + die() - 2]


def purposes(die: Die) -> tuple[Purpose, ...]:
    return _one_or_two(die, _PURPOSES)


def locations(die: Die) -> tuple[Location, ...]:
    return _one_or_two(die, _LOCATIONS)


def encounter_kinds(die: Die) -> tuple[Encounter, ...]:
    return _one_or_two(die, _ENCOUNTERS)


def combat(die: Die) -> Combat:
    return Combat(_row(die, _FOES), _row(die, _REASONS))


def skill(die: Die) -> Skills:
    return _row(die, _row(die, _SKILLS))


def challenge(die: Die) -> Band:
    return _row(die, _CHALLENGES)


def tasks(die: Die) -> tuple[Task, ...]:
    return tuple(Task(skill(die), challenge(die)) for _ in range(_row(die, _SKILLS_NEEDED)))


def roleplay(die: Die) -> Roleplay:
    table = _USUAL_TALK if die() <= 4 else _RARER_TALK
    return Roleplay(_row(die, table), _row(die, _TALKERS), _row(die, _ATTITUDES))


def encounter(die: Die, kinds: Sequence[Encounter] = ()) -> EncounterRoll:
    kinds = kinds or encounter_kinds(die)
    return EncounterRoll(
        combat(die) if "combat" in kinds else None,
        tasks(die) if "skill" in kinds else (),
        roleplay(die) if "roleplay" in kinds else None,
    )


def premade_room(die: Die) -> str:
    """The Wild Die, then the regular one: "3-2"."""
    return f"{die()}-{die()}"


def evened(die: Die, table: Sequence[T], held: Sequence[T], count: int) -> list[T]:
    """`count` more results, such that with those `held` they come nearest to the table's odds."""
    dealt, total = list(held), len(held) + count
    # Luck settles the fractions. It is worth less than one whole result.
    luck = {result: (6 * die() + die() - 7) / 36 for result in dict.fromkeys(table)}
    for _ in range(count):
        owed = {r: total * table.count(r) / len(table) - dealt.count(r) + luck[r] for r in luck}
        dealt.append(max(owed, key=owed.__getitem__))
    return dealt[len(held) :]


def kinds_to_come(
    die: Die, held: Sequence[tuple[Encounter, ...]], count: int
) -> list[tuple[Encounter, ...]]:
    """The kinds of `count` more encounters. A six is a mixed one."""
    had = [kinds[0] if len(kinds) == 1 else "" for kinds in held]
    dealt = evened(die, (*_ENCOUNTERS, ""), had, count)
    # The chapter lets a mixed one be chosen, and few rooms mix a test of skill with creatures.
    return [(cast(Encounter, kind),) if kind else ("combat", "roleplay") for kind in dealt]


def attitudes_to_come(die: Die, held: Sequence[Attitude], count: int) -> list[Attitude]:
    return evened(die, _ATTITUDES, held, count)
