"""Options under which the generator once broke a guarantee."""

import pytest

import undercroft
from undercroft.adventure.proof import prove

CASES = [
    {"seed": 1220, "story": "call-again", "rules": "diceless", "layout": "rooms", "rooms": 3},
]


@pytest.mark.parametrize("options", CASES, ids=lambda options: str(options["seed"]))
def test_it_is_proved(options):
    assert not prove(undercroft.generate(**options)).faults
