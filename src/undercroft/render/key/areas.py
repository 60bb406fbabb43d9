"""An area's entry: creatures first, then what bars the way, then all else, then the exits."""

import re
from collections.abc import Iterator
from dataclasses import replace

from undercroft import english
from undercroft.adventure.contents import Change, Feature, Rule
from undercroft.adventure.furniture.room import measured
from undercroft.adventure.places import Area
from undercroft.adventure.site import effects_in
from undercroft.adventure.walks import Answer
from undercroft.render.key.approaches import approach_line, shared_needs, tells_reward, trigger_line
from undercroft.render.key.creatures import group_bullet
from undercroft.render.key.exits import exits_of
from undercroft.render.key.outcomes import haul, outcome, reward
from undercroft.render.key.phrasing import RULES, Phrasing, definite, sole_name
from undercroft.render.key.runs import (
    Line,
    Words,
    around,
    aside,
    bold,
    flat,
    joined,
    sentence,
    told,
)
from undercroft.render.key.structure import Bullet, BulletKind, Entry
from undercroft.render.key.summaries import gist, summary

_KINDS: dict[str, BulletKind] = {"trap": "trap", "obstacle": "obstacle", "goal": "goal"}
_ROLES = {"trap": "trap", "obstacle": "bars the way on", "goal": "the goal"}


def entry_for(phrasing: Phrasing, area: Area) -> Entry:
    exits, alone = exits_of(phrasing, area), replace(phrasing, glossary=None)
    counting = replace(phrasing, learnt=set())
    bullets = [bullet for bullet in _bullets(counting, area) if bullet.text]
    ways = tuple(way.text for way in exits)
    thoroughfare = area.id not in phrasing.index.stops and len(ways) == 2
    if thoroughfare:
        # The rooms at its ends say all that there is to say of its doors.
        beyond = (link.beyond(area.id) for link in phrasing.site.links_at[area.id])
        near = [other for other in beyond if other in phrasing.index.keyed]
        far = [end for way in exits for end in way.leads_to]
        ends = around("it joins ", phrasing.places(near if len(near) == 2 else far))
        bullets.append(Bullet(phrasing.line(bold("Exits."), sentence(ends)), "exits"))
    elif len(ways) > 1:
        bullets.append(Bullet(phrasing.line(bold("Exits.")), "exits", details=ways))
    else:
        bullets.append(Bullet(phrasing.line(bold("Exit."), ways or "There is none."), "exits"))
    return Entry(
        id=area.id,
        kind="thoroughfare" if thoroughfare else area.kind,
        name=area.name or english.capital(area.kind),
        tags=tuple(_tags(phrasing, area)),
        read_aloud=_read_aloud(phrasing, area),
        bullets=tuple(bullets),
        exits=tuple(exits),
        summary=summary(alone, area),
        gist=gist(alone, area),
    )


def _read_aloud(phrasing: Phrasing, area: Area) -> str:
    """A referee who reads out only this gives fair warning of every danger."""
    seen = [phrasing.site.seen(group) for group in area.groups if not group.hidden]
    seen += (f.seen for f in area.features if not (f.hidden or _is_in_a_corner(area, f)))
    return " ".join(filter(None, (area.read_aloud, *map(english.sentence, seen))))


def _is_in_a_corner(area: Area, feature: Feature) -> bool:
    """A hiding place or a secret door's sign, which was added to the room's one scene."""
    return bool(area.scenes) and feature.kind == "scenery" and not feature.approaches


def _tags(phrasing: Phrasing, area: Area) -> Iterator[str]:
    if area.id in phrasing.site.ways_out:
        yield "entrance" if area.id == phrasing.site.adventure.entrance else "another entrance"
    if area.id == phrasing.site.adventure.goal and phrasing.site.has_goal:
        yield "goal"
    yield "lit" if area.lit else "dark"
    if area.kind == "room":
        wide, deep = measured(area.cells)
        yield f"{wide} ft across" if area.shape == "round" else f"{wide} × {deep} ft"


def _bullets(phrasing: Phrasing, area: Area) -> Iterator[Bullet]:
    triggers = [t for t in area.triggers if not phrasing.index.told_elsewhere(t)]
    # At the entrance, what needs anything can happen only on the way out.
    start = area.id == phrasing.site.adventure.entrance
    first = [t for t in triggers if t.on == "enter" and not (start and t.needs)]
    yield from (Bullet(trigger_line(phrasing, t), "event") for t in first)
    yield from (Bullet(_rule(phrasing, rule), "event") for rule in area.rules)
    yield from (group_bullet(phrasing, group) for group in area.groups if not group.hidden)
    for feature in sorted(area.features, key=lambda feature: feature.kind not in _KINDS):
        yield _feature(phrasing, feature, cornered=_is_in_a_corner(area, feature))
    yield from (group_bullet(phrasing, group) for group in area.groups if group.hidden)
    yield from (Bullet(trigger_line(phrasing, t), "event") for t in triggers if t not in first)
    yield from (Bullet(_change(phrasing, change), "event") for change in area.changes)
    if _is_noisy(area) and (answer := phrasing.site.walks.answer(area.id)):
        yield Bullet(_noise(phrasing, answer), "event")
    note, *more = re.split(r"\n\s*\n", area.notes.strip())
    yield Bullet(phrasing.line(around([bold("Note."), " "], sentence(note))))
    yield from (Bullet(phrasing.line(sentence(text)), form="paragraph") for text in more)
    if area.map_note not in area.notes + area.read_aloud:
        yield Bullet(phrasing.line(bold("The original map’s note."), sentence(area.map_note)))
    # Most often it is the first description with its creatures left out, which anyone can do.
    if area.groups and not all(part in area.read_aloud for part in area.afterwards.split(". ")):
        yield Bullet(phrasing.line(around([bold("Once empty."), " "], told(area.afterwards))))


def _is_noisy(area: Area) -> bool:
    """Whether its own entry says that something here makes a noise."""
    return any(effect.do == "noise" for effects in effects_in(area) for effect in effects)


def _noise(phrasing: Phrasing, answer: Answer) -> Line:
    who = sole_name(answer.group) or definite(answer.group.name)
    whence = " from ", phrasing.places([answer.home]), f" in {english.duration(answer.minutes)}"
    return phrasing.line(sentence(bold("Noise"), f" brings {who}", whence))


def _change(phrasing: Phrasing, change: Change) -> Line:
    cause = flat("After ", phrasing.deeds("flag", change.flag))
    lead = [bold(run.text) if run.style == "plain" else run for run in cause]
    instead = ", read instead" * change.instead
    what = joined([told(change.text), outcome(phrasing, change.effects)])
    return phrasing.line(sentence(lead, instead), what) if what else ()


def _rule(phrasing: Phrasing, rule: Rule) -> Line:
    ends = rule.until and phrasing.index.sources["flag", rule.until]
    until = around("it ends after ", phrasing.deeds("flag", rule.until or "") if ends else "")
    since = (" after ", phrasing.deeds("flag", rule.since)) if rule.since else ""
    upshot = aside(phrasing.reference.area_rule(rule.rule))
    lead = sentence(bold(RULES[rule.rule]), " here", since, upshot)
    return phrasing.line(lead, told(rule.text), sentence(until))


def _feature(phrasing: Phrasing, feature: Feature, *, cornered: bool) -> Bullet:
    own = feature.id
    hidden: Words = ""
    if feature.hidden:
        shown = phrasing.index.sources["found", own]
        hidden = (
            "hidden until the room is searched",
            around(" or after ", phrasing.deeds("found", own) if shown else ""),
        )
        if feature.kind in _KINDS:
            hidden = "only after ", phrasing.deeds("found", own)
    seen, first = (
        feature.seen if feature.hidden or cornered else "",
        shared_needs(phrasing, feature),
    )
    closer = joined([told(feature.closer), outcome(phrasing, feature.on_look, own)])
    text = phrasing.line(
        sentence(
            bold(feature.name), aside(_ROLES.get(feature.kind, ""), hidden, phrasing.needs(first))
        ),
        around("" if feature.hidden else "At a glance: ", told(seen)),
        around("Up close: " if seen else "", closer),
        sentence(feature.secret),
        around("If sprung: ", outcome(phrasing, feature.sprung, own)),
        _searched(phrasing, feature),
        "" if tells_reward(feature) else reward(phrasing, feature.reward, own),
    )
    details = tuple(approach_line(phrasing, feature, way, first) for way in feature.approaches)
    return Bullet(text, _KINDS.get(feature.kind, "feature"), details=details)


def _searched(phrasing: Phrasing, feature: Feature) -> Words:
    if all(effect.do == "gain" for effect in feature.on_search):
        return sentence(around("a search finds ", haul(phrasing, feature.on_search)))
    return around("If searched: ", outcome(phrasing, feature.on_search, feature.id))
