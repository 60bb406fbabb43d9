"""Making adventures, and remaking parts of them."""

import os
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from undercroft.adventure.model import Adventure, HouseRules
from undercroft.adventure.vocabulary import Difficulty, Encounter
from undercroft.api import homebrew, parties
from undercroft.content import bundled
from undercroft.crawl.codec import to_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError
from undercroft.generator import choosing, making, novelty, rerolling, restocking
from undercroft.generator.options import Options
from undercroft.store import used

_SEEDS_TRIED = 400


def generate(
    *,
    rules: str | None = None,
    seed: str | int | None = None,
    hours: float | None = None,
    rooms: int | None = None,
    floors: int = 1,
    layout: str | None = None,
    theme: str | None = None,
    story: str | None = None,
    party: parties.Party | None = None,
    party_size: int | None = None,
    level: int | None = None,
    difficulty: Difficulty = "fair",
    pressure: float = 1.0,
    tune: bool = False,
    finale: Encounter | None = None,
    map: str | os.PathLike[str] | None = None,
    pack: homebrew.Packs | None = None,
    house_rule: str | Sequence[str] | HouseRules | None = None,
    house_rules: Mapping[str, bool | int | str] | None = None,
    campaign: str | None = None,
    cast: Mapping[str, str] | None = None,
    avoid: Collection[str] = (),
    library: str | os.PathLike[str] | None = None,
    workers: int = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> Adventure:
    """Make an adventure. The same seed and options give the same one.

    `rules`, `party_size` and `level` are "realms", 4 and 1, or else suit the party of `campaign`,
    whose house rules hold too. `map` is a file from another tool to stock, and `pack` is one pack
    of homebrew, or several. `party` is a group's own characters, to stock for and to tune with.
    `house_rule` is "NAME=VALUE", or several, and `house_rules` says the same as a dict. `cast`
    settles the names of parts in the story, such as `town` and `lord`, and `pressure` scales
    the strength of every group. `avoid`
    holds entries of other adventures' `Area.scenes`, to do without where others will serve.
    `library` is a folder that keeps a note of what it has had. With no `seed`, one is then found
    whose story and rooms are new to it. `tune` has bots play it and adjust it, in up to `workers`
    processes, and tells `progress` what share of that is done.
    """
    usual_level, usual_size, house = 1, 4, HouseRules()
    if campaign:
        rules, usual_level, usual_size, house = _campaign_needs(campaign, rules)
    options = Options(
        seed=_seed(seed),
        hours=hours,
        rooms=rooms,
        floors=floors,
        layout=layout,
        theme=theme,
        story=story,
        party_size=usual_size if party_size is None else party_size,
        level=usual_level if level is None else level,
        difficulty=difficulty,
        pressure=pressure,
        finale=finale,
        cast=dict(cast or {}),
        house={**house, **(house_rules or {}), **switches(house_rule or ())},
    )
    ruleset, plan = find_ruleset("realms" if rules is None else rules), None
    packs = homebrew.vetted(pack)
    if map is not None:
        from undercroft.formats.importers.maps import load_map

        plan = load_map(map)
    heroes = []
    if party is not None:
        if campaign or party_size is not None:
            other = "--campaign" if campaign else "--party-size"
            raise OptionError(f"--party says who the characters are. Leave out {other}.")
        house = making.completed(options, ruleset, plan, packs).house
        heroes = parties.read_heroes(ruleset, house, party)
        theirs = min(ruleset.characters.level(heroes), ruleset.characters.highest_level)
        options = replace(options, party_size=len(heroes), level=level or theirs)
    if library is not None and seed is None:
        had, seeds = used.Used.read(Path(library)), [_seed(None) for _ in range(_SEEDS_TRIED)]
        if had.stories:
            found = novelty.newest(seeds, had.stories, had.scenes, options, ruleset, plan, packs)
            options = replace(options, seed=found)

    adventure = making.generate(options, ruleset, plan, avoid=avoid, party=heroes, packs=packs)
    if tune:
        adventure = playtested(adventure, heroes, workers=workers, progress=progress)
    if library is not None:
        used.note(Path(library), adventure)
    return adventure


def playtested(
    adventure: Adventure,
    heroes: Sequence[Any] = (),
    *,
    adjust: bool = True,
    workers: int = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> Adventure:
    """A copy that holds a playtest's result, with these heroes or else with all sorts."""
    from undercroft.playtesting import tuning

    def pressed(adventure: Adventure, pressure: float) -> Adventure:
        return restock(adventure, pressure=pressure, party=heroes)

    return tuning.tune(
        adventure,
        pressed if adjust else None,
        party=[to_plain(hero) for hero in heroes] or None,
        cores=workers,
        progress=progress,
    )


def reroll(adventure: Adventure, area: str | int, seed: str | int | None = None) -> Adventure:
    """A copy with new contents in one area, and with whatever pointed at that area put right."""
    return rerolling.reroll(adventure, find_ruleset(adventure.rules), [str(area)], _seed(seed))


def reroll_all(
    adventure: Adventure, areas: Collection[str], seed: str | int | None = None
) -> Adventure:
    """As `reroll`, for any number of rooms at the cost of making them once."""
    return rerolling.reroll(adventure, find_ruleset(adventure.rules), areas, _seed(seed))


def stock(
    adventure: Adventure, areas: Collection[str] | None = None, seed: str | int | None = None
) -> Adventure:
    """A copy with these blank rooms filled, or else all that are blank and not locked."""
    if areas is None:
        areas = [a.id for a in adventure.areas if rerolling.is_blank(a) and not a.locked]
    return rerolling.stock(adventure, find_ruleset(adventure.rules), areas, _seed(seed))


def replace_creatures(adventure: Adventure, group: str, kind: str, count: int) -> Adventure:
    """A copy in which a group is `count` of the monster that the bestiary calls `kind`."""
    return choosing.with_creatures(adventure, find_ruleset(adventure.rules), group, kind, count)


def convert(adventure: Adventure, rules: str) -> Adventure:
    """The same place, story and scenes, stocked for another rule set."""
    return restocking.convert(adventure, find_ruleset(adventure.rules), find_ruleset(rules))


def restock(
    adventure: Adventure,
    *,
    pressure: float | None = None,
    difficulty: Difficulty | None = None,
    party: Sequence[Any] = (),
) -> Adventure:
    """The same adventure with stronger or weaker foes, or stocked for the rule set's own heroes."""
    rules = find_ruleset(adventure.rules)
    return restocking.restock(
        adventure, rules, party=party, pressure=pressure, difficulty=difficulty
    )


def themes() -> dict[str, str]:
    """The title of each theme, by its name."""
    return {name: bundled.heading(name).name for name in bundled.theme_names()}


def _campaign_needs(name: str, rules: str | None) -> tuple[str, int, int, HouseRules]:
    from undercroft.api import campaigns
    from undercroft.store.library import Library

    library = Library()
    needs = campaigns.needs(library, library.campaigns.find(name, exactly=True).key)
    if rules not in (None, needs.rules):
        raise OptionError(f"The campaign {name!r} plays {needs.rules}. Leave out --rules.")
    return needs


def switches(given: str | Sequence[str] | HouseRules) -> HouseRules:
    if isinstance(given, dict):
        return given
    chosen: HouseRules = {}
    for text in [given] if isinstance(given, str) else given:
        name, equals, value = text.partition("=")
        if not equals:
            raise OptionError(f"A house rule is NAME=VALUE. Try --house-rule {text}=on.")
        chosen[name.strip()] = value
    return chosen


def _seed(seed: str | int | None) -> str:
    if seed is None:
        return str(secrets.randbelow(10**9))
    # A shell can hand over bytes that are not text, and no file could hold those.
    return str(seed).encode(errors="replace").decode()
