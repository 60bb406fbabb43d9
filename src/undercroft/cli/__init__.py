"""The `undercroft` command. Each module here is one command, named after it, or starts with _."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from undercroft import english
from undercroft.errors import UndercroftError

BAD_INPUT = 2
INTERRUPTED = 130
_SERVE_FLAGS = ("--host", "--port", "--no-browser", "--public-url")
COMMANDS = tuple(m.name for m in iter_modules(__path__) if not m.ispkg and m.name[0] != "_")


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit status."""
    arguments = list(arguments)
    if not arguments or arguments[0].split("=")[0] in _SERVE_FLAGS:
        arguments.insert(0, "serve")
    app = App(
        name="undercroft",
        help="Make a dungeon adventure, have bots play it, print it, and referee it.",
        version=lambda: version("undercroft"),
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
        app.command(getattr(import_module(f"{__name__}.{name}"), name), name=name)
    try:
        status = app(arguments, exit_on_error=False, print_error=False)
    except UndercroftError as error:
        return _refuse(str(error))
    except CycloptsError as error:
        command = f" {arguments[0]}" if arguments[0] in COMMANDS else ""
        return _refuse(f"{str(error).strip()} See `undercroft{command} --help`.")
    return status if isinstance(status, int) else 0


def _refuse(message: str) -> int:
    print(f"undercroft: {english.printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _give_up_output() -> None:
    """Or Python would try to write it, and complain, again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> NoReturn:
    # Starting up makes a great many objects, of which hardly any are garbage.
    gc.set_threshold(50_000, 20, 50)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows has a code page that cannot hold most of Unicode.
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace"
            )
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _give_up_output()
        status = 0
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _give_up_output()
        status = _refuse("The output cannot be written (the disk is full). Make room for it.")
    gc.freeze()  # or Python would look through them all again on its way out
    sys.exit(status)
