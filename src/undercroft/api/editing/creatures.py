"""Adding, replacing and removing groups, so that the generator's text stays true."""

import re
from collections.abc import Sequence
from typing import TypeVar, get_args

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Approach, Group
from undercroft.adventure.hints import with_hints
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import replaced, signed, within
from undercroft.adventure.places import Area
from undercroft.adventure.removing import given, wanted
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Folk, Threat, Worded
from undercroft.api import making
from undercroft.api.editing.things import fresh_id, remove
from undercroft.api.editing.words import current
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.stocking import Muster
from undercroft.engine.streams import Stream
from undercroft.generator.figures import briefs_of

W = TypeVar("W", bound=Worded)

_THREATS: tuple[Threat, ...] = get_args(Threat)
_TALKERS = ("speaks", "foreign")
_PERSONAL = ("want", "reason", "feeling", "sound", "warning", "greeting", "abroad")
_LASTING = (fx.SetFlag, fx.Open, fx.Reveal, fx.ReachGoal)
"""The effects on which something else may depend."""


def add_group(adventure: Adventure, area: Area, kind: str, count: int) -> Adventure:
    area, group_id = current(adventure, area), fresh_id(adventure, "group")
    muster = _summon(adventure, area.floor, kind, count)
    group = Group(
        id=group_id,
        name="",
        members=muster.members,
        folk=_folk(muster),
        threat=muster.threat,
        means=muster.means,
        mind=muster.mind,
        evil=muster.evil,
        alert=muster.alert,
        toll=muster.toll,
        numbers=muster.numbers,
        written=("members",),
    )
    group = _generated(group, name=_name(group), seen=_seen(group))
    area = area.model_copy(update={"groups": (*area.groups, group)})
    return _followed(replaced(adventure, area if group is not area.groups[0] else _signs(area)))


def remove_group(adventure: Adventure, group: Group) -> Adventure:
    group, site = current(adventure, group), Site(adventure)
    if home := site.areas.get(site.home.get(group.id, "")):
        others = tuple(other for other in home.groups if other is not group)
        left = _vacated(home, group).model_copy(update={"groups": others})
        left = left if left.read_aloud == home.read_aloud else _introduced(left)
        if not others:
            left = _generated(left, afterwards="")
        adventure = replaced(adventure, left if group.hidden else _signs(left))
    return _followed(remove(adventure, group))


def set_members(adventure: Adventure, group: Group, kinds: Sequence[tuple[str, int]]) -> Adventure:
    """Each kind by its name in the bestiary, and how many. One that stays keeps its figures."""
    old, (kind, count) = current(adventure, group), kinds[0]
    if (kind, count) != (old.members[0].name, old.members[0].count):
        adventure = making.replace_creatures(adventure, old.id, kind, count)
    floor, new = _floor_of(adventure, old), current(adventure, old)
    if [(one.name, one.count) for one in new.members] != list(kinds):
        adventure = replaced(adventure, _escorted(adventure, floor, new, old, kinds[1:]))
    if kind != old.members[0].name:
        adventure = _retold(adventure, old, _summon(adventure, floor, kind, count))
    return _followed(adventure)


def _escorted(
    adventure: Adventure, floor: int, group: Group, old: Group, kinds: Sequence[tuple[str, int]]
) -> Group:
    """It is rated as the most dangerous of its kinds, unless it was rated higher."""
    had = {kind.name: kind for kind in old.members[1:]}
    members, threat, means = [group.members[0]], group.threat, group.means
    rules = find_ruleset(adventure.rules)
    brief = briefs_of(adventure, rules)[floor]
    for name, count in kinds:
        if name in had:
            members.append(had[name].model_copy(update={"count": count}))
            if count <= had[name].count or not rules.stocking.knows(brief, name):
                continue
        muster = _summon(adventure, floor, name, count)
        members += () if name in had else muster.members[:1]
        threat = max(threat, muster.threat, key=_THREATS.index)
        means = tuple(dict.fromkeys((*means, *muster.means)))
    rated = group.model_copy(update={"threat": threat, "means": means})
    return signed(rated, members=tuple(members))


def _retold(adventure: Adventure, old: Group, muster: Muster) -> Adventure:
    """A scene is kept if its words can be true of the new creatures, and else gives way to them."""
    site = Site(adventure)
    group, home = site.groups[old.id], site.areas.get(site.home.get(old.id, ""))
    told = mentions.pattern_of(group, group.seen)
    told += mentions.pattern_of(home, home.read_aloud) if home else ""
    follows = any(slot[3] == old.id and slot[4] is None for slot in mentions.SLOT.finditer(told))
    if not follows or _names(told, old) or (old.mind in _TALKERS) != (muster.mind in _TALKERS):
        group = _plain(group, muster, _needed(site))
        if home and (left := _vacated(home, old)).read_aloud != home.read_aloud:
            home = _introduced(left)
    if home:
        groups = tuple(group if other.id == group.id else other for other in home.groups)
        home = home.model_copy(update={"groups": groups})
        return replaced(adventure, home if group.hidden else _signs(home))
    return replaced(adventure, group)


def _plain(group: Group, muster: Muster, needed: set[str]) -> Group:
    """With no character left but what a person gave it, and all that it held."""
    changes: dict[str, object] = {
        "folk": _folk(muster),
        "mind": muster.mind,
        "casting": None,
        "parley": group.parley if muster.mind in _TALKERS else None,
        "approaches": tuple(way for way in group.approaches if _matters(way, needed)),
        "on_greet": tuple(effect for effect in group.on_greet if effect.do != "say"),
    }
    group = group.model_copy(update={k: v for k, v in changes.items() if k not in group.written})
    return _generated(group, name=_name(group), seen=_seen(group), **dict.fromkeys(_PERSONAL, ""))


def _needed(site: Site) -> set[str]:
    """The things that must not become impossible to get."""
    needed = wanted([site.adventure]) | site.people.keys()
    needed |= {clue.id for clue in site.clues.values() if clue.written or clue.kind == "secret"}
    return needed | {i.id for i in site.items.values() if i.written or i.kind in ("key", "quest")}


def _matters(way: Approach, needed: set[str]) -> bool:
    return bool(given([way]) & needed) or any(isinstance(part, _LASTING) for part in within(way))


def _vacated(area: Area, group: Group) -> Area:
    """Read aloud as it is with no creatures, if the generator's text was what showed the group."""
    pattern = mentions.pattern_of(area, area.read_aloud)
    # A text that was rewritten in the file has no mark, but no pattern or likeness either.
    likeness = bool(area.afterwards) and area.afterwards[:40] in area.read_aloud
    ours = area.scenes and (pattern != area.read_aloud or likeness or "afterwards" in area.written)
    if not ours or group.hidden or "read_aloud" in area.written:
        return area
    if group.seen and not group.casting:
        return area
    if "afterwards" in area.written:
        return signed(area, read_aloud=area.afterwards)
    # Traces of those who have only left are no longer true of those who were never there.
    sentences = mentions.SENTENCE_GAP.split(mentions.pattern_of(area, area.afterwards))
    if len(kept := [one for one in sentences if not _names(one, group)]) < len(sentences):
        return _generated(area, read_aloud=" ".join(kept), afterwards=" ".join(kept))
    return area.model_copy(update={"read_aloud": area.afterwards})


def _names(pattern: str, group: Group) -> bool:
    """In so many words, which cannot follow a change."""
    nouns = "|".join(map(re.escape, (group.members[0].singular, group.members[0].plural)))
    return bool(re.search(rf"(?i)\b({nouns})\b", mentions.SLOT.sub("", pattern)))


def _introduced(area: Area) -> Area:
    """With a line for each group, now that the read-aloud text shows none."""
    groups = (g if g.seen or g.hidden else _generated(g, seen=_seen(g)) for g in area.groups)
    return area.model_copy(update={"groups": tuple(groups)})


def _signs(area: Area) -> Area:
    """With what is sensed next door, and what is said elsewhere, true of who is there now."""
    if not area.scenes:
        return area
    if met := next((group for group in area.groups if not group.hidden), None):
        sense, tip = (
            "something stirring",
            f"You will meet {{group:{met.id}}} in {{room:{area.id}}}.",
        )
    else:
        sense, tip = "still air", f"Nobody has been seen in {{room:{area.id}}} for some time."
    return _generated(area, sense=sense, tip=tip)


def _generated(part: W, **patterns: str) -> W:
    """With these patterns in any of the fields that no person set."""
    unset = {field: text for field, text in patterns.items() if field not in part.written}
    noted = (*part.mentions, *((text, text) for text in unset.values() if "{" in text))
    return part.model_copy(update={**unset, "mentions": noted})


def _followed(adventure: Adventure) -> Adventure:
    return mentions.reworded(with_hints(adventure))


def _name(group: Group) -> str:
    return f"the {{kind:{group.id}}}"


def _seen(group: Group) -> str:
    return f"You see {{group:{group.id}}}."


def _folk(muster: Muster) -> Folk:
    if muster.mind in _TALKERS:
        return "outlaws"
    return "beasts" if muster.mind == "animal" else "horrors"


def _floor_of(adventure: Adventure, group: Group) -> int:
    site = Site(adventure)
    if group.id in site.home:
        return site.areas[site.home[group.id]].floor
    roamed = (f for f in adventure.floors if any(one.id == group.id for one in f.wanderers))
    return next(roamed, adventure.floors[0]).number


def _summon(adventure: Adventure, floor: int, kind: str, count: int) -> Muster:
    rules = find_ruleset(adventure.rules)
    brief = briefs_of(adventure, rules)[floor]
    return rules.stocking.summon(Stream(adventure.seed, "summon", kind), brief, kind, count)
