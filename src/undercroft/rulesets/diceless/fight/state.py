"""A fight in progress. Players never see these figures."""

from msgspec import Struct

from undercroft.crawl import toolkit
from undercroft.crawl.toolkit import Battle, Fight
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import Nature, Special
from undercroft.rulesets.diceless.records import DicelessRecords


class FoeKind(Struct):
    """The foes of one kind."""

    name: str
    called: str
    """In a sentence: "the goblins"."""
    count: int
    blows: tuple[str, ...]
    falls: str


class DicelessFight(Fight, kw_only=True):
    kinds: list[FoeKind]
    length: int
    """The rounds that must be lived through."""
    bonus: list[int]
    """What is left of the damage bonus, the next round's first."""
    specials: list[Special]
    nature: Nature
    movement: int
    fought: int = 0
    """The rounds that have counted."""
    fury: int = 0
    blast: int = 0
    carrier: bool = False
    feet: int = 0
    surprised: str = ""
    in_range: bool = False
    """There is still time for a volley."""
    long_view: bool = False
    """There are 50 feet of lit ground between the sides."""
    spent: list[str] = []
    """What can happen only once in a fight, and has."""
    bolts: int = 0
    saved: list[str] = []
    """Those who have bought their save against this foe."""
    burning: dict[str, int] = {}
    """Wounds that a blob will deal again next round."""
    sharing: bool = False
    """The players have asked for wounds to be spread evenly."""
    personas: tuple[str, ...] = ()

    @property
    def gang(self) -> bool:
        return len(self.kinds) > 1 or self.kinds[0].count > 1

    @property
    def each_round(self) -> int:
        return self.fury + (2 if "heavy" in self.specials else 1)

    def once(self, what: str) -> bool:
        """True the first time that it is asked."""
        if what in self.spent:
            return False
        self.spent.append(what)
        return True


class SeenBattle(Battle, kw_only=True):
    strength: str
    """As the party has judged it, if it has."""
    signs: tuple[Special, ...]
    """The specials that show."""
    weight: str
    """Of the next round's blows: plain, heavy or terrible."""
    each_round: int
    """The wounds of a plain round."""
    chased: bool
    """Whether it would catch a party that ran now."""
    again: bool
    """The party has run from it already, and has not been home since."""


Delve = toolkit.Delve[Adventurer, DicelessFight, DicelessRecords]
View = toolkit.View[Adventurer]


def held(delve: Delve) -> list[Adventurer]:
    """Those who are eaten if the party leaves the fight."""
    return [hero for hero in delve.present() if hero.condition("held")]


def standing(delve: Delve) -> list[Adventurer]:
    """Those who can fight, and so can be given wounds."""
    return [
        hero
        for hero in delve.able()
        if not hero.conditions or not (hero.condition("held") or hero.condition("terrified"))
    ]
