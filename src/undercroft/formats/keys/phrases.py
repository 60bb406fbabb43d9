"""The small grammar that a key's played lines share: labels, lists, brackets and numbers."""

import re
from collections.abc import Iterator

from undercroft import english
from undercroft.adventure import prose
from undercroft.adventure.manuscript import Block
from undercroft.engine.streams import Stream

_LABELS = {
    **dict.fromkeys(("monster", "monsters", "creatures"), "monsters"),
    **dict.fromkeys(("treasure", "treasures", "loot"), "treasure"),
    **dict.fromkeys(("exit", "exits"), "exits"),
    **dict.fromkeys(("trap", "traps"), "trap"),
    **dict.fromkeys(("clue", "clues"), "clue"),
    **{word: word for word in ("goal", "evidence", "light", "size", "says", "wants")},
}
_LABEL = re.compile(rf"({'|'.join(_LABELS)}) ?[:：]\s*(.*)", re.IGNORECASE | re.DOTALL)
_NEXT_LABEL = re.compile(
    r"(?<=[.!?;)”]) +(?=[*_]{0,2}(?:Monsters?|Treasure|Trap|Clue|Goal|Exits?|Evidence)[*_]{0,2}:)"
)
_NUMBERS = {
    **{english.number(count): count for count in range(1, 13)},
    "a pair of": 2,
    "a dozen": 12,
    "two dozen": 24,
    "twenty": 20,
    "a": 1,
    "an": 1,
}
DICE = r"[0-9]{0,2}d[1-9][0-9]{0,2}(?: ?[-+x×*] ?[0-9]{1,4})?"
FIGURE = (
    rf"(?:{DICE}|[0-9]{{1,4}} ?[-–] ?[0-9]{{1,4}}|[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,7}})"
)
COUNT = rf"(?:{FIGURE}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
NOTHING = re.compile(r"(none|nothing|no|nil|n/a|[-–—])?\.?", re.IGNORECASE)
_ARTICLES = ("a", "an", "the", "some")


def label_of(block: Block) -> tuple[str, str]:
    """Such as ("monsters", "2 thieves"), or an empty label."""
    if block.kind in ("paragraph", "item") and (
        found := _LABEL.match(prose.words_of(block.markdown))
    ):
        return _LABELS[found[1].lower()], found[2].strip()
    return "", ""


def one_label_each(block: Block) -> Iterator[Block]:
    """A short entry may have all its played lines in one paragraph."""
    if block.kind not in ("paragraph", "item"):
        yield block
        return
    for index, part in enumerate(_NEXT_LABEL.split(block.markdown)):
        yield block.model_copy(update={"markdown": part, "number": "" if index else block.number})


def parted(text: str, between: str = r"[,;]") -> list[str]:
    """The parts of a list. Nothing in brackets is parted, and nor is 1,000."""
    masked, depth = [], 0
    for letter in re.sub(r"(?<=\d),(?=\d{3}\b)", "_", text):
        depth += letter in "(["
        masked.append("_" if depth else letter)
        depth -= depth > 0 and letter in ")]"
    cuts = [0, *(n for cut in re.finditer(between, "".join(masked)) for n in cut.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [part for part in parts if part]


def bracketed(text: str) -> tuple[str, str]:
    """What is outside brackets, and what is in them."""
    pattern = r"[(\[]((?:[^()\[\]]|\([^()]*\)|\[[^\[\]]*\])*)[)\]]?"
    outside = " ".join(re.sub(pattern, " ", text).split()).replace(" ,", ",")
    return outside.strip(" ."), ", ".join(re.findall(pattern, text))


def amount(typed: str, stream: Stream) -> int:
    """What a `COUNT` comes to. Dice are rolled from `stream`, so always to the same number."""
    typed = typed.lower()
    if typed in _NUMBERS:
        return _NUMBERS[typed]
    typed = re.sub(r"[ ,]", "", typed)
    if dice := re.fullmatch(r"(\d*)d(\d+)(?:(\D)(\d+))?", typed):
        total = sum(stream.between(1, int(dice[2])) for _ in range(int(dice[1] or 1)))
        other = int(dice[4] or 0)
        return max(
            1, total * other if dice[3] in ("x", "×", "*") else total + other * _sign(dice[3])
        )
    ends = sorted(map(int, re.split("[-–]", typed)))
    return stream.between(ends[0], ends[-1])


def _sign(operator: str | None) -> int:
    return -1 if operator == "-" else 1


def telling_words(name: str) -> frozenset[str]:
    return frozenset(english.bare_words(name)).difference(_ARTICLES)


def in_a_sentence(name: str) -> str:
    """A thing's name as play wants it: "The clean jars" and "Clean jars" are "the clean jars"."""
    first, _, rest = name.partition(" ")
    if first.lower() in _ARTICLES:
        return f"{first.lower()} {rest}".strip()
    if not name[:1].isalpha() or "'" in first or "’" in first or rest[:1].isupper():
        return name
    return f"the {name.lower() if name.isupper() else name[0].lower() + name[1:]}"
