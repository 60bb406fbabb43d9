"""Makes an area out of the scenes that stand in it."""

import re
from collections.abc import Iterator, Sequence

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Change, Feature, Item, Needs, Person, Rule, Trigger
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Band
from undercroft.content.scenes import FeatureEntry
from undercroft.generator.assembly import creatures
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes, ShorthandExpander
from undercroft.generator.assembly.placed_scene import PlacedScene
from undercroft.generator.planning import map_notes
from undercroft.generator.shaping.reading import form_of, props_of


def declare(placed: PlacedScene) -> None:
    """Enter a scene's items and person in the adventure."""
    context, scene = placed.context, placed.scene
    story = context.story if scene.at == "last" else None
    scenes = context.story_scenes.values() if scene.at else [scene]
    needed = {cue.target for one in scenes for cue in one.cues if cue.verb == "have"}
    seal = context.story.seal if context.story and scene.at else None
    items = dict(scene.item)
    if story:
        # The things of rooms that were left out are named too, and then dropped with all that
        # needs them unless another room gives them.
        absent = (one for one in scenes if one.local not in context.design.story_rooms)
        items |= story.item | {name: item for one in absent for name, item in one.item.items()}
    for name, entry in items.items():
        kind = "quest" if (name in needed or scene.at) and not entry.worth else "goods"
        context.items[placed.item(name)] = Item.model_validate(
            {
                "id": placed.item(name),
                "name": placed.phrase(entry.name),
                "kind": "key" if seal and seal.key == name else kind,
                "text": placed.told(entry.text),
                "value": entry.worth * placed.price,
                "pounds": entry.pounds,
                "trait": entry.trait,
            }
        )
    if person := scene.person:
        context.people[placed.id("person")] = Person(
            id=placed.id("person"),
            name=placed.names["person"],
            text=placed.told(person.text),
            secret=placed.noted(person.secret),
            trait=person.trait,
            captive=person.captive,
        )


def companion_triggers(placed_scenes: PlacedScenes) -> Iterator[tuple[str, Trigger]]:
    """What those who join the party do on reaching the last room or the way out, and where."""
    for placed in (placed for room in placed_scenes.values() for placed in room):
        person, dungeon = placed.scene.person, placed.context.dungeon
        if person is None:
            continue
        moments = (
            ("betrayal", dungeon.goal, person.betrayal),
            ("home", dungeon.entrance, person.home),
        )
        for name, area, steps in moments:
            if steps:
                needs = Needs(people=(placed.id("person"),))
                effects = ShorthandExpander(placed, placed_scenes).effects(steps)
                yield (
                    area,
                    Trigger(id=placed.id(f"on-{name}"), on="enter", needs=needs, effects=effects),
                )


def furnished(context: BuildContext, placed_scenes: PlacedScenes, area: Area) -> Area:
    here = placed_scenes[area.id]
    wirings = [ShorthandExpander(placed, placed_scenes) for placed in here]
    # A hiding place or a secret door's sign is one more feature, and no scene of its own.
    aloud = [placed for placed in here if placed.scene.kind != "cache"]
    furniture = _Furniture(context, area.id, here)
    features = [f for w in wirings for f in furniture.features(w, told=w.placed in aloud)]
    if (noted := map_notes.noted_key(area)) and (keys := context.design.keys_in(area.id)):
        features.append(map_notes.key_holder(area, noted, keys))
    groups = [
        creatures.group(expander, role, _follows(expander.placed, role))
        for expander in wirings
        for role in expander.placed.scene.sides
    ]
    cards = [placed.card for placed in here]
    encounters = [kind for placed in here for kind in placed.scene.encounters]
    encounters += ("roleplay" for placed in here if placed.placing.talk)
    return area.model_copy(
        update={
            "name": context.design.rooms[area.id].name,
            "written": ("name",) if area.name else (),
            "read_aloud": _read_aloud(aloud),
            "sense": _sense(context, here),
            "tip": _tip(context, here),
            "afterwards": _read_aloud(aloud, with_creatures=False) if groups else "",
            "notes": " ".join(
                placed.noted(placed.scene.notes) for placed in here if placed.scene.notes
            ),
            "lit": context.content.theme.outdoors or any(placed.scene.lit for placed in here),
            "form": form_of(cards),
            "props": props_of(cards),
            "features": tuple(features),
            "groups": tuple(groups),
            "triggers": tuple(trigger for expander in wirings for trigger in _triggers(expander)),
            "rules": tuple(rule for placed in here for rule in _rules(placed)),
            "encounters": tuple(dict.fromkeys(encounters)),
            "premade": next(
                (placed.scene.premade for placed in here if placed.scene.premade), None
            ),
            "changes": tuple(change for expander in wirings for change in _changes(expander)),
            "scenes": tuple(placed.card.id for placed in aloud),
        }
    )


def _sense(context: BuildContext, here: Sequence[PlacedScene]) -> str:
    senses = [s.scene.sense or (s.card.room.sense if s.card.room else "") for s in here[:1]]
    sense, area = context.fill(senses[0]), here[0].area
    sides = [t.side for s in here for t in s.placing.troops.values() if t.side is not None]
    signs = context.design.sides[sides[0]].entry.signs if sides else ()
    # A sign that is met twice in the same words is a stamp.
    if signs := tuple(sign for sign in signs if not context.signs[sign]):
        sign = context.stream("sign", area).pick(signs)
        context.signs[sign] += 1
        sign = context.fill(sign, sides[0])
        said = set(re.findall(r"\w{4,}", sense.lower()))
        echoes = not said.isdisjoint(re.findall(r"\w{4,}", sign.lower()))
        return sense if echoes else "; ".join(filter(None, (sense, sign)))
    return sense or context.stock(context.stream("dead air", area), "dead-air")


def _tip(context: BuildContext, here: Sequence[PlacedScene]) -> str:
    told = sorted((s for s in here if s.scene.tip), key=lambda s: not s.scene.encounters)
    if told:
        return told[0].told(told[0].scene.tip)
    area = here[0].area
    table = "goal-tips" if area == context.dungeon.goal else "plain-tips"
    return mentions.capital(
        context.stock(here[0].stream.branch("tip"), table, here=context.room(area))
    )


def _read_aloud(placed_scenes: Sequence[PlacedScene], *, with_creatures: bool = True) -> str:
    """A threat comes first, with the props that it brought. Anyone else comes after the scenery."""
    threats: list[str] = []
    rest: list[str] = []
    for placed in placed_scenes:
        scene = placed.scene
        roles = [role for role, g in scene.sides.items() if with_creatures and not g.hidden]
        text, seen = placed.told(scene.text), [creatures.seen(placed, role) for role in roles]
        if roles and scene.sides[roles[0]].mood == "hostile":
            threats += (text, *seen) if scene.text_first else (*seen, text)
        else:
            rest += (text, *seen)
    return " ".join(filter(None, (*threats, *rest)))


def _follows(placed: PlacedScene, name: str) -> fx.Effects:
    """What appears once the feature or group of this name is overcome."""
    following = (n for n, f in placed.scene.feature.items() if f.after == name and _waits(f))
    ids = tuple(map(placed.id, following))
    effects: list[fx.Effect] = [fx.Reveal(features=ids)] if ids else []
    if placed.scene.kind == "haunting" and name == "group":
        effects.append(fx.Open(link=placed.context.dungeon.stairs_to[placed.floor].id))
    return tuple(effects)


def _fee(placed: PlacedScene) -> fx.Effects:
    fee, worth = placed.context.fee, placed.context.worth
    return (fx.Gain(coins=fee, fee=True, worth=worth),) if fee else ()


def _waits(entry: FeatureEntry) -> bool:
    """It is out of sight until its turn. A trap's sign must show from the start."""
    return bool(entry.after) and entry.kind != "trap" and (bool(entry.seen) or entry.bars)


def _triggers(expander: ShorthandExpander) -> Iterator[Trigger]:
    for moment, steps in expander.placed.scene.on.items():
        yield Trigger(
            id=expander.placed.id(f"on-{moment}"), on=moment, effects=expander.effects(steps)
        )


def _rules(placed: PlacedScene) -> Iterator[Rule]:
    for rule, entry in placed.scene.rule.items():
        since, until = (flag and placed.flag(flag) for flag in (entry.since, entry.until))
        yield Rule(rule=rule, text=placed.told(entry.text), since=since, until=until)


def _changes(expander: ShorthandExpander) -> Iterator[Change]:
    placed = expander.placed
    for flag, entry in placed.scene.when.items():
        text, effects = placed.told(entry.text), expander.effects(entry.then)
        yield Change(flag=placed.flag(flag), text=text, instead=entry.instead, effects=effects)


class _Furniture:
    def __init__(
        self, context: BuildContext, area: str, placed_scenes: Sequence[PlacedScene]
    ) -> None:
        concealing = [
            f for placed in placed_scenes for f in placed.scene.feature.values() if f.conceals
        ]
        self.disguise = concealing[-1] if concealing else None
        self.doors = context.dungeon.secret_doors(area)

    def features(self, expander: ShorthandExpander, *, told: bool) -> Iterator[Feature]:
        placed, bands = expander.placed, iter(expander.placed.placing.bands)
        for name, entry in placed.scene.feature.items():
            band = next(bands, None) if entry.bars else None
            if entry.kind == "goal":
                band = next(iter(placed.placing.bands), "difficult")
            seen = entry.seen if told else f"{placed.scene.text} {entry.seen}".strip()
            told = True
            yield self._feature(expander, name, entry, band, seen)

    def _feature(
        self,
        expander: ShorthandExpander,
        name: str,
        entry: FeatureEntry,
        band: Band | None,
        seen: str,
    ) -> Feature:
        placed = expander.placed
        stash, follows = placed.stashes.get(name, ()), _follows(placed, name)
        won = entry.guards_stash or entry.kind == "goal"
        search = [*expander.effects(entry.search), *(() if won else stash)]
        if entry is self.disguise and self.doors:
            search += (fx.Say(text=placed.told(entry.conceals)), fx.Reveal(links=tuple(self.doors)))
        reward = [*expander.effects(entry.reward), *(stash if won else ()), *follows]
        after = entry.after if entry.after and entry.kind != "trap" else ""
        return Feature(
            id=placed.id(name),
            name=placed.phrase(entry.name),
            kind=entry.kind,
            seen=placed.told(seen),
            closer=placed.told(entry.closer),
            secret=" ".join(filter(None, (placed.noted(entry.secret), placed.notes.get(name)))),
            hidden=entry.hidden or _waits(entry),
            tags=entry.tags,
            glyph=entry.glyph,
            on_look=expander.effects(entry.look),
            on_search=tuple(search),
            sprung=(*expander.effects(entry.sprung), *follows) if entry.sprung else (),
            approaches=expander.approaches(entry.tries, band, after=after),
            reward=(*reward, *_fee(placed), fx.ReachGoal())
            if entry.kind == "goal"
            else tuple(reward),
        )
