import pytest

from undercroft.playtesting import tuning

_BATCH, _BATCHES = tuning.BATCH, tuning.BATCHES


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the user's saved games."""
    home = tmp_path / "home"
    monkeypatch.setenv("UNDERCROFT_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def short_tuning(monkeypatch):
    """Most tests that make an adventure care nothing for how well it is tuned."""
    monkeypatch.setattr(tuning, "BATCH", 4)
    monkeypatch.setattr(tuning, "BATCHES", 1)


@pytest.fixture
def whole_tuning(short_tuning, monkeypatch):
    monkeypatch.setattr(tuning, "BATCH", _BATCH)
    monkeypatch.setattr(tuning, "BATCHES", _BATCHES)


def pytest_collection_modifyitems(items):
    """On a busy machine a browser can lose a race, so its tests get a second try."""
    for item in items:
        if item.get_closest_marker("browser"):
            item.add_marker(pytest.mark.flaky(reruns=1))
