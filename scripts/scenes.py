"""Check a theme or the shared scenes, or print scenes filled in.

`scenes.py prison` checks that theme, and `scenes.py prison rooms.toml` prints that file's scenes.
"""

import argparse
import sys
from dataclasses import replace

from rich.console import Console

from undercroft.adventure.proof import prove
from undercroft.api import reading
from undercroft.content import advice, bundled, checks
from undercroft.content.packs import Pack
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError, UndercroftError
from undercroft.generator.homebrew.rehearsal import rehearsals
from undercroft.render.key.terminal import key_lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", help="a theme, or shared")
    parser.add_argument("scenes", nargs="*", help="ids of scenes, or names of files")
    parser.add_argument("--rules", default="diceless")
    parser.add_argument("--theme", default="prison", help="in which to show shared scenes")
    parser.add_argument("--seed", default="")
    parser.add_argument("--brief", action="store_true", help="only what is read aloud")
    args = parser.parse_args()
    pack = bundled.load(args.pack)
    if faults := checks.faults_in(pack):
        print("\n".join(f"Fault: {fault}" for fault in faults))
        return 1
    if args.scenes:
        return show(pack, args)
    for note in advice.advice_on(pack):
        print(f"Advice: {note}")
    for gap in advice.gaps_in(pack):
        print(f"Lacking: {gap}")
    print(f"{pack.id}: {len(pack.scenes)} scenes, no faults.")
    return 0


def chosen(pack: Pack, names: list[str]) -> list[str]:
    ids = []
    for name in names:
        found = [s for s in pack.scenes if name in (s, pack.spots["scene", s].source.name)]
        if not found:
            raise OptionError(f"{pack.id} has no scene, or file of scenes, called {name!r}.")
        ids += (f"{pack.id}/{scene}" for scene in found)
    return ids


def show(pack: Pack, args: argparse.Namespace) -> int:
    content, rules = content_for(pack.id if pack.theme else args.theme), find_ruleset(args.rules)
    unseen = chosen(pack, args.scenes)
    cards = [content.cards[card] for card in unseen if card in content.cards]
    console, faults = Console(highlight=False, width=110), []
    for rehearsal in rehearsals(content, cards, rules, args.seed):
        adventure, ids = rehearsal.adventure(rules), {card.id for card in rehearsal.cards}
        faults += prove(adventure).faults
        unseen = [card for card in unseen if card not in ids]
        areas = [area for area in adventure.areas if ids & set(area.scenes)]
        if args.brief:
            for area in areas:
                print(f"{' + '.join(area.scenes)}: {area.read_aloud}")
            continue
        key, shown = reading.key(adventure), {area.id for area in areas}
        roaming = any(card.scene.kind == "wanderer" for card in rehearsal.cards)
        floors = tuple(
            replace(
                floor,
                entries=tuple(replace(e, exits=()) for e in floor.entries if e.id in shown),
                passages=(),
                wanderers=floor.wanderers if roaming else (),
            )
            for floor in key.floors
        )
        for line in key_lines(replace(key, sections=(), floors=floors), console, 110):
            console.print(line, soft_wrap=True)
    faults += (f"{card} can stand nowhere in the theme {content.name}." for card in unseen)
    for fault in faults:
        print(f"Fault: {fault}")
    return int(bool(faults))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except UndercroftError as error:
        sys.exit(str(error))
