import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from undercroft.errors import OptionError
from undercroft.web import network


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_it_prints_the_owners_url_and_stops_on_ctrl_c(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "undercroft", "serve", "--port", "0", "--no-browser"],
        env=os.environ | {"UNDERCROFT_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as browser:
                assert "Play now" in browser.get(url).text
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == 0
            assert process.stderr.read() == ""
        finally:
            process.kill()


def test_a_busy_port_is_passed_over_unless_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with network.listen("127.0.0.1", port, or_next=True) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(OptionError, match="--port"):
            network.listen("127.0.0.1", port)


@pytest.mark.parametrize("url", ["games.example.org", "https://games.example.org/undercroft"])
def test_a_public_url_is_a_scheme_and_a_host(url):
    with pytest.raises(OptionError, match="--public-url"):
        network.read_public_url(url)


def test_the_local_address_is_a_private_one_on_a_real_adapter(monkeypatch):
    def adapter(name, address):
        return network.ifaddr.Adapter(name, name, [network.ifaddr.IP(address, 24, name)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("wan", "198.51.100.7")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.local_address() is None
    adapters += [adapter("virbr0", "192.168.122.1"), adapter("wlan0", "10.0.0.5")]
    assert network.local_address() == "10.0.0.5"
