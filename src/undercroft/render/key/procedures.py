"""How to run any room: what the key takes for granted, in the rule set's numbers."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Test
from undercroft.adventure.effects import Edge
from undercroft.adventure.walks import PAUSE
from undercroft.crawl.moves.doors import BATTERING_MINUTES
from undercroft.crawl.protocol.ruleset import Ruleset, spoken
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import bold, sentence
from undercroft.render.key.structure import Bullet

_READING_A_TEST = "Reading a test"
"""The title of a rule set's topic, if its tests need explaining."""


def procedures(phrasing: Phrasing, ruleset: Ruleset) -> Iterator[Bullet]:
    search = phrasing.bare_test(Test(skill="search"), "search")
    listen = phrasing.bare_test(Test(skill="search", band="easy"), "listen")
    sneak = phrasing.bare_test(Test(skill="stealth"), "sneak")
    creep = phrasing.bare_test(Test(skill="stealth", band="easy"), "sneak")
    adventure, reference = phrasing.site.adventure, phrasing.reference
    tests = next((t.text for t in reference.topics() if t.title == _READING_A_TEST), "")
    edge = reference.upshot(Edge(target=adventure.goal))
    wanderers = any(floor.wanderers for floor in adventure.floors)
    answers = any(group.answers for group in phrasing.site.groups.values())
    for lead, text in (
        (
            "Italics",
            " are for the players’ ears. All else is yours. Approaches are tried once, "
            "and events happen once, unless the key says otherwise.",
        ),
        ("Tests.", tests and " " + tests.split("\n\n")[0]),
        ("An edge", edge and f" lasts against the foe or obstacle named: {edge}."),
        (
            "Searching.",
            f" Whoever searches the right thing finds what it holds. A whole "
            f"room takes a test ({search}), "
            "which finds its traps, secret doors and hidden things.",
        ),
        (
            "Traps.",
            " Searching its sign always shows one. Those who walk on unwarned set it off, once.",
        ),
        (
            "Doors.",
            f" Listening takes a test ({listen}). Forcing is noisy. "
            "Battering through any door that is not sealed always works, "
            f"but takes {english.duration(BATTERING_MINUTES)}.",
        ),
        (
            "Creatures",
            f" that bar the way keep the party from the room’s things and its other exits. "
            f"If unaware, they can be crept past ({sneak}"
            + f"), more easily if asleep ({creep}" * (creep != sneak)
            + "). Those that attack on sight can be approached only while they are unaware.",
        ),
        (
            "Fights.",
            " Say what each foe is about to do before the party acts. A statue, a fire, a pit or a "
            "table can be toppled, kindled, shoved into or sheltered behind, once each. "
            "The beaten flee or yield, and one who is spared tells of the nearest danger.",
        ),
        (
            "Noise",
            " (a fight, a forced door) wakes and warns everyone as far as the next room or fork."
            + f" Those whom it brings look round for {PAUSE} minutes, and go home." * answers,
        ),
        (
            "Word gets round.",
            (
                " Runaways warn their nearest friends. After a rest or a trip to town, a faction "
                "that has been fought is on its guard, and one that was attacked without cause "
                "is hostile."
                + " One of its groups that come to a noise moves into an emptied room."
                * answers
            )
            * bool(adventure.factions),
        ),
        (
            "Wandering monsters",
            f" are listed after each floor’s rooms. {reference.wandering}" * wanderers,
        ),
    ):
        if text:
            yield Bullet(phrasing.line((bold(lead), text)))
    chosen = ruleset.house(phrasing.site.adventure.house_rules)
    for rule in ruleset.house_rules * reference.has_figures:
        if chosen[rule.name] != rule.choices[0]:
            lead = f"House rule: {rule.name} is {spoken(chosen[rule.name])}."
            yield Bullet(phrasing.line(bold(lead), sentence(rule.text)))
