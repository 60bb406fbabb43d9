"""`undercroft campaign`: a region, and one party's history in it."""

import json as json_format
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from undercroft import english, files
from undercroft.cli import _progress as progress
from undercroft.cli._opening import opened
from undercroft.errors import FileError

if TYPE_CHECKING:
    from undercroft.crawl.campaign import Campaign
    from undercroft.store.library import Library

campaign = App(help="Make a region with a town and linked sites, and keep its history.")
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
    """
    from undercroft.api import making, regions
    from undercroft.store.library import Library

    library, house = Library(), making.switches(house_rule or ())
    made = regions.founded(
        name, rules, seed, sites=sites, difficulty=difficulty, characters=party, house=house,
        library=library,
    )  # fmt: skip
    library.keep_campaign(made)
    _tell(made)


@campaign.command
def show(name: str, /, *, json: bool = False, referee: bool = False) -> None:
    """Print the jobs, the people, the party and the base.

    Parameters
    ----------
    name
        The campaign.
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
    _tell(library.campaign(key), referee=referee)
    for game in library.under_way(key):
        _say(f"A game is under way: undercroft play --resume {shlex.quote(game.name)}")


@campaign.command
def record(
    name: str,
    /,
    *,
    site: str,
    ending: str,
    died: list[str] | None = None,
    spared: list[str] | None = None,
    loot: int = 0,
    note: Annotated[str, Parameter(allow_leading_hyphen=True)] = "",
) -> None:
    """Record an evening that was played on paper. The region moves on as if it had been here.

    Parameters
    ----------
    name
        The campaign.
    site
        Its id, its name or its number on the map.
    ending
        One of the site's endings by its id, or withdrew, or lost.
    died
        A character, a townsperson or one of the story's cast. Give it again for more.
    spared
        One of the cast who was beaten and let go. Give it again for more.
    loot
        What the party came home with, in the game's usual coin.
    note
        For the chronicle. Players do not see it.
    """
    from undercroft.api import regions
    from undercroft.region.paper import Evening

    library, key = _found(name)
    before = len(regions.region_of(library.campaign(key)).chronicle)
    after = regions.record(
        library, key, site, Evening(ending, died or (), loot, note, spared or ())
    )
    for entry in regions.region_of(after).chronicle[before:]:
        _say(entry.text)


@campaign.command
def place(name: str, file: Path, /, *, site: str = "") -> None:
    """Put an adventure or a written key on the map, as a new job.

    Parameters
    ----------
    name
        The campaign.
    file
        The adventure or the key. The campaign keeps a copy.
    site
        A site that it is to replace instead.
    """
    from undercroft.api import regions

    library, key = _found(name)
    placed = regions.place(library, key, opened(file), site)
    _say(f"{placed.name} is on the map, as the site {placed.id}.")


@campaign.command
def buy(name: str, what: str, /) -> None:
    """Spend the party's money on mounts, a wagon, a boat or its base.

    Parameters
    ----------
    name
        The campaign.
    what
        An id from `undercroft campaign show`, such as larder.
    """
    from undercroft.api import regions

    _say(regions.region_of(regions.buy(*_found(name), what)).chronicle[-1].text)


@campaign.command
def fetch(name: str, /, *, site: str) -> None:
    """Go back to a site that is done, for what the dead left there. It takes days.

    Parameters
    ----------
    name
        The campaign.
    site
        Its id, its name or its number on the map.
    """
    from undercroft.api import regions

    _tell(regions.fetch(*_found(name), site))


@campaign.command
def export(
    name: str,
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
    name
        The campaign.
    to
        pdf, html or md; or svg for the map alone.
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
    made = gazetteers.export(library.campaign(key), to, library, player=player, paper=paper)
    ((usual, data),) = made.files.items()
    outputs.vet([path := output or Path(usual)], force=force)
    print(files.write(path, data, overwrite=force))
    for warning in made.warnings:
        print(f"Warning: {english.printable(warning)}", file=sys.stderr)


@campaign.command
def playtest(
    name: str,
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
    name
        The campaign.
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
    from undercroft.api import campaign_testing, regions
    from undercroft.crawl.protocol.ruleset import find_ruleset
    from undercroft.region import placing

    library, key = _found(name)
    played = placing.self_contained(library.campaign(key), library.shelved)
    cores = progress.usual_workers() if workers is None else workers
    with progress.bar("Playing campaigns") as shown:
        found = campaign_testing.playtest(played, runs, bot, seed or "", cores, shown)
    if json:
        print(json_format.dumps(found._asdict()))
        return
    count, share = english.counted(found.runs, "campaign"), found.finished / found.runs
    _say(f"{regions.region_of(played).name}: {count} by the {bot} bot")
    print(f"Reached the end: {found.finished} ({share:.0%}), {found.all_survived} with no death")
    print(f"Wiped out: {found.wiped_out}. Gave up: {found.gave_up}. Stalled: {found.stalled}")
    print(f"Deaths in a campaign: {found.deaths}")
    print("Endings: " + ", ".join(f"{count} {rank}" for rank, count in found.endings.items()))
    if found.finished:
        wealth = find_ruleset(played.rules).reference.money(round(found.wealth or 0))
        print(f"At the end (medians): level {found.level:g}, {wealth}, {found.days:g} days")
        print(f"Came to the last site ahead of the opponent: {found.foiled}")
    if found.deadliest:
        _say(f"The site that ends most: {found.deadliest} ({found.ended_at[found.deadliest]})")


def _found(name: str) -> tuple["Library", str]:
    from undercroft.store.library import Library

    library = Library()
    return library, library.campaigns.find(name, exactly=True).key


def _tell(told: "Campaign", *, referee: bool = False) -> None:
    from undercroft.region.almanac import almanac

    known = almanac(told, referee=referee)
    _say(f"{known.name}: {known.region}, day {known.day}. {known.market}")
    _say(f"{english.listed(name for name, _ in known.party) or 'A new party'}, with {known.purse}.")
    for text in dict.fromkeys((*known.news, *known.thread, *known.secrets)):
        _say(f"  {text}")
    print("\nSites:")
    for site in known.sites:
        _say(
            f"  {site.number}. {site.name} ({site.id}): {site.state}. {site.journey} {site.urgency}"
        )
        endings = f"Endings: {', '.join(site.place.endings)}" * (referee and site.state != "done")
        for text in filter(None, (site.asked, site.outcome, site.left_there, endings)):
            _say(f"       {text}")
    _say(f"\nThe people of {known.town}:")
    for person in known.people:
        _say(f"  {person.name}, {person.role}: {person.attitude if person.alive else 'dead'}")
    for grave in known.graves:
        _say(f"  † {grave}")
    print("\nThe base:")
    for offer in known.offers:
        _say(f"  {offer.id} ({'owned' if offer.owned else offer.cost}): {offer.does}")
    for job in known.jobs[:1]:
        _say(f"\nTo set out: undercroft play --campaign {shlex.quote(known.name)} --site {job.id}")


def _say(text: str) -> None:
    print(english.printable(text).rstrip())
