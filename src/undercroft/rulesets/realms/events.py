"""What these rules tell. `data/wording.toml` has the words."""

from undercroft.crawl.toolkit import AttackRoll, Event


class ScoreRolled(Event):
    ability: str
    score: int


class StartedOut(Event):
    name: str
    hit_points: int
    age: int
    coins: int


class Initiative(Event):
    tone = "fight"
    how: str
    party: int
    foes: int


class Attacked(AttackRoll):
    how: str
    name: str
    target: str
    means: str
    total: int
    defence: str
    points: int
    damage: int = 0


class Wounded(Attacked):
    """An attack that hurt a character."""

    tone = "harm"  # type: ignore[assignment]
    left: int = 0


class Checked(Event):
    how: str
    name: str
    ability: str
    roll: int
    target: int


class Imposed(Event):
    """A condition takes hold."""

    how: str
    name: str
    amount: int = 0
    what: str = ""


class Healed(Event):
    tone = "gain"
    name: str
    amount: int
    left: int


class Harmed(Event):
    tone = "harm"
    how: str
    name: str
    damage: int
    left: int


class Bequeathed(Event):
    """The story that goes with a legacy into a later game."""

    how: str
    name: str
    thing: str
    place: str
