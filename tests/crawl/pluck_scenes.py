"""The crawl's tests play by Pluck, the example rule set. A test or a blow needs 3 on a die."""

from pluck import RULESET, Plucky

from tests.scenes import Scene, row


def scene(*rooms, dice=(), then=None, size=2, answers=None, **adventure):
    heroes = [Plucky(id="", name=name) for name in ("Ash", "Bel", "Cob")[:size]]
    return Scene(RULESET, row(*rooms, **adventure), heroes, dice, then=then, answers=answers)


def lurkers(**fields):
    members = [{"name": "Lurker", "singular": "lurker", "plural": "lurkers", "count": 2}]
    return {"id": "g", "name": "the lurkers", "folk": "raiders", "members": members} | fields


def thing(name, **fields):
    return {"id": name, "name": f"the {name}"} | fields


def do(effect, **fields):
    return {"do": effect} | fields


def pluck(game):
    return [hero.pluck for hero in game.heroes]


KEY = {"id": "key", "name": "the iron key", "kind": "key"}
