"""Works out which option a player means by what they type: "3", "north", "search altar"."""

import re
from collections.abc import Callable, Sequence

from undercroft import english
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.playthrough import Choice
from undercroft.errors import NotOfferedError

_SHORT = {
    **{word[0]: word for word in ("north", "east", "south", "west", "up", "down", "look")},
    **dict.fromkeys(("x", "examine", "inspect", "study"), "look"),
    **dict.fromkeys(("walk", "move", "open", "enter"), "go"),
    **dict.fromkeys(("fight", "hit", "kill", "strike"), "attack"),
    **dict.fromkeys(("speak", "greet", "hail", "ask"), "talk"),
    **dict.fromkeys(("run", "escape"), "flee"),
    **dict.fromkeys(("sleep", "camp"), "rest"),
}
_WHOLE_COMMANDS = {"y": "yes", "n": "no", "give up": "withdraw"}
_FILLER = frozenset(("the", "a", "an", "at", "to", "with", "on", "of", "through", "my"))


def interpret(
    typed: str,
    choices: Sequence[Choice],
    *,
    numbered: bool = True,
    why_not: Callable[[str], str] | None = None,
) -> str:
    """What to pass to `choose`. Raises `NotOfferedError`, saying what would have worked.

    A choice that is final or costs someone is never guessed at: it has to be asked for in full.
    """
    typed = typed.strip()
    first, _, rest = typed.partition(" ")
    if len(choices) == 1 and choices[0].default is not None:
        return typed if first == choices[0].id else f"{choices[0].id} {typed}"
    by_name = {choice.id.lower(): choice for choice in choices}
    if numbered:
        by_name |= {str(number): choice for number, choice in enumerate(choices, 1)}
    if (meant := _WHOLE_COMMANDS.get(" ".join(typed.lower().split()), "")) in by_name:
        return meant
    named = by_name.get(first.lower().rstrip("."))
    if named and (not rest or named.default is not None):
        return f"{named.id} {rest.removeprefix('to ')}".strip()
    words = _words(typed)
    if back := _way_back(words, choices):
        return back
    if matches := _matches(words, choices):
        if len(matches) == 1 and _may_be_picked(words, matches[0], choices):
            return matches[0].id
        hints = (_hint(choice, choices, numbered) for choice in matches[:6])
        raise NotOfferedError(f"Nothing was done. You may mean {english.listed(hints, 'or')}.")
    reason = (why_not and why_not(typed)) or "Pick one of the options."
    raise NotOfferedError(f"“{typed[:80]}” is not something you can do now. {reason}")


def _words(text: str) -> list[str]:
    return [
        word
        for word in re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))
        if word not in _FILLER
    ]


def _way_back(words: list[str], choices: Sequence[Choice]) -> str:
    """For "go back", the way that the party came; for "go back to the kitchen", the journey."""
    verbs = {choice.verb: choice for choice in choices}
    if words == ["back"] and ("back" in verbs or "travel" in verbs):
        words = ["go", "back"]
    if len(words) < 2 or (_SHORT.get(words[0], words[0]), words[1]) != ("go", "back"):
        return ""
    if place := words[2:]:
        named = any(words == _words(choice.label) for choice in choices)
        return f"travel {' '.join(place)}" if "travel" in verbs and not named else ""
    if way := verbs.get("back") or verbs.get("return"):
        return way.id
    if "travel" in verbs:
        return "travel back"
    # Travel is offered once a third place is known. Until then, a known place is the last one.
    known = [choice for choice in choices if "known" in choice.tags]
    if len(known) != 1:
        raise NotOfferedError("There is no way back to take from here. Pick one of the options.")
    return known[0].id


def _matches(words: list[str], choices: Sequence[Choice]) -> list[Choice]:
    """What the words could mean. A plain synonym comes before a guess at something costly."""
    if not words:
        return []
    found = _having(words, choices)
    asked_for = [c for c in found if _needs_care(c) and _may_be_picked(words, c, choices)]
    if len(asked_for) == 1 and (_answering(choices) or all(map(_needs_care, found))):
        return asked_for
    if asked_for or not all(map(_needs_care, found)):
        return found
    alike = _having([_SHORT.get(word, word) for word in words], choices)
    return [choice for choice in alike if not _needs_care(choice)] or found


def _having(words: list[str], choices: Sequence[Choice]) -> list[Choice]:
    """Those that have every word, or a word that begins with it."""
    if any(len(word) == 1 and word.isalpha() for word in words):
        return []
    matches, in_view = [], {choice.target for choice in choices if choice.verb == "look"}
    for choice in choices:
        known = _words(f"{choice.id} {choice.label} {choice.note if choice.verb == 'go' else ''}")
        if choice.verb == "search" and choice.target not in in_view:
            known.append("look")  # There is no closer look at it but a search.
        if all(
            any(k == word or (len(word) > 2 and k.startswith(word)) for k in known)
            for word in words
        ):
            matches.append(choice)
    # "look" is the option of that name, and "north" is to go there rather than to listen there.
    exact = [choice for choice in matches if _words(choice.id) == words]
    going = [choice for choice in matches if choice.verb in WALKING]
    looking = [choice for choice in matches if choice.verb == "look"]
    return exact or going or looking or matches


def _needs_care(choice: Choice) -> bool:
    """Travel counts, since with no place named it goes to wherever is unexplored."""
    return choice.final or bool(choice.costs) or choice.verb == "travel"


def _answering(choices: Sequence[Choice]) -> bool:
    """Whether these answer a question. Moves come under subjects."""
    return not any(choice.subject for choice in choices)


def _may_be_picked(words: list[str], choice: Choice, choices: Sequence[Choice]) -> bool:
    """Whether the words are enough for this choice: its label, its id, or a name in answer."""
    if not _needs_care(choice):
        return True
    typed = set(words)
    # "Edda: throw lightning (2 HP)" is asked for by "throw lightning".
    label = re.sub(r"\(.*?\)", "", choice.label)
    deed = _wording(label.partition(": ")[2]) if not _answering(choices) else set()
    id_words = _wording(choice.id)
    if any(own and own <= typed for own in (_wording(label), deed)):
        return True
    if id_words and id_words <= typed and len(typed) > 1:
        return True
    one_of_several = sum(other.verb == choice.verb for other in choices) > 1
    opens_it = _words(choice.label)[: len(words)] == words
    return _answering(choices) and one_of_several and opens_it and not choice.final


def _wording(text: str) -> set[str]:
    return {word for word in _words(text) if not word.isdigit()}


def _hint(choice: Choice, choices: Sequence[Choice], numbered: bool) -> str:
    if choice.verb == "travel":
        return f"“{choice.label}” (type travel and then a place, out, back or onward)"
    key = choices.index(choice) + 1 if numbered else choice.id
    return f"“{choice.label}” (type {key})"
