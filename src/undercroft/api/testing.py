"""Having bots play an adventure."""

from typing import get_args

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.api.playing import Party, read_party
from undercroft.crawl.codec import to_plain
from undercroft.crawl.journal import write_up
from undercroft.crawl.playthrough import SOLO
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.tactics import Temper
from undercroft.errors import OptionError
from undercroft.playtesting.results import Playtest
from undercroft.playtesting.runs import Series


def playtest(
    adventure: Adventure,
    runs: int = 200,
    bot: str = "careful",
    seed: int | str = 1,
    *,
    party: Party | None = None,
) -> Playtest:
    """Have a bot play `runs` games, each with a new party unless `party` is given."""
    if runs < 1:
        raise OptionError(f"A playtest cannot have {runs} runs. Ask for 1 or more.")
    series = _series(adventure, bot, seed, party)
    return Playtest(adventure, [series.run(number)[0] for number in range(1, runs + 1)])


def replay(
    adventure: Adventure,
    run: int,
    bot: str = "careful",
    seed: int | str = 1,
    party: Party | None = None,
) -> list[str]:
    """The journal of one run of a playtest."""
    series = _series(adventure, bot, seed, party)
    entries = write_up(series.run(run, disposable=False)[1].told, series.rules.narrator, 0)
    return [entry.plain() for entry in entries if SOLO.hears(entry.audience)]


def _series(adventure: Adventure, bot: str, seed: int | str, party: Party | None) -> Series:
    tempers: tuple[Temper, ...] = get_args(Temper)
    for temper in tempers:
        if temper == bot:
            heroes = read_party(adventure, party)
            rules = find_ruleset(adventure.rules)
            return Series(Site(adventure), rules, temper, str(seed), heroes and to_plain(heroes))
    raise OptionError(f"There is no bot called {bot!r}. Use {english.listed(tempers, 'or')}.")
