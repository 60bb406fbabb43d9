"""An adventure's money and treasure in another game's terms, or at another level."""

from collections.abc import Iterator
from typing import Any

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Group, Item, Needs
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, within
from undercroft.adventure.places import Area, Floor
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.engine.streams import Stream
from undercroft.generator.figures import Briefs, fee_from, sums
from undercroft.generator.homebrew.additions import homebrew_of, item_of, packs_of
from undercroft.generator.planning.holdings import padded
from undercroft.generator.reopening import content_of

Terms = tuple[Ruleset, Briefs]

_LARGEST = 10_000_000


def exchanged(adventure: Adventure, old: Terms, new: Terms) -> Adventure:
    """Hoards are dealt afresh by their shares. Every other sum goes by what a bribe costs."""
    items = {item.id: item for item in adventure.items}
    floors = {f.number: _Exchange(adventure, f.number, old, new, items) for f in adventure.floors}
    first = floors[adventure.floors[0].number]
    changes = {
        "areas": tuple(floors[area.floor].area(area) for area in adventure.areas),
        "floors": tuple(floors[floor.number].floor(floor) for floor in adventure.floors),
        "wayside": tuple(first.part(remade(g, first.part)) for g in adventure.wayside),
        "triggers": tuple(remade(trigger, first.part) for trigger in adventure.triggers),
    }
    for item in adventure.items:
        if items[item.id] is item:
            first.item(item.id, iter(()))
    return adventure.model_copy(update={**changes, "items": tuple(items.values())})


class _Exchange:
    """Of one floor. It changes `items` as it comes upon them."""

    def __init__(
        self, adventure: Adventure, number: int, old: Terms, new: Terms, items: dict[str, Item]
    ) -> None:
        self.adventure, self.items = adventure, items
        self.original = {item.id: item for item in adventure.items}
        self.rules, brief = new[0], new[1][number]
        self.price = max(1, self.rules.stocking.price(brief))
        self.rate = self.price / max(1, old[0].stocking.price(old[1][number]))
        self.stream = Stream(adventure.seed, "treasure", number)
        parts = (part for area in adventure.areas if area.floor == number for part in within(area))
        gains = [part for part in parts if type(part) is fx.Gain]
        # A fee that a person changed goes as any other sum does.
        named = next(floor.fee for floor in adventure.floors if floor.number == number)
        paid = any(gain.fee and old[0].reference.money(gain.coins) == named for gain in gains)
        gains = [gain for gain in gains if gain.share]
        shares = padded([gain.share for gain in gains], fee=paid)
        dealt = self.rules.stocking.treasure(self.stream, brief, shares) if gains or paid else []
        self.fee, self.worth = fee_from(self.rules, dealt[-1], self.price) if paid else (0, 0)
        self.hoards = {id(gain): hoard for gain, hoard in zip(gains, dealt, strict=False)}
        self.gear = iter([gear for hoard in dealt for gear in hoard.gear])

    def area(self, area: Area) -> Area:
        return remade(area, self.part)

    def floor(self, floor: Floor) -> Floor:
        return remade(floor, self.part).model_copy(update=sums(self.rules, self.price, self.fee))

    def part(self, part: Any) -> Any:
        if type(part) is fx.Gain:
            for item in part.items:
                self.item(item, self.gear)
            if part.fee and self.fee:
                return part.model_copy(update={"coins": self.fee, "worth": self.worth})
            if part.worth:
                counts = self.rules.stocking.treasure_is_experience
                worth = self._sum(part.worth) * counts
                return part.model_copy(update={"coins": self._sum(part.coins), "worth": worth})
            if hoard := self.hoards.get(id(part)):
                return part.model_copy(update={"coins": self._coins(part, hoard)})
        if type(part) in (fx.Gain, fx.Lose, Needs) and part.coins:
            return part.model_copy(update={"coins": self._sum(part.coins)})
        if type(part) is Group and part.toll:
            return part.model_copy(update={"toll": self._sum(part.toll)})
        return part

    def _coins(self, gain: fx.Gain, hoard: Hoard) -> int:
        """What is left of a hoard's worth, beside the goods that lie with it."""
        goods = sum(self.items[i].value for i in gain.items if self.items[i].kind == "goods")
        return max(1, hoard.coins // 4, hoard.coins + hoard.goods - goods)

    def _sum(self, coins: int) -> int:
        return min(_LARGEST, max(1, round(coins * self.rate))) if coins else 0

    def item(self, item_id: str, dealt: Iterator[Item]) -> None:
        item = self.items[item_id]
        if item is not self.original[item_id]:
            return
        new = item.model_copy(update={"value": self._sum(item.value)})
        if own := self._from_a_pack(item):
            new = own
        elif item.kind == "gear":
            new = self._renamed(new) if item.written else next(dealt, None) or self._goods(new)
        kept = {name: getattr(item, name) for name in item.written if name in ("name", "text")}
        self.items[item_id] = new.model_copy(
            update={"id": item.id, "written": item.written, **kept}
        )

    def _from_a_pack(self, item: Item) -> Item | None:
        treasures = homebrew_of(packs_of(self.adventure), self.rules).items
        own = next((t for t in treasures if item.name.partition(" (")[0] == t.name), None)
        return item_of(own, self.rules, self.price) if own else None

    def _renamed(self, item: Item) -> Item:
        """Gear that a person named acts as whatever its name says, or is only worth selling."""
        words, gear = set(english.bare_words(item.name)), self.rules.stocking.gear(item.name)
        apt = [name for name in gear if words.issuperset(english.bare_words(name))]
        if apt:
            return gear[max(apt, key=len)]
        return item.model_copy(update={"kind": "goods", "numbers": {}})

    def _goods(self, item: Item) -> Item:
        """For gear to which these rules have dealt no match."""
        names = [name for name in content_of(self.adventure).words["goods"] if "{" not in name]
        name = self.stream.branch(item.id).pick(names or ["a silver cup"])
        return Item(id=item.id, name=name, value=min(item.value, 3 * self.price), pounds=1)
