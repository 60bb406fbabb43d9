"""Every entry of every pack is forced through the generator under each rule set."""

from pathlib import Path

import pytest

from undercroft.adventure.proof import prove
from undercroft.api import homebrew
from undercroft.content import bundled, checks
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.generator.homebrew.rehearsal import rehearsals

MILL = Path(__file__).with_name("homebrew") / "mill.toml"
PACKS = (*bundled.theme_names(), bundled.SHARED)


@pytest.mark.parametrize("name", PACKS)
def test_pack_has_no_faults(name):
    assert [str(fault) for fault in checks.faults_in(bundled.load(name))] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", PACKS)
def test_every_scene_is_placed_and_proved_under_every_rule_set(name):
    pack = bundled.load(name)
    rulesets = [find_ruleset(rules) for rules in ruleset_names()]
    unseen, faults = {f"{name}/{scene}" for scene in pack.scenes}, []
    # Most shared scenes are for small themes. One may wait for a theme that has the right faction.
    for theme in [name] if pack.theme else ("mill", *bundled.theme_names()):
        content = content_for(theme, [homebrew.read(MILL)] * (theme == "mill"))
        cards = [card for card in content.cards.values() if card.id in unseen]
        for rehearsal in rehearsals(content, cards, rulesets[0]):
            unseen -= {card.id for card in rehearsal.cards}
            for rules in rulesets:
                adventure = rehearsal.adventure(rules)
                scenes = {area.id: area.scenes for area in adventure.areas if area.scenes}
                faults += ((rules.name, fault, scenes) for fault in prove(adventure).faults)
    assert not faults, faults[0]
    assert not unseen, "these can stand nowhere"
