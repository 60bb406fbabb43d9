"""Ideas that are on no menu: a deed, what it is done to, and what with.

All that is here goes by what the party can see, so it may be asked before anything is tried.
"""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from undercroft import english
from undercroft.adventure.contents import Feature, Group, Item
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl import describing, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.exploring import Aim, Means
from undercroft.engine.choices import Phrase, Target, Words
from undercroft.errors import NotOfferedError

Handling = Literal[
    "poke", "pelt", "douse", "cover", "take", "taste", "touch", "clean", "put", "write", "mend",
    "tie", "light", "climb", "dig", "wear", "use", "call", "rest", "warm", "erase", "copy", "fill",
    "sniff",
]  # fmt: skip
AtADoor = Literal["wedge", "knock", "peek"]
Dealing = Literal["give", "persuade", "deceive", "snare", "ask", "show", "help", "bribe", "trip"]
Deed = Literal[Aim, Handling, AtADoor, Dealing, events.Unaimed]
DEEDS: tuple[Deed, ...] = get_args(Deed)
UNAIMED: tuple[events.Unaimed, ...] = get_args(events.Unaimed)
ON_CREATURES: tuple[Deed, ...] = ("distract", "frighten", *get_args(Dealing))

VERB, MENUS = "try", "menus"
"""The option that takes an idea, and the input that puts one together from menus."""
WITS, COINS, ITEM, SETTING = "wits", "coins", "item:", "setting/"
HERE = "here:"
"""Before a word for something in the room that is used as a means."""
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
_SERVES_FOR: dict[str, tuple[Aim, ...]] = {
    **{str(trait): aims for trait, aims in TOOLS.items()},
    "pole": (*TOOLS["pole"], "break", "open"),
    "heavy": ("break", "jam"),
}
"""By what a thing is, for those that were not made as tools."""
BURNS = ("web", "rope", "herbs", "cloth", "wood", "ice", "corpse")
_PLAIN = frozenset(
    (*BURNS, "stone", "metal", "glass", "water", "gap", "height", "fire", "food", "writing")
)
"""The tags that a close look shows. Others, such as `illusion`, may be a secret."""
_CLIMBABLE = frozenset(("gate", "gates", "hurdle", "stile", "fence"))
_TITLES = "Mr|Mrs|Miss|Sir|Lady|Dame|Lord|Father|Mother|Brother|Sister|Master|Mistress|Doctor"
_WORDS = {
    "pelt": "throw something at",
    "peek": "peek past",
    "knock": "knock on",
    "understand": "make sense of",
    "snare": "catch out",
    "put": "put something on",
    "write": "write on",
    "light": "hold a light to",
    "call": "call to",
    "persuade": "make your appeal to",
    "rest": "sit on",
    "warm": "warm yourselves at",
    "show": "show something to",
    "give": "give something to",
}
_IDEA = re.compile(
    r"(\w+)(?: on:(\S+))?(?: with:(\S+))?(?: by:(\S+))?(?: count:(\d{1,9}))?"
    r"(?: as:([a-z-]{2,30}))?(?: about:(.+?))?(?: said:(.{1,140}))?"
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
    said: str = ""
    """The whole deed in the player's words, as it would follow "you". It is only for telling."""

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
            "said": self.said,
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
        _, on, means, by, count, verb, about, said = found.groups("")
        verb = verb.replace("-", " ")
        return cls(deed, on, means or WITS, by, int(count or 0), verb, about, said)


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
    """What is only mentioned, or is carried, is made a feature for the occasion."""
    if found := next((thing for thing in things(delve) if thing.target.id == idea.on), None):
        return found
    if item := next((item for item in delve.world.pack if id_of(item) == idea.on), None):
        feature = Feature(id=f"{SETTING}{item.id[:99]}", name=item.name, closer=item.text)
    elif has_word(text := told(delve), idea.on):
        person = re.search(rf"\b(?:{_TITLES}) (?:[A-Z]\w+ )?{idea.on.capitalize()}\b", text)
        name = person[0] if person else f"the {idea.on}"
        feature = Feature(id=f"{SETTING}{delve.state.area[:99]}/{idea.on}", name=name)
        if person:
            return Thing(Target("feature", idea.on, name), feature, frozenset(("alive",)))
    else:
        return None
    return Thing(Target("feature", idea.on, feature.name), feature, looks_of(delve, feature))


def told(delve: Delve) -> str:
    """All that the party has been told of this place and of what is in it."""
    if not delve.inside:
        return " ".join(delve.site.seen(group) for group in surroundings.groups(delve))
    if delve.state.area not in delve.world.described:
        return ""
    known, texts = delve.world.examined, [describing.setting(delve)]
    for feature in surroundings.features(delve):
        texts += (f"{feature.name}.", feature.seen, feature.closer * (feature.id in known))
    for group in surroundings.groups(delve):
        texts += (delve.site.seen(group), group.greeting * (group.id in known))
    texts += (f"{way.name}." for _, way in surroundings.ways(delve, delve.inside))
    return " ".join(filter(None, texts))


@lru_cache(maxsize=64)
def words_in(text: str) -> frozenset[str]:
    """With the parts that every room has."""
    return frozenset((*english.bare_words(text), "floor", "wall", "ceiling", "ground", "roof"))


def has_word(text: str, word: str) -> bool:
    forms = word, f"{word}s", f"{word}ed", word.removesuffix("s")
    return 2 < len(word) < 40 and word.isalnum() and not words_in(text).isdisjoint(forms)


def kinds_of(name: str) -> set[str]:
    """The headings of `materials.toml` that have a word of this name."""
    words = english.bare_words(re.split(r" (?:of|in|on|with) ", name)[0])
    forms = {*words, *(word.removesuffix("s") for word in words)}
    return {kind for kind, its in _materials().items() if its & forms}


def _serves_for(name: str) -> tuple[Aim, ...]:
    kinds = kinds_of(name)
    return tuple(aim for kind, aims in _SERVES_FOR.items() if kind in kinds for aim in aims)


def id_of(item: Item) -> str:
    return ITEM + english.slug(item.name)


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
            Means(id_of(i), i.name, hero, TOOLS.get(i.trait or "holy") or _serves_for(i.name))
            for i in delve.world.pack
        ),
    ]


def means_of(delve: Delve, idea: Idea) -> Means | None:
    if idea.means.startswith(HERE) and has_word(told(delve), word := idea.means.removeprefix(HERE)):
        return Means(idea.means, f"the {word}", delve.foremost(), _serves_for(word))
    return next((one for one in (*means(delve), *goods(delve)) if one.id == idea.means), None)


def means_name(delve: Delve, idea: Idea) -> Words:
    """Even of what the party has not got."""
    tool = means_of(delve, idea)
    return tool.name if tool else Phrase(f"with-{idea.means if idea.means in TOOLS else 'that'}")


def is_needed(delve: Delve, means_id: str) -> bool:
    """The story turns on it, so it is not parted with on a whim."""
    kept = (item for item in delve.world.pack if item.kind in ("key", "quest"))
    return any(means_id == id_of(item) for item in kept)


def memo(thing: Thing, idea: Idea) -> str:
    """Under which a try is remembered, since none is made twice."""
    return f"try/{thing.it.id}/{idea.means}/{idea.deed}"
