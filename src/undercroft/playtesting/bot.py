"""A bot that explores from a player's view. The rule set's tactics do its fighting."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from undercroft.crawl.protocol.tactics import Tactics, Temper
from undercroft.crawl.view import ExitView, GroupView, View
from undercroft.engine.choices import Option, Question
from undercroft.engine.streams import Stream
from undercroft.playtesting.appetite import NEVER, Reluctance, facing_order, reluctance

Decision = tuple[Option, str]
"""An option, and its text if it takes one."""

_DESCEND: Reluctance = 1
_TRIPS_A_FLOOR = 3
_PATIENCE = 4


class Bot:
    """Does the least unwelcome thing that it knows of, nearest first.

    It remembers, for each area, how reluctant it was to do what it left undone there, and comes
    back for that only when there is nothing better anywhere.
    """

    def __init__(self, tactics: Tactics[Any], temper: Temper, stream: Stream) -> None:
        self.tactics, self.temper, self.stream = tactics, temper, stream
        self._done: set[tuple[str | None, str]] = set()
        self._left: dict[str, Reluctance] = {}
        """What was left undone in each area, exits aside."""
        self._open: dict[str, None] = {}
        """Areas that had an exit to somewhere new."""
        self._held: dict[str, Reluctance] = {}
        self._backed: Counter[str | None] = Counter()
        self._unfinished: dict[str, int] = {}
        """Areas where something new might help, and how much the party had when last there."""
        self._set_off: Counter[str] = Counter()
        self._trips: Counter[int] = Counter()
        self._homeward = False
        self._nerve: Reluctance = 0
        self._places = 0

    def answer(self, view: View[Any], question: Question) -> Option:
        if question.topic == "recruit":
            return question.options[0]
        return self.tactics.answer(view, question, self.temper)

    def decide(self, view: View[Any], options: Sequence[Option]) -> Decision:
        if view.fighting:
            choice = self.tactics.fight(view, options, self.temper)
            if choice.verb == "flee":
                self._back_off(view.area)
            return choice, ""
        verbs = {option.verb: option for option in reversed(options)}
        for verb in ("leave", "ready-made", "begin", "sell", "regroup", "eat"):
            if verb in verbs:
                return verbs[verb], ""
        if upkeep := self.tactics.upkeep(view, options, self.temper):
            return upkeep, ""
        if "recruit" in verbs:
            return verbs["recruit"], ""
        if "return" in verbs:
            return self._in_town(view, verbs), ""
        if view.light == "dark" and (light := verbs.get("light") or verbs.get("brand")):
            return light, ""
        if facing := view.facing:
            return self._confront(view, facing, options, verbs), ""
        return self._explore(view, options, verbs)

    def _in_town(self, view: View[Any], verbs: dict[str, Option]) -> Option:
        self._homeward = False
        if view.torches < 8 and "buy-torches" in verbs:
            return verbs["buy-torches"]
        if view.rations < 5 * len(view.present) and "buy-rations" in verbs:
            return verbs["buy-rations"]
        return verbs.get("rumours") or verbs["return"]

    def _confront(
        self, view: View[Any], group: GroupView, options: Sequence[Option], verbs: dict[str, Option]
    ) -> Option:
        here, back = view.area, verbs.get("back") or verbs.get("town")
        backed = self._backed[here]
        fair_game = not group.fearsome and (
            group.attitude == "hostile" or self.temper == "reckless"
        )
        if fair_game and not backed and self.tactics.relishes(view, group, self.temper):
            return verbs["attack"]
        for option in facing_order(options, group, self.temper, desperate=backed > 0 or not back):
            if option.verb in ("sneak", "feed") or (here, option.id) not in self._done:
                self._done.add((here, option.id))
                return option
        if backed >= _PATIENCE + 2:
            return verbs["withdraw"]
        willing = not group.fearsome and (
            backed > 1 or self.tactics.dares(view, group, self.temper)
        )
        if not back or willing or (group.fearsome and backed >= _PATIENCE and self._homeward):
            return verbs["attack"]
        self._back_off(here, fearsome=group.fearsome)
        return back

    def _back_off(self, area: str | None, *, fearsome: bool = False) -> None:
        self._backed[area] += 1
        if area:
            worn_out = self._backed[area] >= _PATIENCE
            self._held[area] = (
                NEVER if fearsome and self._backed[area] > 1 else 4 if fearsome or worn_out else 2
            )
            self._left[area] = 0

    def _explore(
        self, view: View[Any], options: Sequence[Option], verbs: dict[str, Option]
    ) -> Decision:
        here = view.area
        assert here is not None
        self._held.pop(here, None)
        if view.explored != self._places:
            self._places, self._nerve = view.explored, 0
            self._set_off.clear()
        ranked = self._rank(view, options, here)
        if self._wants_town(view):
            if "town" in verbs:
                self._trips[len(view.floors)] += 1
                self._homeward = False
                return verbs["town"], ""
            if way := self._head_for(view, options, verbs, view.way_out):
                return way
        for nerve in range(NEVER):
            if ranked and ranked[0][0] <= max(nerve, self._nerve):
                choice = ranked[0][2]
                if not choice.id.startswith("go:"):
                    self._done.add((here, choice.id))
                self._nerve = 0
                return choice, ""
            if way := self._head_for(view, options, verbs, self._nearest(view, nerve)):
                self._nerve = nerve
                return way
        return verbs["withdraw"], ""

    def _rank(
        self, view: View[Any], options: Sequence[Option], here: str
    ) -> list[tuple[Reluctance, float, Option]]:
        """What could be done here, best first. It also notes what will be left for later."""
        barring = {feature.name for feature in view.features if feature.bars}
        exits = {way.id: way for way in view.exits if way.leads_to is None}
        ranked, left = [], NEVER
        for option in options:
            if (here, option.id) in self._done:
                continue
            verb, _, exit_id = option.id.partition(":")
            if verb in ("go", "pick", "force", "batter"):
                if way := exits.get(exit_id):
                    order = (
                        50 + ("pick", "go", "force", "batter").index(verb) + self.stream.random()
                    )
                    ranked.append((self._exit_reluctance(way), order, option))
                elif verb != "go":
                    ranked.append((4, 60.0, option))
                    left = min(left, 4)
            elif rank := reluctance(option, self.temper, bars=option.subject in barring):
                ranked.append((*rank, option))
                left = min(left, rank[0])
        self._left[here] = left
        if exits:
            self._open[here] = None
        if (
            barring
            or view.groups
            or view.features
            or any(w.barrier == "sealed" for w in exits.values())
        ):
            self._unfinished[here] = view.possessions
        stuck = barring and not any(option.subject in barring for _, _, option in ranked)
        if stuck:
            self._held[here] = NEVER - 1
            if "try" in (option.verb for option in options):
                self._open.pop(here, None)
        return sorted((entry for entry in ranked if entry[0] < NEVER), key=lambda entry: entry[:2])

    def _exit_reluctance(self, way: ExitView) -> Reluctance:
        if self.temper == "reckless":
            return 0
        return 4 if way.warned or way.drop else _DESCEND if way.direction == "down" else 0

    def _nearest(self, view: View[Any], nerve: Reluctance) -> str | None:
        """The closest other area with something to do that takes no more than `nerve`."""
        here = view.area
        wanted = {area for area, left in self._left.items() if left <= nerve}
        for area in list(self._open):
            if area == here:
                continue
            ways = [way for way in view.exits_of(area) if way.leads_to is None]
            if not ways:
                del self._open[area]
            if any(way.passable and self._exit_reluctance(way) <= nerve for way in ways):
                wanted.add(area)
        if nerve >= 3:
            had = view.possessions
            wanted.update(area for area, then in self._unfinished.items() if then != had)
        wanted = {
            area
            for area in wanted
            if area != here
            and self._held.get(area, 0) <= nerve
            and self._set_off[area] < _PATIENCE + 3
        }
        return view.nearest(wanted, troubled=nerve > 0) if wanted else None

    def _wants_town(self, view: View[Any]) -> bool:
        if view.goal_reached:
            return True
        if not self._homeward and self._trips[len(view.floors)] < _TRIPS_A_FLOOR:
            benighted = view.light == "dark" and view.coins > 0
            self._homeward = benighted or self.tactics.wants_town(view, self.temper)
        return self._homeward

    def _head_for(
        self, view: View[Any], options: Sequence[Option], verbs: dict[str, Option], area: str | None
    ) -> Decision | None:
        if area is None or area == view.area or self._set_off[area] > 3 * _PATIENCE:
            return None
        self._set_off[area] += 1
        if "travel" in verbs:
            return verbs["travel"], area
        ways = {f"go:{way.id}" for way in view.exits if way.leads_to == area}
        return next(((option, "") for option in options if option.id in ways), None)
