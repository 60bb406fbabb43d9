"""An area in a line, for the one-page sheet."""

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Group
from undercroft.adventure.places import Area
from undercroft.adventure.site import effects_in
from undercroft.render.key.creatures import head_count, motives, stance
from undercroft.render.key.outcomes import evidence, haul, outcome
from undercroft.render.key.phrasing import RULES, Phrasing, lowered
from undercroft.render.key.runs import (
    Line,
    Words,
    around,
    aside,
    bold,
    listed,
    sentence,
)

_TELLING = (
    "sway",
    "delay",
    "join",
    "edge",
    "reveal",
    "open",
    "dismiss",
    "send",
    "overcome",
    "goal",
)
"""Effects that change the situation, where the rest only cost or pay."""


def summary(phrasing: Phrasing, area: Area) -> Line:
    everything = tuple(effect for effects in effects_in(area) for effect in effects)
    parts: list[Words] = [sentence(RULES[rule.rule]) for rule in area.rules if not rule.since]
    for group in area.groups:
        who = (
            bold(head_count(group)),
            aside(
                group.leader,
                "lurking" if group.hidden else stance(group),
                "too strong to fight" * (group.threat == "overwhelming"),
            ),
        )
        parts += (sentence(who), motives(group, group.want))
    for feature in area.features:
        if feature.kind == "trap":
            harms = tuple(effect for effect in feature.sprung if effect.do != "say")
            parts += (
                sentence(bold("Trap: "), feature.name),
                sentence(feature.secret),
                outcome(phrasing, harms, feature.id),
            )
        elif feature.kind in ("obstacle", "goal"):
            tests = dict.fromkeys(phrasing.bare_test(a.test) for a in feature.approaches if a.test)
            parts.append(
                sentence(bold(f"{feature.kind}: "), feature.name, aside(listed(list(tests)[:1])))
            )
            parts.append(sentence(feature.secret))
        elif feature.kind == "curiosity":
            parts.append(sentence(around([feature.name, ": "], lowered(feature.secret))))
    parts.append(_trick(phrasing, area, in_full=True))
    for feature in area.features:
        gains = _gains(feature)
        parts.append(
            sentence(
                around(
                    ["from ", feature.name, " (hidden)" * feature.hidden, ": "],
                    haul(phrasing, gains, in_full=False),
                )
            )
        )
    for change in area.changes:
        after = "after ", phrasing.deeds("flag", change.flag), ": "
        parts.append(sentence(around(after, lowered(change.text))))
    carried = tuple(e for g in area.groups for e in (*g.loot, *g.reward))
    parts.append(sentence(around("loot: ", haul(phrasing, carried, in_full=False))))
    if any(e.do == "learn" and phrasing.site.clues[e.clue].kind == "secret" for e in everything):
        parts.append(sentence(evidence(phrasing)))
    return phrasing.line(*parts)


def _trick(phrasing: Phrasing, area: Area, *, in_full: bool) -> Words:
    """The best thing to try here: one that takes wit and not dice, and that changes the most."""
    things: list[Feature | Group] = [*area.groups, *area.features]
    tries = [(thing, way) for thing in things for way in thing.approaches]
    if not tries:
        return ""
    thing, way = max(tries, key=lambda pair: _cunning(*pair))
    terms = aside(phrasing.needs(way.needs), phrasing.bare_test(way.test) if way.test else "")
    changes = tuple(effect for effect in way.success if effect.do in _TELLING)
    return (
        sentence(bold("Try: "), lowered(way.label.rstrip(".")), terms),
        around(" ", outcome(phrasing, changes, thing.id) if in_full else ""),
    )


def _cunning(thing: Feature | Group, way: Approach) -> int:
    done, needs = {effect.do for effect in way.success}, way.needs
    bars = isinstance(thing, Group) or thing.kind in ("trap", "obstacle", "goal")
    return (
        3 * bool(needs and (needs.items or needs.clues or needs.people))
        + 2 * (not done.isdisjoint((*_TELLING, "learn")))
        + 2 * (bars and way.overcomes != "never")
        + (way.test is None)
        + ("gain" in done)
        - 3 * len(done & {"fight", "harm", "afflict", "noise"})
    )


def _gains(feature: Feature) -> fx.Effects:
    """The most that a party can come away with. Its approaches are ways to the same things."""
    best = max(
        (a.success for a in feature.approaches),
        key=lambda es: sum(e.do == "gain" for e in es),
        default=(),
    )
    return (*feature.on_look, *feature.on_search, *feature.reward, *best)


def gist(phrasing: Phrasing, area: Area) -> Line:
    gains = (e for effects in effects_in(area) for e in effects if e.do == "gain")
    items = dict.fromkeys(item for gain in gains for item in gain.items if phrasing.purpose(item))
    return phrasing.line(
        *(sentence(bold(head_count(group)), f", {group.attitude}") for group in area.groups),
        *(
            sentence(f"{f.kind}: {f.name}")
            for f in area.features
            if f.kind in ("trap", "obstacle", "goal")
        ),
        _trick(phrasing, area, in_full=False),
        sentence(listed(phrasing.item_found(item, in_full=False) for item in items)),
    )
