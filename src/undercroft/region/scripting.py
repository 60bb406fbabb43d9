"""Turns the region's tries and effects into the adventure's."""

from collections.abc import Callable, Iterator

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Needs, Test
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.campaign import early_rooms
from undercroft.region import lore

_ROOMS_MAPPED = 6


class Script:
    """`price` is a sum that the party would notice, and `word` fills a text's slots."""

    def __init__(
        self, adventure: Adventure, price: int, word: Callable[[str], str], group: str = ""
    ) -> None:
        self.adventure, self.price, self.word, self.group = adventure, price, word, group

    def approach(self, attempt: lore.Try, *, settles: bool = False) -> Approach:
        """One that `settles` is the end of the matter, however it goes."""
        success = self.effects(attempt.then)
        paid = sum(effect.coins for effect in success if effect.do == "lose")
        paid = paid or attempt.stake * self.price
        fed = any(effect.do == "lose" and effect.rations for effect in success)
        return Approach(
            label=self.word(attempt.label),
            manner=attempt.manner,
            needs=Needs(coins=paid, trait="food" if fed else None) if paid or fed else None,
            test=Test(skill=attempt.test) if attempt.test else None,
            success=success,
            failure=self.effects(attempt.otherwise),
            overcomes="always" if settles else "on success",
        )

    def effects(self, steps: str) -> fx.Effects:
        return tuple(effect for step in steps.split("|") for effect in self._step(step.strip()))

    def _step(self, step: str) -> Iterator[fx.Effect]:
        match step.split():
            case []:
                return
            case ["rations", count]:
                yield fx.Gain(rations=int(count))
            case ["torches", count]:
                yield fx.Gain(torches=int(count))
            case ["coins", count]:
                yield fx.Gain(coins=int(count) * self.price)
            case ["pay", count]:
                yield fx.Lose(coins=int(count) * self.price)
            case ["feed", count]:
                yield fx.Lose(rations=int(count))
            case ["time", minutes]:
                yield fx.PassTime(minutes=int(minutes))
            case ["heal"]:
                yield fx.Heal(severity="light")
            case ["harm"]:
                yield fx.Harm()
            case ["noise"]:
                yield fx.Noise()
            case ["fight"]:
                yield fx.Fight(group=self.group)
            case ["map"]:
                yield fx.MapOut(areas=tuple(early_rooms(Site(self.adventure))[:_ROOMS_MAPPED]))
            case _:
                yield fx.Say(text=self.word(step))
