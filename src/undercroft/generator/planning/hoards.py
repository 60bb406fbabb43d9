"""Which rooms hold a floor's money: a few uneven hoards, each where it would fit."""

from collections.abc import Sequence

from undercroft.content.scenes import PEOPLE, HoardSize, Scene
from undercroft.engine.streams import Stream
from undercroft.generator.planning.scene_picker import ScenePicker

TREASURE = "Treasure"
"""The spot of what a scene gives with its `treasure` effect. No feature has a capital."""
SHARES: dict[HoardSize, float] = {"purse": 1, "bag": 3, "chest": 8}
_ROOMS_A_HOARD = 5


def spots_for_money(scene: Scene) -> dict[str, HoardSize]:
    """The features and groups that hold the scene's money, if it has any."""
    features, groups = scene.feature.items(), scene.sides.items()
    spots: dict[str, HoardSize] = {name: f.capacity for name, f in features if f.hoard}
    spots |= {role: "purse" for role, group in groups if group.purse}
    spots |= {TREASURE: "bag"} if "treasure" in scene.verbs else {}
    spots |= {name: f.capacity for name, f in features if f.kind == "goal" and not scene.at}
    if spots:
        return spots
    stashes = sorted((-SHARES[f.capacity], name) for name, f in features if f.stash)
    if stashes:
        return {stashes[0][1]: scene.feature[stashes[0][1]].capacity}
    carriers = [role for role, g in groups if g.why and g.folk and set(g.folk) <= set(PEOPLE)]
    return dict.fromkeys(carriers[:1], "purse")


def share_of(scenes: Sequence[Scene]) -> float:
    return sum(SHARES[size] for scene in scenes for size in spots_for_money(scene).values())


def share_out(picker: ScenePicker, stream: Stream, rooms: Sequence[str]) -> None:
    """Scenes that tell of money have it. If they are few, so do the best hiding places."""

    def tells(room: str) -> bool:
        return any(s.pays or (s.kind == "finale" and not s.at) for s in picker.scenes(room))

    def appeal(room: str) -> float:
        return share_of(picker.scenes(room)) * (1 + picker.dungeon.is_dead_end(room)) * luck[room]

    luck = {room: stream.random() for room in rooms}
    paying = [room for room in rooms if tells(room)]
    others = sorted((room for room in rooms if not tells(room)), key=appeal, reverse=True)
    wanted = max(1, round(len(rooms) / _ROOMS_A_HOARD)) - sum(bool(appeal(r)) for r in paying)
    for room in (*paying, *others[: max(0, wanted)]):
        picker.design.rooms[room].share = share_of(picker.scenes(room))
