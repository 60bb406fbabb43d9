"""Turns: how far the party gets in one, its hourly rest, and who wanders by."""

from undercroft.crawl.toolkit import REFEREE, informing, reactions, surroundings

from .state import Delve, Did, Noted

TURN, HOUR = 10, 60
LOAD = 400  # the coins for each character from which treasure slows the party
_A_USUAL_FLOOR = 30  # rooms and passages


def in_secret(delve: Delve, purpose: str, chances: list[int], sides: int = 6) -> bool:
    """Whether any of these chances comes up."""
    faces = delve.table.roll(purpose, len(chances), sides, audience=REFEREE)
    passed = any(face <= most for face, most in zip(faces, chances, strict=True))
    delve.table.tell(Noted("succeeds" if passed else "fails", purpose), REFEREE)
    return passed


def movement(delve: Delve) -> int:
    """That of the slowest, in feet a turn."""
    builds = [hero.figures for hero in delve.present()] if delve.house["encumbrance"] else []
    laden = delve.records.haul > LOAD * len(builds) > 0 and all(
        "porter" not in b.flags for b in builds
    )
    return max(30, min([build.move for build in builds], default=120) - 30 * laden)


def behind_a_door(delve: Delve) -> bool:
    return any(hero.conditions and "barred" in hero.figures.flags for hero in delve.present())


def walk(delve: Delve, feet: int) -> int:
    """Minutes. Ground that is known is covered three times as fast."""
    state, known = delve.state, delve.world.entered.get(delve.state.area, 0) > 1
    if due := state.minutes - delve.records.rested >= HOUR - TURN and surroundings.quiet(delve):
        delve.table.tell(Did("break"))
        delve.records.rested = state.minutes + TURN
    return max(1, round(TURN * feet / movement(delve) / (3 if known else 1))) + TURN * due


def wanderers(delve: Delve) -> None:
    """The checks that have fallen due, up to three, are made on coming to an empty place."""
    table, chosen, groups = delve.table, delve.house["wanderers"], delve.floor.wanderers
    sprawl = max(1, len(delve.site.areas) // len(delve.site.floors) // _A_USUAL_FLOOR)
    usual = (6 if delve.plot.patrols else 2) * sprawl
    turns = chosen if isinstance(chosen, int) else usual
    due, spare = divmod(delve.state.minutes - delve.records.checked, TURN * turns)
    if due <= 0 or chosen == "never" or not groups or surroundings.groups(delve):
        return
    delve.records.checked = delve.state.minutes - spare
    if behind_a_door(delve) or not in_secret(delve, "wanderers", [1] * min(due, 3)):
        return
    group = groups[table.roll("wanderers", 1, len(groups), audience=REFEREE)[0] - 1]
    roll = sum(table.roll("reaction", 2, audience=REFEREE)) + delve.foremost().reaction
    table.tell(Noted("reaction", group.name, count=(roll := roll - 2 * group.attacks)), REFEREE)
    # The crawl has them act once the party has looked round, by the attitude that is set here.
    reactions.visit(delve, group.model_copy(update={"attitude": "friendly"}))
    if roll <= 2:
        reactions.provoke(delve, group)
    elif roll > 5 and group.mind != "mindless" and group.attitude == "hostile":
        reactions.sway(delve, group.id, "friendly" if roll >= 12 else "neutral")
        if roll >= 12 and group.mind == "speaks":
            informing.inform(delve)
