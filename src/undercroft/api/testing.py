"""Having bots play an adventure."""

from concurrent.futures import Executor
from typing import get_args

from undercroft import english, limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.api.parties import Party, read_party
from undercroft.crawl.codec import to_plain
from undercroft.crawl.journal import write_up
from undercroft.crawl.playthrough import SOLO
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError
from undercroft.playtesting import workers as pool
from undercroft.playtesting.following import BotName
from undercroft.playtesting.results import Playtest
from undercroft.playtesting.runs import Series

BOT_STYLES: tuple[BotName, ...] = get_args(BotName)


def playtest(
    adventure: Adventure,
    runs: int = 200,
    bot: str = "careful",
    seed: int | str = 1,
    workers: int = 1,
    *,
    party: Party | None = None,
    fight: str | None = None,
    executor: Executor | None = None,
) -> Playtest:
    """Have a bot play `runs` games, each with a party of its own unless `party` is given.

    `fight` names an area, to test its fight alone. `executor` runs the games in place of
    `workers` processes. The results depend on neither.
    """
    check_counts(runs, workers)
    series = series_for(adventure, bot, seed, party, fight)
    return Playtest(series, list(pool.play(series, runs, workers, executor)))


def check_counts(runs: int, workers: int) -> None:
    for count, what, limit in ((runs, "runs", limits.RUNS), (workers, "workers", limits.WORKERS)):
        if count < 1:
            raise OptionError(f"A playtest cannot have {count} {what}. Ask for 1 or more.")
        limits.within(count, limit, what)


def bot_called(bot: str) -> BotName:
    for style in BOT_STYLES:
        if style == bot:
            return style
    raise OptionError(f"There is no bot called {bot!r}. Use {english.listed(BOT_STYLES, 'or')}.")


def series_for(
    adventure: Adventure,
    bot: str = "careful",
    seed: int | str = 1,
    party: Party | None = None,
    fight: str | None = None,
) -> Series:
    style = bot_called(bot)
    inhabited = [area.id for area in adventure.areas if area.groups]
    if fight is not None and fight not in inhabited:
        known = english.listed(inhabited[:30], "or") or "another adventure"
        raise OptionError(f"There is nothing to fight in area {fight!r}. Try {known}.")
    heroes = read_party(adventure, party)
    rules = find_ruleset(adventure.rules)
    return Series(Site(adventure), rules, style, str(seed), heroes and to_plain(heroes), fight)


def replay(series: Series, run: int) -> list[str]:
    """The journal of one run."""
    if run < 1:
        raise OptionError(f"There is no run {run}. They are numbered from 1.")
    entries = write_up(series.run(run, disposable=False)[1].told, series.rules.narrator, 0)
    return [entry.plain() for entry in entries if entry.reaches(SOLO)]
