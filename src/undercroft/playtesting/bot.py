"""A bot that explores from a player's view. The rule set's tactics do its fighting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from undercroft.crawl.moves import concluding
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.protocol.offers import Offers
from undercroft.crawl.protocol.tactics import Tactics
from undercroft.crawl.view import ExitView, GroupView, View
from undercroft.engine.choices import Intent, Question
from undercroft.engine.streams import Stream
from undercroft.playtesting.following import BotName, StoryFollower, style_of
from undercroft.playtesting.memory import PATIENCE, BotMemory, Unfinished
from undercroft.playtesting.preferences import (
    ALL_CHORES,
    CHORES,
    LAST_RESORT,
    NEVER,
    Rank,
    Reluctance,
    facing_order,
    is_last_resort,
    reluctance,
)

Decision = tuple[Intent, str]
"""An option, and its text if it takes one."""

_DESCEND: Reluctance = 1
_TRIPS = 3
"""To town, for each floor, and again for each so many areas of a large one."""
_AREAS_FOR_MORE_TRIPS = 50
_THOROUGH_TRIPS = 20
_FIT_TO_PRESS_ON = 0.4
"""The health with which it would sooner go on than run the clock out."""
_WITHOUT_THOUGHT = ("leave", "ready-made", "begin", "sell", "regroup")
# In order of preference, after whatever else there is to do in an area.
_EXIT_VERBS = {"pick": 50, "force": 52, "batter": 53} | dict.fromkeys(WALKING, 51)
_MOVING_ON = (*WALKING, "travel", "town")


def _by_verb(options: Sequence[Intent]) -> dict[str, Intent]:
    """The first of each."""
    return {option.verb: option for option in reversed(options)}


def _stretch(view: View) -> tuple[int, int]:
    return len(view.floors), view.explored // _AREAS_FOR_MORE_TRIPS


class Bot:
    """Does the least unwelcome thing that it knows of, nearest first."""

    def __init__(self, tactics: Tactics, name: BotName, stream: Stream) -> None:
        self.tactics, self.style, self.stream = tactics, style_of(name), stream
        self._story = StoryFollower(name, stream)
        self._thorough = name == "thorough"
        self._stoops = name in ("thorough", "greedy", "reckless")
        """It weighs hunches, theft and assault. The others do so only once they are stuck."""
        self._put_off: list[str] = []
        """Where there is something weighty to do, while it looks for evidence elsewhere."""
        self._concluded = False
        self._memory = BotMemory()
        self._trips: Counter[tuple[int, int]] = Counter()
        self._deaths: Counter[tuple[int, int]] = Counter()
        self._attacked: Counter[str | None] = Counter()
        """In each area, since the party last had the run of any."""
        self._homeward = False
        self._nerve: Reluctance = 0
        """That of the business that it has set off to do."""
        self._settled: object = None
        """The situation in which it last found nothing pressing. It does not look again."""
        self._needy: bool | None = None
        """Whether that situation calls for town, once it has been asked."""

    def take_up(self, view: View) -> None:
        """Before a game in a site that was left half done."""
        self._memory.look_again(view.entered)

    def answer(self, view: View, question: Question) -> Intent:
        if question.topic == "recruit":
            return question.options[0]
        if question.topic == concluding.TOPIC:
            self._concluded = True
            return self._story.answer(view, question)
        return self.tactics.answer(view, question, self.style)

    def decide(self, view: View, options: Sequence[Intent]) -> Decision:
        if view.fighting:
            if options[-1].verb == "try":  # a person's move, when a bot takes their turn
                options = options[:-1]
            choice = self.tactics.fight(view, options, self.style)
            if choice.verb == "flee":
                self._memory.back_off(view.area)
            if self._thorough and view.area and self._trips.total() < _THOROUGH_TRIPS:
                self._homeward = True
            return choice, ""
        offers = options if isinstance(options, Offers) else Offers(lambda: options)
        if following := self._story.pressing(view, offers):
            return following, ""
        situation = view.situation if self._settled else None
        if situation is None or situation != self._settled:
            self._settled = self._needy = None
            if pressing := self._pressing(view, offers):
                return pressing, ""
        decision = self._explore(view, offers)
        stays = decision[0].verb not in _MOVING_ON
        self._settled = (situation or view.situation) if stays else None
        return decision

    def _pressing(self, view: View, offers: Offers) -> Intent | None:
        """Whatever comes before exploring."""
        verbs = _by_verb(offers.among("way-out", "camp"))
        for verb in _WITHOUT_THOUGHT:
            if verb in verbs:
                return verbs[verb]
        upkeep = self.tactics.upkeep(view, offers.when_read("own", "camp"), self.style)
        if upkeep and not (upkeep.verb == "rest" and self._presses_on(view, "rest")):
            return upkeep
        if "recruit" in verbs:
            return self._after_a_death(view, offers) or verbs["recruit"]
        if "carry" in verbs and self.style in ("careful", "talker"):
            return verbs["carry"]
        if "return" in verbs:
            return self._in_town(view, verbs)
        if (light := verbs.get("light") or verbs.get("brand")) and view.light == "dark":
            return light
        if facing := view.facing:
            options = offers.among("creatures", "ways", "way-out", "own")
            choice = self._confront(view, facing, options, _by_verb(options))
            return (choice.verb == "withdraw" and self._story.guess(offers)) or choice
        return None

    def _after_a_death(self, view: View, offers: Offers) -> Intent | None:
        """It gives up, if this is one too many."""
        share, stretch = self.tactics.bearable_losses, _stretch(view)
        if share is None or view.goal_reached or self.style not in ("careful", "talker"):
            return None
        self._deaths[stretch] += 1
        size = sum(not (hero.hired or hero.replaced) for hero in view.heroes)
        broken = self._deaths[stretch] >= share * size
        return _by_verb(offers.among("ways")).get("withdraw") if broken else None

    def _presses_on(self, view: View, instead_of: Literal["rest", "trip"]) -> bool:
        grudged = self._story.grudges(view, instead_of)
        return grudged and self.tactics.health(view) >= _FIT_TO_PRESS_ON

    def _in_town(self, view: View, verbs: dict[str, Intent]) -> Intent:
        self._homeward = False
        self._attacked.clear()
        if view.torches < 8 and "buy-torches" in verbs:
            return verbs["buy-torches"]
        if view.rations < 5 * len(view.present) and "buy-rations" in verbs:
            return verbs["buy-rations"]
        return verbs.get("rumours") or verbs["return"]

    def _confront(
        self, view: View, group: GroupView, options: Sequence[Intent], verbs: dict[str, Intent]
    ) -> Intent:
        here, back = view.area, verbs.get("back") or verbs.get("town")
        backed = self._memory.backed[here]
        fair_game = not group.fearsome and (group.attitude == "hostile" or self.style == "reckless")
        if self._attacked[here] >= PATIENCE:
            # Fights that settle nothing count as defeats.
            self._attacked[here] = 0
            self._memory.backed[here] = backed = backed + PATIENCE
        if group.central and "back" in verbs and not backed and self._story.is_unsure(view):
            self._memory.back_off(here)
            return verbs["back"]
        apt = any("apt" in option.tags for option in options)
        if fair_game and not (backed or apt) and self.tactics.relishes(view, group, self.style):
            return self._attack(here, verbs)
        for option in facing_order(options, group, self.style, desperate=backed > 0 or not back):
            if option.verb in ("sneak", "feed") or (here, option.id) not in self._memory.done:
                self._memory.done.add((here, option.id))
                return option
        if backed >= PATIENCE + 2:
            return verbs["withdraw"]
        willing = not group.fearsome and (backed > 1 or self.tactics.dares(view, group, self.style))
        if not back or willing or (group.fearsome and backed >= PATIENCE and self._homeward):
            return self._attack(here, verbs)
        self._memory.back_off(here, fearsome=group.fearsome)
        return back

    def _attack(self, here: str | None, verbs: dict[str, Intent]) -> Intent:
        self._attacked[here] += 1
        return verbs["attack"]

    def _explore(self, view: View, offers: Offers) -> Decision:
        here = view.area
        assert here is not None
        if self._attacked:
            self._attacked.clear()
        if self._put_off and not self._story.seeks_evidence(view):
            for area in self._put_off:
                self._memory.hasten(area)
            self._put_off = []
        if self._concluded:
            self._concluded = False
            for area in self._story.errands(view):
                self._memory.hasten(area)
        level, choice = self._survey(view, offers, here)
        if self._wants_town(view):
            if town := _by_verb(offers.among("way-out")).get("town"):
                self._trips[_stretch(view)] += 1
                self._homeward = False
                return town, ""
            if way := self._head_for(view, offers, view.way_out):
                return way
        limit = level if self._stoops else min(level, LAST_RESORT)
        if level > self._nerve and (elsewhere := self._memory.best(view, limit)):
            area, self._nerve = elsewhere
            if way := self._head_for(view, offers, area):
                return way
        if level >= LAST_RESORT and not self._stoops:
            self._stoops = True
            return self._explore(view, offers)
        self._nerve = 0
        if choice is None:
            return self._story.guess(offers) or _by_verb(offers.among("ways"))["withdraw"], ""
        if "task" in choice.tags and (guess := self._story.last_chance(view, offers)):
            return guess, ""
        if choice.verb not in _EXIT_VERBS:
            self._memory.done.add((here, choice.id))
        return choice, ""

    def _survey(self, view: View, offers: Offers, here: str) -> tuple[Reluctance, Intent | None]:
        """The best thing to do here. It also notes what there is, in case the party moves on."""
        barring, done = view.barring, self._memory.done
        best: Rank = (NEVER, 0)
        choice = None
        for parts, best_possible in ALL_CHORES if self._stoops else CHORES:
            if best < best_possible:
                break
            for option in offers.among(*parts):
                if (here, option.id) in done or (not self._stoops and is_last_resort(option)):
                    continue
                bars = option.target in barring
                rank = reluctance(option, self.style, bars=bars, thorough=self._thorough)
                waits = "task" in option.tags or ("weighty" in option.tags and not bars)
                if rank and waits and self._story.seeks_evidence(view):
                    rank = max(rank[0], _DESCEND + ("task" not in option.tags)), rank[1]
                    self._put_off.append(here)
                elif rank and option.verb == "search-area" and self._story.hurries(view):
                    rank = max(rank, (3, 30))
                if rank and rank < best:
                    best, choice = rank, option
        left = Unfinished(best[0] if self._stoops else min(best[0], LAST_RESORT), {})
        # No exit comes before a welcome chore, so until those are done the exits can wait.
        if left.chores:
            new = {way.id: way for way in view.exits if way.leads_to is None}
            for rank, option in self._ways_on(offers.among("ways"), new, left):
                if rank < best:
                    best, choice = rank, option
            if any(way.barrier == "sealed" for way in new.values()):
                left.hope = _DESCEND
            elif barring or view.has_company:
                left.hope = 3
            elif view.has_features:
                left.hope = NEVER - 1
        self._memory.note(view, here, left)
        return best[0], choice

    def _ways_on(
        self, options: Sequence[Intent], new: dict[str, ExitView], left: Unfinished
    ) -> Iterator[tuple[Rank, Intent]]:
        """The options that lead somewhere `new`, each of which is noted in `left`."""
        for option in options:
            if option.target and (order := _EXIT_VERBS.get(option.verb)):
                if way := new.get(option.target.id):
                    left.exits[way.id] = self._exit_reluctance(way)
                    yield (left.exits[way.id], order + self.stream.random()), option
                elif option.verb == "batter":
                    left.chores = min(left.chores, 4)
                    yield (4, order), option

    def _exit_reluctance(self, way: ExitView) -> Reluctance:
        if self.style == "reckless":
            return 0
        return 3 if way.warned else 4 if way.drop else _DESCEND if way.direction == "down" else 0

    def _wants_town(self, view: View) -> bool:
        if view.goal_reached:
            return True
        if not self._homeward:
            if self._needy is None:
                benighted = view.light == "dark" and view.coins > 0
                self._needy = benighted or (
                    self.tactics.wants_town(view, self.style) and not self._presses_on(view, "trip")
                )
            self._homeward = self._needy and self._trips[_stretch(view)] < _TRIPS
        return self._homeward

    def _head_for(self, view: View, offers: Offers, area: str | None) -> Decision | None:
        if area is None or area == view.area or not self._memory.may_set_off(area):
            return None
        options = offers.among("ways")
        if travel := _by_verb(options).get("travel"):
            return travel, area
        ways = {way.id for way in view.exits if way.leads_to == area}
        walks = (o for o in options if o.verb in WALKING and o.target and o.target.id in ways)
        return next(((option, "") for option in walks), None)
