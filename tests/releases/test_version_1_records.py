"""Games that release 1.0 saved in mid-question, well on, with its counters and house rules.

Each has a house rule from its adventure and one that was switched as the party gathered.
"""

import gzip
from contextlib import closing

import pytest

from tests.releases.keepsakes import HERE
from tests.releases.test_old_files import play_on
from undercroft.api.saves import bring_in
from undercroft.crawl.codec import from_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.rulesets.d6.records import D6Records
from undercroft.rulesets.diceless.records import DicelessRecords
from undercroft.rulesets.realms.records import RealmsRecords
from undercroft.store.library import Library

KEPT = {
    "realms": (
        {"luck": "day", "death-at-zero": True},
        RealmsRecords(study_hours={1: 3, 2: 1}, stowed=1),
    ),
    "diceless": (
        {"volleys-stack": True, "dice": True},
        DicelessRecords(running=True, winded=17, understood=["3-group"], floors=1),
    ),
    "d6": (
        {"unwieldy": True, "wound-levels": False},
        D6Records(damage={"4-2-gate": 0}, feats={2: {"4": 1}}),
    ),
}


@pytest.mark.parametrize("rules", KEPT)
@pytest.mark.parametrize("imported", [False, True])
def test_a_game_opens_with_its_records_and_house_rules(rules, imported):
    data, library = gzip.decompress((HERE / "1/later" / f"{rules}.game.gz").read_bytes()), Library()
    if imported:
        key = bring_in(library, data, "old.game")[1]
    else:
        library.path("game", key := "old").parent.mkdir(parents=True)
        library.path("game", key).write_bytes(data)
    house, records = KEPT[rules]
    with closing(library.resume(key)) as game:
        delve = game.play.runner.world
        assert (delve.house, delve.records) == (delve.rules.house(house), records)
        assert game.play.prompt().interrupts
        play_on(game.play, game.choose, moves=5)
        game.rewind(0)
        assert len(delve.rules.unusual(game.play.delve.house)) == 1
        assert game.play.delve.records == delve.rules.new_records()


@pytest.mark.parametrize(
    ("rules", "counters", "records"),
    [
        (
            "realms",
            {"overloaded": 1, "grace": 0, "stash/3-group": 48, "rises/9-group": 2000},
            RealmsRecords(
                overloaded=True, grace_day=0, stashes={"3-group": 48}, vampires={"9-group": 2000}
            ),
        ),
        (
            "diceless",
            {"pact/rats": 1, "pact/cult": 2, "oathbroken": 2, "legs": 3, "unmapped": 1},
            DicelessRecords(pacts={"rats": "kept", "cult": "broken"}, legs=3, unmapped=True),
        ),
        ("diceless", {"trips": 2, "unwatched": 1}, DicelessRecords(trips=2, unwatched=True)),
    ],
)
def test_the_rarer_counters_become_records_too(rules, counters, records):
    state = find_ruleset(rules).migrations[0]({"records": counters})
    assert from_plain(state["records"], type(records)) == records
