"""What the referee reads before the rooms."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Faction, Person
from undercroft.adventure.places import Floor
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.key import outing, situation
from undercroft.render.key.approaches import trigger_line
from undercroft.render.key.creatures import group_bullet, round_of
from undercroft.render.key.index import in_key_order
from undercroft.render.key.phrasing import Phrasing, counts_as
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

HOOK, SECRET, FACTIONS, WAYSIDE = "The hook", "The secret", "Factions", "On the road"
PATROLS = "Patrols"


def subtitle(site: Site, ruleset: Ruleset) -> str:
    adventure = site.adventure
    party = english.some(len(adventure.party), "character").replace("a ", "one ", 1)
    level = adventure.floors[0].level
    if ruleset.reference.has_figures:
        party += f" of level {level}"
    else:
        standing = "novice" if level < 3 else "seasoned" if level < 7 else "renowned"
        party = party.replace("character", f"{standing} adventurer")
    return f"For {party} in {ruleset.title} (difficulty: {adventure.difficulty})"


def floor_title(site: Site, floor: Floor) -> str:
    if len(site.floors) == 1:
        return floor.name or "The rooms"
    return f"Floor {floor.number}" + (f": {floor.name}" if floor.name else "")


def sections(phrasing: Phrasing, ruleset: Ruleset) -> Iterator[Section]:
    site = phrasing.site
    adventure, story = site.adventure, site.adventure.story
    task = phrasing.line(
        around([bold("The task."), " "], told(story.task)),
        sentence(
            "the party starts in ",
            area(adventure.entrance),
            (", and the goal is in ", area(adventure.goal)) if site.has_goal else "",
        ),
        "It counts only once they are out again." * story.escape,
        "They cannot leave, or reach town, until the goal is won." * story.shut_in,
    )
    clues = [
        Bullet(
            phrasing.line(
                told(clue.text),
                sentence(around("In ", phrasing.places(phrasing.index.homes("clue", clue.id)))),
            )
        )
        for clue in adventure.clues
        if clue.kind == "secret"
    ]
    rumours = [
        Bullet(
            phrasing.line(
                (
                    told(site.clues[r].text),
                    aside(
                        "true" if site.clues[r].true else "false",
                        around(
                            "see ", phrasing.places([phrasing.index.place_of(site.clues[r].about)])
                        ),
                    ),
                )
            )
        )
        for r in story.rumours
    ]
    triggers = [t for t in adventure.triggers if not phrasing.index.told_elsewhere(t)]
    events = [Bullet(line, "event") for t in triggers if (line := trigger_line(phrasing, t))]
    events += (
        Bullet(
            phrasing.line(
                sentence(bold("With "), phrasing.grounds(how)), told(site.clues[clue].text)
            ),
            "event",
        )
        for clue, how in phrasing.index.deductions.items()
        if not how.central
    )
    for section in (
        Section(HOOK, story.hook, (task,)),
        outing.section(phrasing),
        Section(situation.SITUATION, paragraphs=_paragraphs(phrasing, story.situation)),
        Section("Background", paragraphs=_paragraphs(phrasing, story.background)),
        situation.cast(phrasing),
        situation.inquiry(phrasing, SECRET)
        if story.conclusions
        else Section(
            SECRET,
            paragraphs=(*_paragraphs(phrasing, story.secret), *_deductions(phrasing)),
            bullets=tuple(clues),
        ),
        situation.clock(phrasing, ruleset),
        Section(PATROLS, bullets=tuple(_patrols(phrasing))),
        Section(FACTIONS, bullets=tuple(_faction(phrasing, f) for f in adventure.factions)),
        Section("Rumours", bullets=tuple(rumours), numbered=True),
        Section("Companions", bullets=tuple(_person(phrasing, p) for p in adventure.people)),
        Section("Events", bullets=tuple(events)),
        situation.endings(phrasing),
        situation.playtest(phrasing),
        Section("Running it", bullets=tuple(procedures(phrasing, ruleset))),
        Section(
            WAYSIDE,
            paragraphs=(phrasing.line("Met on the way between here and the town."),)
            * bool(adventure.wayside),
            bullets=tuple(group_bullet(phrasing, g) for g in adventure.wayside),
            numbered=True,
        ),
    ):
        if section.read_aloud or section.paragraphs or section.bullets:
            yield section


def _patrols(phrasing: Phrasing) -> Iterator[Bullet]:
    """Those who walk a round, and those who come to a noise."""
    site, stops = phrasing.site, phrasing.index.stops
    heard: dict[str, dict[str, int]] = {}
    for place in in_key_order(site.adventure.areas):
        if place.id in stops and (answer := site.walks.answer(place.id)):
            heard.setdefault(answer.group.id, {})[place.id] = answer.minutes
    for group in site.groups.values():
        if group.round or group.id in heard:
            rooms = heard.get(group.id, {})
            soon = f" brings them within {english.duration(max(rooms.values(), default=0))}"
            yield Bullet(
                phrasing.line(
                    sentence(
                        phrasing.thing(group.id),
                        (": ", round_of(phrasing, group)) * bool(group.round),
                    ),
                    sentence(around("a noise in ", spans(rooms), soon)),
                )
            )


def _paragraphs(phrasing: Phrasing, text: str) -> tuple[Line, ...]:
    return tuple(phrasing.line(part.strip()) for part in text.split("\n\n") if part.strip())


def _deductions(phrasing: Phrasing) -> Iterator[Line]:
    for clue, (count, _, central) in phrasing.index.deductions.items():
        if not central:
            continue
        text, secret = phrasing.site.clues[clue].text, phrasing.site.adventure.story.secret
        lead = f"Any {english.number(count)} clues will give it away"
        yield phrasing.line(
            sentence(lead) if secret and secret in text else (lead, ": ", told(text))
        )


def _faction(phrasing: Phrasing, faction: Faction) -> Bullet:
    rooms = [room for room in faction.territory if room in phrasing.index.stops]
    rooms.sort(key=lambda room: (len(room), room))
    seat = f" ([[{faction.court}]])" if faction.court else ""
    return Bullet(
        phrasing.line(
            sentence(bold(faction.name), around(", led by ", faction.leader), seat),
            sentence(faction.want),
            sentence(faction.quarrel),
            "Open to a bargain." * faction.bargains,
            sentence(around("territory: ", spans(rooms))),
        )
    )


def _person(phrasing: Phrasing, person: Person) -> Bullet:
    return Bullet(
        phrasing.line(
            sentence(bold(person.name), aside(phrasing.whence("person", person.id))),
            told(person.text),
            sentence(person.secret),
            sentence(counts_as(person.trait)) if person.trait else "",
            "Can take the place of a dead character, once freed." * person.captive,
        )
    )
