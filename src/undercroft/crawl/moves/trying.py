"""The test behind an improvised try."""

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.vocabulary import BANDS, Band, Skill
from undercroft.crawl import events, menus
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import Idea, Thing
from undercroft.crawl.protocol.exploring import Means
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Option

WHO_PAYS = "try-cost"
"""The topic of the question by which a character's player agrees to a try."""
_BANDS_HARDER = {"weaker": -1, "equal": 0, "stronger": 1, "overwhelming": 2}


class Try:
    """An idea with its parts looked up. Once it is `agreed`, nobody is asked to bear its cost."""

    def __init__(
        self, delve: Delve, idea: Idea, thing: Thing, means: Means, *, agreed: bool = False
    ) -> None:
        self.delve, self.idea, self.thing, self.means = delve, idea, thing, means
        self.hero, self._agreed = means.hero, agreed

    @property
    def doing(self) -> str:
        idea, words = self.idea, self.delve.rules.narrator.words
        tool = f" with {words(self.means.name)}" * (idea.means != ideas.WITS)
        return idea.said or f"{idea.words} {self.thing.target.name}{tool}"

    def tell(self, how: events.Ruling, *, of: str = "", means: str = "") -> None:
        """`of` and `means` stand in for the try's own."""
        name, tool = of or self.thing.target.name, means or self.means.name
        self.delve.table.tell(events.Improvised(name, tool, self.idea.words, how, self.doing))

    def comes_to(self, upshot: events.Upshot) -> None:
        self.delve.table.tell(events.Handled(upshot, self.thing.target.name))

    def remember(self) -> None:
        self.delve.world.attempted.add(ideas.memo(self.thing, self.idea))

    def passes(
        self, skill: Skill, band: Band, aim: str = "", *, quietly: bool = False
    ) -> bool | None:
        """None if it is called off. A tool that suits makes it one band easier, and magic two."""
        delve, means, it = self.delve, self.means, self.thing.it
        step = BANDS.index(band) + (_BANDS_HARDER[it.threat] if isinstance(it, Group) else 0)
        if means.id != ideas.WITS and (aim or self.idea.deed) in means.aims:
            step -= 1 if self._is_a_thing() else 2
        tags = it.tags if isinstance(it, Feature) else ()
        band = BANDS[max(0, min(step, len(BANDS) - 1))]
        trial = Trial(skill, band, "improvise", tags, it.id in delve.world.edges)
        prospect = delve.rules.trials.prospect(delve, trial)
        usual = prospect.hero if prospect and means.id == ideas.WITS else means.hero
        self.hero = self._named() or usual
        if (means.spend or self.hero is not usual) and not self._agrees():
            return None
        self.remember()
        if means.spend:
            means.spend()
        if means.id == "food":
            delve.state.rations = max(0, delve.state.rations - 1)
        passed = prospect is not None and delve.rules.trials.attempt(delve, trial, self.hero)
        if not quietly:
            self.tell("works" if passed else "fails")
        return passed

    def _is_a_thing(self) -> bool:
        means = self.means.id
        return means in (*ideas.TOOLS, ideas.COINS) or means.startswith((ideas.ITEM, ideas.HERE))

    def _named(self) -> Hero | None:
        """A spell or a talent is its owner's alone."""
        if self.means.id != ideas.WITS and not self._is_a_thing():
            return None
        return next((hero for hero in self.delve.able() if hero.id == self.idea.by), None)

    def _agrees(self) -> bool:
        hero = self.hero
        option = Option("yes", WHO_PAYS, (hero.name, self.means.name), costs=(hero.id,))
        return self._agreed or bool(menus.pick(self.delve, WHO_PAYS, [(option, True)]))
