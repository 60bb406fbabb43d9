"""What these rules add to a floor: water, hazards, lurkers, gods, ghosts, hoards and cures."""

from collections.abc import Mapping, Sequence
from typing import Any

from undercroft.adventure.contents import Clue, Feature, Group, Item, Trigger
from undercroft.adventure.effects import Edge, Effects, Fight, Gain, Learn, Say
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Threat
from undercroft.crawl.toolkit import OWN_PREFIX, Brief, Order, Stream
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


class Dresser:
    """Adds to one floor. Its quiet rooms are used first, and each of them once."""

    def __init__(self, stream: Stream, adventure: Adventure, brief: Brief[Adventurer]) -> None:
        self.stream, self.brief = stream, brief
        self.floor = next(floor for floor in adventure.floors if floor.number == brief.floor)
        self.areas = {area.id: area for area in adventure.areas if area.floor == brief.floor}
        self.items: list[Item] = []
        self.clues: list[Clue] = []
        rooms = [a for a in self.areas.values() if a.kind == "room" and a.id not in brief.closed]
        rooms.sort(
            key=lambda area: stream.branch("room", area.id).random() + len(area.features) / 3
        )
        ends = (adventure.entrance, adventure.goal)
        self.rooms = sorted(rooms, key=lambda area: (bool(area.groups), area.id in ends))
        self.quiet = [room.id for room in self.rooms if not room.groups and room.id not in ends]
        self.foes = [(group, area) for area in self.areas.values() for group in area.groups]

    def dress(self) -> None:
        if not self.rooms:
            return
        self._water()
        self._lairs()
        if self.stream.branch("stranger").chance(0.2) and self.quiet:
            self._stranger(self.quiet.pop(0))
        self._cures()
        for place, chance in (
            (self._fungi, 0.4),
            (self._venom, 0.5),
            (self._demon, 0.25),
            (self._god, 0.3),
            (self._apparition, 0.3),
            (self._web, 0.2),
        ):
            if self.stream.chance(chance) and self.quiet:
                place(self.quiet.pop(0))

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
        if not self.floor.water and not any("water" in feature.tags for feature in features):
            self._feature(self.rooms[len(self.rooms) // 3].id, "spring")

    def _lairs(self) -> None:
        """A wight lies with its wealth, and a vampire near the surface must keep the sun out."""
        for group, area in self.foes:
            specials = enemy.read(group)[0].specials
            if "grave-goods" in specials:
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
        if finds:
            found = [
                treasure.item(Gear.new(key)).model_copy(update={"id": self._id(f"{key}-{number}")})
                for number, key in enumerate(finds, 1)
            ]
            self.items += found
            area = self.quiet.pop(0) if self.quiet else self.rooms[0].id
            self._feature(area, "cure", reward=(Gain(items=tuple(item.id for item in found)),))

    def _fungi(self, area: str) -> None:
        """Eight wounds are too many for someone alone to take from one missed glance."""
        if len(self.brief.party) > 1 and not self._barred(area):
            self._feature(area, "fungi")

    def _web(self, area: str) -> None:
        if not self._barred(area):
            self._feature(area, "web")

    def _barred(self, area: str) -> bool:
        return any(feature.kind in ("trap", "obstacle") for feature in self.areas[area].features)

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
