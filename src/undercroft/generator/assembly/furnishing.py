"""Makes an area out of the scenes that stand in it."""

from collections.abc import Iterator, Sequence

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Feature, Item, Needs, Person, Rule, Trigger
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Band, Cell
from undercroft.content.scenes import FeatureEntry
from undercroft.generator.assembly import creatures
from undercroft.generator.assembly.stage import Stage
from undercroft.generator.assembly.wiring import Stages, Wiring
from undercroft.generator.assembly.works import Works
from undercroft.generator.planning import map_notes

READ_ALOUD_WORDS = 59
_WORDS_WITH_A_CACHE = 52


def declare(stage: Stage) -> None:
    """Enter a scene's items and person in the adventure."""
    works, scene = stage.works, stage.scene
    for name, entry in scene.item.items():
        needed = any(cue.verb == "have" and cue.target == name for cue in scene.cues)
        works.items[stage.id(name)] = Item(
            id=stage.id(name),
            name=stage.phrase(entry.name),
            kind="quest" if needed and not entry.worth else "goods",
            text=stage.told(entry.text),
            value=entry.worth * stage.price,
            pounds=entry.pounds,
            trait=entry.trait,
        )
    if person := scene.person:
        works.people[stage.id("person")] = Person(
            id=stage.id("person"),
            name=stage.names["person"],
            text=stage.told(person.text),
            secret=stage.noted(person.secret),
            trait=person.trait,
            captive=person.captive,
        )


def companion_triggers(stages: Stages) -> Iterator[tuple[str, Trigger]]:
    """What those who join the party do on reaching the last room or the way out, and where."""
    for stage in (stage for room in stages.values() for stage in room):
        person, ground = stage.scene.person, stage.works.ground
        if person is None:
            continue
        moments = (
            ("betrayal", ground.goal, person.betrayal),
            ("home", ground.entrance, person.home),
        )
        for name, area, steps in moments:
            if steps:
                needs = Needs(people=(stage.id("person"),))
                effects = Wiring(stage, stages).effects(steps)
                yield (
                    area,
                    Trigger(id=stage.id(f"on-{name}"), on="enter", needs=needs, effects=effects),
                )


def furnished(works: Works, stages: Stages, area: Area) -> Area:
    here = stages[area.id]
    wirings = [Wiring(stage, stages) for stage in here]
    # Escorts and caches that would make the reading too long are told after it instead.
    aloud = [stage for stage in here if stage.scene.kind != "cache"]
    escorts = _length(aloud, escorts=True) <= READ_ALOUD_WORDS
    escorts = escorts and all(stage.scene.finale != "roleplay" for stage in here)
    for stage in here:
        if stage not in aloud and _length([*aloud, stage], escorts=escorts) <= _WORDS_WITH_A_CACHE:
            aloud.append(stage)
    furniture = _Furniture(works, area.id, here)
    features = [f for w in wirings for f in furniture.features(w, told=w.stage in aloud)]
    if (noted := map_notes.noted_key(area)) and (keys := works.design.keys_in(area.id)):
        features.append(map_notes.key_holder(area, noted, keys))
    groups = [
        creatures.group(
            wiring,
            role,
            _follows(wiring.stage, role),
            "" if escorts or entry.hidden else creatures.escort(wiring.stage, role),
        )
        for wiring in wirings
        for role, entry in wiring.stage.scene.sides.items()
    ]
    encounters = [kind for stage in here for kind in stage.scene.encounters]
    return area.model_copy(
        update={
            "name": works.design.rooms[area.id].name,
            "read_aloud": _read_aloud(aloud, escorts=escorts),
            "afterwards": _read_aloud(aloud, with_creatures=False) if groups else "",
            "notes": " ".join(
                stage.noted(stage.scene.notes) for stage in here if stage.scene.notes
            ),
            "lit": any(stage.scene.lit for stage in here),
            "features": tuple(features),
            "groups": tuple(groups),
            "triggers": tuple(trigger for wiring in wirings for trigger in _triggers(wiring)),
            "rules": tuple(rule for stage in here for rule in _rules(stage)),
            "encounters": tuple(dict.fromkeys(encounters)),
            "premade": next((stage.scene.premade for stage in here if stage.scene.premade), None),
            "scenes": tuple(stage.card.id for stage in here),
        }
    )


def _length(stages: Sequence[Stage], *, escorts: bool) -> int:
    signs = (f.seen for s in stages for f in s.scene.feature.values() if not (f.after or f.hidden))
    return len(" ".join((_read_aloud(stages, escorts=escorts), *signs)).split())


def _read_aloud(
    stages: Sequence[Stage], *, with_creatures: bool = True, escorts: bool = False
) -> str:
    """A threat comes first, with the props that it brought. Anyone else comes after the scenery."""
    threats: list[str] = []
    rest: list[str] = []
    for stage in stages:
        scene = stage.scene
        roles = [role for role, g in scene.sides.items() if with_creatures and not g.hidden]
        text, seen = stage.told(scene.text), [creatures.seen(stage, role) for role in roles]
        seen += (creatures.escort(stage, role) for role in roles if escorts)
        if roles and scene.sides[roles[0]].mood == "hostile":
            threats += (text, *seen) if scene.text_first else (*seen, text)
        else:
            rest += (text, *seen)
    return " ".join(filter(None, (*threats, *rest)))


def _follows(stage: Stage, name: str) -> fx.Effects:
    """What appears once the feature or group of this name is overcome."""
    following = (n for n, f in stage.scene.feature.items() if f.after == name and _waits(f))
    ids = tuple(map(stage.id, following))
    effects: list[fx.Effect] = [fx.Reveal(features=ids)] if ids else []
    if stage.scene.kind == "haunting" and name == "group":
        effects.append(fx.Open(link=stage.works.ground.stairs_to[stage.floor].id))
    return tuple(effects)


def _waits(entry: FeatureEntry) -> bool:
    """It is out of sight until its turn. A trap's sign must show from the start."""
    return bool(entry.after) and entry.kind != "trap" and (bool(entry.seen) or entry.bars)


def _triggers(wiring: Wiring) -> Iterator[Trigger]:
    for moment, steps in wiring.stage.scene.on.items():
        yield Trigger(id=wiring.stage.id(f"on-{moment}"), on=moment, effects=wiring.effects(steps))


def _rules(stage: Stage) -> Iterator[Rule]:
    for rule, entry in stage.scene.rule.items():
        until = stage.flag(entry.until) if entry.until else None
        yield Rule(rule=rule, text=stage.told(entry.text), until=until)


class _Furniture:
    def __init__(self, works: Works, area: str, stages: Sequence[Stage]) -> None:
        concealing = [f for stage in stages for f in stage.scene.feature.values() if f.conceals]
        self.disguise = concealing[-1] if concealing else None
        self.cells = works.ground.free_cells(area)
        self.doors = works.ground.secret_doors(area)
        self.stream = works.stream("furniture", area)

    def features(self, wiring: Wiring, *, told: bool) -> Iterator[Feature]:
        stage, bands = wiring.stage, iter(wiring.stage.placing.bands)
        for name, entry in stage.scene.feature.items():
            band = next(bands, None) if entry.bars else None
            if entry.kind == "goal":
                band = next(iter(stage.placing.bands), "difficult")
            seen = entry.seen if told else f"{stage.scene.text} {entry.seen}".strip()
            told = True
            yield self._feature(wiring, name, entry, band, seen)

    def _feature(
        self, wiring: Wiring, name: str, entry: FeatureEntry, band: Band | None, seen: str
    ) -> Feature:
        stage = wiring.stage
        stash, follows = stage.stashes.get(name, ()), _follows(stage, name)
        won = entry.guards_stash or entry.kind == "goal"
        search = [*wiring.effects(entry.search), *(() if won else stash)]
        if entry is self.disguise and self.doors:
            search += (fx.Say(text=stage.told(entry.conceals)), fx.Reveal(links=tuple(self.doors)))
        reward = [*wiring.effects(entry.reward), *(stash if won else ()), *follows]
        after = entry.after if entry.after and entry.kind != "trap" else ""
        return Feature(
            id=stage.id(name),
            name=stage.phrase(entry.name),
            kind=entry.kind,
            seen=stage.told(seen),
            closer=stage.told(entry.closer),
            secret=" ".join(filter(None, (stage.noted(entry.secret), stage.notes.get(name)))),
            hidden=entry.hidden or _waits(entry),
            tags=entry.tags,
            glyph=entry.glyph,
            cell=self._cell(entry),
            on_look=wiring.effects(entry.look),
            on_search=tuple(search),
            sprung=(*wiring.effects(entry.sprung), *follows) if entry.sprung else (),
            approaches=wiring.approaches(entry.tries, band, after=after),
            reward=(*reward, fx.ReachGoal()) if entry.kind == "goal" else tuple(reward),
        )

    def _cell(self, entry: FeatureEntry) -> Cell | None:
        """What matters stands in the middle of the room, and the rest towards its walls."""
        if not self.cells or not (entry.glyph or entry.kind == "trap"):
            return None
        if entry.bars or entry.kind == "goal":
            return self.cells.pop(0)
        return self.cells.pop(self.stream.between(len(self.cells) // 2, len(self.cells) - 1))
