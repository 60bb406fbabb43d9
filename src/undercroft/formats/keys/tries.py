"""A thing to try: "Prise up the lid (easy lifting): It gives. | treasure; else harm light"."""

import re
import tomllib
from contextlib import suppress
from typing import get_args

from undercroft import english
from undercroft.adventure import prose
from undercroft.adventure.contents import Approach, Test
from undercroft.adventure.vocabulary import BANDS, SKILLS
from undercroft.content.cures import nearest
from undercroft.content.shorthand import read_check
from undercroft.formats.keys.phrases import bracketed, parted
from undercroft.formats.keys.remarks import UnplayableError
from undercroft.formats.keys.shorthand import Shorthand

_KEYWORDS = {
    **{word: word for word in ("test", "needs", "then", "else", "ends", "manner", "repeat")},
    "success": "then",
    "otherwise": "else",
    "fail": "else",
    "failure": "else",
}
_KEYWORD = re.compile(rf"({'|'.join(_KEYWORDS)})\b ?[:=,]? ?(.*)", re.IGNORECASE)
_CLAUSES = r";|(?:,|(?<=[.!?”|])) (?=(?:[Ee]lse|then|Then:|[Oo]therwise|needs|[Ff]ail(?:ure)?:))"
_MANNERS = get_args(Approach.model_fields["manner"].annotation)
_ENDS = get_args(Approach.model_fields["overcomes"].annotation)

Clauses = dict[str, str]


def clauses_of(markdown: str) -> Clauses:
    """Its `label`, `test`, `then` and so on. There are none if it does not say what comes of it."""
    if markdown.startswith("try."):
        return _from_toml(markdown)
    lead, rest = prose.bold_lead(markdown)
    words = f"{lead.rstrip('.:')}: {prose.words_of(rest).lstrip(':–—- ')}" if lead else ""
    if not lead or rest.lstrip().startswith("("):
        words = prose.words_of(markdown)
    label, *outcome = parted(words, r":| [–—=] |→|->") or [""]
    name, terms = bracketed(label)
    if not name or not (outcome or test_in(terms)):
        return {}
    clauses, current = {"label": name}, "then"
    for term in parted(terms):
        if not _heeded(clauses, term):
            raise UnplayableError(f"`{term[:40]}` is not a test. {nearest(term, SKILLS)}")
    told = words[words.index(label) + len(label) :].lstrip(" :–—=→->")
    for clause in parted(told, _CLAUSES):
        keyed = _KEYWORD.match(clause)
        if keyed and _KEYWORDS[keyed[1].lower()] in ("then", "else"):
            current, clause = _KEYWORDS[keyed[1].lower()], keyed[2]
        elif _heeded(clauses, clause):
            continue
        clauses[current] = f"{clauses.get(current, '')} | {clause}"
    return clauses


def _heeded(clauses: Clauses, term: str) -> bool:
    """Whether it is a test or another term of the try, and no outcome."""
    bare = term.lower().strip(" .")
    if (keyed := _KEYWORD.match(term)) and term[0].islower():
        clauses[_KEYWORDS[keyed[1].lower()]] = keyed[2].strip(' "“”.')
    elif test_in(bare) or any(bare.startswith(f"{band} ") for band in BANDS if term[0].islower()):
        clauses["test"] = bare
    elif bare in _MANNERS:
        clauses["manner"] = bare
    else:
        return False
    return True


def _from_toml(line: str) -> Clauses:
    try:
        ((label, way),) = tomllib.loads(line)["try"].items()
    except (ValueError, RecursionError):
        cure = "Write it as `Label (easy climbing): what happens; else what happens`."
        raise UnplayableError(f"this try cannot be read. {cure}") from None
    fields = way if isinstance(way, dict) else {"then": way}
    texts = {
        k: " | ".join(map(str, v)) if isinstance(v, list) else str(v) for k, v in fields.items()
    }
    return {**{name: text for name, text in texts.items() if text != "False"}, "label": label}


def test_in(words: str) -> Test | None:
    with suppress(ValueError):
        skill, band = read_check(words.removesuffix(" test").removesuffix(" check"))
        return Test(skill=skill, band=band or "moderate")
    return None


def approach_of(shorthand: Shorthand, clauses: Clauses) -> Approach:
    test = test_in(clauses.get("test", ""))
    if "test" in clauses and not test:
        skill = clauses["test"].rpartition(" ")[2][:40]
        raise UnplayableError(f"`{skill}` is not a skill. {nearest(skill, SKILLS)}")
    if "else" in clauses and not test:
        raise UnplayableError("`else` needs a test to fail. Put one in brackets: (easy climbing).")
    for name, known in (("manner", _MANNERS), ("ends", _ENDS)):
        if clauses.get(name, known[0]) not in known:
            raise UnplayableError(f"`{name}` must be {english.listed(known, 'or')}.")
    return Approach.model_validate(
        {
            "label": english.capital(clauses["label"]),
            "test": test,
            "needs": shorthand.needs(clauses["needs"]) if clauses.get("needs") else None,
            "success": shorthand.effects(clauses.get("then", "")),
            "failure": shorthand.effects(clauses.get("else", "")),
            "manner": clauses.get("manner", "plain"),
            "overcomes": clauses.get("ends", "on success"),
            "repeatable": "repeat" in clauses,
        }
    )
