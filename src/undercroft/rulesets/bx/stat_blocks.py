"""Reading a monster's attacks and saves as modules print them."""

import re
from typing import NamedTuple

from . import dice
from .catalogue import SPECIALS

_MOST_ATTACKS, _MOST_DICE, _MOST_SIDES = 12, 30, 100
_DAMAGE = re.compile(r"\b[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?![0-9d]))?")
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_FROM_AFAR = re.compile(r"bow|sling|rock|boulder|spike|javelin|dart|thrown|arrow")


class Attack(NamedTuple):
    times: int
    name: str
    damage: dice.Dice
    rider: str  # what else its brackets say: "paralysis"


def routines(written: str) -> tuple[list[Attack], list[Attack]]:
    """Those that it makes in melee, and those from afar. Raises `ValueError`."""
    plain = re.sub("[−–]", "-", re.sub(r"[\[\]]", "", written.lower()))
    near, *others = (
        [
            a
            for part in re.split(f"(?:[,/;]| and ){_OUTSIDE_BRACKETS}", choice)
            if (a := _attack(part))
        ]
        for choice in re.split(f" or {_OUTSIDE_BRACKETS}", plain)
    )
    if not near or any(sum(a.times for a in each) > _MOST_ATTACKS for each in (near, *others)):
        raise ValueError(f"write 1 to {_MOST_ATTACKS} attacks, like 2 × claw (1d3), 1 × bite (1d6)")
    return near, next((each for each in others if each and _FROM_AFAR.search(each[0].name)), [])


def _attack(written: str) -> Attack | None:
    counted = re.match(r" *([0-9]{1,4})(?: ?[x×*](?![a-z])| +| *(?=\())", written)
    outside, _, inside = written[counted.end() if counted else 0 :].partition("(")
    name = " ".join(re.findall(r"[^\W\d_]{2,}(?:['’-]\w+)*", _DAMAGE.sub("", outside)))
    found = (
        _DAMAGE.search(inside) or _DAMAGE.search(outside) or re.match("[0-9]+(?![-0-9])", inside)
    )
    damage = dice.read(found[0].replace(" ", "") if found else "1d6" * ("weapon" in written))
    if damage.number > _MOST_DICE or not 0 < damage.sides <= _MOST_SIDES or abs(damage.plus) > 999:
        raise ValueError(f"damage can be {_MOST_DICE} dice of {_MOST_SIDES} sides at most")
    rest = re.sub(r"(or )?by weapon|[0-9]+ ?hp", "", _DAMAGE.sub("", inside))
    rider = " ".join(re.findall(r"[^\W\d]+", rest))
    times = max(1, int(counted[1])) if counted else 1
    return Attack(times, name or "attack", damage, rider) if damage.mean or rider else None


def with_implied(written: str, given: tuple[str, ...]) -> tuple[str, ...]:
    """`given`, and the specials that its attacks name and `given` does not account for."""
    near, afar = routines(written)
    acts = any(SPECIALS[name].when == "action" for name in given)
    breathes = bool(re.search(r"(?i)\bor [^,]*breath", written)) and not acts
    found = [*given] + ["missile"] * bool(afar) + ["fire breath"] * breathes
    for attack in near:
        named = [name for name, s in SPECIALS.items() if any(w in attack.rider for w in s.words)]
        found += named[:1] if set(named).isdisjoint(given) else ()
    return tuple(dict.fromkeys(found))


def saves(written: str) -> str:
    """Five numbers, one from 10 up for all five, or whom it saves as: F2, NH."""
    numbers = [int(number) for number in re.findall(r"[0-9]{1,2}", written.partition("(")[0])]
    if len(numbers) not in (1, 5) and not re.match(r"(?i) *(nh|nm|normal)\b", written):
        raise ValueError("write saves like D12 W13 P14 B15 S16, or as F2 or NH")
    numbers *= 5 if re.fullmatch(r" *[12][0-9] *(\(.*)?", written) else 1
    return dice.saves_text(numbers if numbers[1:] else dice.saves_as(sum(numbers)))
