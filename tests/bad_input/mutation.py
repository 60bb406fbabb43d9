"""Damage to a good file, of the kinds that get past a parser and into the code behind it."""

import copy
import json
from collections import defaultdict

NUMBERS = [-1, 0, 1, 2, 3, 7, 20, 99, 100, 999, 1001, 10**5, 10**7, -(10**5), 10**9, 2**63, 10**400]
FRACTIONS = [0.5, -0.5, 1e-320, 1e308, float("inf"), float("nan")]
WORDS = [
    *("", " ", "\n", "0", "1", "-1", "²", "٣", "9" * 199, "9" * 5_000, "a " * 4_000, "[[", "[[1]]"),
    *("{", "{0}", "{name}", "%s", "\\", "\\1", "(", "[", "a:b", "a b", "a/b", "İß", "龍", "\ud800"),
    *("\0", "\x1b[2J", "\u2028", "\uffff", "<b>", '"', "999D", "1D+999", "+999"),
]
ODD = [None, True, False, [], {}, [[]], [{}], {"": None}, *NUMBERS, *FRACTIONS, *WORDS]


def slots(data, shape=()):
    """Each value's parent and key, with its path. A list's entries share one path."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        path = (*shape, key if isinstance(data, dict) else "*")
        yield path, data, key
        yield from slots(data[key], path)


def damaged_json(random, text, graft=None):
    """A few values changed. Each kind of field is as likely as any other, however rare it is."""
    data = json.loads(text)
    if graft and random.random() < 0.5:
        graft(random, data)
        if random.random() < 0.7:
            return json.dumps(data)
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        alike = defaultdict(list)
        for path, parent, key in slots(data):
            alike[path[-3:]].append((parent, key))
        if alike:
            kin = random.choice(list(alike.values()))
            _damage(random, *random.choice(kin), [parent[key] for parent, key in kin])
    text = json.dumps(data)
    return damaged_text(random, text, '{}[]",:\\ 9e') if random.random() < 0.05 else text


def _damage(random, parent, key, kin):
    value, way = parent[key], random.randrange(10)
    if way == 0:
        del parent[key]
    elif way == 1 or value is None:
        parent[key] = copy.deepcopy(random.choice(ODD))
    elif way < 5:
        parent[key] = copy.deepcopy(random.choice(kin))
    elif isinstance(value, bool):
        parent[key] = not value
    elif isinstance(value, int | float):
        near = [value + 1, value - 1, -value, value * 2]
        parent[key] = random.choice(random.choice([near, NUMBERS, NUMBERS + FRACTIONS]))
    elif isinstance(value, str):
        parent[key] = random.choice([random.choice(WORDS), damaged_text(random, value, WORDS)])
    elif isinstance(value, list):
        parent[key] = copy.deepcopy(
            random.choice([[], value[:1], value[::-1], value * 2, value[:2] * 40, [*value, "x"]])
        )
    else:
        parent[key] = random.choice([{}, value | {"x": 1}])


def damaged_text(random, text, pieces):
    """A few pieces put in, written over or cut out, or lines repeated, dropped or swapped."""
    for _ in range(random.choice([1, 1, 2, 4, 12])):
        at, way = random.randrange(len(text) + 1), random.randrange(8)
        piece, lines = random.choice(pieces), text.split("\n")
        one, other = random.randrange(len(lines)), random.randrange(len(lines))
        if way < 4:
            text = text[:at] + piece + text[at + (way > 0) :]
        elif way == 4:
            times = random.choice([2, 9, 70, 1_100]) if len(piece) < 9 else 1
            text = text[:at] + piece * times + text[at:]
        elif way == 5:
            text = text[:at] + text[at + random.choice([1, 3, 40, len(text)]) :]
        else:
            lines[one : one + (way == 6)] = [lines[other]] * random.randrange(4)
            text = "\n".join(lines)
    return text


def scribble(random, signs, between=""):
    """A grid in which each cell tends to be like the one above it or the one before."""
    width, rows = random.randint(1, 14), []
    for _ in range(random.randint(1, 12)):
        row = []
        for x in range(width):
            row.append(random.choice([random.choice(signs), *row[-1:], *(r[x] for r in rows[-1:])]))
        rows.append(row)
    return "\n".join(between.join(row) for row in rows)
