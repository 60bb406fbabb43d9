"""The sockets that the server listens on: the owner's, and one for the local network."""

import asyncio
import errno
import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from undercroft.errors import OptionError

DEFAULT_PORT = 8620
_PORTS_TO_TRY = 20
# Home routers use the first most. VPNs and containers favour the others.
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = re.compile(
    # The names of devices on Linux and macOS,
    r"^(docker|br-|bridge\d|veth|virbr|lx[cd]br|incusbr|podman|cni|vmnet|vmenet|vnic|vbox"
    r"|u?tun|tap|wg|zt|feth|ppp|ipsec)"
    # and words in those of drivers and connections on Windows.
    r"|virtual|vmware|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)


def local_address() -> str | None:
    """This computer's address on its local network. Never one that the internet can reach."""
    found = [
        (
            # On Windows the adapter has its driver's name, and the address has the connection's.
            any(_VIRTUAL.search(name) for name in (adapter.nice_name, address.nice_name)),
            # The first address is a router's, so this is a network that the computer itself made.
            address.ip.endswith(".1"),
            rank,
            address.ip,
        )
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(address.ip, str) and ip_address(address.ip) in network
    ]
    return min(found)[-1] if found else None


def listen(host: str, port: int, *, or_next: bool = False) -> socket.socket:
    if not 0 <= port <= 65535:
        raise OptionError(f"There is no port {port}. Use one from 1 to 65535, or 0 for any.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = [*range(port, min(port + _PORTS_TO_TRY, 65536)), 0] if or_next else [port]
    for number in ports:
        try:
            return socket.create_server((host, number), family=family)
        except (OSError, UnicodeError, TypeError) as error:
            code = getattr(error, "errno", None)
            if code not in (errno.EADDRINUSE, errno.EACCES):
                raise OptionError(
                    f"Cannot listen on {host!r}: it is not an address of this computer. "
                    "Leave out --host, or use 0.0.0.0 for every address."
                ) from None
            cause = os.strerror(code).lower()
    raise OptionError(f"Cannot listen on port {port} ({cause}). Choose another with --port.")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_public_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or parts.username:
        raise OptionError(
            f"--public-url cannot be {url!r}. Give a scheme and a host with no path, such as "
            "https://games.example.org."
        )
    usual = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"


class Listener(uvicorn.Server):
    """Serves one socket. Signals are left to whoever runs it, since there may be two."""

    def __init__(self, app: ASGIApp, sock: socket.socket) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                lifespan="off",
                log_level="warning",
                access_log=False,  # URLs hold tokens
                server_header=False,
                proxy_headers=False,
                timeout_graceful_shutdown=2,
                timeout_keep_alive=60,
                ws_max_size=4096,
                ws_ping_interval=5,
                ws_ping_timeout=5,
                ws_per_message_deflate=False,
            )
        )
        # Asyncio sets this only on sockets that it made itself. Without it, replies lag by 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = sock.getsockname()[1]
        self.task = asyncio.create_task(self.serve([sock]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def stop(self) -> None:
        self.should_exit = True
        await self.task


class Network:
    """Where guests reach the server."""

    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None = None,
        find_address: Callable[[], str | None] = local_address,
    ) -> None:
        self.host, self.port, self.public_url = host, port, public_url
        self._find_address = find_address
        self._listener: Listener | None = None
        self._closing: set[asyncio.Task[None]] = set()
        self.guest_url: str | None = None
        """None while only this computer can connect."""

    @property
    def own_url(self) -> str:
        return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), self.port)

    def open(self, app: ASGIApp) -> None:
        """With no local network it stays shut, and invitations work on this computer alone."""
        if self.public_url:
            self.guest_url = self.public_url
        elif self.host in ("0.0.0.0", "::"):
            address = self._find_address()
            self.guest_url = address and url_of(address, self.port)
        elif not self.host.startswith(("127.", "localhost", "::1")):
            self.guest_url = self.own_url
        elif not self._listener and (address := self._find_address()):
            self._listener = Listener(app, listen(address, self.port, or_next=True))
            self.guest_url = url_of(address, self._listener.port)

    def close(self) -> None:
        self.guest_url = None
        if self._listener:
            # Not awaited: the request that closes it may have come in through it.
            self._listener.should_exit = True
            for server in getattr(self._listener, "servers", ()):
                server.close()  # at once, so that the port is free if it is wanted again
            self._closing.add(self._listener.task)
            self._listener.task.add_done_callback(self._closing.discard)
            self._listener = None

    async def closed(self) -> None:
        await asyncio.gather(*self._closing)
