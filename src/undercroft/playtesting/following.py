"""How a bot follows the story: it weighs the evidence that it holds, and minds the clock."""

from typing import Literal

from undercroft.crawl.protocol.offers import Offers
from undercroft.crawl.protocol.tactics import BotStyle
from undercroft.crawl.story_view import Inquiry
from undercroft.crawl.view import View
from undercroft.engine.choices import Intent, Question
from undercroft.engine.streams import Stream

BotName = Literal["careful", "reckless", "greedy", "talker", "thorough", "incurious"]

_SHORT_OF_TIME = 120
_WORTH_HIDING = 0.6


def style_of(name: BotName) -> BotStyle:
    """Rule sets know four styles. The other bots fight, heal and shop as the careful one does."""
    return "careful" if name == "thorough" or name == "incurious" else name


def still_open(inquiry: Inquiry) -> list[str]:
    return [key for key in inquiry.untried if all(key in held.fits for held in inquiry.evidence)]


class StoryFollower:
    def __init__(self, name: BotName, stream: Stream) -> None:
        self._name, self._stream = name, stream
        self._reads = name not in ("reckless", "incurious")
        self._guessed = False
        self._learnt: object = None
        self._known: Inquiry | None = None
        self._proved = False

    def _inquiry(self, view: View) -> Inquiry | None:
        """It is read afresh only when the party has learnt something."""
        if (learnt := view.learnt) != self._learnt:
            self._learnt, self._known = learnt, (known := view.inquiry)
            self._proved = bool(
                known and not known.solution and known.evidence and len(still_open(known)) == 1
            )
        return self._known

    def pressing(self, view: View, offers: Offers) -> Intent | None:
        """To say what the evidence proves, or to let those who are coming go by."""
        if self._reads and self._inquiry(view) and self._proved:
            return _offered(offers, "conclude")
        if view.hears_someone and self._name != "reckless":
            hide = _offered(offers, "lie-low")
            return hide if hide and (hide.chance or 0) >= _WORTH_HIDING else None
        return None

    def last_chance(self, view: View, offers: Offers) -> Intent | None:
        """About to finish with the question open, it takes one even chance."""
        inquiry = self._inquiry(view) if self._reads and not self._guessed else None
        if inquiry and len(still_open(inquiry)) == 2 and (guess := self.guess(offers)):
            self._guessed = True
            return guess
        return None

    def guess(self, offers: Offers) -> Intent | None:
        return _offered(offers, "conclude")

    def answer(self, view: View, question: Question) -> Intent:
        inquiry = view.inquiry
        assert inquiry is not None
        likely = (self._reads and still_open(inquiry)) or inquiry.untried
        chosen = self._stream.pick(likely)
        return next(option for option in question.options if option.id == chosen)

    def seeks_evidence(self, view: View) -> bool:
        """Whether the task should wait while there are places left to look."""
        inquiry = self._inquiry(view) if self._name in ("careful", "thorough") else None
        unready = inquiry is not None and (not inquiry.solution or bool(inquiry.undone))
        return unready and not self.hurries(view)

    def is_unsure(self, view: View) -> bool:
        return self.seeks_evidence(view) and not (self._known and self._known.solution)

    def errands(self, view: View) -> list[str]:
        """Where to go back to, once it has come to the truth."""
        inquiry = self._inquiry(view) if self._reads else None
        return inquiry.undone if inquiry else []

    def hurries(self, view: View) -> bool:
        left = self._minutes_left(view)
        return left is not None and left < _SHORT_OF_TIME

    def grudges(self, view: View, what: Literal["rest", "trip"]) -> bool:
        """Whether it would run the clock out."""
        if (left := self._minutes_left(view)) is None or not (late := view.lateness):
            return False
        return left < (late.rest_minutes if what == "rest" else late.trip_minutes)

    def _minutes_left(self, view: View) -> int | None:
        """None if it does not mind the clock, or there is nothing left to mind."""
        return view.minutes_left if self._name in ("careful", "incurious") else None


def _offered(offers: Offers, verb: str) -> Intent | None:
    return next((option for option in offers.among("story") if option.verb == verb), None)
