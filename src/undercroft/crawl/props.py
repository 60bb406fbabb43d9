"""The room's things, as they can be used in a fight. The rule set gives each use its effect."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from undercroft.adventure.contents import Feature
from undercroft.adventure.places import Area
from undercroft.adventure.vocabulary import Glyph, Skill, Tag
from undercroft.crawl import events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.engine.caching import cached_by_identity
from undercroft.engine.choices import Move, Phrase, Target

PropUse = Literal["topple", "ignite", "plunge", "shelter"]
SUBJECT = Phrase("the-room")
SKILLS: dict[PropUse, Skill] = {
    "topple": "lifting",
    "ignite": "throwing",
    "plunge": "lifting",
    "shelter": "acrobatics",
}
_FIRES: tuple[Glyph, ...] = ("brazier", "hearth", "oven", "campfire", "candles", "lantern")
# The first that fits a feature's glyph or tags is its use.
# fmt: off
_USES: tuple[tuple[PropUse, tuple[Glyph, ...], tuple[Tag, ...]], ...] = (
    ("ignite", (*_FIRES, "web", "straw", "curtain"), ("fire", "web")),
    ("plunge", ("pit", "well", "pool", "tub", "trough", "grave"), ("water", "gap")),
    ("topple", (
        "statue", "shelves", "cabinet", "barrels", "crates", "logs", "rack", "armour", "cauldron",
    ), ("statue",)),
    ("shelter", (
        "altar", "table", "desk", "counter", "workbench", "throne", "pews", "bench", "bed", "sacks",
        "cart", "stall", "coffin", "sarcophagus", "pillar", "rubble", "boulder", "stalagmites",
        "tree", "menhir",
    ), ()),
)
# fmt: on
_NO_USE: tuple[Tag, ...] = ("illusion", "out-of-reach", "sick")


class Prop(Struct, frozen=True):
    use: PropUse
    target: Target
    feature: Feature

    @property
    def skill(self) -> Skill:
        return SKILLS[self.use]


@cached_by_identity
def use_of(feature: Feature) -> PropUse | None:
    """It goes by looks alone, so a trap is offered just as scenery is."""
    if feature.kind == "goal" or any(tag in feature.tags for tag in _NO_USE):
        return None
    for use, glyphs, tags in _USES:
        if feature.glyph in glyphs or any(tag in feature.tags for tag in tags):
            return use
    return None


@cached_by_identity
def _has_any(area: Area) -> bool:
    return any(map(use_of, area.features))


def at_hand(delve: Delve) -> list[Prop]:
    """Those in sight that have not been used. Each serves once, in whatever fight."""
    found: list[Prop] = []
    if delve.state.phase != "dungeon" or not _has_any(delve.area):
        return found
    for target, feature in surroundings.known_features(delve):
        if not (use := use_of(feature)) or f"prop/{feature.id}" in delve.world.attempted:
            continue
        if use != "ignite" or _will_burn(delve, feature):
            found.append(Prop(use, target, feature))
    return found


def _will_burn(delve: Delve, feature: Feature) -> bool:
    burning = "fire" in feature.tags or feature.glyph in _FIRES
    return not delve.ruled("wet") and (burning or delve.state.torch_lit)


def offer(prop: Prop, who: str | None, foe: str, act: Callable[..., None], *args: object) -> Move:
    """The move that uses it against `foe`, a name. `act` gets the prop, and then `args`."""
    target = prop.target
    move = Move(f"{prop.use}:{target.id}", prop.use, (target.name, foe), SUBJECT, act=act)
    move.who, move.target, move.args = who, target, (prop, *args)
    return move


def spend(delve: Delve, prop: Prop, hero: str, foe: str) -> None:
    """Use it up, and tell of the attempt. Both are names."""
    delve.world.attempted.add(f"prop/{prop.feature.id}")
    delve.table.tell(events.PropUsed(prop.use, hero, prop.feature.name, foe))
