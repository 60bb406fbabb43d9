"""A stocked group's figures: how long it takes to beat, and what that costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from undercroft.adventure.contents import Creatures, Group
from undercroft.adventure.vocabulary import Part, Text
from undercroft.crawl.toolkit import cached_by_identity
from undercroft.errors import RuleError
from undercroft.rulesets.diceless.bestiary import Block, Nature, Special

Strength = Literal["weak", "average", "strong"]
LONGEST_WEAK, LONGEST_AVERAGE, LONGEST_STRONG, LONGEST_BOSS = 2, 5, 8, 10
_TRICKS = (
    *("archers", "rocks", "lightning", "illusions", "necromancy", "dissolve"),
    *("missiles", "regenerate", "half-there", "venom"),
)

Wounds = Annotated[int, Field(ge=0, le=1000)]


class Plan(Part):
    """What the referee settles before a fight, and never shows."""

    rounds: Annotated[int, Field(ge=1, le=100)]
    bonus: Annotated[tuple[Wounds, ...], Field(max_length=100)] = ()
    """The damage bonus, round by round."""
    fury: Annotated[int, Field(ge=0, le=100)] = 0
    """More wounds in every round, from a foe that is fiercer than the rest of its kind."""
    hunts: bool = False
    """It notices whoever is not hidden, attacks, and follows those who leave."""
    prowls: Annotated[int, Field(ge=0, le=1000)] = 0
    """Wanderers fall on the party each time that it has explored so many more places."""
    blast: Wounds = 0
    """Of breath or spikes."""
    carrier: bool = False
    """It has the disease that its kind can carry."""
    personas: tuple[Text, ...] = ()
    role: Literal["ordinary", "guardian", "finale", "wanderer", "wayside"] = "ordinary"
    ordered: float = Field(0, ge=0, le=10_000)
    """The wounds that it was meant to cost, before the floor was balanced; 0 leaves it as it is."""


def strength(rounds: int) -> Strength:
    return (
        "weak" if rounds <= LONGEST_WEAK else "average" if rounds <= LONGEST_AVERAGE else "strong"
    )


@dataclass(frozen=True, slots=True)
class Band:
    """Creatures met together, taken as one enemy."""

    members: Sequence[Creatures]
    blocks: Sequence[Block]
    specials: tuple[Special, ...]

    @classmethod
    def of(cls, members: Sequence[Creatures]) -> "Band":
        blocks = [Block.model_validate(kind.numbers) for kind in members]
        specials = dict.fromkeys(special for block in blocks for special in block.specials)
        if any("missile-proof" not in block.specials for block in blocks):
            specials.pop("missile-proof", None)
        return cls(members, blocks, tuple(specials))

    @property
    def gang(self) -> bool:
        return len(self.members) > 1 or self.members[0].count > 1

    @property
    def nature(self) -> Nature:
        return self.blocks[0].nature

    @property
    def movement(self) -> int:
        return max(block.movement for block in self.blocks)

    @property
    def toll_per_round(self) -> int:
        return 2 if "heavy" in self.specials else 1

    @property
    def most_bonus(self) -> int:
        """Each kind brings its own bonus, and twice that when there are several."""
        return sum(
            block.damage_bonus * min(kind.count, 2)
            for kind, block in zip(self.members, self.blocks, strict=True)
        )

    def extras(self) -> int:
        """The wounds that its tricks usually add to a fight."""
        return sum(trick in self.specials for trick in _TRICKS) - ("breaks-off" in self.specials)

    def blows(self, plan: Plan) -> int:
        """The wounds that it deals in a whole fight, its tricks aside."""
        return plan.rounds * (self.toll_per_round + plan.fury) + sum(plan.bonus) + plan.blast

    def cost(self, plan: Plan) -> int:
        """The wounds of fighting it toe to toe."""
        return max(1, self.blows(plan) + self.extras())


@cached_by_identity
def read(group: Group) -> tuple[Band, Plan]:
    try:
        return Band.of(group.members), Plan.model_validate(group.numbers)
    except ValidationError as error:
        fault = error.errors()[0]
        raise RuleError(
            f"The group {group.id!r} cannot be played under Diceless Dungeons: its number "
            f"{'.'.join(map(str, fault['loc']))!r} is wrong ({fault['msg'].lower()}). "
            "Mend it, or convert the adventure to these rules."
        ) from None


def sees_through_illusions(group: Group) -> bool:
    """It is alert, or able to save."""
    plan = read(group)[1]
    return group.alert or plan.hunts or bool(plan.fury) or plan.role in ("guardian", "finale")


def cost(group: Group) -> int:
    band, plan = read(group)
    return band.cost(plan)
