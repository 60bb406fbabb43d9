"""Sets the weights by which typed words are read, from the development phrases.

Run it after changing those phrases, the vocabulary or the measures. It never reads the held-out
phrases. With --cross it writes nothing, and scores each set by weights fitted to the others.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "benchmarks"))

import kept_prompts  # noqa: E402
import understanding as benchmark  # noqa: E402

from undercroft.api.understanding import answers, deciding, splitting, weighing  # noqa: E402
from undercroft.api.understanding.invention import Invention  # noqa: E402
from undercroft.api.understanding.measures import kind_of  # noqa: E402
from undercroft.api.understanding.ranking import Fit  # noqa: E402
from undercroft.api.understanding.scene import Scene  # noqa: E402
from undercroft.api.understanding.sentence import Sentence  # noqa: E402
from undercroft.crawl.moves.travelling import WALKING  # noqa: E402

SETS = sorted((ROOT / "benchmarks/phrases").glob("development*.txt"))
DATA = ROOT / "src/undercroft/api/understanding/data"
PLAIN_EACH = 4
PLAIN_IDEAS, AT_A_DOOR = (
    ("kneel", "shout", "dance", "smell"),
    ("wedge", "knock on", "spike", "burn"),
)
ROUNDS, STEP, NETS, SUMS = 120, 0.1, 3, 6
LEAST_CUE = 0.15
RESTRAINTS = 1.0, 4.0, 4.0, 1.5
"""On the measures' own weights, on their weights in the sums, on the sums' weights, and on cues."""


class Row(NamedTuple):
    """One reading of a phrase."""

    measures: dict[str, float]
    cues: list[tuple[str, str]]
    right: bool


def plain_commands(kept):
    """People write phrases to be varied, but mostly type the obvious. So some of that is added."""
    chance = Random(1)
    for name, prompt in kept.items():
        choices = prompt.play().prompt().choices
        for choice in chance.sample(choices, min(len(choices), PLAIN_EACH)):
            label = re.sub(r" \(.*?\)|\b(?:the|an?) ", "", choice.label).lower()
            forms = [f"I {label}", f"let's {label}", " ".join(label.split()[:3])]
            if choice.target and choice.target.kind == "exit":
                heading = choice.target.id.partition("-")[0]
                walks = choice.verb in WALKING
                forms = [heading, f"go {heading}"] if walks else [f"{choice.verb} {heading} door"]
            phrase = chance.choice(forms)
            if not any(
                other is not choice and phrase in other.label.lower()
                for other in choices
                if other.verb == choice.verb
            ):
                yield benchmark.Case(name, phrase, "option", choice.id)


def plain_ideas(kept):
    chance = Random(2)
    for name, prompt in kept.items():
        play = prompt.play()
        if play.view.area and not (play.view.fighting or play.prompt().interrupts):
            doors = [way for way in play.view.exits if way.name.endswith("door")]
            forms = [*PLAIN_IDEAS, *(f"{deed} the door" for deed in AT_A_DOOR if len(doors) == 1)]
            yield benchmark.Case(name, chance.choice(forms), "idea", "")


def examples(cases):
    """For each phrase that is weighed, the measures of each reading and whether it is right."""
    kept = kept_prompts.read(cases)
    for case in (*benchmark.read_cases(cases, kept), *plain_commands(kept), *plain_ideas(kept)):
        play = kept[case.prompt].play()
        scene = Scene(play, play.prompt())
        said = Sentence(splitting.first_part(case.phrase, scene)[0], scene)
        if (
            case.kind == "reply"
            or said.negated
            or answers.is_question(said)
            or "yes" in scene.choices
        ):
            continue
        found = deciding.measured(said, scene)
        invented = case.kind == "idea" and any(isinstance(one, Invention) for one, _ in found)
        rows = []
        for one, measures in found:
            if isinstance(one, Fit):
                right = benchmark.is_meant(case, one.candidate.meant)
            else:
                right = invented if one else case.kind != "option" and not invented
            values = {name: value for name, value in measures.items() if value}
            rows.append(Row(values, [(kind_of(one), cue) for cue in said.cues], right))
        if any(row.right for row in rows):
            yield rows


def fitted(data):
    """A softmax over each phrase's readings, by Adam. Several small nets are averaged into one."""
    flat = [row for rows in data for row in rows]
    names = sorted({name for row in flat for name in row.measures})
    column = {name: n for n, name in enumerate(names)}
    measures = np.zeros((len(flat), len(names)), np.float32)
    for n, row in enumerate(flat):
        measures[n, [column[name] for name in row.measures]] = list(row.measures.values())
    seen = Counter(cue for rows in data for cue in {cue for row in rows for cue in row.cues})
    cues = {cue: n for n, cue in enumerate(sorted(cue for cue in seen if seen[cue] > 1))}
    cued = [(n, cues[cue]) for n, row in enumerate(flat) for cue in row.cues if cue in cues]
    cued_rows, cued_columns = np.array(cued).T
    right = np.array([row.right for row in flat], np.float32)[:, None]
    sizes = np.array([len(rows) for rows in data])
    starts = np.cumsum(sizes) - sizes

    def shares(odds):
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes, axis=0)

    chance = np.random.default_rng(1)
    plain = np.zeros((len(names), NETS), np.float32)
    inner = chance.normal(0, 0.2, (len(names), NETS * SUMS)).astype(np.float32)
    outer = np.tile(np.float32([0.5, -0.5]), NETS * SUMS // 2)
    telling = np.zeros(len(cues), np.float32)
    parts = plain, inner, outer, telling
    pace, spread = ([np.zeros_like(part) for part in parts] for _ in range(2))
    nets = np.repeat(np.eye(NETS, dtype=np.float32), SUMS, axis=0)
    for done in range(1, ROUNDS + 1):
        sums = np.maximum(measures @ inner, 0)
        told = np.bincount(cued_rows, telling[cued_columns], len(flat)).astype(np.float32)
        odds = np.exp(np.clip(measures @ plain + (sums * outer) @ nets + told[:, None], -40, 40))
        pull = shares(odds * right) - shares(odds)
        each = pull @ nets.T
        slopes = measures.T @ pull, measures.T @ (each * outer * (sums > 0)), (each * sums).sum(0)
        slopes += (np.bincount(cued_columns, pull.mean(1)[cued_rows], len(cues)),)
        for part, slope, held, mean, square in zip(
            parts, slopes, RESTRAINTS, pace, spread, strict=True
        ):
            slope -= held * part
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            step = STEP * min(1, 2 - 2 * done / (ROUNDS + 1))
            part += step * mean / (1 - 0.9**done) / (np.sqrt(square / (1 - 0.99**done)) + 1e-6)
    live = np.abs(outer) > 0.02
    rows = np.column_stack([plain.mean(1), inner[:, live]])
    weights = dict(zip(names, rows.tolist(), strict=True)) | {"sums": (outer[live] / NETS).tolist()}
    by_kind = defaultdict(dict)
    for (kind, cue), weight in zip(cues, telling.tolist(), strict=True):
        if abs(weight) >= LEAST_CUE:
            by_kind[kind][cue] = round(weight, 1)
    return {name: [round(one, 2) + 0 for one in row] for name, row in weights.items()}, by_kind


def cross_validate(found):
    for cases in SETS:
        others = [rows for one in SETS if one != cases for rows in found[one]]
        weighing.WEIGHTS, weighing.CUES = fitted(others)
        kept = kept_prompts.read(cases)
        print(f"\n{cases.name}")
        benchmark.report(benchmark.read_cases(cases, kept), kept, misses=False)


def write(found):
    weights, cues = fitted([rows for cases in SETS for rows in found[cases]])
    tables = {
        "weights": [f"{name} = {row}" for name, row in sorted(weights.items())],
        "cues": [
            f"{kind} = {{ {', '.join(f'{json.dumps(cue)} = {n}' for cue, n in own.items())} }}"
            for kind, own in cues.items()
        ],
    }
    for name, lines in tables.items():
        text = "\n".join(["# Written by scripts/fit-understanding.py.", *lines, ""])
        (DATA / f"{name}.toml").write_text(text, "utf-8")


if __name__ == "__main__":
    act = cross_validate if "--cross" in sys.argv else write
    act({cases: list(examples(cases)) for cases in SETS})
