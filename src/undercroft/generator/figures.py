"""Where an adventure's neutral words get their numbers from a rule set."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from undercroft.adventure import mentions
from undercroft.adventure.contents import Casting, Group
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.adventure.places import Area
from undercroft.adventure.removing import given
from undercroft.adventure.vocabulary import Folk, Worded
from undercroft.content.scenes import PEOPLE
from undercroft.crawl.codec import from_plain
from undercroft.crawl.protocol.guise import Guise
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Brief, Hoard, Muster, Order
from undercroft.engine.streams import Stream
from undercroft.generator.homebrew.additions import homebrew_of, packs_of
from undercroft.generator.shaping.finishing import furnished

Briefs = Mapping[int, Brief[Any]]
"""By floor."""

_LEAST_FEE = 5
"""In prices."""
_MUSTERS = _PARTIES = 8


def briefs_of(adventure: Adventure, rules: Ruleset, party: Sequence[Any] = ()) -> Briefs:
    """What each floor is stocked for: `party`, or else the adventure's own."""
    party = party or [from_plain(hero, rules.hero) for hero in adventure.party]
    house = rules.house(adventure.house_rules)
    monsters = homebrew_of(packs_of(adventure), rules).monsters
    groups = dict.fromkeys((floor.number for floor in adventure.floors), 0)
    for area in adventure.areas:
        groups[area.floor] += sum(group.attitude != "friendly" for group in area.groups)
    return {
        floor.number: Brief(
            party,
            floor.level,
            adventure.difficulty,
            floor.number,
            len(adventure.floors),
            max(1, groups[floor.number]),
            house,
            adventure.pressure,
            monsters,
        )
        for floor in adventure.floors
    }


def ready_party(
    rules: Ruleset, seed: str, size: int, level: int, house: HouseRules, names: Iterable[str]
) -> list[Any]:
    """None of whom shares a name with anyone in the adventure."""
    taken = {word for name in names for word in name.split()}
    for again in ((), *((attempt,) for attempt in range(_PARTIES))):
        party = rules.characters.ready_made(Stream(seed, "party", *again), size, level, house)
        if taken.isdisjoint(hero.name for hero in party):
            break
    return party


def sums(rules: Ruleset, price: int, fee: int = 0) -> dict[str, str]:
    """The fields of a floor that put its price and its fee into words."""
    money = rules.reference.money
    return {"price": money(price), "fee": money(fee or _LEAST_FEE * price)}


def fee_from(rules: Ruleset, hoard: Hoard, price: int) -> tuple[int, int]:
    """The round sum that a patron offers in place of this treasure, and the deed's own worth.

    Where treasure is experience it is more than any village has, so the deed counts for the rest.
    """
    least, whole = _LEAST_FEE * price, rounded(hoard.coins + hoard.goods)
    if rules.stocking.treasure_is_experience:
        return least, rounded(max(0, whole - least))
    return max(least, whole), 0


def rounded(worth: int) -> int:
    """As people name a sum: 70, 250, 1,500."""
    step: int = max(1, 10 ** (len(str(worth)) - 1) // 2)
    return round(worth / step) * step


def mustered(
    stream: Stream,
    rules: Ruleset,
    brief: Brief[Any],
    folk: Folk,
    casting: Casting,
    *,
    like: str = "",
    count: int = 0,
    rejected: tuple[str, ...] = (),
    met: tuple[str, ...] = (),
) -> Muster:
    """The creatures that least contradict what is said of them."""
    kind = casting.kind if casting.kind in brief.homebrew else ""
    # A user's monster is as they wrote it.
    speaks = casting.mind == "speaks" or (folk in PEOPLE and casting.mind is None)
    guise = Guise() if kind else Guise(casting.attack, casting.powers, casting.borrowed, speaks)
    order = Order(
        folk, casting.threat, casting.number, casting.role, casting.required, like, kind,
        casting.alone, rejected, count, guise, casting.like, casting.harmless and not kind, met,
    )  # fmt: skip
    tried: list[Muster] = []
    for attempt in range(_MUSTERS):
        tried.append(rules.stocking.muster(stream.branch(attempt), brief, order))
        name = tried[-1].members[0].name
        if name in order.rejected or not _misfit(casting, order, tried[-1]):
            break
        order = replace(order, rejected=(*order.rejected, name))
    return min(tried, key=lambda muster: _misfit(casting, order, muster))


def _misfit(casting: Casting, order: Order, muster: Muster) -> int:
    species = muster.members[0].name.lower()
    return sum(
        (
            # This one would break a rule, where the others would only read oddly.
            10 * (muster.implacable and casting.swayed),
            order.threat == "overwhelming" != muster.threat,
            bool(casting.like)
            and not order.kind
            and not any(word.lower() in species for word in casting.like),
            muster.storied
            and not (casting.like or order.kind)
            and (casting.somebody or muster.members[0].count > 1),
            order.alone and len(muster.members) > 1,
            casting.mind == "animal" and muster.mind in ("speaks", "foreign"),
            casting.mind == "speaks" and muster.mind == "animal",
        )
    )


def figures_of(group: Group, muster: Muster) -> dict[str, object]:
    """The fields that follow from which creatures a group is, but for any that a person set."""
    figures: dict[str, object] = {
        "threat": muster.threat,
        "means": muster.means,
        "evil": muster.evil and group.attitude != "friendly",
        "alert": muster.alert and not group.asleep,
        "attacks": group.attacks and muster.threat != "overwhelming",
        "toll": muster.toll if group.casting is None or group.casting.bought else 0,
    }
    if muster.implacable:
        figures |= {"mind": muster.mind, "parley": None}
    unset = {name: value for name, value in figures.items() if name not in group.written}
    return unset | {"members": muster.members, "numbers": muster.numbers}


def finished(
    adventure: Adventure, rules: Ruleset, briefs: Briefs, only: Collection[str] | None = None
) -> Adventure:
    """After the rule set's last pass, which changes no area but those in `only`.

    It adds nothing to a room that a person wrote or locked, and nothing that is there already.
    """
    shut = {a.id for a in adventure.areas if only is not None and a.id not in only}
    closed = frozenset(shut | {area.id for area in adventure.areas if _is_closed(area)})
    stream = Stream(adventure.seed, "finish")
    done = rules.stocking.finish(
        stream, adventure, [replace(brief, closed=closed) for brief in briefs.values()]
    )
    if done is adventure:
        return adventure
    had = {thing.id for area in adventure.areas for thing in area.things}
    was = {area.id: area for area in adventure.areas}
    areas = [
        was[area.id] if area.id in shut else _once(was[area.id], area, had, area.id in closed)
        for area in done.areas
    ]
    fresh = given(area for area in areas if area is not was[area.id])
    fresh -= {item.id for item in adventure.items} | {clue.id for clue in adventure.clues}
    items = tuple(item for item in done.items if item.id in fresh)
    clues = tuple(mentions.noted(clue) for clue in done.clues if clue.id in fresh)
    tables = {"items": adventure.items + items, "clues": adventure.clues + clues}
    done = done.model_copy(update={"areas": tuple(areas), **tables})
    done = furnished(done, {area.id for area in areas if area.features != was[area.id].features})
    return mentions.reworded(done) if clues else done


def _is_closed(area: Area) -> bool:
    authored = not area.scenes and (area.kind == "room" or bool(area.written))
    return area.locked or authored


def _once(old: Area, new: Area, had: set[str], closed: bool) -> Area:
    if new is old:
        return old
    changes = {}
    for name in ("features", "groups", "triggers"):
        before, after = getattr(old, name), getattr(new, name)
        kept = map(_respecting, before, after)
        added = (thing for thing in after[len(before) :] if not closed and thing.id not in had)
        changes[name] = (*kept, *added)
    return new.model_copy(update=changes)


def _respecting(old: Worded, new: Worded) -> Worded:
    """`new`, but for what a person set. A group that they chose is theirs, figures and all."""
    if "members" in old.written:
        return old
    return new.model_copy(update={name: getattr(old, name) for name in old.written})
