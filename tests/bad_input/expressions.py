"""Dice expressions: well formed, slightly damaged, or noise."""

from tests.bad_input.mutation import damaged_text

PIECES = [
    *"dD%!+-*/x()<>= 0123456789−×÷²٣６\t\n\0\ud800İ.,",
    *["kh", "kl", "dh", "dl", "r", "ro", "ceil(", "floor(", "round", "up", "d6", "4D", "10000"],
]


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
        return damaged_text(random, text, PIECES)
    if kind == 2 and random.random() < 0.1:
        return random.choice("+*/").join([text] * random.randrange(1, 200))
    return text
