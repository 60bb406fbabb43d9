"""Written keys: real ones that are damaged, and others put together from every kind of line."""

import re
from pathlib import Path

from tests.bad_input.mutation import WORDS, damaged_text, scribble
from tests.formats.keys.test_stat_blocks import GOBLINS
from undercroft.crawl.protocol.ruleset import ruleset_names

_ROOT = Path(__file__).parents[2]
_REAL = [_ROOT / "tests/formats/fixtures/key.md", _ROOT / "examples/marl-pit.md"]
_PIECES = [
    *"()[]*|;,:>#`-0129\n",
    *("\n## 2. ", "\n## Level 2\n", "\n3) ", "\n  - ", "\n---\n", "\n```map\n", " (stairs)", "d6"),
    *("\nExits: 1, 3 (one-way), 4 (drop), 2 (secret)\n", "\nMonsters: ", "\nGoal: ", "\nTrap: "),
]
FIGURES = [
    *("0", "00", "1", "2", "7", "41", "101", "999999", "-1", "½", "1/0", "0d0", "1d0", "9d999"),
    *("1-1", "6-1", "1,000", "1.5", "1e9", "٣", "²", "9" * 30),
]
# fmt: off
_FORMS = {
    "title": ["## <n>. <Name>", "## <n>. <Name>", "**Room <n>:** <Name>", "<n>) <Name>.",
              "## <n>. <Name> (<size> x <size> ft)", "## Level <room>\n## <n>. <Name>"],
    "line": ["> <Name> is here. See [[<room>]].", "<Name> (<room>) is cold.", "Light: a brazier",
             "- **The <thing>.** It is hollow.<under>", "- **The <thing> (hidden).** Dust.<under>",
             "- **The <thing> (obstacle).** Heavy.<under>", "- Exits: <exit>, <exit>",
             "- Exits: <exit>", "- Monsters: <foes><under>", "- Monsters: <foes>; <foes>",
             "Grigs (<count>): <stats>", "Four grigs (<stats>) play.", "- Treasure: <loot>, <loot>",
             "- Trap: a pit under the <thing>; <harm>", "- Clue: the <thing>: Oil is bought.",
             "- Evidence: No cart has left. (<bears> <truth>)", "- Goal: <goal>",
             "| Name | AC | HD |\n|---|---|---|\n| Grig | <count> | <count> |"],
    "under": ["", "\n  - <try>", "\n  - <try>\n  - <try>", "\n  - Treasure: <loot>",
              "\n  - Says: Go away.\n  - Wants: the <thing>", "\n  - Trap: a needle; <harm>"],
    "try": ["Shift it (<test>): It slides. | <effect>; else <effect>", "Ring it: Bong. | <effect>"],
    "test": ["easy lifting", "hard talking", "lifting", "have the iron key", "hard"],
    "effect": ["noise", "harm light", "flag rung", "sway <Name> friendly", "send grigs to <room>",
               "hasten <count>", "time <count>", "overcome", "gain the iron key", "move entrance",
               "reveal the <thing>", "remove <thing>", "gain coins <count>", "hindered <count>",
               "fight ambush", "dismiss", "treasure", "clue", "tip", "join", "edge finale",
               "close back", "map all", "learn: It is so.", "<effect> | <effect>"],
    "exit": ["<room>", "<room> (<door>)", "<way> to <room>", "<room> (<way>, <door>)"],
    "door": ["secret", "stuck", "sealed", "portcullis", "one-way", "stairs", "drop", "locked",
             "locked, the iron key"],
    "way": ["north", "south", "east", "west", "up", "down"],
    "foes": ["<count> <kind>", "<count> <kind>, <manner>", "<count> eels (as wolf), <manner>",
             "<count> grigs (<stats>)", "<Name> (<stats>), <manner>", "Grigs (<count>) <stats>"],
    "kind": ["goblins", "grigs", "giant rats", "skeletons", "thieves", "kobolds"],
    "manner": ["neutral", "asleep", "guarding", "hidden", "attacks", "patrols <room>, <room>"],
    "loot": ["<count> shillings", "<count> gp", "the iron key", "a <thing> (<count> shillings)",
             "a potion of healing", "a sword +<count>"],
    "harm": ["light", "serious fall", "grave fire", "deadly poison", "<count>d6"],
    "goal": ["free <Name> and bring her out", "take the <thing>", "slay the grigs", "kill <Name>"],
    "section": ["## Truths\nWho did it?\n- **Cracked.** It is cracked. (true) | <effect>\n"
                "- **<truth>.** It is gone. | <effect>",
                "## Cast\n- **<Name>** (<room>), founder. Wants a night. Knows that it was tin.",
                "## Clock\n- <count> hours: Chains. (It is hoisted.) | <effect>\n"
                "- <count> minutes: A bell. | <effect>",
                "## Endings\n- Best (<need>, <need>): She owns up.\n- Poor: She runs.",
                "## Rumours\n- They did it. (false)", "## Bestiary\n- **Grig:** <stats>",
                "## Wandering monsters\n1. <foes>\n2. <foes>"],
    "need": ["truth", "in time", "before <count> hours", "have the iron key", "slain <kind>",
             "spared <Name>", "done the <thing>", "flag rung"],
    "setting": ["level: <count>", "party: <count>", "difficulty: hard", "seed: <count>",
                "theme: tomb", "title: <Name>", "level: 1", "party: 2", "stock: no"],
    "stats": [*GOBLINS, "HD 3, AC 13", "Body 12, attack 3D+1, damage 3D"],
    "Name": ["Hessop", "Wenna", "Hall", "Old Well"], "thing": ["altar", "rug", "bell", "ledger"],
    "truth": ["Cracked", "Sold", "Stolen"], "bears": ["fits", "rules out"],
    "room": [*"112233459"], "size": ["5", "10", "20", "60", "400"],
    "count": [*"1112234", "12", "1d4", "2d6"],
}
# fmt: on


def _written(random, form):
    return re.sub(r"<(\w\w+)>", lambda m: _written(random, random.choice(_FORMS[m[1]])), form)


def _typed_map(random, rooms):
    signs = list(scribble(random, list("......###+S<>")))
    for number in range(1, rooms + 1):
        if floor := [place for place, sign in enumerate(signs) if sign == "."]:
            signs[random.choice(floor)] = str(number)
    return f"```map\n{''.join(signs)}\n```"


def _invented(random):
    rooms, parts = random.choice([1, 2, 3, 3, 5, 5, 9]), []
    for number in range(1, rooms + 1):
        parts.append(_written(random, "<title>").replace("<n>", str(number)))
        parts += (_written(random, "<line>") for _ in range(random.randrange(5)))
    parts += (_written(random, "<section>") for _ in range(random.choice([0, 0, 1, 5])))
    for _ in range(random.choice([0, 0, 0, 1, 1, 2])):
        parts.insert(random.choice([0, random.randrange(len(parts))]), _typed_map(random, rooms))
    top = _written(random, "---\nrules: realms\n<setting>\n---\n# Pit\n")
    return top + random.choice(["\n", "\n\n"]).join(parts)


def with_odd_figures(random, text):
    """A number or two becomes nothing, a fraction, a roll or far too much."""
    for _ in range(random.choice([1, 1, 3])):
        if numbers := list(re.finditer("[0-9]+", text)):
            found = random.choice(numbers)
            text = text[: found.start()] + random.choice(FIGURES) + text[found.end() :]
    return text


def damaged_key(random):
    real = random.random() < 0.25
    text = random.choice(_REAL).read_text("utf-8") if real else _invented(random)
    text = text.replace("realms", random.choice(ruleset_names()))
    if random.random() < 0.4:
        text = with_odd_figures(random, text)
    if real or random.random() < 0.4:
        text = damaged_text(random, text, [*_PIECES * 3, *WORDS])
    return text
