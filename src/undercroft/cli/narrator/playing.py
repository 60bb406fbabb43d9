"""The play tools. They have a solo player's seat and no more. Assistants read their docstrings."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from undercroft import limits
from undercroft.api import lookup, making, playing, reading
from undercroft.api.understanding import Conversation, Meant
from undercroft.crawl.journal import JournalEntry
from undercroft.crawl.moves import ideas, improvising, objections, stunts
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import NotOfferedError, OptionError
from undercroft.store.games import SavedGame
from undercroft.store.library import Library

_RECALLED = 30
_MOST_ROOMS = 200


class Narrator:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._open: SavedGame | None = None
        self._conversation: Conversation

    @property
    def _game(self) -> SavedGame:
        """It may have been played in the browser since the last call."""
        if self._open is None:
            raise OptionError("No game is open. Call start_game or resume_game first.")
        self._open.catch_up()
        return self._open

    def list_games(self) -> dict[str, Any]:
        """The saved games and adventures, and the rule sets and themes for a new one."""
        library = self._library
        return {
            "games": [{"name": g.name, "over": g.ending or None} for g in library.games.listing()],
            "adventures": [item.name for item in library.adventures.listing()],
            "rules": list(ruleset_names()),
            "themes": list(making.themes()),
        }

    def start_game(
        self,
        name: str | None = None,
        adventure: str | None = None,
        rules: str | None = None,
        theme: str | None = None,
        rooms: int | None = None,
        level: int | None = None,
    ) -> dict[str, Any]:
        """Begin a game, which is saved under `name` after every move.

        `adventure` is the name of a saved adventure, or the path of an adventure file or a written
        key. Without it, a new one is made from `rules`, `theme`, `rooms` and `level`.
        """
        library = self._library
        if name:
            library.games.refuse_taken(name, ", or call resume_game")
        if adventure is None:
            limits.within(rooms or 0, _MOST_ROOMS, "rooms for a narrated game")
            made = making.generate(
                rules=rules, theme=theme, rooms=rooms, level=level, tune=True, library=library.home
            )
        elif (rules, theme, rooms, level) != (None,) * 4:
            raise OptionError(
                "An adventure has its own rules, theme, rooms and level. Leave them out."
            )
        else:
            kept = library.adventures.called(adventure)
            made = reading.load(library.adventure_path(kept.key) if kept else Path(adventure))
        return self._take_up(library.start(playing.begin(made), name))

    def resume_game(self, name: str) -> dict[str, Any]:
        """Carry on with a saved game. `text` has the latest of its story."""
        return self._take_up(self._library.resume(self._library.games.find(name).key))

    def look(self) -> dict[str, Any]:
        """All that the party knows: its sheets, pack, clues and surroundings, and its options."""
        game = self._game
        view, delve, words = game.play.view, game.play.delve, game.play.rules.narrator.words
        inquiry, late = view.inquiry, view.lateness
        known = {
            "task": view.task,
            "mystery": inquiry and inquiry.question,
            "time": late and late.words,
            "party": [
                {"id": h.id, "name": h.name, "status": h.status, "sheet": view.sheet(h)}
                for h in view.heroes
            ],
            "supplies": {"money": view.money, "torches": view.torches, "rations": view.rations},
            "pack": [*view.pack, *view.companions],
            "clues": view.clues,
            "people": view.people,
            "fight": view.battle,
            "unexplored": view.unexplored(),
        }
        if any(choice.id == improvising.VERB for choice in game.play.prompt().choices):
            known["targets"] = {t.target.id: t.target.name for t in ideas.things(delve)}
            if view.fighting:
                known["targets"] = {foe.id: foe.name for foe in stunts.foes(delve)}
            known["means"] = {
                m.id: words(m.name) for m in (*ideas.means(delve), *ideas.goods(delve))
            }
        return {**self._reply(game.journal(last=_RECALLED)), **msgspec.to_builtins(known)}

    def act(self, option: str, text: str = "", confirmed: bool = False) -> dict[str, Any]:
        """Take one of the `options` by its id, with `text` if it has an `input`.

        One that is `final` needs `confirmed`, once the player has said that they mean it.
        """
        game, option_id = self._game, option.strip().partition(" ")[0]
        choice = next((c for c in game.play.prompt().choices if c.id == option_id), None)
        if choice and choice.final and not confirmed:
            raise NotOfferedError(
                f"“{choice.label}” cannot be taken back. Ask the player, and then set `confirmed`."
            )
        return self._reply(game.choose(f"{option} {text}"))

    def say(self, words: str) -> dict[str, Any]:
        """Give the player's own words: a move, an idea or a question.

        `did` is what they were taken to mean, and `reply` is an answer. If anything is `offered`,
        ask the player, and then say "a", "b" or "c" for the one that they pick.
        """
        self._game.catch_up()
        turn = self._conversation.say(words)
        if turn.refused:
            raise NotOfferedError(turn.reply)
        return self._reply(turn.told) | turn.plain()

    def improvise(
        self,
        deed: ideas.Deed,
        target: str = "",
        means: str = ideas.WITS,
        count: int = 0,
        about: str = "",
    ) -> dict[str, Any]:
        """Try something that is not among the options. Undercroft rules on it and rolls.

        `target` and `means` are ids from the `targets` and `means` that `look` gives. `count` is of
        coins or rations to give, or minutes to wait. `about` is what someone is asked about.
        In a fight it takes the turn, and the deed is one of cover (to blind), trip, move, snare,
        take (to disarm), pelt, burn, distract, frighten, persuade, climb and hide.
        """
        game = self._game
        if all(choice.id != improvising.VERB for choice in game.play.prompt().choices):
            raise NotOfferedError("Nothing can be improvised just now. Take one of the options.")
        idea = ideas.Idea(deed, target, means, amount=count, about=" ".join(about.split()))
        if objection := objections.to(game.play.delve, idea):
            raise NotOfferedError(game.play.rules.narrator.event(objection))
        return self._reply(game.choose(f"{improvising.VERB} {idea}"))

    def rules(self, topic: str = "", ruleset: str | None = None) -> dict[str, Any]:
        """Look up a rule, spell, talent or item. With no `topic`, list the topics.

        `ruleset` is by default that of the open game.
        """
        limits.within(len(topic), limits.SAID_LENGTH, "characters in a topic")
        rules = self._open.play.rules if self._open and not ruleset else None
        rules = rules or find_ruleset(ruleset or "realms")
        if not topic.strip():
            return {"topics": [page.title for page in lookup.topics(rules)]}
        pages, entries = lookup.look_up(rules, topic)
        return {"topics": [{"title": page.title, "text": page.text} for page in pages], **entries}

    def _take_up(self, game: SavedGame) -> dict[str, Any]:
        if self._open:
            self._open.close()
        self._open, self._conversation = game, Conversation(lambda: game.play, game.choose)
        return {"title": game.play.view.title} | self._reply(game.journal(last=_RECALLED))

    def _reply(self, told: Iterable[JournalEntry]) -> dict[str, Any]:
        game = self._game
        reply = playing.prompt_json(game.play, told)
        for option, choice in zip(reply["options"], game.play.prompt().choices, strict=True):
            marks = {"costly": Meant.of(choice).costly, "final": choice.final}
            option |= {mark: True for mark, holds in marks.items() if holds}
        return {"game": game.label.name, "place": game.play.view.place, **reply}
