"""Finds the figures in a stat block on one line, under whichever headings its book gave them."""

import re
from collections.abc import Iterator

# fmt: off
_NAMES = {
    "ac": "ac, armour class, armor class, armour, armor",
    "ascending": "aac, ascending ac, ac ascending, asc ac, ac asc, ascending armour class, "
                 "ascending armor class, armour class ascending, armor class ascending",
    "descending": "dac, descending ac, ac descending, desc ac, ac desc, descending armour class, "
                  "descending armor class, armour class descending, armor class descending",
    "hit_dice": "hd, hit dice, hit die, hitdice",
    "hp": "hp, hit points, hps",
    "attacks": "att, atk, atks, attack, attacks, at, no of attacks, no attacks, number of attacks",
    "damage": "d, da, dg, dm, dam, dmg, damage, damage attack, damage per attack",
    "thac0": "thac0, thaco",
    "bonus": "ab, bab, attack bonus, to hit",
    "move": "mv, move, movement, mov, spd",
    "saves": "sv, save, saves, save as, saving throw, saving throws",
    "morale": "ml, mor, morale",
    "alignment": "al, align, alignment",
    "xp": "xp, xp value, cl xp, level xp, xpv",
    "treasure": "tt, treasure type, hoard class, hc",
    "special": "sa, sd, sp, sq, special, specials, special attack, special attacks, abilities, "
               "special defense, special defenses, special defence, special defences, "
               "special abilities",
    "unused": "na, no appearing, number appearing, no enc, sz, mr, cl, int",
}
# fmt: on
HEADINGS = {heading: name for name, listed in _NAMES.items() for heading in listed.split(", ")}
_WORDS = "|".join(h.replace(" ", r"[ ./]{1,2}") for h in sorted(HEADINGS, key=len, reverse=True))
_HEADED = re.compile(rf"#? ?({_WORDS})(?:[ :=.]+|(?<!\bd)(?=[-+−–0-9½(]))(.+)", re.IGNORECASE)
_REVERSED = re.compile(r"([0-9½][-+0-9/*]*) ?(hd|hit di[c]?e|hp|xp)\b(?: each)?", re.IGNORECASE)
_NEXT = (
    r"(?=#? ?(?:A?AC|THAC[0O]|MV|SV|ML|AL|TT|NA|SA|SD|AB)(?![A-Za-z])|#A[Tt]"
    r"|(?:HD|XP)[ :=]*[0-9½]"
    r"|(?:Att|Atk|Dam|Dmg|Move|Save|Morale):? [\[0-9A-Za-z]"
    r"|(?:Armou?r Class|Hit Dice|No\. of Attacks|Damage/Attack|Damage|Alignment|Treasure Type):)"
)
_CUT = re.compile(
    rf"[()\[\]]|[;|\n]|,(?![0-9]{{3}}\b)|(?<!No)\. (?=[A-Z])"
    rf"|(?<=[\w)\]'’\"”*½])(?<!ding) {_NEXT}|(?<=[0-9)]) (?=hp:? [0-9])"
)
_OPENING = re.compile(
    r"\b(?:(?:A?AC|HD|MV|Armou?r(?: Class)?|Hit Dice)[ :=]*(?:[-−–]?[0-9½]|as )|AL:? [LNC]\b"
    r"|[0-9][-+0-9/*]{0,6} ?(?:HD|Hit Di[c]?e)\b)",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[-+−–(\[]?[0-9½¼]")
_STRIKE = re.compile(r"(?:or |and )?(?:[0-9] ?[x×]? ?)?[a-z][a-z ]{1,24}[ (]+[0-9]*(?:d|-)[0-9]")
_WORDED = {
    "ac": r"(as |none|unarmou?red|leather|chain|plate)",
    "attacks": r"by weapon|weapon|[a-z ]{2,24}[ (]+\+?[0-9]",
    "damage": r"d[0-9]|by weapon|weapon|special|nil|none|poison|paraly",
    "saves": r"(?:as )?(?:[a-z-]+ ?:? ?[0-9]|n[hm]\b|normal)",
    "alignment": r"(?:[lnc][gne]?|any|lawful|law|neutral|neutrality|chaotic|chaos)\b",
    "treasure": r"(?:[a-z]|[ivx]+|none|nil)\b",
    "xp": r"[a-z]/[0-9]",
    "move": r"fly|swim|as ",
    "special": r".",
    "unused": r"\S+$",
}


def figures_of(line: str) -> tuple[dict[str, str], list[str]]:
    """By what each is, and then the parts that give none."""
    figures: dict[str, str] = {}
    others = []
    for _, part, name, value in _read(line):
        if not name:
            others.append(part)
        elif name in figures and name in ("attacks", "damage", "special", "hp", "saves"):
            figures[name] += f", {value}"
        else:
            figures.setdefault(name, value)
    return figures, others


def spans_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each unbroken run of figures starts and ends, in brackets or not."""
    at = 0
    while found := _OPENING.search(text, at):
        start = end = found.start()
        for stop, _, name, _ in _read(text[start : start + 600]):
            if not name:
                break
            end = start + stop
        if end > start:
            yield start, end
        at = max(end, found.end())


def _read(line: str) -> Iterator[tuple[int, str, str, str]]:
    """Each part's end, its text, the figure that it gives or continues, and its value."""
    last = ""
    for end, before, part in _parts(line):
        name, value = _headed(part)
        if not name and _continues(last, before, part):
            name, value = last, part
        elif not name and last and before != ". " and _STRIKE.match(part):
            name, value = "attacks", part
        last = name
        yield end, part, name, value


def _parts(line: str) -> Iterator[tuple[int, str, str]]:
    """They stop at a bracket that was opened before the line began."""
    depth, start, before = 0, 0, ""
    for cut in (*_CUT.finditer(line), None):
        mark = cut[0] if cut else ")"
        depth += (mark in "([") - (mark in ")]")
        if cut and (depth > 0 or (depth == 0 and mark in "()[]")):
            continue
        text = line[start : cut.start() if cut else len(line)].rstrip(" .\r")
        if text.strip():
            yield start + len(text), before, text.strip()
        if not cut or depth < 0:
            return
        start, before = cut.end(), mark


def _headed(part: str) -> tuple[str, str]:
    if found := _REVERSED.fullmatch(part):
        return HEADINGS[found[2].lower()], found[1]
    if not (found := _HEADED.fullmatch(part)):
        return "", ""
    name, value = HEADINGS[" ".join(re.findall(r"\w+", found[1].lower()))], found[2].strip()
    if name == "attacks" and re.fullmatch(r"[-+−][0-9]+", value):
        return "bonus", value
    if name in ("ac", "attacks", "damage") and re.fullmatch(r"[0-9]+D(\+[12])?", value):
        return "", ""  # a pool of dice, from another kind of game
    worded = found[1] != "at" and re.match(_WORDED.get(name, "$^"), value, re.IGNORECASE)
    return (name, value) if _FIGURE.match(value) or worded else ("", "")


def _continues(last: str, before: str, part: str) -> bool:
    if last == "special":
        return before == "," and not part[0].isdigit()
    if last == "saves":
        return bool(re.fullmatch(r"[DWPBS] ?[0-9]+(?: ?\(\w+\))?", part))
    if last == "move":
        return bool(re.match(r"(?:fly|swim|climb|burrow)\w* [0-9]", part, re.IGNORECASE))
    figures = re.fullmatch(r"[-–+/ 0-9d]+(?: each)?", part)
    return last in ("hp", "damage") and before == "," and bool(figures)
