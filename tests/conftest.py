import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test may touch the user's saved games."""
    home = tmp_path / "home"
    monkeypatch.setenv("UNDERCROFT_HOME", str(home))
    return home
