"""A whole module, ready to be laid out as a PDF, a web page or Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.crawl.codec import from_plain
from undercroft.crawl.protocol.characters import Sheet
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import Hero
from undercroft.render.charts import floor_chart
from undercroft.render.key import (
    Bullet,
    Entry,
    FloorKey,
    Key,
    Run,
    Section,
    make_key,
    plain,
    situation,
)
from undercroft.render.key.story import HOOK, SECRET
from undercroft.render.map import Style, map_svg
from undercroft.render.print import pictures
from undercroft.render.print.handouts import Handout, evidence
from undercroft.render.print.pictures import Picture

_BRIEFING = (situation.SITUATION, situation.PLAYTEST)
_TO_BEGIN = (
    HOOK,
    "Background",
    "The cast",
    SECRET,
    situation.CLOCK,
    situation.ENDINGS,
    "If they win",
)


@dataclass(frozen=True, slots=True)
class Chapter:
    key: FloorKey
    map: Picture


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class BlankSheet:
    meters: tuple[str, ...]
    stats: tuple[str, ...]
    sections: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Booklet:
    title: str
    subtitle: str
    task: str
    game: str
    seed: str
    player: bool
    """It is the players' own, and holds nothing that they should not read."""
    sections: tuple[Section, ...]
    chapters: tuple[Chapter, ...]
    report: tuple[Section, ...]
    """What playtesting found, if it was run."""
    has_figures: bool
    """False if it is for any game."""
    rules_title: str
    rules: tuple[Section, ...]
    characters: tuple[Character, ...]
    abilities: tuple[Section, ...]
    """The rules of the spells and the like that the characters' sheets only name."""
    blank: BlankSheet
    notice: str
    own_party: bool
    written: bool
    """It is from a person's own key."""
    briefing: tuple[Section, ...]
    """They come before the `sections`: what is going on, and how the playtest went."""
    extras: tuple[str, ...]
    """The titles of those `sections` that a referee can begin without."""
    appendices: tuple[Section, ...]
    handouts: tuple[Handout, ...]


def make_booklet(
    site: Site,
    ruleset: Ruleset,
    floors: Sequence[int],
    *,
    player: bool = False,
    style: Style = "ink",
    report: Sequence[Section] = (),
    interactive: bool = False,
    party: Sequence[Hero] = (),
) -> Booklet:
    """`party` is printed in place of the adventure's characters."""
    adventure = site.adventure
    key = make_key(site, ruleset)
    if player:
        key = players_part(key, site)
    chapters = []
    for floor in key.floors:
        if floor.number in floors:
            drawn = floor_chart(site, floor.number, player=player)
            if drawn.regions:
                svg = map_svg(
                    drawn,
                    style=style,
                    prefix=f"floor{floor.number}",
                    interactive=interactive and not player,
                )
                marked = replace(floor, entries=tuple(map(_marked, floor.entries)))
                chapters.append(Chapter(marked, pictures.picture(svg)))
    house = ruleset.house(adventure.house_rules)
    heroes = party or [from_plain(plain, ruleset.hero) for plain in adventure.party]
    figured = ruleset.reference.has_figures
    characters = tuple(
        Character(h.name, ruleset.characters.sheet(h, house)) for h in heroes if figured
    )
    # An author's sections keep their order, whatever they are called.
    ours = [] if adventure.manuscript else key.sections
    briefing = [s for s in key.sections if s.title in _BRIEFING and s.paragraphs]
    return Booklet(
        title=key.title,
        subtitle=key.subtitle,
        task=adventure.story.task,
        game=ruleset.title,
        # With the seed, a player could make the referee's copy.
        seed="" if player else adventure.seed,
        player=player,
        sections=tuple(s for s in key.sections if s not in briefing),
        chapters=tuple(chapters),
        report=() if player else tuple(report),
        has_figures=figured,
        rules_title="The rules in brief" if figured else "In your own game",
        rules=tuple(
            Section(
                topic.title, paragraphs=tuple((Run(part),) for part in topic.text.split("\n\n"))
            )
            for topic in ruleset.reference.topics()
            if topic.summary and (figured or not player)
        ),
        characters=characters,
        abilities=tuple(_abilities(ruleset, [character.sheet for character in characters])),
        blank=_blank([character.sheet for character in characters]),
        notice=ruleset.reference.notice(),
        written=bool(adventure.manuscript),
        own_party=bool(party) or adventure.own_party,
        briefing=tuple(briefing),
        extras=tuple(s.title for s in ours if s.title not in _TO_BEGIN),
        appendices=key.appendices,
        handouts=() if player else evidence(site),
    )


def players_part(key: Key, site: Site) -> Key:
    """Built afresh from what players are told, so that nothing else can come with it."""
    story = site.adventure.story
    hook = Section(HOOK, story.hook, ((Run(story.task, "bold"),),) if story.task else ())
    floors = tuple(
        FloorKey(floor.number, f"Floor {floor.number}", (), (), (), ()) for floor in key.floors
    )
    return Key(key.title, key.subtitle, (hook,), floors)


def _marked(entry: Entry) -> Entry:
    bullets = (replace(b, kind="treasure") if _is_treasure(b) else b for b in entry.bullets)
    return replace(entry, bullets=tuple(bullets))


def _is_treasure(bullet: Bullet) -> bool:
    if bullet.kind not in ("note", "feature"):
        return False
    runs = (run for line in (bullet.text, *bullet.details) for run in line)
    written = plain(bullet.text).lower().startswith("treasure")
    return written or any(run.style == "treasure" for run in runs)


def _abilities(ruleset: Ruleset, sheets: Sequence[Sheet]) -> Iterator[Section]:
    rows = [row for sheet in sheets for _, section in sheet.sections for row in section]
    named = {row.partition(" (")[0]: row.lower() for row in rows}
    for kind, entries in ruleset.reference.listing().items():
        texts = {str(entry["name"]): str(entry["text"]) for entry in entries}
        bullets = tuple(
            Bullet((Run(english.capital(f"{name}. "), "bold"), Run(text)))
            for name, text in texts.items()
            if kind != "monsters" and name in named and text.lower().rstrip(".") not in named[name]
        )
        if bullets:
            yield Section(english.capital(kind.replace("_", " ")), bullets=bullets)


def _blank(sheets: Sequence[Sheet]) -> BlankSheet:
    """A place for all that any of the ready-made characters has."""
    return BlankSheet(
        tuple(dict.fromkeys(meter.name for sheet in sheets for meter in sheet.meters)),
        tuple(dict.fromkeys(name for sheet in sheets for name, _ in sheet.stats)),
        tuple(dict.fromkeys(name for sheet in sheets for name, _ in sheet.sections)),
    )
