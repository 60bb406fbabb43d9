"""Why the place exists, where it is, what happened there, and who holds it now."""

import re
from collections.abc import Collection, Sequence
from typing import Any, TypeVar, get_args

from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Location, Purpose
from undercroft.content import bundled, slots
from undercroft.content.cures import nearest
from undercroft.content.packs import Pack
from undercroft.content.stories import StoryEntry
from undercroft.content.theme_content import ThemeContent, content_for
from undercroft.content.themes import FactionEntry, Theme
from undercroft.crawl.protocol.stocking import Frame
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.generator.options import Options
from undercroft.generator.planning import tables
from undercroft.generator.planning.design import Design, Side

T = TypeVar("T")

_ROOMS_FOR_THREE_FACTIONS = 18


def choose_content(options: Options, about: str = "", packs: Sequence[Pack] = ()) -> ThemeContent:
    return content_for(choose_theme(options, about, packs), packs)


def choose_theme(options: Options, about: str = "", packs: Sequence[Pack] = ()) -> str:
    """The theme that best suits what the dice say of purpose and location: a user's, if any.

    `about` is what is known of the place already, such as a map's title.
    """
    if options.story is not None:
        return _theme_of(options, options.story, packs)
    if options.theme is not None:
        return options.theme
    stream = Stream(options.seed, "theme")
    own = {pack.id: pack.theme for pack in packs if pack.theme}
    hosts = {story.theme for pack in packs for story in pack.stories.values()}
    purposes, locations = _rolled(options)
    said = _words(about)

    def fit(name: str) -> tuple[object, ...]:
        theme = own.get(name) or bundled.heading(name)
        return (
            name in hosts,
            options.layout != "caves" or "natural" in theme.purposes,
            bool(said & _words(" ".join((name, theme.name, *theme.cast.get("place", ()))))),
            purposes[0] in theme.purposes,
            locations[0] in theme.where,
        )

    return max(stream.shuffled(own or bundled.theme_names()), key=fit)


def _theme_of(options: Options, story: str, packs: Sequence[Pack]) -> str:
    themes = bundled.story_themes() | {
        s.id: s.theme or pack.id for pack in packs for s in pack.stories.values()
    }
    if story not in themes:
        raise OptionError(f"There is no story {story[:60]!r}. {nearest(story, themes)}")
    if options.theme not in (None, themes[story]):
        raise OptionError(f"The story {story} is of the theme {themes[story]}. Leave out --theme.")
    return themes[story]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{4,}", text.lower())) - {"place"}


def _rolled(options: Options) -> tuple[Sequence[Purpose], Sequence[Location]]:
    die = Stream(options.seed, "purpose").die
    return tables.purposes(die), tables.locations(die)


def choose_concept(
    options: Options,
    content: ThemeContent,
    rooms: int,
    imported: Plan | None = None,
    *,
    story_id: str = "",
    favoured: Sequence[str] = (),
    frame: Frame | None = None,
    encounters: int = 0,
    avoid: Collection[str] = (),
    heroes: frozenset[str] = frozenset(),
) -> Design:
    """A design with no rooms in it yet. `favoured` factions are taken before others."""
    stream, theme = Stream(options.seed, "story"), content.theme
    purposes, locations = _rolled(options)
    asked = options.story or story_id
    story = _choose_story(stream, options, content, asked, (rooms, encounters), avoid)
    setting = {
        "town": (frame and frame.towns) or content.words["towns"],
        "lord": (frame and frame.lords) or content.words["lords"],
    }
    cast: dict[str, str] = {}
    for part, names in (setting | theme.cast | story.parts).items():
        free = [n for n in names if n not in cast.values() and heroes.isdisjoint(n.split())]
        cast[part] = stream.pick(free or names)
    cast |= {part: name for part, name in options.cast.items() if part in cast}
    title = slots.fill(stream.pick(story.titles), lambda slot: slots.Filling(cast[slot]))
    if imported and imported.title:
        title = imported.title
        cast["place"] = _in_a_sentence(title)
    own = _purpose(theme, story)
    where = locations[0] if locations[0] in theme.where else stream.pick(list(theme.where))
    where = story.location or where
    if story.truth:
        # A second purpose or location is a room of its own, and only the theme's will do.
        served = {card.room.serves for card in content.cards.values() if card.room and card.native}
        later = stream.branch("later")
        purposes = _with_second(later, own, purposes, served & set(get_args(Purpose)))
        locations = _with_second(later, where, locations, served & set(get_args(Location)))
    count = 3 if rooms >= _ROOMS_FOR_THREE_FACTIONS and stream.chance(0.6) else 2
    factions = [f for f in content.factions.values() if story.id in f.stories]
    factions = factions if story.truth else _factions(stream, content, story, favoured)[:count]
    return Design(
        options=options,
        theme=content.name,
        story=story.id,
        title=title,
        purposes=[own, *(p for p in purposes if p != own)][: len(purposes)],
        locations=[where, *(place for place in locations if place != where)][: len(locations)],
        cast=cast,
        heroes=heroes,
        sides=[
            Side(
                f"faction-{faction.id}",
                faction,
                cast[faction.leader] if faction.leader else stream.pick(faction.chief),
                rival=int(number == 0 and len(factions) > 1),
            )
            for number, faction in enumerate(factions)
        ],
        truth=Stream(options.seed, "truth").pick(story.drawable) if story.truth else "",
        told=imported.story if imported else "",
        warnings=list(imported.warnings) if imported else [],
    )


def _with_second(stream: Stream, first: T, rolled: Sequence[T], served: Collection[Any]) -> list[T]:
    """If the dice gave two, the second is theirs if the theme has a room for it, or else any."""
    able = stream.shuffled(sorted(other for other in served if other != first))
    return [first, *sorted(able, key=lambda other: other not in rolled)][: len(rolled)]


def _choose_story(
    stream: Stream,
    options: Options,
    content: ThemeContent,
    asked: str,
    size: tuple[int, int],
    avoid: Collection[str],
) -> StoryEntry:
    purpose = _rolled(options)[0][0]

    def ends_as_asked(story: StoryEntry) -> bool:
        kinds = {card.scene.finale for card in content.deck(story.id, "finale")}
        return options.finale in (None, *kinds)

    def fit(story: StoryEntry) -> tuple[bool, ...]:
        return (
            story.id == asked,
            story.id in content.guests,
            ends_as_asked(story),
            not any(card.id in avoid for card in content.story_cards(story.id)),
            content.holds_whole(story.id, *size),
            _purpose(content.theme, story) == purpose,
        )

    story = max(stream.shuffled(content.stories.values()), key=fit)
    if not ends_as_asked(story):
        raise OptionError(
            f"The story {story.id} has no {options.finale} finale. Leave out --finale, "
            "or choose another story."
        )
    return story


def _purpose(theme: Theme, story: StoryEntry) -> Purpose:
    return story.purpose or theme.purposes[0]


def _in_a_sentence(title: str) -> str:
    """ "Halls of Pain" as "the Halls of Pain". A title that is no name would read as nonsense."""
    name = " ".join(re.sub(r"[{}\[\]]", "", title).split())
    if not 0 < len(name) <= 60:
        return "the place"
    if name.startswith("The "):
        return "t" + name[1:]
    return f"the {name}" if " of " in name else name


def _factions(
    stream: Stream, content: ThemeContent, story: StoryEntry, favoured: Sequence[str]
) -> list[FactionEntry]:
    """One that bargains comes first, and the next is of another folk if any is."""
    able = [f for f in content.factions.values() if not f.stories or story.id in f.stories]
    able = sorted(stream.shuffled(able), key=lambda faction: faction.id not in favoured)
    first = next(faction for faction in able if faction.bargains)
    able.remove(first)
    return [first, *sorted(able, key=lambda f: (f.id not in favoured, f.folk == first.folk))]
