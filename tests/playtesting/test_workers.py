import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.conformance.players import adventure

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def under_way(tmp_path):
    """A playtest that will not end by itself, and its two workers, once both are playing."""
    file = adventure("realms", rooms=2).save(tmp_path / "a.json")
    options = ["--runs=999999", "--workers=2", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "undercroft", "playtest", file, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as playtest:

        def busy_workers():
            children = Path(f"/proc/{playtest.pid}/task/{playtest.pid}/children").read_text()
            return [
                int(child)
                for child in children.split()
                if int(Path(f"/proc/{child}/stat").read_text().split()[13]) > 200
            ]

        try:
            for _ in range(1200):
                if len(workers := busy_workers()) == 2:
                    break
                time.sleep(0.1)
            yield playtest, workers
        finally:
            playtest.kill()


def alive(workers):
    return [worker for worker in workers if Path(f"/proc/{worker}").exists()]


def test_ctrl_c_prints_the_results_so_far_and_leaves_no_worker(under_way):
    playtest, workers = under_way
    os.killpg(playtest.pid, signal.SIGINT)
    out, err = playtest.communicate(timeout=60)
    assert playtest.returncode == 130
    assert 0 < json.loads(out)["runs"] < 999999
    assert b"Traceback" not in err
    assert alive(workers) == []


def test_a_killed_worker_is_reported_and_the_others_stop(under_way):
    playtest, workers = under_way
    os.kill(workers[0], signal.SIGKILL)
    out, err = playtest.communicate(timeout=60)
    assert (playtest.returncode, out) == (2, b"")
    assert b"A worker was killed" in err
    assert b"Traceback" not in err
    assert alive(workers) == []


def test_the_workers_of_a_killed_playtest_end_too(under_way):
    playtest, _ = under_way
    playtest.kill()
    # The workers hold these pipes open for as long as they live.
    assert playtest.communicate(timeout=60) == (b"", b"")
