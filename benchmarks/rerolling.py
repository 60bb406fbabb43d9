"""Time "Reroll unlocked rooms" on 15 rooms and on 150.

uv run python benchmarks/rerolling.py
"""

import gc
import tempfile
import time
from pathlib import Path

import undercroft
from undercroft.adventure.proof import prove
from undercroft.api import editing
from undercroft.api.drafting import Draft

SEEDS = 5
AIM = 12


def seconds(folder, rooms, seed):
    """Processor time to reroll every room, save the step and check the result."""
    made = undercroft.generate(seed=seed, rooms=rooms, layout="rooms")
    draft = Draft(made.save(Path(folder, f"{rooms}-{seed}.json")))
    start = time.process_time()
    draft.step(editing.reroll_unlocked(draft.adventure, seed).adventure)
    editing.leftovers(made, draft.adventure)
    prove(draft.adventure)
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(SEEDS):  # to load each theme
            seconds(folder, 14, seed)
        # As in the server, which is where the button is pressed.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        pairs = [(seconds(folder, 15, seed), seconds(folder, 150, seed)) for seed in range(SEEDS)]
    small, large = (sum(times) / SEEDS for times in zip(*pairs, strict=True))
    print(f"15 rooms: {small:.3f} s. 150 rooms: {large:.3f} s.")
    print(f"Ratio: {large / small:.1f}, with an aim of {AIM} or less.")


if __name__ == "__main__":
    main()
