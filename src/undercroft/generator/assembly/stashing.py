"""Fills a room's stashes with its keys, clues, wanted things and share of the treasure."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Item
from undercroft.content.themes import ClueEntry
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import TREASURE, PlacedScenes
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.planning.design import Find
from undercroft.generator.planning.hiding import CARRIED, PRIZE, STASH
from undercroft.generator.planning.map_notes import noted_key


class _Spot(NamedTuple):
    placed: PlacedScene
    name: str
    share: float
    where: str = ""
    sure: bool = False


def fill_stashes(context: BuildContext, placed_scenes: PlacedScenes) -> None:
    finds: dict[str, list[Find]] = {}
    for find in context.design.finds:
        noted = find.kind == "key" and noted_key(context.dungeon.areas[find.area])
        if find.kind == "key":
            _cut_key(context, find.name, noted.name if noted else "")
        if not noted:
            finds.setdefault(find.area, []).append(find)
    goods = cycle(context.stream("goods").shuffled(context.content.words["goods"]))
    turns = {area: turn for turn, area in enumerate(placed_scenes)}
    by_floor: dict[int, list[str]] = {floor: [] for floor in context.briefs}
    for area in placed_scenes:
        by_floor[context.dungeon.floor(area)].append(area)
    for floor, areas in by_floor.items():
        shares = {area: share for area in areas if (share := context.design.rooms[area].share)}
        by_area = dict(zip(shares, context.treasure(floor, list(shares.values())), strict=True))
        for area in areas:
            hoard = by_area.get(area, Hoard())
            name = context.fill(next(goods)) if hoard.goods else ""
            _Room(context, placed_scenes, area, name, turns[area]).fill(finds.get(area, []), hoard)


def _cut_key(context: BuildContext, key: str, name: str) -> None:
    names = context.stream("keys").shuffled(context.content.words["keys"])
    cut = sum(item.kind == "key" for item in context.items.values())
    name = name or context.fill(names[cut % len(names)])
    context.items.setdefault(key, Item(id=key, name=name, kind="key"))


class _Room:
    def __init__(
        self, context: BuildContext, placed_scenes: PlacedScenes, area: str, goods: str, turn: int
    ) -> None:
        self.context, self.placed_scenes, self.area, self.goods = (
            context,
            placed_scenes,
            area,
            goods,
        )
        self.turn = turn
        """Takes the stock phrases in turn, so that near rooms differ."""
        self.spots = [spot for placed in placed_scenes[area] for spot in _spots(placed)]

    def fill(self, finds: Sequence[Find], hoard: Hoard) -> None:
        sure = [spot for spot in self.spots if spot.sure]
        hidden = [spot for spot in self.spots if spot.where]
        purses = self.context.stream("purses").shuffled(self.context.content.words["purses"])
        total = sum(spot.share for spot in self.spots)
        richest = max(self.spots, key=lambda spot: spot.share, default=None)
        for spot in self.spots:
            held = finds[sure.index(spot) :: len(sure)] if spot.sure else ()
            things: list[str] = []
            items: list[str] = []
            learnt: list[fx.Effect] = []
            for find in held:
                if find.kind in ("key", "wanted"):
                    item = self._key(spot, find) if find.kind == "key" else self._wanted(spot, find)
                    things.append(item.name)
                    items.append(item.id)
                else:
                    thing, clue = self._clue(find)
                    things.append(thing)
                    learnt.append(fx.Learn(clue=clue))
            coins = max(0, round(hoard.coins * spot.share / total))
            if spot is richest:
                valuables = self._valuables(hoard)
                things += (item.name for item in valuables)
                items += (item.id for item in valuables)
            if not (coins or items or learnt) and spot.share > CARRIED:
                coins = max(1, spot.placed.price // 2)
            effects = [fx.Gain(items=tuple(items), coins=coins)] if items or coins else []
            if coins and spot.where:
                things.append(purses[(2 * self.turn + hidden.index(spot)) % len(purses)])
            found = english.listed(things)
            said = [fx.Say(text=english.capital(f"{spot.where} you find {found}."))]
            spot.placed.stashes[spot.name] = (*(said if spot.where else ()), *learnt, *effects)

    def _valuables(self, hoard: Hoard) -> list[Item]:
        items = [
            gear.model_copy(update={"id": f"{self.area}-gear-{number}"})
            for number, gear in enumerate(hoard.gear, 1)
        ]
        if hoard.goods:
            items.append(
                Item(id=f"{self.area}-goods", name=self.goods, value=hoard.goods, pounds=1)
            )
        self.context.items.update((item.id, item) for item in items)
        return items

    def _key(self, spot: _Spot, find: Find) -> Item:
        context, item = self.context, self.context.items[find.name]
        doors = [link for link in context.dungeon.links if find.name in link.keys]
        if doors and context.dungeon.floor(doors[0].a) != context.dungeon.floor(self.area):
            spot.placed.notes[spot.name] = (
                "A spare key is hidden here, so that those who came by the trapdoor can get out."
            )
        return item

    def _wanted(self, spot: _Spot, find: Find) -> Item:
        owner = next(
            placed for placed in self.placed_scenes[find.owner] if find.name in placed.scene.item
        )
        item = self.context.items[owner.id(find.name)]
        room = self.context.room(find.owner, referee=True)
        spot.placed.notes[spot.name] = english.capital(f"{room} has a use for {item.name}.")
        return item

    def _clue(self, find: Find) -> tuple[str, str]:
        context, floor = self.context, self.context.dungeon.floor(self.area)
        entries: Sequence[ClueEntry] = context.story.clues
        clue = f"{find.kind}-{find.name}"
        if find.kind == "chapter":
            entries = context.story.chapters
        elif find.kind == "mystery":
            entries = context.content.mysteries[context.design.storeys[floor].mystery].clues
            clue = f"mystery-{floor}-{find.name}"
        entry = entries[int(find.name)]
        context.clues[clue] = Clue(
            id=clue,
            text=english.capital(context.fill(entry.text)),
            kind="secret" if find.kind == "clue" else "lore",
        )
        return context.fill(entry.thing), clue


def _spots(placed: PlacedScene) -> list[_Spot]:
    scene = placed.scene
    spots = [
        _Spot(
            placed, name, PRIZE if f.kind == "goal" else STASH, placed.phrase(f.stash), f.sure_stash
        )
        for name, f in scene.feature.items()
        if f.stash or f.kind == "goal"
    ]
    if "treasure" in scene.verbs:
        spots.append(_Spot(placed, TREASURE, STASH))
    return spots + [_Spot(placed, role, CARRIED) for role, g in scene.sides.items() if g.why]
