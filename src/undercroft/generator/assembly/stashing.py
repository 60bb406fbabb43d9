"""Fills a room's stashes with its keys, clues, wanted things and share of the treasure."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Clue, Item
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
    rooms = context.design.rooms
    finds: dict[str, list[Find]] = {}
    for find in context.design.finds:
        if find.area in placed_scenes:
            noted = find.kind == "key" and noted_key(context.dungeon.areas[find.area])
            if find.kind == "key" and find.name not in context.taken:
                _cut_key(context, find.name, noted.name if noted else "")
            if not noted:
                finds.setdefault(find.area, []).append(find)
    goods = cycle(context.stream("goods").shuffled(context.phrases("goods")))
    by_floor: dict[int, list[str]] = {floor: [] for floor in context.briefs}
    for area in rooms:
        by_floor[context.dungeon.floor(area)].append(area)
    for floor, areas in by_floor.items():
        shares = {area: share for area in areas if (share := rooms[area].share)}
        dealt: dict[str, Hoard] = {}
        if any(area in placed_scenes and rooms[area].hoard is None for area in shares):
            dealt = dict(zip(shares, context.treasure(floor, list(shares.values())), strict=True))
        for turn, area in enumerate(areas):
            if area in placed_scenes:
                hoard = rooms[area].hoard or dealt.get(area, Hoard())
                name = context.fill(next(goods)) if hoard.goods else ""
                _Room(context, placed_scenes, area, name, turn).fill(finds.get(area, []), hoard)


def _cut_key(context: BuildContext, key: str, name: str) -> None:
    names = context.stream("keys").shuffled(context.phrases("keys"))
    cut = sum(item.kind == "key" for item in context.items.values())
    name = name or context.fill(names[cut % len(names)])
    context.items.setdefault(key, Item(id=key, name=name, kind="key"))


class _Room:
    def __init__(
        self, context: BuildContext, placed_scenes: PlacedScenes, area: str, goods: str, turn: int
    ) -> None:
        self.context, self.placed_scenes = context, placed_scenes
        self.area, self.goods = area, goods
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
            clues = [self._clue(find) for find in held if find.kind in ("clue", "lore")]
            items = [self._item(spot, find) for find in held if find.kind not in ("clue", "lore")]
            items += self._valuables(spot, hoard) if spot is richest else ()
            things = [f"{{thing:{clue}}}" for clue in clues]
            things += (f"{{name:{item}}}" for item in items)
            coins = max(0, round(hoard.coins * spot.share / total))
            share = self.context.design.rooms[self.area].share * spot.share / total
            if not (coins or things) and spot.share > CARRIED:
                coins = max(1, spot.placed.price // 2)
            gain = fx.Gain(items=tuple(items), coins=coins, share=round(share, 3) if coins else 0)
            if coins and spot.where:
                things.append(purses[(2 * self.turn + hidden.index(spot)) % len(purses)])
            said = fx.Say(text=mentions.capital(f"{spot.where} you find {english.listed(things)}."))
            spot.placed.stashes[spot.name] = (
                *([said] if spot.where else ()),
                *(fx.Learn(clue=clue) for clue in clues),
                *([gain] if items or coins else ()),
            )

    def _valuables(self, spot: _Spot, hoard: Hoard) -> list[str]:
        if self.context.design.rooms[self.area].hoard:
            return [item.id for item in hoard.gear]
        items = [
            gear.model_copy(update={"id": spot.placed.id(f"gear-{number}")})
            for number, gear in enumerate(hoard.gear, 1)
        ]
        if hoard.goods:
            goods = Item(id=spot.placed.id("goods"), name=self.goods, value=hoard.goods, pounds=1)
            items.append(goods)
        self.context.items.update((item.id, item) for item in items)
        return [item.id for item in items]

    def _item(self, spot: _Spot, find: Find) -> str:
        dungeon = self.context.dungeon
        if find.kind == "wanted":
            scenes = self.placed_scenes[find.owner]
            return next(s for s in scenes if find.name in s.scene.item).id(find.name)
        doors = [link for link in dungeon.links if find.name in link.keys]
        if doors and dungeon.floor(doors[0].a) < dungeon.floor(self.area):
            spot.placed.notes[spot.name] = (
                "A spare key is hidden here, so that those who came by the trapdoor can get out."
            )
        return find.name

    def _clue(self, find: Find) -> str:
        if entry := find.entry:
            self.context.clues[find.name] = Clue(
                id=find.name,
                text=mentions.capital(self.context.fill(entry.text)),
                kind="secret" if find.kind == "clue" else "lore",
                thing=self.context.fill(entry.thing),
            )
        return find.name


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
