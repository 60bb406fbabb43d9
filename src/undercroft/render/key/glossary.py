"""What rooms only name: the things that can be carried, and the conditions."""

from collections.abc import Iterator

from undercroft.adventure.vocabulary import Trait
from undercroft.render.key.phrasing import Phrasing, counts_as, marked
from undercroft.render.key.runs import Line, around, aside, bold, sentence
from undercroft.render.key.structure import Bullet, Section

THINGS, CONDITIONS = "Keys and things to carry", "Conditions"


def glossary(phrasing: Phrasing) -> Iterator[Section]:
    """To be made last, when every condition has been named."""
    terms = sorted((phrasing.glossary or {}).items())
    conditions = tuple(
        Bullet(phrasing.line(sentence(bold(term), ": ", meaning))) for term, meaning in terms
    )
    for title, bullets in ((THINGS, tuple(_things(phrasing))), (CONDITIONS, conditions)):
        if bullets:
            yield Section(title, bullets=bullets)


def _things(phrasing: Phrasing) -> Iterator[Bullet]:
    alike: dict[tuple[str, str, Line, Trait | None, int], list[str]] = {}
    for item in phrasing.site.adventure.items:
        text = phrasing.reference.gear(item) if item.kind == "gear" else item.text
        purpose = tuple(phrasing.purpose(item.id))
        if text or purpose or item.trait or item.kind == "gear":
            entry = alike.setdefault((item.name, text, purpose, item.trait, item.value), [])
            entry += phrasing.index.homes("item", item.id)
    for (name, text, purpose, trait, value), homes in alike.items():
        worth = around("worth ", phrasing.reference.money(value) if value else "")
        yield Bullet(
            phrasing.line(
                sentence(marked(name), aside(around("in ", phrasing.places(homes)), worth)),
                sentence(purpose),
                sentence(counts_as(trait, "its bearer ")) if trait else "",
                sentence(text),
            )
        )
