"""Random evenings with the library, beside a model that is too simple to lose anything."""

import json
from contextlib import closing
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from tests.store.games import RULES, end, quiet, start_in
from undercroft.api.playing import begin
from undercroft.errors import UndercroftError
from undercroft.store.library import Library

NAMES = [
    *("🐉", "💀", "かぎ", "かき", "con", "a b", "a-b", "A  B", "../up", "The Saga", "Saga"),
    *("x" * 70 + "1", "x" * 70 + "2", "Saga 2"),
]
STEPS = 45


@dataclass(frozen=True)
class Party:
    coins: int
    living: tuple[str, ...]
    over: bool = False


@dataclass(eq=False)
class Campaign:
    name: str
    chapters: list = field(default_factory=list)
    """Each is a game, and the very party that it ended with."""

    @property
    def last(self):
        return self.chapters[-1][1] if self.chapters else None


@dataclass(eq=False)
class Game:
    name: str
    history: list[Party]
    campaign: Campaign | None = None
    after: Party | None = None
    """The campaign's last ending when this game set out."""


def party_of(game):
    view = game.play.view
    return Party(view.coins, tuple(h.name for h in view.heroes if h.living), bool(view.over))


def same(one, other):
    return one.lower().split() == other.lower().split()


class Evening:
    def __init__(self, seed):
        self.random, self.rules = Random(seed), RULES[seed % len(RULES)]
        self.library, self.games, self.campaigns = Library(), {}, {}

    def counts(self, game):
        saga = game.campaign
        if saga is None or game.after is saga.last:
            return saga is not None
        followed = any(g.campaign is saga and g.after is saga.last for g in self.games.values())
        return bool(saga.chapters) and saga.chapters[-1][0] is game and not followed

    def under_way(self, saga):
        games = self.games.items()
        return [
            k for k, g in games if g.campaign is saga and self.counts(g) and not g.history[-1].over
        ]

    def pick(self, fits=lambda game: True):
        keys = [key for key, game in self.games.items() if fits(game)]
        # Mostly the latest, as people do, so that campaigns get somewhere.
        return (
            self.random.choice([keys[-1], *keys[-3:], self.random.choice(keys)]) if keys else None
        )

    def unfinished(self):
        return self.pick(lambda game: not game.history[-1].over)

    def new(self, kind, key, thing):
        held = self.games if kind == "game" else self.campaigns
        name = self.library.shelf(kind).item(key).name
        assert key not in held
        assert not any(same(name, other.name) for other in held.values())
        held[key] = replace(thing, name=name)
        return held[key]

    def start(self):
        name, known = self.random.choice([None, *NAMES]), [c.name for c in self.campaigns.values()]
        called = self.random.choice([None, self.random.choice(NAMES), *known[:2] * 2])
        saga = next((c for c in self.campaigns.values() if called and same(c.name, called)), None)
        taken = name and any(same(name, game.name) for game in self.games.values())
        try:
            if called:
                game = start_in(self.library, called, quiet(self.rules), name)
            else:
                game = self.library.start(begin(quiet(self.rules), 1), name)
        except UndercroftError:
            assert taken or (saga and self.under_way(saga))
            return
        game.close()
        assert not (saga and self.under_way(saga))
        if called and not saga:
            saga = self.new("campaign", self.library.campaigns.find(called).key, Campaign(called))
        party = party_of(game)
        if saga and saga.last:
            assert party.living[: len(saga.last.living)] == saga.last.living
            joined = len(party.living) > len(saga.last.living)
            assert party.coins >= saga.last.coins if joined else party.coins == saga.last.coins
        self.new("game", game.key, Game("", [party], saga, saga and saga.last))

    def play(self):
        if key := self.unfinished():
            history = self.games[key].history
            with closing(self.library.resume(key)) as game, game.changing() as play:
                living = play.delve.living()
                if len(living) > 1 and self.random.random() < 0.3:
                    play.rule(json.dumps({"do": "status", "hero": living[-1].id, "status": "dead"}))
                    history.append(replace(history[-1], living=history[-1].living[:-1]))
                else:
                    coins = self.random.randrange(10_000)
                    play.rule(
                        json.dumps({"do": "set", "who": "party", "name": "coins", "value": coins})
                    )
                    history.append(replace(history[-1], coins=coins))

    def finish(self):
        if key := self.unfinished():
            model = self.games[key]
            with closing(self.library.resume(key)) as game:
                end(game)
            model.history.append(replace(model.history[-1], over=True))
            if self.counts(model):
                earlier = [
                    chapter for chapter in model.campaign.chapters if chapter[0] is not model
                ]
                model.campaign.chapters = [*earlier, (model, model.history[-1])]

    def rewind(self):
        if key := self.pick(lambda game: len(game.history) > 1):
            with closing(self.library.resume(key)) as game:
                game.rewind()
            self.games[key].history.pop()

    def restore_game(self):
        if key := self.pick():
            points = self.library.points("game", key)[::-1]
            n = self.random.randrange(len(points))
            copy, _ = self.library.restore("game", key, points[n].number)
            self.new("game", copy, Game("", self.games[key].history[: n + 1]))

    def copy_game(self):
        if key := self.pick():
            copy = self.library.import_game(self.library.export_game(key), "g.game")
            self.new("game", copy, Game("", list(self.games[key].history)))

    def copy_campaign(self):
        for key in self.random.sample(list(self.campaigns), min(1, len(self.campaigns))):
            if self.random.random() < 0.5:
                copy = self.library.import_campaign(self.library.export_campaign(key), "c.json")
            else:
                copy, _ = self.library.restore("campaign", key)
            chapters = [(None, party) for _, party in self.campaigns[key].chapters]
            self.new("campaign", copy, Campaign("", chapters))

    def keep_party(self):
        if key := self.pick(lambda game: game.history[-1].over and not game.campaign):
            game = self.games[key]
            kept = Campaign("", [(game, game.history[-1])])
            game.campaign = self.new("campaign", self.library.keep_party(key), kept)

    def rename(self):
        kind, held = self.random.choice([("game", self.games), ("campaign", self.campaigns)])
        for key in self.random.sample(list(held), min(1, len(held))):
            name = self.random.choice(NAMES)
            if any(same(name, thing.name) for other, thing in held.items() if other != key):
                with pytest.raises(UndercroftError, match="already"):
                    self.library.rename(kind, key, name)
            else:
                self.library.rename(kind, key, name)
                held[key].name = name

    def check(self):
        library = self.library = Library()
        for kind, held in (("game", self.games), ("campaign", self.campaigns)):
            listed = {item.key: item.name for item in library.listing(kind)}
            assert listed == {key: thing.name for key, thing in held.items()}
            assert all(library.shelf(kind).find(name).key == key for key, name in listed.items())
        for key, model in self.games.items():
            with closing(library.resume(key)) as game:
                assert party_of(game) == model.history[-1]
        for key, model in self.campaigns.items():
            saga, last = library.campaign(key), model.last or Party(0, ())
            assert len(saga.chapters) == len(model.chapters)
            assert tuple(sheet["name"] for sheet in saga.roster) == last.living
            assert saga.supplies.coins == last.coins
            assert [game.key for game in library.under_way(key)] == self.under_way(model)
            assert len(self.under_way(model)) <= 1


@pytest.mark.parametrize("seed", range(6))
def test_no_character_coin_or_game_is_lost_or_merged(seed):
    evening = Evening(seed)
    steps = [
        *[evening.start, evening.play, evening.finish] * 4,
        *[evening.rewind, evening.rename] * 2,
        *(evening.restore_game, evening.copy_game, evening.copy_campaign, evening.keep_party),
    ]
    for number in range(1, STEPS + 1):
        evening.random.choice(steps)()
        if number % 5 == 0:
            evening.check()
    assert any(campaign.chapters for campaign in evening.campaigns.values())
