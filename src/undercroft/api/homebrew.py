"""Users' packs: starting one, checking it, and trying a monster out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from undercroft import english, files, limits
from undercroft.adventure.model import Adventure
from undercroft.api import outputs
from undercroft.content import advice, bundled
from undercroft.content.blanks import MonsterBlank
from undercroft.content.packs import Pack, parse_pack, read_pack
from undercroft.content.sources import PackError, read_sources, sources_of
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.species import Species
from undercroft.errors import OptionError
from undercroft.formats.keys import stat_lines
from undercroft.generator.homebrew import additions, forms, monsters, proving
from undercroft.generator.options import Options

Given = str | os.PathLike[str] | Pack
Packs = Given | Sequence[Given]

_CROWD = 20
_BANDS = (
    (0.97, "They are no real danger to this party."),
    (0.85, "They make a fight worth having."),
    (0.6, "They are hard: keep them for a finale."),
    (0.25, "They are usually too much. Warn of them, and leave a way round."),
    (0, "They are far too strong to fight."),
)


class Review(NamedTuple):
    faults: list[str]
    """Each with its file, place and cure. A pack with any cannot be used."""
    advice: list[str]


class MonsterTrial(NamedTuple):
    stat_lines: list[str]
    verdict: str
    summary: dict[str, Any]
    """As of a playtest."""


def read(given: Given) -> Pack:
    """A folder or a file, faults and all."""
    return given if isinstance(given, Pack) else read_pack(given)


def parse(name: str, texts: Mapping[str, str]) -> Pack:
    """A pack that is not on disk, from the text of each file by its name."""
    return parse_pack(english.slug(name), sources_of(list(texts.items())))


def vetted(given: Packs | None) -> list[Pack]:
    """Raises `PackError` with every fault."""
    listed = [given] if isinstance(given, str | os.PathLike | Pack) else list(given or ())
    packs = [read(pack) for pack in listed]
    additions.vet_packs(packs)
    return packs


def review(pack: Pack) -> Review:
    """Forces every scene into an adventure, so a whole theme takes a second or two."""
    faults = additions.faults_in(pack)
    if faults:
        return Review([str(fault) for fault in faults], [])
    notes = [*monsters.bestiaries(pack).told(), *advice.advice_on(pack)]
    gaps = [f"A full theme has more {gap}." for gap in advice.gaps_in(pack)]
    played = proving.faults_in_play(pack, find_ruleset(ruleset_names()[0]))
    return Review([str(fault) for fault in played], [*map(str, notes), *gaps])


def contents(pack: Pack) -> list[str]:
    """What it holds: "2 monsters for realms", "3 scenes"."""
    counted = {
        "theme": int(pack.theme is not None),
        "faction": len(pack.factions),
        "scene": len(pack.scenes),
        "item": len(pack.items),
        "table": len(pack.words) + len(pack.names),
        "house rule": sum(len(switches) for _, switches in pack.house_rules),
    }
    games: dict[tuple[str, ...], list[str]] = {}
    for rules, known in monsters.bestiaries(pack).monsters.items():
        games.setdefault(tuple(known), []).append(rules)
    return [
        *(
            f"{english.counted(len(names), 'monster')} for {english.listed(rules)}"
            for names, rules in games.items()
        ),
        *(english.counted(count, noun) for noun, count in counted.items() if count),
    ]


def example(theme: str | None = None) -> dict[str, str]:
    """The files of the commented example, or of one of our themes, by name."""
    if theme is not None and theme not in bundled.theme_names():
        raise bundled.unknown(theme)
    sources = read_sources(bundled.EXAMPLE if theme is None else bundled.folder_of(theme))
    return {source.name: source.text for source in sources}


def start(path: Path, theme: str | None = None, *, overwrite: bool = False) -> list[Path]:
    """Write an example: as one file if `path` ends in .toml or .csv, and otherwise as a folder."""
    texts, suffix = example(theme), path.suffix.lower()
    written = {path / name: text for name, text in texts.items()}
    if suffix == ".toml":
        written = {path: "\n".join(t for name, t in texts.items() if name.endswith(".toml"))}
    elif suffix == ".csv":
        if theme:
            raise OptionError(f"{path}: a CSV holds monsters alone. Name a folder for a theme.")
        written = {path: texts["monsters.csv"]}
    outputs.vet(written, force=overwrite)
    files.write_all(written, overwrite=overwrite)
    return list(written)


def monsters_in(adventure: Adventure) -> dict[str, Species]:
    """Those of the packs that it was made with, by name: a `Brief`'s `homebrew`."""
    return additions.homebrew_of(
        additions.packs_of(adventure), find_ruleset(adventure.rules)
    ).monsters


def monster_form(rules: str) -> list[MonsterBlank]:
    """What can be said of a monster under these rules. It is empty if they take none."""
    species = find_ruleset(rules).stocking.species
    return forms.blanks(species) if species else []


def pasted_monster(rules: str, text: str) -> dict[str, object]:
    """What a stat block fills in on `monster_form`, by key. It may start with a name."""
    limits.within(len(text), limits.PLAYED_LENGTH, "characters in a stat block")
    blanks = {blank.key: blank for blank in monster_form(rules)}
    figures = stat_lines.pasted(find_ruleset(rules), text)
    return {key: blanks[key].read(value) for key, value in figures.items() if key in blanks}


def monster_text(rules: str, typed: Mapping[str, str | list[str]]) -> str:
    """A pack's `[[monster]]` entry, from a filled-in form. Raises `PackError` if it is unsound."""
    entry: dict[str, object] = {"rules": rules}
    for blank in monster_form(rules):
        value = blank.read(typed.get(blank.key))
        if value not in (None, [], blank.default):
            whole = blank.shape == "number" and str(value).removeprefix("-").isdecimal()
            entry[blank.key] = int(str(value)[:20]) if whole else value
    text = "[[monster]]\n" + tomli_w.dumps(entry)
    if faults := additions.faults_in(parse("monster", {"monster.toml": text})):
        raise PackError([f._replace(place=f.place.rpartition(", ")[2]) for f in faults])
    return text


def try_monster(
    pack: Pack,
    rules: str,
    name: str,
    *,
    count: int = 1,
    level: int = 1,
    party_size: int = 4,
    runs: int = 100,
) -> MonsterTrial:
    """Have fresh parties fight `count` of one of the pack's monsters, just as it is written."""
    from undercroft.api.testing import playtest

    if count < 1:
        raise OptionError(f"There cannot be {count} of them. Use 1 to {_CROWD}.")
    limits.within(count, _CROWD, "monsters in a fight")
    ruleset = find_ruleset(rules)
    options = Options(seed="arena", rooms=3, finale="combat", level=level, party_size=party_size)
    adventure, area = proving.arena(vetted(pack)[0], ruleset, options, name, count)
    summary = playtest(adventure, runs, fight=area).summary()
    verdict = next(words for least, words in _BANDS if summary["won"] >= least * runs)
    if summary["withdrew"] > max(summary["lost"], runs // 10):
        verdict += " Most parties that cannot win get away."
    group = next(place.groups[0] for place in adventure.areas if place.id == area)
    return MonsterTrial(ruleset.reference.stat_lines(group), verdict, summary)
