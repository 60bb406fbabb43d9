"""`undercroft campaign`: a region, and one party's history in it."""

import json as json_format
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from undercroft import english, files
from undercroft.cli import _campaign_words as words
from undercroft.cli import _progress as progress
from undercroft.cli._opening import opened
from undercroft.errors import FileError

if TYPE_CHECKING:
    from undercroft.store.library import Library

campaign = App(help="Make a region with a town and linked sites, and keep its history.")
Name = Annotated[str, Parameter(help="The campaign.")]
Site = Annotated[str, Parameter(help="Its id, its name or its number on the map.")]
Seed = Annotated[str | None, Parameter(allow_leading_hyphen=True)]


@campaign.command
def new(
    name: str,
    /,
    *,
    rules: str = "realms",
    seed: Seed = None,
    party: Path | None = None,
    sites: int = 6,
    difficulty: Literal["easy", "fair", "hard", "deadly"] = "fair",
    house_rule: list[str] | None = None,
    pack: list[Path] | None = None,
) -> None:
    """Begin a campaign, with its region and its party.

    Parameters
    ----------
    name
        Any text.
    rules
        The rule set, as for `undercroft new`.
    seed
        Any text. The same seed and options give the same region.
    party
        A JSON file of your own characters. Without one, four are ready made.
    sites
        How many adventures the region holds.
    difficulty
        How hard their fights are.
    house_rule
        NAME=VALUE. Give it again for more.
    pack
        Homebrew for every site. Its stories become sites. Give it again for more.
    """
    from undercroft.api import making, regions
    from undercroft.store.library import Library

    library, house = Library(), making.switches(house_rule or ())
    made = regions.founded(
        name, rules, seed, sites=sites, difficulty=difficulty, characters=party, house=house,
        pack=pack, library=library,
    )  # fmt: skip
    library.keep_campaign(made)
    words.tell(made)


@campaign.command
def show(name: Name, /, *, json: bool = False, referee: bool = False) -> None:
    """Print the jobs, the people, the party and the base.

    Parameters
    ----------
    json
        Print all of it as JSON, with the sites that the players have not heard of.
    referee
        Add the secrets: the thread, every site, and the ids of their endings.
    """
    from undercroft.region import almanac

    library, key = _found(name)
    if json:
        print(json_format.dumps(almanac.facts(library.campaign(key))))
        return
    words.tell(library.campaign(key), referee=referee)
    for game in library.under_way(key):
        words.say(f"A game is under way: undercroft play --resume {shlex.quote(game.name)}")


@campaign.command
def record(
    name: Name,
    /,
    *,
    site: Site,
    ending: str,
    died: list[str] | None = None,
    spared: list[str] | None = None,
    loot: int = 0,
    note: Annotated[str, Parameter(allow_leading_hyphen=True)] = "",
) -> None:
    """Record an evening that was played on paper. The region moves on as if it had been here.

    Parameters
    ----------
    ending
        One of the site's endings by its id, or withdrew, or lost.
    died
        A character, a townsperson, the opponent or one of the story's cast. Give it again for more.
    spared
        One of the cast who was beaten and let go. Give it again for more.
    loot
        What the party came home with, in the game's usual coin.
    note
        For the chronicle. Players do not see it.
    """
    from undercroft.api import regions
    from undercroft.region.paper import Evening

    evening = Evening(ending, died or (), loot, note, spared or ())
    for entry in regions.region_of(regions.record(*_found(name), site, evening)).last_chapter:
        words.say(entry.text)


@campaign.command
def place(name: Name, file: Path, /, *, site: str = "") -> None:
    """Put an adventure or a written key on the map, as a new job.

    Parameters
    ----------
    file
        The adventure or the key. The campaign keeps a copy.
    site
        A site that it is to replace instead.
    """
    from undercroft.api import regions

    library, key = _found(name)
    placed = regions.place(library, key, opened(file), site)
    words.say(f"{placed.name} is on the map, as the site {placed.id}.")


@campaign.command
def buy(name: Name, what: str, /) -> None:
    """Spend the party's money on mounts, a wagon, a boat or its base.

    Parameters
    ----------
    what
        An id from `undercroft campaign show`, such as larder.
    """
    from undercroft.api import regions

    words.say(regions.region_of(regions.buy(*_found(name), what)).chronicle[-1].text)


@campaign.command
def fetch(name: Name, /, *, site: Site) -> None:
    """Go back to a site that is done, for what the dead left there. It takes days."""
    from undercroft.api import regions

    words.tell(regions.fetch(*_found(name), site))


@campaign.command
def export(
    name: Name,
    /,
    *,
    to: Literal["pdf", "html", "md", "svg"] = "pdf",
    player: bool = False,
    paper: Literal["a4", "letter", "a5"] = "a4",
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    force: bool = False,
) -> None:
    """Print the region as a gazetteer.

    Parameters
    ----------
    to
        pdf, html, or md with its map beside it; or svg for the map alone.
    player
        Only what the players know.
    paper
        For a PDF.
    output
        The file to write. By default it is named after the campaign.
    force
        Replace a file that is already there.
    """
    from undercroft.api import gazetteers, outputs

    library, key = _found(name)
    if output and output.is_dir():
        raise FileError(
            f"{output}: this is a folder. Name a file, such as {output / 'region'}.{to}."
        )
    outputs.vet([output] if output else [], force=force)
    saga, stem = library.campaign(key), output.stem if output else ""
    made = gazetteers.export(saga, to, library, player=player, paper=paper, stem=stem)
    usual, *others = made.files
    paths = [main := output or Path(usual), *map(main.with_name, others)]
    outputs.vet(paths, force=force)
    files.write_all(dict(zip(paths, made.files.values(), strict=True)), overwrite=force)
    print(*paths, sep="\n")
    for warning in made.warnings:
        print(f"Warning: {english.printable(warning)}", file=sys.stderr)


@campaign.command
def playtest(
    name: Name,
    /,
    *,
    runs: int = 20,
    bot: str = "careful",
    seed: Seed = "1",
    workers: int | None = None,
    json: bool = False,
) -> None:
    """Have bots play a campaign to its end, from where it stands. It is left as it is.

    Parameters
    ----------
    runs
        How many times. Each takes a second or two.
    bot
        As for `undercroft playtest`.
    seed
        For the dice.
    workers
        Processes to share the runs among.
    json
        Print the figures as JSON.
    """
    from undercroft.api import campaign_testing
    from undercroft.region import placing

    library, key = _found(name)
    played = placing.self_contained(library.campaign(key), library.shelved)
    cores = progress.usual_workers() if workers is None else workers
    with progress.bar("Playing campaigns") as shown:
        found = campaign_testing.playtest(played, runs, bot, seed or "", cores, shown)
    if json:
        print(json_format.dumps(found._asdict()))
        return
    words.tell_playtest(played, found, bot)


def _found(name: str) -> tuple["Library", str]:
    from undercroft.store.library import Library

    library = Library()
    return library, library.campaigns.find(name, exactly=True).key
