"""Fills a room's stashes with its keys, clues, wanted things and share of the treasure."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Item
from undercroft.content.themes import ClueEntry
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.generator.assembly.stage import Stage
from undercroft.generator.assembly.wiring import TREASURE, Stages
from undercroft.generator.assembly.works import Works
from undercroft.generator.planning.design import Find
from undercroft.generator.planning.hiding import CARRIED, PRIZE, STASH
from undercroft.generator.planning.map_notes import noted_key


class _Spot(NamedTuple):
    stage: Stage
    name: str
    share: float
    where: str = ""
    sure: bool = False


def fill_stashes(works: Works, stages: Stages) -> None:
    finds: dict[str, list[Find]] = {}
    for find in works.design.finds:
        noted = find.kind == "key" and noted_key(works.ground.areas[find.area])
        if find.kind == "key":
            _cut_key(works, find.name, noted.name if noted else "")
        if not noted:
            finds.setdefault(find.area, []).append(find)
    goods = cycle(works.stream("goods").shuffled(works.library.words["goods"]))
    turns = {area: turn for turn, area in enumerate(stages)}
    by_floor: dict[int, list[str]] = {floor: [] for floor in works.briefs}
    for area in stages:
        by_floor[works.ground.floor(area)].append(area)
    for floor, areas in by_floor.items():
        shares = {area: share for area in areas if (share := works.design.rooms[area].share)}
        by_area = dict(zip(shares, works.treasure(floor, list(shares.values())), strict=True))
        for area in areas:
            hoard = by_area.get(area, Hoard())
            name = works.fill(next(goods)) if hoard.goods else ""
            _Room(works, stages, area, name, turns[area]).fill(finds.get(area, []), hoard)


def _cut_key(works: Works, key: str, name: str) -> None:
    names = works.stream("keys").shuffled(works.library.words["keys"])
    cut = sum(item.kind == "key" for item in works.items.values())
    name = name or works.fill(names[cut % len(names)])
    works.items.setdefault(key, Item(id=key, name=name, kind="key"))


class _Room:
    def __init__(self, works: Works, stages: Stages, area: str, goods: str, turn: int) -> None:
        self.works, self.stages, self.area, self.goods = works, stages, area, goods
        self.turn = turn
        """Takes the stock phrases in turn, so that near rooms differ."""
        self.spots = [spot for stage in stages[area] for spot in _spots(stage)]

    def fill(self, finds: Sequence[Find], hoard: Hoard) -> None:
        sure = [spot for spot in self.spots if spot.sure]
        hidden = [spot for spot in self.spots if spot.where]
        purses = self.works.stream("purses").shuffled(self.works.library.words["purses"])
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
                coins = max(1, spot.stage.price // 2)
            effects = [fx.Gain(items=tuple(items), coins=coins)] if items or coins else []
            if coins and spot.where:
                things.append(purses[(2 * self.turn + hidden.index(spot)) % len(purses)])
            found = english.listed(things)
            said = [fx.Say(text=english.capital(f"{spot.where} you find {found}."))]
            spot.stage.stashes[spot.name] = (*(said if spot.where else ()), *learnt, *effects)

    def _valuables(self, hoard: Hoard) -> list[Item]:
        items = [
            gear.model_copy(update={"id": f"{self.area}-gear-{number}"})
            for number, gear in enumerate(hoard.gear, 1)
        ]
        if hoard.goods:
            items.append(
                Item(id=f"{self.area}-goods", name=self.goods, value=hoard.goods, pounds=1)
            )
        self.works.items.update((item.id, item) for item in items)
        return items

    def _key(self, spot: _Spot, find: Find) -> Item:
        works, item = self.works, self.works.items[find.name]
        doors = [link for link in works.ground.links if find.name in link.keys]
        if doors and works.ground.floor(doors[0].a) != works.ground.floor(self.area):
            spot.stage.notes[spot.name] = (
                "A spare key is hidden here, so that those who came by the trapdoor can get out."
            )
        return item

    def _wanted(self, spot: _Spot, find: Find) -> Item:
        owner = next(stage for stage in self.stages[find.owner] if find.name in stage.scene.item)
        item = self.works.items[owner.id(find.name)]
        room = self.works.room(find.owner, referee=True)
        spot.stage.notes[spot.name] = english.capital(f"{room} has a use for {item.name}.")
        return item

    def _clue(self, find: Find) -> tuple[str, str]:
        works, floor = self.works, self.works.ground.floor(self.area)
        entries: Sequence[ClueEntry] = works.story.clues
        clue = f"{find.kind}-{find.name}"
        if find.kind == "chapter":
            entries = works.story.chapters
        elif find.kind == "mystery":
            entries = works.library.mysteries[works.design.storeys[floor].mystery].clues
            clue = f"mystery-{floor}-{find.name}"
        entry = entries[int(find.name)]
        works.clues[clue] = Clue(
            id=clue,
            text=english.capital(works.fill(entry.text)),
            kind="secret" if find.kind == "clue" else "lore",
        )
        return works.fill(entry.thing), clue


def _spots(stage: Stage) -> list[_Spot]:
    scene = stage.scene
    spots = [
        _Spot(
            stage, name, PRIZE if f.kind == "goal" else STASH, stage.phrase(f.stash), f.sure_stash
        )
        for name, f in scene.feature.items()
        if f.stash or f.kind == "goal"
    ]
    if "treasure" in scene.verbs:
        spots.append(_Spot(stage, TREASURE, STASH))
    return spots + [_Spot(stage, role, CARRIED) for role, g in scene.sides.items() if g.why]
