"""Runs the app until it is told to stop."""

import asyncio
import gc
import signal
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from undercroft import english
from undercroft.store.library import Library
from undercroft.web import network
from undercroft.web.app import create_app
from undercroft.web.house import House


@asynccontextmanager
async def serving(
    library: Library,
    host: str = "127.0.0.1",
    port: int | None = None,
    public_url: str | None = None,
    find_address: Callable[[], str | None] = network.local_address,
) -> AsyncIterator[House]:
    public_url = public_url and network.read_public_url(public_url)
    wanted = network.DEFAULT_PORT if port is None else port
    with network.listen(host, wanted, or_next=port is None) as sock:
        house = House(
            library, network.Network(host, sock.getsockname()[1], public_url, find_address)
        )
        house.app = create_app(house)
        listener = network.Listener(house.app, sock)
        try:
            house.mind_the_door()
            yield house
        finally:
            house.network.close()
            await asyncio.gather(listener.stop(), house.network.closed())
            await house.close()


def run(host: str, port: int | None, *, open_browser: bool, public_url: str | None) -> None:
    async def main() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with serving(Library(), host, port, public_url) as house:
            print(f"Undercroft is at {house.owner_url}")
            print("That link opens your whole library, so keep it to yourself. Ctrl-C stops it.")
            if house.network.guest_url:
                tables = english.counted(len(house.memory.hosted), "table")
                print(f"Still open to invited players at {house.network.guest_url}: {tables}.")
            print(end="", flush=True)
            if open_browser:
                # A browser in the terminal would hold this thread until it was closed.
                opening = threading.Thread(target=webbrowser.open, args=(house.owner_url,))
                opening.daemon = True
                opening.start()
            await stop.wait()

    # Every table waits while the collector walks the program's own objects, which never die.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    # While a move is worked out on a thread, the event loop waits this long after each send.
    sys.setswitchinterval(0.001)
    asyncio.run(main())
