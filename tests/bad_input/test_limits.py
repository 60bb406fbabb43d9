import sys

import pytest

from tests.bad_input import oversized


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.slow
def test_each_limit_is_named_by_a_command_that_has_little_memory(tmp_path):
    outcomes = oversized.run(oversized.CASES.values(), tmp_path)
    wrong = {
        name: outcome[:2]
        for (name, case), outcome in zip(oversized.CASES.items(), outcomes, strict=True)
        if outcome.status != 2 or case.named not in outcome.message
    }
    assert not wrong
    assert not list(tmp_path.glob("out.*"))
