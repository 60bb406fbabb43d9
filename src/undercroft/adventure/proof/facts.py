"""What effects give and needs ask for, as facts for the search."""

from collections.abc import Iterator

from undercroft.adventure.contents import Group, Needs
from undercroft.adventure.effects import Effects
from undercroft.adventure.proof.search import Fact

GOAL: Fact = ("goal", "")
OUT: Fact = ("out", "")


def opposes(group: Group) -> bool:
    return group.attitude == "hostile" or (group.attitude == "neutral" and group.guards)


def facts_given(effects: Effects) -> Iterator[Fact]:
    for effect in effects:
        if effect.do == "say":
            continue
        if effect.do == "gain":
            yield from (("item", item) for item in effect.items)
        elif effect.do == "learn":
            yield "clue", effect.clue
        elif effect.do == "flag":
            yield "flag", effect.flag
        elif effect.do == "reveal":
            yield from (("found", thing) for thing in effect.features + effect.links)
        elif effect.do == "open":
            yield "opened", effect.link
        elif effect.do == "move":
            yield "at", effect.area
        elif effect.do == "fight":
            yield "fought", effect.group
        elif effect.do == "dismiss":
            yield "overcome", effect.group
        elif effect.do == "send":
            yield "sent", effect.group
        elif effect.do == "remove":
            yield "cleared", effect.feature
        elif effect.do == "overcome":
            yield "overcome", effect.target
        elif effect.do == "join":
            yield "person", effect.person
        elif effect.do == "goal":
            yield GOAL


def facts_needed(needs: Needs) -> tuple[Fact, ...]:
    """Those that must be `living` are left out, since the party has only to let them be."""
    asked = (
        ("item", needs.items),
        ("clue", needs.clues),
        ("flag", needs.flags),
        ("cleared", needs.overcome),
        ("person", needs.people),
        ("slain", needs.slain),
    )
    return tuple([(kind, name) for kind, names in asked for name in names])
