"""Which of a key's numbered lines begin rooms, and what each room is called."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from undercroft.adventure import prose
from undercroft.adventure.manuscript import Block
from undercroft.formats.keys.phrases import label_of

_NUMBER = re.compile(
    r"(?P<word>(?i:room|area|location|chamber|cave) ?)?[#(]?(?P<label>[A-Z]?[0-9]{1,4}[a-zA-Z]?)"
    r"(?P<stop>[*_]{0,2} ?(?:[.:)]+(?![0-9])|[-–—](?= |$)))?(?=[\s*_]|$)\s*"
)
_FLOOR = re.compile(
    r"(dungeon )?(level|floor|storey|deck) ([0-9]+|one|two|three|four|five|[ivx]+)\b"
    r"|(the )?(first|second|third|fourth|fifth|ground|upper|lower|top) (floor|level)\b",
    re.IGNORECASE,
)
_OF_ROOMS = re.compile(r"\b(key|keyed|rooms|areas|locations|legend|descriptions)\b", re.IGNORECASE)
_OF_A_TABLE = re.compile(
    r"\b(rumou?rs?|wander\w+|random|table|hooks?|clock|timeline|truths|endings|cast|events"
    r"|restock|roll|[0-9]*d[0-9]+)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"([^.:!?–—]{1,60}?)(:| [-–—] |—|\.(?= |$)|$)\s*")
_HEADING, _BOLD, _LISTED = range(3)


class Title(NamedTuple):
    block: int
    label: str
    name: str
    rest: str
    """The Markdown after its name."""
    style: tuple[int, int]
    plain: bool
    """It might be a line of any numbered list."""

    @property
    def listed(self) -> bool:
        return self.style[0] == _LISTED


def caption_of(block: Block) -> str:
    """The words of a heading, or of a line that is all in bold."""
    if block.kind == "heading":
        return prose.words_of(block.markdown)
    lead, rest = prose.bold_lead(block.markdown)
    return lead if block.kind == "paragraph" and not rest.strip(" :") else ""


def is_floor(block: Block) -> bool:
    return bool(_FLOOR.match(caption_of(block)))


def room_titles(blocks: Sequence[Block]) -> list[Title]:
    """Headings are trusted before bold lines, and those before lists, which may be tables."""
    found = [title for index, block in enumerate(blocks) if (title := _title(index, block))]
    runs = _runs(found, blocks)
    runs = [run for run in runs if not _is_a_table(run, blocks)] or runs
    counts = Counter(title.style for run in runs for title in run)
    if not counts:
        return []

    def trust(style: tuple[int, int]) -> tuple[bool, bool, int]:
        return style[0] == _HEADING, style[0] == _BOLD and counts[style] > 1, counts[style]

    style = max(counts, key=trust)
    runs = [run for run in runs if run[0].style == style]
    chosen = _the_rooms(runs, blocks) if style[0] == _LISTED else [t for run in runs for t in run]
    return _with_strays(chosen, found)


def _title(index: int, block: Block) -> Title | None:
    lead, rest = prose.bold_lead(block.markdown)
    if block.kind == "heading":
        words = prose.words_of(block.markdown)
        found = _NUMBER.match(words)
        if not found or (block.depth == 1 and not index and not (found["stop"] or found["word"])):
            return None
        name = words[found.end() :].strip(" .:")
        return Title(index, found["label"], name, "", (_HEADING, block.depth), False)
    if block.kind not in ("paragraph", "item") or block.depth > (block.kind == "paragraph"):
        return None
    if block.number:
        return Title(index, block.number[:-1], *_named(block.markdown), (_LISTED, 0), True)
    if not (found := _NUMBER.match(lead or block.markdown)):
        return None
    after = (lead or block.markdown)[found.end() :]
    alone = not (after or rest.strip()[:1].islower()) or (after[:1].isupper() and not rest)
    if not (found["stop"] or (found["word"] and not after[:1].islower()) or (lead and alone)):
        return None
    if lead:
        after = f"**{after}**{rest}" if after else rest.lstrip(" .:-–—")
    marked = block.kind == "paragraph" and bool(lead or found["word"])
    style = (_BOLD if marked else _LISTED, 0)
    return Title(index, found["label"], *_named(after), style, not marked)


def _named(markdown: str) -> tuple[str, str]:
    lead, rest = prose.bold_lead(markdown)
    label = label_of(Block(markdown=markdown))[0]
    # A room may be called "Treasure" or "Trap", but not "Exits".
    if label in ("exits", "monsters") or (label and not lead):
        return "", markdown
    if lead:
        runs_on = lead[-1] not in ".:" and re.match(r",| +[a-z]", rest)
        return lead.strip(" .:-–—"), markdown if runs_on else rest.lstrip(" .:-–—")
    if found := _NAME.match(markdown):
        name, rest = prose.words_of(found[1]), markdown[found.end() :]
        most = 4 if found[2] == "." and rest else 6
        if len(name.split()) <= most and not re.search(r"[*_]|\([0-9]+\)", found[1]):
            return name, rest
    return "", markdown


def _place(title: Title) -> tuple[str, int, str]:
    before, digits, after = re.split(r"([0-9]+)", title.label)
    return before, int(digits), after.lower()


def _runs(titles: Sequence[Title], blocks: Sequence[Block]) -> list[list[Title]]:
    """Titles of one style whose numbers rise. A list inside a room does not break the rooms'."""
    runs: list[list[Title]] = []
    for _, alike in groupby(sorted(titles, key=lambda t: t.style), key=lambda t: t.style):
        own: list[list[Title]] = []
        for title in alike:
            before, number, _ = _place(title)
            follows = [r for r in own[-8:] if _place(r[-1])[:2] == (before, number - 1)]
            # Markdown lets every item of a list be typed as "1."
            if own and title.label == "1" and title.listed and _all_ones(own[-1], title, blocks):
                own[-1].append(title._replace(label=str(len(own[-1]) + 1)))
            elif follows or (own and number > 1):
                (follows or own)[-1].append(title)
            else:
                own.append([title])
        runs += own
    return sorted(runs, key=lambda run: run[0].block)


def _all_ones(run: Sequence[Title], title: Title, blocks: Sequence[Block]) -> bool:
    between = blocks[run[-1].block + 1 : title.block]
    return blocks[run[-1].block].number[:-1] == "1" and all(block.depth for block in between)


def _lead_in(run: Sequence[Title], blocks: Sequence[Block]) -> str:
    """The caption over it, or the line just before it if that ends in a colon."""
    above = blocks[max(0, run[0].block - 2) : run[0].block][::-1]
    if above and (words := prose.words_of(above[0].markdown)).endswith(":"):
        return words[-100:]
    return next(filter(None, map(caption_of, above)), "")


def _is_a_table(run: Sequence[Title], blocks: Sequence[Block]) -> bool:
    lead = _lead_in(run, blocks)
    return run[0].listed and bool(_OF_A_TABLE.search(lead)) and not _OF_ROOMS.search(lead)


def _the_rooms(runs: Sequence[list[Title]], blocks: Sequence[Block]) -> list[Title]:
    """The likeliest list, and any that is under the heading of a floor."""

    def likelihood(run: list[Title]) -> tuple[bool, bool, int]:
        played = any(label_of(block)[0] for block in blocks[run[0].block : run[-1].block + 1])
        words = sum(len(title.name + title.rest) + 50 for title in run)
        return played, bool(_OF_ROOMS.search(_lead_in(run, blocks))), words

    best = max(runs, key=likelihood)
    floors = [index for index, block in enumerate(blocks) if is_floor(block)]
    ends = [*floors[1:], len(blocks)][: len(floors)]
    chosen = {title.block: title for title in best}
    for start, end in zip(floors, ends, strict=True):
        under = [run for run in runs if start < run[0].block < end]
        if under and not any(start < block < end for block in chosen):
            chosen |= {title.block: title for title in max(under, key=likelihood)}
    return sorted(chosen.values())


def _with_strays(chosen: list[Title], found: Sequence[Title]) -> list[Title]:
    """And any room that is marked in another way, if its number is the one that is due."""
    mine, labels = {title.block: title for title in chosen}, {title.label for title in chosen}
    titles: list[Title] = []
    for title in found:
        due = _place(titles[-1])[1] if titles else _place(chosen[0])[1] - 1
        stray = not title.plain and title.label not in labels and _place(title)[1] - due in (0, 1)
        if title.block in mine or stray:
            titles.append(mine.get(title.block, title))
    return titles
