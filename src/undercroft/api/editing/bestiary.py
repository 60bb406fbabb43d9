"""The monsters that can be put into an adventure, those built after it was made among them."""

from collections.abc import Sequence

import tomli_w

from undercroft.adventure.model import Adventure
from undercroft.api import homebrew
from undercroft.content.packs import Pack
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.homebrew.additions import homebrew_of

_ADDED = "added-monsters"


class Bestiary:
    def __init__(self, adventure: Adventure, packs: Sequence[Pack] = ()) -> None:
        """`packs` are the user's own, and must have been vetted."""
        rules = find_ruleset(adventure.rules)
        ours = sorted(str(monster["name"]) for monster in rules.reference.listing()["monsters"])
        own, built = homebrew.monsters_in(adventure), homebrew_of(packs, rules).monsters
        self._lacking = {n: kind for n, kind in built.items() if n not in own and n not in ours}
        self.names = list(dict.fromkeys([*own, *self._lacking, *ours]))

    def supply(self, adventure: Adventure, *kinds: str) -> Adventure:
        """With a copy of each monster that it lacks, and nothing else of that monster's pack."""
        for kind in kinds:
            if kind in self._lacking and kind not in homebrew.monsters_in(adventure):
                figures = self._lacking[kind].model_dump(mode="json", exclude_none=True)
                text = tomli_w.dumps({"monster": [{"rules": adventure.rules, **figures}]})
                held = adventure.packs.get(_ADDED, ())
                packs = adventure.packs | {_ADDED: (*held, (f"{len(held) + 1}.toml", text))}
                adventure = adventure.model_copy(update={"packs": packs})
        return adventure
