"""Effects in words, with the rule set's numbers."""

from typing import assert_never

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.render.key.index import in_key_order
from undercroft.render.key.runs import (
    Run,
    Words,
    area,
    around,
    aside,
    bold,
    flat,
    joined,
    listed,
    sentence,
    spans,
    told,
)
from undercroft.render.key.voice import RULES, Voice, definite, marked

_CAUSES = {"blow": "", "blade": "", "fall": " from the fall"}
_SPOILT = {
    "weapon": "damages a weapon",
    "armour": "has their armour damaged",
    "paper": "has books and papers spoilt",
    "kit": "loses a piece of kit",
}
_TOUCHES = {
    "flaw": "this plays on one character’s weakness",
    "gift": "this rewards one character’s unusual ability",
    "magic": "one character may learn some magic",
    "tie": "one character has word from a patron, an order or home",
}
_TOLD_TOGETHER = ("gain", "sway", "edge")
_SURPRISE = {"party": ", with the party surprised", "foes": ", who can be surprised", None: ""}


def outcome(voice: Voice, effects: fx.Effects, owner: str = "") -> list[Run]:
    """`owner` is the feature or group whose bullet this is."""
    sentences, said = [], set()
    for effect in effects:
        if effect.do not in said:
            sentences.append(sentence(_words(voice, effect, effects, owner)))
        if effect.do in _TOLD_TOGETHER:
            said.add(effect.do)
    return joined(sentences)


def haul(voice: Voice, effects: fx.Effects, *, in_full: bool = True) -> list[Run]:
    """All that the effects give, as one list."""
    gains = [effect for effect in effects if isinstance(effect, fx.Gain)]
    items = dict.fromkeys(item for gain in gains for item in gain.items)
    supplies = _supplies(
        voice,
        sum(gain.coins for gain in gains),
        sum(gain.torches for gain in gains),
        sum(gain.rations for gain in gains),
    )
    return listed([*supplies, *(voice.item_found(item, in_full=in_full) for item in items)])


def holding(voice: Voice, lead: str, effects: fx.Effects, owner: str) -> list[Run]:
    """The goods after `lead`, and then whatever else comes with taking them."""
    rest = tuple(effect for effect in effects if not isinstance(effect, fx.Gain))
    goods = haul(voice, effects)
    if not goods:
        return around(f"{lead}: ", outcome(voice, rest, owner))
    return joined([sentence(f"{lead}: ", goods), outcome(voice, rest, owner)])


def _supplies(voice: Voice, coins: int, torches: int, rations: int) -> list[str]:
    return [
        voice.reference.money(coins) if coins else "",
        english.counted(torches, "torch", "torches") if torches else "",
        f"food for {english.counted(rations, 'day')}" if rations else "",
    ]


def _who(who: fx.Who) -> str:
    return "everyone" if who == "party" else "one character"


def _words(voice: Voice, effect: fx.Effect, effects: fx.Effects, owner: str) -> Words:
    """`effects` is the whole list that it is in."""
    site, reference = voice.site, voice.reference
    match effect:
        case fx.Say():
            return told(effect.text)
        case fx.Harm():
            cause = _CAUSES.get(effect.cause, f" from {effect.cause}")
            each = " to everyone" * (effect.who == "party")
            return reference.harm(effect, voice.level), cause, each
        case fx.Heal():
            return _who(effect.who), " recovers ", reference.heal(effect, voice.level)
        case fx.Afflict():
            skill = f" at {effect.skill}" if effect.skill else ""
            span = f" for {english.duration(effect.minutes)}" if effect.minutes else ""
            return f"{_who(effect.who)} is {effect.condition}{skill}{span}", aside(
                reference.upshot(effect)
            )
        case fx.Cure():
            return f"{_who(effect.who)} stops being {english.listed(effect.conditions, 'or')}"
        case fx.Spoil():
            return f"{_who(effect.who)} {_SPOILT[effect.gear]}", aside(reference.upshot(effect))
        case fx.Touch():
            return _TOUCHES[effect.what], aside(reference.upshot(effect))
        case fx.Gain():
            return around("they get ", haul(voice, effects))
        case fx.Lose():
            names = [definite(site.items[item].name) for item in effect.items]
            lost = listed([*_supplies(voice, effect.coins, effect.torches, effect.rations), *names])
            return joined(
                [around("it costs ", lost), "the torch goes out" * effect.light], ", and "
            )
        case fx.Learn():
            return _clue(voice, effect.clue, pointing=not any(e.do == "edge" for e in effects))
        case fx.SetFlag():
            return _flag(voice, effect.flag, owner)
        case fx.Reveal():
            doors = (voice.way(site.links[link]) for link in effect.links)
            return around("this reveals ", listed([*map(voice.thing, effect.features), *doors]))
        case fx.MapOut():
            return _map(voice, effect)
        case fx.Open():
            return "this opens ", voice.way(site.links[effect.link])
        case fx.Close():
            way = voice.way(site.links[effect.link])
            if effect.forceable:
                return "this jams ", way, ", which must then be forced"
            reopened = voice.index.sources["opened", effect.link]
            return (
                "this blocks ",
                way,
                (" until ", voice.deeds("opened", effect.link)) if reopened else " for good",
            )
        case fx.MoveTo():
            return "the party ends up in ", area(effect.area)
        case fx.PassTime():
            return f"it takes {english.duration(effect.minutes)}"
        case fx.Camp():
            return "the party must spend the night here, hungry if it has no food"
        case fx.Noise():
            return "the noise carries"
        case fx.Sway():
            sways = (e for e in effects if e.do == "sway")
            return "this turns ", listed((voice.thing(e.group), f" {e.attitude}") for e in sways)
        case fx.Fight():
            if effect.group == owner:
                surprise = (
                    ", with the party unseen"
                    if effect.surprised == "foes"
                    else _SURPRISE[effect.surprised]
                )
                return "a fight starts", surprise
            return "a fight starts with ", voice.thing(effect.group), _SURPRISE[effect.surprised]
        case fx.Dismiss():
            return "that is the last of ", voice.thing(effect.group)
        case fx.Overcome():
            return "that deals with ", voice.thing(effect.target)
        case fx.Edge():
            targets = listed(voice.thing(e.target) for e in effects if e.do == "edge")
            return "they have an edge against ", targets, aside(reference.upshot(effect))
        case fx.Join():
            return marked(site.people[effect.person].name), " joins the party"
        case fx.Leave():
            return site.people[effect.person].name, " leaves the party"
        case fx.ReachGoal():
            return bold(
                "the goal is won" + ", once they are out again" * site.adventure.story.escape
            )
        case _:
            assert_never(effect)


def _clue(voice: Voice, clue_id: str, *, pointing: bool) -> Words:
    clue = voice.site.clues[clue_id]
    about = voice.index.place_of(clue.about) if pointing else None
    see = around("see ", voice.places([about, *voice.index.uses["clue", clue_id]]))
    leads: dict[str, Words] = {"secret": (bold("Clue"), " to the secret"), "prophecy": "Prophecy"}
    return (
        leads.get(clue.kind, "They learn"),
        aside("false" * (not clue.true), see),
        ": ",
        told(clue.text),
    )


def _flag(voice: Voice, flag: str, owner: str) -> Words:
    uses = voice.index.uses["flag", flag]
    rules = voice.site.areas[voice.here].rules if voice.here else ()
    ended = (f"“{RULES[rule.rule]}”" for rule in rules if rule.until == flag)
    return joined(
        [
            *(outcome(voice, trigger.effects, owner) for trigger in voice.index.sets_off[flag]),
            sentence(around("that is the end of ", listed(ended))),
            sentence(around("this matters in ", voice.places(uses))),
            "See Events." * (None in uses),
        ]
    )


def _map(voice: Voice, effect: fx.MapOut) -> Words:
    site = voice.site
    rooms = [a.id for a in in_key_order(site.areas[a] for a in effect.areas) if a.kind == "room"]
    floors = {site.areas[room].floor for room in effect.areas}
    whole = sum(a.kind == "room" and a.floor in floors for a in site.adventure.areas)
    shown = flat("every room") if len(rooms) == whole else spans(rooms)
    notes = [
        (area(room), " is marked “", Run(note, "told"), "”")
        for room, note in effect.notes.items()
        if note
    ]
    return joined(
        [
            sentence("they get a map of ", shown or "the passages"),
            sentence(around("on it, ", listed(notes))),
        ]
    )
