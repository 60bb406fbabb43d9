"""`undercroft playtest`."""

import json as json_format
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from undercroft import english, files
from undercroft.cli import _progress as progress
from undercroft.cli._opening import opened
from undercroft.errors import OptionError

if TYPE_CHECKING:
    from undercroft.playtesting.runs import Run, Series

_REPORTS = (".html", ".pdf", ".json", ".txt")
_INTERRUPTED = 130


def playtest(
    file: Path,
    /,
    *,
    runs: int = 200,
    bot: str = "careful",
    party: Path | None = None,
    seed: str = "1",
    workers: int | None = None,
    fight: str | None = None,
    replay: int | None = None,
    json: bool = False,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    force: bool = False,
) -> int:
    """Have a bot play an adventure many times, and report how it went.

    Parameters
    ----------
    file
        The adventure.
    runs
        How many games to play.
    bot
        careful, thorough, incurious, reckless, greedy or talker.
    party
        A JSON file of characters. By default each run has a party of its own.
    seed
        The same seed gives the same runs.
    workers
        How many processes play. By default, one for each core, up to eight.
    fight
        Test the fight in this area alone, with a fresh party.
    replay
        Print the journal of the run with this number, counting from 1.
    json
        Print the figures as JSON.
    output
        Write the report too: .html, .json, .txt, or .pdf for the module with the report in it.
    force
        Replace the report if it exists.
    """
    from undercroft.api import outputs, testing
    from undercroft.playtesting import workers as pool
    from undercroft.playtesting.results import Playtest

    workers = progress.usual_workers() if workers is None else workers
    testing.check_counts(runs, workers)
    if output and replay is not None:
        raise OptionError("A replay is printed, and makes no report. Leave out -o or --replay.")
    if output:
        if output.suffix.lower() not in _REPORTS:
            endings = english.listed(_REPORTS, "or")
            raise OptionError(f"{output}: a report's name ends in {endings}.")
        outputs.vet([output], force=force, adventure=file, party=party)
    series = testing.series_for(opened(file), bot, seed, party, fight)
    if replay is not None:
        journal = testing.replay(series, replay)
        print(
            json_format.dumps({"text": journal}) if json else english.printable("\n".join(journal))
        )
        return 0

    start = time.perf_counter()
    with closing(pool.play(series, runs, workers)) as games:
        played = _watch(games, runs)
    seconds = time.perf_counter() - start
    if len(played) < runs:
        print(f"Stopped after {len(played)} of {runs} runs.", file=sys.stderr)
    if played:
        summary = Playtest(series, played).summary()
        print(json_format.dumps(summary) if json else _text(series, summary))
        if not json:
            print(f"\nPlayed in {seconds:.1f} s.")
        if output:
            files.write(output, _report(series, summary, output.suffix.lower()), overwrite=force)
    return _INTERRUPTED if len(played) < runs else 0


def _watch(games: Iterator["Run"], runs: int) -> list["Run"]:
    """Collect the runs behind a progress bar, until they end or Ctrl-C is pressed."""
    played = []
    with progress.bar("Playing") as show, suppress(KeyboardInterrupt):
        for run in games:
            played.append(run)
            if len(played) % (1 + runs // 200) == 0:
                show(len(played) / runs)
    return played


def _text(series: "Series", summary: dict[str, Any]) -> str:
    from undercroft.playtesting import report

    lines = report.as_text(report.sections(series.site, summary))
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    return "\n".join(
        textwrap.fill(english.printable(line), width, subsequent_indent="  ") for line in lines
    )


def _report(series: "Series", summary: dict[str, Any], suffix: str) -> str | bytes:
    from undercroft.api.exporting import export
    from undercroft.playtesting import report

    if suffix == ".html":
        return report.as_html(series.site, summary, page=True)
    if suffix == ".pdf":
        sections = report.sections(series.site, summary, maps=True)
        return next(iter(export(series.site.adventure, "pdf", report=sections).files.values()))
    return (json_format.dumps(summary) if suffix == ".json" else _text(series, summary)) + "\n"
