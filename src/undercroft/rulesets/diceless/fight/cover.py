"""Under enemy arrows: closing at once, or taking cover first."""

from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, standing

BOW_FEET = 50
# fmt: off
_COVERING = (
    "altar", "statue", "table", "barrels", "crates", "shelves", "throne", "coffin", "rubble",
)
# fmt: on


def under_arrows(delve: Delve, fight: DicelessFight) -> bool:
    """Whether archers have the party in their sights, and have yet to shoot."""
    return (
        "archers" in fight.specials
        and fight.feet >= BOW_FEET
        and not (fight.surprised or "opening" in fight.spent)
        and not (delve.ruled("no-sight") or delve.ruled("no-missiles"))
    )


def available(delve: Delve) -> bool:
    if delve.state.phase != "dungeon" or any(f.glyph in _COVERING for f in delve.area.features):
        return True
    heroes = standing(delve)
    shields = (hero.intact("shield") and not (hero.stripped or hero.duty) for hero in heroes)
    return any(shields) and not delve.ruled("no-shields")


def take(delve: Delve, fight: DicelessFight) -> None:
    """Guards keep their post and their aim. Anyone else must come on, and is met at a loss."""
    foe = fight.kinds[0].called
    fight.once("cover")
    if delve.site.groups[fight.group].guards:
        delve.table.tell(Fought("pinned", foe))
    else:
        delve.table.tell(Fought("drawn-in", foe))
        fight.surprised, fight.in_range = "foes", False


def pinned(fight: DicelessFight) -> bool:
    """The party is behind cover, and the sides have not met."""
    return "cover" in fight.spent and fight.round == 1 and not fight.surprised
