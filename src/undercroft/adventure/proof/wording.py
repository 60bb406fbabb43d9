"""The text points only at areas that exist, and has none of the slips that templates make."""

import re
from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.integrity import Holder, effects_held, holders, place_of
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep, Ending

ROOMS_THAT_MUST_DIFFER = 60

AREA_REFERENCE = re.compile(r"\[\[([^\[\]]*)\]\]")

# Each pattern starts with a literal, which lets `re` skip through the text many times faster.
_SLIPS = (
    (re.compile(r"None(?:(?<=[a-z,] None)\b|(?<!\wNone)(?![\w,]| [a-z]))"), "an empty slot"),
    (re.compile(r"\{[\w.:|' -]*\}"), "an empty slot"),
    (re.compile(r" (?:(?<=[^.!?\s] ) |[,;](?!\S)|\.(?![.\d]))"), "an empty slot"),
    (
        re.compile(r"1(?<![\w,.+–-]1) (?!(?:is|has|was|as|does|means)\b)[a-z]+[^\Wsui]s\b"),
        "a wrong plural",
    ),
)
_ARTICLES = (
    re.compile(r" (a) ([aeiou][\w-]*)"),
    re.compile(r" (an) ([b-df-hj-np-tv-z][\w-]*)"),
    re.compile(r"(A)(?<![\w,] A)(?<!\wA) ([aeiou][\w-]*)"),
    re.compile(r"(An) ([b-df-hj-np-tv-z][\w-]*)"),
)
_NUMBERED = re.compile(r"(?:floor|level|room|area|at|on|of|to|in) $", re.IGNORECASE)


def check_wording(site: Site, findings: Findings) -> None:
    if site.adventure.manuscript:
        return
    passages = list(_passages(site))
    if any(_slips(site, "\n ".join(["", *(text for _, texts in passages for text in texts)]))):
        # What a map's own author wrote is kept as it is.
        theirs = "\n ".join(["", site.adventure.title, *(a.map_note for a in site.adventure.areas)])
        imported = any(floor.layout == "imported" for floor in site.adventure.floors)
        for place, texts in passages:
            for slip, found in _slips(site, "\n ".join(["", *texts])):
                if slip != "an empty slot" or found not in theirs or not found.strip(" ,;."):
                    findings.add(
                        place, f'its text has {slip}: "{found.strip()}".', excused=imported
                    )

    rooms: dict[int, list[tuple[str, str]]] = {}
    for area in site.adventure.areas:
        if area.kind == "room":
            rooms.setdefault(area.floor, []).append((area.id, area.read_aloud))
    for floor in rooms.values():
        first: dict[str, str] = {}
        for room, text in floor if len(floor) <= ROOMS_THAT_MUST_DIFFER else ():
            if text and first.setdefault(text, room) != room:
                findings.add(f"Area {room}", f"its read-aloud text is that of area {first[text]}.")


def _slips(site: Site, text: str) -> Iterator[tuple[str, str]]:
    for match in AREA_REFERENCE.finditer(text):
        if match[1] not in site.areas:
            yield "a reference to no area", match[0]
    for pattern, slip in _SLIPS:
        for match in pattern.finditer(text):
            start, end = match.span()
            if match[0][0] == "1" and _NUMBERED.search(text, max(0, start - 8), start):
                continue
            around = (
                text[max(0, start - 15) : start].rpartition("\n")[2],
                text[end : end + 15].partition("\n")[0],
            )
            yield slip, match[0] if match[0][0] in "{1" else match[0].join(around)
    for pattern in _ARTICLES:
        for match in pattern.finditer(text):
            if english.a(match[2]).split()[0] != match[1].lower() and match[2] != "once":
                yield "a wrong article", match[0]


def _passages(site: Site) -> Iterator[tuple[str, list[str]]]:
    """All the adventure's own prose, by place."""
    adventure, story = site.adventure, site.adventure.story
    yield "The story", [story.hook, story.task, story.background, story.secret, story.ending]
    yield "The story", [story.situation, story.question]
    for one in story.cast:
        yield f'Cast member "{one.id}"', [one.name, one.role, one.want, one.manner, one.knows]
    for floor in adventure.floors:
        yield f"Floor {floor.number}", [floor.name, floor.notes]
    for area in adventure.areas:
        texts = [area.name, area.read_aloud, area.afterwards, area.notes]
        yield f"Area {area.id}", texts + [rule.text for rule in area.rules]
    for link in adventure.links:
        yield f'Link "{link.id}"', [link.name, *link.hints, link.notes]
    for home, holder in holders(adventure):
        yield place_of(home, holder), _held_text(holder)
    for faction in adventure.factions:
        yield (
            f'Faction "{faction.id}"',
            [faction.name, faction.leader, faction.want, faction.quarrel],
        )
    for item in adventure.items:
        yield f'Item "{item.id}"', [item.name, item.text]
    for clue in adventure.clues:
        yield f'Clue "{clue.id}"', [clue.text]
    for person in adventure.people:
        yield f'Person "{person.id}"', [person.name, person.text, person.secret]


def _held_text(holder: Holder) -> list[str]:
    texts = [effect.text for effect in effects_held(holder) if effect.do == "say"]
    if type(holder) is Feature:
        texts += (holder.name, holder.seen, holder.closer, holder.secret)
    elif type(holder) is Group:
        texts += (holder.name, holder.leader, holder.want, holder.reason, holder.feeling)
        texts += (holder.seen, holder.sound, holder.warning, holder.greeting)
    elif type(holder) is ClockStep:
        return [*texts, holder.name, holder.sign, holder.text]
    elif type(holder) is Ending:
        return [holder.when, holder.text]
    else:
        return [*texts, getattr(holder, "text", "")]
    return texts + [approach.label for approach in holder.approaches]
