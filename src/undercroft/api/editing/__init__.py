"""Changing an adventure by hand. Each change is a function from an adventure to an adventure.

What a person sets is marked as `written`, and the generator's text follows it. `worksheet` offers
these changes as the fields of a form. An edit may break the proof.
"""

from undercroft.api.editing.creatures import add_group, remove_group, set_members
from undercroft.api.editing.form import ConflictError, change
from undercroft.api.editing.leftovers import leftovers
from undercroft.api.editing.rerolls import at_stake, reroll_unlocked, set_locked
from undercroft.api.editing.things import add_treasure, remove, set_coins, set_door
from undercroft.api.editing.words import set_detail, set_hint, set_text, set_values
from undercroft.api.editing.worksheet import worksheet

__all__ = [
    "ConflictError",
    "add_group",
    "add_treasure",
    "at_stake",
    "change",
    "leftovers",
    "remove",
    "remove_group",
    "reroll_unlocked",
    "set_coins",
    "set_detail",
    "set_door",
    "set_hint",
    "set_locked",
    "set_members",
    "set_text",
    "set_values",
    "worksheet",
]
