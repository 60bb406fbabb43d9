"""A fight in which everyone acts in turn. Who goes first is for the rule set to say."""

from collections.abc import Callable, Iterable

from undercroft.crawl.menus import Named
from undercroft.crawl.state import Fight


class FightInTurns(Fight, kw_only=True):
    order: list[str] = []
    """The ids of characters and foes, for this round. Empty until that is settled."""
    turn: int = 0
    """A place in `order`."""

    @property
    def acting(self) -> str:
        """The id of whoever has the turn. Empty if nobody has."""
        return self.order[self.turn] if self.order else ""

    def pass_turn(self, can_act: Callable[[str], bool], next_round: Callable[[], bool]) -> bool:
        """On to the next who can act. False if the fight ends, which `next_round` says."""
        while True:
            self.turn += 1
            if self.turn == len(self.order):
                self.turn = 0
                if not next_round():
                    return False
            if can_act(self.order[self.turn]):
                return True

    def cut_in(self, fighter: str) -> None:
        """A newcomer acts next."""
        self.order.insert(self.turn + 1, fighter)

    def turns_belong_to(self, fighters: Iterable[Named]) -> bool:
        known = {fighter.id for fighter in fighters}
        return known.issuperset(self.order) and 0 <= self.turn < max(1, len(self.order))
