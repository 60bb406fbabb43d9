"""A campaign's region as a booklet: its map, thread, people, sites and chronicle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.adventure.story import RANKS
from undercroft.region.almanac import Almanac, SiteFacts
from undercroft.region.stories import plain
from undercroft.render.print.markdown import escaped, unlisted
from undercroft.render.print.typesetting import Pdf, PrintStyle, typeset
from undercroft.render.print.webpage import filled_in

_STATES = {"unknown": "not yet heard of", "open": "open", "worse": "worse", "done": "done"}


@dataclass(frozen=True, slots=True)
class Line:
    lead: str
    """In bold."""
    text: str
    aloud: bool = False


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    tag: str
    lines: tuple[Line, ...]
    bullets: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    title: str
    lines: tuple[Line, ...] = ()
    bullets: tuple[Line, ...] = ()
    articles: tuple[Article, ...] = ()


@dataclass(frozen=True, slots=True)
class Gazetteer:
    title: str
    subtitle: str
    svg: str
    parts: tuple[Part, ...]


def gazetteer(
    known: Almanac, svg: str, tasks: Mapping[str, str], made: Mapping[str, Adventure]
) -> Gazetteer:
    """`tasks` has each job's goal, and `made` the adventure of each site whose secrets go in."""
    sites = (_site(site, tasks.get(site.id, ""), made.get(site.id)) for site in known.sites)
    secrets = (Line("Secret." * (not n), text) for n, text in enumerate(known.secrets))
    parts = (
        Part("As things stand", tuple(_standing(known)), tuple(Line("", n) for n in known.news)),
        Part(known.thread_title, (*(Line("", text) for text in known.thread), *secrets)),
        Part(f"The people of {known.town}", bullets=tuple(_people(known))),
        Part("The sites", articles=tuple(sites)),
        Part("The base", bullets=tuple(_offers(known))),
        Part("The graves", bullets=tuple(Line("", grave) for grave in known.graves)),
        chronicle(known),
    )
    whose = "The referee's gazetteer" if known.referee else "The players' gazetteer"
    return Gazetteer(
        known.region,
        f"{whose} of “{known.name}”, on day {known.day}. {known.rules}.",
        svg,
        tuple(part for part in parts if part.lines or part.bullets or part.articles),
    )


def _standing(known: Almanac) -> Iterator[Line]:
    party = "; ".join(f"{name} ({calling})" for name, calling in known.party)
    yield Line("The party.", f"{party or 'A new company is wanted'}. They have {known.purse}.")
    yield Line(f"{known.town}.", f"It is held by {known.lord}. {known.market}")
    if jobs := english.listed((f"{job.name} ({job.number})" for job in known.jobs), "or"):
        yield Line("Jobs.", f"{jobs}.")


def _people(known: Almanac) -> Iterator[Line]:
    for person in known.people:
        feeling = f" ({person.attitude})" * person.alive
        sells = f" Offers {person.sells}." * bool(person.sells)
        yield Line(f"{person.name},", f"{person.role}{feeling}. {person.about}{sells}")


def _offers(known: Almanac) -> Iterator[Line]:
    for offer in known.offers:
        cost = "owned" if offer.owned else offer.cost + f", after {offer.lacks}" * bool(offer.lacks)
        yield Line(english.capital(offer.name), f"({cost}). {offer.does}")


def _site(site: SiteFacts, task: str, adventure: Adventure | None) -> Article:
    lines = [Line("", f"{site.journey} {site.urgency}".strip()), Line("", site.asked, aloud=True)]
    bullets: list[Line] = []
    if adventure:
        story = adventure.story
        truth = next((c.text for c in story.conclusions if c.id == story.truth), "")
        lines += (
            Line("", plain(story.hook), aloud=True),
            Line(f"{adventure.title}.", plain(story.task)),
            Line("", plain(story.situation)),
            Line("The truth.", plain(story.secret or truth)),
            Line(
                "If it is left.",
                " Then: ".join(plain(s.text or s.sign) for s in story.steps[:-1][:2]),
            ),
        )
        bullets += (
            Line(f"{english.capital(m.name)},", plain(f"{m.role}. Wants {m.want}."))
            for m in story.cast
            if m.role and m.want
        )
        bullets += (
            Line(f"{e.id}:", f"{RANKS[e.rank]}{f', if {plain(e.when)}' * bool(e.when)}.")
            for e in sorted(story.endings, key=lambda ending: list(RANKS).index(ending.rank))
        )
    lines += (
        Line("The job.", task * (not adventure)),
        Line("", site.outcome),
        Line("", site.left_there),
    )
    tag = _STATES[site.state] + f" · {site.id}" * bool(adventure)
    kept = tuple(line for line in lines if line.text)
    return Article(f"{site.number}. {site.name}", tag, kept, tuple(bullets))


def chronicle(known: Almanac) -> Part:
    chapters: list[tuple[str, int, list[Line]]] = [("The beginning", 1, [])]
    for before, entry in zip((None, *known.chronicle), known.chronicle, strict=False):
        if entry.kind == "heading":
            chapters.append((entry.text, entry.day, []))
            continue
        lines = chapters[-1][2]
        if before and before.kind == entry.kind == "line":
            lines[-1] = Line("", f"{lines[-1].text} {entry.text}")
        else:
            lead = "Referee's note." * (entry.kind == "note")
            lines.append(Line(lead, entry.text, aloud=entry.kind == "ending"))
    articles = (
        Article(title, f"day {day}", tuple(lines)) for title, day, lines in chapters if lines
    )
    return Part("The chronicle", articles=tuple(articles))


def gazetteer_pdf(book: Gazetteer, look: PrintStyle) -> Pdf:
    return typeset("gazetteer", book, look)


def gazetteer_html(book: Gazetteer) -> str:
    return filled_in("gazetteer.html", book=book)


def gazetteer_markdown(book: Gazetteer, chart: str = "") -> str:
    """`chart` is the name of the map's file."""

    def said(line: Line) -> str:
        lead = f"**{escaped(line.lead)}** " * bool(line.lead)
        return "> " * line.aloud + lead + unlisted(escaped(line.text))

    def blocks(holder: Part | Article) -> list[str]:
        return [*map(said, holder.lines), "\n".join(f"- {said(line)}" for line in holder.bullets)]

    text = [f"# {escaped(book.title)}", unlisted(escaped(book.subtitle))]
    text += [f"![The map]({quote(chart)})"] * bool(chart)
    for part in book.parts:
        text += (f"## {escaped(part.title)}", *blocks(part))
        for article in part.articles:
            text += (f"### {escaped(article.title)} ({escaped(article.tag)})", *blocks(article))
    return "\n\n".join(filter(None, text)) + "\n"
