import pytest
from pluck import RULESET

import undercroft
from tests.crawl.pluck_scenes import do, lurkers
from tests.stories import mystery
from undercroft.adventure.effects import Afflict
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.render.key import make_key, plain
from undercroft.render.print.booklet import players_part

BUSY = {
    "groups": [lurkers(round=["2", "4"], answers=True)],
    "changes": [{"flag": "dusk", "text": "It is cold.", "effects": [do("dismiss", group="g")]}],
}
SITE = Site(mystery(second=BUSY))
KEY = make_key(SITE, RULESET)


def lines(title):
    section = next(section for section in KEY.sections if section.title == title)
    return [*map(plain, section.paragraphs), *(plain(bullet.text) for bullet in section.bullets)]


def test_the_key_has_the_truth_its_evidence_and_the_price_of_each_mistake():
    secret = lines("The secret")
    assert secret[0] == "Who took it? The cook did it."
    assert "Evidence in 4. Wax clears the rats." in secret
    assert "False. The abbot did it. Ruled out in 2. Its price: Takes 30 minutes." in secret


def test_the_key_has_the_cast_the_clock_the_patrols_and_the_endings():
    assert lines("The cast") == ["Nan, the porter (2)."]
    step = "After 10 hours: dusk. The light fails. The best ending is lost. See 2."
    assert lines("The clock")[1] == step
    assert lines("Patrols") == [
        "The lurkers in 2: 2 and 4 in turn, 10 minutes in each; a round takes about 25 minutes."
        " A noise in 1 and 3–5 brings them within 8 minutes."
    ]
    assert lines("Endings")[1:] == [
        "Best. With the right conclusion; not after a wrong conclusion or dusk; "
        "not after the death of the lurkers in 2. All is well.",
        "Poor. Otherwise. Nobody is sure.",
    ]


def test_a_room_says_how_it_changes_and_who_comes_to_a_noise():
    rooms = {entry.id: entry.notes() for entry in KEY.floors[0].entries}
    assert "- After dusk. It is cold. The lurkers are gone." in rooms["2"]
    assert "Noise" not in rooms["4"]
    gong = {"triggers": [{"id": "gong", "on": "leave", "effects": [{"do": "noise"}]}]}
    areas = [Area.model_validate(dict(a) | gong) if a.id == "5" else a for a in SITE.areas.values()]
    loud = make_key(Site(SITE.adventure.model_copy(update={"areas": tuple(areas)})), RULESET)
    assert "- Noise brings the lurkers from 2 in 8 minutes." in loud.floors[0].entries[4].notes()


def test_the_players_part_has_none_of_it():
    assert not any(word in repr(players_part(KEY, SITE)) for word in ("cook", "dusk", "relic"))


def test_the_outline_has_the_story_and_counts_a_hoard_once():
    ways = [{"label": way, "success": [do("gain", coins=9)]} for way in ("Pick", "Smash")]
    chest = {"id": "c", "name": "a chest", "approaches": ways, "on_search": [do("gain", coins=1)]}
    goblins = {"name": "Goblin", "singular": "goblin", "plural": "goblins", "count": 2}
    tough = goblins | {"numbers": {"level": 5}}
    room = {"features": [chest], "groups": [lurkers(leader="Nan", members=[goblins, tough])]}
    outline = undercroft.outline(mystery(second=room, rules="realms"))
    assert [outline[name] for name in ("story", "shape", "truth")] == ["relic", "mystery", "cook"]
    assert [step["minutes"] for step in outline["clock"]] == [600]
    assert [ending["rank"] for ending in outline["endings"]] == ["best", "poor"]
    assert outline["areas"][1]["coins"] == 10
    assert outline["areas"][1]["groups"] == [
        {"name": "Nan", "species": "Goblin", "number": 2, "as_listed": True},
        {"name": "goblins", "species": "Goblin", "number": 2, "as_listed": False},
    ]


@pytest.mark.parametrize(("rules", "words"), [("realms", "at once"), ("diceless", "1 wound in")])
def test_a_short_poison_is_given_a_rule_that_can_act_in_its_time(rules, words):
    assert words in find_ruleset(rules).reference.upshot(Afflict(condition="poisoned", minutes=30))
