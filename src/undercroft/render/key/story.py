"""What the referee reads before the rooms."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Faction, Person
from undercroft.adventure.places import Floor
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import AnyRuleset
from undercroft.render.key.approaches import trigger_line
from undercroft.render.key.creatures import group_bullet
from undercroft.render.key.procedures import procedures
from undercroft.render.key.runs import (
    Line,
    area,
    around,
    aside,
    bold,
    sentence,
    spans,
    told,
)
from undercroft.render.key.structure import Bullet, Section
from undercroft.render.key.voice import Voice, counts_as, marked

HOOK, SECRET, FACTIONS, WAYSIDE = "The hook", "The secret", "Factions", "On the road"


def subtitle(site: Site, game: str) -> str:
    adventure = site.adventure
    party = english.some(len(adventure.party), "character").replace("a ", "one ", 1)
    level = adventure.floors[0].level
    return f"For {party} of level {level} in {game} (difficulty: {adventure.difficulty})"


def floor_title(site: Site, floor: Floor) -> str:
    if len(site.floors) == 1:
        return floor.name or "The rooms"
    return f"Floor {floor.number}" + (f": {floor.name}" if floor.name else "")


def sections(voice: Voice, ruleset: AnyRuleset) -> Iterator[Section]:
    site = voice.site
    adventure, story = site.adventure, site.adventure.story
    task = voice.line(
        around([bold("The task."), " "], told(story.task)),
        sentence(
            "the party starts in ",
            area(adventure.entrance),
            ", and the goal is in ",
            area(adventure.goal),
        ),
        "It counts only once they are out again." * story.escape,
    )
    clues = [
        Bullet(
            voice.line(
                told(clue.text),
                sentence(around("In ", voice.places(voice.index.homes("clue", clue.id)))),
            )
        )
        for clue in adventure.clues
        if clue.kind == "secret"
    ]
    rumours = [
        Bullet(
            voice.line(
                (
                    told(site.clues[r].text),
                    aside(
                        "true" if site.clues[r].true else "false",
                        around("see ", voice.places([voice.index.place_of(site.clues[r].about)])),
                    ),
                )
            )
        )
        for r in story.rumours
    ]
    triggers = [t for t in adventure.triggers if not voice.index.told_elsewhere(t)]
    events = [Bullet(line, "event") for t in triggers if (line := trigger_line(voice, t))]
    events += (
        Bullet(
            voice.line(sentence(bold("With "), voice.grounds(how)), told(site.clues[clue].text)),
            "event",
        )
        for clue, how in voice.index.deductions.items()
        if not how.central
    )
    for section in (
        Section(HOOK, story.hook, (task,)),
        Section("Background", paragraphs=_paragraphs(voice, story.background)),
        Section(
            SECRET,
            paragraphs=(*_paragraphs(voice, story.secret), *_deductions(voice)),
            bullets=tuple(clues),
        ),
        Section(FACTIONS, bullets=tuple(_faction(voice, f) for f in adventure.factions)),
        Section("Rumours", bullets=tuple(rumours), numbered=True),
        Section("Keys and things to carry", bullets=tuple(_things(voice))),
        Section("Companions", bullets=tuple(_person(voice, p) for p in adventure.people)),
        Section("Events", bullets=tuple(events)),
        Section("If they win", story.ending),
        Section("Running it", bullets=tuple(procedures(voice, ruleset))),
        Section(
            WAYSIDE,
            paragraphs=(voice.line("Met on the way between here and the town."),)
            * bool(adventure.wayside),
            bullets=tuple(group_bullet(voice, g) for g in adventure.wayside),
            numbered=True,
        ),
    ):
        if section.read_aloud or section.paragraphs or section.bullets:
            yield section


def _paragraphs(voice: Voice, text: str) -> tuple[Line, ...]:
    return tuple(voice.line(part.strip()) for part in text.split("\n\n") if part.strip())


def _deductions(voice: Voice) -> Iterator[Line]:
    for clue, (count, _, central) in voice.index.deductions.items():
        if not central:
            continue
        text, secret = voice.site.clues[clue].text, voice.site.adventure.story.secret
        lead = f"Any {english.number(count)} clues will give it away"
        yield voice.line(sentence(lead) if secret and secret in text else (lead, ": ", told(text)))


def _faction(voice: Voice, faction: Faction) -> Bullet:
    rooms = [room for room in faction.territory if room in voice.index.stops]
    rooms.sort(key=lambda room: (len(room), room))
    return Bullet(
        voice.line(
            sentence(bold(faction.name), around(", led by ", faction.leader)),
            sentence(faction.want),
            sentence(faction.quarrel),
            "Open to a bargain." * faction.bargains,
            sentence(around("territory: ", spans(rooms))),
        )
    )


def _things(voice: Voice) -> Iterator[Bullet]:
    for item in voice.site.adventure.items:
        if purpose := voice.purpose(item.id):
            where = around(" in ", voice.places(voice.index.homes("item", item.id), "or"))
            yield Bullet(voice.line(sentence(marked(item.name), around(",", where), ": ", purpose)))


def _person(voice: Voice, person: Person) -> Bullet:
    return Bullet(
        voice.line(
            sentence(bold(person.name), aside(voice.whence("person", person.id))),
            told(person.text),
            sentence(person.secret),
            sentence(counts_as(person.trait)) if person.trait else "",
            "Can take the place of a dead character, once freed." * person.captive,
        )
    )
