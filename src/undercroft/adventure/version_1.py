"""Opens a version 1 file, which kept the generator's choices in a `recipe` and its text as words.

The recipe gives up what it knew of the cast and the packs. The rest is read off the adventure:
what its text refers to, which sums are hoards, and what each group is there for.
"""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import JsonValue

from undercroft import english
from undercroft.adventure import mentions
from undercroft.adventure.contents import Casting, Clue, Faction, Feature, Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.hints import leads_to
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, texts_of
from undercroft.adventure.places import Area, Floor, Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Role, Worded

W = TypeVar("W", bound=Worded)

_COURT = re.compile(r"(.*) \(\[\[([^\[\]]+)\]\]\)")
_HINT = re.compile(r"(Faintly, |Further off, )?(.+)\.")
_PRICE = re.compile(r"\b\d[\d,]* (?:shillings?|silver|coins?)\b")
_MOST_NAMES = 2_000
"""Past so many rooms, the search for their names would take too long to be worth it."""


def without_recipe(document: dict[str, JsonValue]) -> dict[str, JsonValue]:
    migrated = {key: value for key, value in document.items() if key != "recipe"}
    recipe = _table(document.get("recipe"))
    if packs := recipe.get("packs"):
        migrated["packs"] = packs
    if pressure := _table(recipe.get("options")).get("pressure"):
        migrated["pressure"] = pressure
    if isinstance(story := document.get("story"), dict):
        known = {"id": recipe.get("story"), "names": recipe.get("cast")}
        migrated["story"] = story | {key: value for key, value in known.items() if value}
    return migrated


def _table(value: JsonValue | None) -> dict[str, JsonValue]:
    return value if isinstance(value, dict) else {}


def traced(adventure: Adventure) -> Adventure:
    """With no word changed. The adventure's references must be sound."""
    site = Site(adventure)
    tracer = _Tracer(site)
    traced = remade(adventure, tracer.part)
    return traced.model_copy(update={"areas": tuple(map(tracer.area, traced.areas))})


class _Tracer:
    def __init__(self, site: Site) -> None:
        self.site = site
        adventure = site.adventure
        self.senses: dict[str, str] = {}
        self.tips = {c.about: c for c in adventure.clues if c.kind == "hint" and c.true}
        self.prices: dict[int, str] = {}
        named = [area for area in adventure.areas if area.name and area.scenes][:_MOST_NAMES]
        self.rooms = {mentions.room_name(area.name): f"room:{area.id}" for area in named}
        self._rooms = _finder(self.rooms)
        self.roles: dict[str, Role] = {group.id: "wayside" for group in adventure.wayside}
        self.roles |= {g.id: "wanderer" for floor in adventure.floors for g in floor.wanderers}
        self.roles |= {group.id: "finale" for group in site.areas[adventure.goal].groups[:1]}

    def part(self, part: Any) -> Any:
        if isinstance(part, Link):
            return self._link(part)
        if isinstance(part, Faction) and (court := _COURT.fullmatch(part.leader)):
            if court[2] in self.site.areas:
                part = part.model_copy(update={"leader": court[1], "court": court[2]})
        elif isinstance(part, Clue) and self.tips.get(part.about) is part:
            if part.about in self.site.areas:
                return part.model_copy(update={"mentions": ((part.text, f"{{Tip:{part.about}}}"),)})
        elif isinstance(part, Group):
            part = part.model_copy(
                update={"casting": self._casting(part), "loot": _hoarded(part.loot)}
            )
        elif isinstance(part, Feature):
            hoards = {"on_search": _hoarded(part.on_search), "reward": _hoarded(part.reward)}
            part = part.model_copy(update=hoards)
        elif isinstance(part, Area):
            return part
        elif isinstance(part, Floor):
            areas = (a for a in self.site.adventure.areas if a.floor == part.number and a.scenes)
            found = (price for area in areas for price in _PRICE.findall(area.model_dump_json()))
            self.prices[part.number] = min(found, key=lambda m: (len(m), m), default="")
            part = part.model_copy(update={"price": self.prices[part.number]})
        return self._with_mentions(part) if isinstance(part, Worded) else part

    def area(self, area: Area) -> Area:
        tip = self.tips.get(area.id)
        told = {"sense": self.senses.get(area.id, ""), "tip": tip.text if tip else ""}
        return self._with_mentions(area.model_copy(update=told))

    def _casting(self, group: Group) -> Casting | None:
        home = self.site.areas.get(self.site.home.get(group.id, ""))
        if group.id.startswith(("added-", "rules-")) or (home and not home.scenes):
            return None
        return Casting(
            threat=group.threat,
            number="one" if group.members[0].count == 1 else "several",
            role=self.roles.get(group.id, "ordinary"),
            required=bool(home) and group.threat != "overwhelming" and not group.means,
            mind="speaks" if group.mind == "speaks" else None,
            somebody=bool(group.leader),
            alone=len(group.members) == 1,
            swayed=group.parley is not None,
            bought=bool(group.toll),
        )

    def _link(self, link: Link) -> Link:
        found = []
        for side, hint in zip((link.a, link.b), link.hints, strict=True):
            room, read = leads_to(self.site, link, side)[1], _HINT.fullmatch(hint)
            if read and room and self.site.areas[room].scenes:
                sense = read[2] if read[1] else read[2][0].lower() + read[2][1:]
                known = self.senses.setdefault(room, sense)
                slot = f"{read[1]}{{sense:{room}}}" if read[1] else f"{{Sense:{room}}}"
                if (known if read[1] else english.capital(known)) == read[2]:
                    found.append((hint, f"{slot}."))
        return link.model_copy(update={"mentions": tuple(dict(found).items())})

    def _with_mentions(self, part: W) -> W:
        site = self.site
        home = site.areas.get(part.id if isinstance(part, Area) else site.home.get(_id(part), ""))
        groups = [part] if isinstance(part, Group) else home.groups if home else ()
        near: dict[str, str] = {}
        for group in (group for group in reversed(groups) if group.members[0].singular):
            kind = group.members[0]
            near |= {kind.singular: f"creature:{group.id}", kind.plural: f"creatures:{group.id}"}
            if kind.count > 1:
                near[mentions.others(kind)] = f"others:{group.id}"
                near[english.some(kind.count, kind.singular, kind.plural)] = f"group:{group.id}"
        if home and (price := self.prices.get(home.floor)):
            near[price] = f"price:{home.floor}"
        finder = _finder(near)
        found: dict[str, str] = {}
        for text in texts_of(part):
            if "{" not in text and not (isinstance(part, Area) and text == part.name):
                pattern = _slotted(_slotted(text, self._rooms, self.rooms), finder, near)
                found |= {text: pattern} if pattern != text else {}
        return part.model_copy(update={"mentions": tuple(found.items())}) if found else part


def _id(part: Worded) -> str:
    return getattr(part, "id", "")


def _finder(slots: Mapping[str, str]) -> re.Pattern[str] | None:
    longest_first = sorted(filter(None, slots), key=len, reverse=True)
    either = "|".join(re.escape(form) for w in longest_first for form in (w, english.capital(w)))
    return re.compile(rf"(?<![\w:{{-])(?:{either})(?![\w:-])") if either else None


def _slotted(text: str, finder: re.Pattern[str] | None, slots: Mapping[str, str]) -> str:
    def slot(match: re.Match[str]) -> str:
        words = match[0]
        if words in slots:
            return f"{{{slots[words]}}}"
        lower = next(known for known in slots if english.capital(known) == words)
        return f"{{{english.capital(slots[lower])}}}"

    return finder.sub(slot, text) if finder else text


def _hoarded(effects: Effects) -> Effects:
    return tuple(
        effect.model_copy(update={"share": min(10_000, effect.coins / 100)})
        if effect.do == "gain" and effect.coins
        else effect
        for effect in effects
    )
