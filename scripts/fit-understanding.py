"""Sets the weights by which typed words are read, from the development phrases.

Run it after changing those phrases, the vocabulary or the measures. It never reads the held-out
phrases. With --cross it writes nothing, and scores each set by weights fitted to the others.
"""

import re
import sys
from collections import Counter
from math import exp, sqrt
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "benchmarks"))

import kept_prompts  # noqa: E402
import understanding as benchmark  # noqa: E402

from undercroft.api.understanding import answers, deciding, splitting, weighing  # noqa: E402
from undercroft.api.understanding.inventing import Invention  # noqa: E402
from undercroft.api.understanding.ranking import Fit  # noqa: E402
from undercroft.api.understanding.scene import Scene  # noqa: E402
from undercroft.api.understanding.sentence import Sentence  # noqa: E402
from undercroft.crawl.moves.travelling import WALKING  # noqa: E402

SETS = sorted((ROOT / "benchmarks/phrases").glob("development*.txt"))
WEIGHTS = ROOT / "src/undercroft/api/understanding/data/weights.toml"
PLAIN_EACH = 5
ROUNDS, STEP, RESTRAINT = 300, 0.8, 0.08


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


def examples(cases):
    """For each phrase that is weighed, the measures of each reading and whether it is right."""
    kept = kept_prompts.read(cases)
    for case in (*benchmark.read_cases(cases, kept), *plain_commands(kept)):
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
            rows.append(([(name, value) for name, value in measures.items() if value], right))
        if any(right for _, right in rows):
            yield rows


def fitted(data):
    """Softmax regression, by AdaGrad."""
    weights, travelled = Counter(), Counter()
    for _ in range(ROUNDS):
        slope = Counter({name: -RESTRAINT * weight for name, weight in weights.items()})
        for rows in data:
            odds = [exp(sum(weights[name] * value for name, value in row)) for row, _ in rows]
            total = sum(odds)
            wanted = sum(one for one, (_, right) in zip(odds, rows, strict=True) if right)
            for one, (row, right) in zip(odds, rows, strict=True):
                if abs(pull := right * one / wanted - one / total) > 1e-4:
                    for name, value in row:
                        slope[name] += pull * value
        for name, value in slope.items():
            travelled[name] += value**2
            weights[name] += STEP * value / sqrt(travelled[name] + 1e-9)
    return weights


def cross_validate(found):
    for cases in SETS:
        weighing.WEIGHTS = fitted([rows for one in SETS if one != cases for rows in found[one]])
        kept = kept_prompts.read(cases)
        print(f"\n{cases.name}")
        benchmark.report(benchmark.read_cases(cases, kept), kept, misses=False)


def write(found):
    weights = fitted([rows for cases in SETS for rows in found[cases]])
    lines = [f"{name} = {weight:.2f}" for name, weight in sorted(weights.items())]
    WEIGHTS.write_text("\n".join(["# Written by scripts/fit-understanding.py.", *lines, ""]))


if __name__ == "__main__":
    act = cross_validate if "--cross" in sys.argv else write
    act({cases: list(examples(cases)) for cases in SETS})
