"""Changing an adventure by hand. An edit may break the proof, but never the file."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from undercroft import english, limits
from undercroft.adventure.contents import Creatures, Feature, Group, Item
from undercroft.adventure.effects import Gain
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Folk, Threat
from undercroft.api import homebrew, reading
from undercroft.api.worksheet import Field, worksheet
from undercroft.crawl.moves.gathering import read_hero
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.stocking import Brief, Muster
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError

_MOST_CREATURES = 100
_LARGEST_SUM = 10_000_000
_THREATS: tuple[Threat, ...] = ("weaker", "equal", "stronger", "overwhelming")
_NO_DOOR = ("opening", "portcullis", "secret")

Document = Any
"""An adventure, or a part of one, as plain JSON."""


def change(adventure: Adventure, area: str | None, values: Mapping[str, str]) -> Adventure:
    """With new `values` for some fields of `worksheet(adventure, area)`, by path."""
    fields = {field.path: field for part in worksheet(adventure, area) for field in part.fields}
    if unknown := values.keys() - fields.keys():
        raise OptionError(f"There is nothing to change at {min(unknown)[:80]!r}.")
    given = {path: _read(fields[path], value) for path, value in values.items()}
    changed = {path: new for path, new in given.items() if str(new) != fields[path].value.strip()}
    document = json.loads(adventure.to_json())
    for path, value in changed.items():
        if not path.startswith("new/"):
            _set(document, path, value, changed)
    replaced = dict.fromkeys(p.partition("/members/")[0] for p in changed if "/members/" in p)
    for path in replaced:
        _recast(adventure, document, path, changed)
    if area is not None:
        new = {p[4:]: given.get(p, f.value) for p, f in fields.items() if p.startswith("new/")}
        _add(adventure, document, area, new)
    _remove(document, changed)
    return reading.parse(json.dumps(document), "That change cannot be made")


def _read(field: Field, value: str) -> str | int:
    value = value.replace("\r\n", "\n").strip()
    limits.within(len(value), limits.TEXT_LENGTH, "characters of text", field.label)
    if field.choices and value not in dict(field.choices):
        raise OptionError(f"{field.label} cannot be {value[:80]!r}. Choose from the list.")
    if field.path == "title" and not value:
        raise OptionError("The title is empty. Type one.")
    if field.kind != "number":
        return value
    least, most = (1, _MOST_CREATURES) if field.path.endswith("count") else (0, _LARGEST_SUM)
    if not (value.isdecimal() and len(value) < 10 and least <= int(value) <= most):
        raise OptionError(f"{field.label}: give a whole number from {least} to {most:,}.")
    return int(value)


def _at(document: Document, path: str) -> Document:
    for step in filter(None, path.split("/")):
        document = document[int(step) if step.isdecimal() else step]
    return document


def _set(document: Document, path: str, value: str | int, changed: Collection[str]) -> None:
    above, _, name = path.rpartition("/")
    holder = _at(document, above)
    if name == "keys":
        holder[name] = [value] if value else []
    elif name == "kind":
        if f"{above}/name" not in changed and (value in _NO_DOOR or holder[name] in _NO_DOOR):
            holder.update(name="", style="plain")  # "an oak door" no longer describes it
        if f"{above}/keys" not in changed and value not in ("locked", "sealed"):
            holder["keys"] = []
        holder[name] = value
    elif name != "remove":
        holder[int(name) if name.isdecimal() else name] = value


def _remove(document: Document, changed: Mapping[str, str | int]) -> None:
    """Last of all, and from the end, because paths count places in lists."""
    doomed = [path.removesuffix("/remove") for path in changed if path.endswith("/remove")]
    doomed += (path for path, new in changed.items() if new == "" and "/items/" in path)
    ordered = sorted(doomed, key=lambda path: [step.zfill(9) for step in path.split("/")])
    for path in reversed(ordered):
        above, _, place = path.rpartition("/")
        gone = _at(document, above).pop(int(place))
        if isinstance(gone, dict):
            for name in ("floors", "areas", "clues", "triggers", "wayside"):
                _forget(document[name], gone["id"])


def _forget(part: Document, gone: str) -> None:
    """Take out each effect and condition that names a feature or group which is no more."""
    if isinstance(part, list):
        part[:] = [
            one
            for one in part
            if not (isinstance(one, dict) and gone in (one.get("target"), one.get("group")))
        ]
        for one in part:
            _forget(one, gone)
    elif isinstance(part, dict):
        for name, held in part.items():
            if name == "about" and held == gone:
                part[name] = None
            elif name in ("overcome", "features") and gone in held:
                held.remove(gone)
            elif name != "numbers":
                _forget(held, gone)


def _summon(adventure: Adventure, floor: int, kind: str, count: int) -> Muster:
    rules = find_ruleset(adventure.rules)
    house = rules.house(adventure.house_rules)
    groups = sum(len(area.groups) for area in adventure.areas if area.floor == floor)
    brief = Brief(
        [read_hero(rules, sheet, house, vet=False) for sheet in adventure.party],
        Site(adventure).floors[floor].level,
        adventure.difficulty,
        floor,
        len(adventure.floors),
        max(1, groups),
        house,
        homebrew=homebrew.monsters_in(adventure),
    )
    return rules.stocking.summon(Stream(adventure.seed, "summon", kind), brief, kind, count)


def _recast(adventure: Adventure, document: Document, path: str, changed: Collection[str]) -> None:
    """A changed group is rated afresh, so that the proof knows what it has become."""
    group, home = _at(document, path), _at(document, "/".join(path.split("/")[:2]))
    floor = home.get("floor") or home.get("number") or adventure.floors[0].number
    members, musters = [], []
    for n, member in enumerate(group["members"]):
        if member["name"]:
            musters.append(_summon(adventure, floor, member["name"], member["count"]))
            new = musters[-1].members[0]
            if f"{path}/members/{n}/name" in changed:
                if f"{path}/name" not in changed and n == 0:
                    group["name"] = _renamed(group["name"], member, new)
                member = new.model_dump(mode="json")
            members.append(member)
    group["members"] = members
    group["threat"] = max((muster.threat for muster in musters), key=_THREATS.index)
    group["means"] = list(dict.fromkeys(trait for muster in musters for trait in muster.means))
    if f"{path}/members/0/name" in changed:
        first = musters[0]
        group.update(mind=first.mind, evil=first.evil, alert=first.alert, numbers=first.numbers)


def _renamed(name: str, old: Document, new: Creatures) -> str:
    """A group that was named for its kind is named for its new one."""
    return _name_of(new) if old["singular"] in name or old["plural"] in name else name


def _name_of(creatures: Creatures) -> str:
    return f"the {creatures.singular if creatures.count == 1 else creatures.plural}"


def _add(adventure: Adventure, document: Document, area_id: str, new: Mapping[str, object]) -> None:
    site = Site(adventure)
    area, plain = site.areas[area_id], document["areas"][list(site.areas).index(area_id)]
    taken = {*site.groups, *site.features, *site.items}

    def fresh(kind: str) -> str:
        return next(id_ for n in range(len(taken) + 1) if (id_ := f"added-{kind}-{n}") not in taken)

    if kind := str(new["monster"]):
        muster = _summon(adventure, area.floor, kind, int(str(new["count"])))
        plain["groups"].append(_group(fresh("group"), muster).model_dump(mode="json"))
    coins, items = int(str(new["coins"])), []
    if name := str(new["item"]):
        items.append(Item(id=fresh("item"), name=name, value=int(str(new["value"]))))
        document["items"].append(items[0].model_dump(mode="json"))
    if coins or items:
        gain = Gain(coins=coins, items=tuple(item.id for item in items))
        holder = _holder(fresh("treasure"), str(new["holder"]) or "a strongbox", area, gain)
        plain["features"].append(holder.model_dump(mode="json"))


def _group(group_id: str, muster: Muster) -> Group:
    first = muster.members[0]
    folk: Folk = "beasts" if muster.mind == "animal" else "horrors"
    return Group(
        id=group_id,
        name=_name_of(first),
        members=muster.members,
        folk="outlaws" if muster.mind in ("speaks", "foreign") else folk,
        threat=muster.threat,
        means=muster.means,
        mind=muster.mind,
        evil=muster.evil,
        alert=muster.alert,
        toll=muster.toll,
        numbers=muster.numbers,
        seen=f"You see {english.some(first.count, first.singular, first.plural)}.",
    )


def _holder(feature_id: str, name: str, area: Area, gain: Gain) -> Feature:
    free = (cell for cell in area.cells if all(cell != other.cell for other in area.features))
    return Feature(
        id=feature_id,
        name=name,
        kind="container",
        seen=f"You notice {name}.",
        glyph="chest",
        cell=next(free, None),
        on_search=(gain,),
    )
