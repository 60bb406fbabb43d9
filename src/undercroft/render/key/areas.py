"""An area's entry: creatures first, then what bars the way, then all else, then the exits."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Feature, Rule
from undercroft.adventure.places import Area
from undercroft.render.key.approaches import approach_line, tells_reward, trigger_line
from undercroft.render.key.creatures import group_bullet
from undercroft.render.key.exits import exits_of
from undercroft.render.key.outcomes import haul, outcome, reward
from undercroft.render.key.runs import (
    Line,
    Words,
    around,
    aside,
    bold,
    joined,
    sentence,
    told,
)
from undercroft.render.key.structure import Bullet, BulletKind, Entry
from undercroft.render.key.summaries import gist, summary
from undercroft.render.key.voice import RULES, Voice

_KINDS: dict[str, BulletKind] = {"trap": "trap", "obstacle": "obstacle", "goal": "goal"}
_ROLES = {"trap": "trap", "obstacle": "bars the way on", "goal": "the goal"}


def entry_for(voice: Voice, area: Area) -> Entry:
    exits = exits_of(voice, area)
    bullets = [bullet for bullet in _bullets(voice, area) if bullet.text]
    ways = tuple(way.text for way in exits)
    thoroughfare = area.id not in voice.index.stops and len(ways) == 2
    if thoroughfare:
        # The rooms at its ends say all that there is to say of its doors.
        beyond = (link.beyond(area.id) for link in voice.site.links_at[area.id])
        near = [other for other in beyond if other in voice.index.keyed]
        far = [end for way in exits for end in way.leads_to]
        ends = around("it joins ", voice.places(near if len(near) == 2 else far))
        bullets.append(Bullet(voice.line(bold("Exits."), sentence(ends)), "exits"))
    elif len(ways) > 1:
        bullets.append(Bullet(voice.line(bold("Exits.")), "exits", details=ways))
    else:
        bullets.append(Bullet(voice.line(bold("Exit."), ways or "There is none."), "exits"))
    return Entry(
        id=area.id,
        kind="thoroughfare" if thoroughfare else area.kind,
        name=area.name or english.capital(area.kind),
        tags=tuple(_tags(voice, area)),
        read_aloud=_read_aloud(area),
        bullets=tuple(bullets),
        exits=tuple(exits),
        summary=summary(voice, area),
        gist=gist(voice, area),
    )


def _read_aloud(area: Area) -> str:
    """All that play tells on entering. A referee who reads out only this gives every fair sign."""
    seen = [group.seen for group in area.groups if not group.hidden]
    seen += (feature.seen for feature in area.features if not feature.hidden)
    return " ".join(filter(None, (area.read_aloud, *map(english.sentence, seen))))


def _tags(voice: Voice, area: Area) -> Iterator[str]:
    if area.id in voice.site.ways_out:
        yield "entrance" if area.id == voice.site.adventure.entrance else "another entrance"
    if area.id == voice.site.adventure.goal:
        yield "goal"
    yield "lit" if area.lit else "dark"
    if area.kind == "room":
        wide, deep = (10 * (max(axis) - min(axis) + 1) for axis in zip(*area.cells, strict=True))
        yield f"{wide} ft across" if area.shape == "round" else f"{wide} × {deep} ft"


def _bullets(voice: Voice, area: Area) -> Iterator[Bullet]:
    triggers = [t for t in area.triggers if not voice.index.told_elsewhere(t)]
    # At the entrance, what needs anything can happen only on the way out.
    start = area.id == voice.site.adventure.entrance
    first = [t for t in triggers if t.on == "enter" and not (start and t.needs)]
    yield from (Bullet(trigger_line(voice, t), "event") for t in first)
    yield from (Bullet(_rule(voice, rule), "event") for rule in area.rules)
    yield from (group_bullet(voice, group) for group in area.groups if not group.hidden)
    for feature in sorted(area.features, key=lambda feature: feature.kind not in _KINDS):
        yield _feature(voice, feature)
    yield from (group_bullet(voice, group) for group in area.groups if group.hidden)
    yield from (Bullet(trigger_line(voice, t), "event") for t in triggers if t not in first)
    yield Bullet(voice.line(around([bold("Note."), " "], sentence(area.notes))))
    if area.map_note not in area.notes + area.read_aloud:
        yield Bullet(voice.line(bold("The original map’s note."), sentence(area.map_note)))
    # Most often it is the first description with its creatures left out, which anyone can do.
    if area.groups and not all(part in area.read_aloud for part in area.afterwards.split(". ")):
        yield Bullet(voice.line(around([bold("Once empty."), " "], told(area.afterwards))))


def _rule(voice: Voice, rule: Rule) -> Line:
    ends = rule.until and voice.index.sources["flag", rule.until]
    until = around("it ends after ", voice.deeds("flag", rule.until or "") if ends else "")
    upshot = aside(voice.reference.area_rule(rule.rule))
    lead = sentence(bold(RULES[rule.rule]), " here", upshot)
    return voice.line(lead, told(rule.text), sentence(until))


def _feature(voice: Voice, feature: Feature) -> Bullet:
    own = feature.id
    hidden: Words = ""
    if feature.hidden:
        shown = voice.index.sources["found", own]
        hidden = (
            "hidden until the room is searched",
            around(" or after ", voice.deeds("found", own) if shown else ""),
        )
        if feature.kind in _KINDS:
            hidden = "only after ", voice.deeds("found", own)
    seen = feature.seen if feature.hidden else ""
    closer = joined([told(feature.closer), outcome(voice, feature.on_look, own)])
    text = voice.line(
        sentence(bold(feature.name), aside(_ROLES.get(feature.kind, ""), hidden)),
        told(seen),
        around("Up close: " if seen else "", closer),
        sentence(feature.secret),
        around("If sprung: ", outcome(voice, feature.sprung, own)),
        _searched(voice, feature),
        "" if tells_reward(feature) else reward(voice, feature.reward, own),
    )
    details = tuple(approach_line(voice, feature, approach) for approach in feature.approaches)
    return Bullet(text, _KINDS.get(feature.kind, "feature"), details=details)


def _searched(voice: Voice, feature: Feature) -> Words:
    if all(effect.do == "gain" for effect in feature.on_search):
        return sentence(around("a search finds ", haul(voice, feature.on_search)))
    return around("If searched: ", outcome(voice, feature.on_search, feature.id))
