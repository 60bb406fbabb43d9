"""What a deed comes to with a given target: a creature, a door or a thing."""

from undercroft.adventure.contents import Group
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Trait
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.scene import Scene, Sight
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import COINS, ITEM, WITS, Deed, Idea

_AT_CREATURES: dict[Deed, Deed] = {
    **dict.fromkeys(("douse", "knock", "poke", "light", "write", "erase"), "distract"),
    **dict.fromkeys(("jam", "wedge", "tie", "cover"), "snare"),
    **dict.fromkeys(("touch", "mend", "clean", "warm", "rest", "fill"), "help"),
    "burn": "frighten",
    "call": "persuade",
    "put": "give",
    "use": "show",
    "climb": "cross",
}
_AT_DOORS: dict[Deed, Deed] = {
    **dict.fromkeys(("jam", "snare", "trip"), "wedge"),
    **dict.fromkeys(("take", "dig"), "break"),
    **dict.fromkeys(("persuade", "deceive", "ask", "frighten", "distract"), "call"),
    **dict.fromkeys(("use", "move"), "open"),
    **dict.fromkeys(("show", "give", "douse"), "put"),
}
_AS_SEARCHING: tuple[Deed, ...] = ("open", "understand", "peek")


def suited(idea: Idea, sight: Sight, said: Sentence, scene: Scene) -> Idea | None:
    """What an idea comes to with this target. None if that is on the menu already."""
    deed, means, (target, it, looks) = idea.deed, idea.means, sight.thing
    if isinstance(it, Group):
        if not (dealing := _with_creatures(deed, means, said, scene)):
            return None
        deed = dealing
    elif (
        deed in ("tie", "snare", "pelt", "put")
        and {"gap", "water", "height"} & looks
        and (
            "rope" in (means, *(kind for t in said.nouns for kind in ideas.kinds_of(t.word)))
            or any(term.means("v:tie") for term in said.verbs)
        )
    ):
        deed = "cross" if target in scene.view.barring else "tie"
    elif isinstance(it, Link):
        shut = any(way.id == target.id and way.barrier for way in scene.exits)
        if not shut and means == WITS and deed in ("open", "cross", "move", "take", "use"):
            return None
        latch = shut and any(term.means("n:lock", "n:key") for term in said.nouns)
        deed = (
            "open"
            if latch and deed not in ("break", "burn", "knock", "call", "peek", "douse")
            else _AT_DOORS.get(deed, deed)
        )
    else:
        verbs = {choice.verb for choice in scene.prompt.choices if choice.target == target}
        if "search" in verbs and deed in _AS_SEARCHING and means == WITS and len(said.nouns) < 2:
            return None
        deed = for_a_thing(idea, "alive" in looks).deed
    return with_a_tool(idea._replace(deed=deed, on=target.id), said, scene)


def for_a_thing(idea: Idea, alive: bool) -> Idea:
    ours = idea.means in (COINS, "food", "fire") or idea.means.startswith(ITEM)
    if idea.deed == "pelt" and idea.means == "food" and alive:
        return idea._replace(deed="give")
    if idea.deed in ("give", "bribe") and not ours:
        return idea._replace(deed="help" if alive else "put")
    if idea.deed == "put" and alive and ours:
        return idea._replace(deed="give")
    if idea.deed == "snare" and idea.said.startswith("grab") and not alive:
        return idea._replace(deed="take")
    if idea.deed == "ask" or (idea.deed == "call" and alive):
        return idea._replace(deed="persuade", about="")
    return idea


def _with_creatures(deed: Deed, means: str, said: Sentence, scene: Scene) -> Deed | None:
    facing = scene.view.facing is not None
    if deed == "open" and not facing:
        return "help"
    if deed == "break" and facing and (means != WITS or lexicon.pattern("ruse").search(said.bare)):
        return "move"
    if deed in ("break", "open", "understand", "taste", "take", "wear", "peek", "copy", "sniff"):
        return None
    deed = "give" if (deed, means) == ("pelt", "food") else _AT_CREATURES.get(deed, deed)
    ours = means in (COINS, "food", "fire") or means.startswith(ITEM)
    if deed in ("give", "bribe") and ideas.is_needed(scene.play.delve, means):
        return "show"
    if deed in ("give", "bribe") and not ours:
        return "help" if deed == "give" else "persuade"
    if deed == "give" and facing and lexicon.pattern("bargaining").search(said.bare):
        return "bribe"
    return "persuade" if deed == "show" and means == WITS else deed


def with_a_tool(idea: Idea, said: Sentence, scene: Scene) -> Idea:
    """Nobody breaks a thing with bare hands who has something better."""
    if idea.deed != "break" or idea.means != WITS or "kick" in said.words:
        return idea
    tool: Trait = "blade" if said.head and said.head.means("v:cut", "v:attack") else "hammer"
    return idea._replace(means=tool) if scene.play.delve.with_trait(tool) else idea
