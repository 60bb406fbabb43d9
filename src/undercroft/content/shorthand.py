"""The short forms in which writers give tests, needs and effects."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.vocabulary import (
    BANDS,
    SKILLS,
    Affliction,
    Attitude,
    Band,
    Cause,
    Severity,
    Skill,
    Trait,
)


class Cue(NamedTuple):
    """An effect or a need whose meaning depends on where its scene is placed."""

    verb: str
    target: str = ""
    """A local name, or the text of `say` and `learn`."""
    how: str = ""
    amount: int = 0


class Check(NamedTuple):
    skill: Skill
    band: Band | None
    """None leaves it to the dice."""


Step = fx.Effect | Cue

NAME = re.compile(r"[a-z][a-z0-9-]{0,59}")
PATH = re.compile(rf"{NAME.pattern}(?:\.{NAME.pattern})?")
"""A name in this scene, or in a story one of its cast, its rooms, or `room.thing`."""
_AFFLICTIONS = get_args(Affliction)
_TRAITS = get_args(Trait)
_BARE = ("treasure", "clue", "join", "unseal")
_CHOICES = {
    "tip": ("", "combat", "skill", "roleplay", "false", "prophecy", "false-prophecy"),
    "map": ("near", "all", "false"),
}
_NAMED_NEEDS = (
    *("have", "flag", "no", "done"),
    *("knows", "truth", "with", "slain", "living", "unbeaten"),
)


def read_check(text: object) -> Check:
    words = " ".join(_text(text).lower().split())
    band = next((band for band in BANDS if words.startswith(band + " ")), None)
    skill = words.removeprefix(band or "").strip()
    if skill not in SKILLS:
        raise ValueError(
            f"{skill!r} is not a skill. Write a skill, with or without a difficulty before it, "
            f'such as "easy climbing". The skills are {english.listed(sorted(SKILLS))}'
        )
    return Check(skill, band)


def read_needs(text: object) -> tuple[Cue, ...]:
    return tuple(_need(part) for part in _parts(text))


def read_steps(text: object) -> tuple[Step, ...]:
    return tuple(_step(part) for part in _parts(text))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("this should be text in quotation marks")
    return value


def _parts(value: object) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    parts = (" ".join(part.split()) for text in texts for part in _text(text).split("|"))
    return [part for part in parts if part]


def _need(part: str) -> Cue:
    verb, _, rest = part.partition(" ")
    if part in _TRAITS:
        return Cue("trait", part)
    if part in ("looked", "company", "secret", "beaten rival chief"):
        return Cue(part)
    if verb == "coins":
        return Cue("coins", amount=_number(rest or "1", 100))
    if verb in _NAMED_NEEDS and PATH.fullmatch(rest):
        return Cue(verb, rest)
    raise ValueError(
        f"{part!r} is not a need. Use looked, secret, company, coins, have ITEM, flag NAME, "
        "no NAME, done NAME, beaten rival chief, a story's knows, truth, with, slain, living or "
        f"unbeaten, or a trait: {', '.join(_TRAITS)}"
    )


def _number(word: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", word) or not 1 <= int(word) <= most:
        raise ValueError(f"{word!r} should be a whole number from 1 to {most:,}")
    return int(word)


def _step(part: str) -> Step:
    if not part[0].islower():
        return Cue("say", part)
    if part.startswith("learn:"):
        return Cue("learn", part.removeprefix("learn:").strip())
    verb, *words = part.split()
    try:
        if verb in _AFFLICTIONS:
            return _afflict(verb, words)
        if verb in _READERS:
            return _READERS[verb](verb, words)
    except ValueError as error:
        raise ValueError(f"in {part!r}, {error}") from None
    raise ValueError(
        f"{part!r} is not an effect. Start words for the players with a capital, or use one of "
        + ", ".join(VERBS)
    )


def _sorted_out(words: Sequence[str], **choices: Sequence[str]) -> dict[str, Any]:
    """Which of `choices` each word is. Their order is free."""
    found = {}
    for word in words:
        field = next((field for field, known in choices.items() if word in known), None)
        if field is None or field in found:
            known = ", ".join(word for known in choices.values() for word in known)
            raise ValueError(f"{word!r} does not belong" + (f". Use {known}" if known else ""))
        found[field] = word
    return found


def _harm(verb: str, words: list[str]) -> Step:
    fields = _sorted_out(
        words,
        severity=get_args(Severity),
        cause=get_args(Cause),
        who=get_args(fx.Who),
        avoidable=("avoidable",),
    )
    return fx.Harm(**fields | {"avoidable": "avoidable" in fields})


def _heal(verb: str, words: list[str]) -> Step:
    return fx.Heal(**_sorted_out(words, severity=get_args(Severity), who=get_args(fx.Who)))


def _afflict(verb: str, words: list[str]) -> Step:
    fields: dict[str, Any] = {"condition": verb}
    rest = []
    for word in words:
        if word.isdigit():
            fields["minutes"] = _number(word, 100_000)
        elif word in get_args(fx.Who):
            fields["who"] = word
        else:
            rest.append(word)
    if verb not in ("gifted", "dulled"):
        _sorted_out(rest, who=get_args(fx.Who))
    elif rest:
        fields["skill"] = read_check(" ".join(rest)).skill
    else:
        return Cue(verb)
    return fx.Afflict(**fields)


def _cure(verb: str, words: list[str]) -> Step:
    ills = [_sorted_out([word], ill=_AFFLICTIONS)["ill"] for word in words]
    return fx.Cure(conditions=tuple(ills)) if ills else fx.Cure()


def _spoil(verb: str, words: list[str]) -> Step:
    fields = _sorted_out(words, gear=("weapon", "armour", "paper", "kit"), who=get_args(fx.Who))
    return fx.Spoil(**{"gear": "kit"} | fields)


def _goods(verb: str, words: list[str]) -> Step:
    what, *rest = words or [""]
    if what in ("coins", "torches", "rations"):
        amount = _number(" ".join(rest) or "1", 100)
        if what == "coins":
            return Cue(verb, how="coins", amount=amount)
        return (fx.Gain if verb == "gain" else fx.Lose).model_validate({what: amount})
    if (verb, words) == ("lose", ["light"]):
        return fx.Lose(light=True)
    return _named(verb, words)


def _named(verb: str, words: list[str]) -> Step:
    if len(words) != 1 or not PATH.fullmatch(words[0]):
        raise ValueError(f"{verb} takes one name, in small letters and hyphens")
    return Cue(verb, words[0])


def _fight(verb: str, words: list[str]) -> Step:
    how = [word for word in words if verb == "fight" and word in ("ambush", "unawares")]
    who = [word for word in words if word not in how] or ["group"]
    if len(how) > 1 or len(who) > 1 or not NAME.fullmatch(who[0]):
        raise ValueError(f"{words[-1]!r} does not belong. Use group, rivals, ambush or unawares")
    return Cue(verb, who[0], "".join(how))


def _sway(verb: str, words: list[str]) -> Step:
    side, mood = " ".join(words[:-1]) or "group", words[-1] if words else ""
    if not (NAME.fullmatch(side) or side == "rival faction") or mood not in get_args(Attitude):
        raise ValueError(
            "name who is swayed (group, rivals, faction, rival faction), "
            "then friendly, neutral or hostile"
        )
    return Cue(verb, side, mood)


def _send(verb: str, words: list[str]) -> Step:
    if len(words) != 2 or not all(map(NAME.fullmatch, words)):
        raise ValueError("name who goes, then the room that they go to")
    return Cue(verb, words[0], words[1])


def _delay(verb: str, words: list[str]) -> Step:
    minutes = _number(" ".join(words), 100_000)
    return fx.Delay(minutes=minutes if verb == "delay" else -minutes)


def _choice(verb: str, words: list[str]) -> Step:
    how = _sorted_out(words, how=[word for word in _CHOICES.get(verb, ()) if word])
    return Cue(verb, how=how.get("how", _CHOICES.get(verb, ("",))[0]))


def _touch(verb: str, words: list[str]) -> Step:
    return fx.Touch(**_sorted_out(words or [""], what=("flaw", "gift", "magic", "tie")))


_READERS: dict[str, Callable[[str, list[str]], Step]] = {
    "harm": _harm,
    "heal": _heal,
    "cure": _cure,
    "spoil": _spoil,
    "touch": _touch,
    "sway": _sway,
    "time": lambda _, words: fx.PassTime(minutes=_number(" ".join(words), 100_000)),
    "noise": lambda _, words: fx.Noise(**_sorted_out(words)),
    "camp": lambda _, words: fx.Camp(**_sorted_out(words)),
    **dict.fromkeys(("gain", "lose"), _goods),
    **dict.fromkeys(("fight", "dismiss"), _fight),
    **dict.fromkeys(("flag", "reveal", "overcome", "edge", "remove", "evidence"), _named),
    **dict.fromkeys(("move", "close", "open"), _named),
    **dict.fromkeys(("delay", "hasten"), _delay),
    "leave": lambda verb, words: _named(verb, words) if words else Cue(verb),
    "send": _send,
    **dict.fromkeys((*_BARE, *_CHOICES), _choice),
}
VERBS = tuple(sorted((*_READERS, *_AFFLICTIONS, "learn:")))
"""The words with which an effect can begin."""


def read_tool(text: str) -> tuple[str, Trait | None]:
    """ "a mallet (hammer)" as its name and its trait."""
    name, _, trait = text.removesuffix(")").rpartition(" (")
    return name, next((known for known in _TRAITS if known == trait), None)
