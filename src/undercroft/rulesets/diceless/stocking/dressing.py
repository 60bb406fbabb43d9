"""What these rules add to a floor: water, hazards, lurkers, gods, ghosts, hoards and cures."""

from collections.abc import Mapping, Sequence
from typing import Any

from undercroft.adventure.contents import Approach, Clue, Feature, Group, Item, Trigger
from undercroft.adventure.effects import Edge, Effects, Fight, Gain, Learn, Say
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Threat
from undercroft.crawl.toolkit import OWN_PREFIX, Brief, Order, Stream, spaces
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.bestiary import bestiary
from undercroft.rulesets.diceless.catalogue import PEOPLE, read
from undercroft.rulesets.diceless.fight import enemy, lighting
from undercroft.rulesets.diceless.stocking import muster, treasure

_DRESSING = read("dressing", dict[str, list[dict[str, Any]]])
_NEST_SILVER, _GRAVE_SILVER = 15, 50
"""For each character."""
_DEEPEST_SHAFT = 3
"""The last floor that daylight can reach."""
_HOLD_WATER = ("well", "pool", "fountain", "font", "trough", "tub", "puddle")


class Dresser:
    """Adds to one floor, and never to a room that has an idea of its own already.

    What it adds stands in a vacant passage, or is a use for a scene's own thing.
    """

    def __init__(self, stream: Stream, adventure: Adventure, brief: Brief[Adventurer]) -> None:
        self.stream, self.brief = stream, brief
        self.floor = next(floor for floor in adventure.floors if floor.number == brief.floor)
        self.areas = {area.id: area for area in adventure.areas if area.floor == brief.floor}
        self.had = {item.id for item in adventure.items} | {clue.id for clue in adventure.clues}
        self.items: list[Item] = []
        self.clues: list[Clue] = []
        vacant = stream.branch("vacant").shuffled(
            spaces.vacant(adventure, brief.floor, brief.closed)
        )
        self.quiet = [area.id for area in sorted(vacant, key=lambda area: bool(area.read_aloud))]
        self.foes = [(group, area) for area in self.areas.values() for group in area.groups]
        self.told = any(member.area in self.areas for member in adventure.story.cast)
        """A story is played out on this floor, and strangers or hazards would jar with it."""

    def dress(self) -> None:
        self._lairs()
        if self.stream.branch("stranger").chance(0.2) and self.quiet and not self.told:
            self._stranger(self.quiet.pop(0))
        self._cures()
        self._water()
        hazards = ((self._fungi, 0.4), (self._venom, 0.5), (self._web, 0.2))
        visitors = ((self._demon, 0.25), (self._god, 0.3), (self._apparition, 0.3))
        for place, chance in () if self.told else (*hazards, *visitors):
            if self.stream.chance(chance) and self.quiet:
                place(self.quiet.pop(0))
        if self.told:
            self._prayer()

    def _own(self) -> list[tuple[Area, Feature]]:
        return spaces.own_things(self.areas.values(), self.brief.closed)

    def _change(self, area: Area, feature: Feature, **fields: object) -> None:
        self.areas[area.id] = spaces.with_feature(area, feature.model_copy(update=fields))

    def _id(self, name: str) -> str:
        return f"{OWN_PREFIX}{name}-{self.brief.floor}"

    def _pick(self, name: str) -> Mapping[str, Any]:
        return self.stream.branch("words", name).pick(_DRESSING[name])

    def _feature(self, area: str, name: str, *, first: Effects = (), **fields: object) -> None:
        """`first` follows whatever the feature's first approach does."""
        feature = Feature.model_validate({**self._pick(name), "id": self._id(name), **fields})
        if first:
            approach, *others = feature.approaches
            approach = approach.model_copy(update={"success": (*approach.success, *first)})
            feature = feature.model_copy(update={"approaches": (approach, *others)})
        self._add(area, "features", feature)

    def _add(self, area_id: str, field: str, thing: Feature | Group | Trigger) -> None:
        area = self.areas[area_id]
        self.areas[area_id] = area.model_copy(update={field: (*getattr(area, field), thing)})

    def _water(self) -> None:
        features = (feature for area in self.areas.values() for feature in area.features)
        if self.floor.water or any("water" in feature.tags for feature in features):
            return
        wet = [(area, f) for area, f in self._own() if f.glyph in _HOLD_WATER]
        if self.quiet and not (self.told and wet):
            self._feature(self.quiet.pop(0), "spring")
        elif wet:
            self._change(*wet[0], tags=(*wet[0][1].tags, "water"))

    def _lairs(self) -> None:
        """A wight lies with its wealth, and a vampire near the surface must keep the sun out."""
        for group, area in self.foes:
            specials = enemy.read(group)[0].specials
            # A scene has said what lies in its room.
            if "grave-goods" in specials and not (area.scenes and area.features):
                worth = _GRAVE_SILVER * len(self.brief.party)
                name = self._pick("grave-goods-item")["name"]
                prize = Item(id=self._id(f"prize-{group.id}"), name=name, value=worth)
                self.items.append(prize)
                hoard = (Gain(coins=worth, items=(prize.id,)),)
                self._feature(
                    area.id, "grave-goods", id=self._id(f"hoard-{group.id}"), reward=hoard
                )
            if "mist" in specials and self.brief.floor <= _DEEPEST_SHAFT:
                self._feature(area.id, "shutter", id=f"{lighting.SHUTTER}-{group.id}")

    def _cures(self) -> None:
        """A new character has no skill point to save with, so the remedy must be findable."""
        finds: list[str] = []
        threats = [enemy.read(group) for group, _ in self.foes]
        specials = {
            s for band, plan in threats for s in band.specials if plan.carrier or s != "plague"
        }
        if specials & {"plague", "vampirism", "lycanthropy"}:
            finds += ["elixir"] * -(-len(self.brief.party) // 3)
        if "silver-only" in specials:
            finds.append("silver-dagger")
        if finds and self._id(f"{finds[0]}-1") not in self.had:
            found = [
                treasure.item(Gear.new(key)).model_copy(update={"id": self._id(f"{key}-{number}")})
                for number, key in enumerate(finds, 1)
            ]
            self.items += found
            self._hide([item.id for item in found])

    def _hide(self, items: Sequence[str]) -> None:
        """In the first hoard that no creature stands over, or else in a satchel of their own."""
        for area, feature in self._own():
            if not area.groups and (richer := spaces.stowed(feature, items)):
                self._change(area, richer)
                return
        rooms = [area for area in self.areas.values() if area.id not in self.brief.closed]
        rooms.sort(key=lambda area: (bool(area.groups), len(area.features)))
        if self.quiet or rooms:
            place = self.quiet.pop(0) if self.quiet else rooms[0].id
            self._feature(place, "cure", reward=(Gain(items=tuple(items)),))

    def _fungi(self, area: str) -> None:
        """Eight wounds are too many for someone alone to take from one missed glance."""
        if len(self.brief.party) > 1:
            self._feature(area, "fungi")

    def _web(self, area: str) -> None:
        self._feature(area, "web")

    def _venom(self, area: str) -> None:
        self._feature(area, "venom", reward=(Gain(coins=_NEST_SILVER * len(self.brief.party)),))

    def _lurker(self, area: str, kind: str, threat: Threat, **fields: object) -> Group:
        """One monster that stays out of sight until a feature brings it on."""
        order = Order(bestiary()[kind].folk[0], threat, "one", kind=kind)
        called = muster.muster(self.stream.branch(kind), self.brief, order)
        group = Group.model_validate(
            {
                "members": called.members,
                "folk": order.folk,
                "threat": called.threat,
                "means": called.means,
                "evil": True,
                "alert": True,
                "hidden": True,
                "numbers": called.numbers,
                **fields,
            }
        )
        self._add(area, "groups", group)
        self.foes.append((group, self.areas[area]))
        return group

    def _stranger(self, area: str) -> None:
        """A werewolf that passes for human."""
        wolf = self._lurker(
            area,
            "Werewolves",
            "weaker",
            id=self._id("werewolf"),
            name="the werewolf",
            want="passes for human, and wants to get in among the party before it changes",
        )
        self._feature(area, "stranger", first=(Fight(group=wolf.id, surprised="party"),))

    def _demon(self, area: str) -> None:
        name = self.stream.branch("demon-name").pick(PEOPLE.demons)
        demon = self._lurker(
            area,
            "Demons",
            "stronger",
            id=self._id("named-demon"),
            name=f"the demon {name}",
            leader=name,
            want="comes if its name is read aloud, and wants one of its bargains taken",
        )
        arrival = Say(
            text=f"“{name},” you read. “Yes?” says someone behind you. “I have an offer.”"
        )
        self._feature(area, "demon", first=(arrival, Fight(group=demon.id)))

    def _revelation(self, name: str, foes: Sequence[tuple[Group, Area]]) -> Effects:
        """The truth about the worst of these foes, and an edge against them."""
        group, lair = max(foes, key=lambda foe: enemy.cost(foe[0]))
        text = str(self._pick(name + "-clue")["text"]).format(
            foes=f"{{group:{group.id}}}", room=f"{{room:{lair.id}}}"
        )
        self.clues.append(
            Clue(id=self._id(name + "-clue"), text=text, kind="prophecy", about=group.id)
        )
        return Learn(clue=self.clues[-1].id), Edge(target=group.id)

    def _hostile(self) -> list[tuple[Group, Area]]:
        return [(g, area) for g, area in self.foes if g.attitude == "hostile" and not g.hidden]

    def _god(self, area: str) -> None:
        if foes := self._hostile():
            self._feature(area, "god", first=self._revelation("god", foes))

    def _prayer(self) -> None:
        """A story's gods are its own, and answer at its own holy things."""
        holy = [(area, f) for area, f in self._own() if "holy" in f.tags and not f.approaches]
        if holy and self._id("god-clue") not in self.had and (foes := self._hostile()):
            success = self._revelation("god", foes)
            way = Approach(label="Pray here", overcomes="never", success=success)
            self._change(*holy[0], approaches=(way,))

    def _apparition(self, area: str) -> None:
        if foes := self._hostile():
            one = [self.stream.branch("haunted").pick(foes)]
            effects = (
                Say(text=self._pick("apparition")["text"]),
                *self._revelation("apparition", one),
            )
            self._add(
                area, "triggers", Trigger(id=self._id("apparition"), on="enter", effects=effects)
            )


def dress(stream: Stream, adventure: Adventure, briefs: Sequence[Brief[Adventurer]]) -> Adventure:
    areas = {area.id: area for area in adventure.areas}
    items, clues = list(adventure.items), list(adventure.clues)
    for brief in briefs:
        dresser = Dresser(stream.branch("dressing", brief.floor), adventure, brief)
        dresser.dress()
        areas |= dresser.areas
        items += dresser.items
        clues += dresser.clues
    return adventure.model_copy(
        update={"areas": tuple(areas.values()), "items": tuple(items), "clues": tuple(clues)}
    )
