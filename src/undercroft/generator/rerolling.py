"""New contents for some rooms. Nothing else changes but what is said of those rooms."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Feature, Test, Trigger
from undercroft.adventure.hints import with_hints
from undercroft.adventure.integrity import holders
from undercroft.adventure.loose_ends import without_loose_ends
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import within
from undercroft.adventure.places import Area
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import given, wanted, without
from undercroft.adventure.site import Site
from undercroft.adventure.story import SECRET
from undercroft.adventure.vocabulary import Part, Threat
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import OWN_PREFIX, Hoard
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.generator.assembly.building import furnished_areas, place_scenes
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.figures import finished
from undercroft.generator.planning import hiding, room_scenes, tables
from undercroft.generator.planning.design import Find, FindKind
from undercroft.generator.planning.holdings import SHARES, share_of
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll
from undercroft.generator.planning.tips import TipPlanner
from undercroft.generator.reopening import content_of, reopened
from undercroft.generator.restocking import with_new_dice
from undercroft.generator.shaping.finishing import furnished

_ATTEMPTS = 6
_BLANK_ROOMS_WITH_MONEY = 0.35
LASTING = ("name", "notes")
"""What a person wrote of a room that is true of it whatever it holds."""


def reroll(adventure: Adventure, rules: Ruleset, areas: Collection[str], seed: str) -> Adventure:
    """Each keeps its part in the adventure, its treasure, and any key or clue that lay in it.

    A room that the story rests on keeps its scene too, and gets new creatures and difficulties.
    """
    site = Site(adventure)
    for area in _known(site, areas):
        if area.kind != "room" and area.id != adventure.goal:
            raise OptionError(f"Area {area.id} is a passage, with nothing to reroll. Name a room.")
    content = content_of(adventure)
    fixed = [area for area in areas if _is_fixed(site, content, area, alone=len(areas) == 1)]
    if others := [area for area in areas if area not in fixed]:
        try:
            adventure = _refilled(site, rules, others, seed, blank=False)
        except OptionError:
            if len(areas) > 1 or not adventure.story.truth:
                raise
            fixed = others
    rerolled = with_new_dice(adventure, rules, fixed, seed) if fixed else adventure
    if len(areas) == 1 and fixed and not _has_dice(site.areas[fixed[0]]):
        raise OptionError(
            f"The story rests on area {fixed[0]}, which has no creatures or tests to roll again. "
            "Edit its words, or reroll another room."
        )
    return rerolled


def _has_dice(area: Area) -> bool:
    return bool(area.groups) or any(type(part) is Test for part in within(area))


def keeps_scene(adventure: Adventure, area_id: str) -> bool:
    """Whether a reroll of this room alone leaves all its words as they are."""
    return _is_fixed(Site(adventure), content_of(adventure), area_id, alone=True)


def _is_fixed(site: Site, content: ThemeContent, area_id: str, *, alone: bool) -> bool:
    """Whether the story cannot do without a room's scene. Its evidence can, if it is asked for."""
    area, story = site.areas[area_id], site.adventure.story
    if area_id == site.adventure.goal:
        return bool(area.scenes) and not _finales(content, story.id)
    if any(member.area == area_id for member in story.cast) and area.scenes:
        return True
    evidence = {clue.id for clue in site.clues.values() if clue.fits}
    return not alone and bool(area.scenes and evidence & given([area]))


def _finales(content: ThemeContent, story: str) -> list[SceneCard]:
    cards = content.deck(story, "finale") if story in content.stories else []
    return [card for card in cards if not card.scene.at]


def stock(adventure: Adventure, rules: Ruleset, areas: Collection[str], seed: str) -> Adventure:
    """Fills rooms that are blank. Whatever they have, such as a name or furniture, stays."""
    site = Site(adventure)
    for area in _known(site, areas):
        if not is_blank(area):
            raise OptionError(f"Area {area.id} is not blank. Reroll it, or stock another.")
    return _refilled(site, rules, areas, seed, blank=True) if areas else adventure


def is_blank(area: Area) -> bool:
    """It is a room in which nothing is told or met."""
    told = any(f.kind != "goal" and (f.seen or f.closer or f.approaches) for f in area.features)
    return area.kind == "room" and not (area.read_aloud or area.notes or area.groups or told)


def _known(site: Site, areas: Collection[str]) -> Iterator[Area]:
    for area in areas:
        if area not in site.areas:
            ids = [a.id for a in site.adventure.areas if a.kind == "room"] or list(site.areas)
            ids.sort(key=lambda room: (len(room), room))
            raise OptionError(f"There is no area {area!r}. The rooms are {ids[0]} to {ids[-1]}.")
        if site.areas[area].locked:
            raise OptionError(f"Area {area} is locked. Unlock it first.")
        yield site.areas[area]


def _refilled(
    site: Site, rules: Ruleset, areas: Collection[str], seed: str, *, blank: bool
) -> Adventure:
    old = [area for area in site.adventure.areas if area.id in set(areas)]
    standing = cache(lambda: set(prove(site.adventure).faults))
    for attempt in range(_ATTEMPTS):
        made = _Refill(site, rules, old, f"{seed}/{attempt}", blank=blank).adventure()
        faults = [fault for fault in prove(made).faults if fault not in standing()]
        if not faults:
            return made
    where = english.listed([area.id for area in old[:5]] + ["others"] * (len(old) > 5))
    raise OptionError(
        f"Nothing that was tried in area {where} leaves the adventure sound. {faults[0]} "
        "Try again, or undo any change that depends on what is there."
    )


class _Refill:
    def __init__(
        self, site: Site, rules: Ruleset, old: Sequence[Area], seed: str, *, blank: bool
    ) -> None:
        self.site, self.rules, self.seed, self.blank = site, rules, seed, blank
        self.old = {area.id: area for area in old}
        self.context: BuildContext = reopened(site.adventure, rules, self.old)
        self.design = self.context.design
        self.going = {area.id: self._going(area) for area in old}
        rest = site.adventure.model_copy(update={"areas": tuple(self._staying())})
        self.needed, self.elsewhere = wanted([rest]), given([rest])
        self.spoken_for = wanted(held for _, held in holders(rest) if held.written)
        """By what a person wrote, which would go if they did."""

    def adventure(self) -> Adventure:
        context = self.context
        dropped = {thing for area in self.old.values() for thing in self._hand_over(area)}
        dropped -= {find.name for find in self.design.finds}
        site = self.site
        context.taken = {*site.items, *site.clues, *site.people} - dropped
        context.taken |= {thing.id for area in self.old.values() for thing in self._stays(area)}
        self._plan()
        made = furnished_areas(context, place_scenes(context))
        arrived = {
            thing.id
            for area in self.old
            for thing in (*made[area].things, *self._stays(self.old[area]))
        }
        gone = {t.id for a in self.old.values() for t in a.things} - arrived
        left = without(self._emptied(), dropped | gone)
        whole = left.model_copy(
            update={
                "areas": tuple(
                    self._merged(area, made[area.id]) if area.id in self.old else area
                    for area in left.areas
                ),
                "items": (*left.items, *map(mentions.noted, context.items.values())),
                "clues": (*left.clues, *map(mentions.noted, context.clues.values())),
                "people": (*left.people, *map(mentions.noted, context.people.values())),
            }
        )
        whole = mentions.reworded(with_hints(whole))
        mute = [clue.id for clue in whole.clues if not clue.text and clue.id in site.clues]
        whole = without(whole, mute) if mute else whole
        whole = without_loose_ends(whole) if whole.story.truth else whole
        return finished(furnished(whole, self.old), self.rules, context.briefs, only=self.old)

    def _emptied(self) -> Adventure:
        return self.site.adventure.model_copy(update={"areas": tuple(self._staying())})

    def _staying(self) -> Iterator[Area]:
        for area in self.site.adventure.areas:
            if area.id in self.old:
                triggers = tuple(t for t in self._stays(area) if isinstance(t, Trigger))
                features = tuple(f for f in self._stays(area) if isinstance(f, Feature))
                changes = {"features": features, "groups": (), "triggers": triggers}
                area = area.model_copy(update=changes)
            yield area

    def _stays(self, area: Area) -> list[Feature | Trigger]:
        """Triggers that other rooms put here, and a goal that no scene would bring back."""
        own = (f"{area.id}-", OWN_PREFIX)
        told = bool(area.scenes)
        features = (f for f in area.features if self.blank or (f.kind == "goal" and not told))
        triggers = (
            t
            for t in area.triggers
            if self.blank
            or (t.on == "enter" and not t.id.startswith(own))
            or (fx.ReachGoal() in t.effects and not told)
        )
        return [*features, *triggers]

    def _going(self, area: Area) -> list[Part]:
        staying = {thing.id for thing in self._stays(area)}
        return [thing for thing in area.things if thing.id not in staying]

    def _hand_over(self, area: Area) -> set[str]:
        """Enter in the design what the new room must hold. Returns what goes with the old one."""
        site, room, going = self.site, self.design.rooms[area.id], self.going[area.id]
        gains = [part for thing in going for part in within(thing) if type(part) is fx.Gain]
        hoards = [gain for gain in gains if gain.share]
        stashed = given(thing for thing in going if isinstance(thing, Feature))
        valuables, dropped = [], set()
        for thing in sorted(given(going)):
            own = thing.startswith((f"{area.id}-", OWN_PREFIX))
            part = site.items.get(thing) or site.clues.get(thing) or site.people[thing]
            matters = bool(part.written) or thing in self.needed
            if (
                thing in site.items
                and not matters
                and any(thing in g.items for g in hoards)
                and own
            ):
                valuables.append(site.items[thing])
            elif thing in site.people or (own and not matters):
                stays = part.written or thing in self.elsewhere or thing in self.spoken_for
                dropped |= set() if stays else {thing}
            elif thing in stashed or thing not in self.elsewhere:
                self.design.finds.append(Find(self._kind(thing), area.id, thing))
        if hoards:
            room.share = sum(gain.share for gain in hoards)
            room.hoard = Hoard(sum(gain.coins for gain in hoards), gear=tuple(valuables))
        elif area.scenes:
            room.hoard = Hoard()
        if "name" in area.written or (self.blank and area.name):
            room.name = area.name
        if area.groups and area.groups[0].id in self.needed:
            room.group_id = area.groups[0].id
        return dropped

    def _kind(self, thing: str) -> FindKind:
        if item := self.site.items.get(thing):
            return "key" if item.kind == "key" else "item"
        return "clue" if self.site.clues[thing].kind == "secret" else "lore"

    def _plan(self) -> None:
        context, design, site = self.context, self.design, self.site
        for clue in site.clues.values():
            if clue.kind == "secret" and all(find.name != clue.id for find in design.finds):
                design.finds.append(Find("clue", "", clue.id))
        keys = {key for link in site.links.values() for key in link.keys}
        key_rooms = [area.id for area in site.adventure.areas if keys & given([area])]
        picker = ScenePicker(design, context.dungeon, context.content, key_rooms)
        picker.contained = True
        picker.follow(context.rules.stocking.inhabited)
        picker.groups.secret = (
            SECRET in site.clues
            and not site.adventure.story.truth
            and any(f.kind == "clue" for f in design.finds)
        )
        picker.groups.people |= {person.name for person in site.people.values()}
        picker.used.update(scene for area in self.old.values() for scene in area.scenes * 3)
        streams = {}
        for area in self.old.values():
            salt = design.rooms[area.id].salt = f"{Stream(self.seed, area.id).below(16**6):x}"
            streams[area.id] = Stream(design.options.seed, "reroll", area.id, salt)
            self._choose(picker, streams[area.id], area)
        stream = Stream(design.options.seed, "reroll", self.seed)
        hiding.provide(picker, stream, self.old)
        tips = TipPlanner(picker, stream)
        for area_id, placing in design.placings():
            tips.point(area_id, placing)
        for area_id, room in design.rooms.items():
            if room.kept:
                room.share = SHARES["bag"] / 3
            elif room.hoard is None:
                room.share = share_of(picker.scenes(area_id)) * stream.chance(
                    _BLANK_ROOMS_WITH_MONEY
                )

    def _choose(self, picker: ScenePicker, stream: Stream, area: Area) -> None:
        dungeon, room = picker.dungeon, self.design.rooms[area.id]
        cards = (picker.content.cards.get(scene) for scene in area.scenes)
        fixture = next((c for c in cards if c and c.scene.kind in ("guardian", "haunting")), None)
        court = next((n for n, s in enumerate(self.design.sides) if s.court == area.id), None)
        finales = picker.deck("finale") if area.id == dungeon.goal and not self.blank else []
        if finales and area.scenes:
            name, room.name = room.name, ""
            room_scenes.choose_finale(picker, stream, finales, again=True)
            room_scenes.harden_finale(picker)
            room.name = name or room.name
            return
        apt = [] if court is None else picker.courts(court)
        if fixture:
            apt = [fixture] if fixture.scene.kind == "haunting" else picker.deck("guardian")
        if apt := [card for card in apt if picker.groups.can_be_worded(card.scene)]:
            threats: list[Threat] = [g.casting.threat for g in area.groups if g.casting]
            threat = threats[0] if threats else "equal"
            card = picker.choose(stream, area.id, apt) or stream.pick(apt)
            picker.furnish(stream, area.id, card, EncounterRoll(Combat(threat, "guarding")))
        elif area.encounters or area.groups or (self.blank and self._is_due(stream, area)):
            encounter = tables.encounter(stream.die)
            if not (encounter.strength or dungeon.has_way_on(area.id)):
                encounter = tables.encounter(stream.die, [stream.pick(("combat", "roleplay"))])
            room_scenes.fill_encounter_room(picker, stream, area.id, encounter)
        else:
            room_scenes.fill_quiet_room(picker, stream, area.id)

    def _is_due(self, stream: Stream, area: Area) -> bool:
        """Whether a blank room gets an encounter."""
        chance = self.rules.stocking.inhabited or 1 / tables.ROOMS_AN_ENCOUNTER
        return area.id != self.site.adventure.entrance and stream.chance(chance)

    def _merged(self, old: Area, new: Area) -> Area:
        """The new room, with what was left in the old one."""
        new = mentions.noted(new)
        lasting = [name for name in old.written if self.blank or name in LASTING]
        kept = {name: getattr(old, name) for name in lasting if getattr(old, name)}
        held = {"features": old.features + new.features, "triggers": old.triggers + new.triggers}
        return new.model_copy(update={**kept, **held, "written": tuple(kept)})
