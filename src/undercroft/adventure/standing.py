"""Whether a block of a written key still tells what is played, after any edit or conversion."""

import hashlib
from collections.abc import Iterator

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Creatures, Group, Item
from undercroft.adventure.manuscript import Block
from undercroft.adventure.parts import texts_of, within
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part

EXITS = ".exits"


class Digests:
    """For the blocks of one area, or with None for those of the story."""

    def __init__(self, site: Site, area: Area | None) -> None:
        self.site, self.area = site, area
        self._known: dict[tuple[str, ...], tuple[str, str]] = {}

    def of(self, block: Block) -> tuple[str, str]:
        if block.stands_for not in self._known:
            held = [value for name in block.stands_for for value in self._held(name)]
            words = [word for value in held for word in _words(value)]
            sums = [v.value for v in held if type(v) is Item]
            sums += (v.coins for v in held if type(v) is fx.Gain)
            self._known[block.stands_for] = _digest(words), _digest(sums)
        return self._known[block.stands_for]

    def stands(self, block: Block) -> bool:
        return not block.stands_for or self.of(block)[0] == block.digests[0]

    def _held(self, name: str) -> Iterator[object]:
        site = self.site
        if name == EXITS and self.area:
            yield from (f"{link.id} {link.kind}" for link in site.links_at[self.area.id])
            return
        if name.startswith("."):
            field = (dict(site.adventure.story) | dict(self.area or ())).get(name[1:])
        else:
            field = site.features.get(name) or site.groups.get(name) or site.clues.get(name)
        for value in field if isinstance(field, tuple) else (field,):
            for part in within(value) if isinstance(value, Part) else (value,):
                yield part
                if type(part) is fx.Gain:
                    yield from (site.items.get(item) for item in part.items)
                elif type(part) is fx.Learn:
                    yield site.clues.get(part.clue)


def _words(value: object) -> list[str]:
    if type(value) is Creatures:
        return [value.singular, str(value.count)]
    if type(value) is Group:
        return [value.attitude, value.name, value.want, value.greeting]
    return [text for text in texts_of(value) if text] if isinstance(value, Part) else [str(value)]


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:8]
