"""Opening an adventure, checking it and reading it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from undercroft import files
from undercroft.adventure import file
from undercroft.adventure import outline as outlines
from undercroft.adventure.contents import Group
from undercroft.adventure.integrity import holders, place_of
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.codec import from_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import FileError, UndercroftError

# Every command that opens a file waits for this module, so it imports no more than `load` needs.
if TYPE_CHECKING:
    from undercroft.adventure.proof import Verdict
    from undercroft.api.keys import FindPack
    from undercroft.render.key import Key


def load(path: str | os.PathLike[str]) -> Adventure:
    """The adventure in a file or a written key, once its rule set has found it playable."""
    text, name = files.read_text(path), str(path)
    if file.is_json(text):
        return parse(text, name)
    from undercroft.api import keys

    return parse(text, name, keys.packs_beside(Path(path)))


def parse(text: str, name: str, find_pack: "FindPack | None" = None) -> Adventure:
    """What `load` gives, for text that came some other way, such as an upload."""
    if not file.is_json(text):
        # The reader of keys is slow to import, and most files have no need of it.
        from undercroft.api import keys

        if keys.is_key(text, name):
            return keys.read(text, name, find_pack=find_pack).adventure
    adventure = file.parse(text, name)
    _vet(adventure, name)
    return adventure


def check(path: str | os.PathLike[str]) -> "Verdict":
    """The proof's verdict on a file. An id that names nothing is a fault here, not an error."""
    from undercroft.adventure.proof import prove

    adventure = file.parse_unlinked(files.read_text(path), str(path))
    _vet(adventure, str(path))
    return prove(adventure)


def is_key(path: str | os.PathLike[str]) -> bool:
    from undercroft.api import keys

    return keys.is_key(files.read_text(path), str(path))


def key(adventure: Adventure) -> "Key":
    """The referee's key."""
    from undercroft.render.key import make_key

    return make_key(Site(adventure), find_ruleset(adventure.rules))


def outline(adventure: Adventure) -> outlines.Outline:
    """The referee's outline as plain data: what `show --json` prints."""
    entries = (entry for floor in key(adventure).floors for entry in floor.entries + floor.passages)
    notes = {entry.id: entry.notes() for entry in entries}
    return outlines.outline(
        Site(adventure), notes, find_ruleset(adventure.rules).reference.as_listed
    )


def _vet(adventure: Adventure, name: str) -> None:
    """Have the rule set read all the figures that are its own."""
    place = 'at "rules"'
    try:
        ruleset = find_ruleset(adventure.rules)
        place = 'at "house_rules"'
        house = ruleset.house(adventure.house_rules)
        for number, plain in enumerate(adventure.party):
            place = f"at party[{number}]"
            ruleset.characters.vet(from_plain(plain, ruleset.hero), house)
        for area, holder in holders(adventure):
            if isinstance(holder, Group):
                place = place_of(area, holder)
                place = place[0].lower() + place[1:]
                ruleset.reference.stat_lines(holder)
        for item in adventure.items:
            if item.kind == "gear":
                place = f'item "{item.id}"'
                ruleset.reference.gear(item)
    except UndercroftError as error:
        raise FileError(f"{name}, {place}: {error}") from None
    except msgspec.ValidationError as error:
        raise FileError(
            f"{name}, {place}: the figures do not fit the rule set ({error}). Mend them there."
        ) from None
