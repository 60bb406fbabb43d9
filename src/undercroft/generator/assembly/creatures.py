"""A scene's groups, as the rule set has mustered them."""

from undercroft.adventure.contents import Group, Test
from undercroft.adventure.effects import Effects
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import BANDS
from undercroft.content.scenes import GroupEntry
from undercroft.crawl.protocol.stocking import Muster
from undercroft.generator.assembly.expanding import LAST_WORD, ShorthandExpander
from undercroft.generator.assembly.placed_scene import PlacedScene

_DUMB = ("vermin", "beasts")
_ON_SIGHT = {"easy": 0.3, "fair": 0.6, "hard": 0.8, "deadly": 0.95}
"""The chance that a fight with nothing to say for itself begins without a pause."""
_TALK: dict[str | None, str] = {"guarding": "bluff", "orders": "bluff", "pleasure": "command"}
"""What gets past those who are not easily frightened, by why they fight."""
_TRACES = {
    "giants": "Huge tracks lead this way.",
    "dragons": "Great claws have cut deep here.",
    "beasts": "There is fresh spoor here, with blood in it.",
    "vermin": "Everything this way has been gnawed bare.",
    "horrors": "A broad trail runs this way, and nothing else has dared to.",
    "undead": "It is deathly cold this way.",
    "spirits": "Your hair stands up as you turn this way.",
    "constructs": "A very heavy tread has scarred the way.",
}
"""What gives away a group that is too strong to fight, by its folk."""
_FOUGHT = "Somebody has been this way, and has come back bleeding."
_DIRE = "Whatever is there is far more than you can fight."


def seen(placed: PlacedScene, role: str) -> str:
    return placed.told(placed.scene.sides[role].seen, role)


def group(expander: ShorthandExpander, role: str, reward: Effects = ()) -> Group:
    placed = expander.placed
    context, scene = placed.context, placed.scene
    entry, troop, muster = scene.sides[role], placed.placing.troops[role], placed.musters[role]
    roams = scene.kind in ("wanderer", "wayside")
    last, mind = scene.kind == "finale", _mind(entry, muster, troop.folk)
    if mind == "foreign" and troop.side is not None and not entry.is_foreign:
        mind = "speaks"  # As it does wherever a scene gives the faction words.
    if last and mind == "animal":
        mind = "mindless"  # Or one ration would buy a way past the last fight.
    parley, tries = None, entry.tries
    if muster.implacable:
        # Only a user's own choice of monster puts one in a scene that has any of these.
        mind, tries = muster.mind, {label: way for label, way in tries.items() if not way.sways}
    elif entry.parley:
        band = entry.parley.band or expander.band()
        band = max(band, LAST_WORD, key=BANDS.index) if last else band
        parley = Test(skill=entry.parley.skill, band=band)
    elif placed.placing.talk:
        mind, parley = "speaks", Test(skill=placed.placing.talk, band=expander.band())
    elif mind in ("speaks", "foreign") and not last:
        skill = "intimidation" if muster.threat == "weaker" else _TALK.get(entry.why, "persuasion")
        parley = Test.model_validate({"skill": skill, "band": "difficult"})
    return Group(
        id=placed.id(role),
        name=placed.phrase(entry.name, role) or f"the {{kind:{placed.id(role)}}}",
        members=muster.members,
        leader=placed.names[role],
        folk=troop.folk,
        faction=None if troop.side is None else context.design.sides[troop.side].id,
        threat=muster.threat,
        means=muster.means,
        attitude=entry.mood,
        casting=placed.castings[role],
        mind=mind,
        evil=muster.evil and entry.mood != "friendly",
        guards=entry.guards or scene.kind == "guardian",
        attacks=_attacks(placed, role, entry) and muster.threat != "overwhelming",
        asleep=entry.asleep,
        alert=muster.alert and not entry.asleep,
        hidden=entry.hidden,
        round=_round(placed, role),
        answers=_answers(placed, role),
        want=entry.want and f"wants {placed.phrase(entry.want, role, referee=True)}",
        reason=entry.reason and f"fights {placed.phrase(entry.reason, role, referee=True)}",
        feeling=placed.phrase(entry.feeling, role),
        seen=seen(placed, role) if roams else "",
        abroad=placed.told(entry.abroad, role),
        sound=placed.phrase(entry.sound, role),
        warning="" if roams else _warning(placed, role, entry, muster),
        greeting=placed.told(entry.greeting, role),
        on_greet=expander.effects(entry.greet, role),
        approaches=expander.approaches(tries, "difficult" if last else None, role=role),
        parley=parley,
        toll=muster.toll if placed.castings[role].bought else 0,
        reward=(*expander.effects(entry.reward, role), *reward),
        loot=(*expander.effects(entry.loot, role), *placed.stashes.get(role, ())),
        numbers=muster.numbers,
    )


def _round(placed: PlacedScene, role: str) -> tuple[str, ...]:
    rooms = (placed.context.story_area(room) for room in placed.scene.sides[role].round)
    floor = placed.context.dungeon.rooms[placed.floor]
    walk = placed.context.dungeon.walk(placed.area, _can_be_patrolled)
    near = {area for area, _ in walk} if placed.scene.sides[role].round else set()
    stops = [room for room in rooms if room in floor and room in near and room != placed.area]
    if stops:
        return placed.area, *stops
    return tuple(placed.room.round) if role == "group" else ()


def _can_be_patrolled(link: Link) -> bool:
    return not (link.secret or link.one_way or link.kind == "sealed")


def _answers(placed: PlacedScene, role: str) -> bool:
    entry = placed.scene.sides[role]
    if placed.scene.kind not in ("story", "room", "encounter") or placed.scene.rivals:
        return bool(entry.answers)
    return entry.can_leave and placed.musters[role].threat != "overwhelming"


def _attacks(placed: PlacedScene, role: str, entry: GroupEntry) -> bool:
    if entry.attacks or entry.mood != "hostile" or entry.parley or placed.placing.talk:
        return entry.attacks
    if placed.scene.kind in ("finale", "guardian", "court", "haunting"):
        return False
    # Wanderers are never come upon unnoticed, and a try after a greeting needs a pause.
    if entry.tries and (entry.greeting or placed.scene.kind in ("wanderer", "wayside")):
        return False
    chance = _ON_SIGHT[placed.context.design.options.difficulty]
    # Its own tries are then only for a party that comes upon it unnoticed.
    chance *= 0.5 if entry.tries else 1
    return not placed.scene.rivals and placed.stream.branch("temper", role).chance(chance)


def _mind(entry: GroupEntry, muster: Muster, folk: str) -> str:
    """A creature that the scene gives words to can speak, whatever the rest of its kind do."""
    if entry.mind:
        return entry.mind
    if entry.parley and entry.parley.skill == "speaking":
        return "foreign"
    if "“" in entry.greeting + entry.seen:
        return "speaks"
    talks = entry.parley and entry.parley.skill != "animal handling" and folk not in _DUMB
    return "speaks" if talks and muster.mind in ("animal", "mindless") else muster.mind


def _warning(placed: PlacedScene, role: str, entry: GroupEntry, muster: Muster) -> str:
    dire = muster.threat == "overwhelming" and entry.mood != "friendly"
    strong = muster.threat == "stronger" and entry.why and role == "group" and not entry.hidden
    if entry.warning or not (dire or (strong and entry.mood == "hostile")):
        return placed.told(entry.warning, role)
    table = "dire-signs" if dire else "bad-signs"
    if table in placed.context.content.words and (
        sign := placed.context.stock(placed.stream.branch("warning"), table)
    ):
        return sign
    if not dire:
        # A hard fight is announced in its scene's own words, or by what is sensed of its room.
        return placed.told(f"You can hear {entry.sound}.", role) if entry.sound else ""
    heard = entry.sound or "slow breathing" * entry.asleep
    form = _TRACES.get(placed.placing.troops[role].folk, _FOUGHT)
    return placed.told(f"{f'You hear {heard}.' if heard else form} {_DIRE}", role)
