"""Turns a scene's short forms into the adventure's effects, needs and approaches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Clue, Needs, Test
from undercroft.adventure.vocabulary import BANDS, Band
from undercroft.content.scenes import Try
from undercroft.content.shorthand import Cue, Step
from undercroft.generator.assembly.stage import Stage
from undercroft.generator.assembly.works import SECRET
from undercroft.generator.planning import tables

Stages = Mapping[str, Sequence[Stage]]
"""By area."""

TREASURE = "$treasure"
LAST_WORD: Band = "very difficult"
"""The easiest roll that talks a way past the last room's creatures, without the secret."""
_NEARBY = 4
"""In links."""
_SURPRISED = {"ambush": "party", "unawares": "foes"}


class Wiring:
    def __init__(self, stage: Stage, stages: Stages) -> None:
        self.stage, self.stages = stage, stages
        self.works, self.ground = stage.works, stage.works.ground
        self.stream = stage.stream.branch("wiring")
        self._treasures = sum(cue.verb == "treasure" for cue in stage.scene.cues)

    def effects(self, steps: Sequence[Step], role: str = "group") -> fx.Effects:
        return tuple(
            effect
            for step in steps
            for effect in (self._cued(step, role) if isinstance(step, Cue) else (step,))
        )

    def approaches(
        self,
        tries: Mapping[str, Try],
        band: Band | None = None,
        *,
        after: str = "",
        role: str = "",
    ) -> tuple[Approach, ...]:
        """`band` is for tests that name none. `role` is the group that they are tried on."""
        return tuple(self._approach(label, way, band, after, role) for label, way in tries.items())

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
            band = way.test.band or band or self.band()
            settles = role and way.ends != "never" and Cue("secret") not in way.needs
            if settles and self.stage.scene.kind == "finale":
                band = max(band, LAST_WORD, key=BANDS.index)
            test = Test(skill=way.test.skill, band=band)
        return Approach(
            label=self.stage.told(label, role or "group"),
            manner=way.manner,
            needs=self._needs(needs) if needs else None,
            test=test,
            success=self.effects(way.then, role or "group"),
            failure=self.effects(way.otherwise, role or "group"),
            overcomes=way.ends,
            repeatable=way.repeat,
        )

    def _needs(self, cues: Sequence[Cue]) -> Needs:
        stage = self.stage

        def named(verb: str) -> list[str]:
            return [cue.target for cue in cues if cue.verb == verb]

        overcome = [stage.id(name) for name in named("done")]
        flags = [stage.flag(name) for name in named("flag")]
        if named("beaten rival chief"):
            court = self.works.design.sides[self.works.design.sides[stage.placing.side].rival].court
            chiefs = [s for s in self.stages.get(court, ()) if s.scene.kind == "court"]
            overcome.append((chiefs[0] if chiefs else stage).id("group"))
        secret = f"truth-{stage.floor}" if stage.scene.kind == "haunting" else SECRET
        return Needs.model_validate(
            {
                "items": [stage.id(name) for name in named("have")],
                "clues": [secret for _ in named("secret")],
                "flags": flags,
                "unless": [stage.flag(name) for name in named("no")],
                "overcome": overcome,
                "people": [stage.id("person") for _ in named("company")],
                "trait": next(iter(named("trait")), None),
                "coins": stage.price * sum(cue.amount for cue in cues),
                "examined": bool(named("looked")),
            }
        )

    def _cued(self, cue: Cue, role: str) -> Iterator[fx.Effect]:
        stage, target = self.stage, self.stage.id(cue.target)
        match cue.verb:
            case "say":
                yield fx.Say(text=stage.told(cue.target, role))
            case "learn":
                yield self._learn(stage.told(cue.target, role))
            case "gain" | "lose":
                kind = fx.Gain if cue.verb == "gain" else fx.Lose
                yield kind(items=(target,)) if cue.target else kind(coins=stage.price * cue.amount)
            case "treasure":
                yield from stage.stashes[TREASURE]
                if self._treasures > 1:
                    yield fx.SetFlag(flag=stage.flag("paid"))
            case "flag":
                yield fx.SetFlag(flag=stage.flag(cue.target))
            case "reveal":
                yield fx.Reveal(features=(target,))
            case "overcome":
                yield fx.Overcome(target=target)
            case "edge" if cue.target == "finale":
                yield from edge_in(self.stages[self.ground.goal][0])
            case "edge" if cue.target == "court" and "court" not in stage.scene.feature:
                court = self.works.design.sides[stage.placing.side].court
                for held in self.stages.get(court, ()):
                    yield from edge_in(held) if held.scene.kind == "court" else ()
            case "edge":
                yield fx.Edge(target=target)
            case "fight":
                group = stage.scene.sides[cue.target]
                if group.hidden:
                    yield fx.Say(text=stage.told(group.seen, cue.target))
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
                yield fx.Join(person=stage.id("person"))
            case "leave":
                yield fx.Leave(person=stage.id("person"))
            case _:
                yield from self._afar(cue)

    def _afar(self, cue: Cue) -> Iterator[fx.Effect]:
        """The effects that reach beyond the scene."""
        stage = self.stage
        match cue.verb:
            case "tip":
                yield from self._tip(cue.how)
            case "clue":
                yield fx.Learn(clue=f"clue-{stage.placing.clue}")
            case "map":
                yield self._map(cue.how)
            case "move":
                yield fx.MoveTo(area=self.ground.entrance)
            case "close":
                if link := self.ground.way_back(stage.area):
                    yield fx.Close(link=link.id)
            case "gifted" | "dulled":
                # The chapter's fountains: a skill from the table, for one die of hours.
                dice = stage.stream.branch(cue.verb)
                skill, minutes = dice.pick(tables.skill(dice.die)), 60 * dice.die()
                yield fx.Afflict(condition=cue.verb, skill=skill, minutes=minutes)

    def _learn(self, text: str) -> fx.Learn:
        clues, number = self.works.clues, 1
        while (clue := self.stage.id(f"note-{number}")) in clues and clues[clue].text != text:
            number += 1
        clues[clue] = Clue(id=clue, text=text, kind="lore")
        return fx.Learn(clue=clue)

    def _swayed(self, who: str) -> str:
        stage, sides = self.stage, self.works.design.sides
        if who in stage.scene.sides:
            return stage.id(who)
        side = stage.placing.side
        return f"faction-{sides[side if who == 'faction' else sides[side].rival].faction}"

    def _tip(self, how: str) -> Iterator[fx.Effect]:
        works, area = self.works, self.stage.placing.tips[how]
        true, clue = not how.startswith("false"), self.stage.id(f"tip-{how}".rstrip("-"))
        subjects = [s for s in self.stages[area] if s.scene.tip] if true else []
        subjects.sort(key=lambda s: (how not in s.scene.encounters, not s.scene.encounters))
        if subjects:
            text = subjects[0].told(subjects[0].scene.tip)
        else:
            table = ("plain-tips" if true else "lies") if area != self.ground.goal else "goal-tips"
            stream = self.stage.stream.branch("tip")
            text = works.stock(stream, table if true else "lies", here=works.room(area))
        works.clues[clue] = Clue(
            id=clue,
            text=english.capital(text),
            kind="prophecy" if "prophecy" in how else "hint",
            about=area,
            true=true,
        )
        yield fx.Learn(clue=clue)
        if subjects:
            yield from edge_in(subjects[0], how)

    def _map(self, how: str) -> fx.MapOut:
        rooms, areas = self.works.design.rooms, self.ground.charted[self.stage.floor]
        notes: dict[str, str] = {}
        if how == "near":
            walk = self.ground.across_floor(self.stage.area)
            near = dict(takewhile(lambda reached: reached[1] <= _NEARBY, walk))
            areas = [area for area in areas if area in near]
        elif how == "false":
            named = [area for area in areas if area in rooms and rooms[area].name]
            stream = self.stage.stream.branch("map")
            others = [area for area in named if area != self.stage.area]
            risky = [a for a in others if any(s.scene.encounters for s in self.stages[a])]
            harmless = [a for a in others if not any(s.scene.encounters for s in self.stages[a])]
            for table, marked in (("safe", risky[-3:]), ("deadly", harmless[:2])):
                words = stream.shuffled(self.works.library.words[table])
                notes |= dict(zip(marked, words, strict=False))
        return fx.MapOut(areas=tuple(areas), notes=notes)


def edge_in(stage: Stage, kind: str = "") -> Iterator[fx.Edge]:
    """An advantage against what is hard in a scene, or against its part of one `kind`."""
    scene = stage.scene
    hard = [name for name, feature in scene.feature.items() if feature.bars]
    if scene.group and not (kind == "skill" and hard):
        hard = ["group"]
    for name in hard or [name for name, f in scene.feature.items() if f.kind == "goal"]:
        yield fx.Edge(target=stage.id(name))
