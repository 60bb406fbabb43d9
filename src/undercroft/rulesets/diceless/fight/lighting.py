"""Light as a weapon: daylight against vampires, and darkness against rivals."""

from undercroft.adventure.contents import Feature
from undercroft.crawl.toolkit import OWN_PREFIX, Phrase, surroundings
from undercroft.rulesets.diceless.adventurer import DAY
from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight

SHUTTER = f"{OWN_PREFIX}shutter"
"""Starts the id of a feature that keeps the sun out of a vampire's lair."""
_DAWN_TO_START = 2 * 60
"""An adventure begins at eight in the morning. Dawn and dusk are at six."""


def _daytime(delve: Delve) -> bool:
    return (delve.state.minutes + _DAWN_TO_START) % DAY < DAY // 2


def in_daylight(delve: Delve) -> bool:
    open_to_the_sky = delve.state.phase != "dungeon" or any(
        "sunlight" in feature.tags for feature in delve.area.features
    )
    return open_to_the_sky and _daytime(delve)


def shutter(delve: Delve, fight: DicelessFight) -> Feature | None:
    """What could be torn down to let the day in on this foe."""
    if "mist" not in fight.specials or "daylight" in fight.spent or not _daytime(delve):
        return None
    return next((f for f in surroundings.features(delve) if f.id.startswith(SHUTTER)), None)


def scorch(delve: Delve, fight: DicelessFight) -> None:
    """The next round is its last."""
    fight.once("daylight")
    delve.table.tell(Fought("daylight", fight.kinds[0].called))
    fight.length, fight.bonus = fight.fought + 1, [0]
    fight.kinds[0].falls = delve.rules.narrator.words(Phrase("crumbles"))


def lanterns(fight: DicelessFight) -> bool:
    """Rivals cannot see in the dark, so they bring a light that anyone can fight by."""
    return "rivals" in fight.specials and "lanterns" not in fight.spent
