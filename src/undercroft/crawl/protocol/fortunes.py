"""What the place does to characters, for good and ill."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal

from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Afflict, Cure, Harm, Heal, Spoil, Touch
from undercroft.crawl import events
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Condition, F, H, Name, R


class Fortunes(ABC, Generic[H, F, R, Name]):
    """Each method tells what it did. A death goes through `party.bury`."""

    rest_minutes = 360

    @abstractmethod
    def harm(self, delve: Delve[H, F, R], heroes: Sequence[H], harm: Harm) -> None: ...

    @abstractmethod
    def heal(self, delve: Delve[H, F, R], heroes: Sequence[H], heal: Heal) -> None: ...

    @abstractmethod
    def spoil(self, delve: Delve[H, F, R], heroes: Sequence[H], spoil: Spoil) -> None: ...

    @abstractmethod
    def touch(self, delve: Delve[H, F, R], touch: Touch) -> None:
        """Must change a character or offer a choice, whatever the party is made of."""

    def afflict(self, delve: Delve[H, F, R], heroes: Sequence[H], afflict: Afflict) -> None:
        """Adds the condition. The rule set's tests and fights must then heed it."""
        until = delve.state.minutes + afflict.minutes if afflict.minutes else 0
        for hero in heroes:
            hero.shed(afflict.condition)
            hero.conditions.append(Condition(afflict.condition, until, afflict.skill or ""))
        everyone = len(heroes) == len(delve.living()) > 1
        for name in ["everyone"] if everyone else [hero.name for hero in heroes]:
            delve.table.tell(events.Afflicted(name, afflict.condition, afflict.skill or ""))

    def cure(self, delve: Delve[H, F, R], heroes: Sequence[H], cure: Cure) -> None:
        for hero in heroes:
            for name in cure.conditions:
                if condition := hero.condition(name):
                    delve.rules.fortunes.recover(delve, hero, condition)

    def recover(self, delve: Delve[H, F, R], hero: H, condition: Condition[Name]) -> None:
        """A condition ends, because it was cured or its time is up."""
        hero.conditions = [other for other in hero.conditions if other is not condition]
        delve.table.tell(events.Recovered(hero.name, condition.name))

    def receive(self, delve: Delve[H, F, R], item: Item) -> bool:
        """Offer a `gear` item to the sheets. False leaves it in the common pack."""
        return False

    def enriched(self, delve: Delve[H, F, R], coins: int, items: Sequence[Item]) -> None:
        """The party has just won this treasure."""

    def overcame(
        self, delve: Delve[H, F, R], group: Group, how: Literal["fight", "wits", "stealth"]
    ) -> None:
        """Called once for each group, and never for wanderers."""

    def time_passes(self, delve: Delve[H, F, R], minutes: int) -> None:
        """The clock has just moved on by `minutes`."""

    def sleepless(self, hero: H) -> bool:
        """Whether an enchanted sleep has no hold on them."""
        return False

    def can_rest(self, delve: Delve[H, F, R]) -> bool:
        return True

    @abstractmethod
    def rest(self, delve: Delve[H, F, R], count: int) -> bool:
        """Give the benefit of this floor's `count`th rest, whose time has passed.

        True brings one of the floor's wanderers down on the party.
        """
