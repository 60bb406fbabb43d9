"""What users' packs add to one rule set: monsters, items and house rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from undercroft import english, limits
from undercroft.adventure.contents import Item
from undercroft.adventure.model import Adventure, HouseRules
from undercroft.content import checks
from undercroft.content.cures import nearest
from undercroft.content.packs import Pack, parse_pack
from undercroft.content.sources import Fault, PackError, sources_of
from undercroft.content.themes import Treasure
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset, ruleset_names
from undercroft.crawl.protocol.species import Species
from undercroft.errors import OptionError
from undercroft.generator.homebrew.monsters import bestiaries


class Homebrew(NamedTuple):
    monsters: dict[str, Species]
    items: list[Treasure]
    house: HouseRules


def homebrew_of(packs: Sequence[Pack], rules: Ruleset) -> Homebrew:
    """Of packs that have been vetted. A later one has the last word."""
    homebrew = Homebrew({}, [], {})
    for pack in packs:
        homebrew.monsters.update(bestiaries(pack).monsters.get(rules.name, {}))
        homebrew.items.extend(pack.items.values())
        for spot, switches in pack.house_rules:
            homebrew.house.update(switches if spot.entry == rules.name else {})
    return homebrew


def packs_of(adventure: Adventure) -> list[Pack]:
    """The users' packs that it was made with, from the copy that it keeps."""
    return from_copies(adventure.packs)


def from_copies(copies: Mapping[str, tuple[tuple[str, str], ...]]) -> list[Pack]:
    limits.within(len(copies), limits.PACKS, "packs")
    return [_kept(name, files) for name, files in copies.items()]


def copies_of(packs: Sequence[Pack]) -> dict[str, tuple[tuple[str, str], ...]]:
    """For an adventure to keep."""
    return {pack.id: tuple((file.name, file.text) for file in pack.sources) for pack in packs}


@lru_cache(maxsize=limits.PACKS)
def _kept(name: str, files: tuple[tuple[str, str], ...]) -> Pack:
    pack = parse_pack(name, sources_of(files))
    vet_packs([pack])
    return pack


def vet_packs(packs: Sequence[Pack]) -> None:
    limits.within(len(packs), limits.PACKS, "packs")
    names = [pack.id for pack in packs]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise OptionError(f"Two of the packs are called {twice!r}. Rename one, or leave it out.")
    if faults := [fault for pack in packs for fault in faults_in(pack)]:
        raise PackError(faults)


def faults_in(pack: Pack) -> list[Fault]:
    """All that can be found without making an adventure."""
    faults = [*checks.faults_in(pack), *bestiaries(pack).faults, *_figure_faults(pack)]
    if not (faults or pack.spots or pack.monsters or pack.house_rules):
        cure = "it holds nothing. `undercroft pack new` writes an example to start from."
        faults.append(Fault(pack.sources[0].path if pack.sources else pack.id, cure))
    return faults


def warnings_about(packs: Sequence[Pack], rules: Ruleset) -> Iterator[str]:
    """What a user would be surprised not to find in the adventure."""
    for pack in packs:
        read = bestiaries(pack)
        for note in read.told(rules.name):
            _, row, where = note.place.rpartition(", row ")
            yield str(note._replace(place=f"The pack {pack.id}" + (row and row + where)))
        if read.monsters and rules.name not in read.monsters:
            games = english.listed(read.monsters)
            yield f"The pack {pack.id} has monsters for {games}, but none for {rules.name}."


def item_of(treasure: Treasure, rules: Ruleset, price: int) -> Item:
    """`price` is what one of its `worth` comes to."""
    plain = Item(
        id=treasure.id,
        name=treasure.name,
        text=treasure.text,
        value=treasure.worth * price,
        pounds=treasure.pounds,
        trait=treasure.trait,
    )
    if rules.name not in treasure.acts_as:
        return plain
    usual, gear = _gear(rules, treasure)[_words(treasure.acts_as[rules.name])]
    own = {key: value for key, value in plain if value and key not in ("kind", "name")}
    return gear.model_copy(update=own | {"name": f"{treasure.name} ({usual})"})


def _gear(rules: Ruleset, treasure: Treasure) -> dict[frozenset[str], tuple[str, Item]]:
    gear = rules.stocking.gear(treasure.name)
    return {_words(name): (name, item) for name, item in gear.items()}


def _words(name: str) -> frozenset[str]:
    """So that "a Longsword +1" is "+1 longsword"."""
    return frozenset(re.findall(r"[^\W_]+", name.lower())) - {"a", "an", "the"}


def _figure_faults(pack: Pack) -> Iterator[Fault]:
    def unknown(name: str) -> str:
        return f"there is no rule set {name!r}. {nearest(name, ruleset_names())}"

    for spot, switches in pack.house_rules:
        spot, name = spot._replace(entry=""), spot.entry
        if name not in ruleset_names():
            yield spot.fault(name, unknown(name))
            continue
        for switch, value in switches.items():
            try:
                find_ruleset(name).house({switch: value})
            except OptionError as error:
                yield spot.fault(f"{name}.{switch}", str(error))
    for item in pack.items.values():
        for name, wanted in item.acts_as.items():
            if name not in ruleset_names():
                yield pack.fault("item", item.id, f"acts_as.{name}", unknown(name))
            elif _words(wanted) not in (gear := _gear(find_ruleset(name), item)):
                cure = nearest(wanted, [usual for usual, _ in gear.values()])
                cure = f"{name} has no gear called {wanted[:60]!r}. {cure}"
                yield pack.fault("item", item.id, f"acts_as.{name}", cure)
