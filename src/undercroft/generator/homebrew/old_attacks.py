"""Attacks and powers as old-school books write them: "2 claws/1 bite" and "1-3/1-3/1-6"."""

import re
from collections.abc import Iterator

from undercroft.adventure.vocabulary import Power
from undercroft.crawl.protocol.old_school import OldAttack

_MOST_ATTACKS, _MOST_DICE, _MOST_SIDES, _MOST_PLUS = 12, 30, 100, 999
_LIKE_DICE = re.compile(r"(?<![a-z0-9])([0-9]*)d([0-9]+)(?: ?[-+] ?([0-9]+))?")
_DAMAGE = re.compile(
    r"(?<![a-z0-9])([0-9]{0,2})d([1-9][0-9]{0,2})(?: ?([-+]) ?([0-9]{1,3})(?![0-9d]))?"
    r"|\b([0-9]{1,3})-([0-9]{1,3})\b"
)
_OUTSIDE = r"(?![^()]*\))"
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[x×*](?![a-z])| +|$| *(?=\())|.*?[x×] ?([0-9]{1,2})\b")
_IDLE = re.compile(r"\b(?:by|or|and|each|plus|special|nil|none|see below|melee|hp|x)\b")
_DENIED = re.compile(r"\b(?:immun|resist|proof|unaffect|cure|vulnerab|no\b|not\b|only\b|hit by)")
_SIGNS: dict[Power, str] = {
    "poison": r"poison|venom",
    "disease": r"disease|\brot\b",
    "drain": r"(?:energy|level|life|strength) drain|drains? (?:\w+ )?(?:energy|level|life)|^drain$",
    "fear": r"\bfear\b|terror",
    "paralyse": r"paraly",
    "grab": r"\bgrab|constrict|grappl",
    "breath": r"\bbreath\b|breathes (?:fire|acid|cold|frost|lightning)",
    "missile": r"^missiles?$",
    "magic": r"\bspells\b|spell ?cast|^magic$|sorcery",
    "regenerate": r"regenerat",
    "bodiless": r"incorporeal|bodiless|insubstantial",
}


def powers_in(phrase: str) -> list[Power]:
    """Those that it gives: "immune to poison" gives none."""
    words = phrase.lower().strip()
    if _DENIED.search(words):
        return []
    return [power for power, sign in _SIGNS.items() if re.search(sign, words)]


def routines(attacks: str, damage: str) -> tuple[tuple[OldAttack, ...], ...]:
    """The damage may be in the attacks' brackets, or apart from them and in the same order."""
    for dice in _LIKE_DICE.finditer(f"{attacks[:400]} {damage[:400]}".lower()):
        count, sides, plus = (int(number or 1) for number in dice.groups())
        if not (0 < count <= _MOST_DICE and 0 < sides <= _MOST_SIDES and plus <= _MOST_PLUS):
            most = f"Give 1 to {_MOST_DICE} dice, of {_MOST_SIDES} sides at most"
            raise ValueError(f"{dice[0][:20]!r} will not do as damage. {most}")
    if flat := re.search(r"(?:^|\()([0-9]{3,})(?:\)|$)", damage[:400] or attacks[:400]):
        raise ValueError(f"{flat[1][:20]!r} will not do as damage. Give dice, or 99 at most")
    harms = [[_attack(part, counted=False) for part in choice] for choice in _choices(damage)]
    found = []
    for place, choice in enumerate(_choices(attacks) or [["1"]] * bool(harms)):
        listed = [_attack(part, counted=True) for part in choice]
        own = harms[min(place, len(harms) - 1)] if harms else []
        if routine := tuple(_merged(list(_paired(listed, own)))):
            found.append(routine)
    if any(sum(attack.times for attack in routine) > _MOST_ATTACKS for routine in found):
        raise ValueError(f"A monster can have {_MOST_ATTACKS} attacks in a round. Give it fewer")
    return tuple(found)


def _choices(written: str) -> list[list[str]]:
    text = re.sub(r"[−–]", "-", re.sub(r"[\[\]]", "", written[:400].lower()))
    between = rf"(?:[,/;&]| and | \+ (?=[0-9] ?[x×]? [a-z])){_OUTSIDE}"
    choices = (
        [part.strip() for part in re.split(between, choice) if re.search(r"\w", part)]
        for choice in re.split(rf",? or {_OUTSIDE}", text)
    )
    return [choice for choice in choices if choice]


def _attack(written: str, *, counted: bool) -> OldAttack:
    """A bare number is a count among attacks, and flat damage among harms."""
    text = re.sub(r"(?<![\w)])(?<![0-9] )\+[0-9]+\b(?!d)|(?<=[a-z]) ?\+[0-9]+ ?(?=\()", "", written)
    text = text.strip()
    count = _COUNT.match(text)
    if count and not counted and not (count[2] or re.search("[x×]", count[0])):
        count = None
    rest = text[count.end() :] if count and count[1] else text
    outside, _, inside = rest.partition("(")
    dice, mean = _dice(inside) if _dice(inside)[0] else _dice(outside)
    if not dice and (flat := re.match(r" *([1-9][0-9]?)\b", inside if counted else rest)):
        dice, mean = flat[1], int(flat[1])
    name, *after = _DAMAGE.sub("+", outside).split("+") if counted else ("", outside)
    rider = _words(_DAMAGE.sub("", " ".join((*after, inside))).replace("weapon", ""))
    if dice and not _words(name) and counted and not inside:
        name, rider = rider, ""
    if not dice and "weapon" in written and not counted:
        dice, mean = "1d6", 3.5
    times = int(count[1] or count[2]) if count else 1
    return OldAttack(times, _words(name), dice, mean, rider)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]{2,}(?:['’-]\w+)*", _IDLE.sub(" ", text)))[:60]


def _dice(text: str) -> tuple[str, float]:
    if not (found := _DAMAGE.search(text)):
        return "", 0
    if found[2]:
        count, sides = int(found[1] or 1), int(found[2])
        plus = int(found[3] + found[4]) if found[3] else 0
    else:
        count, sides, plus = _spread(*sorted((int(found[5]), int(found[6]))))
    return f"{count}d{sides}" + f"{plus:+}" * bool(plus), max(1, count * (sides + 1) / 2 + plus)


def _spread(low: int, high: int) -> tuple[int, int, int]:
    """The dice of "2-8" are 2d4, and those of "2-7" are 1d6+1."""
    for count in range(low, 0, -1):
        sides, spare = divmod(high - low + count, count)
        if not spare and sides in (4, 6, 8, 10, 12, 20):
            return count, sides, low - count
    return 1, high - low + 1, low - 1


def _paired(attacks: list[OldAttack], harms: list[OldAttack]) -> Iterator[OldAttack]:
    each = [harm for harm in harms for _ in range(min(harm.times, _MOST_ATTACKS))]
    if len(attacks) == 1 and len(each) > attacks[0].times:
        attacks = [attacks[0]._replace(times=len(each))]
    if len(each) == sum(attack.times for attack in attacks):
        attacks = [attack._replace(times=1) for attack in attacks for _ in range(attack.times)]
        harms = each
    for place, attack in enumerate(attacks):
        if attack.dice or not attack.times:
            yield attack
        elif harms and (harm := harms[min(place, len(harms) - 1)]):
            rider = attack.rider or harm.rider
            yield attack._replace(dice=harm.dice, mean=harm.mean, rider=rider)
        else:
            yield attack if attack.rider else attack._replace(dice="1d6", mean=3.5)


def _merged(attacks: list[OldAttack]) -> list[OldAttack]:
    merged: list[OldAttack] = []
    for attack in (a for a in attacks if a.times and (a.dice or a.rider)):
        if merged and merged[-1][1:] == attack[1:]:
            merged[-1] = attack._replace(times=merged[-1].times + attack.times)
        else:
            merged.append(attack)
    return merged
