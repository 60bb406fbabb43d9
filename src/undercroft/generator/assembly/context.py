"""An adventure while it is being built from its design: what all of its scenes share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from undercroft import english
from undercroft.adventure.contents import Clue, Item, Person
from undercroft.content import slots
from undercroft.content.scenes import Scene
from undercroft.content.slots import Filling
from undercroft.content.stories import OWN_WORDS, StoryEntry
from undercroft.content.theme_content import ThemeContent
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Brief, Hoard, Order
from undercroft.engine.streams import Stream
from undercroft.generator.figures import Briefs, ready_party
from undercroft.generator.homebrew.additions import homebrew_of, item_of
from undercroft.generator.planning.design import ABSENT, Design
from undercroft.generator.planning.dungeon import BareDungeon

_ITEMS_ON_A_FLOOR = 3


class BuildContext:
    """All text that it gives is a pattern, which `adventure.mentions` words."""

    def __init__(
        self,
        design: Design,
        dungeon: BareDungeon,
        content: ThemeContent,
        rules: Ruleset,
        party: Sequence[Any] = (),
        briefs: Briefs | None = None,
    ) -> None:
        self.design, self.dungeon, self.content, self.rules = design, dungeon, content, rules
        options = design.options
        self.homebrew = homebrew_of(content.added, rules)
        self.house = rules.house(options.house)
        self.party = list(party) or ready_party(
            rules, options.seed, options.party_size, options.level, self.house, design.people()
        )
        self.briefs = briefs or {
            floor: Brief(
                self.party,
                rules.stocking.level(options.level, floor),
                options.difficulty,
                floor,
                len(design.storeys),
                storey.groups,
                self.house,
                options.pressure,
                self.homebrew.monsters,
            )
            for floor, storey in design.storeys.items()
        }
        self.items: dict[str, Item] = {}
        self.clues: dict[str, Clue] = {}
        self.people: dict[str, Person] = {}
        self.story = content.stories[design.story] if design.truth else None
        """If it has truths, and is being built whole."""
        self.taken: set[str] = set()
        """The ids of things that were made before, and stay."""
        self.signs: Counter[str] = Counter()
        """How often each faction's sign has been used."""
        self.fee = self.worth = 0
        """That the hook promises, once the treasure has been dealt."""
        self.figures: dict[tuple[int, str], str] = {}
        """On each floor, the species that lends its figures to creatures of each name."""
        self.kinds: dict[tuple[int, int], str] = {}
        """Of each side's rank and file, on each floor."""
        self._phrases: dict[str, list[str]] = {}

    def stream(self, *name: object) -> Stream:
        return Stream(self.design.options.seed, *name)

    def species(self, side: int, floor: int) -> str:
        """What a faction's rank and file are on this floor."""
        if (side, floor) not in self.kinds:
            order = Order(self.design.sides[side].entry.folk, "weaker", "several", required=True)
            for attempt in range(4):
                stream = self.stream("species", side, floor, attempt)
                muster = self.rules.stocking.muster(stream, self.briefs[floor], order)
                if not muster.storied:
                    break
                order = replace(order, rejected=(*order.rejected, muster.members[0].name))
            self.kinds[side, floor] = muster.members[0].name
        return self.kinds[side, floor]

    def homebrew_like(self, words: Sequence[str]) -> str:
        """The user's monster, if any, that a scene asks for by its whole name."""
        asked = {english.slug(word) for word in words}
        for monster in self.homebrew.monsters.values() if asked else ():
            names = (monster.name, monster.singular, monster.plural)
            if monster.folk and asked & set(map(english.slug, names)):
                return monster.name
        return ""

    def price(self, floor: int) -> int:
        return max(1, self.rules.stocking.price(self.briefs[floor]))

    def treasure(self, floor: int, shares: Sequence[float]) -> list[Hoard]:
        """The floor's hoards. The user's items are dealt out over the floors, each once."""
        stocking, brief = self.rules.stocking, self.briefs[floor]
        hoards = stocking.treasure(self.stream("treasure", floor), brief, shares) if shares else []
        dealt = self.stream("items").shuffled(self.homebrew.items)[floor - 1 :: len(self.briefs)]
        richest = sorted(range(len(shares)), key=lambda number: -shares[number])
        for number, treasure in zip(richest, dealt[:_ITEMS_ON_A_FLOOR], strict=False):
            item = item_of(treasure, self.rules, self.price(floor))
            hoards[number] = replace(hoards[number], gear=(*hoards[number].gear, item))
        return hoards

    def room(self, area: str, *, referee: bool = False) -> str:
        """An area as it is spoken of: "the Laundry", and to the referee "the Laundry ([[7]])"."""
        return f"{{room:{area}}}" + f" ([[{area}]])" * (referee and area != ABSENT)

    def common(self, slot: str, side: int, *, referee: bool = False) -> str:
        """What a slot means wherever it is used in the territory of `side`."""
        sides = self.design.sides
        if slot in self.design.cast:
            return f"{{cast:{slot}}}"
        if self.story and (own := self._of_the_story(self.story, slot, referee=referee)):
            return own
        if slot.startswith("rival "):
            slot, side = slot.removeprefix("rival "), sides[side].rival
        if slot in ("faction", "chief"):
            return f"{{{'name' if slot == 'faction' else slot}:{sides[side].id}}}"
        if slot == "chief room":
            court = sides[side].court
            return self.room(court, referee=referee) if court else "some bolt-hole"
        rooms = {"goal room": self.dungeon.goal, "entrance room": self.dungeon.first_room}
        return "{title:adventure}" if slot == "title" else self.room(rooms[slot], referee=referee)

    def _of_the_story(self, story: StoryEntry, slot: str, *, referee: bool) -> str:
        if words := story.truth[self.design.truth].words.get(slot):
            return self.fill(words, referee=referee)
        if slot in ("fee", "price"):
            return f"{{{slot}:{self.dungeon.floor(self.dungeon.goal)}}}"
        if slot.endswith(" room") and slot.removesuffix(" room") in self.story_scenes:
            return self.room(self.story_area(slot.removesuffix(" room")), referee=referee)
        return ""

    @cached_property
    def story_scenes(self) -> dict[str, Scene]:
        return {c.scene.local: c.scene for c in self.content.story_cards(self.design.story)}

    def story_area(self, name: str) -> str:
        return self.design.story_rooms.get(name, ABSENT)

    def fill(self, text: str, side: int = 0, *, referee: bool = False, **own: str) -> str:
        def look_up(slot: str) -> Filling:
            return Filling(own.get(slot) or self.common(slot, side, referee=referee))

        return slots.fill(text, look_up)

    def phrases(self, table: str) -> list[str]:
        """Those of a pack's stock phrases that name nobody whom this adventure lacks."""
        if table not in self._phrases:
            known = {*self.design.cast, *slots.PLACE}
            own = getattr(self.story, table) if self.story and table in OWN_WORDS else ()
            phrases = own or self.content.words[table]
            able = [phrase for phrase in phrases if known.issuperset(slots.named_in(phrase))]
            self._phrases[table] = able or list(self.content.stock_words.get(table, ("",)))
        return self._phrases[table]

    def stock(self, stream: Stream, table: str, **own: str) -> str:
        """One of the pack's stock phrases."""
        return self.fill(stream.pick(self.phrases(table)), 0, referee=False, **own)
