"""`undercroft serve`."""


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    no_browser: bool = False,
    public_url: str | None = None,
) -> None:
    """Play, prepare and host in a browser. Prints the owner's URL; Ctrl-C stops it.

    Parameters
    ----------
    host
        The address to listen on. By default only this computer can connect, until you open a
        table to the network.
    port
        By default 8620, or the next that is free. 0 takes any.
    no_browser
        Do not open the owner's URL in a browser.
    public_url
        Where players reach it through an HTTPS proxy, such as https://games.example.org.
    """
    from undercroft.web.server import run

    run(host, port, open_browser=not no_browser, public_url=public_url)
