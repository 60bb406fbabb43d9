"""What can be changed by hand in an area, or in the story, as the sections of a form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import cast, get_args

from undercroft.adventure.contents import Approach, Group
from undercroft.adventure.effects import Gain, Learn
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import within
from undercroft.adventure.places import Area, Link, LinkKind
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import BANDS, Attitude, Worded
from undercroft.api.editing import creatures, offers, things, words
from undercroft.api.editing.bestiary import Bestiary
from undercroft.api.editing.fields import Field, Section, Stage
from undercroft.api.editing.labels import OCCASIONS, kind_of, title_of
from undercroft.api.editing.rerolls import area_of
from undercroft.content.packs import Pack

_DOORS = tuple(kind for kind in get_args(LinkKind) if kind not in ("stairs", "trapdoor"))
_MOST_CREATURES = 100


def worksheet(adventure: Adventure, area: str | None, packs: Sequence[Pack] = ()) -> list[Section]:
    """With no `area`: the story, and all else that belongs to no one place.

    The monsters of `packs` are offered as well as the adventure's own.
    """
    sheet = _Sheet(adventure, Bestiary(adventure, packs))
    sections = sheet.story() if area is None else sheet.area(area_of(adventure, area))
    return [section for section in sections if section.fields]


class _Sheet:
    def __init__(self, adventure: Adventure, bestiary: Bestiary) -> None:
        self.adventure, self.site, self.bestiary = adventure, Site(adventure), bestiary
        self.listed: set[str] = set()

    def section(self, kind: str, title: str, *groups: Iterable[Field]) -> Section:
        """A thing that is reached in two ways gets one field."""
        fields = {f.name: f for group in groups for f in group if f.name not in self.listed}
        self.listed.update(fields)
        return Section(kind, title, tuple(fields.values()))

    def plain(self, part: Worded) -> Section:
        return self.section(kind_of(part), title_of(part), self.whole(part))

    def story(self) -> Iterator[Section]:
        adventure, story = self.adventure, self.adventure.story
        yield self.section(
            "story", adventure.title, offers.text_fields(adventure), offers.text_fields(story)
        )
        yield self.section(
            "names", "Names in the story", map(offers.cast_name_field, story.names.items())
        )
        inner = (part for part in within(story) if isinstance(part, Worded) and part is not story)
        yield from map(self.plain, (*inner, *adventure.factions, *adventure.people))
        yield self.section("clues", "Clues and rumours", map(offers.clue_field, adventure.clues))
        yield self.section("items", "Keys and treasure", *map(offers.item_fields, adventure.items))
        yield from map(self.plain, adventure.triggers)
        for floor in adventure.floors:
            yield self.plain(floor)
            yield from (self.group("wanderers", group) for group in floor.wanderers)
        yield from (self.group("on the road", group) for group in adventure.wayside)

    def area(self, area: Area) -> Iterator[Section]:
        yield self.section(area.kind, area.name or area.id, self.whole(area))
        yield from (self.group("creatures", group) for group in area.groups)
        for feature in area.features:
            keep = offers.keep_field(feature, partial(things.remove, thing=feature))
            yield self.section(feature.kind, feature.name, self.whole(feature), [keep])
        yield from map(self.plain, area.triggers)
        for link in self.site.links_at[area.id]:
            title = f"{link.heading(area.id)}, to {link.beyond(area.id)}: {link.kind}"
            hints = (offers.hint_field(link, side) for side in (link.a, link.b))
            yield self.section("exit", title, self.door(link), offers.text_fields(link), hints)
        yield Section("add", "Add monsters", self.new_group(area))
        yield Section("add", "Add treasure", offers.new_treasure_fields(area))

    def group(self, kind: str, group: Group) -> Section:
        attitude = offers.value_field(
            group, "attitude", "Attitude", offers.same(*get_args(Attitude))
        )
        toll = offers.value_field(group, "toll", "Coins that buy passage")
        keep = offers.keep_field(group, partial(creatures.remove_group, group=group))
        members = self.members(group)
        return self.section(kind, group.name, members, (attitude, toll, keep), self.whole(group))

    def members(self, group: Group) -> Iterator[Field]:
        places = range(1, len(group.members) + 1)
        names = [
            (offers.name_of(group, f"monster-{n}"), offers.name_of(group, f"count-{n}"))
            for n in places
        ]

        def change(adventure: Adventure, values: Mapping[str, str]) -> Adventure:
            kinds = [(values[kind], int(values[count])) for kind, count in names if values[kind]]
            adventure = self.bestiary.supply(adventure, *(kind for kind, _ in kinds))
            return creatures.set_members(adventure, group, kinds)

        for member, (kind, count) in zip(group.members, names, strict=True):
            choices = offers.same(*dict.fromkeys([*self.bestiary.names, member.name]))
            choices += (("", "none"),) if kind != names[0][0] else ()
            yield Field(kind, "Monster", member.name, change, "choice", choices, stage=Stage.KINDS)
            how_many = Field(count, "How many", str(member.count), change, "number")
            yield replace(how_many, least=1, most=_MOST_CREATURES, stage=Stage.KINDS)

    def new_group(self, area: Area) -> tuple[Field, ...]:
        def change(adventure: Adventure, values: Mapping[str, str]) -> Adventure:
            if not (kind := values["new/monster"]):
                return adventure
            adventure = self.bestiary.supply(adventure, kind)
            return creatures.add_group(adventure, area, kind, int(values["new/count"]))

        field = partial(Field, change=change, stage=Stage.ADDING)
        choices = (("", "none"), *offers.same(*self.bestiary.names))
        return (
            field("new/monster", "Monster", "", kind="choice", choices=choices),
            field("new/count", "How many", "1", kind="number", least=1, most=_MOST_CREATURES),
        )

    def door(self, link: Link) -> Iterator[Field]:
        def set_kind(adventure: Adventure, kind: str) -> Adventure:
            return things.set_door(adventure, link, cast(LinkKind, kind))

        def set_key(adventure: Adventure, key: str) -> Adventure:
            return words.set_values(adventure, link, keys=(key,) if key else ())

        if not link.cell or link.kind not in _DOORS:
            return
        kind = offers.single_field(
            offers.name_of(link, "kind"), "Kind of door", link.kind, set_kind, offers.same(*_DOORS)
        )
        yield replace(kind, stage=Stage.KINDS)
        yield offers.value_field(link, "band", "To force or pick", offers.same(*BANDS))
        if len(link.keys) < 2:
            fitting = (i for i in self.adventure.items if i.kind == "key" or i.id in link.keys)
            keys = (("", "none"), *((item.id, item.name) for item in fitting))
            key = offers.single_field(
                offers.name_of(link, "keys"), "Its key", "".join(link.keys), set_key, keys
            )
            yield replace(key, stage=Stage.KEYS)

    def whole(self, owner: Worded) -> Iterator[Field]:
        """Its words, and those of all its details, with any treasure or clue that they give."""
        yield from offers.text_fields(owner)
        for which, detail in words.details(owner).items():
            part = detail.part
            when = f" ({OCCASIONS[detail.occasion]})" if detail.occasion in OCCASIONS else ""
            for field in offers.worded_fields(part):
                text = offers.detail_text_field(owner, which, field, getattr(part, field), when)
                yield replace(text, required=isinstance(part, Approach))
            if isinstance(part, Learn):
                yield offers.clue_field(self.site.clues[part.clue])
            elif isinstance(part, Gain):
                yield offers.coins_field(owner, which, part, when)
                for item in (self.site.items[item] for item in part.items):
                    yield from (*offers.item_fields(item), offers.holding_field(owner, which, item))
