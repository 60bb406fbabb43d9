"""Things that happen by themselves, and the conditions that they and approaches wait for."""

from undercroft.adventure.contents import Needs
from undercroft.crawl import changes
from undercroft.crawl.delve import Delve


def met(delve: Delve, needs: Needs | None, owner: str = "") -> bool:
    """`owner` is the feature or group whose approach has these needs."""
    if needs is None:
        return True
    world = delve.world
    if not (world.flags.issuperset(needs.flags) and world.flags.isdisjoint(needs.unless)):
        return False
    if (clues := needs.clues) and not all(map(world.clues.__contains__, clues)):
        return False
    if (items := needs.items) and not all(map(delve.carries, items)):
        return False
    if (trait := needs.trait) and delve.with_trait(trait) is None:
        return False
    return (
        (not needs.examined or owner in world.examined)
        and world.overcome.issuperset(needs.overcome)
        and world.slain.issuperset(needs.slain)
        and world.slain.isdisjoint(needs.living + needs.unbeaten)
        and world.gone.isdisjoint(needs.unbeaten)
        and delve.state.coins >= needs.coins
        and all(map(world.companions.__contains__, needs.people))
    )


def fire(delve: Delve, on: str, flag: str | None = None) -> None:
    state = delve.state
    if state.phase != "dungeon":
        return
    for key, trigger in delve.places[state.area].triggers.get(on, ()):
        if (
            (key not in delve.world.attempted or trigger.repeatable)
            and (on != "flag" or trigger.flag == flag)
            and (on != "time" or state.minutes - state.began >= trigger.minutes)
            and key not in delve.fired
            and met(delve, trigger.needs)
        ):
            delve.world.attempted.add(key)
            delve.fired += (key, "old-news")  # Nobody asked, so what is known goes unsaid.
            delve.stage(trigger.effects, seen=True)


def set_flag(delve: Delve, flag: str) -> None:
    if flag in delve.world.flags:
        return
    delve.world.flags.add(flag)
    if delve.inside:
        changes.tell_news(delve)
    else:
        delve.world.missed.append(flag)
    for area, change in delve.plot.changes.get(flag, ()):
        delve.stage(change.effects, seen=area == delve.inside)
    fire(delve, "flag", flag)
