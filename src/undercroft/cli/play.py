"""`undercroft play`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from undercroft import english
from undercroft.cli import _progress as progress
from undercroft.cli._opening import opened
from undercroft.errors import OptionError

if TYPE_CHECKING:
    from undercroft.adventure.model import Adventure
    from undercroft.store.library import Library


def play(
    file: Path | None = None,
    /,
    *,
    save: str | None = None,
    resume: str | None = None,
    campaign: str | None = None,
    site: str | None = None,
    party: Path | None = None,
    seed: str | None = None,
    gather: bool = False,
    json: bool = False,
    force: bool = False,
) -> None:
    """Play an adventure in the terminal. Every move is saved.

    Parameters
    ----------
    file
        The adventure, as made by `undercroft new`.
    save
        A name for the game. By default it takes the adventure's.
    resume
        Carry on with the saved game of this name.
    campaign
        Play with this campaign's party and legacies. A new name starts one. With no file, carry on
        with its game that is under way.
    site
        In place of a file: the site of the campaign's region to set out for.
    party
        A JSON file of characters to play instead of the ready-made ones.
    seed
        For the dice. By default they are unpredictable.
    gather
        Begin by choosing or making the characters.
    json
        For programs: print a line of JSON for each question, and read an id or `say WORDS` a line.
    force
        Replace a saved game that has the same name.
    """
    from undercroft.api import parties, playing
    from undercroft.crawl.campaign import known
    from undercroft.store.library import Library, UnderWayError

    library, resumed = Library(), True
    if resume is not None:
        if file or save or campaign or site or party or seed or gather:
            raise OptionError(
                "A resumed game has its own adventure, party and dice. Give --resume alone."
            )
        game = library.resume(library.games.find(resume).key)
    elif file is None and site is None:
        game = library.resume(_under_way(library, campaign))
    else:
        adventure = opened(file) if file and site is None else _site(library, campaign, site, file)
        heroes = [] if gather and not party else parties.read_party(adventure, party)
        saga = None
        if campaign:
            from undercroft.api import campaigns, regions

            saga = campaigns.called(library, campaign, adventure)
            adventure = regions.readied(adventure, saga)
        others = [item.name for item in library.listing("campaign")] if saga else []
        try:
            play = playing.begin(adventure, seed, heroes, saga)
            game, resumed = library.start(play, save, saga, force=force), False
        except UnderWayError as busy:
            if json or not _wants_to_resume(busy.game.name):
                raise
            game = library.resume(busy.game.key)
        if saga and not resumed:
            notes = list(known(saga, heroes or ()).values())
            if heroes == [] and saga.roster:
                notes.append("The campaign has its party. Bring newcomers with --party.")
            if others and saga.name not in others:
                kept = english.listed(map(repr, others[:8]))
                notes.append(f"This begins a new campaign, {saga.name!r}, beside {kept}.")
            for note in notes:
                print(english.printable(note), file=sys.stderr)
    with closing(game):
        if json:
            from undercroft.cli.terminal.lines import converse

            converse(game)
        else:
            from undercroft.cli.terminal.screen import Screen

            Screen(game, library).run(resumed=resumed)


def _site(library: "Library", name: str | None, site: str | None, file: Path | None) -> "Adventure":
    from undercroft.api import regions

    if file or name is None or site is None:
        raise OptionError("--site takes the place of a file, and needs --campaign.")
    key = library.campaigns.find(name, exactly=True).key
    campaign = library.campaign(key)
    with progress.bar("Making and playtesting") as show:
        return regions.adventure_for(
            campaign,
            regions.site_called(campaign, site),
            library,
            tune=not library.under_way(key),
            workers=progress.usual_workers(),
            progress=show,
        )


def _under_way(library: "Library", campaign: str | None) -> str:
    if campaign and (games := library.under_way(library.campaigns.find(campaign).key)):
        return games[0].key
    region = library.campaign(library.campaigns.find(campaign).key).region if campaign else None
    if region and (jobs := english.listed((job.id for job in region.jobs), "or")):
        raise OptionError(f"No game is under way. Name a file, or choose --site {jobs}.")
    names = ", ".join(repr(saved.name) for saved in library.listing("game")[:8])
    raise OptionError(
        "Name an adventure file to play (`undercroft new` makes one), or a saved game after "
        f"--resume{f': {names}' if names else ''}."
    )


def _wants_to_resume(name: str) -> bool:
    if not sys.stdin.isatty():
        return False
    from undercroft.cli.terminal.screen import confirm

    return confirm(f"The campaign is in the middle of {name!r}. Carry on with that?")
