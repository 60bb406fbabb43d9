"""Markdown as game masters type it, read into a flat row of blocks and into styled words.

It is CommonMark with tables, except that a line is a paragraph unless it was plainly wrapped.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from undercroft import limits
from undercroft.adventure.manuscript import Block, BlockKind

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Emphasis = Literal["plain", "bold", "italic"]

_PASTED_BULLET = re.compile(r"^([ \t]*)[•◦▪‣●][ \t]*", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=\w)", re.MULTILINE)
_ENDED = tuple('.!?:”"*)|\\')
_WRAPPED_AT = range(60, 126)
_CELL_WALL = re.compile(r"(?<!\\)\|")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Verbatim(MarkdownIt):
        def normalizeLink(self, url: str) -> str:
            return url

        def normalizeLinkText(self, link: str) -> str:
            return link

    parser = Verbatim("commonmark", {"html": False, "maxNesting": limits.NESTING + 4})
    # People indent freely, and a link's definition would vanish from the page.
    return parser.enable("table").disable(["code", "reference"])


def blocks_of(markdown: str) -> list[Block]:
    markdown = _TIGHT_HEADING.sub(r"\1 ", _PASTED_BULLET.sub(r"\1- ", markdown))
    markdown = markdown.replace("\xa0", " ")
    tokens: list[Token] = []
    _parser().block.parse(markdown, _parser(), {}, tokens)
    deepest = max((token.level for token in tokens), default=0)
    limits.within(deepest, limits.NESTING, "levels of lists and quotations")
    return list(_flattened(tokens, markdown.split("\n")))


def _flattened(tokens: Sequence["Token"], lines: Sequence[str]) -> Iterator[Block]:
    items = quotes = opened = 0
    number: str | None = None
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type.startswith("list_item"):
            if number:
                yield Block(kind="item", number=number, depth=items - 1, line=opened)
            items, opened = items + token.nesting, start + 1
            number = (token.info and token.info + token.markup) if token.nesting > 0 else None
        elif token.type.startswith("blockquote"):
            quotes += token.nesting
        elif token.type == "fence":
            words = f"{token.info if ' ' in token.info.strip() else ''}\n{token.content}"
            yield Block(kind="code", markdown=words.strip("\n"), line=start + 1)
        elif token.type == "table_open":
            # The parser would drop the cells of a row that is longer than the headings.
            rows = (row.strip(" \t>") for row in (lines[start], *lines[start + 2 : end]))
            yield Block(kind="table", markdown="\n".join(rows), line=start + 1)
        elif token.type in ("paragraph_open", "heading_open"):
            text = tokens[index + 1].content
            if token.type == "heading_open" and not _is_ruled_off(token, text):
                level = int(token.tag[1])
                yield Block(kind="heading", markdown=text, depth=level, line=start + 1)
            else:
                yield from _paragraphs(text, lines, start, items, number, quoted=quotes > 0)
            number = None


def _is_ruled_off(heading: "Token", text: str) -> bool:
    """Whether the dashes under it were meant as a rule, and not to make it a heading."""
    return heading.markup == "-" and (len(text) > 60 or bool(re.search(r"[\n:]|\.$", text)))


def _paragraphs(
    text: str, lines: Sequence[str], start: int, items: int, number: str | None, *, quoted: bool
) -> Iterator[Block]:
    rows = [row.strip() for row in text.split("\n")]
    firsts = [n for n in range(len(rows)) if not n or not _runs_on(rows[n - 1], rows[n])]
    for first, last in zip(firsts, [*firsts[1:], len(rows)], strict=True):
        typed = lines[start + first]
        words = " ".join(row.removesuffix("\\") for row in rows[first:last])
        kind: BlockKind = "paragraph"
        depth = items if not first or typed[:1] in " \t" else 0
        if quoted and (not first or typed.lstrip().startswith(">")):
            kind, words = "quote", f"{number} {words}" if number and not first else words
        elif number is not None and not first:
            kind, depth = "item", items - 1
        mark = number or "" if kind == "item" else ""
        yield Block(kind=kind, markdown=words, depth=depth, number=mark, line=start + first + 1)


def _runs_on(line: str, following: str) -> bool:
    if re.match(r"[*_]{0,2}(\w+[*_]{0,2}:|\d+[.):] )", following):
        return False
    if following[:1].islower() and not following.startswith("http"):
        return True
    return len(line) in _WRAPPED_AT and not line.endswith(_ENDED)


def cells_of(table: Block) -> list[list[str]]:
    """The Markdown of each cell. All rows are of one length."""
    rows = [
        [cell.strip() for cell in _CELL_WALL.split(row.removeprefix("|").removesuffix("|"))]
        for row in table.markdown.split("\n")
    ]
    width = min(max(map(len, rows)), limits.TABLE_COLUMNS)
    return [[*row[: width - 1], " ".join(row[width - 1 :]), *[""] * width][:width] for row in rows]


def markdown_of(blocks: Iterable[Block]) -> str:
    """What `blocks_of` would read as these."""
    return "\n\n".join(map(_typed, blocks))


def _typed(block: Block) -> str:
    indent, text = "    " * block.depth, block.markdown
    match block.kind:
        case "heading":
            return f"{'#' * block.depth} {text}"
        case "quote":
            return f"> {text}"
        case "item":
            return f"{indent}{block.number or '-'} {text}"
        case "code":
            return f"```\n{text}\n```"
        case "table":
            head, *rows = cells_of(block)
            return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
    return indent + text


@lru_cache(maxsize=4096)
def spans_of(markdown: str) -> tuple[tuple[str, Emphasis], ...]:
    """A link or a picture is its words, and then its address."""
    if not re.search(r"[*_`\\\[<&]", markdown):
        return ((markdown, "plain"),)
    spans: list[tuple[str, Emphasis]] = []
    bold = italic = 0
    address = ""
    for token in _parser().parseInline(markdown)[0].children or ():
        text = " " if token.type.endswith("break") else token.content
        bold += token.nesting * (token.tag == "strong")
        italic += token.nesting * (token.tag == "em")
        if token.type in ("link_open", "image") and token.markup != "autolink":
            address = " ".join(str(value) for value in token.attrs.values() if value)
        if token.type in ("link_close", "image") and address:
            text, address = f"{text} ({address})", ""
        if text:
            spans.append((text, "bold" if bold else "italic" if italic else "plain"))
    return tuple(spans)


def words_of(markdown: str) -> str:
    return "".join(text for text, _ in spans_of(markdown)).strip()


def bold_lead(markdown: str) -> tuple[str, str]:
    """The words in bold that it starts with, if any, and the Markdown after them."""
    found = re.match(r"(\*\*\*|\*\*|__)(?=\S)(.{1,200}?)\1", markdown)
    return (words_of(found[2]), markdown[found.end() :]) if found else ("", markdown)
