import pytest

from tests.web.browser import controls
from tests.web.tabletop import Server, den

controls.mark_templates()


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "home").start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def goblins():
    return den()
