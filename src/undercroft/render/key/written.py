"""The key of an adventure that a person wrote: their words in their order, with the figures.

What has been changed or added since is worded from its data, as in any other key.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from undercroft import english
from undercroft.adventure import prose
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.manuscript import Block, Manuscript
from undercroft.adventure.parts import within
from undercroft.adventure.places import Area
from undercroft.adventure.standing import EXITS, Digests
from undercroft.render.key.areas import entry_for
from undercroft.render.key.creatures import THREATS, head_count
from undercroft.render.key.outcomes import haul, outcome
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import Line, Run, Words, around, finish, joined, plain, sentence
from undercroft.render.key.structure import Bullet, BulletKind, Entry, Section

_KINDS: dict[str, BulletKind] = {"trap": "trap", "obstacle": "obstacle", "goal": "goal"}
_FIGURED = ("harm", "heal", "afflict")
_PROSE_FIELDS = (".notes", ".background")


def written_entry(phrasing: Phrasing, area: Area) -> Entry:
    digests = Digests(phrasing.site, area)
    blocks = _current(digests, area.blocks, area.notes)
    told = {name for block in blocks for name in block.stands_for}
    untold: dict[str, object] = {
        "features": tuple(f for f in area.features if f.id not in told),
        "groups": tuple(g for g in area.groups if g.id not in told),
        "read_aloud": "" if ".read_aloud" in told else area.read_aloud,
        "notes": "",
    }
    whole, rest = entry_for(phrasing, area), entry_for(phrasing, area.model_copy(update=untold))
    boxed = []
    while blocks and blocks[0].stands_for == (".read_aloud",):
        boxed.append(prose.words_of(blocks.pop(0).markdown))
    # What lies between this room and the next follows all that is this room's.
    own = max((n for n, block in enumerate(blocks, 1) if block.stands_for), default=0)
    bullets = list(bullets_of(phrasing, digests, blocks[:own], whole))
    bullets += (b for b in rest.bullets if b.kind != "exits" or EXITS not in told)
    bullets += bullets_of(phrasing, digests, blocks[own:])
    notes = joined(words(phrasing, b.markdown) for b in blocks if b.stands_for == (".notes",))
    opening = english.sentence(plain(notes).partition(". ")[0][:120])
    return replace(
        whole,
        tags=tuple(tag for tag in whole.tags if tag != "dark" and " ft" not in tag),
        read_aloud="\n\n".join(filter(None, (*boxed, rest.read_aloud))),
        bullets=tuple(bullets),
        summary=phrasing.line(notes, whole.summary),
        gist=phrasing.line(opening, whole.gist),
    )


def _current(digests: Digests, blocks: Sequence[Block], text: str) -> list[Block]:
    """Those that still stand. Prose that has been edited takes the place of what it was."""
    kept: list[Block] = []
    due = not any(
        b.stands_for[:1] in [(f,) for f in _PROSE_FIELDS] and digests.stands(b) for b in blocks
    )
    fresh = [b.model_copy(update={"stands_for": (".notes",)}) for b in prose.blocks_of(text * due)]
    for block in blocks:
        if digests.stands(block):
            kept.append(block)
        elif block.stands_for[0] in _PROSE_FIELDS:
            kept, fresh = kept + fresh, []
    return kept + fresh


def opening(phrasing: Phrasing, manuscript: Manuscript) -> list[Section]:
    digests = Digests(phrasing.site, None)
    blocks = _current(digests, manuscript.before, phrasing.site.adventure.story.background)
    faults = tuple(Bullet((Run(fault),)) for fault in manuscript.faults)
    return [*sections_of(phrasing, blocks), *[Section("Not played", bullets=faults)] * bool(faults)]


def standing(phrasing: Phrasing, blocks: Iterable[Block]) -> list[Block]:
    """Of those that are in no room."""
    return list(filter(Digests(phrasing.site, None).stands, blocks))


def sections_of(phrasing: Phrasing, blocks: Sequence[Block]) -> Iterator[Section]:
    starts = [n for n, block in enumerate(blocks) if not n or block.kind == "heading"]
    digests = Digests(phrasing.site, None)
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        headed = blocks[start].kind == "heading"
        title = prose.words_of(blocks[start].markdown) * headed
        yield Section(
            title, bullets=tuple(bullets_of(phrasing, digests, blocks[start + headed : end]))
        )


def words(phrasing: Phrasing, markdown: str) -> Line:
    return finish((Run(*span) for span in prose.spans_of(markdown)), phrasing.site.areas)


def bullets_of(
    phrasing: Phrasing, digests: Digests, blocks: Sequence[Block], entry: Entry | None = None
) -> Iterator[Bullet]:
    site, seen = phrasing.site, set[str]()
    for block in (block for block in blocks if block.markdown or block.number):
        if block.kind == "table":
            rows = tuple(
                tuple(words(phrasing, cell) for cell in row) for row in prose.cells_of(block)
            )
            text = phrasing.line(joined((joined(row, " | ") for row in rows), "; "))
            yield Bullet(text, form="table", rows=rows)
            continue
        things = [
            t
            for name in block.stands_for
            if (t := site.features.get(name) or site.groups.get(name))
        ]
        new = [thing for thing in things if thing.id not in seen]
        details = [_figures(phrasing, thing) for thing in new]
        details += (_tried(phrasing, thing, block.approach) for thing in things)
        if new and digests.of(block) != block.digests:
            gains = tuple(
                p for thing in new for p in within(thing) if getattr(p, "do", "") == "gain"
            )
            details.append(sentence(around("now played as ", haul(phrasing, gains))))  # type: ignore[arg-type]
        if entry and EXITS in block.stands_for and EXITS not in seen:
            details += _exits(phrasing, entry, [b for b in blocks if EXITS in b.stands_for])
        seen.update(block.stands_for)
        groups = [thing for thing in new if isinstance(thing, Group)]
        kinds = (
            _KINDS.get(thing.kind) if isinstance(thing, Feature) else "creatures" for thing in new
        )
        yield Bullet(
            (Run(block.markdown),) if block.kind == "code" else words(phrasing, block.markdown),
            next(kinds, None) or "note",  # type: ignore[arg-type]
            tuple(line for group in groups for line in phrasing.reference.stat_lines(group)),
            tuple(filter(None, map(phrasing.line, details))),
            form=block.kind,
            depth=0 if block.kind == "heading" else min(block.depth, 4),
            number=block.number,
        )


def _figures(phrasing: Phrasing, thing: Feature | Group) -> Words:
    if isinstance(thing, Feature):
        return around("If sprung: ", _in_figures(phrasing, thing.sprung))
    talk = around(
        "to talk a way past: ", phrasing.test(thing.parley, "parley") if thing.parley else ""
    )
    hostile = thing.attitude == "hostile" or thing.guards
    threat = sentence(head_count(thing), ": ", THREATS[thing.threat])
    return joined([threat * phrasing.reference.has_figures, sentence(talk * hostile)])


def _tried(phrasing: Phrasing, thing: Feature | Group, index: int | None) -> Words:
    if index is None or index >= len(thing.approaches):
        return ""
    way = thing.approaches[index]
    test = sentence(phrasing.test(way.test)) if way.test else ""
    return joined(
        [
            test,
            _in_figures(phrasing, way.success),
            around("Fail: ", _in_figures(phrasing, way.failure)),
        ]
    )


def _in_figures(phrasing: Phrasing, effects: Effects) -> Words:
    return outcome(phrasing, tuple(effect for effect in effects if effect.do in _FIGURED))


def _exits(phrasing: Phrasing, entry: Entry, lines: Sequence[Block]) -> Iterator[Words]:
    """Those that take a test, and those that the author's line leaves out."""
    listed = {word for block in lines for word in english.bare_words(block.markdown)}
    for way in entry.exits:
        barred = way.link and (phrasing.site.links[way.link].forceable or way.secret)
        if barred or (way.link and listed.isdisjoint(map(str.lower, way.leads_to))):
            yield way.text
