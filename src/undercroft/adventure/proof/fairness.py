"""Every trap and every foe too strong to fight gives warning, and every need can be met."""

from undercroft.adventure.contents import Approach, Change, Feature, Group, Needs, Trigger
from undercroft.adventure.integrity import effects_held, holders, needs_held, place_of
from undercroft.adventure.proof.facts import facts_given
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import MISTAKEN


def check_fairness(site: Site, findings: Findings) -> None:
    held = list(holders(site.adventure))
    flags = {e.flag for _, holder in held for e in effects_held(holder) if e.do == "flag"}
    flags.update([MISTAKEN] * bool(site.adventure.story.conclusions))
    obtainable = {name for _, h in held for _, name in facts_given(effects_held(h))}
    obtainable.update(site.adventure.story.rumours)
    for place in site.adventure.areas:
        for flag in (rule.since for rule in place.rules if rule.since and rule.since not in flags):
            findings.add(f"Area {place.id}", f'nothing sets the flag "{flag}" that a rule needs.')
    for area, holder in held:
        needed = needs_held(holder)
        awaited = [flag for needs in needed for flag in needs.flags]
        faults = []
        if type(holder) is Change:
            awaited.append(holder.flag)
        elif type(holder) is Trigger:
            awaited += [holder.flag or ""] if holder.on == "flag" else []
        elif type(holder) is Group:
            faults = _foe_faults(site, area, holder)
        elif type(holder) is Feature and holder.kind == "trap":
            faults = _trap_faults(holder)
        if site.adventure.manuscript and holder.written:
            # How fair to be is for its author to say.
            while faults:
                findings.add(place_of(area, holder), faults.pop(), excused=True)
        faults += (f'nothing sets the flag "{f}" that it needs.' for f in awaited if f not in flags)
        faults += (
            f'it needs "{thing}", which nothing gives.'
            for needs in needed
            for thing in (*needs.items, *needs.clues, *needs.people)
            if thing not in obtainable
        )
        for fault in faults:
            findings.add(place_of(area, holder), fault)


def _trap_faults(trap: Feature) -> list[str]:
    faults = []
    if not (trap.seen or trap.closer):
        faults.append("the trap has no sign that can be noticed first.")
    if not any(map(_is_way_round, trap.approaches)):
        faults.append("the trap has no way round that needs no roll and does no harm.")
    return faults


def _is_way_round(approach: Approach) -> bool:
    return (
        approach.test is None
        and approach.overcomes != "never"
        and approach.needs in (None, Needs(), Needs(examined=True))
        and not any(effect.do == "harm" for effect in approach.success)
    )


def _foe_faults(site: Site, area: str | None, group: Group) -> list[str]:
    if group.threat != "overwhelming" or group.attitude != "hostile":
        return []
    if (group.round or group.answers) and group.attacks:
        return ["it is too strong to fight, leaves its room, and attacks on sight."]
    if area is None:
        # A wanderer can be met anywhere, so only its holding back gives the party a choice.
        return ["it is too strong to fight, wanders, and attacks on sight."] * group.attacks
    if area == site.adventure.entrance and not group.hidden:
        return ["it is too strong to fight, and waits in the entrance."]
    if not group.warning:
        return ["it is too strong to fight, and has no warning."]
    return []
