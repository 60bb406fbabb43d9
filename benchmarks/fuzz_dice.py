"""Feed the dice parser random text, looking for a crash or a hang. Exits with 1 if it finds one.

uv run python benchmarks/fuzz_dice.py [SECONDS] [SEED]
"""

import sys
import time
import traceback
from random import Random

from undercroft import UndercroftError, limits
from undercroft.api.dice import odds, roll
from undercroft.dice.chart import bars

PIECES = [
    *"dD%!+-*/x()<>= 0123456789−×÷²٣６\t\n\0\ud800İ.,",
    *["kh", "kl", "dh", "dl", "r", "ro", "ceil(", "floor(", "round", "up", "d6", "4D", "10000"],
]
ODDS_SHARE = 0.3
"""Of the time. Without a share, a few slow odds would leave little for the parser."""


def number(random):
    return str(random.randrange(random.choice([3, 7, 7, 7, 21, 101, 1001, 20_000, 10**16])))


def well_formed(random, depth=0):
    kind = random.randrange(8 if depth < 4 else 5)
    if kind == 0:
        return number(random)
    if kind == 1:
        return f"{number(random)}D"
    if kind < 5:
        rules = ["!", "!>", "kh", "kl", "dl", "r", "r<", "ro<=", "r>"]
        chosen = random.sample(rules, random.choice([0, 0, 1, 1, 2, 3]))
        tail = "".join(rule + random.choice(["", number(random)]) for rule in chosen)
        return f"{number(random)}d{number(random)}{tail}"
    left, right = well_formed(random, depth + 1), well_formed(random, depth + 1)
    return random.choice(["{}{}{}", "({}{}{})"]).format(left, random.choice("+-+-*/"), right)


def expression(random):
    kind = random.randrange(4)
    if kind == 0:
        return "".join(random.choices(PIECES, k=random.randrange(12)))
    text = well_formed(random)
    if kind == 1:
        at = random.randrange(len(text))
        piece = random.choice(PIECES) * random.choice([1, 1, 1, 70, 900])
        return text[:at] + piece + text[at + random.randrange(3) :]
    if kind == 2 and random.random() < 0.1:
        return random.choice("+*/").join([text] * random.randrange(1, 200))
    return text


def main(seconds=600.0, seed="0"):
    random, end = Random(seed), time.monotonic() + float(seconds)
    tried = accepted = counted = faults = 0
    slowest = {"roll": (0.0, ""), "odds": (0.0, "")}
    spent = {"roll": 0.0, "odds": 0.0}

    def timed(name, work, text):
        start = time.process_time()
        try:
            work(text)
        finally:
            took = time.process_time() - start
            spent[name] += took
            slowest[name] = max(slowest[name], (took, text))

    while time.monotonic() < end:
        text = expression(random)
        tried += 1
        try:
            timed("roll", lambda text: str(roll(text, 1)), text)
            accepted += 1
            if spent["odds"] < ODDS_SHARE * sum(spent.values()):
                timed("odds", lambda text: bars(odds(text)), text)
                counted += 1
        except UndercroftError:
            pass
        except Exception:
            faults += 1
            print(ascii(text), traceback.format_exc(limit=-2), flush=True)
    print(f"{tried:,} expressions, {accepted:,} rolled, odds of {counted:,}, {faults} crashes")
    for name, (took, text) in slowest.items():
        print(f"slowest {name}: {took:.2f} s of CPU, {text[:100]!a}")
    return int(faults > 0 or max(slowest.values())[0] > 2 * limits.ODDS_SECONDS)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
