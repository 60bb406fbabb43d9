"""Ideas that are on no menu: a deed, what it is done to, and what with.

All that is here goes by what the party can see, so it may be asked before anything is tried.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl import describing, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.exploring import Aim, Means
from undercroft.engine.choices import Phrase, Target
from undercroft.errors import NotOfferedError

Handling = Literal["poke", "pelt", "douse", "cover", "take", "taste", "touch", "clean"]
AtADoor = Literal["wedge", "knock", "peek"]
Dealing = Literal["give", "persuade", "deceive", "snare", "ask"]
Deed = Literal[Aim, Handling, AtADoor, Dealing, events.Unaimed]
DEEDS: tuple[Deed, ...] = get_args(Deed)
UNAIMED: tuple[events.Unaimed, ...] = get_args(events.Unaimed)
ON_CREATURES: tuple[Deed, ...] = ("distract", "frighten", *get_args(Dealing))

WITS, COINS, ITEM, SETTING = "wits", "coins", "item:", "setting/"
TOOLS: dict[Trait, tuple[Aim, ...]] = {
    "rope": ("cross", "move"),
    "pole": ("move", "jam", "cross"),
    "blade": ("break", "jam", "open"),
    "hammer": ("break", "jam"),
    "missile": ("break", "distract"),
    "mirror": ("distract", "understand"),
    "fire": ("burn", "frighten"),
    "food": ("distract",),
}
BURNS = ("web", "rope", "herbs", "cloth", "wood", "ice", "corpse")
_PLAIN = frozenset(
    (*BURNS, "stone", "metal", "glass", "water", "gap", "height", "fire", "food", "writing")
)
"""The tags that a close look shows. Others, such as `illusion`, may be a secret."""
_CLIMBABLE = frozenset(("gate", "gates", "hurdle", "stile", "fence"))
_WORDS = {
    "pelt": "throw something at",
    "peek": "peek past",
    "knock": "knock on",
    "understand": "make sense of",
    "snare": "catch out",
}
_IDEA = re.compile(
    r"(\w+)(?: on:(\S+))?(?: with:(\S+))?(?: by:(\S+))?(?: count:(\d{1,9}))?"
    r"(?: as:([a-z-]{2,30}))?(?: about:(.+))?"
)


class Idea(NamedTuple):
    """As text, it is the input of the option `try`: "burn on:rope-bridge with:fire"."""

    deed: Deed
    on: str = ""
    """The id of a `Thing`'s target."""
    means: str = WITS
    by: str = ""
    """The character who was named for it."""
    amount: int = 0
    """Of coins or rations that are given, or minutes that are waited."""
    verb: str = ""
    """The player's own word for the deed. It changes only how it is told."""
    about: str = ""
    """What someone is asked about."""

    @property
    def words(self) -> str:
        return self.verb or _WORDS.get(self.deed, self.deed)

    def __str__(self) -> str:
        parts = {
            "on": self.on,
            "with": self.means != WITS and self.means,
            "by": self.by,
            "count": self.amount,
            "as": self.verb != self.deed and self.verb.replace(" ", "-"),
            "about": self.about,
        }
        return " ".join((self.deed, *(f"{name}:{part}" for name, part in parts.items() if part)))

    @classmethod
    def read(cls, text: str) -> "Idea":
        found = _IDEA.fullmatch(text)
        deed = next((deed for deed in DEEDS if found and deed == found[1]), None)
        if found is None or deed is None:
            raise NotOfferedError(
                f"{text[:80]!r} is not a try. Give one such as 'burn on:bridge with:fire', "
                "or say it in your own words."
            )
        _, on, means, by, count, verb, about = found.groups("")
        return cls(deed, on, means or WITS, by, int(count or 0), verb.replace("-", " "), about)


class Thing(NamedTuple):
    target: Target
    it: Feature | Group | Link
    looks: frozenset[str] = frozenset()
    """What it is plainly made of: tags, and "cloth"."""


@cache
def _materials() -> dict[str, set[str]]:
    table = tomllib.loads((files("undercroft.crawl") / "materials.toml").read_text("utf-8"))
    return {material: set(words.split()) for material, words in table.items()}


def looks_of(delve: Delve, feature: Feature) -> frozenset[str]:
    """A name's own word for it, as in "the stone table", comes before its glyph."""
    known = feature.id in delve.world.examined or feature.kind == "obstacle"
    looks: set[str] = set(_PLAIN.intersection(feature.tags) if known else ())
    name = english.bare_words(re.split(r" (?:of|in|on|with) ", feature.name)[0])
    words = {*name, *(word.removesuffix("s") for word in name)}
    for clues in (words, {feature.glyph or ""}):
        if found := {material for material, its in _materials().items() if its & clues}:
            solid = (looks | found) & {"stone", "metal"} and "wood" not in looks
            return frozenset(looks | (found - {"wood", "cloth"} if solid else found))
    return frozenset(looks)


def things(delve: Delve) -> list[Thing]:
    """All that is in sight."""
    found = [Thing(*met) for met in surroundings.targets(surroundings.groups(delve))]
    found += (Thing(t, f, looks_of(delve, f)) for t, f in surroundings.known_features(delve))
    for target, way in surroundings.ways(delve, delve.inside) if delve.inside else ():
        named = Target("exit", target.id, f"{english.the(way.name)} ({way.heading})")
        metal = way.link.kind == "portcullis"
        low = not _CLIMBABLE.isdisjoint(english.bare_words(way.name)) and not metal
        looks = frozenset(("metal" if metal else "wood", *["height"] * low))
        found.append(Thing(named, way.link, looks))
    return found


def thing_of(delve: Delve, idea: Idea) -> Thing | None:
    """What the room's description only mentions is made a feature for the occasion."""
    found = next((thing for thing in things(delve) if thing.target.id == idea.on), None)
    if found or not in_the_setting(delve, idea.on):
        return found
    feature = Feature(id=f"{SETTING}{delve.state.area[:99]}/{idea.on}", name=f"the {idea.on}")
    return Thing(Target("feature", idea.on, feature.name), feature, looks_of(delve, feature))


def in_the_setting(delve: Delve, word: str) -> bool:
    told = english.bare_words(describing.setting(delve)) if delve.inside else []
    words = {*told, "floor", "wall", "ceiling", "ground"} if told else set()
    return 2 < len(word) < 40 and not words.isdisjoint((word, f"{word}s", word.removesuffix("s")))


def means(delve: Delve) -> list[Means]:
    """Bare skill, the party's tools, and whatever the rule set adds."""
    bare = tuple(aim for aim in get_args(Aim) if aim != "burn")
    found = [Means(WITS, Phrase("with-wits"), delve.foremost(), bare)]
    for trait, aims in TOOLS.items():
        if hero := delve.with_trait(trait):
            found.append(Means(trait, Phrase(f"with-{trait}"), hero, aims))
    return found + delve.rules.exploring.means(delve)


def goods(delve: Delve) -> list[Means]:
    """What is held in common, to be used or given away."""
    hero = delve.foremost()
    return [
        Means(COINS, Phrase("with-coins"), hero, ()),
        *(
            Means(ITEM + english.slug(i.name), i.name, hero, TOOLS.get(i.trait or "holy", ()))
            for i in delve.world.pack
        ),
    ]


def means_of(delve: Delve, idea: Idea) -> Means | None:
    return next((one for one in (*means(delve), *goods(delve)) if one.id == idea.means), None)


def is_needed(delve: Delve, means_id: str) -> bool:
    """The story turns on it, so it is not parted with on a whim."""
    kept = (item for item in delve.world.pack if item.kind in ("key", "quest"))
    return any(means_id == ITEM + english.slug(item.name) for item in kept)


def memo(thing: Thing, idea: Idea) -> str:
    """Under which a try is remembered, since none is made twice."""
    return f"try/{thing.it.id}/{idea.means}/{idea.deed}"


def objection(delve: Delve, idea: Idea) -> events.Improvised | None:
    """Why it cannot work, if the party can see as much. Such a try takes no time."""
    thing, tool = thing_of(delve, idea), means_of(delve, idea)
    if not (how := _why_not(delve, idea, thing, tool)):
        return None
    facing = surroundings.facing(delve)
    name = facing.name if facing and how in ("watched", "seen") else thing and thing.target.name
    lacked = Phrase(f"with-{idea.means}") if idea.means in TOOLS else Phrase("with-that")
    return events.Improvised(name or "", tool.name if tool else lacked, idea.words, how)


def _why_not(
    delve: Delve, idea: Idea, thing: Thing | None, tool: Means | None
) -> events.Ruling | None:
    deed, state, facing = idea.deed, delve.state, surroundings.facing(delve)
    if tool is None:
        return "lacking"
    if deed == "burn" and "burn" not in tool.aims:
        return "no-flame"
    if deed == "hide" and facing and facing.id in delve.world.aware:
        return "seen"
    if thing is None:
        return "absent" if idea.on or deed not in UNAIMED else None
    if deed in UNAIMED:
        return None
    if deed == "give":
        held = {COINS: state.coins, "food": state.rations}.get(idea.means)
        if held is not None and held < max(1, idea.amount):
            return "short"
        if held is None and (not idea.means.startswith(ITEM) or is_needed(delve, idea.means)):
            return "needed"
    if facing and thing.it is not facing:
        return "watched"
    if memo(thing, idea) in delve.world.attempted:
        return "again"
    if isinstance(thing.it, Group):
        return _with_creatures(idea, thing.it)
    if deed in ON_CREATURES and deed not in ("give", "distract", "frighten"):
        return "deaf"
    if isinstance(thing.it, Link):
        return _at_a_door(delve, deed, thing.it)
    if deed in ("burn", "break") and "gap" in thing.looks and thing.looks & {"wood", "rope"}:
        return "only-way" if thing.it.kind == "obstacle" else None
    if deed == "burn" and delve.ruled("wet"):
        return "too-wet"
    if deed == "burn" and thing.looks and thing.looks.isdisjoint((*BURNS, "fire")):
        return "fireproof"
    return None


def _with_creatures(idea: Idea, group: Group) -> events.Ruling | None:
    if idea.deed not in ON_CREATURES:
        return "alive"
    if group.mind == "mindless" and idea.deed not in ("distract", "snare"):
        return "mindless"
    wordy = idea.deed in ("ask", "deceive") or (idea.deed == "give" and idea.means != "food")
    return "beast" if group.mind == "animal" and wordy else None


def _at_a_door(delve: Delve, deed: Deed, link: Link) -> events.Ruling | None:
    barrier = surroundings.known_barrier(delve, link, delve.state.area)
    if deed in ("peek", "pelt", "poke", "touch"):
        return None
    if link.kind in ("opening", "stairs"):
        return "no-door"
    if deed == "knock":
        return None
    if deed in ("wedge", "jam"):
        return "shut-already" if barrier else None
    if barrier in ("sealed", "blocked", "one-way"):
        return "proof"
    return "fireproof" if deed == "burn" and link.kind == "portcullis" else None
