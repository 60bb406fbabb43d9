"""Fills a room's stashes with its keys, clues and wanted things, and with any hoard that it has."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Clue, Item
from undercroft.content.scenes import HoardSize
from undercroft.content.shorthand import read_tool
from undercroft.crawl.protocol.stocking import Hoard
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes
from undercroft.generator.assembly.loot import dealt
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.figures import rounded
from undercroft.generator.planning.design import Find
from undercroft.generator.planning.holdings import (
    SHARES,
    TREASURE,
    keeps_paper,
    spots_for_money,
)
from undercroft.generator.planning.map_notes import noted_key

_COINS_THAT_FIT: dict[HoardSize, int] = {"purse": 50, "bag": 500, "chest": 10_000_000}
"""The rest of a hoard's worth is in something smaller than coins."""
_GOODS: dict[HoardSize, int] = {"purse": 0, "bag": 3, "chest": 8}
"""The most prices that the one valuable in it is worth, unless its coins would not fit."""
_IN_GOODS = 0.35
"""The most of a hoard's worth that it has."""
_SPARE_TORCHES = 2
_HINTS_AT_MONEY = re.compile(r"\b(?:coins?|money|pennies|purse)\b", re.IGNORECASE)


class _Spot(NamedTuple):
    placed: PlacedScene
    name: str
    size: HoardSize | None
    """Of the hoard that it holds, if it does."""
    where: str = ""
    hoard: str = ""
    sure: bool = False

    @property
    def closer(self) -> str:
        feature = self.placed.scene.feature.get(self.name)
        return feature.closer if feature else ""

    @property
    def dry(self) -> bool:
        feature = self.placed.scene.feature.get(self.name)
        return feature is None or keeps_paper(feature)


def fill_stashes(context: BuildContext, placed_scenes: PlacedScenes) -> None:
    finds: dict[str, list[Find]] = {}
    for find in context.design.finds:
        if find.area in placed_scenes:
            noted = find.kind == "key" and noted_key(context.dungeon.areas[find.area])
            if find.kind == "key" and find.name not in context.taken:
                _cut_key(context, find.name, noted.name if noted else "")
            if not noted:
                finds.setdefault(find.area, []).append(find)
    hoards, carried = dealt(context, placed_scenes)
    stasher = _Stasher(context, placed_scenes)
    for area in placed_scenes:
        hoard = context.design.rooms[area].hoard or hoards.get(area, Hoard())
        stasher.fill(area, finds.get(area, []), hoard)
    for placed, gear in carried:
        item = gear.model_copy(update={"id": placed.id("carried")})
        context.items[item.id] = item
        placed.stashes["group"] = (*placed.stashes.get("group", ()), fx.Gain(items=(item.id,)))


def _cut_key(context: BuildContext, key: str, name: str) -> None:
    names = context.stream("keys").shuffled(context.phrases("keys"))
    cut = sum(item.kind == "key" for item in context.items.values())
    name = name or context.fill(names[cut % len(names)])
    context.items.setdefault(key, Item(id=key, name=name, kind="key"))


class _Stasher:
    """It takes its stock phrases in turn, so that rooms differ."""

    def __init__(self, context: BuildContext, placed_scenes: PlacedScenes) -> None:
        self.context, self.placed_scenes = context, placed_scenes
        salt = next((room.salt for room in context.design.rooms.values() if room.salt), "")
        self.words = {
            table: cycle(context.stream(table, salt).shuffled(context.phrases(table)))
            for table in ("goods", "purses", "hoards")
        }
        self.sums: set[int] = set()
        self.tools = iter(context.stream("tools", salt).shuffled(context.phrases("tools")))
        self.chapters = enumerate(context.story.chapters if context.story else ())

    def fill(self, area: str, finds: Sequence[Find], hoard: Hoard) -> None:
        share = self.context.design.rooms[area].share
        spots = [s for placed in self.placed_scenes[area] for s in _spots(placed, bool(share))]
        sure = [spot for spot in spots if spot.sure]
        sizes = [spot.size for spot in spots if spot.size]
        # The room's chests hold all that its purses and bags do not.
        small = sum(SHARES[size] for size in sizes if size != "chest")
        chest = max(SHARES["chest"], (share - small) / max(1, sizes.count("chest")))
        weights: dict[HoardSize, float] = {**SHARES, "chest": chest}
        total = sum(weights[size] for size in sizes)
        richest = max(spots, key=lambda spot: SHARES[spot.size] if spot.size else 0, default=None)
        dry = [spot for spot in sure if spot.dry] or sure
        papers = [find for find in finds if find.kind in ("clue", "lore")]
        others = [find for find in finds if find not in papers]
        for spot in spots:
            held = others[sure.index(spot) :: len(sure)] if spot.sure else []
            held += papers[dry.index(spot) :: len(dry)] if spot in dry else ()
            clues = [self._clue(find) for find in held if find.kind in ("clue", "lore")]
            items = [self._item(spot, find) for find in held if find.kind not in ("clue", "lore")]
            gain, money = fx.Gain(), []
            if spot.size:
                part = weights[spot.size] / total
                worth = round((hoard.coins + hoard.goods) * part) or spot.placed.price // 2 or 1
                own = hoard if spot is richest else Hoard()
                # Coins are the greater part, as far as they would fit even in gold.
                gold = self.context.rules.reference.coinage()["gold"]
                most = min(worth * _IN_GOODS, _GOODS[spot.size] * spot.placed.price)
                most *= 1 - spot.placed.stream.branch("goods").random() / 2
                goods = rounded(min(own.goods, round(most)))
                coins = worth - goods
                coins = min(coins, round(_COINS_THAT_FIT[spot.size] * gold))
                items += self._valuables(spot, replace(own, goods=worth - coins))
                if not self.context.design.rooms[area].hoard:
                    coins = self._unlike_the_rest(coins)
                gain = fx.Gain(coins=coins, share=round(share * part, 3))
                table = "hoards" if spot.size == "chest" else "purses"
                money = [spot.hoard or self.context.fill(next(self.words[table]))]
            elif spot.where and not held:
                gain, money = self._oddment(spot, clues, items)
            things = [f"{{thing:{clue}}}" for clue in clues] + [f"{{name:{i}}}" for i in items]
            # Money has a sentence to itself, since it often has an "and" of its own.
            text = f"{spot.where} you find {english.listed(money or things)}."
            text += f" You also find {english.listed(things)}." if money and things else ""
            said = fx.Say(text=mentions.capital(text))
            gain = gain.model_copy(update={"items": tuple(items)})
            spot.placed.stashes[spot.name] = (
                *([said] if spot.where else ()),
                *(fx.Learn(clue=clue) for clue in clues),
                *([gain] if items or gain.coins or gain.torches else ()),
            )

    def _unlike_the_rest(self, coins: int) -> int:
        while coins in self.sums and coins > 1:
            coins -= 1 + coins // 7
        self.sums.add(coins)
        return coins

    def _oddment(
        self, spot: _Spot, clues: list[str], items: list[str]
    ) -> tuple[fx.Gain, list[str]]:
        """A hiding place with nothing else in it has some history, or something of use."""
        if _HINTS_AT_MONEY.search(spot.closer):
            return fx.Gain(coins=self._unlike_the_rest(spot.placed.price // 3 or 1)), [
                "a few coins"
            ]
        if spot.dry and (chapter := next(self.chapters, None)):
            find = Find("lore", spot.placed.area, f"chapter-{chapter[0]}", entry=chapter[1])
            clues.append(self._clue(find))
        elif tool := next(self.tools, None):
            name, trait = read_tool(self.context.fill(tool))
            items.append(spot.placed.id(f"{spot.name}-tool"))
            self.context.items[items[-1]] = Item(id=items[-1], name=name, trait=trait, pounds=2)
        else:
            return fx.Gain(torches=_SPARE_TORCHES), ["a pair of dry torches"]
        return fx.Gain(), []

    def _valuables(self, spot: _Spot, hoard: Hoard) -> list[str]:
        placed, kept = spot.placed, self.context.taken
        items = [
            gear if gear.id in kept else gear.model_copy(update={"id": placed.id(f"gear-{number}")})
            for number, gear in enumerate(hoard.gear, 1)
        ]
        if hoard.goods:
            name = self.context.fill(next(self.words["goods"]))
            items.append(
                Item(id=placed.id(f"{spot.name}-goods"), name=name, value=hoard.goods, pounds=1)
            )
        self.context.items.update((item.id, item) for item in items if item.id not in kept)
        return [item.id for item in items]

    def _item(self, spot: _Spot, find: Find) -> str:
        dungeon = self.context.dungeon
        if find.kind == "wanted":
            scenes = self.placed_scenes[find.owner]
            return next(s for s in scenes if find.name in s.scene.item).id(find.name)
        doors = [link for link in dungeon.links if find.name in link.keys]
        if doors and dungeon.floor(doors[0].a) < dungeon.floor(find.area):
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


def _spots(placed: PlacedScene, paying: bool) -> list[_Spot]:
    scene = placed.scene
    sizes = spots_for_money(scene) if paying or scene.pays else {}
    spots = [
        _Spot(
            placed,
            name,
            sizes.get(name),
            placed.phrase(f.stash),
            placed.phrase(f.hoard),
            f.sure_stash,
        )
        for name, f in scene.feature.items()
        if f.stash or name in sizes
    ]
    return spots + [
        _Spot(placed, name, sizes[name]) for name in (TREASURE, *scene.sides) if name in sizes
    ]
