"""Effects in words, with the rule set's numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.render.key.index import in_key_order
from undercroft.render.key.phrasing import RULES, Phrasing, definite, is_plural, marked, sole_name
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
    treasure,
)

_CAUSES = {"blow": "", "blade": "", "fall": " from the fall", "gas": " from choking"}
_SPOILT = {
    "weapon": ("damaged weapon", "’s weapon is damaged"),
    "armour": ("damaged armour", "’s armour is damaged"),
    "paper": ("spoilt papers", "’s papers are spoilt"),
    "kit": ("lost kit", " loses a piece of kit"),
}
_TOUCHES = {
    "flaw": "it plays on someone’s weakness",
    "gift": "it brings out someone’s gift",
    "magic": "there is magic to be learnt",
    "tie": "word comes from a patron, an order or home",
}
_STANDING = {"friendly": "friendly", "neutral": "at truce", "hostile": "hostile"}
_SURPRISE = {"party": ", with the party surprised", "foes": ", who can be surprised", None: ""}


def outcome(phrasing: Phrasing, effects: fx.Effects, owner: str = "") -> list[Run]:
    """`owner` is the feature or group whose bullet this is."""
    # One who joins the party stops being a group to be met, which is not to be gone.
    joining = {
        phrasing.site.people[effect.person].name for effect in effects if effect.do == "join"
    }
    effects = tuple(
        effect
        for effect in effects
        if effect.do != "dismiss" or sole_name(phrasing.site.groups[effect.group]) not in joining
    )
    effects, finds = _finds(phrasing, effects)
    topics: dict[object, list[fx.Effect]] = {}
    # What is read out comes first, so that the referee can speak and then keep the books.
    for number, effect in enumerate(sorted(effects, key=lambda effect: effect.do != "say")):
        topics.setdefault(_topic(effect) or number, []).append(effect)
    pointing = "edge" not in topics
    return joined(
        finds[alike[0].text]
        if isinstance(alike[0], fx.Say) and alike[0].text in finds
        else sentence(_words(phrasing, tuple(alike), owner, pointing=pointing))
        for alike in topics.values()
    )


def _finds(phrasing: Phrasing, effects: fx.Effects) -> tuple[fx.Effects, dict[str, list[Run]]]:
    """Where a text lists what is found, each item's figures go beside its name in that text.

    A hoard's coins go at the end of its first sentence, which tells of them. Returns the effects
    without those items and coins, and each such text as it then reads.
    """
    hoard = next((e for e in effects if e.do == "gain" and e.share and e.coins), None)
    unnamed = [item for effect in effects if effect.do == "gain" for item in effect.items]
    finds: dict[str, list[Run]] = {}
    priced = False
    for text in (e.text for e in effects if e.do == "say" and " you find " in e.text):
        runs, rest = [], text
        money, also, others = text.partition(". You also find ")
        if hoard and not (priced or any(phrasing.site.items[i].name in money for i in unnamed)):
            coins, priced = treasure(phrasing.reference.money(hoard.coins)), True
            runs, rest = flat(Run(money.rstrip("."), "told"), aside(coins)), also + others
        for item in sorted(unnamed, key=lambda item: text.find(phrasing.site.items[item].name)):
            if (name := phrasing.site.items[item].name) and name in rest:
                before, _, after = rest.partition(name)
                runs += flat(Run(before, "told"), treasure(name), phrasing.item_notes(item))
                rest = after
                unnamed.remove(item)
        finds[text] = sentence(runs, Run(rest, "told") if rest != "." else "")
    return tuple(
        effect.model_copy(
            update={
                "items": tuple(i for i in effect.items if i in unnamed),
                "coins": 0 if priced and effect is hoard else effect.coins,
            }
        )
        if effect.do == "gain"
        else effect
        for effect in effects
    ), finds


def _topic(effect: fx.Effect) -> object:
    """Effects of one topic share a sentence."""
    if isinstance(effect, fx.Afflict) and effect.skill:
        return effect.condition, effect.who, effect.minutes
    if isinstance(effect, fx.Gain) and effect.fee:
        return "fee"
    return effect.do in ("gain", "sway", "edge", "dismiss") and effect.do


def reward(phrasing: Phrasing, effects: fx.Effects, owner: str) -> list[Run]:
    """What comes of overcoming a thing, by whatever means."""
    if all(effect.do in ("gain", "reveal") and _topic(effect) != "fee" for effect in effects):
        return holding(phrasing, "Reward", effects, owner, bare=True)
    return around("On any success: ", outcome(phrasing, effects, owner))


def haul(phrasing: Phrasing, effects: fx.Effects, *, in_full: bool = True) -> list[Run]:
    """All that the effects give, as one list."""
    gains = [effect for effect in effects if isinstance(effect, fx.Gain)]
    items = dict.fromkeys(item for gain in gains for item in gain.items)
    coins, *supplies = _supplies(
        phrasing,
        sum(gain.coins for gain in gains),
        sum(gain.torches for gain in gains),
        sum(gain.rations for gain in gains),
    )
    alike = Counter(tuple(phrasing.item_found(item, in_full=in_full)) for item in items)
    return listed(
        [treasure(coins), *supplies, *((item, f" × {n}" * (n > 1)) for item, n in alike.items())]
    )


def holding(
    phrasing: Phrasing, lead: str, effects: fx.Effects, owner: str, *, bare: bool = False
) -> list[Run]:
    """The goods after `lead`, and then whatever else comes with taking them.

    If `bare`, there is no `lead` without goods.
    """
    rest = tuple(effect for effect in effects if not isinstance(effect, fx.Gain))
    goods = haul(phrasing, effects)
    if not goods:
        return around("" if bare else f"{lead}: ", outcome(phrasing, rest, owner))
    return joined([sentence(f"{lead}: ", goods), outcome(phrasing, rest, owner)])


def _supplies(phrasing: Phrasing, coins: int, torches: int, rations: int) -> list[str]:
    return [
        phrasing.reference.money(coins) if coins else "",
        english.counted(torches, "torch", "torches") if torches else "",
        f"food for {english.counted(rations, 'day')}" if rations else "",
    ]


def _who(who: fx.Who) -> str:
    return "everyone" if who == "party" else "one character"


def _words(phrasing: Phrasing, effects: fx.Effects, owner: str, *, pointing: bool) -> Words:
    """`effects` are of one topic. `pointing` is whether a clue must say where it matters."""
    site, reference, effect = phrasing.site, phrasing.reference, effects[0]
    match effect:
        case fx.Say():
            return told(effect.text)
        case fx.Harm():
            return _harm(phrasing, effect)
        case fx.Heal():
            return _who(effect.who), " recovers ", reference.heal(effect, phrasing.level)
        case fx.Afflict():
            skills = english.listed(
                reference.skill(e.skill) for e in effects if e.do == "afflict" and e.skill
            )
            skill = f" in {skills} tests" if skills else ""
            span = f" for {english.duration(effect.minutes)}" if effect.minutes else ""
            # A short dose may work otherwise than the condition as it usually is.
            meaning = reference.upshot(effect)
            usual = meaning == reference.upshot(effect.model_copy(update={"minutes": 0}))
            meant = phrasing.defined(effect.condition, meaning) if usual else aside(meaning)
            return f"{_who(effect.who)} is {effect.condition}{skill}{span}", meant
        case fx.Cure():
            who = "anyone" if effect.who == "party" else "one character"
            return f"cures {who} who is {english.listed(effect.conditions, 'or')}"
        case fx.Spoil():
            term, words = _SPOILT[effect.gear]
            return _who(effect.who), words, phrasing.defined(term, reference.upshot(effect))
        case fx.Touch():
            return _TOUCHES[effect.what], aside(reference.upshot(effect))
        case fx.Gain(fee=True):
            worth = f"for experience, the deed counts as {reference.money(effect.worth)} more"
            fee = treasure(reference.money(effect.coins))
            return "they earn their fee of ", fee, aside(worth if effect.worth else "")
        case fx.Gain():
            return around("gain ", haul(phrasing, effects))
        case fx.Lose():
            names = [definite(site.items[item].name) for item in effect.items]
            lost = listed(
                [*_supplies(phrasing, effect.coins, effect.torches, effect.rations), *names]
            )
            return joined([around("lose ", lost), "the torch goes out" * effect.light], ", and ")
        case fx.Learn():
            return _clue(phrasing, effect.clue, pointing=pointing)
        case fx.SetFlag():
            return _flag(phrasing, effect.flag, owner)
        case fx.Reveal():
            doors = (phrasing.way(site.links[link]) for link in effect.links)
            found = listed([phrasing.things(effect.features), *doors])
            if not effect.links and all(_is_next_step(phrasing, f) for f in effect.features):
                return around("after that: ", found)
            return around("reveals ", found)
        case fx.MapOut():
            return _map(phrasing, effect)
        case fx.Open():
            return "opens ", phrasing.way(site.links[effect.link])
        case fx.Close():
            way = phrasing.way(site.links[effect.link])
            if effect.forceable:
                return "jams ", way, ", which must then be forced"
            reopened = phrasing.index.sources["opened", effect.link]
            return (
                "blocks ",
                way,
                (" until ", phrasing.deeds("opened", effect.link)) if reopened else " for good",
            )
        case fx.MoveTo():
            return "the party ends up in ", area(effect.area)
        case fx.PassTime():
            return f"takes {english.duration(effect.minutes)}"
        case fx.Camp():
            return "the party must spend the night here, hungry if it has no food"
        case fx.Noise():
            return "noisy"
        case fx.Sway():
            first, *rest = (e for e in effects if e.do == "sway")
            others = ((phrasing.thing(e.group), f" {_STANDING[e.attitude]}") for e in rest)
            now = f" {_are(phrasing, [first.group])} now {_STANDING[first.attitude]}"
            if first.attitude == "hostile" and _starts_hostile(phrasing, first.group):
                now = f" {_are(phrasing, [first.group])} hostile, whatever was agreed"
            return joined([(phrasing.thing(first.group), now), listed(others)], ", and ")
        case fx.Fight():
            if effect.group == owner:
                surprise = (
                    ", with the foe off guard"
                    if effect.surprised == "foes"
                    else _SURPRISE[effect.surprised]
                )
                return "a fight starts", surprise
            return "a fight starts with ", phrasing.thing(effect.group), _SURPRISE[effect.surprised]
        case fx.Dismiss():
            gone = [e.group for e in effects if e.do == "dismiss"]
            return phrasing.things(gone), f" {_are(phrasing, gone)} gone"
        case fx.Send() if phrasing.site.home.get(effect.group) == effect.area:
            return phrasing.thing(effect.group), f" {_are(phrasing, [effect.group])} there now"
        case fx.Send():
            go = " goes to " if _are(phrasing, [effect.group]) == "is" else " go to "
            return phrasing.thing(effect.group), go, area(effect.area)
        case fx.Remove():
            return "nothing is left of ", phrasing.thing(effect.feature)
        case fx.Delay():
            moved = "put back" if effect.minutes >= 0 else "brought forward"
            return f"the clock is {moved} {english.duration(abs(effect.minutes))}"
        case fx.Overcome():
            return "that deals with ", phrasing.thing(effect.target)
        case fx.Edge():
            return "edge against ", phrasing.things(e.target for e in effects if e.do == "edge")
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


def _harm(phrasing: Phrasing, harm: fx.Harm) -> Words:
    amount = phrasing.reference.harm(harm, phrasing.level)
    how = _CAUSES.get(harm.cause, f" from {harm.cause}") + " to everyone" * (harm.who == "party")
    # After a clause of the rule set's own, the cause would seem to belong to that clause.
    return amount, aside(how.strip()) if "," in amount and ")" not in amount else how


def _starts_hostile(phrasing: Phrasing, who: str) -> bool:
    groups = [g for g in phrasing.site.groups.values() if who in (g.id, g.faction)]
    return bool(groups) and all(group.attitude == "hostile" for group in groups)


def _is_next_step(phrasing: Phrasing, feature: str) -> bool:
    return phrasing.site.features[feature].kind in ("obstacle", "goal")


def _are(phrasing: Phrasing, whom: Sequence[str]) -> str:
    """The verb for these groups or factions."""
    group = phrasing.site.groups.get(whom[0])
    return "is" if len(whom) == 1 and group and not is_plural(group) else "are"


def evidence(phrasing: Phrasing) -> Words:
    story = phrasing.site.adventure.story
    return bold("Evidence") if story.conclusions else (bold("Clue"), " to the secret")


def _clue(phrasing: Phrasing, clue_id: str, *, pointing: bool) -> Words:
    clue = phrasing.site.clues[clue_id]
    about = phrasing.index.place_of(clue.about) if pointing else None
    see = around("see ", phrasing.places([about, *phrasing.index.uses["clue", clue_id]]))
    leads: dict[str, Words] = {"secret": evidence(phrasing), "prophecy": "Prophecy"}
    if phrasing.learnt is not None:
        if clue_id in phrasing.learnt:
            return leads.get(clue.kind, "Learn"), " as above"
        phrasing.learnt.add(clue_id)
    return (
        leads.get(clue.kind, "Learn"),
        aside("false" * (not clue.true), see),
        ": ",
        told(clue.text),
    )


def _flag(phrasing: Phrasing, flag: str, owner: str) -> Words:
    uses = phrasing.index.uses["flag", flag]
    rules = phrasing.site.areas[phrasing.here].rules if phrasing.here else ()
    ended = (f"“{RULES[rule.rule]}”" for rule in rules if rule.until == flag)
    return joined(
        [
            *(
                outcome(phrasing, trigger.effects, owner)
                for trigger in phrasing.index.sets_off[flag]
            ),
            sentence(around("that is the end of ", listed(ended))),
            sentence(around("see ", phrasing.places(uses))),
            "See Events." * (None in uses),
        ]
    )


def _map(phrasing: Phrasing, effect: fx.MapOut) -> Words:
    site = phrasing.site
    rooms = [a.id for a in in_key_order(site.areas[a] for a in effect.areas) if a.kind == "room"]
    floors = {site.areas[room].floor for room in effect.areas}
    whole = sum(a.kind == "room" and a.floor in floors for a in site.adventure.areas)
    shown = (
        flat("the whole floor" if len(site.floors) > 1 else "every room")
        if len(rooms) == whole
        else spans(rooms)
    )
    marked_rooms: dict[str, list[str]] = {}
    for room in in_key_order(site.areas[a] for a, note in effect.notes.items() if note):
        marked_rooms.setdefault(effect.notes[room.id], []).append(room.id)
    notes = [("“", Run(note, "told"), "” on ", spans(on)) for note, on in marked_rooms.items()]
    return joined(
        [
            sentence("gain a map of ", shown or "the passages"),
            sentence(around("someone has written ", joined(notes, "; "))),
        ]
    )
