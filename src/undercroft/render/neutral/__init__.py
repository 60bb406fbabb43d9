"""An adventure printed with no system, for a referee who will run it in some other game."""

from dataclasses import replace

from undercroft.adventure.model import Adventure
from undercroft.crawl.protocol.ruleset import Ruleset, find_ruleset
from undercroft.render.neutral.reference import NeutralReference
from undercroft.render.neutral.texts import figures_left, reworded_for

__all__ = ["figures_left", "without_system"]


def without_system(adventure: Adventure) -> tuple[Adventure, Ruleset]:
    """A copy that is fit only for printing, and the rules to print it by."""
    rules = find_ruleset(adventure.rules)
    neutral = NeutralReference(rules.reference)
    return reworded_for(adventure, neutral), replace(rules, title="any game", reference=neutral)
