"""Monsters, and the book's way of building one."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Annotated, Literal

from pydantic import Field, ValidationError, model_validator

from undercroft.adventure.contents import Creatures, Numbers
from undercroft.adventure.vocabulary import Part, Text
from undercroft.crawl.toolkit import Mind, Species, cached_by_identity, weapon_of
from undercroft.errors import RuleError
from undercroft.rulesets.realms.catalogue import DEFENCES, Defence, read
from undercroft.rulesets.realms.odds import HIGHEST_DEFENCE, level_modifier

# fmt: off
Special = Literal[
    "disease", "poison", "stun", "curse", "drain", "grab", "paralyse",  # a second attack
    "pilfer", "steal", "rob",
    "sorcery", "fireball", "breath", "control", "fear", "sleep",  # in place of a blow
    "rises", "bony", "vampire", "pack", "bodiless",
]
# fmt: on
Rating = Annotated[int, Field(ge=1, le=HIGHEST_DEFENCE)]
Attack = Annotated[int, Field(ge=-20, le=200)]
MOST_HIT_DICE = 40
_LOWEST_AC = 7
_IN_PLACE_OF_A_BLOW = ("sorcery", "breath", "fireball", "fear", "sleep")
_FACES = ((5, 6), (2, 3), (4,))


class _Nature(Part):
    """What a bestiary and a stat block say alike."""

    family: Literal["vermin", "dark fey", "bandit", "evil", "draconic", "beast", "made"] = "beast"
    body: Literal["living", "undead", "unliving"] = "living"
    hit_dice: Annotated[int, Field(ge=1, le=MOST_HIT_DICE)]
    hit_bonus: Annotated[int, Field(ge=-100, le=1000)] = 0
    targets: Defence = Field("ac", description="The defence that its blows must beat.")
    damage_dice: Annotated[int, Field(ge=0, le=20)] = 1
    blows: Annotated[int, Field(ge=1, le=10)] = 1
    specials: tuple[Special, ...] = ()
    ranged: bool = False
    magical: bool = False
    flies: bool = False
    slow: bool = False
    verb: Text = Field("hits", description="What it does when it hits: 'jabs with a fork'.")


class Monster(_Nature):
    """A stat block. A stocked group carries the whole of it."""

    name: Annotated[Text, Field(min_length=1)]
    epithet: Text = Field("", description="Goes before its name in a fight: 'young'.")
    source: Literal["book", "undercroft"] = "undercroft"
    mind: Mind = "speaks"
    attack: Attack
    defences: tuple[Rating, Rating, Rating, Rating] = Field(
        description="Armour Class, Might, Agility and Understanding."
    )
    text: Text = ""

    def called(self, noun: str) -> str:
        return f"{self.epithet} {noun}" if self.epithet else noun

    @property
    def faces(self) -> dict[str, tuple[int, ...]]:
        """Those of its die on which it uses each special in place of a blow."""
        return _faces(self.specials)

    @property
    def evil(self) -> bool:
        return self.family == "evil"

    def numbers(self) -> Numbers:
        return self.model_dump(mode="json", exclude={"name"})


@lru_cache(maxsize=256)
def _faces(specials: tuple[Special, ...]) -> dict[str, tuple[int, ...]]:
    held = (name for name in _IN_PLACE_OF_A_BLOW if name in specials)
    commands = {"control": (4,)} if "control" in specials else {}
    return {**commands, **dict(zip(held, _FACES, strict=False))}


@lru_cache(maxsize=256)
def deed(verb: str) -> str:
    """A monster's verb, to stand before its victim's name."""
    return f"{verb}, and hits" if weapon_of(verb) else verb


class Kind(_Nature, Species):
    """An entry in a bestiary. The book's builder supplies any figure that is left out."""

    headings = {
        "hd": "hit_dice",
        "level": "hit_dice",
        "armour_class": "ac",
        "armor_class": "ac",
    }

    attack: Attack | None = Field(None, description="Left out, it makes up the difference.")
    ac: Rating | None = Field(None, description="Each defence is 10 + hit dice if left out.")
    might: Rating | None = None
    agility: Rating | None = None
    understanding: Rating | None = None

    def block(self) -> Monster:
        given = {defence: getattr(self, defence) for defence in DEFENCES}
        moved: dict[Defence | Literal["attack"], int] = {
            defence: points - 10 - self.hit_dice for defence, points in given.items() if points
        }
        moved["attack"] = -sum(moved.values())
        built = build(self.name, self.hit_dice, moved)
        written = self.model_dump(include=set(Monster.model_fields), exclude_none=True)
        return validated(built.model_dump() | written)

    def numbers(self) -> Numbers:
        return self.block().numbers()

    @model_validator(mode="after")
    def _playable(self) -> "Kind":
        try:
            self.block()
        except RuleError:
            raise ValueError("its defences leave it no attack. Lower some") from None
        return self


class _Recipe(Part):
    """What a user may write in place of a whole stat block."""

    level: Annotated[int, Field(ge=1, le=MOST_HIT_DICE)]
    moved: dict[Defence | Literal["attack"], int]


def build(
    name: str, level: int, moved: Mapping[Defence | Literal["attack"], int] | None = None
) -> Monster:
    """A monster of `level`, with points `moved` between its defences and its attack.

    No defence may pass 18, so whatever is left over goes to the attack, as with the dragon.
    """
    moved = moved or {}
    if spare := sum(moved.values()):
        raise RuleError(
            f"{name}: the points moved come to {spare:+}. "
            "Each point that is added must be borrowed from another defence or from the attack."
        )
    wanted = [10 + level + moved.get(defence, 0) for defence in DEFENCES]
    defences = [min(points, HIGHEST_DEFENCE) for points in wanted]
    attack = level_modifier(level) + moved.get("attack", 0) + sum(wanted) - sum(defences)
    return validated({"name": name, "hit_dice": level, "attack": attack, "defences": defences})


def rebuilt(monster: Monster, level: int, highest_ac: int = HIGHEST_DEFENCE) -> Monster:
    """The same kind of monster at another level, with armour past `highest_ac` moved elsewhere."""
    base = 10 + monster.hit_dice
    if base > HIGHEST_DEFENCE:
        base = HIGHEST_DEFENCE  # it has already handed its surplus to its attack
    moved: dict[Defence | Literal["attack"], int] = {
        defence: max(points - base, -8)
        for defence, points in zip(DEFENCES, monster.defences, strict=True)
    }
    excess = min(10 + level + moved["ac"], HIGHEST_DEFENCE) - max(highest_ac, _LOWEST_AC)
    if excess > 0:
        moved["ac"] = max(highest_ac, _LOWEST_AC) - 10 - level
        moved["might"] += max(0, excess - 3)
    moved["attack"] = -sum(moved.values())
    plain = build(monster.name, level, moved)
    return monster.model_copy(
        update={
            "hit_dice": level,
            "attack": plain.attack,
            "defences": plain.defences,
            "damage_dice": monster.damage_dice and 1 + level // 7,
            "blows": monster.blows if level >= monster.hit_dice else 1,
        }
    )


def validated(block: Mapping[str, object]) -> Monster:
    try:
        return Monster.model_validate(block)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise RuleError(
            f"The monster {block.get('name', '')!r} cannot be played: {place}: "
            f"{fault['msg'].lower()}. Mend its stat block."
        ) from None


@cached_by_identity
def block_of(kind: Creatures) -> Monster:
    """A group member's stat block: as given, built from a `level`, or looked up by its name."""
    if not kind.numbers and kind.name in bestiary():
        return bestiary()[kind.name]
    numbers = dict(kind.numbers)
    if "level" in numbers:
        try:
            recipe = _Recipe.model_validate(
                {key: numbers.pop(key, {}) for key in ("level", "moved")}
            )
        except ValidationError:
            raise RuleError(
                f"The monster {kind.name!r} cannot be built. Give it a level from 1 to "
                f'{MOST_HIT_DICE}, and any points moved like {{"ac": 3, "understanding": -3}}.'
            ) from None
        numbers = build(kind.name, recipe.level, recipe.moved).model_dump() | numbers
    return validated({**numbers, "name": kind.name})


@cache
def kinds() -> dict[str, Kind]:
    entries = read("bestiary", dict[str, list[dict[str, object]]])["monster"]
    return {kind.name: kind for kind in map(Kind.model_validate, entries)}


@cache
def bestiary() -> dict[str, Monster]:
    return {name: kind.block() for name, kind in kinds().items()}


def fire_dice(monster: Monster) -> int:
    """A drake's 3d6 and a dragon's 6d6, in proportion for one of another size."""
    tenths = 6 if "breath" in monster.specials else 5
    return max(1, monster.hit_dice * tenths // 10)
