import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.bad_input.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_damaged_input_is_refused_or_can_be_used(name):
    reader, verdicts = READERS[name], []

    @settings(
        max_examples=reader.examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True).map(reader.make))
    def holds(text):
        verdicts.extend(reader.feed(text))

    holds()
    assert any(verdicts), "all was refused, so nothing behind the reader was tried"
