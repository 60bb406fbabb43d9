"""Turns a scene's short forms into the adventure's effects, needs and approaches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Approach, Clue, Needs, Test
from undercroft.adventure.story import SECRET
from undercroft.adventure.vocabulary import BANDS, Band, Severity
from undercroft.content.scenes import Try
from undercroft.content.shorthand import Cue, Step
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import ABSENT, evidence_id
from undercroft.generator.planning.holdings import TREASURE

PlacedScenes = Mapping[str, Sequence[PlacedScene]]
"""By area."""

LAST_WORD: Band = "very difficult"
"""The easiest roll that talks a way past the last room's creatures, without the secret."""
_NEARBY = 4
"""In links."""
_ON_A_THING = ("reveal", "overcome", "fight", "dismiss", "remove", "send")
_DAMAGE: dict[Severity, tuple[int, ...]] = {
    "light": (1, 1, 1, 2, 2, 2),
    "serious": (3, 3, 3, 4, 4, 5),
    "grave": (4, 4, 5, 5, 6, 6),
    "deadly": (6, 6, 6, 6, 6, 6),
}
"""The chapter's one to six dice for a failure, shared out by how badly it is written to hurt."""
_SURPRISED = {"ambush": "party", "unawares": "foes"}


class ShorthandExpander:
    def __init__(self, placed: PlacedScene, placed_scenes: PlacedScenes) -> None:
        self.placed, self.placed_scenes = placed, placed_scenes
        self.context, self.dungeon = placed.context, placed.context.dungeon
        self.stream = placed.stream.branch("wiring")
        self._treasures = sum(cue.verb == "treasure" for cue in placed.scene.cues)

    def effects(self, steps: Sequence[Step], role: str = "group") -> fx.Effects:
        effects: list[fx.Effect] = []
        for step in steps:
            effects += self._cued(step, role) if isinstance(step, Cue) else (step,)
        return tuple(effects)

    def approaches(
        self,
        tries: Mapping[str, Try],
        band: Band | None = None,
        *,
        after: str = "",
        role: str = "",
    ) -> tuple[Approach, ...]:
        """`band` is for tests that name none. `role` is the group that they are tried on."""
        return tuple(
            self._approach(label, way, band, after, role)
            for label, way in tries.items()
            if not way.needs or self.can_hold(way.needs)
        )

    def can_hold(self, needs: Sequence[Cue]) -> bool:
        """Whether they ask for no truth but the one that was drawn."""
        return all(cue.target == self.context.design.truth for cue in needs if cue.verb == "truth")

    def band(self) -> Band:
        """For a test that bars nothing, so the table's extremes would only be noise."""
        return BANDS[min(max(BANDS.index(tables.challenge(self.stream.die)), 1), 3)]

    def _approach(self, label: str, way: Try, band: Band | None, after: str, role: str) -> Approach:
        needs = [*way.needs, *([Cue("done", after)] if after else [])]
        # A group's tries outlast its yielding, so two of them could pay the same treasure.
        contested = self._treasures > 1 and (role or way.ends == "never")
        if contested and Cue("treasure") in (*way.then, *way.otherwise):
            needs.append(Cue("no", "paid"))
        test = None
        if way.test:
            band = way.test.band or (self._befitting(label, way, band) if band else self.band())
            settles = role and way.ends != "never" and Cue("secret") not in way.needs
            if settles and self.placed.scene.kind == "finale":
                band = max(band, LAST_WORD, key=BANDS.index)
            test = Test(skill=way.test.skill, band=band)
        return Approach(
            label=self.placed.told(label, role or "group"),
            manner=way.manner,
            needs=self.needs(needs) if needs else None,
            test=test,
            success=self.effects(way.then, role or "group"),
            failure=self._rolled(label, self.effects(way.otherwise, role or "group")),
            overcomes=way.ends,
            repeatable=way.repeat,
        )

    def _befitting(self, label: str, way: Try, rolled: Band) -> Band:
        """The table's hardest results go to the last room, and to what is written as perilous."""
        if self.placed.scene.kind == "finale":
            return rolled
        harms = (step for step in way.otherwise if isinstance(step, fx.Harm))
        if all(harm.severity == "light" for harm in harms):
            return min(rolled, "difficult", key=BANDS.index)
        again = tables.challenge(self.stream.branch("peril", label).die)
        return max(rolled, again, key=BANDS.index) if again in BANDS[4:] else rolled

    def _rolled(self, label: str, failure: fx.Effects) -> fx.Effects:
        # Bungling a trap is no worse than walking into it.
        if self.placed.scene.has_trap or not any(effect.do == "harm" for effect in failure):
            return failure
        face = self.stream.branch("damage", label).die() - 1
        return tuple(
            e.model_copy(update={"dice": _DAMAGE[e.severity][face]}) if e.do == "harm" else e
            for e in failure
        )

    def needs(self, cues: Sequence[Cue]) -> Needs | None:
        placed = self.placed
        if all(cue.verb == "truth" for cue in cues):
            return None

        def named(verb: str) -> list[str]:
            return [cue.target for cue in cues if cue.verb == verb]

        overcome = [placed.thing(name) for name in named("done")]
        flags = [placed.flag(name) for name in named("flag")]
        if named("beaten rival chief"):
            court = self.context.design.sides[
                self.context.design.sides[placed.placing.side].rival
            ].court
            overcome.append(self._chief(court))
        secret = f"truth-{placed.floor}" if placed.scene.kind == "haunting" else SECRET
        return Needs.model_validate(
            {
                "items": [placed.item(name) for name in named("have")],
                "clues": [secret for _ in named("secret")] + [*map(evidence_id, named("knows"))],
                "flags": flags,
                "unless": [placed.flag(name) for name in named("no")],
                "overcome": overcome,
                "people": [placed.person(part) for part in (*named("company"), *named("with"))],
                "slain": [placed.thing(name) for name in named("slain")],
                "living": [placed.thing(name) for name in named("living")],
                "unbeaten": [placed.thing(name) for name in named("unbeaten")],
                "trait": next(iter(named("trait")), None),
                "coins": placed.price * sum(cue.amount for cue in cues),
                "examined": bool(named("looked")),
            }
        )

    def _chief(self, court: str) -> str:
        room = self.context.design.rooms.get(court)
        if room and room.kept and room.kept.groups:
            return room.kept.groups[0].id
        chiefs = [s for s in self.placed_scenes.get(court, ()) if s.scene.kind == "court"]
        return (chiefs[0] if chiefs else self.placed).id("group")

    def _cued(self, cue: Cue, role: str) -> Iterator[fx.Effect]:
        placed = self.placed
        target = placed.thing(cue.target) if cue.verb in _ON_A_THING else ""
        match cue.verb:
            case "say":
                yield fx.Say(text=placed.told(cue.target, role))
            case "learn":
                yield self._learn(placed.told(cue.target, role))
            case "gain" | "lose":
                kind = fx.Gain if cue.verb == "gain" else fx.Lose
                items = (placed.item(cue.target),) if cue.target else ()
                yield kind(items=items, coins=placed.price * cue.amount)
            case "treasure":
                yield from placed.stashes[TREASURE]
                if self._treasures > 1:
                    yield fx.SetFlag(flag=placed.flag("paid"))
            case "flag":
                yield fx.SetFlag(flag=placed.flag(cue.target))
            case "reveal":
                yield fx.Reveal(features=(target,))
            case "overcome":
                yield fx.Overcome(target=target)
            case "edge" if cue.target == "finale":
                yield fx.Edge(target=self.dungeon.goal)
            case "edge" if cue.target == "court" and "court" not in placed.scene.feature:
                sides = self.context.design.sides[placed.placing.side :]
                yield from (fx.Edge(target=side.court) for side in sides[:1] if side.court)
            case "edge":
                room = (
                    cue.target in self.context.story_scenes
                    and cue.target not in placed.scene.feature
                )
                yield fx.Edge(target=self._room(cue.target) if room else placed.thing(cue.target))
            case "remove":
                yield fx.Remove(feature=target)
            case "send":
                yield fx.Send(group=target, area=self._room(cue.how))
            case "evidence":
                yield fx.Learn(clue=evidence_id(cue.target))
            case "fight":
                group = placed.scene.sides.get(cue.target)
                if group and group.hidden:
                    yield fx.Say(text=placed.told(group.seen, cue.target))
                yield fx.Fight.model_validate(
                    {"group": target, "surprised": _SURPRISED.get(cue.how)}
                )
            case "dismiss":
                yield fx.Dismiss(group=target)
            case "sway":
                yield fx.Sway.model_validate(
                    {"group": self._swayed(cue.target), "attitude": cue.how}
                )
            case "join":
                yield fx.Join(person=placed.id("person"))
            case "leave":
                yield fx.Leave(person=placed.person(cue.target))
            case _:
                yield from self._afar(cue)

    def _afar(self, cue: Cue) -> Iterator[fx.Effect]:
        """The effects that reach beyond the scene."""
        placed = self.placed
        match cue.verb:
            case "tip":
                yield from self._tip(cue.how)
            case "clue":
                yield fx.Learn(clue=placed.placing.clue or self._pointer())
            case "map":
                yield self._map(cue.how)
            case "move":
                home = cue.target == "entrance" and cue.target not in self.context.story_scenes
                yield fx.MoveTo(area=self.dungeon.entrance if home else self._room(cue.target))
            case "close":
                area = placed.area if cue.target == "back" else self._room(cue.target)
                link = self.dungeon.way_back(area)
                link = link or (None if cue.target == "back" else self.dungeon.usual_door(area))
                yield from (fx.Close(link=link.id),) if link else ()
            case "open" | "unseal":
                area = self._room(cue.target) if cue.target else self.dungeon.goal
                links = self.dungeon.links_at.get(area, [])
                # The last room's seal is no door of whatever room happens to lie before it.
                links = [k for k in links if k.kind != "sealed" or area == self.dungeon.goal]
                yield from (fx.Open(link=k.id) for k in links if k.cell and k.kind != "opening")
            case "gifted" | "dulled":
                # The chapter's fountains: a skill from the table, for one die of hours.
                dice = placed.stream.branch(cue.verb)
                skill, minutes = dice.pick(tables.skill(dice.die)), 60 * dice.die()
                yield fx.Afflict(condition=cue.verb, skill=skill, minutes=minutes)

    def _room(self, name: str) -> str:
        return self.context.story_area(name)

    def _pointer(self) -> str:
        """Someone who knows a thing or two says where a piece of the story's evidence is."""
        design, clue = self.context.design, self.placed.id("pointer")
        rooms = {
            cue.target: area
            for name, area in reversed(design.story_rooms.items())
            for cue in self.context.story_scenes[name].cues
            if cue.verb == "evidence" and area != self.placed.area
        }
        if not rooms:
            return ABSENT
        # What lies behind them, they have most likely seen.
        depth = self.dungeon.depth
        ahead = [n for n in rooms if depth.get(rooms[n], 0) > depth.get(self.placed.area, 0)]
        name = self.placed.stream.branch("pointer").pick(ahead or list(rooms))
        thing, room = f"{{thing:{evidence_id(name)}}}", self.context.room(rooms[name])
        text = f"Whoever wants the truth of this place should attend to {thing}, in {room}."
        self.context.clues[clue] = Clue(id=clue, text=text, about=rooms[name])
        return clue

    def _learn(self, text: str) -> fx.Learn:
        clues, number = self.context.clues, 1
        while (clue := self.placed.id(f"note-{number}")) in clues and clues[clue].text != text:
            number += 1
        clues[clue] = Clue(id=clue, text=text, kind="lore")
        return fx.Learn(clue=clue)

    def _swayed(self, who: str) -> str:
        placed, sides = self.placed, self.context.design.sides
        if "faction" not in who:
            return next((side.id for side in sides if side.faction == who), placed.thing(who))
        side = placed.placing.side
        return sides[side if who == "faction" else sides[side].rival].id

    def _tip(self, how: str) -> Iterator[fx.Effect]:
        context, area = self.context, self.placed.placing.tips[how]
        true, clue = not how.startswith("false"), self.placed.id(f"tip-{how}".rstrip("-"))
        lie = context.stock(self.placed.stream.branch("tip"), "lies", here=context.room(area))
        context.clues[clue] = Clue(
            id=clue,
            text=f"{{Tip:{area}}}" if true else mentions.capital(lie),
            kind="prophecy" if "prophecy" in how else "hint",
            about=area,
            true=true,
        )
        yield fx.Learn(clue=clue)
        if true and self._is_risky(area):
            yield fx.Edge(target=area)

    def _is_risky(self, area: str) -> bool:
        if kept := self.context.design.rooms[area].kept:
            return bool(kept.encounters)
        return any(placed.scene.encounters for placed in self.placed_scenes[area])

    def _map(self, how: str) -> fx.MapOut:
        rooms, areas = self.context.design.rooms, self.dungeon.charted.get(self.placed.floor, [])
        notes: dict[str, str] = {}
        if how == "near":
            walk = self.dungeon.across_floor(self.placed.area)
            near = dict(takewhile(lambda reached: reached[1] <= _NEARBY, walk))
            areas = [area for area in areas if area in near]
        elif how == "false":
            named = [area for area in areas if area in rooms and rooms[area].name]
            stream = self.placed.stream.branch("map")
            others = [area for area in named if area != self.placed.area]
            risky = [area for area in others if self._is_risky(area)]
            harmless = [area for area in others if not self._is_risky(area)]
            for table, marked in (("safe", risky[-3:]), ("deadly", harmless[:2])):
                words = stream.shuffled(self.context.content.words[table])
                notes |= dict(zip(marked, words, strict=False))
        return fx.MapOut(areas=tuple(areas), notes=notes)
