"""How a bot plays the rule set's part of the game, from a player's view alone."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, Literal

from undercroft.crawl.state import H
from undercroft.engine.choices import Intent, Question

if TYPE_CHECKING:
    from undercroft.crawl.view import GroupView, View

BotStyle = Literal["careful", "reckless", "greedy", "talker"]


class Tactics(ABC, Generic[H]):
    """The bot does the exploring, and turns to these. They keep no memory and draw no dice.

    They choose by what an option means, and never by its words.
    """

    bearable_losses: float | None = None
    """Where the dead are replaced at once, deaths do not wear a party down. A careful one gives up
    when a floor has killed this share of its number.
    """

    @abstractmethod
    def health(self, view: View[H]) -> float:
        """What the party has left, from 0 to 1. A low figure sends the bot to rest, or to town."""

    @abstractmethod
    def fight(self, view: View[H], options: Sequence[Intent], style: BotStyle) -> Intent:
        """Also plays "fight on", where `flee` is taken as a call for a decision."""

    def answer(self, view: View[H], question: Question, style: BotStyle) -> Intent:
        return question.options[0]

    def upkeep(self, view: View[H], options: Sequence[Intent], style: BotStyle) -> Intent | None:
        """Outside a fight, in town too: what is worth doing first? Heal, `rest`, cast, buy.

        The options include the rule set's own, rest and light. It is asked until it gives None,
        so it must soon run out of things to do; and again whenever `view.situation` changes.
        """
        return None

    def wants_town(self, view: View[H], style: BotStyle) -> bool:
        """Whether to go back now, to heal or to shop. Asked once `upkeep` has nothing to do."""
        return style != "reckless" and self.health(view) < 0.35

    def relishes(self, view: View[H], group: GroupView, style: BotStyle) -> bool:
        """Whether to attack hostile creatures at once, rather than look for a way round them."""
        return style == "reckless"

    def dares(self, view: View[H], group: GroupView, style: BotStyle) -> bool:
        """Whether the party as it stands should take this fight."""
        return style == "reckless" or self.health(view) > 0.5
