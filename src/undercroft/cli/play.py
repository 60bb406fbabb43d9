"""`undercroft play`."""

from contextlib import closing
from pathlib import Path

from undercroft.errors import OptionError


def play(
    file: Path | None = None,
    /,
    *,
    save: str | None = None,
    resume: str | None = None,
    campaign: str | None = None,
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
        Play with this campaign's party and legacies. A new name starts one.
    party
        A JSON file of characters to play instead of the ready-made ones.
    seed
        For the dice. By default they are unpredictable.
    gather
        Begin by choosing or making the characters.
    json
        For programs: print a line of JSON for each question, and read an option's id a line.
    force
        Replace a saved game that has the same name.
    """
    from undercroft.api import playing, reading
    from undercroft.store.library import Library

    library = Library()
    if resume is not None:
        if file or save or campaign or party or seed or gather:
            raise OptionError(
                "A resumed game has its own adventure, party and dice. Give --resume alone."
            )
        game = library.resume(resume)
    elif file is None:
        names = ", ".join(repr(saved.name) for saved in library.listing("game")[:8])
        raise OptionError(
            "Name an adventure file to play (`undercroft new` makes one), or a saved game after "
            f"--resume{f': {names}' if names else ''}."
        )
    else:
        adventure = reading.load(file)
        heroes = [] if gather and not party else playing.read_party(adventure, party)
        earlier = (
            library.campaign(campaign) if campaign and library.has("campaign", campaign) else None
        )
        game = library.start(
            playing.begin(adventure, seed, heroes, earlier), save, campaign, force=force
        )
    with closing(game):
        if json:
            from undercroft.cli.terminal.lines import converse

            converse(game)
        else:
            from undercroft.cli.terminal.screen import Screen

            Screen(game).run(resumed=resume is not None)
