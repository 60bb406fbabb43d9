"""`undercroft new`."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from undercroft import english, files
from undercroft.cli import _progress as progress
from undercroft.errors import FileError, OptionError

if TYPE_CHECKING:
    from undercroft.adventure.model import Adventure
    from undercroft.crawl.campaign import Campaign
    from undercroft.crawl.region import Place


def new(
    *,
    rules: str | None = None,
    seed: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    hours: float | None = None,
    rooms: int | None = None,
    floors: int = 1,
    layout: str | None = None,
    theme: str | None = None,
    story: str | None = None,
    party: Path | None = None,
    party_size: int | None = None,
    level: int | None = None,
    difficulty: Literal["easy", "fair", "hard", "deadly"] = "fair",
    tune: Annotated[bool, Parameter(negative="--no-tune")] = True,
    finale: Literal["combat", "skill", "roleplay"] | None = None,
    map: Path | None = None,
    key: Annotated[Path | None, Parameter(name="--from")] = None,
    stock: bool = False,
    pack: list[Path] | None = None,
    house_rule: list[str] | None = None,
    campaign: str | None = None,
    site: str | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    force: bool = False,
) -> None:
    """Make an adventure: a folder with its file, its PDF and the player's map.

    Parameters
    ----------
    rules
        realms (the default), diceless, d6 or bx.
    seed
        Any text. The same seed and options give the same adventure.
    hours
        How long the whole adventure should take, at three encounters an hour.
    rooms
        On each floor.
    floors
        How deep it goes.
    layout
        rooms, slog, spiral, maze or caves. Each rule set has its own default.
    theme
        Such as prison. Left out, the dice choose.
    story
        One story by its id, such as hatch. It brings its own theme.
    party
        A JSON file of your own characters, to stock it for, playtest it with and print.
    party_size
        The number of characters: 4, unless a campaign says otherwise.
    level
        Their level at the start: 1, unless a campaign says otherwise.
    difficulty
        How hard the fights are.
    tune
        Have bots play it, and adjust its foes, clock and patrols to its difficulty.
    finale
        The kind of last room that the group likes best.
    map
        A Watabou, donjon, Dungeon Scrawl or Universal VTT file, or a map typed as text, to stock.
    key
        A key that you have written in Markdown, to make it from. Nothing is added or tuned.
    stock
        Fill the rooms that the key leaves blank.
    pack
        A folder, TOML file or CSV of your own monsters, rooms and more. Give it again for more.
    house_rule
        NAME=VALUE. Give it again for more.
    campaign
        Make this campaign's first job, for its party. With a seed, theme, story, finale or map, it
        is an adventure off the region's map.
    site
        Which of the campaign's sites to make.
    output
        Write the adventure's file alone, here.
    force
        Replace files that are already there.
    """
    from undercroft.api import homebrew, keys, making, outputs, parties, regions
    from undercroft.store.library import Library

    vet = partial(outputs.vet, force=force, packs=pack or (), map=map, key=key, party=party)
    if output:
        if os.path.isdir(output):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            raise FileError(
                f"{output}: this is a folder. Name a file, such as {output / 'crypt.json'}."
            )
        vet([output])
    if key:
        shaping = (
            hours,
            rooms,
            floors > 1,
            layout,
            theme,
            story,
            finale,
            campaign,
            site,
            house_rule,
        )
        if any(shaping):
            raise OptionError(
                "A key has its own rooms and story. With --from, use only --map, --stock, --pack, "
                "--rules, --level, --party, --party-size, --difficulty and --seed."
            )
        adventure = keys.read_file(
            key,
            map=map,
            packs=homebrew.vetted(pack),
            rules=rules,
            seed=seed,
            level=level,
            party=party_size,
            difficulty=None if difficulty == "fair" else difficulty,
            stock=stock or None,
        ).adventure
        if heroes := parties.read_party(adventure, party):
            adventure = parties.with_party(adventure, heroes)
            if stock:
                adventure = making.restock(adventure, party=heroes)
        if tune:
            with progress.bar("Playtesting") as show:
                adventure = making.playtested(
                    adventure,
                    heroes or (),
                    adjust=False,
                    workers=progress.usual_workers(),
                    progress=show,
                )
    elif stock:
        raise OptionError("--stock fills the blank rooms of a key. Name one with --from.")
    elif job := _job(
        campaign, site, rules, own=any((seed, theme, story, finale, map, party, party_size, level))
    ):
        wishes: dict[str, Any] = {
            "seed": seed,
            "hours": hours,
            "rooms": rooms,
            "floors": floors * (floors != 1),
        }
        wishes |= {"layout": layout, "pack": pack, "house_rule": house_rule}
        wishes |= {"difficulty": difficulty * (difficulty != "fair")}
        if any((theme, story, finale, map, party, party_size, level)):
            raise OptionError(
                "A site has its own story, and is made for the campaign's party. With --site, "
                "leave out --theme, --story, --finale, --map, --party, --party-size and --level."
            )
        with progress.bar("Making and playtesting" if tune else "Making") as show:
            adventure = regions.adventure_for(
                *job,
                Library(),
                tune=tune,
                workers=progress.usual_workers(),
                progress=show,
                **wishes,
            )
    else:
        with progress.bar("Making and playtesting" if tune else "Making") as show:
            adventure = making.generate(
                rules=rules,
                seed=seed,
                hours=hours,
                rooms=rooms,
                floors=floors,
                layout=layout,
                theme=theme,
                story=story,
                party=party,
                party_size=party_size,
                level=level,
                difficulty=difficulty,
                tune=tune,
                finale=finale,
                map=map,
                pack=pack,
                campaign=campaign,
                house_rule=house_rule,
                library=Library().home,
                workers=progress.usual_workers(),
                progress=show,
            )
    for warning in adventure.warnings:
        print(f"Warning: {english.printable(warning)}", file=sys.stderr)
    if output:
        print(adventure.save(output, overwrite=force))
    else:
        _write_folder(adventure, vet, force=force)


def _job(
    name: str | None, site: str | None, rules: str | None, *, own: bool
) -> "tuple[Campaign, Place] | None":
    """The site that is meant, if one is. `own` options ask for some other adventure."""
    from undercroft.api import regions
    from undercroft.store.library import Library

    if name is None:
        if site is not None:
            raise OptionError("--site names a site of a campaign. Name that with --campaign.")
        return None
    library = Library()
    key = library.campaigns.find(name, exactly=True).key
    campaign = library.campaign(key)
    if rules not in (None, campaign.rules):
        raise OptionError(f"The campaign {name!r} plays {campaign.rules}. Leave out --rules.")
    if site is not None:
        return campaign, regions.site_called(campaign, site)
    jobs = [] if own or library.under_way(key) else regions.region_of(campaign).jobs
    return (campaign, jobs[0]) if jobs else None


def _write_folder(
    adventure: "Adventure", vet: Callable[[Iterable[Path]], None], *, force: bool
) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from undercroft.api.exporting import export

    name = english.slug(adventure.title)
    folder, number = Path(name), 1
    # Two adventures can have one title, and the first may have been written on since.
    while os.path.lexists(folder) and not force:
        number += 1
        folder = Path(f"{name}-{number}")
    # The typesetter lets other threads run, so the map is drawn while the module is set.
    with ThreadPoolExecutor(1) as aside:
        picture = aside.submit(export, adventure, "png", player=True)
        exports = (export(adventure, "pdf"), picture.result())
    written: dict[Path, str | bytes] = {folder / f"{name}.json": adventure.to_json()}
    written |= {folder / file: data for made in exports for file, data in made.files.items()}
    vet(written)
    files.write_all(written, overwrite=force)
    for path in written:
        print(path)
    for warning in (warning for made in exports for warning in made.warnings):
        print(f"Warning: {english.printable(warning)}", file=sys.stderr)
