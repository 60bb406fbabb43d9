"""Playing an adventure from a program."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.api.parties import Party, read_party
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.game import new_delve
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.playthrough import SOLO, Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.state import Hero

if TYPE_CHECKING:
    from undercroft.api.understanding import Conversation


class Game:
    """One game, with one seat that plays every character.

    `seed` is for the dice. `party` replaces the adventure's ready-made characters.
    """

    def __init__(
        self, adventure: Adventure, seed: int | str | None = None, *, party: Party | None = None
    ) -> None:
        self._play = begin(adventure, seed, read_party(adventure, party))
        self._latest = self._play.collect()
        self._conversation: Conversation | None = None

    def prompt(self) -> dict[str, Any]:
        """What has happened since the last choice, and the options now."""
        return prompt_json(self._play, self._latest)

    def choose(self, option_id: str) -> None:
        """Take an option by its id, with any text after a space."""
        self._latest = self._choose(str(option_id))

    def understand(self, words: str) -> dict[str, Any]:
        """What these words would be taken to mean. It changes nothing.

        `options` are ids on offer, best first, with any input after a space. `sure` means that
        `say` would act on the first without asking. `reply` is an answer, or why nothing fits.
        """
        from undercroft.api.understanding import understand

        return understand(str(words), self._play, self._play.prompt()).plain()

    def say(self, words: str) -> dict[str, Any]:
        """Act on these words as far as they are sure. Returns `did`, `offered` and `reply`."""
        from undercroft.api.understanding import Conversation

        self._conversation = self._conversation or Conversation(lambda: self._play, self._choose)
        turn = self._conversation.say(str(words))
        self._latest = turn.told if turn.done else self._latest
        return turn.plain()

    def _choose(self, choice: str) -> list[JournalEntry]:
        self._play.choose(choice)
        return self._play.collect()


def begin(
    adventure: Adventure,
    seed: object = None,
    heroes: list[Hero] | None = None,
    campaign: Campaign | None = None,
    *,
    from_home: bool = True,
) -> Playthrough:
    """None for `heroes` is the ready-made party, and an empty list lets the players gather one.

    A site of the campaign's region begins in its town, or if not `from_home`, at its door.
    """
    if campaign:
        from undercroft.region import outings

        delve = outings.delve_for(adventure, campaign, heroes, from_home=from_home)
    else:
        delve = new_delve(Site(adventure), find_ruleset(adventure.rules), heroes)
    return Playthrough.begin(delve, seed, campaign.standing if campaign else None)


def prompt_json(play: Playthrough, latest: Iterable[JournalEntry]) -> dict[str, Any]:
    """One line of `play --json`."""
    prompt, view = play.prompt(), play.view
    options = []
    for choice in prompt.choices:
        option: dict[str, object] = {"id": choice.id, "label": choice.label}
        if choice.chance is not None:
            option["chance"] = round(choice.chance, 4)
        if choice.note:
            option["note"] = choice.note
        if choice.default is not None:
            option |= {"input": "text", "default": choice.default}
        if choice.folded:
            option["folded"] = True
        options.append(option)
    return {
        "text": [entry.plain() for entry in latest if entry.reaches(SOLO)],
        "area": view.area,
        "question": prompt.question,
        "options": options,
        "over": view.over,
    }
