"""Works out which option a player means by what they type: "3", "north", "search altar"."""

import re
from collections.abc import Callable, Sequence

from undercroft import english
from undercroft.crawl.playthrough import Choice
from undercroft.errors import NotOfferedError

_SHORT = {
    **{word[0]: word for word in ("north", "east", "south", "west", "up", "down", "yes", "look")},
    **dict.fromkeys(("x", "examine", "inspect", "study"), "look"),
    **dict.fromkeys(("walk", "move", "open", "enter"), "go"),
    **dict.fromkeys(("fight", "hit", "kill", "strike"), "attack"),
    **dict.fromkeys(("speak", "greet", "hail", "ask"), "talk"),
    **dict.fromkeys(("run", "escape"), "flee"),
    **dict.fromkeys(("sleep", "camp"), "rest"),
}
_FILLER = frozenset(("the", "a", "an", "at", "to", "with", "on", "of", "through", "my"))


def interpret(
    typed: str,
    choices: Sequence[Choice],
    *,
    numbered: bool = True,
    why_not: Callable[[str], str] | None = None,
) -> str:
    """What to pass to `choose`. Raises `NotOfferedError`, saying what would have worked."""
    typed = typed.strip()
    first, _, rest = typed.partition(" ")
    if len(choices) == 1 and choices[0].default is not None:
        return typed if first == choices[0].id else f"{choices[0].id} {typed}"
    by_name = {choice.id.lower(): choice for choice in choices}
    if numbered:
        by_name |= {str(number): choice for number, choice in enumerate(choices, 1)}
    if typed.lower() == "n" and "no" in by_name:
        return "no"
    named = by_name.get(first.lower().rstrip("."))
    if named and (not rest or named.default is not None):
        return f"{named.id} {rest.removeprefix('to ')}".strip()
    matches = _best(_words(typed), choices) or _best(
        [_SHORT.get(w, w) for w in _words(typed)], choices
    )
    if len(matches) == 1:
        return matches[0].id
    if matches:
        labels = english.listed((f"“{choice.label}”" for choice in matches[:6]), "or")
        raise NotOfferedError(f"Do you mean {labels}?")
    reason = (why_not and why_not(typed)) or "Pick one of the options."
    raise NotOfferedError(f"“{typed[:80]}” is not something you can do now. {reason}")


def _words(text: str) -> list[str]:
    return [
        word
        for word in re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))
        if word not in _FILLER
    ]


def _best(words: list[str], choices: Sequence[Choice]) -> list[Choice]:
    """Those that have every word. Giving up has to be asked for by name."""
    if not words or any(len(word) == 1 and word.isalpha() for word in words):
        return []
    matches = []
    for choice in choices:
        known = _words(f"{choice.id} {choice.label} {choice.note if choice.verb == 'go' else ''}")
        if all(
            any(k == word or (len(word) > 2 and k.startswith(word)) for k in known)
            for word in words
        ):
            matches.append(choice)
    if words not in (["withdraw"], ["give", "up"]):
        matches = [choice for choice in matches if choice.verb != "withdraw"]
    # "look" is the option of that name, and "north" is to go there rather than to listen there.
    exact = [choice for choice in matches if _words(choice.id) == words]
    going = [choice for choice in matches if choice.id.startswith("go:")]
    looking = [choice for choice in matches if choice.verb == "look"]
    return exact or going or looking or matches
